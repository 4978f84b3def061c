//! Which of an export's frames each tag has.
//!
//! Aseprite lists every tag with the numbers that its frames have in the editor, whichever frames it has exported.
//! Only the frames' names, such as `hero 3.aseprite` or `hero #run 0.aseprite`, tell which those are.

use crate::assets::paths;
use crate::assets::picture::aseprite::Tag;

#[derive(Debug)]
pub struct Tagging {
    /// For each frame of the export, its number in the editor.
    pub numbers: Vec<usize>,
    /// For each tag, the places of its frames in the export. None is a frame left out as empty, and a tag that was not
    /// exported has no frames.
    pub frames: Vec<Vec<Option<usize>>>,
}

/// `path` is the export's, and `names` are its frames', of which there is at least one.
pub fn find(path: &str, names: &[String], tags: &[Tag]) -> Result<Tagging, String> {
    let count = names.len();
    let end = tags.iter().map(|tag| tag.to + 1).max().unwrap_or(0);
    let (all_fit, in_order) = (end <= count, || (0..count).collect::<Vec<_>>());
    let numbers = names.iter().map(|name| number_in(name)).collect::<Option<Vec<_>>>();
    let rising = numbers.filter(|numbers| numbers.is_sorted_by(|a, b| a < b));
    if let Some(split) = split_by_tag(names, tags).filter(|_| rising.is_none() || !all_fit) {
        return Ok(split);
    }
    let has_frames =
        |numbers: &Vec<usize>| tags.iter().any(|tag| numbers.iter().any(|it| (tag.from..=tag.to).contains(it)));
    let has_gaps = |numbers: &Vec<usize>| numbers[count - 1] - numbers[0] >= count;
    let numbers = rising.filter(|numbers| has_frames(numbers) && (has_gaps(numbers) || !all_fit));
    let (is_numbered, numbers) = (numbers.is_some(), numbers.unwrap_or_else(in_order));
    let span = numbers[count - 1] + 1;
    let places =
        |first: usize, tag: &Tag| (first..first + length(tag)).map(|it| numbers.binary_search(&it).ok()).collect();

    // One tag alone is numbered from 0. If several are of its length, the file may be named after it.
    let mut alone: Vec<&Tag> = tags.iter().filter(|tag| end > span && length(tag) == span).collect();
    let stem = paths::without_extension(paths::file_name(path)).to_lowercase();
    let named = alone.iter().filter(|tag| stem.contains(&tag.name.to_lowercase())).max_by_key(|tag| tag.name.len());
    if let Some(&named) = named {
        alone = vec![named];
    }
    if let Some(first) = alone.first() {
        let own =
            |tag: &Tag| if alone.iter().any(|other| std::ptr::eq(*other, tag)) { places(0, tag) } else { Vec::new() };
        let frames = tags.iter().map(own).collect();
        return Ok(Tagging { numbers: numbers.iter().map(|number| number + first.from).collect(), frames });
    }
    if !all_fit && (!is_numbered || end > 2 * span) {
        return Err(format!(
            "the tags reach frame {end}, and the export has {count}: export all frames, with \"Ignore Empty\" off"
        ));
    }
    let frames = tags.iter().map(|tag| places(tag.from, tag)).collect();
    Ok(Tagging { numbers, frames })
}

/// With "Split Tags" each frame is named after its tag, and numbered within it.
fn split_by_tag(names: &[String], tags: &[Tag]) -> Option<Tagging> {
    let mut split = Tagging { numbers: Vec::new(), frames: vec![Vec::new(); tags.len()] };
    for (place, name) in names.iter().enumerate() {
        let label = paths::without_extension(name.split_once(" #")?.1);
        let is_called = |name: &str| tags.iter().position(|tag| tag.name == name);
        let numbered = label.rsplit_once(' ').and_then(|(name, number)| is_called(name).zip(number.parse().ok()));
        let (index, number) = numbered.or_else(|| Some((is_called(label)?, 0)))?;
        split.frames[index].resize(length(&tags[index]), None);
        *split.frames[index].get_mut::<usize>(number)? = Some(place);
        split.numbers.push(tags[index].from + number);
    }
    Some(split)
}

fn length(tag: &Tag) -> usize {
    tag.to + 1 - tag.from
}

fn number_in(name: &str) -> Option<usize> {
    let stem =
        name.strip_suffix(".aseprite").or(name.strip_suffix(".ase")).or(name.strip_suffix(".gif")).unwrap_or(name);
    stem.rsplit(' ').next()?.parse::<u16>().ok().map(usize::from)
}
