//! Terrain shapes that keep to no cell.

use super::TileId;
use crate::base::geometry::{Grid, PixelBox, Rect, Shape};

#[derive(Clone, Debug, Default)]
pub struct Pieces {
    list: Vec<(Shape, TileId)>,
    grid: Grid<()>,
}

impl Pieces {
    pub fn add(&mut self, shape: Shape, id: TileId) {
        self.grid.put(self.list.len() as u32, PixelBox::around(&shape.rect), ());
        self.list.push((shape, id));
    }

    pub fn all(&self) -> &[(Shape, TileId)] {
        &self.list
    }

    /// Visits in the order added, so that ties between pieces never depend on the grid.
    #[inline]
    pub fn each(&self, area: &Rect, mut visit: impl FnMut(Shape, TileId)) {
        if self.list.is_empty() {
            return;
        }
        let mut found = smallvec::SmallVec::<[u32; 16]>::new();
        let area = area.grown(1, 1);
        self.grid.each(&area, |_| true, |index| found.push(index));
        found.sort_unstable();
        for (shape, id) in found.into_iter().map(|index| self.list[index as usize]) {
            if shape.rect.overlaps(&area) {
                visit(shape, id);
            }
        }
    }
}

impl PartialEq for Pieces {
    fn eq(&self, other: &Pieces) -> bool {
        self.list == other.list
    }
}
