//! `ledge bench --time-travel`: what recording, scrubbing and resuming cost in one level.

use super::terminal::{ms, say};
use crate::base::Problem;
use crate::draw::Image;
use crate::game::Game;
use crate::saves::Disk;
use crate::sim::input::InputFrame;
use crate::tools::timeline::{Footage, Playhead, TICKS_PER_DIGEST, Timeline};
use std::rc::Rc;
use std::time::{Duration, Instant};

/// Two games take turns of this many ticks, so that a busy machine slows both alike.
const TURN: u32 = 30;

fn timed<R>(work: impl FnOnce() -> R) -> (R, Duration) {
    let began = Instant::now();
    (work(), began.elapsed())
}

/// `start` gives a game at the start of the level.
pub fn run(start: &dyn Fn() -> Result<Game, Problem>, ticks: u32) -> Result<(), Problem> {
    let folder =
        tempfile::tempdir().map_err(|error| Problem::new(format!("cannot make a temporary folder: {error}")))?;
    let (mut plain, mut recorded, disk) = (start()?, start()?, Disk::default());
    let first = recorded.take_output().start.ok_or_else(|| Problem::new("the game did not start"))?;
    let mut timeline = Timeline::begin(*first, &recorded);
    let tick = |game: &mut Game| (game.tick(InputFrame::default(), &disk), game.take_output()).0;
    timeline.record_to(&folder.path().join("bench.rec"), &recorded)?;
    let (mut bare, mut added) = (Vec::new(), Vec::new());
    for _ in 0..ticks.div_ceil(TURN) {
        let (played, without) = timed(|| (0..TURN).try_for_each(|_| tick(&mut plain)));
        let (kept, with) =
            timed(|| (0..TURN).try_for_each(|_| timeline.play(&mut recorded, InputFrame::default(), &disk).0));
        played.and(kept)?;
        bare.push(ms(without) / f64::from(TURN));
        added.push((ms(with) - ms(without)) / f64::from(TURN));
    }
    let [bare, added] = [bare, added].map(|mut times| {
        times.sort_by(f64::total_cmp);
        times[times.len() / 2]
    });
    // A median passes over the rare tick in which the whole game's digest is taken.
    let digest = (0..5).map(|_| ms(timed(|| (recorded.hash(), recorded.all_fields())).1)).fold(f64::INFINITY, f64::min);
    let (added, end) = (added + digest / TICKS_PER_DIGEST as f64, timeline.end());
    say(format_args!("recording: adds {added:.4} ms to a tick of {bare:.4} ms ({:.1}%)", 100.0 * added / bare));

    let (playhead, took) = timed(|| Playhead::before(&timeline, end).map(|mut it| it.seek(&timeline, end, &|| true)));
    let replayed = playhead.map(|_| end - timeline.checkpoint_for(end).map_or(0, |start| start.position))?;
    say(format_args!("resuming: {:.0} ms to replay {replayed} ticks", ms(took)));

    let (mut game, mut footage) = (start()?, Footage::default());
    for position in 0..end {
        tick(&mut game)?;
        footage.put(position, Rc::new(game.draw(false).list));
    }
    let (mut image, kept) = (Image::default(), footage.last() - footage.first() + 1);
    let frames = (footage.first()..=footage.last())
        .rev()
        .step_by(kept.div_ceil(600))
        .filter_map(|position| footage.nearest(position));
    let (shown, took) = timed(|| frames.map(|frame| frame.render(&mut image, 1.0)).count());
    say(format_args!("scrubbing: {:.3} ms a frame", ms(took) / shown as f64));
    say(format_args!("frames kept: the last {kept}, in {:.1} MB", footage.bytes() as f64 / 1e6));
    Ok(())
}
