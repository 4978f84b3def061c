//! Time travel as the window drives it, with no window.

use super::{Command, Launch, Session};
use crate::assets::{Change, Files};
use crate::base::geometry::{Xy, to_px};
use crate::sim::input::{Controls, InputFrame};
use crate::tools::timeline::protagonist;
use crate::tools::timeline::tests::{edit, meadow};
use std::time::Duration;

const SCRIPT: &str = "scripts/game.lua";

fn scene_file(text: &str) -> Change {
    Change { path: "tests/a.lua".into(), bytes: Some(text.as_bytes().into()) }
}

struct Desk {
    session: Session,
    controls: Controls,
}

impl Desk {
    fn of(files: Files) -> Desk {
        let session = Session::start(files, Launch { saves_in_memory: true, ..Launch::default() });
        Desk { session, controls: Controls::default() }
    }

    /// Shows the one scene in `text`.
    fn showing(text: &str) -> Desk {
        let files = meadow().changed(&[scene_file(text)]).unwrap();
        let scene = crate::tools::scene::find_scenes(&files).unwrap().0.remove(0);
        Desk { session: Session::show_scene(files, scene), controls: Controls::default() }
    }

    /// Has run right for 20 ticks, jumped, and gone on for 60 more.
    fn after_a_jump() -> Desk {
        let mut desk = Desk::of(meadow());
        desk.set("right", true).frames(20).set("jump", true).frames(60);
        desk
    }

    fn set(&mut self, action: &str, down: bool) -> &mut Desk {
        let action = self.session.settings().actions.iter().position(|known| known.name == action).unwrap();
        self.controls.set(0, action, down);
        self
    }

    fn frames(&mut self, count: usize) -> &mut Desk {
        for _ in 0..count {
            self.session.travel_on(Duration::from_secs(1) / 60, &|| true);
            self.session.advance(&mut |_| self.controls.sample());
        }
        self
    }

    fn key(&mut self, command: Command) -> &mut Desk {
        self.session.command(command, &mut |_| self.controls.sample());
        self.session.command(Command::Release, &mut |_| InputFrame::default());
        self
    }

    /// Saves, and waits for the work that follows.
    fn save(&mut self, change: Change) -> &mut Desk {
        self.session.reload(&[change]);
        self.frames(if self.session.is_running() { 0 } else { 20 })
    }

    fn hash(&self) -> u64 {
        self.session.game_in_view().unwrap().hash().unwrap()
    }

    fn player(&self) -> Xy<f64> {
        let world = self.session.game_in_view().unwrap().world();
        world.body(protagonist(&world).unwrap()).rect.center_px()
    }

    fn picture(&mut self) -> Vec<u8> {
        self.session.picture().to_image().to_rgba()
    }

    /// At a point of the world.
    fn click(&mut self, x: f64, y: f64, second: bool) {
        let point = Xy::new(x, y) - self.session.picture().view();
        self.session.click_at(point, second);
    }

    fn inspection(&self) -> String {
        self.session.inspection().iter().map(|(heading, text)| format!("{heading}: {text}\n")).collect()
    }
}

#[test]
fn scrubbing_shows_the_frames_that_were_played_with_no_rebuild() {
    let mut desk = Desk::of(meadow());
    let then = desk.set("right", true).frames(10).picture();
    assert_ne!(desk.frames(30).picture(), then);
    assert_eq!(desk.key(Command::Scroll(-30)).picture(), then);
    assert!(desk.session.travel.past.is_none());
    assert_eq!(desk.frames(20).picture(), then, "and once it is rebuilt");
}

#[test]
fn a_paused_game_steps_one_tick_either_way() {
    let mut desk = Desk::after_a_jump();
    assert_eq!(desk.key(Command::Pause).frames(5).session.position(), 80);
    assert_eq!(desk.key(Command::Hold(1)).frames(5).session.end(), 81);
    assert_eq!(desk.key(Command::Hold(-1)).key(Command::Hold(-1)).key(Command::Hold(1)).session.position(), 80);
    assert_eq!(desk.session.end(), 81);
}

#[test]
fn the_recorded_input_plays_the_past_as_it_was_with_its_reloads() {
    let mut desk = Desk::after_a_jump();
    let played = desk.save(edit(SCRIPT, "speed = 90", "speed = 30")).frames(20).hash();
    desk.set("right", false).key(Command::Scroll(-70)).key(Command::Replay).frames(200);
    assert_eq!((desk.session.end(), desk.hash(), desk.session.has_strayed()), (100, played, false));
}

