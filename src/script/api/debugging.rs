//! What the engine's Lua needs for `inspect`, `pause_here`, the profiler, and telling old code from new.

use super::Access::Always;
use super::{Args, Library};
use crate::assets::{decode_lossy, paths};
use crate::script::errors::described;
use crate::sim::world::Accepts;
use std::sync::LazyLock;
use std::time::{Duration, Instant};

/// What the profiler's times count from.
static BEGAN: LazyLock<Instant> = LazyLock::new(Instant::now);

fn birth(args: &mut Args) -> i64 {
    args.any().as_i64().unwrap_or(i64::MAX)
}

fn short_number(value: f64) -> String {
    ((value * 100.0).round() / 100.0 + 0.0).to_string()
}

pub fn install(engine: &Library) -> mlua::Result<()> {
    install_old_code(engine)?;
    // Lists of a name, its value as text, and whether that is a number or a flag that a script may set.
    engine.function("engine_fields", Always, |args: &mut Args| {
        let (slot, fields) = (args.this()?.slot, args.lua.create_table()?);
        for (slot, field) in
            slot.iter().flat_map(|&it| args.state.fields_worth_telling(it).into_iter().map(move |field| (it, field)))
        {
            let Some(text) = args.state.field_text(slot, field, short_number) else { continue };
            let entry = args.lua.create_sequence_from([field.name(), &text])?;
            entry.raw_push(matches!(
                field.accepts(),
                Accepts::Number(_) | Accepts::Bool | Accepts::Pauses | Accepts::Solid
            ))?;
            fields.raw_push(entry)?;
        }
        Ok(fields)
    })?;
    engine.function("wants_pause", Always, |args: &mut Args| {
        Ok(!args.host.is_for_players.get() && args.state.output.borrow().pause.is_none())
    })?;
    engine.function("ask_for_pause", Always, |args: &mut Args| {
        args.state.output.borrow_mut().pause = Some(Box::new(described(&args.any())));
        Ok(())
    })?;
    engine.functions.raw_set("is_profiled", false)?;
    engine.function("seconds", Always, |_: &mut Args| Ok(BEGAN.elapsed().as_secs_f64()))?;
    engine.function("charge", Always, |args: &mut Args| {
        let (name, began) = (args.text("name")?, Duration::from_secs_f64(args.any().as_f64().unwrap_or_default()));
        args.state.profile(|profile| profile.add_named_call(&name, BEGAN.elapsed().saturating_sub(began)));
        Ok(())
    })
}

fn install_old_code(engine: &Library) -> mlua::Result<()> {
    engine.function("old_source", Always, |args: &mut Args| {
        let (path, birth) = (args.text("path")?, birth(args));
        let (level, content) = (args.state.level.borrow(), args.state.content());
        Ok(level.old_code.at(birth, &content.files).get(&*path).map(|bytes| decode_lossy(bytes).to_string()))
    })?;
    // A data file is named without its extension, as `data` names it.
    engine.function("edited_since", Always, |args: &mut Args| {
        let birth = birth(args);
        let (level, content) = (args.state.level.borrow(), args.state.content());
        let name =
            |path: &str| if path.starts_with("content/") { paths::without_extension(path) } else { path }.to_owned();
        let names: Vec<String> = level.old_code.at(birth, &content.files).into_keys().map(name).collect();
        Ok((names, level.old_code.next_edit(birth)))
    })?;
    engine.function("note_failed_timer", Always, |args: &mut Args| {
        let birth = birth(args);
        let failed = &mut args.state.level.borrow_mut().old_code.failed;
        *failed = Some(failed.map_or(birth, |other| other.min(birth)));
        Ok(())
    })
}
