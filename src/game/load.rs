//! The one operation behind running the scripts, starting a level and reloading.
//!
//! First all that can fail is done, which changes only the `Setup` and a draft of the scripts. Then it takes effect.

use super::{Entry, Game};
use crate::assets::{Files, paths};
use crate::base::{Data, Problem};
use crate::draw::Pictures;
use crate::level::{self, Level};
use crate::sim::world::Field;
use crate::state::{Content, Setup};
use std::collections::BTreeSet;
use std::rc::Rc;

pub enum LevelSource {
    Named(String),
    /// A scene's own map.
    Inline {
        map: String,
        legend: Data,
    },
}

/// What a load does. Whatever it leaves out stays as it is.
#[derive(Default)]
pub(super) struct Plan {
    pub files: Option<Files>,
    /// The paths at which those differ from the files in force.
    pub changed: BTreeSet<String>,
    pub runs_scripts: bool,
    pub level: Option<LevelSource>,
    /// Starts that level. Without this, its differences are made in the world as it stands.
    pub entry: Option<Entry>,
}

impl Game {
    /// Runs the scripts, and enters no level. `seed` is the game's, and is noted for a replay.
    pub fn load_scripts(&mut self, seed: i64) -> Result<(), Problem> {
        self.load(Plan { runs_scripts: true, ..Plan::default() })??;
        self.note_start(Data::Nil, Data::Nil, seed);
        Ok(())
    }

    /// An outer error means that the load was refused, and the game is unchanged. An inner one is the first error in
    /// the handlers that the load ran.
    pub(super) fn load(&mut self, mut plan: Plan) -> Result<Result<(), Problem>, Problem> {
        let (before, last_birth) = (self.state().setup.borrow().clone(), self.script.last_birth());
        if let Err(problem) = self.prepare(&mut plan, &before.content) {
            self.state().setup.replace(before);
            return self.script.discard_draft().and(Err(problem));
        }
        let seed = plan.entry.as_ref().map(|entry| self.leave_level(entry)).transpose()?;
        self.state().level.borrow_mut().old_code.note(&before.content.files, &plan.changed, last_birth);
        self.put_in_force(&plan)?;
        Ok(match plan.entry.zip(seed) {
            Some((entry, seed)) => self.enter_level(entry, seed),
            None => self.update_world(plan.level.and(before.content.level), plan.runs_scripts),
        })
    }

    fn prepare(&self, plan: &mut Plan, old: &Content) -> Result<(), Problem> {
        let setup = &self.state().setup;
        if let Some(files) = &plan.files {
            setup.borrow_mut().content = Content { level: old.level.clone(), ..Content::load(files.clone())? };
        }
        let Content { files, settings, pictures, mut level, .. } = self.content().clone();
        if !plan.changed.is_empty() {
            pictures.check(|path| plan.changed.contains(path)).next().map_or(Ok(()), Err)?;
        }
        plan.runs_scripts |= settings.api != old.settings.api;
        if plan.runs_scripts {
            check_data(&files, &plan.changed)?;
            self.script.draft_scripts(plan.entry.as_ref().and_then(|entry| entry.game.as_ref()))?;
        }
        self.check_lost_sprites(&old.pictures, plan)?;
        if let Some(source) = &plan.level {
            let read = level.insert(self.read_level(source)?);
            self.script.check_placements(&read.placements)?;
        }
        let Setup { content, warnings, .. } = &mut *setup.borrow_mut();
        settings.warnings.iter().chain(pictures.warnings()).for_each(|warning| warnings.add(warning.clone()));
        if let Some(level) = level {
            level.warnings.iter().for_each(|warning| warnings.add(warning.clone()));
            level.hints.iter().for_each(|hint| warnings.add_hint(hint.clone()));
            content.pictures = Rc::new(pictures.for_level(&files, &settings, &level, &old.pictures)?);
            content.level = Some(level);
        }
        Ok(())
    }

    /// A restart would read just what is in force, and so does not.
    fn read_level(&self, source: &LevelSource) -> Result<Rc<Level>, Problem> {
        let Content { files, settings, level, types_of_level, .. } = self.content().clone();
        let types: Rc<[String]> = self.script.type_names()?.into();
        let read = match (source, level.filter(|_| types_of_level.as_ref() == Some(&types))) {
            (LevelSource::Named(name), Some(level)) if level.name == *name => level,
            (LevelSource::Named(name), _) => level::load(&files, &settings, name, &types)?.into(),
            (LevelSource::Inline { map, legend }, _) => level::inline(map, legend, &settings, &types)?.into(),
        };
        self.state().setup.borrow_mut().content.types_of_level =
            matches!(source, LevelSource::Named(_)).then_some(types);
        Ok(read)
    }

    /// Fails, naming its file, if a sprite of `previous` has gone and the game still needs it.
    fn check_lost_sprites(&self, previous: &Pictures, plan: &Plan) -> Result<(), Problem> {
        let pictures = self.content().pictures.clone();
        let lost = |name: &str| previous.sprites.get(name).is_some() && pictures.sprites.get(name).is_none();
        let mut gone = plan.changed.iter().filter(|path| {
            paths::below("content/sprites", path).is_some_and(|rest| lost(paths::without_extension(rest)))
        });
        let Some(path) = gone.next() else { return Ok(()) };
        let needed = |by: String| Problem::in_file(path, format!("the file is gone, and is still needed: {by}"));
        if !plan.runs_scripts {
            self.script.draft_scripts(None).map_err(|problem| needed(problem.to_string()))?;
            self.script.discard_draft()?;
        }
        let world = self.world();
        let mut own = world.oldest_first().into_iter().filter(|&it| world.identity(it).own_fields.has(Field::Sprite));
        let wearer = own.find_map(|slot| Some((slot, world.look(slot).sprite.as_ref().filter(|name| lost(name))?)));
        wearer.map_or(Ok(()), |(slot, name)| Err(needed(format!("{} has the sprite \"{name}\"", world.describe(slot)))))
    }

    /// Points the world, the sounds that are playing and the entities' types at what has been prepared.
    fn put_in_force(&self, plan: &Plan) -> Result<(), Problem> {
        let Setup { content, groups, .. } = self.state().setup.borrow().clone();
        let mut world = self.state().world.borrow_mut();
        (world.rules.api, world.gravity) = (content.settings.api, content.settings.gravity);
        world.tiles_group = groups.tiles();
        let clip_sets = content.pictures.clip_sets(world.rules);
        world.set_clips(clip_sets);
        if content.level.is_none() {
            world.replace_terrain(Level::void(&content.settings).terrain);
        }
        drop(world);
        self.state().jukebox.borrow_mut().refresh(|name| content.sounds.get(name)?.open().ok());
        if plan.runs_scripts { self.script.adopt_draft(!plan.changed.is_empty()) } else { Ok(()) }
    }
}

/// Reads the data files among `changed`, since one that only handlers read would otherwise fail later, in play.
fn check_data(files: &Files, changed: &BTreeSet<String>) -> Result<(), Problem> {
    let present = ["yaml", "yml"].into_iter().flat_map(|extension| files.list("content/data", extension));
    present
        .filter(|path| changed.contains(path))
        .try_for_each(|path| level::data(files, paths::without_extension(&path["content/data/".len()..])).map(drop))
}
