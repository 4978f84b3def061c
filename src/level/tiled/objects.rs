//! Objects and their templates.

use super::cells::no_such_tile;
use super::element::{Element, coordinate};
use super::tilesets::{Numbering, locate};
use super::{Reader, properties};
use crate::base::Problem;
use crate::base::geometry::Xy;
use crate::level::editor::{Figure, Object, Traits};
use crate::level::overlay;
use crate::level::scenery::Prop;
use std::rc::Rc;

const FIGURES: [&str; 6] = ["polygon", "polyline", "ellipse", "capsule", "point", "text"];
const MAX_TEMPLATE_CHAIN: usize = 32;

/// An object with its template applied.
pub struct Whole {
    element: Element,
    /// What its `gid` is counted in: a template has tilesets of its own.
    numbering: Rc<Numbering>,
}

impl Reader<'_> {
    pub fn object(&mut self, element: &Element, numbering: &Rc<Numbering>) -> Result<Object, Problem> {
        let Whole { element, numbering } = self.whole(element, numbering, &mut Vec::new())?;
        let blame = |message| element.problem(message);
        self.allowance.spend(element.weight()).map_err(blame)?;
        let mut object = plain(&element)?;
        object.key = self.keys.unique(object.key);
        let Some(gid) = element.whole("gid")? else { return Ok(object) };
        let unknown = || element.problem(format!("{} shows {}", object.label(), no_such_tile(gid)));
        object.prop.tile = self.tile(&numbering, gid)?.ok_or_else(unknown)?;
        let (Some(tile), Some((tileset, _))) = (self.map.tile(object.prop.tile), locate(&numbering, gid)) else {
            return Ok(object);
        };

        self.allowance.spend_on(&tile.traits.properties).map_err(blame)?;
        let own = std::mem::replace(&mut object.traits, tile.traits.clone());
        overlay(&mut object.traits.properties, &own.properties);
        if !own.classes.is_empty() {
            object.traits.classes = own.classes;
        }
        let prop = &mut object.prop;
        let side = |stated: f64, natural: f64| if stated > 0.0 { stated } else { natural };
        prop.size = Xy::new(side(prop.size.x, tile.graphic.natural.x), side(prop.size.y, tile.graphic.natural.y));
        let anchor = anchor(tileset.element.get("objectalignment"));
        prop.corner = prop.pivot - Xy::new(prop.size.x * anchor.x, prop.size.y * anchor.y);
        Ok(object)
    }

    /// `chain` holds the templates that are being read.
    fn whole(
        &mut self,
        element: &Element,
        numbering: &Rc<Numbering>,
        chain: &mut Vec<String>,
    ) -> Result<Whole, Problem> {
        let mut whole = Whole { element: element.clone(), numbering: Rc::clone(numbering) };
        let Some(path) = element.link("template")? else { return Ok(whole) };
        if !self.templates.contains_key(&path) {
            let looped = chain.contains(&path) || chain.len() == MAX_TEMPLATE_CHAIN;
            chain.push(path.clone());
            if looped {
                return Err(element.problem(format!("templates form a loop: {}", chain.join(" -> "))));
            }
            let file = self.linked_file(element, &path, "template")?;
            let object = file.child("object").ok_or_else(|| file.problem("the template has no object"))?;
            let numbering = Rc::new(self.numbering(&file)?);
            let template = self.whole(object, &numbering, chain)?;
            self.templates.insert(path.clone(), template);
        }
        let template = &self.templates[&path];
        let states = |name: &str| {
            element.attributes.iter().any(|(own, _)| own == name) && (name == "name" || element.get(name).is_some())
        };
        let inherited = template.element.attributes.iter().filter(|(name, _)| name != "id" && !states(name));
        whole.element.attributes.extend(inherited.cloned());
        // The first figure counts, and the first property of each name.
        whole.element.children.extend(template.element.children.iter().cloned());
        if element.get("gid").is_none() {
            whole.numbering = Rc::clone(&template.numbering);
        }
        Ok(whole)
    }
}

/// The point of a tile object that its position gives, as shares of its size.
fn anchor(alignment: Option<&str>) -> Xy<f64> {
    let name = alignment.filter(|&name| name != "unspecified").unwrap_or("bottomleft");
    let share = |low, high| {
        if name.contains(low) {
            0.0
        } else if name.contains(high) {
            1.0
        } else {
            0.5
        }
    };
    Xy::new(share("left", "right"), share("top", "bottom"))
}

/// An object as its element alone describes it.
pub fn plain(element: &Element) -> Result<Object, Problem> {
    let position = element.pair("x", "y", 0.0)?;
    let figure = match element.children.iter().find(|child| FIGURES.contains(&child.tag.as_str())) {
        Some(figure) if figure.tag == "polygon" => Figure::Polygon(points(figure)?),
        Some(figure) if figure.tag == "polyline" => Figure::Polyline(points(figure)?),
        Some(figure) if figure.tag == "text" => Figure::Text,
        Some(figure) if figure.tag != "point" => Figure::Curved,
        _ => Figure::Box,
    };
    let prop = Prop {
        corner: position,
        pivot: position,
        size: element.pair("width", "height", 0.0)?.map(|side| side.max(0.0)),
        angle: (element.number("rotation", 0.0)? % 360.0).to_radians(),
        opacity: element.number("opacity", 1.0)?,
        ..Prop::default()
    };
    let classes = element.class().map(str::to_owned).into_iter().collect();
    Ok(Object {
        // Maps from before Tiled 0.11 have no ids.
        key: element.whole("id")?.map_or_else(|| format!("@{},{}", position.x, position.y), |id| id.to_string()),
        name: element.get("name").unwrap_or("").to_owned(),
        traits: Traits { classes, values: Vec::new(), properties: properties::read(element)? },
        figure,
        prop,
        visible: element.flag("visible", true),
        origin: element.problem(""),
    })
}

fn points(figure: &Element) -> Result<Vec<Xy<f64>>, Problem> {
    let point = |text: &str| {
        let point = text.split_once(',').and_then(|(x, y)| Some(Xy::new(coordinate(x)?, coordinate(y)?)));
        point.ok_or_else(|| figure.problem(format!("\"{text:.40}\" is not a point within ±16,000,000 px")))
    };
    figure.get("points").unwrap_or("").split_whitespace().map(point).collect()
}
