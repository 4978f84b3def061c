//! Tile art, chosen by glyph or kind, with edges that follow the neighbours.

use std::sync::Arc;

use super::{Animation, plain};
use crate::assets::{Named, Node, Value};
use crate::base::geometry::{Rect, Scatter, Xy, to_px, to_units};
use crate::base::{Data, Problem, spelling};
use crate::draw::read::{self, optional};
use crate::draw::{Color, Glide, Painter, Pose, Sprite, order, sprite};
use crate::sim::floor_plan::FloorPlan;
use crate::sim::tiles::{Cell, Terrain, Tile, TileId, TileKind};

const KEYS: [&str; 7] = ["sprite", "frames", "clip", "edges", "joins", "color", "draw_order"];
const EDGES: [(&str, Edges); 4] =
    [("row", Edges::Row), ("column", Edges::Column), ("box", Edges::Box), ("box_corners", Edges::BoxCorners)];

#[derive(Clone, Copy, Debug, PartialEq)]
enum Selector {
    Glyph(char),
    Kind(TileKind),
}

impl Selector {
    fn read(node: &Node) -> Result<Selector, Problem> {
        let text = if node.is_nil() { "~".to_owned() } else { node.text("a glyph or tile kind")? };
        let kind = TileKind::ALL.into_iter().find(|kind| kind.name().eq_ignore_ascii_case(&text));
        let unknown = || node.problem(spelling::unknown("tile kind", &text, TileKind::ALL.map(TileKind::name)));
        text.parse().ok().map(Selector::Glyph).or(kind.map(Selector::Kind)).ok_or_else(unknown)
    }

    fn matches(self, tile: &Tile) -> bool {
        self == Selector::Kind(tile.kind) || Some(self) == tile.glyph.map(Selector::Glyph)
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
enum Edges {
    #[default]
    None,
    Row,
    Column,
    Box,
    BoxCorners,
}

impl Edges {
    fn frames(self) -> usize {
        match self {
            Edges::None => 1,
            Edges::Row | Edges::Column => 4,
            Edges::Box => 16,
            Edges::BoxCorners => 20,
        }
    }

    /// Calls `show` with each frame for a cell, counted from the set's first. `joins` is asked about its neighbours.
    fn pick(self, joins: impl Fn(i64, i64) -> bool, mut show: impl FnMut(usize)) {
        let place = |before, after| match (before, after) {
            (false, true) => 0,
            (true, true) => 1,
            (true, false) => 2,
            (false, false) => 3,
        };
        let (across, down) = (|| place(joins(-1, 0), joins(1, 0)), || place(joins(0, -1), joins(0, 1)));
        show(match self {
            Edges::None => 0,
            Edges::Row => across(),
            Edges::Column => down(),
            Edges::Box | Edges::BoxCorners => down() * 4 + across(),
        });
        if self == Edges::BoxCorners {
            for (frame, (x, y)) in (Edges::Box.frames()..).zip([(-1, -1), (1, -1), (-1, 1), (1, 1)]) {
                if !joins(x, y) && joins(x, 0) && joins(0, y) {
                    show(frame);
                }
            }
        }
    }
}

#[derive(Debug, Default)]
struct Rule {
    /// None for a plain shape.
    animation: Option<Animation>,
    frames: Vec<usize>,
    edges: Edges,
    joins: Option<Vec<Selector>>,
    color: Option<Color>,
    order: Option<f64>,
}

impl Rule {
    fn hidden() -> Rule {
        Rule { color: Some(Color::CLEAR), ..Rule::default() }
    }

    fn read(node: &Node, sprites: &Named<Sprite>) -> Result<Rule, Problem> {
        let sprite = match node.value {
            Value::Scalar(Data::Bool(false)) => return Ok(Rule::hidden()),
            Value::Scalar(_) => Some(node),
            _ => node.expect_keys("a tile's art", &KEYS).map(|()| node.get("sprite"))?,
        };
        let order = node.get("draw_order").map(|order| order.number("draw_order")).transpose()?;
        let plain = Rule { color: read::color(node, "color")?, order, ..Rule::default() };
        let Some(sprite) = sprite else {
            let idle = ["frames", "clip", "edges", "joins"].into_iter().find(|key| node.get(key).is_some());
            return idle.map_or(Ok(plain), |key| Err(node.problem(format!("\"{key}\" needs a sprite"))));
        };
        let animation = Animation::read(sprite, node.get("clip"), sprites)?;
        let available = animation.sprite.clip_set.frames;
        let frames = match animation.clip() {
            Some(clip) => clip.steps.iter().map(|step| step.frame).collect(),
            None => optional(node, "frames", vec![0], |node, _| sprite::read_frames(node, available))?,
        };
        let edges = optional(node, "edges", Edges::None, |node, what| node.choice(what, &EDGES))?;
        let needed = frames.iter().max().unwrap_or(&0) + edges.frames();
        if needed > available {
            return Err(node.problem(format!("these edges need frames up to {needed}, and the sprite has {available}")));
        }
        let joins = node.get("joins").map(|list| list.items().iter().map(Selector::read).collect()).transpose()?;
        Ok(Rule { animation: Some(animation), frames, edges, joins, ..plain })
    }

    fn looks_like(&self, other: &Rule) -> bool {
        let animations = self.animation.as_ref().zip(other.animation.as_ref());
        animations.is_some_and(|(a, b)| Arc::ptr_eq(&a.sprite, &b.sprite))
            && self.frames.first() == other.frames.first()
    }
}

/// The tiles to draw: all of a terrain, or those in the area of one of its rooms.
#[derive(Clone, Copy)]
pub struct Ground<'a> {
    pub terrain: &'a Terrain,
    pub room: Option<(Rect, &'a FloorPlan)>,
}

impl Ground<'_> {
    fn within(&self, area: Rect) -> Rect {
        self.room.map_or(area, |(room, _)| room.intersection(&area))
    }

    fn is_outside(&self, cell: Cell) -> bool {
        let rect = self.terrain.cell_rect(cell);
        match self.room {
            Some((room, plan)) => !room.contains(&rect) && plan.room_at(rect.min).is_none(),
            None => !self.terrain.bounds().contains(&rect),
        }
    }
}

#[derive(Debug, Default)]
pub struct TileArt {
    /// The last rule that matches a tile is used.
    rules: Vec<(Selector, Rule)>,
}

impl TileArt {
    pub fn extend(&mut self, table: &Node, sprites: &Named<Sprite>) -> Result<(), Problem> {
        for (key, value) in table.pairs("tiles")? {
            self.rules.push((Selector::read(key)?, Rule::read(value, sprites)?));
        }
        self.rules.sort_by_key(|(selector, _)| matches!(selector, Selector::Glyph(_)));
        Ok(())
    }

