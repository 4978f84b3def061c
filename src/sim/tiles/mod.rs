//! A level's terrain: a grid of tiles, and the free-standing shapes that editors can add to it.

mod joining;
mod opening;
mod pieces;

use crate::base::Fields;
use crate::base::geometry::{Axis, Form, MAX_PX, Point, Rect, Shape, Units, Xy, to_px};
use pieces::Pieces;
use rustc_hash::FxHashSet;
use std::rc::Rc;

pub use opening::Opening;

/// The most cells a level may have.
pub const MAX_CELLS: usize = 16_000_000;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum TileKind {
    #[default]
    Empty,
    Solid,
    OneWay,
    Slope,
    Water,
}

impl TileKind {
    pub const ALL: [TileKind; 5] =
        [TileKind::Empty, TileKind::Solid, TileKind::OneWay, TileKind::Slope, TileKind::Water];

    pub fn name(self) -> &'static str {
        match self {
            TileKind::Empty => "empty",
            TileKind::Solid => "solid",
            TileKind::OneWay => "one_way",
            TileKind::Slope => "slope",
            TileKind::Water => "water",
        }
    }
}

/// One sort of tile. Many cells share it.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Tile {
    pub kind: TileKind,
    /// What blocks, measured from the cell's top-left corner. Each lies within the cell and has a width.
    pub shapes: Vec<Shape>,
    /// What scripts read beside `kind`.
    pub fields: Fields,
    /// How a text map spells it.
    pub glyph: Option<char>,
    /// Whether water fills the cell around its shapes, as where an editor's layers put a slope in a lake.
    pub flooded: bool,
}

impl Tile {
    /// A tile that fills a cell of `size` as its kind says. Slopes need their heights: see [`Tile::slope`].
    pub fn plain(kind: TileKind, size: Point) -> Tile {
        let form = match kind {
            TileKind::Solid => Some(Form::Block),
            TileKind::OneWay => Some(Form::OneWay),
            TileKind::Empty | TileKind::Slope | TileKind::Water => None,
        };
        let rect = Rect::new(Point::default(), size);
        Tile { kind, shapes: form.map(|form| Shape { rect, form }).into_iter().collect(), ..Tile::default() }
    }

    pub fn slope(left: Units, right: Units, size: Point) -> Tile {
        Tile::inclined(Form::Slope { left, right }, size)
    }

    pub fn inclined(form: Form, size: Point) -> Tile {
        let shape = Shape { rect: Rect::new(Point::default(), size), form };
        let kind = if shape.is_one_way() { TileKind::OneWay } else { TileKind::Slope };
        Tile { kind, shapes: vec![shape], ..Tile::default() }
    }

    /// Its `surface_vx` field, if that is a number; else 0.
    fn surface_vx(&self) -> f64 {
        let field = self.fields.iter().find(|(name, _)| name == "surface_vx");
        field.and_then(|(_, speed)| speed.as_number()).filter(|speed| speed.is_finite()).unwrap_or(0.0)
    }

    pub fn is_wet(&self) -> bool {
        self.kind == TileKind::Water || self.flooded
    }
}

/// Names a [`Tile`] within one [`Terrain`].
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct TileId(pub u16);

impl TileId {
    /// What new cells hold, and everything outside the map.
    pub const EMPTY: TileId = TileId(0);
}

/// A column and a row. The cell (0, 0) has its top-left corner at the origin.
pub type Cell = Xy<i64>;

#[derive(Clone, Debug, PartialEq)]
pub struct Terrain {
    cell_size: Point,
    /// The top-left cell: negative in a map that an editor let grow up or left.
    first: Cell,
    count: Xy<i64>,
    /// Shared with the level as it was read, until play changes one.
    cells: Rc<Vec<u16>>,
    tiles: Vec<Tile>,
    /// The `surface_vx` of each sort of tile, up to the last that has one.
    surface_speeds: Vec<f64>,
    pieces: Pieces,
    /// Boxes that block nothing and keep to no cell: a pool, a ladder.
    zones: Pieces,
    /// The cells changed since the level was read.
    edited: FxHashSet<Cell>,
}

