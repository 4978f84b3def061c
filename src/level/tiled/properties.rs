//! Custom properties.

use super::element::Element;
use crate::base::{Data, Fields, Problem};
use crate::level::editor;

/// The properties of `owner`. A colour, a file or an object that is not set is left out.
pub fn read(owner: &Element) -> Result<Fields, Problem> {
    let mut fields = Fields::new();
    for property in owner.all("properties").flat_map(|properties| properties.all("property")) {
        if let (Some(name), Some(value)) = (property.get("name"), value(property)?) {
            fields.push((name.to_owned(), value));
        }
    }
    // Tiled sorts them, but not alike in its two formats.
    fields.sort_by(|a, b| a.0.cmp(&b.0));
    fields.dedup_by(|a, b| a.0 == b.0);
    Ok(fields)
}

fn value(property: &Element) -> Result<Option<Data>, Problem> {
    // Text of several lines is the element's content.
    let text = property.get("value").unwrap_or(&property.text);
    let kind = property.get("type").unwrap_or("string");
    let wrong = || {
        let name = property.get("name").unwrap_or("");
        property.problem(format!("the {kind} property \"{name}\" cannot be \"{text:.40}\""))
    };
    let number = || text.trim().parse().ok().filter(|number: &f64| number.is_finite()).ok_or_else(wrong);
    Ok(Some(match (kind, text) {
        ("color" | "file" | "object", "") | ("object", "0") => return Ok(None),
        ("bool", "true" | "1") => Data::Bool(true),
        ("bool", "false" | "0") => Data::Bool(false),
        ("bool", _) => return Err(wrong()),
        ("int", _) => editor::number(number()?),
        ("float", _) => Data::Number(number()?),
        ("object", _) => Data::Link(text.to_owned()),
        ("color", _) => Data::Text(match editor::color(text).ok_or_else(wrong)? {
            [r, g, b, 255] => format!("#{r:02x}{g:02x}{b:02x}"),
            rgba => format!("#{:08x}", u32::from_be_bytes(rgba)),
        }),
        ("file", _) => Data::Text(property.link("value").ok().flatten().unwrap_or_else(|| text.to_owned())),
        ("class", _) => Data::Map(read(property)?.into_iter().map(|(name, value)| (Data::Text(name), value)).collect()),
        ("list", _) => {
            let items = property.all("item").map(|item| Ok(value(item)?.unwrap_or(Data::Bool(false))));
            Data::List(items.collect::<Result<_, Problem>>()?)
        }
        _ => Data::Text(text.to_owned()),
    }))
}
