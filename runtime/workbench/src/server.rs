//! Serves HTTP on loopback, for the workbench's own page and nothing else.

use std::convert::Infallible;
use std::fmt;
use std::io::{self, ErrorKind};
use std::net::{Ipv4Addr, TcpListener};
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::rc::Rc;
use std::time::Duration;

use http_body_util::{BodyExt, Full, LengthLimitError, Limited};
use hyper::body::{Bytes, Incoming};
use hyper::header::{self, HeaderValue};
use hyper::server::conn::http1;
use hyper::service::service_fn;
use hyper::{Method, Request, Response, StatusCode};
use hyper_util::rt::{TokioIo, TokioTimer};
use tokio::io::{AsyncReadExt, AsyncWriteExt};
use tokio::net::TcpStream;
use tokio::task::LocalSet;
use tokio::time::timeout;

use crate::api::{Answer, Api};
use crate::page;

const MAX_HEAD_BYTES: usize = 32 * 1024;
const MAX_BODY_BYTES: usize = 1024 * 1024;
/// The time allowed for a request's head, and again for its body.
const TIMEOUT: Duration = Duration::from_secs(5);
const TOO_SLOW: &str = "the request did not end in time";

type Rejection = (StatusCode, String);

/// A workbench that is bound to its port.
///
/// ```
/// let server = statblock_workbench::Workbench::new().bind(0)?;
/// // The address has the port that the system chose.
/// assert_ne!(server.url(), "http://127.0.0.1:0/");
/// # Ok::<(), std::io::Error>(())
/// ```
pub struct Server {
    listener: TcpListener,
    port: u16,
    api: Api,
}

impl Server {
    pub(crate) fn bind(port: u16, api: Api) -> io::Result<Self> {
        let listener = TcpListener::bind((Ipv4Addr::LOCALHOST, port)).map_err(|error| {
            let message = match error.kind() {
                ErrorKind::AddrInUse => format!("port {port} is in use: stop the other program, or bind to another port, or to 0 for any free one"),
                _ => format!("the workbench cannot listen on port {port}: {error}"),
            };
            io::Error::new(error.kind(), message)
        })?;
        Ok(Self { port: listener.local_addr()?.port(), listener, api })
    }

    /// Returns the address to open in a browser.
    #[must_use]
    pub fn url(&self) -> String {
        format!("http://127.0.0.1:{}/", self.port)
    }

    /// Serves on this thread until the program ends.
    ///
    /// # Errors
    ///
    /// Fails only if it cannot start.
    pub fn run(self) -> io::Result<()> {
        let Self { listener, port, api } = self;
        let runtime = tokio::runtime::Builder::new_current_thread().enable_all().build()?;
        let site = Rc::new(Site { port, api });
        listener.set_nonblocking(true)?;
        LocalSet::new().block_on(&runtime, async {
            let listener = tokio::net::TcpListener::try_from(listener)?;
            loop {
                match listener.accept().await {
                    Ok((stream, _)) => drop(tokio::task::spawn_local(site.clone().serve(stream))),
                    // The process is most likely out of file handles, which the timeouts will free.
                    Err(_) => tokio::time::sleep(Duration::from_millis(100)).await,
                }
            }
        })
    }
}

impl fmt::Debug for Server {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Server").field("port", &self.port).finish_non_exhaustive()
    }
}

struct Site {
    port: u16,
    api: Api,
}

impl Site {
    /// Serves one request on each connection, so that a timeout is never mistaken for the answer to
    /// another.
    async fn serve(self: Rc<Self>, mut stream: TcpStream) {
        // Browsers open connections before they need them, and those are closed without a word.
        if !matches!(timeout(TIMEOUT, stream.peek(&mut [0])).await, Ok(Ok(1))) {
            return;
        }
        let service = service_fn(async |request| {
            let methods = if is_api(&request) { "POST" } else { "GET, HEAD" };
            Ok::<_, Infallible>(response(self.answer(request).await, methods))
        });
        let served = http1::Builder::new()
            .timer(TokioTimer::new())
            .header_read_timeout(TIMEOUT)
            .max_buf_size(MAX_HEAD_BYTES)
            .keep_alive(false)
            .serve_connection(TokioIo::new(&mut stream), service)
            .await;
        if served.is_err_and(|error| error.is_timeout()) {
            let refusal = format!(
                "HTTP/1.1 408 Request Timeout\r\ncontent-length: {}\r\n\r\n{TOO_SLOW}",
                TOO_SLOW.len()
            );
            _ = stream.write_all(refusal.as_bytes()).await;
        }
        // Closing with bytes unread would reset the connection, and could lose the refusal.
        _ = stream.shutdown().await;
        let (mut unread, mut sink) = (stream.take(1 << 24), tokio::io::sink());
        _ = timeout(Duration::from_secs(1), tokio::io::copy(&mut unread, &mut sink)).await;
    }

