//! Random play of a small game, and what must hold for any of it.

use super::scene_text::Ending;
use super::{Bounds, Excerpt, Playhead, Recording, Replay, Step, Timeline};
use crate::assets::{Change, Files};
use crate::game::Game;
use crate::saves::{Disk, Saves};
use crate::sim::input::Controls;
use proptest::prelude::*;
use std::path::Path;

const SCRIPT: &str = "scripts/game.lua";

pub fn meadow() -> Files {
    Files::open(&Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/cli/fixtures/meadow")).unwrap()
}

/// The meadow's file at `path`, with `from` replaced.
pub fn edit(path: &str, from: &str, to: &str) -> Change {
    let text = meadow().text(path).unwrap();
    assert!(text.contains(from), "{from}");
    Change { path: path.to_owned(), bytes: Some(text.replace(from, to).as_bytes().into()) }
}

#[derive(Clone, Debug)]
enum Move {
    Set {
        player: usize,
        action: &'static str,
        down: bool,
    },
    /// A stick, and the pointer with it.
    Tilt(i8),
    Wait(usize),
    /// As for [`edit`].
    Edit([&'static str; 3]),
    /// Back to this share of the way, in hundredths.
    Rewind(usize),
}

fn input() -> impl Strategy<Value = Move> {
    let action = prop::sample::select(vec!["left", "right", "right", "jump", "jump", "attack", "pause"]);
    let player = prop::sample::select(vec![0, 0, 0, 1]);
    let set = (player, action, any::<bool>()).prop_map(|(player, action, down)| Move::Set { player, action, down });
    prop_oneof![2 => set, 1 => (1..16usize).prop_map(Move::Wait)]
}

fn any_move() -> impl Strategy<Value = Move> {
    let edit = prop::sample::select(vec![
        [SCRIPT, "jump = 260", "jump = 330"],
        [SCRIPT, "speed = 90", "speed = 140, hits = { 'new group' }"],
        [SCRIPT, "beats % 5", "beats % 4"],
        [SCRIPT, "game.coins = 0", "this is not Lua"],
        [SCRIPT, "\"west\" or \"east\"", "\"west\" or \"west\""],
        ["content/levels/west.txt", "#.P.o..", "#.P.om#"],
        ["content/levels/east.txt", "P", "?"],
        ["content/levels/east.txt", "o.o", "ooo"],
        ["content/game.yaml", "start: west", "start: west\ngravity: 700"],
    ]);
    let lava = Just(Move::Set { player: 0, action: "down", down: true });
    prop_oneof![30 => input(), 4 => edit.prop_map(Move::Edit), 1 => (0..100usize).prop_map(Move::Rewind), 1 => lava, 2 => any::<i8>().prop_map(Move::Tilt)]
}

struct Played {
    game: Game,
    timeline: Timeline,
    /// By position.
    hashes: Vec<u64>,
}

fn play(seed: i64, moves: &[Move], recording: Option<&Path>) -> Played {
    let (mut game, disk) = (Game::new(meadow(), Saves::new(), seed).unwrap(), Disk::default());
    game.begin(None, seed, &disk).unwrap();
    let (mut timeline, mut controls) =
        (Timeline::begin(*game.take_output().start.unwrap(), &game), Controls::default());
    timeline.keep_snapshots();
    recording.into_iter().for_each(|path| timeline.record_to(path, &game).unwrap());
    let mut hashes = vec![game.hash().unwrap()];
    for next in moves.iter().chain([&Move::Wait(3)]) {
        match *next {
            Move::Set { player, action, down } => {
                let action = game.content().settings.actions.iter().position(|known| known.name == action);
                controls.set(player, action.unwrap(), down);
            }
            Move::Tilt(tilt) => {
                let analog = &mut controls.pending.analog;
                (analog.axes[1][2], analog.pointer) = (tilt, Some([tilt.into(), 7]));
            }
            Move::Wait(ticks) => (0..ticks).for_each(|_| {
                timeline.play(&mut game, controls.sample(), &disk).0.ok();
                hashes.push(game.hash().unwrap());
                // Left to the clock, so short a play might get none.
                let end = timeline.end();
                timeline.snapshots.iter_mut().filter(|_| end % 37 == 0).for_each(|it| it.take(&game, end));
            }),
            Move::Edit([path, from, to]) => drop(timeline.reload(&mut game, &[edit(path, from, to)], &disk)),
            Move::Rewind(share) => {
                let position = timeline.end() * share / 100;
                let near = timeline.take_back(&mut Some(game), position);
                game = near.unwrap_or_else(|| rebuilt(&timeline, position)).game;
                assert_eq!(game.hash().unwrap(), hashes[position]);
                timeline.cut(position, &game);
                hashes.truncate(position + 1);
            }
        }
    }
    timeline.finish(&game).unwrap();
    Played { game, timeline, hashes }
}

fn steps_from(timeline: &Timeline, position: usize) -> Vec<Step> {
    timeline.steps_from(position).cloned().collect()
}

fn rebuilt(timeline: &Timeline, position: usize) -> Playhead {
    let mut playhead = Playhead::before(timeline, position).unwrap();
    assert!(playhead.seek(timeline, position, &|| true));
    playhead
}

/// The hash at its end.
fn replayed(bytes: &[u8], folder: &Files) -> Result<u64, String> {
    let mut recording = Recording::read("run.rec", bytes).map_err(|problem| problem.to_string())?;
    let files = recording.fit_to(folder).unwrap();
    let (game, _) = Game::from_start(&recording.start, files).map_err(|problem| problem.to_string())?;
    let mut replay = Replay::new(&recording, game);
    while !replay.is_over() {
        replay.advance().0.map_err(|difference| difference.to_string())?;
    }
    Ok(replay.game.hash().unwrap())
}

fn record(seed: i64, moves: &[Move]) -> (Played, Vec<u8>) {
    let file = tempfile::NamedTempFile::new().unwrap();
    (play(seed, moves, Some(file.path())), std::fs::read(&file).unwrap())
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 10, max_shrink_iters: 200, ..crate::proptests::repeatable() })]

    #[test]
    fn rewinding_to_any_tick_and_replaying_gives_the_hash_of_straight_play(
        seed in any::<i64>(),
        moves in prop::collection::vec(any_move(), 20..90),
        moments in prop::collection::vec(any::<prop::sample::Index>(), 2),
    ) {
        let Played { timeline, hashes, .. } = play(seed, &moves, None);
        let starts = timeline.checkpoints().map(|checkpoint| checkpoint.position);
        for position in moments.iter().map(|moment| moment.index(hashes.len())).chain(starts) {
            let mut playhead = rebuilt(&timeline, position);
            prop_assert_eq!(playhead.game.hash().unwrap(), hashes[position], "rebuilt at {}", position);
            while playhead.position < timeline.end().min(position + 40) {
                playhead.advance(&timeline);
                prop_assert_eq!(playhead.game.hash().unwrap(), hashes[playhead.position], "at {}", playhead.position);
            }
            prop_assert_eq!(playhead.strayed_at, None);
        }
    }

    #[test]
    fn a_recording_replays_in_the_folder_as_it_was_or_as_it_was_left(
        seed in any::<i64>(),
        moves in prop::collection::vec(any_move(), 20..90),
    ) {
        let (played, bytes) = record(seed, &moves);
        let inputs = |steps: &[Step]| steps.iter().map(|step| step.input.frame).collect::<Vec<_>>();
        prop_assert_eq!(inputs(&Recording::read("run.rec", &bytes).unwrap().steps), inputs(&steps_from(&played.timeline, 0)));
        for folder in [meadow(), played.game.edits().latest] {
            prop_assert_eq!(replayed(&bytes, &folder), Ok(played.game.hash().unwrap()));
        }
    }

    #[test]
    fn any_level_of_any_play_makes_a_scene_that_passes(
        seed in any::<i64>(),
        moves in prop::collection::vec(input(), 20..90),
        level in any::<prop::sample::Index>(),
    ) {
        let timeline = play(seed, &moves, None).timeline;
        let checkpoint = *level.get(&timeline.checkpoints().collect::<Vec<_>>());
        let excerpt = Excerpt { start: &checkpoint.start, steps: &steps_from(&timeline, checkpoint.position), with_positions: true };
        prop_assert_eq!(excerpt.to_scene("a \"name\"", &meadow()).map(|written| written.ending), Ok(Ending::AsPlayed));
    }

    #[test]
    fn a_cut_recording_plays_as_far_as_it_goes_and_a_damaged_one_never_panics(
        moves in prop::collection::vec(input(), 20..40),
        place in any::<prop::sample::Index>(),
        byte in prop::sample::select(b"09-\"[{\n\0\xff".to_vec()),
    ) {
        let (played, mut bytes) = record(0, &moves);
        let place = place.index(bytes.len() - 1);
        match Recording::read("run.rec", &bytes[..place]) {
            Ok(recording) => {
                prop_assert!(recording.is_truncated);
                prop_assert_eq!(replayed(&bytes[..place], &meadow()), Ok(played.hashes[recording.steps.len()]));
            }
            Err(_) => prop_assert!(bytes[..place].iter().filter(|&&byte| byte == b'\n').count() < 3),
        }
        bytes[place] = byte;
        replayed(&bytes, &meadow()).ok();
    }
}

