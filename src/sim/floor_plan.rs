//! Where a level's rooms are.

use crate::base::geometry::{Grid, PixelBox, Point, Rect};

/// Rooms are numbered in the order that they were added. A level that is not made of rooms has none.
#[derive(Clone, Debug, Default)]
pub struct FloorPlan {
    areas: Vec<Rect>,
    grid: Grid<()>,
}

impl FloorPlan {
    pub fn add(&mut self, area: Rect) {
        self.grid.put(self.areas.len() as u32, PixelBox::around(&area), ());
        self.areas.push(area);
    }

    #[inline]
    pub fn is_empty(&self) -> bool {
        self.areas.is_empty()
    }

    pub fn area(&self, room: usize) -> Rect {
        self.areas[room]
    }

    /// In order.
    pub fn overlapping(&self, area: &Rect) -> Vec<usize> {
        let mut rooms = Vec::new();
        self.grid.each(area, |_| true, |room| rooms.push(room as usize));
        rooms.retain(|&room| self.areas[room].overlaps(area));
        rooms.sort_unstable();
        rooms
    }

    pub fn room_at(&self, point: Point) -> Option<usize> {
        self.overlapping(&Rect::new(point, Point::new(1, 1))).pop()
    }
}
