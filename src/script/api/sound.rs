//! The `sound` table.

use super::Access::{Always, Changes};
use super::options::{Options, between, choice, named};
use super::{Args, Library};
use crate::script::errors::refuse;
use crate::sim::world::Range;
use crate::sound::{Bus, Request, Tone, VoiceId};
use mlua::{Lua, Table, Value};

const LOUDEST: f64 = 16.0;
/// Where a voice's table keeps its id and its tone.
const VOICE: &str = "voice";

struct Voice {
    table: Table,
    id: VoiceId,
    tone: Tone,
}

impl Voice {
    fn write(&self, lua: &Lua) -> mlua::Result<()> {
        let Tone { volume, pitch, pan } = self.tone;
        self.table
            .raw_set(VOICE, lua.create_sequence_from([self.id.0 as f64, volume.into(), pitch.into(), pan.into()])?)
    }

    fn read(table: Table) -> Option<Voice> {
        let [id, volume, pitch, pan]: [f64; 4] = table.raw_get(VOICE).ok()?;
        let tone = Tone { volume: volume as f32, pitch: pitch as f32, pan: pan as f32 };
        Some(Voice { table, id: VoiceId(id as u64), tone })
    }
}

pub fn install(sound: &Library) -> mlua::Result<()> {
    let voices = Library::within(sound.lua, sound.host, "voice:", sound.lua.create_table()?)?;
    install_voices(&voices)?;
    let metatable = sound.lua.create_table_from([("__index", voices.functions)])?;
    metatable.raw_set("__metatable", "voice")?;
    sound.host.tables.engine.raw_set("voice_metatable", metatable)?;

    sound.function("play", Changes, |args: &mut Args| {
        let (request, options) = (args.request()?, args.options(&["volume", "pitch", "pan", "loop", "bus"])?);
        let tone = tone(&options, request.tone)?;
        let bus = options.choice("bus", &Bus::NAMED)?.unwrap_or(request.bus);
        let loop_start = (options.flag("loop")? == Some(true)).then_some(0.0);
        let id = args.state.jukebox.borrow_mut().play(Request { tone, bus, loop_start, ..request });
        let voice = Voice { table: args.lua.create_table()?, id, tone };
        voice.write(args.lua)?;
        voice.table.set_metatable(args.host.tables.engine.raw_get("voice_metatable")?)?;
        Ok(voice.table)
    })?;
    sound.function("music", Changes, |args: &mut Args| {
        let (request, options) =
            (args.optional(Args::request)?, args.options(&["fade", "volume", "loop", "loop_start"])?);
        let fade = options.number("fade", Range::NotNegative)?.unwrap_or(0.0) as f32;
        let loops = options.flag("loop")? != Some(false);
        let music = |request: Request| -> mlua::Result<Request> {
            let start = options.between("loop_start", 0.0, request.sound.seconds())?.unwrap_or(0.0);
            let (tone, loop_start) = (tone(&options, request.tone)?, loops.then_some(start));
            Ok(Request { bus: Bus::Music, tone, loop_start, fade, ..request })
        };
        let music = request.map(music).transpose()?;
        args.state.jukebox.borrow_mut().set_music(music, fade);
        Ok(())
    })?;
    sound.function("volume", Always, |args: &mut Args| {
        let bus = args.take("bus", |value| choice(value, "bus", &Bus::NAMED))?;
        // Steps of a tenth add up to a little over 1, or under 0.
        if let Some(volume) = args.optional(|args| args.take("value", |value| between(value, -1.0, 2.0)))? {
            Changes.check(args.host, args.name)?;
            args.state.jukebox.borrow_mut().set_volume(bus, volume.clamp(0.0, 1.0));
        }
        Ok(args.state.jukebox.borrow().volume(bus))
    })
}

fn install_voices(voices: &Library) -> mlua::Result<()> {
    voices.function("stop", Changes, |args: &mut Args| {
        let (voice, fade) = (args.voice()?, args.optional(|args| args.number("fade", Range::NotNegative))?);
        args.state.jukebox.borrow_mut().stop(voice.id, fade.unwrap_or(0.0) as f32);
        Ok(())
    })?;
    voices.function("set", Changes, |args: &mut Args| {
        let mut voice = args.voice()?;
        voice.tone = tone(&args.options(&["volume", "pitch", "pan"])?, voice.tone)?;
        args.state.jukebox.borrow_mut().change(voice.id, voice.tone);
        voice.write(args.lua)
    })
}

fn tone(options: &Options, was: Tone) -> mlua::Result<Tone> {
    let take = |key, least, most, was| options.between(key, least, most).map(|it| it.map_or(was, |it| it as f32));
    Ok(Tone {
        volume: take("volume", 0.0, LOUDEST, was.volume)?,
        pitch: take("pitch", 0.01, 100.0, was.pitch)?,
        // Often worked out from a position, which may be off the screen.
        pan: options.number("pan", Range::Finite)?.map_or(was.pan, |pan| pan.clamp(-1.0, 1.0) as f32),
    })
}

impl Args<'_> {
    /// A sound's name, as a request to play it once.
    fn request(&mut self) -> mlua::Result<Request> {
        let sounds = self.state.content().sounds.clone();
        let request = |name: &str| Ok(Request::once(name.into(), sounds.find(name)?.clone()));
        self.take("name", |value| named(value, request))
    }

    fn voice(&mut self) -> mlua::Result<Voice> {
        let voice = if let Value::Table(table) = self.any() { Voice::read(table) } else { None };
        voice.map_or_else(|| refuse(format!("{} is a method: call it with a colon", self.name)), Ok)
    }
}
