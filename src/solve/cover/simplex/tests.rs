//! The dual simplex method against known optima, LP duality, and an independent solver.

use super::*;
use crate::solve::cover::matrix::Matrix;
use crate::solve::cover::proof_state::count_of;
use crate::solve::cover::{Row, model};

/// Above the perturbation of the costs, for the sizes here.
const TOLERANCE: f64 = 1e-4;

/// The edges of a cycle of five, whose relaxation has the one optimum ½, ½, ½, ½, ½.
fn pentagon() -> (ProofState, Simplex) {
    let rows: Vec<Row> = (0..5).map(|i| vec![i, (i + 1) % 5]).collect();
    let state = ProofState::new(&rows, 5);
    let simplex = Simplex::new(&state);
    (state, simplex)
}

fn random_matrix(seed: u64) -> Matrix {
    let mut random = fastrand::Rng::with_seed(seed);
    let mut row = |_| (0..random.u32(2..6)).map(|_| random.u32(..20)).collect();
    Matrix::new((0..10 + seed).map(&mut row))
}

#[track_caller]
fn assert_optimum(simplex: &mut Simplex, state: &ProofState, expected: f64) {
    assert_eq!(
        simplex.solve(state, f64::INFINITY, u64::MAX),
        LpStatus::Optimal
    );
    let objective = simplex.objective();
    assert!((objective - expected).abs() < TOLERANCE, "{objective}");
}

/// The lower bound that `duals` give for the free columns, when the others have their values.
fn dual_bound(state: &ProofState, duals: Vec<(u32, f64)>) -> f64 {
    let (mut bound, mut costs) = (0.0, vec![1.0; state.values.len()]);
    for (number, dual) in duals {
        let inequality = &state.inequalities[number as usize];
        bound += dual * f64::from(inequality.at_least);
        for &(column, coefficient) in &inequality.terms {
            costs[column as usize] -= dual * f64::from(coefficient);
        }
    }
    let least = |(cost, value): (&f64, &Option<bool>)| {
        value.map_or(cost.min(0.0), |value| cost * f64::from(value))
    };
    bound + costs.iter().zip(&state.values).map(least).sum::<f64>()
}

#[test]
fn an_odd_cycle_is_covered_by_halves() {
    let (state, mut simplex) = pentagon();
    assert_optimum(&mut simplex, &state, 2.5);
    assert!(simplex.values().iter().all(|x| (x - 0.5).abs() < TOLERANCE));
    assert_eq!(simplex.duals().len(), 5);
}

#[test]
fn random_optima_are_feasible_and_agree_with_another_solver() {
    for seed in (0..40).chain([400, 600]) {
        let matrix = random_matrix(seed);
        let optimum: f64 = model::packing(&matrix).unwrap().iter().sum();
        let state = ProofState::new(&matrix.rows, matrix.columns.len());
        let mut simplex = Simplex::new(&state);
        assert_optimum(&mut simplex, &state, optimum);
        for row in &matrix.rows {
            let total: f64 = row.iter().map(|&c| simplex.values()[c as usize]).sum();
            assert!(total > 1.0 - TOLERANCE, "seed {seed}");
        }
        assert!(simplex.slacks().count() < 400, "seed {seed}");
        simplex.restart();
        assert_optimum(&mut simplex, &state, optimum);
    }
}

#[test]
fn after_every_pivot_the_objective_is_the_bound_that_the_duals_give() {
    for seed in 0..40 {
        let matrix = random_matrix(seed);
        let state = ProofState::new(&matrix.rows, matrix.columns.len());
        let mut simplex = Simplex::new(&state);
        let mut last = 0.0;
        while simplex.solve(&state, f64::INFINITY, 0) == LpStatus::Paused {
            let bound = dual_bound(&state, simplex.duals());
            assert!((bound - simplex.objective()).abs() < TOLERANCE, "{seed}");
            assert!(bound > last - TOLERANCE, "seed {seed}");
            last = bound;
        }
        assert!(last > 1.0);
    }
}

