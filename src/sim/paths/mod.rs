//! Ways across the terrain, from cell to cell. Nothing is kept between searches, so they follow every change to it.

mod chart;
mod flier;
mod queue;
mod walker;

use crate::base::geometry::{Point, Units};
use crate::sim::tiles::Terrain;

/// Who is to follow a path.
#[derive(Clone, Copy, Debug)]
pub struct Traveller {
    pub size: Point,
    /// How it jumps. `None` for one that flies.
    pub jump: Option<Jump>,
    /// The way that it falls.
    pub down: Units,
    /// Whether it may go down through one-ways.
    pub drops_through: bool,
}

#[derive(Clone, Copy, Debug)]
pub struct Jump {
    pub height: Units,
    /// How far it can jump between two places of the same height.
    pub distance: Units,
}

/// How a walker comes to a place from the one before.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub enum Move {
    #[default]
    Walk,
    Jump,
    Fall,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Waypoint {
    /// The centre of the body there.
    pub center: Point,
    /// `None` for a flier.
    pub by: Option<Move>,
}

/// The most work that one search may do. Looking at a cell is one step.
const MOST_STEPS: i64 = 50_000_000;

/// A search that has used up its steps.
#[derive(Debug, PartialEq)]
pub struct TooFar;

impl TooFar {
    pub const MESSAGE: &str = "the search is over the limit of 50,000,000 steps of work: try a nearer goal";
}

/// A shortest path between two places of a body's centre, if there is any.
pub fn find(terrain: &Terrain, traveller: Traveller, ends: [Point; 2]) -> Result<Option<Vec<Waypoint>>, TooFar> {
    let ends = ends.map(|end| Point::new(end.x, end.y * traveller.down));
    let mut path = match traveller.jump {
        None => flier::find(terrain, traveller, ends),
        Some(jump) => walker::find(terrain, traveller, jump, ends),
    }?;
    path.iter_mut().flatten().for_each(|waypoint| waypoint.center.y *= traveller.down);
    Ok(path)
}

#[cfg(test)]
mod tests;
