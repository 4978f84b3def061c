//! Putting into words what an entity is, and why two do or do not touch. Each answer is headings with their text.

use crate::base::geometry::{Rect, to_px};
use crate::game::{Game, Listed};
use crate::sim::physics::{HitRule, TouchRule};
use crate::sim::world::Slot;

fn number(value: f64) -> String {
    ((value * 100.0).round() / 100.0 + 0.0).to_string()
}

pub type Section = (String, Vec<Listed>);

fn in_words(heading: impl Into<String>, text: String) -> Section {
    (heading.into(), (!text.is_empty()).then_some(Listed { text, tunable: None }).into_iter().collect())
}

/// An entity if there is one, and then `game`.
pub fn describe(game: &Game, entity: Option<Slot>) -> Vec<Section> {
    let all = entity.into_iter().flat_map(|slot| describe_entity(game, slot)).chain(game.listing(None));
    all.filter(|(heading, entries)| !entries.is_empty() || heading == "game").collect()
}

fn describe_entity(game: &Game, slot: Slot) -> Vec<Section> {
    let (mut sections, world) = (game.listing(Some(slot)), game.world());
    let state = world.class(slot).state.as_ref().map_or(String::new(), |state| format!(", in state {state}"));
    let touches = |member: usize| {
        let others = world.pairs.list.iter().flat_map(|pair| {
            let sides = (0..2).filter(|&side| pair.is_touching(side) && pair.slots()[side ^ member] == slot);
            sides.map(|side| world.describe(pair.slots()[side ^ member ^ 1]))
        });
        others.take(12).collect::<Vec<_>>().join(", ")
    };
    if let Some((heading, _)) = sections.first_mut() {
        *heading = format!("{}{state}", world.describe(slot));
        sections.splice(1..1, [in_words("Touches", touches(0)), in_words("Touched by", touches(1))]);
    }
    sections
}

/// Whether `own` touches `other` and whether it strikes it, each with the reasons.
pub fn compare(game: &Game, own: Slot, other: Slot) -> [Section; 2] {
    let world = &*game.world();
    let (masks, others) = (world.masks(own), world.masks(other).groups);
    let list = |bits| game.group_names(bits);
    let verdict = |verb: &str, obstacles: Vec<String>, field: &str, bits: u64| {
        let shared = || format!("Its {field} and the other's groups share {}.", list(bits & others));
        let heading = format!("{} {verb} {}", world.describe(own), world.describe(other));
        in_words(heading, if obstacles.is_empty() { shared() } else { obstacles.join(" ") })
    };
    let none_shared =
        |field, bits| format!("Its {field} {} has none of the other's groups {}.", list(bits), list(others));

    let is_touching = world.pairs.list.iter().any(|pair| {
        (0..2).any(|side| pair.is_touching(side) && [pair.slots()[side], pair.slots()[1 - side]] == [own, other])
    });
    let broken = TouchRule::ALL.into_iter().filter(|rule| !is_touching && !rule.holds(world, own, other));
    let words = broken.map(|rule| match rule {
        TouchRule::Groups => none_shared("collides_with", masks.collides_with),
        TouchRule::Type => {
            let wanted = masks.touch_type.map_or("", |wanted| world.classes.type_name(wanted));
            format!("Its touch_type is {wanted}, and the other is a {}.", world.type_name(other))
        }
        TouchRule::MaxCollisions => format!("It already has its max_collisions, {}.", masks.touches),
    });
    let gap = gap_between(&world.body(own).rect, &world.body(other).rect).filter(|_| !is_touching);
    let obstacles: Vec<String> = words.chain(gap.map(|gap| format!("Their bodies {gap}."))).collect();
    let not_yet = if obstacles.is_empty() { "is about to touch" } else { "does not touch" };
    let touch = verdict(if is_touching { "touches" } else { not_yet }, obstacles, "collides_with", masks.collides_with);
    if masks.hits == 0 {
        return [touch, in_words("", "It has no hits, so it strikes nothing.".to_owned())];
    }

    let words = HitRule::ALL.into_iter().filter(|rule| !rule.holds(world, own, other)).map(|rule| match rule {
        HitRule::Groups => none_shared("hits", masks.hits),
        HitRule::Attacking => "It is not attacking.".into(),
        HitRule::HasHealth => "The other has no health.".into(),
        HitRule::Vulnerable => "The other is invulnerable.".into(),
        HitRule::Power => "Its attack_power is under the other's defense.".into(),
        HitRule::NotItsParent => "The other is its parent.".into(),
        HitRule::NotSpared => "It is sparing the other, or has hit_once and has struck it.".into(),
        HitRule::BoxesMeet => "No hitbox of its is on the other's hurtbox.".into(),
    });
    let obstacles: Vec<String> = words.collect();
    [touch, verdict(if obstacles.is_empty() { "strikes" } else { "does not strike" }, obstacles, "hits", masks.hits)]
}

fn gap_between(a: &Rect, b: &Rect) -> Option<String> {
    let apart = (a.min.x - b.max.x).max(b.min.x - a.max.x).max((a.min.y - b.max.y).max(b.min.y - a.max.y));
    (!a.overlaps(b)).then(|| match apart {
        ..=0 => "only share an edge".to_owned(),
        _ => format!("are {} px apart", number(to_px(apart).max(0.01))),
    })
}
