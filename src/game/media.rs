//! Putting pictures and sounds in force, and a tick's work on the camera and the particles.

use super::Game;
use crate::assets::paths;
use crate::base::Problem;
use crate::draw::Pictures;
use crate::level::Level;
use crate::script::{Content, Frame};
use crate::sim::world::Field;
use std::collections::BTreeSet;
use std::rc::Rc;

impl Game {
    /// What the screen shows now, with the debug view over it if `boxes`.
    pub fn draw(&self, boxes: bool) -> Frame {
        self.script.draw(boxes)
    }

    /// Loads a level's art into the content in force.
    pub(super) fn dress(&self, level: &Level, previous: &Pictures) -> Result<(), Problem> {
        let Content { files, settings, pictures, .. } = self.content();
        self.host().content.borrow_mut().pictures = Rc::new(pictures.for_level(&files, &settings, level, previous)?);
        Ok(())
    }

    /// Points the world and the loops that are playing at the sprites and sounds in force.
    pub(super) fn adopt_media(&self) {
        let Content { pictures, sounds, .. } = self.content();
        self.host().state.world.borrow_mut().set_clips(pictures.reels());
        self.host().jukebox.borrow_mut().refresh(|name| sounds.get(name).cloned());
    }

    /// Fails, naming the file among `changed`, if a sprite of `previous` has gone and the game still needs it.
    /// `drafted` is whether the scripts have already been checked against the sprites that are left.
    pub(super) fn check_lost_sprites(
        &self,
        previous: &Pictures,
        changed: &BTreeSet<String>,
        drafted: bool,
    ) -> Result<(), Problem> {
        let pictures = self.content().pictures;
        let lost = |name: &str| previous.sprites.get(name).is_some() && pictures.sprites.get(name).is_none();
        let mut gone = changed.iter().filter(|path| {
            paths::below("content/sprites", path).is_some_and(|rest| lost(paths::without_extension(rest)))
        });
        let Some(path) = gone.next() else { return Ok(()) };
        let needed = |by: String| Problem::in_file(path, format!("the file is gone, and is still needed: {by}"));
        if !drafted {
            self.script.draft_scripts().map_err(|problem| needed(problem.to_string()))?;
            self.script.discard_draft()?;
        }
        let world = self.world();
        let mut own = world.oldest_first().into_iter().filter(|&it| world.identity(it).own_fields.has(Field::Sprite));
        let wearer = own.find_map(|slot| Some((slot, world.look(slot).sprite.as_ref().filter(|name| lost(name))?)));
        wearer.map_or(Ok(()), |(slot, name)| Err(needed(format!("{} has the sprite \"{name}\"", world.describe(slot)))))
    }

    /// Before anything else in a tick, frozen or not: a shake goes on through hit-stop.
    pub(super) fn begin_show(&self) {
        let (clock, mut show) = (&self.world().clock, self.host().show.borrow_mut());
        show.camera.begin_tick();
        if clock.frozen == 0 && !clock.paused {
            show.particles.advance();
        }
    }
}
