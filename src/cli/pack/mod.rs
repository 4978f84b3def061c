//! `ledge pack`.

pub mod package;
mod runtime;

use super::terminal::{GOOD, counted, say};
use super::{Failure, check, open_game};
use crate::assets::{Files, output, paths};
use crate::base::Problem;
use crate::level::Settings;
use package::Item;
use std::path::PathBuf;

/// Files at the top of a game's folder whose names start so are for its players.
const PAPERS: [&str; 6] = ["license", "licence", "copying", "notice", "credits", "readme"];
const LONGEST_NAME: usize = 48;
/// What else is beside the program in a pack.
const TAKEN_NAMES: [&str; 4] = ["data", "lib", "licenses", "spare"];

const NOTICES: [(&str, &str); 2] = [
    ("licenses/ledge.txt", include_str!("../../../LICENSE-MIT")),
    ("licenses/third-party.txt", include_str!("../../../THIRD-PARTY-NOTICES.txt")),
];

#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  ledge pack --out dist/my-game            Make that folder, and dist/my-game.zip
  ledge pack my-game --out demo --name go  Call the program \"go\"

The pack is for the system that this ledge was built for.")]
pub struct Options {
    /// The game's folder
    #[arg(default_value = ".")]
    dir: PathBuf,
    /// The folder to make: a new one, an empty one or an earlier pack. Its archive goes beside it
    #[arg(long, value_name = "OUT")]
    out: PathBuf,
    /// The name of the program that players start [default: from the game's title]
    #[arg(long)]
    name: Option<String>,
}

pub fn run(options: &Options) -> Result<(), Failure> {
    let files = open_game(&options.dir)?;
    let errors = check::report(&files).errors.len();
    if errors > 0 {
        return Err(Problem::new(format!("the game has {}, so it was not packed", counted(errors, "error"))).into());
    }
    let destination = package::Destination::claim(&options.out, &files).map_err(Failure::Call)?;
    let folder_name = output::folder_name(&options.dir).unwrap_or_else(|| "game".to_owned());
    let runtime = runtime::gather(&program_name(options, &files, &folder_name)?).map_err(Failure::Call)?;
    // The folder keeps its name, since a game with no title keeps its saves under that.
    let game_folder = format!("data/{folder_name}");
    let mut items = game_items(&files, &game_folder)?;
    items.extend(NOTICES.map(|(path, text)| Item::file(path, text.as_bytes())));
    items.extend(runtime.items);
    let archive = destination.write(items, &game_folder).map_err(Failure::call)?;
    say(format_args!("{GOOD}Packed{GOOD:#} {} and {}", options.out.display(), archive.display()));
    say(format_args!("Players start {}", options.out.join(runtime.program).display()));
    runtime.remarks.iter().for_each(say);
    Ok(())
}

fn program_name(options: &Options, files: &Files, folder_name: &str) -> Result<String, Failure> {
    let title = Some(Settings::load(files)?.title).filter(|title| *title != Settings::default().title);
    let is_free = |name: &str| !name.is_empty() && !TAKEN_NAMES.contains(&name.to_lowercase().as_str());
    let is_plain = |name: &str| name.chars().all(|glyph| glyph.is_alphanumeric() || "-_ ".contains(glyph));
    match &options.name {
        Some(name) if is_free(name) && is_plain(name) => Ok(name.clone()),
        Some(name) => Err(Failure::Call(format!(
            "the program cannot be called \"{name}\": use letters, digits, spaces, \"-\" and \"_\", and none of {}",
            TAKEN_NAMES.join(", ")
        ))),
        None => {
            let name = paths::slug(title.as_deref().unwrap_or(folder_name), LONGEST_NAME);
            Ok(if is_free(&name) { name } else { "play".to_owned() })
        }
    }
}

/// The scripts, the content, whatever else checking the levels has read, and the game's papers.
fn game_items(files: &Files, game_folder: &str) -> Result<Vec<Item>, Failure> {
    let mut items = Vec::new();
    for path in
        files.paths_read().iter().filter(|path| !(path.starts_with("tests/") && paths::extension(path) == "lua"))
    {
        items.push(Item::file(&format!("{game_folder}/{path}"), &files.bytes(path)?));
    }
    for name in files.root().map(output::file_names).unwrap_or_default() {
        if PAPERS.iter().any(|start| name.to_lowercase().starts_with(start)) {
            items.push(Item::file(&name, &files.bytes(&name)?));
        }
    }
    Ok(items)
}
