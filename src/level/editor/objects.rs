//! Decides what each of a map's objects is, and places those that are entities.

use super::guess::letters;
use super::rules::{TileRule, same_name};
use super::values::exact;
use super::{Figure, Layer, Map, Object, Rules, number, table};
use crate::base::geometry::{Rect, Xy, to_px, to_units};
use crate::base::{Data, Fields, Problem, overlay, spelling};
use crate::level::copy_limit::CopyLimit;
use crate::level::legend::{Entry, Spawn};
use crate::level::scenery::{TileRef, bounds};
use crate::level::{Align, Level, Placement};
use std::borrow::Cow;
use std::collections::{BTreeMap, HashMap, HashSet};

pub enum Meaning<'a> {
    Entity(Cow<'a, Spawn>),
    Terrain(TileRule<'a>),
    /// Decoration, or something that `objects` says to leave alone.
    Ignored,
    Unknown,
}

/// For each layer, the meaning of each of its objects.
pub type Meanings<'a> = Vec<Vec<Meaning<'a>>>;

pub fn assign<'a>(map: &Map, rules: &'a Rules, types: &[String]) -> Meanings<'a> {
    let meanings =
        |layer: &Layer| layer.objects().iter().map(|object| meaning(map, layer, object, rules, types)).collect();
    map.layers.iter().map(meanings).collect()
}

/// The type that an editor's name spells: `KingCrab` and `King Crab` both spell `king_crab`.
fn type_spelt<'a>(name: &str, types: &'a [String]) -> Option<&'a String> {
    let find = |fits: &dyn Fn(&str) -> bool| types.iter().find(|other| fits(other));
    let wanted = letters(name);
    find(&|other| other == name)
        .or_else(|| find(&|other| same_name(other, name)))
        .or_else(|| find(&|other| letters(other) == wanted))
}

fn meaning<'a>(map: &Map, layer: &Layer, object: &Object, rules: &'a Rules, types: &[String]) -> Meaning<'a> {
    let own_names = || object.traits.classes.iter().take(1).chain([&object.name]).filter(|name| !name.is_empty());
    let listed = |name: &String| {
        rules.object(name).map(|entry| match entry {
            Some(Entry { spawn: Some(spawn), .. }) => Meaning::Entity(Cow::Borrowed(spawn)),
            Some(Entry { tile: Some(spec), .. }) => {
                Meaning::Terrain(TileRule { spec: Cow::Borrowed(spec), uses_own_shapes: true })
            }
            _ => Meaning::Ignored,
        })
    };
    let spelt = || {
        let entity = own_names().find_map(|name| type_spelt(name, types))?.clone();
        Some(Meaning::Entity(Cow::Owned(Spawn { entity, ..Spawn::default() })))
    };
    let terrain = || {
        let has_shapes = map.tile(object.prop.tile).is_some_and(|tile| !tile.colliders.is_empty());
        let mut traits = object.traits.clone();
        traits.classes.extend(own_names().cloned());
        rules.tile_rule(layer, &traits, has_shapes).filter(|_| object.figure != Figure::Text).map(Meaning::Terrain)
    };
    // A line of the class "platform" in a collision layer is a line to stand on, whatever types the game has.
    let meaning = own_names()
        .find_map(listed)
        .or_else(|| object.is_drawn_by_points().then(terrain)?)
        .or_else(spelt)
        .or_else(|| object.traits.classes.iter().chain(&layer.names).find_map(listed))
        .or_else(terrain);
    let is_decoration = object.prop.tile.index().is_some() && own_names().next().is_none();
    meaning.unwrap_or(if is_decoration { Meaning::Ignored } else { Meaning::Unknown })
}

/// Sets the level's placements and fields, and warns of the objects that mean nothing.
pub fn place(level: &mut Level, map: &Map, meanings: &Meanings, types: &[String]) -> Result<(), Problem> {
    let all = || {
        let layers = map.layers.iter().zip(meanings);
        layers.flat_map(|(layer, meanings)| {
            layer.objects().iter().zip(meanings).map(move |(object, meaning)| (layer, object, meaning))
        })
    };
    let targets = all().map(|found| (found.1.key.as_str(), found)).collect();
    let mut links = Links { targets, followed: HashSet::new(), copy_limit: CopyLimit::default(), origin: level.origin };
    let mut askew = Vec::new();
    for (layer, object, meaning) in all() {
        let Meaning::Entity(spawn) = meaning else { continue };
        let blame = |message: String| object.origin.saying(format!("{}: {message}", object.label()));
        let mut placement = placement(layer, object, spawn, level).map_err(blame)?;
        placement.has_lasting_key = map.has_lasting_keys;
        links.copy_limit.spend_on(&placement.fields).map_err(blame)?;
        placement.fields.iter_mut().try_for_each(|(_, value)| links.resolve(value)).map_err(blame)?;
        placement.add_to(&mut level.placements).map_err(blame)?;
        askew.extend((object.is_askew() && !object.is_drawn_by_points()).then(|| object.label()));
    }
    level.fields = map.fields.clone();
    let linked = level.fields.iter_mut().try_for_each(|(_, value)| links.resolve(value));
    linked.map_err(|message| Problem::in_file(&map.path, message))?;

    let unknown = all().filter(|(_, object, meaning)| {
        matches!(meaning, Meaning::Unknown) && !links.followed.contains(object.key.as_str())
    });
    level.warnings.extend(unknown_warning(unknown.map(|(layer, object, _)| (layer, object)), types));
    if !askew.is_empty() {
        let message = format!("bodies cannot rotate, so these are placed upright: {}", spelling::listing(askew));
        level.warnings.push(Problem::in_file(&map.path, message));
    }
    Ok(())
}

