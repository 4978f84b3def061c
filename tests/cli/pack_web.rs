//! `ledge pack --target web` and `ledge play --web`, with a runtime made up here. `web/tests` run a real one.

use crate::pack_windows::VERSION;
use crate::support::{LEDGE, Run, game, write};
use base64::prelude::{BASE64_STANDARD, Engine};
use std::fs;
use std::io::{BufRead, BufReader, Read, Write};
use std::net::{TcpListener, TcpStream};
use std::path::Path;
use std::process::{Child, Command, Stdio};

fn game_with_runtime(files: &[(&str, &str)]) -> tempfile::TempDir {
    let folder = game(files);
    let runtime = folder.path().join("runtimes").join(VERSION).join("web");
    write(&runtime, "ledge-runtime.json", format!(r#"{{ "version": "{VERSION}", "target": "web" }}"#));
    write(&runtime, "index.html", "<title>{{title}}</title><body data-pack='{{pack}}'>");
    write(&runtime, "ledge.js", "glue");
    write(&runtime, "ledge.wasm.lzma", "\x04 engine");
    write(&runtime, "licenses/compiler.txt", "theirs");
    folder
}

/// In the game's folder, on a machine whose runtimes are in its `runtimes/`.
fn ledge(game: &Path, args: &str) -> Command {
    let mut command = Command::new(LEDGE);
    command.args(args.split(' ')).current_dir(game).env("LEDGE_RUNTIMES", game.join("runtimes"));
    command
}

/// What is inside the script of a pack that has only one part.
fn unpacked(part: &str) -> String {
    let gzipped = BASE64_STANDARD.decode(part.split('"').nth(1).unwrap()).unwrap();
    std::io::read_to_string(flate2::read::GzDecoder::new(&gzipped[..])).unwrap()
}

#[test]
fn the_archive_has_the_page_at_its_root_and_the_game_inside_its_scripts() {
    let folder = game_with_runtime(&[
        ("content/game.yaml", "title: \"</title>&'{{pack}}\""),
        ("scripts/it's.lua", "-- a script"),
        ("tests/a.lua", "-- a scene"),
        ("README.txt", "for players"),
    ]);
    // The second replaces the first.
    for _ in 0..2 {
        Run::of(&mut ledge(folder.path(), "pack --target web --out out --playtest")).expect(0, &["index.html"]);
    }
    let archive = zip::ZipArchive::new(fs::File::open(folder.path().join("out.zip")).unwrap()).unwrap();
    for name in ["index.html", "icon.png", "ledge.js", "parts/0.js", "README.txt", "licenses/compiler.txt"] {
        assert!(archive.index_for_name(name).is_some(), "{name}");
    }
    let read = |name: &str| fs::read_to_string(folder.path().join("out").join(name)).unwrap();
    let page = read("index.html");
    assert!(page.starts_with("<title>&lt;/title>&amp;&#39;&#123;&#123;pack}}</title>"), "{page}");
    assert_eq!(page.matches('\'').count(), 2);
    let inside = unpacked(&read("parts/0.js"));
    assert!(inside.starts_with("\x04 engine") && inside.contains("-- a script") && !inside.contains("-- a scene"));
    assert!(inside.contains("\"playtest\": true"));
}

#[test]
fn a_runtime_that_is_missing_or_damaged_is_refused_with_the_command_that_builds_one() {
    for args in ["pack --target web --out out", "play --web"] {
        Run::of(&mut ledge(game(&[]).path(), args)).expect(2, &["there is no web runtime", "./dev runtime web"]);
        for file in ["index.html", "ledge.wasm.lzma"] {
            let folder = game_with_runtime(&[]);
            write(&folder.path().join("runtimes").join(VERSION).join("web"), file, "");
            Run::of(&mut ledge(folder.path(), args)).expect(2, &[&format!("damaged {file}"), "./dev runtime web"]);
            assert!(!folder.path().join("out").exists());
        }
    }
}

#[test]
fn options_that_mean_nothing_on_the_web_are_refused() {
    let folder = game_with_runtime(&[]);
    let taken = TcpListener::bind("127.0.0.1:0").unwrap();
    for (args, words) in [
        ("pack --target web --out out --name go", "--name is for a program"),
        ("play --web --headless", "cannot be used with"),
        ("play --web --level nowhere", "unknown level"),
        ("play --port 8060", "--web"),
        (&format!("play --web --port {}", taken.local_addr().unwrap().port()), "is in use"),
    ] {
        Run::of(&mut ledge(folder.path(), args)).expect(2, &[words]);
    }
}

struct Server(Child);

impl Drop for Server {
    fn drop(&mut self) {
        self.0.kill().and_then(|()| self.0.wait()).ok();
    }
}

#[test]
fn play_serves_the_pack_alone_and_packs_again_for_each_page() {
    let folder = game_with_runtime(&[("scripts/a.lua", "-- old")]);
    let mut server = Server(ledge(folder.path(), "play --web").stdout(Stdio::piped()).spawn().unwrap());
    let line = BufReader::new(server.0.stdout.as_mut().unwrap()).lines().next().unwrap().unwrap();
    let port: u16 = line.strip_prefix("Serving http://127.0.0.1:").unwrap().trim_end_matches('/').parse().unwrap();
    let get = |path: &str| {
        let (mut stream, mut reply) = (TcpStream::connect(("127.0.0.1", port)).unwrap(), String::new());
        write!(stream, "GET {path} HTTP/1.1\r\nHost: localhost\r\nConnection: close\r\n\r\n").unwrap();
        stream.read_to_string(&mut reply).map(|_| reply).unwrap()
    };
    assert!(get("/").contains("text/html") && unpacked(&get("/parts/0.js?edition")).contains("-- old"));
    assert!(get("/scripts/a.lua").starts_with("HTTP/1.1 404"));

    write(folder.path(), "content/game.yaml", "title: [");
    assert!(get("/").contains("cannot be packed: content/game.yaml:"));
    write(folder.path(), "content/game.yaml", "title: Mended");
    write(folder.path(), "scripts/a.lua", "-- new");
    assert!(get("/").contains("Mended") && unpacked(&get("/parts/0.js")).contains("-- new"));
}
