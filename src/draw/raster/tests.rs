use std::f64::consts::FRAC_PI_2;
use std::sync::Arc;

use proptest::prelude::*;

use crate::base::geometry::Xy;
use crate::draw::tests::{ink, letters, painted, picture};
use crate::draw::{Color, Flips, Glide, Image, Painter, Stamp};

fn stamped(change: impl FnOnce(&mut Stamp)) -> String {
    let image = picture("abc de.");
    let mut stamp = Stamp::new(image.whole(), Xy::default());
    change(&mut stamp);
    painted(4, 3, |painter| painter.image(&image, &stamp))
}

#[test]
fn a_stamp_is_placed_flipped_scaled_and_turned() {
    assert_eq!(stamped(|it| it.at = Xy::new(0.6, 0.4)), ".abc .de. ....");
    assert_eq!(stamped(|it| (it.flips, it.at.x) = (Flips::X, -1.0)), "ba.. ed.. ....");
    assert_eq!(stamped(|it| it.scale.y = -1.0), "de.. abc. ....");
    assert_eq!(stamped(|it| it.flips = Flips::DIAGONAL), "ad.. be.. c...");
    assert_eq!(stamped(|it| it.flips = Flips::DIAGONAL | Flips::X), "da.. eb.. .c..");
    assert_eq!(stamped(|it| it.scale = Xy::new(2.0, 2.0)), "aabb aabb ddee");
    assert_eq!(stamped(|it| (it.angle, it.pivot) = (FRAC_PI_2, Some(Xy::new(1.0, 1.0)))), "da.. eb.. .c..");
    assert_eq!(stamped(|it| it.flash = ink('z')), "zzz. zz.. ....");
}

#[test]
fn tint_multiplies_and_its_alpha_fades() {
    let image = Arc::new(Image::filled(1, 1, Color::rgb(0xff8040)));
    let mut painter = Painter::new(Xy::new(1, 1), Color::BLACK, Xy::default(), Xy::default());
    painter.image(&image, &Stamp { tint: Color([255, 255, 0, 128]), ..Stamp::new(image.whole(), Xy::default()) });
    assert_eq!(painter.finish().to_image().get(0, 0), Color::rgb(0x804000));
}

#[test]
fn shapes_cover_the_pixels_they_should() {
    let (x, origin) = (ink('x'), Xy::default());
    assert_eq!(painted(4, 3, |it| it.outline(origin, Xy::new(4.0, 3.0), x)), "xxxx x..x xxxx");
    assert_eq!(painted(4, 2, |it| it.rect(Xy::new(3.0, 1.0), Xy::new(-2.0, 1e12), x)), ".... .xx.");
    assert_eq!(painted(3, 3, |it| it.line(Xy::new(-1e6, -1e6), Xy::new(1.0, 1.0), x)), "x.. .x. ...");
    assert_eq!(painted(4, 4, |it| it.circle(Xy::new(2.0, 2.0), 2.0, Some(1.0), x)), ".xx. x..x x..x .xx.");
}

#[test]
fn layers_are_drawn_by_order_and_then_as_painted() {
    let picture = painted(3, 1, |painter| {
        for (order, width, letter) in [(1.0, 1.0, 'a'), (0.0, 3.0, 'b'), (-0.0, 2.0, 'c')] {
            painter.world_layer(order, Glide::default());
            painter.rect(Xy::default(), Xy::new(width, 1.0), ink(letter));
        }
    });
    assert_eq!(picture, "acb");
}

#[test]
fn between_ticks_the_camera_and_movers_are_part_of_the_way() {
    let at = |x: f64| Xy::new(15_000_000.0 + x, 0.0);
    let mut painter = Painter::new(Xy::new(6, 1), Color::CLEAR, at(0.0), at(4.0));
    painter.rect(at(5.0), Xy::new(1.0, 1.0), ink('t'));
    painter.world_layer(0.0, Glide::between(at(0.0), at(4.0)));
    painter.rect(at(4.0), Xy::new(1.0, 1.0), ink('p'));
    let (list, mut image) = (painter.finish(), Image::default());
    for (progress, wanted) in [(0.0, "p....t"), (0.5, "p..t.."), (1.0, "pt....")] {
        list.render(&mut image, progress);
        assert_eq!(letters(&image), wanted);
    }
}

proptest! {
    #![proptest_config(crate::proptests::repeatable())]

    #[test]
    fn the_quick_path_and_the_general_one_agree(x in -4.0..5.0, y in -3.0..4.0, flips in 0..4u8) {
        let place = |it: &mut Stamp| (it.at, it.flips) = (Xy::new(x, y), Flips::from_bits_truncate(flips));
        prop_assert_eq!(stamped(place), stamped(|it| { place(it); it.angle = 1e-9 }));
    }

    #[test]
    fn no_number_draws_outside_the_frame(n in proptest::array::uniform5(proptest::num::f64::ANY)) {
        let (a, b, image) = (Xy::new(n[0], n[1]), Xy::new(n[2], n[3]), picture("ab cd"));
        let picture = painted(4, 3, |painter| {
            painter.image(&image, &Stamp { scale: b, angle: n[4], ..Stamp::new(image.whole(), a) });
            painter.image(&image, &Stamp::new(image.whole(), a));
            painter.outline(a, b, ink('x'));
            painter.line(a, b, ink('x'));
            painter.circle(a, n[4], Some(1.0), ink('x'));
            painter.polygon(&[a, b, a * b], None, ink('x'));
            painter.polygon(&[a, b, a * b], Some(n[4]), ink('x'));
        });
        prop_assert_eq!(picture.len(), 14);
    }
}
