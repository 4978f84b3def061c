//! Making found input short and tidy. Each edit is kept only if the input still ends in the same way.

use super::attempt::Ending;
use super::crew::Crew;
use super::keys::{Keys, changes, each_key, ever_down};
use super::route::Moment;
use super::senses::Stance;
use super::worker::{Job, Played, Purpose};
use crate::base::Problem;
use crate::base::geometry::{PX, Units};
use std::ops::Range;
use std::sync::Arc;

/// A key going down or up is as bad as this many ticks more.
const TICKS_PER_CHANGE: usize = 3;
/// A press has done nothing if the player moves just the same for this long after it.
const AFTERMATH: usize = 20;
/// A short cut is sought this often along the way, by holding keys for at most this long.
const STRIDE: usize = 12;
const LONGEST_HOLD: usize = 72;
/// How near the old path a short cut must come to join it.
const JOINS: Units = 2 * PX;
/// An edit is given up once it has been this far from the old path for longer than a jump lasts, or very far at all.
const STRAYS: Units = 24 * PX;
const LONGEST_STRAY: usize = 40;
const IS_LOST: Units = 96 * PX;
/// An edit may end this many ticks later, if that saves presses.
const SLACK: usize = 12;
/// This near the end, no edit is given up.
const LAST_TICKS: usize = 150;

/// Other keys in place of a span of ticks.
struct Edit {
    span: Range<usize>,
    keys: Vec<Keys>,
}

pub struct Shortener<'a, 'b> {
    crew: &'a mut Crew<'b>,
    goes_on: &'a dyn Fn() -> bool,
    ending: &'a Ending,
    end: Moment,
    keys: Vec<Keys>,
    /// The player's stance at each tick of `keys`.
    path: Arc<[Stance]>,
    ticks_left: usize,
}

fn distance(a: &Stance, b: &Stance) -> Units {
    (a.rect.min.x - b.rect.min.x).abs().max((a.rect.max.y - b.rect.max.y).abs())
}

fn cost(keys: &[Keys]) -> usize {
    keys.len() + TICKS_PER_CHANGE * changes(keys)
}

/// Plays about `budget` ticks.
pub fn shorten(
    crew: &mut Crew,
    (end, ending): &(Moment, Ending),
    budget: usize,
    goes_on: &dyn Fn() -> bool,
) -> Result<Vec<Keys>, Problem> {
    let keys = end.keys();
    let whole =
        crew.run(Job { end: Moment::start().then(keys.clone()), purpose: Purpose::Try(Box::new(|_, _| true)) })?;
    if whole.end.tick != end.tick {
        return Ok(keys);
    }
    let mut it =
        Shortener { crew, goes_on, ending, end: end.clone(), keys, path: whole.stances.into(), ticks_left: budget };
    loop {
        let before = cost(&it.keys);
        it.drop_keys()?;
        it.drop_idle_presses()?;
        it.take_short_cuts()?;
        it.drop_presses()?;
        it.drop_spans()?;
        if cost(&it.keys) == before || !it.has_time() {
            return Ok(it.keys);
        }
    }
}

impl Shortener<'_, '_> {
    fn has_time(&self) -> bool {
        self.ticks_left > 0 && (self.goes_on)()
    }

    fn take(&mut self) -> Result<Played, Problem> {
        let played = self.crew.take()?;
        self.ticks_left = self.ticks_left.saturating_sub(played.ticks() + STRIDE);
        Ok(played)
    }

    /// Each time that a key is held: the key, and for which ticks. The latest are first.
    fn presses(&self) -> Vec<(Keys, Range<usize>)> {
        let mut presses = Vec::new();
        for key in each_key(ever_down(&self.keys)) {
            let mut tick = 0;
            for same in self.keys.chunk_by(|a, b| a & key == b & key) {
                presses.extend((same[0] & key != 0).then(|| (key, tick..tick + same.len())));
                tick += same.len();
            }
        }
        presses.sort_by_key(|(_, span)| std::cmp::Reverse(span.start));
        presses
    }

    /// The edit that inverts each of these keys for its span of ticks.
    fn flipped(&self, presses: &[(Keys, Range<usize>)]) -> Option<Edit> {
        let start = presses.iter().map(|(_, span)| span.start).min()?;
        let end = presses.iter().map(|(_, span)| span.end).max()?.min(self.keys.len());
        let mut keys = self.keys.get(start..end)?.to_vec();
        for (key, span) in presses {
            keys.iter_mut().take(span.end - start).skip(span.start - start).for_each(|keys| *keys ^= key);
        }
        Some(Edit { span: start..end, keys })
    }

