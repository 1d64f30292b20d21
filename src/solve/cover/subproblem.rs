//! A few rows of a large problem, renumbered so that the work on them is independent of the size of
//! the whole.

use certigame_encodings::cover::Part;
use rustc_hash::{FxHashMap, FxHashSet};

use super::exchange::ExchangeSearch;
use super::partial_proof::rename_columns;
use super::repair::RepairSearch;
use super::{CoverSolver, Row};
use crate::support::effort::Effort;

/// The swaps in the first turn of the search: at least, and for each column of the cover.
const FEWEST_SWAPS: usize = 16;
const SWAPS_PER_COLUMN: usize = 8;
/// Turns double in length, but the search's only so often: by then a cover is unlikely.
const SEARCH_DOUBLINGS: u32 = 2;

pub(super) enum Finding {
    /// Sorted, in the whole problem's numbers.
    Cover(Vec<u32>),
    /// They need more columns than the bound.
    Parts(Vec<Part>),
}

#[derive(Default)]
pub(super) struct Subproblem {
    search: ExchangeSearch,
    /// The search's group for each part. Group 0 has the columns of no part.
    groups: FxHashMap<u32, usize>,
    solver: CoverSolver,
    /// The solver is dear to update, so these rows wait until the search fails.
    waiting: Vec<Row>,
    /// The whole problem's number for each of the solver's rows and columns.
    rows: Vec<u32>,
    pub columns: Vec<u32>,
    has_row: FxHashSet<u32>,
    positions: FxHashMap<u32, u32>,
}

impl Subproblem {
    /// Adds those of the rows that are new. `owners` has the part of each column.
    pub fn add_rows(
        &mut self,
        whole: &RepairSearch,
        owners: &[Option<u32>],
        rows: impl IntoIterator<Item = u32>,
    ) {
        for row in rows.into_iter().filter(|&row| self.has_row.insert(row)) {
            let position = |&column: &u32| {
                *self.positions.entry(column).or_insert_with(|| {
                    let fresh = self.groups.len() + 1;
                    let group = owners[column as usize]
                        .map_or(0, |part| *self.groups.entry(part).or_insert(fresh));
                    let reach = whole.matrix.column(column).len();
                    self.search
                        .add_column(group, whole.is_chosen(column), reach);
                    self.columns.push(column);
                    self.columns.len() as u32 - 1
                })
            };
            let own: Row = whole.matrix.row(row).iter().map(position).collect();
            self.search.add_row(own.clone());
            self.waiting.push(own);
            self.rows.push(row);
        }
    }

    /// Whether the `bound` columns that its parts need are enough for all its rows. `None` if only
    /// `stop_at` is left of the effort before that is known.
    pub fn decide(&mut self, bound: usize, stop_at: u64, effort: &mut Effort) -> Option<Finding> {
        effort.spend(1 + bound as u64 / 16);
        let mut turn = 0;
        loop {
            let swaps = (FEWEST_SWAPS + SWAPS_PER_COLUMN * bound) << turn.min(SEARCH_DOUBLINGS);
            let is_covered = self.search.run(swaps);
            effort.spend_ticks(std::mem::take(&mut self.search.work));
            if is_covered {
                return Some(Finding::Cover(self.cover()));
            }
            self.update_solver();
            if self.solver.lower() <= bound && bound < self.solver.upper() {
                let limit = (2 + bound as u64 / 16) << turn.min(u32::BITS);
                self.solver
                    .advance(limit.min(effort.left().saturating_sub(stop_at)), effort);
            }
            if self.solver.lower() > bound {
                return Some(Finding::Parts(self.parts()));
            }
            if effort.left() <= stop_at || effort.context.out_of_time() {
                return None;
            }
            if self.solver.upper() == bound {
                self.search.choose(&self.solver.cover());
                return Some(Finding::Cover(self.cover()));
            }
            turn += 1;
        }
    }

    fn update_solver(&mut self) {
        if !self.waiting.is_empty() {
            self.solver.previous = self.search.chosen();
            self.solver.previous.sort_unstable();
            self.solver.add_rows(std::mem::take(&mut self.waiting));
        }
    }

    /// Whether presolve and greed are enough to solve it.
    pub fn is_easy(&mut self) -> bool {
        self.update_solver();
        self.solver.lower() == self.solver.upper()
    }

    /// Extends `rows` by the nearest covered rows, until they would double the subproblem.
    pub fn widen(&self, whole: &RepairSearch, rows: &mut Vec<u32>) {
        let mut listed: FxHashSet<u32> = rows.iter().copied().collect();
        let mut visited = 0;
        while visited < rows.len() && rows.len() < self.rows.len() {
            let columns = whole.matrix.row(rows[visited]).iter();
            let near = columns.flat_map(|&column| whole.matrix.column(column));
            rows.extend(near.filter(|&&row| {
                !self.has_row.contains(&row) && whole.is_covered(row) && listed.insert(row)
            }));
            visited += 1;
        }
    }

    fn cover(&self) -> Vec<u32> {
        let own = self.search.chosen().into_iter();
        let mut cover: Vec<u32> = own.map(|at| self.columns[at as usize]).collect();
        cover.sort_unstable();
        cover
    }

    /// The solver's proof, in the whole problem's numbers.
    fn parts(&self) -> Vec<Part> {
        let mut parts = self.solver.proof().parts;
        let rename = |column: u32| self.columns[column as usize];
        for part in &mut parts {
            part.rows
                .iter_mut()
                .for_each(|row| *row = self.rows[*row as usize]);
            let moves = part.symmetries.iter_mut().flatten();
            for pair in part.dominated.iter_mut().chain(moves) {
                *pair = (rename(pair.0), rename(pair.1));
            }
            part.steps
                .iter_mut()
                .for_each(|step| rename_columns(step, rename));
        }
        parts
    }
}
