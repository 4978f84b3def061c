//! Keeping the window's loop to its display's rate.

use std::time::{Duration, Instant};

/// The rate in Hz to run at, on a display whose rate SDL gives as `reported`.
///
/// Some systems round down, and give 59 for 59.94 Hz or 119 for 119.88. A loop held to that would miss a refresh every
/// second. Real rates are multiples of 5 or 6, or a hair under; held to the multiple, the loop leaves the pace to the display.
pub fn nominal_rate(reported: i32) -> f64 {
    let is_round = |rate: i32| rate % 5 == 0 || rate % 6 == 0;
    f64::from(match reported {
        // Some displays do not say.
        ..23 => 60,
        rate if !is_round(rate) && is_round(rate + 1) => rate + 1,
        rate => rate,
    })
}

/// When the frame after the one that was `due`, and began at `began`, may begin.
/// A display that paces the loop has already used up the wait. One that does not is kept to `period` by it.
pub fn next_due(due: Instant, began: Instant, period: Duration) -> Instant {
    (due + period).clamp(began, began + period)
}

#[cfg(test)]
mod tests {
    use super::*;

    /// How many refreshes in a minute show no new frame, if each frame takes 4 ms and then waits for a refresh.
    fn missed(real_rate: f64, loop_rate: f64) -> u32 {
        let (start, period) = (Instant::now(), Duration::from_secs_f64(1.0 / loop_rate));
        let (mut began, mut due, mut refreshes, mut frames) = (start, start, 0.0, 0);
        while refreshes < real_rate * 60.0 {
            refreshes = (((began - start).as_secs_f64() + 0.004) * real_rate).ceil();
            due = next_due(due, began, period);
            began = due.max(start + Duration::from_secs_f64(refreshes / real_rate));
            frames += 1;
        }
        refreshes as u32 - frames
    }

    #[test]
    fn a_rate_that_was_rounded_down_misses_no_refresh() {
        assert!(missed(59.94, 59.0) > 50);
        for rate in [23.976, 29.97, 59.94, 60.0, 74.97, 89.9, 99.95, 119.88, 143.86, 144.0, 155.0, 164.8, 239.76] {
            assert_eq!(missed(rate, nominal_rate(rate as i32)), 0, "{rate} Hz");
            assert_eq!(nominal_rate(rate as i32), rate.round());
        }
        assert_eq!(nominal_rate(0), 60.0);
    }
}
