//! Separates {0, ½}-Chvátal–Gomory cuts, heuristically, by Gaussian elimination modulo 2.
//!
//! Half of a sum of constraints with an odd right side rounds up by ½. The cut is violated if
//! the constraints' slacks, and the rounding of the odd coefficients, cost less than 1 in all.

use std::hash::BuildHasher;

use certigame_encodings::cover::{Inequality, ProofStep, Sum};
use rustc_hash::{FxBuildHasher, FxHashSet};

use super::proof_state::ProofState;
use super::simplex::{LpConstraint, Simplex};

/// A cut that costs more than this is violated by too little to matter.
const MOST_COST: f64 = 0.96;
/// A constraint with more slack than this is seldom part of a good cut.
const MOST_SLACK: f64 = 0.3;
const INTEGRAL: f64 = 1e-4;
/// Of two cuts with a greater cosine than this, one is enough.
const MOST_PARALLEL: f64 = 0.8;
const LARGEST_COEFFICIENT: i32 = 64;
/// Limits on one elimination, whose memory and time grow with the square and the cube of its size.
const MOST_CONSTRAINTS: usize = 1 << 13;
const MOST_WORK: usize = 1 << 28;

/// A sum of constraints, modulo 2.
struct Parity {
    /// A bit for each fractional column, and from the next word on a bit for each constraint.
    bits: Vec<u64>,
    odd_right_side: bool,
    slack: f64,
}

struct ParitySystem {
    sums: Vec<Parity>,
    /// What it costs to round each fractional column, the highest first.
    costs: Vec<f64>,
    /// The number and slack of each constraint.
    constraints: Vec<(u32, f64)>,
    /// The squared length of each.
    squares: Vec<f64>,
    work: u64,
}

/// At most `wanted` cuts that the simplex's solution violates, the deepest first.
pub(super) fn separate(
    simplex: &mut Simplex,
    state: &ProofState,
    wanted: usize,
    random: &mut fastrand::Rng,
) -> Vec<ProofStep> {
    let mut system = ParitySystem::new(simplex, random);
    let mut sums = system.eliminate();
    sums.sort_by(|a, b| b.0.total_cmp(&a.0));
    sums.truncate(8 * wanted);
    let values = simplex.values();
    system.work += 4 * (sums.len() * values.len()) as u64;
    let cuts = sums
        .into_iter()
        .filter_map(|(_, sum)| round(state, sum, values));
    let mut cuts: Vec<Cut> = cuts.collect();
    cuts.sort_by(|a, b| b.depth.total_cmp(&a.depth));
    let steps = spread_out(cuts, values.len(), wanted, &mut system.work);
    simplex.work += system.work;
    steps
}

impl ParitySystem {
    fn new(simplex: &Simplex, random: &mut fastrand::Rng) -> Self {
        let values = simplex.values();
        let cost = |column: usize| values[column].min(1.0 - values[column]);
        let mut fractional: Vec<usize> = (0..values.len()).collect();
        fractional.retain(|&column| cost(column) > INTEGRAL);
        fractional.sort_by_cached_key(|&column| (-(cost(column) * 1e3) as i32, random.u32(..)));
        let mut bit_of = vec![None; values.len()];
        for (bit, &column) in fractional.iter().enumerate() {
            bit_of[column] = Some(bit);
        }
        let nearly_tight = simplex.slacks().filter(|(row, slack)| {
            let mut columns = row.terms.iter();
            *slack < MOST_SLACK && columns.any(|&(column, _)| bit_of[column as usize].is_some())
        });
        let mut rows: Vec<_> = nearly_tight.collect();
        rows.sort_by_cached_key(|&(_, slack)| ((slack * 1e3) as u32, random.u32(..)));
        rows.truncate(MOST_CONSTRAINTS);
        let first_row_bit = fractional.len().next_multiple_of(64);
        let mut work = 0;
        let sums = rows.iter().enumerate().map(|(index, &(row, slack))| {
            let mut bits = vec![0; (first_row_bit + rows.len()).div_ceil(64)];
            let mut set = |bit: usize| bits[bit / 64] ^= 1 << (bit % 64);
            set(first_row_bit + index);
            let mut odd_right_side = row.at_least as i64 % 2 != 0;
            for &(column, _) in row.terms.iter().filter(|term| term.1 as i64 % 2 != 0) {
                bit_of[column as usize].into_iter().for_each(&mut set);
                odd_right_side ^= values[column as usize] > 0.5;
            }
            work += 3 * row.terms.len() as u64;
            Parity {
                bits,
                odd_right_side,
                slack: slack.max(0.0),
            }
        });
        let squares = |row: &LpConstraint| {
            row.terms
                .iter()
                .map(|term| f64::from(term.1 * term.1))
                .sum()
        };
        Self {
            sums: sums.collect(),
            costs: fractional.into_iter().map(cost).collect(),
            constraints: rows
                .iter()
                .map(|(row, slack)| (row.number, slack.max(0.0)))
                .collect(),
            squares: rows.iter().map(|(row, _)| squares(row)).collect(),
            work,
        }
    }

