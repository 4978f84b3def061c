//! The examples in the README and the manual.
//!
//! A block whose first line is a comment naming a path becomes that file of a game made from its page; a later block
//! with the same path replaces it. The game must load and its scenes pass. Other Lua blocks must compile.
//! The tutorial's game starts as `ledge new` writes it.

use crate::support::{files_under, game, ledge, repository, write};
use std::collections::BTreeMap;
use std::fs::read_to_string;
use std::path::Path;
use tempfile::TempDir;

const TUTORIAL: &str = "docs/tutorial.md";

fn pages() -> Vec<(String, String)> {
    let mut pages = files_under(&repository().join("docs"), "md");
    pages.iter_mut().for_each(|(path, _)| path.insert_str(0, "docs/"));
    pages.push(("README.md".into(), read_to_string(repository().join("README.md")).unwrap()));
    pages
}

/// Each fenced block's language and text.
fn blocks(page: &str) -> impl Iterator<Item = (&str, &str)> {
    page.split("\n```").skip(1).step_by(2).filter_map(|block| block.split_once('\n'))
}

fn path_of(block: &str) -> Option<&str> {
    let first = block.lines().next()?;
    let path =
        first.strip_prefix("-- ").or_else(|| first.strip_prefix("# ")).or_else(|| first.strip_prefix("// "))?.trim();
    (["scripts/", "vendor/", "tests/", "content/"].iter().any(|folder| path.starts_with(folder)) && !path.contains(' '))
        .then_some(path)
}

#[test]
fn every_pages_examples_work() {
    for (name, page) in pages().into_iter().filter(|(name, _)| name != TUTORIAL) {
        let mut files = BTreeMap::new();
        let mut scene = String::from("scene('the examples compile', function(t)\nt:ok(world.tick == 0)\n");
        for (language, block) in blocks(&page) {
            match path_of(block) {
                Some(path) => drop(files.insert(path, block)),
                None if language == "lua" => scene += &format!("assert(load([=====[\n{block}\n]=====]))\n"),
                None => {}
            }
        }
        let levels = files.keys().filter_map(|path| path.strip_prefix("content/levels/")?.rsplit_once('.'));
        levels.for_each(|(level, _)| scene += &format!("t:load('{level}')\n"));
        scene += "end)";
        files.insert("tests/examples_compile.lua", &scene);
        let run = ledge("test", game(&files.into_iter().collect::<Vec<_>>()).path(), &[]);
        assert_eq!(run.status, Some(0), "{name}:\n{}{}", run.stdout, run.stderr);
    }
}

fn edit(folder: &Path, path: &str, old: &str, new: &str) {
    let text = read_to_string(folder.join(path)).unwrap();
    assert!(text.contains(old), "{path} lacks {old}");
    write(folder, path, text.replace(old, new));
}

/// The tutorial's game, as it is when the bot is first asked.
fn tutorial_game() -> TempDir {
    let (game, meadow) = (tempfile::tempdir().unwrap(), "content/levels/meadow.txt");
    let is_players_row = |row: &&str| row.starts_with("#.P");
    ledge("new", game.path(), &[]).expect(0, &[]);
    for (_, block) in blocks(&read_to_string(repository().join(TUTORIAL)).unwrap()) {
        if let Some(path) = path_of(block) {
            write(game.path(), path, block);
        } else if is_players_row(&block) {
            let map = read_to_string(game.path().join(meadow)).unwrap();
            edit(game.path(), meadow, map.lines().find(is_players_row).unwrap(), block.trim());
        }
    }
    game
}

#[test]
fn the_tutorials_game_checks_clean_and_passes_its_scenes() {
    let game = tutorial_game();
    ledge("check", game.path(), &["--strict"]).expect(0, &["2 levels"]);
    ledge("test", game.path(), &[]).expect(0, &["4 passed"]);
}

#[test]
#[ignore = "the searches take a minute in a debug build"]
fn the_tutorial_ends_with_both_levels_solved() {
    let game = tutorial_game();
    let (folder, solved) = (game.path(), game.path().join("tests/solved"));
    ledge("solve", folder, &["--level", "cave", "--ticks", "20000"]).expect(1, &["cave: not solved"]);
    edit(folder, "scripts/player.lua", "jump_speed = 280", "jump_speed = 320");
    ledge("solve", folder, &["--to-scene", solved.to_str().unwrap()]).expect(0, &["2 solved, 0 not solved"]);
    ledge("test", folder, &[]).expect(0, &["6 passed"]);
}

/// A page without its fenced blocks.
fn prose(page: &str) -> String {
    page.split("\n```").step_by(2).collect()
}

/// What follows the `#` in a link to each heading, as GitHub spells it.
fn anchors(page: &str) -> Vec<String> {
    let spell = |heading: &str| {
        let words = heading.trim_start_matches('#').trim().to_lowercase().replace(' ', "-");
        words.replace(|glyph: char| !glyph.is_alphanumeric() && !"-_".contains(glyph), "")
    };
    prose(page).lines().filter(|line| line.starts_with('#')).map(spell).collect()
}

#[test]
fn every_link_leads_somewhere_and_the_readme_lists_every_page() {
    let pages = pages();
    let readme = &pages.last().unwrap().1;
    let mut faults = Vec::new();
    for (name, page) in &pages {
        if name != "README.md" && !readme.contains(&format!("]({name})")) {
            faults.push(format!("the README does not list {name}"));
        }
        let (prose, here) = (prose(page), repository().join(name));
        let links = prose.split("](").skip(1).filter_map(|rest| rest.split(')').next());
        for link in links.filter(|link| !link.contains("://")) {
            let (path, anchor) = link.split_once('#').unwrap_or((link, ""));
            let file = if path.is_empty() { here.clone() } else { here.parent().unwrap().join(path) };
            let has_anchor = || anchors(&read_to_string(&file).unwrap()).iter().any(|it| it == anchor);
            if !file.exists() || !(anchor.is_empty() || has_anchor()) {
                faults.push(format!("{name} links to {link}"));
            }
        }
    }
    assert!(faults.is_empty(), "{}", faults.join("\n"));
}
