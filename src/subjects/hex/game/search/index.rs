//! One side's edge-to-edge lemmas, so that any position can recall those that fit it.
//!
//! The lemmas are sliced by cell, 512 to a block, and a query tests a whole block at a time.

use certigame_encodings::bits::Bits;
use certigame_encodings::hex::game::Vertex;
use rustc_hash::FxHashSet;

use super::lemmas::{Lemma, LemmaId};
use super::vectorised;

type Slice = Bits<8>;
const BLOCK: usize = 512;

#[derive(Default)]
pub(super) struct Index {
    /// Each lemma, with the nodes that were expanded to find it.
    pub entries: Vec<(LemmaId, u64)>,
    filed: FxHashSet<LemmaId>,
    /// For each block and cell: the lemmas that use the cell, and those that need a stone there.
    uses: Vec<Slice>,
    needs: Vec<Slice>,
}

impl Index {
    pub fn file<const W: usize>(&mut self, size: Vertex, id: LemmaId, lemma: &Lemma<W>, work: u64) {
        if !self.filed.insert(id) {
            return;
        }
        let (block, slot) = (self.entries.len() / BLOCK, self.entries.len() % BLOCK);
        self.entries.push((id, work));
        let (start, slot) = (block * usize::from(size), Slice::one(slot as u16));
        for (slices, cells) in [
            (&mut self.uses, lemma.carrier | lemma.stones),
            (&mut self.needs, lemma.stones),
        ] {
            slices.resize(start + usize::from(size), Slice::NONE);
            cells
                .iter()
                .for_each(|cell| slices[start + usize::from(cell)] |= slot);
        }
    }

    /// Adds to `found` the lemmas from entry `from` on that avoid `blocked`, and need at most one
    /// stone in `empty`.
    pub fn query<const W: usize>(
        &self,
        size: Vertex,
        blocked: Bits<W>,
        empty: Bits<W>,
        from: usize,
        found: &mut Vec<LemmaId>,
    ) {
        if from >= self.entries.len() {
            return;
        }
        let size = usize::from(size);
        let blocks = self
            .uses
            .chunks_exact(size)
            .zip(self.needs.chunks_exact(size));
        for (block, (uses, needs)) in blocks.enumerate().skip(from / BLOCK) {
            let fitting = vectorised(
                #[inline(always)]
                || {
                    let (mut fitting, mut lacking) = (Slice::ALL, Slice::NONE);
                    for cell in blocked.iter() {
                        fitting -= uses[usize::from(cell)];
                    }
                    for cell in if fitting.is_empty() {
                        Bits::NONE
                    } else {
                        empty
                    }
                    .iter()
                    {
                        fitting -= lacking & needs[usize::from(cell)];
                        lacking |= needs[usize::from(cell)];
                    }
                    fitting
                },
            );
            let places = fitting.iter().map(|slot| block * BLOCK + usize::from(slot));
            let entries = places
                .filter(|&at| at >= from)
                .map_while(|at| self.entries.get(at));
            found.extend(entries.map(|entry| entry.0));
        }
    }
}
