//! `ledge replay`.

use super::terminal::{self, complain, say, warn};
use super::{Failure, open_game};
use crate::app::{App, Message};
use crate::assets::{self, Files};
use crate::base::Problem;
use crate::base::spelling;
use crate::game::Game;
use crate::level::Settings;
use crate::platform::{RendererChoice, play_in_window};
use crate::sim::world::TICKS_PER_SECOND;
use crate::state::Start;
use crate::tools::timeline::{Difference, Excerpt, GifWriter, Recording, Replay, build_of};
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
  ledge replay --file run.rec --input-only --watch       See where its input leads now
  ledge replay --file run.rec --gif bug.gif              Make a clip for a bug report")]
pub struct Options {
    /// The game's folder
    #[arg(default_value = ".")]
    dir: PathBuf,
    /// A recording from `ledge play --record`, or from a packed game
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
    /// Leave positions out of that scene
    #[arg(long, requires = "to_scene")]
    outcomes: bool,
    /// Play its input under the files as they are now, and compare nothing
    #[arg(long)]
    input_only: bool,
    /// Stop after this many ticks
    #[arg(long, value_name = "N")]
    ticks: Option<usize>,
}

pub fn run(options: &Options) -> Result<(), Failure> {
    let (folder, name) = (open_game(&options.dir)?, options.file.display().to_string());
    let read = assets::read_named(&options.file).and_then(|bytes| Recording::read(&name, &bytes));
    let mut recording = read.map_err(Failure::call)?;
    if options.input_only {
        recording.forget_edits();
    }
    let files = recording.fit_to(&folder)?;
    let title = Settings::load(&files)?.title;
    if title != recording.title {
        let message = format!("{name} is a recording of another game, {:?}: this is {title:?}", recording.title);
        return Err(Failure::Call(message));
    }
    if let Some(level) = recording.start.level.as_ref().filter(|level| !crate::level::exists(&files, level)) {
        let unknown = spelling::unknown("level", level, crate::level::names(&files));
        return Err(Failure::Call(format!("{name} may be a recording of another game: it starts in an {unknown}")));
    }
    if recording.is_truncated {
        let ticks = recording.steps.len();
        warn(format_args!("{name} is truncated, as after a crash: it plays as far as it goes, to tick {ticks}"));
    }
    recording.steps.truncate(options.ticks.unwrap_or(usize::MAX));
    let build = build_of(&files);
    let (mut game, error) = Game::from_start(&recording.start, files)?;
    if options.watch {
        let ticks = options.ticks.map(|_| recording.steps.len() as u64);
        let app = play_in_window(RendererChoice::Gpu, || {
            let mut app = App::watching(folder, game, error, recording, !options.input_only);
            app.ticks_left = ticks;
            app
        });
        let app = app.map_err(|cause| Failure::Call(format!("{cause}; --gif makes a clip without one")))?;
        return if app.session.has_error() || app.has_strayed() { Err(Failure::Reported) } else { Ok(()) };
    }
    terminal::show(&Message::Printed(game.take_output().printed));
    let played = match error {
        Some(error) if options.to_scene.is_some() && (options.input_only || recording.steps.is_empty()) => {
            Played { error: Some(error), ..Played::default() }
        }
        Some(error) => return Err(error.into()),
        None => play(&recording, game, options)?,
    };
    if let Some(difference) = played.difference {
        terminal::error(format_args!("{name}: {difference}"));
        if recording.ledge != env!("CARGO_PKG_VERSION") {
            complain(format_args!("note: it was recorded with another version of Ledge, {}", recording.ledge));
        }
        if recording.build != build && !recording.build.is_empty() {
            complain(format_args!("note: it is of build {} of the game, and this is {build}", recording.build));
        }
        let unwritten = if options.to_scene.is_some() { "no scene was written; " } else { "" };
        complain(format_args!("note: {unwritten}--input-only plays its input under the files as they are"));
        return Err(difference.error.map_or(Failure::Reported, Failure::Game));
    }
    let (ticks, how) = (played.ticks, if options.input_only { "of input played" } else { "played as recorded" });
    say(format_args!("{ticks} ticks ({:.1} s) {how}", ticks as f64 / TICKS_PER_SECOND));
    match (&options.to_scene, played.error) {
        (Some(path), error) => {
            // The way to an error is shortest from the start of its own level.
            let (from, start) = played.last_start.filter(|_| error.is_some()).unwrap_or((0, recording.start));
            let excerpt =
                Excerpt { start: &start, steps: &recording.steps[from..ticks], with_positions: !options.outcomes };
            write_scene(path, &excerpt, &folder)
        }
        (None, Some(error)) if options.input_only => Err(error.into()),
        (None, _) => Ok(()),
    }
}

