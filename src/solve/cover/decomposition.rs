//! Large, sparse problems, by incremental decomposition: one row at a time, with local work.
//!
//! In a large building nearly every row is covered for free, yet such rows tie the whole problem
//! into one component. So an uncovered row is either covered by exchanging columns, or shown to
//! raise the bound of the parts near it, and only then gets a column of its own.
//!
//! Invariant: between rows, the chosen columns are exactly as many as the parts prove to be needed.

use anyhow::Result;
use certigame_encodings::cover::{Part, Proof};

use super::matrix::Matrix;
use super::partial_proof::PartialProof;
use super::repair::RepairSearch;
use super::subproblem::{Finding, Subproblem};
use super::{CoverSolution, Row, greedy, is_settled};
use crate::support::context::Context;
use crate::support::effort::Effort;

/// With fewer disjoint rows than this, a problem is better taken whole.
const FEWEST_DISJOINT_ROWS: usize = 100;

/// The effort that one row may take before the others have had their turn. It is enough for
/// the solver to come to local bounds.
const FIRST_ROW_LIMIT: u64 = 1 << 14;

/// A subproblem that is still easy after growing so often doubles from then on. In a long chain of
/// rooms it would otherwise take a step for each. A hard one takes no row that it does not need.
const SINGLE_STEPS: usize = 32;

struct Decomposition<'a> {
    effort: Effort<'a>,
    repair: RepairSearch,
    /// They share no column, and each has exactly `bound` chosen columns. One that has been
    /// replaced is left empty.
    parts: Vec<Part>,
    lower: usize,
    /// The part whose rows have each column.
    owners: Vec<Option<u32>>,
}

pub(super) fn suits(rows: &[Row]) -> bool {
    rows.len() >= FEWEST_DISJOINT_ROWS
        && greedy::disjoint_rows(&Matrix::new(rows.iter().cloned())).len() >= FEWEST_DISJOINT_ROWS
}

/// As [`super::solve_lazily`].
pub(super) fn solve(
    rows: Vec<Row>,
    at_most: Option<usize>,
    context: &Context,
    mut missed: impl FnMut(&[u32]) -> Result<Vec<Row>>,
) -> Result<CoverSolution> {
    let mut search = Decomposition::new(rows, context);
    let mut best: Option<Vec<u32>> = None;
    let mut row_limit = FIRST_ROW_LIMIT;
    loop {
        for row in search.uncovered() {
            context.progress(format_args!("at least {} guards", search.lower));
            if search.effort.must_stop() || at_most.is_some_and(|most| search.lower > most) {
                break;
            }
            search.settle(row, row_limit);
        }
        // Rows that reached their limit get columns for this cover only, outside the proof.
        let mark = search.repair.mark();
        let cover = search.complete();
        if !search.effort.must_stop() {
            search.repair.undo(mark);
        }
        let mut rows = Vec::new();
        if best.as_ref().is_none_or(|best| cover.len() < best.len()) {
            rows = missed(&cover)?;
            if rows.is_empty() {
                best = Some(cover);
            }
        }
        if rows.is_empty() {
            row_limit = row_limit.saturating_mul(4);
        }
        search.add_rows(rows);
        let is_over = |best: &mut Vec<u32>| {
            is_settled(search.lower, best.len(), at_most) || search.effort.must_stop()
        };
        if let Some(cover) = best.take_if(is_over) {
            let mut parts = search.parts;
            parts.retain(|part| part.bound > 0);
            return Ok(CoverSolution::new(cover, Proof { parts }));
        }
    }
}

impl<'a> Decomposition<'a> {
    fn new(rows: Vec<Row>, context: &'a Context) -> Self {
        let mut search = Self {
            effort: Effort::new(context),
            repair: RepairSearch::default(),
            parts: Vec::new(),
            lower: 0,
            owners: Vec::new(),
        };
        search.add_rows(rows);
        for row in greedy::disjoint_rows(&search.repair.matrix) {
            search.repair.extend(row);
            search.add_part(Part {
                rows: vec![row],
                bound: 1,
                steps: PartialProof::from_disjoint_rows(&[0]).steps,
                ..Part::default()
            });
        }
        search
    }

