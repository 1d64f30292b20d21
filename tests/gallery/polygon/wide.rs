//! Galleries in which a point sees thousands of vertices, or across thousands of thin triangles.

use std::f64::consts::TAU;

use serde_json::Value;

use super::plane::Point;
use super::{forgery, plain, text};
use crate::support::{Folder, assert_refused, verified};

/// Pointed teeth over a bare wall, from `(0, 0)` to `(4 * teeth, 0)`.
pub fn comb(teeth: i128) -> Vec<Point> {
    let mut ring = vec![[0, 0, 1], [4 * teeth, 0, 1]];
    for x in (0..teeth).rev().map(|tooth| 4 * tooth) {
        ring.extend([[x + 3, 1, 1], [x + 2, 9, 1], [x + 1, 1, 1]]);
    }
    ring
}

fn circle(radius: f64, count: u32) -> Vec<Point> {
    let point = |index| {
        let (y, x) = (TAU * f64::from(index) / f64::from(count)).sin_cos();
        [(radius * x) as i128, (radius * y) as i128, 1]
    };
    (0..count).map(point).collect()
}

/// The optimum, and the evidence, which is the same on any number of threads.
fn solved(path: &str, options: &str) -> (Value, Value) {
    let [one, three] = [1, 3].map(|threads| {
        verified(&format!(
            "gallery solve {path} {options} --threads {threads}"
        ))
    });
    assert!(one.certificate == three.certificate);
    assert_eq!(one.answer["lower"], one.answer["upper"]);
    (
        one.answer["upper"].clone(),
        forgery(&one).json("evidence.json"),
    )
}

#[test]
fn a_circle_needs_one_guard_and_an_annulus_three() {
    let folder = Folder::new();
    let rings = [circle(1e9, 3000), circle(3e8, 3000)];
    for (count, optimum) in [(1, 1), (2, 3)] {
        let path = folder.file("round.txt", text(&rings[..count], plain));
        assert_eq!(solved(&path, "").0, optimum);
    }
}

#[test]
fn a_bare_wall_gets_wall_points_however_it_is_turned() {
    let folder = Folder::new();
    let turned = |x, y| format!("{}/7 {}/3", 4 * x - 3 * y, 3 * x + 4 * y);
    // No grid holds these.
    let long = |x: i128, y: i128| plain(x * 3_i128.pow(50) + y, y * 3_i128.pow(50) + x);
    for write in [plain, turned, long] {
        let path = folder.file("comb.txt", text(&[comb(150)], write));
        let (optimum, evidence) = solved(&path, "");
        assert_eq!(optimum, 150);
        assert!(evidence["wall_points"].is_array());
    }
}

#[test]
fn every_question_takes_a_gallery_with_wall_points() {
    let folder = Folder::new();
    let path = folder.file("comb.txt", text(&[comb(50)], plain));
    let (optimum, evidence) = solved(&path, "--guards point");
    assert_eq!(optimum, 50);
    assert_eq!(evidence["wall_points"][0], serde_json::json!(["100", "0"]));
    let tips = Vec::from_iter((0..50).map(|tooth| [4 * tooth + 2, 9, 1]));
    let tips = text(&[tips], plain);
    let covers = |guards: &str| {
        format!(
            "gallery covers {path} --at {}",
            folder.file("at.txt", guards)
        )
    };
    assert_eq!(verified(&covers(&tips)).answer["covers"], false);
    assert_eq!(verified(&covers("100 0\n")).answer["covers"], false);
    let with_middle = covers(&format!("{tips}100 0\n"));
    assert_eq!(verified(&with_middle).answer["covers"], true);
    assert_refused(
        &format!("{with_middle} --guards vertex"),
        &["(100, 0)", "not on a vertex"],
    );
    assert_eq!(
        verified(&format!("gallery bound {path}")).answer["bound"],
        50
    );
}

/// Guards at the teeth watch a long hall beside the comb, much further than they look at first.
#[test]
fn a_guard_looks_further_when_a_witness_shows_that_it_should() {
    let (teeth, length) = (1000, 3000);
    let mut ring = comb(teeth);
    ring.extend((0..length).map(|x| [-x, 1, 1]));
    ring.extend((1..length).rev().map(|x| [-x, 0, 1]));
    let folder = Folder::new();
    let path = folder.file("comb.txt", text(&[ring], plain));
    assert_eq!(solved(&path, "").0, teeth as u64);
}
