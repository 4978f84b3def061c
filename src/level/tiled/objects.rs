//! Objects and their templates.

use super::element::Element;
use super::shapes;
use super::tilesets::{Numbering, TileReader, locate, no_such_tile};
use crate::base::Problem;
use crate::base::geometry::Xy;
use crate::level::copy_limit::CopyLimit;
use crate::level::editor::Object;
use crate::level::placement::UniqueKeys;
use std::collections::HashMap;
use std::rc::Rc;

const MAX_TEMPLATE_CHAIN: usize = 32;

/// An object with its template applied.
struct Merged {
    element: Element,
    /// The tilesets that its `gid` refers to. A template has its own.
    numbering: Rc<Numbering>,
}

#[derive(Default)]
pub struct ObjectReader {
    /// By path.
    templates: HashMap<String, Merged>,
    keys: UniqueKeys,
    pub copy_limit: CopyLimit,
}

impl ObjectReader {
    pub fn read(
        &mut self,
        element: &Element,
        tiles: &mut TileReader,
        numbering: &Rc<Numbering>,
    ) -> Result<Object, Problem> {
        let Merged { element, numbering } = self.merge(element, tiles, numbering, &mut Vec::new())?;
        let blame = |message| element.problem(message);
        self.copy_limit.spend(element.weight()).map_err(blame)?;
        let mut object = shapes::read(&element, &tiles.classes)?;
        self.copy_limit.spend_on(&object.traits.properties).map_err(blame)?;
        object.key = self.keys.unique(object.key);
        let Some(gid) = element.whole("gid")? else { return Ok(object) };
        let unknown = || element.problem(format!("{} shows {}", object.label(), no_such_tile(gid)));
        object.prop.tile = tiles.tile(&numbering, gid)?.ok_or_else(unknown)?;
        let (Some(tile), Some((tileset, id))) = (tiles.map.tile(object.prop.tile), locate(&numbering, gid)) else {
            return Ok(object);
        };

        self.copy_limit.spend_on(&tile.traits.properties).map_err(blame)?;
        let own = std::mem::replace(&mut object.traits, tile.traits.clone());
        if !own.classes.is_empty() {
            object.traits.classes = own.classes;
        }
        let owners: Vec<&Element> = tileset.own(id).into_iter().chain([&element]).collect();
        object.traits.properties =
            tiles.classes.properties(object.traits.classes.first().map(String::as_str), &owners)?;
        let prop = &mut object.prop;
        prop.size = prop.size.zip(tile.graphic.natural, |stated, natural| if stated > 0.0 { stated } else { natural });
        prop.corner = prop.pivot - prop.size * anchor(tileset.element.get("objectalignment"));
        Ok(object)
    }

    /// `chain` holds the templates that are being read.
    fn merge(
        &mut self,
        element: &Element,
        tiles: &mut TileReader,
        numbering: &Rc<Numbering>,
        chain: &mut Vec<String>,
    ) -> Result<Merged, Problem> {
        let mut merged = Merged { element: element.clone(), numbering: Rc::clone(numbering) };
        let Some(path) = element.link("template")? else { return Ok(merged) };
        if !self.templates.contains_key(&path) {
            let looped = chain.contains(&path) || chain.len() == MAX_TEMPLATE_CHAIN;
            chain.push(path.clone());
            if looped {
                return Err(element.problem(format!("templates form a loop: {}", chain.join(" -> "))));
            }
            let file = tiles.linked_file(element, &path, "template")?;
            let object = file.child("object").ok_or_else(|| file.problem("the template has no object"))?;
            let numbering = Rc::new(tiles.numbering(&file)?);
            let template = self.merge(object, tiles, &numbering, chain)?;
            self.templates.insert(path.clone(), template);
        }
        let template = &self.templates[&path];
        let states = |name: &str| {
            element.attributes.iter().any(|(own, _)| own == name) && (name == "name" || element.get(name).is_some())
        };
        let inherited = template.element.attributes.iter().filter(|(name, _)| name != "id" && !states(name));
        merged.element.attributes.extend(inherited.cloned());
        // The template's children go last, since the first figure and the first property of each name are the ones
        // used.
        merged.element.children.extend(template.element.children.iter().cloned());
        if element.get("gid").is_none() {
            merged.numbering = Rc::clone(&template.numbering);
        }
        Ok(merged)
    }
}

/// The point of a tile object that its position gives, as shares of its size.
fn anchor(alignment: Option<&str>) -> Xy<f64> {
    let name = alignment.filter(|&name| name != "unspecified").unwrap_or("bottomleft");
    let share = |sides: [&str; 2]| sides.iter().position(|side| name.contains(side)).map_or(0.5, |at| at as f64);
    Xy::new(["left", "right"], ["top", "bottom"]).map(share)
}
