//! What must hold of any world after each phase, checked by brute force.

use super::plan::{HEIGHT, WIDTH, random_spot, show};
use super::play::Cast;
use crate::base::geometry::dice::Dice;
use crate::base::geometry::{Axis, PX, Point, Rect, Shape};
use crate::sim::collision::gap_to;
use crate::sim::physics::one_ways::{is_over_seam, passes_one_way};
use crate::sim::physics::solids::{Obstacles, blocks, shape_of};
use crate::sim::world::{BodyFlags, Handler, Slot, Solidity, Surface, World};
use std::collections::BTreeMap;

pub type Verdict = Result<(), String>;

/// A solid, and its entity unless it is a tile.
type Solid = (Shape, Option<Slot>);

/// The undisturbed dynamic bodies, each with where it is, whether it is dropping through one-way tiles, and what
/// blocks it.
pub struct Survey(BTreeMap<Slot, (Rect, bool, Vec<Solid>)>);

impl Survey {
    pub fn of(cast: &Cast) -> Survey {
        let world = &*cast.world.borrow();
        let mut slots = world.oldest_first();
        slots.retain(|&slot| !cast.disturbed.contains(&world.identity(slot).id));
        let bodies = slots.iter().filter(|&&slot| world.takes_part(slot) && world.body(slot).is_dynamic());
        let entry = |&body: &Slot| {
            let entities = slots.iter().filter(|&&other| blocks(world, other, body));
            let mut solids: Vec<Solid> = entities.map(|&other| (shape_of(world, other), Some(other))).collect();
            let rect = world.body(body).rect;
            let path = rect.union(&Rect::new(world.body(body).start, rect.size()));
            world.terrain().each_shape(&path.grown(1, 1), |shape, _| {
                solids.extend((!shape.is_one_way() || !passes_one_way(world, body, &shape)).then_some((shape, None)));
            });
            let is_dropping =
                world.relations(body).is_some_and(|it| it.dropping_at.is_some() || it.dropping_down_slope);
            (body, (rect, is_dropping, solids))
        };
        Survey(bodies.map(entry).collect())
    }
}

fn name(cast: &Cast, (shape, owner): &Solid) -> String {
    owner.map_or_else(|| format!("the tile at {}", show(&shape.rect)), |slot| cast.key(slot).to_string())
}

fn is_crushed(world: &World, slot: Slot) -> bool {
    world.body(slot).is(BodyFlags::CRUSHED)
}

pub fn none_is_inside_a_solid(cast: &Cast, now: &Survey) -> Verdict {
    let world = &*cast.world.borrow();
    for (&body, (rect, _, solids)) in now.0.iter().filter(|(body, _)| !is_crushed(world, **body)) {
        if let Some(solid) = solids.iter().find(|(shape, _)| shape.holds(rect)) {
            return Err(format!("{} is inside {}", cast.key(body), name(cast, solid)));
        }
    }
    Ok(())
}

/// At the end of the moves, a body inside a solid has been told so, once.
pub fn the_crushed_are_told(cast: &Cast, now: &Survey) -> Verdict {
    for (&body, (rect, _, solids)) in &now.0 {
        let told = cast.heard.iter().filter(|&&heard| heard == (cast.key(body), Handler::Crush)).count();
        if told > 1 || (told == 0 && solids.iter().any(|(shape, _)| shape.holds(rect))) {
            return Err(format!("{} got on_crush {told} times", cast.key(body)));
        }
    }
    Ok(())
}

/// No body has changed sides with a solid that was in its lane throughout a move.
pub fn none_tunnelled(cast: &Cast, before: &Survey, now: &Survey, axis: Axis) -> Verdict {
    let world = &*cast.world.borrow();
    for (&body, (to, _, solids)) in &now.0 {
        let Some((from, is_dropping, earlier)) = before.0.get(&body) else { continue };
        let (room, inclines) =
            (world.terrain().bounds(), Obstacles::of(world, body).any_incline(&from.union(to).grown(0, HEIGHT)));
        if room.contains(from) && !room.contains(to) {
            return Err(format!("{} left the room", cast.key(body)));
        }
        let told = cast.heard.contains(&(cast.key(body), Handler::Crush));
        // A hill is a way round whatever is on the level, and so is a solid that was declined and then cleared.
        if told || is_crushed(world, body) || (inclines && axis == Axis::X) {
            continue;
        }
        let down = world.body(body).down();
        let zigzag = if cast.actors[&world.identity(body).id].soft { 8 * PX } else { 0 };
        let declines = |slot| cast.actors[&world.identity(slot).id].declines;
        for solid @ (shape, owner) in solids {
            let is_left =
                shape.is_one_way() && (*is_dropping || is_over_seam(&Obstacles::of(world, body), from, shape));
            let was = if owner.is_some() {
                earlier.iter().find(|other| other.1 == *owner)
            } else {
                Some(solid).filter(|_| !is_left)
            };
            let Some((was, _)) = was.filter(|_| !owner.is_some_and(|owner| declines(body) || declines(owner))) else {
                continue;
            };
            let (lane, across) = (from.intersection(to), axis.other());
            let in_lane = lane.shared(across, &was.rect.intersection(&shape.rect)) > zigzag;
            let passed = |sign| {
                gap_to(from, axis, sign, was, down).is_some()
                    && to.gap(axis, sign, &shape.face(to, down)) < 0
                    && !shape.holds(to)
            };
            // A one-way that rises under a body with no room above goes through it.
            let may_slip = shape.is_one_way() && (shape.rect.min.y - was.rect.min.y) * down < 0;
            if in_lane && !may_slip && (passed(1) || passed(-1)) {
                return Err(format!("{} went through {}", cast.key(body), name(cast, solid)));
            }
        }
    }
    Ok(())
}

