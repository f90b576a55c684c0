//! Writes literals, and now and then a `const` item in place of one.

use super::Printer;
use crate::data::Source;
use crate::tree::Formula;
use crate::types::Type;
use crate::value::{Kind, Value};

impl Printer<'_> {
    /// Perhaps declares the literal in this block or an earlier one, and returns its name.
    pub(super) fn constant(
        &mut self,
        text: &str,
        value: &Value,
        kind: Kind,
        place: &str,
    ) -> Option<String> {
        let odds = if place == "value" { 40 } else { 6 };
        (self.rng.u8(..odds) == 0 && !text.ends_with('%')).then_some(())?;
        let ty = match kind {
            Kind::Whole => self.rng.choice(Type::INTEGERS)?,
            Kind::Fraction => Type::Decimal,
            Kind::Enum(keys) if keys.source != Source::Rust => Type::Enum(keys),
            Kind::Bool => Type::Bool,
            _ => return None,
        };
        ty.converted(value).compare(value)?.is_eq().then_some(())?;
        let is_own = matches!(kind, Kind::Enum(_)) || self.rng.bool();
        let block = if is_own { self.block } else { self.rng.usize(..=self.block) };
        let name = format!("LIMIT_{block}_{}", self.constants[block].len());
        self.constants[block].push(format!("    pub const {name}: {ty} = {text};\n"));
        self.printed.constants.push(name.clone());
        self.note(format!("const-{place}"));
        self.import(&name, block, "const");
        Some(name)
    }

    pub(super) fn pattern_value(&mut self, kind: Kind, cell: i128) -> String {
        let text = match kind {
            Kind::Enum(keys) if self.rng.bool() => {
                format!("{}::{}", keys.name, keys.variants[cell as usize])
            }
            Kind::Enum(keys) => keys.variants[cell as usize].into(),
            _ => cell.to_string(),
        };
        self.constant(&text, &Value::whole(cell), kind, "pattern").unwrap_or(text)
    }

    /// An operand that the compiler wants to know, such as a bound or a table's key.
    pub(super) fn known(&mut self, formula: &Formula, place: &'static str) -> String {
        self.place = if formula.literal().is_some() { place } else { "value" };
        let text = self.operand(formula, 1);
        self.place = "value";
        text
    }

    /// An operand whose type the compiler expects, so that a variant needs no path.
    pub(super) fn expected(&mut self, formula: &Formula, tightness: u8) -> String {
        let (Kind::Enum(keys), Some(index)) = (formula.kind, formula.literal()) else {
            return self.operand(formula, tightness);
        };
        let name = keys.variants[index.to_i128() as usize];
        match self.rng.u8(..3) {
            0 => self.operand(formula, tightness),
            1 if self.is_loose() => format!("“{name}”"),
            1 => format!("\"{name}\""),
            _ => name.into(),
        }
    }
}
