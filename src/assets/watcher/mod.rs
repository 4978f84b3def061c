//! Tells the game which files were edited.
//!
//! The system's events only say when to look. What changed is found by comparing contents, so it does not matter how
//! an editor saves, or that an event was lost.

mod scanner;
#[cfg(test)]
mod tests;
mod watches;

use super::disk::{self, Entry};
use super::{Change, Files};
use scanner::{Scanner, Signal, View};
use std::sync::mpsc::{self, Sender};
use std::sync::{Arc, Mutex, PoisonError};

pub struct Watcher {
    signals: Sender<Signal>,
    /// The folder as the scanner last found it, until a poll takes it.
    found: Arc<Mutex<Option<View>>>,
    /// How many files read on first use the scanner has been told of.
    late_files: usize,
}

impl Watcher {
    /// Watches the folder of `files`, if it has one. Where the system gives no events, it looks up to ten times a second.
    pub fn new(files: &Files) -> Watcher {
        Watcher::start(files, true)
    }

    fn start(files: &Files, use_events: bool) -> Watcher {
        let (signals, inbox) = mpsc::channel();
        let found = Arc::default();
        if let Some(scanner) = Scanner::new(files, inbox, use_events.then(|| signals.clone())) {
            let found = Arc::clone(&found);
            let thread = std::thread::Builder::new().name("watcher".to_owned());
            thread.spawn(move || scanner.run(&found)).expect("a thread can be started");
        }
        Watcher { signals, found, late_files: 0 }
    }

    /// How the folder differs from `files`, once an edit has settled; otherwise nothing. Never waits.
    pub fn poll(&mut self, files: &Files) -> Vec<Change> {
        let late_files = files.late().len();
        if std::mem::replace(&mut self.late_files, late_files) != late_files {
            self.signals.send(Signal::Look).ok();
        }
        let Some(view) = self.found.lock().unwrap_or_else(PoisonError::into_inner).take() else { return Vec::new() };
        let gone = files.known_paths().filter(|path| disk::is_read_up_front(path) && !view.contains_key(*path));
        let mut changes: Vec<Change> = gone.map(|path| Change { path: path.clone(), bytes: None }).collect();
        for (path, entry) in view {
            // Some systems lock a file while it is saved. The next look reads it.
            if entry != files.entry(&path) && !matches!(entry, Entry::Refused(_)) {
                changes.push(Change { path, bytes: entry.into_changed_bytes() });
            }
        }
        changes.sort_by(|a, b| a.path.cmp(&b.path));
        changes
    }
}

impl Drop for Watcher {
    fn drop(&mut self) {
        self.signals.send(Signal::Stop).ok();
    }
}
