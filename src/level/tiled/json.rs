//! `.tmj`, `.tsj` and `.tj` files, put into the shape of the XML ones.

use super::element::{Element, MAX_DEPTH, TOO_DEEP};
use crate::assets::{Document, json};
use crate::base::Problem;
use serde::Deserialize;
use serde_json::value::RawValue;
use std::collections::BTreeMap;
use std::rc::Rc;

/// Values stay as slices of the file until they are needed. That gives their lines, and keeps cells as compact as CSV.
type Table<'a> = BTreeMap<String, &'a RawValue>;
type List<'a> = Vec<&'a RawValue>;

/// `tag` is what the file is taken to be if it does not say.
pub fn parse(document: &Rc<Document>, tag: &str) -> Result<Element, Problem> {
    let mut root = Reader(document).element(tag, json::parse(&document.file, &document.text)?, 0)?;
    if let Some(stated) = root.get("type") {
        root.tag = stated.to_owned();
    }
    Ok(root)
}

/// What Ledge reads of a `.tiled-project` file.
pub struct Project {
    /// Relative to the file.
    pub folders: Vec<String>,
    pub classes: Vec<Element>,
}

pub fn project(document: &Rc<Document>) -> Result<Project, Problem> {
    #[derive(Deserialize)]
    #[serde(rename_all = "camelCase")]
    struct Written<'a> {
        #[serde(default)]
        folders: Vec<String>,
        #[serde(default, borrow)]
        property_types: Vec<Type<'a>>,
    }
    #[derive(Deserialize)]
    struct Type<'a> {
        name: String,
        /// An enum has none.
        #[serde(borrow)]
        members: Option<&'a RawValue>,
    }
    let (written, reader): (Written, _) = (json::parse(&document.file, &document.text)?, Reader(document));
    let mut classes = Vec::new();
    for Type { name, members } in written.property_types {
        let Some(members) = members else { continue };
        let mut class = reader.blank("class", members);
        class.attributes.push(("name".to_owned(), name));
        class.children.push(reader.properties(members, 0)?);
        classes.push(class);
    }
    Ok(Project { folders: written.folders, classes })
}

struct Reader<'a>(&'a Rc<Document>);

impl<'a> Reader<'a> {
    fn blank(&self, tag: &str, raw: &RawValue) -> Element {
        Element::new(tag, self.0, self.0.offset_of(raw.get()).unwrap_or(0))
    }

