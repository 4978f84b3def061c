//! Rehearsing a search by Lua pattern, to learn whether it ends in time.
//!
//! No hook fires inside Lua's own matcher, and a short pattern can keep it busy for years. This one does the same
//! work, produces nothing, and watches the clock. Lua's runs only once it has finished.

const STEPS_PER_CHECK: usize = 20_000;
// Lua refuses a pattern at these two limits.
const MAX_DEPTH: usize = 200;
const MAX_CAPTURES: usize = 32;

/// Why a rehearsal ended early.
#[derive(Debug, PartialEq)]
pub enum Halt {
    /// Lua will raise its own error at the same point.
    BadPattern,
    OutOfTime,
}

/// Where a match ends, if there is one.
type Outcome = Result<Option<usize>, Halt>;

#[derive(Clone, Copy)]
enum Capture {
    Open(usize),
    Closed(usize, usize),
    Position,
}

pub struct Rehearsal<'a> {
    text: &'a [u8],
    pattern: &'a [u8],
    out_of_time: &'a dyn Fn() -> bool,
    captures: Vec<Capture>,
    steps: usize,
}

impl<'a> Rehearsal<'a> {
    pub fn new(text: &'a [u8], pattern: &'a [u8], out_of_time: &'a dyn Fn() -> bool) -> Self {
        Rehearsal { text, pattern, out_of_time, captures: Vec::new(), steps: 0 }
    }

    /// `string.find` for plain text.
    pub fn plain(&mut self, from: usize) -> Outcome {
        for start in from..(self.text.len() + 1).saturating_sub(self.pattern.len()) {
            if self.text.get(start) == self.pattern.first() || self.pattern.is_empty() {
                self.spend(self.pattern.len())?;
                if self.text[start..].starts_with(self.pattern) {
                    return Ok(Some(start + self.pattern.len()));
                }
            }
        }
        Ok(None)
    }

    /// `string.match`.
    pub fn first(&mut self, from: usize) -> Outcome {
        match self.pattern {
            [b'^', ..] if from <= self.text.len() => self.attempt(from, 1),
            _ => self.next(from, false),
        }
    }

    /// One turn of `string.gmatch`. After a match, an empty one at the same place does not count.
    pub fn next(&mut self, from: usize, follows_match: bool) -> Outcome {
        for start in from..=self.text.len() {
            if let Some(end) = self.attempt(start, 0)?.filter(|&end| !follows_match || end != from) {
                return Ok(Some(end));
            }
        }
        Ok(None)
    }

    /// `string.gsub`: the number of matches, up to `most`.
    pub fn count(&mut self, most: usize) -> Result<usize, Halt> {
        if self.pattern.starts_with(b"^") && most > 0 {
            return Ok(self.first(0)?.map_or(0, |_| 1));
        }
        let (mut count, mut from) = (0, 0);
        while count < most {
            let Some(end) = self.next(from, count > 0)? else { break };
            (count, from) = (count + 1, end);
        }
        Ok(count)
    }

    fn attempt(&mut self, at: usize, item: usize) -> Outcome {
        self.captures.clear();
        self.rest(at, item, 0)
    }

    fn spend(&mut self, steps: usize) -> Result<(), Halt> {
        self.steps += steps;
        if self.steps >= STEPS_PER_CHECK {
            self.steps = 0;
            if (self.out_of_time)() {
                return Err(Halt::OutOfTime);
            }
        }
        Ok(())
    }

