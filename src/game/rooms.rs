//! Going from room to room.

use super::Game;
use crate::base::Problem;
use crate::base::geometry::PX;
use crate::level::{Level, Placement};
use crate::sim::physics;
use crate::sim::world::Slot;

/// How long the camera takes to the next room.
const GLIDE_TICKS: u64 = 24;
/// A room that is further than this from the last was not walked into, so the camera cuts to it.
const LONGEST_GLIDE: i64 = 64 * PX;

impl Game {
    /// Makes the room of what the camera follows the current one, and lets everything outside that sleep.
    pub(super) fn follow_rooms(&self) -> Result<(), Problem> {
        if self.world().rooms.plan.is_empty() {
            return Ok(());
        }
        let (previous, level) = (self.world().rooms.current, self.content().level.clone());
        let Some((room, level)) = self.state().followed_room().zip(level) else { return Ok(()) };
        if previous == Some(room) {
            return self.settle_sleepers(false);
        }
        self.state().world.borrow_mut().rooms.current = Some(room);
        let reset = previous.map_or(Ok(()), |previous| {
            let is_near = level
                .floor_plan
                .area(previous)
                .grown(LONGEST_GLIDE, LONGEST_GLIDE)
                .overlaps(&level.floor_plan.area(room));
            self.state().show().camera.change_room(is_near.then_some(GLIDE_TICKS));
            self.reset_room(&level, room)
        });
        let settled = self.settle_sleepers(true);
        let name = |room: usize| level.rooms[room].name.as_str();
        reset.and(settled).and(self.script.announce_room(name(room), previous.map(name)))
    }

    fn companions(&self) -> Vec<Slot> {
        self.world().companions_of(&self.state().show().subjects(&self.world()))
    }

    pub(super) fn settle_sleepers(&self, has_room_changed: bool) -> Result<(), Problem> {
        let drowsy = {
            let companions = self.companions();
            self.state().world.borrow_mut().sort_out_sleepers(&companions, has_room_changed)
        };
        if drowsy.is_empty() { Ok(()) } else { self.script.on_stage(|stage| physics::put_to_sleep(stage, &drowsy)) }
    }

    /// Places afresh those with `resets_with_room`, unless they have come in with what the camera follows.
    fn reset_room(&self, level: &Level, room: usize) -> Result<(), Problem> {
        let (companions, mut world) = (self.companions(), self.state().world.borrow_mut());
        let mut afresh: Vec<&Placement> = Vec::new();
        for placement in &level.placements[level.rooms[room].placements.clone()] {
            let living = world.placed_at(&placement.key);
            if world.resets_with_room(&placement.key) && !living.is_some_and(|it| world.is_among(it, &companions)) {
                living.into_iter().for_each(|slot| world.destroy(slot));
                afresh.push(placement);
            }
        }
        drop(world);
        self.remove_destroyed().and(self.script.place(&afresh))
    }
}
