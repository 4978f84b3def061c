//! The functions of `draw` that write and measure text.

use super::Access::Always;
use super::options::{Options, named};
use super::{Args, Library};
use crate::base::spelling;
use crate::draw::{Color, TextAlign, TextStyle};
use crate::script::errors::show;
use crate::script::values::{self, Unfit};
use crate::sim::world::Range;
use mlua::{Lua, Table, Value};

/// In bytes: many screens full, and quick to lay out at every frame.
const LONGEST_TEXT: usize = 65_536;
const OPTIONS: [&str; 11] =
    ["color", "align", "width", "scale", "shadow", "outline", "font", "size", "smooth", "reveal", "blend"];
const ALIGNS: [(&str, TextAlign); 3] =
    [("left", TextAlign::Left), ("center", TextAlign::Center), ("right", TextAlign::Right)];

pub fn install(draw: &Library) -> mlua::Result<()> {
    draw.function("text", Always, |args: &mut Args| {
        let (Words { text, spans, .. }, at) = (args.words()?, args.position("x", "y")?);
        let options = args.options(&OPTIONS)?;
        let style = TextStyle { spans, ..args.text_style(&options)? };
        args.paint_with(&options, |painter| painter.text(&text, at, &style))
    })?;
    draw.function("text_size", Always, |args: &mut Args| {
        let (words, options) = (args.words()?, args.options(&OPTIONS)?);
        let size = args.text_style(&options)?.measure(&words.text);
        Ok((size.x as i64, size.y as i64))
    })
}

#[derive(Default)]
struct Words {
    text: String,
    characters: u32,
    spans: Vec<(std::ops::Range<u32>, Color)>,
}

impl Words {
    /// Adds text, or a number as `tostring` writes it.
    fn add(&mut self, lua: &Lua, value: &Value, wanted: &str) -> Result<(), Unfit> {
        let text = lua.coerce_string(value.clone()).ok().flatten().ok_or_else(|| Unfit::Wanted(wanted.into()))?;
        if self.text.len() + text.as_bytes().len() > LONGEST_TEXT {
            return Err(Unfit::Because("it is over the limit of 65,536 bytes".into()));
        }
        let text = text.to_string_lossy();
        self.characters += text.chars().count() as u32;
        self.text += &text;
        Ok(())
    }
}

/// Of the keys of `table` that `is_known` refuses, the first in an order that does not depend on the table's.
fn stray_key(table: &Table, is_known: impl Fn(&Value) -> bool) -> Option<String> {
    let keys = table.pairs::<Value, Value>().flatten().map(|(key, _)| key).filter(|key| !is_known(key));
    keys.map(|key| key.as_string().map_or_else(|| show(&key), |key| key.to_string_lossy())).min()
}

impl Args<'_> {
    /// Text, or a list of spans.
    fn words(&mut self) -> mlua::Result<Words> {
        const WANTED: &str = "a string, a number or a list of spans";
        let (value, mut words, what) = (self.any(), Words::default(), || format!("{}: text", self.name));
        let Some(list) = value.as_table() else {
            return words.add(self.lua, &value, WANTED).map(|()| words).or_else(|unfit| unfit.error(&what(), &value));
        };
        let spans: Vec<Value> = list.sequence_values().collect::<mlua::Result<_>>()?;
        if stray_key(list, |key| key.as_usize().is_some_and(|key| (1..=spans.len()).contains(&key))).is_some() {
            let example = r#"{ "a ", { "red", color = "red" }, " word" }"#;
            return Unfit::Wanted(format!("{WANTED}, such as {example}")).error(&what(), &value);
        }
        for (number, span) in (1..).zip(&spans) {
            self.add_span(&mut words, span, number)?;
        }
        Ok(words)
    }

    /// `"text"`, `{ "text", color = c }` or `{ text = "text", color = c }`.
    fn add_span(&self, words: &mut Words, span: &Value, number: usize) -> mlua::Result<()> {
        let what = |part: &str| format!("{}: span {number}{part}", self.name);
        let Some(table) = span.as_table() else {
            return words.add(self.lua, span, "a string or a table").or_else(|unfit| unfit.error(&what(""), span));
        };
        let text_key = if table.contains_key("text")? { self.lua.pack("text")? } else { Value::Integer(1) };
        if let Some(key) = stray_key(table, |key| *key == text_key || key.as_string().is_some_and(|it| it == "color")) {
            return Unfit::Because(spelling::unknown("key", &key, ["text", "color"])).error(&what(""), span);
        }
        let (text, color, start): (Value, Value, _) = (table.get(text_key)?, table.get("color")?, words.characters);
        words.add(self.lua, &text, "a string or a number").or_else(|unfit| unfit.error(&what(": text"), &text))?;
        if !color.is_nil() {
            let color = values::color(&color).or_else(|unfit| unfit.error(&what(": color"), &color))?;
            words.spans.push((start..words.characters, color));
        }
        Ok(())
    }

    fn text_style(&self, options: &Options) -> mlua::Result<TextStyle> {
        let plain = TextStyle::default();
        let pictures = self.state.content().pictures.clone();
        let family = options.take("font", |value| named(value, |name| pictures.fonts.find(name)))?;
        let family = family.unwrap_or_else(|| pictures.fonts.default.clone());
        if family.size().is_none() {
            options.take::<()>("size", |_| Err(Unfit::Because("the built-in font has one size; use scale".into())))?;
        }
        // Often worked out from the time, so a fraction, a negative number and `math.huge` all do.
        let reveal = options.take("reveal", |value| match value {
            Value::Number(count) if count.is_infinite() => Ok(*count),
            _ => values::number(value, Range::Finite),
        })?;
        Ok(TextStyle {
            family,
            size: options.between("size", 1.0, 512.0)?.map(|size| size.round() as u16),
            smooth: options.flag("smooth")?.unwrap_or(plain.smooth),
            scale: options.between("scale", 1.0, 64.0)?.map_or(plain.scale, |scale| scale.round() as u8),
            align: options.choice("align", &ALIGNS)?.unwrap_or(plain.align),
            width: options.number("width", Range::Amount)?.map_or(plain.width, |width| width as f32),
            reveal: reveal.map_or(plain.reveal, |count| count as u32),
            color: options.color("color")?.unwrap_or(plain.color),
            shadow: options.color("shadow")?.unwrap_or(plain.shadow),
            outline: options.color("outline")?.unwrap_or(plain.outline),
            ..plain
        })
    }
}
