//! The line that shows how a search is going. On a terminal it is rewritten in place; in a log it is added now and then.

use crate::tools::solver::Status;
use std::cell::Cell;
use std::io::{IsTerminal, Write, stderr};
use std::time::{Duration, Instant};

const PERIOD_ON_A_TERMINAL: Duration = Duration::from_millis(100);
const PERIOD_IN_A_LOG: Duration = Duration::from_secs(5);
/// Goes back to the line's start, and clears it.
const ERASE: &str = "\r\x1b[K";

pub struct StatusLine<'a> {
    level: &'a str,
    is_on_a_terminal: bool,
    began: Instant,
    last_shown: Cell<Instant>,
}

impl StatusLine<'_> {
    pub fn new(level: &str) -> StatusLine<'_> {
        let began = Instant::now();
        StatusLine { level, is_on_a_terminal: stderr().is_terminal(), began, last_shown: Cell::new(began) }
    }

    pub fn show(&self, Status { tiles, ticks, is_shortening }: Status) {
        let (period, before, after) =
            if self.is_on_a_terminal { (PERIOD_ON_A_TERMINAL, ERASE, "") } else { (PERIOD_IN_A_LOG, "", "\n") };
        if self.last_shown.get().elapsed() >= period {
            self.last_shown.set(Instant::now());
            let (seconds, doing) =
                (self.began.elapsed().as_secs_f64(), if is_shortening { ", shortening" } else { "" });
            let line =
                format!("{before}{}: {tiles} tiles reached, {ticks} ticks, {seconds:.1} s{doing}{after}", self.level);
            stderr().write_all(line.as_bytes()).ok();
        }
    }
}

impl Drop for StatusLine<'_> {
    fn drop(&mut self) {
        if self.is_on_a_terminal {
            stderr().write_all(ERASE.as_bytes()).ok();
        }
    }
}
