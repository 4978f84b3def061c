//! What the world knows of each entity. Every entity has every component, so all share one archetype.

use super::boxed::Boxable;
use super::{ClassId, Handle, HandlerSet, Id, Pace, Slot, TypeId};
use crate::base::geometry::{Axis, Hitbox, PixelBox, Point, Rect, Units, Xy};
use crate::sim::tiles::{Opening, TileId};
use rustc_hash::{FxHashMap, FxHashSet};
use std::sync::Arc;

#[derive(Clone, Debug, Default)]
pub struct Identity {
    /// 0 in a vacant row.
    pub id: Id,
    pub class: ClassId,
    pub alive: bool,
    pub pace: Pace,
    pub keep_on_reload: bool,
    /// Its class's handlers and its own.
    pub handlers: HandlerSet,
    pub own_handlers: HandlerSet,
    /// A bit for each field that it has written, and so no longer takes from its class.
    pub own_fields: super::FieldSet,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum BodyKind {
    #[default]
    Dynamic,
    Kinematic,
    Static,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum Solidity {
    #[default]
    None,
    OneWay,
    Full,
}

/// What a body met or stands on.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Surface {
    Tile(TileId),
    Entity(Slot),
}

impl Surface {
    pub fn entity(self) -> Option<Slot> {
        if let Surface::Entity(slot) = self { Some(slot) } else { None }
    }
}

/// Where an entity is. Move it through the world, which keeps the broad phase and attachments in step.
#[derive(Clone, Debug, Default)]
pub struct Body {
    pub rect: Rect,
    /// Its corner when this tick's moves began, or when it was last teleported.
    pub start: Point,
    pub velocity: Xy<f64>,
    /// The velocity it moved by, before solids stopped it.
    pub arrival: Xy<f64>,
    /// Its box in the broad phase: this tick's path, its hit boxes, and some room to go on.
    pub bounds: PixelBox,
    /// How far its hit boxes and hurtbox stick out.
    pub overhang: Units,
    /// The open cells it was last found in, good while the terrain is of this version.
    pub opening: Opening,
    pub opening_version: u32,
    pub ground: Option<Surface>,
    pub slope: f64,
    pub kind: BodyKind,
    pub solid: Solidity,
    pub flags: BodyFlags,
}

bitflags::bitflags! {
    #[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
    pub struct BodyFlags: u16 {
        const FACES_LEFT = 1;
        const ATTACHED = 1 << 1;
        const HAS_CHILDREN = 1 << 2;
        /// Pinned inside a solid: it neither moves nor gives way.
        const CRUSHED = 1 << 3;
        /// Passing through some solid: see [`Relations`].
        const PASSING = 1 << 4;
        /// What `on_water` was last told.
        const IN_WATER = 1 << 5;
        /// It has left the level, and `on_outside` is not to be called again until it has come back.
        const OUTSIDE = 1 << 6;
        /// Teleported since the last check for leaving the level.
        const TELEPORTED = 1 << 7;
        /// A solid entity may be within its bounds. Without this, its moves need only look at tiles.
        const NEAR_SOLID = 1 << 8;
        /// Some body has stood on it, and may still.
        const STOOD_ON = 1 << 9;
        /// Pushing others with the solids attached to it, and so not to be pushed itself.
        const BRACED = 1 << 10;
        /// Grounded since before its first move, which still owes it `on_land`.
        const YET_TO_LAND = 1 << 11;
        const UPSIDE_DOWN = 1 << 12;
        /// Attached with `collide`. It is not `ATTACHED`, but a dynamic body that makes for its offset in each move.
        const HELD = 1 << 13;
        /// When it last fell asleep, it had yet to have a tick.
        const SLEPT_FROM_BIRTH = 1 << 14;
    }
}

impl Body {
    #[inline]
    pub fn is(&self, flags: BodyFlags) -> bool {
        self.flags.intersects(flags)
    }

