//! Stretches of terrain in which a body has nothing to meet.

use super::{Cell, Terrain, TileId};
use crate::base::geometry::{Form, PixelBox, Point, Rect, Shape};

/// How many cells an opening may reach along its floor, ahead of a body.
const CELLS_AHEAD: i64 = 6;

/// The whole pixels of some cells with nothing solid in them.
#[derive(Clone, Copy, Debug, Default)]
pub struct Opening {
    pub space: PixelBox,
    /// The tile in every cell just below, if it is the same one and its top is level, whole and still.
    pub floor: Option<TileId>,
}

impl Terrain {
    /// The opening made of the cells that `area` overlaps, unless something solid is in them. Over a floor, it takes in
    /// more of that floor towards `heading`, which is -1, 0 or 1.
    pub fn opening(&self, area: &Rect, heading: i64) -> Option<Opening> {
        let (first, last) = (self.cell_at(area.min), self.cell_at(area.max - Point::new(1, 1)));
        let rect = self.cell_rect(first).union(&self.cell_rect(last));
        let mut open = !self.has_pieces_in(&rect);
        self.each_cell(&rect, |_, id| open &= self.tile(id).shapes.is_empty());
        if !open {
            return None;
        }
        let space = PixelBox::within(&rect);
        let floor = self.floor(first.x, last.x, last.y + 1).filter(|_| space.rect() == rect);
        let goes_on = |&column: &i64| {
            floor == Some(self.get(Cell::new(column, last.y + 1)))
                && (first.y..=last.y).all(|row| self.tile(self.get(Cell::new(column, row))).shapes.is_empty())
        };
        let front = if heading < 0 { first.x } else { last.x };
        let ahead = (1..=CELLS_AHEAD * heading.abs()).map(|step| front + step * heading).take_while(goes_on).last();
        let wider = ahead.map(|column| rect.union(&self.cell_rect(Cell::new(column, last.y))));
        let wider = wider.filter(|wider| !self.has_pieces_in(wider));
        Some(Opening { space: wider.map_or(space, |wider| PixelBox::within(&wider)), floor })
    }

    fn has_pieces_in(&self, area: &Rect) -> bool {
        let mut found = false;
        self.pieces.each(area, |_, _| found = true);
        found
    }

    fn floor(&self, left: i64, right: i64, row: i64) -> Option<TileId> {
        let id = self.get(Cell::new(left, row));
        let &[Shape { rect, form: Form::Block | Form::OneWay }] = &self.tile(id).shapes[..] else { return None };
        let is_plain = rect.min == Point::default() && rect.max.x == self.cell_size.x && self.surface_vx(id) == 0.0;
        (is_plain && (left + 1..=right).all(|column| self.get(Cell::new(column, row)) == id)).then_some(id)
    }
}
