//! What a survey keeps: which placed entities have been touched, and from which footing the goal has been reached.

use super::archive::Archive;
use super::attempt::Ending;
use super::progress::Original;
use super::route::Moment;
use super::worker::Played;
use crate::base::geometry::{Point, Scatter};
use crate::sim::tiles::Cell;
use rustc_hash::FxHashMap;

/// A player who lives this many ticks from a place is stuck there, and not just dying.
pub const LIVES_ON: usize = 240;
/// How often the way out is sought from each tile that has none, and how often at least before a trap is reported.
const MOST_RESCUES: u32 = 12;
const LEAST_RESCUES: u32 = 10;
/// Tiles this near each other are one trap.
const TRAP_REACH: i64 = 3;

/// A tile in which the player has been steady. Tiles in the air are left out, since a fatal fall and a good jump may
/// share one.
struct Footing {
    tile: Cell,
    came_from: Vec<usize>,
    leads_to_goal: bool,
    /// The quickest arrival, and the latest.
    ways: [Moment; 2],
    /// The longest that the player has lived on from it.
    outlived: usize,
    rescues: u32,
}

pub struct Survey {
    pub originals: Vec<Original>,
    is_touched: Vec<bool>,
    tile_size: Point,
    footings: Vec<Footing>,
    by_tile: FxHashMap<(i64, i64), usize>,
    has_goal: bool,
}

impl Survey {
    pub fn new(originals: Vec<Original>, tile_size: Point) -> Survey {
        let is_touched = originals.iter().map(|original| original.placement.is_none()).collect();
        Survey {
            originals,
            is_touched,
            tile_size,
            footings: Vec::new(),
            by_tile: FxHashMap::default(),
            has_goal: false,
        }
    }

    pub fn add(&mut self, played: &Played) {
        played.notes.touched.iter().for_each(|&index| self.is_touched[index] = true);
        let mut last = None;
        for &(from, tile, tick) in &played.notes.strides {
            let (moment, count) = (played.end.at(tick), self.footings.len());
            let index = *self.by_tile.entry((tile.x, tile.y)).or_insert(count);
            if index == count {
                let (came_from, ways) = (Vec::new(), [moment.clone(), moment.clone()]);
                self.footings.push(Footing { tile, came_from, leads_to_goal: false, ways, outlived: 0, rescues: 0 });
            }
            let footing = &mut self.footings[index];
            footing.outlived = footing.outlived.max(played.end.tick - tick);
            if let Some(before) = last.replace(index).filter(|_| from.is_some()) {
                footing.ways[usize::from(tick >= footing.ways[0].tick)] = moment;
                footing.came_from.extend(Some(before).filter(|before| !footing.came_from.contains(before)));
                if footing.leads_to_goal {
                    self.mark_way_to_goal(before);
                }
            }
        }
        if let (Some(Ending::Goal(_)), Some(last)) = (&played.ending, last) {
            self.has_goal = true;
            self.mark_way_to_goal(last);
        }
    }

    fn mark_way_to_goal(&mut self, index: usize) {
        let mut open = vec![index];
        while let Some(footing) = open.pop().map(|index| &mut self.footings[index]) {
            if !std::mem::replace(&mut footing.leads_to_goal, true) {
                open.extend(&footing.came_from);
            }
        }
    }

    /// A moment in the least tried tile from which the goal has not been reached, once it has from elsewhere.
    pub fn choose_stuck(&mut self, dice: &mut Scatter) -> Option<Moment> {
        let stuck =
            self.footings.iter_mut().filter(|it| self.has_goal && !it.leads_to_goal && it.rescues < MOST_RESCUES);
        let footing = stuck.min_by_key(|footing| footing.rescues)?;
        footing.rescues += 1;
        Some(footing.ways[dice.next() as usize % 2].clone())
    }

    /// A moment near something that has not been touched.
    pub fn choose_near_untouched(&self, dice: &mut Scatter, archive: &mut Archive) -> Option<(Moment, u32)> {
        let sought = self.untouched().nth(dice.next() as usize % self.untouched().count().max(1))?;
        let tile = sought.rect.min.zip(self.tile_size, i64::div_euclid);
        let nearness = |at: Cell| 1.0 / (9 + (at.x - tile.x).pow(2) + (at.y - tile.y).pow(2)) as f32;
        archive.choose_by(dice, |spot| nearness(spot.tile) * nearness(spot.tile) / (1 + spot.picks) as f32, 0.5)
    }

    pub fn untouched(&self) -> impl Iterator<Item = &Original> {
        self.originals.iter().zip(&self.is_touched).filter(|(_, is_touched)| !**is_touched).map(|(it, _)| it)
    }

    /// Each possible trap's tiles, and the quickest way into it.
    pub fn traps(&self) -> Vec<(Vec<Cell>, Moment)> {
        let mut stuck: Vec<&Footing> = self.footings.iter().filter(|it| self.has_goal && !it.leads_to_goal).collect();
        let mut traps = Vec::new();
        while !stuck.is_empty() {
            let (mut group, mut next) = (vec![stuck.remove(0)], 0);
            while let Some(tile) = group.get(next).map(|footing| footing.tile) {
                let is_near =
                    |it: &mut &Footing| (it.tile.x - tile.x).abs().max((it.tile.y - tile.y).abs()) <= TRAP_REACH;
                group.extend(stuck.extract_if(.., is_near));
                next += 1;
            }
            let is_tried = group.iter().map(|footing| footing.rescues).sum::<u32>() >= LEAST_RESCUES;
            let way_in = group.iter().filter(|it| is_tried && it.outlived >= LIVES_ON).min_by_key(|it| it.ways[0].tick);
            traps.extend(way_in.map(|way| (group.iter().map(|footing| footing.tile).collect(), way.ways[0].clone())));
        }
        traps
    }
}
