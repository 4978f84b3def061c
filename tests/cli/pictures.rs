//! Pictures are read when they are first drawn, and a damaged one is still named.

use crate::support::{game, ledge, repository, write};

const SCRIPT: (&str, &str) = ("scripts/a.lua", "entity('poster', { body = 'static', size = { 32, 16 } })");

fn sample(name: &str) -> Vec<u8> {
    std::fs::read(repository().join("src/assets/picture/samples").join(name)).unwrap()
}

/// A PNG whose two ends are as they should be.
fn damaged_within() -> Vec<u8> {
    let mut bytes = std::fs::read(repository().join("src/draw/icon.png")).unwrap();
    let at = bytes.len() - 30;
    bytes[at] ^= 0xff;
    bytes
}

#[test]
fn check_reads_the_pictures_that_play_never_draws() {
    let folder = game(&[SCRIPT]);
    write(folder.path(), "content/sprites/a.png", damaged_within());
    write(folder.path(), "content/sprites/b.png", damaged_within());
    let run = ledge("play", folder.path(), &["--headless", "--ticks", "2"]);
    assert!(!run.expect(0, &[]).stderr.contains("damaged"));
    let named = ["content/sprites/a.png: the picture is damaged", "content/sprites/b.png: the", "2 errors, 0 warnings"];
    ledge("check", folder.path(), &[]).expect(1, &named);
}

#[test]
fn a_damaged_picture_is_named_when_it_is_drawn() {
    let scene = "scene('draws', function(t)
        local empty = t:pixel(16, 8)
        world.spawn('poster', { sprite = 'a' })
        t:equal(t:pixel(16, 8), empty)
        t:step()
    end)";
    let folder = game(&[SCRIPT, ("tests/a.lua", scene)]);
    write(folder.path(), "content/sprites/a.png", damaged_within());
    ledge("test", folder.path(), &[]).expect(0, &["content/sprites/a.png: the picture is damaged"]);
}

#[test]
fn a_saved_picture_takes_effect_unless_it_is_damaged() {
    let quoted = |bytes: &[u8]| format!("'{}'", bytes.iter().map(|byte| format!("\\{byte}")).collect::<String>());
    let (jpeg, webp) = (sample("plain.jpg"), sample("lossless.webp"));
    let scene = format!(
        "scene('reloads', function(t)
            world.spawn('poster', {{ sprite = 'a' }})
            camera.x, camera.y = 0, 0
            local first = t:pixel(2, 2)
            t:ok(first:find('^#f'))
            for _, bytes in ipairs({{ {}, {} }}) do
                local ok, why = t:edit('content/sprites/a.jpg', bytes)
                t:ok(not ok and why:find('content/sprites/a.jpg: the picture is damaged'), why)
                t:equal(t:pixel(2, 2), first)
            end
            t:ok(t:edit('content/sprites/a.jpg', {}))
            t:ok(t:pixel(2, 2):find('^#8'))
        end)",
        quoted(&jpeg[..jpeg.len() - 9]),
        quoted(&damaged_within()),
        quoted(&webp)
    );
    let folder = game(&[SCRIPT, ("tests/a.lua", &scene)]);
    write(folder.path(), "content/sprites/a.jpg", jpeg);
    ledge("test", folder.path(), &[]).expect(0, &["1 passed"]);
}
