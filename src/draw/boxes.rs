//! The debug view: what the physics sees, in outline.

use super::{Color, Glide, Painter, order};
use crate::base::geometry::{Area, Form, Rect, Shape, Xy, to_px};
use crate::sim::world::{Solidity, World};

const BODY: Color = Color::rgb(0xff9a2e);
const SOLID: Color = Color::rgb(0x3f7bf0);
const ASLEEP: Color = Color::rgb(0x8b8fa3);
const ROOM: Color = Color::rgb(0xe86adc);
const HITBOX: Color = Color::rgb(0xe5484d);
const HURTBOX: Color = Color::rgb(0x4cc35e);

/// Bodies are orange, solids blue, hit boxes red while attacking, hurtboxes green, sleepers grey and rooms pink.
pub fn paint_boxes(painter: &mut Painter, world: &World) {
    painter.world_layer(order::DEBUG, Glide::default());
    let visible = painter.visible();
    world.terrain().each_shape(&visible, |shape, _| outline_shape(painter, &shape));
    let plan = &world.rooms.plan;
    plan.overlapping(&visible).into_iter().for_each(|room| outline(painter, &plan.area(room), ROOM));
    let mut slots = Vec::new();
    world.each_near(&visible, |_| true, |slot| slots.push(slot));
    world.sort_by_age(&mut slots);
    for slot in slots.into_iter().filter(|&slot| world.identity(slot).alive) {
        let (body, combat) = (world.body(slot), world.combat(slot));
        if world.is_asleep(slot) {
            outline(painter, &body.rect, ASLEEP);
            continue;
        }
        if combat.hurtbox.is_some() {
            outline_area(painter, &world.hurtbox(slot), HURTBOX);
        }
        if combat.attacking && world.masks(slot).hits != 0 {
            world.hitboxes(slot).for_each(|hitbox| outline_area(painter, &hitbox, HITBOX));
        }
        outline(painter, &body.rect, if body.solid == Solidity::None { BODY } else { SOLID });
    }
}

fn outline(painter: &mut Painter, rect: &Rect, color: Color) {
    painter.outline(rect.min.map(to_px), rect.size().map(|side| to_px(side).max(1.0)), color);
}

fn outline_area(painter: &mut Painter, area: &Area, color: Color) {
    match area.radius {
        0 => outline(painter, &area.core, color),
        radius => painter.circle(area.core.center_px(), to_px(radius), Some(1.0), color),
    }
}

fn outline_shape(painter: &mut Painter, shape: &Shape) {
    // The outermost pixels that the shape's box covers.
    let (min, max) = (shape.rect.min.map(to_px), shape.rect.max.map(|units| to_px(units) - 1.0));
    let (base, left, right) = match shape.form {
        Form::Block => return outline(painter, &shape.rect, SOLID),
        Form::OneWay => return painter.line(min, Xy::new(max.x, min.y), SOLID),
        Form::OneWaySlope { left, right } => {
            let [left, right] = [left, right].map(|height| (max.y + 1.0 - to_px(height)).min(max.y));
            return painter.line(Xy::new(min.x, left), Xy::new(max.x, right), SOLID);
        }
        Form::Slope { left, right } => (max.y, max.y + 1.0 - to_px(left), max.y + 1.0 - to_px(right)),
        Form::Overhang { left, right } => (min.y, min.y - 1.0 + to_px(left), min.y - 1.0 + to_px(right)),
    };
    let corners = [(min.x, base), (min.x, left), (max.x, right), (max.x, base), (min.x, base)];
    let corners = corners.map(|(x, y)| Xy::new(x, y.min(max.y).max(min.y)));
    for side in corners.windows(2) {
        painter.line(side[0], side[1], SOLID);
    }
}