#[test]
fn a_file_edited_since_it_was_saved_in_play_stands_in_for_its_last_version() {
    let run = Move::Set { player: 0, action: "right", down: true };
    let (_, bytes) =
        record(0, &[run, Move::Wait(10), Move::Edit([SCRIPT, "speed = 90", "speed = 100"]), Move::Wait(5)]);
    let folder = meadow().changed(&[edit(SCRIPT, "speed = 90", "speed = 110")]).unwrap();
    assert!(replayed(&bytes, &folder).unwrap_err().contains("at tick 11 "));
}

#[test]
fn a_replay_meets_the_same_failed_write_with_no_disk() {
    let files = Files::from_memory([(SCRIPT, "on('update', function() print(save.write(world.tick, {})) end)")]);
    let in_the_way = tempfile::NamedTempFile::new().unwrap();
    let broken = Disk { folder: Some(in_the_way.path().join("saves").into()), ..Disk::default() };
    let mut game = Game::loaded(files.clone()).unwrap();
    let mut timeline = Timeline::begin(*game.take_output().start.unwrap(), &game);
    let played = [broken, Disk::default()].map(|disk| timeline.play(&mut game, Default::default(), &disk).1.printed);
    assert!(played[0].starts_with("false\tcannot write") && played[1] == "true\n", "{played:?}");
    let mut again = Game::loaded(files).unwrap();
    assert_eq!([0, 1].map(|index| timeline.steps[index].apply(&mut again).1.printed), played);
}

