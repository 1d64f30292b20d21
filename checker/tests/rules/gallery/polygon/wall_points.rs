//! Corners of triangles that are on walls, and are no vertices.

use certigame_encodings::gallery::{PieceStep, Point};
use serde_json::json;

use super::brute::spots;
use super::case::{Case, points};

/// The two tips are seen together only from the last vertex.
const HORNS: &str = "8 0, 8 1, 6 1, 8 4, 5 1, 3 1, 0 4, 2 1, 0 1, 0 0, 4 0";
const TIPS: &str = "0 4, 8 4";

/// Makes the last vertex a wall point, which changes no number.
fn demoted(case: &Case) -> Case {
    case.with(|case| {
        let last = case.instance["polygon"][0].as_array_mut().unwrap().pop();
        case.evidence.wall_points = vec![serde_json::from_value(last.unwrap()).unwrap()];
    })
}

fn horns(placement: &str, guards: &str, witnesses: &str) -> Case {
    demoted(&Case::solve(HORNS, placement, guards, witnesses))
}

fn with_more(case: &Case, more: &str) -> Case {
    case.with(|case| case.evidence.wall_points.extend(points(&spots(more))))
}

#[test]
fn a_wall_point_is_in_no_row_of_vertex_guards() {
    Case::solve(HORNS, "vertex", "", TIPS).rejected("in two of its parts");
    let verdict = horns("vertex", "3 1, 5 1", TIPS).verified();
    assert!(verdict.statement.ends_with("gallery of 10 vertices is 2."));
}

#[test]
fn a_wall_point_needs_a_column_of_point_guards() {
    horns("point", "", TIPS)
        .with(|case| case.lower_bound().columns = Some(vec![vec![0], vec![1]]))
        .rejected("a guard at (4, 0) sees the witnesses 0, 1, and no column");
}

#[test]
fn only_a_point_guard_stands_on_a_wall_point() {
    horns("point", "4 0, 3 1, 5 1", "").verified();
    horns("vertex", "4 0, 3 1, 5 1", "").rejected("the guard at (4, 0) does not stand on a vertex");
}

#[test]
fn guards_are_numbered_after_the_wall_points() {
    let case = horns("vertex", "3 1, 5 1", "");
    let whole = |point| {
        case.with(|case| {
            let triangles = case.evidence.triangles.len();
            *case.steps() = vec![PieceStep::Watch(0); triangles + 2];
            case.steps()[0] = PieceStep::Cut(point, point);
        })
    };
    whole(12).rejected("the line does not cut");
    whole(13).rejected("point 13 is neither a vertex nor a guard");
}

#[test]
fn a_wall_point_is_on_a_wall() {
    // On the floor, between the horns, in line with a wall, and outside the bounding box.
    for (spot, shown) in [
        ("4 1/2", "(4, 1/2)"),
        ("4 3", "(4, 3)"),
        ("8 2", "(8, 2)"),
        ("9 0", "(9, 0)"),
    ] {
        with_more(&horns("vertex", "", ""), spot)
            .rejected(&format!("the wall point {shown} is on no wall"));
    }
}

#[test]
fn a_wall_point_has_a_place_of_its_own() {
    for (spot, shown) in [("3 1", "(3, 1)"), ("4 0", "(4, 0)")] {
        with_more(&horns("vertex", "", ""), spot)
            .rejected(&format!("{shown} is a vertex, or is listed twice"));
    }
}

#[test]
fn a_wall_point_splits_its_wall() {
    let case = horns("vertex", "", "");
    with_more(&case, "1 0").rejected("the triangles overlap, leave a gap or pass a wall");
    case.with(|case| case.evidence.wall_points.clear())
        .rejected("names vertex 10, which does not exist");
}

#[test]
fn a_wall_point_does_not_excuse_a_crossing() {
    with_more(&Case::solve("0 0, 4 4, 4 0, 0 4", "vertex", "", ""), "2 2")
        .rejected("walls cross at (2, 2)");
}

#[test]
fn wall_points_are_limited_in_number_and_length() {
    let case = horns("vertex", "", "");
    let listing =
        |count| case.with(|case| case.evidence.wall_points.resize(count, Point::new(1, 0)));
    listing(10).rejected("listed twice");
    listing(11).rejected("11 wall points, and the limit is 10");
    // 2,000 digits take 104 words.
    let long = serde_json::from_value::<Point>(json!(["0", format!("1/{}", "9".repeat(2_000))]));
    let long = long.unwrap();
    let with_long = |count| {
        listing(count).with(|case| {
            case.instance["polygon"] = json!([vec![["0", "0"]; 7_000]]);
            case.evidence.wall_points[0] = long.clone();
        })
    };
    with_long(6_204).rejected("twice in a row");
    with_long(6_205)
        .rejected("6205 wall points with coordinates of this length, and the limit is 6204");
}
