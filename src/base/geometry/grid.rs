//! The broad phase: finds the boxes near an area at a cost that follows what is there.

use super::{PX, PixelBox, Point, Rect};
use rustc_hash::FxHashMap;
use std::collections::hash_map;

/// The finest cells are 64 px wide.
const FINEST_SHIFT: u32 = PX.trailing_zeros() + 6;

/// Ends a chain of buckets or of items.
const NONE: u32 = u32::MAX;

type CellKey = (i32, i32);

/// A stack of hashed grids, each with cells twice as wide as the last. A box of any size lies in exactly one cell:
/// the one under its top-left corner, in the first grid whose cells are as large as it is.
///
/// A cell groups its boxes by `Tag`, so a search passes over a heap of unwanted ones in one step. Buckets and items
/// are chained through two arrays, so that a move allocates nothing.
#[derive(Clone, Debug, Default)]
pub struct Grid<Tag> {
    layers: Vec<Layer>,
    buckets: Vec<Bucket<Tag>>,
    vacant_buckets: Vec<u32>,
    entries: Vec<Entry>,
}

#[derive(Clone, Debug, Default)]
struct Layer {
    /// Each cell's first bucket.
    cells: FxHashMap<CellKey, u32>,
    /// The largest width and height since it was last empty: how far up and left a search must look.
    largest: Point,
}

#[derive(Clone, Debug)]
struct Bucket<Tag> {
    tag: Tag,
    first_item: u32,
    next: u32,
}

#[derive(Clone, Copy, Debug)]
struct Entry {
    bounds: PixelBox,
    /// [`NONE`] for an item that is not in the grid.
    bucket: u32,
    previous: u32,
    next: u32,
}

fn cell_key(point: Point, depth: usize) -> CellKey {
    let cell = point.map(|units| (units >> (FINEST_SHIFT + depth as u32)).clamp(-1 << 30, 1 << 30) as i32);
    (cell.x, cell.y)
}

/// The layer and the cell that a box belongs in.
fn home_of(bounds: PixelBox) -> (usize, CellKey) {
    let bounds = bounds.rect();
    let longest = bounds.size().x.max(bounds.size().y).max(1) as u64;
    let depth = longest.next_power_of_two().trailing_zeros().saturating_sub(FINEST_SHIFT) as usize;
    (depth, cell_key(bounds.min, depth))
}

fn chain(first: u32, next: impl Fn(usize) -> u32) -> impl Iterator<Item = usize> {
    let link = |index: u32| (index != NONE).then_some(index as usize);
    std::iter::successors(link(first), move |&index| link(next(index)))
}

impl<Tag: Copy + PartialEq> Grid<Tag> {
    /// Adds `item`, or moves it. Items are small numbers, since they index an array.
    pub fn put(&mut self, item: u32, bounds: PixelBox, tag: Tag) {
        let (depth, key) = home_of(bounds);
        if self.layers.len() <= depth {
            self.layers.resize_with(depth + 1, Layer::default);
        }
        if self.entries.len() <= item as usize {
            self.entries.resize(item as usize + 1, Entry { bounds, bucket: NONE, previous: NONE, next: NONE });
        }
        let old = &mut self.entries[item as usize];
        if old.bucket != NONE && home_of(old.bounds) == (depth, key) && self.buckets[old.bucket as usize].tag == tag {
            old.bounds = bounds;
        } else {
            self.remove(item);
            let bucket = self.bucket_for(depth, key, tag);
            let next = std::mem::replace(&mut self.buckets[bucket as usize].first_item, item);
            self.entries[item as usize] = Entry { bounds, bucket, previous: NONE, next };
            if next != NONE {
                self.entries[next as usize].previous = item;
            }
        }
        let (largest, size) = (&mut self.layers[depth].largest, bounds.rect().size());
        *largest = Point::new(largest.x.max(size.x), largest.y.max(size.y));
    }

