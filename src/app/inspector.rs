//! Choosing entities with the mouse or the keys.

use super::App;
use super::description::{Section, compare, describe};
use super::mode::Mode;
use crate::base::geometry::{Rect, Xy};
use crate::game::Game;
use crate::sim::world::{Field, FieldValue, Id, Slot, World};
use std::cmp::Reverse;

/// How far from a body a click still picks it, in px.
const REACH: f64 = 3.0;

#[derive(Default)]
pub struct Inspector {
    /// At most two.
    pub chosen: Vec<Id>,
    /// Whether it shows `game` while no entity is chosen.
    pub shows_game: bool,
    /// The entry that the keys edit, counted through all the sections.
    pub selected: Option<usize>,
    /// A point of the world that was clicked before there was a game to look in, and whether for a second entity.
    pub click: Option<(Xy<f64>, bool)>,
    /// Whether the error that stopped the game has been clicked away.
    pub hides_fault: bool,
}

impl Inspector {
    /// Those of the chosen that are alive in `world`.
    pub fn chosen_in(&self, world: &World) -> Vec<Slot> {
        let living = if self.chosen.is_empty() { Vec::new() } else { world.oldest_first() };
        let find = |&id: &Id| living.iter().copied().find(|&slot| world.identity(slot).id == id);
        self.chosen.iter().filter_map(find).collect()
    }

    pub fn is_open(&self) -> bool {
        self.shows_game || !self.chosen.is_empty()
    }

    pub fn sections(&self, game: &Game) -> Vec<Section> {
        let chosen = self.chosen_in(&game.world());
        match chosen[..] {
            [only] => describe(game, Some(only)),
            [a, b] => [compare(game, a, b), compare(game, b, a)].concat(),
            _ if self.shows_game => describe(game, None),
            _ => Vec::new(),
        }
    }
}

impl App {
    /// Goes through the entities in view, those with health first and the largest of those; then to `game` alone; then closes.
    pub(super) fn inspect_next(&mut self) {
        let picture = self.marked_picture();
        let [corner, far] = [Xy::default(), picture.size().map(|px| px as f64)].map(|point| picture.to_world(point));
        let Some(world) = self.game_in_view().or(self.session.game.as_ref()).map(Game::world) else { return };
        let mut slots = world.overlapping(&Rect::from_px(corner.x, corner.y, far.x - corner.x, far.y - corner.y), None);
        slots.sort_by_key(|&slot| {
            let (size, has_health) = (world.body(slot).rect.size(), world.get(slot, Field::Health) != FieldValue::Nil);
            (Reverse(has_health.then_some(size.x.saturating_add(size.y))), world.identity(slot).id)
        });
        let ids: Vec<Id> = slots.into_iter().map(|slot| world.identity(slot).id).collect();
        drop(world);
        let place = ids.iter().position(|id| self.inspector.chosen.first() == Some(id));
        let next = ids.get(place.map_or(0, |place| place + 1)).filter(|_| !self.inspector.shows_game);
        let shows_game = next.is_none() && !self.inspector.shows_game;
        self.inspector = Inspector { chosen: next.copied().into_iter().collect(), shows_game, ..Inspector::default() };
    }

    /// Chooses what is under the pointer, or with `second`, compares it with what is already chosen.
    pub(super) fn click(&mut self, second: bool) {
        if let Mode::Rolling(position) = self.mode {
            self.look_at(position);
        }
        self.inspector.click = Some((self.marked_picture().to_world(self.layout().in_game(self.pointer)), second));
        self.pick_clicked();
    }

    /// True if a click was waiting, and there is now a game to look in.
    pub(super) fn pick_clicked(&mut self) -> bool {
        let (Some((point, second)), Some(game)) = (self.inspector.click, self.game_in_view()) else { return false };
        let found = entities_at(&game.world(), point);
        let Inspector { chosen, click, hides_fault, shows_game, selected } = &mut self.inspector;
        (*shows_game, *selected) = (false, None);
        let first = chosen.first().copied();
        if second && first.is_some() {
            chosen.truncate(1);
            chosen.extend(found.into_iter().find(|&id| Some(id) != first));
        } else {
            // Clicking again goes through those that lie over each other.
            let next = found.iter().position(|&id| Some(id) == first).map_or(0, |place| (place + 1) % found.len());
            *chosen = found.get(next).copied().into_iter().collect();
            match &mut self.mode {
                Mode::Scrubbing(past) => (past.old_trail, past.new_trail) = (None, None),
                _ => *hides_fault ^= first.is_none() && found.is_empty(),
            }
        }
        *click = None;
        true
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
