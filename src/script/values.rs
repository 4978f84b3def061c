//! Between Lua values and the values of engine fields. Everything a script gives the world is checked here.

use super::errors::{refuse, show};
use super::{Host, Mode, data};
use crate::base::geometry::{Hitbox, MAX_PX, Point, Rect, Xy, to_px, to_units};
use crate::base::{Data, spelling};
use crate::draw::{Color, read_light, read_uniforms};
use crate::sim::world::{Accepts, Blend, BodyKind, Field, FieldValue, Paint, Range, Solidity, TILES, Uniforms};
use mlua::{IntoLua, Lua, Table, Value};
use std::sync::Arc;

const MAX_HITBOXES: usize = 1000;
/// In bytes. The names of types, states and groups are kept for good, outside the memory that has a limit.
pub const LONGEST_NAME: usize = 200;

/// What was wanted instead, or a whole message.
pub enum Unfit {
    Wanted(String),
    Because(String),
}

impl Unfit {
    /// `subject` names the field or the argument.
    pub fn error<T>(self, subject: &str, got: &Value) -> mlua::Result<T> {
        match self {
            Unfit::Wanted(wanted) => refuse(format!("{subject} must be {wanted}, not {}", show_list(got))),
            Unfit::Because(cause) => refuse(format!("{subject}: {cause}")),
        }
    }
}

fn wanted<T>(what: &str) -> Result<T, Unfit> {
    Err(Unfit::Wanted(what.to_owned()))
}

fn show_list(value: &Value) -> String {
    match value {
        Value::Table(table) if (1..=6).contains(&table.raw_len()) => {
            let items: Vec<String> =
                (1..=table.raw_len()).map(|n| show(&table.raw_get(n).unwrap_or_default())).collect();
            format!("{{ {} }}", items.join(", "))
        }
        other => show(other),
    }
}

pub fn number(value: &Value, range: Range) -> Result<f64, Unfit> {
    match *value {
        Value::Integer(integer) if range.holds(integer as f64) => Ok(integer as f64),
        Value::Number(number) if range.holds(number) => Ok(number),
        _ => wanted(range.describe()),
    }
}

/// Reads `{ 1, 2 }` or `{ w = 1, h = 2 }`.
pub fn numbers<const N: usize>(value: &Value, names: [&str; N]) -> Option<[f64; N]> {
    let table = value.as_table().filter(|table| table.raw_len() <= N)?;
    let mut numbers = [0.0; N];
    for (index, name) in names.into_iter().enumerate() {
        let part = if table.raw_len() == 0 { table.raw_get(name) } else { table.raw_get(index + 1) };
        numbers[index] = number(&part.ok()?, Range::Finite).ok().filter(|number| number.abs() <= 2.0 * MAX_PX)?;
    }
    Some(numbers)
}

/// Reads two numbers as [`numbers`] does, or one that stands for both.
pub fn pair(value: &Value, names: [&str; 2]) -> Result<Xy<f64>, Unfit> {
    let both = number(value, Range::Position).ok().map(|both| [both; 2]);
    let unfit = || Unfit::Wanted(format!("a number or {{ {}, {} }}", names[0], names[1]));
    both.or_else(|| numbers(value, names)).map(|[x, y]| Xy::new(x, y)).ok_or_else(unfit)
}

