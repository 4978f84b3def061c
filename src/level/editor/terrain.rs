//! Makes the terrain from a map's tiles and objects.

use super::builder::{Builder, Draft, blocks};
use super::objects::{Meaning, Meanings};
use super::rules::TileRule;
use super::values::exact;
use super::{Content, Figure, Layer, Map, Object, Rules, TileType, Traits, guess, outline};
use crate::base::geometry::{Form, Point, Rect, Shape, Xy, to_px, to_units};
use crate::base::{Data, Problem, overlay, spelling};
use crate::level::Level;
use crate::level::legend::TileSpec;
use crate::level::scenery::{Prop, TileRef, bounds};
use crate::sim::tiles::{Tile, TileKind};
use rustc_hash::FxHashMap;
use std::collections::{BTreeMap, BTreeSet};

const CURVED: &str = "curved shapes collide as their bounding boxes";
const ASKEW: &str = "rotated boxes collide as slopes, and as walls where steep (draw polygons to choose the shape)";
const SLOPING_ONE_WAY: &str = "one-ways slope only with api: 2, so these slopes block from below too";
const SHAPELESS: &str = "these have no area, so they block nothing";
const BOXED: &str = "what does not block is a box, so these count as their bounding boxes";

/// Hand-drawn shapes miss a tile's edge by a little, and would leave lips and gaps between tiles.
const SNAP: f64 = 0.5;
const MAX_SHAPES_OF_TILE: usize = 1000;

/// What one tile adds to the terrain, measured from the corner of its cell.
#[derive(Default)]
struct TileTerrain {
    in_cell: Draft,
    /// Shapes that do not fit in the cell, and all of them for a tile that is off the grid.
    free: Vec<Shape>,
    all: Vec<Shape>,
    /// The kind and the fields of the free shapes.
    of_free: Draft,
}

struct TerrainMaker<'a> {
    map: &'a Map,
    rules: &'a Rules,
    builder: Builder,
    api: u32,
    /// Each warning's text, with the tiles and objects that it applies to.
    caveats: BTreeMap<String, BTreeSet<String>>,
}

/// Sets the level's terrain. Returns, for each layer, whether any of it blocks or is water.
pub fn build(level: &mut Level, map: &Map, rules: &Rules, meanings: &Meanings) -> Result<Vec<bool>, Problem> {
    let whole = |message| Problem::in_file(&map.path, message);
    let builder = Builder::new(map.cell_size.map(to_units), map.first, map.count).map_err(whole)?;
    let mut maker = TerrainMaker { map, rules, builder, api: level.legend.api, caveats: BTreeMap::new() };
    let mut is_terrain = Vec::new();
    for (layer, meanings) in map.layers.iter().zip(meanings) {
        let tiles = match &layer.content {
            Content::Cells(cells) => {
                let feet = cells.filled().map(|(cell, tile)| (tile, cells.foot(cell)));
                maker.add_tiles(layer, cells.cell_size, feet)
            }
            Content::Props(props) => {
                let feet = props.iter().map(|prop| (prop.tile, prop.corner + Xy::new(0.0, prop.size.y)));
                maker.add_tiles(layer, props.first().map_or(map.cell_size, |prop| prop.size), feet)
            }
            _ => Ok(false),
        };
        let has_own = tiles.map_err(|message| layer.origin.saying(format!("layer \"{}\": {message}", layer.name())))?;
        is_terrain.push(has_own || (layer.is_auto_tiles && is_terrain.last() == Some(&true)));
        for (object, meaning) in layer.objects().iter().zip(meanings) {
            let Meaning::Terrain(rule) = meaning else { continue };
            let added = maker.add_object(layer, object, rule);
            added.map_err(|message| object.origin.saying(format!("{}: {message}", object.label())))?;
        }
    }
    let caveats =
        maker.caveats.iter().map(|(caveat, things)| whole(format!("{caveat}: {}", spelling::listing(things))));
    level.warnings.extend(caveats);
    if !maker.builder.has_solids && !rules.wants_no_terrain() {
        let advice = if rules.guesses() {
            "call a layer \"solid\", give tiles the property \"collides\", or write \"tiles\" rules in a YAML level"
        } else {
            "no rule in \"tiles\" fits anything that blocks"
        };
        level.warnings.push(whole(format!("nothing in the map is solid: {advice}")));
    }
    level.terrain = maker.builder.finish().map_err(whole)?;
    Ok(is_terrain)
}