    /// Tries edits in turn, and makes the first that works. Returns its place among them.
    fn make_first(
        &mut self,
        mut edits: impl FnMut(&Self, usize) -> Option<Option<Edit>>,
    ) -> Result<Option<usize>, Problem> {
        let (mut next, mut given) = (0, std::collections::VecDeque::new());
        while self.has_time() {
            while self.crew.waiting() < self.crew.size
                && let Some(edit) = edits(self, next)
            {
                if let Some(job) = edit.and_then(|edit| self.job_for(edit)) {
                    self.crew.give(job);
                    given.push_back(next);
                }
                next += 1;
            }
            let Some(index) = given.pop_front() else { break };
            let played = self.take()?;
            let keys = played.ending.as_ref().filter(|it| it.is_like(self.ending)).map(|_| played.end.keys());
            if let Some(keys) = keys.filter(|keys| cost(keys) < cost(&self.keys)) {
                self.crew.drop_waiting();
                self.path = [&self.path[..played.end.leg.start()], &played.stances].concat().into();
                (self.keys, self.end) = (keys, played.end);
                return Ok(Some(index));
            }
        }
        self.crew.drop_waiting();
        Ok(None)
    }

    /// Makes each of `count` edits that works. An edit is worked out from the input as it is by then.
    fn make_all(&mut self, count: usize, edit: impl Fn(&Self, usize) -> Option<Edit>) -> Result<(), Problem> {
        let mut done = 0;
        while let Some(index) = self.make_first(|it, index| (done + index < count).then(|| edit(it, done + index)))? {
            done += index + 1;
        }
        Ok(())
    }

    fn job_for(&self, Edit { span, keys }: Edit) -> Option<Job> {
        let (path, new_end) = (self.path.clone(), span.start + keys.len());
        let mut keys = [&keys, self.keys.get(span.end..)?].concat();
        keys.extend([keys.last().copied().unwrap_or(0); SLACK]);
        let mut strayed = 0;
        let guide = move |tick: usize, stance: &Stance| {
            // An edit that keeps the length is held to the old path throughout.
            let Some(old) = (tick + span.end).checked_sub(new_end).filter(|_| tick >= new_end || new_end == span.end)
            else {
                return true;
            };
            let off = if old + LAST_TICKS >= path.len() { 0 } else { distance(stance, &path[old]) };
            strayed = if off > STRAYS { strayed + 1 } else { 0 };
            strayed <= LONGEST_STRAY && off <= IS_LOST
        };
        Some(Job { end: self.end.at(span.start).then(keys), purpose: Purpose::Try(Box::new(guide)) })
    }

    /// Drops each key that is not needed at all.
    fn drop_keys(&mut self) -> Result<(), Problem> {
        let keys: Vec<Keys> = each_key(ever_down(&self.keys)).collect();
        let presses_of = |it: &Self, key| it.presses().into_iter().filter(|press| press.0 == key).collect::<Vec<_>>();
        self.make_all(keys.len(), |it, index| it.flipped(&presses_of(it, keys[index])))
    }

    /// Drops the presses and the gaps between them that do not move the player. A short look at each costs far less
    /// than playing to the end, which is then done for many at once.
    fn drop_idle_presses(&mut self) -> Result<(), Problem> {
        let (presses, mut idle) = (self.presses(), Vec::new());
        for batch in presses.chunks(STRIDE) {
            if !self.has_time() {
                break;
            }
            for (key, span) in batch {
                let (path, end) = (self.path.clone(), self.keys.len().min(span.end + AFTERMATH));
                let without = |tick| if span.contains(&tick) { self.keys[tick] & !key } else { self.keys[tick] };
                let end = self.end.at(span.start).then((span.start..end).map(without).collect());
                self.crew.give(Job {
                    end,
                    purpose: Purpose::Try(Box::new(move |tick, stance| stance.rect == path[tick].rect)),
                });
            }
            for press in batch {
                let played = self.take()?;
                idle.extend((played.ticks() == played.end.leg.keys.len()).then(|| press.clone()));
            }
        }
        let mut groups = vec![&idle[..]];
        while let Some(group) = groups.pop() {
            if self.make_first(|it, index| (index == 0).then(|| it.flipped(group)))?.is_none() && group.len() > 1 {
                let (later, earlier) = group.split_at(group.len() / 2);
                groups.extend([earlier, later]);
            }
        }
        Ok(())
    }

