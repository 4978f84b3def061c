//! What the search sees of a game as it plays: where the player is, and whatever else might make a moment new.

use super::progress::Progress;
use crate::base::geometry::{PX, Point, Rect};
use crate::game::Game;
use crate::sim::tiles::Cell;
use crate::sim::world::{BodyFlags, ClassId, Handle, Happening, Role, Slot, Solidity, World, mix};
use crate::tools::timeline::protagonist;
use smallvec::SmallVec;

pub const TICKS_PER_SIGHT: usize = 4;
/// In tiles: how near a moving thing must be to count, and the size of the squares by which its place, and the player's
/// under each flag, are told apart.
const NEARBY: i64 = 7;
const THINGS_GRAIN: i64 = 2;
const FLAGS_GRAIN: i64 = 4;
const MOST_THINGS: usize = 8;
/// A way that costs all the player's health is as bad as one that takes this much longer.
const TICKS_FOR_ALL_HEALTH: f64 = 300.0;
/// Further than this outside the level, in tiles, each step is twice as long as the last. An endless fall is not news.
pub const MARGIN: i64 = 6;

/// The player's body after a tick.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Stance {
    pub rect: Rect,
    pub class: ClassId,
    /// On the ground, or not pulled to it.
    pub is_steady: bool,
}

/// A moment, as far as the search tells moments apart.
pub struct Sight {
    pub tick: usize,
    pub tile: Cell,
    pub is_outside: bool,
    pub is_steady: bool,
    /// Hashes: of the level and the tile; of how the player is in it; and of each flag and each thing nearby.
    pub place: u64,
    pub pose: u64,
    pub others: SmallVec<[u64; 8]>,
    pub progress: i32,
    /// Lower for a quicker, tidier and healthier way there.
    pub cost: u32,
}

/// What has been seen on the way to a moment. It is saved with each snapshot.
#[derive(Clone)]
pub struct Senses {
    pub progress: Progress,
    player: Option<Handle>,
    /// The player's stance when there last was a player.
    pub stance: Option<Stance>,
    /// Where the player was last steady.
    pub footing: Option<Cell>,
    level: u64,
}

/// What a survey gathers from one stretch of play.
#[derive(Default)]
pub struct Notes {
    /// Indices into [`Progress::originals`].
    pub touched: Vec<usize>,
    /// Each change of footing: from, to, and its tick.
    pub strides: Vec<(Option<Cell>, Cell, usize)>,
}

fn tile_of(world: &World, rect: &Rect) -> (Cell, bool) {
    let terrain = world.terrain();
    let (cell, bounds) = (terrain.cell_at(rect.min + rect.size().map(|side| side / 2)), terrain.bounds());
    if bounds.size().x == 0 {
        return (cell, false);
    }
    let (first, last) = (terrain.cell_at(bounds.min), terrain.cell_at(bounds.max - Point::new(1, 1)));
    let inside = cell.zip(first, i64::max).zip(last, i64::min);
    let squeezed = |by: i64| by.signum() * by.abs().min(MARGIN + i64::from((by.abs() / MARGIN).max(1).ilog2()));
    (inside + (cell - inside).map(squeezed), cell != inside)
}

fn hash_of(seed: u64, cell: Cell, grain: i64) -> u64 {
    mix(mix(seed, cell.x.div_euclid(grain) as u64), cell.y.div_euclid(grain) as u64)
}

impl Senses {
    pub fn new(game: &mut Game) -> Senses {
        game.take_happenings();
        let level = game.content().level.iter().flat_map(|level| level.name.bytes()).map(u64::from).fold(1, mix);
        let world = game.world();
        let progress = Progress::new(&world, protagonist(&world));
        let mut senses = Senses { progress, player: None, stance: None, footing: None, level };
        senses.find_player(&world);
        senses
    }

    /// Returns its slot, and whether it has just been hurt.
    fn find_player(&mut self, world: &World) -> Option<(Slot, bool)> {
        let is_the_player = |slot| world.classes.find_type("player").is_none_or(|player| world.is_a(slot, player));
        let known = self.player.and_then(|player| world.find(player));
        // Something that merely falls gives way to a real player who comes later.
        let slot = known.filter(|&slot| is_the_player(slot)).or_else(|| protagonist(world))?;
        if known.is_none() && self.player.is_some() && !is_the_player(slot) && !world.identity(slot).keep_on_reload {
            return None;
        }
        let (body, gravity) = (world.body(slot), world.motion(slot).gravity.unwrap_or(world.gravity));
        let floats = !body.is_dynamic() || gravity == 0.0 || body.is(BodyFlags::IN_WATER);
        let is_steady = body.ground.is_some() || floats;
        self.stance = Some(Stance { rect: body.rect, class: world.identity(slot).class, is_steady });
        self.player = Some(world.handle(slot));
        Some((slot, world.combat(slot).health.is_some_and(|health| self.progress.follow_health(health))))
    }