/// A grounded body is flush with what it stands on.
pub fn ground_is_underfoot(cast: &Cast, now: &Survey) -> Verdict {
    let world = &*cast.world.borrow();
    for (&body, (rect, _, solids)) in &now.0 {
        let down = world.body(body).down();
        let is_flush = |shape: &Shape| gap_to(rect, Axis::Y, down, shape, down) == Some(0);
        let holds = match world.body(body).ground {
            None => true,
            Some(Surface::Tile(_)) => solids.iter().any(|(shape, owner)| owner.is_none() && is_flush(shape)),
            Some(Surface::Entity(ground)) => {
                let rests_on_head = world.body(body).solid == Solidity::Full && world.body(ground).is_dynamic();
                let is_solid = rests_on_head || world.body(ground).solid != Solidity::None;
                cast.disturbed.contains(&world.identity(ground).id) || (is_solid && is_flush(&shape_of(world, ground)))
            }
        };
        if !holds {
            return Err(format!("{} is grounded in the air", cast.key(body)));
        }
    }
    Ok(())
}

pub fn children_keep_their_offsets(cast: &Cast) -> Verdict {
    let world = &*cast.world.borrow();
    for child in world.oldest_first() {
        let body = world.body(child);
        if !body.is(BodyFlags::HELD) && world.place_on_parent(child).is_some_and(|place| place != body.rect) {
            return Err(format!("{} lags behind its parent", cast.key(child)));
        }
    }
    Ok(())
}

/// Every overlap that the masks ask for is a touch, and every touch is an overlap or a pass.
pub fn touches_are_the_overlaps(cast: &Cast) -> Verdict {
    let world = &*cast.world.borrow();
    let mut slots = world.oldest_first();
    slots.retain(|&slot| world.takes_part(slot) && !cast.disturbed.contains(&world.identity(slot).id));
    for (&a, &b) in slots.iter().flat_map(|a| slots.iter().map(move |b| (a, b))).filter(|(a, b)| a != b) {
        let wants = world.masks(a).collides_with & world.masks(b).groups != 0;
        let (own, other) = (world.body(a), world.body(b));
        let closing = (own.rect.min - own.start) - (other.rect.min - other.start);
        let back = |eighths| own.rect.shifted(closing.map(|length| -length * eighths / 8));
        let must = own.rect.overlaps(&other.rect);
        let passed = !back(8).overlaps(&other.rect) && (1..8).any(|at| back(at).grown(-1, -1).overlaps(&other.rect));
        let was_touching = cast.heard.contains(&(cast.key(a), Handler::Exit));
        let may = own.rect.union(&back(8)).overlaps(&other.rect);
        let touches = cast.touches.contains(&(world.identity(a).id, world.identity(b).id));
        let is_wrong = if touches { !(wants && may) } else { wants && (must || (passed && !was_touching)) };
        if is_wrong || touches != world.is_touching(a, b) {
            return Err(format!("{} touches {}: {touches}", cast.key(a), cast.key(b)));
        }
    }
    Ok(())
}

pub fn queries_agree_with_brute_force(cast: &Cast) -> Verdict {
    let world = &*cast.world.borrow();
    let dice = &mut Dice::new(world.clock.tick);
    let area = Rect::new(random_spot(dice, true), Point::new(dice.between(1, WIDTH / 2), dice.between(1, HEIGHT / 2)));
    let mut expected = world.oldest_first();
    expected.retain(|&slot| world.body(slot).rect.overlaps(&area));
    if world.overlapping(&area, None) == expected { Ok(()) } else { Err(format!("wrong bodies in {}", show(&area))) }
}
