//! The arrangement of the witnesses' visibility regions, built triangle by triangle. Whatever
//! witnesses one point sees, some greatest cell lists them all, so those cells can stand for guards.

mod candidates;
mod cell;
mod chord;
mod witnesses;

use dashu_ratio::RBig;
use rayon::prelude::*;

use super::coverage::BATCH;
use super::grid::{ExactPoint, halfway};
use super::line::{Line, Side, side};
use super::mesh::{edges, next, previous};
use super::sight::{Cone, SightBeam};
use super::{Gallery, LocatedPoint};
pub(crate) use candidates::Candidates;
use cell::CellCorner;
pub(crate) use cell::OverlayCell;
use chord::Chord;
pub(crate) use witnesses::Miss;

/// A directed line through two points. Points are the vertices and then the witnesses.
type IndexLine = [u32; 2];

/// The part of a triangle that is in a witness's region: what is not on the right of its windows.
#[derive(Clone, Copy)]
struct View {
    witness: u32,
    /// The edges of the cone of sight that cut through the triangle.
    windows: [Option<IndexLine>; 2],
}

/// A witness's region, by the vertices in it and its views.
struct Region {
    vertices: Vec<u32>,
    /// Each triangle, with the vertices on the right and left windows.
    views: Vec<(u32, [Option<u32>; 2])>,
}

pub(crate) struct Overlay<'a> {
    gallery: &'a Gallery,
    witnesses: Vec<LocatedPoint>,
    /// The witnesses that each vertex sees.
    at_vertex: Vec<Vec<u32>>,
    views: Vec<Vec<View>>,
    window_counts: Vec<usize>,
    /// The greatest cells of each triangle, until it gains a view.
    cells: Vec<Option<Vec<OverlayCell>>>,
}

impl<'a> Overlay<'a> {
    pub fn new(gallery: &'a Gallery) -> Self {
        let triangles = gallery.mesh.triangles().len();
        Self {
            gallery,
            witnesses: Vec::new(),
            at_vertex: vec![Vec::new(); gallery.points.len()],
            views: vec![Vec::new(); triangles],
            window_counts: vec![0; triangles],
            cells: vec![None; triangles],
        }
    }

    pub fn witnesses(&self) -> &[LocatedPoint] {
        &self.witnesses
    }

    /// Adds the points that are new as witnesses, smallest region first, except those that would
    /// put a window in a triangle that has `most_windows` already.
    pub fn add(&mut self, mut points: Vec<LocatedPoint>, most_windows: usize) {
        let gallery = self.gallery;
        points.retain(|located| !self.has(located));
        let mut regions: Vec<(Region, LocatedPoint)> = (points.into_par_iter().with_min_len(BATCH))
            .map_init(Vec::new, |cones, located| {
                (gallery.region_of(&located, cones), located)
            })
            .collect();
        regions.sort_by_key(|(region, _)| region.views.len());
        for (region, located) in regions {
            let is_crowded = |&(triangle, windows): &(u32, [Option<u32>; 2])| {
                windows != [None; 2] && self.window_counts[triangle as usize] >= most_windows
            };
            if !region.views.iter().any(is_crowded) && !self.has(&located) {
                self.insert(located, region);
            }
        }
    }

    fn has(&self, located: &LocatedPoint) -> bool {
        let is_same = |view: &View| self.witnesses[view.witness as usize].coincides(located);
        self.views[located.triangle as usize].iter().any(is_same)
    }

    fn insert(&mut self, located: LocatedPoint, region: Region) {
        let witness = self.witnesses.len() as u32;
        let eye = self.gallery.points.len() as u32 + witness;
        self.witnesses.push(located);
        for vertex in region.vertices {
            self.at_vertex[vertex as usize].push(witness);
        }
        for (triangle, [right, left]) in region.views {
            let windows = [right.map(|to| [eye, to]), left.map(|from| [from, eye])];
            self.views[triangle as usize].push(View { witness, windows });
            self.window_counts[triangle as usize] += windows.iter().flatten().count();
            self.cells[triangle as usize] = None;
        }
    }

