//! Where ticks spend their time: by phase, and by entity type and handler.

use std::collections::BTreeMap;
use std::sync::Arc;
use std::time::{Duration, Instant};

#[derive(Clone, Debug, Default)]
pub struct Profile {
    ticks: u32,
    /// In the order they run.
    phases: Vec<(&'static str, Duration)>,
    /// Calls and time, by type and handler. A handler's time includes whatever it causes.
    handlers: BTreeMap<(Arc<str>, &'static str), (u64, Duration)>,
    phase_began: Option<Instant>,
    /// If set, it starts afresh after this many ticks, and shows the last whole period.
    period: Option<u32>,
    last_period: Option<Box<Profile>>,
}

impl Profile {
    pub fn over(ticks: u32) -> Profile {
        Profile { period: Some(ticks), ..Profile::default() }
    }

    pub fn begin_tick(&mut self) {
        if self.period == Some(self.ticks) {
            let finished = Profile { last_period: None, ..std::mem::take(self) };
            (self.period, self.last_period) = (finished.period, Some(Box::new(finished)));
        }
        self.ticks += 1;
        self.phase_began = Some(Instant::now());
    }

    /// Gives `phase` the time since the last one ended.
    pub fn end_phase(&mut self, phase: &'static str) {
        let now = Instant::now();
        let took = self.phase_began.replace(now).map_or(Duration::ZERO, |began| now - began);
        match self.phases.iter_mut().find(|(name, _)| *name == phase) {
            Some((_, total)) => *total += took,
            None => self.phases.push((phase, took)),
        }
    }

    pub fn add_call(&mut self, owner: Arc<str>, handler: &'static str, took: Duration) {
        let (calls, total) = self.handlers.entry((owner, handler)).or_default();
        (*calls, *total) = (*calls + 1, *total + took);
    }

    /// For a listener or a timer, whose name has its file and line.
    pub fn add_named_call(&mut self, name: &str, took: Duration) {
        self.add_call(name.into(), "", took);
    }

    /// Two tables for a person to read, in three columns: every phase, and the `most` costly handlers.
    pub fn rows(&self, most: usize) -> Vec<[String; 3]> {
        if let Some(finished) = &self.last_period {
            return finished.rows(most);
        }
        let ticks = f64::from(self.ticks.max(1));
        let ms = |total: &Duration| format!("{:.3}", total.as_secs_f64() * 1000.0 / ticks);
        let mut handlers: Vec<_> = self.handlers.iter().collect();
        handlers.sort_by_key(|(_, (_, total))| std::cmp::Reverse(*total));

        let mut rows = vec![["phase", "ms/tick", ""].map(String::from)];
        rows.extend(self.phases.iter().map(|(phase, total)| [(*phase).to_owned(), ms(total), String::new()]));
        rows.extend([["", "", ""], ["handler", "ms/tick", "calls/tick"]].map(|row| row.map(String::from)));
        rows.extend(handlers.into_iter().take(most).map(|((owner, handler), (calls, total))| {
            let name = if handler.is_empty() { owner.to_string() } else { format!("{owner}:{handler}") };
            [name, ms(total), format!("{:.1}", *calls as f64 / ticks)]
        }));
        rows
    }
}
