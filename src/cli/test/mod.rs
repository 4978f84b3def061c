//! `ledge test`.

mod coverage;
mod screenshots;

use super::junit::{Case, Fault, Junit};
use super::terminal::{BAD, GOOD, QUIET, error, excerpt, hint, say, warn};
use super::{Failure, open_game, shell};
use crate::assets::{self, Files, Watcher};
use crate::base::Problem;
use crate::script::LineCounts;
use crate::tools::scene::{self, Outcome, Report, RunOptions, Scene};
use coverage::Coverage;
use screenshots::Screenshots;
use std::collections::BTreeSet;
use std::path::{Path, PathBuf};
use std::time::Duration;

const WATCH_INTERVAL: Duration = Duration::from_millis(50);
const MOST_REPEATS: i64 = 1_000_000;

#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  ledge test                                 Run every scene of the game in this folder
  ledge test --watch --filter crab           Run some of them again at each save
  ledge test --shard 2/4 --junit report.xml  Run the second quarter, and report to CI
  ledge test --draw --coverage lcov.info     Draw too, and see which lines never ran
  ledge test --filter boss --repeat 100      Try some of them with 100 seeds")]
pub struct Options {
    /// The game's folder
    #[arg(default_value = ".")]
    dir: PathBuf,
    /// Run only the scenes whose name has this text
    #[arg(long, value_name = "TEXT")]
    filter: Option<String>,
    /// Run them again whenever a file is saved
    #[arg(long)]
    watch: bool,
    /// Also play each with a frame drawn before every tick and at the end; fail if that fails or changes the game
    #[arg(long)]
    draw: bool,
    /// Fail a scene that gives a warning
    #[arg(long)]
    strict: bool,
    /// Start the random numbers from this [default: 0]
    #[arg(long, value_name = "N", allow_negative_numbers = true)]
    seed: Option<i64>,
    /// Run each N times, with the next seed each time
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u32).range(1..=MOST_REPEATS))]
    repeat: Option<u32>,
    /// Write how often each line under scripts/ ran, as lcov, and print a line for each file
    #[arg(long, value_name = "FILE")]
    coverage: Option<PathBuf>,
    /// Name the scenes, and run none
    #[arg(long, conflicts_with_all = ["watch", "junit", "coverage"])]
    list: bool,
    /// Also write the results as JUnit XML
    #[arg(long, value_name = "FILE")]
    junit: Option<PathBuf>,
    /// Deal the scenes into N shares, and run the Kth
    #[arg(long, value_name = "K/N", value_parser = Shard::parse)]
    shard: Option<Shard>,
    /// Where the screenshot of each failure goes [default: test-failures in the game's folder]
    #[arg(long, value_name = "FOLDER")]
    screenshots: Option<PathBuf>,
}

impl Options {
    fn for_runner(&self) -> RunOptions {
        RunOptions {
            first_seed: self.seed.unwrap_or(0),
            runs: self.repeat.unwrap_or(1) as usize,
            draws: self.draw,
            counts_lines: self.coverage.is_some(),
            fails_on_warnings: self.strict,
        }
    }

    /// The lines that say which seed a scene failed with, and the command that runs it so again.
    fn how_to_repeat(&self, scene: &Scene, &Report { seed, failed_runs, .. }: &Report) -> String {
        let share = self.repeat.map(|runs| format!(" ({failed_runs} of {runs} seeds failed)")).unwrap_or_default();
        let mut command = "ledge test".to_owned();
        if self.dir != Path::new(".") {
            command += &format!(" {}", shell::quoted(&self.dir.to_string_lossy()));
        }
        // With `=`, a name may start with a dash.
        command += &format!(" --filter={} --seed {seed}", shell::quoted(&scene.name));
        command.extend([(self.draw, " --draw"), (self.strict, " --strict")].iter().filter(|it| it.0).map(|it| it.1));
        format!("\nwith seed {seed}{share}\nrun it again: {command}")
    }
}

#[derive(Clone, Copy)]
struct Shard {
    /// From 0.
    index: usize,
    count: usize,
}

impl Shard {
    fn parse(text: &str) -> Result<Shard, &'static str> {
        let numbers = text.split_once('/').and_then(|(k, n)| Some((k.trim().parse().ok()?, n.trim().parse().ok()?)));
        match numbers {
            Some((k, count)) if (1..=count).contains(&k) => Ok(Shard { index: k - 1, count }),
            _ => Err("write K/N with K from 1 to N, such as 2/4"),
        }
    }
}

pub fn run(options: &Options) -> Result<(), Failure> {
    // Scenes can declare all that they need.
    let has_scenes = options.dir.join("tests").is_dir();
    let files = if has_scenes { Files::open(&options.dir)? } else { open_game(&options.dir)? };
    match options {
        Options { list: true, .. } => list(options, &files),
        Options { watch: true, .. } => watch(options, files),
        _ => run_once(options, &files),
    }
}

/// The scenes that the options ask for, and the errors of the files of scenes that could not be run.
fn select(options: &Options, files: &Files) -> Result<(Vec<Scene>, Vec<Problem>), Failure> {
    let (mut scenes, broken) = scene::find_scenes(files)?;
    scenes.retain(|scene| options.filter.as_ref().is_none_or(|filter| scene.name.contains(filter)));
    if scenes.is_empty() && broken.is_empty() {
        return Err(Failure::Call(match &options.filter {
            Some(filter) => format!("no scene has \"{filter}\" in its name"),
            None => format!("there are no scenes under {}", options.dir.join("tests").display()),
        }));
    }
    // Dealing them in turn spreads a file of slow scenes over all the shards.
    let Shard { index, count } = options.shard.unwrap_or(Shard { index: 0, count: 1 });
    Ok((scenes.into_iter().skip(index).step_by(count).collect(), broken))
}

