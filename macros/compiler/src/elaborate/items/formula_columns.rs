//! Formula columns. Each cell is a def of its own, and the column switches between them.

use super::builder::Builder;
use crate::elaborate::context::{Built, Context, Reported};
use crate::elaborate::reads::Reach;
use crate::files::{Cells, FileError};
use crate::model::{DefId, EnumId, Line, LineKind, NodeId, Op, Piece, Role, Scalar};
use crate::number::Relation;
use crate::syntax::{Dialect, Digest, Expr, Name, Rows, Rule, RuleId};

impl<'a> Builder<'a> {
    /// The formula of each row, or `None` after a mistake in it.
    fn formulas(
        &mut self,
        id: EnumId,
        position: usize,
        rule: &'a Rule,
        errors: &mut Vec<FileError>,
    ) -> Vec<Option<&'a Expr>> {
        let Some(declaration) = self.program.enums[id].declaration else { return Vec::new() };
        let (default, mut formulas) = (rule.body.default_cell(), Vec::new());
        if let Rows::Written(rows) = &self.block.enums[declaration].rows {
            for row in rows {
                formulas.push(row.cell(&rule.name.text).or(default));
                self.diagnostics.extend(
                    row.cell(&rule.name.text)
                        .or(default)
                        .is_none()
                        .then(|| row.lacks(&rule.name.text)),
                );
            }
        }
        let Some(loaded) = self.loaded(declaration) else { return formulas };
        for (record, formula) in loaded.contents.records().zip(&loaded.formulas[position]) {
            formulas.push(match formula {
                Some(parsed) => {
                    parsed.as_ref().map_err(|error| self.diagnostics.push(error.clone())).ok()
                }
                None if loaded.contents.grid.check_length(record).is_err() => None,
                None => default.or_else(|| {
                    let error = Cells::new(&loaded.contents.grid, &[], &[], &[], None)
                        .empty(record, loaded.contents.columns[position]);
                    errors
                        .push(error.help("write a formula or a number; if it may be empty, the column needs a default such as `= 0`"));
                    None
                }),
            });
        }
        formulas
    }

    pub(super) fn declare_formula_column(
        &mut self,
        id: EnumId,
        position: usize,
        declaration: RuleId,
        errors: &mut Vec<FileError>,
    ) {
        if !self.declare_method(id, None, declaration) {
            return;
        }
        let (rule, column) = (&self.block.rules[declaration], self.program.defs.last_idx());
        let dialect =
            self.program.defs[column].dialect.with(Dialect { strict: true, ..Dialect::default() });
        let mut digest =
            Digest::default().text(&self.program.enums[id].rust.name).text(&rule.name.text);
        digest = digest.text(if dialect.exact_division { "exact_division" } else { "" });
        for (row, formula) in self.formulas(id, position, rule, errors).into_iter().enumerate() {
            let text =
                format!("{} of {}", rule.name.text, self.program.enums[id].rows[row].key).into();
            let name = Name {
                text,
                span: formula.map_or(rule.name.span, |formula| formula.span),
                in_string: false,
            };
            let of_column = &self.program.defs[column];
            let (parameters, result, allowed) =
                (of_column.parameters.clone(), of_column.result.clone(), of_column.allowed.clone());
            let cell = self.add_def(name, Role::Cell(id), parameters, result);
            let def = &mut self.program.defs[cell];
            (def.is_const, def.allowed, def.dialect) = (rule.is_const, allowed, dialect);
            self.program.defs[column].cells.push(cell);
            self.cell_formulas.extend(formula.map(|formula| (cell, formula)));
            digest =
                formula.map_or(digest, |formula| self.source.with_formula(digest, formula.span));
        }
        self.program.digests.push(digest);
    }

    /// A designer sees every column of the file, but a formula can only read those that are declared.
    fn offer_undeclared_columns(&mut self, column: DefId, formula: &Expr, first_error: usize) {
        let table = self.program.defs[column].table();
        let declaration = table.and_then(|id| self.program.enums[id].declaration);
        let Some(loaded) = declaration.and_then(|declaration| self.loaded(declaration)) else {
            return;
        };
        formula.each_name(&mut |name, _| {
            let Some(found) = loaded.contents.grid.column(&name.text).ok().filter(|found| !loaded.contents.columns.contains(found)) else { return };
            for error in self.diagnostics[first_error..].iter_mut().filter(|error| error.span == name.span) {
                let header = loaded.contents.grid.header.cell(found);
                *error = error.clone().help(format!("the file has a column `{header}`; declare it in the table, so that formulas can read it"));
            }
        });
    }

    pub(super) fn build_formula_column(&mut self, column: DefId, rule: &Rule) {
        let (cells, result) =
            (self.program.defs[column].cells.clone(), self.program.defs[column].result.clone());
        let mut texts = Vec::new();
        for (row, &cell) in cells.iter().enumerate() {
            let Some(&formula) = self.cell_formulas.get(&cell) else { continue };
            texts.push(self.source.abridged(formula.span));
            let reported = self.diagnostics.len();
            self.build_def(cell, &rule.parameters, |cx| {
                let key = cx.parameters[0].ty.scalar().and_then(Scalar::key).ok_or(Reported)?;
                cx.clamped[0] = Some(Ok(cx.variant_term(key, row, formula.span)));
                cx.result(formula, &result)
            });
            if self.diagnostics.len() > reported {
                self.offer_undeclared_columns(column, formula, reported);
            }
        }
        self.build_def(column, &rule.parameters, |cx| cx.switch(column, &cells, texts));
    }
}

