//! Depth-first branch and bound, with reduced-cost fixing, for a cover below `target`. When a case
//! is refuted, so are its images under the symmetries of the case around it.
//!
//! Invariant: the steps so far refute every closed case, and lead to the current proof state.

use certigame_encodings::cover::ProofStep;

use super::branching::{Brancher, Split};
use super::group::Group;
use super::matrix::Matrix;
use super::partial_proof::{Cut, PartialProof};
use super::proof_state::{ProofState, exact_sum};
use super::rounding;
use super::simplex::{LpStatus, Simplex, Tableau};

/// By how much a floating-point bound must pass a whole number to be worth making exact.
pub(super) const MARGIN: f64 = 1e-3;
/// The most terms in one tree's steps: more would not fit in a certificate.
const MOST_TERMS: usize = 12_000_000;
/// The most words in all saved tableaux. Deeper cases go back to the root's basis.
const MOST_SAVED: u64 = 1 << 24;
const MOST_RESTARTS: u32 = 100;
/// The pivots of one visit.
const PIVOTS: u32 = 64;
/// A case is split once no inequality is violated by more than this. Until then, at most so many
/// join its tableau at a time.
const VIOLATED: f64 = 0.02;
const MOST_IMPOSED: usize = 32;

pub(super) enum TreeOutcome {
    Cover(Vec<u32>),
    Refuted,
    GaveUp,
}

#[derive(Default)]
pub(super) struct BranchTree {
    target: usize,
    state: ProofState,
    steps: Vec<ProofStep>,
    terms: usize,
    tableau: Tableau,
    /// The tableaux of the other sides of the outermost open cases.
    saved: Vec<Tableau>,
    /// The groups of the root and of the outermost open cases, as far as they are not trivial.
    groups: Vec<Group>,
    /// It stays below half of all work.
    work_on_groups: u64,
    brancher: Brancher,
    restarts: u32,
    /// The work from which a fractional cover is rounded again.
    next_rounding: u64,
}

impl BranchTree {
    pub fn new(root: &ProofState, simplex: &mut Simplex, group: &Group, target: usize) -> Self {
        let mut state = root.clone();
        state.aim_at(target);
        Self {
            target,
            state,
            tableau: Tableau::new(simplex),
            groups: Vec::from_iter((!group.is_trivial()).then(|| group.clone())),
            ..Self::default()
        }
    }

    /// Returns the proof of a refuted tree. It starts again for one column more, and keeps what was
    /// learnt about branching.
    pub fn replant(
        &mut self,
        root: &ProofState,
        simplex: &mut Simplex,
        group: &Group,
        cuts: &[Cut],
    ) -> PartialProof {
        let old = std::mem::replace(self, Self::new(root, simplex, group, self.target + 1));
        self.brancher = old.brancher;
        PartialProof {
            bound: old.target,
            symmetries: old.state.symmetries,
            cuts: cuts.to_vec(),
            steps: old.steps,
        }
    }

    /// Makes a few pivots. Once the current case's relaxation is solved, closes the case or splits
    /// it. The `simplex` stays at the root, and counts the work.
    pub fn visit(&mut self, matrix: &Matrix, simplex: &mut Simplex) -> Option<TreeOutcome> {
        if self.terms > MOST_TERMS || self.restarts > MOST_RESTARTS {
            return Some(TreeOutcome::GaveUp);
        }
        let cutoff = self.target as f64 - 1.0 + MARGIN;
        match self.tableau.solve(cutoff, PIVOTS, &mut simplex.work) {
            LpStatus::Paused => None,
            LpStatus::CutOff => self.close(simplex),
            LpStatus::Optimal if self.impose_violated(simplex) => None,
            LpStatus::Optimal => self.split(matrix, simplex, cutoff),
        }
    }

    /// Returns whether the solution violated any inequality of the pool.
    fn impose_violated(&mut self, simplex: &mut Simplex) -> bool {
        let (pool, work) = (&simplex.pool, &mut simplex.work);
        let numbers = pool.violated(
            &self.state,
            self.tableau.values(),
            VIOLATED,
            MOST_IMPOSED,
            work,
        );
        for &number in &numbers {
            (self.tableau).impose(number, &self.state.inequalities[number as usize], work);
        }
        !numbers.is_empty()
    }

