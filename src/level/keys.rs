//! Giving placements their final keys, and resolving the links between them.

use super::Placement;
use crate::assets::Node;
use crate::base::{Data, Problem};
use rustc_hash::FxHashMap;

/// A placement with a field `placement` takes that as its key. In a `room`, other keys become `room/key`, unless they
/// are unique already.
pub fn choose(placements: &mut [Placement], room: Option<&str>) -> Result<(), Problem> {
    let mut renamed = FxHashMap::default();
    let has_links = placements.iter().any(|placement| placement.links_to(&|_| true));
    for placement in placements.iter_mut() {
        let given = placement.fields.iter().position(|(name, _)| name == "placement");
        let given = given.map(|index| Node::from_data(&placement.fields.remove(index).1).text("placement"));
        let given = given.transpose().map_err(|problem| placement.origin.saying(problem.message))?;
        // An editor's blank property is one that was not filled in.
        let key = match (given.filter(|key| !key.is_empty()), room) {
            (Some(key), _) => key,
            (None, Some(room)) if !placement.has_lasting_key => format!("{room}/{}", placement.key),
            _ => continue,
        };
        let old = std::mem::replace(&mut placement.key, key);
        renamed.extend(has_links.then(|| (old, placement.key.clone())));
        placement.has_lasting_key = true;
    }
    if !renamed.is_empty() {
        change_values(placements, &|value| match value {
            Data::Link(key) => renamed.get(key).cloned().map(Data::Link),
            _ => None,
        });
    }
    Ok(())
}

/// Fails if two placements have one key. An LDtk reference to an entity of another level becomes a link, if that is here.
pub fn check_and_link(placements: &mut [Placement], has_rooms: bool) -> Result<(), Problem> {
    if !placements.iter().any(|placement| placement.has_lasting_key) {
        return Ok(());
    }
    let mut known = FxHashMap::default();
    for (index, placement) in placements.iter().enumerate() {
        if let Some(first) = known.insert(placement.key.clone(), index).map(|first| &placements[first]) {
            let place =
                |it: &Placement| format!("{} at {:?}", it.entity, [it.area.center_px().x, it.area.center_px().y]);
            let (key, first, second) = (&placement.key, place(first), place(placement));
            return Err(placement
                .origin
                .saying(format!("the placement \"{key}\" is both the {first} and the {second}")));
        }
    }
    let is = |data: &Data, word: &str| matches!(data, Data::Text(text) if text == word);
    let link = |value: &Data| match value {
        Data::Map(entries) => match &entries[..] {
            [(a, _), (b, Data::Text(key))] if is(a, "level") && is(b, "placement") && known.contains_key(key) => {
                Some(Data::Link(key.clone()))
            }
            _ => None,
        },
        _ => None,
    };
    if has_rooms {
        change_values(placements, &link);
    }
    Ok(())
}

/// Replaces each value in the fields of editors' objects, at any depth, for which `change` has another.
fn change_values(placements: &mut [Placement], change: &dyn Fn(&Data) -> Option<Data>) {
    fn visit(value: &mut Data, change: &dyn Fn(&Data) -> Option<Data>) {
        match (change(value), value) {
            (Some(new), value) => *value = new,
            (None, Data::List(items)) => items.iter_mut().for_each(|item| visit(item, change)),
            (None, Data::Map(entries)) => entries.iter_mut().for_each(|(_, item)| visit(item, change)),
            _ => {}
        }
    }
    let fields = placements.iter_mut().filter(|it| it.is_from_editor).flat_map(|it| &mut it.fields);
    fields.for_each(|(_, value)| visit(value, change));
}
