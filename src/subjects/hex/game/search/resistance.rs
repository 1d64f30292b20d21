//! Orders moves by the current through them, when each full connection is a wire.

use certigame_encodings::bits::Bits;
use certigame_encodings::hex::game::Vertex;

use super::groups::Group;
use super::vectorised;

/// The conductance between two empty cells. That of a wire with a group at an end is 1.
const CELL_TO_CELL: f32 = 0.5;
/// Keeps the matrix regular where cells are cut off from both edges.
const LEAK: f32 = 1e-4;

/// Two vertices with a full connection, and the cells in which one move cuts them all.
#[derive(Clone, Copy)]
pub(super) struct Wire<const W: usize> {
    pub ends: [Vertex; 2],
    pub weak: Bits<W>,
}

#[derive(Default)]
pub(super) struct Circuit {
    /// For each vertex, its row of the matrix.
    places: Vec<usize>,
    wires: Vec<([usize; 2], f32)>,
    matrix: Vec<f32>,
    voltage: Vec<f32>,
}

impl Circuit {
    /// Adds the current through each empty cell to its score, with one volt between the edges. The
    /// wires may be those of an earlier position: the opponent's stones `lost` cut some of them.
    pub fn add_currents<const W: usize>(
        &mut self,
        groups: &[Group<W>],
        wires: &[Wire<W>],
        [empty, lost]: [Bits<W>; 2],
        scores: &mut [f32],
    ) {
        let cells = empty.len();
        let count = cells + groups.len() - 2;
        self.places.clear();
        self.places.resize(scores.len(), usize::MAX);
        // The first edge is the last column of the matrix, and the second is the ground.
        self.places.extend([count, count + 1]);
        let owned = [count, count + 1].into_iter().chain(cells..).zip(groups);
        let owned = owned.flat_map(|(at, group)| group.stones.iter().map(move |cell| (at, cell)));
        for (at, cell) in empty.iter().enumerate().chain(owned) {
            self.places[usize::from(cell)] = at;
        }
        self.wires.resize(wires.len(), ([0; 2], 0.0));
        let mut kept = 0;
        for wire in wires {
            let [x, y] = wire.ends.map(|end| self.places[usize::from(end)]);
            let (x, y) = (x.min(y), x.max(y));
            self.wires[kept] = ([x, y], [1.0, CELL_TO_CELL][usize::from(y < cells)]);
            kept += usize::from((x != y) & (y != usize::MAX) & !wire.weak.meets(lost));
        }
        self.wires.truncate(kept);
        vectorised(
            #[inline(always)]
            || self.solve(count),
        );
        let mut through = vec![0.0; count + 2];
        for &([x, y], conductance) in &self.wires {
            let current = conductance * (self.voltage[x] - self.voltage[y]).abs();
            through[x] += current;
            through[y] += current;
        }
        for (cell, current) in empty.iter().zip(through) {
            scores[usize::from(cell)] += current;
        }
    }

    /// Gaussian elimination on the upper triangle of the Laplacian.
    #[inline(always)]
    fn solve(&mut self, count: usize) {
        let width = count + 1;
        self.matrix.clear();
        self.matrix.resize(count * width, 0.0);
        for &([x, y], conductance) in self.wires.iter().filter(|wire| wire.0[0] < count) {
            self.matrix[x * width + x] += conductance;
            if y < count {
                self.matrix[y * width + y] += conductance;
                self.matrix[x * width + y] -= conductance;
            } else if y == count {
                self.matrix[x * width + y] += conductance;
            }
        }
        for row in 0..count {
            let (pivot, below) = self.matrix[row * width..].split_at_mut(width);
            pivot[row] += LEAK;
            for (other, target) in (row + 1..).zip(below.chunks_exact_mut(width)) {
                if pivot[other] != 0.0 {
                    let factor = pivot[other] / pivot[row];
                    let entries = target[other..].iter_mut().zip(&pivot[other..]);
                    entries.for_each(|(entry, above)| *entry -= factor * above);
                }
            }
        }
        self.voltage.resize(count + 2, 0.0);
        self.voltage[count..].copy_from_slice(&[1.0, 0.0]);
        for (row, entries) in self.matrix.chunks_exact(width).enumerate().rev() {
            let known = entries[row + 1..count].iter().zip(&self.voltage[row + 1..]);
            let known: f32 = known.map(|(entry, voltage)| entry * voltage).sum();
            self.voltage[row] = (entries[count] - known) / entries[row];
        }
    }
}
