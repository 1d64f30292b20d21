//! The covering problem that witnesses pose: for each, the columns that can stand for its guard.

use certigame_encodings::gallery::{LowerBound, Placement};

use super::mesh::Mesh;
use super::region::expand;
use super::work::check_each;
use super::{Fault, Role, columns};

pub(super) fn find(
    mesh: &Mesh,
    placement: Placement,
    bound: &LowerBound,
) -> Result<Vec<Vec<u32>>, Fault> {
    let witnesses = mesh.locate(Role::Witness, &bound.witnesses, &bound.homes)?;
    match (placement, &bound.columns) {
        (Placement::Vertex, None) => {
            check_each(&mesh.plan.meter, witnesses.len(), |witness, meter| {
                let places = expand(mesh, &witnesses[witness], meter, |_, _, _| Ok(()))?;
                let vertex = |place: u32| mesh.plan.first_vertex[place as usize];
                let mut row: Vec<u32> = places.into_iter().filter_map(vertex).collect();
                row.sort_unstable();
                Ok(row)
            })
        }
        (Placement::Point, Some(columns)) => columns::checked_rows(mesh, &witnesses, columns),
        (Placement::Vertex, Some(_)) => Err(Fault::Needless("columns")),
        (Placement::Point, None) => Err(Fault::Missing("columns")),
    }
}
