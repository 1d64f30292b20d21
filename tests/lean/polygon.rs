//! Theorems about guards in polygons.

use fastrand::Rng;
use serde_json::{Value, json};

use super::{Sample, assert_proved, assert_proved_by_kernel, sample, sample_of};
use crate::forge::Forgery;
use crate::gallery::polygon::{lattice, parts::multipolygon, wide};
use crate::support::{Folder, ask};

const COMB: &str = "tests/cases/polygons/comb_ortho_2.wkt";
const SLANTED: &str = "tests/cases/polygons/comb_chvatal_2.wkt";
const NEEDLE: &str = "tests/cases/polygons/needle.wkt";
/// A triangle whose tip touches the slanted wall of another.
const PARTS: &str = "MULTIPOLYGON (((0 0, 1 0, 0 1, 0 0)), ((0.5 0.5, 2 1, 1 2, 0.5 0.5)))";
/// Four corners touch the diagonal, from the two sides in turn.
const STAIRS: &str = "POLYGON ((0 0, 2 0, 2 2, 4 2, 4 4, 5 4, 5 5, 3 5, 3 3, 1 3, 1 1, 0 1, 0 0))";

fn samples(folder: &Folder) -> Vec<Sample> {
    let parts = folder.file("parts.wkt", PARTS);
    let covers = |name: &str, guards: &str, options: &str| {
        let guards = folder.file(name, guards);
        format!("gallery covers {NEEDLE} --at {guards} {options}")
    };
    let solve = |file: &str, options: &str| format!("gallery solve {file} {options}");
    let bound = |file: &str, theorem: &str| format!("gallery bound {file} --theorem {theorem}");
    let inner = covers("inner.txt", "1.5 0.5\n1.5 2.5\n", "--guards point");
    vec![
        sample(&solve(COMB, ""), ".vertex 2", ".vertex 1"),
        sample(&solve(SLANTED, ""), ".vertex 2", ".vertex 3"),
        sample(&solve(SLANTED, "--guards point"), ".point 2", ".point 3"),
        sample(
            &solve(&parts, ""),
            "((1/2 : Rat), (1/2 : Rat))",
            "(2/3, 2/3)",
        ),
        sample(&solve(COMB, "--at-most 3"), ".vertex 3", ".vertex 1"),
        sample(&solve(COMB, "--at-most 1"), ".vertex 1", ".vertex 2"),
        sample(
            &covers("two.txt", "2 0\n1 3\n", ""),
            "[(2, 0), (1, 3)]",
            "[(2, 0)]",
        ),
        sample(&inner, ".point", ".vertex"),
        sample(
            &covers("one.txt", "0 0\n", ""),
            "[(0, 0)]",
            "[(2, 0), (1, 3)]",
        ),
        sample(
            &covers("corner.txt", "0 0\n", "--guards vertex"),
            "[(0, 0)]",
            "[(1/2, 0)]",
        ),
        sample(&bound(SLANTED, "fisk"), "/ 3 = 2", "/ 3 = 1"),
        sample(&bound(&parts, "fisk"), "sum = 2", "sum = 1"),
        sample(&bound(COMB, "kahn-klawe-kleitman"), "/ 4 = 2", "/ 4 = 3"),
        sample(&bound(COMB, "hoffmann"), "length = 2", "length = 1"),
        sample_of(interval(&solve(COMB, "")), ".vertex 0", ".vertex 3"),
        sample_of(on_a_needle(folder, "vertex"), ".vertex 2", ".vertex 4"),
        sample_of(on_a_needle(folder, "point"), ".point 2", ".point 4"),
    ]
}

/// The answer with its lower bound taken away.
fn interval(question: &str) -> Vec<u8> {
    Forgery::of(&ask(question).certificate.unwrap())
        .edit("claim.json", |claim| claim["answer"]["lower"] = json!(0))
        .edit("evidence.json", |evidence| {
            evidence.as_object_mut().unwrap().remove("lower_bound");
        })
        .bytes()
}

