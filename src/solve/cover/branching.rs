//! Chooses how to split a case: on whether some column is chosen that two rows share. This is
//! Ryan–Foster branching, with pairs ranked by pseudo-costs and the best tried by strong branching.
//!
//! Forbidding one column changes little, since its neighbours see nearly the same. Forbidding all
//! that two rows share makes them take a column each.

use certigame_encodings::cover::Inequality;
use rustc_hash::FxHashMap;

use super::group::Group;
use super::matrix::Matrix;
use super::proof_state::{ProofState, count_of};
use super::simplex::Tableau;

const FRACTIONAL: f64 = 1e-4;
/// A set with a greater total may be assumed to have a column already, within the tree's tolerance.
const LARGEST_SHARE: f64 = 0.97;
/// The pairs that are tried in each case, and the pivots that each side of a trial gets.
const TRIALS: usize = 4;
const PIVOTS: u32 = 20;
/// On a smaller tableau, a side of a trial is done sooner than another thread wakes.
const SHARED_SIZE: u64 = 1 << 14;

struct RowPair {
    rows: (u32, u32),
    /// A guess at what splitting on them is worth.
    promise: f64,
}

pub(super) struct Split {
    /// That of the first case.
    pub assumption: Inequality,
    /// The relaxations of the two cases, partly solved.
    pub cases: [Tableau; 2],
}

impl Split {
    fn new(columns: &[u32], [up, down]: [Tableau; 2], is_empty_first: bool) -> Self {
        let (assumption, cases) = match is_empty_first {
            true => (count_of(columns, -1, 0), [down, up]),
            false => (count_of(columns, 1, 1), [up, down]),
        };
        Self { assumption, cases }
    }
}

#[derive(Default)]
pub(super) struct Brancher {
    /// What splitting on each pair has been worth, against its promise, as a running mean.
    history: FxHashMap<(u32, u32), f64>,
    /// The same over all pairs.
    mean: f64,
    /// The set that each pair splits on.
    lines: FxHashMap<(u32, u32), Vec<u32>>,
}

impl Brancher {
    /// Returns none if the solution is whole.
    pub fn choose(
        &mut self,
        matrix: &Matrix,
        state: &ProofState,
        group: Option<&Group>,
        tableau: &Tableau,
        cutoff: f64,
        work: &mut u64,
    ) -> Option<Split> {
        let mut pairs = pairs(matrix, tableau, work);
        let estimate = |pair: &RowPair| {
            let rate = self.history.get(&pair.rows).unwrap_or(&self.mean);
            pair.promise * (rate + 1e-9)
        };
        pairs.sort_by_cached_key(|pair| std::cmp::Reverse(estimate(pair).to_bits()));
        let gap = cutoff - tableau.objective();
        let mut best: Option<(f64, Vec<u32>, [Tableau; 2])> = None;
        let number = state.inequalities.len() as u32;
        let sides = |columns: &[u32], work: &mut u64| sides(tableau, columns, number, cutoff, work);
        let is_free = |column: u32| state.values[column as usize].is_none();
        let mut tried: Vec<Vec<u32>> = Vec::new();
        for pair in pairs {
            let line = self.lines.entry(pair.rows);
            let line = line.or_insert_with(|| line_of(matrix, pair.rows, work));
            // A symmetry of the case need not keep the fixed columns, so then they stay in.
            let mut columns = line.clone();
            columns.retain(|&c| group.is_some() || is_free(c));
            // Pairs whose common columns differ only in unused ones give much the same split.
            let mut support = columns.clone();
            support.retain(|&c| is_free(c) && tableau.values()[c as usize] > FRACTIONAL);
            if tried.contains(&support) || support.is_empty() {
                continue;
            }
            tried.push(support);
            let cases = sides(&columns, work);
            let [up, down] = cases
                .each_ref()
                .map(|case| case.objective() - tableau.objective());
            if up > gap {
                return Some(Split::new(&columns, cases, false));
            }
            let worth = ((down.min(gap) + 1e-3) * (up + 1e-3)).sqrt();
            let rate = worth / pair.promise;
            let own = self.history.entry(pair.rows).or_insert(rate);
            *own += 0.5 * (rate - *own);
            self.mean += 0.02 * (rate - self.mean);
            if down > gap {
                return Some(Split::new(&columns, cases, true));
            }
            let images = |group: &Group| group.orbit(state, &count_of(&columns, 1, 1)).len();
            let worth = worth * ((1 + group.map_or(0, images)) as f64).sqrt();
            if best.as_ref().is_none_or(|(most, ..)| worth > *most) {
                best = Some((worth, columns, cases));
            }
            if tried.len() == TRIALS {
                break;
            }
        }
        let (_, columns, cases) = best.or_else(|| {
            let columns = vec![most_fractional(tableau.values(), is_free)?];
            let cases = sides(&columns, work);
            Some((0.0, columns, cases))
        })?;
        let is_empty_first = group.is_some() && is_likely_met(&columns, state, cutoff);
        Some(Split::new(&columns, cases, is_empty_first))
    }
}

