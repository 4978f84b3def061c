//! The `save` table, and the parts of `input` that rebind keys.

use super::Access::{Always, Changes};
use super::options::named;
use super::{Args, Library};
use crate::script::data;
use crate::script::values::Unfit;
use crate::sim::input::keys;
use crate::state::check_slot_name;
use mlua::{IntoLuaMulti, Lua, MultiValue, Value};

pub fn install(save: &Library) -> mlua::Result<()> {
    save.function("write", Changes, |args: &mut Args| {
        let (slot, table) = (args.slot()?, Value::Table(args.table("table")?));
        let data = data::from_lua(&table, "save.write: table")?;
        outcome(args.lua, args.state.player.borrow_mut().write_save(&slot, Some(&data)))
    })?;
    save.function("read", Always, |args: &mut Args| {
        let read = args.state.player.borrow().read_save(&args.slot()?);
        match read {
            Ok(found) => found.map(|found| data::to_lua(args.lua, &found.data)).transpose()?.into_lua_multi(args.lua),
            Err(reason) => (Value::Nil, reason).into_lua_multi(args.lua),
        }
    })?;
    save.function("info", Always, |args: &mut Args| {
        let saved = args.state.player.borrow().read_save(&args.slot()?).ok().flatten();
        saved.map(|saved| args.lua.create_table_from([("time", saved.time)])).transpose()
    })?;
    save.function("delete", Changes, |args: &mut Args| {
        let slot = args.slot()?;
        outcome(args.lua, args.state.player.borrow_mut().write_save(&slot, None))
    })?;
    save.function("list", Always, |args: &mut Args| Ok(args.state.player.borrow().slot_names()))
}

pub fn install_bindings(input: &Library, player: usize) -> mlua::Result<()> {
    input.function("bindings", Always, move |args: &mut Args| {
        let action = args.action()?;
        Ok(args.state.player.borrow().rebound(&args.state.content().settings.actions)[action].bindings[player].clone())
    })?;
    input.function("bind", Changes, move |args: &mut Args| {
        let (action, keys) = (args.action()?, args.optional(|args| args.take("keys", key_list))?);
        let name = args.state.content().settings.actions[action].name.clone();
        outcome(args.lua, args.state.player.borrow_mut().bind(player, &name, keys))
    })
}

pub fn install_capture(input: &Library) -> mlua::Result<()> {
    input.function("capture", Changes, |args: &mut Args| {
        let function = |value: &Value| value.as_function().cloned().ok_or(Unfit::Wanted("a function, or nil".into()));
        let listener = args.optional(|args| args.take("f", function))?;
        args.host.tables.engine.raw_set("capture", listener)
    })
}

/// One key's name, or a list of them. A key given twice counts once.
fn key_list(value: &Value) -> Result<Vec<&'static str>, Unfit> {
    let Some(list) = value.as_table() else { return Ok(vec![named(value, keys::canonical)?]) };
    let mut names = Vec::new();
    for index in 1..=list.raw_len() {
        let name = named(&list.raw_get(index).unwrap_or_default(), keys::canonical)?;
        names.extend(Some(name).filter(|name| !names.contains(name)));
    }
    Ok(names)
}

/// True, or false and the reason.
fn outcome(lua: &Lua, result: Result<(), String>) -> mlua::Result<MultiValue> {
    result.map_or_else(|reason| (false, reason).into_lua_multi(lua), |()| true.into_lua_multi(lua))
}

impl Args<'_> {
    fn slot(&mut self) -> mlua::Result<String> {
        self.take("slot", |value| match *value {
            Value::Integer(number) => Ok(number.to_string()),
            Value::Number(number) if number as i64 as f64 == number => Ok((number as i64).to_string()),
            Value::String(_) => named(value, |name| check_slot_name(name).map(|()| name.to_owned())),
            _ => Err(Unfit::Wanted("a name or a whole number".into())),
        })
    }
}
