//! The thread that reads the folder again once an edit has settled.

use super::watches::Watches;
use crate::assets::disk::{self, Entry, Stamp};
use crate::assets::listing::Listing;
use crate::assets::{Files, paths};
use notify::{Event, EventKind, event::ModifyKind};
use std::collections::{BTreeMap, BTreeSet, HashMap, HashSet};
use std::path::{Path, PathBuf};
use std::sync::mpsc::{Receiver, RecvTimeoutError, Sender};
use std::sync::{Mutex, PoisonError};
use std::time::{Duration, Instant};

/// An edit is over when nothing has happened for this long.
const QUIET: Duration = Duration::from_millis(10);
/// How long a file may stay empty or gone, in the middle of an edit, before that is taken for the result.
const PATIENCE: Duration = Duration::from_millis(120);
/// Files that never stop changing hold the others up no longer than this.
const LONGEST_WAIT: Duration = Duration::from_millis(200);
/// How often every file is looked at where there are no events: the shortest interval, and the time for each file.
const POLLING: (Duration, Duration) = (Duration::from_millis(100), Duration::from_micros(100));
/// The same where events seem to work. Network and container mounts accept a watch, and then send no events.
const SAFETY: (Duration, Duration) = (Duration::from_millis(500), Duration::from_millis(2));
/// Some file systems keep times no finer than this, so a younger file can change and keep its stamp.
const CLOCK_GRAIN: Duration = Duration::from_secs(2);

/// Every file that the game reads, as it is on disk.
pub type View = BTreeMap<String, Entry>;

pub enum Signal {
    Event(Event),
    Look,
    Stop,
}

pub struct Scanner {
    root: PathBuf,
    files: Files,
    inbox: Receiver<Signal>,
    watches: Watches,
    read: HashMap<String, (Option<Stamp>, Entry)>,
    /// The files that events have named since the last settled view. None when all must be looked at.
    named: Option<BTreeSet<String>>,
    /// The folders that the last full scan searched. None if it met a link, as an event names only one of a file's paths.
    folders: Option<HashSet<String>>,
    /// Whether any event has come since the last settled view.
    heard: bool,
    stopped: bool,
}

impl Scanner {
    pub fn new(files: &Files, inbox: Receiver<Signal>, events: Option<Sender<Signal>>) -> Option<Scanner> {
        let root = files.root()?.to_owned();
        let watcher = events.and_then(|events| {
            let forward = move |event: notify::Result<Event>| match event {
                // Our own reads raise these.
                Ok(event) if event.kind.is_access() => {}
                event => drop(events.send(event.map_or(Signal::Look, Signal::Event))),
            };
            notify::recommended_watcher(forward).ok()
        });
        let watches = Watches::new(watcher);
        let (read, named, folders) = Default::default();
        Some(Scanner { root, files: files.clone(), inbox, watches, read, named, folders, heard: false, stopped: false })
    }

    pub fn run(mut self, found: &Mutex<Option<View>>) {
        let (mut last, mut is_silent) = (None, false);
        while !self.stopped {
            let view = self.settled_view(last.as_ref());
            let count = view.len() as u32;
            if last.as_ref() != Some(&view) {
                is_silent = last.is_some() && !self.heard;
                *found.lock().unwrap_or_else(PoisonError::into_inner) = Some(view.clone());
                last = Some(view);
            }
            (self.named, self.heard) = (Some(BTreeSet::new()), false);
            let (shortest, for_each) = if self.watches.failed || is_silent { POLLING } else { SAFETY };
            if !self.wait(shortest.max(for_each * count)) {
                self.named = None;
            }
        }
    }

    /// Scans until two scans a quiet moment apart agree, and no file seems to be in the middle of an edit.
    fn settled_view(&mut self, last: Option<&View>) -> View {
        let start = Instant::now();
        let mut view = self.scan(last);
        let mut changed = start;
        while !self.stopped && start.elapsed() < LONGEST_WAIT && last != Some(&view) {
            if self.wait(QUIET) {
                changed = Instant::now();
                continue;
            }
            let next = self.scan(Some(&view));
            let unfinished = |(path, old): (&String, &Entry)| has_bytes(Some(old)) && !has_bytes(next.get(path));
            if next != view {
                changed = Instant::now();
            } else if changed.elapsed() >= PATIENCE || !last.into_iter().flatten().any(unfinished) {
                return view;
            }
            view = next;
        }
        if last == Some(&view) { view } else { self.scan(Some(&view)) }
    }

    /// Returns true as soon as something may have changed, or false after `time`.
    fn wait(&mut self, time: Duration) -> bool {
        let deadline = Instant::now() + time;
        while !self.stopped && Instant::now() < deadline {
            match self.inbox.recv_timeout(deadline.saturating_duration_since(Instant::now())) {
                Ok(Signal::Event(event)) if !self.note(&event) => {}
                Ok(signal @ (Signal::Event(_) | Signal::Look)) => {
                    self.named.take_if(|_| matches!(signal, Signal::Look));
                    self.heard = true;
                    return true;
                }
                Ok(Signal::Stop) | Err(RecvTimeoutError::Disconnected) => self.stopped = true,
                Err(RecvTimeoutError::Timeout) => break,
            }
        }
        false
    }

