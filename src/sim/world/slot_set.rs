//! A set of slots that is small enough to stay in the processor's cache, where the components are not.

use super::Slot;

#[derive(Clone, Default)]
pub struct SlotSet(Vec<u64>);

fn word_and_bit(slot: Slot) -> (usize, u64) {
    (slot.index() / 64, 1 << (slot.index() % 64))
}

impl SlotSet {
    #[inline]
    pub fn has(&self, slot: Slot) -> bool {
        let (word, bit) = word_and_bit(slot);
        self.0.get(word).is_some_and(|word| word & bit != 0)
    }

    #[inline]
    pub fn insert(&mut self, slot: Slot) {
        let (word, bit) = word_and_bit(slot);
        if self.0.len() <= word {
            self.0.resize(word + 1, 0);
        }
        self.0[word] |= bit;
    }

    #[inline]
    pub fn remove(&mut self, slot: Slot) {
        let (word, bit) = word_and_bit(slot);
        self.0.get_mut(word).into_iter().for_each(|word| *word &= !bit);
    }
}

impl From<&[Slot]> for SlotSet {
    fn from(slots: &[Slot]) -> SlotSet {
        let mut set = SlotSet::default();
        slots.iter().for_each(|&slot| set.insert(slot));
        set
    }
}
