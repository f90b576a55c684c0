//! An explanation, as the rows that the page shows.

use serde_json::{Value as Json, json};
use statblock::{Explanation, Face, Line};

fn face(face: Face) -> Json {
    json!({
        "value": face.value(),
        "sides": face.sides(),
        "is_dropped": face.is_dropped(),
        "is_rerolled": face.is_rerolled(),
        "is_extra": face.is_extra(),
    })
}

pub fn breakdown(explanation: &Explanation<'_>) -> Json {
    let row = |line: Line<'_>| {
        json!({
            "kind": line.kind().name(),
            "status": line.status().name(),
            "text": line.text().to_string(),
            "amount": line.__amount().to_string(),
            "running": line.__running().to_string(),
            "note": line.__note().to_string(),
            "faces": Json::from_iter(line.faces().map(face)),
        })
    };
    explanation.lines().map(row).collect()
}
