//! Random worlds, as plain data that can be mirrored, reordered and cut down.

use crate::base::Data;
use crate::base::geometry::dice::Dice;
use crate::base::geometry::{Form, PX, Point, Rect, Shape, Units, Xy, to_px};
use crate::sim::tiles::{Terrain, Tile, TileKind};
use crate::sim::world::{BodyKind, Solidity};
use std::fmt;

pub const TILE: Units = 16 * PX;
const COLUMNS: usize = 14;
const ROWS: usize = 10;
pub const WIDTH: Units = COLUMNS as Units * TILE;
pub const HEIGHT: Units = ROWS as Units * TILE;

/// Mostly a walk or a run, now and then a dash of several tiles a tick.
pub fn random_speed(dice: &mut Dice, round: bool) -> f64 {
    let most = dice.pick(&[2, 2, 4, 4, 8, 80]);
    to_px(dice.length(round, -most, most)) * 60.0
}

#[derive(Clone, Debug, Default)]
pub struct Actor {
    /// Names it in every variant of its world, and keys its dice.
    pub key: u64,
    pub rect: Rect,
    pub kind: BodyKind,
    pub solid: Solidity,
    pub velocity: Xy<f64>,
    /// Keeps changing its velocity: walking, jumping, dropping, turning round.
    pub roams: bool,
    pub weightless: bool,
    pub floats: bool,
    pub soft: bool,
    /// Has an `on_pre_solid` that sometimes declines.
    pub declines: bool,
    /// Its handlers spawn, teleport, resize and destroy.
    pub meddles: bool,
    pub upside_down: bool,
    /// Attached with `collide`, and with `survive`.
    pub held: bool,
    pub survives: bool,
    pub surface_vx: f64,
    pub groups: i64,
    pub collides_with: i64,
    pub passes_through: i64,
    /// The parent's key, and the offset from it.
    pub parent: Option<(u64, Point)>,
}

impl Actor {
    pub fn random(dice: &mut Dice, round: bool) -> Actor {
        use {BodyKind::*, Solidity::*};
        let sorts = [
            [(Dynamic, None), (Dynamic, None), (Dynamic, None), (Dynamic, Full), (Dynamic, Full), (Dynamic, Full)],
            [
                (Dynamic, OneWay),
                (Kinematic, Full),
                (Kinematic, OneWay),
                (Kinematic, None),
                (Static, Full),
                (Static, OneWay),
            ],
        ];
        let row = usize::from(dice.one_in(3));
        let (kind, solid) = dice.pick(&sorts[row]);
        let widest = if kind == Dynamic && !dice.one_in(6) { 18 } else { 48 };
        let size = Point::new(dice.length(round, 2, widest), dice.length(round, 2, 20));
        Actor {
            key: dice.roll() % 1_000_000_000,
            rect: Rect::new(random_spot(dice, round), size),
            kind,
            solid,
            velocity: if dice.one_in(2) {
                Xy::default()
            } else {
                Xy::new(random_speed(dice, round), random_speed(dice, round))
            },
            roams: kind == Kinematic || dice.one_in(2),
            weightless: dice.one_in(8),
            floats: dice.one_in(3),
            soft: dice.one_in(4),
            declines: dice.one_in(8),
            meddles: false,
            upside_down: false,
            held: false,
            survives: false,
            surface_vx: 0.0,
            groups: dice.between(0, 7),
            collides_with: dice.between(0, 7),
            passes_through: if dice.one_in(8) { dice.between(1, 7) } else { 0 },
            parent: Option::None,
        }
    }
}

fn cage_walls(floor: &Actor, dice: &mut Dice) -> [Actor; 2] {
    [-2 * PX, floor.rect.size().x].map(|x| Actor {
        key: dice.roll() % 1_000_000_000,
        rect: Rect::new(Point::default(), Point::new(2 * PX, dice.length(true, 20, 40))),
        solid: Solidity::Full,
        parent: Some((floor.key, Point::new(x, -20 * PX))),
        ..Actor::default()
    })
}

