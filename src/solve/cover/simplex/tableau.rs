//! The dual simplex method on a dense tableau, for the cases of a tree.
//!
//! Deep in a tree most columns are fixed and most inequalities are loose. Without those the tableau
//! is small, and a pivot is one pass over contiguous memory. Copies share their unchanged rows.
//!
//! Invariant: each variable outside the basis is at 0, and costs nothing or more to raise.

use certigame_encodings::cover::Inequality;

use super::basic::{Basic, Variable};
use super::inverse::add_multiple;
use super::pivot::{DUAL_TOLERANCE, SMALLEST_PIVOT};
use super::{LpStatus, Simplex, ZERO};

/// How far a value may lie outside its bounds. The last pivots to the true optimum gain little.
pub(super) const PRIMAL_TOLERANCE: f64 = 0.005;
/// The cost of a fixed column, which keeps it out of the basis.
const FIXED: f64 = f64::INFINITY;
/// An inequality with this much slack is unlikely to be violated in the next few pivots.
const LOOSE: f64 = 0.2;

#[derive(Clone, Default)]
pub(in crate::solve::cover) struct Tableau {
    basics: Vec<Basic>,
    /// The variables outside the basis, and their reduced costs.
    others: Vec<Variable>,
    costs: Vec<f64>,
    /// The value of every column, including those that have been left out.
    values: Vec<f64>,
    objective: f64,
    /// An inequality that cannot be met, with its dual.
    unmet: Option<(u32, f64)>,
}

impl Tableau {
    /// The simplex's basis, with none of its loose constraints.
    pub fn new(simplex: &mut Simplex) -> Self {
        let (basis, width) = (&simplex.basis, simplex.columns.len());
        let outside = (0..width).filter(|&column| basis.places[column].is_none());
        let outside: Vec<usize> = outside.chain(basis.tights.iter().copied()).collect();
        let sign = |&variable: &usize| 1.0 - 2.0 * basis.values[variable];
        let signs: Vec<f64> = outside.iter().map(sign).collect();
        let name = |&variable: &usize| match variable.checked_sub(width) {
            Some(index) => Variable::Slack(simplex.constraints[index].number),
            None if sign(&variable) < 0.0 => Variable::Complement(variable as u32),
            None => Variable::Column(variable as u32),
        };
        let cost = |variable: &usize| sign(variable) * basis.reduced_costs[*variable];
        let mut tableau = Self {
            others: outside.iter().map(name).collect(),
            costs: outside.iter().map(cost).collect(),
            values: simplex.values().to_vec(),
            objective: basis.objective,
            ..Self::default()
        };
        let mut places = vec![0; basis.values.len()];
        (outside.iter().zip(0..)).for_each(|(&variable, place)| places[variable] = place);
        for column in basis.basics.clone() {
            let mut rates = tableau.zeros();
            for &(variable, rate) in simplex.rates_of(column) {
                rates[places[variable]] = signs[places[variable]] * rate;
            }
            let (variable, value) = (Variable::Column(column as u32), tableau.values[column]);
            tableau.basics.push(Basic::new(variable, value, &rates));
        }
        simplex.work += tableau.size();
        tableau
    }

    fn zeros(&self) -> Vec<f64> {
        vec![0.0; self.others.len()]
    }

    /// About how many machine words it takes.
    pub fn size(&self) -> u64 {
        ((self.basics.len() + 2) * self.others.len() + self.values.len()) as u64
    }

    pub fn objective(&self) -> f64 {
        self.objective
    }

    pub fn values(&self) -> &[f64] {
        &self.values
    }

    /// Those of the columns that are free and outside the basis.
    pub fn reduced_costs(&self) -> impl Iterator<Item = f64> + Clone {
        let costs = self.others.iter().zip(self.costs.iter().copied());
        costs.filter_map(|(other, cost)| other.column().and((cost != FIXED).then_some(cost)))
    }

