//! The `sound` table.

use super::Access::{Always, Changes};
use super::options::{Options, between, named};
use super::{Args, Library};
use crate::script::errors::refuse;
use crate::script::values::Unfit;
use crate::sim::world::Range;
use crate::sound::{Adjustment, Bus, Looping, Request, VoiceId};
use mlua::{Table, Value};

const LOUDEST: f64 = 16.0;
/// Where a voice's table keeps its id.
const VOICE: &str = "voice";
const PLAY_OPTIONS: [&str; 7] = ["volume", "pitch", "pan", "loop", "loop_start", "loop_end", "bus"];
const MUSIC_OPTIONS: [&str; 5] = ["fade", "volume", "loop", "loop_start", "loop_end"];

pub fn install(sound: &Library) -> mlua::Result<()> {
    let voices = Library::within(sound.lua, sound.host, "voice:", sound.lua.create_table()?)?;
    install_voices(&voices)?;
    let metatable = sound.lua.create_table_from([("__index", voices.functions)])?;
    metatable.raw_set("__metatable", "voice")?;
    sound.host.tables.engine.raw_set("voice_metatable", metatable)?;

    sound.function("play", Changes, |args: &mut Args| {
        let (request, options) = (args.request()?, args.options(&PLAY_OPTIONS)?);
        let bus = options.take("bus", |value| args.find_bus(value))?.unwrap_or(Bus::Effects);
        let loops = options.flag("loop")? == Some(true);
        for key in ["loop_start", "loop_end"].into_iter().filter(|_| !loops) {
            options.take::<()>(key, |_| Err(Unfit::Because("it needs loop = true".into())))?;
        }
        let request = Request { bus, ..with_options(request, &options, loops)? };
        let id = args.state.jukebox.borrow_mut().play(request);
        args.voice_to_lua(id)
    })?;
    sound.function("music", Changes, |args: &mut Args| {
        let (request, options) = (args.optional(Args::request)?, args.options(&MUSIC_OPTIONS)?);
        let fade = options.number("fade", Range::NotNegative)?.unwrap_or(0.0) as f32;
        let loops = options.flag("loop")? != Some(false);
        let music =
            request.map(|it| with_options(Request { bus: Bus::Music, fade, ..it }, &options, loops)).transpose()?;
        let id = args.state.jukebox.borrow_mut().set_music(music, fade);
        id.map(|id| args.voice_to_lua(id)).transpose()
    })?;
    sound.function("volume", Always, |args: &mut Args| {
        let name = args.any();
        let bus = args.find_bus(&name).or_else(|unfit| unfit.error(&format!("{}: bus", args.name), &name))?;
        // Steps of a tenth add up to a little over 1, or under 0.
        if let Some(volume) = args.optional(|args| args.take("value", |value| between(value, -1.0, 2.0)))? {
            Changes.check(args.host, args.name)?;
            args.state.jukebox.borrow_mut().sounds.volumes.set(&bus, volume.clamp(0.0, 1.0));
        }
        Ok(args.state.jukebox.borrow().sounds.volumes.get(&bus))
    })
}

fn install_voices(voices: &Library) -> mlua::Result<()> {
    voices.function("stop", Changes, |args: &mut Args| {
        let (id, fade) = (args.voice()?, args.optional(|args| args.number("fade", Range::NotNegative))?);
        args.state.jukebox.borrow_mut().stop(id, fade.unwrap_or(0.0) as f32);
        Ok(())
    })?;
    for (name, paused) in [("pause", Some(true)), ("resume", Some(false))] {
        voices.function(name, Changes, move |args: &mut Args| {
            let id = args.voice()?;
            args.state.jukebox.borrow_mut().adjust(id, Adjustment { paused, ..Adjustment::default() });
            Ok(())
        })?;
    }
    voices.function("set", Changes, |args: &mut Args| {
        let (id, adjustment) = (args.voice()?, adjustment(&args.options(&["volume", "pitch", "pan"])?)?);
        args.state.jukebox.borrow_mut().adjust(id, adjustment);
        Ok(())
    })
}

fn with_options(mut request: Request, options: &Options, loops: bool) -> mlua::Result<Request> {
    adjustment(options)?.apply(&mut request.tone);
    let seconds = request.audio.seconds();
    let start = options.between("loop_start", 0.0, seconds)?;
    let first = start.unwrap_or(0.0);
    // Editors show a sound's length rounded, perhaps up.
    let end = options.take("loop_end", |value| match between(value, first, seconds + 0.01) {
        Ok(end) if end > first => Ok(end),
        _ => Err(Unfit::Wanted(format!("a number over {first}, and up to the sound's {seconds} seconds"))),
    })?;
    Ok(Request { looping: loops.then_some(Looping { start, end }), ..request })
}

fn adjustment(options: &Options) -> mlua::Result<Adjustment> {
    let take = |key, least, most| options.between(key, least, most).map(|it| it.map(|it| it as f32));
    Ok(Adjustment {
        volume: take("volume", 0.0, LOUDEST)?,
        pitch: take("pitch", 0.01, 100.0)?,
        // Often worked out from a position, which may be off the screen.
        pan: options.number("pan", Range::Finite)?.map(|pan| pan.clamp(-1.0, 1.0) as f32),
        paused: None,
    })
}

impl Args<'_> {
    /// A sound's name, as a request to play it once.
    fn request(&mut self) -> mlua::Result<Request> {
        let sounds = self.state.content().sounds.clone();
        let request = |name: &str| {
            Ok(Request::once(name.into(), sounds.find(name)?.open().map_err(|problem| problem.to_string())?))
        };
        self.take("name", |value| named(value, request))
    }

    fn find_bus(&self, name: &Value) -> Result<Bus, Unfit> {
        named(name, |name| Bus::find(name, &self.state.content().settings.buses))
    }

    fn voice_to_lua(&self, id: VoiceId) -> mlua::Result<Table> {
        let voice = self.lua.create_table_from([(VOICE, id.0)])?;
        voice.set_metatable(self.host.tables.engine.raw_get("voice_metatable")?)?;
        Ok(voice)
    }

    fn voice(&mut self) -> mlua::Result<VoiceId> {
        let id = self.any().as_table().and_then(|table| table.raw_get(VOICE).ok());
        id.map_or_else(|| refuse(format!("{} is a method: call it with a colon", self.name)), |id| Ok(VoiceId(id)))
    }
}
