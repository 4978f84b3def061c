//! `ledge play`.

use super::{Failure, open_game};
use crate::input::InputFrame;
use crate::platform::{Launch, Session};
use crate::source::{self, Files, spelling};
use std::path::PathBuf;

/// How long a game with no window runs unless told: one second.
const HEADLESS_TICKS: u64 = 60;

#[derive(clap::Args, Default)]
#[command(after_help = "\
Examples:
  ledge play                                            Play the game in this folder
  ledge play my-game --level cave                       Start in another level
  ledge play --headless --ticks 120 --screenshot a.png  See two seconds in, with no window")]
pub struct Options {
    /// The game's folder
    #[arg(default_value = ".")]
    dir: PathBuf,
    /// Start in this level, not the game's first
    #[arg(long, value_name = "NAME")]
    level: Option<String>,
    /// Run with no window, sound or input, as fast as possible
    #[arg(long)]
    headless: bool,
    /// Stop after this many ticks [default with --headless: 60]
    #[arg(long, value_name = "N")]
    ticks: Option<u64>,
    /// Write the last frame to this PNG file
    #[arg(long, value_name = "FILE")]
    screenshot: Option<PathBuf>,
    /// Start the random numbers from this [default: the clock, or 0 with --headless]
    #[arg(long, value_name = "N", allow_negative_numbers = true)]
    seed: Option<i64>,
    /// Write what is played to this file, for `ledge replay`
    #[arg(long, value_name = "FILE")]
    record: Option<PathBuf>,
    /// Show this scene, and stop at its failing assertion
    #[arg(long, value_name = "NAME", conflicts_with_all = ["level", "headless", "seed", "record"])]
    scene: Option<String>,
    #[arg(skip)]
    is_packed: bool,
}

/// Plays the game
#[derive(clap::Parser)]
#[command(after_help = "F11 or Alt+Enter switches to full screen and back.")]
pub struct PlayerOptions {
    /// Run with no window, sound or input, to see that the game starts
    #[arg(long)]
    headless: bool,
    /// Stop after this many ticks
    #[arg(long, value_name = "N")]
    ticks: Option<u64>,
    /// Write the last frame to this PNG file
    #[arg(long, value_name = "FILE")]
    screenshot: Option<PathBuf>,
}

/// Plays the game that this program was packed with.
pub fn run_packed(dir: PathBuf, PlayerOptions { headless, ticks, screenshot }: PlayerOptions) -> Result<(), Failure> {
    run(&Options { dir, headless, ticks, screenshot, is_packed: true, ..Options::default() })
}

impl Options {
    fn launch(&self, default_seed: i64) -> Launch {
        Launch {
            level: self.level.clone(),
            seed: self.seed.unwrap_or(default_seed),
            is_packed: self.is_packed,
            record: self.record.clone(),
            saves_in_memory: false,
        }
    }
}

pub fn run(options: &Options) -> Result<(), Failure> {
    let files = open_game(&options.dir)?;
    let levels = crate::level::names(&files);
    if let Some(level) = options.level.as_ref().filter(|level| !levels.contains(level)) {
        return Err(Failure::Call(spelling::unknown("level", level, levels)));
    }
    let mut session = if options.headless { headless(files, options) } else { windowed(files, options)? };
    session.finish_recording().map_err(Failure::call)?;
    if let Some(path) = &options.screenshot {
        let png = session.frame().to_image().to_png().map_err(Failure::Call)?;
        source::write_file(path, &png).map_err(Failure::call)?;
    }
    if session.has_error() { Err(Failure::Reported) } else { Ok(()) }
}

fn headless(files: Files, options: &Options) -> Session {
    let mut session = Session::start(files, options.launch(0));
    for _ in 0..options.ticks.unwrap_or(HEADLESS_TICKS) {
        if !session.is_running() || session.has_quit() {
            break;
        }
        session.tick(InputFrame::default());
        // Drawn as a window would draw it, so that the same errors come to light.
        session.frame();
    }
    session
}

#[cfg(feature = "window")]
fn windowed(files: Files, options: &Options) -> Result<Session, Failure> {
    let clock = std::time::UNIX_EPOCH.elapsed().map_or(0, |time| time.as_micros() as i64);
    let launch = options.launch(clock);
    let scene = options.scene.as_ref().map(|name| crate::platform::find_scene(&files, name)).transpose()?;
    let scene = scene.transpose().map_err(Failure::Call)?;
    let start = || match scene {
        Some(scene) => Session::show_scene(files, &scene.name),
        None => Session::start(files, launch),
    };
    crate::platform::play_in_window(start, options.ticks).map_err(Failure::Call)
}

#[cfg(not(feature = "window"))]
fn windowed(_: Files, _: &Options) -> Result<Session, Failure> {
    Err(Failure::Call("this ledge was built with no window (--no-default-features): use --headless".to_owned()))
}
