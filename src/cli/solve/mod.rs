//! `ledge solve`.

mod keeping;
mod level;
mod status_line;
mod words;

use super::junit::{Case, Fault, Junit};
use super::terminal::{self, BAD, GOOD, QUIET, say};
use super::{Failure, open_game};
use crate::assets::{self, Files};
use crate::base::{Problem, spelling};
use crate::game::Game;
use crate::tools::solver::{self, Findings, NO_PLAYER, Obstacle, Plan};
use level::Level;
use status_line::StatusLine;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::time::Instant;

#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  ledge solve                                       Find a way through every level that has a player
  ledge solve --level cove --watch                  Watch the way through one
  ledge solve --to-scene tests/solved               Keep each as a scene, and search only where one has broken
  ledge solve --survey --map cove.png --level cove  Look for what is out of reach, traps and errors")]
pub struct Options {
    /// The game's folder
    #[arg(default_value = ".")]
    dir: PathBuf,
    /// Solve only this level
    #[arg(long, value_name = "NAME")]
    level: Option<String>,
    /// The same seed makes the same search
    #[arg(long, value_name = "N", default_value_t = 1, allow_negative_numbers = true)]
    seed: i64,
    /// Search each level for this many ticks [default: until a million find nothing new, or in a survey, 600000 past the goal]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u64).range(1..))]
    ticks: Option<u64>,
    /// Go on after the goal, and list what was never touched, possible traps and script errors
    #[arg(long)]
    survey: bool,
    /// Draw the level, with where the player got to, in this PNG file
    #[arg(long, value_name = "FILE")]
    map: Option<PathBuf>,
    /// Write a scene for each witness and each error in this folder
    #[arg(long, value_name = "FOLDER")]
    to_scene: Option<PathBuf>,
    /// Write the witness to this file, for `ledge replay`
    #[arg(long, value_name = "FILE")]
    record: Option<PathBuf>,
    /// Show the witness in the window
    #[arg(long)]
    watch: bool,
    /// Also write the results as JUnit XML
    #[arg(long, value_name = "FILE")]
    junit: Option<PathBuf>,
    /// Stay under about this many MB
    #[arg(long, value_name = "MB", default_value_t = 1000, value_parser = clap::value_parser!(u32).range(1..))]
    memory: u32,
}

/// One run of the command.
struct Run<'a> {
    options: &'a Options,
    files: Files,
    has_one_level: bool,
    is_interrupted: Arc<AtomicBool>,
    junit: Junit,
    solved: usize,
    unsolved: usize,
    has_errors: bool,
}

pub fn run(options: &Options) -> Result<(), Failure> {
    let files = open_game(&options.dir)?;
    Game::loaded(files.clone())?;
    let levels = match (&options.level, crate::level::names(&files)) {
        (None, names) if names.is_empty() => return Err(Problem::new("the game has no level to solve").into()),
        (None, names) => names,
        (Some(wanted), names) => match names.iter().find(|name| name.eq_ignore_ascii_case(wanted)) {
            Some(name) => vec![name.clone()],
            None if crate::level::exists(&files, wanted) => vec![wanted.clone()],
            None => return Err(Failure::Call(spelling::unknown("level", wanted, names))),
        },
    };
    let (has_one_level, is_interrupted, junit) = (levels.len() == 1, note_interrupts(), Junit::default());
    let mut run =
        Run { options, files, has_one_level, is_interrupted, junit, solved: 0, unsolved: 0, has_errors: false };
    levels.iter().try_for_each(|name| run.level(name))?;
    if let Some(path) = &options.junit {
        assets::write_file(path, run.junit.to_xml().as_bytes()).map_err(Failure::call)?;
    }
    if run.solved + run.unsolved == 0 {
        return Err(Problem::new(format!("no level can be solved, since in each {NO_PLAYER}")).into());
    }
    let style = if run.unsolved == 0 && !run.has_errors { GOOD } else { BAD };
    say(format_args!("{style}{} solved, {} not solved{style:#}", run.solved, run.unsolved));
    if style == GOOD { Ok(()) } else { Err(Failure::Reported) }
}

/// The first Ctrl-C sets the flag, and a second ends the process.
fn note_interrupts() -> Arc<AtomicBool> {
    let flag = Arc::<AtomicBool>::default();
    #[cfg(not(target_os = "emscripten"))]
    {
        use signal_hook::{consts::SIGINT, flag};
        flag::register_conditional_shutdown(SIGINT, 130, flag.clone()).and(flag::register(SIGINT, flag.clone())).ok();
    }
    flag
}

