//! Focused depth-first proof-number search, in which every solved node has a lemma.
//!
//! Invariant: a node's `must` has every move that neither its survey nor its `cases` refute, and that
//! the opponent cannot bypass with one reply. When it is empty, these three make a branch.

mod expand;
mod refute;

use certigame_encodings::bits::Bits;
use certigame_encodings::hex::game::Vertex;
use rustc_hash::FxHashMap;

use super::grid::{Grid, Stones};
use super::groups::Groups;
use super::index::Index;
use super::lemmas::{LemmaId, Lemmas};
use super::resistance::Circuit;
use super::rules::Case;
use super::survey::Surveys;
use crate::support::effort::Effort;

/// This share of the live moves is searched at a time.
const FOCUS: f32 = 0.25;
/// The best move is kept until it looks this much harder than the second.
const HYSTERESIS: f32 = 1.25;
const INFINITE: f32 = 1e30;

struct Node<const W: usize> {
    stones: Stones<W>,
    mover: usize,
    is_expanded: bool,
    is_surveyed: bool,
    must: Bits<W>,
    /// The moves that were offered to idle threads.
    foreseen: Bits<W>,
    moves: Vec<(Vertex, Option<u32>)>,
    cases: Vec<Case>,
    /// Estimates of the work to prove that the mover wins, and that he loses.
    proof: f32,
    disproof: f32,
    lemma: Option<LemmaId>,
    /// How many entries of each side's index it has seen.
    recalled: [usize; 2],
    work: u64,
}

pub(super) struct Search<const W: usize> {
    pub lemmas: Lemmas<W>,
    /// Whether each lemma is also filed under the half turn.
    turns: bool,
    /// On reaching this many nodes, the search starts again from its most costly lemmas.
    pub most_nodes: usize,
    indexes: [Index; 2],
    nodes: Vec<Node<W>>,
    table: FxHashMap<(Stones<W>, usize), u32>,
    surveys: Surveys<W>,
    circuit: Circuit,
    groups: Groups<W>,
}

impl<const W: usize> Search<W> {
    pub fn new(grid: Grid<W>, turns: bool) -> Self {
        Self {
            surveys: Surveys::new(grid.clone()),
            lemmas: Lemmas::new(grid),
            turns,
            most_nodes: (1 << 20) / W,
            indexes: Default::default(),
            nodes: Vec::new(),
            table: FxHashMap::default(),
            circuit: Circuit::default(),
            groups: Groups::default(),
        }
    }

    /// The winner's lemma, unless a limit comes first.
    pub fn prove(
        &mut self,
        stones: Stones<W>,
        mover: usize,
        effort: &mut Effort,
    ) -> Option<LemmaId> {
        let mut oldest_new = 0;
        loop {
            let root = self.node(stones, mover);
            self.search(root, root, [INFINITE; 2], effort);
            if self.nodes[root].lemma.is_some() {
                return self.lemma_before_fill_in(stones, root);
            } else if effort.must_stop() {
                return None;
            }
            oldest_new = self.restart(oldest_new);
        }
    }

    /// Makes a lemma between the edges known to every position.
    pub fn file(&mut self, id: LemmaId, work: u64) {
        let turned = self.turns.then(|| self.lemmas.turn(id));
        for id in turned.into_iter().chain([id]) {
            let id = self.lemmas.oriented(id);
            let lemma = &self.lemmas[id];
            self.indexes[usize::from(lemma.side)].file(self.lemmas.grid.size, id, lemma, work);
        }
    }

    /// Forgets all nodes, and the cheap lemmas. Those from `oldest_new` on were made since the last
    /// restart; if few of them are worth keeping, only more nodes can make progress.
    fn restart(&mut self, oldest_new: LemmaId) -> LemmaId {
        self.nodes.clear();
        self.table.clear();
        let mut entries = std::mem::take(&mut self.indexes)
            .map(|index| index.entries)
            .concat();
        entries.sort_by_key(|&(_, work)| std::cmp::Reverse(work));
        entries.truncate(self.most_nodes / 4);
        let (mut kept, works): (Vec<_>, Vec<_>) = entries.into_iter().unzip();
        if 16 * kept.iter().filter(|&&id| id >= oldest_new).count() <= self.most_nodes / 4 {
            self.most_nodes += self.most_nodes / 4;
        }
        self.lemmas.retain(&mut kept);
        kept.into_iter()
            .zip(works)
            .for_each(|(id, work)| self.file(id, work));
        self.lemmas.len() as LemmaId
    }

    fn node(&mut self, stones: Stones<W>, mover: usize) -> usize {
        let stones = self.groups.fill_in(&self.lemmas.grid, stones, drop);
        *self.table.entry((stones, mover)).or_insert_with(|| {
            self.nodes.push(Node {
                stones,
                mover,
                is_expanded: false,
                is_surveyed: false,
                must: stones.empty,
                foreseen: Bits::NONE,
                moves: Vec::new(),
                cases: Vec::new(),
                proof: 1.0,
                disproof: 1.0,
                lemma: None,
                recalled: [0; 2],
                work: 0,
            });
            self.nodes.len() as u32 - 1
        }) as usize
    }

