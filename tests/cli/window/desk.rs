//! A private X display, and a game running on it that can be typed at, watched and listened to.

use crate::support::LEDGE;
use std::ffi::OsStr;
use std::io::{BufRead, BufReader, Read, Write};
use std::path::Path;
use std::process::{Child, Command, Stdio};
use std::sync::mpsc::{self, Receiver};
use std::time::{Duration, Instant};

/// Only a failing test waits this long.
const PATIENCE: Duration = Duration::from_secs(60);

pub fn wait_until(what: &str, mut holds: impl FnMut() -> bool) {
    let began = Instant::now();
    while !holds() {
        assert!(began.elapsed() < PATIENCE, "gave up waiting until {what}");
        std::thread::sleep(Duration::from_millis(20));
    }
}

/// A process that ends with the test.
struct Running(Child);

impl Drop for Running {
    fn drop(&mut self) {
        self.0.kill().ok();
        self.0.wait().ok();
    }
}

pub struct Display {
    server: Running,
    name: String,
    /// Holds the file that the server keeps its screen in.
    folder: tempfile::TempDir,
}

impl Display {
    pub fn start() -> Display {
        let folder = tempfile::tempdir().unwrap();
        let mut command = Command::new("Xvfb");
        command.args(["-displayfd", "1", "-noreset", "-screen", "0", "640x400x24", "-fbdir"]).arg(folder.path());
        let mut server =
            command.stdout(Stdio::piped()).stderr(Stdio::null()).spawn().map(Running).expect("Xvfb is needed");
        let number = BufReader::new(server.0.stdout.take().unwrap()).lines().next().unwrap().unwrap();
        Display { server, name: format!(":{number}"), folder }
    }

    /// `ledge play` on this display.
    pub fn play(&self, folder: &Path) -> Command {
        let mut command = self.command(LEDGE, folder);
        command.arg("play").arg(folder);
        command
    }

    /// A program on this display, with no sound, and with its saves inside `folder`.
    pub fn command(&self, program: impl AsRef<OsStr>, folder: &Path) -> Command {
        let mut command = Command::new(program);
        command.env("LEDGE_DATA_DIR", folder.join("data"));
        command.env("DISPLAY", &self.name).envs([("SDL_VIDEODRIVER", "x11"), ("SDL_AUDIODRIVER", "dummy")]);
        command.envs([("SDL_RENDER_DRIVER", "software"), ("SDL_FRAMEBUFFER_ACCELERATION", "0")]);
        command
    }

    pub fn xdotool(&self, words: &str) {
        let status = Command::new("xdotool").args(words.split(' ')).env("DISPLAY", &self.name).status();
        assert!(status.expect("xdotool is needed").success());
    }

    /// The blue, green and red of each of the screen's pixels.
    pub fn pixels(&self) -> Vec<u8> {
        let dump = std::fs::read(self.folder.path().join("Xvfb_screen0")).unwrap();
        let mut pixels = Vec::new();
        dump[dump.len() - 640 * 400 * 4..].chunks_exact(4).for_each(|pixel| pixels.extend_from_slice(&pixel[..3]));
        pixels
    }

    /// How many of the screen's pixels are `0xrrggbb`.
    pub fn count(&self, color: u32) -> usize {
        self.pixels().chunks_exact(3).filter(|pixel| **pixel == color.to_le_bytes()[..3]).count()
    }
}

impl Drop for Display {
    /// Asked rather than killed, the server removes its socket.
    fn drop(&mut self) {
        Command::new("sh").args(["-c", &format!("kill {}", self.server.0.id())]).status().ok();
        self.server.0.wait().ok();
    }
}

pub struct Playing {
    game: Running,
    lines: Receiver<String>,
    pub printed: Vec<String>,
}

impl Playing {
    pub fn start(command: &mut Command) -> Playing {
        let mut game = command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap();
        let (sender, lines) = mpsc::channel();
        let streams: [Box<dyn Read + Send>; 2] =
            [Box::new(game.stdout.take().unwrap()), Box::new(game.stderr.take().unwrap())];
        for stream in streams {
            let sender = sender.clone();
            std::thread::spawn(move || {
                BufReader::new(stream).lines().map_while(Result::ok).try_for_each(|it| sender.send(it))
            });
        }
        Playing { game: Running(game), lines, printed: Vec::new() }
    }

    /// Waits for the next line that starts with `start`, and returns the rest of it.
    #[track_caller]
    pub fn expect(&mut self, start: &str) -> String {
        let deadline = Instant::now() + PATIENCE;
        while let Ok(line) = self.lines.recv_timeout(deadline.saturating_duration_since(Instant::now())) {
            self.printed.push(line.clone());
            if let Some(rest) = line.strip_prefix(start) {
                return rest.trim().to_owned();
            }
        }
        panic!("no line starts with {start:?} in:\n{}", self.printed.join("\n"));
    }

    /// Writes a line to its standard input.
    pub fn tell(&mut self, line: &str) {
        writeln!(self.game.0.stdin.as_ref().unwrap(), "{line}").unwrap();
    }

    /// Sends it a signal, such as `TERM`.
    pub fn signal(&self, name: &str) {
        assert!(
            Command::new("sh").args(["-c", &format!("kill -{name} {}", self.game.0.id())]).status().unwrap().success()
        );
    }

    pub fn exit_status(&mut self) -> Option<i32> {
        wait_until("the game ends", || self.game.0.try_wait().unwrap().is_some());
        self.game.0.wait().unwrap().code()
    }
}
