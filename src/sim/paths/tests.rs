//! Paths across seeded random maps, checked by brute force.

use super::{Jump, Move, Traveller, Waypoint, find};
use crate::base::geometry::dice::Dice;
use crate::base::geometry::{Form, PX, Point, Rect, Units, Xy};
use crate::sim::tiles::{Cell, Terrain, Tile, TileKind};
use std::collections::BTreeMap;

const CELL: Units = 16 * PX;
const COUNT: Xy<usize> = Xy::new(40, 12);

/// With `down` of -1, its mirror image about y = 0.
fn random_map(seed: u64, hilly: bool, down: Units) -> Terrain {
    let (dice, size) = (&mut Dice::new(seed), Point::new(CELL, CELL));
    let mut terrain = Terrain::new(size, Cell::new(-3, if down > 0 { 0 } else { -(COUNT.y as i64) }), COUNT).unwrap();
    let mut tiles = vec![Tile::plain(TileKind::Solid, size); 3];
    if hilly {
        let forms = [Form::Slope { left: 0, right: CELL }, Form::OneWaySlope { left: CELL / 2, right: 0 }];
        tiles.extend(
            forms.map(|form| Tile::inclined(form, size)).into_iter().chain([Tile::plain(TileKind::OneWay, size)]),
        );
    }
    for (x, y) in (0..COUNT.x as i64).flat_map(|x| (0..COUNT.y as i64).map(move |y| (x - 3, y))) {
        if y == COUNT.y as i64 - 1 || dice.one_in(4 + seed % 8) {
            let mut tile = tiles[dice.roll() as usize % tiles.len()].clone();
            tile.shapes[0].form = tile.shapes[0].upright(down).form;
            let id = terrain.define(tile).unwrap();
            terrain.lay(Cell::new(x, if down > 0 { y } else { -1 - y }), id);
        }
    }
    terrain
}

fn random_cell(dice: &mut Dice) -> Cell {
    Cell::new(dice.between(-3, COUNT.x as i64 - 4), dice.between(0, COUNT.y as i64 - 1))
}

fn center_of(cell: Cell) -> Point {
    cell.map(|index| index * CELL + CELL / 2)
}

fn fits(terrain: &Terrain, center: Point, size: Point) -> bool {
    let (body, mut fits) = (Rect::new(center - size.map(|side| side / 2), size), true);
    terrain.each_shape(&body, |shape, _| fits &= !shape.holds(&body));
    fits
}

fn length_of(step: Cell) -> u32 {
    if step.x != 0 && step.y != 0 { 7 } else { 5 }
}

#[test]
fn a_fliers_path_is_a_shortest_one_and_is_found_whenever_there_is_one() {
    let (size, mut found) = (Point::new(CELL, CELL), 0);
    for seed in 0..100 {
        let (terrain, dice) = (random_map(seed, false, 1), &mut Dice::new((seed, "ends")));
        let (start, goal) = (random_cell(dice), random_cell(dice));
        let is_open =
            |cell| terrain.bounds().contains(&terrain.cell_rect(cell)) && fits(&terrain, center_of(cell), size);
        let may_step =
            |from: Cell, to: Cell| [to, Cell::new(from.x, to.y), Cell::new(to.x, from.y)].into_iter().all(is_open);
        let (mut best, mut pending) = (BTreeMap::new(), std::collections::VecDeque::from([(start, 0)]));
        while let Some((cell, length)) = pending.pop_front() {
            if is_open(cell) && best.get(&(cell.x, cell.y)).is_none_or(|&known| length < known) {
                best.insert((cell.x, cell.y), length);
                let steps = (0..9).map(|n| Cell::new(n % 3 - 1, n / 3 - 1)).filter(|&step| may_step(cell, cell + step));
                pending.extend(steps.map(|step| (cell + step, length + length_of(step))));
            }
        }
        let flier = Traveller { size, jump: None, down: 1, drops_through: false };
        let length = find(&terrain, flier, [start, goal].map(center_of)).unwrap().map(|path| {
            let cells: Vec<Cell> = path.iter().map(|waypoint| terrain.cell_at(waypoint.center)).collect();
            assert_eq!((cells[0], cells[cells.len() - 1]), (start, goal));
            assert!(cells.windows(2).all(|pair| may_step(pair[0], pair[1])), "map {seed}");
            cells.windows(2).map(|pair| length_of(pair[1] - pair[0])).sum::<u32>()
        });
        assert_eq!(length, best.get(&(goal.x, goal.y)).copied(), "map {seed}");
        found += usize::from(length.is_some());
    }
    assert!(found > 50);
}

#[test]
fn a_body_fits_at_every_point_keeps_to_its_jump_and_goes_the_same_way_upside_down() {
    let mut found = 0;
    for seed in 0..400 {
        let (terrain, dice) = (random_map(seed, true, 1), &mut Dice::new((seed, "traveller")));
        let size = Point::new(dice.length(true, 4, 30), dice.length(true, 4, 30));
        let jump = Some(Jump { height: dice.length(true, 0, 70), distance: dice.length(true, 0, 90) });
        let traveller =
            Traveller { size, jump: jump.filter(|_| !dice.one_in(4)), down: 1, drops_through: dice.one_in(2) };
        let ends = [random_cell(dice), random_cell(dice)].map(center_of);
        let path = find(&terrain, traveller, ends).unwrap();

        let flip = |point: Point| Point::new(point.x, -point.y);
        let flipped = find(&random_map(seed, true, -1), Traveller { down: -1, ..traveller }, ends.map(flip)).unwrap();
        let back =
            |path: Vec<Waypoint>| path.into_iter().map(|it| Waypoint { center: flip(it.center), ..it }).collect();
        assert_eq!(flipped.map(back), path, "map {seed}");

        let Some(path) = path else { continue };
        found += 1;
        assert!(path.iter().all(|waypoint| fits(&terrain, waypoint.center, size)), "map {seed}");
        for (pair, jump) in path.windows(2).filter_map(|pair| Some((pair, traveller.jump?))) {
            let step = pair[1].center - pair[0].center;
            let is_possible = match pair[1].by.unwrap() {
                Move::Walk => step.x.abs() == CELL && step.y.abs() <= CELL,
                Move::Fall => step.x.abs() <= CELL && step.y > -CELL,
                Move::Jump => step.x.abs() <= jump.distance + CELL && -step.y <= jump.height,
            };
            assert!(is_possible, "map {seed}: {pair:?}");
        }
    }
    assert!(found > 100);
}
