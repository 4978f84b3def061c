//! The timeline bar: where the moment in view is, what is going on, and dragging along it.

use super::style::{ACCENT, NEW, OLD, PADDING, PANEL, QUIET};
use super::trails::difference;
use crate::app::App;
use crate::app::mode::Mode;
use crate::base::geometry::Xy;
use crate::draw::{Color, Glide, Painter, TextAlign, TextStyle};
use crate::sim::world::TICKS_PER_SECOND;
use crate::tools::timeline::Step;
use std::ops::RangeInclusive;

const BAR_HEIGHT: f64 = 26.0;
const TRACK: Color = Color::rgb(0x3b3f54);
const PLAYED: Color = Color::rgb(0x7f8bb8);

pub fn is_shown(app: &App) -> bool {
    let is_ordinary_play = matches!(app.mode, Mode::Playing) && app.slowness == 1 && app.session.fault.is_none();
    app.session.game.is_some() && !is_ordinary_play
}

/// What it takes at the bottom of the overlay.
pub fn height(app: &App) -> f64 {
    if is_shown(app) { BAR_HEIGHT } else { 0.0 }
}

pub fn pointer_is_on_bar(app: &App) -> bool {
    let layout = app.layout();
    is_shown(app) && layout.in_overlay(app.pointer).y >= layout.overlay_size.y as f64 - BAR_HEIGHT
}

pub fn position_under_pointer(app: &App) -> usize {
    let (span, layout) = (span(app), app.layout());
    let share = (layout.in_overlay(app.pointer).x - PADDING) / (layout.overlay_size.x as f64 - 2.0 * PADDING);
    span.start() + (share.clamp(0.0, 1.0) * (span.end() - span.start()) as f64).round() as usize
}

/// The positions that the bar stands for.
fn span(app: &App) -> RangeInclusive<usize> {
    app.footage.first().max(app.earliest()).min(app.position())..=app.end() + app.recorded.steps.len()
}

fn status(app: &App) -> String {
    let has_fault = app.session.fault.is_some();
    let state = match &app.mode {
        Mode::Scrubbing(past) => {
            let game_is_wanted = app.inspector.is_open() || app.console.is_open || past.position < app.footage.first();
            match app.session.timeline.as_ref().and_then(|timeline| past.progress(timeline, game_is_wanted)) {
                Some(share) => &format!("Replaying {:.0}%", share * 100.0),
                None => &format!("{:.2} s ago", (app.end() - past.position) as f64 / TICKS_PER_SECOND),
            }
        }
        Mode::Rolling(_) => "Playing",
        _ if app.scene.is_some() && has_fault => "Scene failed",
        _ if app.scene.is_some() => "Scene passed",
        _ if has_fault => "Stopped",
        Mode::Paused { .. } => "Paused",
        Mode::Playing => "Playing",
        Mode::Replaying if app.redo.is_some() => "Redoing",
        Mode::Replaying => "Recorded input",
    };
    let speed = if app.slowness == 1 { String::new() } else { format!("   1/{} speed", app.slowness) };
    format!("{state}   tick {}{speed}", app.position())
}

fn trail_labels(app: &App) -> Vec<(String, Color)> {
    let trails = app.mode.past().and_then(|past| past.old_trail.as_ref().zip(past.new_trail.as_ref()));
    let Some((old, new)) = trails else { return Vec::new() };
    let difference = difference(&old.path, &new.path).filter(|_| old.is_whole()).unwrap_or_default();
    vec![("   old".to_owned(), OLD), (format!("  new {difference}"), NEW)]
}

pub fn paint_bar(app: &App, painter: &mut Painter) {
    let (size, span) = (painter.size(), span(app));
    let (top, width) = (size.y - BAR_HEIGHT, size.x - 2.0 * PADDING);
    painter.screen_layer(2.0, Glide::default());
    painter.rect(Xy::new(0.0, top), Xy::new(size.x, BAR_HEIGHT), PANEL);
    let (status, line) = (status(app), top + 3.0);
    painter.text(&status, Xy::new(PADDING, line), &TextStyle::default());
    let mut x = PADDING + TextStyle::default().measure(&status).x;
    for (label, color) in &trail_labels(app) {
        painter.text(label, Xy::new(x, line), &TextStyle::colored(*color));
        x += TextStyle::default().measure(label).x;
    }
    let keys = ["F6 F7 scrub  F3 play  F8 replay  F1 help", "F1 help"];
    let fits = |keys: &&str| x + TextStyle::default().measure(keys).x + 3.0 * PADDING < size.x;
    let hint = keys.into_iter().skip(usize::from(app.is_running())).find(fits).unwrap_or_default();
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
    painter.rect(Xy::new(PADDING, y), Xy::new(at(app.position()) - PADDING, 3.0), PLAYED);
    let mut mark =
        |position: usize, color: Color| painter.rect(Xy::new(at(position), y - 2.0), Xy::new(1.0, 7.0), color);
    if let Some(timeline) = &app.session.timeline {
        let starts = timeline.checkpoints().map(|checkpoint| checkpoint.position);
        starts.filter(|position| span.contains(position)).for_each(|position| mark(position, Color::WHITE));
        let steps = timeline.steps_from(*span.start()).chain(&app.recorded.steps);
        for (position, step) in (*span.start()..).zip(steps) {
            mark_color(step).into_iter().for_each(|color| mark(position, color));
        }
    }
    painter.rect(Xy::new(at(app.position()) - 1.0, y - 3.0), Xy::new(3.0, 9.0), ACCENT);
}

fn mark_color(step: &Step) -> Option<Color> {
    if step.failed() { Some(OLD) } else { (!step.interruptions.is_empty()).then_some(NEW) }
}
