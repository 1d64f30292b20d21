//! Minimum set cover, with a proof of the lower bound: choose the fewest columns so that each
//! row holds a chosen one.

mod branch_and_cut;
mod branching;
mod cluster;
mod component;
mod decomposition;
mod exchange;
pub(crate) mod export;
mod generation;
mod greedy;
mod group;
mod local;
mod local_bounds;
mod matrix;
mod model;
mod partial_proof;
mod pool;
mod proof_state;
mod reduce;
mod repair;
mod rounding;
mod sampling;
mod schedule;
mod simplex;
mod solver;
mod subproblem;
#[cfg(test)]
mod tests;
mod tree;
mod zero_half;

use anyhow::{Result, ensure};
use certigame_encodings::cover::Proof;

use crate::support::context::Context;
pub(crate) use solver::CoverSolver;

/// The columns that cover a row, in any order. There must be at least one.
pub(crate) type Row = Vec<u32>;

pub(crate) struct CoverSolution {
    /// Sorted.
    pub cover: Vec<u32>,
    /// The rows that carry the lower bound, in increasing order.
    pub used_rows: Vec<u32>,
    /// It numbers the rows by their places in `used_rows`.
    pub proof: Proof,
}

impl CoverSolution {
    pub fn new(cover: Vec<u32>, mut proof: Proof) -> Self {
        let mut rows: Vec<_> = proof.parts.iter_mut().flat_map(|p| &mut p.rows).collect();
        rows.sort_unstable();
        let renumber = |(place, row)| std::mem::replace(row, place);
        let used_rows = (0..).zip(rows).map(renumber).collect();
        Self {
            cover,
            used_rows,
            proof,
        }
    }
}

/// A good cover that stays close to the columns `start`, with no proof.
pub(crate) fn quick_cover(rows: &[Row], start: &[u32]) -> Vec<u32> {
    CoverSolver::new(rows.to_vec(), start).cover()
}

/// Narrows the bounds until they meet, or decide whether `at_most` columns are enough, or a limit
/// is reached. The rows need not all be known: `missed` is given a cover of the rows so far, and
/// returns further rows that it leaves uncovered, or none to accept it. On a hard problem it is
/// also given sorted columns that are no such cover.
///
/// Accepted covers shrink, and the last one is returned. The first is found whatever the limits.
pub(crate) fn solve_lazily(
    rows: Vec<Row>,
    at_most: Option<usize>,
    context: &Context,
    mut missed: impl FnMut(&[u32]) -> Result<Vec<Row>>,
) -> Result<CoverSolution> {
    ensure_coverable(&rows)?;
    let test = |cover: &[u32]| {
        let rows = missed(cover)?;
        ensure_coverable(&rows)?;
        let is_missed = |row: &Row| row.iter().all(|c| cover.binary_search(c).is_err());
        ensure!(
            rows.is_empty() || rows.iter().any(is_missed),
            "the search found a point both seen and unseen"
        );
        Ok(rows)
    };
    if decomposition::suits(&rows) {
        decomposition::solve(rows, at_most, context, test)
    } else {
        generation::solve(rows, at_most, context, test)
    }
}

fn ensure_coverable(rows: &[Row]) -> Result<()> {
    let is_coverable = rows.iter().all(|row| !row.is_empty());
    ensure!(is_coverable, "a point is seen by no guard position");
    Ok(())
}

/// Whether bounds of `lower` and `upper` answer the question.
pub(crate) fn is_settled(lower: usize, upper: usize, at_most: Option<usize>) -> bool {
    lower >= upper || at_most.is_some_and(|most| upper <= most || lower > most)
}
