//! Reading lights and uniforms as games write them.

use smallvec::{SmallVec, smallvec};

use super::Color;
use crate::base::{Data, spelling};
use crate::sim::world::{Light, Uniforms};

const LIGHT_KEYS: [&str; 3] = ["radius", "color", "shadows"];
/// In px.
const WIDEST_LIGHT: f64 = 8192.0;
const MOST_UNIFORMS: usize = 64;

pub fn read_light(written: Data) -> Result<Light, String> {
    let form = "a light is a table such as { radius = 64, color = \"orange\", shadows = true }";
    let (mut radius, mut color, mut shadows) = (None, Color::WHITE, false);
    for (key, value) in by_name(&written).ok_or(form)? {
        match (key, value) {
            ("radius", _) => radius = value.as_number().filter(|px| (0.0..=WIDEST_LIGHT).contains(px)),
            ("color", _) => color = Color::from_data(value).map_err(|cause| format!("color: {cause}"))?,
            ("shadows", &Data::Bool(flag)) => shadows = flag,
            ("shadows", _) => return Err("shadows must be true or false".into()),
            _ => return Err(spelling::unknown("key", key, LIGHT_KEYS)),
        }
    }
    Ok(Light { radius: radius.ok_or("it needs a radius, from 0 to 8,192 px")?, rgba: color.0, shadows, written })
}

pub fn read_uniforms(written: Data) -> Result<Uniforms, String> {
    let entries = by_name(&written).ok_or("uniforms are a table of names and values, such as { amount = 0.5 }")?;
    if entries.len() > MOST_UNIFORMS {
        return Err(format!("there are more than the limit of {MOST_UNIFORMS}"));
    }
    let read = |(name, value): (&str, &Data)| {
        uniform(value).map(|numbers| (name.to_owned(), numbers)).map_err(|cause| format!("{name}: {cause}"))
    };
    Ok(Uniforms { values: entries.into_iter().map(read).collect::<Result<_, _>>()?, written })
}

fn uniform(value: &Data) -> Result<SmallVec<[f32; 4]>, String> {
    let finite = |value: &Data| value.as_number().map(|number| number as f32).filter(|number| number.is_finite());
    let numbers = match value {
        Data::Text(text) => Some(Color::parse(text)?.0.map(|channel| f32::from(channel) / 255.0).into()),
        Data::Bool(flag) => Some(smallvec![f32::from(*flag)]),
        Data::List(items) if (2..=4).contains(&items.len()) => items.iter().map(finite).collect(),
        _ => finite(value).map(|number| smallvec![number]),
    };
    numbers.ok_or_else(|| "a uniform is a finite number, a list of 2 to 4, a colour, true or false".to_owned())
}

/// The entries of a table whose keys are all text.
fn by_name(table: &Data) -> Option<Vec<(&str, &Data)>> {
    match table {
        Data::Map(entries) => entries
            .iter()
            .map(|(key, value)| if let Data::Text(key) = key { Some((&**key, value)) } else { None })
            .collect(),
        Data::List(items) if items.is_empty() => Some(Vec::new()),
        _ => None,
    }
}
