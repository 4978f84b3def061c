//! The calls of a scene's `t` that give input, and play ticks with it.

use super::controls::Methods;
use super::watching;
use crate::base::{Data, spelling};
use crate::game::{Entry, Game, LevelSource};
use crate::level::pressed_by;
use crate::saves::Disk;
use crate::script::api::Args;
use crate::script::data;
use crate::script::errors::refuse;
use crate::sim::input::{Controls, Device, InputFrame, MAX_ACTIONS, PLAYERS, PadAxis, PadKind, Side, keys};
use crate::sim::world::Range;
use std::cell::RefCell;
use std::rc::Rc;

#[derive(Default)]
struct Hands {
    controls: Controls,
    /// By player: the actions that the scene holds by name, and those that its sticks and triggers press.
    named: [u64; PLAYERS],
    pushed: [u64; PLAYERS],
    /// What `t:press` holds until the end of the next tick, by player and action.
    tapped: Vec<(usize, usize)>,
}

impl Hands {
    fn set(&mut self, player: usize, action: usize, down: bool) {
        self.named[player] = self.named[player] & !(1 << action) | u64::from(down) << action;
        self.controls.set(player, action, down || self.pushed[player] >> action & 1 == 1);
    }

    /// As on a real pad, this also presses the actions that are bound to an axis's ends.
    fn tilt(&mut self, game: &Game, player: usize, tilts: &[(PadAxis, f64)]) {
        let analog = &mut self.controls.pending.analog;
        tilts.iter().for_each(|&(axis, tilt)| analog.set_tilt(player, axis, tilt));
        analog.use_pad(player);
        self.pushed[player] = pressed_by(&game.actions(), player, analog.pushed(player));
        (0..MAX_ACTIONS).for_each(|action| self.set(player, action, self.named[player] >> action & 1 == 1));
    }

    fn next_tick(&mut self) -> InputFrame {
        let input = self.controls.sample();
        std::mem::take(&mut self.tapped).into_iter().for_each(|(player, action)| self.set(player, action, false));
        input
    }
}

/// Enters a level as play did.
fn entry_of(start: &Data, hands: &mut Hands) -> mlua::Result<Entry> {
    let usage = || refuse("t:load: start must be a table of whole numbers, such as { seed = 7, next_id = 40 }");
    let entries = match start {
        Data::Map(entries) => &entries[..],
        Data::List(items) if items.is_empty() => &[],
        _ => return usage(),
    };
    let (mut seed, mut next_id) = (None, 0);
    for entry in entries {
        let (Data::Text(key), &Data::Integer(value)) = (&entry.0, &entry.1) else { return usage() };
        match key.as_str() {
            "seed" => seed = Some(value),
            "next_id" => next_id = value.clamp(0, 1 << 53) as u64,
            _ => return refuse(format!("t:load: {}", spelling::unknown("key of start", key, ["seed", "next_id"]))),
        }
    }
    Ok(Entry { seed, next_id, input: Some(hands.controls.sample().held()), ..Entry::default() })
}

pub(super) fn install(t: &Methods, solver: &Methods) -> mlua::Result<()> {
    let hands = Rc::new(RefCell::new(Hands::default()));
    for (name, down, tap) in [("hold", true, false), ("release", false, false), ("press", true, true)] {
        let hands = hands.clone();
        t.add(name, move |_, args| {
            let (action, player) = (args.action()?, args.optional(Args::player)?.unwrap_or(0));
            let mut hands = hands.borrow_mut();
            hands.tapped.retain(|&other| other != (player, action));
            if tap {
                hands.tapped.push((player, action));
                // Pressing on two ticks running is two presses.
                hands.set(player, action, false);
            }
            hands.set(player, action, down);
            Ok(())
        })?;
    }
    install_devices(t, &hands)?;
    let held = hands.clone();
    solver.add("let_go", move |_, _| {
        held.take();
        Ok(())
    })?;
    let held = hands.clone();
    t.add("load", move |game, args| {
        let (name, arguments) = (args.text("name")?, data::from_lua(&args.any(), "t:load: args")?);
        let entry = match data::from_lua(&args.any(), "t:load: start")? {
            Data::Nil => Entry::default(),
            start => entry_of(&start, &mut held.borrow_mut())?,
        };
        Ok(game.start_level(LevelSource::Named(name), Entry { args: arguments, ..entry })?)
    })?;
    let held = hands.clone();
    t.add("key", move |game, args| {
        let key = keys::canonical(&args.text("name")?).or_else(|cause| refuse(format!("t:key: {cause}")))?;
        let pending = &mut held.borrow_mut().controls.pending.key;
        if !game.wants_key() || pending.is_some() {
            return refuse("t:key: no input.capture is waiting for a key; for an action, use t:press");
        }
        *pending = Some(key);
        Ok(())
    })?;
    t.add("step", move |game, args| {
        for _ in 0..args.optional(|args| args.number("n", Range::Whole))?.map_or(1, |ticks| ticks as u64) {
            let input = hands.borrow_mut().next_tick();
            watching::show_onlooker(args.lua, game)?;
            game.tick(input, &Disk::default())?;
        }
        Ok(())
    })
}

fn install_devices(t: &Methods, hands: &Rc<RefCell<Hands>>) -> mlua::Result<()> {
    type Call = fn(&mut Hands, &Game, &mut Args) -> mlua::Result<()>;
    fn player(args: &mut Args) -> mlua::Result<usize> {
        Ok(args.optional(Args::player)?.unwrap_or(0))
    }
    let calls: [(&str, Call); 6] = [
        ("stick", |hands, game, args| {
            let [across, down] = args.choice("side", &Side::NAMED)?.stick();
            let tilts = [(across, args.between("x", -1.0, 1.0)?), (down, args.between("y", -1.0, 1.0)?)];
            player(args).map(|player| hands.tilt(game, player, &tilts))
        }),
        ("trigger", |hands, game, args| {
            let tilt = (args.choice("side", &Side::NAMED)?.trigger(), args.between("value", 0.0, 1.0)?);
            player(args).map(|player| hands.tilt(game, player, &[tilt]))
        }),
        ("mouse", |hands, _, args| {
            let (point, analog) = (args.position("x", "y")?, &mut hands.controls.pending.analog);
            (analog.pointer, analog.devices[0]) = (Some([point.x, point.y].map(|px| px.floor() as i16)), Device::Mouse);
            Ok(())
        }),
        ("type", |hands, _, args| {
            hands.controls.pending.analog.devices[0] = Device::Keyboard;
            args.text("text").map(|text| hands.controls.typing.extend(text.chars()))
        }),
        ("device", |hands, _, args| {
            let device = args.choice("device", &Device::NAMED)?;
            player(args).map(|player| hands.controls.pending.analog.devices[player] = device)
        }),
        ("pad", |hands, _, args| {
            let kind = args.optional(|args| args.choice("kind", &PadKind::NAMED))?;
            player(args).map(|player| hands.controls.pending.analog.pads[player] = kind)
        }),
    ];
    for (name, call) in calls {
        let hands = hands.clone();
        t.add(name, move |game, args| call(&mut hands.borrow_mut(), game, args))?;
    }
    Ok(())
}
