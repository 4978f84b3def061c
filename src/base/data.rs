//! Plain data, as content files and saves hold it.

#[derive(Clone, Debug, PartialEq)]
pub enum Data {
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

/// Named values in the order written: the fields of a tile, an entity or a level.
pub type Fields = Vec<(String, Data)>;