#[test]
fn live_input_from_before_a_save_goes_on_under_the_newest_files() {
    let mut desk = Desk::after_a_jump();
    desk.save(edit(SCRIPT, "speed = 90", "speed = 30")).frames(20).key(Command::Scroll(-90)).frames(20);
    let from = desk.player();
    desk.key(Command::Pause).frames(10);
    assert_eq!((desk.session.end(), desk.player().x - from.x), (20, 5.0));
}

#[test]
fn a_key_held_in_the_past_and_not_now_is_released_on_resuming() {
    let mut desk = Desk::after_a_jump();
    desk.set("jump", false).frames(1).key(Command::Scroll(-58)).key(Command::Pause).frames(1);
    let first = desk.session.timeline.as_ref().unwrap().steps()[23].input.frame[0];
    assert_eq!((first.pressed, first.released.count_ones()), (0, 1));
}

#[test]
fn a_save_in_the_past_draws_where_the_same_input_will_lead() {
    let mut desk = Desk::after_a_jump();
    let (played, end) = (desk.hash(), desk.player());
    let plain = desk.key(Command::Scroll(-65)).picture();
    desk.save(edit(SCRIPT, "speed = 90, jump = 260", "speed = 60, jump = 330"));
    assert_ne!(desk.picture(), plain);
    assert_eq!(desk.session.game().unwrap().hash(), Ok(played), "the present is left alone");

    let [old, new] =
        [&desk.session.travel.old_trail, &desk.session.travel.new_trail].map(|it| it.as_ref().unwrap().path.clone());
    let top = |path: &[crate::base::geometry::Rect]| to_px(path.iter().map(|body| body.min.y).min().unwrap());
    assert!(top(&new) < top(&old) - 20.0);
    assert_eq!((old.len(), old[65].center_px()), (66, end));
    assert_eq!(desk.key(Command::Replay).frames(100).player(), new[65].center_px());
}

#[test]
fn a_broken_save_in_the_past_is_shown_until_it_is_mended() {
    let mut desk = Desk::after_a_jump();
    assert!(desk.key(Command::Scroll(-30)).save(edit(SCRIPT, "jump = 260", "jump = = 1")).session.has_error());
    assert!(!desk.save(edit(SCRIPT, "jump = 260", "jump = 1")).session.has_error());
}

#[test]
fn after_an_error_one_can_step_back_fix_it_and_go_on() {
    let mut desk = Desk::after_a_jump();
    assert!(desk.set("down", true).frames(5).session.has_error());
    assert_eq!(desk.key(Command::Hold(-1)).session.position(), 80);
    desk.save(edit(SCRIPT, "error(\"the floor is lava\")", "self.health = 1")).key(Command::Replay).frames(3);
    let Xy { x, y } = desk.key(Command::Pause).frames(9).player();
    desk.click(x, y, false);
    assert_eq!((desk.session.end(), desk.session.has_error()), (90, false));
    assert!(desk.inspection().contains("health=1"), "{}", desk.inspection());
}

#[test]
fn the_inspector_reads_the_moment_in_view_and_changes_nothing() {
    let mut desk = Desk::after_a_jump();
    let then = desk.key(Command::LevelStart).frames(20).hash();
    desk.click(37.0, 73.0, false);
    for words in
        ["player #3: x=35  y=66", "groups={player}", "Its own: started_running=false", "type: jump=260  speed=90"]
    {
        assert!(desk.inspection().contains(words), "{words} is not in {}", desk.inspection());
    }
    desk.click(72.0, 77.0, true);
    let reasons = [
        "player #3 does not touch coin #4: Their bodies are 24 px apart.",
        "coin #4 does not touch player #3: Its collides_with {} has none of the other's groups {player}.",
    ];
    for words in reasons {
        assert!(desk.inspection().contains(words), "{words} is not in {}", desk.inspection());
    }
    assert_eq!(desk.hash(), then);
}

