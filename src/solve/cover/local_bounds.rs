//! Local bounds as cuts. If some rows alone need k columns, then every cover has k of the columns
//! in those rows. The proof assumes fewer, and refutes that with a prover of its own.
//!
//! Clusters share columns, as rooms do through their doors. The relaxation shares them out.

use certigame_encodings::cover::{Inequality, ProofStep};
use rustc_hash::{FxHashMap, FxHashSet};

use super::branch_and_cut::BranchAndCut;
use super::cluster::{self, Cluster, LEAST_EXCESS};
use super::greedy;
use super::local::LocalSearch;
use super::matrix::Matrix;
use super::partial_proof::{Cut, PartialProof};
use super::proof_state::{ProofState, count_of};
use super::simplex::Simplex;

const FIRST_SHARE: f64 = 12.0;
/// The most work on the proof of one bound.
const MOST_WORK: u64 = 1 << 27;
/// The local search's work, for each entry, on a cluster that is about to be proved.
const SEARCH: u64 = 400;
/// A round stalls if it gains less than this share of the way to the best cover.
const LEAST_GAIN: f64 = 0.1;
/// No cluster grows from a row that has been in this many of the round.
const MOST_VISITS: u32 = 2;
/// Where fewer than one cluster in so many gives a bound, little is like a room.
const CLUSTERS_PER_BOUND: u32 = 32;

pub(super) struct LocalBounds {
    /// The rows that clusters are still to grow from in this round.
    seeds: Vec<u32>,
    /// How many clusters of this round each row has been in.
    visits: Vec<u32>,
    /// The fractional cover that this round cuts off.
    values: Vec<f64>,
    attempt: Option<Attempt>,
    /// The sorted rows of each cluster that went to a prover.
    tried: FxHashSet<Vec<u32>>,
    /// The most of the fractional cover in a cluster. It falls when one proves too hard, and rises
    /// when a round stalls.
    most_share: f64,
    /// The relaxation before this round, and whether the round before raised it. Only then is a
    /// stalled round followed by one with larger clusters.
    objective: f64,
    has_gained: bool,
    /// How many more clusters may be grown.
    chances: u32,
    random: fastrand::Rng,
}

/// The proof of one cluster's bound, in progress.
struct Attempt {
    cluster: Cluster,
    /// The component's numbers for the cluster's rows, and then for the cuts that lie within it.
    premises: Vec<u32>,
    prover: Box<BranchAndCut>,
    lower: PartialProof,
    work: u64,
}

impl LocalBounds {
    pub fn new() -> Self {
        Self {
            seeds: Vec::new(),
            visits: Vec::new(),
            values: Vec::new(),
            attempt: None,
            tried: FxHashSet::default(),
            most_share: FIRST_SHARE,
            objective: f64::NEG_INFINITY,
            has_gained: false,
            chances: CLUSTERS_PER_BOUND,
            random: fastrand::Rng::with_seed(1),
        }
    }

    /// Returns false if another round is unlikely to bring the total of `values` nearer to `goal`.
    pub fn begin_round(&mut self, matrix: &Matrix, values: Vec<f64>, goal: f64) -> bool {
        let objective = values.iter().sum::<f64>();
        self.values = values;
        let gain = objective - std::mem::replace(&mut self.objective, objective);
        if gain > LEAST_GAIN * (goal - objective) {
            self.has_gained = gain.is_finite();
        } else if std::mem::take(&mut self.has_gained) {
            self.most_share *= 2.0;
        } else {
            return false;
        }
        self.seeds = (0..matrix.rows.len() as u32).collect();
        self.seeds.sort_by_cached_key(|_| self.random.u32(..));
        self.visits = vec![0; matrix.rows.len()];
        true
    }

    pub fn end_round(&mut self) {
        self.seeds.clear();
    }

    pub fn is_in_round(&self) -> bool {
        self.attempt.is_some() || !self.seeds.is_empty()
    }

