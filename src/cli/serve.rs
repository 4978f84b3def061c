//! `ledge play --web`: a pack for the web, made in memory each time that its page is loaded, and served to this
//! machine alone.

use super::Failure;
use super::pack::{self, package::Item};
use super::play::WebChoices;
use super::terminal::{GOOD, say};
use oxhttp::model::header::{CACHE_CONTROL, CONTENT_TYPE};
use oxhttp::model::{Body, HeaderValue, Response, StatusCode};
use std::io::ErrorKind;
use std::net::Ipv4Addr;
use std::ops::RangeInclusive;
use std::path::{Path, PathBuf};
use std::sync::mpsc;

/// The first that is free is taken. A browser keeps saves by port, so it is best the same each time.
const PORTS: RangeInclusive<u16> = 8060..=8099;
const TEXT: &str = "text/plain; charset=utf-8";

#[derive(clap::Args, Default)]
#[group(skip)]
pub struct Options {
    /// Serve the game to a browser on this machine, in place of a window
    #[arg(long, conflicts_with_all = ["record", "scene", "headless", "ticks", "screenshot"])]
    pub web: bool,
    /// With --web, the port to serve on [default: the first free one from 8060]
    #[arg(long, value_name = "N", requires = "web", value_parser = clap::value_parser!(u16).range(1..))]
    port: Option<u16>,
    /// With --web, the folder of the prebuilt engine [default: where `./dev runtime web` puts it]
    #[arg(long, value_name = "PATH", requires = "web")]
    runtime: Option<PathBuf>,
}

/// A path that a browser has asked for, and where the answer goes.
type Request = (String, mpsc::Sender<Response<Vec<u8>>>);

/// Goes on until it is interrupted.
pub fn run(dir: &Path, options: &Options, choices: &WebChoices) -> Result<(), Failure> {
    let pack = || pack::web_preview(dir, options.runtime.as_deref(), choices);
    let mut items = pack()?;
    let (port, requests) = listen(options.port.map_or(PORTS, |port| port..=port)).map_err(Failure::Call)?;
    say(format_args!("{GOOD}Serving{GOOD:#} http://127.0.0.1:{port}/"));
    say("Load the page again to see your edits. Ctrl+C stops.");
    // Games are checked on this thread, whose stack is large enough for their scripts.
    for (path, answer) in requests {
        let path = if path == "/" { pack::web::PAGE } else { path.trim_start_matches('/') };
        let packed = if path == pack::web::PAGE { pack().map(|new| items = new) } else { Ok(()) };
        answer.send(packed.map_or_else(|failure| refusal(&failure), |()| file(&items, path))).ok();
    }
    Ok(())
}

fn listen(ports: RangeInclusive<u16>) -> Result<(u16, mpsc::Receiver<Request>), String> {
    let (sender, requests) = mpsc::channel();
    for port in ports.clone() {
        let sender = sender.clone();
        let server = oxhttp::Server::new(move |request| {
            let (answer, answered) = mpsc::channel();
            sender.send((request.uri().path().to_owned(), answer)).ok();
            let stopped = |_| response(StatusCode::SERVICE_UNAVAILABLE, TEXT, "Ledge has stopped.");
            answered.recv().unwrap_or_else(stopped).map(Body::from)
        });
        match server.bind((Ipv4Addr::LOCALHOST, port)).spawn() {
            Ok(_) => return Ok((port, requests)),
            Err(error) if error.kind() == ErrorKind::AddrInUse => {}
            Err(error) => return Err(format!("cannot serve on port {port}: {error}")),
        }
    }
    Err(format!("port {} is in use: choose another with --port", ports.start()))
}

fn file(items: &[Item], path: &str) -> Response<Vec<u8>> {
    let kind = match path.rsplit('.').next() {
        Some("html") => "text/html; charset=utf-8",
        Some("js") => "text/javascript",
        Some("png") => "image/png",
        _ => TEXT,
    };
    match items.iter().find(|item| item.path == path) {
        Some(item) => response(StatusCode::OK, kind, item.bytes.clone()),
        None => response(StatusCode::NOT_FOUND, TEXT, "There is no such file in the pack."),
    }
}

fn refusal(failure: &Failure) -> Response<Vec<u8>> {
    failure.report();
    let words = match failure {
        Failure::Game(problem) => problem.to_string(),
        Failure::Call(message) => message.clone(),
        Failure::Reported => "see the terminal".to_owned(),
    };
    response(StatusCode::INTERNAL_SERVER_ERROR, TEXT, format!("The game cannot be packed: {words}"))
}

fn response(status: StatusCode, kind: &'static str, body: impl Into<Vec<u8>>) -> Response<Vec<u8>> {
    let mut response = Response::new(body.into());
    *response.status_mut() = status;
    response.headers_mut().insert(CONTENT_TYPE, HeaderValue::from_static(kind));
    response.headers_mut().insert(CACHE_CONTROL, HeaderValue::from_static("no-store"));
    response
}
