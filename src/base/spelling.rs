//! Names in messages: lists of them, and suggestions for misspelt ones.

/// How many known names a message lists when none is close.
const LISTED: usize = 16;
/// In characters. A message shows no more of a name than this.
const LONGEST_COMPARED: usize = 200;

/// The number of slips between two names: letters added, dropped, changed or swapped, case aside.
pub fn slips(a: &str, b: &str) -> usize {
    strsim::osa_distance(&a.to_lowercase(), &b.to_lowercase())
}

/// The known name that `name` is most likely a misspelling of.
pub fn nearest<S: AsRef<str>>(name: &str, known: impl IntoIterator<Item = S>) -> Option<String> {
    let length = name.chars().count();
    if length > LONGEST_COMPARED {
        return None;
    }
    let allowed = length.div_ceil(3).min(4);
    known
        .into_iter()
        // Comparing costs the product of the lengths, and `name` can be anything a script built.
        .filter(|other| other.as_ref().chars().count().abs_diff(length) <= allowed && other.as_ref() != name)
        .map(|other| (slips(name, other.as_ref()), other.as_ref().to_owned()))
        .filter(|(slips, _)| *slips <= allowed)
        .min()
        .map(|(_, other)| other)
}

/// A message such as `unknown type "bxo" (did you mean "box"?)`.
pub fn unknown<S: AsRef<str>>(what: &str, name: &str, known: impl IntoIterator<Item = S>) -> String {
    let mut known: Vec<String> = known.into_iter().map(|other| other.as_ref().to_owned()).collect();
    known.sort();
    known.dedup();
    let hint = match nearest(name, &known) {
        Some(other) => format!(" (did you mean \"{other}\"?)"),
        None if known.is_empty() || known.len() > LISTED => String::new(),
        None => format!(" (use \"{}\")", known.join("\", \"")),
    };
    format!("unknown {what} \"{name:.LONGEST_COMPARED$}\"{hint}")
}

/// The first 20 names, joined for a message, and how many more there are.
pub fn listing<S: AsRef<str>>(names: impl IntoIterator<Item = S>) -> String {
    let mut names = names.into_iter();
    let shown: Vec<String> = names.by_ref().take(20).map(|name| name.as_ref().to_owned()).collect();
    match names.count() {
        0 => shown.join(", "),
        more => format!("{} and {more} more", shown.join(", ")),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_near_name_is_suggested_and_otherwise_the_choices_are_listed() {
        assert_eq!(unknown("type", "bxo", ["box", "ghost"]), r#"unknown type "bxo" (did you mean "box"?)"#);
        assert_eq!(unknown("type", "BOX", ["box", "ghost"]), r#"unknown type "BOX" (did you mean "box"?)"#);
        assert_eq!(unknown("type", "crab", ["ghost", "box"]), r#"unknown type "crab" (use "box", "ghost")"#);
        assert_eq!(unknown("type", "crab", [""; 0]), r#"unknown type "crab""#);
    }
}
