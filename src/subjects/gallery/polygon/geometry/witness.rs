//! Witnesses: points that some guard must see. A good one is seen from few vertices, which is why
//! they are sought near walls and corners.

use certigame_encodings::cover::Proof;
use certigame_encodings::gallery::LowerBound;
use fastrand::Rng;
use rayon::prelude::*;

use super::buckets::Buckets;
use super::coverage::{BATCH, Gap, SHARED_CONES};
use super::line::Side;
use super::mesh::{next, previous};
use super::piece::ConvexPiece;
use super::sight::Cone;
use super::{Coverage, Gallery, LocatedPoint};

/// A witness lies about this many times nearer to its corner or wall than to the other corners.
const CLOSENESS: u32 = 256;

/// Random low bits in a witness's coordinates keep it off the lines through two vertices.
const PRECISION: u32 = 4;

/// A view is narrow if it has at most this many cones, or at most its share of [`SHARED_CONES`].
const NARROW_VIEW: usize = 256;

/// The wider views of each size share this many cones for each triangle, and for each guard or hole
/// up to `MOST_GUARDS`.
const CONES_PER_TRIANGLE: usize = 32;
const CONES_PER_GUARD: usize = 1 << 15;
const MOST_GUARDS: usize = 512;

/// The smallest sample of points.
const FEW: usize = 16;

pub(crate) struct Witness {
    pub located: LocatedPoint,
    /// The vertices that see it, ascending.
    pub row: Vec<u32>,
}

impl Gallery {
    /// Witnesses to start from: in the convex corners, and beside the middle of each wall.
    pub(crate) fn first_witnesses(&self) -> Vec<Witness> {
        let near_wall = |wall: u32| {
            let (triangle, piece) = (wall / 3, ConvexPiece::triangle(self.corners(wall / 3)));
            let (start, end) = (wall % 3, next(wall) % 3);
            let in_corner = (self.starts_at_convex_corner(wall))
                .then(|| point_near(triangle, &piece, &[start], PRECISION));
            let beside = point_near(triangle, &piece, &[start, end], PRECISION);
            in_corner.into_iter().chain([beside])
        };
        let walls = self.mesh.walls().into_par_iter().with_min_len(BATCH);
        strongest(self.witnesses_among(walls.flat_map_iter(near_wall).collect(), 0))
    }

    pub(super) fn starts_at_convex_corner(&self, wall: u32) -> bool {
        let mut arriving = previous(wall);
        while let Some(twin) = self.mesh.twin(arriving) {
            arriving = previous(twin);
        }
        self.edge(wall).side(self.point(self.mesh.tail(arriving))) == Side::Left
    }

    /// The best witnesses from the corners of the gaps that the `chosen` leave: none if they cover.
    /// The guards are ascending.
    pub(crate) fn missed(&self, coverage: &mut Coverage, chosen: &[u32]) -> Vec<Witness> {
        loop {
            let gaps = coverage.gaps_at_a_glance(chosen);
            let gaps = gaps.par_iter().with_min_len(BATCH);
            let points = gaps.flat_map_iter(|gap| near_corners(gap, PRECISION));
            let mut witnesses = self.witnesses_among(points.collect(), chosen.len());
            // A witness that is seen after all names a guard that has to look further.
            let mut looks_further = false;
            witnesses.retain(|witness| {
                let mut row = witness.row.iter();
                let guard = row.find(|vertex| chosen.binary_search(vertex).is_ok());
                looks_further |= guard.is_some_and(|&guard| coverage.look_further(guard));
                guard.is_none()
            });
            if !looks_further || !witnesses.is_empty() {
                return strongest(witnesses);
            }
        }
    }

    /// All the points with narrow views, and a sample of the others. A wide view is
    /// dear and says little, and where all are wide, few guards are needed and few witnesses show it.
    /// So the sample grows with the `guards` that are needed so far, and with the holes.
    pub(super) fn witnesses_among(
        &self,
        mut points: Vec<LocatedPoint>,
        guards: usize,
    ) -> Vec<Witness> {
        let budget = CONES_PER_TRIANGLE * self.mesh.triangles().len()
            + CONES_PER_GUARD * (guards + self.hole_count).min(MOST_GUARDS);
        let mut limit = NARROW_VIEW.max(SHARED_CONES / points.len().max(1));
        let (mut found, mut random) = (Vec::new(), Rng::with_seed(0));
        while !points.is_empty() {
            let row = |cones: &mut Vec<Cone>, point: &LocatedPoint| {
                let mut row = self.row_within(point, limit, cones)?;
                row.truncate(row.partition_point(|&vertex| (vertex as usize) < self.vertex_count));
                Some(row)
            };
            let probes = sample(points.iter(), 4 * FEW, &mut random);
            if probes
                .iter()
                .any(|point| row(&mut Vec::new(), point).is_some())
            {
                let all = points.par_iter().with_min_len(BATCH);
                let rows: Vec<_> = all.map_init(Vec::new, row).collect();
                for (located, row) in std::mem::take(&mut points).into_iter().zip(rows) {
                    match row {
                        Some(row) => found.push(Witness { located, row }),
                        None => points.push(located),
                    }
                }
            }
            limit = limit.saturating_mul(4);
            points = sample(points.into_iter(), FEW.max(budget / limit), &mut random);
        }
        found
    }

