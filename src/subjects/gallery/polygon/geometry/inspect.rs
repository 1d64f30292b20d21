//! Whether a given list of guards covers the gallery.

use anyhow::{Context, Result, ensure};
use certigame_encodings::gallery::{Evidence, Point};
use fastrand::Rng;

use super::coverage::{Gap, GapSearch};
use super::{Coverage, Gallery, LocatedPoint};

/// These take about 2 GB.
const MOST_BEAMS: usize = 50_000_000;

impl Gallery {
    /// The evidence, with a point that no guard sees, even along a ray of zero width, if there is
    /// one. `None` if `is_late` ends the inspection.
    pub(crate) fn inspect(
        &self,
        guards: &[LocatedPoint],
        is_late: &(dyn Fn() -> bool + Sync),
    ) -> Result<Option<(Option<Point>, Evidence)>> {
        let unseen_in = |gaps: &[Gap]| {
            let gap = gaps.iter().max_by_key(|gap| roominess(gap))?;
            self.unseen_point(gap, guards)
        };
        let terms = GapSearch {
            most_gaps: 4,
            most_beams: MOST_BEAMS,
            is_late,
            is_enough: &|gaps| unseen_in(gaps).is_some(),
        };
        let all: Vec<u32> = (0..guards.len() as u32).collect();
        let mut coverage = Coverage::of(self, guards.to_vec());
        let Some(unseen) = coverage
            .search_gaps(&all, &terms)
            .map(|gaps| unseen_in(&gaps))
        else {
            ensure!(
                is_late(),
                "the guards' sight falls into more than the limit of {MOST_BEAMS} pieces"
            );
            return Ok(None);
        };
        let evidence = match &unseen {
            None => coverage.evidence(&all)?,
            Some(unseen) => Evidence {
                homes: guards.iter().map(|guard| guard.triangle).collect(),
                unseen_home: Some(unseen.triangle),
                ..self.evidence()
            },
        };
        Ok(Some((unseen.map(|at| self.input_point(&at)), evidence)))
    }

    /// Convex pieces, anticlockwise, that make up the area that the guards do not see.
    pub(crate) fn unseen_pieces(&self, guards: &[Point]) -> Result<Vec<Vec<Point>>> {
        let terms = GapSearch {
            most_gaps: usize::MAX,
            most_beams: MOST_BEAMS / 8,
            ..GapSearch::default()
        };
        let all: Vec<u32> = (0..guards.len() as u32).collect();
        let located = |guard| {
            self.locate(guard)
                .with_context(|| format!("the guard at {guard} is outside the gallery"))
        };
        let mut coverage = Coverage::of(self, guards.iter().map(located).collect::<Result<_>>()?);
        let gaps = (coverage.search_gaps(&all, &terms))
            .context("the unseen area has too many pieces to draw")?;
        let outline = |gap: &Gap| {
            let corners = gap.piece.exact_corners().into_iter();
            corners.map(|corner| self.grid.to_input(corner)).collect()
        };
        Ok(gaps.iter().map(outline).collect())
    }

    /// `None` if a guard sees into the gap after all. Tries ever finer points of it, until one is
    /// off the finitely many lines from a guard through a vertex.
    fn unseen_point(&self, gap: &Gap, guards: &[LocatedPoint]) -> Option<LocatedPoint> {
        let mut random = Rng::with_seed(0);
        let mut weights = vec![1; gap.piece.corner_count()];
        let mut precision = 0;
        loop {
            let point = gap.piece.sample(&weights, precision / 4);
            let located = LocatedPoint::new(point, gap.triangle, None);
            if let Some(is_hidden) = self.is_hidden(&located, guards) {
                return is_hidden.then_some(located);
            }
            weights.fill_with(|| random.u32(1 << 16..1 << 18));
            precision += 1;
        }
    }
}

/// About how far the middle of a gap is from its sides. A roomy gap has points that are easy to
/// write down, and to find in a figure.
fn roominess(gap: &Gap) -> i64 {
    let middle = gap.piece.estimated_mean(&vec![1; gap.piece.corner_count()]);
    gap.piece.estimated_depth(middle) as i64
}