pub fn random_spot(dice: &mut Dice, round: bool) -> Point {
    Point::new(dice.length(round, 16, WIDTH / PX - 32), dice.length(round, 16, HEIGHT / PX - 32))
}

#[derive(Clone)]
pub struct Plan {
    pub rows: Vec<Vec<char>>,
    pub actors: Vec<Actor>,
    pub round: bool,
    /// Built as its own mirror image.
    pub mirrored: bool,
    /// Built upside down, with everything in it.
    pub flipped: bool,
    /// The `surface_vx` of the tiles in each column. A world with these has `api: 2`.
    pub belts: Option<[f64; COLUMNS]>,
}

/// Each inclined glyph, its mirror image, and its thickness at the left and right in pixels. Capitals hang overhead,
/// and digits are one-ways.
const INCLINES: [(char, char, Units, Units); 8] = [
    ('/', '\\', 0, 16),
    ('a', 'd', 0, 8),
    ('b', 'c', 8, 16),
    ('e', 'f', 3, 10),
    ('U', 'V', 0, 16),
    ('1', '2', 0, 16),
    ('3', '6', 0, 8),
    ('4', '5', 8, 16),
];

impl Plan {
    /// A walled room with hills, ledges, pools and a crowd.
    pub fn random(seed: u64) -> Plan {
        let dice = &mut Dice::new(seed);
        let mut rows = vec![vec!['.'; COLUMNS]; ROWS];
        let flat = ["#", "###", "---", "--", "~~~~", "#.#"];
        let hilly = ["/\\", "/#\\", "\\/", "ab#cd", "abcd", "/", "\\", "/--", "ef", "UV", "V#U", "/#", "#\\"];
        let has_hills = dice.one_in(2);
        for _ in 0..dice.between(0, 12) {
            let piece = if has_hills && !dice.one_in(3) { dice.pick(&hilly) } else { dice.pick(&flat) };
            let row = if dice.one_in(2) { ROWS - 2 } else { dice.between(1, ROWS as i64 - 2) as usize };
            let column = dice.between(1, COLUMNS as i64 - 2) as usize;
            rows[row][column..].iter_mut().zip(piece.chars()).for_each(|(cell, glyph)| *cell = glyph);
        }
        for row in &mut rows {
            (row[0], row[COLUMNS - 1]) = ('#', '#');
        }
        rows[0].fill('#');
        rows[ROWS - 1].fill('#');

        let (round, meddling) = (dice.one_in(2), dice.one_in(3));
        let mut actors: Vec<Actor> = Vec::new();
        for _ in 0..dice.between(2, 16) {
            let mut actor = Actor { meddles: meddling && dice.one_in(2), ..Actor::random(dice, round) };
            match actors.last() {
                Some(last) if dice.one_in(12) => {
                    actor.parent =
                        Some((last.key, Point::new(dice.length(round, -24, 24), dice.length(round, -24, 24))));
                }
                Some(last) if dice.one_in(3) => {
                    let corner = last.rect.min + Point::new(dice.length(round, -4, 8), -actor.rect.size().y);
                    actor.rect = Rect::new(corner, actor.rect.size());
                }
                _ => {}
            }
            actors.push(actor);
        }
        if let Some(floor) = actors.iter().find(|actor| actor.kind == BodyKind::Kinematic).filter(|_| dice.one_in(3)) {
            actors.extend(cage_walls(floor, dice));
        }
        Plan { rows, actors, round, mirrored: false, flipped: false, belts: None }
    }

    /// The same world with stretches of its terrain, and some of its actors, made conveyors.
    pub fn with_belts(self, seed: u64) -> Plan {
        let (dice, round) = (&mut Dice::new((seed, "belts")), self.round);
        let mut speed = 0.0;
        let belts = std::array::from_fn(|_| {
            if dice.one_in(3) {
                speed = if dice.one_in(3) { 0.0 } else { random_speed(dice, round) };
            }
            speed
        });
        Plan { belts: Some(belts), ..self }.with_actors(|actor| {
            let dice = &mut Dice::new((actor.key, "belt"));
            actor.surface_vx = if dice.one_in(3) { random_speed(dice, round) } else { 0.0 };
        })
    }

