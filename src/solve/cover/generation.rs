//! Row generation for a problem that is taken whole.
//!
//! New rows restart a proof. That costs little at first, but a hard problem soon has nearly all its
//! rows, by sampling. From then on the proof goes on with those, and a second solver takes the new
//! ones, to find covers. They reach the first only when it has nothing left to prove without them.

use anyhow::Result;

use super::schedule::PhaseSchedule;
use super::{CoverSolution, CoverSolver, Row, is_settled, sampling};
use crate::support::context::Context;

/// The caller counts every row that it has given, but the solvers get only some.
#[derive(Default)]
struct RowNumbering {
    given: u32,
    /// The caller's number for each of the solvers' rows.
    kept: Vec<u32>,
}

impl RowNumbering {
    fn keep(&mut self, rows: impl IntoIterator<Item = Option<Row>>) -> Vec<Row> {
        let keep = |row: Option<Row>| {
            self.kept.extend(row.is_some().then_some(self.given));
            self.given += 1;
            row
        };
        rows.into_iter().filter_map(keep).collect()
    }
}

/// As [`super::solve_lazily`].
pub(super) fn solve(
    rows: Vec<Row>,
    at_most: Option<usize>,
    context: &Context,
    mut missed: impl FnMut(&[u32]) -> Result<Vec<Row>>,
) -> Result<CoverSolution> {
    let mut numbering = RowNumbering::default();
    let mut solver = CoverSolver::new(numbering.keep(rows.into_iter().map(Some)), &[]);
    let (first_rows, mut has_sampled) = (numbering.given, false);
    // Its rows begin with the solver's, and it started from a cover of `passed_on` columns.
    let mut finder: Option<CoverSolver> = None;
    let mut passed_on = 0;
    let mut schedule = PhaseSchedule::new(context);
    let mut best: Option<Vec<u32>> = None;
    loop {
        let (lower, accepted) = (solver.lower(), best.as_ref().map_or(usize::MAX, Vec::len));
        let is_over = schedule.effort.must_stop() || is_settled(lower, accepted, at_most);
        let is_idle = is_settled(lower, solver.upper(), at_most);
        if let Some(old) = finder.take_if(|_| solver.upper() < passed_on || (is_idle && !is_over)) {
            let (mut rows, cover) = (old.matrix.rows, solver.cover());
            if is_idle {
                solver.add_rows(rows.split_off(solver.matrix.rows.len()));
            } else {
                (finder, passed_on) = (Some(CoverSolver::new(rows, &cover)), cover.len());
            }
            continue;
        }
        let latest = finder.as_mut().unwrap_or(&mut solver);
        let upper = latest.upper();
        let is_due = is_over || schedule.welcomes_rows() || is_settled(lower, upper, at_most);
        if upper < accepted && is_due {
            let cover = latest.cover();
            let rows = numbering.keep(missed(&cover)?.into_iter().map(Some));
            if best.is_some() {
                schedule.note_round();
            }
            if rows.is_empty() {
                best = Some(cover);
            } else if has_sampled && !is_idle && finder.is_none() {
                let rows = solver.matrix.rows.iter().cloned().chain(rows).collect();
                (finder, passed_on) = (Some(CoverSolver::new(rows, &cover)), cover.len());
            } else {
                finder.as_mut().unwrap_or(&mut solver).add_rows(rows);
            }
        } else if is_over {
            let mut solution = CoverSolution::new(best.unwrap_or_default(), solver.proof());
            for row in &mut solution.used_rows {
                *row = numbering.kept[*row as usize];
            }
            return Ok(solution);
        } else if !has_sampled && numbering.given > first_rows && !schedule.welcomes_rows() {
            // A whole turn of proving has failed, and the rows were not all known.
            has_sampled = true;
            let rows = sampling::further_rows(&solver.matrix, &mut schedule.effort, &mut missed)?;
            solver.add_rows(numbering.keep(rows));
            schedule.note_round();
        } else {
            context.progress(format_args!("between {lower} and {accepted} guards"));
            schedule.take_turn(&mut solver, finder.as_mut());
        }
    }
}
