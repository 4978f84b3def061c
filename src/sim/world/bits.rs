//! A set of fields or of handlers, which takes another word when there come to be more of them.

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Bits<const WORDS: usize>([u32; WORDS]);

/// How many words hold `count` members.
pub const fn words_for(count: usize) -> usize {
    count.div_ceil(u32::BITS as usize)
}

impl<const WORDS: usize> Default for Bits<WORDS> {
    fn default() -> Self {
        Bits([0; WORDS])
    }
}

impl<const WORDS: usize> Bits<WORDS> {
    #[inline]
    pub fn has(&self, member: impl Into<usize>) -> bool {
        let member = member.into();
        self.0.get(member / 32).is_some_and(|word| word >> (member % 32) & 1 == 1)
    }

    #[inline]
    pub fn set(&mut self, member: impl Into<usize>, is_in: bool) {
        let member = member.into();
        let (word, bit) = (&mut self.0[member / 32], 1 << (member % 32));
        *word = if is_in { *word | bit } else { *word & !bit };
    }

    #[inline]
    pub fn with(mut self, member: impl Into<usize>) -> Self {
        self.set(member, true);
        self
    }

    #[inline]
    pub fn has_any(self, members: Self) -> bool {
        (0..WORDS).any(|word| self.0[word] & members.0[word] != 0)
    }

    #[inline]
    pub fn union(self, other: Self) -> Self {
        Bits(std::array::from_fn(|word| self.0[word] | other.0[word]))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn members_past_the_64th_have_bits_of_their_own() {
        let mut set = Bits::<{ words_for(70) }>::default().with(5usize).with(64usize).with(69usize);
        set.set(64usize, false);
        assert_eq!((0..100usize).filter(|&member| set.has(member)).collect::<Vec<_>>(), [5, 69]);
    }
}
