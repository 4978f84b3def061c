//! Compiled scripts, kept so that a level's start, a reload or a new scene compiles only what has changed.

use super::Access::Always;
use super::{Args, Library};
use std::collections::BTreeMap;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

struct Compiled {
    source: Arc<[u8]>,
    bytecode: Arc<[u8]>,
}

/// The last version of each path.
fn known() -> MutexGuard<'static, BTreeMap<String, Compiled>> {
    static KNOWN: Mutex<BTreeMap<String, Compiled>> = Mutex::new(BTreeMap::new());
    KNOWN.lock().unwrap_or_else(PoisonError::into_inner)
}

/// `None` under the first release's maths, which the compiler uses for `2 ^ 0.5`.
fn source_to_keep(args: &Args, path: &str) -> Option<Arc<[u8]>> {
    args.state.content().files.bytes(path).ok().filter(|_| !args.state.world.borrow().rules.as_first_release)
}

pub fn install(engine: &Library) -> mlua::Result<()> {
    engine.function("compiled", Always, |args: &mut Args| {
        let path = args.text("path")?;
        let source = source_to_keep(args, &path);
        let bytecode =
            known().get(&path).filter(|it| Some(&it.source) == source.as_ref()).map(|it| it.bytecode.clone());
        bytecode.map(|bytecode| args.lua.create_string(&*bytecode)).transpose()
    })?;
    engine.function("keep_compiled", Always, |args: &mut Args| {
        let (path, dump) = (args.text("path")?, args.any());
        if let (Some(source), Some(dump)) = (source_to_keep(args, &path), dump.as_string()) {
            known().insert(path, Compiled { source, bytecode: (*dump.as_bytes()).into() });
        }
        Ok(())
    })
}
