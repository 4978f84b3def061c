//! Each way that editors save, on a real disk, with events and with polling.

use super::*;
use std::fs;
use std::io::Write;
use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};

const SCRIPT: &str = "scripts/a.lua";

struct Session {
    root: PathBuf,
    files: Files,
    watcher: Watcher,
}

impl Session {
    fn open(root: &Path, use_events: bool) -> Session {
        let files = Files::open(root).unwrap();
        Session { root: root.to_owned(), watcher: Watcher::start(&files, use_events), files }
    }

    fn at(&self, path: &str) -> PathBuf {
        self.root.join(path)
    }

    fn write(&self, path: &str, text: &str) {
        fs::create_dir_all(self.at(crate::assets::paths::folder(path))).unwrap();
        fs::write(self.at(path), text).unwrap();
    }

    fn rename(&self, from: &str, to: &str) {
        patiently(|| fs::rename(self.at(from), self.at(to)));
    }

    fn remove_folder(&self, path: &str) {
        patiently(|| fs::remove_dir_all(self.at(path)));
    }

    /// Takes changes until `path` has `text`, and returns every path reported on the way.
    fn expect(&mut self, path: &str, text: Option<&str>) -> Vec<String> {
        let (start, mut reported) = (Instant::now(), Vec::new());
        while self.files.text(path).ok().as_deref() != text {
            assert!(start.elapsed() < Duration::from_secs(20), "{path} never became {text:?}");
            let changes = self.watcher.poll(&self.files);
            self.files = self.files.changed(&changes).unwrap();
            reported.extend(changes.into_iter().map(|change| change.path));
            std::thread::sleep(Duration::from_millis(1));
        }
        reported.dedup();
        reported
    }
}

/// Windows refuses to move or delete what the scanner is reading at that instant. It must not go on refusing.
fn patiently(change: impl Fn() -> std::io::Result<()>) {
    let start = Instant::now();
    while let Err(error) = change() {
        assert!(cfg!(windows) && start.elapsed() < Duration::from_secs(5), "{error}");
        std::thread::sleep(Duration::from_millis(1));
    }
}

fn check(test: impl Fn(&mut Session)) {
    for use_events in [true, false] {
        let folder = tempfile::tempdir().unwrap();
        crate::assets::write_file(&folder.path().join(SCRIPT), b"old").unwrap();
        let mut session = Session::open(folder.path(), use_events);
        // Once this has been seen, the watches are in place.
        session.write(SCRIPT, "first");
        session.expect(SCRIPT, Some("first"));
        test(&mut session);
    }
}

#[test]
fn in_place_with_the_same_length_and_time() {
    check(|session| {
        let time = session.at(SCRIPT).metadata().unwrap().modified().unwrap();
        let mut file = fs::File::options().write(true).open(session.at(SCRIPT)).unwrap();
        file.write_all(b"again").unwrap();
        file.set_modified(time).unwrap();
        assert_eq!(session.expect(SCRIPT, Some("again")), [SCRIPT]);
    });
}

#[test]
fn an_old_file_replaced_by_one_of_the_same_length_and_time() {
    let folder = tempfile::tempdir().unwrap();
    let write = |text: &str| {
        crate::assets::write_file(&folder.path().join("new"), text.as_bytes()).unwrap();
        let file = fs::File::options().write(true).open(folder.path().join("new")).unwrap();
        file.set_modified(std::time::UNIX_EPOCH + Duration::from_secs(1 << 30)).unwrap();
    };
    fs::create_dir(folder.path().join("scripts")).unwrap();
    let mut session = Session::open(folder.path(), true);
    for text in ["one", "two"] {
        write(text);
        session.rename("new", SCRIPT);
        session.expect(SCRIPT, Some(text));
    }
}

#[test]
fn by_rename() {
    check(|session| {
        for text in ["two", "three"] {
            session.write("scripts/.a.lua.new", text);
            session.rename("scripts/.a.lua.new", SCRIPT);
            assert_eq!(session.expect(SCRIPT, Some(text)), [SCRIPT]);
        }
    });
}

#[test]
fn backup_then_write() {
    check(|session| {
        session.rename(SCRIPT, "scripts/a.lua~");
        session.write("scripts/.a.lua.swp", "swap");
        session.write(SCRIPT, "new");
        assert_eq!(session.expect(SCRIPT, Some("new")), [SCRIPT]);
    });
}

