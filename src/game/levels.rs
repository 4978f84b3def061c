//! Leaving one level and entering the next, and starting a new game as another was at a level's start.

use super::Game;
use super::load::{LevelSource, Plan};
use crate::assets::Files;
use crate::base::{Data, Problem};
use crate::level;
use crate::saves::{Disk, Write};
use crate::sim::input::InputFrame;
use crate::sim::world::Id;
use crate::sound::Request;
use crate::state::{Edits, Start, State};

/// How a level is entered. By default, as `world.load` does with no arguments.
#[derive(Default)]
pub struct Entry {
    pub args: Data,
    /// By default, a copy of `game` as it is.
    pub game: Option<Data>,
    /// By default, one from the random numbers so far.
    pub seed: Option<i64>,
    /// The least id for its first entity. Ids are never reused.
    pub next_id: Id,
    /// What `on_spawn` sees held. By default, the last tick's.
    pub input: Option<InputFrame>,
}

impl Game {
    /// Runs the scripts of a new game, and starts `level`, else `start` in `game.yaml`, else the first by name.
    pub fn begin(&mut self, level: Option<String>, seed: i64, disk: &Disk) -> Result<(), Problem> {
        self.begin_with(level, seed, Entry::default(), disk)
    }

    /// Likewise, with the `game` and the arguments of `entry`.
    pub fn begin_with(&mut self, level: Option<String>, seed: i64, entry: Entry, disk: &Disk) -> Result<(), Problem> {
        self.load_scripts(seed)?;
        let level = level.or_else(|| self.content().settings.start.clone());
        let Some(level) = level.or_else(|| level::names(&self.content().files).into_iter().next()) else {
            return Ok(());
        };
        // The level's own run of the scripts fills `game` again, so a recording need not fix its defaults.
        let entry = Entry { game: entry.game.or(Some(Data::List(Vec::new()))), ..entry };
        let result = self.writing_to(disk, |game| game.start_level(LevelSource::Named(level), entry));
        self.state().player.borrow_mut().writes_made = 0;
        result
    }

    /// Runs the scripts afresh and starts a level. If the scripts or the level are at fault, nothing changes.
    pub fn start_level(&mut self, level: LevelSource, entry: Entry) -> Result<(), Problem> {
        // A replay has only the plain data, so shared tables and metatables must not carry over in play either.
        let game = entry.game.map_or_else(|| self.data(), Ok)?;
        self.load(starting(level, Entry { game: Some(game), ..entry }))?
    }

    /// Rebuilds a game as it was at `start`. Also returns the first error in the handlers that starting the level ran.
    pub fn from_start(start: &Start, files: Files) -> Result<(Game, Option<Problem>), Problem> {
        let Start { level, args, game: data, seed, groups, next_id, input, saves, outcomes, .. } = start.clone();
        let mut state = State::new(files)?;
        state.world.get_mut().rules.as_first_release = start.as_first_release;
        state.jukebox.get_mut().sounds.volumes = start.volumes.clone();
        state.window.set(start.window);
        for name in groups {
            state.setup.get_mut().groups.bit(&name).map_err(Problem::new)?;
        }
        let mut game = Game::with_state(state, saves, seed)?;
        let Some(level) = level else { return game.load_scripts(seed).map(|()| (game, None)) };
        let entry = Entry { args, game: Some(data), seed: Some(seed), next_id, input: Some(input) };
        let disk = Disk { folder: None, outcomes };
        let error = game.writing_to(&disk, |game| game.load(starting(LevelSource::Named(level), entry)))?.err();
        game.state().player.borrow_mut().writes_made = 0;
        Ok((game, error))
    }

    /// Gives a game rebuilt from a [`Start`] the waiting edits and the music that the original had. Scripts can read
    /// neither.
    pub fn carry_over(&mut self, edits: Edits, music: Option<Request>) {
        self.state().edits.replace(edits);
        self.state().jukebox.borrow_mut().set_music(music, 0.0);
    }

    /// Ends all that belongs to the old level, empties the world, and returns the seed of the new one.
    pub(super) fn leave_level(&mut self, entry: &Entry) -> Result<i64, Problem> {
        let (script, state) = (&self.script, self.state());
        let seed = entry.seed.map_or_else(|| script.next_seed(), Ok)?;
        script.reseed(seed)?;
        state.level.take();
        state.jukebox.borrow_mut().end_level();
        script.stop_capturing();
        script.end_level_time()?;
        let terrain = state.content().level.as_ref().map(|level| level.terrain.clone());
        let removed = terrain.map(|terrain| state.world.borrow_mut().restart(terrain));
        script.unlink(removed.unwrap_or_default()).map(|()| seed)
    }

    pub(super) fn enter_level(&mut self, entry: Entry, seed: i64) -> Result<(), Problem> {
        let (script, state) = (&self.script, self.state());
        let Some(level) = state.content().level.clone() else { return Ok(()) };
        let next_id = self.world().next_id.max(entry.next_id);
        state.world.borrow_mut().next_id = next_id;
        state.input.set(entry.input.unwrap_or(state.input.get()).without_news());
        state.world.borrow_mut().set_floor_plan(level.floor_plan.clone(), None);
        script.describe_level()?;
        self.note_start(entry.args.clone(), entry.game.unwrap_or_default(), seed);
        let earlier_writes = state.player.borrow().writes.len();
        let spawned = script.place(&level.placements.iter().collect::<Vec<_>>());
        let announced = script.announce_level(&level.name, &entry.args).and(self.follow_rooms());
        if let Some(start) = &mut state.output.borrow_mut().start {
            let writes = (0..).zip(state.player.borrow().writes[earlier_writes..].to_vec());
            start
                .outcomes
                .extend(writes.filter(|(_, it)| it.is_worth_keeping()).map(|(number, it)| Write { number, ..it }));
        }
        state.show().camera.cut();
        state.aim_camera();
        spawned.and(announced)
    }

    /// Called once the scripts have loaded, and before any handler runs.
    pub(super) fn note_start(&self, args: Data, game: Data, seed: i64) {
        let state = self.state();
        state.output.borrow_mut().start = Some(Box::new(Start {
            level: state.content().level.as_ref().map(|level| level.name.clone()),
            args,
            game,
            seed,
            groups: state.setup.borrow().groups.names().to_vec(),
            next_id: self.world().next_id,
            input: state.input.get(),
            saves: state.player.borrow().saves.clone(),
            outcomes: Vec::new(),
            volumes: state.jukebox.borrow().sounds.volumes.clone(),
            window: state.window.get(),
            as_first_release: self.world().rules.as_first_release,
        }));
    }
}

fn starting(level: LevelSource, entry: Entry) -> Plan {
    Plan { runs_scripts: true, level: Some(level), entry: Some(entry), ..Plan::default() }
}
