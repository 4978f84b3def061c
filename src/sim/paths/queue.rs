//! The nodes that a search has yet to leave, in one list for each estimate of the whole path.

use super::chart::Node;

#[derive(Default)]
pub struct Queue {
    /// For each estimate, its newest entry, counted from 1.
    newest: Vec<u32>,
    /// A node, and the entry before it in its list.
    entries: Vec<(u32, u32)>,
    lowest: usize,
}

impl Queue {
    /// `estimate` is no lower than the last that was taken.
    #[inline]
    pub fn push(&mut self, estimate: u32, node: Node) {
        let estimate = estimate as usize;
        if estimate >= self.newest.len() {
            self.newest.resize(estimate + 1, 0);
        }
        self.entries.push((node as u32, self.newest[estimate]));
        self.newest[estimate] = self.entries.len() as u32;
    }

    /// Takes the newest of those with the lowest estimate, which among paths as good heads straight for the goal.
    #[inline]
    pub fn pop(&mut self) -> Option<(u32, Node)> {
        self.lowest += self.newest[self.lowest..].iter().position(|&entry| entry != 0)?;
        let (node, before) = self.entries[self.newest[self.lowest] as usize - 1];
        self.newest[self.lowest] = before;
        Some((self.lowest as u32, node as Node))
    }
}
