//! That the rings form a gallery, by one sweep over the places in their order (Shamos and Hoey).

use std::cmp::Ordering;
use std::collections::BTreeSet;

use super::Fault;
use super::exact::{ExactPoint, separates, turn};
use super::plan::{ExactPlan, PlanRing};
use super::work::check_one;

/// The walls of a valid gallery.
pub(super) struct Walls {
    /// Split at every place on them, and directed so that the floor is on their left.
    pub(super) pieces: Vec<[usize; 2]>,
    /// Whether each ring is listed anticlockwise.
    pub(super) anticlockwise: Vec<bool>,
}

/// What is left of a wall, from the last place on it that the sweep has reached.
#[derive(Clone, Copy)]
struct Span<'a> {
    places: &'a [ExactPoint],
    start: usize,
    end: usize,
    /// The vertex at which the wall begins, as listed.
    wall: usize,
}

impl<'a> Span<'a> {
    fn line(&self) -> [&'a ExactPoint; 2] {
        [&self.places[self.start], &self.places[self.end]]
    }
}

/// From bottom to top, among spans that the sweep meets at once and that have not crossed yet.
/// A span of one point equals those that contain it.
impl Ord for Span<'_> {
    fn cmp(&self, other: &Self) -> Ordering {
        if self.start < other.start {
            return other.cmp(self).reverse();
        }
        let ([start, end], [from, to]) = (self.line(), other.line());
        turn(from, to, start).then_with(|| turn(from, to, end))
    }
}

impl PartialOrd for Span<'_> {
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

impl PartialEq for Span<'_> {
    fn eq(&self, other: &Self) -> bool {
        self.cmp(other).is_eq()
    }
}

impl Eq for Span<'_> {}

struct Validator<'a> {
    plan: &'a ExactPlan,
    active: BTreeSet<Span<'a>>,
    /// The direction of each ring, from when the sweep reaches it.
    anticlockwise: Vec<Option<bool>>,
    pieces: Vec<[usize; 2]>,
    /// Reported last, because a ring that crosses a wall also lies partly out of place.
    misplaced: Option<Fault>,
}

pub(super) fn check(plan: &ExactPlan) -> Result<Walls, Fault> {
    let mut spans: Vec<Span> = (plan.vertices.iter().enumerate())
        .map(|(wall, vertex)| {
            let other = plan.vertices[vertex.next].place;
            let (start, end) = (vertex.place.min(other), vertex.place.max(other));
            Span {
                places: &plan.places,
                start,
                end,
                wall,
            }
        })
        .collect();
    spans.sort_by_key(|span| span.start);
    let mut spans = spans.into_iter().peekable();
    let mut sweep = Validator {
        plan,
        active: BTreeSet::new(),
        anticlockwise: vec![None; plan.rings.len()],
        pieces: Vec::new(),
        misplaced: None,
    };
    for place in 0..plan.places.len() {
        let starting = std::iter::from_fn(|| spans.next_if(|span| span.start == place));
        check_one(&plan.meter, |_| sweep.pass(place, starting.collect()))?;
    }
    sweep.misplaced.map_or(Ok(()), Err)?;
    Ok(Walls {
        pieces: sweep.pieces,
        anticlockwise: sweep.anticlockwise.into_iter().flatten().collect(),
    })
}

impl<'a> Validator<'a> {
    fn pass(&mut self, place: usize, mut leaving: Vec<Span<'a>>) -> Result<(), Fault> {
        let here = Span {
            places: &self.plan.places,
            start: place,
            end: place,
            wall: 0,
        };
        let mut arriving: Vec<Span> = std::iter::from_fn(|| self.active.take(&here)).collect();
        if arriving.is_empty() && leaving.is_empty() {
            let at = self.plan.point(place);
            return Err(Fault::PointOffWalls { at });
        }
        for span in &arriving {
            let rightwards = self.has_floor_above(span);
            self.pieces.push(if rightwards {
                [span.start, place]
            } else {
                [place, span.start]
            });
            if span.end != place {
                leaving.push(Span {
                    start: place,
                    ..*span
                });
            }
        }
        arriving.sort();
        leaving.sort();
        if let Some(pair) = leaving.windows(2).find(|pair| pair[0] == pair[1]) {
            let (from, to) = (
                self.plan.point(place),
                self.plan.point(pair[0].end.min(pair[1].end)),
            );
            return Err(Fault::SharedSegment { from, to });
        }
        self.check_touching(place, arriving.iter().chain(leaving.iter().rev()))?;

        let below = self.active.range(..here).next_back().copied();
        let above = self.active.range(here..).next().copied();
        let column = || below.iter().chain(&leaving).chain(&above);
        for (lower, upper) in column().zip(column().skip(1)) {
            let (lower, upper) = (lower.line(), upper.line());
            if separates(lower, upper) && separates(upper, lower) {
                let at = self
                    .plan
                    .frame
                    .point(&self.plan.frame.crossing(lower, upper));
                return Err(Fault::WallsCross { at });
            }
        }

        // From bottom to top, walls take turns to begin the floor of a part and to end it.
        let mut floor = below.and_then(|span| self.floors(&span)[1]);
        for span in leaving.iter().chain(&above) {
            let [under, over] = self.floors(span);
            if under != floor && self.misplaced.is_none() {
                let (ring, at) = (self.plan.vertices[span.wall].ring, self.plan.point(place));
                self.misplaced = Some(match self.plan.rings[ring] {
                    PlanRing { is_hole: true, .. } => Fault::StrayHole { ring, at },
                    PlanRing { part, .. } => Fault::PartsOverlap { part, at },
                });
            }
            floor = over;
        }
        self.active.extend(leaving);
        Ok(())
    }

    /// The part whose floor the span has below it, and above it. It has exactly one of the two.
    fn floors(&mut self, span: &Span) -> [Option<usize>; 2] {
        let part = self.plan.rings[self.plan.vertices[span.wall].ring].part;
        match self.has_floor_above(span) {
            true => [None, Some(part)],
            false => [Some(part), None],
        }
    }

    /// Each visit of a ring to the place has two spans. The visits only touch if, in order round
    /// the place, their spans pair up like brackets.
    fn check_touching<'s>(
        &self,
        place: usize,
        around: impl Iterator<Item = &'s Span<'s>>,
    ) -> Result<(), Fault> {
        let mut open = Vec::new();
        for span in around {
            let next = self.plan.vertices[span.wall].next;
            let visit = if self.plan.vertices[next].place == place {
                next
            } else {
                span.wall
            };
            if open.pop_if(|last| *last == visit).is_none() {
                open.push(visit);
            }
        }
        if open.is_empty() {
            return Ok(());
        }
        Err(Fault::WallsCross {
            at: self.plan.point(place),
        })
    }

    /// The first span of a ring to be asked about is its lowest at its least place. The ring's
    /// inside is above that span, which gives the ring's direction.
    fn has_floor_above(&mut self, span: &Span) -> bool {
        let vertex = self.plan.vertices[span.wall];
        let rightwards = vertex.place != span.end;
        let anticlockwise = *self.anticlockwise[vertex.ring].get_or_insert(rightwards);
        (rightwards == anticlockwise) != self.plan.rings[vertex.ring].is_hole
    }
}
