//! The text typed in one tick.

use std::collections::VecDeque;

/// In bytes. Having a limit lets a tick's input be copied freely.
const ROOM: usize = 31;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Typed {
    length: u8,
    bytes: [u8; ROOM],
}

impl Typed {
    /// As many of `letters` as fit.
    pub fn take_from(letters: &mut VecDeque<char>) -> Typed {
        let mut typed = Typed::default();
        while letters.front().is_some_and(|&letter| typed.add(letter)) {
            letters.pop_front();
        }
        typed
    }

    pub fn of(text: &str) -> Typed {
        Typed::take_from(&mut text.chars().collect())
    }

    pub fn followed_by(self, later: Typed) -> Typed {
        if self.length == 0 { later } else { Typed::of(&[self.text(), later.text()].concat()) }
    }

    fn add(&mut self, letter: char) -> bool {
        let free = &mut self.bytes[usize::from(self.length)..];
        let fits = letter.len_utf8() <= free.len();
        if fits {
            self.length += letter.encode_utf8(free).len() as u8;
        }
        fits
    }

    pub fn text(&self) -> &str {
        std::str::from_utf8(&self.bytes[..usize::from(self.length)]).unwrap_or_default()
    }
}