impl Context<'_> {
    fn switch(&mut self, column: DefId, cells: &[DefId], texts: Vec<String>) -> Built<NodeId> {
        let (result, span) =
            (self.program.defs[column].result.clone(), self.program.defs[column].name.span);
        let mut arguments = Vec::new();
        for (index, parameter) in self.parameters.clone().iter().enumerate() {
            arguments.push(self.graph.add(Op::Parameter(index), &[], parameter.ty.kind()));
            let term = self.clamped[index].clone().ok_or(Reported)??;
            self.note_read(parameter.name.clone(), Reach::Name, &term, span);
        }
        let rolled = self
            .declarations
            .iter()
            .find(|input| input.ty.is_roller)
            .map_or(span, |input| input.name.span);
        let lent = self.roller().map(|roller| Ok((roller, self.lend(span)?))).transpose()?;
        lent.iter().for_each(|&(roller, lent)| arguments[roller] = lent);
        let mut operands = vec![arguments[0]];
        for (row, &cell) in cells.iter().enumerate() {
            let def = &self.program.defs[cell];
            self.notes.script.dependencies.extend(def.notes.script.dependencies.iter().cloned());
            let constant = def.graph.constant(def.root.ok_or(Reported)?).cloned();
            let constant = constant.filter(|_| def.notes.rolls.is_empty());
            let row = self.graph.whole(row as i128);
            let is_its_row = self.graph.compare(arguments[0], Relation::Equal, row);
            operands.push(match constant {
                Some(value) => self.graph.value(value, result.kind()),
                None => self.graph.add(
                    Op::Call(cell),
                    &[&[is_its_row], &*arguments].concat(),
                    result.kind(),
                ),
            });
        }
        let root = match &operands[1..] {
            [] => return Err(Reported),
            values if values.iter().all(|&value| self.graph.constant(value).is_some()) => {
                self.graph.pick(arguments[0], values)
            }
            _ => {
                let switch = self.graph.add(Op::Switch, &operands, result.kind());
                lent.iter().for_each(|&(_, lent)| {
                    self.note_roll(lent, switch, Some("roll".into()), rolled)
                });
                switch
            }
        };
        let value =
            Some(root).filter(|_| result.scalar().is_some_and(|scalar| scalar.key().is_none()));
        self.notes.script.lines.push(Line {
            kind: LineKind::Formula,
            text: vec![Piece::Choice(arguments[0], texts)],
            value,
            ..Line::default()
        });
        Ok(root)
    }
}
