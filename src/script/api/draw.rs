//! The `draw` and `particles` tables, and the methods of entities that concern their look.

use super::Access::{Always, Changes, Reads};
use super::options::{Options, named};
use super::{Args, Library};
use crate::base::Data;
use crate::base::geometry::Xy;
use crate::draw::{self, Color, Emission, Grouping, Material, Painter, Pose, Sprite};
use crate::script::data;
use crate::script::errors::{refuse, show};
use crate::script::values::{self, Unfit};
use crate::sim::world::{DT, Field, FieldValue, Range, TICKS_PER_SECOND};
use mlua::Value;
use std::sync::Arc;

const MOST_CORNERS: usize = 4096;
const SPRITE_OPTIONS: [&str; 9] = ["frame", "clip", "time", "centered", "scale", "angle", "color", "flash", "blend"];
#[rustfmt::skip]
const PARTICLE_OPTIONS: [&str; 21] = [
    "count", "life", "speed", "angle", "spread", "vx", "vy", "area", "gravity", "drag", "size", "color", "colors",
    "fade", "shrink", "sprite", "clip", "frame", "spin", "draw_order", "blend",
];

pub fn install(draw: &Library) -> mlua::Result<()> {
    draw.function("sprite", Always, draw_sprite)?;
    draw.function("sprite_size", Always, |args: &mut Args| Ok(size_to_lua(args.sprite()?.size)))?;
    draw.function("rect", Always, |args: &mut Args| {
        let (at, size, color) = (args.position("x", "y")?, args.position("w", "h")?, args.color()?);
        args.paint_shape(|painter, outline| match outline {
            Some(width) => painter.border(at, size, width, color),
            None => painter.rect(at, size, color),
        })
    })?;
    draw.function("circle", Always, |args: &mut Args| {
        let (center, radius, color) = (args.position("x", "y")?, args.number("radius", Range::Finite)?, args.color()?);
        args.paint_shape(|painter, outline| painter.circle(center, radius, outline, color))
    })?;
    draw.function("polygon", Always, |args: &mut Args| {
        let (corners, color) = (args.take("points", corners)?, args.color()?);
        args.paint_shape(|painter, outline| painter.polygon(&corners, outline, color))
    })?;
    draw.function("line", Always, |args: &mut Args| {
        let (from, to, color) = (args.position("x1", "y1")?, args.position("x2", "y2")?, args.color()?);
        let options = args.late_options(&["width", "blend"])?;
        match options.number("width", Range::Length)? {
            None | Some(1.0) => args.paint_with(&options, |painter| painter.line(from, to, color)),
            width => args.paint_with(&options, |painter| painter.polygon(&[from, to], width, color)),
        }
    })?;
    draw.function("group", Always, draw_group)
}

/// `world.ambient`.
pub fn install_ambient(world: &Library) -> mlua::Result<()> {
    world.getter("ambient", |args: &mut Args| {
        let paint = args.state.show().ambient.clone();
        data::to_lua(args.lua, &paint.map_or(Data::Text("white".into()), |paint| paint.written.clone()))
    })?;
    world.setter("ambient", |args: &mut Args| {
        let host = args.host;
        let value = args.take("the value", |value| values::field_from_lua(host, Field::Color, value))?;
        args.state.show().ambient = if let FieldValue::Color(paint) = value { Some(paint) } else { None };
        Ok(())
    })
}

pub fn install_methods(methods: &Library) -> mlua::Result<()> {
    methods.function("draw_sprite", Reads, |args: &mut Args| {
        let Some(slot) = args.this()?.slot else { return Ok(()) };
        let (world, content) = (args.state.world.borrow(), args.state.content());
        args.paint(|painter| draw::paint_entity(painter, &world, &content.pictures, slot))
    })?;
    let engine = Library::within(methods.lua, methods.host, "", methods.host.tables.engine.clone())?;
    engine.function("clip_flaw", Always, |args: &mut Args| {
        let (sprite, clip) = (args.text("sprite")?, args.text("clip")?);
        Ok(args.state.content().pictures.sprites.get(&sprite).and_then(|sprite| sprite.clip_set.find(&clip).err()))
    })?;
    methods.function("play_clip", Changes, |args: &mut Args| {
        let (this, name, restart) = (args.this()?, args.text("name")?, args.optional(|args| args.flag("restart"))?);
        let Some(slot) = this.living(args.host) else { return Ok(()) };
        let mut world = args.state.world.borrow_mut();
        let clip = world.find_clip(slot, &name).or_else(|cause| refuse(format!("play_clip: {cause}")))?;
        world.play_clip(slot, clip, restart == Some(true));
        Ok(())
    })
}