    /// Returns whether the event is about the game.
    fn note(&mut self, event: &Event) -> bool {
        if matches!(event.kind, EventKind::Create(_) | EventKind::Remove(_) | EventKind::Modify(ModifyKind::Name(_))) {
            event.paths.iter().for_each(|path| self.watches.forget(path));
        }
        let relative = |path: &PathBuf| Some(path.strip_prefix(&self.root).ok()?.to_string_lossy().replace('\\', "/"));
        let paths: Option<Vec<String>> = event.paths.iter().map(relative).collect();
        let Some(paths) = paths.filter(|paths| !paths.is_empty() && !event.need_rescan()) else {
            self.named = None;
            return true;
        };
        let mut concerns_game = false;
        for path in paths {
            // Windows has no ctime, so an edit that restores the modified time keeps its stamp. Forget it, to force a
            // read.
            if let Some((stamp, _)) = self.read.get_mut(&path) {
                *stamp = None;
            }
            if disk::is_in_game_folders(&path)
                || self.files.late().keys().any(|late| *late == path || paths::below(&path, late).is_some())
            {
                concerns_game = true;
                self.named.iter_mut().for_each(|named| _ = named.insert(path.clone()));
            }
        }
        concerns_game
    }

    /// The folder as it is now. If events have named only plain files since `before`, only those are looked at.
    fn scan(&mut self, before: Option<&View>) -> View {
        let is_plain_file = |folders: &HashSet<String>, path: &String| {
            let is_file_or_gone = self.root.join(path).symlink_metadata().ok().is_none_or(|found| found.is_file());
            let is_listed = disk::is_read_up_front(path) && folders.contains(paths::folder(path));
            is_file_or_gone && (is_listed && !folders.contains(path) || self.files.late().contains_key(path))
        };
        let named = self.named.as_ref().zip(self.folders.as_ref());
        let named = named.filter(|(named, folders)| named.iter().all(|path| is_plain_file(folders, path)));
        let Some(((named, _), before)) = named.zip(before) else { return self.scan_all() };
        let mut view = before.clone();
        for path in named.clone() {
            match self.current(&path) {
                Entry::Missing if disk::is_read_up_front(&path) => view.remove(&path),
                entry => view.insert(path, entry),
            };
        }
        view
    }

    fn scan_all(&mut self) -> View {
        self.watches.add_root(&self.root);
        let listing = Listing::of_game(&self.root, &mut |folder| self.watches.add(folder));
        let mut paths = listing.files;
        self.folders = (!listing.has_links).then_some(listing.folders);
        let late: Vec<String> = self.files.late().keys().cloned().collect();
        for path in late {
            let folder = self.root.join(&path).ancestors().skip(1).find_map(|folder| folder.canonicalize().ok());
            folder.iter().filter(|folder| folder.starts_with(&self.root)).for_each(|folder| self.watches.add(folder));
            paths.insert(path);
        }
        self.read.retain(|path, _| paths.contains(path));
        paths.into_iter().map(|path| (self.current(&path), path)).map(|(entry, path)| (path, entry)).collect()
    }

    /// Reads a file unless its stamp shows that it is as it was.
    fn current(&mut self, path: &str) -> Entry {
        let stamp = settled_stamp(&self.root.join(path));
        let old = match self.read.get(path) {
            Some((known, entry)) if stamp.is_some() && *known == stamp => return entry.clone(),
            Some((_, entry)) => entry.clone(),
            None => self.files.entry(path),
        };
        let is_untouched = matches!(&old, Entry::Deferred(file) if file.is_as_found());
        let new = if is_untouched { old.clone() } else { disk::read(&self.root, path) };
        // Keeping the old copy of equal bytes shares its memory, and makes later comparisons instant.
        let entry = if new == old { old } else { new };
        let stamp = stamp.filter(|_| !matches!(entry, Entry::Refused(_)));
        self.read.insert(path.to_owned(), (stamp, entry.clone()));
        entry
    }
}

fn has_bytes(entry: Option<&Entry>) -> bool {
    matches!(entry, Some(Entry::Bytes(bytes)) if !bytes.is_empty()) || matches!(entry, Some(Entry::Deferred(_)))
}

/// `None` for a file too young for its stamp to be trusted.
fn settled_stamp(path: &Path) -> Option<Stamp> {
    let age = |(_, _, touched): &Stamp| touched.elapsed().unwrap_or_else(|early| early.duration());
    disk::stamp(path).filter(|stamp| age(stamp) > CLOCK_GRAIN)
}
