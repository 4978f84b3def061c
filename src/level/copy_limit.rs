//! A limit on copying. A legend entry, a template or a group is written once and copied to each of its uses, so a
//! small file can ask for any amount of memory.

use crate::base::{Data, Fields};

const MAX_BYTES: usize = 512 << 20;

#[derive(Debug, Default)]
pub struct CopyLimit {
    spent: usize,
}

impl CopyLimit {
    pub fn spend(&mut self, bytes: usize) -> Result<(), String> {
        self.spent = self.spent.saturating_add(bytes);
        if self.spent > MAX_BYTES {
            Err("the level's fields are over the limit of 512 MiB together".into())
        } else {
            Ok(())
        }
    }

    pub fn spend_on(&mut self, fields: &Fields) -> Result<(), String> {
        self.spend(fields.iter().map(|(name, value)| size_of::<String>() + name.len() + weight(value)).sum())
    }
}

fn weight(data: &Data) -> usize {
    size_of::<Data>()
        + match data {
            Data::Text(text) | Data::Link(text) => text.len(),
            Data::List(items) => items.iter().map(weight).sum(),
            Data::Map(pairs) => pairs.iter().map(|(key, value)| weight(key) + weight(value)).sum(),
            _ => 0,
        }
}
