//! Making one terrain of several.

use super::{Terrain, TileId};
use crate::base::geometry::{Point, Shape};

impl Terrain {
    /// Whether a terrain that is moved by `offset` keeps to this one's cells.
    pub fn is_on_grid(&self, offset: Point) -> bool {
        offset.zip(self.cell_size, i64::rem_euclid) == Point::default()
    }

    /// Lays `other` into this one, moved by `offset`. Off the grid, its cells become free-standing shapes.
    pub fn join(&mut self, other: &Terrain, offset: Point) -> Result<(), String> {
        let ids: Vec<TileId> = other.tiles.iter().map(|tile| self.define(tile.clone())).collect::<Result<_, _>>()?;
        let (own, is_on_grid) = (|id: TileId| ids[usize::from(id.0)], self.is_on_grid(offset));
        other.each_cell(&other.bounds(), |cell, id| {
            let (rect, tile) = (other.cell_rect(cell).shifted(offset), other.tile(id));
            if is_on_grid {
                return self.lay(self.cell_at(rect.min), own(id));
            }
            for &Shape { rect: part, form } in &tile.shapes {
                self.add_piece(Shape { rect: part.shifted(rect.min), form }, own(id));
            }
            if tile.shapes.is_empty() || tile.flooded {
                self.add_zone(rect, own(id));
            }
        });
        for (to, from) in [(&mut self.pieces, &other.pieces), (&mut self.zones, &other.zones)] {
            for &(Shape { rect, form }, id) in from.all() {
                to.add(Shape { rect: rect.shifted(offset), form }, own(id));
            }
        }
        Ok(())
    }
}