impl TerrainMaker<'_> {
    fn note(&mut self, caveat: &str, thing: &str) {
        self.caveats.entry(caveat.to_owned()).or_default().insert(thing.to_owned());
    }

    /// Warns of what was left passable in a solid layer only because of its name.
    fn note_guess(&mut self, layer: &Layer, traits: &Traits, has_shapes: bool) {
        let seems_solid = has_shapes || (guess::layer_kind(layer) == Some(TileKind::Solid) && !layer.is_auto_tiles);
        if let Some(name) = guess::passable_name(traits).filter(|_| self.rules.guesses() && seems_solid) {
            let caveat = "were guessed from their names not to be solid (write \"tiles\" rules to be sure)";
            self.note(&format!("on layer \"{}\", these {caveat}", layer.name()), &format!("\"{name}\""));
        }
    }

    /// Adds tiles by the bottom-left corners of their cells, which are of the size `grid`.
    fn add_tiles(
        &mut self,
        layer: &Layer,
        grid: Xy<f64>,
        tiles: impl Iterator<Item = (TileRef, Xy<f64>)>,
    ) -> Result<bool, String> {
        let mut known: FxHashMap<TileRef, TileTerrain> = FxHashMap::default();
        let mut is_terrain = false;
        let cell_size = self.builder.cell_size();
        for (tile, foot) in tiles {
            let added = match known.get(&tile) {
                Some(added) => added,
                None => {
                    let (added, has_rule) = self.tile_terrain(layer, grid, tile)?;
                    is_terrain |= has_rule;
                    &*known.entry(tile).or_insert(added)
                }
            };
            if added.of_free == Draft::default() {
                continue;
            }
            let corner = exact(foot + layer.view.offset - Xy::new(0.0, grid.y))?;
            let cell = corner.zip(cell_size, i64::div_euclid);
            let on_grid =
                corner == cell * cell_size && grid == self.map.cell_size && self.builder.stack(cell, added.in_cell)?;
            for shape in if on_grid { &added.free } else { &added.all } {
                self.builder.add_free(Shape { rect: shape.rect.shifted(corner), ..*shape }, added.of_free)?;
            }
        }
        Ok(is_terrain)
    }

    /// Also returns whether a rule or a guess made it terrain. Otherwise it adds only its fields.
    fn tile_terrain(&mut self, layer: &Layer, grid: Xy<f64>, placed: TileRef) -> Result<(TileTerrain, bool), String> {
        let Some(tile) = self.map.tile(placed) else { return Ok(Default::default()) };
        let has_shapes = !tile.colliders.is_empty();
        self.note_guess(layer, &tile.traits, has_shapes);
        let rule = self.rules.tile_rule(layer, &tile.traits, has_shapes);
        let has_rule = rule.is_some();
        if !has_rule && layer.has_parallax() {
            return Ok(Default::default());
        }
        let rule = rule.unwrap_or(TileRule { spec: Default::default(), uses_own_shapes: false });
        let prop = tile.graphic.in_cell(placed, Xy::new(0.0, grid.y));
        let shapes = if has_shapes && rule.uses_own_shapes && takes_shapes(rule.spec.kind) {
            self.own_shapes(tile, &prop, rule.spec.kind)?
        } else {
            // A tile that is several cells large is solid all over. One that only stands out of its cell is not.
            let (corner, size) = tile.graphic.footprint(&prop);
            let fills_cells = size.x % grid.x == 0.0 && size.y % grid.y == 0.0 && tile.graphic.offset == Xy::default();
            let area = if fills_cells && has_rule { (corner, size) } else { (Xy::default(), grid) };
            self.box_shapes(&rule.spec, &prop, area, &tile.label)?
        };
        let shapeless = shapeless_tile(layer, &tile.traits, &rule.spec, &shapes);
        let cell = Rect::new(Point::default(), self.builder.cell_size());
        let (inside, free): (Vec<Shape>, _) = shapes.iter().partition(|shape| cell.contains(&shape.rect));
        let in_cell = Tile { shapes: if blocks(shapeless.kind) { inside } else { Vec::new() }, ..shapeless.clone() };
        Ok((
            TileTerrain {
                in_cell: self.builder.draft(in_cell)?,
                free,
                all: shapes,
                of_free: self.builder.draft(shapeless)?,
            },
            has_rule,
        ))
    }

    fn add_object(&mut self, layer: &Layer, object: &Object, rule: &TileRule) -> Result<(), String> {
        let (kind, thing) = (rule.spec.kind, format!("{} on layer \"{}\"", object.label(), layer.name()));
        let shapes = match self.map.tile(object.prop.tile) {
            Some(tile) if !tile.colliders.is_empty() && rule.uses_own_shapes && takes_shapes(kind) => {
                self.own_shapes(tile, &object.prop, kind)?
            }
            Some(tile) => self.box_shapes(&rule.spec, &object.prop, tile.graphic.footprint(&object.prop), &thing)?,
            None if object.is_drawn_by_points() => self.cut(&object.figure, &object.points(), kind, &thing)?,
            None => self.box_shapes(&rule.spec, &object.prop, (object.prop.corner, object.prop.size), &thing)?,
        };
        self.note_figure(object, &thing);
        if shapes.is_empty() {
            self.note(SHAPELESS, &thing);
        }
        let draft = self.builder.draft(shapeless_tile(layer, &object.traits, &rule.spec, &shapes))?;
        let offset = exact(layer.view.offset)?;
        shapes
            .iter()
            .try_for_each(|shape| self.builder.add_free(Shape { rect: shape.rect.shifted(offset), ..*shape }, draft))
    }

    fn note_figure(&mut self, object: &Object, thing: &str) {
        if object.figure == Figure::Curved {
            self.note(CURVED, thing);
        } else if object.is_askew() && !object.is_drawn_by_points() {
            self.note(ASKEW, thing);
        }
    }

    /// The shapes drawn on a tile in the editor, as they fall when it is placed as `prop`.
    fn own_shapes(&mut self, tile: &TileType, prop: &Prop, kind: TileKind) -> Result<Vec<Shape>, String> {
        let (natural, area) = (tile.graphic.natural, tile.graphic.footprint(prop));
        let share = |px: f64, side: f64| {
            if px.abs() <= SNAP {
                0.0
            } else if (px - side).abs() <= SNAP {
                1.0
            } else {
                px / side
            }
        };
        let place = |point: Xy<f64>| place(prop, area, point.zip(natural, share));
        let mut shapes = Vec::new();
        for collider in &tile.colliders {
            self.note_figure(collider, &tile.label);
            let kind = guess::own_kind(&collider.traits).filter(|&own| own == TileKind::OneWay).unwrap_or(kind);
            let points: Vec<Xy<f64>> = collider.points().into_iter().map(place).collect();
            shapes.extend(self.cut(&collider.figure, &points, kind, &tile.label)?);
            if shapes.len() > MAX_SHAPES_OF_TILE {
                return Err(format!("{} is over the limit of {MAX_SHAPES_OF_TILE} boxes and slopes", tile.label));
            }
        }
        Ok(shapes)
    }

    /// A box filled as `spec` says. A slope is flipped and turned with `prop`.
    fn box_shapes(
        &mut self,
        spec: &TileSpec,
        prop: &Prop,
        area: (Xy<f64>, Xy<f64>),
        thing: &str,
    ) -> Result<Vec<Shape>, String> {
        let mut shares = [(0.0, 0.0), (1.0, 0.0), (1.0, 1.0), (0.0, 1.0)].map(|(x, y)| Xy::new(x, y));
        let upright = exact(if prop.tile.has(TileRef::FLIP_DIAGONAL) { Xy::new(area.1.y, area.1.x) } else { area.1 })?;
        let share = |height| to_px(height) / to_px(upright.y);
        match spec.at_size(upright)?.shapes.first().map(|shape| shape.form) {
            Some(Form::Slope { left, right } | Form::OneWaySlope { left, right }) => {
                [shares[0].y, shares[1].y] = [1.0 - share(left), 1.0 - share(right)];
            }
            Some(Form::Overhang { left, right }) => [shares[3].y, shares[2].y] = [share(left), share(right)],
            _ => {}
        }
        let points = shares.map(|share| place(prop, area, share));
        // A flat rectangle is how some people draw a line.
        if area.1.x.min(area.1.y) == 0.0 {
            return self.cut(&Figure::Polyline(Vec::new()), &[points[0], points[2]], spec.kind, thing);
        }
        self.cut(&Figure::Box, &points, spec.kind, thing)
    }

    fn cut(&mut self, figure: &Figure, points: &[Xy<f64>], kind: TileKind, thing: &str) -> Result<Vec<Shape>, String> {
        let corners = points.iter().map(|&point| exact(point)).collect::<Result<Vec<_>, _>>()?;
        let mut shapes = match figure {
            Figure::Polyline(_) if corners.len() < 4 || corners.first() != corners.last() => {
                outline::polyline(&corners, self.builder.pieces_left())
            }
            _ => outline::polygon(&corners, self.builder.pieces_left()),
        };
        if !blocks(kind) && shapes.iter().any(|shape| shape.form != Form::Block) {
            self.note(BOXED, thing);
            shapes = vec![Shape { rect: bounds(points), form: Form::Block }];
        } else if kind == TileKind::OneWay {
            if self.api >= 2 {
                // What fills the outline below a slope would be a ledge inside it.
                shapes.dedup_by(|below, above| {
                    let is_under = below.rect.min == Point::new(above.rect.min.x, above.rect.max.y);
                    is_under && matches!(above.form, Form::Slope { .. })
                });
            }
            for shape in &mut shapes {
                match shape.form {
                    Form::Slope { left, right } if self.api >= 2 => shape.form = Form::OneWaySlope { left, right },
                    Form::Slope { .. } => self.note(SLOPING_ONE_WAY, thing),
                    _ => shape.form = Form::OneWay,
                }
            }
        }
        Ok(shapes)
    }
}