    /// Another site can make a browser send requests here, or point its own name at this address.
    fn check_sender(&self, request: &Request<Incoming>) -> Result<(), Rejection> {
        let is_ours = |host: &str| {
            let (name, port) = host.split_once(':').unwrap_or((host, "80"));
            (name == "127.0.0.1" || name.eq_ignore_ascii_case("localhost"))
                && port == self.port.to_string()
        };
        let headers = request.headers();
        let all = |name| headers.get_all(name).iter().map(|value| value.to_str().unwrap_or(""));
        let mut hosts =
            all(header::HOST).chain(request.uri().authority().map(|authority| authority.as_str()));
        if all(header::HOST).count() != 1 || !hosts.all(is_ours) {
            let message = format!("the Host must be 127.0.0.1:{0} or localhost:{0}", self.port);
            return Err((StatusCode::FORBIDDEN, message));
        }
        if !all(header::ORIGIN).all(|origin| origin.strip_prefix("http://").is_some_and(is_ours)) {
            let message = "the Origin must be the workbench's own page";
            return Err((StatusCode::FORBIDDEN, message.into()));
        }
        Ok(())
    }

    async fn answer(&self, request: Request<Incoming>) -> Result<Answer, Rejection> {
        // hyper's own limit is on its buffer, which one read can overshoot.
        if head_bytes(&request) > MAX_HEAD_BYTES {
            let message = format!("the head of a request has at most {MAX_HEAD_BYTES} bytes");
            return Err((StatusCode::REQUEST_HEADER_FIELDS_TOO_LARGE, message));
        }
        self.check_sender(&request)?;
        let path = request.uri().path().trim_start_matches('/').to_owned();
        let missing = || (StatusCode::NOT_FOUND, "there is no such page".into());
        let route = match (request.method(), path.strip_prefix("api/")) {
            (&Method::GET | &Method::HEAD, None) => return page::file(&path).ok_or_else(missing),
            (&Method::POST, Some(route)) => route,
            _ => {
                let message = "pages take GET, and /api/ takes POST";
                return Err((StatusCode::METHOD_NOT_ALLOWED, message.into()));
            }
        };
        let body = read_body(request.into_body()).await?;
        // Rules never panic, but an `extern fn` may.
        let panicked = "the game's own code panicked; its terminal says where";
        catch_unwind(AssertUnwindSafe(|| self.api.answer(route, &body)))
            .map_err(|_| (StatusCode::INTERNAL_SERVER_ERROR, panicked.into()))?
            .ok_or_else(missing)?
            .map_err(|message| (StatusCode::BAD_REQUEST, message))
    }
}

async fn read_body(body: Incoming) -> Result<Bytes, Rejection> {
    match timeout(TIMEOUT, Limited::new(body, MAX_BODY_BYTES).collect()).await {
        Ok(Ok(body)) => Ok(body.to_bytes()),
        Ok(Err(error)) if error.is::<LengthLimitError>() => {
            let message = format!("a request has at most {MAX_BODY_BYTES} bytes");
            Err((StatusCode::PAYLOAD_TOO_LARGE, message))
        }
        Ok(Err(error)) => {
            Err((StatusCode::BAD_REQUEST, format!("the request cannot be read: {error}")))
        }
        Err(_) => Err((StatusCode::REQUEST_TIMEOUT, TOO_SLOW.into())),
    }
}

fn is_api(request: &Request<Incoming>) -> bool {
    request.uri().path().trim_start_matches('/').starts_with("api/")
}

fn head_bytes(request: &Request<Incoming>) -> usize {
    let first_line = format!("{} {} HTTP/1.1\r\n", request.method(), request.uri());
    let headers =
        request.headers().iter().map(|(name, value)| name.as_str().len() + value.len() + 4);
    first_line.len() + headers.sum::<usize>() + 2
}

/// Builds a response. `methods` are those that the request's path takes.
fn response(answer: Result<Answer, Rejection>, methods: &'static str) -> Response<Full<Bytes>> {
    let (status, Answer { media_type, body }) = match answer {
        Ok(answer) => (StatusCode::OK, answer),
        Err((status, message)) => {
            (status, Answer { media_type: "text/plain; charset=utf-8", body: message.into() })
        }
    };
    let mut response = Response::new(body.into());
    *response.status_mut() = status;
    let headers = [
        (header::ALLOW, methods),
        (header::CONTENT_TYPE, media_type),
        (header::CONTENT_SECURITY_POLICY, "default-src 'self'; frame-ancestors 'none'"),
        (header::X_CONTENT_TYPE_OPTIONS, "nosniff"),
        (header::CACHE_CONTROL, "no-store"),
    ];
    response
        .headers_mut()
        .extend(headers.map(|(name, value)| (name, HeaderValue::from_static(value))));
    response
}
