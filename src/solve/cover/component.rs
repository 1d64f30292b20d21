//! One component. Invariant: `cover` covers all its rows, and `lower` proves its bound.

use super::branch_and_cut::{BranchAndCut, keep_smaller};
use super::local::LocalSearch;
use super::matrix::Matrix;
use super::partial_proof::PartialProof;
use super::proof_state::ProofState;
use super::reduce::Submatrix;
use super::tree::MARGIN;
use super::{greedy, model};
use crate::support::context::Context;

/// The local search's work on a new component, for each entry.
const FIRST_SEARCH: u64 = 100;
/// The fruitless work, for each entry and in all, after which the local search gets a smaller share.
const FRUITLESS_WORK: u64 = 30_000;
const MOST_FRUITLESS_WORK: u64 = 1 << 31;
/// The prover's work after which a component is hard enough for symmetries and local bounds.
const PLAIN_WORK: u64 = 1 << 28;
/// The work between two readings of the clock.
const LONGEST_SLICE: u64 = 1 << 25;
/// Less work than this is not worth waking another thread for.
const SHORTEST_TASK: u64 = 1 << 20;
/// The most entries for which the root relaxation goes to the general solver, which cannot be
/// stopped by counted work.
const SMALL: u64 = 300;

pub(super) struct Component {
    pub submatrix: Submatrix,
    pub matrix: Matrix,
    pub cover: Vec<u32>,
    pub lower: PartialProof,
    local: Option<Box<LocalSearch>>,
    prover: Option<Box<BranchAndCut>>,
    slice: u64,
    /// The local search's work since it last found a smaller cover.
    fruitless: u64,
}

impl Component {
    /// Finds a good cover near `start`, which is in the whole problem's numbering.
    pub fn new(whole: &Matrix, submatrix: Submatrix, start: &[bool]) -> Self {
        let matrix = submatrix.matrix(whole);
        let mut chosen: Vec<u32> = (0..submatrix.columns.len() as u32).collect();
        chosen.retain(|&place| start[submatrix.columns[place as usize] as usize]);
        let work = FIRST_SEARCH * matrix.entries();
        let mut component = Self {
            cover: greedy::complete(&matrix, &chosen),
            lower: PartialProof::from_disjoint_rows(&greedy::disjoint_rows(&matrix)),
            submatrix,
            matrix,
            local: None,
            prover: None,
            slice: (4 * work).min(LONGEST_SLICE),
            fruitless: 0,
        };
        if component.is_open() {
            component.search(work.min(8 * LONGEST_SLICE));
        }
        component
    }

    pub fn is_open(&self) -> bool {
        self.lower.bound < self.cover.len()
    }

    /// Works on the cover alone for about `work_limit`, and returns the work done.
    pub fn search(&mut self, work_limit: u64) -> u64 {
        let start = || Box::new(LocalSearch::new(&self.matrix, &self.cover));
        let local = self.local.get_or_insert_with(start);
        local.run(&self.matrix, &mut self.cover, self.lower.bound, work_limit)
    }

    /// Works on both bounds for about `work_limit`, and returns the work done.
    pub fn advance(&mut self, work_limit: u64, context: &Context) -> u64 {
        let mut spent = 0;
        if self.prover.is_none() && self.matrix.entries() <= SMALL {
            self.bound_by_packing();
        }
        while self.is_open() && spent < work_limit && !context.out_of_time() {
            spent += self.run_slice(self.slice.min(work_limit - spent));
            self.slice = (2 * self.slice).min(LONGEST_SLICE);
        }
        if !self.is_open() {
            (self.local, self.prover) = (None, None);
        }
        spent
    }

    fn bound_by_packing(&mut self) {
        let weights = model::packing(&self.matrix).unwrap_or_default();
        let bound = (weights.iter().sum::<f64>() - MARGIN).ceil() as usize;
        if bound > self.lower.bound {
            let mut state = ProofState::new(&self.matrix.rows, self.matrix.columns.len());
            let duals: Vec<(u32, f64)> = (1..).zip(weights).collect();
            self.lower.raise(bound, &mut state, &[], &duals);
        }
    }

    /// The prover and the local search hear of each other's results only between slices, so that
    /// the number of threads makes no difference.
    fn run_slice(&mut self, slice: u64) -> u64 {
        let matrix = &self.matrix;
        let prover =
            (self.prover).get_or_insert_with(|| Box::new(BranchAndCut::new(matrix, PLAIN_WORK)));
        let is_stale = self.fruitless
            > (FRUITLESS_WORK * matrix.entries()).min(MOST_FRUITLESS_WORK)
            && !prover.gave_up;
        let local_slice = slice.div_ceil(if is_stale { 16 } else { 2 });
        let (before, bound) = (self.cover.len(), self.lower.bound);
        let mut found = self.cover.clone();
        let is_shared = slice >= SHORTEST_TASK || prover.gave_up;
        let mut prove = || prover.run(matrix, &mut self.lower, &mut self.cover, slice);
        let (proving, searching) = match &mut self.local {
            Some(local) if is_shared => {
                rayon::join(prove, || local.run(matrix, &mut found, bound, local_slice))
            }
            _ => (prove(), 0),
        };
        self.fruitless += searching;
        if found.len() < before {
            self.fruitless = 0;
        }
        if self.cover.len() < found.len() && self.is_open() {
            self.local = Some(Box::new(LocalSearch::new(matrix, &self.cover)));
        }
        keep_smaller(&mut self.cover, found);
        proving + searching
    }
}
