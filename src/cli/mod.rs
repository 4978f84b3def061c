//! The `ledge` command.

mod bench;
mod bench_travel;
mod check;
// Compiled for every system, so that a change which breaks it shows without the web's toolchain.
#[cfg_attr(not(target_os = "emscripten"), allow(dead_code, reason = "only JavaScript calls it"))]
mod exports;
mod junit;
mod new;
mod pack;
mod play;
mod replay;
mod serve;
mod shell;
mod solve;
mod test;

use crate::assets::{self, Files};
use crate::base::Problem;
use crate::platform::terminal;
use clap::{Parser, Subcommand};
use std::ffi::OsString;
use std::path::Path;
use std::process::ExitCode;

#[derive(Parser)]
#[command(name = "ledge", version, about = "Runs 2D platform games written in Lua and YAML")]
#[command(after_help = "\
Examples:
  ledge new my-game && cd my-game  Start a game
  ledge play                       Play it; files take effect as you save them
  ledge test --help                Learn a command's options

Exit status: 0 if all is well, 1 if the game is at fault, 2 if the call is.")]
struct Cli {
    #[command(subcommand)]
    command: Command,
}

#[derive(Subcommand)]
enum Command {
    /// Start a game: a small one that plays, with a test and editor settings
    New(new::Options),
    /// Play a game, and see each file you save take effect
    Play(play::Options),
    /// Run a game's scenes, with no window
    Test(test::Options),
    /// Have a bot play each level, to prove that it can be finished
    Solve(solve::Options),
    /// Load every script, level and asset, and report all that is wrong
    Check(check::Options),
    /// Play a recording again, to check it, watch it, or make a clip or a scene of it
    Replay(replay::Options),
    /// Time a level's ticks, by phase and by handler
    Bench(bench::Options),
    /// Make a folder and an archive that players can start with nothing installed
    Pack(pack::Options),
}

impl Command {
    fn run(self) -> Result<(), Failure> {
        match self {
            Command::New(options) => new::run(&options),
            Command::Play(options) => play::run(&options),
            Command::Test(options) => test::run(&options),
            Command::Solve(options) => solve::run(&options),
            Command::Check(options) => check::run(&options),
            Command::Replay(options) => replay::run(&options),
            Command::Bench(options) => bench::run(&options),
            Command::Pack(options) => pack::run(&options),
        }
    }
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

impl Failure {
    /// For what goes wrong with a file or folder that the call names.
    fn call(cause: impl ToString) -> Failure {
        Failure::Call(cause.to_string())
    }

    /// Says what went wrong, and gives the exit status.
    fn report(&self) -> ExitCode {
        match self {
            Failure::Game(problem) => terminal::problem(problem),
            Failure::Reported => {}
            Failure::Call(message) => terminal::error(message),
        }
        ExitCode::from(if matches!(self, Failure::Call(_)) { 2 } else { 1 })
    }
}

impl From<Problem> for Failure {
    fn from(problem: Problem) -> Failure {
        Failure::Game(problem)
    }
}

/// Runs the `ledge` command with `args`, the program's name first, and returns its exit status: 0 if all is well,
/// 1 if the game is at fault, 2 if the call is.
pub fn run(args: impl IntoIterator<Item = impl Into<OsString> + Clone>) -> ExitCode {
    crate::script::keep_large_blocks_apart();
    let game = pack::package::own_game();
    let result = if game.is_some() || pack::windows::is_packed_program() {
        play::PlayerOptions::try_parse_from(args).map(|options| play::run_packed(game, options))
    } else {
        Cli::try_parse_from(args).map(|cli| cli.command.run())
    };
    match result {
        Ok(Ok(())) => ExitCode::SUCCESS,
        Ok(Err(failure)) => failure.report(),
        Err(error) => {
            error.print().ok();
            ExitCode::from(if error.use_stderr() { 2 } else { 0 })
        }
    }
}

fn open_game(folder: &Path) -> Result<Files, Failure> {
    if !assets::is_game(folder) {
        return Err(Failure::Call(format!(
            "{} is not a game: it has no scripts/ or content/ folder",
            folder.display()
        )));
    }
    Ok(Files::open(folder)?)
}
