//! Why a certificate about a polygon is rejected. Numbers count from 0, as in the certificate.

use std::fmt;

use certigame_encodings::gallery::{Inapplicable, Point};

/// What a point of the gallery is named for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Role {
    Guard,
    Witness,
    Unseen,
}

impl Role {
    pub(super) fn plural(self) -> &'static str {
        match self {
            Self::Guard => "guards",
            Self::Witness => "witnesses",
            Self::Unseen => "unseen points",
        }
    }
}

impl fmt::Display for Role {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str(match self {
            Self::Guard => "guard",
            Self::Witness => "witness",
            Self::Unseen => "unseen point",
        })
    }
}

#[derive(Debug, PartialEq, Eq, thiserror::Error)]
pub enum Fault {
    #[error("there are {count} {what}, and the limit is {limit}")]
    TooMany {
        what: &'static str,
        count: usize,
        limit: usize,
    },
    #[error(transparent)]
    Overrun(#[from] crate::Overrun),
    #[error("the claim needs `{0}`, which is missing")]
    Missing(&'static str),
    #[error("`{0}` is given, but has no part in this claim")]
    Needless(&'static str),

    #[error("polygon: part {part} has no rings")]
    EmptyPart { part: usize },
    #[error("polygon: ring {ring} has fewer than 3 vertices")]
    ShortRing { ring: usize },
    #[error("polygon: ring {ring} has the vertex {at} twice in a row")]
    RepeatedVertex { ring: usize, at: Box<Point> },
    #[error("polygon: walls cross at {at}")]
    WallsCross { at: Box<Point> },
    #[error("polygon: two walls share the segment from {from} to {to}")]
    SharedSegment { from: Box<Point>, to: Box<Point> },
    #[error("polygon: the hole at {at} (ring {ring}) lies outside its part or in another hole")]
    StrayHole { ring: usize, at: Box<Point> },
    #[error("polygon: the outer ring of part {part} lies on the floor of another, at {at}")]
    PartsOverlap { part: usize, at: Box<Point> },

    #[error("triangulation: the wall point {at} is on no wall")]
    PointOffWalls { at: Box<Point> },
    #[error("triangulation: the wall point {at} is a vertex, or is listed twice")]
    PlaceTaken { at: Box<Point> },
    #[error("triangulation: triangle {triangle} names vertex {vertex}, which does not exist")]
    NoSuchCorner { triangle: usize, vertex: u32 },
    #[error("triangulation: triangle {triangle} is flat or runs clockwise")]
    TriangleNotPositive { triangle: usize },
    #[error(
        "triangulation: the triangles overlap, leave a gap or pass a wall at the segment from {from} to {to}"
    )]
    UnmatchedSide { from: Box<Point>, to: Box<Point> },

    #[error("the number of {} is {points}, but {homes} triangles are named as homes", role.plural())]
    HomeCount {
        role: Role,
        points: usize,
        homes: usize,
    },
    #[error("the {role} at {at} is not shown to be in the gallery: it is not in triangle {home}")]
    NotAtHome {
        role: Role,
        at: Box<Point>,
        home: usize,
    },
    #[error("the guard at {at} does not stand on a vertex")]
    GuardOffVertex { at: Box<Point> },
    #[error("the guard at {at} is listed twice")]
    RepeatedGuard { at: Box<Point> },

    #[error("covering: the steps end before all of triangle {triangle} is watched")]
    UnfinishedTree { triangle: usize },
    #[error("covering: there are steps for {trees} triangles, and the gallery has {triangles}")]
    TreeCount { trees: usize, triangles: usize },
    #[error("covering, step {step}: point {point} is neither a vertex nor a guard")]
    NoSuchPoint { step: usize, point: u32 },
    #[error("covering, step {step}: there is no guard {guard}")]
    NoSuchGuard { step: usize, guard: u32 },
    #[error("covering, step {step}: the line does not cut its piece of triangle {triangle} in two")]
    IdleCut { step: usize, triangle: usize },
    #[error(
        "covering, step {step}: a wall hides from the guard at {guard} some of the piece of triangle {triangle} with a corner at {corner}"
    )]
    Blocked {
        step: usize,
        triangle: usize,
        guard: Box<Point>,
        corner: Box<Point>,
    },
    #[error("the point {point} is said to be unseen, but the guard at {guard} sees it")]
    Seen {
        guard: Box<Point>,
        point: Box<Point>,
    },

    #[error("lower bound: column {column} is not a strictly ascending list of witnesses")]
    BadColumn { column: usize },
    #[error(
        "lower bound: a guard at {at} sees the witnesses {}, and no column lists them all",
        abridged(witnesses)
    )]
    MissingColumn { at: Box<Point>, witnesses: Vec<u32> },
    #[error("the answer has `{field}` {stated}, but the evidence proves {proved}")]
    WrongAnswer {
        field: &'static str,
        stated: String,
        proved: String,
    },

    #[error("{theorem} does not apply: {cause}")]
    Inapplicable {
        theorem: &'static str,
        cause: Inapplicable,
    },
    #[error("there are {guards} guards, and the theorem allows {bound}")]
    OverBound { guards: usize, bound: usize },
    #[error("colouring: there are {colours} colours for {vertices} vertices")]
    ColourCount { colours: usize, vertices: usize },
    #[error("colouring: the vertex at {at} has colour {colour}, not one from 1 to {count}")]
    BadColour {
        at: Box<Point>,
        colour: u8,
        count: u8,
    },
    #[error(
        "colouring: piece {piece} does not have exactly one corner of each of the {count} colours"
    )]
    PieceColours { piece: usize, count: u8 },
    #[error("colouring: piece {piece} turns right, so it is not convex and anticlockwise")]
    PieceNotConvex { piece: usize },
    #[error("colouring: the pieces overlap or leave a gap at the segment from {from} to {to}")]
    UnmatchedPiece { from: Box<Point>, to: Box<Point> },
    #[error("colouring: the guards are not exactly the vertices of one colour")]
    GuardsNotOneColour,
}

impl Fault {
    pub(super) fn limit(what: &'static str, count: usize, limit: usize) -> Result<(), Self> {
        if count > limit {
            return Err(Self::TooMany { what, count, limit });
        }
        Ok(())
    }
}

fn abridged(numbers: &[u32]) -> String {
    const SHOWN: usize = 12;
    let shown: Vec<String> = numbers.iter().take(SHOWN).map(u32::to_string).collect();
    match numbers.len().saturating_sub(SHOWN) {
        0 => shown.join(", "),
        more => format!("{} and {more} more", shown.join(", ")),
    }
}
