//! The broad phase: finds the boxes near an area at a cost that follows what is there.

use super::{PX, Point, Rect};
use rustc_hash::FxHashMap;
use smallvec::SmallVec;

/// The finest cells are 64 px wide.
const FINEST_SHIFT: u32 = PX.trailing_zeros() + 6;

type CellKey = (i32, i32);

/// A stack of hashed grids, each with cells twice as wide as the last. A box of any size lies in exactly one cell:
/// the one under its top-left corner, in the first grid whose cells are as large as it is.
///
/// A cell groups its boxes by `Tag`, so a search passes over a heap of unwanted ones in one step.
#[derive(Clone, Debug, Default)]
pub struct Grid<Tag> {
    layers: Vec<Layer<Tag>>,
    entries: Vec<Option<Entry<Tag>>>,
}

#[derive(Clone, Debug, Default)]
struct Layer<Tag> {
    cells: FxHashMap<CellKey, SmallVec<[Bucket<Tag>; 1]>>,
    /// The largest width and height since it was last empty: how far up and left a search must look.
    largest: Point,
}

#[derive(Clone, Debug)]
struct Bucket<Tag> {
    tag: Tag,
    items: SmallVec<[u32; 4]>,
}

#[derive(Clone, Copy, Debug)]
struct Entry<Tag> {
    bounds: Rect,
    tag: Tag,
    layer: u8,
    position: u32,
}

fn cell_key(point: Point, layer: usize) -> CellKey {
    let cell = point.map(|units| (units >> (FINEST_SHIFT + layer as u32)).clamp(-1 << 30, 1 << 30) as i32);
    (cell.x, cell.y)
}

impl<Tag: Copy + Default + PartialEq> Grid<Tag> {
    /// Adds `item`, or moves it. Items are small numbers, since they index an array.
    pub fn put(&mut self, item: u32, bounds: Rect, tag: Tag) {
        let size = bounds.size();
        let longest = size.x.max(size.y).max(1) as u64;
        let depth = longest.next_power_of_two().trailing_zeros().saturating_sub(FINEST_SHIFT) as usize;
        let key = cell_key(bounds.min, depth);
        if self.layers.len() <= depth {
            self.layers.resize_with(depth + 1, Layer::default);
        }
        if self.entries.len() <= item as usize {
            self.entries.resize(item as usize + 1, None);
        }
        match &mut self.entries[item as usize] {
            Some(old)
                if usize::from(old.layer) == depth && cell_key(old.bounds.min, depth) == key && old.tag == tag =>
            {
                old.bounds = bounds;
            }
            _ => {
                self.remove(item);
                let position = self.layers[depth].link(key, tag, item);
                self.entries[item as usize] = Some(Entry { bounds, tag, layer: depth as u8, position });
            }
        }
        let largest = &mut self.layers[depth].largest;
        *largest = Point::new(largest.x.max(size.x), largest.y.max(size.y));
    }

    pub fn remove(&mut self, item: u32) {
        let Some(entry) = self.entries.get_mut(item as usize).and_then(Option::take) else { return };
        let depth = usize::from(entry.layer);
        let displaced = self.layers[depth].unlink(cell_key(entry.bounds.min, depth), entry.tag, entry.position);
        if let Some(other) = displaced.and_then(|other| self.entries[other as usize].as_mut()) {
            other.position = entry.position;
        }
    }