    /// The same world with sloped one-ways, and with some actors holding others. It must have belts, for its `api`.
    pub fn with_holders(mut self, seed: u64) -> Plan {
        let dice = &mut Dice::new((seed, "holders"));
        for _ in 0..dice.between(0, 4) {
            let (row, column) =
                (dice.between(2, ROWS as i64 - 2) as usize, dice.between(1, COLUMNS as i64 - 6) as usize);
            for (row, piece) in (row - 1..).zip(dice.pick(&[["", "12"], ["", "3456"], [".12", "1..2"], [".1--", "1"]]))
            {
                self.rows[row][column..].iter_mut().zip(piece.chars()).for_each(|(cell, glyph)| *cell = glyph);
            }
        }
        for index in 1..self.actors.len() {
            let offset = Point::new(dice.length(self.round, -24, 24), dice.length(self.round, -24, 8));
            let parent = self.actors[dice.roll() as usize % index].key;
            if dice.one_in(5) {
                let actor = &mut self.actors[index];
                (actor.parent, actor.held, actor.survives) = (Some((parent, offset)), true, dice.one_in(2));
            }
        }
        self
    }

    /// The same world with gravity pulling some actors up.
    pub fn with_mixed_gravity(self) -> Plan {
        self.with_actors(|actor| actor.upside_down = Dice::new((actor.key, "gravity")).one_in(2))
    }

    pub fn with_actors(mut self, change: impl Fn(&mut Actor)) -> Plan {
        self.actors.iter_mut().for_each(change);
        self
    }

    /// The same world with nothing on a whole pixel.
    pub fn roughened(self) -> Plan {
        let belts = self.belts.map(|belts| belts.map(|speed| speed * (1.0137 + speed / 1e5)));
        Plan { round: false, belts, ..self }.with_actors(|actor| {
            let dice = &mut Dice::new(actor.key);
            let mut nudge = || Point::new(dice.between(1, PX / 4), dice.between(1, PX / 4));
            actor.rect = Rect::new(actor.rect.min + nudge(), actor.rect.size() + nudge());
            actor.velocity = actor.velocity.map(|speed| speed * (1.0 + to_px(actor.rect.size().x % PX)));
            actor.surface_vx *= 1.0 + to_px(actor.rect.size().y % PX);
        })
    }

    /// Where `rect` is in the world as built, or the other way round.
    pub fn seen(&self, rect: Rect) -> Rect {
        let x = if self.mirrored { WIDTH - rect.max.x } else { rect.min.x };
        Rect::new(Point::new(x, if self.flipped { HEIGHT - rect.max.y } else { rect.min.y }), rect.size())
    }

    pub fn downwards(&self) -> f64 {
        if self.flipped { -1.0 } else { 1.0 }
    }

    pub fn rightwards(&self) -> f64 {
        if self.mirrored { -1.0 } else { 1.0 }
    }

    pub fn terrain(&self) -> Terrain {
        let size = Point::new(TILE, TILE);
        let mut terrain = Terrain::new(size, Xy::default(), Xy::new(COLUMNS, ROWS)).unwrap();
        for (y, row) in (0..).zip(&self.rows) {
            for (x, &glyph) in (0..).zip(row) {
                let mut tile = self.tile(glyph, size);
                let speed = self.belts.map(|belts| Data::Number(belts[x as usize] * self.rightwards()));
                tile.fields.extend(speed.map(|speed| ("surface_vx".to_owned(), speed)));
                let (id, y) = (terrain.define(tile).unwrap(), if self.flipped { ROWS as i64 - 1 - y } else { y });
                terrain.lay(Xy::new(if self.mirrored { COLUMNS as i64 - 1 - x } else { x }, y), id);
            }
        }
        terrain
    }

