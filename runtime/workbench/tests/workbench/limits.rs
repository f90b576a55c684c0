use std::io::{Read, Write};

use serde_json::json;

use crate::PORT;
use crate::client::{connect, post, send};

#[test]
fn a_head_has_32_kib() {
    let status = |bytes: usize| {
        let start = format!("GET / HTTP/1.1\r\nHost: localhost:{}\r\nLong: ", *PORT);
        send(*PORT, &format!("{start}{}\r\n\r\n", "x".repeat(bytes - start.len() - 4))).0
    };
    assert_eq!([32_768, 32_769, 40_000].map(status), [200, 431, 431]);
}

#[test]
fn a_wrong_method_is_told_the_right_ones() {
    for (request, allowed) in [("POST /", "GET, HEAD"), ("GET /api/values", "POST")] {
        let (mut stream, mut answer) = (connect(*PORT), String::new());
        write!(stream, "{request} HTTP/1.1\r\nHost: localhost:{}\r\n\r\n", *PORT).unwrap();
        stream.read_to_string(&mut answer).unwrap();
        assert!(answer.starts_with("HTTP/1.1 405"), "{answer}");
        assert!(answer.contains(&format!("\r\nallow: {allowed}\r\n")), "{answer}");
    }
}

#[test]
fn an_export_of_two_builds_names_the_breakpoints_of_each() {
    let builds = json!([{}, { "values": { "level": "20" } }]);
    let question =
        json!({ "subject": "Hero", "stat": "damage", "input": "health", "builds": builds });
    let csv = post("csv", &question).1;
    let marked = csv.lines().filter(|row| row.contains("desperate") || row.contains("breakpoints"));
    // A quarter of 285 is 71, and of 450 is 112.
    let expected = [
        "\u{feff}health,damage (A),damage (B),breakpoints (A),breakpoints (B)",
        "71,1150,2150,desperate: when health <= 25%,",
        "112,1100,2150,,desperate: when health <= 25%",
    ];
    assert_eq!(Vec::from_iter(marked), expected);
}
