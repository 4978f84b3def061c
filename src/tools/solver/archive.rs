//! The moments worth going on from, and the choice among them: in the manner of Go-Explore (arXiv 1901.10995).
//!
//! A *spot* is a tile that the player has been in, or something else that has been seen: a flag in some region, a lift
//! or a crate in some place. The less a spot has been visited and the newer it is, the more often it is chosen.

use super::route::Moment;
use super::senses::Sight;
use crate::base::geometry::Scatter;
use crate::sim::tiles::Cell;
use rustc_hash::FxHashMap;

/// A moment this few ticks before a death is hardly worth going on from.
const DOOM: usize = 30;
/// The age, in stretches of play, that a spot is counted to have when it is new.
const YOUNG: f32 = 10.0;
/// How much less a spot in the air is worth than one on the ground.
const AIRBORNE: f32 = 0.3;
/// A play that has done this much less than the best is chosen half as often.
const HALF_AS_GOOD: f32 = 15.0;
const MOST_POSES: usize = 12;
/// The most spots that are not tiles. It bounds the memory, and the time that a choice takes.
const MOST_OTHERS: usize = 30_000;

/// The best way to a spot in one pose.
struct Way {
    pose: u64,
    moment: Moment,
    cost: u32,
    picks: u32,
}

/// How much something has been tried since it was new.
#[derive(Clone, Copy)]
struct Wear {
    since: u32,
    tries: u32,
}

pub struct Spot {
    /// The tile that the player was in when the spot was first seen.
    pub tile: Cell,
    pub is_tile: bool,
    pub is_steady: bool,
    is_outside: bool,
    wear: Wear,
    pub picks: u32,
    last_visit: u32,
    ways: Vec<Way>,
    /// The best score for progress of any play that came here, and how much the spot has been tried since that.
    progress: i32,
    progress_wear: Wear,
    /// The first and the last play to get that score. In the last, timers and moving things have had longer to run.
    richest: Moment,
    latest: Moment,
}

impl Spot {
    pub fn quickest(&self) -> &Moment {
        self.ways.iter().min_by_key(|way| way.cost).map_or(&self.richest, |way| &way.moment)
    }
}

#[derive(Clone, Copy, PartialEq, Debug)]
pub enum Aim {
    /// New tiles.
    Ground,
    /// Spots where the score for progress is near the best, so as to carry that progress to new places.
    Progress,
    /// Whatever else is new.
    Novelty,
}

#[derive(Default)]
pub struct Archive {
    pub spots: Vec<Spot>,
    by_key: FxHashMap<u64, usize>,
    pub tiles: usize,
    pub best_progress: i32,
    /// How many stretches of play it has been told of.
    now: u32,
    weights: Vec<f32>,
}

impl Archive {
    /// Takes in a stretch of play that stopped at `end`. Returns whether it came to new ground.
    pub fn add(&mut self, sights: &[Sight], end: &Moment, is_fatal: bool) -> bool {
        self.now += 1;
        let mut is_news = false;
        for sight in sights {
            let (moment, is_doomed) = (end.at(sight.tick), is_fatal && end.tick < sight.tick + DOOM);
            let is_new = self.visit(sight.place, true, sight, &moment, is_doomed);
            is_news |= is_new && !is_doomed && !sight.is_outside;
            sight.others.iter().for_each(|&key| _ = self.visit(key, false, sight, &moment, is_doomed));
        }
        is_news
    }

