//! The app as a window drives it: by frames and events, with no window.

mod console;
mod desk;
mod redo;

use super::mode::Mode;
use super::{App, Event, Frame, Launch, Message, Session, Window, overlay};
use crate::assets::{Change, Files};
use crate::base::geometry::{Xy, to_px};
use crate::game::{Command, Listed};
use crate::sim::input::PadAxis;
use crate::tools::timeline::tests::{edit, meadow};
use crate::tools::timeline::{Recording, protagonist};
use desk::Desk;
use std::time::Duration;

const SCRIPT: &str = "scripts/game.lua";

fn scene_file(text: &str) -> Change {
    Change { path: "tests/a.lua".into(), bytes: Some(text.as_bytes().into()) }
}

#[test]
fn keys_take_it_through_its_modes() {
    let mut desk = Desk::after_a_jump();
    assert!(matches!(desk.key("f3").app.mode, Mode::Paused { .. }));
    assert!(matches!(desk.back(5).app.mode, Mode::Scrubbing(_)));
    assert!(matches!(desk.key("f8").frames(1).app.mode, Mode::Replaying));
    assert!(matches!(desk.frames(9).app.mode, Mode::Paused { .. }));
    assert!(matches!(desk.key("f3").app.mode, Mode::Playing));
    assert_eq!(desk.frames(2).app.end(), 82);
}

#[test]
fn what_the_game_gives_out_comes_back_in_its_frame() {
    let script = "on('update', function() print('tick', world.tick) if world.tick == 2 then world.quit() end end)";
    let mut desk = Desk::of(Files::from_memory([(SCRIPT, script)]));
    let [first, second, third] = [(); 3].map(|()| desk.frame());
    assert!(matches!(&first.messages[..], [Message::Printed(lines)] if lines == "tick\t1\n") && !first.quit);
    assert!(second.quit && third.quit && third.messages.is_empty());
}

#[test]
fn sticks_and_the_pointer_reach_the_ticks_input() {
    let mut desk = Desk::of(meadow());
    desk.send(Event::Window(Window { size: Xy::new(1000, 540), ..desk.app.window }));
    desk.send(Event::PadAxis { player: 1, axis: PadAxis::RightY, value: -1.0 });
    desk.send(Event::PointerMoved { to: Xy::new(50.0, 31.0), is_touch: false });
    let analog = desk.frames(1).app.session.timeline.as_ref().unwrap().last_step().unwrap().input.frame.analog;
    assert_eq!((analog.axes[1], analog.pointer), ([0, 0, 0, -100, 0, 0], Some([10, 10])));
}

#[test]
fn scrubbing_shows_the_frames_that_were_played_with_no_rebuild() {
    let mut desk = Desk::of(meadow());
    let then = desk.set("right", true).frames(10).picture();
    assert_ne!(desk.frames(30).picture(), then);
    assert_eq!(desk.back(30).picture(), then);
    assert!(desk.app.game_in_view().is_none());
    assert_eq!(desk.frames(20).picture(), then, "and once it is rebuilt");
}

#[test]
fn a_paused_game_steps_one_tick_either_way() {
    let mut desk = Desk::after_a_jump();
    assert_eq!(desk.key("f3").frames(5).app.position(), 80);
    assert_eq!(desk.key("f7").frames(5).app.end(), 81);
    assert_eq!(desk.key("f6").key("f6").key("f7").app.position(), 80);
    assert_eq!(desk.app.end(), 81);
}

#[test]
fn the_recorded_input_plays_the_past_as_it_was_with_its_reloads() {
    let mut desk = Desk::after_a_jump();
    let played = desk.edit(edit(SCRIPT, "speed = 90", "speed = 30")).frames(20).hash();
    desk.set("right", false).back(70).key("f8").frames(200);
    assert_eq!((desk.app.end(), desk.hash(), desk.app.has_strayed()), (100, played, false));
}

#[test]
fn live_input_from_before_an_edit_goes_on_under_the_newest_files() {
    let mut desk = Desk::after_a_jump();
    desk.edit(edit(SCRIPT, "speed = 90", "speed = 30")).frames(20).back(90).frames(20);
    let from = desk.player();
    desk.key("f3").frames(10);
    assert_eq!((desk.app.end(), desk.player().x - from.x), (20, 5.0));
}

