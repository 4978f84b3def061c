//! Solids that nothing stops, being kinematic, attached or one-way: they move first, then push or crush what they met.

use super::crush::pin;
use super::push::{Among, Traffic, bodies_ahead};
use super::solids::{blocks, gives_way, rank};
use crate::base::geometry::{Axis, Point, Rect, Shape, Units};
use crate::sim::world::{BodyFlags, STEPS_FOR_A_FIND, Slot, Solidity, Surface, World};

/// A solid's straight move: where it was, and where it is.
pub type Leg = (Slot, [Rect; 2]);

/// How many bodies in a row may pass a push on through a solid that nothing stops. Each takes room on the stack.
pub const LONGEST_RELAY: usize = 200;

/// The solids that go wherever `parent` does, at any depth. What is held makes its own moves.
pub fn attached_solids(world: &World, parent: Slot) -> Vec<Slot> {
    if !world.body(parent).is(BodyFlags::HAS_CHILDREN) || !world.has_solid_entities() {
        return Vec::new();
    }
    let fixed_to = |slot| world.children(slot).iter().filter(|&&child| !world.body(child).is(BodyFlags::HELD));
    let (mut family, mut next): (Vec<Slot>, _) = (fixed_to(parent).copied().collect(), 0);
    while let Some(&child) = family.get(next) {
        family.extend(fixed_to(child));
        next += 1;
    }
    world.spend(family.len() * STEPS_FOR_A_FIND);
    family.retain(|&child| world.body(child).solid != Solidity::None);
    family
}

/// The bodies that a solid has run into, farthest first.
fn bodies_met(world: &World, axis: Axis, &(solid, [from, to]): &Leg) -> Vec<Slot> {
    let sign = (to.min[axis] - from.min[axis]).signum();
    let one_way = world.body(solid).solid == Solidity::OneWay;
    if one_way && (axis == Axis::X || (sign > 0 && !world.has_had_upside_down())) {
        return Vec::new();
    }
    let is_met = |body| {
        world.identity(body).alive && !(one_way && sign == world.body(body).down()) && blocks(world, solid, body)
    };
    let met = bodies_ahead(world, solid, &from, &from.union(&to), (axis, sign), Among::All, is_met);
    met.into_iter().map(|(body, _)| body).collect()
}

impl Traffic {
    /// Acts on others for a dynamic body that has just moved by `offset`.
    pub(super) fn follow_through(&mut self, world: &mut World, slot: Slot, offset: Point) {
        let mut solids = attached_solids(world, slot);
        match world.body(slot).solid {
            Solidity::Full => self.note_move(slot, offset),
            Solidity::OneWay => solids.push(slot),
            Solidity::None => {}
        }
        if solids.is_empty() {
            return;
        }
        if self.relay == LONGEST_RELAY && !world.rules.as_first_release {
            self.too_deep.get_or_insert(slot);
            return;
        }
        self.relay += 1;
        // Without this, what it pushes could push it in turn, without end.
        world.body_mut(slot).flags.insert(BodyFlags::BRACED);
        // On a slope it goes up and then along, or along and then down, so that its riders stay on top.
        let mut still_to_go = offset;
        for axis in if offset.y * world.body(slot).down() < 0 { [Axis::Y, Axis::X] } else { [Axis::X, Axis::Y] } {
            let distance = std::mem::take(&mut still_to_go[axis]);
            if distance != 0 {
                let ends = solids.iter().map(|&solid| (solid, world.body(solid).rect.shifted(-still_to_go)));
                let legs = ends.map(|(solid, to)| (solid, [to.moved(axis, -distance), to])).collect();
                self.drive(world, axis, legs);
            }
        }
        world.body_mut(slot).flags.remove(BodyFlags::BRACED);
        self.relay -= 1;
    }

    /// Lets solids that have already moved through everything push what was in their way.
    /// They count as moving at once, so none is hindered by where another was.
    pub fn drive(&mut self, world: &mut World, axis: Axis, mut legs: Vec<Leg>) {
        // Of two equal solids going the same way, such as a cage's walls, the leading one goes first. A mirrored level
        // then plays the same.
        legs.sort_unstable_by_key(|&(solid, [from, to])| {
            let (size, sign) = (to.size(), (to.min[axis] - from.min[axis]).signum());
            let (down, body) = (world.body(solid).down(), world.body(solid));
            (
                -size.x,
                -size.y,
                to.upright(down).min.y,
                body.own_way(axis, sign),
                -to.front(axis, sign),
                rank(world, solid),
            )
        });
        self.driven.extend(legs.iter().copied());
        self.forget_jams();
        // Found before any push. Otherwise a body pushed past where a cage's far wall began would seem to be in that
        // wall's way.
        let met: Vec<Vec<Slot>> = legs.iter().map(|leg| bodies_met(world, axis, leg)).collect();
        let earlier = std::mem::take(&mut self.origins);
        for (&(solid, [from, to]), bodies) in legs.iter().zip(met) {
            self.note_move(solid, to.min - from.min);
            self.clear_path(world, axis, (solid, [from, to]), bodies);
        }
        for (solid, _) in legs {
            self.driven.remove(&solid);
        }
        world.spend(earlier.len() * STEPS_FOR_A_FIND);
        self.origins.extend(earlier);
        if self.driven.is_empty() {
            self.origins.clear();
        }
        self.forget_jams();
    }

    /// Pushes the bodies that a solid went through, and crushes those that cannot give way.
    fn clear_path(&mut self, world: &mut World, axis: Axis, (solid, [from, to]): Leg, bodies: Vec<Slot>) {
        let (sign, one_way) = ((to.min[axis] - from.min[axis]).signum(), world.body(solid).solid == Solidity::OneWay);
        let shortfall = |world: &World, body| {
            let rect = world.body(body).rect;
            if rect.overlaps_on(axis.other(), &to) { -to.gap(axis, sign, &rect) } else { 0 }
        };
        for body in bodies {
            let needed = shortfall(world, body);
            if needed > 0 && gives_way(world, body) {
                self.push(world, body, axis, needed * sign);
            }
            if !one_way && shortfall(world, body) > 0 && world.may_work_on(body) {
                pin(world, body, Surface::Entity(solid), true);
            }
        }
    }

    /// How `body`, now at `rect` and pushed towards `sign`, meets the solid `other`. A driven one may have landed on
    /// or beyond the body, and still counts as on the side of it where it began.
    pub(super) fn as_met(
        &self,
        other: Slot,
        shape: Shape,
        (body, rect): (Slot, &Rect),
        axis: Axis,
        sign: Units,
    ) -> Option<Shape> {
        let Some(&[from, to]) = self.driven.get(&other) else { return Some(shape) };
        let origin = self.origins.get(&body).unwrap_or(rect);
        let in_lane = rect.overlaps_on(axis.other(), &from);
        if in_lane && origin.gap(axis, sign, &from) >= 0 {
            let overshoot = rect.gap(axis, sign, &to).min(0);
            return Some(Shape { rect: to.moved(axis, -overshoot * sign), ..shape });
        }
        (!in_lane || from.gap(axis, sign, origin) < 0).then_some(Shape { rect: to, ..shape })
    }
}
