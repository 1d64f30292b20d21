//! A half-edge mesh. Edge `3t + i` runs from corner `i` of triangle `t` to the next.

use std::iter::successors;

use rustc_hash::FxHashMap;

use super::buckets::Buckets;
use super::grid::{ExactPoint, halfway};
use super::line::{Line, Side, side};

/// The twin of an edge that lies on a wall.
const WALL: u32 = u32::MAX;

/// Flipping can take quadratic time, and only serves speed, so it stops at this many per triangle.
const FLIPS_PER_TRIANGLE: usize = 24;

/// A wall is halved while more edges than this run from its ends into the disc that it spans.
const WIDEST_FAN: usize = 64;

/// Each round of halving lengthens the new points' coordinates by one bit.
const MOST_HALVINGS: usize = 32;

pub(super) struct Mesh {
    tails: Vec<u32>,
    twins: Vec<u32>,
    leaving: Buckets<u32>,
}

pub(super) fn edges(triangle: u32) -> std::ops::Range<u32> {
    3 * triangle..3 * triangle + 3
}

pub(super) fn next(edge: u32) -> u32 {
    if edge % 3 == 2 { edge - 2 } else { edge + 1 }
}

pub(super) fn previous(edge: u32) -> u32 {
    next(next(edge))
}

impl Mesh {
    /// Links the triangles, and flips them towards Delaunay's: sight lines cross fewer of those.
    /// Adds up to `spare` points on walls, to break up the fans that no flip can.
    pub fn new(points: &mut Vec<ExactPoint>, triangles: Vec<[u32; 3]>, spare: usize) -> Self {
        let most_points = points.len() + spare;
        let mut tails = triangles.into_flattened();
        let mut twins = pair_edges(&tails);
        let inner = (0..tails.len() as u32).filter(|&edge| twins[edge as usize] < edge);
        flip_thin_triangles(points, inner.collect(), &mut tails, &mut twins);
        for _ in 0..MOST_HALVINGS {
            let mut changed = Vec::new();
            for edge in 0..tails.len() as u32 {
                if points.len() < most_points && is_under_fan(points, edge, &tails, &twins) {
                    changed.extend(halve(points, edge, &mut tails, &mut twins));
                }
            }
            if changed.is_empty() {
                break;
            }
            flip_thin_triangles(points, changed, &mut tails, &mut twins);
        }
        let leaving = Buckets::new(points.len(), tails.iter().copied().zip(0..));
        Self {
            tails,
            twins,
            leaving,
        }
    }

    pub fn triangles(&self) -> &[[u32; 3]] {
        self.tails.as_chunks().0
    }

    pub fn tail(&self, edge: u32) -> u32 {
        self.tails[edge as usize]
    }

    /// The tail, then the head.
    pub fn ends(&self, edge: u32) -> [u32; 2] {
        [self.tail(edge), self.tail(next(edge))]
    }

    /// The same edge in the neighbouring triangle, unless it is a wall.
    pub fn twin(&self, edge: u32) -> Option<u32> {
        Some(self.twins[edge as usize]).filter(|&twin| twin != WALL)
    }

    /// The edges that have no twin, ascending.
    pub fn walls(&self) -> Vec<u32> {
        let edges = 0..self.tails.len() as u32;
        edges.filter(|&edge| self.twin(edge).is_none()).collect()
    }

    /// The edges whose tail is `vertex`: one in each triangle that touches it.
    pub fn leaving(&self, vertex: u32) -> &[u32] {
        self.leaving.get(vertex)
    }
}

fn pair_edges(tails: &[u32]) -> Vec<u32> {
    let mut twins = vec![WALL; tails.len()];
    let mut unpaired = FxHashMap::default();
    for edge in 0..tails.len() as u32 {
        let (tail, head) = (tails[edge as usize], tails[next(edge) as usize]);
        match unpaired.remove(&(head, tail)) {
            Some(twin) => link(&mut twins, edge, twin),
            None => _ = unpaired.insert((tail, head), edge),
        }
    }
    twins
}

fn link(twins: &mut [u32], edge: u32, twin: u32) {
    twins[edge as usize] = twin;
    if twin != WALL {
        twins[twin as usize] = edge;
    }
}

