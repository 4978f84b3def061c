//! What time travel draws: trails and outlines in the game's picture; the bar, the inspector and help over it.

use super::Session;
use super::bar::BAR_HEIGHT;
use super::help::paint_help;
use super::style::{ACCENT, NEW, OLD};
use super::trails::{outline, paint_trail};
use crate::draw::{DrawList, Painter};
use std::rc::Rc;

impl Session {
    /// What the window shows: the moment being looked at, with its trails and the chosen entities marked.
    pub fn picture(&mut self) -> Rc<DrawList> {
        let plain = match (self.travel.cursor, self.game_in_view()) {
            (Some(_), Some(game)) => Some(Rc::new(game.draw(self.shows_boxes).list)),
            (Some(cursor), None) => self.travel.footage.nearest(cursor).cloned(),
            (None, _) => None,
        };
        let plain = plain.unwrap_or_else(|| self.drawn_frame().clone());
        if self.travel.chosen.is_empty() && self.travel.new_trail.is_none() {
            return plain;
        }
        let mut painter = Painter::over(&plain);
        for (trail, color) in [(&self.travel.old_trail, OLD), (&self.travel.new_trail, NEW)] {
            trail.iter().for_each(|trail| paint_trail(&mut painter, &trail.path, color));
        }
        if let Some(world) = self.game_in_view().map(|game| game.world()) {
            self.chosen_in(&world).into_iter().for_each(|slot| outline(&mut painter, &world.body(slot).rect, ACCENT));
        }
        Rc::new(painter.finish())
    }

    pub fn has_travel_overlay(&self) -> bool {
        self.shows_bar() || self.travel.shows_help || !self.travel.chosen.is_empty()
    }

    /// Returns the height that it has taken at the bottom.
    pub fn paint_travel(&self, painter: &mut Painter) -> f64 {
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
}
