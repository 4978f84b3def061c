//! What scripts ask about solids, and the changes to a body that depend on the answer.

use super::Impact;
use super::own_move::soft_corner;
use super::solids::{Meets, Obstacles, refresh_ground, shape_of};
use crate::base::geometry::{Axis, Form, PX, Point, Rect, Shape, Xy};
use crate::sim::collision::{Entry, Ray, RayHits};
use crate::sim::world::{Field, FieldValue, Slot, Surface, World};
use rustc_hash::FxHashSet;

/// A ray is searched a stretch at a time, so that a long one looks only at what is along it.
const RAY_STRETCH: f64 = (64 * PX) as f64;

/// The impact that a move by `offset` would have: along Y and then X, as in a tick.
/// Fails if that is too much work.
pub fn probe(world: &World, slot: Slot, offset: Point) -> Result<Option<Impact>, String> {
    let bound = world.begin_bound();
    let impact = first_impact(world, slot, offset);
    world.end_bound(bound).map(|()| impact)
}

fn first_impact(world: &World, slot: Slot, offset: Point) -> Option<Impact> {
    let obstacles = Obstacles::of(world, slot).only(Meets::Solids);
    let mut rect = world.body(slot).rect;
    for axis in [Axis::Y, Axis::X] {
        let (sign, goal) = (offset[axis].signum(), rect.min[axis] + offset[axis]);
        while rect.min[axis] != goal && world.may_work_on(slot) {
            rect = obstacles.travel(&rect, axis, goal - rect.min[axis]);
            if rect.min[axis] != goal {
                let Some(aside) = soft_corner(world, slot, &rect, axis, sign) else {
                    let surface = obstacles.stopper(&rect, axis, sign)?.surface;
                    return Some(Impact {
                        direction: Xy::along(axis, sign as i8),
                        velocity: world.body(slot).velocity,
                        surface,
                    });
                };
                rect = aside;
            }
        }
    }
    None
}

/// Changes a body's size about the middle of its feet. False, and no change, if it would grow into a solid.
pub fn resize(world: &mut World, slot: Slot, size: Point) -> bool {
    let (old, new) = (world.body(slot).rect, world.body(slot).resized(size));
    let mut fits = world.identity(slot).alive;
    if world.body(slot).is_dynamic() && !old.contains(&new) {
        fits &= !Obstacles::of(world, slot).only(Meets::Solids).hold(&new);
    }
    if fits {
        world.set(slot, Field::Size, &FieldValue::Size(size));
        refresh_ground(world, slot);
    }
    fits
}

/// Whether a tile or a living entity that blocks from every side covers `point`.
pub fn solid_at(world: &World, point: Point) -> bool {
    let spot = Rect::new(point, Point::new(1, 1));
    let mut solid = false;
    world.terrain().each_shape(&spot, |shape, _| solid |= shape.holds(&spot));
    world.each_near(
        &spot,
        |tag| tag.solid,
        |slot| solid |= world.identity(slot).alive && shape_of(world, slot).holds(&spot),
    );
    solid
}

pub struct RayHit {
    pub point: Point,
    pub normal: Xy<f64>,
    pub distance: f64,
    pub surface: Surface,
}

/// The nearest thing in `groups` along a ray; with no groups, the nearest solid. At a tie: the oldest, tiles last.
/// Fails if that is too much work.
pub fn raycast(world: &World, ray: Ray, groups: Option<u64>, ignored: &[Slot]) -> Result<Option<RayHit>, String> {
    let bound = world.begin_bound();
    let hit = first_along(world, ray, groups, ignored);
    world.end_bound(bound).map(|()| hit)
}

fn first_along(world: &World, ray: Ray, groups: Option<u64>, ignored: &[Slot]) -> Option<RayHit> {
    let meets_tiles = groups.is_none_or(|groups| groups & world.tiles_group != 0);
    let (map, length) = (world.terrain().bounds(), ray.length());
    let mut hits = RayHits::new(ray);
    let (mut from, mut stretch) = (0.0, RAY_STRETCH);
    let (mut entities, mut offered) = (Vec::new(), ignored.iter().copied().collect::<FxHashSet<_>>());
    while from < 1.0 {
        let end = |stretch: f64| (from + stretch / length).min(1.0);
        // Away from the map there are no cells to look at, so the stretches can grow.
        stretch = if ray.bounds(from, end(2.0 * stretch)).overlaps(&map) { RAY_STRETCH } else { 2.0 * stretch };
        let (to, area) = (end(stretch), ray.bounds(from, end(stretch)));
        world.each_near(
            &area,
            |tag| groups.map_or(tag.solid, |groups| tag.groups & groups != 0),
            |slot| entities.push(slot),
        );
        if entities.first().is_some_and(|&slot| !world.may_work_on(slot)) {
            break;
        }
        // A long entity is near many stretches, and one offer covers them all.
        entities.retain(|&slot| offered.insert(slot));
        world.sort_by_age(&mut entities);
        for slot in entities.drain(..).filter(|&slot| world.identity(slot).alive && world.may_work_on(slot)) {
            world.spend(hits.edges_grazed());
            let shape = if groups.is_some() {
                Shape { rect: world.body(slot).rect, form: Form::Block }
            } else {
                shape_of(world, slot)
            };
            hits.offer(&shape, Surface::Entity(slot));
        }
        if meets_tiles {
            world.terrain().each_shape(&area, |shape, tile| hits.offer(&shape, Surface::Tile(tile)));
        }
        if let Some((Entry { share, normal }, surface)) = hits.settle(to) {
            return Some(RayHit {
                point: ray.at(share),
                normal,
                distance: (length * share).round() / PX as f64,
                surface,
            });
        }
        from = to;
    }
    None
}