    /// Takes in the tick that has just been played. Returns whether the player died in it.
    pub fn follow(&mut self, game: &mut Game, tick: usize, notes: Option<&mut Notes>) -> bool {
        let (happenings, id) = (game.take_happenings(), self.player.map(|player| player.id));
        let (world, footing) = (game.world(), self.footing);
        let (player, is_hurt) = self.find_player(&world).unzip();
        let mut has_died = false;
        for happening in &happenings {
            match *happening {
                Happening::Died(dead) if Some(dead) == id => has_died = true,
                Happening::Died(dead) => self.progress.note_death(dead),
                Happening::Met([a, b]) if is_hurt != Some(true) && [a, b].iter().any(|it| Some(it.1) == id) => {
                    self.progress.meet(&world, if Some(a.1) == id { b } else { a });
                }
                Happening::Met(_) => {}
            }
        }
        if tick.is_multiple_of(TICKS_PER_SIGHT) {
            self.progress.follow(&world, player);
        }
        if let Some(stance) = self.stance {
            let (tile, bounds) = (tile_of(&world, &stance.rect).0, world.terrain().bounds());
            let is_lost = tile.y > world.terrain().cell_at(bounds.max).y + MARGIN && bounds.size().x > 0;
            self.footing = (stance.is_steady || is_lost).then_some(tile).or(footing);
        }
        if let Some(notes) = notes {
            notes.strides.extend(self.footing.filter(|&now| Some(now) != footing).map(|now| (footing, now, tick)));
            self.note_touches(&world, player, id, &happenings, &mut notes.touched);
        }
        has_died
    }

    fn note_touches(
        &self,
        world: &World,
        player: Option<Slot>,
        id: Option<u64>,
        all: &[Happening],
        to: &mut Vec<usize>,
    ) {
        for happening in all {
            // An entity that was spawned in play may be the player's weapon, so what it meets counts as touched.
            if let Happening::Met(pair) = happening
                && pair.iter().any(|it| Some(it.1) == id || self.progress.index_of(it.1).is_none())
            {
                to.extend(pair.iter().filter_map(|it| self.progress.index_of(it.1)));
            }
        }
        let Some(reach) = player.map(|player| world.body(player).rect.grown(PX, PX)) else { return };
        for slot in world.overlapping(&reach, None) {
            let masks = world.masks(slot);
            if world.body(slot).solid != Solidity::None || masks.collides_with == 0 {
                to.extend(self.progress.index_of(world.identity(slot).id));
            }
        }
    }

    /// `cell` is the scene's own way to tell moments apart, and `changes` how often a key has gone down or up.
    pub fn sight(&self, game: &Game, tick: usize, changes: usize, cell: u64) -> Option<Sight> {
        let (stance, player) = (self.stance?, self.player.and_then(|player| game.world().find(player)));
        let flags = [player.map(|slot| game.flags_of(Some(slot))).unwrap_or_default(), game.flags_of(None)].concat();
        let (world, level) = (game.world(), mix(self.level, cell));
        let (tile, is_outside) = tile_of(&world, &stance.rect);
        let heading = player.map(|slot| world.body(slot).velocity.map(|speed| (speed > 1.0, speed < -1.0)));
        let heading = heading.into_iter().flat_map(|it| [it.x.0, it.x.1, it.y.1, stance.is_steady]).map(u64::from);
        let pose = heading.chain(flags.iter().copied()).fold(u64::from(stance.class.0) + 1, mix);
        let mut others: SmallVec<_> = flags.iter().map(|&flag| hash_of(mix(level, flag), tile, FLAGS_GRAIN)).collect();
        let thing = |mover: &Handle| {
            let (slot, masks) = (mover.slot, world.masks(mover.slot));
            let matters =
                masks.groups | masks.collides_with | masks.hits != 0 || world.body(slot).solid != Solidity::None;
            let at = world.terrain().cell_at(world.body(slot).rect.min);
            let is_near = (at.x - tile.x).abs().max((at.y - tile.y).abs()) <= NEARBY;
            let class = mix(level, u64::from(world.identity(slot).class.0) + 1);
            (matters && is_near && Some(slot) != player).then(|| hash_of(class, at, THINGS_GRAIN))
        };
        others.extend(world.roster(Role::Mover).iter().filter_map(thing).take(MOST_THINGS));
        let cost = (tick + 2 * changes) as u32 + (TICKS_FOR_ALL_HEALTH * self.progress.health_lost()) as u32;
        let (place, progress, is_steady) = (hash_of(level, tile, 1), self.progress.score(&world), stance.is_steady);
        Some(Sight { tick, tile, is_outside, is_steady, place, pose, others, progress, cost })
    }
}
