//! What a map's glyphs stand for.

use super::{Align, Placement};
use crate::assets::{Node, Value};
use crate::base::geometry::{Form, Point, Rect, to_px, to_units};
use crate::base::{Fields, Problem, spelling};
use crate::sim::tiles::{Tile, TileKind};
use std::collections::BTreeMap;

const ALIGNS: [(&str, Align); 6] = [
    ("bottom", Align::Bottom),
    ("top", Align::Top),
    ("left", Align::Left),
    ("right", Align::Right),
    ("center", Align::Center),
    ("top_left", Align::TopLeft),
];

/// Emoji keyboards add this after many symbols. It is no glyph of its own.
pub const EMOJI_SELECTOR: char = '\u{FE0F}';

#[derive(Clone, Debug)]
pub struct Legend {
    entries: BTreeMap<char, Entry>,
    /// The game's `api`, which decides what a tile's keys mean.
    pub api: u32,
}

/// A tile, an entity, or an entity on a tile.
#[derive(Clone, Debug, Default)]
pub struct Entry {
    pub tile: Option<TileSpec>,
    pub spawn: Option<Spawn>,
    pub origin: Problem,
}

/// A tile at no particular cell size.
#[derive(Clone, Debug, Default)]
pub struct TileSpec {
    pub kind: TileKind,
    heights: Heights,
    /// Whether a slope hangs from the top of its cell.
    hangs: bool,
    pub fields: Fields,
}

/// A slope's heights at its left and right.
#[derive(Clone, Copy, Debug, Default)]
enum Heights {
    #[default]
    Rising,
    Falling,
    Pixels(f64, f64),
}

#[derive(Clone, Debug, Default)]
pub struct Spawn {
    pub entity: String,
    pub align: Option<Align>,
    pub fields: Fields,
    pub origin: Problem,
}

impl Legend {
    pub fn built_in() -> Legend {
        let entry =
            |kind, heights| Entry { tile: Some(TileSpec { kind, heights, ..TileSpec::default() }), ..Entry::default() };
        let plain = |kind| entry(kind, Heights::default());
        let entries = BTreeMap::from([
            ('#', plain(TileKind::Solid)),
            ('-', plain(TileKind::OneWay)),
            ('/', entry(TileKind::Slope, Heights::Rising)),
            ('\\', entry(TileKind::Slope, Heights::Falling)),
            ('~', plain(TileKind::Water)),
            ('.', Entry::default()),
            (' ', Entry::default()),
        ]);
        Legend { entries, api: 1 }
    }

    /// Adds the entries of `table`, in place of any for the same glyphs.
    pub fn extend(&mut self, table: &Node) -> Result<(), Problem> {
        for (key, value) in table.pairs("the legend")? {
            let glyph = single_glyph(key.key())
                .ok_or_else(|| key.problem(format!("a glyph is one character, and \"{}\" is not", key.key())))?;
            self.entries.insert(glyph, Entry::read(value, self.api)?);
        }
        Ok(())
    }

    /// The same for a level's own legend, whose entity types must all exist.
    pub fn extend_checked(&mut self, table: &Node, types: &[String]) -> Result<(), Problem> {
        self.extend(table)?;
        let entries = table.pairs("the legend")?.iter().filter_map(|(key, _)| self.get(key.key()));
        entries.filter_map(|entry| entry.spawn.as_ref()).try_for_each(|spawn| spawn.check(types))
    }

    pub fn entries(&self) -> impl Iterator<Item = &Entry> {
        self.entries.values()
    }

    /// The entry of the glyph that `text` is, if it is one.
    pub fn get(&self, text: &str) -> Option<&Entry> {
        self.entries.get(&single_glyph(text)?)
    }

    pub fn entry(&self, glyph: char) -> Result<&Entry, String> {
        self.entries.get(&glyph).ok_or_else(|| {
            let recased = self.entries.keys().find(|other| other.to_lowercase().eq(glyph.to_lowercase()));
            match (glyph, recased) {
                ('\t', _) => "the map has a tab: use \".\" or spaces for empty cells".to_owned(),
                (_, Some(other)) => format!("unknown glyph \"{glyph}\" (did you mean \"{other}\"?)"),
                _ if glyph.is_ascii_graphic() => format!("unknown glyph \"{glyph}\": add it to the legend"),
                // It may be invisible, or look like another.
                _ => {
                    format!("unknown glyph \"{}\" (U+{:04X}): add it to the legend", glyph.escape_debug(), glyph as u32)
                }
            }
        })
    }
}

fn single_glyph(text: &str) -> Option<char> {
    text.trim_end_matches(EMOJI_SELECTOR).parse().ok()
}

impl Entry {
    pub fn read(node: &Node, api: u32) -> Result<Entry, Problem> {
        let mut entry = Entry { origin: node.problem(""), ..Entry::default() };
        if let Value::Map(pairs) = &node.value {
            entry.spawn = node.get("entity").map(|_| Spawn::read(node, &["tile"])).transpose()?;
            entry.tile = node.get("tile").map(|_| TileSpec::read(node, &[], api)).transpose()?;
            match (&mut entry.tile, &entry.spawn) {
                (Some(tile), Some(_)) => tile.fields.clear(),
                (None, None) => return Err(lacks(node, pairs, &["tile", "entity"])),
                _ => {}
            }
            return Ok(entry);
        }
        let name = node.text("").map_err(|_| node.wrong("a legend entry", "a tile kind, an entity type or a table"))?;
        match kind_named(&name) {
            Some(TileKind::Slope) => return Err(node.problem(SLOPE_NEEDS_HEIGHTS)),
            Some(kind) => entry.tile = Some(TileSpec::of_kind(kind)),
            None => entry.spawn = Some(Spawn { entity: name, origin: node.problem(""), ..Spawn::default() }),
        }
        Ok(entry)
    }

