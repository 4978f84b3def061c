//! Warnings, which scenes cannot see.

use crate::support::{game, ledge, repository, write};

#[test]
fn what_may_be_a_mistake_gets_one_warning_with_its_place() {
    let script = "local Crab = entity('crab', { groups = 'enemy', gravty = 1, wealth = 1 })\n\
                  function Crab:on_colide() end\n\
                  entity('hero', { collides_with = { 'enmy' } })\n\
                  on('level_strat', print) on('scored', print)\n\
                  function Crab:on_update() emit('scoredd') end";
    let scene = "scene('it', function(t) t:ok(world.spawn('crab')) t:step(3) t:level('#') end)";
    let run = ledge("test", game(&[("scripts/a.lua", script), ("tests/it.lua", scene)]).path(), &[]);
    let warnings = [
        r#"a.lua:1: gravty of crab is not one of the engine's fields (did you mean "gravity"?)"#,
        r#"a.lua:2: on_colide of crab is not a handler (did you mean "on_collide"?)"#,
        r#"a.lua:3: no type is in the group "enmy" (did you mean "enemy"?)"#,
        r#"a.lua:4: the engine emits no signal "level_strat" (did you mean "level_start"?)"#,
        r#"a.lua:5: nothing listens for the signal "scoredd" (did you mean "scored"?)"#,
    ];
    assert_eq!(run.expect(0, &warnings).stderr.lines().count(), warnings.len(), "{}", run.stderr);
}

#[test]
fn yaml_that_is_not_what_was_meant_gets_a_warning_in_play_and_in_check() {
    let folder = game(&[
        ("scripts/a.lua", "entity('coin') data('shop')"),
        ("content/game.yaml", "title: No\nstart: a\nlegend:\n  i: { tile: solid, ice: no }"),
        ("content/levels/a.yaml", "map: ic\nlegend:\n  c: { entity: coin, worth:5 }"),
        ("content/data/shop.yaml", "sword: { price: 2,5 }\ncode: 010\nanswer: 'no'"),
        ("content/data/unread.yaml", "open: off"),
        ("content/sprites/coin.yaml", "clips:\n  spin: { frames: 1, loop }"),
    ]);
    write(
        folder.path(),
        "content/sprites/coin.png",
        std::fs::read(repository().join("content/sprites/crab.png")).unwrap(),
    );
    let places = ["game.yaml:4: ", "levels/a.yaml:3: ", "shop.yaml:1: ", "shop.yaml:2: ", "coin.yaml:2: "];
    let played = ledge("play", folder.path(), &["--headless", "--ticks", "3"]);
    assert_eq!(played.expect(0, &places).stderr.lines().count(), places.len(), "{}", played.stderr);
    ledge("check", folder.path(), &[]).expect(0, &places).expect(0, &["unread.yaml:1: ", "0 errors, 6 warnings"]);
}

#[test]
fn a_misspelt_field_of_a_new_entity_is_named_and_the_games_own_are_not() {
    let script = "entity('crab', { speed = 1, speed_x = 1, center_z = 0 })\n\
                  on('level_start', function()\n\
                  local crab = world.spawn('crab', { wealth = 1, rounded = true, speeds = {}, speed_y = 1, defence = 1 })\n\
                  for _ = 1, 3 do world.spawn('crab', { center_z = crab.defence, max_fal = 1 }) end\n\
                  world.spawn('crab', { on_colide = print }) end)";
    let yard =
        "map: abb\nlegend:\n  a: { entity: crab, gravty: 0, worth: 2 }\n  b: { entity: crab, sped: 2, helth: 1 }";
    let cave = r#"<map width="1" height="1" tilewidth="16" tileheight="16"><objectgroup>
        <object id="1" type="crab" x="0" y="0"><properties><property name="soild" type="bool" value="true"/></properties>
        </object></objectgroup></map>"#;
    let folder =
        game(&[("scripts/a.lua", script), ("content/levels/yard.yaml", yard), ("content/levels/cave.tmx", cave)]);
    let in_yard = [
        r#"gravty of crab is not one of the engine's fields (did you mean "gravity"?)"#,
        r#"sped of crab is not declared by its type (did you mean "speed"?)"#,
        r#"helth of crab is not one of the engine's fields (did you mean "health"?)"#,
        "yard.yaml:3:",
        "yard.yaml:4:",
    ];
    let check = ledge("check", folder.path(), &[]);
    check
        .expect(0, &in_yard)
        .expect(0, &["cave.tmx:2:", "soild of crab", "nothing in the map is solid", "0 errors, 5 warnings"]);
    let play = ledge("play", folder.path(), &["--headless", "--level", "yard", "--ticks", "1"]);
    play.expect(0, &in_yard).expect(0, &["a.lua:4: max_fal of crab", "a.lua:5: on_colide of crab is not a handler"]);
    assert_eq!(play.stderr.lines().count(), 5, "{}", play.stderr);
}

#[test]
fn options_and_members_that_do_not_exist_are_named() {
    let script = "local Crab = entity('crab') Crab.on_land = Crab.destroy\n\
                  on('draw_hud', function() draw.line(0, 0, 1, 1, 'red', { thick = 2 }) end)\n\
                  on('update', function() camera.shake(1, 1, { decay = 1 })\n\
                  local crab = world.spawn('crab') crab:set_state(nil, { force = true })\n\
                  local _ = input.player(2).presed or crab:after(1).actve\n\
                  crab:after(0, 'detach', { a = 1 }) world.count(('crab'):gsub('x', '')) end)";
    let folder = game(&[("scripts/a.lua", script), ("content/levels/yard.txt", ".\n#")]);
    let run = ledge("play", folder.path(), &["--headless", "--ticks", "3"]);
    let warnings = [
        r#"a.lua:2: draw.line: unknown option "thick" is ignored"#,
        r#"a.lua:3: camera.shake: unknown option "decay" is ignored"#,
        r#"a.lua:4: set_state: unknown option "force" is ignored"#,
        r#"a.lua:5: unknown field of input.player(2) "presed" (did you mean "pressed"?)"#,
        r#"a.lua:5: unknown field of a timer "actve" (did you mean "active"?)"#,
    ];
    assert_eq!(run.expect(0, &warnings).stderr.lines().count(), warnings.len(), "{}", run.stderr);
}