    /// Clears one column after another, and collects each cheap sum on the way, with a guess at the
    /// depth of its cut.
    fn eliminate(&mut self) -> Vec<(f64, Sum)> {
        let mut sums = std::mem::take(&mut self.sums);
        let mut found = Vec::new();
        let mut seen = FxHashSet::default();
        let column_words = self.costs.len().div_ceil(64);
        let mut consider = |sum: &mut Parity| {
            let (columns, rows) = sum.bits.split_at(column_words);
            sum.slack = ones(rows).map(|row| self.constraints[row].1).sum();
            let mut cost = sum.slack;
            let cheap = |column: usize| {
                cost += self.costs[column];
                cost < MOST_COST
            };
            let violated = sum.odd_right_side && sum.slack < MOST_COST && ones(columns).all(cheap);
            if violated && seen.insert(FxBuildHasher.hash_one(rows)) {
                let sum: Sum = ones(rows).map(|row| (self.constraints[row].0, 1)).collect();
                let squares: f64 = ones(rows).map(|row| self.squares[row]).sum();
                found.push(((1.0 - cost) / squares.sqrt(), sum));
            }
        };
        sums.iter_mut().for_each(&mut consider);
        let mut work = 0;
        for column in 0..self.costs.len() {
            if work > MOST_WORK {
                break;
            }
            let is_odd = |sum: &Parity| sum.bits[column / 64] >> (column % 64) & 1 == 1;
            let merit = |sum: &Parity| {
                let size: u32 = sum.bits.iter().map(|word| word.count_ones()).sum();
                ((sum.slack * 1e3) as u32, size)
            };
            let odd = (0..sums.len()).filter(|&index| is_odd(&sums[index]));
            let Some(pivot) = odd.min_by_key(|&index| merit(&sums[index])) else {
                continue;
            };
            let pivot = sums.swap_remove(pivot);
            work += 4 * sums.len();
            for sum in sums.iter_mut().filter(|sum| is_odd(sum)) {
                for (word, other) in sum.bits.iter_mut().zip(&pivot.bits) {
                    *word ^= other;
                }
                sum.odd_right_side ^= pivot.odd_right_side;
                consider(sum);
                work += 40 + 4 * sum.bits.len();
            }
        }
        self.work += work as u64;
        found
    }
}

fn ones(words: &[u64]) -> impl Iterator<Item = usize> + '_ {
    words.iter().enumerate().flat_map(|(index, &word)| {
        let nonzero = |word: u64| (word != 0).then_some(word);
        let rests = std::iter::successors(nonzero(word), move |rest| nonzero(rest & (rest - 1)));
        rests.map(move |rest| 64 * index + rest.trailing_zeros() as usize)
    })
}

struct Cut {
    step: ProofStep,
    inequality: Inequality,
    length: f64,
    /// How far the solution lies beyond it.
    depth: f64,
}

fn round(state: &ProofState, mut sum: Sum, values: &[f64]) -> Option<Cut> {
    sum.sort_unstable();
    let total = state.combine(&sum);
    let odd = total
        .terms()
        .filter(|(_, a)| a % 2 != 0)
        .map(|(column, _)| column);
    let complemented: Vec<u32> = odd
        .filter(|&column| values[column as usize] > 0.5)
        .collect();
    let inequality = total.rounded(2, &complemented);
    let (mut activity, mut squares) = (0.0, 0.0);
    for &(column, coefficient) in &inequality.terms {
        if coefficient.abs() > LARGEST_COEFFICIENT {
            return None;
        }
        activity += f64::from(coefficient) * values[column as usize];
        squares += f64::from(coefficient * coefficient);
    }
    let violation = f64::from(inequality.at_least) - activity;
    let length = f64::sqrt(squares).max(1.0);
    (violation > 0.01).then_some(Cut {
        step: ProofStep::Cut {
            sum,
            divisor: 2,
            complemented,
        },
        inequality,
        length,
        depth: violation / length,
    })
}

fn spread_out(cuts: Vec<Cut>, width: usize, wanted: usize, work: &mut u64) -> Vec<ProofStep> {
    let mut kept: Vec<Cut> = Vec::new();
    let mut dense = vec![0; width];
    for cut in cuts {
        if kept.len() == wanted {
            break;
        }
        let terms = &cut.inequality.terms;
        terms
            .iter()
            .for_each(|&(column, a)| dense[column as usize] = a);
        let is_new = kept.iter().all(|other| {
            let terms = other.inequality.terms.iter();
            *work += terms.len() as u64;
            let product: i32 = terms.map(|&(column, a)| a * dense[column as usize]).sum();
            f64::from(product) < MOST_PARALLEL * cut.length * other.length
        });
        terms
            .iter()
            .for_each(|&(column, _)| dense[column as usize] = 0);
        if is_new {
            kept.push(cut);
        }
    }
    kept.into_iter().map(|cut| cut.step).collect()
}
