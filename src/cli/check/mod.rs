//! `ledge check`.

mod stand_ins;
mod survey;

use super::terminal::{BAD, DOUBTFUL, GOOD, QUIET, counted, excerpt, say};
use super::{Failure, open_game};
use crate::assets::Files;
use std::path::PathBuf;
use survey::Findings;

#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  ledge check                   Check the game in this folder
  ledge check my-game --strict  Fail on warnings too, as for CI")]
pub struct Options {
    /// The game's folder
    #[arg(default_value = ".")]
    dir: PathBuf,
    /// Fail on warnings too
    #[arg(long)]
    strict: bool,
}

pub fn run(options: &Options) -> Result<(), Failure> {
    let files = open_game(&options.dir)?;
    let findings = report(&files);
    let (errors, warnings) = (findings.errors.len(), findings.warnings.len());
    let has_failed = errors > 0 || (options.strict && warnings > 0);
    let style = if has_failed { BAD } else { GOOD };
    let scripts = counted(files.list("scripts", "lua").len(), "script");
    let levels = counted(crate::level::names(&files).len(), "level");
    say(format_args!(
        "{style}{}, {}{style:#} in {scripts} and {levels}",
        counted(errors, "error"),
        counted(warnings, "warning")
    ));
    if has_failed { Err(Failure::Reported) } else { Ok(()) }
}

/// Loads the whole game, and prints what is wrong with it.
pub fn report(files: &Files) -> Findings {
    let findings = survey::survey(files);
    let Findings { hints, warnings, errors } = &findings;
    for (problems, style, label) in [(hints, QUIET, "hint: "), (warnings, DOUBTFUL, "warning: "), (errors, BAD, "")] {
        for problem in problems {
            say(format_args!("{style}{}{label}{style:#}{}", problem.saying(""), problem.message));
            excerpt(problem, files).into_iter().for_each(say);
        }
    }
    findings
}
