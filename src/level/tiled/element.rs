//! A Tiled file as a tree of elements. Its JSON is given the shape of its XML, so that one reader serves both.

use crate::assets::{Document, paths};
use crate::base::Problem;
use crate::base::geometry::{MAX_PX, Xy};
use crate::level::editor;
use crate::level::scenery::Rgba;
use std::rc::Rc;

/// Groups and class properties nest, and reading them recurses.
pub const MAX_DEPTH: usize = 64;
pub const TOO_DEEP: &str = "the file is nested too deeply";

#[derive(Clone)]
pub struct Element {
    pub tag: String,
    pub attributes: Vec<(String, String)>,
    pub children: Vec<Element>,
    pub text: String,
    document: Rc<Document>,
    offset: usize,
}

impl Element {
    pub fn new(tag: &str, document: &Rc<Document>, offset: usize) -> Element {
        let (attributes, children, text) = Default::default();
        Element { tag: tag.to_owned(), attributes, children, text, document: Rc::clone(document), offset }
    }

    /// An empty element at the same place.
    pub fn beside(&self, tag: &str) -> Element {
        Element::new(tag, &self.document, self.offset)
    }

    pub fn problem(&self, message: impl Into<String>) -> Problem {
        self.document.problem(self.offset, message)
    }

    /// The bytes of text in it and its children.
    pub fn weight(&self) -> usize {
        let attributes = self.attributes.iter().map(|(name, value)| name.len() + value.len());
        self.tag.len() + self.text.len() + attributes.chain(self.children.iter().map(Element::weight)).sum::<usize>()
    }

    /// An attribute, unless it is absent or empty.
    pub fn get(&self, name: &str) -> Option<&str> {
        self.attributes
            .iter()
            .find(|(other, value)| other == name && !value.is_empty())
            .map(|(_, value)| value.as_str())
    }

    /// Tiled 1.9 alone called an object's or a tile's class `class`; before and since, it is `type`.
    pub fn class(&self) -> Option<&str> {
        self.get("class").or(self.get("type"))
    }

    pub fn all<'a>(&'a self, tag: &'a str) -> impl Iterator<Item = &'a Element> {
        self.children.iter().filter(move |child| child.tag == tag)
    }

    pub fn child(&self, tag: &str) -> Option<&Element> {
        self.children.iter().find(|child| child.tag == tag)
    }

    fn parsed<T>(&self, name: &str, wanted: &str, parse: impl Fn(&str) -> Option<T>) -> Result<Option<T>, Problem> {
        let wrong =
            |text: &str| self.problem(format!("the {}'s {name} must be {wanted}, not \"{text:.40}\"", self.tag));
        self.get(name).map(|text| parse(text.trim()).ok_or_else(|| wrong(text))).transpose()
    }

    pub fn number(&self, name: &str, default: f64) -> Result<f64, Problem> {
        Ok(self.parsed(name, "a number within ±16,000,000", coordinate)?.unwrap_or(default))
    }

    pub fn pair(&self, x: &str, y: &str, default: f64) -> Result<Xy<f64>, Problem> {
        Ok(Xy::new(self.number(x, default)?, self.number(y, default)?))
    }

    pub fn whole(&self, name: &str) -> Result<Option<u32>, Problem> {
        self.parsed(name, "a whole number, 0 or more", |text| text.strip_suffix(".0").unwrap_or(text).parse().ok())
    }

    /// A width and a height, which must be there and above 0.
    pub fn size(&self, width: &str, height: &str) -> Result<Xy<u32>, Problem> {
        let side = |name| {
            let side = self.whole(name)?.filter(|&side| side > 0 && f64::from(side) <= MAX_PX);
            side.ok_or_else(|| self.problem(format!("the {} needs a {name} from 1 to 16,000,000", self.tag)))
        };
        Ok(Xy::new(side(width)?, side(height)?))
    }

    pub fn flag(&self, name: &str, default: bool) -> bool {
        self.get(name).map_or(default, |text| text != "0" && text != "false")
    }

    pub fn color(&self, name: &str) -> Result<Option<Rgba>, Problem> {
        self.parsed(name, "a colour", editor::color)
    }

    /// The path that an attribute links to.
    pub fn link(&self, name: &str) -> Result<Option<String>, Problem> {
        self.get(name).map(|link| paths::beside(&self.document.file, link).map_err(|why| self.problem(why))).transpose()
    }
}

pub fn coordinate(text: &str) -> Option<f64> {
    text.parse().ok().filter(|px: &f64| px.abs() <= MAX_PX)
}