#[test]
fn only_loose_constraints_are_dropped() {
    let (mut state, mut simplex) = pentagon();
    state.inequalities.push(count_of(&[0, 1, 2], 1, 1));
    assert_optimum(&mut simplex, &state, 2.5);
    assert_eq!(simplex.slacks().count(), 6);
    simplex.drop_loose(|_, _| true);
    assert_eq!(simplex.slacks().count(), 5);
    state.inequalities.push(count_of(&[0], -1, 0));
    assert_optimum(&mut simplex, &state, 3.0);
}

#[test]
fn it_stops_at_the_work_limit_at_the_cutoff_and_without_a_solution() {
    let (mut state, mut simplex) = pentagon();
    assert_eq!(simplex.solve(&state, f64::INFINITY, 0), LpStatus::Paused);
    assert_eq!(simplex.solve(&state, 1.5, u64::MAX), LpStatus::CutOff);
    assert!((1.5..=2.5).contains(&simplex.objective()));
    state.inequalities.push(count_of(&[0, 1], -1, 0));
    assert_eq!(simplex.solve(&state, 5.0, u64::MAX), LpStatus::CutOff);
}

/// Each step of a dive ends with a solution whose total the duals prove, or with duals that prove
/// that there is none.
#[test]
fn a_tableau_stays_optimal_as_columns_are_fixed_and_leaves_its_copies_alone() {
    let (mut solved, mut refuted, work) = (0, 0, &mut 0);
    let slack = 2.0 * tableau::PRIMAL_TOLERANCE;
    for seed in 0..200 {
        let matrix = random_matrix(seed);
        let width = matrix.columns.len();
        let mut state = ProofState::new(&matrix.rows, width);
        let mut simplex = Simplex::new(&state);
        simplex.solve(&state, f64::INFINITY, u64::MAX);
        let root = Tableau::new(&mut simplex);
        let mut tableau = root.clone();
        let mut columns: Vec<u32> = (0..width as u32).collect();
        let mut random = fastrand::Rng::with_seed(seed);
        random.shuffle(&mut columns);
        for column in columns {
            state.fix(column, random.bool());
            tableau.fix(|column| state.values[column], work);
            tableau.shrink(work);
            while tableau.solve(30.0, u32::MAX, work) == LpStatus::Optimal {
                let numbers = (simplex.pool).violated(&state, tableau.values(), slack, 3, work);
                for &number in &numbers {
                    tableau.impose(number, &state.inequalities[number as usize], work);
                }
                if numbers.is_empty() {
                    break;
                }
            }
            let bound = dual_bound(&state, tableau.duals());
            if tableau.objective() > 30.0 {
                assert!(bound > 30.0, "seed {seed}");
                refuted += 1;
                break;
            }
            let values = tableau.values();
            let total = |row: &Row| row.iter().map(|&c| values[c as usize]).sum::<f64>();
            assert!(matrix.rows.iter().all(|row| total(row) >= 1.0 - slack));
            for (value, fixed) in values.iter().zip(&state.values) {
                let nearest = fixed.map_or(value.clamp(0.0, 1.0), f64::from);
                assert!((value - nearest).abs() < slack, "seed {seed}");
            }
            assert!(
                (bound - values.iter().sum::<f64>()).abs() < TOLERANCE,
                "seed {seed}"
            );
            assert!(
                (bound - tableau.objective()).abs() < TOLERANCE,
                "seed {seed}"
            );
            solved += 1;
        }
        let (mut copy, mut fresh) = (root, Tableau::new(&mut simplex));
        for tableau in [&mut copy, &mut fresh] {
            tableau.fix(|column| state.values[column], work);
            tableau.solve(30.0, u32::MAX, work);
        }
        assert_eq!(copy.values(), fresh.values(), "seed {seed}");
    }
    assert!(solved > 500 && refuted > 100, "{solved} {refuted}");
}
