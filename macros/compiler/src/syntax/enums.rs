//! `enum` and `table`.

use super::ast::{
    Block, Body, Column, Enum, Expr, ExprKind, Field, Name, Preamble, Rows, Rule, Type, WrittenRow,
};
use super::parser::{Parse, Parser};
use crate::diagnostic::Diagnostic;
use crate::limits::ROWS;

const SOURCE: &str = "write `= csv(\"file.csv\", key: \"id\");`, or the rows themselves: `= { Dagger { damage: 4 } };`";

impl Type {
    /// Whether it is `&'static str`, or an `Option` or a list of that.
    pub fn holds_text(&self) -> bool {
        self.container.as_ref().map_or(self.is_static, |container| container.item.holds_text())
    }
}

impl Enum {
    /// Its own preamble, and those of its columns of data and its variants.
    pub fn preambles(&self) -> impl Iterator<Item = &Preamble> {
        let columns = self.columns.iter().filter_map(|column| {
            if let Column::Data(field) = column { Some(&field.preamble) } else { None }
        });
        [&self.preamble]
            .into_iter()
            .chain(columns)
            .chain(self.written_rows().iter().map(|row| &row.preamble))
    }

    pub fn written_rows(&self) -> &[WrittenRow] {
        if let Rows::Written(rows) = &self.rows { rows } else { &[] }
    }
}

impl WrittenRow {
    pub fn cell(&self, column: &str) -> Option<&Expr> {
        self.cells.iter().find(|(name, _)| *name.text == *column).map(|(_, value)| value)
    }

    pub fn lacks(&self, column: &str) -> Diagnostic {
        Diagnostic::error(
            self.name.span,
            format!("`{}` has no value for `{column}`", self.name.text),
        )
        .help("give it one, or give the column a default with `= …`")
    }
}

impl Parser<'_> {
    pub(super) fn starts_enum(&self) -> bool {
        self.is_any(&["enum", "table"])
            && self.is_word_ahead(1)
            && ["{", "=", "<"].iter().any(|next| self.is_ahead(2, next))
    }

    /// Whether the block has a struct of this name, here or further on.
    pub(super) fn declares_struct(&self, name: &str) -> bool {
        let tokens = &self.source.tokens;
        tokens.windows(2).any(|pair| *pair[1].text == *name && &*pair[0].text == "struct")
    }

    pub(super) fn enumeration(&mut self, preamble: Preamble, block: &mut Block) -> Parse<()> {
        let is_table = self.is("table");
        self.skip();
        let name = self.plain_name(if is_table { "a table" } else { "an enum" })?;
        let mut columns = Vec::new();
        if is_table && self.is("{") {
            columns = self.inside("{", |parser| Ok(parser.columns(&name, block)))?;
        }
        if is_table && !self.eat("=") {
            return Err(self.expected("`=` and the table's rows").help(SOURCE));
        }
        let rows = if self.is("{") {
            let is_text = |name: &Name| {
                let is_it = |column: &Column| match column {
                    Column::Data(field) => {
                        field.input.name.text == name.text && field.input.ty.holds_text()
                    }
                    Column::Formula(_) => false,
                };
                columns.iter().any(is_it)
            };
            let rows = self.inside("{", |parser| {
                parser.list(|parser| parser.written_row(is_table, &is_text))
            })?;
            let rows = Vec::from_iter(rows.into_iter().flatten());
            if let Some(row) = rows.get(ROWS) {
                return Err(Diagnostic::error(
                    row.name.span,
                    format!("this is past the limit of {ROWS} variants"),
                ));
            }
            Rows::Written(rows)
        } else {
            let source = self.inner_formula()?;
            if !matches!(source.kind, ExprKind::Call(..)) {
                return Err(
                    Diagnostic::error(source.span, "expected the table's rows").help(SOURCE)
                );
            }
            self.end_of_item();
            Rows::File(source)
        };
        block.enums.push(Enum { preamble, name, columns, rows });
        Ok(())
    }

    fn columns(&mut self, table: &Name, block: &mut Block) -> Vec<Column> {
        let mut columns = Vec::new();
        while !self.at_end() {
            let (preamble, is_enabled) = self.host.preamble(self, false);
            let start = self.position;
            let tunable = self.tunable_keyword();
            let column = if self.starts_rule() {
                self.errors.extend(tunable.map(|keyword| {
                    Diagnostic::error(keyword, "a column of formulas cannot be tunable")
                        .help("put its numbers in tunable columns, and read those in the formulas")
                }));
                let rule = self.signature(preamble).and_then(|rule| {
                    let default = self.eat("=").then(|| self.formula()).transpose()?;
                    Ok(Rule { body: Body::Cells(default), ..rule })
                });
                let rule = self.recover(rule).filter(|_| is_enabled);
                rule.map(|rule| Column::Formula(block.rules.push(rule)))
            } else {
                self.field(preamble, &mut block.broken)
                    .filter(|_| is_enabled)
                    .map(|field| Column::Data(Box::new(Field { tunable, ..field })))
            };
            block.hashed.extend(column.is_some().then(|| (Some(table.clone()), self.since(start))));
            let is_sound = column.is_some() || !is_enabled;
            columns.extend(column);
            if !self.eat(",") && !self.at_end() {
                self.errors.extend(is_sound.then(|| self.expected_after_formula("`,`")));
                self.skip_until(|parser| parser.is(",") || is_sound && parser.starts_field());
                self.eat(",");
            }
        }
        columns
    }

    /// Gives `None` for a row under a false `cfg`.
    fn written_row(
        &mut self,
        is_table: bool,
        is_text: &dyn Fn(&Name) -> bool,
    ) -> Parse<Option<WrittenRow>> {
        let (preamble, is_enabled) = self.host.preamble(self, false);
        let name = self.name("the name of a variant")?;
        let cell = |parser: &mut Self| -> Parse<(Name, Expr)> {
            let column = parser
                .label()?
                .ok_or_else(|| parser.expected("a column and its value, as in `damage: 4`"))?;
            // For text, a string is the value itself and not a formula.
            let value = if is_text(&column) { parser.inner_formula() } else { parser.formula() }?;
            Ok((column, value))
        };
        let cells = if is_table && self.is("{") {
            self.inside("{", |parser| parser.list(cell))?
        } else {
            Vec::new()
        };
        if self.is_any(&["{", "("]) {
            return Err(Diagnostic::error(
                self.here(),
                "a variant of a block's enum has no fields",
            )
            .help("for data that each variant has, declare a `table`; any other enum belongs outside the block"));
        }
        let discriminant = self.eat("=").then(|| {
            let start = self.position;
            self.skip_until(|parser| parser.is(","));
            self.since(start)
        });
        Ok(is_enabled.then_some(WrittenRow { preamble, name, discriminant, cells }))
    }
}
