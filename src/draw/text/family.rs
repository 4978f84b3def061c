//! A game's fonts, and which of them a call uses.

use std::collections::BTreeMap;
use std::sync::{Arc, LazyLock};

use super::cache::Cache;
use super::font::{Font, NO_OUTLINES};
use super::layout::{Layout, Setting};
use super::shaping::Face;
use super::unshaped::UnshapedFont;
use super::wrapping;
use crate::assets::{Files, Memo, Named, Node, Value};
use crate::base::Problem;
use crate::level::Settings;

/// In px.
const USUAL_SIZE: u16 = 16;
const LARGEST_SIZE: u16 = 512;
/// What `game.yaml` and scripts call the built-in font, unless a file has that name.
const BUILT_IN: &str = "built_in";

#[derive(Debug)]
enum Kind {
    Unshaped(Arc<UnshapedFont>),
    /// In the order in which they are tried.
    Shaped(Vec<Face>),
}

/// A font and its fallbacks.
#[derive(derive_more::Debug)]
#[debug("{kind:?}")]
pub struct Family {
    kind: Kind,
    /// Most text is the same as in the last frame.
    layouts: Cache<(String, Option<u16>, bool, u32), Layout>,
}

impl Family {
    fn new(kind: Kind) -> Family {
        Family { kind, layouts: Cache::default() }
    }

    /// The built-in font alone, for the engine's own messages.
    pub(super) fn of_engine() -> Arc<Family> {
        static FAMILY: LazyLock<Arc<Family>> = LazyLock::new(|| Arc::new(Family::new(Kind::Unshaped(Arc::default()))));
        Arc::clone(&FAMILY)
    }

    /// `first` and then `fallbacks`. The built-in font comes last, for its arrows and hearts.
    fn shaped(first: Option<Face>, fallbacks: &[Face]) -> Family {
        Family::new(Kind::Shaped(first.into_iter().chain(fallbacks.to_vec()).chain([Face::BuiltIn]).collect()))
    }

    /// The size of its first font that can have any. The built-in font has one size.
    pub fn size(&self) -> Option<u16> {
        match &self.kind {
            Kind::Unshaped(font) => (!font.is_built_in()).then_some(USUAL_SIZE),
            Kind::Shaped(faces) => faces.iter().find_map(size_of_face),
        }
    }

    pub(super) fn lay_out(&self, text: &str, setting: Setting) -> Arc<Layout> {
        let make = || {
            let own_size = self.size().unwrap_or(USUAL_SIZE);
            let size = setting.size.unwrap_or(own_size);
            let resized = |face: &Face| match face {
                Face::BuiltIn => Face::BuiltIn,
                Face::File(font, own) => Face::File(Arc::clone(font), in_proportion(*own, own_size, size)),
            };
            match &self.kind {
                Kind::Unshaped(font) => font.lay_out(text, size, setting),
                Kind::Shaped(faces) => wrapping::lay_out(text, &Vec::from_iter(faces.iter().map(resized)), setting),
            }
        };
        let key = (text.to_owned(), setting.size, setting.smooth, setting.room.to_bits());
        self.layouts.get(key, make, |layout| text.len() + layout.bytes())
    }
}

fn size_of_face(face: &Face) -> Option<u16> {
    if let Face::File(_, size) = face { Some(*size) } else { None }
}

/// What `size` becomes when `from` becomes `to`.
fn in_proportion(size: u16, from: u16, to: u16) -> u16 {
    ((f32::from(size) * f32::from(to) / f32::from(from)).round() as u16).clamp(1, LARGEST_SIZE)
}

#[derive(Clone, Debug)]
pub struct Fonts {
    /// For a call that names no font.
    pub default: Arc<Family>,
    built_in: Arc<Family>,
    named: Named<Family>,
    pub warnings: Vec<Problem>,
}

impl Fonts {
    /// Text is shaped under `api: 2`. A game that lists `fonts` gets that too, since no released game has the key.
    pub fn load(files: &Files, settings: &Settings) -> Result<Fonts, Problem> {
        if settings.api >= 2 || settings.fonts.is_some() {
            Fonts::shaped(files, settings.fonts.as_ref())
        } else {
            Fonts::unshaped(files)
        }
    }

