//! Putting into words what an entity is, and why two do or do not touch. Each answer is headings with their text.

use crate::base::geometry::{Rect, to_px};
use crate::game::Game;
use crate::sim::world::{Accepts, Field, FieldValue, Slot, Solidity, World};

/// Shown whatever they are. Other engine fields are shown if the entity or its type has set them.
const ALWAYS: [Field; 7] = [Field::X, Field::Y, Field::W, Field::H, Field::Vx, Field::Vy, Field::Grounded];
const IF_ANY: [Field; 4] = [Field::Ground, Field::Parent, Field::InWater, Field::Invulnerable];

fn number(value: f64) -> String {
    ((value * 100.0).round() / 100.0 + 0.0).to_string()
}

fn mask(world: &World, bits: u64) -> String {
    let named = |name| world.groups.find(name).unwrap_or(0);
    let mut parts: Vec<String> = world.groups.names_in(bits).map(str::to_owned).collect();
    let unnamed = world.groups.names_in(bits).fold(bits, |rest, name| rest & !named(name));
    parts.extend((unnamed != 0).then(|| format!("{unnamed:#x}")));
    format!("{{{}}}", parts.join(", "))
}

fn shown(world: &World, slot: Slot, field: Field) -> Option<String> {
    let area = |rect: &Rect| {
        let parts = [rect.min.x, rect.min.y, rect.size().x, rect.size().y].map(|units| number(to_px(units)));
        format!("{{{}}}", parts.join(", "))
    };
    Some(match world.get(slot, field) {
        FieldValue::Integer(bits) if matches!(field.accepts(), Accepts::Groups | Accepts::Mask) => {
            mask(world, bits as u64)
        }
        FieldValue::Integer(integer) => integer.to_string(),
        FieldValue::Number(value) => number(value),
        FieldValue::Bool(flag) => flag.to_string(),
        FieldValue::Text(text) => text.to_string(),
        FieldValue::Box(rect) => area(&rect),
        FieldValue::Boxes(rects) => rects.iter().map(area).collect(),
        FieldValue::Body(kind) => kind.name().to_owned(),
        FieldValue::Solid(Solidity::OneWay) => "one_way".to_owned(),
        FieldValue::Solid(solid) => (solid == Solidity::Full).to_string(),
        FieldValue::Type(id) => world.classes.type_name(id).to_string(),
        FieldValue::Entity(other) => world.describe(other),
        _ => return None,
    })
}

pub fn describe(game: &Game, slot: Slot) -> Vec<(String, String)> {
    let (own, defaults) = game.script().fields_of_entity(slot).unwrap_or_default();
    let world = game.world();
    let listed = |fields: &mut dyn Iterator<Item = Field>| {
        let entry = |field: Field| Some(format!("{}={}", field.name(), shown(&world, slot, field)?));
        fields.filter_map(entry).collect::<Vec<_>>().join("  ")
    };
    let is_set = |field: &Field| {
        let is_given =
            world.identity(slot).own_fields.has(*field) || *world.class(slot).default_of(*field) != FieldValue::Nil;
        let is_true = IF_ANY.contains(field) && world.get(slot, *field) != FieldValue::Bool(false);
        (is_given || is_true) && !ALWAYS.contains(field) && !field.is_position()
    };
    let state = shown(&world, slot, Field::State).map_or(String::new(), |state| format!(", in state {state}"));
    let touches = |member: usize| {
        let others = world.pairs.list.iter().flat_map(|pair| {
            let sides = (0..2).filter(|&side| pair.is_touching(side) && pair.slots()[side ^ member] == slot);
            sides.map(|side| world.describe(pair.slots()[side ^ member ^ 1]))
        });
        others.take(12).collect::<Vec<_>>().join(", ")
    };
    let sections = [
        (
            format!("{}{state}", world.describe(slot)),
            listed(&mut ALWAYS.into_iter().chain(Field::ALL.iter().copied().filter(is_set))),
        ),
        ("Touches".to_owned(), touches(0)),
        ("Touched by".to_owned(), touches(1)),
        ("Its own".to_owned(), own),
        ("From its type".to_owned(), defaults),
    ];
    sections.into_iter().filter(|(_, text)| !text.is_empty()).collect()
}

