//! All the inequalities, of which a linear program holds only those that are tight or nearly so.
//! The others are looked at when it is solved, and the violated ones join it.

use super::proof_state::ProofState;

#[derive(Default)]
pub(super) struct Pool {
    /// For each column, the numbers of its inequalities, with its coefficients there.
    columns: Vec<Vec<(u32, f32)>>,
    /// The right side of each inequality, and its length.
    sides: Vec<(f64, f64)>,
}

impl Pool {
    /// Takes in the state's new inequalities, which must hold in every case. Returns their numbers.
    pub fn catch_up(&mut self, state: &ProofState) -> std::ops::Range<u32> {
        if self.sides.is_empty() {
            self.columns.resize(state.values.len(), Vec::new());
            self.sides.push((0.0, 1.0));
        }
        let numbers = self.sides.len() as u32..state.inequalities.len() as u32;
        for number in numbers.clone() {
            let inequality = &state.inequalities[number as usize];
            let mut squares = 0.0;
            for &(column, coefficient) in &inequality.terms {
                self.columns[column as usize].push((number, coefficient as f32));
                squares += f64::from(coefficient).powi(2);
            }
            (self.sides).push((inequality.at_least.into(), squares.sqrt().max(1.0)));
        }
        numbers
    }

    /// The slack of each of the state's inequalities, including those beyond the pool.
    fn slacks(&self, state: &ProofState, values: &[f64], work: &mut u64) -> Vec<f64> {
        let mut slacks: Vec<f64> = self.sides.iter().map(|side| -side.0).collect();
        for (entries, &value) in self.columns.iter().zip(values) {
            if value != 0.0 {
                for &(number, coefficient) in entries {
                    slacks[number as usize] += f64::from(coefficient) * value;
                }
                *work += entries.len() as u64 / 2;
            }
        }
        for inequality in &state.inequalities[self.sides.len()..] {
            let terms = inequality.terms.iter();
            let total: f64 = terms.map(|&(c, a)| f64::from(a) * values[c as usize]).sum();
            slacks.push(total - f64::from(inequality.at_least));
            *work += inequality.terms.len() as u64;
        }
        *work += (slacks.len() + values.len()) as u64;
        slacks
    }

    /// The numbers of at most `most` inequalities that `values` violate by more than `least`,
    /// the deepest first.
    pub fn violated(
        &self,
        state: &ProofState,
        values: &[f64],
        least: f64,
        most: usize,
        work: &mut u64,
    ) -> Vec<u32> {
        let slacks = self.slacks(state, values, work);
        let length = |number: u32| self.sides.get(number as usize).map_or(1.0, |side| side.1);
        let violated = (0..).zip(slacks).filter(|&(_, slack)| slack < -least);
        let mut depths: Vec<_> = violated.map(|(n, slack)| (slack / length(n), n)).collect();
        depths.sort_by(|a, b| a.0.total_cmp(&b.0));
        depths.iter().take(most).map(|depth| depth.1).collect()
    }
}
