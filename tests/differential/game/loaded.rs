//! Copied into each generated game. It loads a rule from its text, and prints what that gives.

pub use statblock::__private::lent::Data;
pub use statblock_formula::{AnyRoller, Library};
use statblock_formula::{Function, Inputs, Limits, Output};

use crate::driver::{Answer, Rows, cell_as};

/// `None` if it is refused as the manual allows.
pub fn load<I: Inputs, O: Output>(library: Library, text: &str) -> Option<Function<I, O>> {
    match library.limits(Limits::new().call_steps(u64::MAX)).rules(text) {
        Ok(rules) => Some(rules.iter().next().unwrap().typed().unwrap()),
        Err(error) if error.to_string().contains("cannot borrow a list") => None,
        Err(error) => panic!("{text}\nwas refused:\n{error}"),
    }
}

impl Rows {
    /// `compiled` gives the explanation of the compiled rule, which the loaded one's must match.
    pub fn lent<I: Inputs, O: Output + Answer>(
        &self,
        rule: &str,
        lent: &Function<I, O>,
        columns: &dyn Fn(usize, usize) -> I::Columns<'static>,
        compiled: &dyn Fn(usize) -> String,
    ) {
        let count = self.rows.len();
        self.each(&format!("{rule} result lent"), &|row| {
            lent.eval(I::row(&mut columns(0, count), row)).cell()
        });
        self.each(&format!("{rule} result lent-explain"), &|row| {
            let mut columns = columns(0, count);
            let explanation = lent.explain(I::row(&mut columns, row));
            if row % crate::STRIDE == 0 {
                let (loaded, compiled) = (explanation.to_string(), compiled(row));
                assert!(loaded == compiled, "loaded,\n{loaded}\nbut compiled,\n{compiled}");
            }
            cell_as::<O>(explanation.value())
        });
        self.on_each_path(&|path| {
            let out = self.blank::<O>();
            lent.batch(columns(0, count), out).unwrap();
            self.report_column(&format!("{rule} result lent-batch"), path, out);
        });
    }
}
