//! Drawing one entity: as its sprite, as the tile that an editor gave it, or as a box.

use super::{Color, Painter, Pictures, Pose};
use crate::base::geometry::{Xy, to_px};
use crate::level::scenery::{EntityLook, Prop};
use crate::sim::world::{DT, Slot, World};

/// For entities with neither sprite nor colour, picked by the name of the type.
const BOX_COLORS: [u32; 8] = [0xef7d57, 0xffcd75, 0xa7f070, 0x38b764, 0x41a6f6, 0x73eff7, 0xe86a9c, 0xb48cf2];

/// Draws an entity as it is drawn with no `on_draw`.
pub fn paint_entity(painter: &mut Painter, world: &World, pictures: &Pictures, slot: Slot) {
    let (look, body) = (world.look(slot), world.body(slot));
    let placement = world.relations(slot).and_then(|relations| relations.placement.as_ref());
    let (room, placed) = placement.and_then(|key| pictures.looks.get(&**key)).map(|(room, look)| (*room, look)).unzip();
    let color = look.color.as_ref().map(|paint| Color(paint.rgba));
    let flash = look.flash.as_ref().map_or(Color::CLEAR, |paint| Color(paint.rgba));
    // Everything is placed from the rounded corner, so that no part of an entity steps before another.
    let (corner, size) = (painter.entity_corner(world, slot), body.rect.size().map(to_px));
    let (mirrored, down) = (body.facing() < 0, body.down() as f64);
    // Upside down, its feet are at the top and the frame is flipped in place.
    let (feet, scale, angle) = ((1.0 + down) / 2.0, look.scale * Xy::new(1.0, down), look.angle * down);
    if let Some(sprite) = look.sprite.as_ref().and_then(|name| pictures.sprites.get(name)) {
        let foot =
            corner + Xy::new(size.x / 2.0 + look.offset.x * body.facing() as f64, size.y * feet + look.offset.y * down);
        let tint = color.unwrap_or(Color::WHITE);
        let anchor = Xy::new(sprite.origin.x, sprite.size.y * (1.0 - feet) + sprite.origin.y * down);
        let pose = Pose { anchor, mirrored, scale, angle, tint, flash };
        let (foot, pose) = placed.map_or((foot, pose), |placed| sprite.as_placed(placed, (corner, size), foot, pose));
        return sprite.paint(painter, world.sheet_frame(slot), foot, &pose);
    }
    // A box or an editor's tile is posed as a sprite of the body's size would be.
    let (facing, scaled) = (body.facing() as f64, size * look.scale.map(f64::abs));
    let shift = (size - scaled) * Xy::new(0.5, feet) + look.offset * Xy::new(facing, down);
    let angle = angle * facing;
    let placed = placed.unwrap_or(&EntityLook::PLAIN);
    if let Some(tile) = Some(placed.tile).filter(|tile| tile.index().is_some()) {
        let tile = tile.facing(mirrored != (look.scale.x < 0.0)).flipped_y(scale.y < 0.0);
        let corner = body.rect.min.map(to_px) + shift;
        let prop = Prop { tile, corner, size: scaled, angle, pivot: corner + scaled.map(|px| px / 2.0), opacity: 1.0 };
        return pictures.map.paint_prop(
            painter,
            room.unwrap_or(0),
            &placed.turned(prop),
            Color(placed.tint),
            world.clock.played as f64 * DT,
        );
    }
    for color in [color.unwrap_or_else(|| box_color(world.type_name(slot))), flash] {
        painter.turned_rect(corner + shift, scaled, angle, Color(placed.tinted(color.0)));
    }
}

fn box_color(type_name: &str) -> Color {
    let hash = type_name.bytes().fold(0usize, |hash, byte| (hash * 31 + usize::from(byte)) % 1009);
    if type_name == "player" { Color::WHITE } else { Color::rgb(BOX_COLORS[hash % BOX_COLORS.len()]) }
}
