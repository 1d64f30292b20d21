//! Whether the guards in a file cover a gallery.

use anyhow::Result;
use certigame_encodings::gallery::{COVERS, CoversAnswer, CoversInstance, Placement};
use serde_json::json;

use super::geometry::Gallery;
use crate::question::Outcome;
use crate::subjects::gallery::{draft, read};
use crate::support::context::Context;
use crate::text::{Input, Property};

pub(crate) fn decide(
    read::FloorPlan { polygon, y_down }: read::FloorPlan,
    guards: &Input,
    wanted: &[Property],
    placement: Placement,
    context: &Context,
) -> Result<Outcome> {
    let gallery = Gallery::new(&polygon);
    let (mut at, mut points) = (Vec::new(), Vec::new());
    for (line, point) in read::read_guards(guards, wanted)? {
        let misplaced = |how| guards.error_at(line, format_args!("the guard at {point} is {how}"));
        let located = gallery
            .locate(&point)
            .ok_or_else(|| misplaced("outside the gallery"))?;
        if placement == Placement::Vertex && !gallery.is_vertex(&located) {
            return Err(misplaced("not on a vertex; --guards point allows that"));
        }
        at.push(point);
        points.push(located);
    }
    let Some((unseen, evidence)) = gallery.inspect(&points, &|| context.out_of_time())? else {
        return Ok(Outcome::Undecided {
            statement: "Time ran out before it was known whether the guards cover the gallery."
                .into(),
            answer: json!({"covers": null}),
        });
    };
    let instance = CoversInstance {
        guards: placement,
        at,
        polygon,
    };
    let covers = unseen.is_none();
    let answer = CoversAnswer { covers, unseen };
    draft(COVERS, &instance, &answer, evidence, y_down).map(Outcome::Certificate)
}