    /// What it leaves in a cell of `size`.
    pub fn tile(&self, glyph: char, size: Point) -> Result<Tile, Problem> {
        let Some(spec) = &self.tile else { return Ok(Tile::default()) };
        let tile = spec.at_size(size).map_err(|message| self.origin.saying(message))?;
        Ok(Tile { glyph: Some(glyph), ..tile })
    }
}

/// The problem that a table has none of the keys `wanted`.
fn lacks(node: &Node, pairs: &[(Node, Node)], wanted: &[&str]) -> Problem {
    match pairs.iter().find(|(key, _)| spelling::nearest(key.key(), wanted).is_some()) {
        Some((key, _)) => key.problem(spelling::unknown("key", key.key(), wanted)),
        None => node.problem(format!("this entry needs \"{}\"", wanted.join("\" or \""))),
    }
}

const SLOPE_NEEDS_HEIGHTS: &str = "a slope needs its heights in pixels, as in { tile: slope, left: 0, right: 8 }";

fn kind_named(name: &str) -> Option<TileKind> {
    TileKind::ALL.into_iter().find(|kind| kind.name() == name)
}

impl TileSpec {
    /// Reads a table with `tile`. Its other keys are fields, apart from those in `except`.
    pub fn read(node: &Node, except: &[&str], api: u32) -> Result<TileSpec, Problem> {
        let pairs = node.pairs("a tile")?;
        let kind = node.get("tile").ok_or_else(|| lacks(node, pairs, &["tile"]))?;
        let name = kind.text("tile")?;
        let unknown = || kind.problem(spelling::unknown("tile kind", &name, TileKind::ALL.map(TileKind::name)));
        let mut spec = TileSpec::of_kind(kind_named(&name).ok_or_else(unknown)?);
        let mut taken = [except, &["tile"]].concat();
        let has_heights = api >= 2 && node.get("left").or(node.get("right")).is_some();
        if let Some(hangs) = node.get("upside_down").filter(|_| api >= 2 && spec.kind == TileKind::Slope) {
            spec.hangs = hangs.flag("upside_down")?;
        }
        if spec.kind == TileKind::Slope || (spec.kind == TileKind::OneWay && has_heights) {
            let height = |key| node.get(key).ok_or_else(|| node.problem(SLOPE_NEEDS_HEIGHTS))?.number(key);
            spec.heights = Heights::Pixels(height("left")?, height("right")?);
            taken.extend(["left", "right"]);
        }
        if let Some(field) = node.get("kind").filter(|_| node.get("entity").is_none()) {
            return Err(field.problem("a tile's \"kind\" is set by \"tile\": give this field another name"));
        }
        spec.fields = node.fields("a tile", &taken)?;
        Ok(spec)
    }

    pub fn of_kind(kind: TileKind) -> TileSpec {
        TileSpec { kind, ..TileSpec::default() }
    }

    pub fn at_size(&self, size: Point) -> Result<Tile, String> {
        let tile = match (self.kind, self.heights) {
            (TileKind::Slope, Heights::Rising) => Tile::slope(0, size.y, size),
            (TileKind::Slope, Heights::Falling) => Tile::slope(size.y, 0, size),
            (kind, Heights::Pixels(left, right)) => {
                let most = to_px(size.y);
                if left.min(right) < 0.0 || left.max(right) > most || to_units(left.max(right)) == 0 {
                    return Err(format!(
                        "a slope's heights go from 0 to {most}, not both 0; got left: {left}, right: {right}"
                    ));
                }
                let (left, right) = (to_units(left), to_units(right));
                let form = match kind {
                    TileKind::OneWay => Form::OneWaySlope { left, right },
                    _ if self.hangs => Form::Overhang { left, right },
                    _ => Form::Slope { left, right },
                };
                Tile::inclined(form, size)
            }
            (kind, _) => Tile::plain(kind, size),
        };
        Ok(Tile { fields: self.fields.clone(), ..tile })
    }
}

impl Spawn {
    /// Reads a table with `entity`. Its other keys are fields, apart from those in `except`.
    pub fn read(node: &Node, except: &[&str]) -> Result<Spawn, Problem> {
        let pairs = node.pairs("an entity")?;
        let entity = node.get("entity").ok_or_else(|| lacks(node, pairs, &["entity"]))?;
        let align = node.get("align").map(|align| align.choice("align", &ALIGNS));
        Ok(Spawn {
            entity: entity.text("entity")?,
            align: align.transpose()?,
            fields: node.fields("an entity", &[except, &["entity", "align"]].concat())?,
            origin: entity.problem(""),
        })
    }

    pub fn check(&self, types: &[String]) -> Result<(), Problem> {
        if types.contains(&self.entity) {
            return Ok(());
        }
        let kind = spelling::nearest(&self.entity, TileKind::ALL.map(TileKind::name));
        Err(self.origin.saying(match kind.filter(|_| spelling::nearest(&self.entity, types).is_none()) {
            Some(kind) => spelling::unknown("type", &self.entity, [kind]),
            None => spelling::unknown("type", &self.entity, types),
        }))
    }

    /// `align` is used unless the entry has its own.
    pub fn place(&self, key: String, area: Rect, align: Align) -> Placement {
        let (entity, fields, origin) = (self.entity.clone(), self.fields.clone(), self.origin.clone());
        let (align, has_lasting_key, is_from_editor) = (self.align.unwrap_or(align), false, false);
        Placement { key, has_lasting_key, entity, area, align, fields, is_from_editor, look: None, origin }
    }
}