impl Terrain {
    /// An empty map of `count` columns and rows. Fails, naming the limit, if that is too many.
    pub fn new(cell_size: Point, first: Cell, count: Xy<usize>) -> Result<Terrain, String> {
        let total = count.x.checked_mul(count.y).filter(|&total| total <= MAX_CELLS).ok_or_else(|| {
            format!("the map has {} x {} cells, over the limit of 16,000,000 cells", count.x, count.y)
        })?;
        let fits = |first: i64, count: usize, size: Units| {
            (first as f64).abs().max((first as f64 + count as f64).abs()) * to_px(size) <= MAX_PX
        };
        if !fits(first.x, count.x, cell_size.x) || !fits(first.y, count.y, cell_size.y) {
            return Err("the map reaches past the limit of ±16,000,000 px".to_owned());
        }
        Ok(Terrain { first, count: count.map(|n| n as i64), cells: vec![0; total].into(), ..Terrain::void(cell_size) })
    }

    /// The terrain when there is no level.
    pub fn void(cell_size: Point) -> Terrain {
        let (first, count, surface_speeds, pieces, zones, edited) = Default::default();
        Terrain {
            cell_size,
            first,
            count,
            cells: Rc::default(),
            tiles: vec![Tile::default()],
            surface_speeds,
            pieces,
            zones,
            edited,
        }
    }

    pub fn cell_size(&self) -> Point {
        self.cell_size
    }

    pub fn bounds(&self) -> Rect {
        Rect { min: self.corner(self.first), max: self.corner(self.first + self.count) }
    }

    /// Adds a sort of tile, or finds the equal one that is already there.
    pub fn define(&mut self, tile: Tile) -> Result<TileId, String> {
        match self.tiles.iter().position(|known| *known == tile) {
            Some(index) => Ok(TileId(index as u16)),
            None => self.define_new(tile),
        }
    }

    /// Adds a sort of tile without looking for an equal one.
    pub fn define_new(&mut self, tile: Tile) -> Result<TileId, String> {
        let id = u16::try_from(self.tiles.len()).map_err(|_| "the map is over the limit of 65,536 sorts of tile")?;
        if tile.surface_vx() != 0.0 {
            self.surface_speeds.resize(self.tiles.len(), 0.0);
            self.surface_speeds.push(tile.surface_vx());
        }
        self.tiles.push(tile);
        Ok(TileId(id))
    }

    pub fn tile(&self, id: TileId) -> &Tile {
        &self.tiles[usize::from(id.0)]
    }

    pub fn tiles(&self) -> &[Tile] {
        &self.tiles
    }

    #[inline]
    pub fn has_belts(&self) -> bool {
        !self.surface_speeds.is_empty()
    }

    #[inline]
    pub fn surface_vx(&self, id: TileId) -> f64 {
        self.surface_speeds.get(usize::from(id.0)).copied().unwrap_or(0.0)
    }

    /// Adds a solid that keeps to no cell. Scripts meet it as the tile `id`.
    pub fn add_piece(&mut self, shape: Shape, id: TileId) {
        self.pieces.add(shape, id);
    }

    /// Makes `rect` read as the tile `id`, and be water if that is. It blocks nothing.
    pub fn add_zone(&mut self, rect: Rect, id: TileId) {
        self.zones.add(Shape { rect, form: Form::Block }, id);
    }

    /// Gives a cell the tile that the level's file says it has.
    pub fn lay(&mut self, cell: Cell, id: TileId) {
        if let Some(index) = self.index(cell) {
            Rc::make_mut(&mut self.cells)[index] = id.0;
        }
    }

    /// Changes a cell during play. False, and no change, outside the map.
    pub fn set(&mut self, cell: Cell, id: TileId) -> bool {
        let Some(index) = self.index(cell) else { return false };
        if std::mem::replace(&mut Rc::make_mut(&mut self.cells)[index], id.0) != id.0 {
            self.edited.insert(cell);
        }
        true
    }

    pub fn edited_cells(&self) -> usize {
        self.edited.len()
    }

    #[inline]
    pub fn was_edited(&self, cell: Cell) -> bool {
        !self.edited.is_empty() && self.edited.contains(&cell)
    }

    pub fn get(&self, cell: Cell) -> TileId {
        self.index(cell).map_or(TileId::EMPTY, |index| TileId(self.cells[index]))
    }

    #[inline]
    pub fn cell_at(&self, point: Point) -> Cell {
        Cell::new(floor_div(point.x, self.cell_size.x), floor_div(point.y, self.cell_size.y))
    }

    #[inline]
    pub fn cell_rect(&self, cell: Cell) -> Rect {
        Rect::new(self.corner(cell), self.cell_size)
    }

