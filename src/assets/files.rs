//! A snapshot of a game's folder.

use super::disk::{self, Entry, TOO_LARGE};
use super::listing::Listing;
use super::{Contents, encoding, output, paths};
use crate::base::{Problem, spelling};
use std::collections::{BTreeMap, BTreeSet};
use std::path::Path;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

/// A game's files at one moment. Clones are cheap, and a file that has been read never changes in one.
///
/// `scripts/`, `vendor/`, `content/` and the scenes are read when it opens. Other files, and large pictures and sounds,
/// are read on first use and then kept. So an edit made before that first use does show.
#[derive(Clone, Default, derive_more::Debug)]
#[debug("{:?}", known.keys())]
pub struct Files {
    root: Option<Arc<Path>>,
    /// What was read up front, and every change since.
    known: Arc<BTreeMap<String, Entry>>,
    /// Other files as first read, shared by all the snapshots that came from one opening.
    late: Arc<Mutex<BTreeMap<String, Entry>>>,
    /// Set while a [`Memo`](super::Memo) builds a value: the files that it has looked at so far.
    notes: Option<Arc<Mutex<Consulted>>>,
}

pub(super) type Consulted = Vec<(String, Entry)>;

/// A file that was edited or deleted.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Change {
    pub path: String,
    /// `None` when deleted.
    pub bytes: Option<Arc<[u8]>>,
}

impl Files {
    pub fn open(root: &Path) -> Result<Files, Problem> {
        let root = root.canonicalize().map_err(disk::cannot("open", root))?;
        let listing = Listing::of_game(&root, &mut |_| {});
        if let Some(problem) = listing.refused.into_iter().next() {
            return Err(problem);
        }
        let known = listing.files.into_iter().map(|path| (disk::read_or_defer(&root, &path), path));
        let known = known.map(|(entry, path)| (path, entry)).collect();
        Ok(Files { root: Some(root.into()), known: Arc::new(known), ..Files::default() })
    }

