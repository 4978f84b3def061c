//! The timeline bar: where the moment in view is, what is going on, and dragging along it.

use super::style::{ACCENT, NEW, OLD, PADDING, PANEL, QUIET};
use super::trails::difference;
use super::{Pointer, Session};
use crate::base::geometry::Xy;
use crate::draw::{Color, Glide, Painter, TextAlign, TextStyle};
use crate::sim::world::TICKS_PER_SECOND;
use crate::tools::timeline::Step;
use std::ops::RangeInclusive;

pub const BAR_HEIGHT: f64 = 26.0;
const TRACK: Color = Color::rgb(0x3b3f54);
const PLAYED: Color = Color::rgb(0x7f8bb8);

impl Session {
    pub(super) fn shows_bar(&self) -> bool {
        let travel = &self.travel;
        let is_ordinary_play =
            !travel.paused && travel.upcoming.is_empty() && travel.slowness == 0 && travel.scene.is_none();
        self.game.is_some() && (!is_ordinary_play || self.fault.is_some())
    }

    pub(super) fn is_on_bar(&self, pointer: Pointer) -> bool {
        self.shows_bar() && pointer.in_overlay.y >= pointer.overlay_size.y as f64 - BAR_HEIGHT
    }

    pub(super) fn drag_bar(&mut self, pointer: Pointer) {
        let (span, width) = (self.span(), pointer.overlay_size.x as f64 - 2.0 * PADDING);
        let share = ((pointer.in_overlay.x - PADDING) / width).clamp(0.0, 1.0);
        self.look_at(span.start() + (share * (span.end() - span.start()) as f64).round() as usize);
    }

    /// The positions that the bar stands for.
    fn span(&self) -> RangeInclusive<usize> {
        self.travel.footage.first().min(self.position())..=self.end() + self.travel.upcoming.len()
    }

    fn status(&self) -> String {
        let travel = &self.travel;
        let state = match (self.progress(), travel.cursor, &travel.scene) {
            (Some(share), ..) => format!("Replaying {:.0}%", share * 100.0),
            (_, None, Some(_)) => if self.fault.is_some() { "Scene failed" } else { "Scene passed" }.to_owned(),
            (_, Some(cursor), _) if travel.paused => {
                format!("{:.2} s ago", (self.end() - cursor) as f64 / TICKS_PER_SECOND)
            }
            _ if self.fault.is_some() && travel.cursor.is_none() => "Stopped".to_owned(),
            _ if travel.paused => "Paused".to_owned(),
            _ if travel.upcoming.is_empty() => "Playing".to_owned(),
            _ => "Recorded input".to_owned(),
        };
        let speed = if travel.slowness == 0 { String::new() } else { format!("   1/{} speed", self.slowness()) };
        format!("{state}   tick {}{speed}", self.position())
    }

    fn trail_labels(&self) -> Vec<(String, Color)> {
        let (Some(old), Some(new)) = (&self.travel.old_trail, &self.travel.new_trail) else { return Vec::new() };
        let difference = difference(&old.path, &new.path).filter(|_| old.is_whole()).unwrap_or_default();
        vec![("   old".to_owned(), OLD), (format!("  new {difference}"), NEW)]
    }

    pub(super) fn paint_bar(&self, painter: &mut Painter) {
        let (size, span) = (painter.size(), self.span());
        let (top, width) = (size.y - BAR_HEIGHT, size.x - 2.0 * PADDING);
        painter.screen_layer(2.0, Glide::default());
        painter.rect(Xy::new(0.0, top), Xy::new(size.x, BAR_HEIGHT), PANEL);
        let (status, line) = (self.status(), top + 3.0);
        painter.text(&status, Xy::new(PADDING, line), &TextStyle::default());
        let mut x = PADDING + TextStyle::default().measure(&status).x;
        for (label, color) in &self.trail_labels() {
            painter.text(label, Xy::new(x, line), &TextStyle::colored(*color));
            x += TextStyle::default().measure(label).x;
        }
        let keys = ["F6 F7 scrub  F3 play  F8 replay  F1 help", "F1 help"];
        let fits = |keys: &&str| x + TextStyle::default().measure(keys).x + 3.0 * PADDING < size.x;
        let hint = keys.into_iter().skip(usize::from(self.is_running())).find(fits).unwrap_or_default();
        painter.text(
            hint,
            Xy::new(size.x - PADDING, line),
            &TextStyle { align: TextAlign::Right, ..TextStyle::colored(QUIET) },
        );

        let at = |position: usize| {
            PADDING + width * (position - span.start()) as f64 / (span.end() - span.start()).max(1) as f64
        };
        let y = size.y - 8.0;
        painter.rect(Xy::new(PADDING, y), Xy::new(width, 3.0), TRACK);
        painter.rect(Xy::new(PADDING, y), Xy::new(at(self.position()) - PADDING, 3.0), PLAYED);
        let mut mark =
            |position: usize, color: Color| painter.rect(Xy::new(at(position), y - 2.0), Xy::new(1.0, 7.0), color);
        if let Some(timeline) = &self.timeline {
            let starts = timeline.checkpoints().iter().map(|checkpoint| checkpoint.position);
            starts.filter(|position| span.contains(position)).for_each(|position| mark(position, Color::WHITE));
            let steps = timeline.steps()[*span.start()..].iter().chain(&self.travel.upcoming);
            for (position, step) in (*span.start()..).zip(steps) {
                mark_color(step).into_iter().for_each(|color| mark(position, color));
            }
        }
        painter.rect(Xy::new(at(self.position()) - 1.0, y - 3.0), Xy::new(3.0, 9.0), ACCENT);
    }
}

fn mark_color(step: &Step) -> Option<Color> {
    if step.failed() { Some(OLD) } else { (!step.reloads.is_empty()).then_some(NEW) }
}
