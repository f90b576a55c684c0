//! Plain sockets, so that a test can send anything.

use std::io::{BufRead, BufReader, Read, Write};
use std::net::TcpStream;

use serde_json::Value;

use crate::PORT;

pub fn connect(port: u16) -> TcpStream {
    TcpStream::connect(("127.0.0.1", port)).unwrap()
}

/// The status and the body.
pub fn reply(stream: &TcpStream) -> (u16, String) {
    let mut reader = BufReader::new(stream);
    let head: Vec<String> =
        reader.by_ref().lines().map(Result::unwrap).take_while(|line| !line.is_empty()).collect();
    let length = head
        .iter()
        .find_map(|line| line.to_lowercase().strip_prefix("content-length:")?.trim().parse().ok());
    let mut body = String::new();
    reader.take(length.unwrap()).read_to_string(&mut body).unwrap();
    (head[0][9..12].parse().unwrap(), body)
}

pub fn send(port: u16, request: &str) -> (u16, String) {
    let mut stream = connect(port);
    stream.write_all(request.as_bytes()).unwrap();
    reply(&stream)
}

pub fn request(port: u16, method: &str, path: &str, body: &str) -> (u16, String) {
    send(
        port,
        &format!(
            "{method} {path} HTTP/1.1\r\nHost: 127.0.0.1:{port}\r\nContent-Length: {}\r\n\r\n{body}",
            body.len()
        ),
    )
}

pub fn post(route: &str, question: &Value) -> (u16, String) {
    request(*PORT, "POST", &format!("/api/{route}"), &question.to_string())
}

pub fn ask(route: &str, question: Value) -> Value {
    let (status, body) = post(route, &question);
    assert_eq!(status, 200, "{body}");
    serde_json::from_str(&body).unwrap()
}