fn unknown_warning<'a>(objects: impl Iterator<Item = (&'a Layer, &'a Object)>, types: &[String]) -> Option<Problem> {
    let (mut first, mut counts) = (None, BTreeMap::<(Option<&String>, &str, bool), usize>::new());
    for (layer, object) in objects {
        first.get_or_insert(&object.origin);
        let name = object.traits.classes.first().or(Some(&object.name)).filter(|name| !name.is_empty());
        *counts.entry((name, layer.name(), object.figure == Figure::Text)).or_default() += 1;
    }
    let described = counts.into_iter().map(|((name, layer, is_text), count)| {
        let name = match (name, name.and_then(|name| spelling::nearest(name, types))) {
            (Some(name), Some(near)) => format!("\"{name}\" (did you mean \"{near}\"?)"),
            (Some(name), None) => format!("\"{name}\""),
            (None, _) => if is_text { "text" } else { "unnamed" }.to_owned(),
        };
        format!("{count} {name} on layer \"{layer}\"")
    });
    let names = spelling::listing(described);
    Some(first?.saying(format!("objects that match no entity type and no rule do nothing: {names}")))
}

/// The box that an object's body takes.
fn area(layer: &Layer, object: &Object) -> Result<Rect, String> {
    let points: Vec<Xy<f64>> = object.points().into_iter().map(|point| point + layer.view.offset).collect();
    points.iter().try_for_each(|&point| exact(point).map(drop))?;
    let around = bounds(&points);
    Ok(match object.figure {
        Figure::Polyline(_) => bounds(&points[..points.len().min(1)]),
        _ if object.is_askew() && !object.is_drawn_by_points() => {
            let (size, center) = (object.prop.size, around.center_px());
            Rect::from_px(center.x - size.x / 2.0, center.y - size.y / 2.0, size.x, size.y)
        }
        _ => around,
    })
}

/// What the object is, apart from its properties.
fn description(layer: &Layer, object: &Object, origin: Xy<f64>) -> Fields {
    let mut fields = Fields::new();
    if !object.name.is_empty() {
        fields.push(("name".into(), Data::Text(object.name.clone())));
    }
    if object.is_drawn_by_points() {
        let point = |point: Xy<f64>| table([("x", number(point.x)), ("y", number(point.y))]);
        let path = object.points().into_iter().map(|local| point(local + layer.view.offset + origin)).collect();
        fields.push(("path".into(), Data::List(path)));
    }
    fields
}

fn placement(layer: &Layer, object: &Object, spawn: &Spawn, level: &Level) -> Result<Placement, String> {
    let mut placement = spawn.place(object.key.clone(), area(layer, object)?, Align::Bottom);
    let mut fields = description(layer, object, level.origin);
    let size = placement.area.size().map(to_px);
    if size.x > 0.0 && size.y > 0.0 {
        fields.push(("size".into(), Data::List(vec![number(size.x), number(size.y)])));
    }
    if object.prop.tile.has(TileRef::FLIP_X) {
        fields.push(("facing".into(), Data::Integer(-1)));
    }
    if object.prop.angle != 0.0 {
        fields.push(("rotation".into(), Data::Number(object.prop.angle)));
    }
    if !(layer.visible && object.visible) && object.lends_its_look(level.legend.api) {
        fields.push(("visible".into(), Data::Bool(false)));
    }
    overlay(&mut fields, &spawn.fields);
    overlay(&mut fields, &object.traits.properties);
    // `size: false` leaves the size to the entity's type.
    fields.retain(|(name, value)| name != "size" || *value != Data::Bool(false));
    placement.fields = fields;
    placement.is_from_editor = true;
    placement.origin = object.origin.clone();
    Ok(placement)
}

struct Links<'a> {
    targets: HashMap<&'a str, (&'a Layer, &'a Object, &'a Meaning<'a>)>,
    followed: HashSet<&'a str>,
    copy_limit: CopyLimit,
    origin: Xy<f64>,
}

impl Links<'_> {
    /// A link to an entity stays one. A link to any other object becomes a table of where that is.
    fn resolve(&mut self, value: &mut Data) -> Result<(), String> {
        match value {
            Data::List(items) => items.iter_mut().try_for_each(|item| self.resolve(item))?,
            Data::Map(pairs) => pairs.iter_mut().try_for_each(|(_, item)| self.resolve(item))?,
            Data::Link(key) => match self.targets.get(key.as_str()) {
                Some((_, _, Meaning::Entity(_))) => {}
                Some(&(layer, object, _)) => {
                    self.followed.insert(&object.key);
                    let area = area(layer, object)?.shifted(self.origin.map(to_units));
                    let sides = [("x", area.min.x), ("y", area.min.y), ("w", area.size().x), ("h", area.size().y)];
                    let sides = sides.map(|(name, units)| (name.to_owned(), number(to_px(units))));
                    let fields: Fields = sides.into_iter().chain(description(layer, object, self.origin)).collect();
                    self.copy_limit.spend_on(&fields)?;
                    *value = Data::Map(fields.into_iter().map(|(name, value)| (Data::Text(name), value)).collect());
                }
                // The object was deleted.
                None => *value = Data::Bool(false),
            },
            _ => {}
        }
        Ok(())
    }
}
