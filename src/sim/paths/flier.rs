//! A* in eight directions, cutting no corner.

use super::chart::{Chart, Holds, Node};
use super::queue::Queue;
use super::{TooFar, Traveller, Waypoint};
use crate::base::geometry::{Point, Rect};
use crate::sim::tiles::Terrain;

/// In whole numbers, so that the queue can have a list for each length of path.
const STRAIGHT: u32 = 5;
const DIAGONAL: u32 = 7;

pub fn find(terrain: &Terrain, traveller: Traveller, ends: [Point; 2]) -> Result<Option<Vec<Waypoint>>, TooFar> {
    let mut chart = Chart::new(terrain, &traveller, 0)?;
    let [Some(start), Some(goal)] = ends.map(|end| open_node_near(&mut chart, end)) else { return Ok(None) };
    let Some(nodes) = search(&mut chart, start, goal, traveller.drops_through)? else { return Ok(None) };
    let center = |block: Rect| (block.min + block.max).map(|twice| twice / 2);
    Ok(Some(nodes.into_iter().rev().map(|node| Waypoint { center: center(chart.block(node)), by: None }).collect()))
}

/// One whose block has `point` in it. A slope counts as its whole cell, so for a point over one it is the node above.
fn open_node_near(chart: &mut Chart, point: Point) -> Option<Node> {
    let spot = Rect::new(point, Point::new(1, 1));
    if chart.shapes(&spot).iter().any(|shape| shape.holds(&spot)) {
        return None;
    }
    let mut nodes = chart.nodes_over(&spot, point);
    if nodes.iter().any(|&node| chart.holds(node).contains(Holds::ROUGH)) {
        nodes.extend(chart.nodes_over(&spot.grown(0, chart.cell.y), point));
    }
    nodes.into_iter().find(|&node| chart.is_open(node))
}

/// From the goal back to the start.
fn search(chart: &mut Chart, start: Node, goal: Node, drops_through: bool) -> Result<Option<Vec<Node>>, TooFar> {
    let (row, target) = (chart.row(), chart.cell_of(goal));
    let estimate = |chart: &Chart, node| {
        let apart = (chart.cell_of(node) - target).map(|cells| cells.unsigned_abs() as u32);
        STRAIGHT * apart.x.max(apart.y) + (DIAGONAL - STRAIGHT) * apart.x.min(apart.y)
    };
    let bars_descent = if drops_through { Holds::SOLID } else { Holds::SOLID | Holds::ONE_WAY };
    // For each node: the shortest way to it so far, plus one, and the node before it.
    let mut ways = vec![[0u32; 2]; chart.len()];
    let mut queue = Queue::default();
    ways[start] = [1, 0];
    queue.push(1 + estimate(chart, start), start);
    while let Some((whole, node)) = queue.pop() {
        if node == goal {
            let before = |&node: &Node| (node != start).then(|| ways[node][1] as Node);
            return Ok(Some(std::iter::successors(Some(goal), before).collect()));
        }
        let cost = ways[node][0];
        if cost + estimate(chart, node) != whole {
            continue;
        }
        chart.spend(8)?;
        let mut step = |next: Node, length: u32, bars: Holds| {
            let (known, cost) = (ways[next][0], cost + length);
            let is_open = !chart.holds(next).intersects(bars);
            if is_open && known.wrapping_sub(1) >= cost {
                ways[next] = [cost, node as u32];
                queue.push(cost + estimate(chart, next), next);
            }
            is_open
        };
        let (left, right) = (step(node - 1, STRAIGHT, Holds::SOLID), step(node + 1, STRAIGHT, Holds::SOLID));
        for (next, bars) in [(node - row, Holds::SOLID), (node + row, bars_descent)] {
            if step(next, STRAIGHT, bars) {
                if left {
                    step(next - 1, DIAGONAL, bars);
                }
                if right {
                    step(next + 1, DIAGONAL, bars);
                }
            }
        }
    }
    Ok(None)
}
