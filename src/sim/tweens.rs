//! Tweens: the progress of all of them, and the engine's fields that they move. `script/lua/tweens.lua` moves the rest.

use super::ease::Ease;
use super::physics::refresh_ground;
use super::world::{
    Accepts, BodyFlags, BodyKind, Field, FieldValue, Handle, Paint, Range, Slot, TICKS_PER_SECOND, World,
};
use crate::base::Data;
use crate::base::geometry::{Axis, Xy, to_px, to_units};
use smallvec::SmallVec;
use std::sync::Arc;

#[derive(Clone, Default)]
pub struct Tweens {
    /// Sorted by number.
    list: Vec<Tween>,
    begun: u64,
    /// Kinematic bodies that a tween moves by velocity in this tick: the velocity that it set, and the body's own, to
    /// put back.
    lent: Vec<(Handle, Axis, [f64; 2])>,
    any_is_over: bool,
}

#[derive(Clone, Debug, Default)]
pub struct Tween {
    pub number: u64,
    /// The tween ends when this entity is destroyed.
    pub entity: Option<Handle>,
    /// The number of the newest pause that it runs through. With `None`, it follows its entity's clock.
    pub runs_through: Option<u64>,
    pub age: u64,
    pub ticks: u64,
    pub ease: Ease,
    pub tracks: SmallVec<[Track; 1]>,
    pub moves_script_fields: bool,
    pub is_over: bool,
}

/// One field that a tween moves, with its start and its goal.
#[derive(Clone, Debug)]
pub struct Track {
    field: Field,
    ends: Ends,
}

#[derive(Clone, Debug)]
enum Ends {
    Numbers(f64, f64),
    /// Of a pair or a colour, with the goal as it was written.
    Parts(Box<([f64; 4], [f64; 4], FieldValue)>),
}

fn parts_of(value: &FieldValue) -> Option<[f64; 4]> {
    match value {
        FieldValue::Pair(pair) => Some([pair.x, pair.y, 0.0, 0.0]),
        FieldValue::Size(size) => Some([to_px(size.x), to_px(size.y), 0.0, 0.0]),
        FieldValue::Color(paint) => Some(paint.rgba.map(|channel| f64::from(channel) / 255.0)),
        other => other.number().map(|both| [both; 4]),
    }
}

impl Track {
    /// From the field's present value. `goal` is one that it accepts.
    pub fn new(field: Field, now: &FieldValue, goal: FieldValue) -> Result<Track, &'static str> {
        const UNFIT: &str = "only numbers, pairs and colours can be tweened";
        let to = parts_of(&goal).ok_or(UNFIT)?;
        let from = match field {
            Field::Color => parts_of(now).unwrap_or([1.0; 4]),
            Field::SpriteFlash => parts_of(now).unwrap_or([to[0], to[1], to[2], 0.0]),
            _ => parts_of(now).ok_or("it has no value to start from")?,
        };
        let ends = match field.accepts() {
            Accepts::Number(Range::Sign) => return Err("it has nothing between 1 and -1"),
            Accepts::Number(_) if !(to[0] - from[0]).is_finite() => return Err("it cannot go to or from infinity"),
            Accepts::Number(_) => Ends::Numbers(from[0], to[0]),
            Accepts::Pair | Accepts::Size | Accepts::Color => Ends::Parts(Box::new((from, to, goal))),
            _ => return Err(UNFIT),
        };
        Ok(Track { field, ends })
    }

    /// With no `share`, the goal itself. An ease that overshoots stops at the end of the field's range.
    #[inline]
    fn at(&self, share: Option<f64>) -> FieldValue {
        let between = |from: f64, to: f64| share.map_or(to, |share| from + (to - from) * share);
        let (from, to, goal) = match (&self.ends, self.field.accepts()) {
            (&Ends::Numbers(from, to), Accepts::Number(range)) => {
                return FieldValue::Number(range.nearest(between(from, to)));
            }
            (&Ends::Numbers(from, to), _) => return FieldValue::Number(between(from, to)),
            (Ends::Parts(parts), _) => &**parts,
        };
        let parts: [f64; 4] = std::array::from_fn(|index| between(from[index], to[index]));
        match goal {
            _ if share.is_none() => goal.clone(),
            FieldValue::Size(_) => FieldValue::Size(Xy::new(parts[0], parts[1]).map(|px| to_units(px).max(1))),
            FieldValue::Color(_) => {
                let channels = parts.map(|part| part.clamp(0.0, 1.0));
                let written = Data::List(channels.map(Data::Number).into());
                FieldValue::Color(Arc::new(Paint { rgba: channels.map(|part| (part * 255.0 + 0.5) as u8), written }))
            }
            _ => FieldValue::Pair(Xy::new(parts[0], parts[1])),
        }
    }
}

