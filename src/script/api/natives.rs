//! What the engine's own Lua needs from Rust, and the few global functions that are written in Rust.

use super::Access::{Always, Changes};
use super::{Access, Args, Library};
use crate::base::{Problem, spelling};
use crate::level;
use crate::script::entities::{self, check_member};
use crate::script::errors::{self, OUT_OF_MEMORY};
use crate::script::raw::{self, Caller};
use crate::script::values::{self, Naming};
use crate::script::{Host, Mode, data};
use crate::sim::world::{ADDED, Accepts, Class, ClassId, Field, Handler, HandlerSet, Range, api_of};
use mlua::{Function, Lua, Table, Value};
use std::rc::Rc;

pub fn install(lua: &Lua, host: &Rc<Host>) -> mlua::Result<()> {
    let engine = Library::within(lua, host, "", host.tables.engine.clone())?;
    install_names(&engine)?;
    install_reporting(&engine)?;
    install_classes(&engine)?;
    super::compiled::install(&engine)?;
    super::debugging::install(&engine)?;
    engine.function("source_of", Always, |args: &mut Args| {
        let path = args.text("path")?;
        Ok(args.state.content().files.text(&path)?)
    })?;
    engine.function("lua_files", Always, |args: &mut Args| {
        let folder = args.text("folder")?;
        Ok(args.state.content().files.list(&folder, "lua"))
    })?;
    engine.function("read_data", Always, |args: &mut Args| {
        let name = args.text("name")?;
        let (read, warnings) = level::data(&args.state.content().files, &name)?;
        warnings.into_iter().for_each(|warning| args.state.warnings().add(warning));
        data::to_lua(args.lua, &read)
    })?;

    let globals = Library::within(lua, host, "", host.tables.engine.raw_get("globals")?)?;
    globals.function("mask", Always, |args: &mut Args| {
        let naming = if args.host.mode.get() == Mode::Drawing { Naming::Asking } else { Naming::Combining };
        let mut bits = 0;
        for name in args.rest() {
            bits |=
                values::mask(args.host, &name, naming).or_else(|unfit| unfit.error("mask: each argument", &name))?;
        }
        Ok(bits as i64)
    })
}

fn install_names(engine: &Library) -> mlua::Result<()> {
    let (table, tables) = (&engine.functions, &engine.host.tables);
    for &field in Field::ALL {
        tables.names.raw_set(field.name(), raw::field_tag(field))?;
    }
    for &handler in Handler::ALL {
        tables.names.raw_set(handler.name(), handler as i64)?;
    }
    table.raw_set("names", &tables.names)?;
    table.raw_set("reserved", &tables.reserved)?;
    table.raw_set("added", engine.lua.create_table_from(ADDED.iter().copied())?)?;
    table.raw_set("first_api", engine.host.state.content().settings.api)?;
    table.raw_set("as_first_release", engine.host.state.world.borrow().rules.as_first_release)?;
    raw::add_table_questions(engine.lua, table)?;
    table.raw_set("game", &tables.game)?;
    table.raw_set("entities", &tables.entities)?;
    for (name, marker) in [("SLOT", raw::SLOT_KEY), ("INNER", raw::INNER_KEY), ("COPIED", raw::COPIED)] {
        table.raw_set(name, marker)?;
    }
    table.raw_set("OUT_OF_MEMORY", OUT_OF_MEMORY)?;
    table.raw_set("LONGEST_NAME", values::LONGEST_NAME)?;
    table.raw_set("WEAK", raw::WEAK_KEY)?;
    engine.function("is_writable", Always, |args: &mut Args| {
        let name = args.text("name")?;
        Ok(Field::ALL.iter().any(|field| field.name() == name && field.accepts() != Accepts::Nothing))
    })?;
    engine.function("unknown", Always, |args: &mut Args| {
        let (what, name) = (args.text("what")?, args.text("name")?);
        Ok(spelling::unknown(&what, &name, names(&args.table("known")?)))
    })?;
    engine.function("nearest", Always, |args: &mut Args| {
        let name = args.text("name")?;
        let nearest = spelling::nearest(&name, names(&args.table("known")?));
        Ok((nearest.clone(), nearest.map(|nearest| spelling::slips(&name, &nearest))))
    })
}

/// The keys of a table that are text.
fn names(table: &Table) -> Vec<String> {
    table.pairs::<Value, Value>().filter_map(|entry| Some(entry.ok()?.0.as_string()?.to_string_lossy())).collect()
}

