//! Solving Hex positions, with a derivation in the checker's calculus as the proof.
//!
//! Sets of cells have a fixed number of words, so the search is compiled for three sizes of board.

mod connections;
mod dfpn;
mod grid;
mod groups;
mod index;
mod justify;
mod lemmas;
mod resistance;
mod rules;
mod survey;

use anyhow::{Context as _, Result};
use certigame_encodings::bits::Bits;
use certigame_encodings::hex::game::{Inference, Player, Strategies, Vertex};
use certigame_encodings::hex::{Board, Cell, Position};
use serde::{Deserialize, Serialize};

use crate::support::context::Context;
use crate::support::effort::Effort;
use dfpn::Search;
use grid::{Grid, Stones};
use lemmas::{LemmaId, Lemmas};

/// Runs inlined code with AVX2 where the processor has it, which changes no result.
#[multiversion::multiversion(targets("x86_64+avx2+bmi1+bmi2+lzcnt+popcnt"))]
fn vectorised<R>(work: impl FnOnce() -> R) -> R {
    work()
}

/// A position to solve. A cell that is neither a stone nor empty belongs to nobody.
#[derive(Clone)]
pub(super) struct Task {
    pub board: Board,
    pub stones: [Vec<Cell>; 2],
    pub empty: Vec<Cell>,
    pub mover: Player,
    /// A stone of Down's that stands in for his first edge.
    pub source: Option<Cell>,
}

/// The winner's derivation, whose last lemma joins his edges.
#[derive(Clone, Serialize, Deserialize)]
pub(super) struct Strategy {
    pub winner: Player,
    pub steps: Vec<Inference>,
}

impl Task {
    pub fn new(position: &Position, mover: Player) -> Self {
        let board = position.board();
        Self {
            board,
            stones: [position.down(), position.across()]
                .map(|cells| cells.iter().copied().collect()),
            empty: board
                .cells()
                .filter(|&cell| position.is_empty(cell))
                .collect(),
            mover,
            source: None,
        }
    }

    pub fn after(&self, played: Cell) -> Self {
        let mut next = self.clone();
        next.stones[self.mover as usize].push(played);
        next.empty.retain(|&cell| cell != played);
        next.mover = self.mover.opponent();
        next
    }

    /// `known` are strategies on the same board, whose lemmas may help. None if a limit came first.
    pub fn solve(&self, known: &[Strategy], context: &Context) -> Result<Option<Strategy>> {
        match self.board.cell_count() {
            ..=64 => self.solve_with::<1>(known, context),
            65..=128 => self.solve_with::<2>(known, context),
            _ => self.solve_with::<6>(known, context),
        }
    }

    fn solve_with<const W: usize>(
        &self,
        known: &[Strategy],
        context: &Context,
    ) -> Result<Option<Strategy>> {
        let number = |&cell: &Cell| self.board.index(cell) as Vertex;
        let set = |cells: &Vec<Cell>| cells.iter().map(number).collect();
        let mut grid = Grid::<W>::new(self.board);
        let top = grid.size;
        if let Some(source) = &self.source {
            grid.borders[0][0] = Bits::one(number(source));
        }
        let mut search = Search::new(grid, self.source.is_none());
        for strategy in known {
            for id in search.lemmas.import(strategy.winner, &strategy.steps)? {
                if search.lemmas[id].ends.iter().all(|&end| end >= top) {
                    search.file(id, 0);
                }
            }
        }
        let stones = Stones {
            own: self.stones.each_ref().map(set),
            empty: set(&self.empty),
        };
        let Some(id) = search.prove(stones, self.mover as usize, &mut Effort::new(context)) else {
            return Ok(None);
        };
        let winner = Player::BOTH[usize::from(search.lemmas[id].side)];
        let mut steps = search.lemmas.export(&[id]).0;
        if let (Some(source), Player::Down) = (&self.source, winner) {
            for step in &mut steps {
                if let Inference::Link(_, ends, _) = step {
                    *ends = ends.map(|end| if end == top { number(source) } else { end });
                }
            }
        }
        Ok(Some(Strategy { winner, steps }))
    }
}

/// Strategies on one board, joined so that a lemma which several have stands once.
pub(super) struct Joined {
    lemmas: Lemmas<6>,
    goals: Vec<LemmaId>,
}

impl Joined {
    pub fn new(board: Board) -> Self {
        Self {
            lemmas: Lemmas::new(Grid::new(board)),
            goals: Vec::new(),
        }
    }

    /// Makes the strategy's last lemma, or its image under the half turn, the next goal. Returns that
    /// lemma's stones and carrier.
    pub fn add(&mut self, strategy: &Strategy, is_turned: bool) -> Result<[Vec<Cell>; 2]> {
        let imported = self.lemmas.import(strategy.winner, &strategy.steps)?;
        let last = *imported.last().context("a strategy has no step")?;
        let goal = if is_turned {
            self.lemmas.turn(last)
        } else {
            last
        };
        self.goals.push(goal);
        let (lemma, board) = (self.lemmas[goal], self.lemmas.grid.board);
        Ok([lemma.stones, lemma.carrier]
            .map(|set| set.iter().map(|v| board.cell(v.into())).collect()))
    }

    pub fn finish(self, tether: Vec<Cell>) -> Strategies {
        let side = |&goal: &LemmaId| usize::from(self.lemmas[goal].side);
        let [(down, downs), (across, acrosses)] = [0, 1].map(|player| {
            let goals = self.goals.iter().filter(|goal| side(goal) == player);
            self.lemmas.export(&Vec::from_iter(goals.copied()))
        });
        let mut places = [downs.into_iter(), acrosses.into_iter()];
        let goals = self
            .goals
            .iter()
            .filter_map(|goal| places[side(goal)].next())
            .collect();
        Strategies {
            down,
            across,
            goals,
            tether,
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_search_that_runs_out_of_nodes_starts_again_and_still_ends() {
        let board = Board::new(5, 5).unwrap();
        let mut search = Search::<1>::new(Grid::new(board), true);
        search.most_nodes = 8;
        let stones = Stones {
            own: [Bits::NONE; 2],
            empty: search.lemmas.grid.all,
        };
        let e1 = stones.with(0, Bits::one(4));
        let context = Context::default();
        let id = search.prove(e1, 1, &mut Effort::new(&context)).unwrap();
        assert!(search.most_nodes > 8);
        let strategy = Strategy {
            winner: Player::Down,
            steps: search.lemmas.export(&[id]).0,
        };
        let [needed, _] = Joined::new(board).add(&strategy, false).unwrap();
        assert_eq!(needed, [board.cell(4)]);
    }
}