impl Tweens {
    #[inline]
    pub fn is_empty(&self) -> bool {
        self.list.is_empty()
    }

    /// Returns its number.
    pub fn begin(&mut self, tween: Tween) -> u64 {
        self.begun += 1;
        self.list.push(Tween { number: self.begun, ..tween });
        self.begun
    }

    fn find(&mut self, number: u64) -> Option<&mut Tween> {
        self.list.binary_search_by_key(&number, |tween| tween.number).ok().map(|index| &mut self.list[index])
    }

    /// How many ticks it has run for.
    pub fn age_of(&mut self, number: u64) -> Option<u64> {
        self.find(number).map(|tween| tween.age)
    }

    /// Leaves one of a tween's fields where it is, or with none, ends the tween.
    pub fn stop(&mut self, number: u64, field: Option<Field>) {
        if let Some(tween) = self.find(number) {
            tween.tracks.retain(|track| field.is_some_and(|field| track.field != field));
            tween.is_over |= field.is_none();
            self.any_is_over |= field.is_none();
        }
    }
}

/// Moves every tween on whose time passes in this tick. Returns whether any of those moves fields of the scripts' own.
pub fn advance(world: &mut World) -> bool {
    let (mut list, mut calls_for_scripts) = (std::mem::take(&mut world.tweens.list), false);
    let newest_pause = if world.clock.is_frozen() { u64::MAX } else { world.clock.pauses.newest_in_force() };
    for tween in list.iter_mut().filter(|tween| !tween.is_over) {
        let slot = tween.entity.and_then(|entity| world.find(entity)).filter(|&slot| world.identity(slot).alive);
        let runs =
            tween.runs_through.map_or(slot.is_some_and(|slot| world.time_passes_for(slot)), |it| it >= newest_pause);
        tween.is_over = tween.entity.is_some() && slot.is_none();
        if runs && !tween.is_over {
            tween.age += 1;
            tween.is_over = tween.age == tween.ticks;
            calls_for_scripts |= tween.moves_script_fields;
            if let Some(slot) = slot.filter(|_| !tween.tracks.is_empty()) {
                let share = (!tween.is_over).then(|| tween.ease.at(tween.age as f64 / tween.ticks as f64));
                tween.tracks.iter().for_each(|track| write(world, slot, track.field, &track.at(share)));
            }
        }
        world.tweens.any_is_over |= tween.is_over;
    }
    world.tweens.list = list;
    calls_for_scripts
}

#[inline]
fn write(world: &mut World, slot: Slot, field: Field, value: &FieldValue) {
    let body = world.body(slot);
    if field.is_position()
        && body.kind == BodyKind::Kinematic
        && !body.is(BodyFlags::ATTACHED)
        && world.takes_part(slot)
    {
        // It goes by a velocity, so that a lift carries and a blade strikes what it passes.
        let axis = if matches!(field, Field::X | Field::CenterX) { Axis::X } else { Axis::Y };
        let speed = (value.number().unwrap_or_default() - world.get(slot, field).number().unwrap_or_default())
            * TICKS_PER_SECOND;
        let own = std::mem::replace(&mut world.body_mut(slot).velocity[axis], speed);
        world.tweens.lent.push((world.handle(slot), axis, [speed, own]));
    } else {
        world.set(slot, field, value);
        if field.is_position() || field == Field::Size {
            refresh_ground(world, slot);
        }
    }
}

/// After the moves: gives kinematic bodies their own velocities back, and returns the numbers of the tweens that ended.
pub fn finish(world: &mut World) -> Vec<u64> {
    while let Some((handle, axis, [lent, own])) = world.tweens.lent.pop() {
        if let Some(slot) = world.find(handle).filter(|&slot| world.body(slot).velocity[axis] == lent) {
            world.body_mut(slot).velocity[axis] = own;
        }
    }
    if !std::mem::take(&mut world.tweens.any_is_over) {
        return Vec::new();
    }
    world.tweens.list.extract_if(.., |tween| tween.is_over).map(|tween| tween.number).collect()
}
