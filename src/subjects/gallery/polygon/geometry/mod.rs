//! Exact geometry for the searches: triangulation, visibility, and what guards leave unseen.
//!
//! Vertices keep the numbers of the polygon. Where several share a place, only the lowest is used.
//! The mesh's *wall points* follow them, and count as vertices in all but the rows of vertex guards.

mod buckets;
mod carve;
mod coverage;
mod inspect;
mod locate;
mod mesh;
mod overlay;
mod piece;
mod sample;
mod sight;
mod sweep;
#[cfg(test)]
mod tests;
mod witness;

use std::sync::OnceLock;

use certigame_encodings::gallery::{Evidence, Point, Polygon};

pub(crate) use coverage::Coverage;
pub(crate) use overlay::{Candidates, Miss, Overlay, OverlayCell};
pub(crate) use witness::Witness;

use crate::subjects::gallery::plane::{grid, line, rank};
use grid::{ExactPoint, Grid};
use line::{Line, Side};
use locate::Locator;
use mesh::{Mesh, edges};

/// The mesh may add one wall point for this many vertices.
const VERTICES_PER_WALL_POINT: usize = 16;

/// A triangulated polygon.
pub(crate) struct Gallery {
    grid: Grid,
    points: Vec<ExactPoint>,
    /// Of the polygon itself.
    vertex_count: usize,
    hole_count: usize,
    /// The lowest vertex at each place, by ascending `x` and then `y`.
    places: Vec<u32>,
    mesh: Mesh,
    locator: OnceLock<Locator>,
}

/// A point of the gallery, after point location.
#[derive(Clone, Debug)]
pub(crate) struct LocatedPoint {
    point: ExactPoint,
    /// A triangle that contains it.
    pub triangle: u32,
    /// The vertex that it is on, if any.
    vertex: Option<u32>,
}

impl LocatedPoint {
    fn new(point: ExactPoint, triangle: u32, vertex: Option<u32>) -> Self {
        Self {
            point,
            triangle,
            vertex,
        }
    }

    fn coincides(&self, other: &Self) -> bool {
        self.point.compare(&other.point).is_eq()
    }
}

impl Gallery {
    /// The polygon must be valid.
    pub(crate) fn new(polygon: &Polygon) -> Self {
        Self::with_wall_points(polygon, polygon.vertex_count() / VERTICES_PER_WALL_POINT)
    }

    /// Triangles on the polygon's own vertices, anticlockwise. A wall on which one lies is split there.
    pub(crate) fn triangulate(polygon: &Polygon) -> Vec<[u32; 3]> {
        Self::with_wall_points(polygon, 0).mesh.triangles().to_vec()
    }

    fn with_wall_points(polygon: &Polygon, most: usize) -> Self {
        let grid = Grid::around(polygon);
        let mut points = grid.vertices(polygon);
        let vertex_count = points.len();
        let (mut places, ranks) = rank(&points, ExactPoint::compare);

        let mut walls = Vec::with_capacity(points.len());
        for ring in polygon.rings() {
            let ranks = &ranks[walls.len()..walls.len() + ring.len()];
            let ends = ranks.iter().zip(ranks.iter().cycle().skip(1));
            walls.extend(ends.map(|(&a, &b)| [a.min(b), a.max(b)]));
        }
        let in_order: Vec<&ExactPoint> = places
            .iter()
            .map(|&vertex| &points[vertex as usize])
            .collect();
        let mut triangles = sweep::triangulate(&in_order, walls);
        for corner in triangles.as_flattened_mut() {
            *corner = places[*corner as usize];
        }
        // Neighbours in the gallery should be neighbours in memory.
        triangles.sort_by_cached_key(|corners| points[corners[0] as usize].z_order());
        let mesh = Mesh::new(&mut points, triangles, most);
        places.extend(vertex_count as u32..points.len() as u32);
        places.sort_by(|&a, &b| points[a as usize].compare(&points[b as usize]));
        Self {
            grid,
            points,
            vertex_count,
            hole_count: polygon.hole_count(),
            places,
            mesh,
            locator: OnceLock::new(),
        }
    }

    /// The mesh, as a certificate has it.
    fn evidence(&self) -> Evidence {
        let wall_points = self.points[self.vertex_count..].iter();
        Evidence {
            wall_points: wall_points
                .map(|point| self.grid.to_input(point.exact()))
                .collect(),
            triangles: self.mesh.triangles().to_vec(),
            ..Evidence::default()
        }
    }

    /// Whether a vertex guard may stand there.
    pub(crate) fn is_vertex(&self, located: &LocatedPoint) -> bool {
        (located.vertex).is_some_and(|vertex| (vertex as usize) < self.vertex_count)
    }

    /// `None` if the point is outside the gallery.
    pub(crate) fn locate(&self, point: &Point) -> Option<LocatedPoint> {
        let point = self.grid.exact_point(point)?;
        if let Some(vertex) = self.lowest_vertex_at(&point) {
            return self.located_vertex(vertex);
        }
        let contains =
            |triangle: u32| edges(triangle).all(|edge| self.edge(edge).side(&point) != Side::Right);
        let locator =
            (self.locator).get_or_init(|| Locator::new(&self.points, self.mesh.triangles()));
        let triangle = locator.find(&point, &contains)?;
        Some(LocatedPoint::new(point, triangle, None))
    }

    fn lowest_vertex_at(&self, point: &ExactPoint) -> Option<u32> {
        let place = (self.places).binary_search_by(|&vertex| self.point(vertex).compare(point));
        Some(self.places[place.ok()?])
    }

    /// `None` if a lower vertex stands for its place.
    fn located_vertex(&self, vertex: u32) -> Option<LocatedPoint> {
        let triangle = self.mesh.leaving(vertex).first()? / 3;
        let point = self.point(vertex).clone();
        Some(LocatedPoint::new(point, triangle, Some(vertex)))
    }

    /// Every vertex, in order.
    pub(crate) fn located_vertices(&self) -> Vec<LocatedPoint> {
        let located = |vertex: u32| {
            self.located_vertex(vertex)
                .or_else(|| self.located_vertex(self.lowest_vertex_at(self.point(vertex))?))
        };
        (0..self.points.len() as u32)
            .map(|vertex| located(vertex).expect("every place has a triangle"))
            .collect()
    }

    pub(crate) fn input_point(&self, located: &LocatedPoint) -> Point {
        self.grid.to_input(located.point.exact())
    }

    fn point(&self, vertex: u32) -> &ExactPoint {
        &self.points[vertex as usize]
    }

    fn edge(&self, edge: u32) -> Line<'_> {
        let [from, to] = self.mesh.ends(edge).map(|end| self.point(end));
        Line { from, to }
    }

    fn corners(&self, triangle: u32) -> [&ExactPoint; 3] {
        self.mesh.triangles()[triangle as usize].map(|vertex| self.point(vertex))
    }
}
