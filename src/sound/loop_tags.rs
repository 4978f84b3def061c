//! Loop points in a file's tags, as RPG Maker and the tools made for it write them.

use std::ops::Range;

/// The frames to repeat, from the names and values of tags.
pub fn read(tags: &[(String, String)], rate: u32) -> Option<Range<u64>> {
    let find = |wanted: &str| {
        let (_, value) =
            tags.iter().rfind(|(name, _)| name.replace(['_', '-', ' '], "").eq_ignore_ascii_case(wanted))?;
        frame(value.trim(), rate)
    };
    let (start, end, length) = (find("loopstart"), find("loopend"), find("looplength"));
    let first = start.or(end.or(length).map(|_| 0))?;
    let end = length.map(|length| first.saturating_add(length)).filter(|&end| end > first).or(end);
    Some(first..end.filter(|&end| end > 0).unwrap_or(u64::MAX))
}

/// A whole number counts frames. `1.5` and `1:02.5` are times.
fn frame(value: &str, rate: u32) -> Option<u64> {
    let seconds = || value.split(':').try_fold(0.0, |total, part| Some(total * 60.0 + part.parse::<f64>().ok()?));
    value.parse().ok().or_else(|| seconds().map(|seconds| (seconds * f64::from(rate)).round() as u64))
}

#[cfg(test)]
mod tests {
    fn read(tags: &str) -> Option<std::ops::Range<u64>> {
        let pairs = tags.split(',').filter_map(|tag| tag.split_once('='));
        super::read(&pairs.map(|(name, value)| (name.to_owned(), value.to_owned())).collect::<Vec<_>>(), 100)
    }

    #[test]
    fn each_way_of_writing_a_loop_is_read() {
        assert_eq!(read("LOOPSTART=10,LOOPLENGTH=5"), Some(10..15));
        assert_eq!(read("loop_start= 10 ,Loop_End=30"), Some(10..30));
        assert_eq!(read("LOOPSTART=1.5,LOOPEND=1:02.5"), Some(150..6250));
        assert_eq!(read("LOOPSTART=10,LOOPLENGTH=0"), Some(10..u64::MAX));
        assert_eq!(read("LOOPEND=7"), Some(0..7));
        assert_eq!(read("TITLE=10,LOOPSTART=soon"), None);
    }
}
