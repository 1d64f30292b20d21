//! `gallery bound`: guards that meet a classical theorem, by its own construction.

mod colouring;
mod covering;
mod quadrilaterals;
mod walls;

use std::path::{Path, PathBuf};

use anyhow::{Context as _, Result};
use certigame_encodings::gallery::{
    BOUND, BoundAnswer, BoundInstance, Evidence, Placement, Point, Polygon, Theorem,
};
use serde_json::{Value, json};

use super::{point, vertex};
use crate::question::{Ask, Backing, Certified, Descriptor, Outcome};
use crate::subjects::gallery::draft;
use crate::subjects::gallery::plane::Plane;
use crate::subjects::gallery::polygon::geometry::Gallery;
use crate::subjects::gallery::read::{FloorPlan, open, read, validate};
use crate::support::context::Context;
use crate::text::Selection;

#[derive(Clone, Copy, Debug, clap::ValueEnum)]
enum Choice {
    /// n/3 vertex guards, for a gallery without holes
    #[value(alias = "chvatal")]
    Fisk,
    /// n/4 vertex guards, for an orthogonal gallery without holes
    #[value(alias = "kkk")]
    KahnKlaweKleitman,
    /// n/4 point guards, for any orthogonal gallery
    Hoffmann,
}

/// Place guards within a classical bound: n/3, or n/4 in an orthogonal gallery
#[derive(clap::Args)]
#[command(after_help = "Examples:
  certigame gallery bound plan.wkt --figure pieces.svg
  certigame gallery bound plan.wkt --theorem fisk")]
pub(crate) struct Args {
    /// The gallery, or - for standard input
    file: PathBuf,
    /// The theorem to meet [default: the strongest that applies]
    #[arg(long, value_enum, ignore_case = true)]
    theorem: Option<Choice>,
    #[command(flatten)]
    selection: Selection,
}

pub(crate) const QUESTION: Descriptor = Descriptor {
    name: BOUND,
    main_field: |_| "bound",
    bound_sign: |_, _| None,
    backing: Backing::Certified(Certified {
        strength: |_| Vec::new(),
        sketch: super::sketch,
        figure: super::figure,
        difference: crate::subjects::gallery::difference,
        theorem: super::theorem,
        formula: None,
    }),
};

impl Ask for Args {
    fn uses_solver(&self) -> bool {
        false
    }

    fn inputs(&self) -> Vec<&Path> {
        vec![&self.file]
    }

    fn run(&self, context: &Context) -> Result<Outcome> {
        let (instance, bound, y_down) = self.read()?;
        meet(&instance, bound, y_down, context)
    }

    fn instance(&self, _: &Context) -> Result<Option<Value>> {
        Ok(Some(serde_json::to_value(self.read()?.0)?))
    }
}

impl Args {
    /// The instance, the bound that its theorem gives, and whether y runs down.
    fn read(&self) -> Result<(BoundInstance, usize, bool)> {
        let input = open(&self.file)?;
        let FloorPlan { polygon, y_down } = read(&input, &self.selection)?;
        let (theorem, bound) =
            choose(&polygon, self.theorem).map_err(|cause| input.error(cause))?;
        Ok((BoundInstance { theorem, polygon }, bound, y_down))
    }
}

fn meet(
    instance: &BoundInstance,
    bound: usize,
    y_down: bool,
    context: &Context,
) -> Result<Outcome> {
    let found = match construct(instance)? {
        Some(found) => Some(found),
        None => search(instance, bound, context)?,
    };
    let Some((guards, evidence)) = found else {
        let name = instance.theorem.name();
        return Ok(Outcome::Undecided {
            statement: format!(
                "The search stopped before it found a cover within the bound of {bound} given by {name}."
            ),
            answer: json!({"bound": null, "guards": null}),
        });
    };
    draft(
        BOUND,
        instance,
        &BoundAnswer { bound, guards },
        evidence,
        y_down,
    )
    .map(Outcome::Certificate)
}

/// Guards from a colouring of each part, if there are no holes and no walls touch.
fn construct(
    BoundInstance { theorem, polygon }: &BoundInstance,
) -> Result<Option<(Vec<Point>, Evidence)>> {
    let survey = (polygon.hole_count() == 0)
        .then(|| validate::survey(polygon).ok())
        .flatten();
    let Some(survey) = survey.filter(|survey| !survey.touches) else {
        return Ok(None);
    };
    let plane = Plane::new(polygon);
    let mut colourings = Vec::new();
    for (rings, anticlockwise) in polygon.parts.iter().zip(survey.anticlockwise) {
        let alone = (polygon.parts.len() > 1).then(|| Polygon::new(rings.clone()));
        let (part, own) = (
            alone.as_ref().unwrap_or(polygon),
            alone.as_ref().map(Plane::new),
        );
        colourings.push(match theorem {
            Theorem::Fisk => {
                colouring::of_triangles(part.vertex_count(), Gallery::triangulate(part))
            }
            _ => colouring::of_quadrilaterals(own.as_ref().unwrap_or(&plane), anticlockwise)
                .context("no convex quadrilaterals were found")?,
        });
    }
    let (colouring, guards) = colouring::join(colourings);
    let mut evidence =
        covering::evidence(&plane, &colouring, &guards).context("a piece has no guard")?;
    evidence.colouring = theorem.colours().and(Some(colouring));
    let vertices = Vec::from_iter(polygon.vertices());
    let guards = guards.iter().map(|&guard| vertices[guard].clone());
    Ok(Some((guards.collect(), evidence)))
}

/// At most `bound` guards that cover, unless a limit ends the search first.
fn search(
    BoundInstance { theorem, polygon }: &BoundInstance,
    bound: usize,
    context: &Context,
) -> Result<Option<(Vec<Point>, Evidence)>> {
    let (answer, mut evidence) = match theorem.placement() {
        Placement::Vertex => {
            context.note("Walls touch each other, so the guards come from a search and not from a colouring.");
            vertex::solve(polygon, Some(bound), context)?
        }
        // The first cover by vertices takes no effort, and is nearly always small enough.
        Placement::Point => match vertex::solve(
            polygon,
            Some(bound),
            &Context::new(context.backend, None, Some(0)),
        )? {
            first if first.0.exists == Some(true) => first,
            _ => point::solve(polygon, Some(bound), context)?,
        },
    };
    evidence.lower_bound = None;
    let guards = answer.guards.filter(|guards| guards.len() <= bound);
    Ok(guards.map(|guards| (guards, evidence)))
}

/// The theorem and its bound, or why it does not apply.
/// The theorem that is met if none is named.
pub(crate) fn strongest(polygon: &Polygon) -> Option<Theorem> {
    choose(polygon, None).ok().map(|(theorem, _)| theorem)
}

fn choose(polygon: &Polygon, choice: Option<Choice>) -> Result<(Theorem, usize), String> {
    let candidates: &[Theorem] = match choice {
        Some(Choice::Fisk) => &[Theorem::Fisk],
        Some(Choice::KahnKlaweKleitman) => &[Theorem::KahnKlaweKleitman],
        Some(Choice::Hoffmann) => &[Theorem::Hoffmann],
        None => &[Theorem::KahnKlaweKleitman, Theorem::Hoffmann, Theorem::Fisk],
    };
    let mut reasons = Vec::new();
    for &theorem in candidates {
        match theorem.bound(polygon) {
            Ok(bound) => return Ok((theorem, bound)),
            Err(reason) => reasons.push(format!("{} does not apply: {reason}", theorem.name())),
        }
    }
    if choice.is_none() {
        reasons.push("`gallery solve` takes any gallery".to_owned());
    }
    Err(reasons.join("; "))
}
