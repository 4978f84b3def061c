//! Reads a Tiled file of either format.

use super::element::Element;
use super::{json, xml};
use crate::assets::{Document, Files};
use crate::base::Problem;
use std::rc::Rc;

/// Reads a file that should hold a `map`, a `tileset` or a `template`.
pub fn read(files: &Files, path: &str, tag: &str) -> Result<Element, Problem> {
    let document = Rc::new(Document::new(path, files.text(path)?));
    let root = match document.text.trim_start().chars().next() {
        Some('<') => xml::parse(&document)?,
        Some('{' | '/') => json::parse(&document, tag)?,
        Some(_) => {
            return Err(Problem::in_file(path, format!("this is not a Tiled {tag}: it is neither XML nor JSON")));
        }
        None => return Err(Problem::in_file(path, "the file is empty")),
    };
    if root.tag == tag { Ok(root) } else { Err(root.problem(format!("this is a {}, not a Tiled {tag}", root.tag))) }
}