pub fn install_particles(particles: &Library) -> mlua::Result<()> {
    particles.function("emit", Changes, |args: &mut Args| {
        let (at, options) = (args.position("x", "y")?, args.options(&PARTICLE_OPTIONS)?);
        let emission = emission(args, &options)?;
        args.state.show().particles.emit(at, emission);
        Ok(())
    })
}

fn size_to_lua(size: Xy<f64>) -> (i64, i64) {
    (size.x as i64, size.y as i64)
}

fn draw_sprite(args: &mut Args) -> mlua::Result<()> {
    let (sprite, at, options) = (args.sprite()?, args.position("x", "y")?, args.options(&SPRITE_OPTIONS)?);
    let frame = match clip(&options, &sprite)? {
        Some(clip) => {
            let now = args.state.world.borrow().clock.played as f64 * DT;
            let ticks = options.number("time", Range::Finite)?.unwrap_or(now) * TICKS_PER_SECOND;
            sprite.clip_set.clips[clip].frame_after(ticks.round())
        }
        None => frame(&options, &sprite)?,
    };
    let centered = options.flag("centered")? == Some(true);
    let plain = Pose::anchored(if centered { sprite.size.map(|px| px / 2.0) } else { Xy::default() });
    let pose = Pose {
        scale: options.pair("scale", ["x", "y"])?.unwrap_or(plain.scale),
        angle: options.number("angle", Range::Finite)?.unwrap_or(plain.angle),
        tint: options.color("color")?.unwrap_or(plain.tint),
        flash: options.color("flash")?.unwrap_or(plain.flash),
        ..plain
    };
    args.paint_with(&options, |painter| sprite.paint(painter, frame, at, &pose))
}

fn draw_group(args: &mut Args) -> mlua::Result<()> {
    let options = args.options(&["clip", "color", "blend", "shader", "uniforms"])?;
    let work =
        args.take("f", |value| value.as_function().cloned().ok_or_else(|| Unfit::Wanted("a function".into())))?;
    let clip = |value: &Value| {
        let found = values::numbers(value, ["x", "y", "w", "h"]).map(|[x, y, w, h]| [Xy::new(x, y), Xy::new(w, h)]);
        // A bar that has run out is empty, and does not grow the other way.
        found.map(|[at, size]| [at, size.map(|px| px.max(0.0))]).ok_or_else(|| Unfit::Wanted("{ x, y, w, h }".into()))
    };
    let material = Material {
        blend: options.take("blend", values::blend)?.unwrap_or_default(),
        shader: options.take("shader", |value| values::shader(args.host, value))?,
        uniforms: options.take("uniforms", values::uniforms)?,
    };
    let (grouping, mut begun) =
        (Grouping { clip: options.take("clip", clip)?, tint: options.color("color")?, material }, Ok(()));
    args.paint(|painter| begun = painter.begin_group(grouping))?;
    begun.or_else(|cause| refuse(format!("draw.group: {cause}")))?;
    let drawn = work.call::<()>(());
    args.host.painter.borrow_mut().iter_mut().for_each(Painter::end_group);
    drawn
}

fn corners(value: &Value) -> Result<Vec<Xy<f64>>, Unfit> {
    let Some(list) = value.as_table() else {
        return Err(Unfit::Wanted("a list { x1, y1, x2, y2, x3, y3, ... }".into()));
    };
    let count = list.raw_len();
    if count < 6 || count % 2 == 1 || count > 2 * MOST_CORNERS {
        let wanted = "it takes an x and a y for each of 3 to 4,096 corners, as { x1, y1, x2, y2, ... }";
        return Err(Unfit::Because(format!("{wanted}, and this list has {count}")));
    }
    let number = |index: usize| {
        let item = list.raw_get(index).unwrap_or_default();
        let unfit =
            |_| Unfit::Because(format!("item {index} must be {}, not {}", Range::Finite.describe(), show(&item)));
        values::number(&item, Range::Finite).map_err(unfit)
    };
    (1..count).step_by(2).map(|index| Ok(Xy::new(number(index)?, number(index + 1)?))).collect()
}

