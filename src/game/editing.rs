//! Changing the level and the scripts under a game in progress.

use super::Game;
use crate::base::Problem;
use crate::level::{Level, Placement};
use crate::sim::physics::refresh_ground;
use crate::sim::world::{Handler, Slot};
use crate::state::LevelState;
use rustc_hash::{FxHashMap, FxHashSet};
use std::collections::VecDeque;
use std::rc::Rc;

/// Rules for giving a new placement to an entity with `keep_on_reload`, by comparing it with the entity's old
/// placement. The best match comes first.
const CLAIMS: [fn(Option<&Placement>, &Placement) -> bool; 4] = [
    |old, new| old.is_some_and(|old| old.key == new.key && old.fields == new.fields),
    |old, new| old.is_some_and(|old| old.fields == new.fields),
    |old, new| old.is_some_and(|old| old.key == new.key),
    |_, _| true,
];

impl Game {
    /// Applies what differs between an `old` version of the level and the one in force, and keeps the rest as play has
    /// left it. Under `new_scripts` it then tells the entities that were there before.
    pub(super) fn update_world(&mut self, old: Option<Rc<Level>>, new_scripts: bool) -> Result<(), Problem> {
        let mut level = self.state().level.borrow_mut();
        let LevelState { next, refused, .. } = &mut *level;
        *next = next.take().or(refused.take());
        drop(level);
        let survivors: Vec<_> = self.world().oldest_first().into_iter().map(|slot| self.world().handle(slot)).collect();
        let new = self.content().level.clone();
        let edited = match (old, new) {
            (Some(old), Some(new)) => self.edit_level(&old, &new),
            (_, Some(_)) => Ok(()),
            (_, None) => self.script.describe_level(),
        };
        let told = self.script.on_stage(|stage| {
            for handle in survivors.into_iter().filter(|_| new_scripts) {
                let living = self.world().find(handle).filter(|&slot| self.world().identity(slot).alive);
                if let Some(slot) = living {
                    stage.tell(slot, Handler::Reload, &[]);
                }
            }
        });
        edited.and(told)
    }

    fn edit_level(&self, old: &Level, new: &Level) -> Result<(), Problem> {
        self.edit_terrain(old, new)?;
        let current = self.world().rooms.current.map(|room| &old.rooms[room].name);
        let current = new.rooms.iter().position(|room| Some(&room.name) == current);
        self.state().world.borrow_mut().set_floor_plan(new.floor_plan.clone(), current);
        self.script.describe_level()?;
        let newcomers = self.edit_placements(old, new);
        let placed = self.remove_destroyed().and(self.script.place(&newcomers));
        placed.and(self.follow_rooms()).and(self.settle_sleepers(true))
    }

    fn edit_terrain(&self, old: &Level, new: &Level) -> Result<(), Problem> {
        let (mut world, set) = (self.state().world.borrow_mut(), &mut self.state().level.borrow_mut().set_tiles);
        world.replace_terrain(new.terrain.clone());
        set.retain(|&cell, _| old.terrain.tile(old.terrain.get(cell)) == new.terrain.tile(new.terrain.get(cell)));
        for (&cell, tile) in set.iter() {
            world.set_tile_at(new.terrain.cell_rect(cell).min, tile.clone()).map_err(Problem::new)?;
        }
        // Sleepers too, which are on no roster.
        let bodies: Vec<Slot> = world.occupied().filter(|&slot| world.body(slot).is_dynamic()).collect();
        bodies.into_iter().for_each(|slot| refresh_ground(&mut world, slot));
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
        let mut world = self.state().world.borrow_mut();
        world.sort_by_age(&mut displaced);
        // By type, each with the placement that it had.
        let mut kept: FxHashMap<String, VecDeque<(Slot, Option<&Placement>)>> = FxHashMap::default();
        for slot in displaced {
            if world.identity(slot).keep_on_reload {
                // Until a placement claims it, perhaps in a later edit, it gets a key that no placement has.
                let name = format!("kept #{}", world.identity(slot).id);
                let key = world.relations_mut(slot).placement.replace(name.into());
                let placement = key.and_then(|key| before.get(&*key).copied());
                kept.entry(world.type_name(slot).to_owned()).or_default().push_back((slot, placement));
            } else {
                world.destroy(slot);
            }
        }
        let as_first_release = world.rules.as_first_release;
        for fits in if as_first_release { &CLAIMS[CLAIMS.len() - 1..] } else { &CLAIMS[..] } {
            newcomers.retain(|new| {
                let Some(waiting) = kept.get_mut(&new.entity) else { return true };
                let found = waiting.iter().position(|&(_, old)| fits(old, new));
                let Some((slot, _)) = found.and_then(|index| waiting.remove(index)) else { return true };
                world.set_placement(slot, new.key.as_str().into());
                false
            });
        }
        // If its type has no placement left, the entity is spared: the maker may be between cutting its glyph and
        // pasting it.
        kept.retain(|entity, _| !as_first_release && new.placements.iter().any(|other| other.entity == *entity));
        let mut unclaimed: Vec<Slot> = kept.into_values().flatten().map(|(slot, _)| slot).collect();
        world.sort_by_age(&mut unclaimed);
        unclaimed.into_iter().for_each(|slot| world.destroy(slot));
        newcomers
    }
}
