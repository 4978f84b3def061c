//! The `input` of `game.yaml`: actions, and the keys and pad buttons behind them.

use crate::assets::{Node, Value};
use crate::base::Problem;
use crate::sim::input::{MAX_ACTIONS, PLAYERS, keys};

const DEFAULTS: [(&str, &[&str]); 7] = [
    ("left", &["left", "a", "pad_left", "pad_stick_left"]),
    ("right", &["right", "d", "pad_right", "pad_stick_right"]),
    ("up", &["up", "w", "pad_up", "pad_stick_up"]),
    ("down", &["down", "s", "pad_down", "pad_stick_down"]),
    ("jump", &["space", "z", "pad_a"]),
    ("attack", &["x", "j", "pad_x"]),
    ("pause", &["escape", "p", "pad_start"]),
];

const PLAYER_KEYS: [&str; PLAYERS] = ["player_1", "player_2", "player_3", "player_4"];

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Action {
    pub name: String,
    /// For each player, names from [`keys`]. A pad button is on that player's own pad.
    pub bindings: [Vec<String>; PLAYERS],
}

impl Action {
    /// The keys go to the first player, and the pad buttons to all.
    fn bind(&mut self, names: &[&str]) {
        for (player, bindings) in self.bindings.iter_mut().enumerate() {
            let own = names.iter().filter(|name| player == 0 || keys::is_pad_button(name));
            *bindings = own.map(|name| name.to_string()).collect();
        }
    }

    /// Gives one player keys. Their pad keeps its buttons unless `names` has some.
    fn bind_player(&mut self, player: usize, names: &[&str]) {
        let keeps_pad = !names.iter().any(|name| keys::is_pad_button(name));
        self.bindings[player].retain(|name| keeps_pad && keys::is_pad_button(name));
        self.bindings[player].splice(..0, names.iter().map(|name| name.to_string()));
    }
}

pub fn defaults() -> Vec<Action> {
    let action = |(name, names): (&str, &[&str])| {
        let mut action = Action { name: name.to_owned(), bindings: Default::default() };
        action.bind(names);
        action
    };
    DEFAULTS.map(action).into()
}

/// A bit for each action that one of `names` presses for a player.
pub fn pressed_by<'a>(actions: &[Action], player: usize, names: impl Iterator<Item = &'a str>) -> u64 {
    let bits = |name: &str| -> u64 {
        let is_bound = |action: &Action| action.bindings[player].iter().any(|bound| bound == name);
        actions.iter().enumerate().map(|(bit, action)| u64::from(is_bound(action)) << bit).sum()
    };
    names.fold(0, |all, name| all | bits(name))
}

/// The default actions as `input` changes them, then its new ones.
pub fn read(input: &Node) -> Result<Vec<Action>, Problem> {
    let mut actions = defaults();
    let (shared, personal): (Vec<_>, Vec<_>) =
        input.pairs("input")?.iter().partition(|(key, _)| !key.key().starts_with("player_"));
    let mut own_keys = Vec::new();
    for (key, table) in personal {
        let player = PLAYER_KEYS.iter().position(|name| *name == key.key());
        let player = player.ok_or_else(|| key.problem("the players are player_1 to player_4"))?;
        for (action, list) in table.pairs(key.key())? {
            own_keys.push((player, action, names(list)?));
        }
    }
    // A key given to another player stops being one of the first player's defaults.
    let taken = |name: &str| own_keys.iter().any(|(player, _, names)| *player > 0 && names.contains(&name));
    for action in &mut actions {
        action.bindings[0].retain(|name| keys::is_pad_button(name) || !taken(name));
    }
    for (action, list) in shared {
        named(&mut actions, action)?.bind(&names(list)?);
    }
    for (player, action, names) in own_keys {
        named(&mut actions, action)?.bind_player(player, &names);
    }
    Ok(actions)
}

fn named<'a>(actions: &'a mut Vec<Action>, key: &Node) -> Result<&'a mut Action, Problem> {
    let index = actions.iter().position(|action| action.name == key.key()).unwrap_or(actions.len());
    if index == MAX_ACTIONS {
        return Err(key.problem(format!("the action \"{}\" is over the limit of {MAX_ACTIONS} actions", key.key())));
    } else if index == actions.len() {
        actions.push(Action { name: key.key().to_owned(), bindings: Default::default() });
    }
    Ok(&mut actions[index])
}

fn names(list: &Node) -> Result<Vec<&'static str>, Problem> {
    if let Value::Map(_) = list.value {
        return Err(list.problem("an action takes a list of keys; another player's actions go under \"player_2:\""));
    }
    let name = |item: &Node| keys::canonical(&item.text("a key")?).map_err(|message| item.problem(message));
    list.items().iter().map(name).collect()
}
