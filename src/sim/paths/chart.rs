//! The terrain as a grid of places for one traveller, turned so that it falls down. Only the parts that a search visits
//! are worked out.
//!
//! A node is a place for the block of whole cells that holds the traveller, and is named by that block's bottom-left cell.

use super::{MOST_STEPS, TooFar, Traveller};
use crate::base::geometry::{Form, Point, Rect, Shape, Units, Xy};
use crate::sim::tiles::{Cell, Terrain, Tile};

/// An index into the chart, row by row.
pub type Node = usize;

/// So many nodes of a row are worked out at once.
const RUN: usize = 32;

bitflags::bitflags! {
    /// What is in a node's block.
    #[derive(Clone, Copy, Debug, Default, PartialEq)]
    pub struct Holds: u8 {
        const KNOWN = 1;
        const SOLID = 1 << 1;
        /// A shape that is not a whole cell.
        const ROUGH = 1 << 2;
        // These two describe only the block's bottom row.
        const ONE_WAY = 1 << 3;
        const FLOOR = 1 << 4;
    }
}

pub struct Chart<'a> {
    terrain: &'a Terrain,
    down: Units,
    pub cell: Point,
    /// The block's columns and rows.
    span: Xy<i64>,
    /// The cell of node 0, and the last whose block is in bounds. A ring of solid nodes saves checking for the edge.
    origin: Cell,
    last: Cell,
    /// A row has two to this power of nodes.
    shift: u32,
    nodes: Vec<u8>,
    /// What each sort of tile holds, by its id. Empty until first needed.
    sorts: Vec<Holds>,
    steps_left: i64,
}

