//! The page of a pack for the web, with the engine and the game inside its scripts.
//!
//! A page in a sandboxed iframe, or one opened from the disk, may load scripts but fetch nothing. So the engine and the
//! game's files are gzipped into one stream, which is cut into parts and written as scripts. That also asks no MIME
//! type or compression of the server, and zipping takes back what base64 adds.

use super::Program;
use super::package::Item;
use super::runtime::Runtime;
use crate::cli::play::WebChoices;
use crate::draw::Icon;
use base64::prelude::{BASE64_STANDARD, Engine};
use flate2::Compression;
use flate2::write::GzEncoder;
use serde_json::json;
use std::hash::{DefaultHasher, Hash, Hasher};
use std::io::{self, Write};

pub const PAGE: &str = "index.html";
const ENGINE: &str = "ledge.wasm.lzma";
/// The first byte of that file: the settings that `tools/runtime-web` packs it with.
const ENGINE_START: u8 = 4;
const ICON_SIDE: usize = 256;
/// The loading bar moves a part at a time.
const SMALLEST_PART: usize = 128 << 10;
/// itch.io takes at most 1,000 files.
const MOST_PARTS: usize = 200;

/// `game` is what the engine finds in its file system: the game's files, and the pack's manifest.
pub(super) fn program(
    runtime: &Runtime,
    game: &[Item],
    title: &str,
    icon: &Icon,
    choices: &WebChoices,
) -> Result<Program, String> {
    let (template, glue, engine) = (runtime.file(PAGE)?, runtime.file("ledge.js")?, runtime.file(ENGINE)?);
    if engine.first() != Some(&ENGINE_START) {
        return Err(runtime.refusal(&format!("has a damaged {ENGINE}")));
    }
    let stream = gzipped(&engine, game).map_err(|error| error.to_string())?;
    let parts = stream.chunks(stream.len().div_ceil(MOST_PARTS).max(SMALLEST_PART));
    let script = |(number, bytes): (usize, &[u8])| {
        let text = format!("ledgePart({number}, \"{}\");\n", BASE64_STANDARD.encode(bytes));
        Item::file(&format!("parts/{number}.js"), text.as_bytes())
    };
    let mut items: Vec<Item> = parts.enumerate().map(script).collect();

    let mut edition = DefaultHasher::new();
    (&stream, &glue).hash(&mut edition);
    // `Pack` in `web/page/download.js`.
    let pack = json!({
        "edition": format!("{:x}", edition.finish()),
        "parts": items.len(),
        "engineSize": engine.len(),
        "files": game.iter().map(|item| json!({ "path": item.path, "size": item.bytes.len() })).collect::<Vec<_>>(),
        "choices": serde_json::to_string(choices).map_err(|error| error.to_string())?,
    });
    let page = String::from_utf8_lossy(&template);
    if !page.contains("{{pack}}") {
        return Err(runtime.refusal(&format!("has a damaged {PAGE}")));
    }
    let page = page.replace("{{pack}}", &escaped(&pack.to_string())).replace("{{title}}", &escaped(title));
    items.extend([
        Item::file(PAGE, page.as_bytes()),
        Item::file("ledge.js", &glue),
        Item::file("icon.png", &icon.square(ICON_SIDE).to_png()?),
    ]);
    items.extend(runtime.notices()?);
    Ok(Program { items, start: PAGE.to_owned(), remarks: Vec::new() })
}

fn gzipped(engine: &[u8], game: &[Item]) -> io::Result<Vec<u8>> {
    let mut stream = GzEncoder::new(Vec::new(), Compression::best());
    stream.write_all(engine)?;
    game.iter().try_for_each(|item| stream.write_all(&item.bytes))?;
    stream.finish()
}

/// As text, or as an attribute in single quotes. With no `{` left, it cannot be taken for a gap in the page either.
fn escaped(text: &str) -> String {
    text.replace('&', "&amp;").replace('<', "&lt;").replace('\'', "&#39;").replace('{', "&#123;")
}
