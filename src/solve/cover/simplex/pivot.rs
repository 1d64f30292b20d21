//! One pivot: dual steepest-edge pricing and Harris's two-pass ratio test.

use super::{LpStatus, Simplex, ZERO};

/// How far a value may lie outside its bounds.
const PRIMAL_TOLERANCE: f64 = 1e-7;
/// How far a reduced cost may have the wrong sign, for the sake of a larger pivot.
pub(super) const DUAL_TOLERANCE: f64 = 1e-9;
pub(super) const SMALLEST_PIVOT: f64 = 1e-6;
/// The pivot is found twice. If the two differ by this share, the inverse has decayed.
const DRIFT: f64 = 1e-6;

#[derive(Default)]
pub(super) struct Scratch {
    /// Entries of a constraint or column, by place in the inverse.
    entries: Vec<(usize, f64)>,
    /// How the leaving variable moves with each tight row, by place.
    row: Vec<(usize, f64)>,
    /// How it moves with each column.
    row_of_columns: Vec<f64>,
    /// How it moves with each variable that is outside the basis.
    rates: Vec<(usize, f64)>,
    /// How each basic column moves with the entering variable, by place.
    column: Vec<f64>,
    /// The inner product of each basic column's row with `row`, by place.
    products: Vec<f64>,
    /// The last two for each variable.
    effects: Vec<[f64; 2]>,
}

impl Simplex {
    /// Solves the constraints that it holds, unless its work passes `end`.
    pub(super) fn iterate(&mut self, cutoff: f64, end: u64) -> LpStatus {
        loop {
            if self.basis.objective > cutoff {
                return LpStatus::CutOff;
            }
            if self.work > end {
                return LpStatus::Paused;
            }
            let Some((leaving, shortfall)) = self.most_violated() else {
                return LpStatus::Optimal;
            };
            let weight = self.load_row(leaving);
            self.load_rates(leaving);
            match self.ratio_test(shortfall.signum()) {
                Some((entering, pivot)) => self.pivot(leaving, entering, pivot, shortfall, weight),
                None => {
                    // The duals can go on for ever in this direction, so go well past the cutoff.
                    let rise = cutoff.min(self.columns.len() as f64) + 1.0 - self.basis.objective;
                    self.move_duals(leaving, rise / shortfall);
                    self.basis.objective += rise;
                    return LpStatus::CutOff;
                }
            }
        }
    }

    /// A basic variable, and the change that takes it to its nearer bound.
    fn most_violated(&mut self) -> Option<(usize, f64)> {
        let basis = &self.basis;
        let (mut best, mut steepest) = (None, 0.0);
        let slacks = self.columns.len()..basis.values.len();
        for variable in basis.basics.iter().copied().chain(slacks) {
            let (value, (lower, upper)) = (basis.values[variable], self.bounds(variable));
            if value < lower - PRIMAL_TOLERANCE || value > upper + PRIMAL_TOLERANCE {
                let shortfall = value.clamp(lower, upper) - value;
                let steepness = shortfall * shortfall / basis.weights[variable];
                if steepness > steepest {
                    (best, steepest) = (Some((variable, shortfall)), steepness);
                }
            }
        }
        self.work += 4 * basis.values.len() as u64;
        best
    }

    /// Loads the row of a basic variable, and returns its weight.
    pub(super) fn load_row(&mut self, variable: usize) -> f64 {
        let Self { scratch, basis, .. } = self;
        scratch.entries.clear();
        let constraint = variable.checked_sub(self.columns.len());
        let unit = [(variable as u32, 1.0)];
        let terms = constraint.map_or(&unit[..], |index| &self.constraints[index].terms);
        gather(terms, &basis.places, &mut scratch.entries);
        basis.inverse.row(&scratch.entries, &mut scratch.row);
        self.work += (terms.len() + basis.basics.len() * (2 + scratch.entries.len())) as u64;
        let squares: f64 = scratch.row.iter().map(|(_, rate)| rate * rate).sum();
        squares + f64::from(u8::from(constraint.is_some()))
    }

