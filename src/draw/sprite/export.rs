//! A sprite described by the JSON that Aseprite and TexturePacker export.

use std::collections::HashMap;
use std::sync::Arc;

use super::aseprite::{self, Step};
use super::{Frame, MAX_FRAMES, Sprite, outside, tagging};
use crate::assets::picture::{self, aseprite::Tag};
use crate::assets::{Files, Node, Value, json, paths};
use crate::base::geometry::Xy;
use crate::base::{Problem, spelling};
use crate::draw::read::{optional, pair_of, required};
use crate::draw::{Image, Region};
use crate::sim::world::{Clip, Ending};

const DEFAULT_MILLISECONDS: f64 = 100.0;

/// None for some other program's JSON, such as a tile set kept beside its picture.
pub fn read(files: &Files, path: &str) -> Result<Option<Sprite>, Problem> {
    let (root, comment) = json::read(files, path)?;
    match (export(files, path, &root), comment) {
        (Ok(Some(sprite)), comment) => Ok(Some(Sprite { warnings: comment.into_iter().collect(), ..sprite })),
        (Ok(None), Some(_)) if !files.text(path)?.contains("\"frames\"") => Ok(None),
        // JSON with a comment is read as YAML, which has taken the comment for part of a key or a value.
        (_, Some(comment)) => Err(comment),
        (other, None) => other,
    }
}

fn export(files: &Files, path: &str, root: &Node) -> Result<Option<Sprite>, Problem> {
    let listed_name = |entry: &Node| entry.get("filename").and_then(|name| name.text("").ok()).unwrap_or_default();
    let (names, entries): (Vec<String>, Vec<&Node>) = match root.get("frames") {
        Some(Node { value: Value::Map(pairs), .. }) => {
            pairs.iter().map(|(name, it)| (name.key().to_owned(), it)).unzip()
        }
        Some(list) => list.items().iter().map(|entry| (listed_name(entry), entry)).unzip(),
        None if root.is_nil() => return Err(root.problem("the file is empty")),
        None => return Ok(None),
    };
    let first = entries.first().ok_or_else(|| root.problem("the export has no frames"))?;
    let meta = |key: &str| root.get("meta").and_then(|meta| meta.get(key));
    let image = Image::load(files, &picture(files, path, meta("image"))?)?;
    let mut frames = entries.iter().map(|entry| frame(entry, &image)).collect::<Result<Vec<_>, _>>()?;
    let seconds =
        entries.iter().map(|entry| Ok(optional(entry, "duration", DEFAULT_MILLISECONDS, Node::number)? / 1000.0));
    let steps: Vec<Step> = seconds.collect::<Result<Vec<_>, Problem>>()?.into_iter().enumerate().collect();

    let written_tags = meta("frameTags").map_or(&[][..], Node::items);
    let tags = written_tags.iter().map(tag).collect::<Result<Vec<_>, _>>()?;
    let tagging = tagging::find(path, &names, &tags).map_err(|why| meta("frameTags").unwrap_or(root).problem(why))?;
    let origin = match slice_pivots(meta("slices").map_or(&[][..], Node::items))? {
        pivots if pivots.is_empty() => aseprite::follow_pivots(frames.iter_mut().zip(0..), &own_pivots(&entries)?),
        pivots => aseprite::follow_pivots(frames.iter_mut().zip(tagging.numbers), &pivots),
    };

    let mut clips = Vec::new();
    for ((node, tag), places) in written_tags.iter().zip(&tags).zip(&tagging.frames).filter(|(_, it)| !it.is_empty()) {
        // How long an empty frame was is lost, so it takes the time of the tag's first. It is one more frame of the sheet.
        let blank = (steps.len(), steps[places.iter().flatten().next().map_or(0, |&place| place)].1);
        let own: Vec<Step> = places.iter().map(|place| place.map_or(blank, |place| steps[place])).collect();
        clips.push(aseprite::clip(tag, &own).map_err(|message| node.problem(message))?);
    }
    if tagging.frames.iter().flatten().any(Option::is_none) {
        frames.push(Frame { image, region: Region::default(), offset: Xy::default() });
    }
    let is_untagged = clips.is_empty();
    clips.extend(animations(root, &names, &steps)?);
    if is_untagged {
        clips.push(aseprite::default_clip(steps));
    }
    Ok(Some(Sprite::new(frames, whole_size(first)?, origin, clips)))
}

fn whole_size(entry: &Node) -> Result<Xy<f64>, Problem> {
    pair_of(entry.get("sourceSize").map_or_else(|| required(entry, "frame"), Ok)?, "w", "h")
}

