//! Changing the level and the scripts under a game in progress.

use super::Game;
use crate::base::Problem;
use crate::level::{Level, Placement};
use crate::sim::physics::refresh_ground;
use crate::sim::world::{Handler, Role, Slot};
use crate::state::LevelState;
use rustc_hash::{FxHashMap, FxHashSet};
use std::collections::VecDeque;
use std::rc::Rc;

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
        self.script.describe_level()?;
        let newcomers = self.edit_placements(old, new);
        self.remove_destroyed().and(self.script.place(&newcomers))
    }

    fn edit_terrain(&self, old: &Level, new: &Level) -> Result<(), Problem> {
        let (mut world, set) = (self.state().world.borrow_mut(), &mut self.state().level.borrow_mut().set_tiles);
        world.replace_terrain(new.terrain.clone());
        set.retain(|&cell, _| old.terrain.tile(old.terrain.get(cell)) == new.terrain.tile(new.terrain.get(cell)));
        for (&cell, tile) in set.iter() {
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
        let mut world = self.state().world.borrow_mut();
        world.sort_by_age(&mut displaced);
        let mut kept: FxHashMap<String, VecDeque<Slot>> = FxHashMap::default();
        for slot in displaced {
            if world.identity(slot).keep_on_reload {
                kept.entry(world.type_name(slot).to_owned()).or_default().push_back(slot);
                // Until a placement claims it, perhaps in a later edit, it goes by a name that none has.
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
