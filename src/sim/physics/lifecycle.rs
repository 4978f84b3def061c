//! Phases 1 and 6: updates, leaving the level, sleep and removal.

use super::solids::refresh_ground;
use super::{Arg, Handlers, Stage, kill};
use crate::base::geometry::{PX, Rect};
use crate::sim::world::{Body, BodyFlags, Cursor, Handle, Handler, Pair, Role, Row, Slot, SlotSet, Surface, World};

/// How far clear of the level a body is when it counts as outside.
const OUTSIDE: i64 = 256 * PX;

/// Per entity, oldest first: its due timers, then `on_update`.
pub fn update<H: Handlers>(stage: &mut Stage<H>) {
    let mut cursor = Cursor::default();
    let due = stage.world.borrow_mut().take_due_alarms();
    for waking in due {
        stage.run_roster(Role::Updater, Handler::Update, &mut cursor, Some(waking));
        if stage.is_alive(waking.slot) {
            stage.handlers.run_timers(waking.slot);
        }
    }
    stage.run_roster(Role::Updater, Handler::Update, &mut cursor, None);
}

/// `on_outside` for those that have left the `level`, if there is one; then `on_post_update`.
pub fn post_update<H: Handlers>(stage: &mut Stage<H>, level: Option<Rect>) {
    let leavers = find_leavers(&mut stage.world.borrow_mut(), level);
    for slot in leavers {
        if !stage.is_alive(slot) {
            continue;
        }
        if stage.has(slot, Handler::Outside) {
            stage.handlers.call(slot, Handler::Outside, &[]);
        } else if stage.world.borrow().combat(slot).health.is_some_and(|health| health > 0.0) {
            kill(stage, slot, Arg::Nil);
        } else {
            stage.world.borrow_mut().destroy(slot);
        }
    }
    stage.run_roster(Role::PostUpdater, Handler::PostUpdate, &mut Cursor::default(), None);
}

fn find_leavers(world: &mut World, level: Option<Rect>) -> Vec<Slot> {
    let statics: Vec<Slot> =
        std::mem::take(&mut world.moved_statics).into_iter().filter_map(|handle| world.find(handle)).collect();
    let mut leavers = Vec::new();
    let near = level.map(|level| level.grown(OUTSIDE, OUTSIDE));
    let mut check = |slot: Slot, body: &mut Body| {
        let outside = near.is_some_and(|near| !near.overlaps(&body.rect));
        if (outside || body.is(BodyFlags::OUTSIDE | BodyFlags::TELEPORTED))
            && (body.is(BodyFlags::TELEPORTED) || body.start != body.rect.min)
        {
            if outside && !body.is(BodyFlags::OUTSIDE | BodyFlags::ATTACHED | BodyFlags::HELD) {
                leavers.push(slot);
            }
            body.flags.set(BodyFlags::OUTSIDE, outside);
            body.flags.remove(BodyFlags::TELEPORTED);
        }
    };
    let (movers, mut columns) = world.roster_and_columns(Role::Mover);
    movers.iter().for_each(|mover| check(mover.slot, columns.of(mover.slot).1));
    statics.into_iter().for_each(|slot| check(slot, columns.of(slot).1));
    world.sort_by_age(&mut leavers);
    leavers
}

/// Ends the touches of destroyed entities, runs their `on_destroy`, and returns their last values.
/// What those handlers destroy is left for the next call.
pub fn remove_destroyed<H: Handlers>(stage: &mut Stage<H>) -> Vec<(Slot, Row)> {
    let doomed = stage.world.borrow_mut().take_doomed();
    let leaving = SlotSet::from(&doomed[..]);
    let world = stage.world.borrow();
    let pairs = world.pairs.list.iter().enumerate();
    let ending = pairs.filter(|(_, pair)| pair.since != [0, 0] && pair.is_of_any(&leaving));
    let exits: Vec<_> = ending
        .flat_map(|(index, pair)| (0..2).filter(|&member| pair.is_touching(member)).map(move |member| (index, member)))
        .collect();
    drop(world);
    for (pair, member) in exits {
        stage.end_touch(pair, member);
    }
    for &slot in &doomed {
        stage.tell(slot, Handler::Destroy, &[]);
    }

    let mut world = stage.world.borrow_mut();
    let loses_ground =
        |&slot: &Slot| matches!(world.body(slot).ground, Some(Surface::Entity(ground)) if leaving.has(ground));
    let any_bore_weight = doomed.iter().any(|&slot| world.body(slot).is(BodyFlags::STOOD_ON));
    let riders: Vec<Slot> = match (any_bore_weight, world.rooms.plan.is_empty()) {
        (false, _) => Vec::new(),
        (true, true) => world.roster(Role::Mover).iter().map(|mover| mover.slot).filter(loses_ground).collect(),
        // A sleeper is on no roster.
        (true, false) => world.occupied().filter(loses_ground).collect(),
    };
    let rows = world.remove(&doomed);
    riders.into_iter().for_each(|rider| refresh_ground(&mut world, rider));
    rows
}

/// A touch between one that falls asleep and one that stays awake is over.
pub fn put_to_sleep<H: Handlers>(stage: &mut Stage<H>, drowsy: &[Slot]) {
    let mut world = stage.world.borrow_mut();
    drowsy.iter().for_each(|&slot| world.put_to_sleep(slot));
    world.tidy_rosters(&[]);
    let is_parted = |pair: &Pair| world.is_asleep(pair.slots()[0]) != world.is_asleep(pair.slots()[1]);
    let parted: Vec<usize> = (0..world.pairs.list.len()).filter(|&at| is_parted(&world.pairs.list[at])).collect();
    drop(world);
    for (index, member) in parted.into_iter().flat_map(|index| [(index, 0), (index, 1)]) {
        let mut world = stage.world.borrow_mut();
        let pair = &mut world.pairs.list[index];
        (pair.overlapped, pair.striking) = Default::default();
        if pair.is_touching(member) {
            drop(world);
            stage.end_touch(index, member);
        }
    }
    stage.world.borrow_mut().refresh_pairs();
}

impl<H: Handlers> Stage<'_, H> {
    #[inline]
    fn run_roster(&mut self, role: Role, handler: Handler, cursor: &mut Cursor, before: Option<Handle>) {
        self.handlers.update_each(
            self.world,
            handler,
            #[inline(always)]
            |world| {
                loop {
                    let slot = world.next_on_roster(role, cursor, before)?;
                    if world.takes_part(slot) && world.identity(slot).handlers.has(handler) {
                        return Some(slot);
                    }
                }
            },
        );
    }
}