    /// Takes in the fixed columns, and the inequalities from number `first` on.
    fn catch_up(&mut self, first: usize, work: &mut u64) {
        self.tableau.fix(|column| self.state.values[column], work);
        for (number, inequality) in (0..).zip(&self.state.inequalities).skip(first) {
            let is_free = |term: &(u32, i32)| self.state.values[term.0 as usize].is_none();
            if inequality.terms.iter().any(is_free) {
                self.tableau.impose(number, inequality, work);
            }
        }
        self.tableau.shrink(work);
    }

    fn close(&mut self, simplex: &mut Simplex) -> Option<TreeOutcome> {
        let Some(sum) = exact_sum(&self.state, &self.tableau.duals(), 0.0) else {
            return self.restart(simplex);
        };
        let depth = self.state.depth();
        self.take(ProofStep::Refute(sum), simplex);
        if depth == 0 {
            return Some(TreeOutcome::Refuted);
        }
        let first = self.state.inequalities.len();
        self.groups.truncate(depth);
        let group = self.groups.get(depth - 1);
        for image in group.map_or(Vec::new(), |group| group.spread(&self.state)) {
            self.take(image, simplex);
        }
        let saved = (self.saved.len() == depth).then(|| self.saved.pop());
        self.tableau = saved.flatten().unwrap_or_else(|| Tableau::new(simplex));
        self.catch_up(first, &mut simplex.work);
        None
    }

    fn split(
        &mut self,
        matrix: &Matrix,
        simplex: &mut Simplex,
        cutoff: f64,
    ) -> Option<TreeOutcome> {
        let values = self.tableau.values();
        let is_whole = values.iter().all(|value| value.min(1.0 - value) < 0.01);
        if is_whole || simplex.work >= self.next_rounding {
            simplex.work += matrix.entries();
            self.next_rounding = simplex.work + 100 * matrix.entries();
            let cover = rounding::round(matrix, values);
            if cover.len() < self.target {
                return Some(TreeOutcome::Cover(cover));
            }
        }
        self.fix_by_reduced_cost(simplex, cutoff);
        let depth = self.state.depth();
        let group = self.groups.get(depth);
        let (state, tableau, work) = (&self.state, &self.tableau, &mut simplex.work);
        let Some(Split {
            assumption,
            cases: [first, second],
        }) = (self.brancher).choose(matrix, state, group, tableau, cutoff, work)
        else {
            return self.restart(simplex);
        };
        if self.saved.len() == depth && depth as u64 * self.tableau.size() < MOST_SAVED {
            self.saved.push(second);
        }
        self.tableau = first;
        self.take(ProofStep::Assume(assumption), simplex);
        if self.groups.len() > depth && 2 * self.work_on_groups < simplex.work {
            let before = simplex.work;
            let group = Group::of_case(matrix, &mut self.state, &mut simplex.work);
            self.work_on_groups += simplex.work - before;
            self.groups.extend((!group.is_trivial()).then_some(group));
        }
        self.catch_up(usize::MAX, &mut simplex.work);
        None
    }

    /// Fixes the columns whose reduced cost alone passes the cutoff, if that is worth a step.
    fn fix_by_reduced_cost(&mut self, simplex: &mut Simplex, cutoff: f64) {
        let gap = cutoff - self.tableau.objective();
        let free = self.tableau.reduced_costs();
        let costly = free.clone().filter(|&cost| cost > 1.02 * gap + 0.01);
        if costly.count() <= free.count() / 20 {
            return;
        }
        if let Some(sum) = exact_sum(&self.state, &self.tableau.duals(), 1.02 * gap + 0.005) {
            self.take(ProofStep::Fix(sum), simplex);
            self.catch_up(usize::MAX, &mut simplex.work);
        }
    }

    fn take(&mut self, step: ProofStep, simplex: &mut Simplex) {
        self.state.follow(&step);
        let terms = match &step {
            ProofStep::Cut { sum, .. } | ProofStep::Fix(sum) | ProofStep::Refute(sum) => sum.len(),
            ProofStep::Assume(inequality) => inequality.terms.len(),
            ProofStep::Image { .. } => 0,
        };
        self.terms += terms + 4;
        simplex.work += (100 * terms + 10 * self.state.values.len()) as u64;
        self.steps.push(step);
    }

    /// Solves again from the root's basis, when exact arithmetic does not confirm a result.
    fn restart(&mut self, simplex: &mut Simplex) -> Option<TreeOutcome> {
        self.restarts += 1;
        self.tableau = Tableau::new(simplex);
        self.catch_up(usize::MAX, &mut simplex.work);
        None
    }
}
