use std::io::{ErrorKind, Write};
use std::time::Duration;

use serde_json::json;
use statblock::{Modifier, Step};
use statblock_workbench::Workbench;

use crate::client::{connect, post, reply, request, send};
use crate::{Hero, HeroGroup, PORT};

fn assert_it_goes_on() {
    assert_eq!(request(*PORT, "GET", "/", "").0, 200);
}

#[test]
fn only_its_own_host_and_origin_are_served() {
    let port = *PORT;
    let status = |headers: String| send(port, &format!("GET / HTTP/1.1\r\n{headers}\r\n")).0;
    let own = format!("Host: localhost:{port}\r\n");
    assert_eq!(status(format!("{own}Origin: http://127.0.0.1:{port}\r\n")), 200);
    let foreign = [
        String::new(),
        format!("Host: game.example:{port}\r\n"),
        format!("Host: localhost.example:{port}\r\n"),
        "Host: localhost\r\n".into(),
        format!("{own}Host: game.example\r\n"),
        format!("{own}Origin: http://game.example\r\n"),
        format!("{own}Origin: http://localhost:1\r\n"),
        format!("{own}Origin: null\r\n"),
    ];
    assert_eq!(foreign.map(status), [403; 8]);
}

#[test]
fn malformed_and_oversized_requests() {
    assert_eq!(send(*PORT, "\u{1}\u{2} nonsense\r\n\r\n").0, 400);
    assert_eq!(request(*PORT, "GET", "/../Cargo.toml", ""), (404, "there is no such page".into()));
    assert_eq!(request(*PORT, "PUT", "/", "").0, 405);
    assert_eq!(
        send(*PORT, &format!("GET / HTTP/1.1\r\nLong: {}\r\n\r\n", "x".repeat(100_000))).0,
        431
    );
    assert_eq!(
        request(*PORT, "POST", "/api/values", &" ".repeat(2_000_000)),
        (413, "a request has at most 1048576 bytes".into())
    );
    for body in ["", "{", &"[".repeat(100_000), r#"{"subject":"Hero","builds":[]}"#] {
        assert_eq!(request(*PORT, "POST", "/api/values", body).0, 400);
    }
    assert_it_goes_on();
}

#[test]
fn requests_that_never_end() {
    let head = format!("POST /api/values HTTP/1.1\r\nHost: localhost:{}\r\n", *PORT);
    let start = |rest: &str, more: String, pause: u64| {
        let mut stream = connect(*PORT);
        stream.write_all(format!("{head}{rest}").as_bytes()).unwrap();
        let reader = stream.try_clone().unwrap();
        std::thread::spawn(move || {
            while stream.write_all(more.as_bytes()).is_ok() {
                std::thread::sleep(Duration::from_millis(pause));
            }
        });
        reader
    };
    let chunked = "Transfer-Encoding: chunked\r\n\r\n";
    let streams = [
        start(chunked, format!("1000\r\n{}\r\n", " ".repeat(0x1000)), 1),
        start(chunked, "1\r\n \r\n".into(), 200),
        start("Slow: ", "x".into(), 200),
    ];
    assert_it_goes_on();
    let replies = streams.map(|stream| std::thread::spawn(move || reply(&stream).0));
    assert_eq!(replies.map(|thread| thread.join().unwrap()), [413, 408, 408]);
    assert_it_goes_on();
}

#[test]
fn a_panic_in_the_games_own_code() {
    assert_eq!(
        post("values", &json!({ "subject": "risky", "builds": [{ "values": { "x": "13" } }] })).0,
        500
    );
    assert_it_goes_on();
}

#[test]
fn it_says_why_it_cannot_start() {
    let error = Workbench::new().bind(*PORT).unwrap_err();
    assert_eq!(error.kind(), ErrorKind::AddrInUse);
    assert!(error.to_string().starts_with(&format!("port {} is in use", *PORT)));

    let cursed = Modifier::new(HeroGroup::Damage(Step::Flat), f64::NAN);
    let error =
        Workbench::new().sheet(Hero::default()).modifier("cursed", &cursed).bind(0).unwrap_err();
    assert!(error.to_string().starts_with("the modifier \"cursed\" is not valid"), "{error}");
}