fn clip(options: &Options, sprite: &Sprite) -> mlua::Result<Option<usize>> {
    options.take("clip", |value| named(value, |name| sprite.clip_set.find(name)))
}

/// The option `frame`, from 0.
fn frame(options: &Options, sprite: &Sprite) -> mlua::Result<usize> {
    Ok(options.between("frame", 1.0, sprite.clip_set.frames as f64)?.map_or(0, |frame| frame as usize - 1))
}

fn emission(args: &Args, options: &Options) -> mlua::Result<Emission> {
    let plain = Emission::default();
    let number = |key, default| options.number(key, Range::Finite).map(|number| number.unwrap_or(default));
    let span = |key, default| options.pair(key, ["least", "most"]).map(|it| it.map_or(default, |it| [it.x, it.y]));
    let sprite = options.take("sprite", |value| args.find_sprite(value))?;
    let colors = options.take("colors", |value| match value.as_table() {
        Some(list) => {
            (1..=list.raw_len()).map(|index| values::color(&list.raw_get(index).unwrap_or_default())).collect()
        }
        None => Err(Unfit::Wanted("a list of colours".into())),
    })?;
    let (clip, frame) = match &sprite {
        Some(sprite) => (clip(options, sprite)?, frame(options, sprite)?),
        None => (options.take("clip", |_| Err(Unfit::Because("it needs a sprite".into())))?, 0),
    };
    Ok(Emission {
        count: options.number("count", Range::NotNegative)?.map_or(plain.count, |count| count.round() as usize),
        life: span("life", plain.life)?,
        speed: span("speed", plain.speed)?,
        angle: number("angle", plain.angle)?,
        spread: number("spread", plain.spread)?,
        velocity: Xy::new(number("vx", 0.0)?, number("vy", 0.0)?),
        area: options.pair("area", ["w", "h"])?.unwrap_or(plain.area),
        gravity: number("gravity", plain.gravity)?,
        drag: options.number("drag", Range::NotNegative)?.unwrap_or(plain.drag),
        size: span("size", plain.size)?,
        colors: colors.unwrap_or(options.color("color")?.into_iter().collect()),
        fade: options.flag("fade")?.unwrap_or(plain.fade),
        shrink: options.flag("shrink")?.unwrap_or(plain.shrink),
        spin: span("spin", plain.spin)?,
        order: number("draw_order", plain.order)?,
        blend: options.take("blend", values::blend)?.unwrap_or(plain.blend),
        sprite,
        clip,
        frame,
    })
}

impl Args<'_> {
    fn paint(&self, work: impl FnOnce(&mut Painter)) -> mlua::Result<()> {
        match &mut *self.host.painter.borrow_mut() {
            Some(painter) if painter.is_full() => refuse("the frame is at its limit of 1,000,000 things drawn"),
            Some(painter) => {
                work(painter);
                Ok(())
            }
            None => refuse(format!("{} works only in on_draw and on \"draw_hud\"", self.name)),
        }
    }

    fn find_sprite(&self, name: &Value) -> Result<Arc<Sprite>, Unfit> {
        named(name, |name| self.state.content().pictures.sprites.find(name).cloned())
    }

    fn sprite(&mut self) -> mlua::Result<Arc<Sprite>> {
        let name = self.any();
        self.find_sprite(&name).or_else(|unfit| unfit.error(&format!("{}: name", self.name), &name))
    }

    fn color(&mut self) -> mlua::Result<Color> {
        Ok(self.optional(|args| args.take("color", values::color))?.unwrap_or(Color::WHITE))
    }

    /// [`Args::paint`], with the option `blend`.
    pub(super) fn paint_with(&self, options: &Options, work: impl FnOnce(&mut Painter)) -> mlua::Result<()> {
        let blend = options.take("blend", values::blend)?;
        self.paint(|painter| painter.blended(blend, work))
    }

    /// Takes a shape's options. `work` is given the width of its outline, if it is to be one.
    fn paint_shape(&mut self, work: impl FnOnce(&mut Painter, Option<f64>)) -> mlua::Result<()> {
        let options = self.options(&["outline", "width", "blend"])?;
        let width = options.number("width", Range::Length)?;
        let outline = options.flag("outline")?.unwrap_or(width.is_some()).then_some(width.unwrap_or(1.0));
        self.paint_with(&options, |painter| work(painter, outline))
    }
}
