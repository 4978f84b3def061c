//! Clips, and places in them. Only their timing is here; the pictures are drawing's.

use std::sync::Arc;

use super::clock::ticks_in;
use super::rules::Rules;
use crate::base::spelling;

/// A sprite without its picture.
#[derive(Debug, Default)]
pub struct ClipSet {
    pub frames: usize,
    pub clips: Vec<Clip>,
    /// How far from its origin a frame can reach, in px, however it is turned.
    pub reach: f64,
}

#[derive(Clone, Debug)]
pub struct Clip {
    pub name: Arc<str>,
    /// Never empty.
    pub steps: Vec<ClipFrame>,
    pub ending: Ending,
}

#[derive(Clone, Debug)]
pub struct ClipFrame {
    /// In the sheet, from 0.
    pub frame: usize,
    /// At least 1.
    pub ticks: u32,
    /// What it lasts where each frame's time is rounded by itself: see [`ClipSet::under`].
    pub ticks_rounded_alone: u32,
    pub event: Option<Arc<str>>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Ending {
    Loop,
    Hold,
    /// Another clip of the same set of clips.
    Next(usize),
}

impl ClipFrame {
    pub fn new(frame: usize, ticks: u64) -> ClipFrame {
        let ticks = u32::try_from(ticks.max(1)).unwrap_or(u32::MAX);
        ClipFrame { frame, ticks, ticks_rounded_alone: ticks, event: None }
    }
}

impl Clip {
    /// From frames and their seconds. Rounding each frame's end, not its length, keeps the time true over the clip.
    pub fn timed(name: &str, frames: impl IntoIterator<Item = (usize, f64)>, ending: Ending) -> Clip {
        let (mut end, mut given) = (0.0, 0);
        let step = |(frame, seconds): (usize, f64)| {
            end += seconds.max(0.0);
            let ticks = ClipFrame::new(frame, ticks_in(end).saturating_sub(given)).ticks;
            given += u64::from(ticks);
            ClipFrame { ticks, ..ClipFrame::new(frame, ticks_in(seconds)) }
        };
        Clip { name: name.into(), steps: frames.into_iter().map(step).collect(), ending }
    }

    pub fn ticks(&self) -> f64 {
        self.steps.iter().map(|step| f64::from(step.ticks)).sum()
    }

    /// The sheet's frame that shows once this clip alone has played for `ticks`.
    pub fn frame_after(&self, ticks: f64) -> usize {
        let mut left = if self.ending == Ending::Loop { ticks.rem_euclid(self.ticks()) } else { ticks };
        let current = self.steps.iter().find(|step| {
            left -= f64::from(step.ticks);
            left < 0.0
        });
        current.or(self.steps.last()).map_or(0, |step| step.frame)
    }
}

impl ClipSet {
    /// These clips as entities play them. Under `api: 1`, one that ends or has events times the game's rules, and so
    /// keeps each frame rounded by itself.
    pub fn under(self: &Arc<ClipSet>, rules: Rules) -> Arc<ClipSet> {
        let rounds_alone = |clip: &Clip| {
            let times_rules = clip.ending != Ending::Loop || clip.steps.iter().any(|step| step.event.is_some());
            (rules.as_first_release || rules.api < 2 && times_rules)
                && clip.steps.iter().any(|step| step.ticks != step.ticks_rounded_alone)
        };
        if !self.clips.iter().any(rounds_alone) {
            return Arc::clone(self);
        }
        let mut clips = self.clips.clone();
        for clip in clips.iter_mut().filter(|clip| rounds_alone(clip)) {
            clip.steps.iter_mut().for_each(|step| step.ticks = step.ticks_rounded_alone);
        }
        Arc::new(ClipSet { clips, ..**self })
    }

    pub fn position(&self, clip: &str) -> Option<usize> {
        self.clips.iter().position(|other| *other.name == *clip)
    }

    /// Like [`Clips::position`], with the nearest spelling for a name that is not there.
    pub fn find(&self, clip: &str) -> Result<usize, String> {
        self.position(clip).ok_or_else(|| spelling::unknown("clip", clip, self.clips.iter().map(|other| &other.name)))
    }

