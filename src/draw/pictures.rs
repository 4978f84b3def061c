//! All that a game and its level have to draw with, loaded and checked together.

use std::collections::BTreeMap;
use std::rc::Rc;
use std::sync::Arc;

use rustc_hash::FxHashMap;

use super::art::Ground;
use super::{Art, Color, Fonts, Image, MapArt, Painter, Sprite};
use crate::assets::{Files, Named};
use crate::base::Problem;
use crate::base::geometry::Xy;
use crate::level::scenery::EntityLook;
use crate::level::{Level, Settings};
use crate::sim::world::{ClipSet, DT, Rules, World};

#[derive(Debug)]
pub struct Pictures {
    /// In pixels.
    pub screen: Xy<usize>,
    pub sprites: Named<Sprite>,
    pub fonts: Fonts,
    /// One for each room, in the order of the parts of `map`. A level with no rooms has one.
    arts: Vec<RoomArt>,
    pub(super) map: MapArt,
    /// By placement: how its editor shows it, with the room whose tiles that refers to.
    pub(super) looks: FxHashMap<String, (usize, EntityLook)>,
}

#[derive(Debug)]
struct RoomArt {
    /// Rooms with none of their own share the level's.
    art: Rc<Art>,
    background: Color,
}

impl Pictures {
    /// The sprites and fonts, with no level's art yet: what scripts need while they load.
    pub fn load(files: &Files, settings: &Settings) -> Result<Pictures, Problem> {
        let sprites = Sprite::load_all(files)?;
        let art = Art::read(&settings.art, &sprites)?;
        Ok(Pictures {
            screen: Xy::new(settings.screen[0], settings.screen[1]).map(|px| px as usize),
            arts: vec![RoomArt { background: art.background, art: art.into() }],
            looks: FxHashMap::default(),
            sprites,
            fonts: Fonts::load(files, settings)?,
            map: MapArt::default(),
        })
    }

    /// These, with the art of `level`. An editor's pictures that `previous` has decoded are shared.
    pub fn for_level(
        &self,
        files: &Files,
        settings: &Settings,
        level: &Level,
        previous: &Pictures,
    ) -> Result<Pictures, Problem> {
        let shared = Rc::new(Art::read(settings.art.iter().chain(&level.art), &self.sprites)?);
        let rooms = level.rooms.iter().map(|it| (it.art.as_ref(), &it.scenery, it.origin, it.placements.clone()));
        let whole = level.rooms.is_empty().then(|| (None, &level.scenery, Xy::default(), 0..level.placements.len()));
        let (mut arts, mut sceneries, mut looks) = (Vec::new(), Vec::new(), FxHashMap::default());
        for (room, (own, scenery, origin, placements)) in rooms.chain(whole).enumerate() {
            let tables = || level.art.iter().chain(own);
            let art = own.map(|_| Art::read(settings.art.iter().chain(tables()), &self.sprites)).transpose()?;
            let art = art.map_or_else(|| shared.clone(), Rc::new);
            let from_editor = scenery.background.filter(|_| tables().all(|art| art.get("background").is_none()));
            arts.push(RoomArt {
                background: from_editor.map_or(art.background, |[r, g, b, _]| Color([r, g, b, 255])),
                art,
            });
            sceneries.push((scenery, origin));
            looks.extend(
                level.placements[placements]
                    .iter()
                    .filter_map(|it| Some((it.look?, it)))
                    .map(|(look, it)| (it.key.clone(), (room, look))),
            );
        }
        let map = MapArt::load(&sceneries, files, &previous.map)?;
        Ok(Pictures { screen: self.screen, sprites: self.sprites.clone(), fonts: self.fonts.clone(), arts, map, looks })
    }

    pub(super) fn background(&self, world: &World) -> Color {
        self.arts[world.rooms.current.unwrap_or(0)].background
    }

    /// Draws the current room's backdrop, and the tiles of each room in view.
    pub(super) fn paint_level(&self, painter: &mut Painter, world: &World) {
        let (terrain, plan, ticks) = (world.terrain(), &world.rooms.plan, world.clock.played);
        let current = world.rooms.current.unwrap_or(0);
        self.arts[current].art.paint_parallax(painter, &world.current_room_area().unwrap_or(terrain.bounds()), ticks);
        let mut others = plan.overlapping(&painter.visible());
        others.retain(|&room| room != current);
        for room in [current].into_iter().chain(others) {
            self.map.paint(painter, room, terrain, ticks as f64 * DT, room == current);
            let ground = Ground { terrain, room: (!plan.is_empty()).then(|| (plan.area(room), &**plan)) };
            self.arts[room].art.paint_tiles(painter, ground, ticks, self.map.has_layers(room));
        }
    }

    pub fn warnings(&self) -> impl Iterator<Item = &Problem> {
        self.sprites.iter().flat_map(|(_, sprite)| &sprite.warnings).chain(&self.fonts.warnings)
    }

    fn images(&self) -> impl Iterator<Item = &Image> {
        self.sprites.iter().flat_map(|(_, sprite)| sprite.images())
    }

    /// Reads the whole of each sprite's picture whose path is `wanted`, and gives what is wrong with them.
    pub fn check(&self, wanted: impl Fn(&str) -> bool) -> impl Iterator<Item = Problem> {
        self.images().filter(move |image| image.path().is_some_and(&wanted)).filter_map(|image| image.check().err())
    }

    /// What was wrong with the pictures that have been drawn so far.
    pub fn faults(&self) -> impl Iterator<Item = &Problem> {
        self.images().take_while(|_| Image::any_has_a_fault()).filter_map(Image::known_fault)
    }

    /// What the world needs to know of the sprites.
    pub fn clip_sets(&self, rules: Rules) -> BTreeMap<Arc<str>, Arc<ClipSet>> {
        self.sprites.iter().map(|(name, sprite)| (Arc::clone(name), sprite.clip_set.under(rules))).collect()
    }
}
