//! Claims about guards in a polygon, checked from the definitions in exact arithmetic.
//!
//! The lemmas named here are proved in `docs/trust/gallery.md`.

mod colouring;
mod columns;
mod covering;
mod exact;
mod fault;
mod mesh;
mod plan;
mod region;
mod rows;
mod sight;
#[cfg(test)]
mod tests;
mod walls;
mod wording;
mod work;

use std::fmt::Display;
use std::sync::Arc;

use certigame_encodings::Claim;
use certigame_encodings::gallery::{
    BoundAnswer, BoundInstance, CoversAnswer, CoversInstance, EVIDENCE, Evidence, Placement, Point,
    Polygon, SolveAnswer, SolveInstance,
};

use crate::{Certificate, Finding, Meter, Rejection};
pub use fault::{Fault, Role};
use mesh::{LocatedPoint, Mesh};
use plan::ExactPlan;

pub(crate) fn solve(certificate: &Certificate) -> Result<Finding, Rejection> {
    let Claim {
        instance, answer, ..
    } = certificate.claim::<SolveInstance, SolveAnswer>()?;
    let mut gallery = Gallery::new(
        &instance.polygon,
        certificate.json(EVIDENCE)?,
        certificate.meter(),
    )?;
    if let Some(guards) = &answer.guards {
        let guards = gallery.distinct_guards(guards, instance.guards)?;
        gallery.check_covering(&guards)?;
    }
    let mut lower = 0;
    if let Some(bound) = gallery.unused.lower_bound.take() {
        let rows = rows::find(&gallery.mesh, instance.guards, &bound)?;
        lower = certificate.prove_cover(&rows, &bound.proof)?;
    }
    let proved = SolveAnswer::new(answer.lower, answer.guards.clone(), instance.at_most);
    agree("lower", Some(answer.lower as u64), Some(lower))?;
    agree("upper", answer.upper, proved.upper)?;
    agree("exists", answer.exists, proved.exists)?;
    gallery.finish()?;
    Ok(wording::solve(&instance, &answer))
}

pub(crate) fn covers(certificate: &Certificate) -> Result<Finding, Rejection> {
    let Claim {
        instance, answer, ..
    } = certificate.claim::<CoversInstance, CoversAnswer>()?;
    let mut gallery = Gallery::new(
        &instance.polygon,
        certificate.json(EVIDENCE)?,
        certificate.meter(),
    )?;
    let guards = gallery.guards(&instance.at, instance.guards)?;
    match (answer.covers, &answer.unseen) {
        (true, None) => gallery.check_covering(&guards)?,
        (false, Some(point)) => gallery.check_unseen(&guards, point)?,
        (true, Some(_)) => return Err(Fault::Needless("unseen").into()),
        (false, None) => return Err(Fault::Missing("unseen").into()),
    }
    gallery.finish()?;
    Ok(wording::covers(&instance, &answer))
}

/// The theorem is not assumed: the guards are shown to cover, and to be as few as it says.
pub(crate) fn bound(certificate: &Certificate) -> Result<Finding, Rejection> {
    let Claim {
        instance, answer, ..
    } = certificate.claim::<BoundInstance, BoundAnswer>()?;
    let mut gallery = Gallery::new(
        &instance.polygon,
        certificate.json(EVIDENCE)?,
        certificate.meter(),
    )?;
    let theorem = instance.theorem;
    let inapplicable = |cause| Fault::Inapplicable {
        theorem: theorem.name(),
        cause,
    };
    let bound = theorem.bound(&instance.polygon).map_err(inapplicable)?;
    agree("bound", Some(answer.bound), Some(bound))?;
    let guards = gallery.distinct_guards(&answer.guards, theorem.placement())?;
    if guards.len() > bound {
        return Err(Fault::OverBound {
            guards: guards.len(),
            bound,
        }
        .into());
    }
    gallery.check_covering(&guards)?;
    let colouring = theorem
        .colours()
        .and_then(|count| Some((count, gallery.unused.colouring.take()?)));
    if let Some((count, colouring)) = &colouring {
        colouring::check(
            &gallery.mesh.plan,
            &gallery.anticlockwise,
            *count,
            colouring,
            &guards,
        )?;
    }
    gallery.finish()?;
    Ok(wording::bound(&instance, &answer, colouring.is_some()))
}

