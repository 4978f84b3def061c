//! How entities look, and where their clips have got to.
//!
//! A clip's place is worked out from the clock when it is asked for, so only entities with clip handlers cost the tick
//! anything.

use std::collections::BTreeMap;
use std::sync::{Arc, LazyLock};

use smallvec::SmallVec;

use super::boxed::Boxable;
use super::clip::{ClipEvent, ClipSet, Playhead};
use super::{ClassId, Components, Field, FieldValue, Handle, Pace, Role, Slot, World};
use crate::base::Data;
use crate::base::geometry::{Xy, to_px};

/// A colour, and how the game wrote it.
#[derive(Debug, PartialEq)]
pub struct Paint {
    pub rgba: [u8; 4],
    pub written: Data,
}

/// How a colour is laid on what is behind it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Blend {
    #[default]
    Normal,
    Add,
    Multiply,
}

impl Blend {
    pub const NAMED: [(&str, Blend); 3] =
        [("normal", Blend::Normal), ("add", Blend::Add), ("multiply", Blend::Multiply)];
}

/// A light, and how the game wrote it.
#[derive(Debug, PartialEq)]
pub struct Light {
    /// In px.
    pub radius: f64,
    pub rgba: [u8; 4],
    pub shadows: bool,
    pub written: Data,
}

/// What a shader is given, and how the game wrote it.
#[derive(Debug, PartialEq)]
pub struct Uniforms {
    /// By name, in order. Each is 1 to 4 numbers.
    pub values: Vec<(String, SmallVec<[f32; 4]>)>,
    pub written: Data,
}

#[derive(Clone, Debug)]
pub struct Look {
    pub sprite: Option<Arc<str>>,
    pub offset: Xy<f64>,
    pub scale: Xy<f64>,
    pub angle: f64,
    pub flash: Option<Arc<Paint>>,
    pub color: Option<Arc<Paint>>,
    pub visible: bool,
    pub draw_order: f64,
    pub blend: Blend,
    pub shader: Option<Arc<str>>,
    pub uniforms: Option<Arc<Uniforms>>,
    pub light: Option<Arc<Light>>,
    clip_set: Arc<ClipSet>,
    /// The place in the clip at the time `since`. For a sprite with no clips, its step is the frame shown.
    playhead: Playhead,
    since: u64,
    /// Which of the clip clocks it keeps to.
    pace: Pace,
    speed: f64,
    /// When its cues were last delivered.
    heard: u64,
    /// A clip that its sprite lacks. The right sprite may yet be set in this tick.
    missing_clip: Option<Arc<str>>,
}

static PLAIN: LazyLock<Look> = LazyLock::new(|| Look {
    sprite: None,
    offset: Xy::default(),
    scale: Xy::new(1.0, 1.0),
    angle: 0.0,
    flash: None,
    color: None,
    visible: true,
    draw_order: 0.0,
    blend: Blend::Normal,
    shader: None,
    uniforms: None,
    light: None,
    clip_set: Arc::default(),
    playhead: Playhead::default(),
    since: 0,
    pace: Pace::Played,
    speed: 1.0,
    heard: 0,
    missing_clip: None,
});

impl Boxable for Look {
    fn plain() -> &'static Look {
        &PLAIN
    }
}

/// What the looks of one level share.
#[derive(Clone, Debug, Default)]
pub struct Animation {
    /// By sprite.
    pub(super) clip_sets: BTreeMap<Arc<str>, Arc<ClipSet>>,
    /// How often clips have advanced, by [`Pace`].
    clocks: [u64; 4],
    /// Whether this tick's advance has been made, and its cues are being delivered.
    delivering: bool,
    /// The furthest that any sprite has reached from its body's bottom centre, in px.
    reach: f64,
    missing_clips: Vec<Handle>,
}

impl Animation {
    fn now(&self, look: &Look) -> u64 {
        self.clocks[look.pace as usize]
    }

    fn playhead(&self, look: &Look) -> Playhead {
        look.playhead_at(self.now(look))
    }
}