    /// The positive duals, by the numbers of their inequalities.
    pub fn duals(&self) -> Vec<(u32, f64)> {
        let dual = |(variable, &cost): (&Variable, &f64)| match *variable {
            Variable::Slack(number) if cost > ZERO => Some((number, cost)),
            _ => None,
        };
        let duals = self.others.iter().zip(&self.costs).filter_map(dual);
        duals.chain(self.unmet).collect()
    }

    /// Fixes each column for which `value_of` gives a value.
    pub fn fix(&mut self, value_of: impl Fn(usize) -> Option<bool>, work: &mut u64) {
        let is_raised = |variable: Variable| {
            let (column, at_zero) = variable.column()?;
            Some(value_of(column)? != at_zero)
        };
        for basic in &mut self.basics {
            if let Some(value) = is_raised(basic.variable).map(f64::from) {
                basic.bounds = (value, value);
            }
        }
        for (place, (other, cost)) in self.others.iter_mut().zip(&mut self.costs).enumerate() {
            let Some(is_raised) = is_raised(*other).filter(|_| *cost != FIXED) else {
                continue;
            };
            if is_raised {
                for basic in &mut self.basics {
                    basic.value += basic.rates[place];
                }
                self.objective += *cost;
                *other = other.flipped();
            }
            *cost = FIXED;
        }
        *work += 10 * (self.basics.len() + self.others.len()) as u64;
        self.read_values();
    }

    pub fn impose(&mut self, number: u32, inequality: &Inequality, work: &mut u64) {
        let mut coefficients = vec![0.0; self.values.len()];
        let mut value = -f64::from(inequality.at_least);
        for &(column, coefficient) in &inequality.terms {
            coefficients[column as usize] = f64::from(coefficient);
            value += f64::from(coefficient) * self.values[column as usize];
        }
        let mut rates = self.zeros();
        for (rate, other) in rates.iter_mut().zip(&self.others) {
            *rate = other.rate_in(&coefficients);
        }
        for basic in &self.basics {
            let factor = basic.variable.rate_in(&coefficients);
            if factor != 0.0 {
                add_multiple(&mut rates, factor, &basic.rates);
                *work += rates.len() as u64 / 4;
            }
        }
        *work += 3 * (rates.len() + self.basics.len()) as u64;
        (self.basics).push(Basic::new(Variable::Slack(number), value, &rates));
    }

    /// Leaves out the fixed columns, and the inequalities with much slack.
    pub fn shrink(&mut self, work: &mut u64) {
        let is_needed = |basic: &Basic| basic.variable.column().is_some() || basic.value < LOOSE;
        self.basics.retain(is_needed);
        let mut kept: Vec<usize> = (0..self.others.len()).collect();
        kept.retain(|&place| self.costs[place] != FIXED);
        if 16 * kept.len() >= 15 * self.others.len() {
            return;
        }
        self.others = kept.iter().map(|&place| self.others[place]).collect();
        self.costs = kept.iter().map(|&place| self.costs[place]).collect();
        let mut rates = self.zeros();
        for basic in &mut self.basics {
            for (rate, &place) in rates.iter_mut().zip(&kept) {
                *rate = basic.rates[place];
            }
            let bounds = basic.bounds;
            *basic = Basic::new(basic.variable, basic.value, &rates);
            basic.bounds = bounds;
        }
        *work += self.size();
    }

    /// Makes at most `pivots` pivots.
    pub fn solve(&mut self, cutoff: f64, pivots: u32, work: &mut u64) -> LpStatus {
        let mut status = LpStatus::Paused;
        for _ in 0..pivots {
            if self.objective > cutoff {
                break;
            }
            let Some(leaving) = self.most_violated() else {
                status = LpStatus::Optimal;
                break;
            };
            match self.ratio_test(leaving) {
                Some(entering) => self.pivot(leaving, entering, work),
                None => self.pass(cutoff, leaving),
            }
            *work += 6 * (self.basics.len() + self.others.len()) as u64;
        }
        self.read_values();
        match self.objective > cutoff {
            true => LpStatus::CutOff,
            false => status,
        }
    }