    /// Drops each press, or the gap before it, that the rest can do without.
    fn drop_presses(&mut self) -> Result<(), Problem> {
        let presses = self.presses();
        self.make_all(2 * presses.len(), |it, index| {
            let (key, span) = presses[index / 2].clone();
            let is_held = |tick: &usize| it.keys.get(*tick).is_some_and(|keys| keys & key != 0);
            let ticks = match index % 2 {
                0 => span.start..(span.start..).find(|tick| !is_held(tick))?,
                _ => (0..span.start).rfind(is_held).filter(|_| is_held(&span.start))? + 1..span.start,
            };
            it.flipped(&[(key, ticks)]).filter(|edit| !edit.keys.is_empty())
        })
    }

    /// Drops ever shorter spans of ticks.
    fn drop_spans(&mut self) -> Result<(), Problem> {
        for length in (1..=6).map(|halvings| self.keys.len().div_ceil(1 << halvings).max(1)).collect::<Vec<_>>() {
            let count = self.keys.len().div_ceil(length);
            let start = |index| (count - 1 - index) * length;
            self.make_all(count, |it, index| {
                let span = start(index)..it.keys.len().min(start(index) + length);
                (!span.is_empty()).then_some(Edit { span, keys: Vec::new() })
            })?;
        }
        Ok(())
    }

    /// From the end backwards, holds plain keys to see whether they meet the old path further on.
    fn take_short_cuts(&mut self) -> Result<(), Problem> {
        for start in (0..self.keys.len()).step_by(STRIDE).rev() {
            if start >= self.keys.len() || !self.has_time() {
                continue;
            }
            let holds = self.likely_holds(start);
            for &keys in &holds {
                let end = self.end.at(start).then(vec![keys; LONGEST_HOLD]);
                self.crew.give(Job { end, purpose: Purpose::Try(Box::new(|_, _| true)) });
            }
            let mut cuts = Vec::new();
            for keys in holds {
                let played = self.take()?;
                let ends_well = played.ending.as_ref().is_some_and(|ending| ending.is_like(self.ending));
                let whole = ends_well.then(|| (self.keys.len(), played.ticks()));
                let joins = played
                    .stances
                    .iter()
                    .enumerate()
                    .filter_map(|(ticks, it)| Some((self.join(start + ticks, it)?, ticks)));
                let gain = |(end, ticks): (usize, usize)| {
                    cost(&self.keys[start..end]).saturating_sub(cost(&vec![keys; ticks]))
                };
                cuts.extend(joins.chain(whole).map(|cut| (gain(cut), cut, keys)).max());
            }
            cuts.retain(|&(gain, ..)| gain > STRIDE / 2);
            cuts.sort_unstable_by(|a, b| b.cmp(a));
            cuts.dedup_by_key(|(_, cut, _)| *cut);
            let edit = |&(_, (end, ticks), keys): &(usize, (usize, usize), Keys)| {
                Some(Edit { span: start..end, keys: vec![keys; ticks] })
            };
            self.make_first(|_, index| cuts.get(index).map(edit))?;
        }
        Ok(())
    }

    /// The two keys that are held longest after `start`, alone and together.
    fn likely_holds(&self, start: usize) -> Vec<Keys> {
        let ahead = &self.keys[start..self.keys.len().min(start + 2 * LONGEST_HOLD)];
        let mut keys: Vec<Keys> = each_key(ever_down(ahead)).collect();
        keys.sort_by_key(|key| ahead.iter().filter(|&keys| keys & key == 0).count());
        match keys[..] {
            [] => vec![0],
            [only] => vec![only],
            [first, second, ..] => vec![first, second, first | second],
        }
    }

    /// The last tick from `earliest` on at which the old path is about as `stance` is.
    fn join(&self, earliest: usize, stance: &Stance) -> Option<usize> {
        let is_alike = |old: &Stance| old.is_steady && old.class == stance.class && distance(old, stance) <= JOINS;
        let ahead = self.path.get(earliest..self.keys.len().min(earliest + 8 * LONGEST_HOLD))?;
        ahead.iter().rposition(is_alike).filter(|_| stance.is_steady).map(|index| earliest + index)
    }
}