fn agree<T: PartialEq + Display>(
    field: &'static str,
    stated: Option<T>,
    proved: Option<T>,
) -> Result<(), Fault> {
    if stated == proved {
        return Ok(());
    }
    let [stated, proved] =
        [stated, proved].map(|value| value.map_or("null".to_owned(), |value| value.to_string()));
    Err(Fault::WrongAnswer {
        field,
        stated,
        proved,
    })
}

/// A valid, triangulated gallery.
struct Gallery {
    mesh: Mesh,
    /// Whether each ring is listed anticlockwise.
    anticlockwise: Vec<bool>,
    /// Each check takes out the evidence that it uses.
    unused: Evidence,
}

impl Gallery {
    fn new(polygon: &Polygon, mut evidence: Evidence, meter: &Arc<Meter>) -> Result<Self, Fault> {
        let plan = ExactPlan::new(polygon, &std::mem::take(&mut evidence.wall_points), meter)?;
        let walls = walls::check(&plan)?;
        Ok(Self {
            mesh: Mesh::new(
                plan,
                &walls.pieces,
                &std::mem::take(&mut evidence.triangles),
            )?,
            anticlockwise: walls.anticlockwise,
            unused: evidence,
        })
    }

    fn guards(
        &mut self,
        points: &[Point],
        placement: Placement,
    ) -> Result<Vec<LocatedPoint>, Fault> {
        let homes = std::mem::take(&mut self.unused.homes);
        let guards = self.mesh.locate(Role::Guard, points, &homes)?;
        let plan = &self.mesh.plan;
        let misplaced = |guard: &&LocatedPoint| {
            placement == Placement::Vertex && !plan.has_vertex_at(&guard.exact)
        };
        match guards.iter().find(misplaced) {
            Some(guard) => Err(Fault::GuardOffVertex {
                at: plan.frame.point(&guard.exact),
            }),
            None => Ok(guards),
        }
    }

    fn distinct_guards(
        &mut self,
        points: &[Point],
        placement: Placement,
    ) -> Result<Vec<LocatedPoint>, Fault> {
        let guards = self.guards(points, placement)?;
        let mut sorted: Vec<_> = guards.iter().map(|guard| &guard.exact).collect();
        sorted.sort_unstable();
        match sorted.windows(2).find(|pair| pair[0] == pair[1]) {
            Some(pair) => Err(Fault::RepeatedGuard {
                at: self.mesh.plan.frame.point(pair[0]),
            }),
            None => Ok(guards),
        }
    }

    fn check_covering(&mut self, guards: &[LocatedPoint]) -> Result<(), Fault> {
        let steps = self
            .unused
            .covering
            .take()
            .ok_or(Fault::Missing("covering"))?;
        covering::check(&self.mesh, guards, &steps)
    }

    fn check_unseen(&mut self, guards: &[LocatedPoint], point: &Point) -> Result<(), Fault> {
        let home = self
            .unused
            .unseen_home
            .take()
            .ok_or(Fault::Missing("unseen_home"))?;
        let located = self
            .mesh
            .locate(Role::Unseen, std::slice::from_ref(point), &[home])?;
        sight::check_unseen(&self.mesh, guards, &located[0].exact)
    }

    /// Figures are drawn from the evidence, so none of it may go unchecked.
    fn finish(self) -> Result<(), Fault> {
        let Evidence {
            wall_points: _,
            triangles: _,
            y_down: _,
            homes,
            covering,
            unseen_home,
            lower_bound,
            colouring,
        } = self.unused;
        let parts = [
            ("homes", !homes.is_empty()),
            ("covering", covering.is_some()),
            ("unseen_home", unseen_home.is_some()),
            ("lower_bound", lower_bound.is_some()),
            ("colouring", colouring.is_some()),
        ];
        match parts.into_iter().find(|&(_, left_over)| left_over) {
            Some((part, _)) => Err(Fault::Needless(part)),
            None => Ok(()),
        }
    }
}
