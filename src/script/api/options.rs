//! A function's table of options, with errors that name the key at fault.

use super::Args;
use crate::base::geometry::Xy;
use crate::base::spelling;
use crate::draw::Color;
use crate::script::errors::{refuse, show};
use crate::script::values::{self, Unfit};
use crate::sim::world::Range;
use mlua::{Table, Value};
use smallvec::SmallVec;

pub struct Options {
    /// The function's name; empty when no option was given.
    caller: String,
    given: SmallVec<[(&'static str, Value); 6]>,
}

impl Args<'_> {
    /// A table with no keys but `known`, or nil.
    pub fn options(&mut self, known: &[&'static str]) -> mlua::Result<Options> {
        let table = self.optional(|args| args.table("options"))?;
        let (options, unknown) = self.read_options(table.as_ref(), known)?;
        unknown
            .map_or(Ok(options), |key| refuse(format!("{}: {}", self.name, spelling::unknown("option", &key, known))))
    }

    /// For a function that took none in the first release, and so let a game of `api: 1` pass anything there.
    pub fn late_options(&mut self, known: &[&'static str]) -> mlua::Result<Options> {
        if self.state.content().settings.api > 1 {
            return self.options(known);
        }
        let value = self.any();
        let (options, unknown) = self.read_options(value.as_table(), known)?;
        if let Some(key) = unknown {
            let warning =
                format!("{}: unknown option \"{key}\" is ignored: it takes {}", self.name, known.join(" and "));
            self.host.engine_function("warn")?.call::<()>(warning)?;
        }
        Ok(options)
    }

    /// Gives the first unknown key too.
    fn read_options(&self, table: Option<&Table>, known: &[&'static str]) -> mlua::Result<(Options, Option<String>)> {
        let mut options = Options { caller: String::new(), given: SmallVec::new() };
        let Some(table) = table else { return Ok((options, None)) };
        options.caller = self.name.to_owned();
        // Of several wrong keys, the one named must not depend on the table's order.
        let mut unknown: Option<String> = None;
        table.for_each(|key: Value, value: Value| {
            match key.as_string().and_then(|key| known.iter().find(|name| *key == **name)) {
                Some(name) => options.given.push((name, value)),
                None => {
                    let key = key.as_string().map_or_else(|| show(&key), |key| key.to_string_lossy());
                    unknown = unknown.take().into_iter().chain([key]).min();
                }
            }
            Ok(())
        })?;
        Ok((options, unknown))
    }

    /// [`Args::options`] for a function that took none at first. A game of that time may pass it anything there.
    pub fn added_options(&mut self, known: &[&'static str]) -> mlua::Result<Options> {
        if self.state.content().settings.api < 2 {
            self.keep_only_table();
        }
        self.options(known)
    }

    pub fn choice<T: Copy>(&mut self, what: &str, choices: &[(&str, T)]) -> mlua::Result<T> {
        self.take(what, |value| choice(value, what, choices))
    }

    pub fn between(&mut self, what: &str, least: f64, most: f64) -> mlua::Result<f64> {
        self.take(what, |value| between(value, least, most))
    }

    pub fn position(&mut self, x: &str, y: &str) -> mlua::Result<Xy<f64>> {
        Ok(Xy::new(self.number(x, Range::Finite)?, self.number(y, Range::Finite)?))
    }
}

impl Options {
    /// The option `key` as `convert` reads it, if it was given.
    pub fn take<T>(&self, key: &str, convert: impl FnOnce(&Value) -> Result<T, Unfit>) -> mlua::Result<Option<T>> {
        let Some((_, value)) = self.given.iter().find(|(name, _)| *name == key) else { return Ok(None) };
        convert(value).map(Some).or_else(|unfit| unfit.error(&format!("{}: {key}", self.caller), value))
    }

    pub fn number(&self, key: &str, range: Range) -> mlua::Result<Option<f64>> {
        self.take(key, |value| values::number(value, range))
    }

    pub fn between(&self, key: &str, least: f64, most: f64) -> mlua::Result<Option<f64>> {
        self.take(key, |value| between(value, least, most))
    }

    pub fn flag(&self, key: &str) -> mlua::Result<Option<bool>> {
        self.take(key, |value| value.as_boolean().ok_or_else(|| Unfit::Wanted("true or false".into())))
    }

    pub fn color(&self, key: &str) -> mlua::Result<Option<Color>> {
        self.take(key, values::color)
    }

    /// Two numbers, or one for both.
    pub fn pair(&self, key: &str, names: [&str; 2]) -> mlua::Result<Option<Xy<f64>>> {
        self.take(key, |value| values::pair(value, names))
    }

    pub fn choice<T: Copy>(&self, key: &str, choices: &[(&str, T)]) -> mlua::Result<Option<T>> {
        self.take(key, |value| choice(value, key, choices))
    }
}

pub fn between(value: &Value, least: f64, most: f64) -> Result<f64, Unfit> {
    let number = values::number(value, Range::Finite).ok().filter(|number| (least..=most).contains(number));
    number.ok_or_else(|| Unfit::Wanted(format!("a number from {least} to {most}")))
}

/// What `find` makes of a name.
pub fn named<T>(value: &Value, find: impl FnOnce(&str) -> Result<T, String>) -> Result<T, Unfit> {
    let name = value.as_string().and_then(|name| name.to_str().ok()).ok_or_else(|| Unfit::Wanted("a string".into()))?;
    find(&name).map_err(Unfit::Because)
}

pub fn choice<T: Copy>(value: &Value, what: &str, choices: &[(&str, T)]) -> Result<T, Unfit> {
    named(value, |name| {
        let found = choices.iter().find(|(other, _)| *other == name).map(|(_, choice)| *choice);
        found.ok_or_else(|| spelling::unknown(what, name, choices.iter().map(|(other, _)| other)))
    })
}
