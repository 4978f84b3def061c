//! The thread that reads the folder again once an edit has settled.

use super::watches::Watches;
use crate::assets::disk::{self, Entry, Listing};
use crate::assets::{Files, paths};
use notify::{Event, EventKind, event::ModifyKind};
use std::collections::{BTreeMap, HashMap};
use std::path::{Path, PathBuf};
use std::sync::mpsc::{Receiver, RecvTimeoutError, Sender};
use std::sync::{Mutex, PoisonError};
use std::time::{Duration, Instant, SystemTime};

/// An edit is over when nothing has happened for this long.
const QUIET: Duration = Duration::from_millis(10);
/// How long a file may stay empty or gone, in the middle of an edit, before that is taken for the result.
const PATIENCE: Duration = Duration::from_millis(120);
/// Files that never stop changing hold the others up no longer than this.
const LONGEST_WAIT: Duration = Duration::from_millis(200);
const POLL_INTERVAL: Duration = Duration::from_millis(100);
/// Network and container mounts accept a watch and then say nothing.
const SAFETY_INTERVAL: Duration = Duration::from_millis(500);
/// Some file systems keep times no finer than this, so a younger file can change and keep its stamp.
const CLOCK_GRAIN: Duration = Duration::from_secs(2);

/// Every file that the game reads, as it is on disk.
pub type View = BTreeMap<String, Entry>;

pub enum Signal {
    Event(Event),
    Look,
    Stop,
}

/// What changes when a file does: its length, when it was written, and when it was last touched in any way.
type Stamp = (u64, SystemTime, SystemTime);

pub struct Scanner {
    root: PathBuf,
    files: Files,
    inbox: Receiver<Signal>,
    watches: Watches,
    read: HashMap<String, (Option<Stamp>, Entry)>,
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
        Some(Scanner { root, files: files.clone(), inbox, watches, read: HashMap::new(), stopped: false })
    }

    pub fn run(mut self, found: &Mutex<Option<View>>) {
        let mut last = None;
        while !self.stopped {
            let view = self.settled_view(last.as_ref());
            if last.as_ref() != Some(&view) {
                *found.lock().unwrap_or_else(PoisonError::into_inner) = Some(view.clone());
                last = Some(view);
            }
            self.wait(if self.watches.failed { POLL_INTERVAL } else { SAFETY_INTERVAL });
        }
    }

    /// Scans until two scans a quiet moment apart agree, and no file seems to be in the middle of an edit.
    fn settled_view(&mut self, last: Option<&View>) -> View {
        let start = Instant::now();
        let mut view = self.scan();
        let mut changed = start;
        while !self.stopped && start.elapsed() < LONGEST_WAIT && last != Some(&view) {
            if self.wait(QUIET) {
                changed = Instant::now();
                continue;
            }
            let next = self.scan();
            let unfinished = |(path, old): (&String, &Entry)| has_bytes(Some(old)) && !has_bytes(next.get(path));
            if next != view {
                changed = Instant::now();
            } else if changed.elapsed() >= PATIENCE || !last.into_iter().flatten().any(unfinished) {
                return view;
            }
            view = next;
        }
        if last == Some(&view) { view } else { self.scan() }
    }

    /// Returns true as soon as something may have changed, or false after `time`.
    fn wait(&mut self, time: Duration) -> bool {
        let deadline = Instant::now() + time;
        while !self.stopped && Instant::now() < deadline {
            match self.inbox.recv_timeout(deadline.saturating_duration_since(Instant::now())) {
                Ok(Signal::Event(event)) if !self.note(&event) => {}
                Ok(Signal::Event(_) | Signal::Look) => return true,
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
        let mut concerns_game = event.paths.is_empty();
        for path in &event.paths {
            let Ok(path) = path.strip_prefix(&self.root) else { return true };
            let path = path.to_string_lossy().replace('\\', "/");
            // Windows has no time of last touch, so there an edit that puts the old time back keeps the old stamp.
            if let Some((stamp, _)) = self.read.get_mut(&path) {
                *stamp = None;
            }
            concerns_game |= disk::is_in_game_folders(&path)
                || self.files.late().keys().any(|late| *late == path || paths::below(&path, late).is_some());
        }
        concerns_game
    }

    fn scan(&mut self) -> View {
        self.watches.add_root(&self.root);
        let mut paths = Listing::of_game(&self.root, &mut |folder| self.watches.add(folder)).files;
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
        let new = disk::read(&self.root, path);
        // Keeping the old copy of equal bytes shares its memory, and makes later comparisons instant.
        let entry = if new == old { old } else { new };
        let stamp = stamp.filter(|_| !matches!(entry, Entry::Refused(_)));
        self.read.insert(path.to_owned(), (stamp, entry.clone()));
        entry
    }
}

fn has_bytes(entry: Option<&Entry>) -> bool {
    matches!(entry, Some(Entry::Bytes(bytes)) if !bytes.is_empty())
}

/// `None` for a file too young for its stamp to be trusted.
fn settled_stamp(path: &Path) -> Option<Stamp> {
    let metadata = path.metadata().ok()?;
    let written = metadata.modified().ok()?;
    #[cfg(unix)]
    let touched = {
        use std::os::unix::fs::MetadataExt;
        SystemTime::UNIX_EPOCH + Duration::new(metadata.ctime().try_into().ok()?, metadata.ctime_nsec() as u32)
    };
    #[cfg(not(unix))]
    let touched = written;
    let age = touched.elapsed().unwrap_or_else(|early| early.duration());
    (age > CLOCK_GRAIN).then_some((metadata.len(), written, touched))
}