/// The ends of [`STAIRS`] as the witnesses for a lower bound of 2. The vertex `(2, 2)` sees both, but
/// one only along a ray of zero width, so the bound needs the witness lemma.
fn on_a_needle(folder: &Folder, guards: &str) -> Vec<u8> {
    let edit = |evidence: &mut Value| {
        let home = |vertex: u32| {
            let mut triangles = evidence["triangles"].as_array().unwrap().iter();
            triangles.position(|corners| corners.as_array().unwrap().contains(&json!(vertex)))
        };
        let proof =
            |row| json!({"rows": [row], "bound": 1, "steps": [{"refute": [[0, 1], [1, 1]]}]});
        evidence["lower_bound"] = json!({
            "witnesses": [["0", "0"], ["5", "5"]],
            "homes": [home(0), home(6)],
            "proof": {"parts": [proof(0), proof(1)]},
        });
        if guards == "point" {
            evidence["lower_bound"]["columns"] = json!([[0], [1]]);
        }
    };
    let stairs = folder.file("stairs.wkt", STAIRS);
    let reply = ask(&format!("gallery solve {stairs} --guards {guards}"));
    Forgery::of(&reply.certificate.unwrap())
        .edit("claim.json", |claim| claim["answer"]["lower"] = json!(2))
        .edit("evidence.json", edit)
        .bytes()
}

#[test]
fn every_kind_is_proved() {
    let source = assert_proved(&samples(&Folder::new()));
    assert!(source.contains(
        "∀ (K : Type) [Polygon.OrderedField K],\n    Polygon.Least K gallery__sample002.gallery .point 2 :="
    ));
}

#[test]
fn every_kind_is_proved_by_the_kernel() {
    assert_proved_by_kernel(&samples(&Folder::new()));
}

/// Their rings touch, and their lines of sight graze. One guard more is too many to be the least.
#[test]
fn lattice_galleries_are_proved() {
    let folder = Folder::new();
    let sample = |seed: u64| {
        let mut random = Rng::with_seed(seed);
        let parts = match seed % 4 {
            0 | 1 => vec![lattice::polygon(&mut random, 6)],
            _ => lattice::parts(&mut random, 4),
        };
        let path = folder.file("rooms.wkt", multipolygon(&parts));
        let guards = ["vertex", "point"][seed as usize % 2];
        let reply = ask(&format!("gallery solve {path} --guards {guards}"));
        let least = reply.answer["lower"].as_u64().unwrap();
        let [from, to] = [least, least + 1].map(|count| format!(".{guards} {count}"));
        sample_of(reply.certificate.unwrap(), &from, &to)
    };
    assert_proved(&Vec::from_iter((0..8).map(sample)));
}

/// Lean splits a list of more than 32 items, and the pieces must know their type.
#[test]
fn a_long_ring_of_fractions_is_proved() {
    let folder = Folder::new();
    let parabola = (-40..40).map(|x: i32| format!("{x}/7 {}/3\n", x * x - 900));
    let path = folder.file("parabola.txt", String::from_iter(parabola));
    let question = format!("gallery solve {path} --guards point");
    let source = assert_proved(&[sample(&question, ".point 1", ".point 2")]);
    assert!(source.contains("((-30/7 : Rat), 0),"), "{source}");
}

/// Lean's rooms owe nothing to the triangles, and its rows must hold no wall point either.
#[test]
fn a_certificate_with_wall_points_is_proved() {
    let folder = Folder::new();
    let ring = wide::comb(36)
        .into_iter()
        .map(|[x, y, _]| format!("{x} {y}\n"));
    let path = folder.file("comb.txt", String::from_iter(ring));
    let certificate = ask(&format!("gallery solve {path}")).certificate.unwrap();
    assert!(Forgery::of(&certificate).json("evidence.json")["wall_points"].is_array());
    assert_proved(&[sample_of(certificate, ".vertex 36", ".vertex 35")]);
}

/// The theorem for every n is about the comb that the program generates.
#[test]
fn the_comb_in_lean_is_the_generated_one() {
    let run = Folder::new().run("gallery generate orthogonal-comb --vertices 12 --format text");
    let vertex = |line: &str| format!("({})", line.replace(' ', ", "));
    let ring = Vec::from_iter(run.stdout.lines().map(vertex)).join(", ");
    let examples = include_str!("../../lean/Certigame/Polygon/Examples.lean");
    assert!(
        examples.contains(&format!("comb 3 =\n    [[{ring}]]")),
        "{ring}"
    );
}