    pub fn paint(&self, painter: &mut Painter, ground: Ground, ticks: u64, pictured: bool) {
        let (terrain, plain, hidden) = (ground.terrain, Rule::default(), Rule::hidden());
        let rule_for =
            |tile| self.rules.iter().rfind(|(selector, _)| selector.matches(tile)).map_or(&plain, |it| &it.1);
        let rules: Vec<&Rule> = terrain
            .tiles()
            .iter()
            .map(|tile| if pictured && tile.glyph.is_none() { &hidden } else { rule_for(tile) })
            .collect();
        let rule_of = |id: TileId| rules[usize::from(id.0)];

        painter.world_layer(order::TILES, Glide::default());
        let visible = painter.visible();
        terrain.each_shape(&ground.within(visible), |shape, id| {
            if let Rule { animation: None, color, order, .. } = rule_of(id) {
                painter.world_layer(order.unwrap_or(order::TILES), Glide::default());
                plain::paint_shape(painter, &shape, color.unwrap_or(plain::color_of(terrain.tile(id).kind)));
            }
        });

        // A frame may be larger than its cell, as a tree is.
        let reach =
            rules.iter().filter_map(|rule| Some(rule.animation.as_ref()?.sprite.clip_set.reach)).fold(0.0, f64::max);
        terrain.each_cell(&ground.within(visible.grown(to_units(reach), to_units(reach))), |cell, id| {
            let (rule, tile, area) = (rule_of(id), terrain.tile(id), terrain.cell_rect(cell));
            let Some(animation) = &rule.animation else {
                if tile.shapes.is_empty() {
                    let order = if tile.kind == TileKind::Water { order::PLAIN_WATER } else { order::TILES };
                    painter.world_layer(rule.order.unwrap_or(order), Glide::default());
                    painter.area(&area, rule.color.unwrap_or(plain::color_of(tile.kind)));
                }
                return;
            };
            let joins = |x, y| {
                let beside = cell + Cell::new(x, y);
                let (other_id, other) = (terrain.get(beside), terrain.tile(terrain.get(beside)));
                let joined = match &rule.joins {
                    _ if other_id == id => true,
                    Some(selectors) => selectors.iter().any(|selector| selector.matches(other)),
                    None if (tile.kind, other.kind) == (TileKind::Solid, TileKind::Slope) => true,
                    None => other_id != TileId::EMPTY && rule.looks_like(rule_of(other_id)),
                };
                joined || ground.is_outside(beside)
            };
            let variant = || Scatter(((cell.x as u64) << 32) ^ cell.y as u64).next() as usize % rule.frames.len();
            let first = animation.frame_after(ticks).unwrap_or_else(|| rule.frames[variant()]);
            let pose = Pose { tint: rule.color.unwrap_or(Color::WHITE), ..Pose::anchored(animation.sprite.origin) };
            let foot = Xy::new(area.center_px().x, to_px(area.max.y));
            painter.world_layer(rule.order.unwrap_or(order::TILES), Glide::default());
            rule.edges.pick(joins, |frame| animation.sprite.paint(painter, first + frame, foot, &pose));
        });
    }
}
