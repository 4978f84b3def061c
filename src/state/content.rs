//! The files in force, and what was read from them.

use crate::assets::{Files, Named};
use crate::base::Problem;
use crate::draw::{Pictures, Screen, Shader, Shaders};
use crate::level::{Level, Settings};
use crate::sound::Sound;
use std::rc::Rc;

#[derive(Clone)]
pub struct Content {
    pub files: Files,
    pub settings: Rc<Settings>,
    /// As its files describe it. `None` before the first level.
    pub level: Option<Rc<Level>>,
    /// If `level` was read by its name from these very files: the entity types that there were then.
    pub types_of_level: Option<Rc<[String]>>,
    pub pictures: Rc<Pictures>,
    pub shaders: Shaders,
    pub sounds: Rc<Named<Sound>>,
}

impl Content {
    /// Everything but a level.
    pub fn load(files: Files) -> Result<Content, Problem> {
        let settings = Rc::new(Settings::load(&files)?);
        let (pictures, sounds) = (Rc::new(Pictures::load(&files, &settings)?), Rc::new(Sound::load_all(&files)?));
        let shaders = Shader::load_all(&files)?;
        Ok(Content { files, settings, level: None, types_of_level: None, pictures, shaders, sounds })
    }

    pub fn screen(&self) -> Screen {
        Screen::of(&self.settings)
    }
}
