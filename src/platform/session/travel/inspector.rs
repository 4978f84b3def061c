//! Choosing entities with the mouse, and the panel that tells of them.

use super::Session;
use super::description::{compare, describe};
use super::style::{ACCENT, PADDING, PANEL};
use crate::base::geometry::{Rect, Xy};
use crate::draw::{Color, Glide, Painter, TextStyle};
use crate::sim::world::{Id, Slot, World};

/// How far from a body a click still picks it, in px.
const REACH: f64 = 3.0;
const PANEL_WIDTH: f64 = 190.0;

impl Session {
    /// Chooses what is at a point of the screen, or with `second`, compares it with what is already chosen.
    pub(super) fn click_at(&mut self, point: Xy<f64>, second: bool) {
        self.travel.paused |= self.is_rolling();
        self.travel.click = Some((point + self.picture().view(), second));
        self.pick_clicked();
    }

    /// True if a click was waiting, and there is now a game to look in.
    pub(super) fn pick_clicked(&mut self) -> bool {
        let (Some((point, second)), Some(game)) = (self.travel.click, self.game_in_view()) else { return false };
        let found = entities_at(&game.world(), point);
        let travel = &mut self.travel;
        let first = travel.chosen.first().copied();
        if second && first.is_some() {
            travel.chosen.truncate(1);
            travel.chosen.extend(found.into_iter().find(|&id| Some(id) != first));
        } else {
            // Clicking again goes through those that lie over each other.
            let next = found.iter().position(|&id| Some(id) == first).map_or(0, |place| (place + 1) % found.len());
            travel.chosen = found.get(next).copied().into_iter().collect();
            travel.hides_fault ^= first.is_none() && found.is_empty() && travel.cursor.is_none();
            (travel.old_trail, travel.new_trail) = (None, None);
        }
        travel.click = None;
        true
    }

    /// Those of the chosen that are alive at the moment in view.
    pub(super) fn chosen_in(&self, world: &World) -> Vec<Slot> {
        let living = if self.travel.chosen.is_empty() { Vec::new() } else { world.oldest_first() };
        let find = |&id: &Id| living.iter().copied().find(|&slot| world.identity(slot).id == id);
        self.travel.chosen.iter().filter_map(find).collect()
    }

    /// Headings, each with its text.
    pub(super) fn inspection(&self) -> Vec<(String, String)> {
        let Some(game) = self.game_in_view() else { return Vec::new() };
        let chosen = self.chosen_in(&game.world());
        match chosen[..] {
            [only] => describe(game, only),
            [a, b] => {
                [(a, b), (b, a)].into_iter().flat_map(|(own, other)| compare(&game.world(), own, other)).collect()
            }
            _ => Vec::new(),
        }
    }

    /// On the side away from the entity.
    pub(super) fn paint_inspector(&self, painter: &mut Painter, taken: f64) {
        let (sections, size) = (self.inspection(), painter.size());
        let Some(game) = self.game_in_view().filter(|_| !sections.is_empty()) else { return };
        let view = self
            .travel
            .footage
            .nearest(self.position())
            .map_or(0.0, |frame| frame.view().x + frame.size().x as f64 / 2.0);
        let world = game.world();
        let is_right = self.chosen_in(&world).first().is_some_and(|&slot| world.body(slot).rect.center_px().x > view);
        let left = if is_right { 0.0 } else { size.x - PANEL_WIDTH };
        painter.screen_layer(3.0, Glide::default());
        let mut y = PADDING;
        for (text, color) in sections.iter().flat_map(|(heading, text)| [(heading, ACCENT), (text, Color::WHITE)]) {
            let style = TextStyle { width: (PANEL_WIDTH - 2.0 * PADDING) as f32, ..TextStyle::colored(color) };
            let text = shortened_to(text, &style, size.y - taken - y);
            if !text.is_empty() {
                painter.text(&text, Xy::new(left + PADDING, y), &style);
                y += style.measure(&text).y + 1.0;
            }
        }
        painter.screen_layer(2.0, Glide::default());
        painter.rect(Xy::new(left, 0.0), Xy::new(PANEL_WIDTH, (y + PADDING).min(size.y - taken)), PANEL);
    }
}

/// Those under the point, then those near it, each smallest first.
fn entities_at(world: &World, point: Xy<f64>) -> Vec<Id> {
    let mut slots = world.overlapping(&Rect::from_px(point.x - REACH, point.y - REACH, 2.0 * REACH, 2.0 * REACH), None);
    slots.sort_by_key(|&slot| {
        let (body, spot) = (world.body(slot).rect, Rect::from_px(point.x, point.y, 0.01, 0.01));
        (!body.overlaps(&spot), body.size().x.saturating_add(body.size().y))
    });
    slots.into_iter().map(|slot| world.identity(slot).id).collect()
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
