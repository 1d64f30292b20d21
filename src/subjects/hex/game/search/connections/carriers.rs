//! The few carriers that are kept between two vertices.
//!
//! Most of H-search asks whether one of them lies within a new carrier. The answer is hard to
//! predict, so they are tested a block at a time, with no branch.

use certigame_encodings::bits::Bits;

const BLOCK: usize = 8;

/// Invariant: an unused place has every cell.
#[repr(C, align(64))]
pub(super) struct Carriers<const W: usize, const N: usize> {
    sets: [Bits<W>; N],
    /// Places in [`super::Connections::all`].
    ids: [u32; N],
    len: usize,
    /// The cells that are in all of them.
    pub common: Bits<W>,
}

impl<const W: usize, const N: usize> Default for Carriers<W, N> {
    #[inline(always)]
    fn default() -> Self {
        Self {
            sets: [Bits::ALL; N],
            ids: [0; N],
            len: 0,
            common: Bits::ALL,
        }
    }
}

impl<const W: usize, const N: usize> Carriers<W, N> {
    #[inline(always)]
    pub fn clear(&mut self) {
        self.sets[..BLOCK].fill(Bits::ALL);
        if self.len > BLOCK {
            self.sets[BLOCK..].fill(Bits::ALL);
        }
        (self.len, self.common) = (0, Bits::ALL);
    }

    #[inline(always)]
    pub fn len(&self) -> usize {
        self.len
    }

    #[inline(always)]
    pub fn is_empty(&self) -> bool {
        self.len == 0
    }

    #[inline(always)]
    pub fn iter(&self) -> impl Iterator<Item = (Bits<W>, u32)> {
        self.sets[..self.len]
            .iter()
            .copied()
            .zip(self.ids.iter().copied())
    }

    /// Whether the first block has a subset of `carrier`.
    #[inline(always)]
    pub fn starts_within(&self, carrier: Bits<W>) -> bool {
        any(&self.sets[..BLOCK], |set| set.within(carrier))
    }

    #[inline(always)]
    pub fn has_within(&self, carrier: Bits<W>) -> bool {
        any(&self.sets, |set| set.within(carrier))
    }

    #[inline(always)]
    pub fn remove_supersets(&mut self, carrier: Bits<W>, mut removed: impl FnMut(u32)) {
        if !any(&self.sets, |set| carrier.within(set) & (set != Bits::ALL)) {
            return;
        }
        for place in 0..std::mem::take(&mut self.len) {
            let (set, id) = (self.sets[place], self.ids[place]);
            self.sets[place] = Bits::ALL;
            match carrier.within(set) {
                true => removed(id),
                false => self.push(set, id),
            }
        }
    }

    #[inline(always)]
    pub fn push(&mut self, carrier: Bits<W>, id: u32) {
        (self.sets[self.len], self.ids[self.len]) = (carrier, id);
        self.common &= carrier;
        self.len += 1;
    }
}

#[inline(always)]
fn any<const W: usize>(sets: &[Bits<W>], test: impl Fn(Bits<W>) -> bool) -> bool {
    let mut found = false;
    for &set in sets {
        found |= test(set);
    }
    found
}
