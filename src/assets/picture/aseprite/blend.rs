//! Blend modes, as the W3C's "Compositing and Blending" defines them, and the three that Aseprite adds.

use aseprite_loader::binary::blend_mode::BlendMode;

/// Each channel from 0 to 1.
type Rgb = [f32; 3];

pub fn blend(mode: BlendMode, back: [u8; 4], front: [u8; 4], opacity: f32) -> [u8; 4] {
    if front[3] == 0 || opacity == 0.0 {
        return back;
    } else if opacity == 1.0 && (back[3] == 0 || (front[3] == 255 && mode == BlendMode::Normal)) {
        return front;
    }
    let split = |[r, g, b, a]: [u8; 4]| ([r, g, b].map(|channel| f32::from(channel) / 255.0), f32::from(a) / 255.0);
    let ((back, below), (front, above)) = (split(back), split(front));
    let above = above * opacity;
    let (mixed, alpha) = (mix(mode, back, front), above + below * (1.0 - above));
    // How much the mode counts where what is below is partly clear. This is Aseprite's own measure.
    let weight = below + (1.0 - below) * below * above;
    let [r, g, b] = [0, 1, 2].map(|channel| {
        let shown = front[channel] + (mixed[channel] - front[channel]) * weight;
        back[channel] + (shown - back[channel]) * above / alpha
    });
    [r, g, b, alpha].map(|share| (share * 255.0).round() as u8)
}

fn mix(mode: BlendMode, back: Rgb, front: Rgb) -> Rgb {
    let each = |mix: fn(f32, f32) -> f32| [0, 1, 2].map(|channel| mix(back[channel], front[channel]).clamp(0.0, 1.0));
    match mode {
        BlendMode::Normal | BlendMode::Unknown(_) => front,
        BlendMode::Multiply => each(|back, front| back * front),
        BlendMode::Screen => each(|back, front| back + front - back * front),
        BlendMode::Overlay => each(|back, front| hard_light(front, back)),
        BlendMode::Darken => each(f32::min),
        BlendMode::Lighten => each(f32::max),
        BlendMode::ColorDodge => each(|back, front| divided(back, 1.0 - front)),
        BlendMode::ColorBurn => each(|back, front| 1.0 - divided(1.0 - back, front)),
        BlendMode::HardLight => each(hard_light),
        BlendMode::SoftLight => each(soft_light),
        BlendMode::Difference => each(|back, front| (back - front).abs()),
        BlendMode::Exclusion => each(|back, front| back + front - 2.0 * back * front),
        BlendMode::Hue => with_luminosity(with_saturation(front, saturation(back)), luminosity(back)),
        BlendMode::Saturation => with_luminosity(with_saturation(back, saturation(front)), luminosity(back)),
        BlendMode::Color => with_luminosity(front, luminosity(back)),
        BlendMode::Luminosity => with_luminosity(back, luminosity(front)),
        BlendMode::Addition => each(|back, front| back + front),
        BlendMode::Subtract => each(|back, front| back - front),
        BlendMode::Divide => each(divided),
    }
}

fn divided(a: f32, b: f32) -> f32 {
    if a == 0.0 { 0.0 } else { (a / b).min(1.0) }
}

fn hard_light(back: f32, front: f32) -> f32 {
    if front <= 0.5 { 2.0 * back * front } else { 1.0 - 2.0 * (1.0 - back) * (1.0 - front) }
}

fn soft_light(back: f32, front: f32) -> f32 {
    let lightest = if back <= 0.25 { ((16.0 * back - 12.0) * back + 4.0) * back } else { back.sqrt() };
    back + (2.0 * front - 1.0) * if front <= 0.5 { back * (1.0 - back) } else { lightest - back }
}

fn extremes([r, g, b]: Rgb) -> (f32, f32) {
    (r.min(g).min(b), r.max(g).max(b))
}

fn saturation(color: Rgb) -> f32 {
    let (least, most) = extremes(color);
    most - least
}

fn luminosity([r, g, b]: Rgb) -> f32 {
    0.3 * r + 0.59 * g + 0.11 * b
}

fn with_saturation(color: Rgb, wanted: f32) -> Rgb {
    color.map(|channel| divided(channel - extremes(color).0, saturation(color)) * wanted)
}

fn with_luminosity(color: Rgb, wanted: f32) -> Rgb {
    let color = color.map(|channel| channel + wanted - luminosity(color));
    // Channels that have left the range are drawn back towards grey.
    let (least, most) = extremes(color);
    let scale = match () {
        () if least < 0.0 => divided(wanted, wanted - least),
        () if most > 1.0 => divided(1.0 - wanted, most - wanted),
        () => 1.0,
    };
    color.map(|channel| wanted + (channel - wanted) * scale)
}
