//! The solver against brute force, with its proofs checked by the kernel.

#[path = "../../../../checker/tests/rules/cover/random.rs"]
mod tiny;

mod sampling;
mod thorough;

use std::fs::File;
use std::io::BufWriter;
use std::process::Command;

use certigame_checker::cover::check;
use certigame_encodings::Cnf;
use certigame_encodings::cover::{ProofStep, at_most_cnf};
use serde_json::{Value, json};

use super::*;
use crate::solve::sat::{self, Backend, Solver};

fn random_rows(seed: u64, width: u32, height: usize, length: u32) -> Vec<Row> {
    let mut random = fastrand::Rng::with_seed(seed);
    let mut row = || {
        (0..random.u32(2..=length))
            .map(|_| random.u32(..width))
            .collect()
    };
    let mut rows: Vec<Row> = (0..height).map(|_| row()).collect();
    for row in &mut rows {
        row.sort_unstable();
        row.dedup();
    }
    rows
}

/// Rows of three or four columns, which leave the relaxation far from the optimum.
fn hard_rows(seed: u64, width: u32) -> Vec<Row> {
    let mut rows = random_rows(seed, width, 8 * width as usize, 5);
    rows.retain(|row| row.len() >= 3);
    // A copy of column 0 gives the proof a dominated column.
    rows.iter_mut()
        .filter(|row| row[0] == 0)
        .for_each(|row| row.push(width));
    rows
}

fn solve(rows: &[Row], at_most: Option<usize>, context: &Context) -> CoverSolution {
    solve_lazily(rows.to_vec(), at_most, context, |_| Ok(Vec::new())).unwrap()
}

fn can_cover(rows: &[Row], most: usize) -> bool {
    let Some(first) = rows.first() else {
        return true;
    };
    let rest = |column| {
        rows.iter()
            .filter(move |row| !row.contains(column))
            .cloned()
    };
    most > 0
        && first
            .iter()
            .any(|column| can_cover(&rest(column).collect::<Vec<_>>(), most - 1))
}

fn used(rows: &[Row], solution: &CoverSolution) -> Vec<Row> {
    let used = solution.used_rows.iter();
    used.map(|&row| rows[row as usize].clone()).collect()
}

/// The two bounds, after checking both.
fn bounds(rows: &[Row], solution: &CoverSolution) -> (usize, usize) {
    assert!(
        rows.iter()
            .all(|row| row.iter().any(|column| solution.cover.contains(column)))
    );
    let lower = check(&used(rows, solution), &solution.proof).unwrap();
    (lower as usize, solution.cover.len())
}

fn with_effort(effort: u64) -> Context {
    Context::new(Backend::default(), None, Some(effort))
}

#[test]
fn optima_agree_with_brute_force() {
    for seed in 0..300 {
        let width = 3 + seed as u32 % 12;
        let rows = random_rows(seed, width, seed as usize % 50, 4);
        let solution = solve(&rows, None, &Context::default());
        let best = (0..).find(|&most| can_cover(&rows, most)).unwrap();
        assert_eq!(bounds(&rows, &solution), (best, best), "seed {seed}");
    }
}

#[test]
fn rows_that_come_late_give_the_same_optimum() {
    for seed in 0..40 {
        let all = hard_rows(seed, 8 + seed as u32 / 2);
        let mut given = all[..5].to_vec();
        let mut accepted = Vec::new();
        let solution = solve_lazily(given.clone(), None, &Context::default(), |cover| {
            let missed = all
                .iter()
                .filter(|row| !row.iter().any(|c| cover.contains(c)));
            let missed: Vec<Row> = missed.take(7).cloned().collect();
            if missed.is_empty() {
                accepted = cover.to_vec();
            }
            given.extend(missed.clone());
            Ok(missed)
        });
        let solution = solution.unwrap();
        let best = solve(&all, None, &Context::default()).cover.len();
        assert_eq!(solution.cover, accepted);
        assert_eq!(bounds(&given, &solution), (best, best), "seed {seed}");
    }
}

#[test]
fn an_oracle_that_contradicts_itself_is_an_error() {
    let ask = |row: Row| {
        let missed = |_: &[u32]| Ok(vec![row.clone()]);
        let outcome = solve_lazily(vec![vec![0]], None, &Context::default(), missed);
        outcome.err().unwrap().to_string()
    };
    assert!(ask(vec![0]).contains("both seen and unseen"));
    assert!(ask(vec![]).contains("no guard position"));
}

