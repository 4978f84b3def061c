//! A game as it stands, as a scene's assertions.

use super::literal::{entries, index, literal, quoted};
use crate::base::Data;
use crate::base::geometry::to_px;
use crate::game::Game;
use crate::sim::world::{Field, FieldValue, Slot, World};
use crate::tools::timeline::protagonist;
use std::collections::BTreeMap;

/// The most entities, besides the player, whose ends a scene checks.
const NEIGHBOURS: usize = 3;
const COUNTED_TYPES: usize = 8;
const GAME_KEYS: usize = 16;

/// How many there are of each type.
pub type Census = BTreeMap<String, usize>;

pub fn census(world: &World) -> Census {
    let mut census = Census::new();
    for slot in world.oldest_first() {
        *census.entry(world.type_name(slot).to_owned()).or_default() += 1;
    }
    census
}

/// As `world.all` gives them: subtypes count.
fn all_of(world: &World, type_name: &str) -> Vec<Slot> {
    let wanted = world.classes.find_type(type_name);
    world.oldest_first().into_iter().filter(|&slot| wanted.is_some_and(|wanted| world.is_a(slot, wanted))).collect()
}

pub fn finder(world: &World, slot: Slot) -> String {
    let name = world.type_name(slot);
    match all_of(world, name).iter().position(|&other| other == slot) {
        Some(0) | None => format!("world.first({})", quoted(name)),
        Some(place) => format!("world.all({})[{}]", quoted(name), place + 1),
    }
}

/// Well within the default tolerance of `t:near`.
fn rounded(number: f64) -> f64 {
    (number * 1000.0).round() / 1000.0 + 0.0
}

pub fn place_of(world: &World, slot: Slot) -> Vec<String> {
    let (entity, corner) = (finder(world, slot), world.body(slot).rect.min);
    [("x", corner.x), ("y", corner.y)]
        .map(|(axis, at)| format!("t:near({entity}.{axis}, {})", rounded(to_px(at))))
        .into()
}

fn condition_of(world: &World, slot: Slot) -> impl Iterator<Item = String> {
    [Field::Health, Field::State].into_iter().filter_map(move |field| {
        let value = match world.get(slot, field) {
            FieldValue::Integer(integer) => Data::Integer(integer),
            FieldValue::Number(number) => Data::Number(number),
            FieldValue::Text(text) => Data::Text(text.to_string()),
            _ => return None,
        };
        Some(format!("t:equal({}.{}, {})", finder(world, slot), field.name(), literal(&value)))
    })
}

pub fn level_of(game: &Game) -> String {
    let level = game.content().level.as_ref().map_or(Data::Nil, |level| Data::Text(level.name.clone()));
    format!("t:equal(world.level, {})", literal(&level))
}

/// Where things ended, what has come or gone since the level's start, and `game`.
pub fn ending(game: &Game, at_start: &Census, with_positions: bool) -> Vec<String> {
    let mut lines = vec![level_of(game)];
    let world = game.world();
    let player = protagonist(&world);
    for slot in player.into_iter().chain(neighbours(&world, player).into_iter().filter(|_| with_positions)) {
        lines.extend(place_of(&world, slot).into_iter().filter(|_| with_positions).chain(condition_of(&world, slot)));
    }
    let now = census(&world);
    let mut types: Vec<&String> =
        at_start.keys().chain(now.keys().filter(|name| !at_start.contains_key(*name))).collect();
    types.retain(|&name| at_start.get(name) != now.get(name));
    let count = |name: &String| format!("t:equal(world.count({}), {})", quoted(name), all_of(&world, name).len());
    lines.extend(types.into_iter().take(COUNTED_TYPES).map(count));
    drop(world);
    if let Ok(kept) = game.data() {
        lines.extend(entries(&kept).iter().filter_map(|(key, value)| kept_value(key, value)).take(GAME_KEYS));
    }
    lines
}

/// The nearest of those that can move or be hurt.
fn neighbours(world: &World, player: Option<Slot>) -> Vec<Slot> {
    let is_lively = |slot| {
        world.body(slot).is_dynamic()
            || world.combat(slot).health.is_some()
            || world.body(slot).velocity != Default::default()
    };
    let mut others: Vec<Slot> =
        world.oldest_first().into_iter().filter(|&slot| Some(slot) != player && is_lively(slot)).collect();
    if let Some(player) = player {
        others.sort_by_key(|&slot| {
            let apart = world.body(slot).rect.min - world.body(player).rect.min;
            apart.x.abs() + apart.y.abs()
        });
    }
    others.truncate(NEIGHBOURS);
    others
}

fn kept_value(key: &Data, value: &Data) -> Option<String> {
    let place = format!("game{}", index(key));
    match value {
        Data::Number(number) if number.abs() < 1e9 => Some(format!("t:near({place}, {})", rounded(*number))),
        _ if has_nan(value) => None,
        _ => Some(format!("t:equal({place}, {})", literal(value))),
    }
}

/// NaN equals nothing, so no assertion about it could pass.
fn has_nan(data: &Data) -> bool {
    match data {
        Data::Number(number) => number.is_nan(),
        Data::List(items) => items.iter().any(has_nan),
        Data::Map(entries) => entries.iter().any(|(_, value)| has_nan(value)),
        _ => false,
    }
}
