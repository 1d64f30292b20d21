//! A gallery's vertices and wall points as exact points.

use std::ops::Range;
use std::sync::Arc;

use certigame_encodings::gallery::{MAX_VERTICES, Point, Polygon};
use dashu_int::ops::BitTest;
use rayon::prelude::*;

use super::Fault;
use super::exact::{ExactPoint, Grid};
use super::work::check_each;
use crate::Meter;

/// The most for the number of vertices times the square of the 64-bit words in the longest
/// numerator or denominator. One long coordinate can slow down the arithmetic on all the others.
const MAX_WEIGHT: usize = 1 << 26;

/// A *place* is a point at which one or more vertices stand, or one wall point. Places are numbered
/// in their order.
pub(super) struct ExactPlan {
    pub(super) meter: Arc<Meter>,
    pub(super) frame: Grid,
    pub(super) places: Vec<ExactPoint>,
    /// The lowest-numbered vertex at each place; `None` at a wall point.
    pub(super) first_vertex: Vec<Option<u32>>,
    /// The place of each vertex, and then of each wall point.
    pub(super) corners: Vec<usize>,
    pub(super) vertices: Vec<RingVertex>,
    pub(super) rings: Vec<PlanRing>,
}

pub(super) struct PlanRing {
    pub(super) vertices: Range<usize>,
    pub(super) part: usize,
    pub(super) is_hole: bool,
}

#[derive(Clone, Copy)]
pub(super) struct RingVertex {
    pub(super) place: usize,
    pub(super) ring: usize,
    /// The vertex that is listed after this one in its ring.
    pub(super) next: usize,
}

impl ExactPlan {
    /// The sweep checks that the wall points are on walls.
    pub(super) fn new(
        polygon: &Polygon,
        wall_points: &[Point],
        meter: &Arc<Meter>,
    ) -> Result<Self, Fault> {
        Fault::limit("vertices", polygon.vertex_count(), MAX_VERTICES)?;
        // Any two vertices may see each other.
        let count = polygon.vertex_count();
        meter.grant(256 * count + count.min(1 << 12).pow(2));
        let what = "vertices with coordinates of this length";
        Fault::limit(what, count, most_points(polygon.vertices()))?;
        Fault::limit("wall points", wall_points.len(), count)?;
        let what = "wall points with coordinates of this length";
        Fault::limit(what, wall_points.len(), most_points(wall_points.iter()))?;
        if let Some(part) = polygon.parts.iter().position(Vec::is_empty) {
            return Err(Fault::EmptyPart { part });
        }
        let (mut vertices, mut rings) = (Vec::new(), Vec::new());
        let roles = (polygon.parts.iter().enumerate())
            .flat_map(|(part, rings)| (0..rings.len()).map(move |index| (part, index > 0)));
        for (ring, (points, (part, is_hole))) in polygon.rings().zip(roles).enumerate() {
            if points.len() < 3 {
                return Err(Fault::ShortRing { ring });
            }
            let start = vertices.len();
            rings.push(PlanRing {
                vertices: start..start + points.len(),
                part,
                is_hole,
            });
            for (index, point) in points.iter().enumerate() {
                let after = (index + 1) % points.len();
                if *point == points[after] {
                    let at = Box::new(point.clone());
                    return Err(Fault::RepeatedVertex { ring, at });
                }
                let next = start + after;
                vertices.push(RingVertex {
                    place: 0,
                    ring,
                    next,
                });
            }
        }
        let mut points: Vec<&Point> = polygon.vertices().collect();
        let frame = Grid::around(&points).ok_or(Fault::EmptyPart { part: 0 })?;
        points.extend(wall_points);
        let at = |corner: usize| Box::new(points[corner].clone());
        let exact = check_each(meter, points.len(), |corner, tab| {
            // The box holds every vertex.
            let exact = frame.exact_point(points[corner]);
            let exact = exact.ok_or_else(|| Fault::PointOffWalls { at: at(corner) })?;
            // The rest is for the sweep and the triangles.
            tab.keep_bytes(2 * exact.bytes() + 512).map(|()| exact)
        })?;
        let mut order: Vec<usize> = (0..exact.len()).collect();
        // The sort is stable, so a wall point comes after the vertices at its place.
        order.par_sort_by_key(|&corner| &exact[corner]);
        let (mut places, mut first_vertex) = (Vec::new(), Vec::new());
        let mut corners = vec![0; exact.len()];
        for corner in order {
            if places.last() != Some(&exact[corner]) {
                places.push(exact[corner].clone());
                first_vertex.push((corner < count).then_some(corner as u32));
            } else if corner >= count {
                return Err(Fault::PlaceTaken { at: at(corner) });
            }
            corners[corner] = places.len() - 1;
        }
        for (vertex, &place) in vertices.iter_mut().zip(&corners) {
            vertex.place = place;
        }
        Ok(Self {
            meter: meter.clone(),
            frame,
            places,
            first_vertex,
            corners,
            vertices,
            rings,
        })
    }

    pub(super) fn has_vertex_at(&self, point: &ExactPoint) -> bool {
        let place = self.places.binary_search(point);
        place.is_ok_and(|place| self.first_vertex[place].is_some())
    }

    /// A place in the gallery's own coordinates, for messages.
    pub(super) fn point(&self, place: usize) -> Box<Point> {
        self.frame.point(&self.places[place])
    }
}

/// How many points there may be, given their longest number.
fn most_points<'a>(points: impl Iterator<Item = &'a Point>) -> usize {
    let numbers = points.flat_map(|at| [&at.x.0, &at.y.0]);
    let bits =
        numbers.flat_map(|number| [number.numerator().bit_len(), number.denominator().bit_len()]);
    MAX_WEIGHT / bits.fold(1, usize::max).div_ceil(64).pow(2)
}
