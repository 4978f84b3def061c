//! A sprite described in YAML: a grid of frames, and clips.

use super::{MAX_FRAMES, Sprite, aseprite, outside};
use crate::assets::{Files, Node, Value, paths, picture, yaml_warnings};
use crate::base::geometry::Xy;
use crate::base::{Problem, spelling};
use crate::draw::read::pair;
use crate::draw::{Image, Region};
use crate::sim::world::{Clip, ClipFrame, Ending, TICKS_PER_SECOND, ticks_in};

const KEYS: [&str; 6] = ["image", "area", "frame_size", "spacing", "origin", "clips"];
const CLIP_KEYS: [&str; 6] = ["frames", "fps", "durations", "loop", "next", "events"];
const DEFAULT_FPS: f64 = 10.0;
const LONGEST: u32 = u16::MAX as u32;

pub fn read(files: &Files, path: &str, root: &Node) -> Result<Sprite, Problem> {
    root.expect_keys("a sprite sheet", &KEYS)?;
    let picture = match root.get("image") {
        Some(node) => paths::beside(path, &node.text("image")?).map_err(|message| node.problem(message))?,
        None => super::picture_of_same_name(files, path, |_| true),
    };
    files.contents(&picture).map_err(|problem| root.get("image").unwrap_or(root).problem(problem.to_string()))?;
    let plain = if picture::is_aseprite(&picture) && root.get("frame_size").or(root.get("area")).is_none() {
        aseprite::read(files, &picture)?
    } else {
        let image = Image::load(files, &picture)?;
        Sprite::from_grid(&image, &grid(root, &image)?)
    };
    let origin = root.get("origin").map_or(Ok(plain.origin), |origin| pair(origin, "origin"))?;

    // The clips that are written come first, and then the other tags of an Aseprite file.
    let (written, tags) = (root.pairs_of("clips")?, &plain.clip_set.clips);
    let mut names: Vec<&str> = written.iter().map(|(name, _)| name.key()).collect();
    let others: Vec<&Clip> = tags.iter().filter(|tag| !names.contains(&&*tag.name)).collect();
    names.extend(others.iter().map(|tag| &*tag.name));
    let read = |(name, node): &(Node, Node)| {
        clip(name.key(), node, plain.frames.len(), &names, tags.iter().find(|tag| *tag.name == *name.key()))
    };
    let mut clips = written.iter().map(read).collect::<Result<Vec<_>, _>>()?;
    clips.extend(others.into_iter().cloned());
    let warnings = yaml_warnings(root, |keys| matches!(keys, ["image"] | ["clips", _, "next" | "events", ..]));
    Ok(Sprite { warnings, ..Sprite::new(plain.frames, plain.size, Some(origin), clips) })
}

fn grid(root: &Node, image: &Image) -> Result<Vec<Region>, Problem> {
    let area = match root.get("area") {
        None => image.whole(),
        Some(node) => {
            let [x, y, w, h] = node.items() else { return Err(node.wrong("area", "[x, y, w, h]")) };
            let px = |side: &Node| side.whole("each part of area", 0, LONGEST).map(i64::from);
            image.region(px(x)?, px(y)?, px(w)?, px(h)?).ok_or_else(|| outside(node, "area", image))?
        }
    };
    let Some(node) = root.get("frame_size") else { return Ok(vec![area]) };
    let ([w, h] | [w @ h]) = node.items() else { return Err(node.wrong("frame_size", "[w, h]")) };
    let w = w.whole("the frames' width", 1, area.w.into())?;
    let h = h.whole("the frames' height", 1, area.h.into())?;
    let spacing = root.get("spacing").map_or(Ok(0), |node| node.whole("spacing", 0, LONGEST))?;
    let step = Xy::new(w, h).map(|px| px + spacing);
    let count = Xy::new((u32::from(area.w) + spacing) / step.x, (u32::from(area.h) + spacing) / step.y);
    if (count.x * count.y) as usize > MAX_FRAMES {
        return Err(node.problem("the sheet is over the limit of 65,536 frames"));
    }
    let region = |index: u32| Region {
        x: area.x + (index % count.x * step.x) as u16,
        y: area.y + (index / count.x * step.y) as u16,
        w: w as u16,
        h: h as u16,
    };
    Ok((0..count.x * count.y).map(region).collect())
}

