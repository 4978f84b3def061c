//! Going through a draw list for a renderer: the camera is applied, shapes become runs of pixels, and text becomes
//! pictures of glyphs.

use std::sync::Arc;

use super::list::{Command, Edge, Group, Layer, Warp};
use super::surface::{Area, Patch, Surface};
use super::{Color, DrawList, Flips, Image, Region, order, snap, spans};
use crate::base::geometry::Xy;

/// From a layer's pixels to the target's.
#[derive(Clone, Copy, Debug)]
pub(super) struct Placing {
    pub scale: f64,
    pub offset: Xy<f64>,
}

impl Placing {
    #[inline]
    pub fn place(self, point: Xy<f32>) -> Xy<f64> {
        point.map(|px| f64::from(px) * self.scale) + self.offset
    }
}

/// The camera at one moment of a tick.
pub(super) struct Moment {
    remaining: f32,
    is_smooth: bool,
    view_shift: Xy<f64>,
    zoom: f64,
    center: Xy<f64>,
    /// The target's pixels to each of the screen's.
    density: f64,
}

impl Moment {
    /// For a layer of the world that has not moved.
    pub fn world(&self) -> Placing {
        self.placing(-self.view_shift, 1.0)
    }

    pub fn shift(&self, glide: super::Glide) -> Xy<f64> {
        glide.shift(self.remaining, self.is_smooth)
    }

    #[inline]
    fn layer(&self, layer: &Layer) -> Placing {
        self.placing(
            self.shift(layer.glide) - if layer.in_world { self.view_shift } else { Xy::default() },
            layer.depth,
        )
    }

    #[inline]
    fn placing(&self, shift: Xy<f64>, depth: f32) -> Placing {
        // As if the camera had come closer, which changes far things less.
        let zoom = match depth {
            _ if self.zoom == 1.0 => 1.0,
            1.0 => self.zoom,
            _ => 1.0 / (1.0 + f64::from(depth) * (1.0 / self.zoom - 1.0)),
        };
        let offset = shift.zip(self.center, |shift, center| (shift * zoom + center * (1.0 - zoom)) * self.density);
        Placing { scale: zoom * self.density, offset }
    }
}

struct Walk<'a, S> {
    list: &'a DrawList,
    surface: &'a mut S,
    placing: Placing,
    clip: Area,
    /// Each group that has begun, with the clip from before it.
    groups: Vec<(&'a Group, Area)>,
}

impl DrawList {
    /// How many of the pixels of a target of `size` lie across each of the screen's.
    pub(super) fn density(&self, size: Xy<usize>) -> f64 {
        let ratios = size.zip(self.screen.size, |target, screen| target as f64 / screen.max(1) as f64);
        ratios.x.max(ratios.y)
    }

    /// Draws the frame, as it was at `progress` through its tick, on `size` pixels that hold its background.
    pub(super) fn walk(&self, surface: &mut impl Surface, size: Xy<usize>, progress: f32) {
        let (remaining, is_smooth) = (1.0 - progress.clamp(0.0, 1.0), self.screen.is_smooth);
        let moment = Moment {
            remaining,
            is_smooth,
            view_shift: self.view_glide.shift(remaining, is_smooth),
            zoom: self.zooms[1] + (self.zooms[0] - self.zooms[1]) * f64::from(remaining),
            center: self.screen.size.map(|px| px as f64 / 2.0),
            density: self.density(size),
        };
        let (all, is_shaded) = (Area::of_size(size), !self.camera_material.is_plain());
        let (world, hud) = self.layers.split_at(self.layers.partition_point(|layer| layer.order < order::HUD as f32));
        let mut walk = Walk { list: self, surface, placing: moment.world(), clip: all, groups: Vec::new() };
        if is_shaded {
            walk.surface.begin_group(all);
            walk.surface.fill(all, all, self.background);
        }
        walk.layers(world, &moment);
        if let Some(lighting) = &self.lighting {
            walk.surface.light(&lighting.lamps(&moment));
        }
        if is_shaded {
            walk.surface.use_material(&self.camera_material);
            walk.surface.end_group(all, Color::WHITE);
        }
        walk.layers(hud, &moment);
    }
}

impl<'a, S: Surface> Walk<'a, S> {
    fn layers(&mut self, layers: &[Layer], moment: &Moment) {
        let (list, mut material) = (self.list, None);
        for layer in layers {
            if material.replace(layer.material) != Some(layer.material) {
                self.surface.use_material(&list.materials[layer.material as usize]);
            }
            self.placing = moment.layer(layer);
            for command in &list.commands[layer.commands.start as usize..layer.commands.end as usize] {
                self.command(command);
            }
        }
    }

