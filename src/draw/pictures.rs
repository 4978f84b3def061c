//! All that a game and its level have to draw with, loaded and checked together.

use std::collections::BTreeMap;
use std::sync::Arc;

use super::{Art, Fonts, Image, MapArt, Sprite};
use crate::assets::{Files, Named};
use crate::base::Problem;
use crate::base::geometry::Xy;
use crate::level::{Level, Settings};
use crate::sim::world::{ClipSet, Rules};

#[derive(Debug)]
pub struct Pictures {
    /// In pixels.
    pub screen: Xy<usize>,
    pub sprites: Named<Sprite>,
    pub fonts: Fonts,
    pub(super) art: Art,
    pub(super) map: MapArt,
}

impl Pictures {
    /// The sprites and fonts, with no level's art yet: what scripts need while they load.
    pub fn load(files: &Files, settings: &Settings) -> Result<Pictures, Problem> {
        let sprites = Sprite::load_all(files)?;
        Ok(Pictures {
            screen: Xy::new(settings.screen[0], settings.screen[1]).map(|px| px as usize),
            art: Art::read(&settings.art, &sprites)?,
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
        let map = MapArt::load(&level.scenery, files, &previous.map)?;
        let mut art = Art::read(settings.art.iter().chain(&level.art), &self.sprites)?;
        if level.art.as_ref().is_none_or(|art| art.get("background").is_none()) {
            art.background = map.background().unwrap_or(art.background);
        }
        Ok(Pictures { screen: self.screen, sprites: self.sprites.clone(), fonts: self.fonts.clone(), art, map })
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
