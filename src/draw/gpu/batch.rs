//! Gathering quads until something changes that one draw call cannot: the texture, the shader or the target.

use std::sync::Arc;

use super::Gpu;
use super::device::{Format, Mixing, Quad, Target, Texture};
use crate::base::geometry::Xy;
use crate::draw::light::{CELL, DIRECTIONS, Lamp, Lamps};
use crate::draw::surface::{Area, Patch, Surface};
use crate::draw::{Color, DrawList, Image, Material, Region};
use crate::sim::world::Blend;

/// Where a quad's colours come from.
#[derive(Clone, Copy)]
pub enum Kind {
    Picture,
    Shape,
    Target,
}

/// The drawing of one list.
pub struct Batch<'a> {
    gpu: &'a mut Gpu,
    list: &'a DrawList,
    size: Xy<usize>,
    /// The frame, and then the picture of each group that has begun.
    targets: Vec<Target>,
    // What the waiting quads are drawn with.
    material: Material,
    page: Option<usize>,
    /// The first thing that the device could not make. Nothing is drawn after it.
    failure: Option<String>,
}

impl Quad {
    #[inline]
    pub fn of(kind: Kind, patch: &Patch, blend: Blend) -> Quad {
        let Patch { source, area: Area { min, max }, origin, start, right, down, .. } = *patch;
        Quad {
            area: [min.x, min.y, max.x, max.y].map(|px| px as i16),
            start: [origin.x as f32, origin.y as f32, start.x, start.y],
            steps: [right.x, right.y, down.x, down.y],
            source: [source.x, source.y, source.w, source.h],
            tint: patch.tint.pixel(),
            flash: patch.flash.pixel(),
            traits: [kind as u8, patch.is_turned.into(), patch.is_smooth.into(), blend as u8],
        }
    }
}

impl Patch {
    /// A patch that copies `area` of a picture to the same place, unscaled. `whole` is the box that a shader's `uv`
    /// spans.
    pub(super) fn in_place(area: Area, whole: Area, tint: Color) -> Patch {
        let [corner, size] = [whole.min, whole.size()].map(|it| it.map(|px| px.clamp(0, u16::MAX.into()) as u16));
        let step = size.map(f32::from).zip(whole.size().map(|px| px as f32), |kept, real| kept / real);
        Patch {
            source: Region { x: corner.x, y: corner.y, w: size.x, h: size.y },
            area,
            is_turned: false,
            is_smooth: false,
            origin: whole.min,
            start: step.map(|px| px / 2.0),
            right: Xy::new(step.x, 0.0),
            down: Xy::new(0.0, step.y),
            tint,
            flash: Color::CLEAR,
        }
    }
}

impl<'a> Batch<'a> {
    /// Returns the target that it has drawn `list` on.
    pub fn draw(gpu: &'a mut Gpu, list: &'a DrawList, size: Xy<usize>, progress: f32) -> Result<Target, String> {
        let targets = vec![gpu.clear_target(size, Area::of_size(size), list.background)?];
        let mut batch = Batch { gpu, list, size, targets, material: Material::default(), page: None, failure: None };
        list.walk(&mut batch, size, progress);
        batch.flush(None);
        batch.failure.map_or_else(|| Ok(batch.targets.swap_remove(0)), Err)
    }

    /// Draws the waiting quads from `texture`, or with None, from their page of the atlas.
    fn flush(&mut self, texture: Option<&Texture>) {
        let Gpu { device, atlas, programs, quads, blank, .. } = &mut *self.gpu;
        if quads.is_empty() || self.failure.is_some() {
            return quads.clear();
        }
        let Material { blend, shader, uniforms } = &self.material;
        shader.iter().zip(uniforms).for_each(|(shader, uniforms)| programs.check(shader, uniforms));
        let texture = texture.or(self.page.map(|page| &atlas.pages[page])).unwrap_or(blank);
        let mixing = if *blend == Blend::Multiply { Mixing::Multiply } else { Mixing::Over };
        device.draw(quads, (programs.find(shader.as_deref()), texture, mixing), |uniform| {
            let given = uniforms.iter().flat_map(|it| &it.values).find(|(name, _)| *name == uniform.name);
            match (&*uniform.name, given) {
                ("ledge_target", _) => size_as_uniform(self.size),
                ("ledge_density", _) => [self.list.density(self.size) as f32; 4],
                (_, Some((_, numbers))) => std::array::from_fn(|index| numbers.get(index).copied().unwrap_or(1.0)),
                ("time", None) => [self.list.time; 4],
                _ => [0.0; 4],
            }
        });
        quads.clear();
    }

    #[inline]
    fn push(&mut self, kind: Kind, patch: &Patch) {
        self.gpu.quads.push(Quad::of(kind, patch, self.material.blend));
    }

    fn attempt<T>(&mut self, result: Result<T, String>) -> Option<T> {
        result.map_err(|cause| self.failure.get_or_insert(cause).clone()).ok()
    }

