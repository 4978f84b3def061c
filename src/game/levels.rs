//! Starting a level, and changing the current one under the game in progress.

use super::Game;
use crate::base::{Data, Problem};
use crate::level::{self, Level, Placement};
use crate::sim::physics::refresh_ground;
use crate::sim::world::{Role, Slot};
use rustc_hash::{FxHashMap, FxHashSet};
use std::collections::VecDeque;
use std::rc::Rc;

pub enum LevelSource {
    Named(String),
    /// A scene's own map.
    Inline {
        map: String,
        legend: Data,
    },
}

impl Game {
    /// The level that play begins in: `start` in `game.yaml`, else the first by name, if there is any.
    pub fn first_level(&self) -> Option<String> {
        let content = self.content();
        content.settings.start.clone().or_else(|| level::names(&content.files).into_iter().next())
    }

    /// Runs the scripts afresh and starts a level. If the scripts or the level are at fault, nothing changes.
    pub fn start_level(&self, source: &LevelSource, args: &Data) -> Result<(), Problem> {
        self.start_seeded(source, args, None)
    }

    /// As [`Game::start_level`]. With no `seed`, the level takes one from the random numbers so far.
    pub fn start_seeded(&self, source: &LevelSource, args: &Data, seed: Option<i64>) -> Result<(), Problem> {
        let (script, host) = (&self.script, self.host());
        // A replay has only the plain data, so shared tables and metatables must not carry over in play either.
        let game = script.game_data()?;
        script.replace_game(&game)?;
        let level = self.all_or_nothing(|| {
            script.draft_scripts()?;
            let level = self.read_level(source)?;
            self.dress(&level, &self.content().pictures).map(|()| level)
        });
        script.settle_game(level.is_ok())?;
        let level = level?;
        let seed = seed.map_or_else(|| script.next_seed(), Ok)?;
        script.reseed(seed)?;
        let removed = host.state.world.borrow_mut().restart(level.terrain.clone());
        script.unlink(removed)?;
        script.adopt_draft()?;
        host.next_level.take();
        host.tile_edits.take();
        host.clear_show();
        self.refused_level.take();
        self.put_in_force(&level)?;
        self.note_start(Some(level.name.clone()), args.clone(), game, seed);
        let spawned = script.place(&level.placements.iter().collect::<Vec<_>>());
        let announced = script.announce_level(&level.name, args);
        host.show.borrow_mut().camera.cut();
        host.aim_camera();
        spawned.and(announced)
    }

    /// Starts the level that `world.load` has asked for, if any.
    pub(super) fn start_requested_level(&self) -> Result<(), Problem> {
        let Some((name, args)) = self.host().next_level.take() else { return Ok(()) };
        self.refused_level.replace(Some((name.clone(), args.clone())));
        self.start_level(&LevelSource::Named(name), &args)
    }

    pub(super) fn read_level(&self, source: &LevelSource) -> Result<Rc<Level>, Problem> {
        let (content, types) = (self.content(), self.script.type_names()?);
        let level = match source {
            LevelSource::Named(name) => level::load(&content.files, &content.settings, name, &types)?,
            LevelSource::Inline { map, legend } => level::inline(map, legend, &content.settings, &types)?,
        };
        self.script.check_placements(&level.placements)?;
        Ok(Rc::new(level))
    }

    fn put_in_force(&self, level: &Rc<Level>) -> Result<(), Problem> {
        level.warnings.iter().for_each(|warning| self.host().warn(warning.clone()));
        self.host().content.borrow_mut().level = Some(level.clone());
        self.script.describe_level()
    }

    /// Applies what differs between two versions of the current level, and keeps the rest as play has left it.
    pub(super) fn edit_level(&self, old: &Level, new: &Rc<Level>) -> Result<(), Problem> {
        self.edit_terrain(old, new)?;
        self.put_in_force(new)?;
        let newcomers = self.edit_placements(old, new);
        self.remove_destroyed().and(self.script.place(&newcomers))
    }

    fn edit_terrain(&self, old: &Level, new: &Level) -> Result<(), Problem> {
        let (mut world, mut edits) = (self.host().state.world.borrow_mut(), self.host().tile_edits.borrow_mut());
        world.replace_terrain(new.terrain.clone());
        edits.retain(|&cell, _| old.terrain.tile(old.terrain.get(cell)) == new.terrain.tile(new.terrain.get(cell)));
        for (&cell, tile) in edits.iter() {
            world.set_tile_at(new.terrain.cell_rect(cell).min, tile.clone()).map_err(Problem::new)?;
        }
        for mover in world.roster(Role::Mover).to_vec() {
            refresh_ground(&mut world, mover.slot);
        }
        Ok(())
    }

    /// Destroys the entities whose placements have changed or gone, and returns the placements to spawn.
    fn edit_placements<'a>(&self, old: &Level, new: &'a Level) -> Vec<&'a Placement> {
        let before: FxHashMap<&str, &Placement> =
            old.placements.iter().map(|placement| (&*placement.key, placement)).collect();
        let is_unchanged =
            |placement: &&Placement| before.get(&*placement.key).is_some_and(|old| old.same_as(placement));
        let (unchanged, mut newcomers): (Vec<_>, Vec<_>) = new.placements.iter().partition(is_unchanged);
        let unchanged: FxHashSet<&str> = unchanged.iter().map(|placement| &*placement.key).collect();

        let placed = self.script.placed_entities().into_iter();
        let mut displaced: Vec<Slot> =
            placed.filter(|(key, _)| !unchanged.contains(&**key)).map(|(_, slot)| slot).collect();
        let mut world = self.host().state.world.borrow_mut();
        world.sort_by_age(&mut displaced);
        let mut kept: FxHashMap<String, VecDeque<Slot>> = FxHashMap::default();
        for slot in displaced {
            if world.identity(slot).keep_on_reload {
                kept.entry(world.type_name(slot).to_owned()).or_default().push_back(slot);
                // Until a placement claims it, perhaps in a later save, it goes by a name that none has.
                let name = format!("kept #{}", world.identity(slot).id);
                world.relations_mut(slot).placement = Some(name.into());
            } else {
                world.destroy(slot);
            }
        }
        newcomers.retain(|placement| {
            let heir = kept.get_mut(&placement.entity).and_then(VecDeque::pop_front);
            heir.map(|slot| world.relations_mut(slot).placement = Some(placement.key.as_str().into())).is_none()
        });
        newcomers
    }
}
