//! The functions of `draw` that write and measure text.

use super::Access::Always;
use super::options::named;
use super::{Args, Library};
use crate::draw::{TextAlign, TextStyle};
use crate::script::values::Unfit;
use crate::sim::world::Range;

/// In bytes: many screens full, and quick to lay out at every frame.
const LONGEST_TEXT: usize = 65_536;
const TEXT_OPTIONS: [&str; 8] = ["color", "align", "width", "scale", "shadow", "outline", "font", "size"];
const ALIGNS: [(&str, TextAlign); 3] =
    [("left", TextAlign::Left), ("center", TextAlign::Center), ("right", TextAlign::Right)];

pub fn install(draw: &Library) -> mlua::Result<()> {
    draw.function("text", Always, |args: &mut Args| {
        let (text, at, style) = (args.words()?, args.position("x", "y")?, args.text_style()?);
        args.paint(|painter| painter.text(&text, at, &style))
    })?;
    draw.function("text_size", Always, |args: &mut Args| {
        let text = args.words()?;
        let size = args.text_style()?.measure(&text);
        Ok((size.x as i64, size.y as i64))
    })
}

impl Args<'_> {
    /// Text, or a number as `tostring` writes it.
    fn words(&mut self) -> mlua::Result<String> {
        let lua = self.lua;
        self.take("text", |value| match lua.coerce_string(value.clone()).ok().flatten() {
            Some(text) if text.as_bytes().len() <= LONGEST_TEXT => Ok(text.to_string_lossy()),
            Some(_) => Err(Unfit::Because("it is over the limit of 65,536 bytes".into())),
            None => Err(Unfit::Wanted("a string or a number".into())),
        })
    }

    fn text_style(&mut self) -> mlua::Result<TextStyle> {
        let (options, plain) = (self.options(&TEXT_OPTIONS)?, TextStyle::default());
        let find_font = |name: &str| self.state.content().pictures.fonts.find(name).cloned();
        let font = options.take("font", |value| named(value, find_font))?;
        if font.is_none() {
            options.take::<()>("size", |_| Err(Unfit::Because("the built-in font has one size; use scale".into())))?;
        }
        Ok(TextStyle {
            font: font.unwrap_or(plain.font),
            size: options.between("size", 1.0, 512.0)?.map_or(plain.size, |size| size.round() as u16),
            scale: options.between("scale", 1.0, 64.0)?.map_or(plain.scale, |scale| scale.round() as u8),
            align: options.choice("align", &ALIGNS)?.unwrap_or(plain.align),
            width: options.number("width", Range::Amount)?.map_or(plain.width, |width| width as f32),
            color: options.color("color")?.unwrap_or(plain.color),
            shadow: options.color("shadow")?.unwrap_or(plain.shadow),
            outline: options.color("outline")?.unwrap_or(plain.outline),
        })
    }
}