fn list(options: &Options, files: &Files) -> Result<(), Failure> {
    let (scenes, broken) = select(options, files)?;
    scenes.iter().for_each(|scene| say(format_args!("{}:{}: {}", scene.file, scene.line, scene.name)));
    broken.iter().for_each(error);
    if broken.is_empty() { Ok(()) } else { Err(Failure::Reported) }
}

fn watch(options: &Options, mut files: Files) -> Result<(), Failure> {
    let mut watcher = Watcher::new(&files);
    loop {
        if let Err(failure) = run_once(options, &files) {
            failure.report();
        }
        say(format_args!("{QUIET}Waiting for a save. Ctrl-C stops.{QUIET:#}"));
        let changes = loop {
            std::thread::sleep(WATCH_INTERVAL);
            match watcher.poll(&files) {
                changes if changes.is_empty() => {}
                changes => break changes,
            }
        };
        files = files.changed(&changes)?;
        let paths: Vec<&str> = changes.iter().map(|change| change.path.as_str()).collect();
        say(format_args!("\n{QUIET}Changed: {}{QUIET:#}", paths.join(", ")));
    }
}

fn run_once(options: &Options, files: &Files) -> Result<(), Failure> {
    let mut junit = Junit::default();
    let result = run_and_record(options, files, &mut junit);
    if let Err(Failure::Game(problem)) = &result {
        junit.add_broken(problem);
    }
    if let Some(path) = &options.junit {
        assets::write_file(path, junit.to_xml().as_bytes()).map_err(Failure::call)?;
    }
    result
}

fn run_and_record(options: &Options, files: &Files, junit: &mut Junit) -> Result<(), Failure> {
    let (scenes, broken) = select(options, files)?;
    for problem in &broken {
        say(format_args!("{BAD}FAIL{BAD:#} {problem}"));
        excerpt(problem, files).into_iter().for_each(say);
        junit.add_broken(problem);
    }
    let screenshots =
        Screenshots::new(options.screenshots.clone().unwrap_or_else(|| options.dir.join("test-failures")));
    let (mut passed, mut failed, mut warned) = (0, broken.len(), BTreeSet::new());
    let mut line_counts = LineCounts::default();
    scene::run_scenes(files, &scenes, &options.for_runner(), |scene, report| {
        let outcome = &report.outcome;
        line_counts.merge(&outcome.line_counts);
        outcome.warnings.iter().filter(|&warning| warned.insert(warning.clone())).for_each(warn);
        outcome.hints.iter().filter(|&it| warned.insert(it.clone())).for_each(hint);
        outcome.output.lines().for_each(say);
        let screenshot = screenshots.update(scene, outcome);
        let mut details = details(outcome, screenshot.as_deref());
        if outcome.failure.is_some() && (options.seed.is_some() || options.repeat.is_some()) {
            details += &options.how_to_repeat(scene, &report);
        }
        if outcome.failure.is_some() {
            failed += 1;
            say(format_args!("{BAD}FAIL{BAD:#} {}", scene.name));
            details.lines().for_each(|line| say(format_args!("  {line}")));
        } else {
            passed += 1;
            say(format_args!("{GOOD}ok{GOOD:#}   {}", scene.name));
        }
        junit.add(&scene.file, case(scene, &report, details, screenshot.as_deref()));
    });
    let coverage = options.coverage.as_ref().map(|path| report_coverage(path, files, &line_counts));
    let style = if failed == 0 { GOOD } else { BAD };
    say(format_args!("{style}{passed} passed, {failed} failed{style:#}"));
    coverage.transpose()?;
    if failed == 0 { Ok(()) } else { Err(Failure::Reported) }
}

fn report_coverage(path: &Path, files: &Files, counts: &LineCounts) -> Result<(), Failure> {
    let coverage = Coverage(scene::coverage(files, counts)?);
    coverage.print();
    assets::write_file(path, coverage.to_lcov().as_bytes()).map_err(Failure::call)
}

fn case(scene: &Scene, Report { outcome, time, .. }: &Report, details: String, screenshot: Option<&Path>) -> Case {
    let fault = outcome.failure.as_ref().map(|failure| Fault::failure(&failure.problem, details));
    // GitLab and Jenkins show a file that the output names in this way.
    let attachment = screenshot.map(|path| format!("[[ATTACHMENT|{}]]\n", path.display())).unwrap_or_default();
    let output = format!("{}{attachment}", outcome.output);
    Case { name: scene.unique_name.clone(), line: scene.line, time: *time, fault, output }
}

/// All that is known of a failure, a line at a time.
fn details(outcome: &Outcome, screenshot: Option<&Path>) -> String {
    let Some(failure) = &outcome.failure else { return String::new() };
    let mut lines = vec![failure.problem.to_string()];
    if failure.problem.traceback.lines().count() > 1 {
        lines.extend(failure.problem.traceback.lines().map(|line| format!("  {line}")));
    }
    lines.extend(failure.tick.map(|tick| format!("at tick {tick}")));
    if !failure.events.is_empty() {
        lines.push("last touches and hits:".to_owned());
        lines.extend(failure.events.iter().map(|event| format!("  {event}")));
    }
    lines.extend(screenshot.map(|path| format!("screenshot: {}", path.display())));
    lines.join("\n")
}
