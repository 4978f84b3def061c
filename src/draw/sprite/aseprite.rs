//! A sprite described by Aseprite's JSON export.

use super::{Frame, MAX_FRAMES, Sprite, outside};
use crate::assets::{Files, Node, Value, json, paths};
use crate::base::Problem;
use crate::base::geometry::Xy;
use crate::draw::read::{optional, pair_of, required};
use crate::draw::{Image, Region};
use crate::sim::world::{Clip, ClipFrame, Ending, ticks_in};

const DEFAULT_MILLISECONDS: f64 = 100.0;

/// None for some other program's JSON, such as a tile set kept beside its picture.
pub fn read(files: &Files, path: &str) -> Result<Option<Sprite>, Problem> {
    let (root, comment) = json::read(files, path)?;
    match (export(files, path, &root), comment) {
        (Ok(Some(sprite)), comment) => Ok(Some(Sprite { warnings: comment.into_iter().collect(), ..sprite })),
        (Ok(None), Some(_)) if !files.text(path)?.contains("\"frames\"") => Ok(None),
        // The comment has spoilt a key or a value.
        (_, Some(comment)) => Err(comment),
        (other, None) => other,
    }
}

fn export(files: &Files, path: &str, root: &Node) -> Result<Option<Sprite>, Problem> {
    let entries: Vec<&Node> = match root.get("frames") {
        Some(Node { value: Value::Map(pairs), .. }) => pairs.iter().map(|(_, entry)| entry).collect(),
        Some(list) => list.items().iter().collect(),
        None if root.is_nil() => return Err(root.problem("the file is empty")),
        None => return Ok(None),
    };
    let first = entries.first().ok_or_else(|| root.problem("the export has no frames"))?;
    let meta = |key: &str| root.get("meta").and_then(|meta| meta.get(key));
    let image = Image::load(files, &picture(files, path, meta("image"))?)?;
    let frames = entries.iter().map(|entry| frame(entry, &image)).collect::<Result<Vec<_>, _>>()?;
    let size = pair_of(first.get("sourceSize").map_or_else(|| required(first, "frame"), Ok)?, "w", "h")?;

    let mut steps = Vec::new();
    for (index, entry) in entries.iter().enumerate() {
        let milliseconds = optional(entry, "duration", DEFAULT_MILLISECONDS, Node::number)?;
        steps.push(ClipFrame::new(index, ticks_in(milliseconds / 1000.0)));
    }
    let tags = meta("frameTags").map_or(&[][..], Node::items);
    let mut clips = tags.iter().map(|tag| clip(tag, &steps)).collect::<Result<Vec<_>, _>>()?;
    if clips.is_empty() {
        clips.push(Clip { name: "default".into(), steps, ending: Ending::Loop });
    }

    let mut keys =
        meta("slices").map_or(&[][..], Node::items).iter().filter_map(|slice| slice.items_of("keys").first());
    let origin = match keys.find_map(|key| key.get("bounds").zip(key.get("pivot"))) {
        Some((bounds, pivot)) => Some(pair_of(bounds, "x", "y")? + pair_of(pivot, "x", "y")?),
        None => None,
    };
    Ok(Some(Sprite::new(image, frames, size, origin, clips)))
}

/// The export names its picture by a path on the artist's machine, and both may have been moved or renamed since.
fn picture(files: &Files, path: &str, named: Option<&Node>) -> Result<String, Problem> {
    let link = named.map_or(Ok(String::new()), |node| node.text("image"))?.replace('\\', "/");
    let guesses = [&link, paths::file_name(&link)].map(|link| paths::beside(path, link).ok());
    let found = guesses.into_iter().flatten().find(|guess| files.exists(guess));
    Ok(found.unwrap_or_else(|| super::picture_of_same_name(files, path)))
}

fn frame(entry: &Node, image: &Image) -> Result<Frame, Problem> {
    if optional(entry, "rotated", false, Node::flag)? {
        return Err(entry.problem("the frame is stored rotated: export the sheet with rotation off"));
    }
    let place = required(entry, "frame")?;
    let (corner, size) = (pair_of(place, "x", "y")?.map(|px| px as i64), pair_of(place, "w", "h")?.map(|px| px as i64));
    let blank = (size.x == 0 || size.y == 0).then(Region::default);
    let region =
        image.region(corner.x, corner.y, size.x, size.y).or(blank).ok_or_else(|| outside(place, "frame", image))?;
    let offset = entry.get("spriteSourceSize").map_or(Ok(Xy::default()), |node| pair_of(node, "x", "y"))?;
    Ok(Frame { region, offset })
}

fn clip(tag: &Node, all: &[ClipFrame]) -> Result<Clip, Problem> {
    let last = all.len() as u32 - 1;
    let from = required(tag, "from")?.whole("a tag's first frame", 0, last)?;
    let to = required(tag, "to")?.whole("a tag's last frame", from, last)?;
    let mut pass = all[from as usize..=to as usize].to_vec();
    let direction = optional(tag, "direction", String::new(), Node::text)?;
    if direction.ends_with("reverse") {
        pass.reverse();
    }
    let bounces = direction.starts_with("pingpong") && pass.len() > 1;
    let repeats = match tag.get("repeat") {
        Some(node) => node.text("repeat")?.parse::<usize>().map_err(|_| node.wrong("repeat", "a whole number"))?,
        None => 0,
    };
    if repeats.saturating_mul(pass.len()) > MAX_FRAMES {
        return Err(tag.problem("the tag is over the limit of 65,536 frames"));
    }

    // Each way of a ping-pong counts as one pass, and the frame that it turns on shows once.
    let mut steps = pass.clone();
    for _ in 1..if repeats == 0 { 1 + usize::from(bounces) } else { repeats } {
        if bounces {
            pass.reverse();
        }
        steps.extend_from_slice(&pass[usize::from(bounces)..]);
    }
    if bounces && repeats == 0 {
        steps.pop();
    }
    let ending = if repeats == 0 { Ending::Loop } else { Ending::Hold };
    Ok(Clip { name: required(tag, "name")?.text("a tag's name")?.into(), steps, ending })
}
