//! The calls of a rule that a game loads from its text, having lent it the rest of the module.

use super::{Case, listed, result};
use crate::input::width;
use crate::tree::{Module, Rule, Sheet};

const WHERE_LOADED: &str = "#[cfg(feature = \"loaded\")]";

/// The function that lends a module's items.
pub fn library(module: &Module, constants: &[String]) -> String {
    let rules = module.rules.iter().filter(|rule| !rule.is_on_enum()).map(|rule| &*rule.name);
    let items = rules
        .chain(constants.iter().map(String::as_str))
        .chain(module.tunables.iter().map(|tunable| &*tunable.name))
        .chain(module.enums.iter().map(|keys| keys.name))
        .chain(module.sheets.iter().map(|sheet| sheet.name));
    let loans = String::from_iter(items.map(|name| format!(".lend::<{name}>()")));
    format!("{WHERE_LOADED} fn library() -> Library {{ Library::new(){loans} }}\n")
}

impl Case {
    /// It follows the calls of the compiled rule, and uses their rows and faces.
    pub(super) fn lent(&mut self, sheet: Option<&Sheet>, rule: &Rule, text: &str) {
        let (name, ty, stored) =
            (&rule.name, result(rule), sheet.map_or(0, |own| width(&own.fields)));
        let mut inputs = Vec::from_iter(sheet.map(|own| (own.name.to_owned(), 0)));
        inputs.extend(rule.params.iter().map(|param| {
            let borrow = if param.is_borrowed_sheet() { "" } else { "&'static " };
            (param.rust_type().replace('&', borrow), stored + param.at)
        }));
        let each = |text: &dyn Fn(usize) -> String| {
            listed(&Vec::from_iter(0..inputs.len()), |&at| text(at))
        };
        let (types, given) = (
            each(&|at| inputs[at].0.clone()),
            each(&|at| format!("Data::given(&columns.{at}[row])")),
        );
        let columns = listed(&inputs, |(ty, at)| format!("rows.column::<{ty}>({at})"));
        let roller = if rule.roller.is_some() { "AnyRoller, " } else { "" };
        self.write(format!("{WHERE_LOADED} if let Some(lent) = load::<({roller}{types},), {ty}>(library(), {text:?}) {{"));
        self.write(format!("let columns = ({columns},);"));
        if rule.roller.is_some() {
            self.write(format!("rows.rolling(faces, \"{name}\", \"lent-rolling\", &|row, rng| lent.eval((rng, {given},)).cell());"));
        } else {
            let slices = each(&|at| format!("&columns.{at}[from..to]"));
            self.write(format!("rows.lent(\"{name}\", &lent, &|from, to| ({slices},), &|row| {name}::explain({}).to_string());", super::arguments(rule)));
        }
        self.write("}");
    }
}
