//! What a changing set of guards leaves unseen. Each stored tree of cuts proves that chosen guards
//! see its triangle, so a triangle is cut up again only when a guard in its tree is dropped.

use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

use anyhow::{Result, ensure};
use certigame_encodings::gallery::{Evidence, PieceStep, Point};
use rayon::prelude::*;
use rustc_hash::{FxHashMap, FxHashSet};

use super::buckets::Buckets;
use super::carve::{Carver, CutNode, CutTree};
use super::piece::ConvexPiece;
use super::sight::{Cone, SightBeam};
use super::{Gallery, LocatedPoint};

/// At first the guards share this many cones for each triangle. They look further only if that
/// leaves something unseen, so a hall in which all guards see each other is not quadratic.
const CONES_PER_TRIANGLE: usize = 32;

/// So many cones take too little time to be worth saving.
pub(super) const SHARED_CONES: usize = 1 << 20;

/// The fewest triangles or guards that are worth handing to another thread.
pub(super) const BATCH: usize = 32;

/// A convex piece of a triangle, of which no guard sees any area.
pub(super) struct Gap<'a> {
    pub triangle: u32,
    pub piece: ConvexPiece<'a>,
}

pub(crate) struct Coverage<'a> {
    gallery: &'a Gallery,
    guards: Vec<LocatedPoint>,
    /// `None` for a triangle that is not all seen.
    trees: Vec<Option<CutTree>>,
    /// The triangles into which each guard sees, once they are all known.
    ranges: FxHashMap<u32, Vec<u32>>,
    /// The guards that always look as far as they can.
    far_sighted: FxHashSet<u32>,
}

/// How thoroughly to look for gaps.
pub(super) struct GapSearch<'a> {
    /// In each triangle.
    pub most_gaps: usize,
    pub most_beams: usize,
    pub is_late: &'a (dyn Fn() -> bool + Sync),
    /// Whether these gaps will do, although some guards have yet to look as far as they can.
    pub is_enough: &'a (dyn Fn(&[Gap]) -> bool + Sync),
}

impl Default for GapSearch<'_> {
    fn default() -> Self {
        Self {
            most_gaps: 16,
            most_beams: usize::MAX,
            is_late: &|| false,
            is_enough: &|_| false,
        }
    }
}

/// What one guard has seen so far.
#[derive(Default)]
struct GuardSight {
    guard: u32,
    /// Its beams in the open triangles, each with its triangle.
    beams: Vec<(u32, SightBeam)>,
    is_complete: bool,
    /// All the triangles that it sees into, open or not, if it has just looked at them all.
    range: Option<Vec<u32>>,
}

impl<'a> Coverage<'a> {
    /// With these candidate guards, numbered in order.
    pub fn of(gallery: &'a Gallery, guards: Vec<LocatedPoint>) -> Self {
        let trees = vec![None; gallery.mesh.triangles().len()];
        Self {
            gallery,
            guards,
            trees,
            ranges: FxHashMap::default(),
            far_sighted: FxHashSet::default(),
        }
    }

    /// Takes in those of `all` the candidates that are new.
    pub fn extend_to(&mut self, all: &[LocatedPoint]) {
        self.guards.extend_from_slice(&all[self.guards.len()..]);
    }

    pub fn input_points(&self, chosen: &[u32]) -> Vec<Point> {
        let point = |&guard: &u32| self.gallery.input_point(&self.guards[guard as usize]);
        chosen.iter().map(point).collect()
    }