#[test]
fn a_key_held_in_the_past_and_not_now_is_released_on_resuming() {
    let mut desk = Desk::after_a_jump();
    desk.set("z", false).frames(1).back(58).key("f3").frames(1);
    let first = desk.app.session.timeline.as_ref().unwrap().steps_from(23).next().unwrap().input.frame.buttons[0];
    assert_eq!((first.pressed, first.released.count_ones()), (0, 1));
}

#[test]
fn an_edit_in_the_past_draws_where_the_same_input_will_lead() {
    let mut desk = Desk::after_a_jump();
    let (played, end) = (desk.hash(), desk.player());
    let plain = desk.back(65).picture();
    desk.edit(edit(SCRIPT, "speed = 90, jump = 260", "speed = 60, jump = 330"));
    assert_ne!(desk.picture(), plain);
    assert_eq!(desk.app.session.game.as_ref().unwrap().hash(), Ok(played), "the present is left alone");

    let past = desk.app.mode.past().unwrap();
    let [old, new] = [&past.old_trail, &past.new_trail].map(|it| it.as_ref().unwrap().path.clone());
    let top = |path: &[crate::base::geometry::Rect]| to_px(path.iter().map(|body| body.min.y).min().unwrap());
    assert!(top(&new) < top(&old) - 20.0);
    assert_eq!((old.len(), old[65].center_px()), (66, end));
    assert_eq!(desk.key("f8").frames(100).player(), new[65].center_px());
}

#[test]
fn a_broken_edit_in_the_past_is_shown_until_it_is_mended() {
    let mut desk = Desk::after_a_jump();
    assert!(desk.back(30).edit(edit(SCRIPT, "jump = 260", "jump = = 1")).has_error());
    assert!(!desk.edit(edit(SCRIPT, "jump = 260", "jump = 1")).has_error());
}

#[test]
fn after_an_error_one_can_step_back_fix_it_and_go_on() {
    let mut desk = Desk::after_a_jump();
    assert!(desk.set("down", true).frames(5).has_error());
    assert_eq!(desk.key("f6").app.position(), 80);
    desk.edit(edit(SCRIPT, "error(\"the floor is lava\")", "self.health = 1")).key("f8").frames(3);
    let Xy { x, y } = desk.key("f3").frames(9).player();
    desk.click(x, y, false);
    assert_eq!((desk.app.end(), desk.has_error()), (90, false));
    assert!(desk.inspection().contains("health=1"), "{}", desk.inspection());
}

#[test]
fn the_inspector_reads_the_moment_in_view_and_changes_nothing() {
    let mut desk = Desk::after_a_jump();
    let then = desk.with_ctrl("f6").frames(20).hash();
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
    desk.frames(2).app.inspector.chosen = vec![1, 3];
    for words in ["touch_type is ball, and the other is a brick", "does not strike brick #3: Its attack_power is under"]
    {
        assert!(desk.inspection().contains(words), "{words} is not in {}", desk.inspection());
    }
    desk.app.inspector.chosen = vec![1, 2];
    assert!(
        desk.inspection().contains("pad #1 touches ball #2: Its collides_with and the other's groups share {toy}.")
    );
    desk.app.inspector.chosen = vec![2];
    assert!(desk.inspection().contains("Touched by: pad #1"));
}

#[test]
fn a_scene_is_played_back_and_stops_at_its_failing_assertion() {
    let text =
        "scene('short', function(t)\nt:load('west') t:hold('right') t:step(12)\nt:equal(game.coins, 9)\nt:step(5) end)";
    let mut desk = Desk::showing(text);
    assert_eq!(desk.frames(5).app.position(), 5);
    assert_eq!((desk.frames(30).app.position(), desk.app.is_running()), (12, false));
    assert_eq!(desk.app.session.fault.as_ref().unwrap().problem.line, Some(3));
    assert!(!desk.edit(scene_file(&text.replace('9', "0"))).frames(30).has_error());
    assert_eq!(desk.app.position(), 17);
}

#[test]
fn any_moment_of_a_scene_can_be_inspected() {
    let mut desk = Desk::showing("scene('a', function(t) t:load('west') t:hold('right') t:step(40) t:ok(false) end)");
    desk.frames(10).click(55.0, 73.0, false);
    assert!(desk.frames(20).inspection().contains("player #3: x=50 "), "{}", desk.inspection());
    assert!(desk.back(10).frames(20).inspection().contains("player #3: x=35 "));
}

