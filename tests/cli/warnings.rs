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