    /// A game with no folder, from paths and their text.
    #[cfg(test)]
    pub fn from_memory<'a>(files: impl IntoIterator<Item = (&'a str, &'a str)>) -> Files {
        let known = files.into_iter().map(|(path, text)| (path.to_owned(), Entry::Bytes(text.as_bytes().into())));
        Files { known: Arc::new(known.collect()), ..Files::default() }
    }

    pub fn root(&self) -> Option<&Path> {
        self.root.as_deref()
    }

    /// The files anywhere below `folder` with that extension (any, if it is empty), in path order.
    pub fn list(&self, folder: &str, extension: &str) -> Vec<String> {
        let Some(folder) = paths::clean(folder) else { return Vec::new() };
        let extension = extension.trim_start_matches('.').to_lowercase();
        let dotted = if extension.is_empty() { String::new() } else { format!(".{extension}") };
        let fits = |path: &String| {
            let end = &path.as_bytes()[path.len().saturating_sub(dotted.len())..];
            end.eq_ignore_ascii_case(dotted.as_bytes())
                && paths::below(&folder, path).is_some_and(|rest| !rest.split('/').any(paths::is_clutter))
        };
        let wanted = |path: &String| fits(path) && self.known.get(path) != Some(&Entry::Missing);
        let near = self.known.range(folder.clone()..).take_while(|(path, _)| path.starts_with(&folder));
        let near = near.filter(|(path, entry)| fits(path) && !matches!(entry, Entry::Missing));
        let mut found: BTreeSet<String> = near.map(|(path, _)| path.clone()).collect();
        if let Some(root) = self.root().filter(|_| !disk::is_read_up_front(&format!("{folder}/any.{extension}"))) {
            let mut listing = Listing::default();
            listing.search(root, &folder, &mut |_| {});
            found.extend(listing.files.into_iter().filter(|path| wanted(path) && !disk::is_read_up_front(path)));
        }
        found.into_iter().collect()
    }

    /// As [`Files::list`], but not in any folder below `folder`.
    pub fn list_within(&self, folder: &str, extension: &str) -> Vec<String> {
        let on_disk = self.root().filter(|_| !disk::is_read_up_front(&format!("{folder}/any.{extension}")));
        let names = on_disk.map(|root| output::file_names(&root.join(folder))).unwrap_or_default();
        let on_disk: Vec<String> = names.iter().flat_map(|name| paths::clean(&format!("./{folder}/{name}"))).collect();
        let is_wanted = |path: &&String| {
            paths::folder(path) == folder
                && paths::extension(path) == extension
                && !paths::is_clutter(paths::file_name(path))
        };
        let found: BTreeSet<&String> = self.known.keys().chain(&on_disk).filter(is_wanted).collect();
        found.into_iter().filter(|path| self.exists(path)).cloned().collect()
    }

    /// The folders at the top of the game's own, in order.
    pub fn top_folders(&self) -> Vec<String> {
        self.root().map(disk::folder_names).unwrap_or_default()
    }

    pub fn exists(&self, path: &str) -> bool {
        paths::clean(path).is_some_and(|path| self.entry(&path) != Entry::Missing)
    }

    pub fn bytes(&self, path: &str) -> Result<Arc<[u8]>, Problem> {
        self.contents(path)?.peek()
    }

    /// A file that is there, to be read when it is needed.
    pub fn contents(&self, path: &str) -> Result<Contents, Problem> {
        let path = inside(path)?;
        match self.entry(&path) {
            Entry::Missing => Err(Problem::in_file(&path, self.missing(&path))),
            entry @ Entry::Deferred(_) => Ok(Contents { path, entry }),
            entry => {
                let contents = Contents { path, entry };
                contents.peek().map(|_| contents)
            }
        }
    }

    /// The other files that have the name of `path`, but for its extension.
    pub fn namesakes(&self, path: &str) -> Vec<String> {
        let is_namesake =
            |other: &String| other != path && paths::without_extension(other) == paths::without_extension(path);
        self.list(paths::folder(path), "").into_iter().filter(is_namesake).collect()
    }

    /// The file's text, from UTF-8 or UTF-16, with no byte order mark and with `\n` ending its lines.
    pub fn text(&self, path: &str) -> Result<String, Problem> {
        encoding::decode(path, &self.bytes(path)?)
    }

    /// The text that `problem`'s line is a line of.
    pub fn source_of(&self, problem: &Problem) -> Option<String> {
        problem.old_source.as_deref().map(str::to_owned).or_else(|| self.text(&problem.file).ok())
    }

    /// These files after `changes`. The disk is left alone.
    pub fn changed(&self, changes: &[Change]) -> Result<Files, Problem> {
        let mut files = self.clone();
        let known = Arc::make_mut(&mut files.known);
        for change in changes {
            let path = inside(&change.path)?;
            match &change.bytes {
                Some(bytes) if **bytes == *TOO_LARGE || bytes.len() > disk::limit(&path) => {
                    known.insert(path, Entry::TooLarge)
                }
                Some(bytes) => known.insert(path, Entry::Bytes(bytes.clone())),
                None if disk::is_read_up_front(&path) => known.remove(&path),
                None => known.insert(path, Entry::Missing),
            };
        }
        Ok(files)
    }

    /// The files that were read up front, and those that have been used since.
    pub fn paths_read(&self) -> BTreeSet<String> {
        let late = self.late();
        let read = self
            .known
            .iter()
            .chain(late.iter())
            .filter(|(_, entry)| matches!(entry, Entry::Bytes(_) | Entry::Deferred(_)));
        read.map(|(path, _)| path.clone()).collect()
    }

    /// The changes that turn these files into `newer`, leaving out scenes, which play does not read.
    pub fn changes_to(&self, newer: &Files) -> Vec<Change> {
        // Nearly all are the same, and stepping through both lists finds those without looking each one up.
        let (mut paths, mut old) = (BTreeSet::new(), self.known.iter().peekable());
        for file in newer.known.iter() {
            paths.extend(std::iter::from_fn(|| old.next_if(|(path, _)| *path < file.0)).map(|(path, _)| path));
            if old.next_if_eq(&file).is_none() {
                paths.insert(file.0);
            }
        }
        paths.extend(old.map(|(path, _)| path));
        let change = |path: &String| {
            let entry = newer.entry(path);
            (entry != self.entry(path)).then(|| Change { path: path.clone(), bytes: entry.into_changed_bytes() })
        };
        paths.into_iter().filter(|path| !paths::is_scene_file(path)).filter_map(change).collect()
    }

    /// Runs `make`, and also returns each path that it looked at, with what was there.
    pub(super) fn noting<T>(&self, make: impl FnOnce(&Files) -> T) -> (T, Consulted) {
        let notes = Arc::<Mutex<Consulted>>::default();
        let made = make(&Files { notes: Some(Arc::clone(&notes)), ..self.clone() });
        let consulted = std::mem::take(&mut *notes.lock().unwrap_or_else(PoisonError::into_inner));
        consulted.iter().for_each(|(path, entry)| self.note(path, entry));
        (made, consulted)
    }

    fn note(&self, path: &str, entry: &Entry) {
        let Some(notes) = &self.notes else { return };
        let mut notes = notes.lock().unwrap_or_else(PoisonError::into_inner);
        if notes.iter().all(|(other, _)| other != path) {
            notes.push((path.to_owned(), entry.clone()));
        }
    }

    pub(super) fn entry(&self, path: &str) -> Entry {
        let entry = match (self.known.get(path), self.root()) {
            (Some(entry), _) => entry.clone(),
            (None, Some(root)) if !disk::is_read_up_front(path) => {
                self.late().entry(path.to_owned()).or_insert_with(|| disk::read(root, path)).clone()
            }
            (None, _) => Entry::Missing,
        };
        self.note(path, &entry);
        entry
    }

    pub(super) fn known_paths(&self) -> impl Iterator<Item = &String> {
        self.known.keys()
    }

    pub(super) fn late(&self) -> MutexGuard<'_, BTreeMap<String, Entry>> {
        self.late.lock().unwrap_or_else(PoisonError::into_inner)
    }

    fn missing(&self, path: &str) -> String {
        let folder = paths::folder(path);
        let neighbours = self.known.iter().filter(|(other, entry)| {
            paths::folder(other).to_lowercase() == folder.to_lowercase() && **entry != Entry::Missing
        });
        let neighbours: Vec<&str> = neighbours.map(|(other, _)| other.as_str()).collect();
        let name = paths::file_name(path);
        let recased = neighbours.iter().find(|other| other.to_lowercase() == path.to_lowercase());
        let names = neighbours.iter().map(|other| paths::file_name(other));
        match recased.map(|other| other.to_string()).or_else(|| spelling::nearest(name, names)) {
            Some(other) => format!("no such file (did you mean \"{other}\"?)"),
            None => "no such file".to_owned(),
        }
    }
}

