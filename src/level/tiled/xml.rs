//! `.tmx`, `.tsx` and `.tx` files.

use super::element::{Element, MAX_DEPTH, TOO_DEEP};
use crate::assets::Document;
use crate::base::Problem;
use roxmltree::{Error, Node, ParsingOptions};
use std::rc::Rc;

pub fn parse(document: &Rc<Document>) -> Result<Element, Problem> {
    let text = document.text.trim_start();
    let start = document.text.len() - text.len();
    screen(text).map_err(|(at, message)| document.problem(start + at, message))?;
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
    Ok(convert(tree.root_element(), document, start))
}

/// Refuses what would make the parser overflow its stack or fill memory. Tiled writes neither.
fn screen(text: &str) -> Result<(), (usize, &'static str)> {
    let (mut depth, mut at) = (0usize, 0);
    while let Some(found) = text[at..].find('<') {
        at += found;
        let rest = &text[at..];
        let through = |end: &str| rest.find(end).unwrap_or(rest.len());
        at += match rest.as_bytes().get(1) {
            _ if rest.starts_with("<!ENTITY") => return Err((at, "XML entities are not supported")),
            _ if rest.starts_with("<!--") => through("-->"),
            _ if rest.starts_with("<![CDATA[") => through("]]>"),
            Some(b'?') => through("?>"),
            Some(b'!') => 1,
            Some(b'/') => {
                depth = depth.saturating_sub(1);
                1
            }
            _ if depth == MAX_DEPTH => return Err((at, TOO_DEEP)),
            _ => {
                let length = tag_length(rest);
                depth += usize::from(!rest[..length].ends_with('/'));
                length
            }
        };
    }
    Ok(())
}

/// The bytes before the `>` that ends the tag that `text` starts with.
fn tag_length(text: &str) -> usize {
    let mut quote = None;
    let ends = |byte: u8| {
        match quote {
            Some(open) if open == byte => quote = None,
            None if byte == b'"' || byte == b'\'' => quote = Some(byte),
            _ => {}
        }
        quote.is_none() && byte == b'>'
    };
    text.bytes().position(ends).unwrap_or(text.len())
}

fn convert(node: Node, document: &Rc<Document>, start: usize) -> Element {
    let mut element = Element::new(node.tag_name().name(), document, start + node.range().start);
    element.attributes = node.attributes().map(|pair| (pair.name().to_owned(), pair.value().to_owned())).collect();
    let holds_cells = element.tag == "data" || element.tag == "chunk";
    for child in node.children() {
        if holds_cells && child.has_tag_name("tile") {
            // An element for each cell is read as CSV, which takes a hundredth of the memory.
            element.text.extend([child.attribute("gid").unwrap_or("0"), ","]);
        } else if child.is_element() {
            element.children.push(convert(child, document, start));
        } else if child.is_text() {
            element.text.push_str(child.text().unwrap_or(""));
        }
    }
    element
}
