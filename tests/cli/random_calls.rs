//! The whole Lua API, called at random from a scene and from inside every handler. Nothing may panic.

use crate::support::{LEDGE, Run, files_under, game, repository, write};
use std::collections::BTreeSet;
use std::process::Command;

/// Every word in quotes, or after `methods.`, in part of the engine's source, as a Lua list. So the test learns of new
/// methods, fields, handlers and options as they are added.
fn words_in(folder: &str, files: &str) -> String {
    let sources = ["rs", "lua"].into_iter().flat_map(|extension| files_under(&repository().join(folder), extension));
    let is_letter = |letter: char| letter.is_ascii_lowercase() || letter == '_';
    let mut words = BTreeSet::new();
    for (_, source) in sources.filter(|(path, _)| path.starts_with(files)) {
        let quoted = source.split('"').filter(|word| word.chars().all(is_letter));
        let methods = source.split("methods.").filter_map(|rest| rest.split(|letter| !is_letter(letter)).next());
        words.extend(quoted.chain(methods).map(|word| format!("'{word}'")));
    }
    format!("{{ {} }}", Vec::from_iter(words).join(", "))
}

fn call_at_random(mut command: Command, seeds: usize, rounds: usize) {
    let plan = format!(
        "return {{ seeds = {seeds}, rounds = {rounds}, words = {}, fields = {}, handlers = {} }}",
        words_in("src/script", ""),
        words_in("src/sim/world", "field"),
        words_in("src/sim/world", "handler"),
    );
    let folder = game(&[
        ("tests/random_calls.lua", include_str!("random_calls.lua.in")),
        ("tests/plan.lua", &plan),
        ("scripts/cast.lua", "entity('base', { groups = 'a', collides_with = 'a', hits = 'a', health = 3 })"),
        ("content/game.yaml", "screen: [64, 64]"),
        ("content/data/a.yaml", "[1]"),
        ("content/levels/a.yaml", "legend: { a: a, b: b }\nmap: |\n  #ab-a#\n  #b~~/#\n  ######"),
        ("content/sprites/a.yaml", "frame_size: [4, 4]\nclips: { a: { frames: 1-2, events: { 1: a } }, b: 2 }"),
    ]);
    for (from, to) in [("sprites/crab.png", "sprites/a.png"), ("sounds/land.ogg", "sounds/a.ogg")] {
        write(folder.path(), &format!("content/{to}"), std::fs::read(repository().join("content").join(from)).unwrap());
    }
    let run = Run::of(command.arg("test").arg(folder.path()).env("LEDGE_TIME_LIMIT", "600"));
    // A script's `pcall` could hide a panic from the exit status.
    let panic = run.stderr.find("panicked").map(|start| run.stderr[start..].lines().take(4).collect::<Vec<_>>());
    assert_eq!(panic, None);
    println!("{}", run.expect(0, &[&format!("{seeds} passed, 0 failed")]).stdout);
}

#[test]
fn random_calls_never_panic() {
    call_at_random(Command::new(LEDGE), 2, 150);
}

#[test]
#[ignore = "slow; .ci/slow runs it"]
fn many_more_random_calls_never_panic() {
    call_at_random(Command::new(LEDGE), 8, 400);
}

#[test]
#[ignore = "needs valgrind; .ci/slow runs it"]
fn random_calls_are_clean_under_valgrind() {
    let mut valgrind = Command::new("valgrind");
    valgrind.args(["--quiet", "--error-exitcode=9", "--leak-check=full", "--errors-for-leak-kinds=definite"]);
    valgrind.args(["--show-leak-kinds=definite", LEDGE]);
    call_at_random(valgrind, 1, 150);
}
