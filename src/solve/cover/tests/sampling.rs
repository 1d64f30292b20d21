//! Rows from fractional covers.

use super::super::matrix::Matrix;
use super::super::sampling::further_rows;
use super::*;
use crate::support::effort::Effort;

fn missed_by(rows: &[Row], columns: &[u32]) -> impl Iterator<Item = Row> {
    let is_missed = |row: &&Row| !row.iter().any(|column| columns.contains(column));
    rows.iter().filter(is_missed).cloned()
}

fn relaxation(rows: &[Row]) -> f64 {
    let weights = model::packing(&Matrix::new(rows.to_vec()));
    weights.unwrap().iter().sum()
}

#[test]
fn samples_find_the_rows_that_the_relaxation_lacks() {
    for seed in 0..10 {
        let all = hard_rows(seed, 60);
        let mut rows = all[..60].to_vec();
        let (known, before) = (Matrix::new(rows.clone()), relaxation(&rows));
        let mut given = Vec::new();
        let context = Context::default();
        let found = further_rows(&known, &mut Effort::new(&context), |columns| {
            assert!(missed_by(&rows, columns).next().is_some());
            given.extend(missed_by(&all, columns));
            Ok(missed_by(&all, columns).collect())
        });
        let found = found.unwrap();
        assert_eq!(found.len(), given.len());
        let is_in_place = |(kept, row): (&Option<Row>, _)| kept.iter().all(|kept| kept == row);
        assert!(found.iter().zip(&given).all(is_in_place));
        rows.extend(found.into_iter().flatten());
        assert!(rows.len() < all.len() + 10, "seed {seed}");
        let (after, best) = (relaxation(&rows), relaxation(&all));
        assert!(
            best - after < 0.2 * (best - before),
            "{before} {after} {best}"
        );
    }
}

#[test]
fn a_proof_names_the_callers_rows_although_sampled_ones_are_left_out() {
    let all = hard_rows(5, 140);
    let mut given = all[..200].to_vec();
    let mut samples = 0;
    let solution = solve_lazily(given.clone(), None, &with_effort(14_000), |columns| {
        samples += usize::from(missed_by(&given[..200], columns).next().is_some());
        given.extend(missed_by(&all, columns));
        Ok(missed_by(&all, columns).collect())
    });
    let (lower, _) = bounds(&given, &solution.unwrap());
    assert!(samples >= 10, "{samples}");
    assert!(lower as f64 > relaxation(&all), "{lower}");
}