    /// Matches the pattern from `item` on against the text from `at` on.
    fn rest(&mut self, mut at: usize, mut item: usize, depth: usize) -> Outcome {
        if depth == MAX_DEPTH {
            return Err(Halt::BadPattern);
        }
        loop {
            self.spend(1)?;
            let (reached, length) = match self.pattern[item..] {
                [] => return Ok(Some(at)),
                [b'$'] => return Ok((at == self.text.len()).then_some(at)),
                [b'(', b')', ..] => return self.open(Capture::Position, at, item + 2, depth),
                [b'(', ..] => return self.open(Capture::Open(at), at, item + 1, depth),
                [b')', ..] => return self.close(at, item + 1, depth),
                [b'%', b'b', opener, closer, ..] => (self.balanced(at, opener, closer)?, 4),
                [b'%', b'f', b'[', ..] => {
                    let set = self.class_at(item + 2)?;
                    let byte = |index: usize| self.text.get(index).copied().unwrap_or(0);
                    let is_edge = !holds(set, byte(at.wrapping_sub(1))) && holds(set, byte(at));
                    (is_edge.then_some(at), 2 + set.len())
                }
                [b'%', b'b' | b'f', ..] => return Err(Halt::BadPattern),
                [b'%', digit @ b'0'..=b'9', ..] => (self.repeat_of(usize::from(digit - b'0'), at)?, 2),
                _ => {
                    let class = self.class_at(item)?;
                    let (fits, after) = (self.fits(class, at)?, item + class.len() + 1);
                    match self.pattern.get(after - 1) {
                        Some(b'*') if fits => return self.longest(class, at, after, depth),
                        Some(b'+') if fits => return self.longest(class, at + 1, after, depth),
                        Some(b'-') if fits => return self.shortest(class, at, after, depth),
                        Some(b'?' | b'*' | b'-') => {
                            if fits && let Some(end) = self.rest(at + 1, after, depth + 1)? {
                                return Ok(Some(end));
                            }
                            (Some(at), class.len() + 1)
                        }
                        _ => (fits.then_some(at + 1), class.len()),
                    }
                }
            };
            let Some(reached) = reached else { return Ok(None) };
            (at, item) = (reached, item + length);
        }
    }

    /// The part of the pattern at `item` that stands for one byte.
    fn class_at(&mut self, item: usize) -> Result<&'a [u8], Halt> {
        let rest = &self.pattern[item..];
        let mut length = if rest[0] == b'%' { 2 } else { 1 };
        if rest[0] == b'[' {
            length += usize::from(rest.get(1) == Some(&b'^'));
            // The first member may itself be a bracket.
            let first = length;
            while length == first || rest.get(length) != Some(&b']') {
                length += if *rest.get(length).ok_or(Halt::BadPattern)? == b'%' { 2 } else { 1 };
            }
            length += 1;
            self.spend(length)?;
        }
        rest.get(..length).ok_or(Halt::BadPattern)
    }

    fn fits(&mut self, class: &[u8], at: usize) -> Result<bool, Halt> {
        self.spend(class.len())?;
        Ok(at < self.text.len() && holds(class, self.text[at]))
    }

    fn longest(&mut self, class: &[u8], from: usize, item: usize, depth: usize) -> Outcome {
        let mut to = from;
        while self.fits(class, to)? {
            to += 1;
        }
        for at in (from..=to).rev() {
            if let Some(end) = self.rest(at, item, depth + 1)? {
                return Ok(Some(end));
            }
        }
        Ok(None)
    }

    fn shortest(&mut self, class: &[u8], mut at: usize, item: usize, depth: usize) -> Outcome {
        loop {
            let end = self.rest(at, item, depth + 1)?;
            if end.is_some() || !self.fits(class, at)? {
                return Ok(end);
            }
            at += 1;
        }
    }

    fn open(&mut self, capture: Capture, at: usize, item: usize, depth: usize) -> Outcome {
        if self.captures.len() == MAX_CAPTURES {
            return Err(Halt::BadPattern);
        }
        self.captures.push(capture);
        let end = self.rest(at, item, depth + 1)?;
        self.captures.pop();
        Ok(end)
    }

    fn close(&mut self, at: usize, item: usize, depth: usize) -> Outcome {
        for index in (0..self.captures.len()).rev() {
            if let Capture::Open(start) = self.captures[index] {
                self.captures[index] = Capture::Closed(start, at);
                let end = self.rest(at, item, depth + 1)?;
                self.captures[index] = Capture::Open(start);
                return Ok(end);
            }
        }
        Err(Halt::BadPattern)
    }

    /// `%1` to `%9`.
    fn repeat_of(&mut self, number: usize, at: usize) -> Outcome {
        match self.captures.get(number.wrapping_sub(1)) {
            Some(&Capture::Closed(start, end)) => {
                self.spend(end - start)?;
                Ok(self.text[at..].starts_with(&self.text[start..end]).then_some(at + end - start))
            }
            Some(Capture::Position) => Ok(None),
            Some(Capture::Open(_)) | None => Err(Halt::BadPattern),
        }
    }

    /// `%b()`.
    fn balanced(&mut self, at: usize, opener: u8, closer: u8) -> Outcome {
        if self.text.get(at) != Some(&opener) {
            return Ok(None);
        }
        let mut unclosed = 1;
        for index in at + 1..self.text.len() {
            self.spend(1)?;
            match self.text[index] {
                byte if byte == closer && unclosed == 1 => return Ok(Some(index + 1)),
                byte if byte == closer => unclosed -= 1,
                byte if byte == opener => unclosed += 1,
                _ => {}
            }
        }
        Ok(None)
    }
}

