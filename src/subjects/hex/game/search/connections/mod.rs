//! Anshelevich's H-search: one side's virtual connections, from scratch, smallest carriers first.
//!
//! The vertices are the empty cells and the groups. Two connections that meet in a group make a
//! full connection, and in an empty cell a semi-connection with that key; semi-connections with no
//! common cell make a full one. Carriers may overlap in a pair that an end or the key captures.
//! Invariant: no full connection between two vertices has a carrier within that of another.

mod and_rule;
mod carriers;
mod extract;
mod or_rule;

use certigame_encodings::bits::Bits;
use certigame_encodings::hex::game::Vertex;

use super::grid::{Grid, Stones};
use super::groups::Groups;
use carriers::Carriers;

const MOST_FULL: usize = 16;
const MOST_SEMIS: usize = 24;
const LARGEST_CARRIER: usize = 40;

#[derive(Clone, Copy)]
pub(super) enum Reason {
    Adjacent,
    /// Two full connections, and the key if they meet in an empty cell.
    And([u32; 2], Option<Vertex>),
    /// A range of [`Connections::unions`].
    Or(u32, u32),
}

#[derive(Clone, Copy)]
pub(super) struct Connection<const W: usize> {
    pub carrier: Bits<W>,
    pub ends: [Vertex; 2],
    pub reason: Reason,
    /// Whose captured pair it relies on: the two ends' and the key's.
    pub captures: [bool; 3],
    /// Whether a full connection with a smaller carrier has come since.
    is_superseded: bool,
}

impl<const W: usize> Connection<W> {
    pub fn is_full(&self) -> bool {
        !matches!(self.reason, Reason::And(_, Some(_)))
    }
}

/// A full connection, as the AND rule sees it from one end.
#[derive(Clone, Copy, Default)]
struct Link<const W: usize> {
    /// The far end, and the carrier less what that end captures.
    hard: Bits<W>,
    carrier: Bits<W>,
    id: u32,
    end: Vertex,
    /// 0 if the far end is a group, and else one more than the size of the carrier.
    room: u16,
}

/// The connections between two vertices.
#[derive(Default)]
struct Between<const W: usize> {
    full: Carriers<W, MOST_FULL>,
    semis: Carriers<W, MOST_SEMIS>,
}

impl<const W: usize> Between<W> {
    #[inline(always)]
    fn clear(&mut self) {
        self.full.clear();
        self.semis.clear();
    }
}

/// The scratch space of H-search.
#[derive(Default)]
pub(super) struct Connections<const W: usize> {
    size: Vertex,
    groups: Groups<W>,
    all: Vec<Connection<W>>,
    unions: Vec<u32>,
    /// For each vertex: the cell, if it is empty, and the pair that a stone there captures.
    cell: Vec<Bits<W>>,
    captured: Vec<Bits<W>>,
    /// For each two vertices, their place in `between`. Place 0 stays empty.
    places: Vec<u32>,
    between: Vec<Between<W>>,
    joined: Vec<[Vertex; 2]>,
    /// For each vertex, the combined connections from it.
    links: Vec<[Vec<Link<W>>; and_rule::LEAST_ROOM.len()]>,
    /// The full connections by the size of their carriers, and how many of them have been combined.
    queues: Vec<(Vec<u32>, usize)>,
    smallest: usize,
    chosen: Vec<Link<W>>,
}

impl<const W: usize> Connections<W> {
    #[inline]
    fn edge_to_edge(&self) -> &Between<W> {
        &self.between[self.place(self.size, self.size + 1)]
    }

    #[inline]
    fn place(&self, first: Vertex, second: Vertex) -> usize {
        self.places[usize::from(first) * (usize::from(self.size) + 2) + usize::from(second)]
            as usize
    }

    fn set_place(&mut self, [first, second]: [Vertex; 2], place: usize) {
        let width = usize::from(self.size) + 2;
        self.places[usize::from(first) * width + usize::from(second)] = place as u32;
        self.places[usize::from(second) * width + usize::from(first)] = place as u32;
    }

