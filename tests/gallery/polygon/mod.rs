//! Guards in polygons: `gallery solve` for vertex guards, and `gallery covers`.

mod bound;
mod covers;
mod figures;
mod generate;
mod invariance;
mod large;
pub mod lattice;
mod limits;
pub mod oracle;
pub mod parts;
pub mod plane;
mod point;
mod solve;
mod tampering;
pub mod wide;

use certigame::Reply;

use crate::forge::Forgery;

/// The path of a reference polygon.
fn case(name: &str) -> String {
    format!("tests/cases/polygons/{name}.wkt")
}

/// The rings as plain text, with each vertex written by `write`.
fn text(rings: &[Vec<plane::Point>], write: impl Fn(i128, i128) -> String) -> String {
    let ring =
        |ring: &Vec<plane::Point>| ring.iter().map(|&[x, y, _]| write(x, y) + "\n").collect();
    rings.iter().map(ring).collect::<Vec<String>>().join("\n")
}

fn plain(x: i128, y: i128) -> String {
    format!("{x} {y}")
}

fn forgery(reply: &Reply) -> Forgery {
    Forgery::of(reply.certificate.as_ref().unwrap())
}

#[track_caller]
fn assert_true_by_brute_force(reply: &Reply) {
    let claim = forgery(reply).json("claim.json");
    assert_eq!(oracle::claim_is_true(&claim), Some(true), "{claim}");
}
