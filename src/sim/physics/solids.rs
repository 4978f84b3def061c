//! What stands in a body's way, and how far it can go.

use super::one_ways::{is_over_seam, passes_one_way};
use crate::base::geometry::{Axis, Form, PX, Rect, Shape, Units};
use crate::sim::collision::{follow_inclines, gap_to};
use crate::sim::tiles::TileId;
use crate::sim::world::{BodyFlags, BodyKind, STEPS_FOR_A_FIND, Slot, Solidity, Surface, World};
use std::cell::Cell;
use std::cmp::{Ordering, Reverse};

/// How much of a sideways move among inclines is worked out at once; it bounds the shapes looked at.
const STRIDE: Units = 64 * PX;

/// Whether the solid `other` blocks `mover`, wherever the two are.
pub fn blocks(world: &World, other: Slot, mover: Slot) -> bool {
    let (solid, body) = (world.body(other), world.body(mover));
    if other == mover || solid.solid == Solidity::None {
        return false;
    }
    // Between dynamic solids passing goes both ways, or the one walked through would be squeezed out.
    let is_mutual = solid.solid == Solidity::Full && solid.is_dynamic() && body.solid != Solidity::None;
    let passes = passes_through(world, mover, other) || (is_mutual && passes_through(world, other, mover));
    let is_its_own =
        solid.is(BodyFlags::ATTACHED | BodyFlags::HELD) && world.lineage(other).any(|parent| parent == mover);
    // What is held must be able to follow its parent: past the rest of its family, and through one-ways.
    let follows = || {
        (solid.solid == Solidity::OneWay && !solid.is_dynamic())
            || world.lineage(other).last() == world.lineage(mover).last()
    };
    !(passes || is_its_own || (body.is(BodyFlags::HELD) && follows()))
}

#[inline(always)]
fn passes_through(world: &World, mover: Slot, solid: Slot) -> bool {
    let groups = world.motion(mover).passes_through;
    (groups != 0 && world.masks(solid).groups & groups != 0)
        || (world.body(mover).is(BodyFlags::PASSING) && has_leave(world, mover, solid))
}

#[cold]
fn has_leave(world: &World, mover: Slot, solid: Slot) -> bool {
    let handle = world.handle(solid);
    world.relations(mover).is_some_and(|relations| {
        world.spend(relations.passing.len() + relations.dropping.len());
        relations.passing.contains(&handle) || relations.dropping.contains(&handle)
    })
}

/// Whether the dynamic solid `mover` must push `other` out of its way or stop at it.
pub fn shoves(world: &World, mover: Slot, other: Slot) -> bool {
    let is_solid = world.body(other).solid != Solidity::None;
    world.body(mover).solid == Solidity::Full
        && world.body(other).is_dynamic()
        && blocks(world, mover, other)
        && if is_solid { blocks(world, other, mover) } else { world.identity(other).alive }
}

/// Whether a push can move this dynamic body at all.
pub fn gives_way(world: &World, slot: Slot) -> bool {
    world.identity(slot).alive && !world.is_asleep(slot) && !world.body(slot).is(BodyFlags::CRUSHED | BodyFlags::BRACED)
}

/// Whether a solid moves on through a body that cannot give way.
pub fn can_crush(world: &World, slot: Slot) -> bool {
    world.body(slot).kind == BodyKind::Kinematic || world.body(slot).is(BodyFlags::ATTACHED)
}

/// Whether `other` is a crate to `mover`: it blocks it from every side, and can be pushed.
pub fn is_loose_solid(world: &World, other: Slot, mover: Slot) -> bool {
    let body = world.body(other);
    body.solid == Solidity::Full && body.is_dynamic() && gives_way(world, other) && blocks(world, other, mover)
}

/// Orders bodies that nothing else tells apart: the wider, the taller, the higher, the leftmost, the oldest.
/// Sizes come first because they are the same in a mirror.
pub fn rank(world: &World, slot: Slot) -> impl Ord + Copy + use<> {
    let rect = world.body(slot).rect;
    (-rect.size().x, -rect.size().y, world.body(slot).head(), rect.min.x, world.identity(slot).id)
}