    /// Calls `visit` for each cell that overlaps `area` and is not [`TileId::EMPTY`], in reading order.
    #[inline]
    pub fn each_cell(&self, area: &Rect, mut visit: impl FnMut(Cell, TileId)) {
        let from = self.cell_at(area.min) - self.first;
        let to = self.cell_at(area.max - Point::new(1, 1)) - self.first;
        let (left, right) = (from.x.max(0), (to.x + 1).min(self.count.x));
        if left >= right {
            return;
        }
        for row in from.y.max(0)..(to.y + 1).min(self.count.y) {
            let start = row * self.count.x;
            for (column, &id) in (left..).zip(&self.cells[(start + left) as usize..(start + right) as usize]) {
                if id != TileId::EMPTY.0 {
                    visit(self.first + Cell::new(column, row), TileId(id));
                }
            }
        }
    }

    /// How many of the map's cells `area` overlaps.
    #[inline]
    pub fn cells_in(&self, area: &Rect) -> usize {
        let from = self.cell_at(area.min) - self.first;
        let to = self.cell_at(area.max - Point::new(1, 1)) - self.first;
        let span = |axis| ((to[axis] + 1).min(self.count[axis]) - from[axis].max(0)).max(0);
        (span(Axis::X) * span(Axis::Y)) as usize
    }

    /// Calls `visit` for every solid shape that overlaps `area`, and for some that are only near it.
    #[inline]
    pub fn each_shape(&self, area: &Rect, mut visit: impl FnMut(Shape, TileId)) {
        self.each_cell(area, |cell, id| {
            for shape in &self.tile(id).shapes {
                visit(Shape { rect: shape.rect.shifted(self.corner(cell)), form: shape.form }, id);
            }
        });
        self.each_piece(area, visit);
    }

    /// The part of [`Terrain::each_shape`] that keeps to no cell.
    #[inline]
    pub fn each_piece(&self, area: &Rect, visit: impl FnMut(Shape, TileId)) {
        self.pieces.each(area, visit);
    }

    /// The tile at `point`: a free-standing piece if one covers it, else a solid cell's, a zone's or the cell's.
    pub fn tile_at(&self, point: Point) -> TileId {
        let spot = Rect::new(point, Point::new(1, 1));
        let mut found = self.get(self.cell_at(point));
        let zones = Some(&self.zones).filter(|_| self.tile(found).shapes.is_empty());
        for pieces in zones.into_iter().chain([&self.pieces]) {
            pieces.each(&spot, |shape, id| {
                if shape.against(&spot).overlaps(&spot) {
                    found = id;
                }
            });
        }
        found
    }

    pub fn has_water(&self) -> bool {
        self.tiles.iter().any(Tile::is_wet)
    }

    pub fn is_water(&self, point: Point) -> bool {
        self.depth_in_water(&Rect::new(point, Point::new(1, 1))) > 0
    }

    /// How much of the height of `body` has water somewhere across it.
    pub fn depth_in_water(&self, body: &Rect) -> Units {
        let mut spans = smallvec::SmallVec::<[(Units, Units); 8]>::new();
        let mut add = |rect: Rect, id| {
            let span = (rect.min.y, rect.max.y.min(body.max.y));
            if self.tile(id).is_wet() && rect.overlaps(body) && spans.last() != Some(&span) {
                spans.push(span);
            }
        };
        self.each_cell(body, |cell, id| add(self.cell_rect(cell), id));
        self.zones.each(body, |shape, id| add(shape.rect, id));
        spans.sort_unstable();
        let (mut depth, mut reached) = (0, body.min.y);
        for (top, bottom) in spans {
            depth += (bottom - top.max(reached)).max(0);
            reached = reached.max(bottom);
        }
        depth
    }

    #[inline]
    fn corner(&self, cell: Cell) -> Point {
        Point::new(cell.x * self.cell_size.x, cell.y * self.cell_size.y)
    }

    fn index(&self, cell: Cell) -> Option<usize> {
        let Xy { x, y } = cell - self.first;
        ((0..self.count.x).contains(&x) && (0..self.count.y).contains(&y)).then(|| (y * self.count.x + x) as usize)
    }
}

/// Most tile sizes are powers of two, and a shift is many times quicker than a division.
#[inline]
fn floor_div(length: Units, size: Units) -> i64 {
    if size & (size - 1) == 0 { length >> size.trailing_zeros() } else { length.div_euclid(size) }
}