/// Whether columns chosen at random, up to `total`, would tend to include one of these. The less
/// likely side is refuted first, since the other then holds for a whole orbit.
fn is_likely_met(columns: &[u32], state: &ProofState, total: f64) -> bool {
    let count = |value| state.values.iter().filter(|&&own| own == value).count() as f64;
    2.0 * (total - count(Some(true))) * columns.len() as f64 > count(None)
}

/// The columns that two rows share, less those that other such rows lack. Two cells in a row of a
/// board share that row and a few stray cells, and the row alone is much the better split.
fn line_of(matrix: &Matrix, (first, second): (u32, u32), work: &mut u64) -> Vec<u32> {
    let mut shared = matrix.row(first).to_vec();
    shared.retain(|column| matrix.row(second).binary_search(column).is_ok());
    if shared.len() <= 2 {
        return shared;
    }
    let counts = matrix.coverage(&shared);
    *work += 3 * u64::from(counts.iter().sum::<u32>());
    let has_most = |&&row: &&u32| 2 * counts[row as usize] as usize > shared.len();
    let support = |&column: &u32| matrix.column(column).iter().filter(has_most).count();
    let greatest = shared.iter().map(support).max();
    let is_central = |column: &u32| Some(support(column)) == greatest;
    let line: Vec<u32> = shared.iter().copied().filter(is_central).collect();
    // Where sight is not along lines, most of the columns would go.
    if 2 * line.len() < shared.len() {
        shared
    } else {
        line
    }
}

/// The relaxations with one of the `columns` and with none, each after a few pivots. The first has
/// its assumption as inequality `number`.
fn sides(
    before: &Tableau,
    columns: &[u32],
    number: u32,
    cutoff: f64,
    work: &mut u64,
) -> [Tableau; 2] {
    let side = |is_met: bool| {
        let (mut tableau, mut work) = (before.clone(), before.size() / 4);
        if is_met {
            tableau.impose(number, &count_of(columns, 1, 1), &mut work);
        } else {
            let is_forbidden = |column| columns.binary_search(&(column as u32)).is_ok();
            tableau.fix(|column| is_forbidden(column).then_some(false), &mut work);
        }
        tableau.solve(cutoff, PIVOTS, &mut work);
        (tableau, work)
    };
    let (up, down) = match before.size() < SHARED_SIZE {
        true => (side(true), side(false)),
        false => rayon::join(|| side(true), || side(false)),
    };
    *work += up.1 + down.1;
    [up.0, down.0]
}

/// The pairs of rows with positive duals whose common columns are partly chosen.
fn pairs(matrix: &Matrix, tableau: &Tableau, total_work: &mut u64) -> Vec<RowPair> {
    let values = tableau.values();
    let mut weights = vec![0.0; matrix.rows.len()];
    for (number, dual) in tableau.duals() {
        if let Some(weight) = weights.get_mut(number as usize - 1) {
            *weight = dual;
        }
    }
    let heavy_rows = |column: u32| {
        let is_used = values[column as usize] > FRACTIONAL;
        let rows = if is_used { matrix.column(column) } else { &[] }.iter();
        rows.copied()
            .filter(|&row| weights[row as usize] > 0.0)
            .collect()
    };
    let heavy_rows: Vec<Vec<u32>> = (0..values.len() as u32).map(heavy_rows).collect();
    let mut shares = vec![0.0; matrix.rows.len()];
    let (mut pairs, mut work) = (Vec::new(), 10 * values.len());
    for first in (0..matrix.rows.len() as u32).filter(|&row| weights[row as usize] > 0.0) {
        let mut seconds = Vec::new();
        for &column in matrix.row(first) {
            let rows = &heavy_rows[column as usize];
            for &second in rows.iter().take_while(|&&second| second < first) {
                seconds.extend((shares[second as usize] == 0.0).then_some(second));
                shares[second as usize] += values[column as usize];
            }
            work += 2 + rows.len();
        }
        for second in seconds {
            let share: f64 = std::mem::take(&mut shares[second as usize]);
            let weight = weights[first as usize].min(weights[second as usize]);
            if share < LARGEST_SHARE {
                pairs.push(RowPair {
                    rows: (first, second),
                    promise: share * ((1.0 - share) * weight).sqrt(),
                });
            }
        }
    }
    *total_work += (work + 50 * pairs.len()) as u64;
    pairs
}

fn most_fractional(values: &[f64], is_free: impl Fn(u32) -> bool) -> Option<u32> {
    let distances = (0..).zip(values.iter().map(|value| value.min(1.0 - value).abs()));
    let distances = distances.filter(|&(column, _)| is_free(column));
    let (column, distance) = distances.max_by(|a, b| a.1.total_cmp(&b.1))?;
    (distance > FRACTIONAL).then_some(column)
}