pub fn shape_of(world: &World, slot: Slot) -> Shape {
    let body = world.body(slot);
    Shape { rect: body.rect, form: if body.solid == Solidity::OneWay { Form::OneWay } else { Form::Block } }
}

/// Which things count as being in a body's way.
#[derive(Clone, Copy, PartialEq)]
pub enum Meets {
    /// Solids, and for a dynamic solid also the bodies it would have to push.
    All,
    /// Only what it cannot push.
    Unyielding,
    /// Only what it cannot push even with a lift or a ram behind it.
    Immovable,
    Solids,
}

/// One body's view of the solids.
#[derive(Clone, Copy)]
pub struct Obstacles<'a> {
    pub world: &'a World,
    pub mover: Slot,
    pub meets: Meets,
    /// Lets a push see a solid elsewhere than it is, or not at all.
    pub adjust: Option<&'a dyn Fn(Slot, Shape) -> Option<Shape>>,
}

/// The solid that a straight move meets first.
#[derive(Clone, Copy, Debug)]
pub struct Hit {
    pub gap: Units,
    pub shape: Shape,
    pub surface: Surface,
}

impl<'a> Obstacles<'a> {
    #[inline]
    pub fn of(world: &'a World, mover: Slot) -> Self {
        Obstacles { world, mover, meets: Meets::All, adjust: None }
    }

    pub fn only(self, meets: Meets) -> Self {
        Obstacles { meets, ..self }
    }

    #[inline]
    pub fn down(&self) -> Units {
        self.world.body(self.mover).down()
    }

    /// How far `rect` can go towards `sign` before `shape` stops it.
    #[inline(always)]
    fn gap(&self, rect: &Rect, axis: Axis, sign: Units, shape: &Shape, down: Units) -> Option<Units> {
        let is_seam = || matches!(shape.form, Form::OneWaySlope { .. }) && is_over_seam(self, rect, shape);
        gap_to(rect, axis, sign, shape, down).filter(|_| !is_seam())
    }

    /// Calls `visit` for every obstacle that overlaps `area`, and some that are only near it.
    /// It finds none once the phase has run out of steps.
    #[inline]
    pub fn each(&self, area: &Rect, visit: impl FnMut(Shape, Surface)) {
        self.each_that(area, |_| true, visit);
    }

    /// [`Obstacles::each`], less the entities that `matters` turns down. In a heap that is most of them, and it is far
    /// cheaper than asking whether they block.
    #[inline]
    pub fn each_that(&self, area: &Rect, matters: impl Fn(Slot) -> bool, mut visit: impl FnMut(Shape, Surface)) {
        let (world, body) = (self.world, self.world.body(self.mover));
        if !world.may_work_on(self.mover) {
            return;
        }
        let passes = world.motion(self.mover).passes_through;
        if passes == 0 || passes & world.tiles_group == 0 {
            let may_pass = body.is(BodyFlags::PASSING | BodyFlags::HELD);
            each_tile_shape(world, area, |shape, tile| {
                if !(may_pass && shape.is_one_way() && passes_one_way(world, self.mover, &shape)) {
                    visit(shape, Surface::Tile(tile));
                }
            });
        }
        let may_be_near = || body.is(BodyFlags::NEAR_SOLID) || !body.is_dynamic() || !body.bounds.contains(area);
        if world.has_solid_entities() && may_be_near() {
            self.each_entity(area, matters, &mut visit);
        }
    }

    #[inline(never)]
    fn each_entity(&self, area: &Rect, matters: impl Fn(Slot) -> bool, visit: &mut impl FnMut(Shape, Surface)) {
        let (world, body) = (self.world, self.world.body(self.mover));
        let pushes = self.meets != Meets::Solids && body.solid == Solidity::Full && body.is_dynamic();
        world.each_near(
            area,
            |tag| tag.solid || (pushes && tag.dynamic),
            |other| {
                if !matters(other) {
                    return;
                }
                let shape = if pushes && shoves(world, self.mover, other) {
                    let counts = self.meets == Meets::All || !gives_way(world, other);
                    counts.then_some(Shape { rect: world.body(other).rect, form: Form::Block })
                } else if self.meets == Meets::Immovable && is_loose_solid(world, other, self.mover) {
                    None
                } else {
                    blocks(world, other, self.mover).then(|| shape_of(world, other))
                };
                if let Some(shape) =
                    shape.and_then(|shape| self.adjust.map_or(Some(shape), |adjust| adjust(other, shape)))
                {
                    visit(shape, Surface::Entity(other));
                }
            },
        );
    }

