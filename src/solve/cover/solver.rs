//! Both bounds for a set of rows that may grow, by reduction into independent components.
//!
//! Invariant: the components share no column, so their covers and their lower bounds add up.

use certigame_encodings::cover::{Part, Proof, ProofStep};
use rayon::prelude::*;
use rustc_hash::FxHashMap;

use super::component::Component;
use super::matrix::Matrix;
use super::reduce::{Submatrix, reduce};
use super::{Row, greedy};
use crate::support::effort::Effort;

/// Components count their work in visits to matrix entries. This many make one unit of effort,
/// which takes about as long as a SAT conflict.
pub(super) const WORK_PER_EFFORT: u64 = 1 << 16;
/// A problem with fewer rows is solved sooner than another thread wakes.
const FEW_ROWS: usize = 256;

#[derive(Default)]
pub(crate) struct CoverSolver {
    pub(super) matrix: Matrix,
    components: Vec<Component>,
    /// As [`reduce`] returns them.
    substitutes: Vec<u32>,
    /// Sorted columns that new components start from, and that the next cover stays close to.
    pub(super) previous: Vec<u32>,
    /// The best proof from before the latest rows. More rows never spoil one.
    earlier: Proof,
}

impl CoverSolver {
    /// No row may be empty. The first cover stays close to the columns `start`.
    pub fn new(rows: Vec<Row>, start: &[u32]) -> Self {
        let mut solver = Self::default();
        solver.previous.extend(start);
        solver.previous.sort_unstable();
        solver.add_rows(rows);
        solver
    }

    /// Components that the rows leave as they were keep all their progress.
    pub fn add_rows(&mut self, rows: Vec<Row>) {
        if self.current_bound() as u64 > self.earlier.bound() {
            self.earlier = self.proof();
        }
        rows.into_iter().for_each(|row| self.matrix.push(row));
        let (submatrices, substitutes) = reduce(&self.matrix);
        self.substitutes = substitutes;
        let mut start = vec![false; self.substitutes.len()];
        for &column in &self.previous {
            if let Some(&substitute) = self.substitutes.get(column as usize) {
                start[substitute as usize] = true;
            }
        }
        let old = self.components.drain(..);
        let mut old: FxHashMap<u32, Component> = old.map(|c| (c.submatrix.rows[0], c)).collect();
        let with_old = |submatrix: Submatrix| {
            let same = old
                .remove(&submatrix.rows[0])
                .filter(|old| old.submatrix == submatrix);
            (submatrix, same)
        };
        let submatrices: Vec<_> = submatrices.into_iter().map(with_old).collect();
        drop(old);
        let build = |(submatrix, same): (Submatrix, Option<Component>)| {
            same.unwrap_or_else(|| Component::new(&self.matrix, submatrix, &start))
        };
        let submatrices = submatrices
            .into_par_iter()
            .with_min_len(self.components_per_task());
        self.components = submatrices.map(build).collect();
    }

    /// Works on both bounds for about `limit` units. Spends them, and returns how many: at least 1.
    pub fn advance(&mut self, limit: u64, effort: &mut Effort) -> u64 {
        let context = effort.context;
        self.share_out(limit, effort, |c, work| c.advance(work, context))
    }

    /// The same for the cover alone.
    pub fn search(&mut self, limit: u64, effort: &mut Effort) -> u64 {
        self.share_out(limit, effort, Component::search)
    }

    /// Shares the work by size among the components whose bounds differ.
    fn share_out(
        &mut self,
        limit: u64,
        effort: &mut Effort,
        run: impl Fn(&mut Component, u64) -> u64 + Sync,
    ) -> u64 {
        let per_task = self.components_per_task();
        let open: Vec<_> = self.components.iter_mut().filter(|c| c.is_open()).collect();
        let entries: u64 = open.iter().map(|c| c.matrix.entries()).sum();
        let work = limit.min(effort.left()).saturating_mul(WORK_PER_EFFORT);
        let share = |c: &Component| (work / entries + 1).saturating_mul(c.matrix.entries());
        let tasks = open.into_par_iter().with_min_len(per_task);
        let spent = tasks.map(|c| run(c, share(c))).sum::<u64>() / WORK_PER_EFFORT + 1;
        effort.spend(spent);
        spent
    }

    fn components_per_task(&self) -> usize {
        if self.matrix.rows.len() < FEW_ROWS {
            FEW_ROWS
        } else {
            1
        }
    }

    pub fn upper(&self) -> usize {
        self.components.iter().map(|c| c.cover.len()).sum()
    }

    pub fn lower(&self) -> usize {
        self.current_bound().max(self.earlier.bound() as usize)
    }

    fn current_bound(&self) -> usize {
        self.components.iter().map(|c| c.lower.bound).sum()
    }

    /// A sorted cover of `upper` columns, close to the last one.
    pub fn cover(&mut self) -> Vec<u32> {
        let mut cover = Vec::new();
        for component in &self.components {
            cover.extend(component.submatrix.in_whole(&component.cover));
        }
        greedy::stay_close(&self.matrix, &mut cover, &self.previous);
        self.previous.clone_from(&cover);
        cover
    }

    /// The proof of `lower`, with rows numbered in the order in which they were given.
    pub fn proof(&self) -> Proof {
        if self.earlier.bound() > self.current_bound() as u64 {
            return self.earlier.clone();
        }
        let parts = self.components.iter().map(|c| self.part(c)).collect();
        Proof { parts }
    }

    fn part(&self, component: &Component) -> Part {
        let mut part = component
            .lower
            .trimmed(&component.matrix, &component.submatrix);
        // Rows that share no remaining column share no dropped one either.
        if !matches!(&part.steps[..], [ProofStep::Refute(sum)] if sum.iter().all(|term| term.1 == 1))
        {
            let columns = part.rows.iter().flat_map(|&row| self.matrix.row(row));
            let pairs = columns.map(|&column| (column, self.substitutes[column as usize]));
            part.dominated = pairs.filter(|pair| pair.0 != pair.1).collect();
            part.dominated.sort_unstable();
            part.dominated.dedup();
        }
        part
    }
}
