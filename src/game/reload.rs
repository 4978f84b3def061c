//! Putting edited files in force between two ticks.

use super::Game;
use super::load::{LevelSource, Plan};
use crate::assets::{Change, Files};
use crate::base::Problem;
use crate::saves::Disk;
use crate::state::Edits;
use std::collections::BTreeSet;

/// What is still wrong after an edit that took effect.
#[derive(Debug, Default)]
pub struct Reloaded {
    /// An earlier edit of another file is still broken, and not in force.
    pub still_broken: Option<Problem>,
    /// The first error in a handler that the reload ran, such as `on_reload`.
    pub handler_error: Option<Problem>,
}

impl Game {
    /// Puts an edit in force, together with any earlier ones that were waiting on it. If those are still broken it
    /// goes ahead without them. On an error the game is as it was.
    pub fn reload(&mut self, changes: &[Change], disk: &Disk) -> Result<Reloaded, Problem> {
        let Edits { latest, waiting } = self.edits();
        let latest = latest.changed(changes)?;
        let these: BTreeSet<String> = changes.iter().map(|change| change.path.clone()).collect();
        let all = &waiting | &these;
        self.state().edits.replace(Edits { latest: latest.clone(), waiting: all.clone() });

        let only_these = self.content().files.changed(changes);
        let mut load = |files, changed| self.writing_to(disk, |game| game.load(game.plan_for(files, changed)));
        let (handlers, still_broken) = match load(latest, &all) {
            Ok(handlers) => (handlers, None),
            Err(problem) if all == these => return Err(problem),
            Err(problem) => match only_these.and_then(|files| load(files, &these)) {
                Ok(handlers) => (handlers, Some(problem)),
                Err(own) => return Err(if these.contains(&own.file) { own } else { problem }),
            },
        };
        self.state().edits.borrow_mut().waiting.retain(|path| still_broken.is_some() && !these.contains(path));
        Ok(Reloaded { still_broken, handler_error: handlers.err() })
    }

    /// The tasks, timers and closures whose code an edit has replaced: who has each, and how many steps ago it began.
    /// For one that began with the level, that counts the step which loaded the level.
    pub fn outdated(&self) -> Vec<(String, usize)> {
        self.script.outdated().unwrap_or_default()
    }

    /// If a task or a closure's timer has failed in the last step, how many steps ago it began, counted likewise.
    pub fn failed_task(&self) -> Option<usize> {
        let failed = self.state().level.borrow().old_code.failed;
        failed.map(|birth| self.script.steps_since(birth))
    }

    fn plan_for(&self, files: Files, changed: &BTreeSet<String>) -> Plan {
        let touches = |prefixes: &[&str]| {
            changed.iter().any(|path| prefixes.iter().any(|prefix| path.to_lowercase().starts_with(prefix)))
        };
        let content = self.content();
        let stale = content.level.as_ref().filter(|level| {
            let own_file = level.files.iter().any(|path| changed.contains(path));
            !level.name.is_empty() && (own_file || touches(&["content/game.", "content/levels/"]))
        });
        Plan {
            files: Some(files),
            changed: changed.clone(),
            runs_scripts: touches(&["scripts/", "vendor/", "content/data/"]),
            level: stale.map(|level| LevelSource::Named(level.name.clone())),
            entry: None,
        }
    }
}