    /// What cuts short a straight move of `rect` by `delta`. A move that ends flush is not cut short.
    #[inline]
    pub fn first_hit(&self, rect: &Rect, axis: Axis, delta: Units) -> Option<Hit> {
        let (mut first, down) = (None::<Hit>, self.down());
        self.each(&ahead(rect, axis, delta), |shape, surface| {
            let Some(gap) = self.gap(rect, axis, delta.signum(), &shape, down).filter(|&gap| gap < delta.abs()) else {
                return;
            };
            let hit = Hit { gap, shape, surface };
            if first
                .as_ref()
                .is_none_or(|first| gap.cmp(&first.gap).then_with(|| self.tie(rect, axis, &hit, first)).is_lt())
            {
                first = Some(hit);
            }
        });
        first
    }

    /// Of two solids met at once, the lesser is the one hit: highest priority, longest shared edge, oldest, tiles last.
    #[inline]
    fn tie(&self, rect: &Rect, axis: Axis, a: &Hit, b: &Hit) -> Ordering {
        let standing = |hit: &Hit| match hit.surface {
            // Adding zero turns -0 into 0, which `total_cmp` would tell apart.
            Surface::Entity(slot) => (self.world.motion(slot).solid_priority + 0.0, self.world.identity(slot).id),
            Surface::Tile(_) => (0.0, u64::MAX),
        };
        let edge = |hit: &Hit| rect.shared(axis.other(), &hit.shape.against(rect));
        let ((priority_a, age_a), (priority_b, age_b)) = (standing(a), standing(b));
        let order = priority_b.total_cmp(&priority_a).then_with(|| edge(b).cmp(&edge(a))).then(age_a.cmp(&age_b));
        // Tiles come from the top down, and the first wins. Upside down, the last row is the first.
        if self.down() > 0 { order } else { order.then(b.shape.rect.max.y.cmp(&a.shape.rect.max.y)) }
    }

    /// Where a move of `rect` by `delta` ends: flush with the nearest solid, having followed any inclines on the way.
    #[inline]
    pub fn travel(&self, rect: &Rect, axis: Axis, delta: Units) -> Rect {
        let (mut free, mut inclined, down) = (delta.abs(), false, self.down());
        // Sideways, the extra unit takes in the slope that the body stands on.
        let area =
            if axis == Axis::X { rect.swept(axis, delta).swept(Axis::Y, down) } else { ahead(rect, axis, delta) };
        self.each(&area, |shape, _| {
            inclined |= shape.is_inclined();
            free = self.gap(rect, axis, delta.signum(), &shape, down).map_or(free, |gap| free.min(gap));
        });
        if inclined && axis == Axis::X {
            self.among_inclines(*rect, delta)
        } else {
            rect.moved(axis, free * delta.signum())
        }
    }

    #[inline(never)]
    fn among_inclines(&self, mut rect: Rect, delta: Units) -> Rect {
        let body = self.world.body(self.mover);
        let (sticks, down) = (body.ground.is_some() && !body.rises(), body.down());
        let (goal, map) = (rect.min.x + delta, self.world.terrain().bounds());
        let mut shapes = Vec::new();
        while rect.min.x != goal {
            let stride = (goal - rect.min.x).clamp(-STRIDE, STRIDE);
            let reach = stride.abs() + PX;
            shapes.clear();
            self.each(&rect.swept(Axis::X, stride).grown(0, reach + 1), |shape, _| shapes.push(shape.upright(down)));
            let go_on = || {
                self.world.spend(shapes.len() * STEPS_FOR_A_FIND);
                self.world.may_work_on(self.mover)
            };
            let next = follow_inclines(rect.upright(down), stride, sticks, reach, &shapes, go_on).upright(down);
            if next == rect {
                break;
            }
            rect = next;
            if shapes.is_empty() && !rect.overlaps(&map) && !self.any_incline(&rect.swept(Axis::X, goal - rect.min.x)) {
                return self.travel(&rect, Axis::X, goal - rect.min.x);
            }
        }
        rect
    }

