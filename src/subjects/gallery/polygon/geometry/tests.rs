//! The exact predicates, point location, triangulation and visibility, on cases worked by hand.

use std::cmp::Ordering::{Equal, Greater, Less};

use certigame_encodings::gallery::{Point, Polygon};
use dashu_ratio::RBig;

use super::Gallery;
use super::grid::{ExactPoint, power_of_two};
use super::line::{Line, Side, side};
use crate::subjects::gallery::plane::Plane;

fn points(corners: &[(i64, i64)]) -> Vec<Point> {
    corners.iter().map(|&(x, y)| Point::new(x, y)).collect()
}

/// A square of side 6 with a square hole of side 2 in its middle.
fn courtyard() -> Polygon {
    let outer = points(&[(0, 0), (6, 0), (6, 6), (0, 6)]);
    let hole = points(&[(2, 2), (4, 2), (4, 4), (2, 4)]);
    Polygon::new(vec![outer, hole])
}

fn twice_area(ring: &[Point]) -> RBig {
    let sides = ring.iter().zip(ring.iter().cycle().skip(1));
    sides.fold(RBig::ZERO, |sum, (a, b)| {
        sum + &a.x.0 * &b.y.0 - &a.y.0 * &b.x.0
    })
}

#[test]
fn turns_are_exact_across_the_whole_grid() {
    let far = 1 << 61;
    let [from, to, on, left, right] = [
        (0, 0),
        (far, far - 2),
        (far / 2, far / 2 - 1),
        (far - 1, far - 2),
        (far - 1, far - 3),
    ]
    .map(|(x, y)| ExactPoint::on_grid(x, y));
    assert_eq!(side(&from, &to, &on), Side::On);
    assert_eq!(side(&from, &to, &left), Side::Left);
    assert_eq!(side(&from, &to, &right), Side::Right);
}

#[test]
fn turns_and_ranks_are_exact_where_the_grid_is_too_coarse() {
    for exponent in [-2000, -70, 0, 62, 130, 2000] {
        let unit = power_of_two(exponent) / RBig::from(3);
        let nudge = &unit * power_of_two(-200);
        let at = |x: i64, y: i64, nudges: i64| {
            let [x, y, nudges] = [x, y, nudges].map(RBig::from);
            Point::new(x * &unit, y * &unit + nudges * &nudge)
        };
        let ring = [(0, 0, 0), (14, 6, 0), (7, 3, -1), (7, 3, 0), (7, 3, 1)];
        let rings = vec![ring.map(|(x, y, nudges)| at(x, y, nudges)).into()];
        let plane = Plane::new(&Polygon::new(rings));
        let turns = [2, 3, 4].map(|vertex| plane.turn(0, 1, vertex));
        assert_eq!(turns, [Less, Equal, Greater], "at 2^{exponent}");
        assert_eq!(plane.ranks, [[0, 0], [2, 4], [1, 1], [1, 2], [1, 3]]);
    }
}

#[test]
fn a_crossing_is_exact_and_so_is_its_side() {
    // At the larger scale the products need more than 128 bits.
    for scale in [1, 1 << 58] {
        let at = |x: i64, y: i64| ExactPoint::on_grid(x * scale, y * scale);
        let (a, b, c, d) = (at(0, 0), at(4, 2), at(3, 0), at(0, 6));
        let (first, second) = (Line::new(&a, &b), Line::new(&c, &d));
        let fifths = |count: i64| RBig::from(count) * RBig::from(scale) / RBig::from(5);
        assert_eq!(first.crossing(second), [fifths(12), fifths(6)]);
        // The line from (0, 2) to (6, 0) passes through the crossing.
        for (lift, expected) in [(0, Side::On), (1, Side::Right)] {
            let (from, to) = (at(0, 2), ExactPoint::on_grid(6 * scale, lift));
            let line = Line::new(&from, &to);
            assert_eq!(line.side_of_crossing(first, second), expected);
        }
        let (from, to) = (at(0, 1), at(6, 0));
        let below = Line::new(&from, &to);
        assert_eq!(below.side_of_crossing(first, second), Side::Left);
    }
}