    /// How a basic variable moves with each variable outside the basis.
    pub(super) fn rates_of(&mut self, variable: usize) -> &[(usize, f64)] {
        self.load_row(variable);
        self.load_rates(variable);
        &self.scratch.rates
    }

    fn load_rates(&mut self, leaving: usize) {
        let Self { scratch, basis, .. } = self;
        let width = self.columns.len();
        scratch.rates.clear();
        scratch.row_of_columns.clear();
        scratch.row_of_columns.resize(width, 0.0);
        let tights = scratch.row.iter();
        let tights = tights.map(|&(place, rate)| (basis.tights[place], rate));
        scratch.rates.extend(tights);
        let own = (leaving >= width).then_some((leaving, -1.0));
        for &(slack, rate) in scratch.rates.iter().chain(&own) {
            let terms = &self.constraints[slack - width].terms;
            for &(column, coefficient) in terms {
                scratch.row_of_columns[column as usize] -= rate * f64::from(coefficient);
            }
            self.work += terms.len() as u64;
        }
        for (column, &rate) in scratch.row_of_columns.iter().enumerate() {
            if rate.abs() > ZERO && basis.places[column].is_none() {
                scratch.rates.push((column, rate));
            }
        }
    }

    /// The variable whose reduced cost first reaches zero, with its rate.
    fn ratio_test(&self, direction: f64) -> Option<(usize, f64)> {
        let eligible = self.scratch.rates.iter().filter_map(|&(variable, rate)| {
            let side = 1.0 - 2.0 * self.basis.values[variable];
            let room = side * self.basis.reduced_costs[variable];
            (side * direction * rate > SMALLEST_PIVOT).then_some((variable, rate, room.max(0.0)))
        });
        let limits = eligible.clone();
        let limits = limits.map(|(_, rate, room)| (room + DUAL_TOLERANCE) / rate.abs());
        let limit = limits.fold(f64::INFINITY, f64::min);
        let within = eligible.filter(|&(_, rate, room)| room <= limit * rate.abs());
        let largest = within.max_by(|a, b| a.1.abs().total_cmp(&b.1.abs()));
        largest.map(|(variable, rate, _)| (variable, rate))
    }

    fn pivot(&mut self, leaving: usize, entering: usize, pivot: f64, shortfall: f64, weight: f64) {
        self.load_effects(entering, pivot);
        if (self.scratch.effects[leaving][0] - pivot).abs() > DRIFT * pivot.abs().max(0.01) {
            return self.restart();
        }
        let step = shortfall / pivot;
        let cost = &mut self.basis.reduced_costs[entering];
        if *cost * step < 0.0 {
            *cost = 0.0;
        }
        let dual_step = *cost / pivot;
        let (lower, upper) = self.bounds(leaving);
        self.move_values(entering, step, |old, [rate, product]| {
            let ratio = rate / pivot;
            (old + ratio * (ratio * weight - 2.0 * product)).max(1e-4)
        });
        self.move_duals(leaving, dual_step);
        self.basis.values[leaving] = if shortfall > 0.0 { lower } else { upper };
        self.basis.reduced_costs[entering] = 0.0;
        self.basis.weights[entering] = (weight / (pivot * pivot)).max(1e-4);
        self.exchange(leaving, entering, pivot);
    }

    fn bounds(&self, variable: usize) -> (f64, f64) {
        let is_column = variable < self.columns.len();
        (0.0, if is_column { 1.0 } else { f64::INFINITY })
    }

