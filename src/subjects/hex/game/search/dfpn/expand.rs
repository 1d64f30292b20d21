//! A new node: the opponent's connections, the moves that they leave, and the order of those.
//!
//! The mover needs no H-search. His connections are those that he had in the parent, less those that
//! the last move cut, and that move spoilt all of them between his edges.

use certigame_encodings::bits::Bits;
use certigame_encodings::hex::game::Vertex;

use super::super::grid::Stones;
use super::super::justify::Justifier;
use super::super::survey::Survey;
use super::{Node, Search};
use crate::support::effort::Effort;

/// This many forced moves are ordered by the opponent's currents alone.
const FEW_MOVES: usize = 2;
/// The best moves, like those that capture, are tested for moves that they make useless.
const LIKELY_MOVES: usize = 2;
/// A move that captures a pair counts as this much better.
const CAPTURE_BONUS: f32 = 1.3;

impl<const W: usize> Search<W> {
    /// `before` is the parent's position, or the root's own.
    pub(super) fn expand(&mut self, at: usize, before: Stones<W>, effort: &mut Effort) {
        let Node { stones, mover, .. } = self.nodes[at];
        let reversible = Bits::from_iter(self.replies(at).into_iter().map(|reply| reply.0));
        let node = &mut self.nodes[at];
        node.is_expanded = true;
        if reversible != stones.empty {
            node.must -= reversible;
        }
        if !self.recall(at) {
            return;
        }
        effort.spend(1);
        for side in [mover ^ 1, mover] {
            if !self.groups.find(&self.lemmas.grid, &stones, side) {
                let ends = self.lemmas.grid.edges().map(|edge| (edge, Bits::NONE));
                let id = self.lemmas.link(side, ends, &[], stones.own[side]);
                return self.settle(at, id);
            }
        }
        if before == stones {
            let own = self.surveys.get(stones, mover);
            if let Some(&goal) = own.goals.first() {
                let id = Justifier::new(&own).edge_to_edge(&mut self.lemmas, goal);
                return self.settle(at, id);
            }
        }
        let opponent = self.surveys.get(stones, mover ^ 1);
        let goals = opponent
            .goals
            .iter()
            .map(|&goal| &opponent.all[goal as usize]);
        let node = &mut self.nodes[at];
        node.is_surveyed = true;
        for goal in goals {
            node.must &= if goal.is_full() {
                Bits::NONE
            } else {
                goal.carrier
            };
        }
        if node.must.is_empty() {
            return self.lose(at);
        }
        let scores = self.scores(at, before, &opponent);
        self.order_moves(at, scores);
    }

    /// The currents of both sides through each move that is left.
    fn scores(&mut self, at: usize, before: Stones<W>, opponent: &Survey<W>) -> Vec<f32> {
        let (
            Node {
                stones,
                mover,
                must,
                ..
            },
            grid,
        ) = (&self.nodes[at], &self.lemmas.grid);
        let mut scores = vec![0.0; grid.size.into()];
        if must.len() > 1 {
            let cells = [stones.empty, Bits::NONE];
            self.circuit
                .add_currents(&opponent.groups, &opponent.wires, cells, &mut scores);
        }
        if must.len() > FEW_MOVES {
            let (own, cells) = (
                self.surveys.get(before, *mover),
                [stones.empty, stones.own[mover ^ 1]],
            );
            self.groups.find(grid, stones, *mover);
            self.circuit
                .add_currents(&self.groups.list, &own.wires, cells, &mut scores);
        }
        scores
    }

    fn order_moves(&mut self, at: usize, mut scores: Vec<f32>) {
        let Node {
            stones,
            mover,
            must,
            ..
        } = self.nodes[at];
        let mut capturing = Bits::<W>::NONE;
        if must.len() > 1 {
            self.groups.find(&self.lemmas.grid, &stones, mover);
            for cell in must.iter() {
                if !self.groups.captured_by(&self.lemmas.grid, cell).is_empty() {
                    scores[usize::from(cell)] *= CAPTURE_BONUS;
                    capturing |= Bits::one(cell);
                }
            }
        }
        let by_score = |scores: &[f32], a: Vertex, b: Vertex| {
            scores[usize::from(b)].total_cmp(&scores[usize::from(a)])
        };
        let mut moves = Vec::from_iter(must.iter());
        moves.sort_by(|&a, &b| by_score(&scores, a, b));
        // A move that another one captures or kills goes last: refuting that one refutes it too.
        let mut late = Bits::NONE;
        for (rank, &cell) in moves.iter().enumerate() {
            if !late.has(cell) && moves.len() > 1 && (capturing.has(cell) || rank < LIKELY_MOVES) {
                let after = stones.with(mover, Bits::one(cell));
                let after = self.groups.fill_in(&self.lemmas.grid, after, drop);
                let dominated = must - after.empty - after.own[mover ^ 1] - Bits::one(cell);
                late |= dominated;
                for other in dominated.iter() {
                    scores[usize::from(cell)] =
                        scores[usize::from(cell)].max(scores[usize::from(other)]);
                }
            }
        }
        moves.sort_by(|&a, &b| late.has(a).cmp(&late.has(b)).then(by_score(&scores, a, b)));
        self.nodes[at].moves = moves.into_iter().map(|cell| (cell, None)).collect();
    }
}
