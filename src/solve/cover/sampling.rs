//! Row generation from fractional covers.
//!
//! The rows that a few good covers miss are enough to find a cover, but leave the relaxation weak.
//! So columns are drawn at random, each with a chance in proportion to its value. A row with a
//! low total is then likely to be missed, and so to be found.

use anyhow::Result;
use rustc_hash::FxHashSet;

use super::Row;
use super::matrix::Matrix;
use super::proof_state::{ProofState, count_of};
use super::simplex::{LpStatus, Simplex};
use super::solver::WORK_PER_EFFORT;
use crate::support::effort::Effort;

/// A column's chance, against its value.
const CHANCE: f64 = 1.5;
const SAMPLES_PER_ROUND: usize = 10;
/// A round keeps the rows of least total, up to this total and this many. Those that are not
/// violated yet will be after cuts or deeper in a tree.
const LARGEST_TOTAL: f64 = 1.5;
const ROWS_PER_ROUND: usize = 1200;
/// A round that raises the relaxation by less is the last.
const LEAST_GAIN: f64 = 0.02;
const MOST_EFFORT: u64 = 1 << 17;
/// Finding so many entries of rows takes about one unit of effort.
const ENTRIES_PER_EFFORT: usize = 128;

/// All the rows that `missed` returned, in order, with `None` for each that is not worth keeping.
/// It is asked only about columns that are no cover.
pub(super) fn further_rows(
    matrix: &Matrix,
    effort: &mut Effort,
    mut missed: impl FnMut(&[u32]) -> Result<Vec<Row>>,
) -> Result<Vec<Option<Row>>> {
    let end = effort.spent() + MOST_EFFORT;
    let mut state = ProofState::new(&matrix.rows, matrix.columns.len());
    let mut simplex = Simplex::new(&state);
    let mut random = fastrand::Rng::with_seed(1);
    let mut known: FxHashSet<Row> = matrix.rows.iter().cloned().collect();
    let (mut found, mut last) = (Vec::new(), 0.0);
    while !effort.must_stop() && effort.spent() < end && !simplex.is_too_large() {
        let status = simplex.solve(&state, f64::INFINITY, 256 * WORK_PER_EFFORT);
        effort.spend(std::mem::take(&mut simplex.work) / WORK_PER_EFFORT + 1);
        if status == LpStatus::Paused {
            continue;
        }
        if simplex.objective() < std::mem::replace(&mut last, simplex.objective()) + LEAST_GAIN {
            break;
        }
        let (values, first) = (simplex.values(), found.len());
        for _ in 0..SAMPLES_PER_ROUND {
            let mut sample: Vec<u32> = (0..values.len() as u32).collect();
            sample.retain(|&column| random.f64() < CHANCE * values[column as usize]);
            if !effort.must_stop() && matrix.coverage(&sample).contains(&0) {
                let rows = missed(&sample)?;
                effort
                    .spend((rows.iter().map(Vec::len).sum::<usize>() / ENTRIES_PER_EFFORT) as u64);
                found.extend(rows.into_iter().map(Some));
            }
        }
        keep_least_covered(&mut found[first..], values, &mut known);
        for row in found[first..].iter().flatten() {
            // The relaxation cannot take in a column that was in no row before.
            if row.iter().all(|&column| (column as usize) < values.len()) {
                state.inequalities.push(count_of(row, 1, 1));
            }
        }
    }
    Ok(found)
}

fn keep_least_covered(rows: &mut [Option<Row>], values: &[f64], known: &mut FxHashSet<Row>) {
    let total = |row: &Option<Row>| -> f64 {
        let columns = row.iter().flatten();
        columns
            .filter_map(|&column| values.get(column as usize))
            .sum()
    };
    let mut totals: Vec<_> = rows.iter_mut().map(|row| (total(row), row)).collect();
    totals.sort_by(|a, b| a.0.total_cmp(&b.0));
    let most = known.len() + ROWS_PER_ROUND;
    for (total, row) in totals {
        row.take_if(|row| {
            total > LARGEST_TOTAL || known.len() == most || !known.insert(row.clone())
        });
    }
}