impl Look {
    fn playhead_at(&self, time: u64) -> Playhead {
        let mut playhead = self.playhead;
        playhead.played += time.saturating_sub(self.since) as f64 * self.speed;
        let step = self.clip_set.clips.get(playhead.clip).map(|clip| &clip.steps[playhead.step]);
        if step.is_some_and(|step| playhead.played >= f64::from(step.ticks)) {
            playhead.skip(&self.clip_set);
        }
        playhead
    }

    /// Counts the time up to `now` as played, and passes no event.
    fn wind(&mut self, now: u64) {
        self.playhead.played += now.saturating_sub(self.since) as f64 * self.speed;
        self.since = self.since.max(now);
    }

    fn steps(&self, clip: usize) -> usize {
        self.clip_set.clips.get(clip).map_or(self.clip_set.frames.max(1), |clip| clip.steps.len())
    }
}

impl World {
    pub fn look(&self, slot: Slot) -> &Look {
        self.looks(slot)
    }

    fn look_mut(&mut self, slot: Slot) -> &mut Look {
        let pace = self.identity(slot).pace;
        let look: &mut Look = self.looks_mut(slot);
        look.pace = pace;
        look
    }

    /// The frame of its sprite's sheet that an entity shows, from 0.
    pub fn sheet_frame(&self, slot: Slot) -> usize {
        let (look, playhead) = (self.look(slot), self.animation.playhead(self.look(slot)));
        look.clip_set.clips.get(playhead.clip).map_or(playhead.step, |clip| clip.steps[playhead.step].frame)
    }

    /// No sprite is further than this from its body, in px.
    pub fn sprite_reach(&self) -> f64 {
        self.animation.reach
    }

    /// Gives the world a game's sprites. Entities keep their place in any clip that is still there.
    pub fn set_clips(&mut self, clip_sets: BTreeMap<Arc<str>, Arc<ClipSet>>) {
        self.animation.clip_sets = clip_sets;
        for slot in self.oldest_first() {
            if let Some(sprite) = self.look(slot).sprite.clone() {
                self.store_look(slot, Field::Sprite, &FieldValue::Text(sprite));
            }
        }
    }

    /// The index of a clip of an entity's sprite.
    pub fn find_clip(&self, slot: Slot, name: &str) -> Result<usize, String> {
        let look = self.look(slot);
        match &look.sprite {
            Some(sprite) => look.clip_set.find(name).map_err(|unknown| format!("{unknown} in the sprite \"{sprite}\"")),
            None => Err(format!("the clip \"{name}\" needs a sprite, and {} has none", self.describe(slot))),
        }
    }

    /// Fails if a new entity of `class` with `own` fields would start in a clip that its sprite lacks.
    pub fn check_first_clip(&self, class: ClassId, own: &[(Field, FieldValue)]) -> Result<(), String> {
        let given = |wanted| match own.iter().chain(&self.classes.get(class).defaults).find(|it| it.0 == wanted) {
            Some((_, FieldValue::Text(name))) => Some(name),
            _ => None,
        };
        let Some((clip, sprite)) = given(Field::Clip).and_then(|clip| Some((clip, given(Field::Sprite)?))) else {
            return Ok(());
        };
        let found = self.animation.clip_sets.get(sprite).map_or(Ok(0), |clip_set| clip_set.find(clip));
        found.map(drop).map_err(|unknown| format!("{unknown} in the sprite \"{sprite}\""))
    }

    pub fn play_clip(&mut self, slot: Slot, clip: usize, restart: bool) {
        self.look_mut(slot).missing_clip = None;
        // A clip that is played does not count as the entity's own field, so the next state's `clip` replaces it.
        self.identity_mut(slot).own_fields.set(Field::Clip, false);
        if restart || self.animation.playhead(self.look(slot)).clip != clip {
            self.start(slot, Playhead::at(clip, 0));
        }
    }

    /// The tick that starts a step also shows it, so it does not count as played.
    fn start(&mut self, slot: Slot, playhead: Playhead) {
        self.look_mut(slot).playhead = playhead;
        self.look_mut(slot).since = self.animation.now(self.look(slot)) + u64::from(!self.animation.delivering);
    }

    /// Moves every clip on by a tick. Deliver the cues, then call [`World::end_clips`].
    pub fn advance_clips(&mut self) {
        self.animation.clocks[self.clock.least_pace as usize..].iter_mut().for_each(|clock| *clock += 1);
        self.animation.delivering = true;
    }

