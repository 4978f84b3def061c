//! The bits that group names stand for.

/// The group that every tile is in.
pub const TILES: &str = "tiles";

/// Names take bits from the top down, clear of the low bits that literal masks use, and never give them up.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Groups {
    names: Vec<String>,
    tiles: Option<u64>,
}

impl Groups {
    pub fn names(&self) -> &[String] {
        &self.names
    }

    pub fn find(&self, name: &str) -> Option<u64> {
        self.names.iter().position(|known| known == name).map(nth_bit)
    }

    pub fn bit(&mut self, name: &str) -> Result<u64, String> {
        if let Some(bit) = self.find(name) {
            return Ok(bit);
        }
        if self.names.len() == 64 {
            return Err(format!("\"{name}\" would be a 65th group, over the limit of 64 groups"));
        }
        let bit = nth_bit(self.names.len());
        self.names.push(name.to_owned());
        if name == TILES {
            self.tiles = Some(bit);
        }
        Ok(bit)
    }

    /// The tiles' bit. Until a game names the group `tiles` it is the next free bit, so that `~mask("enemy")` includes
    /// them.
    #[inline]
    pub fn tiles(&self) -> u64 {
        self.tiles.unwrap_or_else(|| nth_bit(self.names.len()))
    }

    pub fn names_in(&self, mask: u64) -> impl Iterator<Item = &str> {
        self.names.iter().enumerate().filter(move |(n, _)| mask & nth_bit(*n) != 0).map(|(_, name)| name.as_str())
    }
}

#[inline]
fn nth_bit(n: usize) -> u64 {
    (1u64 << 63).checked_shr(n as u32).unwrap_or(0)
}
