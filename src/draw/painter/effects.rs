//! Materials, groups, lights and the camera's shader.

use super::{PLAIN, Painter};
use crate::base::geometry::{Xy, to_px};
use crate::draw::light::{Lighting, MAX_LIGHTS, PlacedLight};
use crate::draw::list::{Command, Group, Layer};
use crate::draw::{Color, Glide, Material, Shaders};
use crate::sim::world::{Blend, Slot, World};

/// Each nested group may need a picture the size of the screen.
const MAX_NESTED_GROUPS: usize = 16;

/// What is done with a group.
#[derive(Clone, Debug, Default)]
pub struct Grouping {
    /// A corner and a size.
    pub clip: Option<[Xy<f64>; 2]>,
    pub tint: Option<Color>,
    pub material: Material,
}

impl Painter {
    /// Draws the rest of the current layer in this material.
    #[inline]
    pub fn use_material(&mut self, material: Material) {
        let index = self.index_of_material(material);
        self.switch_material(index);
    }

    /// Does `paint` with this blend, if there is one, in place of the layer's.
    #[inline]
    pub fn blended(&mut self, blend: Option<Blend>, paint: impl FnOnce(&mut Painter)) {
        let Some(blend) = blend else { return paint(self) };
        let before = self.material();
        self.use_material(Material { blend, ..self.list.materials[before as usize].clone() });
        paint(self);
        self.switch_material(before);
    }

    /// The group must end before the layer does.
    pub fn begin_group(&mut self, Grouping { clip, tint, material }: Grouping) -> Result<(), String> {
        if self.open_groups.len() >= MAX_NESTED_GROUPS {
            return Err(format!("groups are nested deeper than the limit of {MAX_NESTED_GROUPS}"));
        }
        let clip = clip.map(|[at, size]| self.corners(at, size).map(|corner| corner.map(|px| px as f32)));
        let (outer, has_picture) = (self.material(), tint.is_some() || !material.is_plain());
        let tint = has_picture.then_some(tint.unwrap_or(Color::WHITE));
        self.list.commands.push(Command::Begin(Box::new(Group { clip, tint })));
        // A group with no blend or shader of its own takes those of the entity that draws it.
        let inherited = self.list.materials[outer as usize].clone();
        let blend = if material.blend == Blend::Normal { inherited.blend } else { material.blend };
        let own =
            self.index_of_material(Material { blend, ..if material.shader.is_some() { material } else { inherited } });
        self.open_groups.push([own, outer]);
        self.switch_material(if has_picture { PLAIN } else { outer });
        Ok(())
    }

    pub fn end_group(&mut self) {
        let Some([own, outer]) = self.open_groups.pop() else { return };
        self.switch_material(own);
        self.list.commands.push(Command::End);
        self.switch_material(outer);
    }

    /// Lights the world with `ambient`, and with each entity's light. It must be in a world layer.
    pub fn light(&mut self, world: &World, ambient: Color, lit: impl Iterator<Item = (Slot, Glide)>) {
        let screen = self.list.screen;
        let place = |(slot, glide): (Slot, Glide)| {
            let (light, body) = (world.look(slot).light.as_ref()?, world.body(slot).rect);
            // From the corner as it is drawn, so that the light steps with the sprite.
            let corner = self.to_list(self.entity_corner(world, slot));
            let center = corner + body.size().map(|side| to_px(side) / 2.0);
            self.clip(center.map(|px| px - light.radius), center.map(|px| px + light.radius))?;
            let glide = if screen.is_smooth { glide.unrounded() } else { glide };
            let (radius, color) = (light.radius as f32, Color(light.rgba));
            Some(PlacedLight { center: center.map(|px| px as f32), glide, radius, color, shadows: light.shadows })
        };
        let lights: Vec<_> = lit.filter_map(place).take(MAX_LIGHTS).collect();
        if ambient != Color::WHITE || !lights.is_empty() {
            let lighting = Lighting::new(ambient, lights, world.terrain(), self.origin, &self.visible());
            self.list.lighting = Some(Box::new(lighting));
        }
    }

    /// Gives the frame the game's shaders, the `seconds` that they read, and the material of the camera.
    pub fn shade(&mut self, shaders: &Shaders, seconds: f64, camera: &Material) {
        (self.list.shaders, self.list.time) = (Some(shaders.clone()), seconds as f32);
        self.list.camera_material = camera.clone();
    }

    #[inline]
    fn material(&self) -> u32 {
        self.list.layers.last().map_or(PLAIN, |layer| layer.material)
    }

    /// Equal materials in a row share an index, so that their commands can share a layer.
    #[inline]
    fn index_of_material(&mut self, material: Material) -> u32 {
        if material.is_plain() {
            return PLAIN;
        }
        if self.list.materials.last() != Some(&material) {
            self.list.materials.push(material);
        }
        self.list.materials.len() as u32 - 1
    }

    #[inline]
    fn switch_material(&mut self, material: u32) {
        let Some(layer) = self.list.layers.last().filter(|layer| layer.material != material).cloned() else { return };
        self.close_layer();
        let start = self.list.commands.len() as u32;
        self.list.layers.push(Layer { material, commands: start..start, ..layer });
    }
}