    /// The next event that an entity's clip has reached in this tick, and the set of clips that it is in.
    pub fn next_clip_event(&mut self, slot: Slot) -> Option<(ClipEvent, Arc<ClipSet>)> {
        let listens = self.identity(slot).alive && self.has_role(slot, Role::ClipListener);
        let now = listens.then(|| self.animation.now(self.look(slot)))?;
        let look =
            self.looks_mut(slot).changed_mut().filter(|look| !look.clip_set.clips.is_empty() && look.since <= now)?;
        if std::mem::replace(&mut look.heard, now) + 1 < now {
            // It had no handlers until now, and is not told of the past.
            (look.playhead, look.since) = (look.playhead_at(now - 1), look.since.max(now - 1));
        }
        look.wind(now);
        look.playhead.next_clip_event(&look.clip_set).map(|event| (event, Arc::clone(&look.clip_set)))
    }

    /// Fails if an entity has been left with a clip that its sprite lacks.
    pub fn end_clips(&mut self) -> Result<(), String> {
        self.animation.delivering = false;
        let mut outcome = Ok(());
        for handle in std::mem::take(&mut self.animation.missing_clips) {
            let Some(slot) = self.find(handle) else { continue };
            if let Some(name) = self.look_mut(slot).missing_clip.take() {
                let found = self.find_clip(slot, &name).map_err(|why| format!("{}: {why}", self.describe(slot)));
                outcome = outcome.and(found.map(drop));
            }
        }
        outcome
    }

    /// Moves an entity's clip to the clock that its pace now calls for.
    pub(super) fn change_clip_clock(&mut self, slot: Slot) {
        let (pace, clocks) = (self.identity(slot).pace, self.animation.clocks);
        if let Some(look) = self.looks_mut(slot).changed_mut() {
            let (old, new) = (clocks[look.pace as usize], clocks[pace as usize]);
            look.wind(old);
            (look.since, look.heard, look.pace) = (new + look.since - old, 0, pace);
        }
    }

    pub(super) fn read_look(&self, entity: impl Components, field: Field) -> FieldValue {
        let look: &Look = entity.looks();
        let playhead = || self.animation.playhead(look);
        let text = |text: Option<&Arc<str>>| text.cloned().map_or(FieldValue::Nil, FieldValue::Text);
        match field {
            Field::Sprite => text(look.sprite.as_ref()),
            Field::Clip => {
                text(look.missing_clip.as_ref().or(look.clip_set.clips.get(playhead().clip).map(|it| &it.name)))
            }
            Field::ClipFrame => FieldValue::Integer(playhead().step as i64 + 1),
            Field::ClipSpeed => FieldValue::count(look.speed),
            Field::SpriteOffset => FieldValue::Pair(look.offset),
            Field::SpriteScale if self.rules.api < 2 && look.scale.x == look.scale.y => FieldValue::count(look.scale.x),
            Field::SpriteScale => FieldValue::Pair(look.scale),
            Field::SpriteAngle => FieldValue::Number(look.angle),
            Field::SpriteFlash => look.flash.clone().map_or(FieldValue::Nil, FieldValue::Color),
            Field::Color => look.color.clone().map_or(FieldValue::Nil, FieldValue::Color),
            Field::Visible => FieldValue::Bool(look.visible),
            Field::Blend => FieldValue::Text(Blend::NAMED[look.blend as usize].0.into()),
            Field::Shader => text(look.shader.as_ref()),
            Field::Uniforms => look.uniforms.clone().map_or(FieldValue::Nil, FieldValue::Uniforms),
            Field::Light => look.light.clone().map_or(FieldValue::Nil, FieldValue::Light),
            _ => FieldValue::count(look.draw_order),
        }
    }

