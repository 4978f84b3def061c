//! Dropping through one-ways, and the seams of sloped ones.

use super::solids::{Obstacles, each_tile_shape};
use crate::base::geometry::{Axis, Form, Point, Rect, Shape};
use crate::sim::collision::gap_to;
use crate::sim::world::{BodyFlags, Slot, Surface, World};

/// Lets a body fall through the one-way solids it stands on. False, and no change, if anything else holds it up.
pub fn drop_through(world: &mut World, slot: Slot) -> bool {
    let (rect, down, feet) = (world.body(slot).rect, world.body(slot).down(), world.body(slot).feet());
    let (mut supports, mut only_one_ways, mut sloped) = (Vec::new(), true, false);
    Obstacles::of(world, slot).each(&rect.swept(Axis::Y, down), |shape, surface| {
        if gap_to(&rect, Axis::Y, down, &shape, down) == Some(0) {
            only_one_ways &= shape.is_one_way();
            sloped |= shape.is_inclined();
            supports.push(surface);
        }
    });
    if supports.is_empty() || !only_one_ways || !world.identity(slot).alive || !world.body(slot).is_dynamic() {
        return false;
    }
    for support in supports {
        if let Surface::Entity(other) = support {
            let handle = world.handle(other);
            world.relations_mut(slot).dropping.push(handle);
        }
    }
    let relations = world.relations_mut(slot);
    (relations.dropping_at, relations.dropping_down_slope) = (Some(feet), sloped);
    let body = world.body_mut(slot);
    body.flags.insert(BodyFlags::PASSING);
    body.ground = None;
    true
}

/// Whether a body passes through a one-way tile. A held body always does, or it would be left behind on it.
#[cold]
pub fn passes_one_way(world: &World, slot: Slot, shape: &Shape) -> bool {
    let (body, Some(relations)) = (world.body(slot), world.relations(slot)) else { return false };
    body.is(BodyFlags::HELD)
        || match shape.form {
            Form::OneWay => relations.dropping_at == Some(shape.rect.upright(body.down()).min.y),
            _ => relations.dropping_down_slope,
        }
}

/// After a body's move on `axis`: the solids that it was passing through, and is now clear of, block it again.
#[cold]
pub fn forget_passed_solids(world: &mut World, slot: Slot, axis: Axis) {
    let body = world.body(slot);
    let (rect, down, rising) = (body.rect, body.down(), body.rises());
    let mut relations = std::mem::take(world.relations_mut(slot));
    let rect_of = |handle| world.find(handle).map(|other| world.body(other).rect);
    relations.passing.retain(|&other| rect_of(other).is_some_and(|other| other.overlaps(&rect)));
    let is_over = |other: &Rect| !rising && rect.gap(Axis::Y, down, other) >= 0 && other.overlaps_on(Axis::X, &rect);
    relations.dropping.retain(|&other| rect_of(other).is_some_and(|other| is_over(&other) || other.overlaps(&rect)));
    relations.dropping_at.take_if(|height| rising || *height != world.body(slot).feet());
    if relations.dropping_down_slope && axis == Axis::X {
        relations.dropping_down_slope = !rising && is_over_sloped_one_way(world, slot);
    }
    let any = !relations.passing.is_empty()
        || !relations.dropping.is_empty()
        || relations.dropping_at.is_some()
        || relations.dropping_down_slope;
    *world.relations_mut(slot) = relations;
    world.body_mut(slot).flags.set(BodyFlags::PASSING, any);
}

/// Whether a body is in the air, and would land on one within a tile's fall.
fn is_over_sloped_one_way(world: &World, slot: Slot) -> bool {
    let (body, fall) = (world.body(slot), world.terrain().cell_size().y);
    let mut found = false;
    each_tile_shape(world, &body.rect.swept(Axis::Y, fall * body.down()), |shape, _| {
        found |= matches!(shape.form, Form::OneWaySlope { .. })
            && gap_to(&body.rect, Axis::Y, body.down(), &shape, body.down()).is_some_and(|gap| gap < fall);
    });
    found && body.ground.is_none()
}

/// Whether a body would land on the crest of a sloped one-way that goes on up in another. It is part of the way
/// through the slope then, and the seam must not catch it.
#[cold]
pub fn is_over_seam(obstacles: &Obstacles, rect: &Rect, shape: &Shape) -> bool {
    let down = obstacles.down();
    let Some((_, crest, uphill)) = ends_of(shape.upright(down)) else { return false };
    if rect.front(Axis::X, uphill) <= crest.x * uphill {
        return false;
    }
    let mut goes_on = false;
    each_tile_shape(obstacles.world, &Rect::new(crest, Point::default()).grown(1, 1).upright(down), |next, _| {
        goes_on |= ends_of(next.upright(down)).is_some_and(|(foot, _, way)| foot == crest && way == uphill);
    });
    goes_on
}

/// A sloped one-way's foot, its crest, and the way from one to the other along x.
fn ends_of(Shape { rect, form }: Shape) -> Option<(Point, Point, i64)> {
    let Form::OneWaySlope { left, right } = form else { return None };
    let ends = (Point::new(rect.min.x, rect.max.y - left), Point::new(rect.max.x, rect.max.y - right));
    (left != right).then_some(if right > left { (ends.0, ends.1, 1) } else { (ends.1, ends.0, -1) })
}
