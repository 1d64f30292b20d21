//! What a certificate holds to prove a claim about a polygon.

use serde::{Deserialize, Serialize};

use crate::cover::Proof;
use crate::gallery::Point;

/// The certificate member that holds the [`Evidence`].
pub const EVIDENCE: &str = "evidence.json";

/// The evidence for any of the three questions. A part that the claim does not need must be absent.
///
/// "The guards" are `at` for `gallery.covers`, and otherwise the answer's `guards`. A point's
/// *home* is the number of any triangle that contains it, boundary included.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Evidence {
    /// Further corners for the triangles, numbered after the vertices. Each is on a wall, at a place
    /// of its own. They are no vertices: no vertex guard stands on one, and no row holds one.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub wall_points: Vec<Point>,
    /// A triangulation of the gallery, anticlockwise, each with positive area. Any of the numbers of
    /// one place may be used. Every vertex and wall point is a corner of the triangles that touch
    /// it: a wall on which one lies counts as split there.
    pub triangles: Vec<[u32; 3]>,
    /// The home of each guard.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub homes: Vec<u32>,
    /// That the guards cover: one tree of steps per triangle, in preorder, one tree after another.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    #[serde(deserialize_with = "crate::claim::not_null")]
    pub covering: Option<Vec<PieceStep>>,
    /// The home of the answer's `unseen` point.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    #[serde(deserialize_with = "crate::claim::not_null")]
    pub unseen_home: Option<u32>,
    /// For `gallery.solve`. Without it, `lower` is 0.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    #[serde(deserialize_with = "crate::claim::not_null")]
    pub lower_bound: Option<LowerBound>,
    /// For `gallery.bound`, where the theorem has colours. It may be left out.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    #[serde(deserialize_with = "crate::claim::not_null")]
    pub colouring: Option<Colouring>,
    /// Figures have y running down, as the rows of a grid do, and say so. It proves nothing.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub y_down: bool,
}

/// What is done with a convex piece of a triangle, starting with the whole triangle.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(untagged)]
pub enum PieceStep {
    /// `7`: guard 7 sees all of the piece. The hull of the two lies in the gallery.
    Watch(u32),
    /// `[p, q]`: the line from point `p` to point `q` cuts the piece in two, *both with positive
    /// area*. The steps for the part on its left follow, then those for the part on its right.
    /// Points are the vertices, then the wall points, then the guards.
    Cut(u32, u32),
}

/// Witnesses, each of which needs a guard, and a proof of how many guards that takes.
///
/// The *region* of a witness `w` is the union of the triangles of positive area that have `w` as a
/// corner and lie in the gallery. It is what `w` sees, grazing included, less the rays of zero
/// width that are squeezed between walls from both sides.
///
/// Witness `i` gives row `i` of a covering problem. For vertex guards, there is a column for each
/// vertex number, and the row holds the vertices in the region, each place by its lowest number.
/// For point guards, the row holds the `columns` that list `i`.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct LowerBound {
    /// Any points of the gallery, on walls and vertices too.
    pub witnesses: Vec<Point>,
    /// The home of each witness.
    pub homes: Vec<u32>,
    /// For point guards only: strictly ascending lists of witnesses. For every point of the
    /// gallery, one list must include all the witnesses whose regions contain the point.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    #[serde(deserialize_with = "crate::claim::not_null")]
    pub columns: Option<Vec<Vec<u32>>>,
    pub proof: Proof,
}

/// The construction behind a theorem, in a gallery without holes.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Colouring {
    /// The colour of each vertex, from 1 to 3 or 4. A straight angle may have 0: it takes no part.
    /// The guards stand on exactly the places of the vertices of one colour.
    pub colours: Vec<u8>,
    /// Triangles or quadrilaterals, as vertex numbers, each with one corner of every colour. They
    /// run anticlockwise and never turn right; straight angles and zero area are allowed. Their
    /// directed sides cancel, by vertex number, to the anticlockwise rings of coloured vertices.
    pub pieces: Vec<Vec<u32>>,
}
