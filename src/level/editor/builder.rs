//! The terrain while it is being built: layers stack tiles in one cell, and each different stack becomes one tile.

use crate::base::Data;
use crate::base::geometry::{Form, Point, Rect, Shape, Xy};
use crate::level::copy_limit::CopyLimit;
use crate::sim::tiles::{Cell, Terrain, Tile, TileId, TileKind};
use rustc_hash::FxHashMap;
use std::collections::HashMap;

/// More than a terrain's 65,536 sorts of tile, since half-built stacks count here too.
const MAX_DRAFTS: usize = 250_000;
const MAX_PIECES: usize = 1_000_000;

/// A tile that enters the terrain only if a cell or a shape still has it at the end. The default is the empty one.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Draft(u32);

pub struct Builder {
    terrain: Terrain,
    first: Cell,
    count: Xy<usize>,
    cells: Vec<Draft>,
    drafts: Vec<(Tile, Option<TileId>)>,
    /// Fields hold floats, so tiles are told apart by how they print.
    by_description: HashMap<String, Draft>,
    stacks: FxHashMap<(Draft, Draft), Draft>,
    pieces: usize,
    copy_limit: CopyLimit,
    pub has_solids: bool,
}

impl Builder {
    pub fn new(cell_size: Point, first: Cell, count: Xy<usize>) -> Result<Builder, String> {
        let terrain = Terrain::new(cell_size, first, count)?;
        Ok(Builder {
            terrain,
            first,
            count,
            cells: vec![Draft::default(); count.x * count.y],
            drafts: vec![(Tile::default(), Some(TileId::EMPTY))],
            by_description: HashMap::from([(format!("{:?}", Tile::default()), Draft::default())]),
            stacks: FxHashMap::default(),
            pieces: 0,
            copy_limit: CopyLimit::default(),
            has_solids: false,
        })
    }

    pub fn cell_size(&self) -> Point {
        self.terrain.cell_size()
    }

    pub fn draft(&mut self, tile: Tile) -> Result<Draft, String> {
        self.copy_limit.spend_on(&tile.fields)?;
        self.copy_limit.spend(size_of_val(&tile.shapes[..]))?;
        let next = Draft(self.drafts.len() as u32);
        let draft = *self.by_description.entry(format!("{tile:?}")).or_insert(next);
        if draft == next {
            self.has_solids |= !tile.shapes.is_empty();
            self.drafts.push((tile, None));
        }
        if self.drafts.len() > MAX_DRAFTS {
            Err("the map is over the limit of 65,536 sorts of tile".into())
        } else {
            Ok(draft)
        }
    }

    /// Puts `draft` on top of what `cell` holds. False outside the map.
    pub fn stack(&mut self, cell: Cell, draft: Draft) -> Result<bool, String> {
        let Xy { x, y } = (cell - self.first).map(|n| n as usize);
        if x >= self.count.x || y >= self.count.y {
            return Ok(false);
        }
        let index = y * self.count.x + x;
        let under = self.cells[index];
        self.cells[index] = match self.stacks.get(&(under, draft)) {
            _ if under == Draft::default() => draft,
            Some(&stack) => stack,
            None => {
                let [a, b] = [under, draft].map(|draft| &self.drafts[draft.0 as usize].0);
                let stack = self.draft(merged(a, b, self.cell_size()))?;
                *self.stacks.entry((under, draft)).or_insert(stack)
            }
        };
        Ok(true)
    }

    /// How many more shapes that are off the grid the terrain may have.
    pub fn pieces_left(&self) -> usize {
        MAX_PIECES - self.pieces
    }

    /// Adds a shape that is off the grid: a solid if the tile of `draft` is of a kind that blocks.
    pub fn add_free(&mut self, shape: Shape, draft: Draft) -> Result<(), String> {
        if self.pieces_left() == 0 {
            return Err("the map is over the limit of 1,000,000 shapes off the grid".to_owned());
        }
        self.pieces += 1;
        let id = self.id(draft)?;
        if blocks(self.terrain.tile(id).kind) {
            self.has_solids = true;
            self.terrain.add_piece(shape, id);
        } else {
            self.terrain.add_zone(shape.rect, id);
        }
        Ok(())
    }

    pub fn finish(mut self) -> Result<Terrain, String> {
        for (index, draft) in std::mem::take(&mut self.cells).into_iter().enumerate() {
            let id = self.id(draft)?;
            self.terrain.lay(self.first + Xy::new(index % self.count.x, index / self.count.x).map(|n| n as i64), id);
        }
        Ok(self.terrain)
    }

    fn id(&mut self, draft: Draft) -> Result<TileId, String> {
        match &mut self.drafts[draft.0 as usize] {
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