#[derive(Default)]
struct Played {
    ticks: usize,
    difference: Option<Box<Difference>>,
    /// A script's error in the last tick, or in drawing it.
    error: Option<Problem>,
    /// The position and the start of the last level played. None if play never left the first.
    last_start: Option<(usize, Start)>,
}

/// Plays to the end, the first difference or, with input only, the first error. Writes the clip if one is wanted.
fn play(recording: &Recording, game: Game, options: &Options) -> Result<Played, Failure> {
    let end = recording.steps.len();
    let from = options.from.unwrap_or(end.saturating_sub(CLIP_SECONDS * TICKS_PER_SECOND as usize));
    if from > end {
        return Err(Failure::Call(format!("--from {from} is after the last tick, {end}")));
    }
    let (mut replay, mut clip, mut played) = (Replay::new(recording, game), GifWriter::default(), Played::default());
    let mut newest_start = None;
    loop {
        let is_last = replay.is_over() || played.difference.is_some() || options.input_only && played.error.is_some();
        if options.gif.is_some() && (is_last || replay.position >= from && GifWriter::shows(replay.position)) {
            clip.add(&replay.game.draw(false).list.to_image()).map_err(Failure::call)?;
        }
        if is_last {
            break;
        }
        played.last_start = newest_start.take().or(played.last_start);
        let uncompared = |(result, output): (Result<(), Problem>, _)| (Ok(result.err()), output);
        let (result, output) = if options.input_only { uncompared(replay.play()) } else { replay.advance() };
        terminal::show(&Message::Printed(output.printed));
        newest_start = output.start.map(|start| (replay.position, *start));
        match result {
            Ok(error) => played.error = error,
            Err(difference) => (played.error, played.difference) = (None, Some(difference)),
        }
        if let Some(error) = played.error.as_ref().filter(|_| !options.input_only) {
            warn(format_args!("tick {} fails, as it did in play: {error}", replay.position));
        }
    }
    played.ticks = replay.position;
    if let Some(path) = &options.gif {
        assets::write_file(path, &clip.finish().map_err(Failure::call)?).map_err(Failure::call)?;
        say(format_args!("wrote {}: ticks {} to {}", path.display(), from.min(played.ticks), played.ticks));
    }
    if let Some(difference) = &mut played.difference {
        replay.explain(difference);
    } else if played.error.is_none() {
        played.error = replay.game.draw(false).error;
        played
            .error
            .iter()
            .filter(|_| !options.input_only)
            .for_each(|error| warn(format_args!("drawing the last frame fails: {error}")));
    }
    Ok(played)
}

fn write_scene(path: &Path, excerpt: &Excerpt, files: &Files) -> Result<(), Failure> {
    let name = path.file_stem().unwrap_or_default().to_string_lossy().replace('_', " ");
    let written = excerpt.to_scene(&name, files)?;
    assets::write_file(path, written.text.as_bytes()).map_err(Failure::call)?;
    say(format_args!("wrote {}", path.display()));
    written.remark().into_iter().for_each(warn);
    Ok(())
}