    fn after(&self, clip: usize) -> Option<usize> {
        match self.clips[clip].ending {
            Ending::Loop => Some(clip),
            Ending::Hold => None,
            Ending::Next(next) => Some(next),
        }
    }
}

/// What a playhead comes to. Clips and steps count from 0.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum ClipEvent {
    Frame { clip: usize, step: usize },
    End { clip: usize },
}

/// A place in a set of clips that is not empty.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Playhead {
    pub clip: usize,
    pub step: usize,
    /// Ticks played since the step began. It may run ahead; [`Playhead::next_clip_event`] or [`Playhead::skip`] catch up.
    pub played: f64,
    /// Whether the step's event has been given.
    pub announced: bool,
    /// Whether a clip that holds has ended.
    pub ended: bool,
}

impl Playhead {
    pub fn at(clip: usize, step: usize) -> Playhead {
        Playhead { clip, step, ..Playhead::default() }
    }

    /// Moves on to the next thing that the time played has reached.
    pub fn next_clip_event(&mut self, clip_set: &ClipSet) -> Option<ClipEvent> {
        let Playhead { clip, step, .. } = *self;
        if !std::mem::replace(&mut self.announced, true) {
            return Some(ClipEvent::Frame { clip, step });
        }
        let played = self.played - f64::from(clip_set.clips[clip].steps[step].ticks);
        if self.ended || played < 0.0 {
            return None;
        }
        if step + 1 < clip_set.clips[clip].steps.len() {
            (self.step, self.played) = (step + 1, played);
            return Some(ClipEvent::Frame { clip, step: step + 1 });
        }
        match clip_set.after(clip) {
            Some(next) => *self = Playhead { played, ..Playhead::at(next, 0) },
            None => self.ended = true,
        }
        Some(ClipEvent::End { clip })
    }

    /// Passes every event that has been reached, in a time that does not depend on how many.
    pub fn skip(&mut self, clip_set: &ClipSet) {
        let mut ends = 0;
        // The usual case: a clip that loops has been playing for many rounds.
        let clip = &clip_set.clips[self.clip];
        if clip.ending == Ending::Loop {
            let whole = u64::from(self.played as u32);
            self.played -= (whole - whole % clip.steps.iter().map(|step| u64::from(step.ticks)).sum::<u64>()) as f64;
        }
        while let Some(event) = self.next_clip_event(clip_set) {
            ends += usize::from(matches!(event, ClipEvent::End { .. }));
            // Having ended as many clips as there are, it must be going round some of them.
            if ends == clip_set.clips.len() && !self.ended {
                let others = std::iter::successors(clip_set.after(self.clip), |&clip| clip_set.after(clip));
                let round = others.take_while(|&clip| clip != self.clip).chain([self.clip]);
                self.played %= round.map(|clip| clip_set.clips[clip].ticks()).sum::<f64>();
                ends += 1;
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;

    proptest! {
        #![proptest_config(crate::proptests::repeatable())]

        #[test]
        fn skipping_ends_where_following_every_cue_does(
            clips in prop::array::uniform3((prop::collection::vec(1..5u64, 1..4), 0..5usize)),
            played in 0..300u32,
        ) {
            let clip = |(ticks, ending): (Vec<u64>, usize)| Clip {
                name: "".into(),
                steps: ticks.into_iter().map(|ticks| ClipFrame::new(0, ticks)).collect(),
                ending: [Ending::Loop, Ending::Hold, Ending::Next(0), Ending::Next(1), Ending::Next(2)][ending],
            };
            let clip_set = ClipSet { clips: clips.map(clip).into(), ..ClipSet::default() };
            let mut skipped = Playhead { played: played.into(), ..Playhead::default() };
            let mut followed = skipped;
            skipped.skip(&clip_set);
            while followed.next_clip_event(&clip_set).is_some() {}
            prop_assert_eq!(skipped, followed);
        }
    }
}
