//! `ledge play`.

use super::pack::package::Packed;
use super::{Failure, open_game, serve};
use crate::app::{App, Launch, Session};
use crate::assets::{self, Files};
use crate::base::geometry::Xy;
use crate::base::spelling;
use crate::draw::{DrawList, Image};
use crate::platform::{RendererChoice, alert, play_in_window, terminal, with_unseen_gpu};
use crate::sim::input::InputFrame;
use crate::tools::scene::{self, NotFound, Scene};
use std::path::PathBuf;

/// How long a game with no window runs unless told: one second.
const HEADLESS_TICKS: u64 = 60;

#[derive(clap::Args, Default)]
#[command(after_help = "\
Examples:
  ledge play                                            Play the game in this folder
  ledge play my-game --level cave                       Start in another level
  ledge play --level cave --at 320,96                   Start the player at a place in it
  ledge play --record run.rec                           Keep what is played, for `ledge replay`
  ledge play --scene \"turns at a wall\"                  Watch a scene, up to where it fails
  ledge play --web                                      Play it in a browser
  ledge play --headless --ticks 120 --screenshot a.png  See two seconds in, with no window

In the window, F1 lists the keys for pausing, rewinding and inspecting.")]
pub struct Options {
    /// The game's folder
    #[arg(default_value = ".")]
    dir: PathBuf,
    /// Start in this level, not the game's first
    #[arg(long, value_name = "NAME")]
    level: Option<String>,
    /// Start the player here, in px, as the inspector gives x and y
    #[arg(long, value_name = "X,Y", value_parser = place, allow_hyphen_values = true, conflicts_with_all = ["scene", "web"])]
    at: Option<Xy<f64>>,
    /// Start the random numbers from this [default: the clock, or 0 with --headless or --scene]
    #[arg(long, value_name = "N", allow_negative_numbers = true)]
    seed: Option<i64>,
    /// Write what is played to this file, for `ledge replay`
    #[arg(long, value_name = "FILE")]
    record: Option<PathBuf>,
    /// Show this scene, and stop at its failing assertion
    #[arg(long, value_name = "NAME", conflicts_with_all = ["level", "headless", "record"])]
    scene: Option<String>,
    #[command(flatten)]
    trial: Trial,
    #[command(flatten)]
    serving: serve::Options,
    #[arg(skip)]
    is_packed: bool,
    #[arg(skip)]
    playtest: bool,
}

/// Plays the game
#[derive(clap::Parser)]
#[command(after_help = "F11 or Alt+Enter switches to full screen and back.")]
pub struct PlayerOptions {
    #[command(flatten)]
    trial: Trial,
}

// For trying a game with nobody at the keys. A doc comment here would become the commands' own description.
#[derive(clap::Args, Default)]
struct Trial {
    /// Run as fast as possible, with no window, sound, input or player's saves
    #[arg(long)]
    headless: bool,
    /// Stop after this many ticks [default with --headless: 60]
    #[arg(long, value_name = "N")]
    ticks: Option<u64>,
    /// Write the last frame to this PNG file
    #[arg(long, value_name = "FILE")]
    screenshot: Option<PathBuf>,
    /// What draws [default: gpu in a window, software for a screenshot]
    #[arg(long, value_name = "NAME")]
    renderer: Option<RendererChoice>,
}

/// Plays the game that this program was packed with. It has none if Explorer started it from inside its archive.
pub fn run_packed(game: Option<Packed>, PlayerOptions { trial }: PlayerOptions) -> Result<(), Failure> {
    let has_no_console = cfg!(windows) && !trial.headless;
    let alone = "the game's files are not beside its program: unpack the whole archive, and start it from there";
    let played = game.ok_or_else(|| Failure::call(alone)).and_then(|game| {
        run(&Options { dir: game.folder, playtest: game.playtest, trial, is_packed: true, ..Options::default() })
    });
    let tell = |cause: &str| {
        let program = std::env::current_exe().unwrap_or_default();
        alert(&format!("{} cannot start", program.file_stem().unwrap_or_default().display()), cause);
    };
    match &played {
        Err(Failure::Call(cause)) if has_no_console => tell(cause),
        Err(Failure::Game(problem)) if has_no_console => tell(&problem.to_string()),
        _ => {}
    }
    played
}

/// What `ledge play --web` hands on to the engine in its page.
#[derive(Default, serde::Deserialize, serde::Serialize)]
pub struct WebChoices {
    level: Option<String>,
    seed: Option<i64>,
}