    /// Whether an incline is in `area` or right under it.
    pub fn any_incline(&self, area: &Rect) -> bool {
        let mut found = false;
        each_tile_shape(self.world, &area.swept(Axis::Y, self.down()), |shape, _| found |= shape.is_inclined());
        found
    }

    /// What stopped a move that ended at `rect`: what is flush ahead, or the ceiling that a slope wedged it under.
    pub fn stopper(&self, rect: &Rect, axis: Axis, sign: Units) -> Option<Hit> {
        let wedged = || (axis == Axis::X).then(|| self.first_hit(rect, Axis::Y, -PX * self.down())).flatten();
        self.first_hit(rect, axis, sign).or_else(wedged)
    }

    /// Whether `rect` is inside any solid.
    #[inline]
    pub fn hold(&self, rect: &Rect) -> bool {
        let held = Cell::new(false);
        let matters = |slot| !held.get() && self.world.body(slot).rect.overlaps(rect);
        self.each_that(rect, matters, |shape, _| held.set(held.get() || shape.holds(rect)));
        held.get()
    }

    /// A solid that `rect` is inside: a crusher, else another entity, else a tile.
    #[inline]
    pub fn holder(&self, rect: &Rect) -> Option<Surface> {
        let (mut holder, best) = (None, Cell::new(None));
        let claim = |slot| Some((can_crush(self.world, slot), Reverse(rank(self.world, slot))));
        self.each_that(
            rect,
            |slot| claim(slot) > best.get(),
            |shape, surface| match surface {
                _ if !shape.holds(rect) => {}
                Surface::Entity(slot) => {
                    best.set(claim(slot));
                    holder = Some(surface);
                }
                Surface::Tile(_) => holder = holder.or(Some(surface)),
            },
        );
        holder
    }
}

/// Searches the terrain, and counts the work.
#[inline]
pub fn each_tile_shape(world: &World, area: &Rect, mut visit: impl FnMut(Shape, TileId)) {
    let mut finds = 0;
    world.terrain().each_shape(area, |shape, tile| {
        finds += 1;
        visit(shape, tile);
    });
    world.spend(STEPS_FOR_A_FIND + world.terrain().cells_in(area) + finds * STEPS_FOR_A_FIND);
}

/// The part of a straight move's path where something could stop it: from the leading edge on.
/// It starts one unit early, to take in the slope whose box the edge is in.
#[inline]
fn ahead(rect: &Rect, axis: Axis, delta: Units) -> Rect {
    let mut area = rect.swept(axis, delta);
    if delta > 0 {
        area.min[axis] = rect.max[axis] - 1
    } else {
        area.max[axis] = rect.min[axis] + 1
    }
    area
}

#[inline]
pub fn stand_on(world: &mut World, slot: Slot, ground: Option<Hit>) {
    if let Some(Hit { surface: Surface::Entity(bearer), .. }) = ground {
        world.body_mut(bearer).flags.insert(BodyFlags::STOOD_ON);
    }
    let body = world.body_mut(slot);
    body.ground = ground.map(|hit| hit.surface);
    body.slope = ground.map_or(0.0, |hit| hit.shape.upright(body.down()).rise_under(&body.rect));
}

/// Looks again at what a grounded body stands on. Only a downward move can ground one that is not.
#[inline]
pub fn refresh_ground(world: &mut World, slot: Slot) {
    if world.body(slot).ground.is_some() {
        let ground = Obstacles::of(world, slot).first_hit(&world.body(slot).rect, Axis::Y, world.body(slot).down());
        stand_on(world, slot, ground);
    }
}
