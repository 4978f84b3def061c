//! Backgrounds and foregrounds that move slower or faster than the level.

use super::Animation;
use crate::assets::{Named, Node, Value};
use crate::base::Problem;
use crate::base::geometry::{Rect, Xy, to_px};
use crate::draw::read::{self, optional};
use crate::draw::{Color, Glide, Painter, Pose, Sprite, order, snap};
use crate::sim::world::DT;

const KEYS: [&str; 9] = ["sprite", "clip", "scroll", "align", "offset", "speed", "repeat", "color", "draw_order"];
const REPEATS: [(&str, Xy<bool>); 4] = [
    ("x", Xy::new(true, false)),
    ("y", Xy::new(false, true)),
    ("both", Xy::new(true, true)),
    ("none", Xy::new(false, false)),
];

#[derive(Debug)]
pub struct Layer {
    animation: Animation,
    scroll: Xy<f64>,
    at_bottom: bool,
    offset: Xy<f64>,
    speed: Xy<f64>,
    repeats: Xy<bool>,
    tint: Color,
    order: f64,
}

impl Layer {
    pub fn read(node: &Node, sprites: &Named<Sprite>) -> Result<Layer, Problem> {
        let sprite = match node.value {
            Value::Scalar(_) => node,
            _ => node.expect_keys("a parallax layer", &KEYS).and_then(|()| read::required(node, "sprite"))?,
        };
        let sides = [("top", false), ("bottom", true)];
        Ok(Layer {
            animation: Animation::read(sprite, node.get("clip"), sprites)?,
            scroll: optional(node, "scroll", Xy::new(0.5, 0.5), read::pair)?,
            at_bottom: optional(node, "align", true, |node, what| node.choice(what, &sides))?,
            offset: optional(node, "offset", Xy::default(), read::pair)?,
            speed: optional(node, "speed", Xy::default(), read::pair)?,
            repeats: optional(node, "repeat", REPEATS[0].1, |node, what| node.choice(what, &REPEATS))?,
            tint: read::color(node, "color")?.unwrap_or(Color::WHITE),
            order: optional(node, "draw_order", order::PARALLAX, Node::number)?,
        })
    }

    pub fn paint(&self, painter: &mut Painter, level: &Rect, ticks: u64) {
        let (size, screen) = (self.animation.sprite.size.map(|px| px.max(1.0)), painter.size());
        // Where the layer is when the camera is at `home`. A level lower than the screen holds the camera centred on it.
        let (top, lowest) = (to_px(level.min.y), to_px(level.max.y) - screen.y);
        let home_y = if lowest < top {
            snap((top + lowest) / 2.0)
        } else if self.at_bottom {
            lowest
        } else {
            top
        };
        let home = Xy::new(to_px(level.min.x).min(snap(level.center_px().x - screen.x / 2.0)), home_y);
        let rest = self.offset + Xy::new(0.0, if self.at_bottom { screen.y - size.y } else { 0.0 });
        let corner = rest + self.speed.map(|speed| speed * DT * ticks as f64) - (painter.view() - home) * self.scroll;
        let glide = Glide::between(corner + painter.view_moved() * self.scroll, corner);
        painter.parallax_layer(self.order, glide, self.scroll);

        let frame = self.animation.frame_after(ticks).unwrap_or(0);
        let pose = Pose { tint: self.tint, ..Pose::anchored(Xy::default()) };
        painter.repeat((corner.map(snap), size), self.repeats, &painter.visible(), |painter, at| {
            self.animation.sprite.paint(painter, frame, at, &pose);
        });
    }
}