/// The export names its picture by a path on the artist's machine, and both may have been moved or renamed since.
fn picture(files: &Files, path: &str, named: Option<&Node>) -> Result<String, Problem> {
    let link = named.map_or(Ok(String::new()), |node| node.text("image"))?.replace('\\', "/");
    let guesses = [&link, paths::file_name(&link)].map(|link| paths::beside(path, link).ok());
    let found = guesses.into_iter().flatten().find(|guess| files.exists(guess));
    Ok(found.unwrap_or_else(|| super::picture_of_same_name(files, path, |other| !picture::is_aseprite(other))))
}

fn frame(entry: &Node, image: &Arc<Image>) -> Result<Frame, Problem> {
    if optional(entry, "rotated", false, Node::flag)? {
        return Err(entry.problem("the frame is stored rotated: export the sheet with rotation off"));
    }
    let place = required(entry, "frame")?;
    let (corner, size) = (pair_of(place, "x", "y")?.map(|px| px as i64), pair_of(place, "w", "h")?.map(|px| px as i64));
    // Aseprite counts "Inner Padding" as part of the frame, and not of the art.
    let art = entry.get("spriteSourceSize").and_then(|art| pair_of(art, "w", "h").ok());
    let spare = art.map_or(Xy::default(), |art| size - art.map(|px| px as i64));
    let padding = if spare.x == spare.y && spare.x > 0 && spare.x % 2 == 0 { spare.x / 2 } else { 0 };
    let (corner, size) = (corner.map(|px| px + padding), size.map(|px| px - 2 * padding));
    let blank = (size.x == 0 || size.y == 0).then(Region::default);
    let region =
        image.region(corner.x, corner.y, size.x, size.y).or(blank).ok_or_else(|| outside(place, "frame", image))?;
    let offset = entry.get("spriteSourceSize").map_or(Ok(Xy::default()), |node| pair_of(node, "x", "y"))?;
    Ok(Frame { image: Arc::clone(image), region, offset })
}

fn tag(node: &Node) -> Result<Tag, Problem> {
    let last = MAX_FRAMES as u32 - 1;
    let from = required(node, "from")?.whole("a tag's first frame", 0, last)?;
    let direction = optional(node, "direction", String::new(), Node::text)?;
    let count = |node: &Node, what: &str| node.text(what)?.parse().map_err(|_| node.wrong(what, "a whole number"));
    Ok(Tag {
        name: required(node, "name")?.text("a tag's name")?,
        from: from as usize,
        to: required(node, "to")?.whole("a tag's last frame", from, last)? as usize,
        reversed: direction.ends_with("reverse"),
        bounces: direction.starts_with("pingpong"),
        repeats: optional(node, "repeat", 0, count)?,
    })
}

/// TexturePacker's clips: lists of the frames' names.
fn animations(root: &Node, names: &[String], steps: &[Step]) -> Result<Vec<Clip>, Problem> {
    let Some(Node { value: Value::Map(animations), .. }) = root.get("animations") else { return Ok(Vec::new()) };
    let known: HashMap<&String, &Step> = names.iter().zip(steps).collect();
    let step = |item: &Node| {
        let name = item.text("a frame's name")?;
        known.get(&name).map(|step| **step).ok_or_else(|| item.problem(spelling::unknown("frame", &name, names)))
    };
    let clip = |(name, list): &(Node, Node)| {
        Ok(Clip::timed(name.key(), list.items().iter().map(step).collect::<Result<Vec<_>, _>>()?, Ending::Loop))
    };
    animations
        .iter()
        .filter(|(_, list)| matches!(&list.value, Value::List(items) if !items.is_empty()))
        .map(clip)
        .collect()
}

/// The pivots of the first slice that has any. A slice with no width is hidden from that frame on.
fn slice_pivots(slices: &[Node]) -> Result<Vec<(usize, Xy<f64>)>, Problem> {
    let mut pivots = Vec::new();
    for slice in slices {
        for key in slice.items_of("keys") {
            let Some((bounds, pivot)) = key.get("bounds").zip(key.get("pivot")) else { continue };
            if optional(bounds, "w", 1.0, Node::number)? > 0.0 {
                let from = optional(key, "frame", 0.0, Node::number)? as usize;
                pivots.push((from, pair_of(bounds, "x", "y")? + pair_of(pivot, "x", "y")?));
            }
        }
        if !pivots.is_empty() {
            break;
        }
    }
    Ok(pivots)
}

/// TexturePacker's pivots, which are shares of a frame's size. It writes the centre where none was set.
fn own_pivots(entries: &[&Node]) -> Result<Vec<(usize, Xy<f64>)>, Problem> {
    let (mut pivots, mut any_is_set) = (Vec::new(), false);
    for (index, entry) in entries.iter().enumerate() {
        let Some(share) = entry.get("pivot").or(entry.get("anchor")) else { continue };
        let share = pair_of(share, "x", "y")?;
        any_is_set |= share != Xy::new(0.5, 0.5);
        pivots.push((index, share * whole_size(entry)?));
    }
    Ok(if any_is_set { pivots } else { Vec::new() })
}
