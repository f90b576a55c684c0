//! The signatures of enums and tables.

use statblock_signature::{self as signature, Encode, Text};

use super::items::Describer;
use super::values::{range, shown_end, text};
use crate::model::{Column, EnumId, Row};
use crate::syntax;

fn declared<'a>(column: &Column, item: Option<&'a syntax::Enum>) -> Option<&'a syntax::Field> {
    match &item?.columns[column.data.as_ref()?.position] {
        syntax::Column::Data(field) => Some(field),
        syntax::Column::Formula(_) => None,
    }
}

impl Describer<'_> {
    /// The runtime has the keys, and is given the rules apart from this.
    pub fn known_enum(mut self, id: EnumId) -> String {
        self.whole_enum(id).encoded()
    }

    pub(super) fn whole_enum(&mut self, id: EnumId) -> signature::Enum<String> {
        let known = &self.program.enums[id];
        let item = known.declaration.map(|item| &self.parsed.block.enums[item]);
        let is_export = self.mentions.is_some();
        let row = |Row { name, key, aliases, id }: &Row| signature::Row {
            name: text(name),
            key: Text(key.to_string()),
            aliases: aliases.iter().map(|alias| Text(alias.to_string())).collect(),
            id: id.map(i64::cast_unsigned),
        };
        let is_lent = self.is_lent;
        let is_hidden = |column: &Column| {
            is_lent && declared(column, item).is_some_and(|field| field.preamble.is_private)
        };
        let rules =
            Vec::from_iter(known.rules.iter().filter(|&&rule| is_export && !self.hides(rule)));
        signature::Enum {
            ty: self.rust_type(&known.rust),
            docs: text(item.filter(|_| !is_export).map_or("", |item| item.preamble.docs())),
            is_broken: known.is_broken,
            rows: known.rows.iter().filter(|_| is_export).map(row).collect(),
            columns: known
                .columns
                .iter()
                .filter(|column| !is_hidden(column))
                .map(|column| self.column(column, item.filter(|_| !is_export)))
                .collect(),
            rules: rules.into_iter().map(|&rule| self.def(rule, None)).collect(),
        }
    }

    fn column(
        &mut self,
        column: &Column,
        item: Option<&syntax::Enum>,
    ) -> signature::Column<String> {
        let access = &self.program.foreigns[column.access];
        let values = access.range.as_ref();
        let written = declared(column, item)
            .map(|field| self.written(&field.input, field.preamble.docs()))
            .unwrap_or_default();
        let numbers = column
            .items
            .as_ref()
            .or(values)
            .filter(|_| column.ty.element().is_some_and(|scalar| scalar.is_number()));
        let [min, max] = [0, 1].map(|side| shown_end(numbers, side));
        signature::Column {
            input: signature::Input {
                name: text(&column.name),
                ty: self.ty(&column.ty),
                min,
                max,
                ..written
            },
            values: values.map(range),
            fixed_values: access.fixed_range.as_ref().map(range),
            items: column.items.as_ref().map(range),
            longest: column.longest,
        }
    }
}
