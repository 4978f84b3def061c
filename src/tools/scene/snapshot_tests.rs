//! A game that is put back to a snapshot must play on as a replay does, whatever it did meanwhile.

use super::find_scenes;
use crate::assets::Files;
use crate::base::geometry::dice::Dice;
use crate::game::{Entry, Game, LevelSource};
use crate::saves::Disk;
use crate::sim::input::{Controls, InputFrame};
use crate::tools::STACK_SIZE;
use std::path::Path;

fn open(folder: &str) -> Files {
    Files::open(&Path::new(env!("CARGO_MANIFEST_DIR")).join(folder)).unwrap()
}

fn random_input(game: &Game, ticks: usize, dice: &mut Dice) -> Vec<InputFrame> {
    let (mut controls, actions) = (Controls::default(), &game.content().settings.actions);
    let mut next = || {
        let action = dice.roll() as usize % actions.len();
        if dice.one_in(3) && actions[action].name != "pause" {
            controls.set(0, action, actions[action].name == "right" || dice.one_in(2));
        }
        controls.sample()
    };
    std::iter::repeat_with(&mut next).take(ticks).collect()
}

/// All that can be seen of one tick.
fn tick(game: &mut Game, input: InputFrame) -> String {
    let (result, output) = (game.tick(input, &Disk::default()), game.take_output());
    format!("{result:?} {} {:?} {:?}", game.quick_hash(), output.printed, game.take_started_sounds())
}

/// `start` gives the same game each time. Returns how many restores were made.
fn check(start: &dyn Fn() -> Option<Game>, ticks: usize, restores: usize, dice: &mut Dice, name: &str) -> usize {
    let (Some(mut replay), Some(mut game)) = (start(), start()) else { return 0 };
    let inputs = random_input(&game, ticks, dice);
    let seen: Vec<_> = inputs.iter().map(|&input| (tick(&mut replay, input), replay.hash())).collect();
    let mut snapshots = Vec::from_iter(game.snapshot().map(|snapshot| (0, snapshot)));
    for made in 0..restores {
        // Half of them go on from the newest, so that the whole stretch is covered.
        let index = if dice.one_in(2) { dice.roll() as usize } else { snapshots.len().wrapping_sub(1) };
        let Some((from, snapshot)) = snapshots.get(index % snapshots.len().max(1)) else { return made };
        if !game.restore(snapshot) {
            return made;
        }
        let (from, to) = (*from, ticks.min(from + 1 + dice.roll() as usize % (ticks / 8)));
        for position in from..to {
            assert_eq!(tick(&mut game, inputs[position]), seen[position].0, "{name}, tick {position} from {from}");
        }
        assert_eq!(game.hash(), seen[to - 1].1, "{name}, tick {to} from {from}");
        if to < ticks {
            snapshots.extend(game.snapshot().map(|snapshot| (to, snapshot)));
        }
        if snapshots.len() > 30 {
            snapshots.remove(dice.roll() as usize % 30);
        }
        for input in random_input(&game, dice.between(0, 10) as usize, dice) {
            tick(&mut game, input);
        }
        game.draw(false);
    }
    restores
}

/// With so many restores in each demo level, and in every `nth` scene. Returns how many were made, and were wanted.
fn check_all(ticks: usize, in_a_level: usize, nth: usize, in_a_scene: usize) -> (usize, usize) {
    let run = move || {
        let (demo, mut dice, mut made, mut wanted) = (open(""), Dice::new(1), 0, 0);
        for level in crate::level::names(&demo) {
            let start = || {
                let mut game = Game::loaded(demo.clone()).unwrap();
                game.start_level(LevelSource::Named(level.clone()), Entry::default()).unwrap();
                Some(game)
            };
            (made, wanted) = (made + check(&start, ticks, in_a_level, &mut dice, &level), wanted + in_a_level);
        }
        for files in ["", "tests/engine", "tests/engine-api2"].map(open) {
            for scene in find_scenes(&files).unwrap().0.iter().step_by(nth) {
                let steps = dice.between(0, 3) as usize;
                let start = || scene.game_after(&files, steps).filter(|game| game.world().rows() < 1000);
                let count = check(&start, 48, in_a_scene, &mut dice, &scene.name);
                (made, wanted) = (made + count, wanted + if count == 0 { 0 } else { in_a_scene });
            }
        }
        (made, wanted)
    };
    std::thread::Builder::new().stack_size(STACK_SIZE).spawn(run).unwrap().join().unwrap()
}

#[test]
fn restores_equal_a_replay() {
    let (made, wanted) = check_all(120, 12, 23, 5);
    assert!(made > 150 && made * 10 > wanted * 9, "{made} of {wanted}");
}

#[test]
#[ignore = "slow; .ci/slow runs it"]
fn a_thousand_restores_equal_a_replay() {
    let (made, wanted) = check_all(400, 60, 3, 8);
    println!("{made} restores of {wanted}");
    assert!(made >= 1000 && made * 100 > wanted * 98, "{made} of {wanted}");
}
