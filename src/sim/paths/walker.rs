//! A* over the places where a body can stand.
//!
//! A jump is taken to go up, across and down, with room for all three, and no further than a real one of that height.

use super::chart::{Chart, Holds, Node};
use super::queue::Queue;
use super::{Jump, Move, TooFar, Traveller, Waypoint};
use crate::base::geometry::{Axis, Point, Rect, Units};
use crate::sim::collision::{follow_inclines, gap_to};
use crate::sim::tiles::Terrain;
use rustc_hash::FxHashMap;

/// What a fall costs, and each row that a jump rises, in cells. So it walks where it can.
const LEAP: u32 = 2;
/// In `landings`: a fall from there ends on nothing.
const NOWHERE: u32 = u32::MAX;

const KEPT_RISES: usize = 16;

/// The first half of a jump.
#[derive(Clone, Copy)]
struct Rise {
    risen: Units,
    /// How far it goes sideways meanwhile.
    across: f64,
    /// How many cells away the whole jump can land.
    furthest: Units,
}

/// A jump, as far as its top.
#[derive(Clone, Copy)]
struct Leap {
    from: Node,
    /// Their height as it began.
    feet: Units,
    top: Node,
    rows: u32,
    rise: Rise,
}

struct Search<'a> {
    chart: Chart<'a>,
    traveller: Traveller,
    jump: Jump,
    /// The square of how far a jump goes across, for each unit that it falls from its top.
    spread: f64,
    rises: [Rise; KEPT_RISES],
    goal: Node,
    /// For each node, where a fall from it ends; 0 until that is asked.
    landings: Vec<u32>,
    /// The height of its feet at the nodes with rough ground.
    footings: FxHashMap<Node, Option<Units>>,
    /// For each node: the shortest way to it so far, plus one, then the node before it, and the move from there.
    costs: Vec<u32>,
    before: Vec<u32>,
    moves: Vec<Move>,
    queue: Queue,
}

pub fn find(
    terrain: &Terrain,
    traveller: Traveller,
    jump: Jump,
    ends: [Point; 2],
) -> Result<Option<Vec<Waypoint>>, TooFar> {
    let jump = Jump { height: jump.height.min(terrain.bounds().size().y + terrain.cell_size().y), ..jump };
    let chart = Chart::new(terrain, &traveller, jump.height / terrain.cell_size().y + 2)?;
    let (zeros, moves) = (|| vec![0; chart.len()], vec![Move::Walk; chart.len()]);
    let (landings, costs, before, (footings, queue)) = (zeros(), zeros(), zeros(), Default::default());
    let rises = [Rise { risen: 0, across: 0.0, furthest: 1 }; KEPT_RISES];
    let spread = jump.distance as f64 * jump.distance as f64 / 4.0 / jump.height as f64;
    let mut search =
        Search { chart, traveller, jump, spread, rises, goal: 0, landings, footings, costs, before, moves, queue };
    let [Some(start), Some(goal)] = ends.map(|end| search.ground_under(end)) else { return Ok(None) };
    search.goal = goal;
    search.reach(start, 1, start, Move::Walk);
    while let Some((estimate, node)) = search.queue.pop() {
        if node == goal {
            return Ok(Some(search.path_from(start)));
        } else if search.costs[node] + search.cells_between(node, goal) == estimate {
            search.leave(node)?;
        }
    }
    Ok(None)
}

