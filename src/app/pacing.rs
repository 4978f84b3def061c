//! How many ticks each frame of the display gets.

use std::time::Duration;

use crate::sim::world::TICKS_PER_SECOND;

/// A frame that took longer than this many ticks was a stall, and the time is let go rather than caught up.
const STALL: f64 = 6.0;
/// How far, in ticks, the game may be from the clock before a display of about 60 Hz skips or doubles a tick.
const SLACK: f64 = 0.75;
/// How much of a tick such a display may gain or lose each frame, with the game following it instead of the clock.
/// One of 59.94 Hz loses half of this, and would otherwise double a tick every 17 seconds.
const DRIFT: f64 = 0.002;

#[derive(Debug, Default)]
pub struct Pacer {
    /// Time that has passed and has not been ticked for, in ticks.
    owed: f64,
}

#[derive(Debug, PartialEq)]
pub struct Pace {
    pub ticks: u32,
    /// How far through the last tick to show the frame, from 0 to 1.
    pub progress: f32,
}

impl Pacer {
    /// `elapsed` is the time since the last frame, on a display of `refresh_rate` Hz.
    pub fn advance(&mut self, elapsed: Duration, refresh_rate: f64) -> Pace {
        let passed = elapsed.as_secs_f64() * TICKS_PER_SECOND;
        self.owed = if passed > STALL { 1.0 } else { self.owed + passed };
        // A display that keeps the tick's own time gets one a frame, however unevenly its frames are timed.
        let in_step = (refresh_rate - TICKS_PER_SECOND).abs() < 2.0;
        let ticks = match in_step {
            true if (self.owed - 1.0).abs() < SLACK => 1.0,
            true => self.owed.round(),
            false => self.owed.floor(),
        };
        self.owed -= ticks.max(0.0);
        if in_step {
            self.owed -= self.owed.clamp(-DRIFT, DRIFT);
        }
        Pace { ticks: ticks as u32, progress: if in_step { 1.0 } else { self.owed as f32 } }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn frames(rate: f64) -> Vec<Pace> {
        frames_for(10.0, rate)
    }

    /// Each frame is up to 2 ms early or late.
    fn frames_for(seconds: f64, rate: f64) -> Vec<Pace> {
        let mut pacer = Pacer::default();
        let moment = |frame: u32| f64::from(frame) / rate + f64::from(frame * 7 % 5) * 0.0005;
        let pace = |frame| pacer.advance(Duration::from_secs_f64(moment(frame + 1) - moment(frame)), rate);
        (0..(rate * seconds) as u32).map(pace).collect()
    }

    #[test]
    fn every_display_gets_sixty_ticks_a_second() {
        for rate in [30.0, 50.0, 59.94, 60.0, 75.0, 144.0, 240.0] {
            assert!(frames(rate).iter().map(|pace| pace.ticks).sum::<u32>().abs_diff(600) <= 1, "{rate} Hz");
        }
    }

    #[test]
    fn a_display_of_very_nearly_sixty_hertz_never_skips_or_doubles_a_tick() {
        for rate in [59.94, 60.0, 60.05] {
            assert!(frames_for(600.0, rate).iter().all(|pace| *pace == Pace { ticks: 1, progress: 1.0 }), "{rate} Hz");
        }
    }

    #[test]
    fn a_fast_display_shows_something_new_each_frame() {
        let frames = frames(144.0);
        let advances = frames.windows(2).map(|pair| pair[1].ticks as f32 + pair[1].progress - pair[0].progress);
        assert!(advances.into_iter().all(|ticks| (0.25..0.6).contains(&ticks)));
    }

    #[test]
    fn a_stall_is_not_caught_up() {
        assert_eq!(Pacer::default().advance(Duration::from_secs(3), 60.0).ticks, 1);
    }
}
