//! A level's layers.

use super::fields::Context;
use super::schema::{self, parse_part};
use crate::assets::{Document, Files, picture};
use crate::base::geometry::Xy;
use crate::base::{Data, Problem};
use crate::level::editor::{self, Content, Layer, Map, Object, TileType, Traits};
use crate::level::fit::{Fit, Scale};
use crate::level::placement::UniqueKeys;
use crate::level::scenery::{Cells, Fill, Graphic, Picture, Prop, TileRef, View, WHITE};
use rustc_hash::FxHashMap;
use std::sync::Arc;

pub struct Reader<'a> {
    pub map: Map,
    definitions: &'a schema::Definitions,
    level: &'a schema::Level<'a>,
    document: &'a Document,
    context: Context<'a>,
    /// The index in the map of each tileset's picture, and of each part of one, by the tileset's uid.
    pictures: FxHashMap<i64, usize>,
    tiles: FxHashMap<(i64, [u32; 4]), usize>,
    keys: UniqueKeys,
}

impl<'a> Reader<'a> {
    pub fn new(
        map: Map,
        definitions: &'a schema::Definitions,
        level: &'a schema::Level,
        document: &'a Document,
        context: Context<'a>,
    ) -> Reader<'a> {
        let (pictures, tiles, keys) = Default::default();
        Reader { map, definitions, level, document, context, pictures, tiles, keys }
    }

    fn picture(&mut self, link: &str) -> usize {
        let picture = Picture::linked(self.context.project_path, link, None);
        self.map.add_picture(picture, Problem::in_file(self.context.project_path, ""))
    }

    pub fn background(&mut self, files: &Files) {
        let level = self.level;
        let (Some(link), Some(place)) = (&level.bg_rel_path, &level.background_place) else { return };
        let picture = self.picture(link);
        let mut part = place.crop_rect.map(|px| px.round() as u32);
        let mut corner = Xy::new(place.top_left_px[0], place.top_left_px[1]);
        let mut size = Xy::new(place.crop_rect[2] * place.scale[0], place.crop_rect[3] * place.scale[1]);
        let repeats = level.background_mode.as_deref() == Some("Repeat");
        if let Some(whole) = self.map.pictures[picture].0.size(files) {
            // The crop is in fractions of a pixel, and rounding it must not leave the picture.
            part[2] = part[2].min(whole.x.saturating_sub(part[0]));
            part[3] = part[3].min(whole.y.saturating_sub(part[1]));
            if repeats {
                (part, size) = ([0, 0, whole.x, whole.y], whole.map(f64::from));
                let spare = Xy::new(level.px_wid, level.px_hei).map(f64::from) - size;
                corner = Xy::new(spare.x * level.bg_pivot_x, spare.y * level.bg_pivot_y);
            }
        }
        let graphic =
            Graphic::still(Fill::Part(picture, part), Xy::new(part[2], part[3]).map(|px| f64::from(px.max(1))));
        let tile = TileRef::new(self.map.add_tile(TileType { graphic, ..TileType::default() }), 0);
        let prop = Prop { tile, corner, size, opacity: 1.0, ..Prop::default() };
        let (names, origin) = (vec!["background".to_owned()], Problem::in_file(&self.document.file, ""));
        let content = Content::Backdrop(prop, Xy::new(repeats, repeats));
        self.map.layers.push(Layer { names, visible: true, content, origin, ..Layer::default() });
    }

    /// Whether the layer's tileset has a picture that can be read.
    pub fn can_draw(&self, layer: &schema::Layer) -> bool {
        self.tileset(layer.tileset).and_then(|tileset| tileset.rel_path.as_deref()).is_some_and(picture::has_extension)
    }

    /// `is_blank` says that the level has tiles, and none can be drawn.
    pub fn layer(&mut self, layer: &schema::Layer, origin: &Problem, is_blank: bool) -> Result<(), Problem> {
        let blame = |message: String| origin.saying(format!("layer \"{}\": {message}", layer.identifier));
        let undefined = schema::LayerDefinition::default();
        let definition =
            self.definitions.layers.iter().find(|known| known.uid == layer.layer_def_uid).unwrap_or(&undefined);
        let view = self.view(layer, definition);
        let visible = layer.visible != Some(false);
        let names = vec![layer.identifier.clone()];
        let mut made = Layer { names, view, visible, origin: origin.clone(), ..Layer::default() };
        if layer.kind == "IntGrid" {
            let content = Content::Cells(Arc::new(self.values(layer, definition).map_err(blame)?));
            // LDtk shows the values' colours only in a layer with no auto-tiles to show.
            let visible = is_blank || visible && !(layer.has_tiles() && self.can_draw(layer));
            self.map.layers.push(Layer { content, visible, ..made.clone() });
            made.is_auto_tiles = true;
        }
        made.content = match layer.kind.as_str() {
            "Entities" => Content::Objects(self.entities(layer, &view)?, false),
            _ => Content::Props(self.tiles(layer, definition)),
        };
        self.map.layers.push(made);
        Ok(())
    }

    fn view(&self, layer: &schema::Layer, definition: &schema::LayerDefinition) -> View {
        let lag = Xy::new(definition.parallax_factor_x, definition.parallax_factor_y).map(|lag| lag.clamp(-1.0, 1.0));
        let center = Xy::new(self.level.px_wid, self.level.px_hei).map(|px| f64::from(px) / 2.0);
        View {
            offset: Xy::new(layer.offset_x, layer.offset_y).map(f64::from),
            scale: if definition.parallax_scaling { (1.0 - lag.x).max(0.01) } else { 1.0 },
            parallax: lag.map(|lag| 1.0 - lag),
            parallax_origin: if definition.parallax_scaling { Xy::default() } else { center },
            tint: [255, 255, 255, (layer.opacity * 255.0).round() as u8],
        }
    }

    fn values(&mut self, layer: &schema::Layer, definition: &schema::LayerDefinition) -> Result<Cells, String> {
        let count = Xy::new(layer.columns, layer.rows).map(i64::from);
        let (cells, found) = (self.map.reserve(count)?, layer.int_grid_csv.len());
        if found != cells {
            let fault = if found < cells { "short" } else { "too long" };
            return Err(format!("its data is {fault}: {found} of {cells} cells"));
        }
        let cell_size = Xy::new(layer.grid_size, layer.grid_size).map(|px| f64::from(px.get()));
        let mut known = FxHashMap::from_iter([(0, TileRef::default())]);
        for value in definition.int_grid_values.iter().filter(|value| value.value != 0) {
            let groups = definition.int_grid_values_groups.iter().filter(|group| group.uid == value.group_uid);
            let names = value.identifier.iter().chain(groups.flat_map(|group| &group.identifier)).cloned();
            let own = value.identifier.clone().map_or(Data::Integer(value.value.into()), Data::Text);
            let (values, properties) =
                (names.chain([value.value.to_string()]).collect(), vec![("value".to_owned(), own)]);
            let traits = Traits { classes: Vec::new(), values, properties };
            let graphic = Graphic::still(Fill::Color(editor::color(&value.color).unwrap_or(WHITE)), cell_size);
            let tile = TileType { label: format!("value {}", value.value), traits, colliders: Vec::new(), graphic };
            known.insert(value.value, TileRef::new(self.map.add_tile(tile), 0));
        }
        let tile = |value| {
            known.get(value).copied().ok_or_else(|| format!("it holds the value {value}, which it does not define"))
        };
        let tiles = layer.int_grid_csv.iter().map(tile).collect::<Result<_, _>>()?;
        Ok(Cells { count, tiles, cell_size, ..Cells::default() })
    }

    fn tiles(&mut self, layer: &schema::Layer, definition: &schema::LayerDefinition) -> Vec<Prop> {
        if !layer.has_tiles() {
            return Vec::new();
        }
        let tileset = self.tileset(layer.tileset);
        if tileset.is_none_or(|tileset| tileset.rel_path.is_none()) {
            let lack = if tileset.is_some() { "has no picture file" } else { "is not in the project" };
            let message = format!("the tiles of layer \"{}\" are not drawn: its tileset {lack}", layer.identifier);
            self.map.warnings.push(Problem::in_file(&self.map.path, message));
        }
        let Some(tileset) = tileset else { return Vec::new() };
        let side = u32::from(tileset.tile_grid_size.max(1));
        let spare = f64::from(layer.grid_size.get()) - f64::from(side);
        let shift =
            Xy::new(definition.tile_pivot_x, definition.tile_pivot_y).map(|pivot| spare * pivot.clamp(0.0, 1.0));
        let prop = |tile: &schema::Tile| {
            let index = self.tile(tileset, [tile.src[0], tile.src[1], side, side], Some(tile.t));
            let flip = |bit: u8, flip| if tile.f & bit == 0 { 0 } else { flip };
            Prop {
                tile: TileRef::new(index, flip(1, TileRef::FLIP_X) | flip(2, TileRef::FLIP_Y)),
                corner: Xy::new(tile.px[0], tile.px[1]).map(f64::from) + shift,
                size: Xy::new(side, side).map(f64::from),
                opacity: tile.a,
                ..Prop::default()
            }
        };
        layer.grid_tiles.iter().chain(&layer.auto_layer_tiles).map(prop).collect()
    }

    fn tileset(&self, uid: Option<i64>) -> Option<&'a schema::Tileset> {
        self.definitions.tilesets.iter().find(|tileset| Some(tileset.uid) == uid)
    }

    /// The index in the map of a part of a tileset. A tile with an `id` can have tags and data.
    fn tile(&mut self, tileset: &schema::Tileset, part: [u32; 4], id: Option<u32>) -> usize {
        if let Some(&index) = self.tiles.get(&(tileset.uid, part)).filter(|_| id.is_some()) {
            return index;
        }
        let size = Xy::new(part[2], part[3]).map(|px| f64::from(px.max(1)));
        let mut tile =
            TileType { graphic: Graphic { natural: size, size, ..Graphic::default() }, ..TileType::default() };
        if let Some(link) = &tileset.rel_path {
            let picture = self.pictures.get(&tileset.uid).copied().unwrap_or_else(|| self.picture(link));
            self.pictures.insert(tileset.uid, picture);
            tile.graphic = Graphic::still(Fill::Part(picture, part), size);
        }
        let Some(id) = id else { return self.map.add_tile(tile) };
        tile.label = format!("tile {id} of \"{}\"", tileset.identifier);
        let tags = tileset.enum_tags.iter().filter(|tag| tag.tile_ids.contains(&id));
        tile.traits.classes = tags.map(|tag| tag.enum_value_id.clone()).collect();
        tile.traits.properties = tile.traits.classes.iter().map(|tag| (tag.clone(), Data::Bool(true))).collect();
        let data = tileset.custom_data.iter().find(|data| data.tile_id == id);
        tile.traits.properties.extend(data.map(|data| ("data".to_owned(), Data::Text(data.data.clone()))));
        *self.tiles.entry((tileset.uid, part)).or_insert(self.map.add_tile(tile))
    }

    fn entities(&mut self, layer: &schema::Layer, view: &View) -> Result<Vec<Object>, Problem> {
        let (grid_size, offset) = (f64::from(layer.grid_size.get()), self.context.offset + view.offset);
        let context = Context { grid_size, offset, ..self.context };
        let mut objects = Vec::new();
        for raw in &layer.entity_instances {
            let (entity, origin) = parse_part::<schema::Entity>(self.document, raw)?;
            let (pivot, size) =
                (Xy::new(entity.px[0], entity.px[1]), Xy::new(entity.width, entity.height).map(f64::from));
            let corner = pivot - Xy::new(size.x * entity.pivot[0], size.y * entity.pivot[1]);
            let mut prop = Prop { corner, size, pivot, opacity: 1.0, ..Prop::default() };
            if let Some(part) = &entity.tile
                && let Some(tileset) = self.tileset(Some(part.tileset_uid)).filter(|tileset| tileset.rel_path.is_some())
            {
                let index = self.tile(tileset, [part.x, part.y, part.w, part.h], None);
                prop.tile = TileRef::new(index, 0);
                if let Some(definition) = self.definitions.entities.iter().find(|it| it.identifier == entity.identifier)
                {
                    self.map.tiles[index].graphic.fit = fit(definition, Xy::new(entity.pivot[0], entity.pivot[1]));
                    prop.opacity = definition.tile_opacity.unwrap_or(1.0);
                }
            }
            let classes = std::iter::once(entity.identifier).chain(entity.tags).collect();
            let traits = Traits { classes, values: Vec::new(), properties: context.read(&entity.field_instances) };
            let key = self.keys.unique(entity.iid);
            objects.push(Object { key, traits, prop, visible: true, origin, ..Object::default() });
        }
        Ok(objects)
    }
}

fn fit(definition: &schema::EntityDefinition, pivot: Xy<f64>) -> Fit {
    let scale = match (definition.tile_render_mode.as_str(), &definition.nine_slice_borders[..]) {
        ("Repeat", _) => return Fit::Sliced(Xy::default()),
        ("NineSlice", &[top, right, bottom, left]) => return Fit::Sliced(Xy::new([left, right], [top, bottom])),
        ("FitInside", _) => Scale::Inside,
        ("Cover", _) => Scale::Cover,
        ("FullSizeCropped", _) => Scale::Cropped,
        ("FullSizeUncropped", _) => Scale::Uncropped,
        _ => return Fit::Stretch,
    };
    Fit::Scaled { scale, pivot }
}
