//! The board as sets of cells. A side is 0 for Down and 1 for Across.

use certigame_encodings::bits::Bits;
use certigame_encodings::hex::Board;
use certigame_encodings::hex::game::{Player, Vertex};

/// A dead cell is in none of the sets: neither side's lemmas mention it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) struct Stones<const W: usize> {
    pub own: [Bits<W>; 2],
    pub empty: Bits<W>,
}

impl<const W: usize> Stones<W> {
    pub fn with(mut self, side: usize, cells: Bits<W>) -> Self {
        self.own[side] |= cells;
        self.empty -= cells;
        self
    }
}

#[derive(Clone)]
pub(super) struct Grid<const W: usize> {
    pub board: Board,
    /// The number of cells, which is also the vertex of a side's first edge.
    pub size: Vertex,
    pub all: Bits<W>,
    pub neighbours: Vec<Bits<W>>,
    /// The cells along each edge of each side.
    pub borders: [[Bits<W>; 2]; 2],
}

impl<const W: usize> Grid<W> {
    pub fn new(board: Board) -> Self {
        let number = |cell| board.index(cell) as Vertex;
        let around = |cell| board.neighbours(cell).map(number).collect();
        let border = |player: Player, edge: usize| {
            let cells = board.cells().filter(|&c| player.edges_at(board, c)[edge]);
            cells.map(number).collect()
        };
        Self {
            board,
            size: board.cell_count() as Vertex,
            all: board.cells().map(number).collect(),
            neighbours: board.cells().map(around).collect(),
            borders: Player::BOTH.map(|player| [0, 1].map(|edge| border(player, edge))),
        }
    }

    pub fn edges(&self) -> [Vertex; 2] {
        [self.size, self.size + 1]
    }

    /// The vertex as a set of cells, which is empty for an edge.
    pub fn cell(&self, vertex: Vertex) -> Bits<W> {
        match vertex < self.size {
            true => Bits::one(vertex),
            false => Bits::NONE,
        }
    }

    pub fn cells_next_to(&self, side: usize, vertex: Vertex) -> Bits<W> {
        match vertex.checked_sub(self.size) {
            None => self.neighbours[usize::from(vertex)],
            Some(edge) => self.borders[side][usize::from(edge)],
        }
    }

    /// The cells, and which edges, that a path from `from` touches if it passes only `via` and edges.
    pub fn touched(&self, side: usize, from: Vertex, via: Bits<W>) -> (Bits<W>, [bool; 2]) {
        let mut edges = self.edges().map(|edge| edge == from);
        let mut passed = self.cell(from);
        let mut seen = passed | self.cells_next_to(side, from);
        loop {
            let mut open = (seen & via) - passed;
            while let Some(cell) = open.pop() {
                passed |= Bits::one(cell);
                seen |= self.neighbours[usize::from(cell)];
                open = (seen & via) - passed;
            }
            let borders = &self.borders[side];
            let Some(edge) = (0..2).find(|&e| !edges[e] && borders[e].meets(passed)) else {
                return (seen, edges);
            };
            edges[edge] = true;
            seen |= borders[edge];
        }
    }

    /// Whether no path within `carrier` and `owned` needs `cell`, as the checker tests it.
    pub fn bypasses(&self, side: usize, cell: Vertex, carrier: Bits<W>, owned: Bits<W>) -> bool {
        let via = owned - Bits::one(cell);
        let around = self.neighbours[usize::from(cell)] & (carrier | via);
        let on_edge = self.borders[side].map(|border| border.has(cell));
        let joined = |from| {
            let (cells, edges) = self.touched(side, from, via);
            around.within(cells) && (edges[0] || !on_edge[0]) && (edges[1] || !on_edge[1])
        };
        around.iter().all(joined) && (on_edge != [true; 2] || joined(self.size))
    }
}
