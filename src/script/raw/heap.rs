//! The memory of one Lua state, kept apart from all else so that it can be copied and put back at the same addresses.

use rustc_hash::FxHashMap;
use std::mem::MaybeUninit;
use std::ptr;
use std::rc::Rc;

/// A small block's size is a multiple of this, which is also the most alignment that Lua needs.
const GRAIN: usize = 16;
const LARGEST_SMALL: usize = 1024;
/// Small blocks are cut from regions of this size. A large block is a region of its own.
const SHARED_REGION: usize = 64 << 10;

/// Memory from the system. A copy holds on to it, so that its addresses are still there to be put back into.
struct Region {
    start: *mut u8,
    size: usize,
}

impl Drop for Region {
    fn drop(&mut self) {
        // SAFETY: it came from `malloc`.
        unsafe { libc::free(self.start.cast()) }
    }
}

#[derive(Clone)]
pub struct Heap {
    /// By address.
    regions: FxHashMap<usize, Rc<Region>>,
    /// By size in grains: the small block last freed. Each starts with the address of the one before.
    freed: [*mut u8; LARGEST_SMALL / GRAIN + 1],
    /// What is left of the newest shared region.
    rest: *mut u8,
    rest_size: usize,
}

/// A heap as it was, with the bytes of its regions.
pub struct HeapCopy(Heap, Vec<(*mut u8, Box<[MaybeUninit<u8>]>)>);

impl Heap {
    pub fn new() -> Heap {
        Heap { regions: FxHashMap::default(), freed: [ptr::null_mut(); _], rest: ptr::null_mut(), rest_size: 0 }
    }

    /// Null if the system has no more. `size` is not 0.
    #[inline]
    pub fn take(&mut self, size: usize) -> *mut u8 {
        if size > LARGEST_SMALL {
            return self.add_region(size);
        }
        let grains = size.div_ceil(GRAIN);
        let block = self.freed[grains];
        if block.is_null() {
            return self.cut(grains * GRAIN);
        }
        // SAFETY: `give_back` wrote that address there.
        self.freed[grains] = unsafe { block.cast::<*mut u8>().read() };
        block
    }

    /// `block` must have been taken from this heap with that `size`, and is not used again.
    #[inline]
    pub unsafe fn give_back(&mut self, block: *mut u8, size: usize) {
        if size > LARGEST_SMALL {
            return self.drop_region(block);
        }
        let before = std::mem::replace(&mut self.freed[size.div_ceil(GRAIN)], block);
        // SAFETY: a grain has room for an address, and is aligned for one.
        unsafe { block.cast::<*mut u8>().write(before) }
    }

    /// Moves a block's bytes to one of a `new` size. Null, and no change, if there is none. Asks what `give_back` does.
    pub unsafe fn resize(&mut self, block: *mut u8, old: usize, new: usize) -> *mut u8 {
        let moved = self.take(new);
        if !moved.is_null() {
            // SAFETY: they are two blocks, and each is at least this long.
            unsafe {
                moved.copy_from_nonoverlapping(block, old.min(new));
                self.give_back(block, old);
            }
        }
        moved
    }

    #[inline(never)]
    fn cut(&mut self, size: usize) -> *mut u8 {
        if self.rest_size < size {
            let region = self.add_region(SHARED_REGION);
            if region.is_null() {
                return region;
            }
            (self.rest, self.rest_size) = (region, SHARED_REGION);
        }
        let block = self.rest;
        (self.rest, self.rest_size) = (block.wrapping_add(size), self.rest_size - size);
        block
    }

    #[inline(never)]
    fn add_region(&mut self, size: usize) -> *mut u8 {
        // SAFETY: any size may be asked for.
        let start = unsafe { libc::malloc(size) }.cast::<u8>();
        if !start.is_null() {
            self.regions.insert(start.addr(), Rc::new(Region { start, size }));
        }
        start
    }

    #[inline(never)]
    fn drop_region(&mut self, start: *mut u8) {
        self.regions.remove(&start.addr());
    }

    /// What a copy would take, in bytes.
    pub fn size(&self) -> usize {
        self.regions.values().map(|region| region.size).sum()
    }

    pub fn copy(&self) -> HeapCopy {
        // SAFETY: each region is alive and that long, and bytes that were never written stay unread.
        let bytes = |region: &Region| unsafe { std::slice::from_raw_parts(region.start.cast(), region.size) }.into();
        HeapCopy(self.clone(), self.regions.values().map(|region| (region.start, bytes(region))).collect())
    }

    /// `copy` must be of this heap, and nothing may still point to a block that was taken after it.
    pub unsafe fn put_back(&mut self, copy: &HeapCopy) {
        self.clone_from(&copy.0);
        for (start, bytes) in &copy.1 {
            // SAFETY: the copy has kept the region alive.
            unsafe { start.copy_from_nonoverlapping(bytes.as_ptr().cast(), bytes.len()) };
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::base::geometry::dice::Dice;

    /// Each block is filled with one byte.
    type Blocks = Vec<(*mut u8, usize, u8)>;

    fn churn(heap: &mut Heap, blocks: &mut Blocks, dice: &mut Dice) {
        for _ in 0..200 {
            let largest = dice.pick(&[40, 1100, 9000]);
            let (size, byte) = (dice.between(1, largest) as usize, dice.roll() as u8);
            let old = (!blocks.is_empty() && dice.one_in(2)).then(|| dice.roll() as usize % blocks.len());
            // SAFETY: every block in the list is the heap's, with its size.
            unsafe {
                let block = match old.map(|index| blocks.swap_remove(index)) {
                    Some((block, size, _)) if dice.one_in(2) => {
                        heap.give_back(block, size);
                        continue;
                    }
                    Some((block, old, byte)) => {
                        let moved = heap.resize(block, old, size);
                        assert!(are_whole(&[(moved, old.min(size), byte)]));
                        moved
                    }
                    None => heap.take(size),
                };
                block.write_bytes(byte, size);
                blocks.push((block, size, byte));
            }
        }
    }

    fn are_whole(blocks: &[(*mut u8, usize, u8)]) -> bool {
        // SAFETY: as in `churn`.
        let bytes = |block: *mut u8, size| unsafe { std::slice::from_raw_parts(block, size) };
        blocks.iter().all(|&(block, size, byte)| bytes(block, size).iter().all(|&it| it == byte))
    }

    #[test]
    fn blocks_never_overlap_and_any_copy_brings_its_own_back() {
        let (mut heap, mut blocks, mut dice, mut copies) = (Heap::new(), Blocks::new(), Dice::new(1), Vec::new());
        for _ in 0..30 {
            churn(&mut heap, &mut blocks, &mut dice);
            assert!(are_whole(&blocks));
            copies.push((heap.copy(), blocks.clone()));
            let (copy, then) = &copies[dice.roll() as usize % copies.len()];
            // SAFETY: the list of blocks goes back with it.
            unsafe { heap.put_back(copy) };
            blocks = then.clone();
            assert!(are_whole(&blocks));
        }
    }
}