#[test]
fn a_scene_that_will_not_stop_is_not_inspected_at_the_wrong_moment() {
    let text = "scene('a', function(t) t:load('west') pcall(t.step, t, 40) world.first('player').vx = 7 t:ok(1) end)";
    let mut desk = Desk::showing(text);
    desk.frames(10).click(37.0, 73.0, false);
    assert_eq!(desk.frames(20).inspection(), "");
    assert!(desk.app.session.notice.unwrap().0.contains("cannot be inspected"));
}

#[test]
fn a_broken_edit_in_the_past_can_be_undone_in_the_present() {
    let mut desk = Desk::after_a_jump();
    assert!(desk.back(30).edit(edit(SCRIPT, "jump = 260", "jump = = 1")).has_error());
    assert!(!desk.with_ctrl("f7").edit(edit(SCRIPT, "jump = 260", "jump = 260")).has_error());
}

#[test]
fn a_click_on_nothing_hides_an_error_until_the_next_click_or_error() {
    let mut desk = Desk::after_a_jump();
    desk.set("down", true).frames(1).click(90.0, 20.0, false);
    assert!(overlay::hides_fault(&desk.app));
    desk.click(90.0, 20.0, false);
    assert!(!overlay::hides_fault(&desk.app));
    desk.click(90.0, 20.0, false);
    desk.edit(edit(SCRIPT, "lava", "ice")).set("down", false).frames(1).set("down", true).frames(1);
    assert!(desk.has_error() && !overlay::hides_fault(&desk.app));
}

#[test]
fn play_goes_on_while_a_job_writes_a_scene() {
    let (folder, game) = (tempfile::tempdir().unwrap(), meadow());
    for path in [game.list("scripts", ""), game.list("content", "")].concat() {
        crate::assets::write_file(&folder.path().join(&path), &game.bytes(&path).unwrap()).unwrap();
    }
    let mut desk = Desk::of(Files::open(folder.path()).unwrap());
    for number in [1, 2] {
        desk.set("right", true).frames(20);
        let job = desk.send(Event::Key { name: "f9", down: true, with_ctrl: false, with_alt: false }).job.unwrap();
        desk.frames(5).send(Event::JobDone(job()));
        let text = std::fs::read_to_string(folder.path().join(format!("tests/recorded/west_{number}.lua"))).unwrap();
        assert!(text.contains(&format!("t:step({})", number * 25 - 5)), "{text}");
    }
}

fn packed(playtest: bool) -> Desk {
    let launch = Launch { saves_in_memory: true, is_packed: true, playtest, ..Launch::default() };
    Desk::with(App::new(Session::start(meadow(), launch)))
}

#[test]
fn a_pack_that_meets_an_error_shows_only_that_and_reports_it_once() {
    let mut desk = packed(false);
    desk.set("right", true).frames(30).key("f1").key("f3").key("f6").set("down", true);
    let Frame { report, picture, .. } = desk.frame();
    let (report, overlay) = (report.unwrap(), picture.unwrap().overlay.unwrap().to_image());
    assert!(report.log.contains("Meadow, build ") && report.log.contains("the floor is lava"), "{}", report.log);
    let steps = Recording::read("bug.rec", &report.recording.unwrap()).unwrap().steps;
    assert!(steps.len() == 31 && steps[30].failed());
    assert_eq!(overlay.get(160, 179).0[3], 0, "there is no bar");
    assert!(desk.frame().report.is_none());
}

#[test]
fn only_a_playtest_has_a_key_for_reports() {
    for playtest in [false, true] {
        let f9 = Event::Key { name: "f9", down: true, with_ctrl: false, with_alt: false };
        let frame = packed(playtest).frames(5).send(f9);
        assert_eq!((frame.report.is_some(), frame.job.is_some(), frame.is_running), (playtest, false, true));
    }
}

#[test]
fn f12_solves_from_the_moment_in_view_while_play_goes_on() {
    let mut desk = Desk::of(meadow());
    desk.set("right", true).frames(20).set("right", false);
    let (start, f12) = (desk.player(), Event::Key { name: "f12", down: true, with_ctrl: false, with_alt: false });
    let job = desk.send(f12).job.unwrap();
    assert!(desk.frames(5).frame().is_running && desk.app.solved_path().is_none());
    desk.send(Event::JobDone(job()));
    let (path, is_solved) = desk.app.solved_path().unwrap();
    assert_eq!((path[0].center_px(), is_solved), (start, true));
}

