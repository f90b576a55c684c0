//! Shows where in a text a mistake is.

use std::ops::Range;

use unicode_width::UnicodeWidthStr;

/// Characters of a long line to show on each side of the mistake.
const MARGIN: usize = 40;

/// The line of a text that holds `bytes`, and carets under them.
pub fn caret_lines(formula: &str, bytes: Range<usize>) -> [String; 2] {
    let is_break = |character| matches!(character, '\n' | '\r' | '\u{2028}' | '\u{2029}');
    let (before, rest) = formula.split_at_checked(bytes.start).unwrap_or((formula, ""));
    let line = rest.split(is_break).next().unwrap_or_default();
    let (marked, after) = line.split_at_checked(bytes.len()).unwrap_or((line, ""));
    let before = before.rsplit(is_break).next().unwrap_or_default().trim_start();
    let printable = |text: &str, skipped, most| {
        let plain = text.chars().map(|character| {
            if character.is_control() || character.is_whitespace() { ' ' } else { character }
        });
        let head = if skipped > 0 { "…" } else { "" };
        let tail = if text.chars().count() > skipped + most { "…" } else { "" };
        format!("{head}{}{tail}", plain.skip(skipped).take(most).collect::<String>())
    };
    let before = printable(before, before.chars().count().saturating_sub(MARGIN), MARGIN);
    let marked = printable(marked, 0, 2 * MARGIN);
    let after = printable(after.trim_end(), 0, MARGIN);
    [
        format!("  | {before}{marked}{after}"),
        format!("  | {}{}", " ".repeat(before.width()), "^".repeat(marked.width().max(1))),
    ]
}