#[test]
fn truncate_then_write() {
    check(|session| {
        let start = Instant::now();
        session.write(SCRIPT, "");
        std::thread::sleep(Duration::from_millis(40));
        let early = session.watcher.poll(&session.files);
        // A busy machine can oversleep, and then the empty file is rightly reported.
        assert!(early.is_empty() || start.elapsed() >= Duration::from_millis(120), "{early:?}");
        session.write(SCRIPT, "new");
        session.expect(SCRIPT, Some("new"));
        session.write(SCRIPT, "");
        session.expect(SCRIPT, Some(""));
    });
}

#[test]
fn a_save_that_changes_nothing_is_not_reported() {
    check(|session| {
        session.write("scripts/same.new~", "first");
        session.rename("scripts/same.new~", SCRIPT);
        session.write("scripts/b.lua", "b");
        assert_eq!(session.expect("scripts/b.lua", Some("b")), ["scripts/b.lua"]);
    });
}

#[test]
fn many_files_at_once() {
    check(|session| {
        session.remove_folder("scripts");
        let paths: Vec<String> = (0..200).map(|n| format!("scripts/{}/{n}.lua", n % 7)).collect();
        paths.iter().for_each(|path| session.write(path, path));
        paths.iter().for_each(|path| drop(session.expect(path, Some(path))));
        assert_eq!(session.files.list("scripts", "lua").len(), 200);
    });
}

#[test]
fn new_moved_and_deleted_folders() {
    check(|session| {
        for text in ["made", "made again"] {
            session.write("content/levels/deep/a.txt", text);
            session.expect("content/levels/deep/a.txt", Some(text));
            session.rename("content/levels", "content/moved");
            session.expect("content/levels/deep/a.txt", None);
            session.write("content/moved/deep/a.txt", "edited");
            session.expect("content/moved/deep/a.txt", Some("edited"));
            session.remove_folder("content");
            session.expect("content/moved/deep/a.txt", None);
        }
    });
}

#[test]
fn a_file_elsewhere_once_the_game_has_asked_for_it() {
    check(|session| {
        assert!(!session.files.exists("maps/deep/a.tmx"));
        for text in ["made", "edited"] {
            session.write("maps/unused.tmx", text);
            session.write("maps/deep/a.tmx", text);
            assert_eq!(session.expect("maps/deep/a.tmx", Some(text)), ["maps/deep/a.tmx"]);
        }
        session.remove_folder("maps");
        session.expect("maps/deep/a.tmx", None);
    });
}

#[test]
fn a_file_that_grows_too_large_and_shrinks_again() {
    check(|session| {
        fs::File::options().write(true).open(session.at(SCRIPT)).unwrap().set_len(65 << 20).unwrap();
        session.expect(SCRIPT, None);
        assert!(session.files.bytes(SCRIPT).unwrap_err().message.contains("64 MiB"));
        session.write(SCRIPT, "small");
        session.expect(SCRIPT, Some("small"));
    });
}

#[cfg(unix)]
#[test]
fn through_a_linked_game_folder() {
    check(|real| {
        let elsewhere = tempfile::tempdir().unwrap();
        std::os::unix::fs::symlink(&real.root, elsewhere.path().join("link")).unwrap();
        let mut linked = Session::open(&elsewhere.path().join("link"), true);
        linked.write(SCRIPT, "by the link");
        linked.expect(SCRIPT, Some("by the link"));
        real.write(SCRIPT, "by the real path");
        linked.expect(SCRIPT, Some("by the real path"));
    });
}

#[test]
fn a_large_picture_is_watched_without_being_read() {
    let (folder, path) = (tempfile::tempdir().unwrap(), "content/large.png");
    let text = |letter: &str| letter.repeat(200_000);
    crate::assets::write_file(&folder.path().join(path), text("a").as_bytes()).unwrap();
    for (use_events, before, after) in [(true, "a", "bb"), (false, "bb", "c")] {
        let mut session = Session::open(folder.path(), use_events);
        session.write(SCRIPT, after);
        assert_eq!(session.expect(SCRIPT, Some(after)), [SCRIPT]);
        let (drawn, unread) = (session.files.clone(), Files::open(folder.path()).unwrap());
        assert!(matches!(drawn.entry(path), Entry::Deferred(_)) && drawn.changes_to(&unread).is_empty());
        drawn.contents(path).unwrap().bytes().unwrap();

        session.write(path, &text(after));
        assert_eq!(session.expect(path, Some(&text(after))), [path]);
        assert!(drawn.text(path).unwrap() == text(before), "what has been drawn is kept");
        assert_eq!(unread.changes_to(&session.files).len(), 1);
    }
}