    /// The evidence for a `proof` whose rows are the `used` ones of the `witnesses`.
    pub(crate) fn lower_bound(
        &self,
        witnesses: &[LocatedPoint],
        used: &[u32],
        proof: Proof,
    ) -> LowerBound {
        let used = (used.par_iter().with_min_len(256)).map(|&row| &witnesses[row as usize]);
        let (witnesses, homes) = used
            .map(|located| (self.input_point(located), located.triangle))
            .unzip();
        LowerBound {
            witnesses,
            homes,
            columns: None,
            proof,
        }
    }
}

/// `count` of the items at random, in their order, or all if there are no more (Knuth's Algorithm S).
fn sample<T>(
    items: impl ExactSizeIterator<Item = T>,
    mut count: usize,
    random: &mut Rng,
) -> Vec<T> {
    let left = (1..=items.len() as u32).rev();
    let take = |(item, left)| {
        let is_taken = (random.u32(..left) as usize) < count;
        count -= usize::from(is_taken);
        is_taken.then_some(item)
    };
    items.zip(left).filter_map(take).collect()
}

/// A point of the gap close to each of its corners.
pub(super) fn near_corners(gap: &Gap, precision: u32) -> impl Iterator<Item = LocatedPoint> {
    (0..gap.piece.corner_count() as u32)
        .map(move |corner| point_near(gap.triangle, &gap.piece, &[corner], precision))
}

/// A point inside a piece of the triangle, close to the middle of the given corners.
fn point_near(triangle: u32, piece: &ConvexPiece, corners: &[u32], precision: u32) -> LocatedPoint {
    let mut random = Rng::with_seed(triangle.into());
    let mut weights = Vec::from_iter((0..piece.corner_count()).map(|_| random.u32(64..128)));
    for &corner in corners {
        weights[corner as usize] *= CLOSENESS;
    }
    LocatedPoint::new(piece.sample(&weights, precision), triangle, None)
}

/// A set hashed to 128 bits (a Bloom filter). A subset has no bit that the whole set lacks.
pub(super) fn signature(set: &[u32]) -> u128 {
    let bit = |member: &u32| 1 << (member.wrapping_mul(0x9E37_79B1) >> 25);
    set.iter().fold(0, |bits, member| bits | bit(member))
}

/// Drops each witness whose row includes another's: whoever sees the other sees it too.
pub(super) fn strongest(witnesses: Vec<Witness>) -> Vec<Witness> {
    let rows = || witnesses.iter().map(|witness| &witness.row);
    let signatures: Vec<u128> = rows().map(|row| signature(row)).collect();
    // Each row is filed under its rarest vertex, which any row that includes it has too.
    let vertex_count = rows()
        .filter_map(|row| row.last())
        .max()
        .map_or(0, |&last| last as usize + 1);
    let mut counts = vec![0u32; vertex_count];
    rows()
        .flatten()
        .for_each(|&vertex| counts[vertex as usize] += 1);
    let rarest = |row: &Vec<u32>| {
        row.iter()
            .copied()
            .min_by_key(|&vertex| counts[vertex as usize])
    };
    let entries: Vec<(u32, usize)> = (rows().zip(0..))
        .filter_map(|(row, index)| Some((rarest(row)?, index)))
        .collect();
    let filed = Buckets::new(vertex_count, entries.into_iter());

    let is_strong = |index: usize| {
        let row = &witnesses[index].row;
        let beats = |&rival: &usize| {
            let other = &witnesses[rival].row;
            signatures[rival] & !signatures[index] == 0
                && (other.len(), rival) < (row.len(), index)
                && other.iter().all(|vertex| row.binary_search(vertex).is_ok())
        };
        !row.iter()
            .any(|&vertex| filed.get(vertex).iter().any(beats))
    };
    let indices = (0..witnesses.len()).into_par_iter().with_min_len(8 * BATCH);
    let verdicts: Vec<bool> = indices.map(is_strong).collect();
    let judged = witnesses.into_iter().zip(verdicts);
    judged
        .filter_map(|(witness, is_strong)| is_strong.then_some(witness))
        .collect()
}
