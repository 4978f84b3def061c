//! What time travel draws: trails and outlines in the game's picture; the bar, the inspector and help over it.

use super::Session;
use crate::draw::{Color, DrawList, Glide, Painter, TextAlign, TextStyle};
use crate::geometry::{Rect, Xy, to_px};
use crate::timeline::{Step, Trail};
use crate::world::TICKS_PER_SECOND;
use std::ops::RangeInclusive;
use std::rc::Rc;

const PANEL: Color = Color([16, 14, 26, 225]);
const EDGE: Color = Color::rgb(0x100e1a);
const QUIET: Color = Color::rgb(0xa9adbb);
const TRACK: Color = Color::rgb(0x3b3f54);
const PLAYED: Color = Color::rgb(0x7f8bb8);
const OLD: Color = Color::rgb(0xff7a6b);
const NEW: Color = Color::rgb(0x6bffa8);
const ACCENT: Color = Color::rgb(0xffd84a);

const PADDING: f64 = 5.0;
const BAR_HEIGHT: f64 = 26.0;
const INSPECTOR_WIDTH: f64 = 190.0;
/// A trail has a dot this often, so that their spacing shows speed.
const TICKS_PER_DOT: usize = 4;

const HELP: [(&str, &str); 15] = [
    ("F1", "This help"),
    ("F2", "Bodies, hitboxes and hurtboxes"),
    ("F3", "Pause, or go on with your own input"),
    ("F4", "Slow motion"),
    ("F5", "Start the level again"),
    ("F6  F7", "A tick back, a tick on. Hold to scrub"),
    ("Ctrl F6  F7", "To the level's start, to the present"),
    ("F8", "Go on with the recorded input"),
    ("F9", "Keep the level so far as a scene"),
    ("F10", "Time by phase and by handler"),
    ("F11", "Full screen"),
    ("Wheel, bar", "Scrub, while paused"),
    ("Click", "Inspect an entity"),
    ("Right click", "A second one: why do they touch, or not?"),
    ("Save a file", "In the past: see the old and new paths"),
];

/// Where the mouse is: in the game's screen, and in an overlay of `overlay_size`.
#[derive(Clone, Copy, Debug)]
pub struct Pointer {
    pub in_game: Xy<f64>,
    pub in_overlay: Xy<f64>,
    pub overlay_size: Xy<usize>,
}

impl Session {
    /// What the window shows: the moment being looked at, with its trails and the chosen entities marked.
    pub fn picture(&mut self) -> Rc<DrawList> {
        let plain = match (self.travel.cursor, self.game_in_view()) {
            (Some(_), Some(game)) => Some(Rc::new(game.draw(self.shows_boxes).list)),
            (Some(cursor), None) => self.travel.reel.nearest(cursor).cloned(),
            (None, _) => None,
        };
        let plain = plain.unwrap_or_else(|| self.drawn_frame().clone());
        if self.travel.chosen.is_empty() && self.travel.new_trail.is_none() {
            return plain;
        }
        let mut painter = Painter::over(&plain);
        for (trail, color) in [(&self.travel.old_trail, OLD), (&self.travel.new_trail, NEW)] {
            trail.iter().for_each(|trail| paint_trail(&mut painter, trail, color));
        }
        if let Some(world) = self.game_in_view().map(|game| game.world()) {
            self.chosen_in(&world).into_iter().for_each(|slot| outline(&mut painter, &world.body(slot).rect, ACCENT));
        }
        Rc::new(painter.finish())
    }

    pub(super) fn mouse_down(&mut self, pointer: Pointer, second: bool) {
        self.travel.is_dragging =
            self.shows_bar() && pointer.in_overlay.y >= pointer.overlay_size.y as f64 - BAR_HEIGHT;
        if self.travel.is_dragging { self.mouse_moved(pointer) } else { self.click_at(pointer.in_game, second) }
    }

    pub(super) fn mouse_moved(&mut self, pointer: Pointer) {
        if self.travel.is_dragging {
            let (span, width) = (self.span(), pointer.overlay_size.x as f64 - 2.0 * PADDING);
            let share = ((pointer.in_overlay.x - PADDING) / width).clamp(0.0, 1.0);
            self.look_at(span.start() + (share * (span.end() - span.start()) as f64).round() as usize);
        }
    }

    fn shows_bar(&self) -> bool {
        let travel = &self.travel;
        let is_ordinary_play =
            !travel.paused && travel.upcoming.is_empty() && travel.slowness == 0 && travel.scene.is_none();
        self.game.is_some() && (!is_ordinary_play || self.fault.is_some())
    }

    pub(in crate::platform::session) fn has_travel_overlay(&self) -> bool {
        self.shows_bar() || self.travel.shows_help || !self.travel.chosen.is_empty()
    }

    /// Returns the height that it has taken at the bottom.
    pub(in crate::platform::session) fn paint_travel(&self, painter: &mut Painter) -> f64 {
        let taken = if self.shows_bar() { BAR_HEIGHT } else { 0.0 };
        if self.shows_bar() {
            self.paint_bar(painter);
        }
        if self.travel.shows_help {
            paint_help(painter, taken);
        } else {
            self.paint_inspector(painter, taken);
        }
        taken
    }

