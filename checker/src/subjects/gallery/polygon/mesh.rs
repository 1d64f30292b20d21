//! A checked triangulation of a gallery.
//!
//! Side `3t + k` runs from corner `k` of triangle `t` to the next corner, anticlockwise.

use std::ops::Range;

use certigame_encodings::gallery::{MAX_VERTICES, Point};
use rayon::prelude::*;

use super::exact::{ExactPoint, LEFT, RIGHT, STRAIGHT, turn};
use super::plan::ExactPlan;
use super::work::check_each;
use super::{Fault, Role};

pub(super) struct Mesh {
    pub(super) plan: ExactPlan,
    /// The place at which each side starts.
    starts: Vec<usize>,
    /// The side of the neighbouring triangle that runs the other way; `None` at a wall.
    twins: Vec<Option<usize>>,
    /// Every side, sorted by the place at which it starts.
    fans: Vec<usize>,
}

/// A point of the gallery, and a triangle that contains it.
pub(super) struct LocatedPoint {
    pub(super) exact: ExactPoint,
    pub(super) triangle: usize,
}

pub(super) fn sides(triangle: usize) -> Range<usize> {
    3 * triangle..3 * triangle + 3
}

pub(super) fn next(side: usize) -> usize {
    side - side % 3 + (side + 1) % 3
}

impl Mesh {
    /// Anticlockwise triangles whose sides cancel to the walls cover each point as often as the
    /// walls wind round it: once on the floor, and never elsewhere.
    pub(super) fn new(
        plan: ExactPlan,
        walls: &[[usize; 2]],
        triangles: &[[u32; 3]],
    ) -> Result<Self, Fault> {
        // By Euler's formula there are fewer.
        Fault::limit("triangles", triangles.len(), 2 * plan.places.len())?;
        let mut starts = Vec::with_capacity(3 * triangles.len());
        for (triangle, corners) in triangles.iter().enumerate() {
            for &vertex in corners {
                let place = plan.corners.get(vertex as usize);
                starts.push(*place.ok_or(Fault::NoSuchCorner { triangle, vertex })?);
            }
            let [a, b, c] = [0, 1, 2].map(|k| &plan.places[starts[3 * triangle + k]]);
            if turn(a, b, c) != LEFT {
                return Err(Fault::TriangleNotPositive { triangle });
            }
        }
        // A wall, reversed, stands for the triangle that is not behind it.
        let edge = |from: usize, to: usize, side| ([from.min(to), from.max(to)], from < to, side);
        let mut edges: Vec<_> = (0..starts.len())
            .map(|side| edge(starts[side], starts[next(side)], Some(side)))
            .chain(walls.iter().map(|&[from, to]| edge(to, from, None)))
            .collect();
        edges.par_sort_unstable();
        let mut twins = vec![None; starts.len()];
        for alike in edges.chunk_by(|a, b| a.0 == b.0) {
            let &[(_, false, one), (_, true, other)] = alike else {
                let [from, to] = alike[0].0.map(|place| plan.point(place));
                return Err(Fault::UnmatchedSide { from, to });
            };
            if let (Some(one), Some(other)) = (one, other) {
                (twins[one], twins[other]) = (Some(other), Some(one));
            }
        }
        let mut fans: Vec<usize> = (0..starts.len()).collect();
        fans.par_sort_unstable_by_key(|&side| (starts[side], side));
        Ok(Self {
            plan,
            starts,
            twins,
            fans,
        })
    }

    pub(super) fn triangle_count(&self) -> usize {
        self.starts.len() / 3
    }

    pub(super) fn start(&self, side: usize) -> usize {
        self.starts[side]
    }

    pub(super) fn twin(&self, side: usize) -> Option<usize> {
        self.twins[side]
    }

    pub(super) fn at(&self, place: usize) -> &ExactPoint {
        &self.plan.places[place]
    }

    pub(super) fn ends(&self, side: usize) -> [&ExactPoint; 2] {
        [side, next(side)].map(|side| self.at(self.starts[side]))
    }

    /// Where `point` is, seen along the side. The side's own triangle is on the left.
    pub(super) fn turn(&self, side: usize, point: &ExactPoint) -> std::cmp::Ordering {
        let [from, to] = self.ends(side);
        turn(from, to, point)
    }

    pub(super) fn contains(&self, triangle: usize, point: &ExactPoint) -> bool {
        sides(triangle).all(|side| self.turn(side, point) != RIGHT)
    }

    /// The triangles with a corner at the place, on both sides of it where walls touch there.
    pub(super) fn fan(&self, place: usize) -> Vec<usize> {
        let first = self.fans.partition_point(|&side| self.starts[side] < place);
        let fan = self.fans[first..]
            .iter()
            .take_while(|&&side| self.starts[side] == place);
        fan.map(|side| side / 3).collect()
    }

    /// Every triangle that contains the point.
    pub(super) fn around(&self, point: &LocatedPoint) -> Vec<usize> {
        let mut triangles = vec![point.triangle];
        for side in sides(point.triangle).filter(|&side| self.turn(side, &point.exact) == STRAIGHT)
        {
            if *self.at(self.starts[side]) == point.exact {
                return self.fan(self.starts[side]);
            }
            triangles.extend(self.twins[side].map(|twin| twin / 3));
        }
        triangles
    }

    /// Checks that each point lies in the triangle named for it, and so in the gallery.
    pub(super) fn locate(
        &self,
        role: Role,
        points: &[Point],
        homes: &[u32],
    ) -> Result<Vec<LocatedPoint>, Fault> {
        Fault::limit(role.plural(), points.len(), MAX_VERTICES)?;
        if homes.len() != points.len() {
            let (points, homes) = (points.len(), homes.len());
            return Err(Fault::HomeCount {
                role,
                points,
                homes,
            });
        }
        check_each(&self.plan.meter, points.len(), |index, tab| {
            let (point, triangle) = (&points[index], homes[index] as usize);
            let exact = self.plan.frame.exact_point(point);
            match exact
                .filter(|exact| triangle < self.triangle_count() && self.contains(triangle, exact))
            {
                Some(exact) => {
                    tab.keep_bytes(exact.bytes())?;
                    Ok(LocatedPoint { exact, triangle })
                }
                None => Err(Fault::NotAtHome {
                    role,
                    at: Box::new(point.clone()),
                    home: triangle,
                }),
            }
        })
    }
}