    #[inline]
    pub fn is_dynamic(&self) -> bool {
        self.kind == BodyKind::Dynamic && !self.is(BodyFlags::ATTACHED)
    }

    #[inline]
    pub fn facing(&self) -> i64 {
        if self.is(BodyFlags::FACES_LEFT) { -1 } else { 1 }
    }

    /// The way that it falls along y.
    #[inline]
    pub fn down(&self) -> Units {
        if self.is(BodyFlags::UPSIDE_DOWN) { -1 } else { 1 }
    }

    /// A direction along `axis` as it would be if the body were upright, or the other way round.
    #[inline]
    pub fn own_way(&self, axis: Axis, sign: Units) -> Units {
        if axis == Axis::Y { sign * self.down() } else { sign }
    }

    /// Whether it is going against its gravity.
    #[inline]
    pub fn rises(&self) -> bool {
        if self.is(BodyFlags::UPSIDE_DOWN) { self.velocity.y > 0.0 } else { self.velocity.y < 0.0 }
    }

    /// How far its feet are along the way that it falls: for an upright body, the y of its bottom.
    #[inline]
    pub fn feet(&self) -> Units {
        self.rect.front(Axis::Y, self.down())
    }

    /// Likewise for its head.
    #[inline]
    pub fn head(&self) -> Units {
        self.feet() - self.rect.size().y
    }

    /// A box of `size` that stands where this body does.
    pub fn resized(&self, size: Point) -> Rect {
        let x = self.rect.min.x + (self.rect.size().x - size.x) / 2;
        Rect::new(Point::new(x, self.feet() - size.y), size).upright(self.down())
    }

    /// A box around all that it and its hit boxes have covered in this tick.
    #[inline]
    pub fn extent(&self) -> Rect {
        let back = self.start - self.rect.min;
        self.rect.swept(Axis::X, back.x).swept(Axis::Y, back.y).grown(self.overhang, self.overhang)
    }

    /// If not, it needs a [`refit`](super::World::refit).
    #[inline]
    pub fn is_within_bounds(&self) -> bool {
        self.bounds.contains(&self.rect.grown(self.overhang, self.overhang))
    }

    /// Places a box given from this body's corner, mirrored if it faces left or is upside down.
    #[inline]
    pub fn place(&self, local: &Rect) -> Rect {
        let x =
            if self.is(BodyFlags::FACES_LEFT) { self.rect.max.x - local.max.x } else { self.rect.min.x + local.min.x };
        let y =
            if self.is(BodyFlags::UPSIDE_DOWN) { self.rect.max.y - local.max.y } else { self.rect.min.y + local.min.y };
        Rect::new(Point::new(x, y), local.size())
    }
}

/// How forces and solids act on a body.
#[derive(Clone, Debug)]
pub struct Motion {
    pub acceleration: Xy<f64>,
    /// `None` follows the game's.
    pub gravity: Option<f64>,
    pub drag: Xy<f64>,
    pub max_vx: f64,
    pub max_fall: f64,
    pub passes_through: u64,
    pub buoyancy: f64,
    pub water_drag: f64,
    pub solid_priority: f64,
    pub soft_ceiling: Units,
    pub soft_ledge: Units,
    pub surface_vx: f64,
}

impl Boxable for Motion {
    fn plain() -> &'static Motion {
        static PLAIN: Motion = Motion {
            acceleration: Xy::new(0.0, 0.0),
            gravity: None,
            drag: Xy::new(0.0, 0.0),
            max_vx: f64::INFINITY,
            max_fall: f64::INFINITY,
            passes_through: 0,
            buoyancy: 0.0,
            water_drag: 0.0,
            solid_priority: 0.0,
            soft_ceiling: 0,
            soft_ledge: 0,
            surface_vx: 0.0,
        };
        &PLAIN
    }
}

/// Whom an entity touches and strikes.
#[derive(Clone, Debug, Default)]
pub struct Masks {
    pub groups: u64,
    pub collides_with: u64,
    pub hits: u64,
    pub touch_type: Option<TypeId>,
    pub max_collisions: Option<u32>,
    /// Its touches under way.
    pub touches: u32,
}