#[test]
fn the_inspector_names_the_type_or_the_rule_that_stands_between_two() {
    let script = r#"
        entity("pad", { body = "static", collides_with = { "toy" }, touch_type = "ball", hits = { "toy" } })
        entity("ball", { body = "static", groups = { "toy" } })
        entity("brick", { body = "static", groups = { "toy" }, health = 1, defense = 2 })
        on("level_start", function()
          for _, name in ipairs({ "pad", "ball", "brick" }) do world.spawn(name, { x = 0, y = 0 }) end
        end)"#;
    let mut desk = Desk::of(Files::from_memory([(SCRIPT, script), ("content/levels/a.txt", "...")]));
    desk.frames(2).session.travel.chosen = vec![1, 3];
    for words in ["touch_type is ball, and the other is a brick", "does not strike brick #3: Its attack_power is under"]
    {
        assert!(desk.inspection().contains(words), "{words} is not in {}", desk.inspection());
    }
    desk.session.travel.chosen = vec![1, 2];
    assert!(
        desk.inspection().contains("pad #1 touches ball #2: Its collides_with and the other's groups share {toy}.")
    );
    desk.session.travel.chosen = vec![2];
    assert!(desk.inspection().contains("Touched by: pad #1"));
}

#[test]
fn a_scene_is_played_back_and_stops_at_its_failing_assertion() {
    let text =
        "scene('short', function(t)\nt:load('west') t:hold('right') t:step(12)\nt:equal(game.coins, 9)\nt:step(5) end)";
    let mut desk = Desk::showing(text);
    assert_eq!(desk.frames(5).session.position(), 5);
    assert_eq!((desk.frames(30).session.position(), desk.session.is_running()), (12, false));
    assert_eq!(desk.session.fault.as_ref().unwrap().problem.line, Some(3));
    assert!(!desk.save(scene_file(&text.replace('9', "0"))).frames(30).session.has_error());
    assert_eq!(desk.session.position(), 17);
}

#[test]
fn any_moment_of_a_scene_can_be_inspected() {
    let mut desk = Desk::showing("scene('a', function(t) t:load('west') t:hold('right') t:step(40) t:ok(false) end)");
    desk.frames(10).click(55.0, 73.0, false);
    assert!(desk.frames(20).inspection().contains("player #3: x=50 "), "{}", desk.inspection());
    assert!(desk.key(Command::Scroll(-10)).frames(20).inspection().contains("player #3: x=35 "));
}

#[test]
fn a_scene_that_will_not_stop_is_not_inspected_at_the_wrong_moment() {
    let text = "scene('a', function(t) t:load('west') pcall(t.step, t, 40) world.first('player').vx = 7 t:ok(1) end)";
    let mut desk = Desk::showing(text);
    desk.frames(10).click(37.0, 73.0, false);
    assert_eq!(desk.frames(20).inspection(), "");
    assert!(desk.session.notice.unwrap().0.contains("cannot be inspected"));
}

#[test]
fn a_broken_save_in_the_past_can_be_undone_in_the_present() {
    let mut desk = Desk::after_a_jump();
    assert!(desk.key(Command::Scroll(-30)).save(edit(SCRIPT, "jump = 260", "jump = = 1")).session.has_error());
    assert!(!desk.key(Command::Present).save(edit(SCRIPT, "jump = 260", "jump = 260")).session.has_error());
}

#[test]
fn a_click_on_nothing_hides_an_error_until_the_next_click_or_error() {
    let mut desk = Desk::after_a_jump();
    desk.set("down", true).frames(1).click(90.0, 20.0, false);
    assert!(desk.session.travel.hides_fault());
    desk.click(90.0, 20.0, false);
    assert!(!desk.session.travel.hides_fault());
    desk.click(90.0, 20.0, false);
    desk.save(edit(SCRIPT, "lava", "ice")).set("down", false).frames(1).set("down", true).frames(1);
    assert!(desk.session.has_error() && !desk.session.travel.hides_fault());
}

#[test]
fn play_goes_on_while_a_scene_is_written_and_closing_waits_for_it() {
    let (folder, game) = (tempfile::tempdir().unwrap(), meadow());
    for path in [game.list("scripts", ""), game.list("content", "")].concat() {
        crate::assets::write_file(&folder.path().join(&path), &game.bytes(&path).unwrap()).unwrap();
    }
    let mut desk = Desk::of(Files::open(folder.path()).unwrap());
    for number in [1, 2] {
        desk.set("right", true).frames(20).key(Command::KeepScene).frames(5).session.finish_scene();
        let text = std::fs::read_to_string(folder.path().join(format!("tests/recorded/west_{number}.lua"))).unwrap();
        assert!(text.contains(&format!("t:step({})", number * 25 - 5)), "{text}");
    }
}
