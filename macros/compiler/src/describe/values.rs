//! Texts, numbers and ranges, as a signature has them.

use statblock_signature::{self as signature, Text};

use crate::model::StatementText;
use crate::number::{Range, Ratio, Value};
use crate::syntax::Shown;

/// Programs may rely on reflection showing these four control characters as U+FFFD.
pub fn text(text: impl ToString) -> Text<String> {
    Text(text.to_string().replace(['\u{1}', '\u{1d}', '\u{1e}', '\u{1f}'], "\u{fffd}"))
}

fn exact(ratio: &Ratio) -> signature::Number<String> {
    signature::Number::Exact(text(ratio.numerator()), text(ratio.denominator()))
}

pub fn number(value: &Value) -> signature::Number<String> {
    match value {
        Value::Bool(flag) => signature::Number::Bool(*flag),
        Value::Exact(ratio) => exact(ratio),
        Value::Float(float) => signature::Number::Float(float.to_bits()),
    }
}

pub fn range(range: &Range) -> signature::Range<String> {
    match range {
        Range::Opaque => signature::Range::Opaque,
        Range::Float(float) => {
            signature::Range::Float(float.lo.to_bits(), float.hi.to_bits(), float.nan)
        }
        Range::Exact(interval) => signature::Range::Exact(
            interval.lo.finite().map(exact),
            interval.hi.finite().map(exact),
            interval.hole.as_ref().map(exact),
        ),
    }
}

/// A number as the runtime's `Value` parses it.
pub fn shown(value: &Value) -> Text<String> {
    match value {
        Value::Float(float) => Text(format!("{float:e}")),
        Value::Exact(exact) => text(exact),
        Value::Bool(flag) => text(flag),
    }
}

/// The lower end of a range for side 0, and the upper for side 1. It is empty if there is none.
pub fn shown_end(range: Option<&Range>, side: usize) -> Text<String> {
    let end = match range {
        Some(Range::Exact(exact)) => {
            [&exact.lo, &exact.hi][side].finite().cloned().map(Value::Exact)
        }
        Some(Range::Float(float)) => {
            Some([float.lo, float.hi][side]).filter(|end| end.is_finite()).map(Value::Float)
        }
        _ => None,
    };
    end.as_ref().map(shown).unwrap_or_default()
}

pub fn breakpoint(wording: &StatementText) -> signature::Breakpoint<String> {
    signature::Breakpoint {
        label: wording.label.as_ref().map(text),
        caption: wording.caption.as_ref().map(text),
        condition: text(&wording.condition),
        effects: text(&wording.effects),
    }
}

pub fn shown_as(shown: &Shown) -> Option<signature::Shown<String>> {
    let Shown { name, is_percent, places } = shown;
    (*shown != Shown::default()).then(|| signature::Shown {
        name: text(name),
        is_percent: *is_percent,
        places: places.map(usize::from),
    })
}