    /// Grows one cluster, or works on its proof for about `limit`. Returns a bound that the
    /// simplex's solution violates, and the steps that would add it to `state` next.
    pub fn advance(
        &mut self,
        matrix: &Matrix,
        state: &ProofState,
        simplex: &mut Simplex,
        limit: u64,
    ) -> Option<(Inequality, Cut)> {
        let Some(attempt) = &mut self.attempt else {
            let cluster = self.next_cluster(matrix, state, simplex)?;
            self.attempt = Some(Attempt::new(cluster, state, simplex));
            return None;
        };
        let Cluster {
            matrix,
            cover,
            share,
            ..
        } = &mut attempt.cluster;
        let work = attempt
            .prover
            .run(matrix, &mut attempt.lower, cover, limit.min(MOST_WORK / 64));
        attempt.work += work;
        simplex.work += work;
        let is_wanted = |bound: usize| bound as f64 > *share + LEAST_EXCESS;
        if attempt.lower.bound < cover.len() && is_wanted(cover.len()) {
            if attempt.work < MOST_WORK && !attempt.prover.gave_up {
                return None;
            }
            self.most_share = self.most_share.min(0.9 * *share);
        }
        let is_violated = is_wanted(attempt.lower.bound);
        let attempt = self.attempt.take().filter(|_| is_violated)?;
        self.chances += CLUSTERS_PER_BOUND;
        Some(attempt.into_cut(state.inequalities.len() as u32))
    }

    fn next_cluster(
        &mut self,
        matrix: &Matrix,
        state: &ProofState,
        simplex: &mut Simplex,
    ) -> Option<Cluster> {
        let seed = self.seeds.pop()?;
        if self.visits[seed as usize] >= MOST_VISITS {
            return None;
        }
        if self.chances == 0 {
            self.end_round();
            return None;
        }
        self.chances -= 1;
        let values = &self.values;
        // A heavy tare keeps a cluster compact, and a light one lets it follow the solution.
        let tare =
            self.objective / values.len() as f64 * 2.0 / f64::from(1 << self.random.u32(..6));
        let mut work = 0;
        let mut cluster = cluster::grow(matrix, values, seed, tare, self.most_share, &mut work);
        let near = if cluster.cover.is_empty() {
            cluster.rows.len() / 2
        } else {
            cluster.rows.len()
        };
        cluster.rows[..near]
            .iter()
            .for_each(|&row| self.visits[row as usize] += 1);
        simplex.work += work;
        let mut rows = cluster.rows.clone();
        rows.sort_unstable();
        if cluster.cover.is_empty() || self.tried.contains(&rows) {
            return None;
        }
        let mut columns = cluster.columns.clone();
        let Cluster {
            matrix,
            cover,
            share,
            ..
        } = &mut cluster;
        let enough = (*share + LEAST_EXCESS) as usize;
        let mut search = LocalSearch::new(matrix, cover);
        simplex.work += search.run(matrix, cover, enough.max(1), SEARCH * matrix.entries());
        columns.sort_unstable();
        let bound = count_of(&columns, 1, cover.len() as i32);
        simplex.work += state.inequalities.len() as u64;
        (cover.len() > enough && !state.inequalities.contains(&bound) && self.tried.insert(rows))
            .then_some(cluster)
    }
}

impl Attempt {
    fn new(cluster: Cluster, state: &ProofState, simplex: &mut Simplex) -> Self {
        let matrix = &cluster.matrix;
        let mut own = ProofState::new(&matrix.rows, matrix.columns.len());
        let mut premises: Vec<u32> = cluster.rows.iter().map(|row| row + 1).collect();
        let rows: FxHashSet<u32> = premises.iter().copied().collect();
        let places: FxHashMap<u32, u32> = cluster.columns.iter().copied().zip(0..).collect();
        let numbers = simplex.slacks().map(|(constraint, _)| constraint.number);
        for number in numbers.filter(|number| !rows.contains(number)) {
            let Inequality { terms, at_least } = &state.inequalities[number as usize];
            let placed = terms
                .iter()
                .map(|(column, a)| Some((*places.get(column)?, *a)));
            if let Some(terms) = placed.collect() {
                let at_least = *at_least;
                own.inequalities.push(Inequality { terms, at_least });
                premises.push(number);
            }
        }
        simplex.work += 20 * (state.inequalities.len() as u64 + matrix.entries());
        Self {
            lower: PartialProof::from_disjoint_rows(&greedy::disjoint_rows(matrix)),
            prover: Box::new(BranchAndCut::plain(own)),
            cluster,
            premises,
            work: 0,
        }
    }

    /// The assumption takes the number `next`, and plays the part of the cluster's inequality 0.
    fn into_cut(mut self, next: u32) -> (Inequality, Cut) {
        self.premises.insert(0, next);
        let steps = (self.lower).renumbered(self.premises, next + 1, &self.cluster.columns);
        let (mut columns, bound) = (self.cluster.columns, self.lower.bound as i32);
        columns.sort_unstable();
        let too_few = ProofStep::Assume(count_of(&columns, -1, 1 - bound));
        let cut = std::iter::once(too_few).chain(steps).collect();
        (count_of(&columns, 1, bound), cut)
    }
}
