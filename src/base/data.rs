//! Plain data, as content files and saves hold it.

#[derive(Clone, Debug, Default, PartialEq)]
pub enum Data {
    #[default]
    Nil,
    Bool(bool),
    Integer(i64),
    Number(f64),
    Text(String),
    List(Vec<Data>),
    /// In the order written. Keys are booleans, numbers or text.
    Map(Vec<(Data, Data)>),
    /// An editor's link to another placement of the same level, by its key. Scripts see the entity.
    Link(String),
}

impl Data {
    /// An integer or a float, finite or not.
    pub fn as_number(&self) -> Option<f64> {
        match *self {
            Data::Integer(integer) => Some(integer as f64),
            Data::Number(number) => Some(number),
            _ => None,
        }
    }
}

/// Named values in the order written: the fields of a tile, an entity or a level.
pub type Fields = Vec<(String, Data)>;

/// Sets each of `more` in `fields`, in place of any of the same name.
pub fn overlay(fields: &mut Fields, more: &[(String, Data)]) {
    let inherited = fields.len();
    for (name, value) in more {
        match fields[..inherited].iter_mut().find(|(other, _)| other == name) {
            Some((_, old)) => old.clone_from(value),
            None => fields.push((name.clone(), value.clone())),
        }
    }
}
