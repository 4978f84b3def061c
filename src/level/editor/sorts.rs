//! The terrain while it is being built: layers pile tiles into one cell, and each different pile is a sort of tile.

use crate::base::Data;
use crate::base::geometry::{Form, Point, Rect, Shape, Xy};
use crate::level::allowance::Allowance;
use crate::sim::tiles::{Cell, Terrain, Tile, TileId, TileKind};
use rustc_hash::FxHashMap;
use std::collections::HashMap;

/// Piles on the way to a cell's last one count, so this is more than a terrain can hold.
const MAX_SORTS: usize = 250_000;
const MAX_PIECES: usize = 1_000_000;

/// A sort of tile that may not end up in the terrain. The default is the empty one.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Sort(u32);

pub struct Builder {
    terrain: Terrain,
    first: Cell,
    count: Xy<usize>,
    cells: Vec<Sort>,
    sorts: Vec<(Tile, Option<TileId>)>,
    /// Fields hold floats, so tiles are told apart by how they print.
    by_description: HashMap<String, Sort>,
    piles: FxHashMap<(Sort, Sort), Sort>,
    pieces: usize,
    allowance: Allowance,
    pub has_solids: bool,
}

impl Builder {
    pub fn new(cell_size: Point, first: Cell, count: Xy<usize>) -> Result<Builder, String> {
        let terrain = Terrain::new(cell_size, first, count)?;
        Ok(Builder {
            terrain,
            first,
            count,
            cells: vec![Sort::default(); count.x * count.y],
            sorts: vec![(Tile::default(), Some(TileId::EMPTY))],
            by_description: HashMap::from([(format!("{:?}", Tile::default()), Sort::default())]),
            piles: FxHashMap::default(),
            pieces: 0,
            allowance: Allowance::default(),
            has_solids: false,
        })
    }

    pub fn cell_size(&self) -> Point {
        self.terrain.cell_size()
    }

    pub fn sort(&mut self, tile: Tile) -> Result<Sort, String> {
        self.allowance.spend_on(&tile.fields)?;
        self.allowance.spend(size_of_val(&tile.shapes[..]))?;
        let next = Sort(self.sorts.len() as u32);
        let sort = *self.by_description.entry(format!("{tile:?}")).or_insert(next);
        if sort == next {
            self.has_solids |= !tile.shapes.is_empty();
            self.sorts.push((tile, None));
        }
        if self.sorts.len() > MAX_SORTS {
            Err("the map is over the limit of 65,536 sorts of tile".into())
        } else {
            Ok(sort)
        }
    }

    /// Puts `sort` on top of what `cell` holds. False outside the map.
    pub fn pile(&mut self, cell: Cell, sort: Sort) -> Result<bool, String> {
        let Xy { x, y } = (cell - self.first).map(|n| n as usize);
        if x >= self.count.x || y >= self.count.y {
            return Ok(false);
        }
        let index = y * self.count.x + x;
        let under = self.cells[index];
        self.cells[index] = match self.piles.get(&(under, sort)) {
            _ if under == Sort::default() => sort,
            Some(&pile) => pile,
            None => {
                let [a, b] = [under, sort].map(|sort| &self.sorts[sort.0 as usize].0);
                let pile = self.sort(merged(a, b, self.cell_size()))?;
                *self.piles.entry((under, sort)).or_insert(pile)
            }
        };
        Ok(true)
    }

    /// How many more shapes that keep to no cell the terrain may have.
    pub fn room(&self) -> usize {
        MAX_PIECES - self.pieces
    }

    /// Adds a shape that keeps to no cell: a solid if the tile of `sort` is of a kind that blocks.
    pub fn add_free(&mut self, shape: Shape, sort: Sort) -> Result<(), String> {
        if self.room() == 0 {
            return Err("the map is over the limit of 1,000,000 shapes off the grid".to_owned());
        }
        self.pieces += 1;
        let id = self.id(sort)?;
        if blocks(self.terrain.tile(id).kind) {
            self.has_solids = true;
            self.terrain.add_piece(shape, id);
        } else {
            self.terrain.add_zone(shape.rect, id);
        }
        Ok(())
    }

    pub fn finish(mut self) -> Result<Terrain, String> {
        for (index, sort) in std::mem::take(&mut self.cells).into_iter().enumerate() {
            let id = self.id(sort)?;
            self.terrain.lay(self.first + Xy::new(index % self.count.x, index / self.count.x).map(|n| n as i64), id);
        }
        Ok(self.terrain)
    }

    fn id(&mut self, sort: Sort) -> Result<TileId, String> {
        match &mut self.sorts[sort.0 as usize] {
            (_, Some(id)) => Ok(*id),
            (tile, id) => Ok(*id.insert(self.terrain.define_new(tile.clone())?)),
        }
    }
}

pub fn blocks(kind: TileKind) -> bool {
    !matches!(kind, TileKind::Empty | TileKind::Water)
}

/// One cell with both tiles in it. The one that blocks more gives the kind and wins a clash of fields, except that a
/// flag is true if it is in either.
fn merged(under: &Tile, over: &Tile, cell_size: Point) -> Tile {
    let ranks = [TileKind::Empty, TileKind::Water, TileKind::OneWay, TileKind::Slope, TileKind::Solid];
    let rank = |tile: &Tile| ranks.iter().position(|&kind| kind == tile.kind);
    let (main, other) = if rank(under) > rank(over) { (under, over) } else { (over, under) };
    let mut tile = main.clone();
    tile.shapes.extend(other.shapes.iter().filter(|shape| !main.shapes.contains(shape)));
    let whole = Shape { rect: Rect::new(Point::default(), cell_size), form: Form::Block };
    if tile.shapes.contains(&whole) {
        tile.shapes = vec![whole];
    }
    tile.flooded = blocks(tile.kind) && tile.shapes != [whole] && (main.is_wet() || other.is_wet());
    for (name, value) in &other.fields {
        match tile.fields.iter_mut().find(|(known, _)| known == name) {
            Some((_, flag @ Data::Bool(false))) if *value == Data::Bool(true) => *flag = Data::Bool(true),
            Some(_) => {}
            None => tile.fields.push((name.clone(), value.clone())),
        }
    }
    tile
}