/// Starts the game that a page was packed with.
pub fn start_in_page(game: Packed, WebChoices { level, seed }: WebChoices) -> Result<App, String> {
    let files = Files::open(&game.folder).map_err(|problem| problem.to_string())?;
    let options = Options { level, seed, playtest: game.playtest, is_packed: true, ..Options::default() };
    Ok(App::new(Session::start(files, options.launch(seed_from_clock()))))
}

fn place(text: &str) -> Result<Xy<f64>, &'static str> {
    let number = |text: &str| text.trim().parse().ok().filter(|number: &f64| number.is_finite());
    let place = text.split_once(',').and_then(|(x, y)| Some(Xy::new(number(x)?, number(y)?)));
    place.ok_or("write two numbers with a comma between them, as in 320,96")
}

fn seed_from_clock() -> i64 {
    std::time::UNIX_EPOCH.elapsed().map_or(0, |time| time.as_micros() as i64)
}

impl Options {
    fn launch(&self, default_seed: i64) -> Launch {
        Launch {
            level: self.level.clone(),
            at: self.at,
            seed: self.seed.unwrap_or(default_seed),
            is_packed: self.is_packed,
            playtest: self.playtest,
            record: self.record.clone(),
            ..Launch::default()
        }
    }
}

pub fn run(options: &Options) -> Result<(), Failure> {
    let files = open_game(&options.dir)?;
    if let Some(level) = options.level.as_ref().filter(|level| !crate::level::exists(&files, level)) {
        return Err(Failure::Call(spelling::unknown("level", level, crate::level::names(&files))));
    }
    if options.serving.web {
        let choices = WebChoices { level: options.level.clone(), seed: options.seed };
        return serve::run(&options.dir, &options.serving, &choices);
    }
    let mut session = if options.trial.headless { headless(files, options) } else { windowed(files, options)? };
    session.finish_recording().map_err(Failure::call)?;
    if let Some(path) = &options.trial.screenshot {
        let png = screenshot(&session.picture(), options.trial.renderer)?.to_png().map_err(Failure::Call)?;
        assets::write_file(path, &png).map_err(Failure::call)?;
    }
    session.take_messages().iter().for_each(terminal::show);
    if session.has_error() { Err(Failure::Reported) } else { Ok(()) }
}

fn screenshot(list: &DrawList, renderer: Option<RendererChoice>) -> Result<Image, Failure> {
    if renderer != Some(RendererChoice::Gpu) {
        return Ok(list.to_image());
    }
    let drawn = with_unseen_gpu(|gpu| gpu.picture_of(list).map(|image| (image, gpu.take_news()))).flatten();
    let (image, news) = drawn.map_err(|cause| Failure::Call(format!("the GPU cannot take a screenshot: {cause}")))?;
    news.warnings.iter().for_each(terminal::warn);
    news.broken.map_or(Ok(image), |problem| Err(problem.into()))
}

fn headless(files: Files, options: &Options) -> Session {
    // A trial must neither depend on the player's progress nor spoil it.
    let saves_in_memory = crate::saves::chosen_data_folder().is_none();
    let mut session = Session::start(files, Launch { saves_in_memory, ..options.launch(0) });
    for _ in 0..options.trial.ticks.unwrap_or(HEADLESS_TICKS) {
        session.take_messages().iter().for_each(terminal::show);
        if !session.can_play() {
            break;
        }
        session.tick(InputFrame::default());
        // Drawn as a window would draw it, so that the same errors come to light.
        session.picture();
    }
    session.take_messages().iter().for_each(terminal::show);
    session
}

fn windowed(files: Files, options: &Options) -> Result<Session, Failure> {
    let scene = match options.scene.as_ref().map(|name| scene::find_scene(&files, name)).transpose() {
        Ok(scene) => scene,
        Err(NotFound::Broken(problem)) => return Err(problem.into()),
        Err(NotFound::BadName(message)) => return Err(Failure::Call(message)),
    };
    let start = || {
        let mut app = match scene {
            Some(scene) => App::showing(files, Scene { seed: options.seed.unwrap_or(0), ..scene }),
            None => App::new(Session::start(files, options.launch(seed_from_clock()))),
        };
        app.ticks_left = options.trial.ticks;
        app
    };
    let advice = if options.scene.is_some() { "ledge test runs scenes" } else { "--headless plays" };
    play_in_window(options.trial.renderer.unwrap_or(RendererChoice::Gpu), start).map(|app| app.session).map_err(
        |cause| Failure::Call(if options.is_packed { cause } else { format!("{cause}; {advice} without one") }),
    )
}
