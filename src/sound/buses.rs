//! Buses: groups of sounds that share a volume.

use std::collections::BTreeMap;
use std::sync::Arc;

use crate::base::spelling;

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Bus {
    Master,
    Effects,
    Music,
    /// One that `game.yaml` lists.
    Own(Arc<str>),
}

impl Bus {
    const BUILT_IN: [(&str, Bus); 3] = [("master", Bus::Master), ("effects", Bus::Effects), ("music", Bus::Music)];

    /// `own` are the buses that `game.yaml` lists.
    pub fn find(name: &str, own: &[String]) -> Result<Bus, String> {
        if let Some((_, bus)) = Bus::BUILT_IN.iter().find(|(other, _)| *other == name) {
            return Ok(bus.clone());
        } else if own.iter().any(|other| other == name) {
            return Ok(Bus::Own(name.into()));
        }
        let names = Bus::BUILT_IN.iter().map(|(name, _)| *name).chain(own.iter().map(String::as_str));
        Err(spelling::unknown("bus", name, names) + "; a game lists its own under \"buses\" in content/game.yaml")
    }
}

/// Each from 0 to 1.
#[derive(Clone, Debug, PartialEq)]
pub struct Volumes {
    /// Master, effects and music.
    pub built_in: [f64; 3],
    /// The volumes of the game's own buses. One that has not been set is at 1.
    pub own: Arc<BTreeMap<String, f64>>,
}

impl Default for Volumes {
    fn default() -> Volumes {
        Volumes { built_in: [1.0; 3], own: Arc::default() }
    }
}

impl Volumes {
    /// From a file, which may hold any numbers.
    pub fn clamped(built_in: [f64; 3], mut own: BTreeMap<String, f64>) -> Volumes {
        own.values_mut().for_each(|volume| *volume = volume.clamp(0.0, 1.0));
        Volumes { built_in: built_in.map(|volume| volume.clamp(0.0, 1.0)), own: Arc::new(own) }
    }

    pub fn get(&self, bus: &Bus) -> f64 {
        match bus {
            Bus::Master => self.built_in[0],
            Bus::Effects => self.built_in[1],
            Bus::Music => self.built_in[2],
            Bus::Own(name) => self.own.get(&**name).copied().unwrap_or(1.0),
        }
    }

    pub fn set(&mut self, bus: &Bus, volume: f64) {
        match bus {
            Bus::Master => self.built_in[0] = volume,
            Bus::Effects => self.built_in[1] = volume,
            Bus::Music => self.built_in[2] = volume,
            Bus::Own(name) => _ = Arc::make_mut(&mut self.own).insert(name.to_string(), volume),
        }
    }

    /// How loud a sound on `bus` comes out: every other bus goes through the master.
    pub(super) fn heard(&self, bus: &Bus) -> f64 {
        self.get(&Bus::Master) * if *bus == Bus::Master { 1.0 } else { self.get(bus) }
    }
}