fn inside(path: &str) -> Result<String, Problem> {
    paths::clean(path).ok_or_else(|| Problem::new(paths::outside(path)))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::assets::write_file;

    fn game(paths: &[&str]) -> tempfile::TempDir {
        let folder = tempfile::tempdir().unwrap();
        for path in paths {
            write_file(&folder.path().join(path), path.as_bytes()).unwrap();
        }
        folder
    }

    #[test]
    fn lists_skip_clutter_and_other_games() {
        let folder = game(&[
            "scripts/b.lua",
            "scripts/a/é.LUA",
            "scripts/.#b.lua",
            "scripts/b.lua~",
            "scripts/.git/c.lua",
            "tests/a.lua",
            "tests/run.rec",
            "tests/other/scripts/a.lua",
            "tests/other/b.lua",
        ]);
        let files = Files::open(folder.path()).unwrap();
        assert_eq!(files.list("scripts", "lua"), ["scripts/a/é.LUA", "scripts/b.lua"]);
        assert_eq!(files.list("tests", "lua"), ["tests/a.lua"]);
        assert_eq!(files.list("tests", "rec"), ["tests/run.rec"]);
    }

    #[test]
    fn a_snapshot_never_sees_later_changes() {
        let folder = game(&["scripts/a.lua", "maps/a.tmx"]);
        let old = Files::open(folder.path()).unwrap();
        assert_eq!(old.text("maps/a.tmx").unwrap(), "maps/a.tmx");
        for path in ["scripts/a.lua", "scripts/new.lua", "maps/a.tmx"] {
            write_file(&folder.path().join(path), b"later").unwrap();
        }
        let deleted = |path: &str| Change { path: path.into(), bytes: None };
        let new = old.changed(&[deleted("maps/a.tmx"), deleted("scripts/a.lua")]).unwrap();
        assert!(!new.exists("maps/a.tmx") && !new.exists("scripts/a.lua") && !old.exists("scripts/new.lua"));
        assert_eq!(old.text("scripts/a.lua").unwrap(), "scripts/a.lua");
        assert_eq!(old.text("maps/a.tmx").unwrap(), "maps/a.tmx");
    }

    #[test]
    fn changes_lead_from_one_snapshot_to_another_and_leave_out_scenes() {
        let kept = [("content/same.txt", "1"), ("scripts/same.lua", "1")];
        let with = |own: [(&'static str, &'static str); 4]| Files::from_memory(own.into_iter().chain(kept));
        // Each has a path before all of the other's, or after them all.
        let old = with([("content/a.txt", "1"), ("scripts/b.lua", "1"), ("tests/it.lua", "1"), ("tests/x.txt", "1")]);
        let new = with([("scripts/b.lua", "2"), ("scripts/c.lua", "2"), ("tests/it.lua", "2"), ("vendor/z.lua", "2")]);
        let shown = |from: &Files, to: &Files| {
            let text = |bytes: Arc<[u8]>| String::from_utf8_lossy(&bytes).into_owned();
            let show = |Change { path, bytes }| format!("{path}={}", bytes.map_or("gone".into(), text));
            from.changes_to(to).into_iter().map(show).collect::<Vec<_>>().join(" ")
        };
        assert_eq!(
            shown(&old, &new),
            "content/a.txt=gone scripts/b.lua=2 scripts/c.lua=2 tests/x.txt=gone vendor/z.lua=2"
        );
        assert_eq!(
            shown(&new, &old),
            "content/a.txt=1 scripts/b.lua=1 scripts/c.lua=gone tests/x.txt=1 vendor/z.lua=gone"
        );
        assert_eq!(shown(&old.changed(&old.changes_to(&new)).unwrap(), &new), "");
    }

    #[test]
    fn huge_files_and_paths_that_leave_are_refused_by_name() {
        let folder = game(&["game/content/small.txt", "outside.txt"]);
        let root = folder.path().join("game");
        std::fs::File::create(root.join("content/big.txt")).unwrap().set_len(65 << 20).unwrap();
        let files = Files::open(&root).unwrap();
        let refusal = |path| files.bytes(path).unwrap_err().to_string();
        assert_eq!(refusal("content/big.txt"), "content/big.txt: the file is over the limit of 64 MiB");
        let edited = Files::default().changed(&Files::default().changes_to(&files)).unwrap();
        assert_eq!(edited.bytes("content/big.txt"), files.bytes("content/big.txt"));
        assert_eq!(refusal("../outside.txt"), "\"../outside.txt\" is outside the game's folder");
        assert!(refusal("content/smal.txt").ends_with("(did you mean \"small.txt\"?)"));
        assert!(files.changed(&[Change { path: "../x".into(), bytes: None }]).is_err());
    }

    #[cfg(unix)]
    #[test]
    fn links_and_pipes_neither_leave_nor_hang() {
        use std::os::unix::fs::symlink;
        let folder = game(&["game/scripts/a.lua", "outside.lua"]);
        let scripts = folder.path().join("game/scripts");
        symlink("../../outside.lua", scripts.join("out.lua")).unwrap();
        symlink(".", scripts.join("again")).unwrap();
        symlink("self.lua", scripts.join("self.lua")).unwrap();
        assert!(std::process::Command::new("mkfifo").arg(scripts.join("pipe.lua")).status().unwrap().success());
        let files = Files::open(&folder.path().join("game")).unwrap();
        assert_eq!(files.list("scripts", "lua").len(), 4);
        for (name, cause) in [("out", "outside"), ("pipe", "ordinary"), ("self", "cannot read")] {
            assert!(files.bytes(&format!("scripts/{name}.lua")).unwrap_err().message.contains(cause), "{name}");
        }
    }
}
