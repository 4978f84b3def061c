//! The camera and the particles, and the frames made of them and of the world.

use std::sync::Arc;

use smallvec::SmallVec;

use super::{Camera, Color, Glide, Material, Painter, Particles, Pictures, Screen, riding};
use crate::base::geometry::{Rect, Xy, to_px, to_units};
use crate::sim::world::{Handle, Handler, Id, Paint, Role, Slot, World};

/// An entity that moves further in one tick has been put somewhere else, and is not shown on the way.
const LONGEST_GLIDE: f64 = 32.0;

/// What the camera follows.
#[derive(Clone, Debug, Default, PartialEq)]
pub enum Subject {
    /// The oldest living entity of the type `player`.
    #[default]
    Player,
    /// Those of them that live. There may be none.
    Entities(SmallVec<[Handle; 4]>),
}

/// The corners of some entities, oldest first, in the frame of a tick.
#[derive(Clone, Debug, Default)]
struct Corners {
    tick: u64,
    corners: Vec<(Id, Xy<f64>)>,
}

#[derive(Clone, Debug, Default)]
pub struct Show {
    pub camera: Camera,
    pub subject: Subject,
    /// The blend and the shader for the camera's whole picture.
    pub material: Material,
    /// The ambient light. None is white, which leaves the picture as it is.
    pub ambient: Option<Arc<Paint>>,
    pub particles: Particles,
    last_seen: Corners,
    last_lit: Corners,
}

impl Show {
    /// The entities that the camera follows.
    pub fn subjects(&self, world: &World) -> SmallVec<[Slot; 4]> {
        match &self.subject {
            Subject::Player => {
                world.classes.find_type("player").and_then(|player| world.members(player).next()).into_iter().collect()
            }
            Subject::Entities(handles) => handles.iter().filter_map(|&handle| world.find(handle)).collect(),
        }
    }

    /// Moves the camera towards its subject, for one tick.
    pub fn aim(&mut self, world: &World, screen: Screen) {
        let subjects = self.subjects(world);
        let around = subjects.iter().map(|&slot| world.body(slot).rect).reduce(|all, one| all.union(&one));
        let nudge = if let [only] = subjects[..] { riding::nudge(world, only, screen) } else { Xy::default() };
        let level = world.current_room_area().or(Some(world.terrain().bounds()).filter(|bounds| bounds.size().x > 0));
        self.camera.follow(around.as_ref().map(|around| (around, nudge)), screen, level);
    }

    /// What the camera shows, without its shake.
    pub fn view(&self, screen: Screen) -> Rect {
        let size = screen.size.map(|px| to_units(px as f64 / self.camera.zoom()));
        Rect::new(self.camera.to_world(Xy::default(), screen).map(to_units), size)
    }

    /// A frame with the level and the particles in it.
    pub fn begin_frame(&self, world: &World, pictures: &Pictures, screen: Screen) -> Painter {
        let (before, now) = self.camera.views();
        let mut painter = Painter::through(screen, pictures.background(world), before, now);
        pictures.paint_level(&mut painter, world);
        self.particles.paint(&mut painter);
        painter.world_layer(0.0, Glide::default());
        painter
    }

    /// Adds the lights to the frame that `painter` has just begun.
    pub fn light(&mut self, world: &World, painter: &mut Painter) {
        let listed = world.roster(Role::Light).iter().filter_map(|&handle| world.find(handle));
        let lit: Vec<Slot> = listed.filter(|&slot| world.identity(slot).alive).collect();
        let glides = self.last_lit.move_on(world, &lit, painter.screen());
        let ambient = self.ambient.as_ref().map_or(Color::WHITE, |paint| Color(paint.rgba));
        painter.light(world, ambient, glides.into_iter());
    }

    /// The entities that may show in the frame that `painter` has just begun, oldest first, and how each has moved.
    pub fn entities_in_view(&mut self, world: &World, painter: &Painter) -> Vec<(Slot, Glide)> {
        let reach = to_units(world.sprite_reach().min(1e8));
        let for_sprites = painter.visible().grown(reach, reach);
        let for_scripts = painter.visible().grown(to_units(painter.size().x), to_units(painter.size().y));
        let area = if world.roster(Role::Drawer).is_empty() { for_sprites } else { for_sprites.union(&for_scripts) };
        let mut slots = Vec::new();
        world.each_near(&area, |_| true, |slot| slots.push(slot));
        // Reading components in slot order is much faster, and leaves little for the sort by age to do.
        slots.sort_unstable();
        slots.retain(|&slot| {
            let within = if world.identity(slot).handlers.has(Handler::Draw) { &for_scripts } else { &for_sprites };
            world.body(slot).rect.overlaps(within) && world.identity(slot).alive && world.look(slot).visible
        });
        world.sort_by_age(&mut slots);
        self.last_seen.move_on(world, &slots, painter.screen())
    }
}

impl Corners {
    /// Notes where `slots`, which are oldest first, are drawn now. Returns how each has moved in the last tick.
    fn move_on(&mut self, world: &World, slots: &[Slot], screen: Screen) -> Vec<(Slot, Glide)> {
        let shown = |slot| world.body(slot).rect.min.map(to_px) + riding::nudge(world, slot, screen);
        let corners = slots.iter().map(|&slot| (world.identity(slot).id, shown(slot))).collect();
        let last = std::mem::replace(self, Corners { tick: world.clock.tick, corners });
        let mut last = if last.tick + 1 == self.tick { &last.corners[..] } else { &[] }.iter().peekable();
        let glide = |&(id, corner): &(Id, Xy<f64>)| {
            while last.next_if(|(other, _)| *other < id).is_some() {}
            let before = last.next_if(|(other, _)| *other == id).map_or(corner, |(_, before)| *before);
            let far = (corner.x - before.x).abs().max((corner.y - before.y).abs()) > LONGEST_GLIDE;
            if far || before == corner { Glide::default() } else { Glide::between(before, corner) }
        };
        slots.iter().copied().zip(self.corners.iter().map(glide)).collect()
    }
}
