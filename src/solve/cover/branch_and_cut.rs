//! Raises a component's lower bound by branch and cut: the linear relaxation, rounds of cuts at the
//! root, and then one tree for each further column. A component that resists goes back to the root
//! once, for symmetries and local bounds.
//!
//! Invariant: floating point only guides. A bound counts once an exact integer sum confirms it.

use certigame_encodings::cover::{Inequality, ProofStep};

use super::group::Group;
use super::local_bounds::LocalBounds;
use super::matrix::Matrix;
use super::partial_proof::{Cut, PartialProof};
use super::proof_state::ProofState;
use super::simplex::{LpStatus, Simplex};
use super::tree::{BranchTree, MARGIN, TreeOutcome};
use super::{rounding, zero_half};

const MOST_ROUNDS: usize = 200;
/// Cutting ends when a round gains, on average, less than this share of the way to the next bound.
const LEAST_GAIN: f64 = 0.0125;
/// A shorter way counts as this long, since a small tree covers it sooner than the last cuts do.
const SHORT_WAY: f64 = 0.6;
/// So many images of one local bound change the relaxation enough to end the round.
const MANY_IMAGES: usize = 16;

#[derive(Default)]
pub(super) struct BranchAndCut {
    /// The rows and cuts that hold in every case.
    state: ProofState,
    cuts: Vec<Cut>,
    simplex: Simplex,
    /// The work after which it looks for `group` and `local_bounds`, if it is still to do so.
    patience: Option<u64>,
    group: Group,
    local_bounds: Option<LocalBounds>,
    /// The relaxation's value after each round of {0, ½} cuts.
    objectives: Vec<f64>,
    tree: Option<BranchTree>,
    random: fastrand::Rng,
    pub gave_up: bool,
}

impl BranchAndCut {
    pub fn new(matrix: &Matrix, patience: u64) -> Self {
        Self {
            patience: Some(patience),
            ..Self::plain(ProofState::new(&matrix.rows, matrix.columns.len()))
        }
    }

    /// A prover with no symmetries or local bounds. The state starts with the matrix's rows.
    pub fn plain(state: ProofState) -> Self {
        Self {
            simplex: Simplex::new(&state),
            state,
            random: fastrand::Rng::with_seed(1),
            ..Self::default()
        }
    }

    /// Improves `lower`, and `cover` on the way, until they meet. Returns the work done.
    pub fn run(
        &mut self,
        matrix: &Matrix,
        lower: &mut PartialProof,
        cover: &mut Vec<u32>,
        limit: u64,
    ) -> u64 {
        let start = self.simplex.work;
        while lower.bound < cover.len() && !self.gave_up && self.simplex.work - start < limit {
            if (self.patience.take_if(|work| self.simplex.work >= *work)).is_some() {
                self.start_thoroughly(matrix);
            }
            let left = limit.saturating_sub(self.simplex.work - start);
            let Some(tree) = &mut self.tree else {
                match self
                    .local_bounds
                    .as_mut()
                    .filter(|local| local.is_in_round())
                {
                    Some(local) => {
                        let found = local.advance(matrix, &self.state, &mut self.simplex, left);
                        found
                            .into_iter()
                            .for_each(|found| self.add_local_bound(found));
                    }
                    None => self.cut(matrix, lower, cover, left),
                }
                continue;
            };
            match tree.visit(matrix, &mut self.simplex) {
                None => {}
                Some(TreeOutcome::Cover(found)) => keep_smaller(cover, found),
                Some(TreeOutcome::GaveUp) => self.gave_up = true,
                Some(TreeOutcome::Refuted) => {
                    *lower = tree.replant(&self.state, &mut self.simplex, &self.group, &self.cuts);
                }
            }
        }
        self.simplex.work - start
    }

    /// Goes back to the root, and keeps its cuts.
    fn start_thoroughly(&mut self, matrix: &Matrix) {
        self.tree = None;
        self.objectives.clear();
        let group = Group::of_case(matrix, &mut self.state, &mut self.simplex.work);
        if group.is_far_reaching(&self.state) {
            self.group = group;
        }
        self.local_bounds = Some(LocalBounds::new());
    }

