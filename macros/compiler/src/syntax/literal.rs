//! The values of number and dice literals, bare or in a string.

use statblock_signature::dice::{Fault, Written};

use super::ast::Notation;
use crate::diagnostic::{Diagnostic, Span};
use crate::limits::COMPILE_TIME_BITS;
use crate::number::{Int, Ratio};

pub const RUST_SUFFIXES: [&str; 14] = [
    "i8", "i16", "i32", "i64", "i128", "isize", "u8", "u16", "u32", "u64", "u128", "usize", "f32",
    "f64",
];

pub fn number(written: &str, span: Span) -> Result<(Ratio, Notation), Diagnostic> {
    let too_long = || {
        Diagnostic::error(
            span,
            format!("this number is past the limit of {COMPILE_TIME_BITS} bits"),
        )
    };
    if written.len() as u64 > COMPILE_TIME_BITS / 4 {
        return Err(too_long());
    }
    let (radix, body) = match written.split_at_checked(2) {
        Some(("0x", body)) => (16, body),
        Some(("0o", body)) => (8, body),
        Some(("0b", body)) => (2, body),
        _ => (10, written),
    };
    let (whole, mut rest) = digits(body, radix);
    let mut notation = Notation::Whole;
    let mut places = String::new();
    let mut exponent = Int::ZERO;
    if let Some(after) = rest.strip_prefix('.').filter(|_| radix == 10) {
        notation = Notation::Fraction;
        (places, rest) = digits(after, 10);
    }
    if let Some(after) = rest.strip_prefix(['e', 'E']).filter(|_| radix == 10) {
        let (magnitude, following) = digits(after.trim_start_matches(['+', '-']), 10);
        if let Some(magnitude) = Int::parse(&magnitude, 10) {
            notation = Notation::Fraction;
            exponent = if after.starts_with('-') { -&magnitude } else { magnitude };
            rest = following;
        }
    }
    let value = Int::parse(&format!("{whole}{places}"), radix);
    let Some(value) = value.filter(|_| rest.is_empty()) else {
        return Err(bad_suffix(written, rest, span));
    };
    if radix == 10 && whole.len() > 1 && whole.starts_with('0') {
        return Err(Diagnostic::error(span, format!("`{written}` has a leading zero"))
            .note("a comma separates arguments, so `1,000` would be read as 1 and 0")
            .help("write a thousand as `1000` or `1_000`, and other numbers without the zero"));
    }
    let shift = &exponent - &Int::Small(places.len() as i128);
    let scale = Ratio::whole(10).pow(&shift, COMPILE_TIME_BITS).ok_or_else(too_long)?;
    Ok((&Ratio::from(value) * &scale, notation))
}

/// Gives `None` if it is not meant as dice.
pub fn dice(written: &str, span: Span) -> Option<Result<Written, Diagnostic>> {
    let error =
        |fault: &str| Diagnostic::error(span, format!("`{written}` cannot be rolled: {fault}"));
    let mut rest = written;
    Some(match Written::take(&mut rest)? {
        Ok(dice) if rest.is_empty() => Ok(dice),
        Ok(Written { sides: None, .. }) | Err(Fault::Expected(..)) => return None,
        Ok(_) => Err(error(&format!("`{rest}` is not known"))
            .note("a literal can keep dice, as in `4d6kh3` and `2d20kl1`, or drop them, as in `4d6dl1`")
            .help("for other options, write `dice(2, 6, reroll_once: 1)` or the like")),
        Err(fault) => Err(error(&fault.to_string())),
    })
}

/// The digits that start `text`, without underscores, and what follows them.
fn digits(text: &str, radix: u32) -> (String, &str) {
    let end = text.find(|c: char| !c.is_digit(radix) && c != '_').unwrap_or(text.len());
    (text[..end].replace('_', ""), &text[end..])
}

fn bad_suffix(written: &str, suffix: &str, span: Span) -> Diagnostic {
    let number = written.strip_suffix(suffix).unwrap_or(written).trim_end_matches('_');
    let error = Diagnostic::error(span, format!("`{written}` is not a number"));
    if RUST_SUFFIXES.contains(&suffix) {
        Diagnostic::error(
            span,
            format!("a number in a formula is exact, and takes no `{suffix}` suffix"),
        )
        .help(if suffix.starts_with('f') {
            format!("write `{number}`, or `float({number})` for float arithmetic")
        } else {
            format!("write `{number}`")
        })
    } else if matches!(suffix, "f" | "F" | "L" | "U" | "UL" | "LL")
        || matches!(suffix, "d" | "D" | "m" | "M") && number.contains('.')
    {
        error
            .note("a number in a formula is exact, and takes no suffix")
            .help(format!("write `{number}`, or to multiply, `{number} * {suffix}`"))
    } else if super::is_identifier(suffix) {
        error.help(format!("to multiply, write `{number} * {suffix}`"))
    } else {
        error
    }
}
