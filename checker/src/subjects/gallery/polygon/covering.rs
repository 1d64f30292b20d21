//! That guards see every point: each triangle is cut into convex pieces, each watched by one guard.

use std::borrow::Cow;
use std::cmp::Ordering;

use certigame_encodings::gallery::PieceStep;

use super::Fault;
use super::exact::{ExactPoint, LEFT, RIGHT, STRAIGHT, in_cone, turn};
use super::mesh::{LocatedPoint, Mesh, sides};
use super::work::{Tab, check_each};

/// A corner of a convex piece, and the line of the side that leaves it anticlockwise. New corners
/// are crossings of such lines, so their coordinates do not grow with the depth of the tree.
#[derive(Clone)]
struct Corner<'a> {
    at: Cow<'a, ExactPoint>,
    onward: [&'a ExactPoint; 2],
}

type ConvexPiece<'a> = Vec<Corner<'a>>;

struct Covering<'a> {
    mesh: &'a Mesh,
    guards: &'a [LocatedPoint],
    steps: &'a [PieceStep],
    /// The first step of each triangle's tree.
    roots: Vec<usize>,
}

pub(super) fn check(
    mesh: &Mesh,
    guards: &[LocatedPoint],
    steps: &[PieceStep],
) -> Result<(), Fault> {
    let (mut roots, mut pieces_left) = (Vec::new(), 0_usize);
    for (index, step) in steps.iter().enumerate() {
        if pieces_left == 0 {
            roots.push(index);
            pieces_left = 1;
        }
        match step {
            PieceStep::Watch(_) => pieces_left = pieces_left.strict_sub(1),
            PieceStep::Cut(..) => pieces_left += 1,
        }
    }
    let triangles = mesh.triangle_count();
    if pieces_left > 0 {
        return Err(Fault::UnfinishedTree {
            triangle: roots.len() - 1,
        });
    }
    if roots.len() != triangles {
        return Err(Fault::TreeCount {
            trees: roots.len(),
            triangles,
        });
    }
    let covering = Covering {
        mesh,
        guards,
        steps,
        roots,
    };
    check_each(&mesh.plan.meter, triangles, |triangle, meter| {
        covering.check_tree(triangle, meter)
    })
    .map(drop)
}

impl<'a> Covering<'a> {
    fn check_tree(&self, triangle: usize, meter: &mut Tab) -> Result<(), Fault> {
        let whole = sides(triangle).map(|side| {
            let onward = self.mesh.ends(side);
            Corner {
                at: Cow::Borrowed(onward[0]),
                onward,
            }
        });
        let mut pieces: Vec<ConvexPiece> = vec![whole.collect()];
        let mut step = self.roots[triangle];
        let bytes = |piece: &ConvexPiece| piece.iter().map(|c| 2 * c.at.bytes()).sum::<usize>();
        let (mut room, mut held) = (self.mesh.plan.meter.room(), bytes(&pieces[0]));
        while let Some(piece) = pieces.pop() {
            held -= bytes(&piece);
            match self.steps[step] {
                PieceStep::Watch(guard) => self.watch(step, guard, triangle, &piece, meter)?,
                PieceStep::Cut(from, to) => {
                    meter.spend(8 * piece.len())?;
                    let line = [self.point(step, from)?, self.point(step, to)?];
                    let halves = self
                        .cut(piece, line)
                        .ok_or(Fault::IdleCut { step, triangle })?;
                    held += halves.iter().map(bytes).sum::<usize>();
                    room.hold(held)?;
                    pieces.extend(halves);
                }
            }
            step += 1;
        }
        Ok(())
    }

    fn point(&self, step: usize, point: u32) -> Result<&'a ExactPoint, Fault> {
        let corners = &self.mesh.plan.corners;
        let found = match (point as usize).checked_sub(corners.len()) {
            None => Some(self.mesh.at(corners[point as usize])),
            Some(guard) => self.guards.get(guard).map(|guard| &guard.exact),
        };
        found.ok_or(Fault::NoSuchPoint { step, point })
    }

    /// The parts on the right and on the left of the line, if both have an area.
    fn cut(
        &self,
        piece: ConvexPiece<'a>,
        line: [&'a ExactPoint; 2],
    ) -> Option<[ConvexPiece<'a>; 2]> {
        let turns: Vec<Ordering> = piece
            .iter()
            .map(|corner| turn(line[0], line[1], &corner.at))
            .collect();
        if !turns.contains(&LEFT) || !turns.contains(&RIGHT) {
            return None;
        }
        let mut halves = [Vec::new(), Vec::new()];
        let half = |side: Ordering| usize::from(side == LEFT);
        for (index, corner) in piece.into_iter().enumerate() {
            let (here, after) = (turns[index], turns[(index + 1) % turns.len()]);
            let onward = corner.onward;
            let on_line = if here == STRAIGHT {
                Some(corner.at)
            } else {
                halves[half(here)].push(corner);
                (after == here.reverse())
                    .then(|| Cow::Owned(self.mesh.plan.frame.crossing(line, onward)))
            };
            // The boundary passes into the half of the next corner; the other half follows the cut.
            if let Some(at) = on_line {
                halves[half(after.reverse())].push(Corner {
                    at: at.clone(),
                    onward: line,
                });
                halves[half(after)].push(Corner { at, onward });
            }
        }
        Some(halves)
    }

    /// Walks to the guard through sides that all the sight lines from the piece cross.
    fn watch(
        &self,
        step: usize,
        guard: u32,
        start: usize,
        piece: &ConvexPiece,
        meter: &mut Tab,
    ) -> Result<(), Fault> {
        let mesh = self.mesh;
        let eye = &self
            .guards
            .get(guard as usize)
            .ok_or(Fault::NoSuchGuard { step, guard })?
            .exact;
        let mut triangle = start;
        loop {
            meter.spend(3 + 2 * piece.len())?;
            let mut facing = sides(triangle)
                .filter(|&side| mesh.turn(side, eye) == RIGHT)
                .peekable();
            if facing.peek().is_none() {
                return Ok(());
            }
            let door = facing.find(|&side| {
                let [left, right] = mesh.ends(side);
                piece
                    .iter()
                    .all(|corner| in_cone(eye, [right, left], &corner.at))
            });
            let Some(twin) = door.and_then(|side| mesh.twin(side)) else {
                let frame = &mesh.plan.frame;
                let (guard, corner) = (frame.point(eye), frame.point(&piece[0].at));
                return Err(Fault::Blocked {
                    step,
                    triangle: start,
                    guard,
                    corner,
                });
            };
            triangle = twin / 3;
            // That triangle's own tree checks the rest of the way, which keeps long halls linear.
            if self.steps[self.roots[triangle]] == PieceStep::Watch(guard) {
                return Ok(());
            }
        }
    }
}