    pub(super) fn store_look(&mut self, slot: Slot, field: Field, value: &FieldValue) {
        let number = value.number();
        let pair =
            if let FieldValue::Pair(pair) = *value { Some(pair) } else { number.map(|both| Xy::new(both, both)) };
        let paint = || if let FieldValue::Color(paint) = value { Some(Arc::clone(paint)) } else { None };
        let text = if let FieldValue::Text(text) = value { Some(text) } else { None };
        match field {
            Field::Sprite => self.set_sprite(slot, text),
            Field::Clip => self.set_clip(slot, text),
            Field::ClipFrame => {
                let now = self.animation.playhead(self.look(slot));
                let step = (number.unwrap_or(1.0) as usize).saturating_sub(1);
                let step =
                    if self.look(slot).sprite.is_some() { step.min(self.look(slot).steps(now.clip) - 1) } else { step };
                if step != now.step {
                    self.start(slot, Playhead::at(now.clip, step));
                }
            }
            Field::ClipSpeed => {
                let clocks = self.animation.clocks;
                let look = self.look_mut(slot);
                look.wind(clocks[look.pace as usize]);
                look.speed = number.unwrap_or(PLAIN.speed);
            }
            Field::SpriteOffset => self.look_mut(slot).offset = pair.unwrap_or(PLAIN.offset),
            Field::SpriteScale => self.look_mut(slot).scale = pair.unwrap_or(PLAIN.scale),
            Field::SpriteAngle => self.look_mut(slot).angle = number.unwrap_or(PLAIN.angle),
            Field::SpriteFlash => self.look_mut(slot).flash = paint(),
            Field::Color => self.look_mut(slot).color = paint(),
            Field::Visible => self.look_mut(slot).visible = *value != FieldValue::Bool(false),
            Field::Blend => {
                let named = Blend::NAMED.into_iter().find(|(name, _)| text.is_some_and(|text| **text == **name));
                self.look_mut(slot).blend = named.map_or(PLAIN.blend, |(_, blend)| blend);
            }
            Field::Shader => self.look_mut(slot).shader = text.cloned(),
            Field::Uniforms => {
                self.look_mut(slot).uniforms =
                    if let FieldValue::Uniforms(it) = value { Some(it.clone()) } else { None };
            }
            Field::Light => {
                self.look_mut(slot).light = if let FieldValue::Light(it) = value { Some(it.clone()) } else { None };
                self.enrol(slot);
            }
            _ => self.look_mut(slot).draw_order = number.unwrap_or(PLAIN.draw_order),
        }
        let look = self.look(slot);
        let longer = |pair: Xy<f64>| pair.x.abs().max(pair.y.abs());
        // With no sprite, what is scaled or turned is the body's own box.
        let is_posed_box = look.sprite.is_none() && (look.scale != PLAIN.scale || look.angle != 0.0);
        let unscaled =
            if is_posed_box { 1.5 * longer(self.body(slot).rect.size().map(to_px)) } else { look.clip_set.reach };
        self.animation.reach = self.animation.reach.max(unscaled * longer(look.scale) + longer(look.offset));
    }

    /// A clip of the same name goes on where it was, as when a hero grows in mid-stride.
    fn set_sprite(&mut self, slot: Slot, name: Option<&Arc<str>>) {
        let clip_set = Arc::clone(name.and_then(|name| self.animation.clip_sets.get(name)).unwrap_or(&PLAIN.clip_set));
        self.look_mut(slot).sprite = name.cloned();
        if Arc::ptr_eq(&clip_set, &self.look(slot).clip_set) {
            return;
        }
        let (now, was) = (self.animation.now(self.look(slot)), self.animation.playhead(self.look(slot)));
        let look = self.look_mut(slot);
        let old = std::mem::replace(&mut look.clip_set, clip_set);
        let kept = match old.clips.get(was.clip) {
            Some(clip) => look.clip_set.position(&clip.name),
            None => look.clip_set.clips.is_empty().then_some(0),
        };
        if let Some(clip) = kept {
            look.playhead = Playhead { clip, step: was.step.min(look.steps(clip) - 1), ..was };
            look.since = look.since.max(now);
        } else {
            self.start(slot, Playhead::default());
        }
        if let Some(missing) = self.look_mut(slot).missing_clip.take() {
            self.set_clip(slot, Some(&missing));
        }
    }

    fn set_clip(&mut self, slot: Slot, name: Option<&Arc<str>>) {
        match name.map_or(Some(0), |name| self.look(slot).clip_set.position(name)) {
            Some(clip) => self.play_clip(slot, clip, false),
            None => {
                self.look_mut(slot).missing_clip = name.cloned();
                self.animation.missing_clips.push(self.handle(slot));
            }
        }
    }
}
