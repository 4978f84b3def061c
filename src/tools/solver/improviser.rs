//! Random input that holds keys as a hand does, and learns which of them lead to new ground.

use super::keys::{Keys, STICK_AXES, axis_keys, ever_down};
use crate::base::geometry::Scatter;
use crate::level::Action;

/// The engine's own actions that nobody holds together.
const OPPOSITES: [[&str; 2]; 2] = [["left", "right"], ["up", "down"]];

// How often a stretch of play starts with a wait, keeps a key that was held, and takes a step the other way.
const WAITS: f64 = 0.1;
const KEEPS: f64 = 0.75;
const TURNS: f64 = 0.25;
/// A key is in at least this share of the stretches, however little it has found.
const LEAST_SHARE: f64 = 0.3;

/// A key, or two opposite ones.
struct Control {
    keys: Vec<Keys>,
    /// Without it and with it: how many stretches were played, and how many of those found new ground.
    record: [(f64, f64); 2],
}

pub struct Improviser {
    controls: Vec<Control>,
}

/// Short lengths are as likely as long ones: as many fall between 4 and 8 as between 32 and 64.
fn length(dice: &mut Scatter, least: f64, most: f64) -> usize {
    libm::exp(dice.between(libm::log(least), libm::log(most))) as usize
}

fn chance(dice: &mut Scatter, share: f64) -> bool {
    dice.between(0.0, 1.0) < share
}

impl Improviser {
    /// Presses the `wanted` actions, or else all but `pause`.
    pub fn new(actions: &[Action], wanted: Option<&[String]>) -> Improviser {
        let is_wanted = |name: &str| wanted.map_or(name != "pause", |wanted| wanted.iter().any(|it| it == name));
        let key = |name: &str| Some(1 << actions.iter().position(|it| it.name == name).filter(|_| is_wanted(name))?);
        let mut improviser = Improviser { controls: Vec::new() };
        OPPOSITES.iter().for_each(|pair| improviser.add(pair.iter().filter_map(|name| key(name)).collect()));
        actions.iter().for_each(|action| improviser.add(Vec::from_iter(key(&action.name))));
        improviser
    }

    fn add(&mut self, keys: Vec<Keys>) {
        if keys.first().is_some_and(|first| !self.controls.iter().any(|known| known.keys.contains(first))) {
            self.controls.push(Control { keys, record: [(6.0, 1.0), (6.0, 2.0)] });
        }
    }

    /// Adds the pad's axes that the game has been seen to read, a bit for each.
    pub fn add_axes(&mut self, read: u8) {
        for axis in (0..8).filter(|axis| read >> axis & 1 == 1) {
            self.add(axis_keys(axis)[usize::from(axis >= STICK_AXES)..].to_vec());
        }
    }

    pub fn learn(&mut self, played: &[Keys], found_ground: bool) {
        let used = ever_down(played);
        for Control { keys, record } in &mut self.controls {
            let (tries, finds) = &mut record[usize::from(keys.iter().any(|key| used & key != 0))];
            (*tries, *finds) = (*tries + 1.0, *finds + f64::from(u8::from(found_ground)));
        }
    }

    /// Makes `ticks` ticks of input. `held` is what was down in the tick before.
    pub fn play(&self, dice: &mut Scatter, held: Keys, ticks: usize) -> Vec<Keys> {
        let mut played = vec![0; ticks];
        let wait = if chance(dice, WAITS) { length(dice, 4.0, ticks as f64) } else { 0 };
        for Control { keys, record } in &self.controls {
            let [without, with] = record.map(|(tries, finds)| (finds / tries) * (finds / tries));
            if !chance(dice, (with / (with + without)).clamp(LEAST_SHARE, 0.95)) {
                continue;
            }
            let kept = keys.iter().position(|key| held & key != 0).filter(|_| chance(dice, KEEPS));
            let favourite = kept.unwrap_or(dice.next() as usize % keys.len());
            // A direction is mostly held, and a button as often down as up.
            let (longest_down, longest_up) = if keys.len() == 2 { (200.0, 16.0) } else { (80.0, 40.0) };
            let longest = [length(dice, 3.0, longest_up), length(dice, 8.0, longest_down)];
            let (mut tick, mut is_down) =
                (wait, kept.is_some() || chance(dice, if keys.len() == 2 { 0.8 } else { 0.4 }));
            while tick < ticks {
                let end = ticks.min(tick + 1 + dice.next() as usize % longest[usize::from(is_down)]);
                let turns = tick > wait && chance(dice, TURNS);
                let key = if is_down { keys[(favourite + usize::from(turns)) % keys.len()] } else { 0 };
                played[tick..end].iter_mut().for_each(|keys| *keys |= key);
                (tick, is_down) = (end, !is_down);
            }
        }
        played
    }
}