/// Whether the edge is a long wall with many vertices close before it. They can only be joined to
/// its ends, and whatever sees the wall then looks across all those edges.
fn is_under_fan(points: &[ExactPoint], wall: u32, tails: &[u32], twins: &[u32]) -> bool {
    let tail = |edge: u32| &points[tails[edge as usize] as usize];
    let twin = |edge: u32| Some(twins[edge as usize]).filter(|&twin| twin != WALL);
    let is_in_disc = |edge: &u32| {
        let from = tail(previous(*edge));
        let [u, v] = [wall, next(wall)].map(|end| Line::new(from, tail(end)).direction());
        u[0] * v[0] + u[1] * v[1] < 0.0
    };
    // The triangles round one end, each by the edge that it shares with the one before.
    let fan = |onward: fn(u32) -> u32| {
        successors(Some(wall), move |&edge| twin(onward(edge))).take_while(is_in_disc)
    };
    twin(wall).is_none() && fan(previous).chain(fan(next)).nth(WIDEST_FAN).is_some()
}

/// Splits a wall and its triangle at a new point. Returns the triangle's other two edges.
fn halve(
    points: &mut Vec<ExactPoint>,
    wall: u32,
    tails: &mut Vec<u32>,
    twins: &mut Vec<u32>,
) -> [u32; 2] {
    let [from, to, apex] = [wall, next(wall), previous(wall)].map(|edge| tails[edge as usize]);
    let (middle, second_half) = (points.len() as u32, tails.len() as u32);
    let point = halfway([from, to].map(|end| &points[end as usize]));
    points.push(ExactPoint::from_coordinates(point).expect("the grid spans every wall"));
    tails[next(wall) as usize] = middle;
    tails.extend([middle, to, apex]);
    twins.extend([WALL; 3]);
    let beyond = twins[next(wall) as usize];
    link(twins, next(second_half), beyond);
    link(twins, previous(second_half), next(wall));
    [previous(wall), next(second_half)]
}

/// Lawson's flips, from the `pending` edges on.
fn flip_thin_triangles(
    points: &[ExactPoint],
    mut pending: Vec<u32>,
    tails: &mut [u32],
    twins: &mut [u32],
) {
    let mut flips_left = tails.len() / 3 * FLIPS_PER_TRIANGLE;
    // Flips in a random order are far fewer than flips along a fan.
    fastrand::Rng::with_seed(0).shuffle(&mut pending);
    while let Some(edge) = pending.pop().filter(|_| flips_left > 0) {
        let twin = twins[edge as usize];
        if twin == WALL {
            continue;
        }
        let [near, far] = [edge, twin].map(previous);
        let corners = [edge, twin, near, far].map(|edge| tails[edge as usize]);
        if !should_flip(corners.map(|vertex| &points[vertex as usize])) {
            continue;
        }
        flips_left -= 1;
        let outer = [near, far].map(|edge| twins[edge as usize]);
        tails[edge as usize] = corners[3];
        tails[twin as usize] = corners[2];
        link(twins, twin, outer[0]);
        link(twins, edge, outer[1]);
        link(twins, near, far);
        pending.extend([edge, twin, next(edge), next(twin)]);
    }
}

/// Whether to replace the edge from `a` to `b`, with `left` and `right` beside it, by the other
/// diagonal: when the two angles that face it add up to clearly more than a straight angle.
fn should_flip([a, b, left, right]: [&ExactPoint; 4]) -> bool {
    let angle = |from, first, second| {
        let [u, v] = [first, second].map(|to| Line { from, to }.direction());
        (u[0] * v[0] + u[1] * v[1], u[0] * v[1] - u[1] * v[0])
    };
    let ((cos_left, sin_left), (cos_right, sin_right)) = (angle(left, a, b), angle(right, b, a));
    let terms = [sin_left * cos_right, cos_left * sin_right];
    terms[0] + terms[1] < -1e-9 * (terms[0].abs() + terms[1].abs())
        && side(right, left, a) == Side::Left
        && side(right, left, b) == Side::Right
}