    fn add_rows(&mut self, rows: Vec<Row>) {
        rows.into_iter().for_each(|row| self.repair.push(row));
        self.owners.resize(self.repair.matrix.columns.len(), None);
    }

    /// Shortest first.
    fn uncovered(&self) -> Vec<u32> {
        let all = 0..self.repair.matrix.rows.len() as u32;
        let mut rows: Vec<u32> = all.filter(|&row| !self.repair.is_covered(row)).collect();
        rows.sort_by_key(|&row| self.repair.matrix.row(row).len());
        rows
    }

    /// Covers every row, with no regard to the proof.
    fn complete(&mut self) -> Vec<u32> {
        for row in self.uncovered() {
            if !self.repair.repair(row) {
                self.repair.extend(row);
            }
        }
        self.repair.chosen()
    }

    fn add_part(&mut self, part: Part) {
        self.set_owner(&part, Some(self.parts.len() as u32));
        self.lower += part.bound as usize;
        self.parts.push(part);
    }

    fn remove_part(&mut self, index: u32) {
        let part = std::mem::take(&mut self.parts[index as usize]);
        self.set_owner(&part, None);
        self.lower -= part.bound as usize;
    }

    fn set_owner(&mut self, part: &Part, owner: Option<u32>) {
        let columns = part.rows.iter().flat_map(|&r| self.repair.matrix.row(r));
        columns.for_each(|&column| self.owners[column as usize] = owner);
    }

    /// Covers the row, unless that takes more effort than `row_limit`.
    fn settle(&mut self, row: u32, row_limit: u64) {
        if self.repair.repair(row) {
            return;
        }
        // The other rows of the subproblem are covered now, so its bound can rise by 1 at most.
        let mut wanted = vec![row];
        let (mut subproblem, mut merged) = (Subproblem::default(), Vec::new());
        let stop_at = self.effort.left().saturating_sub(row_limit);
        let (mut steps, mut is_easy) = (0, true);
        while !wanted.is_empty() {
            steps += 1;
            if steps > SINGLE_STEPS {
                is_easy = is_easy && subproblem.is_easy();
                if is_easy {
                    subproblem.widen(&self.repair, &mut wanted);
                }
            }
            let columns = wanted.iter().flat_map(|&row| self.repair.matrix.row(row));
            merged.extend(columns.filter_map(|&column| self.owners[column as usize]));
            merged.sort_unstable();
            merged.dedup();
            let parts = || merged.iter().map(|&part| &self.parts[part as usize]);
            let bound: usize = parts().map(|part| part.bound as usize).sum();
            let rows = parts().flat_map(|part| part.rows.iter().copied());
            subproblem.add_rows(&self.repair, &self.owners, rows.chain(wanted));
            wanted = match subproblem.decide(bound, stop_at, &mut self.effort) {
                Some(Finding::Cover(cover)) => self.adopt(&subproblem, cover),
                Some(Finding::Parts(parts)) => {
                    merged.into_iter().for_each(|part| self.remove_part(part));
                    parts.into_iter().for_each(|part| self.add_part(part));
                    return self.repair.extend(row);
                }
                None => return,
            };
            if self.effort.left() <= stop_at || self.effort.context.out_of_time() {
                return;
            }
        }
    }

    /// Takes the subproblem's cover, if the rows that this uncovers can be repaired. Otherwise
    /// nothing changes, and those that cannot are returned.
    fn adopt(&mut self, subproblem: &Subproblem, mut entering: Vec<u32>) -> Vec<u32> {
        let mut leaving = subproblem.columns.clone();
        leaving.retain(|&column| {
            self.repair.is_chosen(column) && entering.binary_search(&column).is_err()
        });
        entering.retain(|&column| !self.repair.is_chosen(column));
        let mark = self.repair.mark();
        let mut pending = self.repair.exchange(&leaving, &entering);
        pending.retain(|&row| !self.repair.repair(row));
        if !pending.is_empty() {
            self.repair.undo(mark);
        }
        pending
    }
}