impl Search<'_> {
    fn path_from(&self, start: Node) -> Vec<Waypoint> {
        let before = |&node: &Node| (node != start).then(|| self.before[node] as Node);
        let nodes: Vec<Node> = std::iter::successors(Some(self.goal), before).collect();
        let waypoint = |node| {
            let feet = self.feet_on(node);
            let body = self.body_at(node, feet);
            Waypoint { center: (body.min + body.max).map(|twice| twice / 2), by: Some(self.moves[node]) }
        };
        nodes.into_iter().rev().map(waypoint).collect()
    }

    fn body_at(&self, node: Node, feet: Units) -> Rect {
        let (block, size) = (self.chart.block(node), self.traveller.size);
        Rect::new(Point::new((block.min.x + block.max.x - size.x) / 2, feet - size.y), size)
    }

    /// Where a body whose centre is at `center` stands, or would land.
    fn ground_under(&mut self, center: Point) -> Option<Node> {
        let (size, spot) = (self.traveller.size, Rect::new(center, Point::new(1, 1)));
        if self.chart.shapes(&spot).iter().any(|shape| shape.holds(&spot)) {
            return None;
        }
        // On the very edge of a ledge, its centre is over the drop.
        let feet = center.y + size.y / 2;
        let soles = Rect::new(Point::new(center.x - size.x / 2, feet - 1), Point::new(size.x, 1));
        let mut nodes = self.chart.nodes_over(&soles, center);
        nodes.retain(|&node| self.chart.block(node).max.y - self.chart.cell.y < feet);
        let standing = nodes.into_iter().find(|&node| self.footing(node) == Some(feet));
        standing.or_else(|| self.chart.nodes_over(&spot, center).into_iter().find_map(|node| self.landing(node)))
    }

    #[inline]
    fn is_rough(&mut self, node: Node) -> bool {
        (self.chart.holds(node) | self.chart.holds(node + self.chart.row())).contains(Holds::ROUGH)
    }

    /// The height of its feet, if it can stand with them in the bottom row of a node that is not on the chart's last.
    #[inline(always)]
    fn footing(&mut self, node: Node) -> Option<Units> {
        if self.is_rough(node) {
            return self.rough_footing(node);
        }
        let stands = self.chart.is_open(node) && self.chart.holds(node + self.chart.row()).contains(Holds::FLOOR);
        stands.then(|| self.chart.block(node).max.y)
    }

    /// [`Search::footing`], for a node that is known to have one.
    #[inline]
    fn feet_on(&self, node: Node) -> Units {
        self.footings.get(&node).copied().flatten().unwrap_or_else(|| self.chart.block(node).max.y)
    }

    #[inline(never)]
    fn rough_footing(&mut self, node: Node) -> Option<Units> {
        if let Some(&known) = self.footings.get(&node) {
            return known;
        }
        let height = self.chart.cell.y;
        let highest = self.body_at(node, self.chart.block(node).max.y - height + 1);
        let shapes = self.chart.shapes(&highest.swept(Axis::Y, height));
        let gaps = shapes.iter().filter_map(|shape| gap_to(&highest, Axis::Y, 1, shape, 1)).filter(|&gap| gap < height);
        let gap = gaps.filter(|&gap| !shapes.iter().any(|shape| shape.holds(&highest.moved(Axis::Y, gap)))).min();
        let is_on_chart = self.chart.node_at(self.chart.cell_of(node)).is_some();
        let feet = gap.filter(|_| is_on_chart).map(|gap| highest.max.y + gap);
        self.footings.insert(node, feet);
        feet
    }

    /// Where a fall that begins at `node` ends.
    #[inline(always)]
    fn landing(&mut self, node: Node) -> Option<Node> {
        if self.landings[node] == 0 {
            self.follow_fall(node);
        }
        Some(self.landings[node]).filter(|&landing| landing != NOWHERE).map(|landing| landing as Node)
    }

    #[inline(never)]
    fn follow_fall(&mut self, from: Node) {
        let (mut node, row) = (from, self.chart.row());
        let landing = loop {
            let known = self.landings[node];
            match known {
                0 if node + row >= self.chart.len() => break NOWHERE,
                0 if self.footing(node).is_some() => break node as u32,
                0 if !self.chart.is_open(node) => break NOWHERE,
                0 => node += row,
                _ => break known,
            }
        };
        (from..=node).step_by(row).for_each(|passed| self.landings[passed] = landing);
    }

    #[inline]
    fn cells_between(&self, a: Node, b: Node) -> u32 {
        let apart = self.chart.cell_of(a) - self.chart.cell_of(b);
        (apart.x.abs() + apart.y.abs()) as u32
    }

    #[inline]
    fn go(&mut self, from: Node, to: Node, by: Move, leaps: u32) {
        let cost = self.costs[from] + self.cells_between(from, to) + leaps * LEAP;
        if self.costs[to].wrapping_sub(1) >= cost {
            self.reach(to, cost, from, by);
        }
    }

    fn reach(&mut self, node: Node, cost: u32, from: Node, by: Move) {
        (self.costs[node], self.before[node], self.moves[node]) = (cost, from as u32, by);
        self.queue.push(cost + self.cells_between(node, self.goal), node);
    }

    fn leave(&mut self, node: Node) -> Result<(), TooFar> {
        let feet = self.feet_on(node);
        for way in [-1, 1] {
            if let Some((next, by)) = self.walk(node, feet, way) {
                self.go(node, next, by, u32::from(by == Move::Fall));
            }
        }
        let below = node + self.chart.row();
        if self.traveller.drops_through
            && self.chart.is_open(node)
            && self.chart.is_open(below)
            && let Some(landing) = self.landing(below)
        {
            self.go(node, landing, Move::Fall, 1);
        }
        self.jump_from(node, feet)
    }

    /// Where going one cell sideways ends.
    fn walk(&mut self, node: Node, feet: Units, way: isize) -> Option<(Node, Move)> {
        let (mut next, mut feet) = (node.wrapping_add_signed(way), feet);
        if self.is_rough(node) || self.is_rough(next) {
            let (body, cell) = (self.body_at(node, feet), self.chart.cell);
            let (delta, reach) = (cell.x * way as Units, cell.x + cell.y);
            let shapes = self.chart.shapes(&body.swept(Axis::X, delta).grown(0, reach + 1));
            let end = Some(follow_inclines(body, delta, true, reach, &shapes, || true));
            feet = end.filter(|end| end.min.x == body.min.x + delta)?.max.y;
            next = self.chart.node_at(Point::new(self.chart.cell_of(next).x, (feet - 1).div_euclid(cell.y)))?;
        }
        let landing = self.landing(next)?;
        Some((landing, if self.feet_on(landing) == feet { Move::Walk } else { Move::Fall }))
    }

    /// The rising half of a jump. It is cached by `rows`, since nearly all jumps of that many rows rise equally far.
    #[inline]
    fn rise(&mut self, risen: Units, rows: u32) -> Rise {
        let (kept, Jump { height, distance }) = (&mut self.rises[rows as usize % KEPT_RISES], self.jump);
        if kept.risen != risen {
            let across = distance as f64 / 2.0 * (risen as f64 / height as f64).sqrt();
            *kept = Rise { risen, across, furthest: (2.0 * across) as Units / self.chart.cell.x + 1 };
        }
        *kept
    }

    /// Tries a jump of each height: straight up, and to either side.
    fn jump_from(&mut self, from: Node, feet: Units) -> Result<(), TooFar> {
        let (mut top, mut risen, mut steps) = (from, 0, 1);
        let mut passed = [0; 3];
        while risen < self.jump.height && self.chart.is_open(top - self.chart.row()) {
            top -= self.chart.row();
            risen = self.jump.height.min(feet - self.chart.block(top).max.y);
            let rows = self.cells_between(from, top);
            let leap = Leap { from, feet, top, rows, rise: self.rise(risen, rows) };
            for (way, passed) in [0, -1, 1].into_iter().zip(&mut passed) {
                *passed = self.cross(leap, way, *passed, &mut steps);
            }
        }
        self.chart.spend(steps)
    }

    /// Goes from the top of a jump along `way`, to each landing in reach. Returns how many cells it has passed over,
    /// as `passed_lower` is for the jump that is one row lower.
    #[inline(always)]
    fn cross(&mut self, leap: Leap, way: isize, passed_lower: Units, steps: &mut usize) -> Units {
        let furthest = if way == 0 { 1 } else { leap.rise.furthest };
        for cells in 1..=furthest {
            let over = leap.top.wrapping_add_signed(way * cells as isize);
            *steps += 1;
            if !self.chart.is_open(over) {
                return cells - 1;
            }
            // Skip ground that the jump one row lower has already reached more cheaply, unless it is in this very row.
            if let Some(landing) = self.landing(over).filter(|&it| cells > passed_lower || it == over) {
                if self.falls_short(leap, landing, cells) {
                    return cells - 1;
                }
                self.go(leap.from, landing, Move::Jump, leap.rows);
            }
        }
        furthest
    }

    /// Whether `landing`, so many `cells` away, is too high. Ground that is higher shortens the jump.
    #[inline(always)]
    fn falls_short(&self, leap: Leap, landing: Node, cells: Units) -> bool {
        let (climb, gap) = (leap.feet - self.feet_on(landing), (cells - 1) * self.chart.cell.x);
        let (left, drop) = ((gap as f64 - leap.rise.across).max(0.0), leap.rise.risen - climb);
        (drop < 0) | (climb > 0) & (left * left > self.spread * drop as f64)
    }
}
