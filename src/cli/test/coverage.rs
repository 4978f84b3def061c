//! `--coverage`: how much of each script the scenes ran, as lcov and as a table.

use crate::cli::terminal::say;
use std::collections::BTreeMap;

/// How many ranges of lines the table names for one file. The lcov file has them all.
const MOST_RANGES: usize = 8;

/// By each script's path: how often each line that can run did.
pub struct Coverage(pub BTreeMap<String, BTreeMap<u32, u64>>);

impl Coverage {
    pub fn to_lcov(&self) -> String {
        let mut lcov = String::new();
        for (path, lines) in &self.0 {
            // The format has no way to write a line end in a name.
            lcov += &format!("TN:\nSF:{}\n", path.replace(['\n', '\r'], "\u{fffd}"));
            lines.iter().for_each(|(line, times)| lcov += &format!("DA:{line},{times}\n"));
            lcov += &format!("LF:{}\nLH:{}\nend_of_record\n", lines.len(), count_run(lines));
        }
        lcov
    }

    pub fn print(&self) {
        let width = self.0.keys().map(|path| path.chars().count()).max().unwrap_or(0);
        for (path, lines) in &self.0 {
            let row = format!("{} {path:width$}  {}", share(count_run(lines), lines.len()), not_run(lines));
            say(row.trim_end());
        }
        let (run, all) = (self.0.values().map(count_run).sum(), self.0.values().map(BTreeMap::len).sum());
        say(format_args!("{} lines in all", share(run, all)));
    }
}

fn count_run(lines: &BTreeMap<u32, u64>) -> usize {
    lines.values().filter(|&&times| times > 0).count()
}

/// Rounded down, so that 100% means every line.
fn share(run: usize, all: usize) -> String {
    format!("{:>3}% {:>11}", (100 * run).checked_div(all).unwrap_or(100), format!("{run}/{all}"))
}

/// As `not run: 4, 9-12`. A range goes on over lines with no code.
fn not_run(lines: &BTreeMap<u32, u64>) -> String {
    let lines: Vec<(&u32, &u64)> = lines.iter().collect();
    let stretches = lines.split(|&(_, &times)| times > 0);
    let ends = stretches.filter_map(|stretch| Some((stretch.first()?.0, stretch.last()?.0)));
    let mut ranges: Vec<String> =
        ends.map(|(first, last)| if first == last { first.to_string() } else { format!("{first}-{last}") }).collect();
    if ranges.len() > MOST_RANGES {
        ranges.splice(MOST_RANGES.., ["...".to_owned()]);
    }
    if ranges.is_empty() { String::new() } else { format!("not run: {}", ranges.join(", ")) }
}
