//! What a running game needs to read a table's file again.

use std::rc::Rc;

use statblock_signature::{self as signature, Encode, Text};

use super::items::Describer;
use super::values::number;
use crate::files::{Heading, Layout};
use crate::model::{Data, EnumId};

fn exactly(text: &Rc<str>) -> Text<String> {
    Text(text.to_string())
}

fn tunable_cells(data: &Data) -> Option<signature::TunableCells<String>> {
    let (tunable, scalar) = (data.tunable.as_ref()?, data.scalar?);
    let [lo, hi] = tunable.ends.each_ref().map(number);
    Some(signature::TunableCells {
        scalar: Text(scalar.to_string()),
        lo,
        hi,
        range: tunable.range.clone().map(Text),
        empty: tunable.empty.as_ref().and_then(|empty| empty.value(scalar)).as_ref().map(number),
    })
}

impl Describer<'_> {
    /// The path of a table's file and its description, if the table has tunable columns.
    pub fn table_file(&self, id: EnumId) -> Option<(Rc<str>, String)> {
        let known = &self.program.enums[id];
        let file = known.tunable_columns().next().and(known.file.as_ref())?;
        let heading = |(position, heading): (usize, &Heading)| signature::Heading {
            name: exactly(&heading.name),
            is_text: heading.is_text,
            is_optional: heading.is_optional,
            holds_numbers: heading.holds_numbers,
            split: heading.split.as_ref().map(exactly),
            tunable: known
                .tunable_columns()
                .find(|(_, data)| data.position == position)
                .and_then(|(_, data)| tunable_cells(data)),
        };
        let Layout { comment, skip_rows, is_transposed, columns, part } = &file.layout;
        let list = |texts: &Vec<Rc<str>>| texts.iter().map(exactly).collect();
        let description = signature::TableFile {
            table: exactly(&known.rust.name),
            format: Text(file.format.name().into()),
            comment: comment.as_ref().map(exactly),
            skip_rows: skip_rows.as_ref().map(list),
            is_transposed: *is_transposed,
            header: columns.as_ref().map(list),
            part: part.as_ref().map(exactly),
            mark: file.mark.map(|mark| Text(mark.character().into())),
            key: exactly(&file.names.key),
            variant: file.names.variant.as_ref().map(exactly),
            id: file.names.id.as_ref().map(exactly),
            aliases: file.names.aliases.as_ref().map(exactly),
            headings: file.headings.iter().enumerate().map(heading).collect(),
        };
        Some((file.path.clone(), description.encoded()))
    }
}
