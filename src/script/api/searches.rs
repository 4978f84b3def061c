//! What the sandbox's `string` calls before a search that may be long.

use super::Access::Always;
use super::{Args, Library};
use crate::script::errors::refuse;
use crate::script::patterns::{Halt, Rehearsal};

/// `string.find` takes a pattern with none of these as plain text.
const MAGIC: &[u8] = b"^$*+?.([%-";

pub fn install(engine: &Library) -> mlua::Result<()> {
    // Takes a kind of search, the text, the pattern, and where to start or how many to replace. Gives the end of the
    // match, or for `gsub` the number of matches. Bad arguments are left for Lua's own function to name.
    engine.function("rehearse", Always, |args: &mut Args| {
        let (lua, limits, kind) = (args.lua, &args.host.limits, args.text("kind")?);
        let Some((text, pattern)) = lua.coerce_string(args.any())?.zip(lua.coerce_string(args.any())?) else {
            return Ok(None);
        };
        let (text, pattern, number) = (text.as_bytes(), pattern.as_bytes(), lua.coerce_integer(args.any())?);
        let from = match number.unwrap_or(1) {
            back @ ..0 => (text.len() as i64).saturating_add(back).max(0) as usize,
            place => (place as usize).saturating_sub(1),
        };
        let out_of_time = || limits.out_of_time();
        let mut rehearsal = Rehearsal::new(&text, &pattern, &out_of_time);
        let outcome = match kind.as_str() {
            "plain" => rehearsal.plain(from),
            "find" if !pattern.iter().any(|byte| MAGIC.contains(byte)) => rehearsal.plain(from),
            "gmatch" | "gmatch again" => rehearsal.next(from, kind != "gmatch"),
            "gsub" => rehearsal.count(number.map_or(usize::MAX, |most| most.max(0) as usize)).map(Some),
            _ => rehearsal.first(from),
        };
        match outcome {
            Err(Halt::OutOfTime) => refuse(limits.overtime()),
            other => Ok(other.ok().flatten()),
        }
    })
}
