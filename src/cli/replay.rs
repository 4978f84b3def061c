//! `ledge replay`.

use super::terminal::{self, complain, say, warn};
use super::{Failure, open_game};
use crate::app::{App, Message};
use crate::assets::{self, Files};
use crate::base::spelling;
use crate::game::Game;
use crate::level::Settings;
use crate::platform::play_in_window;
use crate::sim::world::TICKS_PER_SECOND;
use crate::tools::timeline::{Difference, Excerpt, GifWriter, Recording, Replay};
use std::path::{Path, PathBuf};

/// How much of the end of a recording a clip shows unless told.
const CLIP_SECONDS: usize = 20;

#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  ledge play --record run.rec                            Make a recording
  ledge replay --file run.rec                            Check that it still plays the same
  ledge replay --file run.rec --watch                    Watch it
  ledge replay --file run.rec --to-scene tests/jump.lua  Keep it as a test
  ledge replay --file run.rec --gif bug.gif              Make a clip for a bug report")]
pub struct Options {
    /// The game's folder
    #[arg(default_value = ".")]
    dir: PathBuf,
    /// A recording from `ledge play --record`
    #[arg(long, value_name = "FILE")]
    file: PathBuf,
    /// Show it in the window
    #[arg(long, conflicts_with_all = ["gif", "to_scene"])]
    watch: bool,
    /// Write a clip of it to this GIF file
    #[arg(long, value_name = "OUT")]
    gif: Option<PathBuf>,
    /// Start the clip at this tick [default: 20 seconds before the end]
    #[arg(long, value_name = "TICK", requires = "gif")]
    from: Option<usize>,
    /// Write a scene that plays it and asserts how it turns out
    #[arg(long, value_name = "OUT")]
    to_scene: Option<PathBuf>,
    /// Stop after this many ticks
    #[arg(long, value_name = "N")]
    ticks: Option<usize>,
}

pub fn run(options: &Options) -> Result<(), Failure> {
    let (folder, name) = (open_game(&options.dir)?, options.file.display().to_string());
    let read = assets::read_named(&options.file).and_then(|bytes| Recording::read(&name, &bytes));
    let mut recording = read.map_err(Failure::call)?;
    let files = recording.fit_to(&folder)?;
    let title = Settings::load(&files)?.title;
    if title != recording.title {
        let message = format!("{name} is a recording of another game, {:?}: this is {title:?}", recording.title);
        return Err(Failure::Call(message));
    }
    let levels = crate::level::names(&files);
    if let Some(level) = recording.start.level.as_ref().filter(|level| !levels.contains(level)) {
        let unknown = spelling::unknown("level", level, levels);
        return Err(Failure::Call(format!("{name} may be a recording of another game: it starts in an {unknown}")));
    }
    if recording.is_truncated {
        let ticks = recording.steps.len();
        warn(format_args!("{name} is truncated, as after a crash: it plays as far as it goes, to tick {ticks}"));
    }
    recording.steps.truncate(options.ticks.unwrap_or(usize::MAX));
    let (mut game, error) = Game::from_start(&recording.start, files)?;
    if options.watch {
        let ticks = options.ticks.map(|_| recording.steps.len() as u64);
        let app = play_in_window(|| {
            let mut app = App::watching(folder, game, error, recording);
            app.ticks_left = ticks;
            app
        });
        let app = app.map_err(|cause| Failure::Call(format!("{cause}; --gif makes a clip without one")))?;
        return if app.session.has_error() || app.has_strayed() { Err(Failure::Reported) } else { Ok(()) };
    }
    terminal::show(&Message::Printed(game.take_output().printed));
    if let Some(problem) = error {
        return Err(problem.into());
    }
    if let Some(difference) = play(&recording, game, options)? {
        terminal::error(format_args!("{name}: {difference}"));
        if recording.ledge != env!("CARGO_PKG_VERSION") {
            complain(format_args!("note: it was recorded with another version of Ledge, {}", recording.ledge));
        }
        if options.to_scene.is_some() {
            complain("note: so no scene was written");
        }
        return Err(difference.error.map_or(Failure::Reported, Failure::Game));
    }
    let ticks = recording.steps.len();
    say(format_args!("{ticks} ticks ({:.1} s) played as recorded", ticks as f64 / TICKS_PER_SECOND));
    options.to_scene.as_ref().map_or(Ok(()), |path| write_scene(path, &recording, &folder))
}

/// Plays to the end or to the first difference, and writes the clip if one is wanted.
fn play(recording: &Recording, game: Game, options: &Options) -> Result<Option<Box<Difference>>, Failure> {
    let end = recording.steps.len();
    let from = options.from.unwrap_or(end.saturating_sub(CLIP_SECONDS * TICKS_PER_SECOND as usize));
    if from > end {
        return Err(Failure::Call(format!("--from {from} is after the last tick, {end}")));
    }
    let (mut replay, mut clip, mut difference) = (Replay::new(recording, game), GifWriter::default(), None);
    loop {
        let is_last = replay.is_over() || difference.is_some();
        if options.gif.is_some() && (is_last || replay.position >= from && GifWriter::shows(replay.position)) {
            clip.add(&replay.game.draw(false).list.to_image()).map_err(Failure::call)?;
        }
        if is_last {
            break;
        }
        let (result, output) = replay.advance();
        terminal::show(&Message::Printed(output.printed));
        match result {
            Ok(None) => {}
            Ok(Some(error)) => warn(format_args!("tick {} fails, as it did in play: {error}", replay.position)),
            Err(found) => difference = Some(found),
        }
    }
    if let Some(path) = &options.gif {
        assets::write_file(path, &clip.finish().map_err(Failure::call)?).map_err(Failure::call)?;
        say(format_args!("wrote {}: ticks {} to {}", path.display(), from.min(replay.position), replay.position));
    }
    Ok(difference)
}

fn write_scene(path: &Path, recording: &Recording, files: &Files) -> Result<(), Failure> {
    let name = path.file_stem().unwrap_or_default().to_string_lossy().replace('_', " ");
    let written = Excerpt { start: &recording.start, steps: &recording.steps }.to_scene(&name, files)?;
    assets::write_file(path, written.text.as_bytes()).map_err(Failure::call)?;
    say(format_args!("wrote {}", path.display()));
    if !written.ends_as_played {
        warn("this input ends differently under the files as they are now; the scene asserts how");
    }
    Ok(())
}