const DEVICES_GAME: &str = "game.log = ''
    entity('crate', { body = 'static', size = { 320, 180 } })
    on('level_start', function() world.spawn('crate') end)
    on('update', function()
        local function note(...) game.log = game.log .. table.concat({ ... }, ' ') .. ';' end
        if input.pressed('attack') then note(input.device(), input.mouse()) end
        if input.pressed('jump') then note(input.trigger('left'), input.stick('right')) end
        if input.text() ~= '' then note(input.text()) end
        if input.pressed('up') then input.rumble(1, 0.5) window.fullscreen = not window.fullscreen end
        if input.pressed('down') then print(input.label('w'), save.write(1, {}) and save.info(1).time) end
    end)";

fn devices_game() -> Files {
    let settings = "input: { attack: [mouse_left, wheel_up] }";
    Files::from_memory([(SCRIPT, DEVICES_GAME), ("content/game.yaml", settings), ("content/levels/a.txt", ".")])
}

impl Desk {
    fn log(&self) -> String {
        let fields = self.app.session.game.as_ref().unwrap().all_fields();
        fields.into_iter().find(|(name, _)| name == "game.log").unwrap().1
    }
}

#[test]
fn the_mouse_is_the_games_unless_it_is_paused_or_a_modifier_is_down() {
    let mut desk = Desk::of(devices_game());
    desk.frames(1).click(30.0, 40.0, false);
    desk.frames(2).send(Event::Wheel(1));
    let log = desk.frames(2).log();
    assert_eq!((log.matches("mouse").count(), desk.inspection()), (2, String::new()));
    desk.set("left_ctrl", true).click(30.0, 40.0, false);
    assert!(desk.set("left_ctrl", false).frames(2).inspection().contains("crate"));
    desk.key("f3").click(-50.0, 40.0, false);
    assert_eq!((desk.key("f3").frames(2).log(), desk.inspection()), (log, String::new()));
}

#[test]
fn every_device_reaches_a_recording_and_a_scene() {
    let (mut desk, folder) = (Desk::of(devices_game()), tempfile::tempdir().unwrap());
    desk.app.session.disk.folder = Some(folder.path().into());
    assert!(desk.frames(1).frame().wants_text);
    desk.click(30.0, 40.0, false);
    desk.frames(2).send(Event::PadAxis { player: 0, axis: PadAxis::RightY, value: -0.7 });
    desk.send(Event::PadAxis { player: 0, axis: PadAxis::LeftTrigger, value: 0.25 });
    desk.key("z").frames(2).send(Event::Typed("a \"é\"".into()));
    desk.frames(2).send(Event::Layout(crate::sim::input::Keycaps::from_fn(|key| (key == "w").then_some('z'))));
    assert!(desk.log().contains("0.25 0.0 -0.7;a "), "{}", desk.log());
    let Message::Printed(printed) = desk.key("s").frame().messages.remove(0) else { panic!() };
    assert!(printed.strip_prefix("Z\t").unwrap().trim().parse::<i64>().unwrap() > 1_700_000_000);

    let (game, timeline) = (desk.app.session.game.as_ref().unwrap(), desk.app.session.timeline.as_ref().unwrap());
    let Recording { start, steps, .. } = Recording::read("run.rec", &timeline.to_recording(game).unwrap()).unwrap();
    let (mut again, _) = crate::game::Game::from_start(&start, devices_game()).unwrap();
    assert_eq!(steps.iter().map(|step| step.apply(&mut again).1.printed).collect::<String>(), printed);
    assert_eq!(again.hash(), game.hash());
    let excerpt = crate::tools::timeline::Excerpt { start: &start, steps: &steps, with_positions: true };
    let scene = excerpt.to_scene("it", &devices_game()).unwrap().text;
    for call in ["t:mouse(", "t:stick(\"right\", 0, -0.7)", "t:trigger(\"left\", 0.25)", "t:type("] {
        assert!(scene.contains(call), "{scene}");
    }
}

#[test]
fn a_script_hears_of_full_screen_that_the_player_chose() {
    use crate::state::Effect::{FullScreen, Rumble};
    let mut desk = Desk::of(devices_game());
    desk.send(Event::Window(Window { is_full_screen: true, ..desk.app.window }));
    let effects = desk.frames(1).key("w").frame().effects;
    assert_eq!(effects, [Rumble { player: 0, strength: 1.0, seconds: 0.5 }, FullScreen { on: false }]);
}