    /// The positions that the bar stands for.
    fn span(&self) -> RangeInclusive<usize> {
        self.travel.reel.first().min(self.position())..=self.end() + self.travel.upcoming.len()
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

    fn paint_bar(&self, painter: &mut Painter) {
        let (size, span) = (painter.size(), self.span());
        let (top, width) = (size.y - BAR_HEIGHT, size.x - 2.0 * PADDING);
        painter.screen_layer(2.0, Glide::default());
        painter.rect(Xy::new(0.0, top), Xy::new(size.x, BAR_HEIGHT), PANEL);
        let (status, line) = (self.status(), top + 3.0);
        painter.text(&status, Xy::new(PADDING, line), &TextStyle::default());
        let mut x = PADDING + TextStyle::default().measure(&status).x;
        for (label, color) in [("   old", OLD), (" new", NEW)].into_iter().filter(|_| self.travel.new_trail.is_some()) {
            painter.text(label, Xy::new(x, line), &TextStyle::colored(color));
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

    /// On the side away from the entity.
    fn paint_inspector(&self, painter: &mut Painter, taken: f64) {
        let (sections, size) = (self.inspection(), painter.size());
        let Some(game) = self.game_in_view().filter(|_| !sections.is_empty()) else { return };
        let view =
            self.travel.reel.nearest(self.position()).map_or(0.0, |frame| frame.view().x + frame.size().x as f64 / 2.0);
        let world = game.world();
        let is_right = self.chosen_in(&world).first().is_some_and(|&slot| world.body(slot).rect.center_px().x > view);
        let left = if is_right { 0.0 } else { size.x - INSPECTOR_WIDTH };
        painter.screen_layer(3.0, Glide::default());
        let mut y = PADDING;
        for (text, color) in sections.iter().flat_map(|(heading, text)| [(heading, ACCENT), (text, Color::WHITE)]) {
            let style = TextStyle { width: (INSPECTOR_WIDTH - 2.0 * PADDING) as f32, ..TextStyle::colored(color) };
            let text = shortened_to(text, &style, size.y - taken - y);
            if !text.is_empty() {
                painter.text(&text, Xy::new(left + PADDING, y), &style);
                y += style.measure(&text).y + 1.0;
            }
        }
        painter.screen_layer(2.0, Glide::default());
        painter.rect(Xy::new(left, 0.0), Xy::new(INSPECTOR_WIDTH, (y + PADDING).min(size.y - taken)), PANEL);
    }
}

fn mark_color(step: &Step) -> Option<Color> {
    if step.failed() { Some(OLD) } else { (!step.reloads.is_empty()).then_some(NEW) }
}

/// As much of `text` as fits in `height`.
fn shortened_to(text: &str, style: &TextStyle, height: f64) -> String {
    if style.measure(text).y <= height {
        return text.to_owned();
    }
    let cuts: Vec<usize> = text.match_indices(' ').map(|(at, _)| at).collect();
    let cut = |at: usize| format!("{} ...", text[..at].trim_end());
    let fitting = cuts.partition_point(|&at| style.measure(&cut(at)).y <= height);
    fitting.checked_sub(1).map_or(String::new(), |last| cut(cuts[last]))
}

fn paint_help(painter: &mut Painter, taken: f64) {
    let widest = |column: [&str; HELP.len()]| TextStyle::default().measure(&column.join("\n"));
    let (keys, uses) = (HELP.map(|(key, _)| key), HELP.map(|(_, usage)| usage));
    let size = Xy::new(widest(keys).x + widest(uses).x + 6.0 * PADDING, widest(uses).y + 4.0 * PADDING);
    let corner = (painter.size() - Xy::new(0.0, taken) - size).map(|spare| (spare / 2.0).max(0.0));
    painter.screen_layer(3.0, Glide::default());
    painter.rect(corner, size, PANEL);
    let at = corner + Xy::new(2.0 * PADDING, 2.0 * PADDING);
    painter.text(&keys.join("\n"), at, &TextStyle::colored(ACCENT));
    painter.text(&uses.join("\n"), at + Xy::new(widest(keys).x + 2.0 * PADDING, 0.0), &TextStyle::default());
}

fn outline(painter: &mut Painter, rect: &Rect, color: Color) {
    painter.outline(rect.min.map(to_px), rect.size().map(to_px), color);
}

/// The path of the body's centre, with a dark edge so that it shows on any art, and the body where it ends.
fn paint_trail(painter: &mut Painter, trail: &Trail, color: Color) {
    let sides = [(-1.0, 0.0), (1.0, 0.0), (0.0, -1.0), (0.0, 1.0)].map(|(x, y)| (Xy::new(x, y), EDGE));
    for (offset, color) in sides.into_iter().chain([(Xy::default(), color)]) {
        for pair in trail.path.windows(2) {
            painter.line(pair[0].center_px() + offset, pair[1].center_px() + offset, color);
        }
        for body in trail.path.iter().step_by(TICKS_PER_DOT) {
            painter.rect(body.center_px() + offset - Xy::new(1.0, 1.0), Xy::new(3.0, 3.0), color);
        }
    }
    if let Some(last) = trail.path.last() {
        painter.area(last, color.faded(0.35));
        outline(painter, last, color);
    }
}