fn holds(class: &[u8], byte: u8) -> bool {
    match class {
        [b'.'] => true,
        [b'%', letter] => in_named_class(*letter, byte),
        [b'[', b'^', members @ .., b']'] => !in_set(members, byte),
        [b'[', members @ .., b']'] => in_set(members, byte),
        _ => class[0] == byte,
    }
}

fn in_set(mut members: &[u8], byte: u8) -> bool {
    loop {
        let (found, rest) = match members {
            [] => return false,
            [b'%', letter, rest @ ..] => (in_named_class(*letter, byte), rest),
            // A range that ends in `%` can leave one over, which escapes the closing bracket.
            [b'%'] => return byte == b']',
            [low, b'-', high, rest @ ..] => ((*low..=*high).contains(&byte), rest),
            [member, rest @ ..] => (*member == byte, rest),
        };
        if found {
            return true;
        }
        members = rest;
    }
}

fn in_named_class(letter: u8, byte: u8) -> bool {
    let is_member = match letter.to_ascii_lowercase() {
        b'a' => byte.is_ascii_alphabetic(),
        b'c' => byte.is_ascii_control(),
        b'd' => byte.is_ascii_digit(),
        b'g' => byte.is_ascii_graphic(),
        b'l' => byte.is_ascii_lowercase(),
        b'p' => byte.is_ascii_punctuation(),
        b's' => matches!(byte, b' ' | b'\t'..=b'\r'),
        b'u' => byte.is_ascii_uppercase(),
        b'w' => byte.is_ascii_alphanumeric(),
        b'x' => byte.is_ascii_hexdigit(),
        b'z' => byte == 0,
        _ => return letter == byte,
    };
    is_member == letter.is_ascii_lowercase()
}

#[cfg(test)]
mod tests {
    use super::*;
    use mlua::{Function, Lua};
    use proptest::prelude::*;
    use proptest::test_runner::{Config, TestRunner};

    #[test]
    fn a_rehearsal_ends_where_luas_matcher_does() {
        let lua = Lua::new();
        let function = |source: &str| lua.load(source).eval::<Function>().unwrap();
        let find = function("function(...) return (select(2, string.find(...))) end");
        let gsub = function("function(text, pattern) return (select(2, text:gsub(pattern, ''))) end");
        let pieces: Vec<&str> =
            "a a b . . * + - ? ( ) () (a) (.-) %1 %2 %0 %a %S %z %d %. % %b %b() %f %f[%w] [ ] [^ [a-c] [%]] [+-%%] ^ $"
                .split(' ')
                .collect();
        let pattern = prop::collection::vec(prop::sample::select(pieces), 0..6).prop_map(|pieces| pieces.concat());
        let config = Config { cases: 5000, ..crate::proptests::repeatable() };
        let check = |(text, pattern, from): (String, String, usize)| {
            let mut rehearsal = Rehearsal::new(text.as_bytes(), pattern.as_bytes(), &|| false);
            let arguments = (text.as_str(), pattern.as_str());
            let found = |plain: bool| find.call::<Option<usize>>((arguments.0, arguments.1, from + 1, plain));
            prop_assert_eq!(rehearsal.plain(from), Ok(found(true).unwrap()));
            if pattern.contains(|letter| "^$*+?.([%-".contains(letter)) {
                match found(false) {
                    // Lua notices this only once it has matched.
                    Err(error) if error.to_string().contains("unfinished capture") => {}
                    found => prop_assert_eq!(rehearsal.first(from).ok(), found.ok()),
                }
            }
            prop_assert_eq!(rehearsal.count(usize::MAX).ok(), gsub.call::<usize>(arguments).ok());
            Ok(())
        };
        TestRunner::new(config).run(&("[aaab1 ().\\]-]{0,8}", pattern, 0..3usize), check).unwrap();
    }
}
