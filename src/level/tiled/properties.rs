//! Custom properties, and the defaults that classes give them.
//!
//! A colour, a file or an object that is not set is nil here, so that it can clear what would be inherited.

use super::element::Element;
use crate::base::{Data, Fields, Problem, overlay};
use crate::level::copy_limit::CopyLimit;
use crate::level::editor;
use std::collections::HashMap;

#[derive(Default)]
pub struct Classes(HashMap<String, Class>);

struct Class {
    element: Element,
    defaults: Fields,
}

fn listed(owner: &Element) -> impl Iterator<Item = &Element> {
    owner.all("properties").flat_map(|properties| properties.all("property"))
}

impl Classes {
    pub fn new(mut waiting: Vec<Element>) -> Result<Classes, Problem> {
        let (mut classes, mut copy_limit) = (Classes::default(), CopyLimit::default());
        while !waiting.is_empty() {
            // A class comes after those of its members. Tiled allows no circle of them.
            let is_waiting = |name: &str| waiting.iter().any(|class| class.get("name") == Some(name));
            let is_ready = |class: &Element| !listed(class).filter_map(|it| it.get("propertytype")).any(is_waiting);
            let element = waiting.remove(waiting.iter().position(is_ready).unwrap_or(0));
            let defaults = classes.own(&element)?;
            // Charged 100 times, since the defaults are copied to everything that has the class.
            (0..100).try_for_each(|_| copy_limit.spend_on(&defaults)).map_err(|_| element.problem(TOO_LARGE))?;
            classes.0.insert(element.get("name").unwrap_or("").to_owned(), Class { element, defaults });
        }
        Ok(classes)
    }

    /// The properties that are set on something of `class`. Each of `owners` overrides those before it.
    pub fn properties(&self, class: Option<&str>, owners: &[&Element]) -> Result<Fields, Problem> {
        self.inheriting(Fields::new(), class, owners)
    }

    /// As [`Classes::properties`], on top of `inherited`.
    pub fn inheriting(
        &self,
        mut inherited: Fields,
        class: Option<&str>,
        owners: &[&Element],
    ) -> Result<Fields, Problem> {
        overlay(&mut inherited, class.and_then(|name| self.0.get(name)).map_or(&[], |class| &class.defaults));
        for owner in owners {
            overlay(&mut inherited, &self.own(owner)?);
        }
        inherited.retain_mut(|(_, value)| drop_unset(value));
        Ok(inherited)
    }

    fn own(&self, owner: &Element) -> Result<Fields, Problem> {
        self.members(owner, None, &[])
    }

    /// The properties that `owner` lists, as members of `class` whose values were `before`.
    fn members(&self, owner: &Element, class: Option<&Class>, before: &[(Data, Data)]) -> Result<Fields, Problem> {
        let mut fields = Fields::new();
        for property in listed(owner) {
            let Some(name) = property.get("name") else { continue };
            let declared = class.and_then(|class| listed(&class.element).find(|it| it.get("name") == Some(name)));
            let before = before.iter().find(|(key, _)| matches!(key, Data::Text(key) if key == name));
            fields.push((name.to_owned(), self.value(property, declared, before.map(|(_, value)| value))?));
        }
        // Tiled sorts them, but not alike in its two formats.
        fields.sort_by(|a, b| a.0.cmp(&b.0));
        fields.dedup_by(|a, b| a.0 == b.0);
        Ok(fields)
    }

    /// `declared` is the member of a class that `property` sets. JSON leaves it to say what the type is.
    fn value(&self, property: &Element, declared: Option<&Element>, before: Option<&Data>) -> Result<Data, Problem> {
        let typed = declared.filter(|_| property.get("bare").is_some()).unwrap_or(property);
        Ok(match typed.get("type").unwrap_or("string") {
            "class" => {
                let class = typed.get("propertytype").and_then(|name| self.0.get(name));
                let keyed = |(name, value): (String, Data)| (Data::Text(name), value);
                let mut pairs = match before {
                    Some(Data::Map(pairs)) => pairs.clone(),
                    _ => class.iter().flat_map(|class| class.defaults.clone()).map(keyed).collect(),
                };
                for (key, value) in self.members(property, class, &pairs)?.into_iter().map(keyed) {
                    match pairs.iter_mut().find(|(other, _)| *other == key) {
                        Some(pair) => pair.1 = value,
                        None => pairs.push((key, value)),
                    }
                }
                Data::Map(pairs)
            }
            "list" => Data::List(property.all("item").map(|it| self.value(it, None, None)).collect::<Result<_, _>>()?),
            kind => scalar(property, kind)?,
        })
    }
}

const TOO_LARGE: &str = "the classes' defaults are over the limit of 5 MiB together";

/// Returns whether `value` itself is set.
fn drop_unset(value: &mut Data) -> bool {
    match value {
        Data::Map(pairs) => pairs.retain_mut(|(_, value)| drop_unset(value)),
        // Nil would end a Lua list.
        Data::List(items) => {
            items.iter_mut().filter_map(|it| (!drop_unset(it)).then_some(it)).for_each(|it| *it = Data::Bool(false))
        }
        _ => {}
    }
    *value != Data::Nil
}

fn scalar(property: &Element, kind: &str) -> Result<Data, Problem> {
    // Text of several lines is the element's content.
    let text = property.get("value").unwrap_or(&property.text);
    let wrong = || {
        let name = property.get("name").unwrap_or("");
        property.problem(format!("the {kind} property \"{name}\" cannot be \"{text:.40}\""))
    };
    let number = || text.trim().parse().ok().filter(|number: &f64| number.is_finite()).ok_or_else(wrong);
    Ok(match (kind, text) {
        ("color" | "file" | "object", "") | ("object", "0") => Data::Nil,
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
        _ => Data::Text(text.to_owned()),
    })
}