/// Whether `own` touches `other` and whether it strikes it, each with the reasons.
pub fn compare(world: &World, own: Slot, other: Slot) -> [(String, String); 2] {
    let (name, others_name) = (world.describe(own), world.describe(other));
    let is_touching = world.pairs.list.iter().any(|pair| {
        (0..2).any(|side| pair.is_touching(side) && [pair.slots()[side], pair.slots()[1 - side]] == [own, other])
    });
    let (masks, groups) = (world.masks(own), world.masks(other).groups);
    let shared = |field: &str, bits: u64| match bits & groups {
        0 => Err(format!("Its {field} {} has none of the other's groups {}.", mask(world, bits), mask(world, groups))),
        both => Ok(format!("Its {field} and the other's groups share {}.", mask(world, both))),
    };
    let unless = |holds: bool, reason: String| if holds { Ok(String::new()) } else { Err(reason) };
    let gap = gap_between(&world.body(own).rect, &world.body(other).rect);
    let wanted = masks.touch_type.map_or("", |wanted| world.classes.type_name(wanted));
    let (touches, why) = verdict([
        shared("collides_with", masks.collides_with),
        unless(
            masks.touch_type.is_none_or(|wanted| world.is_a(other, wanted)),
            format!("Its touch_type is {wanted}, and the other is a {}.", world.type_name(other)),
        ),
        unless(
            is_touching || masks.max_collisions.is_none_or(|most| masks.touches < most),
            format!("It already has its max_collisions, {}.", masks.max_collisions.unwrap_or(0)),
        ),
        unless(is_touching || gap.is_none(), format!("Their bodies {}.", gap.unwrap_or_default())),
    ]);
    let verb = if is_touching {
        "touches"
    } else if touches {
        "is about to touch"
    } else {
        "does not touch"
    };
    let touch = (format!("{name} {verb} {others_name}"), why);
    if masks.hits == 0 {
        return [touch, (String::new(), "It has no hits, so it strikes nothing.".to_owned())];
    }

    let (striker, target) = (world.combat(own), world.combat(other));
    let (strikes, why) = verdict([
        shared("hits", masks.hits),
        unless(striker.attacking, "It is not attacking.".to_owned()),
        unless(target.health.is_some(), "The other has no health.".to_owned()),
        unless(!world.is_invulnerable((world, other)), "The other is invulnerable.".to_owned()),
        unless(striker.attack_power >= target.defense, "Its attack_power is under the other's defense.".to_owned()),
        unless(!world.lineage(own).any(|parent| parent == other), "The other is its parent.".to_owned()),
        unless(!world.is_sparing(own, other), "It is sparing the other, or has hit_once and has struck it.".to_owned()),
        unless(
            world.hitboxes(own).any(|hitbox| hitbox.overlaps(&world.hurtbox(other))),
            "No hitbox of its is on the other's hurtbox.".to_owned(),
        ),
    ]);
    [touch, (format!("{name} {} {others_name}", if strikes { "strikes" } else { "does not strike" }), why)]
}

/// Whether every condition holds, and the words of those that do not, or else of all.
fn verdict<const N: usize>(conditions: [Result<String, String>; N]) -> (bool, String) {
    let holds = conditions.iter().all(Result::is_ok);
    let words = conditions.into_iter().filter_map(|condition| if holds { condition.ok() } else { condition.err() });
    (holds, words.filter(|words| !words.is_empty()).collect::<Vec<_>>().join(" "))
}

fn gap_between(a: &Rect, b: &Rect) -> Option<String> {
    let apart = (a.min.x - b.max.x).max(b.min.x - a.max.x).max((a.min.y - b.max.y).max(b.min.y - a.max.y));
    (!a.overlaps(b)).then(|| match apart {
        ..=0 => "only share an edge".to_owned(),
        _ => format!("are {} px apart", number(to_px(apart).max(0.01))),
    })
}
