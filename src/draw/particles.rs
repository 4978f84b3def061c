//! Particles. They are only for show: nothing in the game can meet one, and only a scene can read where it is.

use std::f64::consts::TAU;
use std::sync::Arc;

use super::{Color, Glide, Material, Painter, Pose, Sprite, order};
use crate::base::geometry::{Scatter, Xy};
use crate::sim::world::{Blend, DT, ticks_in};

const MAX_PARTICLES: usize = 20_000;

/// The two ends of a range that each particle picks from.
pub type Span = [f64; 2];

/// What a burst is like. Units are pixels, seconds and radians.
#[derive(Clone, Debug)]
pub struct Emission {
    pub count: usize,
    pub life: Span,
    pub speed: Span,
    pub angle: f64,
    pub spread: f64,
    pub velocity: Xy<f64>,
    pub area: Xy<f64>,
    pub gravity: f64,
    pub drag: f64,
    pub size: Span,
    /// Gone through in turn over a particle's life.
    pub colors: Vec<Color>,
    pub fade: bool,
    pub shrink: bool,
    pub sprite: Option<Arc<Sprite>>,
    /// An index into the sprite's clips.
    pub clip: Option<usize>,
    /// From 0; for when there is no clip.
    pub frame: usize,
    pub spin: Span,
    pub order: f64,
    pub blend: Blend,
}

impl Default for Emission {
    fn default() -> Emission {
        Emission {
            count: 8,
            life: [0.5; 2],
            speed: [20.0, 60.0],
            angle: 0.0,
            spread: TAU,
            velocity: Xy::default(),
            area: Xy::default(),
            gravity: 0.0,
            drag: 0.0,
            size: [2.0; 2],
            colors: Vec::new(),
            fade: false,
            shrink: false,
            sprite: None,
            clip: None,
            frame: 0,
            spin: [0.0; 2],
            order: order::PARTICLES,
            blend: Blend::Normal,
        }
    }
}

impl Emission {
    /// The colour of a particle that has `spent` this share of its life.
    fn color_at(&self, spent: f64) -> Color {
        self.colors.get((spent * self.colors.len() as f64) as usize).copied().unwrap_or(Color::WHITE)
    }
}

#[derive(Clone, Debug)]
struct Particle {
    position: Xy<f64>,
    velocity: Xy<f64>,
    /// In ticks.
    life: u64,
    size: f64,
    spin: f64,
}

#[derive(Clone, Debug)]
struct Burst {
    emission: Emission,
    /// In ticks.
    age: u64,
    particles: Vec<Particle>,
}

/// A living particle, as a scene sees it. Units are pixels and seconds.
pub struct ParticleView {
    pub position: Xy<f64>,
    pub velocity: Xy<f64>,
    /// Before any shrinking.
    pub size: f64,
    pub age: f64,
    pub life: f64,
    /// Before any fading.
    pub color: Color,
    pub sprite: Option<Arc<Sprite>>,
}

#[derive(Clone, Debug, Default)]
pub struct Particles {
    bursts: Vec<Burst>,
    living: usize,
    scatter: Scatter,
}

impl Particles {
    /// Makes as many as there is room for.
    pub fn emit(&mut self, at: Xy<f64>, emission: Emission) {
        let count = emission.count.min(MAX_PARTICLES - self.living);
        let mut pick = |[a, b]: Span| self.scatter.between(a, b);
        let around = |width: f64| [-width / 2.0, width / 2.0];
        let particle = |_| {
            let (speed, (sin, cos)) =
                (pick(emission.speed), libm::sincos(emission.angle + pick(around(emission.spread))));
            Particle {
                position: at + Xy::new(pick(around(emission.area.x)), pick(around(emission.area.y))),
                velocity: emission.velocity + Xy::new(cos * speed, sin * speed),
                life: ticks_in(pick(emission.life)).max(1),
                size: pick(emission.size),
                spin: pick(emission.spin),
            }
        };
        if count > 0 {
            let particles = (0..count).map(particle).collect();
            self.living += count;
            self.bursts.push(Burst { emission, age: 0, particles });
        }
    }

    /// One tick.
    pub fn advance(&mut self) {
        self.living = 0;
        self.bursts.retain_mut(|Burst { emission, age, particles }| {
            *age += 1;
            let (fall, kept) = (Xy::new(0.0, emission.gravity * DT), (1.0 - emission.drag * DT).max(0.0));
            particles.retain_mut(|particle| {
                particle.velocity = (particle.velocity + fall).map(|speed| speed * kept);
                particle.position = particle.position + particle.velocity.map(|speed| speed * DT);
                *age < particle.life
            });
            self.living += particles.len();
            !particles.is_empty()
        });
    }

    /// Oldest first.
    pub fn views(&self) -> impl Iterator<Item = ParticleView> {
        self.bursts.iter().flat_map(|Burst { emission, age, particles }| {
            particles.iter().map(|&Particle { position, velocity, life, size, .. }| ParticleView {
                position,
                velocity,
                size,
                age: *age as f64 * DT,
                life: life as f64 * DT,
                color: emission.color_at(*age as f64 / life as f64),
                sprite: emission.sprite.clone(),
            })
        })
    }

    pub fn paint(&self, painter: &mut Painter) {
        for Burst { emission, age, particles } in &self.bursts {
            painter.world_layer(emission.order, Glide::default());
            painter.use_material(Material { blend: emission.blend, ..Material::default() });
            let clip = emission.sprite.as_ref().zip(emission.clip).map(|(sprite, clip)| &sprite.clip_set.clips[clip]);
            for particle in particles {
                let spent = *age as f64 / particle.life as f64;
                let left = |applies: bool| if applies { 1.0 - spent } else { 1.0 };
                let (tint, scale) = (emission.color_at(spent).faded(left(emission.fade)), left(emission.shrink));
                if let Some(sprite) = &emission.sprite {
                    let frame = clip.map_or(emission.frame, |clip| clip.frame_after(spent * clip.ticks()));
                    let (scale, angle) = (Xy::new(scale, scale), particle.spin * *age as f64 * DT);
                    let pose = Pose { scale, angle, tint, ..Pose::anchored(sprite.size.map(|px| px / 2.0)) };
                    sprite.paint(painter, frame, particle.position, &pose);
                } else {
                    let side = (particle.size * scale).round().max(1.0);
                    painter.rect(particle.position.map(|px| px - side / 2.0), Xy::new(side, side), tint);
                }
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::draw::tests::{ink, painted};

    #[test]
    fn a_particle_flies_changes_colour_and_ends() {
        let mut particles = Particles::default();
        let (life, colors) = ([4.0 * DT; 2], vec![ink('a'), ink('b')]);
        let emission =
            Emission { count: 1, life, speed: [60.0; 2], spread: 0.0, size: [1.0; 2], colors, ..Default::default() };
        particles.emit(Xy::new(0.5, 0.5), emission);
        for wanted in ["a....", ".a...", "..b..", "...b.", "....."] {
            assert_eq!(painted(5, 1, |painter| particles.paint(painter)), wanted);
            particles.advance();
        }
    }

    #[test]
    fn a_flood_stops_at_the_limit() {
        let mut particles = Particles::default();
        for _ in 0..3 {
            particles.emit(Xy::default(), Emission { count: usize::MAX, ..Emission::default() });
        }
        assert_eq!((particles.living, particles.bursts.len()), (MAX_PARTICLES, 1));
    }
}
