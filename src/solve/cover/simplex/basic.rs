//! The variables of a tableau, and the row of one that is in the basis.

use std::sync::Arc;

use super::inverse::add_multiple;

#[derive(Clone, Copy)]
pub(super) enum Variable {
    Column(u32),
    /// One minus the column.
    Complement(u32),
    /// By the number of its inequality.
    Slack(u32),
}

impl Variable {
    pub fn flipped(self) -> Self {
        match self {
            Self::Column(column) => Self::Complement(column),
            Self::Complement(column) => Self::Column(column),
            Self::Slack(_) => self,
        }
    }

    /// Its column, and that column's value when it is at 0.
    pub fn column(self) -> Option<(usize, bool)> {
        match self {
            Self::Column(column) => Some((column as usize, false)),
            Self::Complement(column) => Some((column as usize, true)),
            Self::Slack(_) => None,
        }
    }

    /// How `Σ coefficients · x` moves with it.
    pub fn rate_in(self, coefficients: &[f64]) -> f64 {
        match self {
            Self::Column(column) => coefficients[column as usize],
            Self::Complement(column) => -coefficients[column as usize],
            Self::Slack(_) => 0.0,
        }
    }
}

#[derive(Clone)]
pub(super) struct Basic {
    pub variable: Variable,
    pub value: f64,
    pub bounds: (f64, f64),
    /// How it moves with each variable outside the basis.
    pub rates: Arc<[f64]>,
    /// The squared length of `rates`, once it has been needed.
    weight: Option<f64>,
}

impl Basic {
    pub fn new(variable: Variable, value: f64, rates: &[f64]) -> Self {
        let upper = variable.column().map_or(f64::INFINITY, |_| 1.0);
        Self {
            variable,
            value,
            bounds: (0.0, upper),
            weight: None,
            rates: rates.into(),
        }
    }

    /// Adds a multiple of `rates`, whose entries other than 0 may be listed as `sparse`.
    pub fn add(
        &mut self,
        factor: f64,
        rates: &[f64],
        sparse: Option<&[(usize, f64)]>,
        work: &mut u64,
    ) {
        let own = Arc::make_mut(&mut self.rates);
        let Some(entries) = sparse else {
            add_multiple(own, factor, rates);
            self.weight = None;
            *work += 16 + rates.len() as u64 / 3;
            return;
        };
        let mut gain = 0.0;
        for &(place, rate) in entries {
            let old = own[place];
            own[place] += factor * rate;
            gain += own[place] * own[place] - old * old;
        }
        self.weight = self.weight.map(|weight| (weight + gain).max(0.0));
        *work += 16 + entries.len() as u64;
    }

    pub fn weight(&mut self) -> f64 {
        *(self.weight).get_or_insert_with(|| squared_length(&self.rates))
    }

    /// The change that takes it to its nearer bound.
    pub fn shortfall(&self) -> f64 {
        self.value.max(self.bounds.0).min(self.bounds.1) - self.value
    }
}

/// Eight sums at once keep the processor busy.
fn squared_length(vector: &[f64]) -> f64 {
    let (chunks, rest) = vector.as_chunks::<8>();
    let mut sums = [0.0; 8];
    for chunk in chunks {
        for (sum, entry) in sums.iter_mut().zip(chunk) {
            *sum += entry * entry;
        }
    }
    sums.iter().sum::<f64>() + rest.iter().map(|entry| entry * entry).sum::<f64>()
}
