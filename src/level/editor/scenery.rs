//! Makes the scenery: the layers that show, and the pictures they need.

use super::objects::{Meaning, Meanings};
use super::{Content, Layer, Map, Object};
use crate::assets::{Files, picture};
use crate::base::geometry::{Grid, PixelBox, Xy};
use crate::base::{Data, Problem, spelling};
use crate::level::Level;
use crate::level::fit::{Fit, Scale};
use crate::level::scenery::{self, EntityLook, Fill, Prop, Scenery, TileRef, View, bounds};
use std::collections::{BTreeSet, HashMap};

/// The draw orders of layers behind and in front of the entities, which are at 0.
const BEHIND: f64 = -100.0;
const IN_FRONT: f64 = 50.0;

pub fn build(
    level: &mut Level,
    files: &Files,
    map: &Map,
    meanings: &Meanings,
    is_terrain: &[bool],
) -> Result<Scenery, Problem> {
    let is_entity = |meaning: &Meaning| matches!(meaning, Meaning::Entity(_));
    let entity_layer = meanings.iter().rposition(|meanings| meanings.iter().any(is_entity)).unwrap_or(usize::MAX);
    let mut used = UsedTiles { map, tiles: vec![false; map.tiles.len()] };
    let mut scenery = Scenery { background: map.background, ..Scenery::default() };
    let mut looks = HashMap::new();
    for (index, (layer, meanings)) in map.layers.iter().zip(meanings).enumerate() {
        for (object, _) in layer.objects().iter().zip(meanings).filter(|(_, meaning)| is_entity(meaning)) {
            let look = Some(entity_look(layer, object)).filter(|_| object.lends_its_look(level.legend.api));
            if let Some(look) = look.filter(|look| *look != EntityLook::PLAIN) {
                used.mark(look.tile);
                looks.insert(&object.key, look);
            }
        }
        if !layer.visible {
            continue;
        }
        let objects = || layer.objects().iter().zip(meanings).filter(|(object, _)| object.prop.tile.index().is_some());
        let content = match &layer.content {
            Content::Nothing => continue,
            Content::Cells(cells) => {
                let mut here = UsedTiles { map, tiles: vec![false; map.tiles.len()] };
                cells.tiles.iter().for_each(|&tile| _ = here.mark(tile));
                used.tiles.iter_mut().zip(&here.tiles).for_each(|(used, here)| *used |= here);
                scenery::Content::Cells(cells.clone(), here.reach(cells.cell_size))
            }
            Content::Props(props) => used.props(props.clone()),
            Content::Objects(_, top_down) => {
                let decoration = objects().filter(|(object, meaning)| object.visible && !is_entity(meaning));
                let mut props: Vec<Prop> = decoration.map(|(object, _)| object.prop).collect();
                if *top_down {
                    props.sort_by(|a, b| a.pivot.y.total_cmp(&b.pivot.y));
                }
                used.props(props)
            }
            Content::Backdrop(prop, repeat) => {
                scenery::Content::Backdrop(Prop { tile: used.mark(prop.tile), ..*prop }, *repeat)
            }
        };
        if !matches!(&content, scenery::Content::Props(props, _) if props.is_empty()) {
            let draw_order = stated_order(layer).unwrap_or(if index > entity_layer { IN_FRONT } else { BEHIND });
            // LDtk scales a distant layer's offset with the rest of it.
            let view = View { offset: layer.view.offset.map(|px| px * layer.view.scale), ..layer.view };
            let shows_terrain = is_terrain[index];
            scenery.layers.push(scenery::Layer { view, draw_order, shows_terrain, content });
        }
    }
    level.placements.iter_mut().for_each(|placement| placement.look = looks.get(&placement.key).copied());
    scenery.pictures = used.pictures(level, files)?;
    scenery.graphics = map.tiles.iter().map(|tile| tile.graphic.clone()).collect();
    Ok(scenery)
}

fn entity_look(layer: &Layer, object: &Object) -> EntityLook {
    let angle = if object.is_drawn_by_points() { 0.0 } else { object.prop.angle };
    let [r, g, b, a] = layer.view.tint;
    let tint = [r, g, b, (f64::from(a) * object.prop.opacity.clamp(0.0, 1.0)).round() as u8];
    let is_sideways = !object.is_askew() && libm::sin(angle).abs() > 0.5;
    EntityLook { tile: object.prop.tile, angle, is_sideways, tint }
}

fn stated_order(layer: &Layer) -> Option<f64> {
    match &layer.properties.iter().find(|(name, _)| name == "draw_order")?.1 {
        Data::Text(order) => order.parse().ok(),
        other => other.as_number(),
    }
}

/// Which of a map's tiles are ever drawn.
struct UsedTiles<'a> {
    map: &'a Map,
    tiles: Vec<bool>,
}

impl UsedTiles<'_> {
    fn mark(&mut self, tile: TileRef) -> TileRef {
        if let Some(index) = tile.index() {
            self.tiles[index] = true;
        }
        tile
    }

    fn graphics(&self) -> impl Iterator<Item = &scenery::Graphic> {
        self.map.tiles.iter().zip(&self.tiles).filter(|(_, used)| **used).map(|(tile, _)| &tile.graphic)
    }

    /// How far any of them may stand out of a cell, however it is flipped.
    fn reach(&self, cell: Xy<f64>) -> f64 {
        let reach = |graphic: &scenery::Graphic| {
            let scale = (graphic.size.x / graphic.natural.x).max(graphic.size.y / graphic.natural.y);
            let shift = graphic.offset.x.abs().max(graphic.offset.y.abs()) * scale;
            graphic.size.x.max(graphic.size.y) - cell.x.min(cell.y) + shift
        };
        self.graphics().map(reach).fold(0.0, f64::max)
    }

    fn props(&mut self, props: Vec<Prop>) -> scenery::Content {
        let mut grid = Grid::default();
        for (index, prop) in (0..).zip(&props) {
            let Some(tile) = self.map.tile(self.mark(prop.tile)) else { continue };
            let (corner, size) = tile.graphic.footprint(prop);
            let is_uncropped = matches!(tile.graphic.fit, Fit::Scaled { scale: Scale::Uncropped, .. });
            let beyond = if is_uncropped { tile.graphic.natural } else { Xy::default() };
            grid.put(index, PixelBox::around(&bounds(&prop.turn_box((corner - beyond, size + beyond + beyond)))), ());
        }
        scenery::Content::Props(props, grid)
    }

    /// The map's pictures, without those that are never drawn or cannot be.
    fn pictures(&self, level: &mut Level, files: &Files) -> Result<Vec<Option<scenery::Picture>>, Problem> {
        let fills = self.graphics().flat_map(|graphic| &graphic.frames).map(|frame| frame.fill);
        let indices: BTreeSet<usize> =
            fills.filter_map(|fill| if let Fill::Part(index, _) = fill { Some(index) } else { None }).collect();
        let (mut pictures, mut unread) = (vec![None; self.map.pictures.len()], BTreeSet::new());
        for index in indices {
            let (picture, origin) = &self.map.pictures[index];
            files.contents(&picture.path).map_err(|problem| origin.saying(problem.to_string()))?;
            level.files.push(picture.path.clone());
            if picture::has_extension(&picture.path) {
                pictures[index] = Some(picture.clone());
            } else {
                unread.insert(&picture.path);
            }
        }
        if !unread.is_empty() {
            let message = format!(
                "only {} pictures can be drawn, so these are left out: {}",
                picture::FORMATS,
                spelling::listing(unread)
            );
            level.warnings.push(Problem::in_file(&self.map.path, message));
        }
        Ok(pictures)
    }
}
