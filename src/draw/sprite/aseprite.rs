//! A sprite from Aseprite's own file, and what its tags and pivots mean there and in an export.

use std::sync::Arc;

use super::{Frame, MAX_FRAMES, Sprite};
use crate::assets::Files;
use crate::assets::picture::aseprite::{Document, Tag};
use crate::base::Problem;
use crate::base::geometry::Xy;
use crate::draw::Image;
use crate::sim::world::{Clip, Ending};

/// A frame of the sheet, and how many seconds it shows.
pub type Step = (usize, f64);

pub fn read(files: &Files, path: &str) -> Result<Sprite, Problem> {
    let (file, blame) = (files.contents(path)?, |message| Problem::in_file(path, message));
    let document = Arc::new(Document::read(file.bytes()?).map_err(blame)?);
    let frame = |index| {
        let image = Arc::new(Image::of_frame(&file, &document, index));
        Frame { region: image.whole(), image, offset: Xy::default() }
    };
    let mut frames: Vec<Frame> = (0..document.frames.len()).map(frame).collect();
    let origin = follow_pivots(frames.iter_mut().zip(0..), &document.pivots);
    let steps: Vec<Step> = document.frames.iter().map(|it| f64::from(it.milliseconds) / 1000.0).enumerate().collect();
    let clips = document.tags.iter().map(|tag| clip(tag, &steps[tag.from..=tag.to]));
    let mut clips = clips.collect::<Result<Vec<_>, _>>().map_err(blame)?;
    if clips.is_empty() {
        clips.push(default_clip(steps));
    }
    // `api: 1` rounds each frame's time separately, for released games. None of those read Aseprite files, so these do
    // not.
    clips.iter_mut().flat_map(|clip| &mut clip.steps).for_each(|step| step.ticks_rounded_alone = step.ticks);
    Ok(Sprite::new(frames, document.size.map(f64::from), origin, clips))
}

pub fn default_clip(steps: Vec<Step>) -> Clip {
    Clip::timed("default", steps, Ending::Loop)
}

/// `frames` are the tag's, in the file's order.
pub fn clip(tag: &Tag, frames: &[Step]) -> Result<Clip, String> {
    let (mut pass, repeats) = (frames.to_vec(), tag.repeats);
    if tag.reversed {
        pass.reverse();
    }
    let bounces = tag.bounces && pass.len() > 1;
    if repeats.saturating_mul(pass.len()) > MAX_FRAMES {
        return Err(format!("the tag \"{}\" is over the limit of 65,536 frames", tag.name));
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
    Ok(Clip::timed(&tag.name, steps, if repeats == 0 { Ending::Loop } else { Ending::Hold }))
}

/// Shifts each frame so that its own pivot lies on the first frame's, which is returned as the origin.
/// A frame comes with its number, and a pivot with the number from which it counts.
pub fn follow_pivots<'a>(
    frames: impl Iterator<Item = (&'a mut Frame, usize)>,
    pivots: &[(usize, Xy<f64>)],
) -> Option<Xy<f64>> {
    let (first, mut origin) = (pivots.first()?, None);
    for (frame, number) in frames {
        let (_, own) = *pivots[..pivots.partition_point(|(from, _)| *from <= number)].last().unwrap_or(first);
        frame.offset = frame.offset + *origin.get_or_insert(own) - own;
    }
    origin
}