    /// Returns gaps from each triangle that the `chosen` guards do not cover.
    pub(super) fn gaps(&mut self, chosen: &[u32]) -> Vec<Gap<'_>> {
        self.search_gaps(chosen, &GapSearch::default())
            .unwrap_or_default()
    }

    /// The same, but a guard that has not been told to [`Self::look_further`] may see into them.
    pub(super) fn gaps_at_a_glance(&mut self, chosen: &[u32]) -> Vec<Gap<'_>> {
        let terms = GapSearch {
            is_enough: &|_| true,
            ..GapSearch::default()
        };
        self.search_gaps(chosen, &terms).unwrap_or_default()
    }

    /// Returns whether that is new to the guard.
    pub(super) fn look_further(&mut self, guard: u32) -> bool {
        self.far_sighted.insert(guard)
    }

    /// The gaps, within the limits in `terms`. `None` if the search gives up.
    pub(super) fn search_gaps(
        &mut self,
        chosen: &[u32],
        terms: &GapSearch,
    ) -> Option<Vec<Gap<'_>>> {
        let positions = self.positions(chosen);
        let is_chosen = |guard: u32| positions[guard as usize].is_some();
        for tree in &mut self.trees {
            tree.take_if(|tree| !tree.nodes().iter().all(|node| is_chosen(node.guard)));
        }
        self.ranges.retain(|&guard, _| is_chosen(guard));
        let carver = Carver {
            gallery: self.gallery,
            guards: &self.guards,
            most_gaps: terms.most_gaps,
        };
        let mut sights: Vec<GuardSight> = chosen.iter().copied().map(GuardSight::of).collect();
        let mut limit = SHARED_CONES
            .max(CONES_PER_TRIANGLE * self.trees.len())
            .div_ceil(chosen.len().max(1));
        loop {
            let is_open: Vec<bool> = self.trees.iter().map(Option::is_none).collect();
            let is_idle =
                |range: &Vec<u32>| !range.iter().any(|&triangle| is_open[triangle as usize]);
            let beam_count = AtomicUsize::new(0);
            let look = |cones: &mut Vec<Cone>, sight: &mut GuardSight| {
                sight.is_complete |= self.ranges.get(&sight.guard).is_some_and(is_idle);
                if !sight.is_complete {
                    let is_far_sighted = self.far_sighted.contains(&sight.guard);
                    let limit = if is_far_sighted { usize::MAX } else { limit };
                    sight.look(&carver, limit, &is_open, cones);
                }
                let count = beam_count.fetch_add(sight.beams.len(), Relaxed) + sight.beams.len();
                (count <= terms.most_beams && !(terms.is_late)()).then_some(())
            };
            sights
                .par_iter_mut()
                .with_min_len(BATCH)
                .try_for_each_init(Vec::new, look)?;
            let take_range = |sight: &mut GuardSight| Some((sight.guard, sight.range.take()?));
            self.ranges.extend(sights.iter_mut().filter_map(take_range));

            let beams = sights.iter().flat_map(|sight| sight.beams.iter().copied());
            let beams = Buckets::new(is_open.len(), beams);
            let gaps = carve_open(&carver, &mut self.trees, &beams, terms)?;
            let is_complete = sights.iter().all(|sight| sight.is_complete);
            if is_complete || gaps.is_empty() || (terms.is_enough)(&gaps) {
                return Some(gaps);
            }
            limit = limit.saturating_mul(16);
        }
    }

    /// The position in `chosen` of each candidate guard.
    fn positions(&self, chosen: &[u32]) -> Vec<Option<u32>> {
        let mut positions = vec![None; self.guards.len()];
        for (&guard, position) in chosen.iter().zip(0..) {
            positions[guard as usize] = Some(position);
        }
        positions
    }

    /// The evidence that the `chosen` guards, in this order, cover the gallery.
    pub fn evidence(&mut self, chosen: &[u32]) -> Result<Evidence> {
        let covers = self.gaps(chosen).is_empty();
        ensure!(
            covers,
            "the search ended on guards that do not cover the gallery"
        );
        let (positions, vertex_count) = (self.positions(chosen), self.gallery.points.len() as u32);
        let step = |node: &CutNode| {
            let guard = positions[node.guard as usize].expect("trees name only chosen guards");
            match node.through {
                None => PieceStep::Watch(guard),
                Some(vertex) => PieceStep::Cut(vertex_count + guard, vertex),
            }
        };
        let nodes = self.trees.iter().flatten().flat_map(CutTree::nodes);
        Ok(Evidence {
            homes: chosen
                .iter()
                .map(|&guard| self.guards[guard as usize].triangle)
                .collect(),
            covering: Some(nodes.map(step).collect()),
            ..self.gallery.evidence()
        })
    }
}

impl GuardSight {
    fn of(guard: u32) -> Self {
        Self {
            guard,
            ..Self::default()
        }
    }

    fn look(&mut self, carver: &Carver, limit: usize, is_open: &[bool], cones: &mut Vec<Cone>) {
        let (gallery, guard) = (carver.gallery, self.guard);
        let eye = &carver.guards[guard as usize];
        self.is_complete = gallery.expand(eye, limit, cones, |_| {});
        let beams = gallery.beams(eye, guard, cones);
        self.range =
            (self.is_complete).then(|| beams.clone().map(|(triangle, _)| triangle).collect());
        self.beams = beams
            .filter(|&(triangle, _)| is_open[triangle as usize])
            .collect();
    }
}

/// Gives a tree to each triangle that lacks one and can have one, and returns gaps of the rest.
fn carve_open<'a>(
    carver: &Carver<'a>,
    trees: &mut [Option<CutTree>],
    beams: &Buckets<SightBeam>,
    terms: &GapSearch,
) -> Option<Vec<Gap<'a>>> {
    let open: Vec<_> = (trees.iter_mut().zip(0..))
        .filter(|(tree, _)| tree.is_none())
        .collect();
    let carve = |(tree, triangle): (&mut Option<CutTree>, u32)| {
        let (beams, mut unseen) = (beams.get(triangle), Vec::new());
        if beams.len() < BATCH || !(terms.is_late)() {
            match carver.carve(triangle, beams) {
                Ok(carved) => *tree = Some(carved),
                Err(pieces) => unseen = pieces,
            }
        }
        unseen.into_iter().map(move |piece| Gap { triangle, piece })
    };
    let gaps = open
        .into_par_iter()
        .with_min_len(BATCH)
        .flat_map_iter(carve)
        .collect();
    (!(terms.is_late)()).then_some(gaps)
}
