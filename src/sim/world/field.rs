//! The engine's fields of an entity: their names, and what each accepts.

use super::bits::{Bits, words_for};
use super::{BodyKind, Light, Paint, Slot, Solidity, TypeId, Uniforms};
use crate::base::geometry::{Hitbox, MAX_PX, Point, Xy};
use crate::sim::tiles::TileId;
use std::sync::Arc;

/// Far beyond any real speed or force, and small enough that sums of them stay finite.
const MAX_MAGNITUDE: f64 = 1e15;

#[derive(Clone, Debug, PartialEq)]
pub enum FieldValue {
    /// Writing this puts a field back to its default.
    Nil,
    Bool(bool),
    Integer(i64),
    Number(f64),
    Text(Arc<str>),
    Names(Arc<[String]>),
    Size(Point),
    Pair(Xy<f64>),
    Color(Arc<Paint>),
    Light(Arc<Light>),
    Uniforms(Arc<Uniforms>),
    Box(Arc<Hitbox>),
    Boxes(Arc<[Hitbox]>),
    Body(BodyKind),
    Solid(Solidity),
    Type(TypeId),
    Entity(Slot),
    Tile(TileId),
}

impl FieldValue {
    #[inline]
    pub fn number(&self) -> Option<f64> {
        match *self {
            FieldValue::Number(number) => Some(number),
            FieldValue::Integer(integer) => Some(integer as f64),
            _ => None,
        }
    }

    /// A count such as health, which prints as `3` rather than `3.0`.
    #[inline]
    pub fn count(number: f64) -> FieldValue {
        let whole = number as i64;
        if whole as f64 == number && whole != i64::MAX {
            FieldValue::Integer(whole)
        } else {
            FieldValue::Number(number)
        }
    }
}

/// The numbers that a field or an argument may be.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Range {
    Position,
    Length,
    Finite,
    NotNegative,
    /// 0 or more, up to infinity.
    Amount,
    Any,
    Whole,
    Ordinal,
    Sign,
}

impl Range {
    #[inline]
    pub fn holds(self, number: f64) -> bool {
        match self {
            Range::Position => number.abs() <= MAX_PX,
            Range::Length => (0.0..=2.0 * MAX_PX).contains(&number),
            Range::Finite => number.abs() <= MAX_MAGNITUDE,
            Range::NotNegative => (0.0..=MAX_MAGNITUDE).contains(&number),
            Range::Amount => number >= 0.0,
            Range::Any => !number.is_nan(),
            Range::Whole => number >= 0.0 && number.floor() == number,
            Range::Ordinal => number >= 1.0 && number.floor() == number,
            Range::Sign => number.abs() == 1.0,
        }
    }

    /// The number in the range that is nearest to a finite one.
    #[inline]
    pub fn nearest(self, number: f64) -> f64 {
        match self {
            Range::Position => number.clamp(-MAX_PX, MAX_PX),
            Range::Length => number.clamp(0.0, 2.0 * MAX_PX),
            Range::Finite => number.clamp(-MAX_MAGNITUDE, MAX_MAGNITUDE),
            Range::NotNegative => number.clamp(0.0, MAX_MAGNITUDE),
            Range::Amount => number.max(0.0),
            Range::Any => number,
            Range::Whole => number.round().max(0.0),
            Range::Ordinal => number.round().max(1.0),
            Range::Sign => 1f64.copysign(number),
        }
    }

    pub fn describe(self) -> &'static str {
        match self {
            Range::Position => "a position within the limit of ±16,000,000 px",
            Range::Length => "a length from 0 to 32,000,000 px",
            Range::Finite => "a finite number, at most ±1e15",
            Range::NotNegative => "a finite number, 0 or more",
            Range::Amount => "a number, 0 or more",
            Range::Any => "a number",
            Range::Whole => "a whole number, 0 or more",
            Range::Ordinal => "a whole number, 1 or more",
            Range::Sign => "1 or -1",
        }
    }
}

/// What a script may write to a field, besides nil.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Accepts {
    Nothing,
    Number(Range),
    Bool,
    /// True, false, or the names of some pauses.
    Pauses,
    /// Groups that it is in.
    Groups,
    /// Groups that it looks for.
    Mask,
    Size,
    Box,
    Boxes,
    Body,
    Solid,
    Type,
    Sprite,
    Clip,
    /// Two numbers, or one for both.
    Pair,
    Color,
    Blend,
    Shader,
    Uniforms,
    Light,
}

impl Accepts {
    /// Whether converting such a value from Lua registers the names in it, as groups or types.
    pub fn takes_names(self) -> bool {
        matches!(self, Accepts::Groups | Accepts::Mask | Accepts::Type)
    }
}