    #[inline(always)]
    fn open_place(&mut self, ends: [Vertex; 2]) -> usize {
        if self.place(ends[0], ends[1]) == 0 {
            self.joined.push(ends);
            self.set_place(ends, self.joined.len());
            match self.between.get_mut(self.joined.len()) {
                Some(between) => between.clear(),
                None => self.between.push(Between::default()),
            }
        }
        self.place(ends[0], ends[1])
    }

    /// Stops once the edges have a full connection.
    #[inline(always)]
    fn search(&mut self, grid: &Grid<W>, stones: &Stones<W>, side: usize) {
        self.reset(grid.size);
        if !self.groups.find(grid, stones, side) {
            return;
        }
        let adjacent = |ends| Connection {
            carrier: Bits::NONE,
            ends,
            reason: Reason::Adjacent,
            captures: [false; 3],
            is_superseded: false,
        };
        for index in 0..self.groups.list.len() {
            let group = self.groups.list[index];
            group
                .liberties
                .iter()
                .for_each(|cell| self.add_full(adjacent([group.name, cell])));
        }
        for cell in stones.empty.iter() {
            self.cell[usize::from(cell)] = Bits::one(cell);
            self.captured[usize::from(cell)] = self.groups.captured_by(grid, cell);
            let near = grid.neighbours[usize::from(cell)] & stones.empty;
            near.iter()
                .take_while(|&other| other < cell)
                .for_each(|other| self.add_full(adjacent([cell, other])));
        }
        while self.smallest <= LARGEST_CARRIER && self.edge_to_edge().full.is_empty() {
            let (queue, head) = &mut self.queues[self.smallest];
            match queue.get(*head) {
                None => self.smallest += 1,
                Some(&id) => {
                    *head += 1;
                    self.combine(id, self.smallest);
                }
            }
        }
    }

    fn reset(&mut self, size: Vertex) {
        while let Some(ends) = self.joined.pop() {
            self.set_place(ends, 0);
        }
        let vertices = usize::from(size) + 2;
        self.places.resize(vertices * vertices, 0);
        self.between
            .resize_with(self.between.len().max(1), Between::default);
        for sets in [&mut self.cell, &mut self.captured] {
            sets.clear();
            sets.resize(vertices, Bits::NONE);
        }
        self.links.resize_with(vertices, Default::default);
        self.links.iter_mut().flatten().for_each(Vec::clear);
        self.queues.resize(LARGEST_CARRIER + 1, Default::default());
        for (queue, head) in &mut self.queues {
            queue.clear();
            *head = 0;
        }
        self.all.clear();
        self.unions.clear();
        (self.size, self.smallest) = (size, 0);
    }

    /// The connection, if captured pairs cover the overlap.
    #[inline(always)]
    fn excused(
        &self,
        mut carrier: Bits<W>,
        mut overlap: Bits<W>,
        ends: [Vertex; 2],
        key: Option<Vertex>,
        reason: Reason,
    ) -> Option<Connection<W>> {
        let mut captures = [false; 3];
        if !overlap.is_empty() {
            let owners = ends.into_iter().chain(key).map(usize::from);
            let mut taken = owners.clone().fold(Bits::NONE, |all, v| all | self.cell[v]);
            for (used, pair) in captures.iter_mut().zip(owners.map(|v| self.captured[v])) {
                if pair.meets(overlap) && !pair.meets(taken) {
                    (*used, taken, carrier, overlap) =
                        (true, taken | pair, carrier | pair, overlap - pair);
                }
            }
            if !overlap.is_empty() {
                return None;
            }
        }
        Some(Connection {
            carrier,
            ends,
            reason,
            captures,
            is_superseded: false,
        })
    }

    #[inline(always)]
    fn add_full(&mut self, connection: Connection<W>) {
        let (place, id) = (self.open_place(connection.ends), self.all.len() as u32);
        let full = &mut self.between[place].full;
        if full.has_within(connection.carrier) {
            return;
        }
        full.remove_supersets(connection.carrier, |old| {
            self.all[old as usize].is_superseded = true
        });
        if full.len() < MOST_FULL {
            full.push(connection.carrier, id);
            self.all.push(connection);
            let size = connection.carrier.len();
            if let Some((queue, _)) = self.queues.get_mut(size) {
                queue.push(id);
                self.smallest = self.smallest.min(size);
            }
        }
    }
}