    pub fn remove(&mut self, item: u32) {
        let Some(entry) = self.entries.get_mut(item as usize).filter(|entry| entry.bucket != NONE) else { return };
        let Entry { bounds, bucket, previous, next } = *entry;
        entry.bucket = NONE;
        if next != NONE {
            self.entries[next as usize].previous = previous;
        }
        match (previous, next) {
            (NONE, NONE) => self.drop_bucket(bucket, bounds),
            (NONE, _) => self.buckets[bucket as usize].first_item = next,
            _ => self.entries[previous as usize].next = next,
        }
    }

    /// Calls `visit` once for each item that overlaps `area` and has a `wanted` tag, in no set order.
    /// Returns how many cells, buckets and items it looked at.
    pub fn each(&self, area: &Rect, wanted: impl Fn(&Tag) -> bool, mut visit: impl FnMut(u32)) -> usize {
        let (mut cells, mut links) = (0, 0);
        let mut search = |&first: &u32| {
            for bucket in chain(first, |bucket| self.buckets[bucket].next).map(|bucket| &self.buckets[bucket]) {
                links += 1;
                if wanted(&bucket.tag) {
                    let items = chain(bucket.first_item, |item| self.entries[item].next).inspect(|_| links += 1);
                    items
                        .filter(|&item| self.entries[item].bounds.rect().overlaps(area))
                        .for_each(|item| visit(item as u32));
                }
            }
        };
        for (depth, layer) in self.layers.iter().enumerate().filter(|(_, layer)| !layer.cells.is_empty()) {
            let (from, to) = (cell_key(area.min - layer.largest, depth), cell_key(area.max, depth));
            let spanned = (i64::from(to.0) - i64::from(from.0) + 1) * (i64::from(to.1) - i64::from(from.1) + 1);
            cells += spanned.clamp(0, layer.cells.len() as i64) as usize;
            if spanned > layer.cells.len() as i64 {
                layer.cells.values().for_each(&mut search);
                continue;
            }
            for y in from.1..=to.1 {
                (from.0..=to.0).filter_map(|x| layer.cells.get(&(x, y))).for_each(&mut search);
            }
        }
        cells + links
    }

    fn bucket_for(&mut self, depth: usize, key: CellKey, tag: Tag) -> u32 {
        let (first, buckets) = (self.layers[depth].cells.entry(key).or_insert(NONE), &mut self.buckets);
        if let Some(found) = chain(*first, |bucket| buckets[bucket].next).find(|&bucket| buckets[bucket].tag == tag) {
            return found as u32;
        }
        let new = Bucket { tag, first_item: NONE, next: *first };
        *first = self.vacant_buckets.pop().unwrap_or(buckets.len() as u32);
        match buckets.get_mut(*first as usize) {
            Some(vacant) => *vacant = new,
            None => buckets.push(new),
        }
        *first
    }

    /// `bounds` are those of the last item that was in it.
    fn drop_bucket(&mut self, bucket: u32, bounds: PixelBox) {
        let ((depth, key), buckets) = (home_of(bounds), &mut self.buckets);
        let (layer, next) = (&mut self.layers[depth], buckets[bucket as usize].next);
        let hash_map::Entry::Occupied(mut cell) = layer.cells.entry(key) else { return };
        let before = chain(*cell.get(), |other| buckets[other].next).find(|&other| buckets[other].next == bucket);
        match before {
            Some(before) => buckets[before].next = next,
            None if next == NONE => drop(cell.remove()),
            None => drop(cell.insert(next)),
        }
        if layer.cells.is_empty() {
            layer.largest = Point::default();
        }
        self.vacant_buckets.push(bucket);
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::base::geometry::Axis;
    use crate::base::geometry::dice::Dice;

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
                    Some((rect, tag)) => grid.put(item as u32, PixelBox::around(&rect), tag),
                    None => grid.remove(item as u32),
                }
                let (area, mut found) = (random_box(dice), Vec::new());
                grid.each(&area, |&tag| tag != 0, |item| found.push(item as usize));
                found.sort_unstable();
                let is_there = |&item: &usize| {
                    boxes[item].is_some_and(|(rect, tag)| tag != 0 && PixelBox::around(&rect).rect().overlaps(&area))
                };
                assert_eq!(found, (0..60).filter(is_there).collect::<Vec<_>>(), "seed {seed}, {area:?}");
            }
        }
    }
}
