//! `ledge pack`.

mod destination;
mod native;
pub mod package;
mod runtime;
pub mod web;
pub mod windows;

use super::play::WebChoices;
use super::terminal::{GOOD, counted, say};
use super::{Failure, check, open_game};
use crate::assets::{Files, output, paths};
use crate::base::Problem;
use crate::draw::Icon;
use crate::level::Settings;
use crate::saves::store_folder_name;
use crate::tools::timeline::build_of;
use destination::Destination;
use package::Item;
use runtime::{Runtime, Target};
use std::path::{Path, PathBuf};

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
  ledge pack --target windows --out win    Make win/ with an .exe in it, on any system
  ledge pack --target web --out web        Make web/index.html, and web.zip for itch.io")]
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
    /// The system to pack for [default: the one that this ledge was built for]
    #[arg(long, ignore_case = true)]
    target: Option<Target>,
    /// The folder of the target's prebuilt engine [default: where `./dev runtime TARGET` puts it]
    #[arg(long, value_name = "PATH", requires = "target")]
    runtime: Option<PathBuf>,
    /// Give players a key, F9, that keeps a recording of their play for you
    #[arg(long)]
    playtest: bool,
}

/// The part of a pack that runs the game.
struct Program {
    items: Vec<Item>,
    /// The file that a player starts.
    start: String,
    /// What the game's maker should know of this pack.
    remarks: Vec<String>,
}

pub fn run(options: &Options) -> Result<(), Failure> {
    let files = open_game(&options.dir)?;
    let errors = check::report(&files).errors.len();
    if errors > 0 {
        return Err(Problem::new(format!("the game has {}, so it was not packed", counted(errors, "error"))).into());
    }
    let destination = Destination::claim(&options.out, &files).map_err(Failure::Call)?;
    let folder_name = folder_name(&options.dir);
    let program = program(options, &files, &folder_name)?;
    let is_for_windows = options.target.map_or(cfg!(windows), |target| target == Target::Windows);
    // A game with no title names its saves after its folder, so the pack keeps that name. On Windows it is made safe,
    // in the same way as the saves' folder is.
    let game_folder = format!("data/{}", if is_for_windows { store_folder_name(&folder_name) } else { folder_name });
    // A page has the game inside it.
    let is_for_web = options.target == Some(Target::Web);
    let mut items = if is_for_web { Vec::new() } else { game_items(&files, &game_folder)? };
    items.extend(papers(&files)?);
    items.extend(NOTICES.map(|(path, text)| Item::file(path, text.as_bytes())));
    if is_for_windows {
        windows::check_paths([destination.name.as_str()]).map_err(Failure::Call)?;
        windows::check_paths([game_folder.as_str()]).map_err(Problem::new)?;
        windows::check_paths([program.start.as_str()]).map_err(|fault| Failure::Call(fault + ", with --name"))?;
        let paths = items.iter().map(|item| paths::below(&game_folder, &item.path).unwrap_or(&item.path));
        windows::check_paths(paths).map_err(Problem::new)?;
    }
    items.extend(program.items);
    let archive = destination.write(items, &game_folder, options.playtest, is_for_web).map_err(Failure::call)?;
    say(format_args!("{GOOD}Packed{GOOD:#} {} and {}", options.out.display(), archive.display()));
    say(format_args!("Players start {}", options.out.join(program.start).display()));
    say(format_args!("Its recordings will name it as build {}", build_of(&files)));
    program.remarks.iter().for_each(say);
    Ok(())
}

/// A playtest pack for the web, in memory. A game with errors is packed too, and its page shows them.
pub fn web_preview(dir: &Path, runtime: Option<&Path>, choices: &WebChoices) -> Result<Vec<Item>, Failure> {
    let (files, runtime) = (open_game(dir)?, Runtime::find(Target::Web, runtime).map_err(Failure::Call)?);
    // Checking also finds the files that the levels are made from.
    check::report(&files);
    Ok(page(&runtime, &files, &folder_name(dir), true, choices)?.items)
}

fn folder_name(dir: &Path) -> String {
    output::folder_name(dir).unwrap_or_else(|| "game".to_owned())
}

fn title<'a>(settings: &'a Settings, folder_name: &'a str) -> &'a str {
    if settings.title == Settings::default().title { folder_name } else { &settings.title }
}

fn page(
    runtime: &Runtime,
    files: &Files,
    folder_name: &str,
    playtest: bool,
    choices: &WebChoices,
) -> Result<Program, Failure> {
    let (settings, game_folder) = (Settings::load(files)?, format!("data/{folder_name}"));
    let (icon, mut game) = (Icon::load(files, &settings)?, game_items(files, &game_folder)?);
    game.push(package::manifest(&game, &game_folder, playtest)?);
    web::program(runtime, &game, title(&settings, folder_name), &icon, choices).map_err(Failure::Call)
}

fn program(options: &Options, files: &Files, folder_name: &str) -> Result<Program, Failure> {
    let settings = Settings::load(files)?;
    let title = title(&settings, folder_name);
    let (name, icon) = (program_name(options, title)?, Icon::load(files, &settings)?);
    let Some(target) = options.target else { return native::program(&name, title, &icon).map_err(Failure::Call) };
    let runtime = Runtime::find(target, options.runtime.as_deref()).map_err(Failure::Call)?;
    match target {
        Target::Windows => windows::program(&runtime, &name, title, &icon).map_err(Failure::Call),
        Target::Web if options.name.is_some() => Err(Failure::call("--name is for a program; a page is index.html")),
        Target::Web => page(&runtime, files, folder_name, options.playtest, &WebChoices::default()),
    }
}

fn program_name(options: &Options, title: &str) -> Result<String, Failure> {
    let is_free = |name: &str| !name.is_empty() && !TAKEN_NAMES.contains(&name.to_lowercase().as_str());
    let is_plain = |name: &str| name.chars().all(|glyph| glyph.is_alphanumeric() || "-_ ".contains(glyph));
    match &options.name {
        Some(name) if is_free(name) && is_plain(name) => Ok(name.clone()),
        Some(name) => Err(Failure::Call(format!(
            "the program cannot be called \"{name}\": use letters, digits, spaces, \"-\" and \"_\", and none of {}",
            TAKEN_NAMES.join(", ")
        ))),
        None => {
            let name = paths::slug(title, LONGEST_NAME);
            Ok(if is_free(&name) { name } else { "play".to_owned() })
        }
    }
}

/// The scripts, the content, and whatever else checking the levels has read.
fn game_items(files: &Files, game_folder: &str) -> Result<Vec<Item>, Failure> {
    let mut items = Vec::new();
    for path in files.paths_read().iter().filter(|path| !paths::is_scene_file(path)) {
        items.push(Item::file(&format!("{game_folder}/{path}"), &files.bytes(path)?));
    }
    Ok(items)
}

fn papers(files: &Files) -> Result<Vec<Item>, Failure> {
    let mut items = Vec::new();
    for name in files.root().map(output::file_names).unwrap_or_default() {
        if PAPERS.iter().any(|start| name.to_lowercase().starts_with(start)) {
            items.push(Item::file(&name, &files.bytes(&name)?));
        }
    }
    Ok(items)
}
