//! Saves on a real disk.

use crate::play::play;
use crate::support::{LEDGE, Run, files_under, game, repository, write};
use std::io::{BufRead, BufReader};
use std::path::Path;
use std::process::{Command, Stdio};
use tempfile::TempDir;

/// Prints the count that it finds saved, if the save is whole; then saves a higher one at every tick.
const COUNTER: &str = "
local saved, damage = save.read(1)
assert(not saved or saved.filler == tostring(saved.count % 10):rep(100000))
local count = saved and saved.count or 0
print('found', damage or count)
on('update', function()
  count = count + 1
  print('wrote', save.write(1, { count = count, filler = tostring(count % 10):rep(100000) }))
end)";

fn game_saving(script: &str) -> TempDir {
    game(&[("scripts/a.lua", script), ("content/game.yaml", "saves: mine")])
}

fn run(folder: &Path, ticks: &str) -> Run {
    Run::of(play(folder).args(["--headless", "--ticks", ticks]))
}

/// One tick in which no file can grow past a few kilobytes. Unless `setup` ignores that signal, it kills.
fn run_with_no_room(folder: &Path, setup: &str) -> Run {
    let script = format!("{setup}; ulimit -c 0; ulimit -f 8; exec \"$0\" play \"$1\" --headless --ticks 1");
    Run::of(Command::new("sh").args(["-c", &script, LEDGE]).arg(folder).env("LEDGE_DATA_DIR", folder.join("data")))
}

#[test]
fn a_save_survives_a_full_disk_and_a_death_in_mid_write() {
    let folder = game_saving(COUNTER);
    run(folder.path(), "2").expect(0, &["found\t0"]);
    run_with_no_room(folder.path(), "trap '' XFSZ").expect(0, &["wrote\tfalse\tcannot write", "warning: cannot write"]);
    assert_eq!(std::fs::read_dir(folder.path().join("data/mine")).unwrap().count(), 1);
    assert_eq!(run_with_no_room(folder.path(), ":").status, None);
    run(folder.path(), "0").expect(0, &["found\t2"]);
}

#[test]
fn a_save_is_whole_whenever_the_game_is_killed() {
    let folder = game_saving(COUNTER);
    for delay in 0..8 {
        let mut command = play(folder.path());
        let mut child = command.args(["--headless", "--ticks", "100000"]).stdout(Stdio::piped()).spawn().unwrap();
        let mut lines = BufReader::new(child.stdout.take().unwrap()).lines().map(Result::unwrap);
        let first = lines.by_ref().take(2).collect::<Vec<_>>();
        std::thread::sleep(std::time::Duration::from_millis(delay * 3));
        child.kill().and_then(|()| child.wait()).unwrap();
        assert!(first[0]["found\t".len()..].parse::<u64>().unwrap() >= delay, "{first:?}");
    }
}

#[test]
fn a_damaged_save_is_reported_and_kept() {
    let folder = game_saving(COUNTER);
    write(folder.path(), "data/mine/slot-1.json", "{ \"da");
    run(folder.path(), "1").expect(0, &["found\tthe save is damaged", "a copy is kept as", "wrote\ttrue"]);
    assert_eq!(std::fs::read(folder.path().join("data/mine/slot-1.damaged-1")).unwrap(), b"{ \"da");
}

#[test]
fn a_full_disk_leaves_one_whole_copy_of_a_damaged_save_or_none() {
    for (damage, copies) in [("{ \"da".to_owned(), 1), ("{".repeat(100_000), 0)] {
        let folder = game_saving(COUNTER);
        write(folder.path(), "data/mine/slot-1.json", &damage);
        for _ in 0..3 {
            run_with_no_room(folder.path(), "trap '' XFSZ").expect(0, &["wrote\tfalse"]);
        }
        let files = std::fs::read_dir(folder.path().join("data/mine")).unwrap();
        let texts: Vec<_> = files.map(|file| std::fs::read_to_string(file.unwrap().path()).unwrap()).collect();
        assert!(texts == vec![damage; 1 + copies], "{} files", texts.len());
    }
}

#[test]
fn the_first_format_is_read_as_editors_may_have_left_it() {
    let script = "local s = save.read(1) print(s.name, s.best, s.gems[3], s.visited[2], input.bindings('jump')[1])";
    for (start, line_end) in [("", "\n"), ("\u{feff}", "\r\n")] {
        let folder = game_saving(script);
        for (name, text) in files_under(&repository().join("tests/cli/fixtures/saves-1"), "json") {
            write(folder.path(), &format!("data/mine/{name}"), format!("{start}{}", text.replace('\n', line_end)));
        }
        run(folder.path(), "0").expect(0, &["Zoë\tinf\ttrue\t2.0\tk"]);
    }
}

#[test]
fn scenes_leave_the_players_saves_alone() {
    let folder = game_saving("");
    write(folder.path(), "tests/a.lua", "scene('a', function(t) t:ok(save.write(1, {})) end)");
    let data = folder.path().join("data");
    Run::of(Command::new(LEDGE).arg("test").arg(folder.path()).env("LEDGE_DATA_DIR", &data)).expect(0, &[]);
    assert!(!data.exists());
}

#[cfg(target_os = "linux")]
#[test]
fn play_with_no_window_leaves_the_players_saves_alone() {
    let folder = game_saving(COUNTER);
    let (home, theirs) = (folder.path().join("home"), "ledge/mine/slot-1.json");
    write(&home, theirs, "theirs");
    let mut command = play(folder.path());
    command.args(["--headless", "--ticks", "1"]).env_remove("LEDGE_DATA_DIR").env("XDG_DATA_HOME", &home);
    Run::of(&mut command).expect(0, &["found\t0", "wrote\ttrue"]);
    assert_eq!(std::fs::read(home.join(theirs)).unwrap(), b"theirs");
}