#[test]
fn a_target_is_decided_either_way() {
    let rows = hard_rows(1, 30);
    let best = solve(&rows, None, &Context::default()).cover.len();
    let ask = |most| bounds(&rows, &solve(&rows, Some(most), &Context::default()));
    assert_eq!(ask(best).1, best);
    assert_eq!(ask(best - 1).0, best);
}

#[test]
fn effort_stops_at_the_same_place_on_any_number_of_threads() {
    let second = hard_rows(3, 90).into_iter();
    let second = second.map(|row| row.iter().map(|column| column + 100).collect());
    let rows: Vec<Row> = hard_rows(2, 90).into_iter().chain(second).collect();
    let run = |threads| {
        let pool = rayon::ThreadPoolBuilder::new().num_threads(threads).build();
        pool.unwrap()
            .install(|| solve(&rows, None, &with_effort(400)))
    };
    let (one, three) = (run(1), run(3));
    let (lower, upper) = bounds(&rows, &one);
    assert!(lower < upper);
    assert_eq!((one.cover, one.proof), (three.cover, three.proof));
}

#[test]
fn many_small_parts_add_up() {
    let shifted = |copy: u32| {
        let rows = random_rows(copy.into(), 8, 10, 3).into_iter();
        rows.map(move |row| row.iter().map(|column| column + 8 * copy).collect::<Row>())
    };
    let optimum = |copy| (0..).find(|&most| can_cover(&shifted(copy).collect::<Vec<_>>(), most));
    let best: usize = (0..60).filter_map(optimum).sum();
    let rows: Vec<Row> = (0..60).flat_map(shifted).collect();
    assert!(decomposition::suits(&rows));
    let solution = solve(&rows, None, &Context::default());
    assert_eq!(bounds(&rows, &solution), (best, best));
    get_second_opinion(&used(&rows, &solution), &solution.proof);
}

#[test]
fn twins_of_an_overloaded_column_are_dropped_in_the_proof() {
    for seed in 0..100 {
        let with_twins = |row: Row| {
            row.iter()
                .flat_map(|c| (0..9).map(move |t| 9 * c + t))
                .collect()
        };
        let rows: Vec<Row> = random_rows(seed, 30, 45, 4)
            .into_iter()
            .map(with_twins)
            .collect();
        let (lower, upper) = bounds(&rows, &solve(&rows, None, &Context::default()));
        assert_eq!(lower, upper, "seed {seed}");
    }
}

#[test]
fn the_formula_has_a_model_exactly_for_each_small_cover() {
    for (width, bound) in (1..=6).flat_map(|width| (0..=width + 1).map(move |k| (width, k))) {
        let mut rows = random_rows(bound.into(), width, 2, 3);
        rows.push((0..width).collect());
        let mut formula = Cnf::default();
        at_most_cnf(&mut formula, &rows, bound as usize).unwrap();
        let mut solver = Solver::searching(&Context::default());
        solver.load(&formula);
        for set in 0u32..1 << width {
            let has = |column: &u32| set >> column & 1 == 1;
            let literal = |column: u32| (column as i32 + 1) * if has(&column) { 1 } else { -1 };
            let values: Vec<i32> = (0..width).map(literal).collect();
            let outcome = solver.solve(&values, None).unwrap();
            let is_small_cover =
                set.count_ones() <= bound && rows.iter().all(|r| r.iter().any(has));
            assert_eq!(matches!(outcome, sat::Solution::Model(_)), is_small_cover);
        }
    }
}

#[test]
fn a_quick_cover_keeps_an_optimal_start() {
    let rows = vec![vec![0, 1], vec![2, 3], vec![3, 4]];
    assert_eq!(quick_cover(&rows, &[1, 3]), [1, 3]);
    assert_eq!(quick_cover(&rows, &[0, 2, 9]), [0, 3]);
}

#[test]
fn the_models_have_the_rows_that_carry_the_bound() {
    let rows = vec![vec![0, 1], vec![0, 1, 2], vec![4]];
    let proof = CoverSolver::new(rows.clone(), &[]).proof();
    let (mut opb, mut lp) = (Vec::new(), Vec::new());
    export::write_opb(&rows, &proof, &mut opb).unwrap();
    export::write_lp(&rows, &proof, &mut lp).unwrap();
    let (opb, lp) = (
        String::from_utf8(opb).unwrap(),
        String::from_utf8(lp).unwrap(),
    );
    assert!(opb.starts_with("* #variable= 5 #constraint= 2\n"), "{opb}");
    assert!(opb.ends_with("min: +1 x1 +1 x2 +1 x5 ;\n+1 x1 +1 x2 >= 1 ;\n+1 x5 >= 1 ;\n"));
    let model =
        "Minimize\n guards: x1 + x2 + x5\nSubject To\n row0: x1 + x2 >= 1\n row2: x5 >= 1\n";
    assert!(
        lp.ends_with(&format!("{model}Binary\n x1 x2 x5\nEnd\n")),
        "{lp}"
    );
}

