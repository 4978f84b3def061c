//! `ledge new`.

use super::terminal::{GOOD, say};
use super::{Failure, shell};
use crate::assets::{self, output};
use std::path::PathBuf;

/// Pairs each path in a new game with the text of a file of this repository.
macro_rules! embed {
    ($($path:literal <- $source:literal,)+) => { &[$(($path, include_str!(concat!("../../", $source)))),+] };
}

const GAME: &[(&str, &str)] = embed![
    "content/game.yaml" <- "starter/content/game.yaml",
    "content/levels/meadow.txt" <- "starter/content/levels/meadow.txt",
    "scripts/coin.lua" <- "starter/scripts/coin.lua",
    "scripts/player.lua" <- "starter/scripts/player.lua",
    "tests/player.lua" <- "starter/tests/player.lua",
    ".gitignore" <- "editor/settings/gitignore",
];

const EDITOR: &[(&str, &str)] = embed![
    ".luarc.json" <- "editor/settings/luarc.json",
    ".vscode/extensions.json" <- "editor/settings/vscode-extensions.json",
    ".vscode/settings.json" <- "editor/settings/vscode-settings.json",
    ".ledge/lua/draw.lua" <- "editor/lua/draw.lua",
    ".ledge/lua/text.lua" <- "editor/lua/text.lua",
    ".ledge/lua/entity.lua" <- "editor/lua/entity.lua",
    ".ledge/lua/player.lua" <- "editor/lua/player.lua",
    ".ledge/lua/scene.lua" <- "editor/lua/scene.lua",
    ".ledge/lua/world.lua" <- "editor/lua/world.lua",
    ".ledge/schemas/common.json" <- "editor/schemas/common.json",
    ".ledge/schemas/game.json" <- "editor/schemas/game.json",
    ".ledge/schemas/level.json" <- "editor/schemas/level.json",
    ".ledge/schemas/sprite.json" <- "editor/schemas/sprite.json",
];

const STARTER_TITLE: &str = "title: My game";

#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  ledge new my-game          Start a game in a new folder
  ledge new . --editor-only  Give the game in this folder completion and checks in editors")]
pub struct Options {
    /// The folder for the game; it is made if need be
    dir: PathBuf,
    /// Write only the editor settings, Lua definitions and YAML schemas
    #[arg(long)]
    editor_only: bool,
}

pub fn run(options: &Options) -> Result<(), Failure> {
    let (folder, game) = (options.dir.display(), if options.editor_only { &[] } else { GAME });
    if !options.editor_only && assets::is_game(&options.dir) {
        let advice = "choose another folder, or add only editor settings with --editor-only";
        return Err(Failure::Call(format!("a game already exists in {folder}: {advice}")));
    }
    // A JSON string is YAML too, whatever the name holds.
    let title = output::folder_name(&options.dir).map(|name| format!("title: {}", serde_json::Value::from(name)));
    for (path, text) in game.iter().chain(EDITOR) {
        let text = text.replace(STARTER_TITLE, title.as_deref().unwrap_or(STARTER_TITLE));
        let created = output::create_file(&options.dir.join(path), text.as_bytes());
        if !created.map_err(Failure::call)? {
            say(format_args!("Kept {path}, which was there already."));
        }
    }
    if options.editor_only {
        say(format_args!("{GOOD}Wrote{GOOD:#} editor settings in {folder}."));
        return Ok(());
    }
    let quoted = shell::quoted(&folder.to_string());
    say(format_args!("{GOOD}Made{GOOD:#} a game in {folder}. Next:\n\n  cd {quoted}"));
    say("  ledge play    # arrows run, space jumps, F1 helps; save a file and the game follows\n  ledge test");
    Ok(())
}