/// Whether shapes drawn in the editor apply. They do not to a slope, whose heights give its shape, or to water.
fn takes_shapes(kind: TileKind) -> bool {
    matches!(kind, TileKind::Solid | TileKind::OneWay)
}

/// Where a point of an upright tile, given as shares of its sides, falls when the tile fills `area` as `prop`.
fn place(prop: &Prop, (corner, size): (Xy<f64>, Xy<f64>), share: Xy<f64>) -> Xy<f64> {
    let share = if prop.tile.has(TileRef::FLIP_DIAGONAL) { Xy::new(share.y, share.x) } else { share };
    let flipped = |flip, share: f64| if prop.tile.has(flip) { 1.0 - share } else { share };
    prop.turn(corner + Xy::new(flipped(TileRef::FLIP_X, share.x) * size.x, flipped(TileRef::FLIP_Y, share.y) * size.y))
}

/// The kind and the fields that scripts see.
fn shapeless_tile(layer: &Layer, traits: &Traits, spec: &TileSpec, shapes: &[Shape]) -> Tile {
    let kind = match spec.kind {
        kind if !blocks(kind) => kind,
        _ if !shapes.is_empty() && shapes.iter().all(Shape::is_one_way) => TileKind::OneWay,
        _ if shapes.iter().any(Shape::is_inclined) => TileKind::Slope,
        _ => TileKind::Solid,
    };
    let mut fields = layer.properties.clone();
    let class = traits.classes.first().map(|class| ("class".to_owned(), Data::Text(class.clone())));
    overlay(&mut fields, class.as_slice());
    overlay(&mut fields, &traits.properties);
    overlay(&mut fields, &spec.fields);
    fields.retain(|(name, _)| name != "kind" && name != "draw_order");
    Tile { kind, fields, ..Tile::default() }
}