    pub fn find(&self, name: &str) -> Result<Arc<Family>, String> {
        let is_built_in = name == BUILT_IN && self.named.get(name).is_none();
        if is_built_in { Ok(&self.built_in) } else { self.named.find(name) }.cloned()
    }

    fn shaped(files: &Files, listed: Option<&Node>) -> Result<Fonts, Problem> {
        static READ: Memo<Font> = Memo::new();
        const EXTENSIONS: [&str; 3] = ["ttf", "otf", "ttc"];
        let read = |path: &str| READ.get(files, path, Font::from_file);
        let fonts = folder().add_all(files, &EXTENSIONS, |path| read(path).map(Some))?;
        let listed = read_list(listed.map_or(&[], Node::items), &fonts)?;
        let family = |path: &str| {
            let font = read(path)?;
            let as_listed =
                listed.iter().find(|face| matches!(face, Face::File(other, _) if Arc::ptr_eq(other, &font)));
            let size = as_listed.or(listed.iter().find(|face| size_of_face(face).is_some())).and_then(size_of_face);
            Ok(Some(Arc::new(Family::shaped(Some(Face::File(font, size.unwrap_or(USUAL_SIZE))), &listed))))
        };
        Ok(Fonts {
            default: Arc::new(Family::shaped(None, &listed)),
            built_in: Arc::new(Family::shaped(Some(Face::BuiltIn), &listed)),
            named: folder().add_all(files, &EXTENSIONS, family)?,
            warnings: Vec::new(),
        })
    }

    fn unshaped(files: &Files) -> Result<Fonts, Problem> {
        static READ: Memo<UnshapedFont> = Memo::new();
        const EXTENSIONS: [&str; 2] = ["ttf", "otf"];
        let mut fonts = BTreeMap::new();
        for path in EXTENSIONS.iter().flat_map(|extension| files.list("content/fonts", extension)) {
            let font = READ.get(files, &path, |bytes| UnshapedFont::from_file(bytes))?;
            fonts.insert(path, font);
        }
        let family = |path: &str| Ok(fonts.get(path).map(|font| Arc::new(Family::new(Kind::Unshaped(font.clone())))));
        // Only a warning, since a released game may have such a font.
        let blank = fonts.iter().filter(|(_, font)| font.draws_nothing());
        Ok(Fonts {
            default: Family::of_engine(),
            built_in: Family::of_engine(),
            named: folder().add_all(files, &EXTENSIONS, family)?,
            warnings: blank.map(|(path, _)| Problem::in_file(path, NO_OUTLINES)).collect(),
        })
    }
}

fn folder<T>() -> Named<T> {
    Named::new("font", "content/fonts", "ttf")
}

/// `fonts` in `game.yaml`. A font with no size has that of the first.
fn read_list(entries: &[Node], fonts: &Named<Font>) -> Result<Vec<Face>, Problem> {
    let mut faces = Vec::new();
    for entry in entries {
        let (node, size) = if let Value::Map(_) = entry.value {
            entry.expect_keys("a font", &["font", "size"])?;
            (entry.get("font").ok_or_else(|| entry.problem("\"font\" is missing"))?, entry.get("size"))
        } else {
            (entry, None)
        };
        let name = node.text("a font")?;
        if name == BUILT_IN && fonts.get(&name).is_none() {
            size.map_or(Ok(()), |size| Err(size.problem("the built-in font has one size")))?;
            faces.push(Face::BuiltIn);
            continue;
        }
        let font = fonts.find(&name).map_err(|message| node.problem(message))?;
        let size = size.map(|size| size.whole("size", 1, LARGEST_SIZE.into())).transpose()?.map(|size| size as u16);
        faces.push(Face::File(Arc::clone(font), size.or(faces.iter().find_map(size_of_face)).unwrap_or(USUAL_SIZE)));
    }
    Ok(faces)
}