    /// Begins the inverse's update too.
    fn load_effects(&mut self, entering: usize, pivot: f64) {
        let Self { scratch, basis, .. } = self;
        scratch.effects.clear();
        scratch.effects.resize(basis.values.len(), [0.0; 2]);
        scratch.entries.clear();
        if let Some(entries) = self.columns.get(entering) {
            gather(entries, &basis.places, &mut scratch.entries);
            scratch.entries.iter_mut().for_each(|entry| entry.1 *= -1.0);
            for &(slack, coefficient) in entries {
                scratch.effects[slack as usize][0] = f64::from(coefficient);
            }
        } else {
            let unit = [(entering as u32, 1.0)];
            gather(&unit, &basis.places, &mut scratch.entries);
        }
        basis.inverse.column(&scratch.entries, &mut scratch.column);
        let noise = scratch.column.iter_mut().filter(|rate| rate.abs() <= ZERO);
        noise.for_each(|rate| *rate = 0.0);
        (basis.inverse).eliminate(&scratch.row, &scratch.column, pivot, &mut scratch.products);
        let vectors = scratch.entries.len() + 2 * scratch.row.len();
        self.work += (basis.basics.len() * vectors / 3) as u64;
        for (place, &basic) in basis.basics.iter().enumerate() {
            let (rate, product) = (scratch.column[place], scratch.products[place]);
            if rate != 0.0 || product.abs() > ZERO {
                scratch.effects[basic] = [rate, product];
                for &(slack, coefficient) in &self.columns[basic] {
                    let effect = &mut scratch.effects[slack as usize];
                    effect[0] += f64::from(coefficient) * rate;
                    effect[1] += f64::from(coefficient) * product;
                }
                self.work += self.columns[basic].len() as u64;
            }
        }
    }

    fn move_values(&mut self, moving: usize, step: f64, reweigh: impl Fn(f64, [f64; 2]) -> f64) {
        let basis = &mut self.basis;
        let effects = &mut self.scratch.effects;
        basis
            .tights
            .iter()
            .for_each(|&slack| effects[slack][0] = 0.0);
        let variables = basis.values.iter_mut().zip(&mut basis.weights);
        for ((value, weight), &effect) in variables.zip(&*effects) {
            *value += step * effect[0];
            *weight = reweigh(*weight, effect);
        }
        basis.values[moving] += step;
        basis.objective += step * basis.reduced_costs[moving];
    }

    fn move_duals(&mut self, leaving: usize, step: f64) {
        for &(variable, rate) in &self.scratch.rates {
            self.basis.reduced_costs[variable] -= step * rate;
        }
        self.basis.reduced_costs[leaving] = step;
    }

    fn exchange(&mut self, leaving: usize, entering: usize, pivot: f64) {
        let Self { scratch, basis, .. } = self;
        let basic = basis.places[leaving].take().map(|place| place as usize);
        let tight = basis.places[entering].take().map(|place| place as usize);
        let (row, column) = (&scratch.row[..], &scratch.column[..]);
        basis.inverse.exchange((basic, row), (tight, column), pivot);
        let mut put = |list: &mut Vec<usize>, place: usize, variable: Option<usize>| {
            list.extend(variable);
            if place + 1 < list.len() || variable.is_none() {
                list.swap_remove(place);
            }
            if let Some(&moved) = list.get(place) {
                basis.places[moved] = Some(place as u32);
            }
        };
        let size = basis.basics.len();
        match (basic, tight) {
            (Some(basic), Some(tight)) => {
                put(&mut basis.basics, basic, None);
                put(&mut basis.tights, tight, None);
            }
            (Some(basic), None) => put(&mut basis.basics, basic, Some(entering)),
            (None, Some(tight)) => put(&mut basis.tights, tight, Some(leaving)),
            (None, None) => {
                put(&mut basis.basics, size, Some(entering));
                put(&mut basis.tights, size, Some(leaving));
            }
        }
    }
}

/// Appends the entries of the variables that have a place in the inverse, by that place.
fn gather(entries: &[(u32, f32)], places: &[Option<u32>], into: &mut Vec<(usize, f64)>) {
    let placed =
        |&(variable, a): &(u32, f32)| Some((places[variable as usize]? as usize, a.into()));
    into.extend(entries.iter().filter_map(placed));
}