#[derive(Clone, Debug)]
pub struct Combat {
    pub health: Option<f64>,
    pub defense: f64,
    pub invulnerability: f64,
    /// It is invulnerable until this tick of its own clock.
    pub safe_until: u64,
    pub attack_power: f64,
    pub hit_damage: f64,
    pub reach: Units,
    pub hurtbox: Option<Arc<Hitbox>>,
    pub hitboxes: Option<Arc<[Hitbox]>>,
    pub swung_from: Option<Box<SwungFrom>>,
    pub attacking: bool,
    pub hit_once: bool,
    /// Counts `on_death` calls, to tell whether a handler caused one.
    pub deaths: u8,
    /// `on_death` has run, and it has been given no health since.
    pub has_died: bool,
}

impl Boxable for Combat {
    fn plain() -> &'static Combat {
        static PLAIN: Combat = Combat {
            health: None,
            defense: 0.0,
            invulnerability: 0.0,
            safe_until: 0,
            attack_power: 0.0,
            hit_damage: 1.0,
            reach: 0,
            hurtbox: None,
            hitboxes: None,
            swung_from: None,
            attacking: true,
            hit_once: false,
            deaths: 0,
            has_died: false,
        };
        &PLAIN
    }
}

/// Where a striker's hitboxes were, before scripts moved them.
#[derive(Clone, Debug, Default)]
pub struct SwungFrom {
    /// The [`World::hit_rounds`](super::World::hit_rounds) that this is for. In any other it is out of date.
    pub round: u64,
    /// It began to attack or changed its parent, so there is no swing from its old place.
    pub cut: bool,
    pub hitboxes: Option<Arc<[Hitbox]>>,
    pub offset: Option<Point>,
}

#[derive(Clone, Copy, Debug, Default)]
pub struct Attachment {
    pub parent: Slot,
    /// From the parent's corner.
    pub offset: Point,
    pub collides: bool,
    pub survives: bool,
    pub own_facing: bool,
}

/// What few entities need, boxed so that the rest do not pay for it.
#[derive(Clone, Debug, Default)]
pub struct Extras(pub Option<Box<Relations>>);

#[derive(Clone, Debug, Default)]
pub struct Relations {
    pub placement: Option<Arc<str>>,
    pub stays_awake: bool,
    pub resets_with_room: bool,
    pub attachment: Option<Attachment>,
    /// Its `body`, while it is held and so counts as dynamic.
    pub kind_when_free: BodyKind,
    pub children: Vec<Slot>,
    /// Solids that do not block it until it is clear of them.
    pub passing: Vec<Handle>,
    /// The one-way entities it is dropping through.
    pub dropping: Vec<Handle>,
    /// Where its feet were when it began to drop through one-way tiles.
    pub dropping_at: Option<Units>,
    /// Whether it is dropping through sloped ones. Running downhill, it is over them for a while.
    pub dropping_down_slope: bool,
    pub crush: Option<Crush>,
    /// Targets it does not strike until a time on its own clock.
    pub spared: FxHashMap<Id, u64>,
    /// Targets struck in this swing, for `hit_once`.
    pub struck: FxHashSet<Id>,
    /// When its next timer is due, on its own clock.
    pub alarm: Option<u64>,
    /// As scripts wrote them. These three and the pauses in force give it its [`Pace`].
    pub runs_paused: bool,
    pub runs_through: Option<Arc<[String]>>,
    pub runs_frozen: bool,
    /// Keeps its own clock steady when its pace changes.
    pub clock_offset: u64,
}

#[derive(Clone, Copy, Debug)]
pub struct Crush {
    /// `None` for a tile.
    pub by: Option<Handle>,
    /// A moving solid holds its victim until it leaves; one that is merely stuck looks for a way out each tick.
    pub holds: bool,
    /// It began in this tick.
    pub new: bool,
}