pub fn color(value: &Value) -> Result<Color, Unfit> {
    let read = match value {
        Value::String(text) => Color::parse(&text.to_string_lossy()),
        Value::Table(list) if list.raw_len() <= 4 => {
            let channel = |index| number(&list.raw_get(index).unwrap_or_default(), Range::Any).unwrap_or(f64::NAN);
            Color::from_channels(&(1..=list.raw_len()).map(channel).collect::<Vec<_>>())
        }
        _ => return wanted(r##"a colour, such as "#ff8800", "red" or { 1, 0.5, 0 }"##),
    };
    read.map_err(Unfit::Because)
}

pub fn blend(value: &Value) -> Result<Blend, Unfit> {
    let Some(name) = value.as_string().map(|name| name.to_string_lossy()) else {
        return wanted(r#""add" or "multiply""#);
    };
    let unknown = || Unfit::Because(spelling::unknown("blend", &name, Blend::NAMED.map(|(known, _)| known)));
    Blend::NAMED.into_iter().find(|(known, _)| *known == name).map(|(_, blend)| blend).ok_or_else(unknown)
}

pub fn shader(host: &Host, value: &Value) -> Result<Arc<str>, Unfit> {
    let Some(name) = value.as_string().map(|name| name.to_string_lossy()) else {
        return wanted("the name of a shader");
    };
    host.state.content().shaders.find(&name).map(|_| name.into()).map_err(Unfit::Because)
}

pub fn uniforms(value: &Value) -> Result<Arc<Uniforms>, Unfit> {
    plain(value, read_uniforms)
}

/// What `read` makes of a table of plain data.
fn plain<T>(value: &Value, read: fn(Data) -> Result<T, String>) -> Result<Arc<T>, Unfit> {
    read(data::from_lua(value, "").or_else(|_| wanted("a table of plain data"))?).map(Arc::new).map_err(Unfit::Because)
}

/// A size that is not zero once it is on the grid of positions.
pub fn size(w: f64, h: f64) -> Option<Point> {
    Some(Xy::new(w, h).map(to_units)).filter(|size| size.x > 0 && size.y > 0)
}

fn rect(value: &Value) -> Option<Rect> {
    let [x, y, w, h] = numbers(value, ["x", "y", "w", "h"])?;
    Some(Rect::new(Xy::new(x, y).map(to_units), size(w, h)?))
}

fn hitbox(value: &Value) -> Option<Hitbox> {
    if let Some(rect) = rect(value) {
        return Some(Hitbox::Box(rect));
    }
    let table = value.as_table()?;
    let part = |name, range| match table.raw_get(name).ok()? {
        Value::Nil => Some(None),
        given => number(&given, range).ok().map(|px| Some(to_units(px))),
    };
    let center = Xy::new(part("x", Range::Position)?, part("y", Range::Position)?);
    let radius = part("radius", Range::Position)?.filter(|&radius| radius > 0)?;
    let has_no_other_key = table.pairs::<Value, Value>().count() == 1 + center.x.iter().chain(&center.y).count();
    has_no_other_key.then_some(Hitbox::Round { center, radius })
}

const A_BOX: &str = "{ x, y, w, h } with w and h above 0, or { radius = 8 } with or without x and y";

fn boxes(value: &Value) -> Result<FieldValue, Unfit> {
    let list = value.as_table().filter(|list| is_list(list) && list.raw_len() <= MAX_HITBOXES);
    let Some(list) =
        list.filter(|list| !list.raw_get(1).is_ok_and(|first: Value| first.is_number() || first.is_integer()))
    else {
        return wanted("a list of up to 1,000 boxes, such as { { 8, 0, 20, 4 } }");
    };
    let boxes = (1..=list.raw_len()).map(|index| {
        let item = list.raw_get(index).unwrap_or_default();
        hitbox(&item).ok_or_else(|| Unfit::Because(format!("box {index} must be {A_BOX}, not {}", show_list(&item))))
    });
    Ok(FieldValue::Boxes(boxes.collect::<Result<_, _>>()?))
}

fn is_list(table: &Table) -> bool {
    table.raw_len() > 0 || table.is_empty()
}

fn check_length(name: &str) -> Result<(), Unfit> {
    if name.len() > LONGEST_NAME {
        return Err(Unfit::Because(format!("a name is over the limit of {LONGEST_NAME} bytes")));
    }
    Ok(())
}

const PAUSES: &str = "true or false, or a list of the names of pauses";

pub fn pause_name(value: &Value) -> Result<String, Unfit> {
    let Some(name) = value.as_string().map(|name| name.to_string_lossy()) else { return wanted("a string") };
    check_length(&name).map(|()| name)
}

/// Why a script names some groups.
#[derive(Clone, Copy, PartialEq)]
pub enum Naming {
    Joining,
    Seeking,
    /// To combine into a mask, which may be used either way.
    Combining,
    /// For one query, which is no reason to give a name a bit.
    Asking,
}

/// Reads an integer, a name or a list of names as a mask.
pub fn mask(host: &Host, value: &Value, naming: Naming) -> Result<u64, Unfit> {
    const WANTED: &str = "a list of group names, or an integer";
    let bit = |name: &Value| {
        let Some(name) = name.as_string().and_then(|name| name.to_str().ok()) else { return wanted(WANTED) };
        check_length(&name)?;
        if naming != Naming::Joining && host.state.warnings().is_new_group(&name) {
            let place = host.here();
            host.state.warnings().seek_group(&name, place);
        }
        let groups = &mut host.state.setup.borrow_mut().groups;
        match naming {
            Naming::Asking if name == TILES => Ok(groups.tiles()),
            Naming::Asking => Ok(groups.find(&name).unwrap_or(0)),
            _ => {
                let bit = groups.bit(&name).map_err(Unfit::Because);
                // The world hears of a load's groups only if the load takes effect.
                if host.mode.get() != Mode::Loading {
                    host.state.world.borrow_mut().tiles_group = groups.tiles();
                }
                bit
            }
        }
    };
    let bits = match value {
        Value::Integer(bits) => *bits as u64,
        Value::Number(bits) if (*bits as i64) as f64 == *bits => *bits as i64 as u64,
        Value::String(_) => bit(value)?,
        Value::Table(names) if is_list(names) => {
            (1..=names.raw_len()).try_fold(0, |bits, n| Ok(bits | bit(&names.raw_get(n).unwrap_or_default())?))?
        }
        _ => return wanted(WANTED),
    };
    if naming == Naming::Joining {
        host.state.warnings().joined_groups |= bits;
    }
    Ok(bits)
}

/// Checks a value for an engine field. Whether a type exists is left to the caller, since it may be declared later.
pub fn field_from_lua(host: &Host, field: Field, value: &Value) -> Result<FieldValue, Unfit> {
    let text = || value.as_string().map(|text| text.to_string_lossy());
    Ok(match (field.accepts(), value) {
        (_, Value::Function(_)) => {
            return Err(Unfit::Because("that is one of the engine's fields, so a method needs another name".into()));
        }
        (Accepts::Nothing, _) => {
            let hint = match field {
                Field::W | Field::H => "; use size or resize",
                Field::State => "; use set_state or initial_state",
                Field::Invulnerable => "; use set_invulnerable",
                Field::Parent => "; use attach",
                _ => "",
            };
            return Err(Unfit::Because(format!("it is read-only{hint}")));
        }
        (_, Value::Nil) => FieldValue::Nil,
        (Accepts::Number(range), _) => FieldValue::Number(number(value, range)?),
        (Accepts::Pauses, Value::Table(list)) if is_list(list) => {
            let names = list.sequence_values().map(|name| pause_name(&name.unwrap_or_default()));
            FieldValue::Names(names.collect::<Result<_, _>>().or_else(|_| wanted(PAUSES))?)
        }
        (Accepts::Bool | Accepts::Pauses, Value::Boolean(flag)) => FieldValue::Bool(*flag),
        (Accepts::Bool, _) => return wanted("true or false"),
        (Accepts::Pauses, _) => return wanted(PAUSES),
        (Accepts::Groups, _) => FieldValue::Integer(mask(host, value, Naming::Joining)? as i64),
        (Accepts::Mask, _) => FieldValue::Integer(mask(host, value, Naming::Seeking)? as i64),
        (Accepts::Size, _) => match numbers(value, ["w", "h"]).and_then(|[w, h]| size(w, h)) {
            Some(size) => FieldValue::Size(size),
            None => return wanted("{ w, h }, each above 0 and at most 32,000,000 px"),
        },
        (Accepts::Box, _) => FieldValue::Box(Arc::new(hitbox(value).map_or_else(|| wanted(A_BOX), Ok)?)),
        (Accepts::Boxes, _) => boxes(value)?,
        (Accepts::Body, _) => {
            let Some(name) = text() else { return wanted(r#""dynamic", "kinematic" or "static""#) };
            let unknown = || Unfit::Because(spelling::unknown("body kind", &name, BodyKind::ALL.map(BodyKind::name)));
            FieldValue::Body(BodyKind::ALL.into_iter().find(|kind| kind.name() == name).ok_or_else(unknown)?)
        }
        (Accepts::Solid, Value::Boolean(solid)) => {
            FieldValue::Solid(if *solid { Solidity::Full } else { Solidity::None })
        }
        (Accepts::Solid, _) if text().is_some_and(|text| text == "one_way") => FieldValue::Solid(Solidity::OneWay),
        (Accepts::Solid, _) => return wanted(r#"true, false or "one_way""#),
        (Accepts::Sprite, _) => {
            let Some(name) = text() else { return wanted("the name of a sprite") };
            host.state.content().pictures.sprites.find(&name).map_err(Unfit::Because)?;
            FieldValue::Text(name.into())
        }
        (Accepts::Clip, _) => FieldValue::Text(text().map_or_else(|| wanted("the name of a clip"), Ok)?.into()),
        (Accepts::Pair, _) => FieldValue::Pair(pair(value, ["x", "y"])?),
        (Accepts::Color, _) => {
            let rgba = color(value)?.0;
            let written = data::from_lua(value, "").or_else(|_| wanted("a colour with nothing else in it"))?;
            FieldValue::Color(Arc::new(Paint { rgba, written }))
        }
        (Accepts::Blend, _) => FieldValue::Text(Blend::NAMED[blend(value)? as usize].0.into()),
        (Accepts::Shader, _) => FieldValue::Text(shader(host, value)?),
        (Accepts::Uniforms, _) => FieldValue::Uniforms(uniforms(value)?),
        (Accepts::Light, _) => FieldValue::Light(plain(value, read_light)?),
        (Accepts::Type, _) => {
            let Some(name) = text() else { return wanted("the name of a type") };
            check_length(&name)?;
            FieldValue::Type(host.state.world.borrow_mut().classes.type_id(&name))
        }
    })
}

pub fn field_to_lua(lua: &Lua, host: &Host, value: FieldValue) -> mlua::Result<Value> {
    let list = |parts: &[i64]| lua.create_sequence_from(parts.iter().map(|&units| to_px(units)));
    let hitbox = |hitbox: &Hitbox| match *hitbox {
        Hitbox::Box(rect) => list(&[rect.min.x, rect.min.y, rect.size().x, rect.size().y]),
        Hitbox::Round { center, radius } => {
            let parts = [("x", center.x), ("y", center.y), ("radius", Some(radius))];
            lua.create_table_from(parts.map(|(name, units)| (name, units.map(to_px))))
        }
    };
    match value {
        FieldValue::Nil => Ok(Value::Nil),
        FieldValue::Bool(flag) => Ok(Value::Boolean(flag)),
        FieldValue::Integer(integer) => Ok(Value::Integer(integer)),
        FieldValue::Number(number) => Ok(Value::Number(number)),
        FieldValue::Text(text) => (&*text).into_lua(lua),
        FieldValue::Names(names) => names.to_vec().into_lua(lua),
        FieldValue::Size(size) => list(&[size.x, size.y]).map(Value::Table),
        FieldValue::Pair(Xy { x, y }) => [x, y].into_lua(lua),
        FieldValue::Color(paint) => data::to_lua(lua, &paint.written),
        FieldValue::Light(light) => data::to_lua(lua, &light.written),
        FieldValue::Uniforms(uniforms) => data::to_lua(lua, &uniforms.written),
        FieldValue::Box(hurtbox) => hitbox(&hurtbox).map(Value::Table),
        FieldValue::Boxes(boxes) => boxes.iter().map(hitbox).collect::<mlua::Result<Vec<_>>>()?.into_lua(lua),
        FieldValue::Body(kind) => kind.name().into_lua(lua),
        FieldValue::Solid(Solidity::OneWay) => "one_way".into_lua(lua),
        FieldValue::Solid(solid) => Ok(Value::Boolean(solid == Solidity::Full)),
        FieldValue::Type(id) => {
            let name = host.state.world.borrow().classes.type_name(id).clone();
            (&*name).into_lua(lua)
        }
        FieldValue::Entity(slot) => host.entity_table(slot).map(Value::Table),
        FieldValue::Tile(tile) => host.tables.tiles.raw_get(i64::from(tile.0) + 1),
    }
}

/// Gives scripts a table for each sort of tile that has none yet.
pub fn describe_new_tiles(lua: &Lua, host: &Host) -> mlua::Result<()> {
    let fresh = host.state.world.borrow().terrain().tiles()[host.tables.tiles.raw_len()..].to_vec();
    host.limits
        .leniently(|| fresh.iter().try_for_each(|tile| host.tables.tiles.raw_push(data::tile_to_lua(lua, tile)?)))
}