    /// For a source that is longer than any texture.
    #[cold]
    fn patch_in_pieces(&mut self, image: &Arc<Image>, patch: &Patch) {
        let (Region { x, y, w, h }, side) = (patch.source, self.gpu.device.max_side);
        for (left, top) in (0..h).step_by(side).flat_map(|top| (0..w).step_by(side).map(move |left| (left, top))) {
            let source =
                Region { x: x + left, y: y + top, w: (w - left).min(side as u16), h: (h - top).min(side as u16) };
            let start = patch.start - Xy::new(left, top).map(f32::from);
            self.patch(image, &Patch { source, start, is_turned: true, is_smooth: false, ..*patch });
        }
    }

    fn shine(&mut self, lamps: &Lamps) -> Result<(), String> {
        let (gpu, cells) = (&mut *self.gpu, self.size.map(|px| px.div_ceil(CELL)));
        let rows = Xy::new(DIRECTIONS, lamps.shadows.len());
        if gpu.shadows.size.y < rows.y {
            gpu.shadows = gpu.device.texture(Xy::new(DIRECTIONS, rows.y.next_power_of_two()), Format::Numbers)?;
        }
        if rows.y > 0 {
            gpu.shadows.write(Xy::default(), rows, bytemuck::cast_slice(&lamps.shadows), DIRECTIONS);
        }
        let quad = |lamp: &Lamp| {
            let area = lamp.area(cells)?;
            let steps = [lamp.radius, lamps.soak, lamp.shadow.map_or(-1.0, |row| row as f32), 0.0];
            let plain = Quad::of(Kind::Shape, &Patch::in_place(area, area, lamp.color), Blend::Normal);
            Some(Quad { start: [0.0, 0.0, lamp.center.x, lamp.center.y], steps, ..plain })
        };
        let quads: Vec<Quad> = lamps.lamps.iter().filter_map(quad).collect();
        let map = gpu.clear_target(cells, Area::of_size(cells), Color::CLEAR)?;
        if !quads.is_empty() {
            gpu.device.draw(&quads, (&gpu.programs.lamp, &gpu.shadows, Mixing::Over), |_| size_as_uniform(cells));
        }

        let (all, step) = (Area::of_size(self.size), cells.map(|count| 1.0 / (count * CELL) as f32));
        let plain = Quad::of(Kind::Shape, &Patch::in_place(all, all, lamps.ambient), Blend::Normal);
        let quad = Quad { steps: [step.x, 0.0, 0.0, step.y], ..plain };
        gpu.device.aim(self.targets.last(), self.size);
        gpu.device.draw(&[quad], (&gpu.programs.lit, &map.texture, Mixing::Modulate), |_| size_as_uniform(self.size));
        gpu.spare.push(map);
        Ok(())
    }
}

pub fn size_as_uniform(size: Xy<usize>) -> [f32; 4] {
    [size.x as f32, size.y as f32, 0.0, 0.0]
}

impl Surface for Batch<'_> {
    fn use_material(&mut self, material: &Material) {
        // Additive blending only changes a quad's alpha, so it can share a draw call with normal blending.
        let (old, new) = (&self.material, material);
        let multiplies = |it: &Material| it.blend == Blend::Multiply;
        if (multiplies(old), &old.shader, &old.uniforms) != (multiplies(new), &new.shader, &new.uniforms) {
            self.flush(None);
        }
        self.material = material.clone();
    }

    #[inline]
    fn fill(&mut self, area: Area, whole: Area, color: Color) {
        self.push(Kind::Shape, &Patch::in_place(area, whole, color));
    }

    #[inline]
    fn patch(&mut self, image: &Arc<Image>, patch: &Patch) {
        if usize::from(patch.source.w.max(patch.source.h)) > self.gpu.device.max_side {
            return self.patch_in_pieces(image, patch);
        }
        let found = self.gpu.atlas.find(&self.gpu.device, image, patch.source);
        let Some(spot) = self.attempt(found) else { return };
        if self.page.is_some_and(|page| page != spot.page) {
            self.flush(None);
        }
        self.page = Some(spot.page);
        self.push(
            Kind::Picture,
            &Patch { source: Region { x: spot.corner.x, y: spot.corner.y, ..patch.source }, ..*patch },
        );
    }

    fn begin_group(&mut self, area: Area) {
        self.flush(None);
        let target = self.gpu.clear_target(self.size, area, Color::CLEAR);
        let target = self.attempt(target);
        self.targets.extend(target);
    }

    fn end_group(&mut self, area: Area, tint: Color) {
        self.flush(None);
        let Some(picture) = self.targets.pop_if(|_| self.failure.is_none()) else { return };
        self.gpu.device.aim(self.targets.last(), self.size);
        if area != Area::default() {
            self.push(
                Kind::Target,
                &Patch { is_smooth: self.list.screen.is_smooth, ..Patch::in_place(area, area, tint) },
            );
            self.flush(Some(&picture.texture));
        }
        self.gpu.spare.push(picture);
    }

    fn light(&mut self, lamps: &Lamps) {
        self.flush(None);
        let result = self.shine(lamps);
        self.attempt(result);
    }
}
