//! `ledge solve`, on the small levels in `tests/solving`.

use crate::support::{LEDGE, Run, files_under, game, ledge, pixels_of, repository, write};
use std::fs::read_to_string;
use std::process::Command;
use tempfile::TempDir;

/// A copy of that game, without its scenes.
fn puzzles() -> TempDir {
    let (folder, original) = (game(&[]), repository().join("tests/solving"));
    let files = ["lua", "txt", "yaml"].into_iter().flat_map(|extension| files_under(&original, extension));
    files.filter(|(name, _)| !name.starts_with("tests/")).for_each(|(name, text)| write(folder.path(), &name, text));
    folder
}

fn solve(folder: &TempDir, args: &[&str]) -> Run {
    Run::of(Command::new(LEDGE).current_dir(folder).arg("solve").args(args))
}

fn edit(folder: &TempDir, name: &str, old: &str, new: &str) {
    write(folder.path(), name, read_to_string(folder.path().join(name)).unwrap().replace(old, new));
}

#[test]
fn the_scenes_of_t_solve_pass() {
    ledge("test", &repository().join("tests/solving"), &[]).expect(0, &[" passed, 0 failed"]);
}

#[test]
fn games_unlike_the_demo_are_solved() {
    for level in ["walls", "key", "lift", "maze", "dash", "levers"] {
        solve(&puzzles(), &["--level", level]).expect(0, &["on to done", "1 solved, 0 not solved"]);
    }
}

#[test]
fn a_witness_is_kept_until_a_change_breaks_it() {
    let (folder, args) = (puzzles(), ["--level", "dash", "--to-scene", "tests/solved"]);
    solve(&folder, &[&args[..], &["--record", "dash.rec"]].concat()).expect(0, &["dash.lua"]);
    ledge("test", folder.path(), &[]).expect(0, &["1 passed, 0 failed"]);
    ledge("replay", folder.path(), &["--file", folder.path().join("dash.rec").to_str().unwrap()]).expect(0, &[]);
    solve(&folder, &args).expect(0, &["which still works"]);

    edit(&folder, "scripts/player.lua", "280, 330", "200, 100");
    solve(&folder, &[&args[..], &["--ticks", "20000", "--junit", "report.xml"]].concat())
        .expect(1, &["not reached in 20", "the player got to", "the furthest place", "0 solved, 1 not solved"]);
    assert!(!pixels_of(&folder.path().join("test-failures/solve/dash.png")).is_empty());
    assert!(read_to_string(folder.path().join("report.xml")).unwrap().contains("<failure"));
}

#[test]
fn a_survey_finds_what_was_planted_and_its_error_fails_until_it_is_fixed() {
    let folder = puzzles();
    let run = solve(&folder, &["--level", "planted", "--survey", "--ticks", "60000", "--to-scene", "tests"]);
    run.expect(1, &["never touched: coin at x = 136", "1 not touched, 1 possible trap, 1 script error", "1 solved"]);
    ledge("test", folder.path(), &[]).expect(1, &["'helth'", "1 passed, 1 failed"]);
    edit(&folder, "scripts/things.lua", "player.helth - 1", "2");
    ledge("test", folder.path(), &[]).expect(0, &["2 passed, 0 failed"]);
}

#[cfg(target_os = "linux")]
#[test]
fn neither_the_cores_nor_the_memory_change_the_witness() {
    let (folder, args) = (puzzles(), ["--level", "dash", "--seed", "3", "--to-scene"]);
    solve(&folder, &[&args[..], &["all"]].concat()).expect(0, &[]);
    let mut on_one_core = Command::new("taskset");
    on_one_core.current_dir(&folder).args(["-c", "0", LEDGE, "solve", "--memory", "20"]).args(args).arg("one");
    Run::of(&mut on_one_core).expect(0, &[]);
    let [all, one] = ["all", "one"].map(|name| read_to_string(folder.path().join(name).join("dash.lua")).unwrap());
    assert_eq!(all, one);
}

#[cfg(unix)]
#[test]
fn ctrl_c_still_reports() {
    use std::io::{BufRead, BufReader};
    use std::process::Stdio;
    let (folder, mut command) = (puzzles(), Command::new(LEDGE));
    command.current_dir(&folder).args(["solve", "--level", "too_high", "--ticks", "1000000000"]);
    let mut child = command.stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap();
    let mut progress = BufReader::new(child.stderr.take().unwrap()).lines();
    assert!(progress.next().unwrap().unwrap().contains("tiles reached"));
    Run::of(Command::new("sh").args(["-c", &format!("kill -INT {}", child.id())])).expect(0, &[]);
    let printed = String::from_utf8(child.wait_with_output().unwrap().stdout).unwrap();
    assert!(printed.contains("search was stopped") && printed.ends_with("0 solved, 1 not solved\n"), "{printed}");
}

#[test]
fn what_cannot_be_searched_says_why() {
    let folder = puzzles();
    solve(&folder, &["--level", "done"]).expect(1, &["there is no player"]);
    solve(&folder, &["--level", "dsah"]).expect(2, &["did you mean \"dash\""]);
    for script in ["scripts/player.lua", "scripts/things.lua"] {
        edit(&folder, script, "world.load", "print");
    }
    solve(&folder, &["--level", "dash"]).expect(1, &["no script calls world.load"]);
}