macro_rules! fields {
    ($($variant:ident $name:literal $accepts:expr,)+) => {
        /// Fields given together are written in this order, so size comes before the positions that depend on it.
        /// Those that can be written come first, since only they need a bit in a [`FieldSet`].
        #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
        pub enum Field {
            $($variant),+
        }

        impl Field {
            pub const ALL: &[Field] = &[$(Field::$variant),+];

            pub fn name(self) -> &'static str {
                match self {
                    $(Field::$variant => $name),+
                }
            }

            #[inline]
            pub const fn accepts(self) -> Accepts {
                use {Accepts::*, Range::*};
                const TABLE: &[Accepts] = &[$($accepts),+];
                TABLE[self as usize]
            }
        }
    };
}

fields! {
    Size "size" Size,
    X "x" Number(Position),
    Y "y" Number(Position),
    CenterX "center_x" Number(Position),
    CenterY "center_y" Number(Position),
    Bottom "bottom" Number(Position),
    Vx "vx" Number(Finite),
    Vy "vy" Number(Finite),
    Ax "ax" Number(Finite),
    Ay "ay" Number(Finite),
    Facing "facing" Number(Sign),
    UpsideDown "upside_down" Bool,
    Body "body" Body,
    Gravity "gravity" Number(Finite),
    DragX "drag_x" Number(NotNegative),
    DragY "drag_y" Number(NotNegative),
    MaxVx "max_vx" Number(Amount),
    MaxFall "max_fall" Number(Amount),
    Buoyancy "buoyancy" Number(Finite),
    WaterDrag "water_drag" Number(NotNegative),
    Solid "solid" Solid,
    PassesThrough "passes_through" Mask,
    SolidPriority "solid_priority" Number(Any),
    SoftCeiling "soft_ceiling" Number(Length),
    SoftLedge "soft_ledge" Number(Length),
    SurfaceVx "surface_vx" Number(Finite),
    Groups "groups" Groups,
    CollidesWith "collides_with" Mask,
    TouchType "touch_type" Type,
    MaxCollisions "max_collisions" Number(Whole),
    Health "health" Number(Any),
    Defense "defense" Number(Any),
    Hurtbox "hurtbox" Box,
    Invulnerability "invulnerability" Number(Amount),
    Hits "hits" Mask,
    AttackPower "attack_power" Number(Any),
    HitDamage "hit_damage" Number(Amount),
    Hitboxes "hitboxes" Boxes,
    Reach "reach" Number(Length),
    Attacking "attacking" Bool,
    HitOnce "hit_once" Bool,
    RunsPaused "runs_paused" Pauses,
    RunsFrozen "runs_frozen" Bool,
    KeepOnReload "keep_on_reload" Bool,
    StaysAwake "stays_awake" Bool,
    ResetsWithRoom "resets_with_room" Bool,
    Sprite "sprite" Sprite,
    Clip "clip" Clip,
    ClipFrame "clip_frame" Number(Ordinal),
    ClipSpeed "clip_speed" Number(NotNegative),
    SpriteOffset "sprite_offset" Pair,
    SpriteScale "sprite_scale" Pair,
    SpriteAngle "sprite_angle" Number(Finite),
    SpriteFlash "sprite_flash" Color,
    Color "color" Color,
    Visible "visible" Bool,
    Blend "blend" Blend,
    Shader "shader" Shader,
    Uniforms "uniforms" Uniforms,
    Light "light" Light,
    DrawOrder "draw_order" Number(Finite),
    W "w" Nothing,
    H "h" Nothing,
    Id "id" Nothing,
    TypeName "type_name" Nothing,
    Alive "alive" Nothing,
    Grounded "grounded" Nothing,
    Ground "ground" Nothing,
    GroundTile "ground_tile" Nothing,
    Slope "slope" Nothing,
    InWater "in_water" Nothing,
    Invulnerable "invulnerable" Nothing,
    State "state" Nothing,
    Parent "parent" Nothing,
    Placement "placement" Nothing,
    Asleep "asleep" Nothing,
}

/// Holds any of the fields that can be written, however many those come to be.
pub type FieldSet = Bits<{ words_for(past_last_writable()) }>;

const fn past_last_writable() -> usize {
    let mut end = Field::ALL.len();
    while matches!(Field::ALL[end - 1].accepts(), Accepts::Nothing) {
        end -= 1;
    }
    end
}

impl From<Field> for usize {
    #[inline]
    fn from(field: Field) -> usize {
        field as usize
    }
}

impl Field {
    #[inline]
    pub fn is_look(self) -> bool {
        (Field::Sprite..=Field::DrawOrder).contains(&self)
    }

    #[inline]
    pub fn is_position(self) -> bool {
        matches!(self, Field::X | Field::Y | Field::CenterX | Field::CenterY | Field::Bottom)
    }
}

impl BodyKind {
    pub const ALL: [BodyKind; 3] = [BodyKind::Dynamic, BodyKind::Kinematic, BodyKind::Static];

    pub fn name(self) -> &'static str {
        match self {
            BodyKind::Dynamic => "dynamic",
            BodyKind::Kinematic => "kinematic",
            BodyKind::Static => "static",
        }
    }
}
