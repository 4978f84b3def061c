//! Stretches of terrain in which a body has nothing to meet.

use super::{Cell, Terrain, TileId};
use crate::base::geometry::{Form, PixelBox, Point, Rect, Shape};

/// The whole pixels of some cells with nothing solid in them.
#[derive(Clone, Copy, Debug, Default)]
pub struct Opening {
    pub space: PixelBox,
    /// The tile in every cell just below, if it is the same one and its top is level, whole and still.
    pub floor: Option<TileId>,
}

impl Terrain {
    /// The opening made of the cells that `area` overlaps, unless something solid is in them.
    pub fn opening(&self, area: &Rect) -> Option<Opening> {
        let (first, last) = (self.cell_at(area.min), self.cell_at(area.max - Point::new(1, 1)));
        let rect = self.cell_rect(first).union(&self.cell_rect(last));
        let mut open = true;
        self.each_cell(&rect, |_, id| open &= self.tile(id).shapes.is_empty());
        self.pieces.each(&rect, |_, _| open = false);
        let space = PixelBox::within(&rect);
        open.then(|| Opening { space, floor: self.floor(first.x, last.x, last.y + 1).filter(|_| space.rect() == rect) })
    }

    fn floor(&self, left: i64, right: i64, row: i64) -> Option<TileId> {
        let id = self.get(Cell::new(left, row));
        let &[Shape { rect, form: Form::Block | Form::OneWay }] = &self.tile(id).shapes[..] else { return None };
        let is_plain = rect.min == Point::default() && rect.max.x == self.cell_size.x && self.surface_vx(id) == 0.0;
        (is_plain && (left + 1..=right).all(|column| self.get(Cell::new(column, row)) == id)).then_some(id)
    }
}