#[test]
fn past_its_bounds_it_forgets_the_oldest_levels_and_the_rest_still_replay() {
    let script = "on('level_start', function() game.text = ('x'):rep(10000) end)
        on('update', function() if world.tick == 10 and not game.stays then world.load('a') end end)";
    let files = Files::from_memory([(SCRIPT, script), ("content/levels/a.txt", ".")]);
    let (mut game, disk) = (Game::new(files.clone(), Saves::new(), 0).unwrap(), Disk::default());
    game.begin(None, 0, &disk).unwrap();
    let mut timeline = Timeline::begin(*game.take_output().start.unwrap(), &game);
    timeline.bounds = Bounds { starts: 35_000, steps: 100_000 };
    let play = |timeline: &mut Timeline, game: &mut Game, ticks| {
        (0..ticks).for_each(|_| timeline.play(game, Default::default(), &disk).0.unwrap());
        (timeline.first(), timeline.end())
    };
    assert_eq!(play(&mut timeline, &mut game, 105), (70, 105));
    assert_eq!(rebuilt(&timeline, 105).game.hash(), game.hash());
    assert_eq!(replayed(&timeline.to_recording(&game).unwrap(), &files), Ok(game.hash().unwrap()));
    assert!(Playhead::before(&timeline, 69).is_err());

    let large = Change { path: "content/notes.bin".into(), bytes: Some(vec![0; 100_000].into()) };
    timeline.reload(&mut game, &[large], &disk).0.unwrap();
    assert_eq!(play(&mut timeline, &mut game, 2), (107, 107), "one level is over the bound");
    assert_eq!(play(&mut timeline, &mut game, 8), (110, 115), "and the next begins afresh");
    assert_eq!(rebuilt(&timeline, 115).game.hash(), game.hash());
}

#[test]
fn a_write_that_fails_as_a_level_starts_fails_again_from_that_start() {
    let script = "on('level_start', function() game.kept = save.write(1, {}) end)
        on('update', function() if world.tick == 2 then save.delete(2) world.load('a') end end)";
    let files = Files::from_memory([(SCRIPT, script), ("content/levels/a.txt", ".")]);
    let in_the_way = tempfile::NamedTempFile::new().unwrap();
    let disk = Disk { folder: Some(in_the_way.path().join("saves").into()), ..Disk::default() };
    let mut game = Game::new(files.clone(), Saves::new(), 0).unwrap();
    game.begin(None, 0, &disk).unwrap();
    let mut timeline = Timeline::begin(*game.take_output().start.unwrap(), &game);
    (0..3).for_each(|_| timeline.play(&mut game, Default::default(), &disk).0.unwrap());
    assert_eq!(rebuilt(&timeline, 3).game.hash(), game.hash());
    assert_eq!(replayed(&timeline.to_recording(&game).unwrap(), &files), Ok(game.hash().unwrap()));
}

#[test]
fn snapshots_keep_to_the_room_that_ticks_leave_and_the_newest_stays() {
    let Played { mut game, mut timeline, .. } = play(0, &[Move::Wait(400)], None);
    let size = game.snapshot_size();
    timeline.bounds = Bounds { starts: timeline.start_bytes, steps: timeline.step_bytes + 7 * size / 2 };
    timeline.thin_snapshots();
    assert!((2 * size..=7 * size / 2).contains(&timeline.bytes_of_snapshots()));
    assert!(timeline.snapshots.as_mut().unwrap().go_back(&mut game, 403) >= Some(370));
}
