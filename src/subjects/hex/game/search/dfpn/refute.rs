//! Refuting a node's moves, by threats and by replies, until they make a branch.

use certigame_encodings::bits::Bits;
use certigame_encodings::hex::game::Vertex;

use super::super::justify::Justifier;
use super::super::lemmas::LemmaId;
use super::super::rules::Case;
use super::{Node, Search};

const MOST_CASES: usize = 24;

impl<const W: usize> Search<W> {
    /// Each move that the opponent can bypass with one reply, and those replies.
    pub(super) fn replies(&mut self, at: usize) -> Vec<(Vertex, Bits<W>)> {
        let (Node { stones, mover, .. }, grid) = (&self.nodes[at], &self.lemmas.grid);
        if !self.groups.find(grid, stones, mover ^ 1) {
            return Vec::new();
        }
        let killers = |cell| Some((cell, self.groups.killers(grid, cell)?));
        let replies = stones.empty.iter().filter_map(killers);
        replies.filter(|reply| !reply.1.is_empty()).collect()
    }

    /// The opponent has this lemma, but for at most one stone.
    pub(super) fn add_threat(&mut self, at: usize, id: LemmaId) {
        let node = &mut self.nodes[at];
        if node.lemma.is_some() {
            return;
        }
        let Some(key) = (self.lemmas[id].stones - node.stones.own[node.mover ^ 1]).pop() else {
            return self.settle(at, id);
        };
        let zone = self.lemmas.zone((key, id));
        let is_no_better = |&old: &Case| (self.lemmas.zone(old) & node.stones.empty).within(zone);
        if !node.must.within(zone)
            || (node.cases.len() < MOST_CASES && !node.cases.iter().any(is_no_better))
        {
            node.cases.push((key, id));
            node.must &= zone;
        }
        if node.must.is_empty() {
            self.lose(at);
        }
    }

    /// Makes a branch of few of the cases, preferring those with small zones.
    pub(super) fn lose(&mut self, at: usize) {
        let node = &mut self.nodes[at];
        // Few nodes are lost, so only now do the threats that H-search found get their lemmas.
        if node.is_surveyed {
            let survey = self.surveys.get(node.stones, node.mover ^ 1);
            let mut justifier = Justifier::new(&survey);
            for &goal in &survey.goals {
                let id = justifier.edge_to_edge(&mut self.lemmas, goal);
                match (self.lemmas[id].stones - survey.own).pop() {
                    Some(key) => node.cases.push((key, id)),
                    None => return self.settle(at, id),
                }
            }
        }
        let replies = self.replies(at);
        let reversible = Bits::from_iter(replies.iter().map(|reply| reply.0));
        let node = &mut self.nodes[at];
        let (mut cases, stones, side) =
            (std::mem::take(&mut node.cases), node.stones, node.mover ^ 1);
        let zone = |case: &Case| self.lemmas.zone(*case) & stones.empty;
        let common = |cases: &[Case]| {
            cases
                .iter()
                .fold(stones.empty, |all, case| all & zone(case))
        };
        cases.sort_by_key(|case| zone(case).len());
        for index in (0..cases.len()).rev() {
            if cases.len() > 1
                && (common(&cases[..index]) & common(&cases[index + 1..])).within(reversible)
            {
                cases.remove(index);
            }
        }
        let mut used = cases.iter().fold(Bits::NONE, |all, case| all | zone(case));
        let needed = replies
            .into_iter()
            .filter(|reply| common(&cases).has(reply.0));
        let replies = needed.filter_map(|(cell, mut killers)| {
            let reply = (killers & used).pop().or(killers.pop())?;
            used |= Bits::one(reply);
            Some([cell, reply])
        });
        let replies = Vec::from_iter(replies);
        let id = self.lemmas.branch(&cases, &replies, stones.own[side]);
        let id = self.lemmas.drop_stones(id, Bits::ALL);
        self.settle(at, id);
    }
}
