//! A sprite on an entity that was flipped, turned or tinted in a map's editor.

use super::{Pose, Sprite};
use crate::base::geometry::Xy;
use crate::draw::Color;
use crate::level::scenery::{EntityLook, Prop, TileRef};

impl Sprite {
    /// Where and how to paint it on a body of `size` at `corner`, given where and how it would be with no `look`.
    ///
    /// It stands in the object's box, and is flipped and turned with that. An entity that flips or turns its sprite
    /// itself has the last word.
    pub fn as_placed(
        &self,
        look: &EntityLook,
        (corner, size): (Xy<f64>, Xy<f64>),
        at: Xy<f64>,
        pose: Pose,
    ) -> (Xy<f64>, Pose) {
        let flips = look.tile.has(TileRef::FLIP_Y) && pose.scale.y > 0.0;
        let turns = look.angle != 0.0 && pose.angle == 0.0;
        let mut pose = Pose { tint: Color(look.tinted(pose.tint.0)), ..pose };
        if !flips && !turns {
            return (at, pose);
        }
        let facing = if pose.mirrored { -1.0 } else { 1.0 };
        let to_center = (self.size.map(|px| px / 2.0) - pose.anchor) * pose.scale.map(f64::abs) * Xy::new(facing, 1.0);
        let pivot = corner + size.map(|px| px / 2.0);
        let mut center = at + to_center;
        if turns && look.is_sideways {
            center.y += (size.x - size.y) / 2.0;
        }
        if flips {
            (center.y, pose.scale.y) = (2.0 * pivot.y - center.y, -pose.scale.y);
        }
        if turns {
            center = Prop { angle: look.angle, pivot, ..Prop::default() }.turn(center);
            pose.angle = look.angle * facing;
        }
        (center - to_center, pose)
    }
}