/// A number, a range such as `2-5`, or a list of those, as frames from 0. There is at least one.
pub fn frames(node: &Node, available: usize) -> Result<Vec<usize>, Problem> {
    let mut frames = Vec::new();
    for item in node.items() {
        let malformed = || item.wrong("a frame", "a number or a range such as 2-5");
        let text = item.text("a frame").map_err(|_| malformed())?;
        let (first, last) = text.split_once(['-', '–']).unwrap_or((&text, &text));
        let index = |number: &str| match number.trim().parse::<usize>().map_err(|_| malformed())? {
            number if (1..=available).contains(&number) => Ok(number - 1),
            number => Err(item.problem(format!("there is no frame {number}: the sheet has frames 1 to {available}"))),
        };
        let (first, last) = (index(first)?, index(last)?);
        frames.extend((first..=last).chain((last..=first).rev().filter(|_| last < first)));
        if frames.len() > MAX_FRAMES {
            return Err(item.problem("the list is over the limit of 65,536 frames"));
        }
    }
    if frames.is_empty() { Err(node.problem("there must be at least one frame")) } else { Ok(frames) }
}

/// `tag` is Aseprite's clip of that name, which gives what is not written.
fn clip(name: &str, node: &Node, available: usize, names: &[&str], tag: Option<&Clip>) -> Result<Clip, Problem> {
    let list = if let Value::Map(_) = node.value {
        node.expect_keys("a clip", &CLIP_KEYS)?;
        node.get("frames")
    } else {
        Some(node)
    };
    let (mut steps, usual_ending) = match (list, tag) {
        (Some(list), _) => (timed(node, frames(list, available)?)?, Ending::Loop),
        (None, Some(tag)) if node.get("fps").or(node.get("durations")).is_none() => (tag.steps.clone(), tag.ending),
        (None, Some(tag)) => (timed(node, tag.steps.iter().map(|step| step.frame).collect())?, tag.ending),
        (None, None) => return Err(node.problem(format!("the clip \"{name}\" needs frames"))),
    };
    for (place, event) in node.pairs_of("events")? {
        let wrong = place.wrong("an event's place", &format!("from 1 to {}, counted within the clip", steps.len()));
        let index = place.key().parse::<usize>().ok().and_then(|place| place.checked_sub(1));
        index.and_then(|index| steps.get_mut(index)).ok_or(wrong)?.event = Some(event.text("an event")?.into());
    }
    let ending = match (node.get("next"), node.get("loop").map(|node| node.flag("loop")).transpose()?) {
        (Some(next), Some(true)) => return Err(next.problem("a clip that loops never gets to a next one")),
        (Some(next), _) => {
            let name = next.text("next")?;
            let unknown = || next.problem(spelling::unknown("clip", &name, names));
            Ending::Next(names.iter().position(|other| *other == name).ok_or_else(unknown)?)
        }
        (None, Some(false)) => Ending::Hold,
        (None, Some(true)) => Ending::Loop,
        (None, None) => usual_ending,
    };
    Ok(Clip { name: name.into(), steps, ending })
}

fn timed(clip: &Node, frames: Vec<usize>) -> Result<Vec<ClipFrame>, Problem> {
    let count = frames.len();
    let positive = |node: &Node, what: &str| {
        node.number(what).ok().filter(|number| *number > 0.0).ok_or_else(|| node.wrong(what, "a number above 0"))
    };
    match (clip.get("durations"), clip.get("fps")) {
        (Some(_), Some(fps)) => Err(fps.problem("give fps or durations, not both")),
        (Some(list), None) if ![1, count].contains(&list.items().len()) => {
            Err(list.problem(format!("there are {} durations for {count} frames", list.items().len())))
        }
        (Some(list), None) => {
            let seconds = list.items().iter().map(|seconds| positive(seconds, "a duration"));
            let seconds = seconds.collect::<Result<Vec<_>, _>>()?;
            Ok(Clip::timed("", frames.into_iter().zip(seconds.into_iter().cycle()), Ending::Loop).steps)
        }
        (None, fps) => {
            let fps = fps.map_or(Ok(DEFAULT_FPS), |fps| positive(fps, "fps"))?.clamp(1e-6, TICKS_PER_SECOND);
            // Rounding each frame's end, not its length, keeps a rate such as 24 true over the clip.
            let end = |frames: usize| ticks_in(frames as f64 / fps);
            Ok(frames
                .into_iter()
                .zip(0..)
                .map(|(frame, index)| ClipFrame::new(frame, end(index + 1) - end(index)))
                .collect())
        }
    }
}