    fn open<T: Deserialize<'a>>(&self, what: &str, raw: &'a RawValue) -> Result<T, Problem> {
        let wrong = |_| self.blank("", raw).problem(format!("\"{what}\" is not as Tiled writes it"));
        serde_json::from_str(raw.get()).map_err(wrong)
    }

    fn scalar(&self, raw: &'a RawValue) -> Result<String, Problem> {
        match raw.get() {
            "null" => Ok(String::new()),
            text if text.starts_with('"') => self.open("text", raw),
            other => Ok(other.to_owned()),
        }
    }

    fn element(&self, tag: &str, raw: &'a RawValue, depth: usize) -> Result<Element, Problem> {
        let mut element = self.blank(tag, raw);
        if depth == MAX_DEPTH {
            return Err(element.problem(TOO_DEEP));
        }
        let table: Table = self.open(tag, raw)?;
        for (key, &value) in table.iter().filter(|(_, value)| value.get() != "null") {
            match key.as_str() {
                "layers" | "tilesets" | "objects" | "tiles" | "chunks" | "animation"
                    if value.get().starts_with('[') =>
                {
                    let tag = if key == "animation" { "frame" } else { key.trim_end_matches('s') };
                    let items =
                        self.open::<List>(key, value)?.into_iter().map(|item| self.element(tag, item, depth + 1));
                    element.children.extend(items.collect::<Result<Vec<_>, _>>()?);
                }
                "tiles" | "tileproperties" => {
                    return Err(element.problem("this is the JSON of Tiled 1.1 or older: save it with a newer Tiled"));
                }
                "tileset" | "object" | "objectgroup" | "tileoffset" | "text" if value.get().starts_with('{') => {
                    element.children.push(self.element(key, value, depth + 1)?);
                }
                "ellipse" | "capsule" if value.get() == "true" => element.children.push(self.blank(key, value)),
                "polygon" | "polyline" => element.children.push(self.points(key, value)?),
                "properties" => element.children.push(self.properties(value, depth + 1)?),
                "data" => element.text = self.scalar(value)?.trim_matches(['[', ']']).to_owned(),
                _ if value.get().starts_with(['[', '{']) => {}
                _ => element.attributes.push((key.clone(), self.scalar(value)?)),
            }
        }
        Ok(regrouped(element))
    }

    fn points(&self, tag: &str, raw: &'a RawValue) -> Result<Element, Problem> {
        #[derive(Deserialize)]
        struct Point {
            x: f64,
            y: f64,
        }
        let points: Vec<String> =
            self.open::<Vec<Point>>(tag, raw)?.iter().map(|p| format!("{},{}", p.x, p.y)).collect();
        let mut element = self.blank(tag, raw);
        element.attributes.push(("points".to_owned(), points.join(" ")));
        Ok(element)
    }

    /// From a list of names, types and values; or from a table of bare values, as the members of a class are.
    fn properties(&self, raw: &'a RawValue, depth: usize) -> Result<Element, Problem> {
        let mut properties = self.blank("properties", raw);
        if raw.get().starts_with('[') {
            properties.children = self.described("property", raw, depth)?;
            return Ok(properties);
        }
        for (name, value) in self.open::<Table>("properties", raw)? {
            let kind = match value.get().as_bytes()[0] {
                b'{' => "class",
                b'[' => "list",
                b't' | b'f' => "bool",
                b'"' if is_color(value.get().trim_matches('"')) => "color",
                b'"' | b'n' => "string",
                _ if value.get().parse::<i64>().is_ok() => "int",
                _ => "float",
            };
            let mut property = self.property("property", name, kind, value, depth)?;
            // `bare` marks its type as a guess, which the class in the Tiled project may correct.
            property.attributes.push(("bare".to_owned(), "1".to_owned()));
            properties.children.push(property);
        }
        Ok(properties)
    }

    fn described(&self, tag: &str, raw: &'a RawValue, depth: usize) -> Result<Vec<Element>, Problem> {
        let mut found = Vec::new();
        for item in self.open::<List>("properties", raw)? {
            let table: Table = self.open("a property", item)?;
            let text = |key| table.get(key).map_or(Ok(String::new()), |value| self.scalar(value));
            if let Some(value) = table.get("value") {
                let mut property = self.property(tag, text("name")?, &text("type")?, value, depth)?;
                // Maps spell it one way, and projects the other.
                property.attributes.push(("propertytype".to_owned(), text("propertytype")? + &text("propertyType")?));
                found.push(property);
            }
        }
        Ok(found)
    }

    fn property(
        &self,
        tag: &str,
        name: String,
        kind: &str,
        value: &'a RawValue,
        depth: usize,
    ) -> Result<Element, Problem> {
        let mut property = self.blank(tag, value);
        property.attributes = vec![("name".to_owned(), name), ("type".to_owned(), kind.to_owned())];
        match kind {
            _ if depth >= MAX_DEPTH => return Err(property.problem(TOO_DEEP)),
            "class" => property.children.push(self.properties(value, depth + 1)?),
            "list" => property.children = self.described("item", value, depth + 1)?,
            _ => property.attributes.push(("value".to_owned(), self.scalar(value)?)),
        }
        Ok(property)
    }
}

/// Tiled writes a colour as `#aarrggbb`, which scripts would take for `#rrggbbaa`.
fn is_color(text: &str) -> bool {
    text.strip_prefix('#').is_some_and(|digits| digits.len() == 8 && digits.bytes().all(|it| it.is_ascii_hexdigit()))
}

/// Gives an element the tag and the children that XML has where JSON has plain keys.
fn regrouped(mut element: Element) -> Element {
    let moved = |element: &Element, tag: &str, names: &[(&str, &str)]| {
        let mut child = element.beside(tag);
        let values = names.iter().filter_map(|(from, to)| Some((to.to_string(), element.get(from)?.to_owned())));
        child.attributes = values.collect();
        child
    };
    if element.get("image").is_some() {
        let names =
            [("image", "source"), ("imagewidth", "width"), ("imageheight", "height"), ("transparentcolor", "trans")];
        element.children.push(moved(&element, "image", &names));
    }
    let (mut holder, held) = match (element.tag.as_str(), element.get("type")) {
        ("tile", _) => (element.beside("animation"), "frame"),
        ("layer", Some("tilelayer") | None) => {
            let mut data = moved(&element, "data", &[("encoding", "encoding"), ("compression", "compression")]);
            data.text = std::mem::take(&mut element.text);
            (data, "chunk")
        }
        ("layer", Some(kind)) => {
            element.tag = kind.to_owned();
            return element;
        }
        _ => return element,
    };
    holder.children = element.children.extract_if(.., |child| child.tag == held).collect();
    element.children.push(holder);
    element
}