    fn add_local_bound(&mut self, (bound, cut): (Inequality, Cut)) {
        self.state.inequalities.push(bound);
        self.cuts.push(cut);
        let images = self.group.spread(&self.state);
        if let (Some(local), MANY_IMAGES..) = (&mut self.local_bounds, images.len()) {
            local.end_round();
        }
        for image in images {
            self.state.follow(&image);
            self.cuts.push([image].into());
        }
    }

    /// Solves the relaxation, and starts the next round of cuts or the first tree.
    fn cut(&mut self, matrix: &Matrix, lower: &mut PartialProof, cover: &mut Vec<u32>, limit: u64) {
        let cutoff = cover.len() as f64 - 1.0 + MARGIN;
        let status = self.simplex.solve(&self.state, cutoff, limit);
        let objective = self.simplex.objective();
        let bound = (objective - MARGIN / 2.0).ceil() as usize;
        if bound > lower.bound {
            lower.raise(bound, &mut self.state, &self.cuts, &self.simplex.duals());
        }
        self.gave_up = self.simplex.is_too_large();
        if status == LpStatus::Paused || lower.bound == cover.len() {
            return;
        }
        if status == LpStatus::CutOff {
            // The exact sum fell short of the bound, so rounding errors have built up.
            self.gave_up |= self.objectives.len() > MOST_ROUNDS;
            self.objectives.push(0.0);
            return self.simplex.restart();
        }
        keep_smaller(cover, rounding::round(matrix, self.simplex.values()));
        self.simplex.work += 2 * matrix.entries();
        if lower.bound == cover.len() {
            return;
        }
        self.drop_loose_roundings();
        let values = || self.group.average(&self.state, self.simplex.values());
        let local = self.local_bounds.as_mut();
        if local.is_some_and(|local| local.begin_round(matrix, values(), cutoff)) {
            return;
        }
        self.local_bounds = None;
        self.objectives.push(objective);
        if self.has_stalled(lower.bound) {
            keep_smaller(cover, rounding::complete(matrix, self.simplex.values()));
            self.gave_up |= !self.simplex.has_room_for_tableau();
            let (simplex, target) = (&mut self.simplex, lower.bound + 1);
            let plant = || BranchTree::new(&self.state, simplex, &self.group, target);
            self.tree = (!self.gave_up).then(plant);
            return;
        }
        let wanted = 10 + lower.bound / 4;
        let cuts = zero_half::separate(&mut self.simplex, &self.state, wanted, &mut self.random);
        for cut in cuts {
            self.state.follow(&cut);
            self.cuts.push([cut].into());
        }
    }

    /// Local bounds stay, since they cost far more to find again.
    fn drop_loose_roundings(&mut self) {
        let first = self.state.inequalities.len() - self.cuts.len();
        let is_rounding = |cut: usize| matches!(self.cuts[cut][..], [ProofStep::Cut { .. }]);
        (self.simplex).drop_loose(|constraint, _| {
            (constraint.number as usize)
                .checked_sub(first)
                .is_some_and(is_rounding)
        });
    }

    /// Whether the last rounds of cuts have come too little nearer to the next bound.
    fn has_stalled(&self, bound: usize) -> bool {
        let rounds = (self.objectives.len() / 5).max(4);
        let mut latest = self.objectives.iter().rev();
        let (Some(now), Some(before)) = (latest.next(), latest.nth(rounds - 1)) else {
            return false;
        };
        let (gain, missing) = ((now - before) / rounds as f64, bound as f64 - now);
        self.objectives.len() > MOST_ROUNDS || gain < LEAST_GAIN * missing.max(SHORT_WAY)
    }
}

pub(super) fn keep_smaller(best: &mut Vec<u32>, cover: Vec<u32>) {
    if cover.len() < best.len() {
        *best = cover;
    }
}
