//! Row-weighting tabu search for a cover that has no column to spare.
//!
//! If parts that share no column need all the columns that there are, then each part keeps exactly
//! its number. So a column need only be exchanged for another of its *group*, which leaves far
//! fewer moves than a search of all covers has.
//!
//! Invariant: counts and losses match the chosen columns.

use std::cmp::Reverse;

use fastrand::Rng;

use super::Row;
use super::matrix::{Matrix, includes};

/// A column that has moved rests for one swap, or up to this many.
const LONGEST_REST: u32 = 2;

#[derive(Default)]
pub(super) struct ExchangeSearch {
    matrix: Matrix,
    rows: Vec<ExchangeRow>,
    columns: Vec<ExchangeColumn>,
    /// The chosen columns of each group.
    groups: Vec<Vec<u32>>,
    /// The columns that were chosen when they were added.
    first_choice: Vec<u32>,
    uncovered: Vec<u32>,
    swaps: u64,
    /// The entries visited so far.
    pub work: usize,
}

#[derive(Default)]
struct ExchangeRow {
    weight: i64,
    count: u32,
    /// The exclusive or of its chosen columns: the only one, when `count` is 1.
    owner: u32,
}

#[derive(Default)]
struct ExchangeColumn {
    group: usize,
    /// The number of its rows, known here or not.
    reach: usize,
    is_chosen: bool,
    was_chosen: bool,
    /// The weight that only it covers.
    loss: i64,
    /// How much of that the column being assessed has too.
    shared: i64,
    /// The swap that last moved it, from 1.
    moved: u64,
}

impl ExchangeSearch {
    pub fn add_column(&mut self, group: usize, is_chosen: bool, reach: usize) {
        if self.groups.len() <= group {
            self.groups.resize(group + 1, Vec::new());
        }
        if is_chosen {
            self.groups[group].push(self.columns.len() as u32);
            self.first_choice.push(self.columns.len() as u32);
        }
        self.columns.push(ExchangeColumn {
            group,
            reach,
            is_chosen,
            was_chosen: is_chosen,
            ..ExchangeColumn::default()
        });
    }

    pub fn add_row(&mut self, row: Row) {
        let mut state = ExchangeRow {
            weight: 1,
            ..ExchangeRow::default()
        };
        for &column in row.iter().filter(|&&c| self.columns[c as usize].is_chosen) {
            state.count += 1;
            state.owner ^= column;
        }
        match state.count {
            0 => self.uncovered.push(self.rows.len() as u32),
            1 => self.columns[state.owner as usize].loss += 1,
            _ => {}
        }
        self.rows.push(state);
        self.matrix.push(row);
    }

    /// In no particular order.
    pub fn chosen(&self) -> Vec<u32> {
        self.groups.iter().flatten().copied().collect()
    }

    /// Goes on from a cover that was found otherwise.
    pub fn choose(&mut self, cover: &[u32]) {
        self.chosen().into_iter().for_each(|c| self.remove(c));
        cover.iter().for_each(|&column| self.add(column));
        self.tidy();
    }

    /// Returns whether all rows are covered, after so many swaps at most.
    pub fn run(&mut self, most_swaps: usize) -> bool {
        let mut random = Rng::with_seed(self.swaps);
        for _ in 0..most_swaps {
            if self.uncovered.is_empty() {
                break;
            }
            self.swap(&mut random);
        }
        if self.uncovered.is_empty() {
            self.tidy();
        }
        self.uncovered.is_empty()
    }

    fn swap(&mut self, random: &mut Rng) {
        self.swaps += 1;
        let row = self.uncovered[random.u32(..self.uncovered.len() as u32) as usize];
        let (now, rest) = (self.swaps, u64::from(random.u32(1..=LONGEST_REST)));
        let may_move = |column: &ExchangeColumn| column.moved == 0 || column.moved + rest < now;
        let swaps = (0..self.matrix.row(row).len()).filter_map(|place| {
            let entering = self.matrix.row(row)[place];
            let state = Some(&self.columns[entering as usize]).filter(|state| may_move(state))?;
            let ties = (state.moved, Reverse(state.reach));
            let (cost, leaving) = self.assess(entering, may_move)?;
            Some((cost, ties, entering, leaving))
        });
        if let Some((_, _, entering, leaving)) = swaps.min() {
            self.add(entering);
            self.remove(leaving);
            for column in [entering, leaving] {
                self.columns[column as usize].moved = now;
            }
        }
        for &row in &self.uncovered {
            self.rows[row as usize].weight += 1;
        }
    }

