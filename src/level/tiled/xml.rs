//! `.tmx`, `.tsx` and `.tx` files.

use super::element::{Element, MAX_DEPTH, TOO_DEEP};
use crate::assets::Document;
use crate::base::Problem;
use roxmltree::{Error, Node, ParsingOptions};
use std::rc::Rc;

pub fn parse(document: &Rc<Document>) -> Result<Element, Problem> {
    let text = document.text.trim_start();
    let start = document.text.len() - text.len();
    // XML entities can multiply a file's size many times over, and Tiled writes none.
    if let Some(at) = document.text.find("<!ENTITY") {
        return Err(document.problem(at, "XML entities are not supported"));
    }
    // Old maps have a DOCTYPE.
    let options = ParsingOptions { allow_dtd: true, ..ParsingOptions::default() };
    let tree = roxmltree::Document::parse_with_options(text, options).map_err(|error| {
        if matches!(error, Error::UnexpectedEndOfStream | Error::UnclosedRootNode | Error::NoRootNode) {
            return document.problem(document.text.trim_end().len(), "the file ends early: was it saved whole?");
        }
        let cause = error.to_string().replace(&format!(" at {}", error.pos()), "");
        let line = document.text[..start].matches('\n').count() + error.pos().row as usize;
        Problem::in_file(&document.file, format!("bad XML: {cause}")).at_line(line)
    })?;
    convert(tree.root_element(), document, start, 0)
}

fn convert(node: Node, document: &Rc<Document>, start: usize, depth: usize) -> Result<Element, Problem> {
    let mut element = Element::new(node.tag_name().name(), document, start + node.range().start);
    if depth == MAX_DEPTH {
        return Err(element.problem(TOO_DEEP));
    }
    element.attributes = node.attributes().map(|pair| (pair.name().to_owned(), pair.value().to_owned())).collect();
    let holds_cells = element.tag == "data" || element.tag == "chunk";
    for child in node.children() {
        if holds_cells && child.has_tag_name("tile") {
            // An element for each cell is read as CSV, which takes a hundredth of the memory.
            element.text.extend([child.attribute("gid").unwrap_or("0"), ","]);
        } else if child.is_element() {
            element.children.push(convert(child, document, start, depth + 1)?);
        } else if child.is_text() {
            element.text.push_str(child.text().unwrap_or(""));
        }
    }
    Ok(element)
}
