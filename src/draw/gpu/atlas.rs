//! The parts of images that have been drawn, packed into a few textures so that one call draws many.

use std::collections::hash_map::Entry;
use std::sync::{Arc, Weak};

use rustc_hash::FxHashMap;

use super::device::{Device, Format, Texture};
use crate::base::geometry::Xy;
use crate::draw::{Image, Region};

/// The largest texture that every device has.
const PAGE_SIDE: usize = 2048;
/// What is longer than this on a side has a page to itself.
const LONGEST_SHARED: usize = PAGE_SIDE / 2;
/// The atlas is emptied once it holds this many pixels (256 MiB), or twice what a frame needs if that is more.
const ROOM: usize = 1 << 26;

#[derive(Clone, Copy)]
pub struct Spot {
    pub page: usize,
    pub corner: Xy<u16>,
}

/// A row of the page being filled, for pictures of about one height.
struct Shelf {
    height: usize,
    free: Xy<usize>,
}

#[derive(Default)]
pub struct Atlas {
    pub pages: Vec<Texture>,
    /// Keyed by the image's address and the region. The `Weak` stops another image from getting that address.
    spots: FxHashMap<(usize, u64), (Spot, Weak<Image>)>,
    open_page: Option<usize>,
    shelves: Vec<Shelf>,
    /// How many pixels it held after the first frame since it was emptied.
    needed: Option<usize>,
}

impl Atlas {
    /// Copies `source` to the device the first time that it is asked for.
    #[inline]
    pub fn find(&mut self, device: &Device, image: &Arc<Image>, source: Region) -> Result<Spot, String> {
        let key = (Arc::as_ptr(image).addr(), bytemuck::cast([source.x, source.y, source.w, source.h]));
        if let Entry::Occupied(known) = self.spots.entry(key) {
            return Ok(known.get().0);
        }
        let size = Xy::new(source.w, source.h).map(usize::from);
        let (page, corner) = self.make_room(device, size)?;
        let first = usize::from(source.y) * image.width() + usize::from(source.x);
        self.pages[page].write(corner, size, &image.pixels()[first..], image.width());
        let spot = Spot { page, corner: corner.map(|px| px as u16) };
        self.spots.insert(key, (spot, Arc::downgrade(image)));
        Ok(spot)
    }

    /// Between frames: forgets everything once too much has gathered, as it does over many levels and reloads.
    pub fn tidy(&mut self) {
        let held = self.pages.iter().map(|page| page.size.x * page.size.y).sum();
        if held > ROOM.max(2 * *self.needed.get_or_insert(held)) {
            *self = Atlas::default();
        }
    }

    fn make_room(&mut self, device: &Device, size: Xy<usize>) -> Result<(usize, Xy<usize>), String> {
        if size.x.max(size.y) > LONGEST_SHARED {
            self.pages.push(device.texture(size, Format::Colors)?);
            return Ok((self.pages.len() - 1, Xy::default()));
        }
        // Rounded up by a quarter at most, so that there are few heights.
        let height = size.y.next_multiple_of((size.y.next_power_of_two() / 8).max(4));
        let fits = |shelf: &&mut Shelf| shelf.height == height && shelf.free.x + size.x <= PAGE_SIDE;
        if let (Some(page), Some(shelf)) = (self.open_page, self.shelves.iter_mut().find(fits)) {
            shelf.free.x += size.x;
            return Ok((page, shelf.free - Xy::new(size.x, 0)));
        }
        let mut top = self.shelves.last().map_or(PAGE_SIDE, |last| last.free.y + last.height);
        if top + height > PAGE_SIDE {
            self.pages.push(device.texture(Xy::new(PAGE_SIDE, PAGE_SIDE), Format::Colors)?);
            (self.open_page, self.shelves, top) = (Some(self.pages.len() - 1), Vec::new(), 0);
        }
        self.shelves.push(Shelf { height, free: Xy::new(0, top) });
        self.make_room(device, size)
    }
}
