//! A level's start as plain data, from which a new game can play the same.

use super::{Game, LevelSource, Options};
use crate::assets::Files;
use crate::base::{Data, Problem};
use crate::saves::Saves;
use crate::script::Outside;
use crate::sim::input::InputFrame;
use crate::sim::world::Id;
use std::collections::BTreeSet;

/// All that reaches a level from the play before it, but for the files.
#[derive(Clone, Debug, PartialEq)]
pub struct Start {
    /// `None` before the first level.
    pub level: Option<String>,
    pub args: Data,
    pub game: Data,
    pub seed: i64,
    /// In the order that they took their bits.
    pub groups: Vec<String>,
    pub next_id: Id,
    /// What `on_spawn` sees held.
    pub input: InputFrame,
    /// The saves and remembered bindings.
    pub records: Saves,
    /// Of the sound buses.
    pub volumes: [f64; 3],
}

/// The files in force, and the saves that are broken and wait for a fix.
#[derive(Clone, Debug)]
pub struct Edition {
    pub in_force: Files,
    pub saved: Files,
    pub waiting: BTreeSet<String>,
}

impl From<Files> for Edition {
    fn from(files: Files) -> Edition {
        Edition { in_force: files.clone(), saved: files, waiting: BTreeSet::new() }
    }
}

impl Game {
    /// A new game as the one that gave `start` was then, and the first error in the handlers that the start ran.
    pub fn from_start(start: &Start, edition: &Edition, options: Options) -> Result<(Game, Option<Problem>), Problem> {
        let game = Game::blank(
            edition.in_force.clone(),
            Options { seed: start.seed, ..options },
            Outside::replaying(start.records.clone()),
        )?;
        game.host().jukebox.borrow_mut().volumes = start.volumes;
        game.saved_files.replace(edition.saved.clone());
        game.waiting_paths.replace(edition.waiting.clone());
        for name in &start.groups {
            game.host().state.world.borrow_mut().groups.bit(name).map_err(Problem::new)?;
        }
        let tiles = game.world().groups.tiles();
        game.host().state.world.borrow_mut().tiles_group = tiles;
        game.host().state.world.borrow_mut().next_id = start.next_id;
        game.host().input.set(start.input);
        game.script.replace_game(&start.game)?;
        let Some(level) = &start.level else {
            game.load_scripts(start.seed)?;
            return Ok((game, None));
        };
        let started = game.start_seeded(&LevelSource::Named(level.clone()), &start.args, Some(start.seed));
        game.host().outside.borrow_mut().take_arrivals();
        match started {
            Err(problem) if game.last_start.borrow().is_none() => Err(problem),
            result => Ok((game, result.err())),
        }
    }

    /// Has a game that was rebuilt in silence go on in place of `other`, printing and saving as it did.
    pub fn take_over_from(&self, other: &Game) {
        let (host, others) = (self.host(), other.host());
        host.captured_output.swap(&others.captured_output);
        host.outside.borrow_mut().take_folder_of(&mut others.outside.borrow_mut());
        host.jukebox.borrow_mut().skip_cues();
        self.take_warnings();
    }

    /// The start of the level, once, if one has started since the last call.
    pub fn take_start(&self) -> Option<Start> {
        self.last_start.take()
    }

    pub fn edition(&self) -> Edition {
        let waiting = self.waiting_paths.borrow().clone();
        Edition { in_force: self.content().files, saved: self.saved_files(), waiting }
    }

    /// Called once the scripts have loaded, and before any handler runs.
    pub(super) fn note_start(&self, level: Option<String>, args: Data, game: Data, seed: i64) {
        let (world, input) = (self.world(), self.host().input.get());
        let (groups, next_id) = (world.groups.names().to_vec(), world.next_id);
        let (records, volumes) = (self.host().outside.borrow().records().clone(), self.host().jukebox.borrow().volumes);
        self.last_start.replace(Some(Start { level, args, game, seed, groups, next_id, input, records, volumes }));
    }
}
