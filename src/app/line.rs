//! A line of text that is being typed, and the lines that were entered before it.

const LONGEST: usize = 2000;
const MOST_REMEMBERED: usize = 200;

#[derive(Default)]
pub struct Line {
    /// The text on each side of the cursor.
    pub before: String,
    pub after: String,
    /// Oldest first.
    history: Vec<String>,
    /// How far back in the history the line is from, and what was being typed before that.
    recalled: usize,
    draft: String,
}

impl Line {
    pub fn set(&mut self, text: String) {
        (self.before, self.after) = (text, String::new());
    }

    pub fn is_empty(&self) -> bool {
        self.before.is_empty() && self.after.is_empty()
    }

    pub fn insert(&mut self, text: &str) {
        let room = LONGEST.saturating_sub(self.before.len() + self.after.len());
        self.before.extend(text.chars().filter(|letter| !letter.is_control()).take(room));
    }

    /// Does what a key does in any text box.
    pub fn press(&mut self, key: &str) {
        match key {
            "backspace" => drop(self.before.pop()),
            "delete" if !self.after.is_empty() => drop(self.after.remove(0)),
            "left" => self.before.pop().into_iter().for_each(|letter| self.after.insert(0, letter)),
            "right" if !self.after.is_empty() => self.before.push(self.after.remove(0)),
            "home" => self.after.insert_str(0, &std::mem::take(&mut self.before)),
            "end" => self.set(self.text()),
            "up" => self.recall((self.recalled + 1).min(self.history.len())),
            "down" => self.recall(self.recalled.saturating_sub(1)),
            _ => {}
        }
    }

    fn recall(&mut self, back: usize) {
        if std::mem::replace(&mut self.recalled, back) == 0 {
            self.draft = self.text();
        }
        self.set(self.history.get(self.history.len() - back).unwrap_or(&self.draft).clone());
    }

    fn text(&self) -> String {
        format!("{}{}", self.before, self.after)
    }

    /// Empties the line, and returns what was in it unless that was blank.
    pub fn enter(&mut self) -> Option<String> {
        let text = self.text().trim().to_owned();
        (self.before, self.after, self.recalled) = Default::default();
        if !text.is_empty() && self.history.last() != Some(&text) {
            self.history.push(text.clone());
            self.history.drain(..self.history.len().saturating_sub(MOST_REMEMBERED));
        }
        Some(text).filter(|text| !text.is_empty())
    }

    /// Lengthens the word before the cursor by as much as all of `names` share. Each starts with that word.
    pub fn complete(&mut self, names: &[String]) {
        let Some(first) = names.first() else { return };
        let shared = (0..=first.len()).rfind(|&end| names.iter().all(|name| name.get(..end) == first.get(..end)));
        let word_start = self.before.trim_end_matches(|letter: char| letter.is_ascii_alphanumeric() || letter == '_');
        self.before = format!("{word_start}{}", &first[..shared.unwrap_or(0)]);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn it_is_edited_by_whole_characters() {
        let mut line = Line::default();
        line.insert("aé\nc");
        ["left", "backspace", "home", "delete", "right", "right", "delete"].into_iter().for_each(|key| line.press(key));
        line.insert("ü");
        assert_eq!(line.enter().unwrap(), "cü");
    }

    #[test]
    fn going_down_through_the_history_brings_back_what_was_being_typed() {
        let mut line = Line::default();
        for text in ["one", "two", "two", " "] {
            line.insert(text);
            line.enter();
        }
        line.insert("thr");
        let seen = ["up", "up", "up", "down", "down", "down"].map(|key| (line.press(key), line.text()).1);
        assert_eq!(seen, ["two", "one", "one", "two", "thr", "thr"]);
    }
}