impl<'a> Chart<'a> {
    /// The traveller's feet may be up to `sky` rows above the map; with none, all of it stays inside.
    pub fn new(terrain: &'a Terrain, traveller: &Traveller, sky: i64) -> Result<Chart<'a>, TooFar> {
        let (cell, down) = (terrain.cell_size(), traveller.down);
        let (bounds, span) =
            (terrain.bounds().upright(down), traveller.size.zip(cell, |size, cell| (size - 1) / cell + 1));
        let (first, end) = (terrain.cell_at(bounds.min), terrain.cell_at(bounds.max));
        let origin = Cell::new(first.x - 1, if sky > 0 { first.y - sky } else { first.y + span.y - 1 } - 1);
        let last = Cell::new(end.x - span.x, end.y - 1).zip(origin, i64::max);
        let count = (last - origin).map(|count| count as u64 + 2);
        let width = count.x.next_power_of_two().max(RUN as u64);
        let total = Some(width * count.y).filter(|&total| total < MOST_STEPS as u64).ok_or(TooFar)?;
        let (nodes, sorts) = (vec![0; total as usize], vec![Holds::empty(); terrain.tiles().len()]);
        Ok(Chart {
            terrain,
            down,
            cell,
            span,
            origin,
            last,
            shift: width.ilog2(),
            nodes,
            sorts,
            steps_left: MOST_STEPS,
        })
    }

    pub fn len(&self) -> usize {
        self.nodes.len()
    }

    /// How many nodes it is to the one below.
    #[inline]
    pub fn row(&self) -> usize {
        1 << self.shift
    }

    #[inline]
    pub fn spend(&mut self, steps: usize) -> Result<(), TooFar> {
        self.steps_left -= steps as i64;
        if self.steps_left < 0 { Err(TooFar) } else { Ok(()) }
    }

    #[inline]
    pub fn cell_of(&self, node: Node) -> Cell {
        self.origin + Cell::new((node & (self.row() - 1)) as i64, (node >> self.shift) as i64)
    }

    pub fn node_at(&self, cell: Cell) -> Option<Node> {
        let Xy { x, y } = cell - self.origin;
        (x > 0 && y > 0 && cell.x <= self.last.x && cell.y <= self.last.y).then(|| ((y << self.shift) + x) as Node)
    }

    #[inline]
    pub fn block(&self, node: Node) -> Rect {
        self.block_at(self.cell_of(node))
    }

    #[inline]
    fn block_at(&self, cell: Cell) -> Rect {
        Rect::new(Cell::new(cell.x, cell.y + 1 - self.span.y) * self.cell, self.span * self.cell)
    }

    /// The nodes whose blocks overlap `area`, the nearest to `center` first.
    pub fn nodes_over(&self, area: &Rect, center: Point) -> Vec<Node> {
        let first = (self.terrain.cell_at(area.min) - Cell::new(self.span.x - 1, 0)).zip(self.origin, i64::max);
        let last = (self.terrain.cell_at(area.max - Point::new(1, 1)) + Cell::new(0, self.span.y - 1))
            .zip(self.last, i64::min);
        let cells = (first.y..=last.y).flat_map(|y| (first.x..=last.x).map(move |x| Cell::new(x, y)));
        let mut nodes: Vec<Node> = cells.filter_map(|cell| self.node_at(cell)).collect();
        nodes.sort_by_cached_key(|&node| {
            let twice = self.block(node).min + self.block(node).max - center - center;
            twice.x.abs() + twice.y.abs()
        });
        nodes
    }

    /// Those that overlap `area`, and some that are only near it.
    pub fn shapes(&mut self, area: &Rect) -> Vec<Shape> {
        let mut shapes = Vec::new();
        self.terrain.each_shape(&area.upright(self.down), |shape, _| shapes.push(shape.upright(self.down)));
        self.steps_left -= (self.terrain.cells_in(&area.upright(self.down)) + shapes.len().pow(2)) as i64;
        shapes
    }

    #[inline]
    pub fn holds(&mut self, node: Node) -> Holds {
        if self.nodes[node] == 0 {
            self.work_out(node & !(RUN - 1));
        }
        Holds::from_bits_retain(self.nodes[node])
    }

    #[inline]
    pub fn is_open(&mut self, node: Node) -> bool {
        !self.holds(node).contains(Holds::SOLID)
    }

    #[inline(never)]
    fn work_out(&mut self, start: Node) {
        let (first, terrain, down) = (self.cell_of(start), self.terrain, self.down);
        let area = self.block_at(first).union(&self.block_at(first + Cell::new(RUN as i64 - 1, 0)));
        let (mut run, span) = ([Holds::KNOWN; RUN], self.span.x);
        let mut mark = |from: i64, to: i64, in_bottom_row: bool, holds: Holds| {
            let holds = if in_bottom_row { holds } else { holds - Holds::ONE_WAY - Holds::FLOOR };
            let columns = (from - span + 1 - first.x).max(0)..(to + 1 - first.x).min(RUN as i64);
            columns.for_each(|column| run[column as usize] |= holds);
        };
        let bottom_row = if down > 0 { first.y } else { -1 - first.y };
        terrain.each_cell(&area.upright(down), |cell, id| {
            let sort = &mut self.sorts[usize::from(id.0)];
            if sort.is_empty() {
                *sort = sort_of(terrain.tile(id), self.cell);
            }
            mark(cell.x, cell.x, cell.y == bottom_row, *sort);
        });
        terrain.each_piece(&area.upright(down), |shape, _| {
            let rect = shape.rect.upright(down);
            if rect.overlaps(&area) {
                let (from, to) = (terrain.cell_at(rect.min), terrain.cell_at(rect.max - Point::new(1, 1)));
                mark(from.x, to.x, to.y >= first.y, rough(&shape));
            }
        });
        let is_in_rows = (self.origin.y + 1..=self.last.y).contains(&first.y);
        let columns = self.origin.x + 1..=self.last.x;
        for ((node, holds), x) in self.nodes[start..start + RUN].iter_mut().zip(run).zip(first.x..) {
            *node = if is_in_rows && columns.contains(&x) { holds } else { Holds::KNOWN | Holds::SOLID }.bits();
        }
        self.steps_left -= (RUN as i64 + span) * self.span.y * span.min(RUN as i64);
    }
}

fn sort_of(tile: &Tile, cell: Point) -> Holds {
    let whole = Rect::new(Point::default(), cell);
    Holds::KNOWN
        | match tile.shapes[..] {
            [Shape { rect, form: Form::Block }] if rect == whole => Holds::SOLID | Holds::FLOOR,
            [Shape { rect, form: Form::OneWay }] if rect == whole => Holds::ONE_WAY | Holds::FLOOR,
            _ => tile.shapes.iter().map(rough).collect(),
        }
}

fn rough(shape: &Shape) -> Holds {
    Holds::ROUGH | if shape.is_one_way() { Holds::ONE_WAY } else { Holds::SOLID }
}