    /// Every greatest set of witnesses whose regions share a point, or `None` once `stop` holds.
    pub fn greatest_cells(
        &mut self,
        stop: &(impl Fn() -> bool + Sync),
    ) -> Option<Vec<OverlayCell>> {
        let stale = (0..self.cells.len() as u32).filter(|&triangle| self.is_stale(triangle));
        let fresh = (Vec::from_iter(stale).into_par_iter())
            .map(|triangle| (!stop()).then(|| (triangle, self.cells_in(triangle))))
            .collect::<Option<Vec<_>>>()?;
        for (triangle, cells) in fresh {
            self.cells[triangle as usize] = Some(cells);
        }
        let at_vertices = self
            .at_vertex
            .iter()
            .map(|seen| OverlayCell::new(seen.clone(), Vec::new()));
        let in_triangles = self.cells.iter().flatten().flatten().cloned();
        cell::greatest(at_vertices.chain(in_triangles).collect(), stop)
    }

    fn is_stale(&self, triangle: u32) -> bool {
        self.cells[triangle as usize].is_none()
    }

    /// Regions that share a point of the triangle also share a point of a side or of a window.
    fn cells_in(&self, triangle: u32) -> Vec<OverlayCell> {
        let (mesh, views) = (&self.gallery.mesh, &self.views[triangle as usize]);
        let forward = |edge| mesh.ends(edge);
        let backward = |edge| [mesh.tail(next(edge)), mesh.tail(edge)];
        let mut cells = Vec::new();
        for edge in edges(triangle) {
            let beyond = match mesh.twin(edge).map(|twin| twin / 3) {
                Some(other) if other < triangle && self.is_stale(other) => continue,
                Some(other) => &self.views[other as usize][..],
                None => &[],
            };
            let ends = [backward(previous(edge)), forward(next(edge))];
            Chord::new(self, triangle, forward(edge), ends).scan(views, beyond, &mut cells);
        }
        for &window in views.iter().flat_map(|view| &view.windows).flatten() {
            let line = self.line(window);
            let is_right = |vertex| line.side(self.gallery.point(vertex)) == Side::Right;
            let across = |sides| edges(triangle).find(|&edge| forward(edge).map(is_right) == sides);
            if let (Some(entry), Some(exit)) = (across([false, true]), across([true, false])) {
                let ends = [backward(entry), forward(exit)];
                Chord::new(self, triangle, window, ends).scan(views, &[], &mut cells);
            }
        }
        cell::greatest(cells, &|| false).unwrap_or_default()
    }

    /// Whether the point is in `triangle`, and sees the cell's witnesses there.
    fn is_in(&self, cell: &OverlayCell, triangle: u32, point: &ExactPoint) -> bool {
        let admits = |line: Line| line.side(point) != Side::Right;
        let holds = |view: &View| {
            view.windows
                .iter()
                .flatten()
                .all(|&ray| admits(self.line(ray)))
        };
        // Views are in the order of their witnesses.
        let mut views = self.views[triangle as usize].iter();
        edges(triangle).all(|edge| admits(self.gallery.edge(edge)))
            && (cell.witnesses.iter())
                .all(|&witness| views.any(|view| view.witness == witness && holds(view)))
    }

    fn line(&self, ray: IndexLine) -> Line<'_> {
        let vertices = &self.gallery.points;
        let [from, to] = ray.map(|point| match (point as usize).checked_sub(vertices.len()) {
            Some(witness) => &self.witnesses[witness].point,
            None => &vertices[point as usize],
        });
        Line { from, to }
    }
}

impl Gallery {
    /// The point at grid coordinates that lie in `triangle`.
    fn locate_in(&self, triangle: u32, coordinates: [RBig; 2]) -> LocatedPoint {
        let point =
            ExactPoint::from_coordinates(coordinates).expect("the grid spans every triangle");
        let mut corners = self.mesh.triangles()[triangle as usize].into_iter();
        let vertex = corners.find(|&vertex| self.point(vertex).compare(&point).is_eq());
        LocatedPoint::new(point, triangle, vertex)
    }

    fn region_of(&self, eye: &LocatedPoint, cones: &mut Vec<Cone>) -> Region {
        let vertices = self.row(eye, cones);
        let view = |(triangle, beam): (u32, SightBeam)| {
            let edges = [(beam.right, Side::Right), (beam.left, Side::Left)];
            let windows = edges.map(|(vertex, outside)| {
                let is_outside = |corner| side(&eye.point, self.point(vertex), corner) == outside;
                let cuts = beam.distance > 0 && self.corners(triangle).into_iter().any(is_outside);
                cuts.then_some(vertex)
            });
            (triangle, windows)
        };
        let views = self.beams(eye, 0, cones).map(view).collect();
        Region { vertices, views }
    }
}