#[test]
fn triangles_are_anticlockwise_and_add_up_to_the_floor() {
    let polygon = courtyard();
    let vertices: Vec<&Point> = polygon.vertices().collect();
    let area = |corners: [u32; 3]| twice_area(&corners.map(|at| vertices[at as usize].clone()));
    let areas = Vec::from_iter(Gallery::triangulate(&polygon).into_iter().map(area));
    assert_eq!(areas.len(), 8);
    assert!(areas.iter().all(|area| *area > RBig::ZERO));
    let total = areas.iter().fold(RBig::ZERO, |sum, area| sum + area);
    assert_eq!(total, RBig::from(2 * (36 - 4)));
}

#[test]
fn exactly_the_floor_and_its_walls_are_located() {
    let polygon = courtyard();
    let gallery = Gallery::new(&polygon);
    let vertices: Vec<&Point> = polygon.vertices().collect();
    for (x, y) in (-1..=7_i64).flat_map(|x| (-1..=7_i64).map(move |y| (x, y))) {
        let point = Point::new(x, y);
        let is_floor = (0..=6).contains(&x) && (0..=6).contains(&y) && (x, y) != (3, 3);
        let located = gallery.locate(&point);
        assert_eq!(located.is_some(), is_floor, "{point}");
        let Some(located) = located else { continue };
        let vertex = vertices.iter().position(|&vertex| *vertex == point);
        assert_eq!(located.vertex.map(|vertex| vertex as usize), vertex);
        assert_eq!(gallery.input_point(&located), point);
        let corners = gallery.mesh.triangles()[located.triangle as usize];
        for index in 0..3 {
            let [a, b] = [index, (index + 1) % 3].map(|k| vertices[corners[k] as usize].clone());
            assert!(twice_area(&[a, b, point.clone()]) >= RBig::ZERO, "{point}");
        }
    }
}

#[test]
fn a_hole_casts_a_shadow_and_grazing_sight_counts() {
    let gallery = Gallery::new(&courtyard());
    let row = |x: i64, y: i64| {
        let eye = gallery.locate(&Point::new(x, y)).unwrap();
        gallery.row(&eye, &mut Vec::new())
    };
    assert_eq!(row(0, 0), [0, 1, 3, 4, 5, 7]);
    assert_eq!(row(3, 1), [0, 1, 4, 5]);
    assert_eq!(row(2, 0), [0, 1, 3, 4, 5, 7]);
    // From the corner, the shadow and the hole make up (2 2, 4 2, 6 3, 6 6, 3 6, 2 4): area 14.
    let region = gallery.region(&Point::new(0_i64, 0_i64)).unwrap();
    assert_eq!(twice_area(&region), RBig::from(2 * (36 - 14)));
}

#[test]
fn wall_points_keep_the_view_from_a_tooth_short() {
    let teeth = 2000;
    let mut ring = vec![(0, 0), (4 * teeth, 0)];
    for x in (0..teeth).rev().map(|tooth| 4 * tooth) {
        ring.extend([(x + 3, 1), (x + 2, 9), (x + 1, 1)]);
    }
    let polygon = Polygon::new(vec![points(&ring)]);
    let most_cones = |gallery: Gallery| {
        let cones = |tooth: i64| {
            let tip = gallery.locate(&Point::new(4 * tooth + 2, 9)).unwrap();
            let mut cones = Vec::new();
            gallery.row(&tip, &mut cones);
            cones.len()
        };
        (0..teeth).map(cones).max().unwrap()
    };
    assert!(most_cones(Gallery::with_wall_points(&polygon, 0)) > 1000);
    assert!(most_cones(Gallery::new(&polygon)) < 100);
}

#[test]
fn wide_views_are_sampled_in_proportion_to_the_guards() {
    let parabola = Vec::from_iter((0..2000).map(|x| (x, x * x)));
    let gallery = Gallery::new(&Polygon::new(vec![points(&parabola)]));
    let count = |guards| {
        gallery
            .witnesses_among(gallery.located_vertices(), guards)
            .len()
    };
    assert!((1..50).contains(&count(1)), "{}", count(1));
    assert!((60..500).contains(&count(20)), "{}", count(20));
}