impl Run<'_> {
    fn level(&mut self, name: &str) -> Result<(), Failure> {
        let (options, files, began) = (self.options, self.files.clone(), Instant::now());
        let level = Level { files: &files, name };
        let kept = options.to_scene.as_ref().and_then(|folder| keeping::working_witness(level, folder));
        let wants_more = options.survey || options.watch || options.map.is_some() || options.record.is_some();
        if let Some(path) = kept.as_ref().filter(|_| !wants_more) {
            self.count(level, Ok(format!("solved by {}, which still works", path.display())), began);
            return Ok(());
        }
        let no_way_out = solver::why_no_way_out(&files, name, &[]);
        let findings = match self.search(level, no_way_out.is_some()) {
            Ok(findings) => findings,
            Err(Obstacle::NoPlayer) if options.level.is_none() => {
                say(format_args!("{QUIET}{name}: left out, since it has no player{QUIET:#}"));
                return Ok(());
            }
            Err(obstacle) => {
                let cause =
                    if let Obstacle::Problem(problem) = obstacle { problem.to_string() } else { NO_PLAYER.into() };
                self.count(level, Err(cause), began);
                return Ok(());
            }
        };
        let game = level.start()?;
        self.count(level, words::verdict(&findings, no_way_out, kept.as_deref()), began);
        words::details(&findings, &game, options.survey).iter().for_each(|line| say(format_args!("  {line}")));
        for error in findings.faults.iter().filter_map(keeping::error_of) {
            self.has_errors = true;
            self.add_case(
                level,
                format!("{name} plays without the error at {}", words::place(error)),
                Some(error.clone()),
                began,
            );
        }
        self.keep(level, &findings, kept.is_some(), no_way_out.is_none() || options.survey)
    }

    fn search(&self, level: Level, is_hopeless: bool) -> Result<Findings, Obstacle> {
        let Options { seed, ticks, survey, memory, .. } = *self.options;
        let (ticks, memory) =
            (if is_hopeless && !survey { Some(0) } else { ticks }, (memory as usize).saturating_mul(1_000_000));
        let (plan, line) = (
            Plan { seed: seed as u64, ticks, is_survey: survey, memory, ..Plan::default() },
            StatusLine::new(level.name),
        );
        solver::solve(&|| level.setting(), &plan, &|status| {
            line.show(status);
            !self.is_interrupted.load(Relaxed)
        })
    }

    /// Says and counts whether a level is solved.
    fn count(&mut self, level: Level, verdict: Result<String, String>, began: Instant) {
        let (name, seconds) = (level.name, began.elapsed().as_secs_f64());
        match &verdict {
            Ok(words) => say(format_args!("{GOOD}{name}{GOOD:#}: {words} {QUIET}({seconds:.1} s){QUIET:#}")),
            Err(words) => say(format_args!("{BAD}{name}{BAD:#}: not solved: {words} {QUIET}({seconds:.1} s){QUIET:#}")),
        }
        *(if verdict.is_ok() { &mut self.solved } else { &mut self.unsolved }) += 1;
        self.add_case(level, format!("{name} can be finished"), verdict.err().map(Problem::new), began);
    }

    fn add_case(&mut self, level: Level, name: String, problem: Option<Problem>, began: Instant) {
        let fault = problem.map(|problem| Fault::failure(&problem, format!("{problem}\n{}", problem.traceback)));
        self.junit.add(&level.file(), Case { name, line: 1, time: began.elapsed(), fault, output: String::new() });
    }

    /// Writes and shows all that was asked for.
    fn keep(&self, level: Level, findings: &Findings, has_witness: bool, was_searched: bool) -> Result<(), Failure> {
        let options = self.options;
        let write = |path: &Path, bytes: &[u8]| {
            assets::write_file(path, bytes)
                .map(|()| say(format_args!("  wrote {}", path.display())))
                .map_err(Failure::call)
        };
        let failure_map = options.dir.join(format!("test-failures/solve/{}.png", level.name));
        let failure_map = failure_map.strip_prefix(".").unwrap_or(&failure_map);
        match options.map.as_ref().map(|path| self.path_for(path, level, "png")) {
            Some(path) => write(&path, &level.map(findings)?)?,
            None if findings.solution.is_some() => assets::output::remove_file(failure_map),
            None if was_searched && findings.ticks > 0 && !has_witness => {
                // A game in a folder that cannot be written to can still be solved.
                write(failure_map, &level.map(findings)?)
                    .unwrap_or_else(|_| terminal::warn("the map could not be written"));
            }
            None => {}
        }
        if let Some(folder) = &options.to_scene {
            for witness in findings.solution.iter().filter(|_| !has_witness).chain(&findings.faults) {
                let (file, text) = keeping::scene_of(level, witness)?;
                write(&folder.join(file), text.as_bytes())?;
            }
        }
        let shown = findings.solution.as_ref().or(findings.faults.first()).or(findings.furthest.as_ref());
        if let Some((path, witness)) = options.record.as_ref().zip(shown) {
            write(&self.path_for(path, level, "rec"), &level.recording(witness)?)?;
        }
        shown
            .filter(|_| options.watch && !findings.was_stopped)
            .map_or(Ok(()), |it| level.watch(it, &self.is_interrupted))
    }

    /// With several levels, each has a file: in `path` if that is a folder, or else beside it.
    fn path_for(&self, path: &Path, level: Level, extension: &str) -> PathBuf {
        let (stem, name) = (path.file_stem().unwrap_or_default().display(), level.name.replace('/', "-"));
        match path.extension() {
            _ if self.has_one_level && !path.is_dir() => path.to_owned(),
            Some(extension) if !path.is_dir() => path.with_file_name(format!("{stem}-{name}.{}", extension.display())),
            _ => path.join(format!("{name}.{extension}")),
        }
    }
}
