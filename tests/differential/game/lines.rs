//! Copied into each generated game. It writes the lines of explanations, as
//! `lines rule row kind key value kind key value …` with tabs between the words.

use statblock::{Explanation, LineKind, Status, Value};

fn word(value: Value) -> String {
    match (value.as_bool(), value.as_integer(), value.as_decimal()) {
        _ if value.is_none() => "none".into(),
        (Some(is_set), ..) => format!("{}/1", u8::from(is_set)),
        (_, Some(whole), _) => format!("{whole}/1"),
        (.., Some(decimal)) => format!("{}/1000000", decimal.millionths()),
        _ => format!("{:?}", value.to_f64()),
    }
}

pub fn written(rule: &str, row: usize, explanation: &Explanation) -> String {
    let (mut text, mut stage, mut unmet) = (format!("lines\t{rule}\t{row}"), 0, 0);
    for line in explanation.lines() {
        let (kind, key) = (line.kind(), line.key());
        let key = if kind == LineKind::Step { format!("{key} {stage}") } else { key.into() };
        stage += usize::from(kind == LineKind::Stage);
        let value = match kind {
            LineKind::Breakpoint => Some(Value::from(line.times())),
            LineKind::Input | LineKind::Let | LineKind::Step | LineKind::Stage => line.value(),
            _ => None,
        };
        text.extend(value.map(|value| format!("\t{kind:?}\t{key}\t{}", word(value))));
        if kind == LineKind::Input {
            let before = if line.status() == Status::Held { line.before() } else { value };
            text.extend(before.map(|before| format!("\tBefore\t{key}\t{}", word(before))));
        }
        unmet += usize::from(kind == LineKind::Requirement && line.status() == Status::Unmet);
    }
    format!("{text}\tRequirement\tunmet\t{unmet}/1\n")
}
