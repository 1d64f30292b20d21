//! A bounded-variable dual simplex method for the re-solves of cutting. Its work follows the size
//! of the cover and not the number of rows, and it takes cuts in bulk.
//!
//! The variables are the columns, followed by one slack for each constraint. Invariant: the basis
//! is dual feasible, so the objective is a lower bound after every pivot, and solving can stop at
//! any.

mod basic;
mod inverse;
mod pivot;
mod tableau;
#[cfg(test)]
mod tests;

use super::pool::Pool;
use super::proof_state::ProofState;
use inverse::Inverse;
use pivot::Scratch;
pub(super) use tableau::Tableau;

/// Smaller numbers are rounding noise.
const ZERO: f64 = 1e-11;
/// Costs fall short of 1 by up to this much, at random, which breaks ties among the many optimal
/// bases and keeps the duals feasible for the true costs.
const PERTURBATION: f64 = 1e-6;
/// An inequality with a slack within this of 0 counts as tight.
const TIGHT: f64 = 1e-5;
/// The most entries of an inverse or a tableau.
const MOST_ENTRIES: usize = 1 << 24;

#[derive(Clone, Copy, PartialEq, Eq, Debug)]
pub(super) enum LpStatus {
    Optimal,
    /// The bound has passed the cutoff, or there is no solution.
    CutOff,
    /// The work limit is reached. The objective is still a bound.
    Paused,
}

pub(super) struct LpConstraint {
    /// Its number in the proof state.
    pub number: u32,
    pub terms: Vec<(u32, f32)>,
    pub at_least: f64,
}

#[derive(Default)]
struct Basis {
    values: Vec<f64>,
    reduced_costs: Vec<f64>,
    /// The squared length of each basic variable's row of the full inverse.
    weights: Vec<f64>,
    /// The place in `basics` of a column, or in `tights` of a slack.
    places: Vec<Option<u32>>,
    basics: Vec<usize>,
    tights: Vec<usize>,
    inverse: Inverse,
    objective: f64,
}

impl Basis {
    fn push_variable(&mut self, value: f64, cost: f64, weight: f64) {
        self.values.push(value);
        self.reduced_costs.push(cost);
        self.weights.push(weight);
        self.places.push(None);
    }
}

#[derive(Default)]
pub(super) struct Simplex {
    constraints: Vec<LpConstraint>,
    /// For each column, the slacks of its constraints, with its coefficients there.
    columns: Vec<Vec<(u32, f32)>>,
    pub pool: Pool,
    basis: Basis,
    scratch: Scratch,
    random: fastrand::Rng,
    pub work: u64,
}

impl Simplex {
    pub fn new(state: &ProofState) -> Self {
        let mut simplex = Self {
            columns: vec![Vec::new(); state.values.len()],
            random: fastrand::Rng::with_seed(1),
            ..Self::default()
        };
        simplex.restart();
        let mut numbers: Vec<u32> = simplex.pool.catch_up(state).collect();
        numbers.sort_by_key(|&number| state.inequalities[number as usize].terms.len());
        numbers.truncate(simplex.most_loose());
        numbers.sort_unstable();
        simplex.impose(state, numbers);
        simplex
    }

    /// Goes back to the basis of slacks, which has no rounding errors.
    pub fn restart(&mut self) {
        self.basis = Basis::default();
        for _ in 0..self.columns.len() {
            let cost = 1.0 - PERTURBATION * self.random.f64();
            self.basis.push_variable(0.0, cost, 1.0);
        }
        self.columns.iter_mut().for_each(Vec::clear);
        for constraint in std::mem::take(&mut self.constraints) {
            self.push(constraint);
        }
    }

    /// Takes in the state's new inequalities, and solves. Those that wait in the pool join it when
    /// they are violated.
    pub fn solve(&mut self, state: &ProofState, cutoff: f64, work_limit: u64) -> LpStatus {
        let end = self.work.saturating_add(work_limit);
        let mut numbers: Vec<u32> = self.pool.catch_up(state).collect();
        loop {
            self.impose(state, numbers);
            let status = self.iterate(cutoff, end);
            if status != LpStatus::Optimal {
                return status;
            }
            let values = &self.basis.values[..self.columns.len()];
            let most = self.most_loose() / 2;
            numbers = (self.pool).violated(state, values, TIGHT, most, &mut self.work);
            self.drop_loosest_rows();
            if numbers.is_empty() {
                return status;
            }
        }
    }

