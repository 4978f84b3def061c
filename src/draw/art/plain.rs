//! Terrain that has no art, as flat shapes.

use crate::base::geometry::{Form, PX, Point, Rect, Shape};
use crate::draw::{Color, Painter};
use crate::sim::tiles::TileKind;

/// How thick a one-way platform looks.
const PLANK: i64 = 3 * PX;

pub fn color_of(kind: TileKind) -> Color {
    match kind {
        TileKind::Empty => Color::CLEAR,
        TileKind::Solid | TileKind::Slope => Color::rgb(0x566c86),
        TileKind::OneWay => Color::rgb(0xb08d57),
        TileKind::Water => Color::rgb(0x3b7dd8).faded(0.5),
    }
}

pub fn paint_shape(painter: &mut Painter, shape: &Shape, color: Color) {
    let Rect { min, max } = shape.rect;
    match shape.form {
        Form::Block => painter.area(&shape.rect, color),
        Form::OneWay => painter.area(&Rect { min, max: Point::new(max.x, max.y.min(min.y + PLANK)) }, color),
        Form::Slope { .. } | Form::Overhang { .. } | Form::OneWaySlope { .. } => {
            let shown = shape.rect.intersection(&painter.visible());
            for x in (shown.min.x..shown.max.x).step_by(PX as usize) {
                let column = Rect { min: Point::new(x, min.y), max: Point::new(max.x.min(x + PX), max.y) };
                let mut part = shape.against(&column).intersection(&column);
                if shape.is_one_way() {
                    part.max.y = part.min.y + PLANK;
                }
                painter.area(&part, color);
            }
        }
    }
}