    /// The least change in uncovered weight if this column enters, and the one that then leaves.
    fn assess(
        &mut self,
        entering: u32,
        may_leave: impl Fn(&ExchangeColumn) -> bool,
    ) -> Option<(i64, u32)> {
        let (group, mut gain) = (self.columns[entering as usize].group, 0);
        for &row in self.matrix.column(entering) {
            let state = &self.rows[row as usize];
            if state.count == 0 {
                gain += state.weight;
            } else if state.count == 1 && self.columns[state.owner as usize].group == group {
                self.columns[state.owner as usize].shared += state.weight;
            }
        }
        self.work += self.matrix.column(entering).len() + self.groups[group].len();
        let costs = self.groups[group].iter().filter_map(|&leaving| {
            let state = &mut self.columns[leaving as usize];
            let cost = state.loss - std::mem::take(&mut state.shared) - gain;
            may_leave(state).then_some((cost, state.moved, leaving))
        });
        costs.min().map(|(cost, _, leaving)| (cost, leaving))
    }

    /// Goes back to the first choice wherever it stays a cover, and otherwise to columns that reach
    /// further: both are likelier to cover the rows that are not known here.
    fn tidy(&mut self) {
        for place in 0..self.first_choice.len() {
            let entering = self.first_choice[place];
            if !self.columns[entering as usize].is_chosen
                && let Some((0, leaving)) = self.assess(entering, |state| !state.was_chosen)
            {
                self.add(entering);
                self.remove(leaving);
            }
        }
        let mut own = Vec::new();
        for leaving in self.chosen() {
            if self.columns[leaving as usize].was_chosen {
                continue;
            }
            own.clear();
            let rows = self.matrix.column(leaving).iter();
            own.extend(rows.filter(|&&row| self.rows[row as usize].count == 1));
            let rivals = own.iter().map(|&row| self.matrix.row(row));
            let rivals = rivals.min_by_key(|row| row.len()).unwrap_or_default();
            let best = (rivals.iter().copied())
                .filter(|&rival| includes(self.matrix.column(rival), &own))
                .max_by_key(|&rival| self.columns[rival as usize].reach);
            if let Some(entering) = best.filter(|&best| best != leaving) {
                self.add(entering);
                self.remove(leaving);
            }
        }
    }

    fn add(&mut self, column: u32) {
        let state = &mut self.columns[column as usize];
        state.is_chosen = true;
        self.groups[state.group].push(column);
        for &row in self.matrix.column(column) {
            let state = &mut self.rows[row as usize];
            match state.count {
                0 => self.columns[column as usize].loss += state.weight,
                1 => self.columns[state.owner as usize].loss -= state.weight,
                _ => {}
            }
            state.count += 1;
            state.owner ^= column;
        }
        (self.uncovered).retain(|&row| self.rows[row as usize].count == 0);
    }

    fn remove(&mut self, column: u32) {
        let state = &mut self.columns[column as usize];
        (state.is_chosen, state.loss) = (false, 0);
        self.groups[state.group].retain(|&other| other != column);
        for &row in self.matrix.column(column) {
            let state = &mut self.rows[row as usize];
            state.count -= 1;
            state.owner ^= column;
            match state.count {
                0 => self.uncovered.push(row),
                1 => self.columns[state.owner as usize].loss += state.weight,
                _ => {}
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Group `g` has columns `2g` and `2g + 1`, and each that takes its second forces the next to.
    #[test]
    fn a_shift_runs_along_a_chain_and_keeps_one_column_in_each_group() {
        let mut search = ExchangeSearch::default();
        for column in 0..40 {
            search.add_column(column / 2, column % 2 == 0, 0);
        }
        (0..20).for_each(|group| search.add_row(vec![2 * group, 2 * group + 1]));
        (0..19).for_each(|group| search.add_row(vec![2 * group, 2 * group + 3]));
        search.add_row(vec![1]);
        assert!(search.run(1000));
        assert_eq!(search.chosen(), Vec::from_iter((1..40).step_by(2)));
        search.add_row(vec![38]);
        assert!(!search.run(1000));
        assert_eq!(search.chosen().len(), 20);
    }
}