    fn tile(&self, glyph: char, size: Point) -> Tile {
        let Some(&(first, _, thin, thick)) = INCLINES.iter().find(|(a, b, ..)| [*a, *b].contains(&glyph)) else {
            let kinds = [('#', TileKind::Solid), ('-', TileKind::OneWay), ('~', TileKind::Water)];
            return Tile::plain(kinds.iter().find(|kind| kind.0 == glyph).map_or(TileKind::Empty, |kind| kind.1), size);
        };
        let (left, right) =
            if (glyph == first) != self.mirrored { (thin * PX, thick * PX) } else { (thick * PX, thin * PX) };
        let form = match glyph {
            'A'..='Z' => Form::Overhang { left, right },
            '1'..='9' => Form::OneWaySlope { left, right },
            _ => Form::Slope { left, right },
        };
        Tile::inclined(
            Shape { rect: Rect::new(Point::default(), size), form }.upright(self.downwards() as Units).form,
            size,
        )
    }

    /// Every plan that is one step simpler.
    pub fn simpler(&self) -> Vec<Plan> {
        let mut plans = Vec::new();
        let mut add = |change: &dyn Fn(&mut Plan) -> bool| {
            let mut plan = self.clone();
            if change(&mut plan) {
                plans.push(plan);
            }
        };
        let traits: [fn(&mut Actor) -> bool; 12] = [
            |actor| std::mem::take(&mut actor.upside_down),
            |actor| std::mem::take(&mut actor.held),
            |actor| std::mem::take(&mut actor.surface_vx) != 0.0,
            |actor| std::mem::take(&mut actor.meddles),
            |actor| std::mem::take(&mut actor.roams),
            |actor| std::mem::take(&mut actor.weightless),
            |actor| std::mem::take(&mut actor.floats),
            |actor| std::mem::take(&mut actor.soft),
            |actor| std::mem::take(&mut actor.declines),
            |actor| std::mem::take(&mut actor.passes_through) != 0,
            |actor| std::mem::take(&mut actor.velocity) != Xy::default(),
            |actor| actor.parent.take().is_some(),
        ];
        for index in 0..self.actors.len() {
            add(&|plan| {
                plan.actors.remove(index);
                true
            });
        }
        for (row, column) in (1..ROWS - 1).flat_map(|row| (1..COLUMNS - 1).map(move |column| (row, column))) {
            add(&|plan| std::mem::replace(&mut plan.rows[row][column], '.') != '.');
        }
        for index in 0..self.actors.len() {
            traits.iter().for_each(|remove| add(&|plan| remove(&mut plan.actors[index])));
        }
        plans
    }
}

pub fn show(rect: &Rect) -> String {
    let (min, max) = (rect.min.map(to_px), rect.max.map(to_px));
    format!("x {:.3}..{:.3} y {:.3}..{:.3}", min.x, max.x, min.y, max.y)
}

impl fmt::Display for Plan {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        for (index, row) in
            self.rows.iter().enumerate().filter(|(_, row)| row[1..COLUMNS - 1].iter().any(|&c| c != '.'))
        {
            if index != 0 && index != ROWS - 1 {
                writeln!(out, "{} y {}", row.iter().collect::<String>(), index * 16)?;
            }
        }
        if let Some(belts) = self.belts {
            writeln!(out, "surface_vx by column: {belts:.0?}")?;
        }
        for actor in &self.actors {
            let traits = [
                (actor.upside_down, " upside-down"),
                (actor.held, " held"),
                (actor.roams, " roams"),
                (actor.weightless, " weightless"),
                (actor.floats, " floats"),
                (actor.soft, " soft"),
                (actor.declines, " declines"),
                (actor.meddles, " meddles"),
                (actor.surface_vx != 0.0, " conveys"),
                (actor.passes_through != 0, " passes"),
            ];
            let traits: String = traits.iter().filter(|(has, _)| *has).map(|(_, name)| *name).collect();
            let parent = actor.parent.map_or(String::new(), |(key, _)| format!(" attached to {key}"));
            writeln!(out, "{}: {:?}, solid {:?}{traits}{parent}", actor.key, actor.kind, actor.solid)?;
        }
        Ok(())
    }
}