fn install_reporting(engine: &Library) -> mlua::Result<()> {
    let metatable = engine.lua.create_table()?;
    engine.lua.set_named_registry_value(errors::RUST_ERROR, &metatable)?;
    engine.functions.raw_set(errors::RUST_ERROR, metatable)?;
    engine.function("explain", Always, |args: &mut Args| {
        let Problem { file, line, column, message, traceback, old_source } = errors::described(&args.any());
        Ok((message, Some(file).filter(|file| !file.is_empty()), line, column, traceback, old_source))
    })?;
    engine.function("warn_at", Always, |args: &mut Args| {
        let file = args.optional(|args| args.text("file"))?.unwrap_or_default();
        let line = args.any().as_u32();
        let warning = Problem { line, ..Problem::in_file(&file, args.text("message")?) };
        args.state.warnings().add(warning);
        Ok(())
    })?;
    engine.function("write_line", Always, |args: &mut Args| {
        let line = args.text("line")?;
        args.state.output.borrow_mut().print(&line);
        Ok(())
    })?;
    engine.function("expired", Always, |args: &mut Args| Ok(args.host.limits.expired()))?;
    engine.function("overtime", Always, |args: &mut Args| Ok(args.host.limits.overtime()))?;
    engine.function("is_drawing", Always, |args: &mut Args| Ok(args.host.mode.get() == Mode::Drawing))?;
    engine.function("in_handler", Always, |args: &mut Args| Ok(args.host.on_the_clock.get()))?;
    engine.function("restart_clock", Always, |args: &mut Args| {
        args.host.limits.restart_clock();
        Ok(())
    })?;
    let host = engine.host.clone();
    let check = move |_: &Lua, name: mlua::BorrowedStr| Access::Changes.check(&host, &name);
    engine.functions.raw_set("may_change", raw::function(engine.lua, &engine.host.limits, check, errors::raised)?)
}

fn install_classes(engine: &Library) -> mlua::Result<()> {
    engine.function("read_member", Always, |args: &mut Args| {
        entities::read(args.lua, args.host, &args.this()?, args.any())
    })?;
    engine.function("write_member", Always, |args: &mut Args| {
        entities::write(args.host, &args.this()?, args.any(), args.any())
    })?;
    engine.function("name_of", Always, |args: &mut Args| args.this()?.describe(args.host))?;
    engine.function("check_member", Always, |args: &mut Args| {
        let owner = args.text("owner")?;
        check_member(args.host, &|| owner.clone(), &args.any(), &args.any())
    })?;
    engine.function("accessors", Always, |args: &mut Args| {
        let host = args.host;
        let (read, write) = (host.engine_function("read_member")?, host.engine_function("write_member")?);
        raw::accessors(args.lua, host, &args.table("members")?, &host.tables.names, [&read, &write])
    })?;
    engine.function("define_classes", Always, |args: &mut Args| {
        let definitions = args
            .table("classes")?
            .sequence_values()
            .map(|class| define(args.host, &class?))
            .collect::<mlua::Result<_>>()?;
        args.host.first_classes.take();
        args.host.spawned_keys.take();
        args.state.world.borrow_mut().define_classes(definitions);
        Ok(())
    })?;
    engine.function("tell", Changes, |args: &mut Args| {
        let (this, handler) = (args.this()?, Handler::ALL[args.number("handler", Range::Whole)? as usize]);
        this.slot.map_or(Ok(()), |slot| args.on_stage(Value::Nil, |stage| stage.tell(slot, handler, &[])).map(drop))
    })?;
    engine.function("class_of", Always, |args: &mut Args| Ok(args.this()?.class(args.host)?.0))?;
    engine.function("set_class", Changes, |args: &mut Args| {
        let (this, class) = (args.this()?, ClassId(args.number("class", Range::Whole)? as u32));
        this.slot.into_iter().for_each(|slot| args.state.world.borrow_mut().set_class(slot, class));
        Ok(())
    })
}

/// Reads a class that the engine's Lua has flattened, and enters its handlers in the dispatch table.
fn define(host: &Host, class: &Table) -> mlua::Result<(ClassId, Class)> {
    let (id, values) = (ClassId(class.raw_get("id")?), class.raw_get::<Table>("values")?);
    let names: Vec<String> = class.raw_get("ancestry")?;
    let (mut handlers, mut detailed) = (HandlerSet::default(), HandlerSet::default());
    let api = host.state.content().settings.api;
    let given = |name| if api_of(name) <= api { values.raw_get(name) } else { Ok(Value::Nil) };
    for &handler in Handler::ALL {
        let function = given(handler.name())?.as_function().cloned();
        if let Some(info) = function.as_ref().map(Function::info) {
            handlers = handlers.with(handler);
            if handler.details_at().is_some_and(|place| info.is_vararg || info.num_params >= place) {
                detailed = detailed.with(handler);
            }
        }
        // With no holes, Lua keeps the table as an array.
        let entry = function.map_or(Value::Boolean(false), Value::Function);
        host.tables.dispatch.raw_set(Caller::dispatch_index(id, handler), entry)?;
    }
    let mut defaults = Vec::new();
    for &field in Field::ALL {
        let value = given(field.name())?;
        if !value.is_nil() {
            let subject = || format!("{} of {}", field.name(), names[0]);
            defaults.push((
                field,
                values::field_from_lua(host, field, &value).or_else(|unfit| unfit.error(&subject(), &value))?,
            ));
        }
    }
    let ancestry = names.iter().map(|name| host.state.world.borrow_mut().classes.type_id(name)).collect();
    let state = class.raw_get::<Option<String>>("state")?.map(Into::into);
    Ok((id, Class { ancestry, state, handlers, detailed, defaults }))
}