/// Has VeriPB check the export, if outside tools are asked for.
fn get_second_opinion(rows: &[Row], proof: &Proof) {
    if !std::env::var("CERTIGAME_OUTSIDE_TOOLS").is_ok_and(|value| value == "1") {
        return;
    }
    let folder = tempfile::tempdir().unwrap();
    let create = |name| BufWriter::new(File::create(folder.path().join(name)).unwrap());
    export::write_opb(rows, proof, &mut create("cover.opb")).unwrap();
    export::write_veripb(rows, proof, &mut create("cover.pbp")).unwrap();
    let mut veripb = Command::new("veripb");
    veripb.args(["cover.opb", "cover.pbp"]).current_dir(&folder);
    let output = veripb.output().expect("veripb should be on PATH");
    let output = String::from_utf8([output.stdout, output.stderr].concat()).unwrap();
    let verdict = format!("s VERIFIED BOUNDS {} <= obj <= INF", proof.bound());
    assert!(output.lines().any(|line| line == verdict), "{output}");
}

#[test]
fn proofs_with_every_rule_pass_the_kernel_and_veripb() {
    let mut rules = [false; 4];
    let large = (0..6).map(|seed| hard_rows(seed, 24 + 4 * seed as u32));
    let small = (0..6).map(|seed| random_rows(seed, 60, 15 * seed as usize, 3));
    for rows in large.chain(small) {
        let solution = solve(&rows, None, &Context::default());
        let (lower, upper) = bounds(&rows, &solution);
        assert_eq!(lower, upper);
        for part in &solution.proof.parts {
            rules[0] |= !part.dominated.is_empty();
            for step in &part.steps {
                match step {
                    ProofStep::Cut { .. } => rules[1] = true,
                    ProofStep::Assume(_) => rules[2] = true,
                    ProofStep::Fix(_) => rules[3] = true,
                    ProofStep::Refute(_) | ProofStep::Image { .. } => {}
                }
            }
        }
        get_second_opinion(&used(&rows, &solution), &solution.proof);
    }
    assert_eq!(rules, [true; 4]);
}

#[test]
fn proofs_that_the_engine_would_never_write_are_exported_too() {
    for seed in 0..300 {
        let mut random = fastrand::Rng::with_seed(seed);
        let rows = tiny::rows(&mut random);
        let proof = tiny::proof(&mut random, &rows, tiny::optimum(&rows));
        if let Some(proof) = proof.filter(|proof| proof.parts[0].symmetries.is_empty()) {
            let mut text = Vec::new();
            export::write_veripb(&rows, &proof, &mut text).unwrap();
            assert!(text.ends_with(b"end pseudo-Boolean proof;\n"));
            get_second_opinion(&rows, &proof);
        }
    }
}

/// Moves one number of the JSON a little.
fn nudge(value: &mut Value, random: &mut fastrand::Rng) {
    let mut children: Vec<&mut Value> = match value {
        Value::Array(items) => items.iter_mut().collect(),
        Value::Object(fields) => fields.values_mut().collect(),
        number => return *number = (number.as_i64().unwrap() + random.i64(-2..=2)).into(),
    };
    if !children.is_empty() {
        let index = random.u32(..children.len() as u32);
        nudge(children.swap_remove(index as usize), random);
    }
}

#[test]
fn a_mutated_proof_that_passes_proves_a_true_bound() {
    let (mut accepted, mut rejected) = (0, 0);
    for seed in 0..30 {
        let all = hard_rows(seed, 13);
        let solution = solve(&all, None, &Context::default());
        let original = json!([used(&all, &solution), solution.proof]);
        let mut random = fastrand::Rng::with_seed(seed);
        for _ in 0..200 {
            let mut mutant = original.clone();
            (0..random.u32(1..4)).for_each(|_| nudge(&mut mutant, &mut random));
            let Ok((rows, proof)) = serde_json::from_value::<(Vec<Row>, Proof)>(mutant) else {
                continue;
            };
            match check(&rows, &proof) {
                Ok(bound) => {
                    assert!(
                        bound == 0 || !can_cover(&rows, bound as usize - 1),
                        "seed {seed}: {proof:?}"
                    );
                    accepted += 1;
                }
                Err(_) => rejected += 1,
            }
        }
    }
    assert!(accepted > 500 && rejected > 500, "{accepted} {rejected}");
}