    /// Calls `visit` once for each item that overlaps `area` and has a `wanted` tag, in no set order.
    pub fn each(&self, area: &Rect, wanted: impl Fn(&Tag) -> bool, mut visit: impl FnMut(u32)) {
        let mut search = |buckets: &[Bucket<Tag>]| {
            for &item in buckets.iter().filter(|bucket| wanted(&bucket.tag)).flat_map(|bucket| &bucket.items) {
                if self.entries[item as usize].as_ref().is_some_and(|entry| entry.bounds.overlaps(area)) {
                    visit(item);
                }
            }
        };
        for (depth, layer) in self.layers.iter().enumerate().filter(|(_, layer)| !layer.cells.is_empty()) {
            let (from, to) = (cell_key(area.min - layer.largest, depth), cell_key(area.max, depth));
            let spanned = (i64::from(to.0) - i64::from(from.0) + 1) * (i64::from(to.1) - i64::from(from.1) + 1);
            if spanned > layer.cells.len() as i64 {
                layer.cells.values().for_each(|buckets| search(buckets));
                continue;
            }
            for y in from.1..=to.1 {
                (from.0..=to.0).filter_map(|x| layer.cells.get(&(x, y))).for_each(|buckets| search(buckets));
            }
        }
    }
}

impl<Tag: Copy + PartialEq> Layer<Tag> {
    /// Returns the item's position in its bucket.
    fn link(&mut self, key: CellKey, tag: Tag, item: u32) -> u32 {
        let buckets = self.cells.entry(key).or_default();
        let index = buckets.iter().position(|bucket| bucket.tag == tag).unwrap_or_else(|| {
            buckets.push(Bucket { tag, items: SmallVec::new() });
            buckets.len() - 1
        });
        buckets[index].items.push(item);
        buckets[index].items.len() as u32 - 1
    }

    /// Returns the item that took over `position`, if any.
    fn unlink(&mut self, key: CellKey, tag: Tag, position: u32) -> Option<u32> {
        let buckets = self.cells.get_mut(&key)?;
        let index = buckets.iter().position(|bucket| bucket.tag == tag)?;
        let items = &mut buckets[index].items;
        items.swap_remove(position as usize);
        let displaced = items.get(position as usize).copied();
        if items.is_empty() {
            buckets.swap_remove(index);
        }
        if buckets.is_empty() {
            self.cells.remove(&key);
        }
        if self.cells.is_empty() {
            self.largest = Point::default();
        }
        displaced
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::geometry::Axis;
    use crate::geometry::dice::Dice;

    /// From a speck to a whole level, near the origin or far from it.
    fn random_box(dice: &mut Dice) -> Rect {
        let spread = dice.pick(&[200, 200, 3000, 16_000_000]);
        let longest = dice.pick(&[1, 20, 20, 64, 300, 30_000_000]);
        let round = dice.one_in(2);
        let corner = Point::new(dice.length(round, -spread, spread), dice.length(round, -spread, spread));
        Rect::new(corner, Point::new(dice.length(round, 0, longest).max(1), dice.length(round, 0, longest).max(1)))
    }

    #[test]
    fn it_agrees_with_brute_force_as_boxes_come_move_and_go() {
        for seed in 0..20 {
            let dice = &mut Dice::new(seed);
            let (mut grid, mut boxes) = (Grid::<u8>::default(), [None::<(Rect, u8)>; 60]);
            for _ in 0..500 {
                let item = dice.between(0, 59) as usize;
                boxes[item] = match boxes[item] {
                    Some(_) if dice.one_in(4) => None,
                    Some((rect, tag)) if dice.one_in(2) => Some((rect.moved(Axis::X, dice.length(true, -70, 70)), tag)),
                    _ => Some((random_box(dice), dice.between(0, 2) as u8)),
                };
                match boxes[item] {
                    Some((rect, tag)) => grid.put(item as u32, rect, tag),
                    None => grid.remove(item as u32),
                }
                let (area, mut found) = (random_box(dice), Vec::new());
                grid.each(&area, |&tag| tag != 0, |item| found.push(item as usize));
                found.sort_unstable();
                let is_there = |&item: &usize| boxes[item].is_some_and(|(rect, tag)| tag != 0 && rect.overlaps(&area));
                assert_eq!(found, (0..60).filter(is_there).collect::<Vec<_>>(), "seed {seed}, {area:?}");
            }
        }
    }
}
