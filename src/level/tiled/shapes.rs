//! What a map's objects and a tile's colliders have in common.

use super::element::{Element, coordinate};
use super::properties::Classes;
use crate::base::Problem;
use crate::base::geometry::Xy;
use crate::level::editor::{Figure, Object, Traits};
use crate::level::scenery::Prop;

const FIGURES: [&str; 6] = ["polygon", "polyline", "ellipse", "capsule", "point", "text"];

/// An object as its element and its class describe it.
pub fn read(element: &Element, classes: &Classes) -> Result<Object, Problem> {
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
    let properties = classes.properties(element.class(), &[element])?;
    let classes = element.class().map(str::to_owned).into_iter().collect();
    Ok(Object {
        // Maps from before Tiled 0.11 have no ids.
        key: element.whole("id")?.map_or_else(|| format!("@{},{}", position.x, position.y), |id| id.to_string()),
        name: element.get("name").unwrap_or("").to_owned(),
        traits: Traits { classes, values: Vec::new(), properties },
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
