//! Helps to count steps, whose limit is too large to reach in a test of the public interface.

use certigame_encodings::gallery::{Evidence, Point};

use super::mesh::{LocatedPoint, Mesh};
use super::plan::ExactPlan;
use super::work::{STEPS_PER_TEST, Tab, check_one};
use super::{Fault, Gallery, Role};
use crate::{Limits, Meter, Overrun};

/// A gallery of one triangle, and a point inside it.
pub(super) fn triangle() -> (Mesh, Vec<LocatedPoint>) {
    let polygon = serde_json::from_str(r#"[[["0", "0"], ["4", "0"], ["0", "4"]]]"#).unwrap();
    let evidence = Evidence {
        triangles: vec![[0, 1, 2]],
        ..Evidence::default()
    };
    let mesh = Gallery::new(&polygon, evidence, &meter_with(1 << 30).into())
        .unwrap()
        .mesh;
    let inside = mesh.locate(Role::Guard, &[Point::new(1, 1)], &[0]).unwrap();
    (mesh, inside)
}

pub(super) fn meter_with(steps: usize) -> Meter {
    let meter = Meter::new(&Limits::default(), 0);
    meter.spend((1 << 30) - steps, 1).unwrap();
    meter
}

#[track_caller]
pub(super) fn assert_steps(tests: usize, check: impl Fn(&mut Tab) -> Result<(), Fault>) {
    let with = |steps| check_one(&meter_with(steps), &check);
    let steps = (tests + 1) * STEPS_PER_TEST;
    assert_eq!(with(steps), Ok(()));
    assert_eq!(with(steps - 1), Err(Overrun::Work.into()));
}

#[test]
fn wall_points_are_charged() {
    let polygon = serde_json::from_str(r#"[[["0", "0"], ["4", "0"], ["0", "4"]]]"#).unwrap();
    let share_used = |wall_points: &[Point]| {
        let meter = meter_with(1 << 20).into();
        ExactPlan::new(&polygon, wall_points, &meter).unwrap();
        meter.share_used()
    };
    assert!(share_used(&[Point::new(1, 0)]) > share_used(&[]));
}
