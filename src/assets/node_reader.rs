//! Builds [`Node`]s from what the YAML or the JSON library reads.

use super::{Document, Node, Value};
use crate::base::{Data, Problem};
use serde::de::{self, DeserializeSeed, EnumAccess, MapAccess, SeqAccess, Visitor};
use std::collections::HashSet;
use std::fmt;
use std::sync::Arc;

/// How many bytes aliases may add to a file, counting each value as `VALUE_COST` and its text.
const ALIAS_ALLOWANCE: usize = 16 << 20;
const VALUE_COST: usize = 16;
pub const ALIAS_LIMIT: &str = "aliases (*name) repeat too much: they are over the limit of 16 MiB";
const MAX_DEPTH: usize = 128;

/// Neither library says where a value is. But both lend keys and most text as slices of the file, and a slice's address
/// gives its offset.
pub struct NodeReader<'a> {
    document: &'a Arc<Document>,
    offset: usize,
    budget: usize,
    depth: usize,
    wants_key: bool,
    /// Why reading stopped, if it was not for the file's syntax.
    pub refusal: Option<Problem>,
}

impl<'a> NodeReader<'a> {
    pub fn new(document: &'a Arc<Document>) -> NodeReader<'a> {
        let budget = ALIAS_ALLOWANCE + document.text.len() * VALUE_COST;
        NodeReader { document, offset: 0, budget, depth: 0, wants_key: false, refusal: None }
    }

    fn refuse<E: de::Error>(&mut self, message: impl Into<String>) -> E {
        E::custom(&self.refusal.insert(self.document.problem(self.offset, message)).message)
    }

    fn node<E: de::Error>(&mut self, value: Value) -> Result<Node, E> {
        let length = if let Value::Scalar(Data::Text(text)) = &value { text.len() } else { 0 };
        self.budget = self.budget.checked_sub(VALUE_COST + length).ok_or_else(|| self.refuse::<E>(ALIAS_LIMIT))?;
        Ok(Node { value, document: Arc::clone(self.document), offset: self.offset })
    }

    fn key<'de, A: MapAccess<'de>>(&mut self, access: &mut A) -> Result<Option<Node>, A::Error> {
        self.wants_key = true;
        let key = access.next_key_seed(&mut *self);
        self.wants_key = false;
        key
    }

    fn scalar<E: de::Error>(&mut self, data: Data) -> Result<Node, E> {
        self.node(Value::Scalar(data))
    }
}

impl<'de> DeserializeSeed<'de> for &mut NodeReader<'_> {
    type Value = Node;

    fn deserialize<D: de::Deserializer<'de>>(self, parser: D) -> Result<Node, D::Error> {
        if self.depth == MAX_DEPTH {
            return Err(self.refuse("values are nested too deeply, or an alias holds itself"));
        }
        self.depth += 1;
        // A key is read as the text that it is written as.
        let node = if self.wants_key { parser.deserialize_str(&mut *self) } else { parser.deserialize_any(&mut *self) };
        self.depth -= 1;
        node
    }
}

impl<'de> Visitor<'de> for &mut NodeReader<'_> {
    type Value = Node;

    fn expecting(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str("a name or a number as the key")
    }

    fn visit_unit<E: de::Error>(self) -> Result<Node, E> {
        self.scalar(Data::Nil)
    }

    fn visit_none<E: de::Error>(self) -> Result<Node, E> {
        self.scalar(Data::Nil)
    }

    fn visit_bool<E: de::Error>(self, flag: bool) -> Result<Node, E> {
        self.scalar(Data::Bool(flag))
    }

    fn visit_i64<E: de::Error>(self, number: i64) -> Result<Node, E> {
        self.scalar(Data::Integer(number))
    }

    fn visit_u64<E: de::Error>(self, number: u64) -> Result<Node, E> {
        self.visit_i128(number.into())
    }

    fn visit_i128<E: de::Error>(self, number: i128) -> Result<Node, E> {
        self.scalar(i64::try_from(number).map_or(Data::Number(number as f64), Data::Integer))
    }

    fn visit_u128<E: de::Error>(self, number: u128) -> Result<Node, E> {
        self.visit_f64(number as f64)
    }

    fn visit_f64<E: de::Error>(self, number: f64) -> Result<Node, E> {
        if number.is_nan() { Err(self.refuse(".nan is not a number")) } else { self.scalar(Data::Number(number)) }
    }

    fn visit_str<E: de::Error>(self, text: &str) -> Result<Node, E> {
        self.offset = self.document.offset_of(text).unwrap_or(self.offset);
        self.scalar(Data::Text(text.to_owned()))
    }

    fn visit_seq<A: SeqAccess<'de>>(self, mut access: A) -> Result<Node, A::Error> {
        let (offset, mut items) = (self.offset, Vec::new());
        while let Some(item) = access.next_element_seed(&mut *self)? {
            items.push(item);
        }
        Ok(Node { offset, ..self.node::<A::Error>(Value::List(items))? })
    }

    fn visit_map<A: MapAccess<'de>>(self, mut access: A) -> Result<Node, A::Error> {
        let (mut pairs, mut merged, mut seen, mut offset) = (Vec::new(), Vec::new(), HashSet::new(), None);
        while let Some(key) = self.key(&mut access)? {
            if !seen.insert(key.key().to_owned()) {
                return Err(self.refuse(format!("the key \"{}\" is given twice", key.key())));
            }
            offset.get_or_insert(key.offset);
            let value = access.next_value_seed(&mut *self)?;
            if key.key() != "<<" {
                pairs.push((key, value));
                continue;
            }
            for table in value.items() {
                let Value::Map(more) = &table.value else { return Err(self.refuse("\"<<\" can only merge tables")) };
                merged.extend_from_slice(more);
            }
        }
        merged.retain(|(key, _)| seen.insert(key.key().to_owned()));
        merged.append(&mut pairs);
        Ok(Node { offset: offset.unwrap_or(self.offset), ..self.node::<A::Error>(Value::Map(merged))? })
    }

    fn visit_enum<A: EnumAccess<'de>>(self, _: A) -> Result<Node, A::Error> {
        Err(self.refuse("tags are not supported: put text that starts with \"!\" in quotes"))
    }
}