    fn read_values(&mut self) {
        let basics = self.basics.iter().map(|b| (b.variable, b.value));
        for (variable, value) in basics.chain(self.others.iter().map(|&other| (other, 0.0))) {
            if let Some((column, at_zero)) = variable.column() {
                self.values[column] = if at_zero { 1.0 - value } else { value };
            }
        }
    }

    /// By steepest edge.
    fn most_violated(&mut self) -> Option<usize> {
        let (mut best, mut steepest) = (None, 0.0);
        for (place, basic) in self.basics.iter_mut().enumerate() {
            let shortfall = basic.shortfall();
            if shortfall.abs() <= PRIMAL_TOLERANCE {
                continue;
            }
            let steepness = shortfall * shortfall / (basic.weight() + 1e-4);
            if steepness > steepest {
                (best, steepest) = (Some(place), steepness);
            }
        }
        best
    }

    /// Harris's two passes.
    fn ratio_test(&self, leaving: usize) -> Option<usize> {
        let basic = &self.basics[leaving];
        let direction = basic.shortfall().signum();
        let rates = basic.rates.iter().map(|&rate| direction * rate);
        let candidates = rates.zip(self.costs.iter().map(|cost| cost.max(0.0)));
        let mut limit = f64::MAX.sqrt();
        for (rate, cost) in candidates.clone() {
            if cost + DUAL_TOLERANCE < limit * rate && rate > SMALLEST_PIVOT {
                limit = (cost + DUAL_TOLERANCE) / rate;
            }
        }
        let (mut best, mut largest) = (None, SMALLEST_PIVOT);
        for (place, (rate, cost)) in candidates.enumerate() {
            if cost <= limit * rate && rate > largest {
                (best, largest) = (Some(place), rate);
            }
        }
        best
    }

    /// Nothing can bring this variable within its bounds, so the duals go well past the cutoff.
    fn pass(&mut self, cutoff: f64, leaving: usize) {
        let basic = &self.basics[leaving];
        let step = (cutoff + 1.0 - self.objective) / basic.shortfall();
        for (cost, &rate) in self.costs.iter_mut().zip(&*basic.rates) {
            *cost -= step * rate;
        }
        if let Variable::Slack(number) = basic.variable {
            self.unmet = Some((number, step));
        }
        self.objective = cutoff + 1.0;
    }

    fn pivot(&mut self, leaving: usize, entering: usize, work: &mut u64) {
        let old = self.basics.swap_remove(leaving);
        let (shortfall, pivot) = (old.shortfall(), old.rates[entering]);
        let (step, factor) = (shortfall / pivot, -1.0 / pivot);
        let scaled = |&rate: &f64| {
            if rate.abs() > ZERO {
                rate * factor
            } else {
                0.0
            }
        };
        let mut rates: Vec<f64> = old.rates.iter().map(scaled).collect();
        rates[entering] = shortfall.signum() / pivot;
        let new = Basic::new(self.others[entering], step, &rates);
        // The entering variable's own entry is replaced, where the others are added to.
        rates[entering] -= 1.0;
        let nonzero = rates.iter().copied().enumerate();
        let nonzero = nonzero.filter(|&(_, rate)| rate != 0.0);
        let is_sparse = 3 * nonzero.clone().count() < rates.len();
        let sparse = is_sparse.then(|| Vec::from_iter(nonzero));
        for basic in &mut self.basics {
            let rate = basic.rates[entering];
            if rate.abs() > ZERO {
                basic.value += rate * step;
                basic.add(rate, &rates, sparse.as_deref(), work);
            }
        }
        let cost = std::mem::take(&mut self.costs[entering]).max(0.0);
        for (total, &rate) in self.costs.iter_mut().zip(&*new.rates) {
            *total += cost * rate;
        }
        self.objective += cost * step;
        let is_at_one = old.value + shortfall > 0.5;
        self.others[entering] = if is_at_one {
            old.variable.flipped()
        } else {
            old.variable
        };
        if old.bounds.0 == old.bounds.1 {
            self.costs[entering] = FIXED;
        }
        self.basics.push(new);
    }
}