    #[inline]
    fn command(&mut self, command: &'a Command) {
        let (list, placing) = (self.list, self.placing);
        match *command {
            Command::Blit { image, flips, source, at, tint } => {
                self.upright(&list.images[usize::from(image)], source, placing.place(at), placing.scale, flips, tint);
            }
            Command::Warp(index) => self.warp(&list.warps[index as usize]),
            Command::Text { at, ref text } => {
                let (at, (text, style)) = (placing.place(at), &**text);
                style.images(text, |image, corner, color| {
                    let at = at + corner.map(|px| px as f64 * placing.scale);
                    let scale = placing.scale * f64::from(style.scale);
                    self.upright(image, image.whole(), at, scale, Flips::empty(), color);
                });
            }
            Command::Fill { min, max, color } => {
                let whole = Area::covered(placing.place(min), placing.place(max));
                self.cover(whole, color)(whole);
            }
            Command::Line { from, to, color } if placing.scale > 1.0 => {
                self.polygon(&spans::stroke(&[from, to].map(|end| end.map(f64::from)), 1.0), color);
            }
            Command::Line { from, to, color } => {
                let [from, to] = [from, to].map(|end| placing.place(end).map(|px| snap(px) as i32));
                let whole = Area { min: from.zip(to, i32::min), max: from.zip(to, i32::max) + Xy::new(1, 1) };
                spans::line(from, to, self.cover(whole, color));
            }
            Command::Circle { center, radius, hole, color } => {
                let (center, rows) = (placing.place(center).map(snap), self.clip.min.y..self.clip.max.y);
                let [radius, hole] = [radius, hole].map(|px| f64::from(px) * placing.scale);
                let whole = Area::covered(center.map(|px| px - radius), center.map(|px| px + radius));
                spans::circle(center, radius, hole, rows, self.cover(whole, color));
            }
            Command::Polygon { ref edges, color } => self.polygon(edges, color),
            Command::Begin(ref group) => {
                self.groups.push((group, self.clip));
                if let Some([min, max]) = group.clip {
                    let wanted = Area::covered(placing.place(min), placing.place(max));
                    self.clip = wanted.within(self.clip).unwrap_or_default();
                }
                if group.tint.is_some() {
                    self.surface.begin_group(self.clip);
                }
            }
            Command::End => {
                let Some((group, outer)) = self.groups.pop() else { return };
                let area = std::mem::replace(&mut self.clip, outer);
                group.tint.into_iter().for_each(|tint| self.surface.end_group(area, tint));
            }
        }
    }

    /// A function that fills each run of a shape's pixels, within the clip.
    #[inline]
    fn cover(&mut self, whole: Area, color: Color) -> impl FnMut(Area) {
        move |part| part.within(self.clip).into_iter().for_each(|area| self.surface.fill(area, whole, color))
    }

    fn polygon(&mut self, edges: &[Edge], color: Color) {
        let edges: Vec<_> = edges.iter().map(|edge| edge.map(|end| self.placing.place(end))).collect();
        let extreme = |pick: fn(f64, f64) -> f64| edges.iter().map(|edge| edge[0]).reduce(|a, b| a.zip(b, pick));
        let Some((min, max)) = extreme(f64::min).zip(extreme(f64::max)) else { return };
        spans::polygon(&edges, self.clip.min.y..self.clip.max.y, self.cover(Area::covered(min, max), color));
    }

    /// `at` is in the target's pixels, and each of the image's is `scale` of them wide.
    #[inline]
    fn upright(&mut self, image: &Arc<Image>, source: Region, at: Xy<f64>, scale: f64, flips: Flips, tint: Color) {
        let size = Xy::new(source.w, source.h).map(f64::from);
        let whole = Area::covered(at, at + size.map(|px| px * scale));
        let Some(area) = whole.within(self.clip) else { return };
        let mut step = Xy::new(1.0 / scale, 1.0 / scale);
        let mut start = (whole.min.map(|px| f64::from(px) + 0.5) - at) * step;
        if flips.contains(Flips::X) {
            (start.x, step.x) = (size.x - start.x, -step.x);
        }
        if flips.contains(Flips::Y) {
            (start.y, step.y) = (size.y - start.y, -step.y);
        }
        let patch = Patch {
            source,
            area,
            is_turned: false,
            is_smooth: self.list.screen.is_smooth,
            origin: whole.min,
            start: start.map(|px| px as f32),
            right: Xy::new(step.x as f32, 0.0),
            down: Xy::new(0.0, step.y as f32),
            tint,
            flash: Color::CLEAR,
        };
        self.surface.patch(image, &patch);
    }

    #[inline]
    fn warp(&mut self, warp: &Warp) {
        let Warp { source, is_turned, start, right, down, tint, flash, .. } = *warp;
        let (min, is_smooth) = (self.placing.place(warp.min), self.list.screen.is_smooth);
        let whole = Area::covered(min, self.placing.place(warp.max));
        let Some(area) = whole.within(self.clip) else { return };
        let mut patch =
            Patch { source, area, is_turned, is_smooth, origin: whole.min, start, right, down, tint, flash };
        if self.placing.scale != 1.0 || whole.min.map(f64::from) != min {
            let step = 1.0 / self.placing.scale;
            // In the layer's pixels, from the point that `start` is for.
            let gone = (whole.min.map(|px| f64::from(px) + 0.5) - min).map(|px| (px * step - 0.5) as f32);
            patch.start = start + right.map(|px| px * gone.x) + down.map(|px| px * gone.y);
            (patch.right, patch.down) = (right.map(|px| px * step as f32), down.map(|px| px * step as f32));
        }
        self.surface.patch(&self.list.images[usize::from(warp.image)], &patch);
    }
}
