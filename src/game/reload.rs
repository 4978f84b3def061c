//! Putting saved files in force between two ticks.

use super::{Game, LevelSource};
use crate::assets::{Change, Files, paths};
use crate::base::Problem;
use crate::level::{self, Level};
use crate::script::Content;
use crate::sim::world::Handler;
use std::collections::BTreeSet;
use std::rc::Rc;

/// What is still wrong after a save that took effect.
#[derive(Debug, Default)]
pub struct Reloaded {
    /// An earlier save of another file is still broken, and not in force.
    pub still_broken: Option<Problem>,
    /// The first error in a handler that the reload ran, such as `on_reload`.
    pub handler_error: Option<Problem>,
}

/// A reload that has been checked, and is ready to take effect.
struct Prepared {
    scripts: bool,
    level: Option<Rc<Level>>,
}

impl Game {
    /// Puts a save in force, together with any earlier ones that were waiting on it. If those are still broken it
    /// goes ahead without them. On an error the game is as it was.
    pub fn reload(&self, changes: &[Change]) -> Result<Reloaded, Problem> {
        let saved = self.saved_files().changed(changes)?;
        self.saved_files.replace(saved.clone());
        let these: BTreeSet<String> = changes.iter().map(|change| change.path.clone()).collect();
        let all: BTreeSet<String> = self.waiting_paths.take().union(&these).cloned().collect();
        self.waiting_paths.replace(all.clone());

        let (prepared, still_broken) = match self.prepare(saved, &all) {
            Ok(prepared) => (prepared, None),
            Err(problem) if all == these => return Err(problem),
            Err(problem) => match self.content().files.changed(changes).and_then(|files| self.prepare(files, &these)) {
                Ok(prepared) => (prepared, Some(problem)),
                Err(own) => return Err(if these.contains(&own.file) { own } else { problem }),
            },
        };
        self.waiting_paths.borrow_mut().retain(|path| still_broken.is_some() && !these.contains(path));
        Ok(Reloaded { still_broken, handler_error: self.commit(prepared).err() })
    }

    fn prepare(&self, files: Files, paths: &BTreeSet<String>) -> Result<Prepared, Problem> {
        let touches = |prefixes: &[&str]| {
            paths.iter().any(|path| prefixes.iter().any(|prefix| path.to_lowercase().starts_with(prefix)))
        };
        self.all_or_nothing(|| {
            let Content { level, pictures: previous, .. } = self.content();
            self.host().content.replace(Content { level: level.clone(), ..Content::load(files)? });
            let scripts = touches(&["scripts/", "content/data/"]);
            if scripts {
                check_data(&self.content().files, paths)?;
                self.script.draft_scripts()?;
            }
            self.check_lost_sprites(&previous, paths, scripts)?;
            let is_stale = |level: &Rc<Level>| {
                let own_file = level.files.iter().any(|path| paths.contains(path));
                !level.name.is_empty() && (own_file || touches(&["content/game.", "content/levels/"]))
            };
            let level = level.filter(is_stale).map(|level| self.read_level(&LevelSource::Named(level.name.clone())));
            let level = level.transpose()?;
            if let Some(level) = level.clone().or(self.content().level) {
                self.dress(&level, &previous)?;
            }
            Ok(Prepared { scripts, level })
        })
    }

    fn commit(&self, prepared: Prepared) -> Result<(), Problem> {
        let (host, content) = (self.host(), self.content());
        content.settings.warnings.iter().for_each(|warning| host.warn(warning.clone()));
        host.state.world.borrow_mut().gravity = content.settings.gravity;
        host.state.world.borrow_mut().rules.api = content.settings.api;
        if content.level.is_none() {
            host.state.world.borrow_mut().replace_terrain(Level::void(&content.settings).terrain);
            self.script.describe_level()?;
        }
        self.adopt_media();
        if let Some(request) = self.refused_level.take() {
            host.next_level.borrow_mut().get_or_insert(request);
        }
        if prepared.scripts {
            self.script.adopt_draft()?;
        }
        let survivors: Vec<_> = self.world().oldest_first().into_iter().map(|slot| self.world().handle(slot)).collect();
        let edited = content.level.zip(prepared.level).map_or(Ok(()), |(old, new)| self.edit_level(&old, &new));
        let told = self.script.on_stage(|stage| {
            for handle in survivors.into_iter().filter(|_| prepared.scripts) {
                let living = self.world().find(handle).filter(|&slot| self.world().identity(slot).alive);
                if let Some(slot) = living {
                    stage.tell(slot, Handler::Reload, &[]);
                }
            }
        });
        edited.and(told)
    }
}

/// Reads the data files among `saved`, since one that only handlers read would otherwise fail later, in play.
fn check_data(files: &Files, saved: &BTreeSet<String>) -> Result<(), Problem> {
    let present = ["yaml", "yml"].into_iter().flat_map(|extension| files.list("content/data", extension));
    present
        .filter(|path| saved.contains(path))
        .try_for_each(|path| level::data(files, paths::without_extension(&path["content/data/".len()..])).map(drop))
}