    /// True if the spot is new.
    fn visit(&mut self, key: u64, is_tile: bool, sight: &Sight, moment: &Moment, is_doomed: bool) -> bool {
        let (&Sight { tile, is_outside, pose, progress, cost, .. }, now) = (sight, self.now);
        let (fresh, is_new) = (Wear { since: now, tries: 0 }, !self.by_key.contains_key(&key));
        if is_new && !is_tile && self.spots.len() >= self.tiles + MOST_OTHERS {
            return false;
        }
        if is_new {
            self.by_key.insert(key, self.spots.len());
            self.tiles += usize::from(is_tile);
            self.spots.push(Spot {
                tile,
                is_tile,
                is_steady: false,
                is_outside,
                wear: fresh,
                picks: 0,
                last_visit: 0,
                ways: Vec::new(),
                progress: i32::MIN,
                progress_wear: fresh,
                richest: moment.clone(),
                latest: moment.clone(),
            });
        }
        let spot = &mut self.spots[self.by_key[&key]];
        spot.is_steady |= sight.is_steady;
        if progress > spot.progress && !is_doomed {
            (spot.progress, spot.progress_wear, spot.richest) = (progress, fresh, moment.clone());
            self.best_progress = self.best_progress.max(progress);
        }
        let is_as_rich = progress >= spot.progress;
        if is_as_rich && !is_doomed {
            spot.latest = moment.clone();
        }
        if std::mem::replace(&mut spot.last_visit, now) != now {
            let tries = if is_doomed { 4 } else { 1 };
            spot.wear.tries += tries;
            spot.progress_wear.tries += if is_as_rich { tries } else { 0 };
        }
        // A way that is about to end in death gets the worst cost, so any other replaces it.
        let (pose, cost) = (if is_tile { pose } else { 0 }, if is_doomed { u32::MAX } else { cost });
        let has_room = spot.ways.len() < MOST_POSES;
        match spot.ways.iter_mut().find(|way| way.pose == pose) {
            Some(way) if cost < way.cost => (way.moment, way.cost) = (moment.clone(), cost),
            None if has_room => spot.ways.push(Way { pose, moment: moment.clone(), cost, picks: 0 }),
            _ => {}
        }
        is_new
    }

    /// A moment to go on from, and how often its spot has been chosen.
    pub fn choose(&mut self, dice: &mut Scatter, aim: Aim) -> Option<(Moment, u32)> {
        let (now, best) = (self.now, self.best_progress);
        let weight = |spot: &Spot| {
            let freshness = |Wear { since, tries }| {
                let tries = (tries + 1) as f32;
                1.0 / (tries * tries * ((now - since) as f32 + YOUNG))
            };
            let appeal = match spot {
                Spot { is_outside: true, .. } => 0.1 * AIRBORNE,
                Spot { is_steady: true, .. } => 1.0,
                _ => AIRBORNE,
            };
            appeal
                * match aim {
                    Aim::Progress => {
                        let behind = (best as f32 - spot.progress as f32) / HALF_AS_GOOD;
                        freshness(spot.progress_wear) / (1.0 + behind * behind)
                    }
                    _ if spot.is_tile == (aim == Aim::Ground) => freshness(spot.wear),
                    _ => 0.0,
                }
        };
        self.choose_by(dice, weight, if aim == Aim::Progress { 1.0 } else { 0.25 })
    }

    /// Chooses a spot by `weight`. `rich` is the chance of going on from its play with the most progress, and not from
    /// its cheapest way in some pose.
    pub fn choose_by(&mut self, dice: &mut Scatter, weight: impl Fn(&Spot) -> f32, rich: f64) -> Option<(Moment, u32)> {
        let mut total = 0.0;
        self.weights.clear();
        self.weights.extend(self.spots.iter().map(|spot| {
            total += weight(spot);
            total
        }));
        let roll = dice.between(0.0, total.into());
        let spot = self.spots.get_mut(self.weights.partition_point(|&sum| f64::from(sum) <= roll))?;
        spot.picks += 1;
        let kind = dice.between(0.0, 1.0);
        spot.wear.tries += 1;
        spot.progress_wear.tries += u32::from(kind < rich);
        let moment = match spot.ways.iter_mut().min_by_key(|way| (way.picks, way.cost)) {
            Some(way) if kind >= rich => {
                way.picks += 1;
                &way.moment
            }
            _ if kind < rich / 2.0 => &spot.latest,
            _ => &spot.richest,
        };
        Some((moment.clone(), spot.picks))
    }
}