    /// The most loose rows that it keeps.
    fn most_loose(&self) -> usize {
        self.columns.len() / 2 + 128
    }

    /// A cut that needs just one column counts as a row.
    fn drop_loosest_rows(&mut self) {
        let is_row = |constraint: &LpConstraint| constraint.at_least == 1.0;
        let rows = self.slacks().filter(|(constraint, _)| is_row(constraint));
        let mut slacks: Vec<f64> = rows
            .map(|row| row.1)
            .filter(|&slack| slack > TIGHT)
            .collect();
        if slacks.len() > self.most_loose() {
            let (_, &mut most, _) =
                slacks.select_nth_unstable_by(self.most_loose(), f64::total_cmp);
            self.drop_loose(|constraint, slack| slack >= most && is_row(constraint));
        }
    }

    fn impose(&mut self, state: &ProofState, numbers: Vec<u32>) {
        for number in numbers {
            let inequality = &state.inequalities[number as usize];
            let terms = inequality.terms.iter();
            self.push(LpConstraint {
                number,
                terms: terms.map(|&(column, a)| (column, a as f32)).collect(),
                at_least: f64::from(inequality.at_least),
            });
        }
    }

    fn push(&mut self, constraint: LpConstraint) {
        let slack = self.basis.values.len();
        let mut value = -constraint.at_least;
        for &(column, coefficient) in &constraint.terms {
            self.columns[column as usize].push((slack as u32, coefficient));
            value += f64::from(coefficient) * self.basis.values[column as usize];
        }
        self.constraints.push(constraint);
        let weight = self.load_row(slack);
        self.basis.push_variable(value, 0.0, weight);
    }

    /// Drops the constraints that are not tight and that `unwanted` picks, given their slacks.
    pub fn drop_loose(&mut self, unwanted: impl Fn(&LpConstraint, f64) -> bool) {
        let width = self.columns.len();
        let basis = &mut self.basis;
        self.columns.iter_mut().for_each(Vec::clear);
        for (old, constraint) in (width..).zip(std::mem::take(&mut self.constraints)) {
            if basis.places[old].is_none() && unwanted(&constraint, basis.values[old]) {
                continue;
            }
            let new = width + self.constraints.len();
            basis.values[new] = basis.values[old];
            basis.reduced_costs[new] = basis.reduced_costs[old];
            basis.weights[new] = basis.weights[old];
            basis.places[new] = basis.places[old];
            if let Some(place) = basis.places[new] {
                basis.tights[place as usize] = new;
            }
            for &(column, coefficient) in &constraint.terms {
                self.columns[column as usize].push((new as u32, coefficient));
            }
            self.work += constraint.terms.len() as u64;
            self.constraints.push(constraint);
        }
        let count = width + self.constraints.len();
        basis.values.truncate(count);
        basis.reduced_costs.truncate(count);
        basis.weights.truncate(count);
        basis.places.truncate(count);
    }

    pub fn is_too_large(&self) -> bool {
        self.basis.basics.len().pow(2) > MOST_ENTRIES
    }

    pub fn has_room_for_tableau(&self) -> bool {
        self.basis.basics.len() * self.columns.len() <= MOST_ENTRIES
    }

    pub fn objective(&self) -> f64 {
        self.basis.objective
    }

    pub fn values(&self) -> &[f64] {
        &self.basis.values[..self.columns.len()]
    }

    pub fn slacks(&self) -> impl Iterator<Item = (&LpConstraint, f64)> {
        let slacks = self.basis.values[self.columns.len()..].iter().copied();
        self.constraints.iter().zip(slacks)
    }

    /// The positive duals, by the numbers of their inequalities.
    pub fn duals(&self) -> Vec<(u32, f64)> {
        let duals = self.basis.reduced_costs[self.columns.len()..].iter();
        let duals = self.constraints.iter().zip(duals);
        let positive = duals.filter(|(_, dual)| **dual > ZERO);
        positive.map(|(row, &dual)| (row.number, dual)).collect()
    }
}