    /// The lemma of a solved node, for the stones that were filled in to make the node.
    fn lemma_before_fill_in(&mut self, stones: Stones<W>, at: usize) -> Option<LemmaId> {
        let (mut id, mut captured) = (self.nodes[at].lemma?, Vec::new());
        let side = usize::from(self.lemmas[id].side);
        let filled = self
            .groups
            .fill_in(&self.lemmas.grid, stones, |pair| captured.push(pair));
        let mut own = filled.own[side];
        for (_, pair) in captured.into_iter().rev().filter(|pair| pair.0 == side) {
            own -= Bits::from_iter(pair);
            id = self.lemmas.release(id, pair, own);
        }
        self.file(id, self.nodes[at].work);
        Some(id)
    }

    fn search(
        &mut self,
        at: usize,
        parent: usize,
        [most_proof, most_disproof]: [f32; 2],
        effort: &mut Effort,
    ) {
        let before = effort.spent();
        if self.nodes[at].lemma.is_none() && !self.nodes[at].is_expanded {
            self.expand(at, self.nodes[parent].stones, effort);
        }
        while self.recall(at) && self.absorb_children(at) {
            let node = &self.nodes[at];
            let live = node.moves.len();
            let focus = (FOCUS * live as f32).ceil() as usize;
            // A move that is out of focus counts as one node to refute.
            let mut disproof = (live - focus) as f32;
            let (mut best, mut proof, mut second, mut best_share) = (0, INFINITE, INFINITE, 1.0);
            for (index, &(_, child)) in node.moves[..focus].iter().enumerate() {
                let child = child.map(|child| &self.nodes[child as usize]);
                let (share, cost) = child.map_or((1.0, 1.0), |c| (c.proof, c.disproof));
                disproof += share;
                if cost < proof {
                    (second, proof, best, best_share) = (proof, cost, index, share);
                } else {
                    second = second.min(cost);
                }
            }
            let (stones, mover, (cell, child)) = (node.stones, node.mover, node.moves[best]);
            (self.nodes[at].proof, self.nodes[at].disproof) = (proof, disproof);
            let is_full = self.nodes.len() >= self.most_nodes;
            if proof >= most_proof || disproof >= most_disproof || is_full || effort.must_stop() {
                break;
            }
            let child = child.map_or_else(
                || self.node(stones.with(mover, Bits::one(cell)), mover ^ 1),
                |c| c as usize,
            );
            self.nodes[at].moves[best].1 = Some(child as u32);
            self.foresee(at, focus);
            // The slack makes sure of progress in spite of rounding.
            let limits = [
                most_disproof - disproof + best_share,
                most_proof.min(second * HYSTERESIS + 1.0),
            ];
            self.search(child, at, limits.map(|limit| limit * 1.0001), effort);
        }
        self.nodes[at].work += effort.spent() - before;
    }

    /// Lets idle threads survey the moves that will be tried next.
    fn foresee(&mut self, at: usize, focus: usize) {
        if rayon::current_num_threads() == 1 {
            return;
        }
        let node = &mut self.nodes[at];
        for &(cell, child) in node.moves.iter().take(focus).rev() {
            if child.is_none() && !node.foreseen.has(cell) {
                node.foreseen |= Bits::one(cell);
                let after = node.stones.with(node.mover, Bits::one(cell));
                let after = self.groups.fill_in(&self.lemmas.grid, after, drop);
                self.surveys.foresee(after, node.mover);
            }
        }
    }

    /// Uses the lemmas of solved children. Returns whether the node is still open.
    fn absorb_children(&mut self, at: usize) -> bool {
        let Node { stones, mover, .. } = self.nodes[at];
        for index in 0..self.nodes[at].moves.len() {
            let (cell, Some(child)) = self.nodes[at].moves[index] else {
                continue;
            };
            let Some(solved) = self.nodes[child as usize].lemma else {
                continue;
            };
            let wins = usize::from(self.lemmas[solved].side) == mover;
            if (wins || self.nodes[at].must.has(cell))
                && let Some(id) =
                    self.lemma_before_fill_in(stones.with(mover, Bits::one(cell)), child as usize)
            {
                if wins {
                    self.settle(at, id)
                } else {
                    self.add_threat(at, id)
                }
                if self.nodes[at].lemma.is_some() {
                    return false;
                }
            }
        }
        let node = &mut self.nodes[at];
        node.moves.retain(|&(cell, _)| node.must.has(cell));
        true
    }

    /// Uses the lemmas that were filed since the last visit. Returns whether the node is still open.
    fn recall(&mut self, at: usize) -> bool {
        let Node {
            stones,
            mover,
            lemma: None,
            ..
        } = self.nodes[at]
        else {
            return false;
        };
        let mut found = Vec::new();
        for side in [mover, mover ^ 1] {
            let (grid, index) = (&self.lemmas.grid, &self.indexes[side]);
            let from = std::mem::replace(&mut self.nodes[at].recalled[side], index.entries.len());
            let blocked = grid.all - stones.own[side] - stones.empty;
            index.query(grid.size, blocked, stones.empty, from, &mut found);
            if side == mover
                && let Some(&id) = found
                    .iter()
                    .min_by_key(|&&id| self.lemmas[id].carrier.len())
            {
                self.settle(at, id);
                return false;
            }
        }
        found.into_iter().for_each(|id| self.add_threat(at, id));
        self.nodes[at].lemma.is_none()
    }

    fn settle(&mut self, at: usize, id: LemmaId) {
        let node = &mut self.nodes[at];
        let wins = usize::from(self.lemmas[id].side) == node.mover;
        (node.proof, node.disproof) = if wins {
            (0.0, INFINITE)
        } else {
            (INFINITE, 0.0)
        };
        (node.lemma, node.moves, node.cases) = (Some(id), Vec::new(), Vec::new());
    }
}
