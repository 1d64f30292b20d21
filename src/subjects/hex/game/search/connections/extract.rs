//! The little that is kept of an H-search.

use certigame_encodings::bits::Bits;
use rustc_hash::FxHashMap;

use super::super::grid::{Grid, Stones};
use super::super::resistance::Wire;
use super::super::survey::Survey;
use super::super::vectorised;
use super::{Connections, Reason};

impl<const W: usize> Connections<W> {
    /// If stones join the side's edges already, the survey has no goal.
    pub fn survey(&mut self, grid: &Grid<W>, stones: &Stones<W>, side: usize) -> Survey<W> {
        vectorised(
            #[inline(always)]
            || self.search(grid, stones, side),
        );
        let mut survey = Survey {
            side,
            own: stones.own[side],
            groups: self.groups.list.clone(),
            captured: self.captured.clone(),
            goals: Vec::new(),
            all: Vec::new(),
            unions: Vec::new(),
            wires: Vec::new(),
        };
        let goal = self.edge_to_edge();
        let mut goals = Vec::from_iter(goal.full.iter().min_by_key(|full| full.0.len()));
        if goals.is_empty() {
            goals.extend(goal.semis.iter());
            goals.sort_by_key(|semi| semi.0.len());
            survey.wires.reserve(self.joined.len());
            for (&ends, between) in self.joined.iter().zip(&self.between[1..]) {
                let weak = between.full.common;
                survey
                    .wires
                    .extend((!between.full.is_empty()).then_some(Wire { ends, weak }));
            }
        }
        let (mut common, mut copied) = (Bits::ALL, FxHashMap::default());
        for (carrier, id) in goals {
            if !common.within(carrier) {
                common &= carrier;
                let copy = self.copy(id, &mut survey, &mut copied);
                survey.goals.push(copy);
            }
        }
        survey
    }

    fn copy(&self, id: u32, survey: &mut Survey<W>, copied: &mut FxHashMap<u32, u32>) -> u32 {
        if let Some(&copy) = copied.get(&id) {
            return copy;
        }
        let mut connection = self.all[id as usize];
        match &mut connection.reason {
            Reason::Adjacent => {}
            Reason::And(parts, _) => *parts = parts.map(|part| self.copy(part, survey, copied)),
            Reason::Or(start, count) => {
                let semis = self.unions[*start as usize..][..*count as usize].iter();
                let semis = Vec::from_iter(semis.map(|&semi| self.copy(semi, survey, copied)));
                *start = survey.unions.len() as u32;
                survey.unions.extend(semis);
            }
        }
        copied.insert(id, survey.all.len() as u32);
        survey.all.push(connection);
        survey.all.len() as u32 - 1
    }
}
