//! The `ledge` command.

mod bench;
mod play;
mod test;

use crate::source::{self, Files, Problem};
use clap::{Parser, Subcommand};
use std::ffi::OsString;
use std::io::Write;
use std::path::Path;
use std::process::ExitCode;

#[derive(Parser)]
#[command(name = "ledge", version, about = "Runs 2D platform games written in Lua and YAML")]
struct Cli {
    #[command(subcommand)]
    command: Command,
}

#[derive(Subcommand)]
enum Command {
    /// Play a game, and see each file you save take effect
    Play(play::Options),
    /// Run a game's scenes, with no window
    Test(test::Options),
    /// Time a level's ticks, by phase and by handler
    Bench(bench::Options),
}

/// Why a command did not succeed.
enum Failure {
    /// The game is at fault: exit status 1.
    Game(Problem),
    /// As `Game`, and the command has already said how.
    Reported,
    /// The call is at fault: exit status 2.
    Call(String),
}

impl From<Problem> for Failure {
    fn from(problem: Problem) -> Failure {
        Failure::Game(problem)
    }
}

/// Runs the `ledge` command with `args`, the program's name first, and returns its exit status: 0 if all is well,
/// 1 if the game is at fault, 2 if the call is.
pub fn run(args: impl IntoIterator<Item = impl Into<OsString> + Clone>) -> ExitCode {
    let cli = match Cli::try_parse_from(args) {
        Ok(cli) => cli,
        Err(error) => {
            error.print().ok();
            return ExitCode::from(if error.use_stderr() { 2 } else { 0 });
        }
    };
    let result = match cli.command {
        Command::Play(options) => play::run(&options),
        Command::Test(options) => test::run(&options),
        Command::Bench(options) => bench::run(&options),
    };
    match result {
        Ok(()) => ExitCode::SUCCESS,
        Err(Failure::Reported) => ExitCode::from(1),
        Err(Failure::Game(problem)) => {
            crate::platform::print_error(&problem);
            ExitCode::from(1)
        }
        Err(Failure::Call(message)) => {
            eprintln!("error: {message}");
            ExitCode::from(2)
        }
    }
}

fn open_game(folder: &Path) -> Result<Files, Failure> {
    if !source::is_game(folder) {
        return Err(Failure::Call(format!(
            "{} is not a game: it has no scripts/ or content/ folder",
            folder.display()
        )));
    }
    Ok(Files::open(folder)?)
}

/// Writes a line to standard output. A closed pipe must not hide the exit status.
fn say(line: impl std::fmt::Display) {
    writeln!(std::io::stdout(), "{line}").ok();
}
