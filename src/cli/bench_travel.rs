//! `ledge bench --time-travel`: what recording, scrubbing and resuming cost in one level.

use super::terminal::{ms, say};
use crate::base::Problem;
use crate::draw::Image;
use crate::game::Game;
use crate::saves::Disk;
use crate::sim::input::InputFrame;
use crate::tools::timeline::{Footage, Playhead, TICKS_PER_DIGEST, TICKS_PER_SHARE, Timeline};
use std::rc::Rc;
use std::time::{Duration, Instant};

/// Two games take turns of this many ticks, so that a busy machine slows both alike.
const TURN: u32 = 30;
/// How many snapshots are timed, and from how many moments play is resumed.
const COPIES: u32 = 100;
const MOMENTS: usize = 20;
const TICKS_IN_FIVE_MINUTES: usize = 18_000;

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
    timeline.keep_snapshots();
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
    // A median passes over the rare tick in which a digest is taken.
    let quickest = |work: &dyn Fn()| (0..5).map(|_| ms(timed(work).1)).fold(f64::INFINITY, f64::min);
    let (digest, period) = if recorded.is_quick_to_hash() {
        (quickest(&|| drop((recorded.hash(), recorded.all_fields()))), TICKS_PER_DIGEST)
    } else {
        (quickest(&|| _ = recorded.hash_of_share(0)), TICKS_PER_SHARE)
    };
    let (added, end) = (added + digest / period as f64, timeline.end());
    say(format_args!("recording: adds {added:.4} ms to a tick of {bare:.4} ms ({:.1}%)", 100.0 * added / bare));
    say(format_args!("its digest: {digest:.2} ms, in one tick of {period}"));

    let (snapshot, saving) = timed(|| (0..COPIES).fold(None, |_, _| recorded.snapshot()));
    let (_, restoring) = timed(|| snapshot.iter().for_each(|it| (0..COPIES).for_each(|_| _ = recorded.restore(it))));
    let [saving, restoring] = [saving, restoring].map(|time| ms(time) / f64::from(COPIES));
    let [size, kept] = [recorded.snapshot_size(), timeline.bytes_of_snapshots()].map(|bytes| bytes as f64 / 1e6);
    say(format_args!("a snapshot: {size:.1} MB, taken in {saving:.3} ms, put back in {restoring:.3} ms"));
    say(format_args!("snapshots kept: {kept:.1} MB"));

    let mut game = Some(recorded);
    let mut resume = |position: usize| -> Result<f64, Problem> {
        let (playhead, took) = timed(|| timeline.take_back(&mut game, position).map(|it| game = Some(it.game)));
        let replay = || Playhead::before(&timeline, position).map(|mut it| it.seek(&timeline, position, &|| true));
        let (replayed, replaying) = timed(|| playhead.map_or_else(replay, |()| Ok(true)));
        replayed.map(|_| ms(took + replaying))
    };
    let mut worst = |stretch: usize| {
        (0..MOMENTS)
            .try_fold(0.0, |worst: f64, index| Ok::<_, Problem>(worst.max(resume(end - stretch * index / MOMENTS)?)))
    };
    let (lately, anywhere) = (worst(end.min(TICKS_IN_FIVE_MINUTES))?, worst(end)?);
    say(format_args!("resuming: at worst {lately:.0} ms in the last five minutes, and {anywhere:.0} ms anywhere"));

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
