//! That a perfect pairing is the first of the heaviest, by weak duality (Edmonds' matching lemma in
//! `docs/trust/counts.md`).

use certigame_encodings::hex::{Dual, Pair};
use dashu_int::ops::BitTest;
use dashu_int::{IBig, UBig};

use super::Fault;
use super::minimal::{Chains, Set, set_of};
use crate::{Meter, Rejection};

/// A number for each two cells, by their indices, the lesser first.
pub(super) type Weights = Vec<Vec<UBig>>;

/// The steps to add two numbers of this many bits.
pub(super) fn addition(bits: usize) -> usize {
    24 + bits / 32
}

/// Returns the pairs as sets. `round` counts the pairings of one certificate from 1.
pub(super) fn verify(
    chains: &Chains,
    weights: &Weights,
    pairs: &[Pair],
    dual: &Dual,
    round: usize,
    meter: &Meter,
) -> Result<Vec<Set>, Rejection> {
    let (board, cells) = (chains.position.board(), weights.len());
    let fault = |cause| Fault::Dual { round, cause };
    let sets = chains.pairing(pairs)?;
    if 2 * sets.len() != cells {
        return Err(Fault::Partial(round).into());
    } else if dual.potentials.len() != cells {
        return Err(fault("it needs one potential for each cell").into());
    }
    let values = dual.blossoms.iter().map(|blossom| &blossom.value);
    let lengths = dual.potentials.iter().chain(values).map(String::len);
    let longest = lengths.max().unwrap_or(0);
    let heaviest = weights.iter().flatten().map(UBig::bit_len).max();
    let bits = (4 * longest).max(heaviest.unwrap_or(0) + 8 * cells);
    meter.spend(
        cells * cells * (dual.blossoms.len() + 16),
        addition(bits) / 2,
    )?;
    let integer = |text: &String| -> Result<IBig, Rejection> {
        meter.spend(text.len(), text.len() / 128)?;
        let mut digits = text.strip_prefix('-').unwrap_or(text).bytes();
        let plain = digits.all(|byte| byte.is_ascii_digit());
        let value = text.parse().ok().filter(|_| plain);
        Ok(value.ok_or(fault("a number is not an integer in decimal"))?)
    };
    let potentials = dual.potentials.iter().map(integer);
    let potentials: Vec<_> = potentials.collect::<Result<_, _>>()?;
    let mut bound: IBig = potentials.iter().sum();
    let mut blossoms = Vec::new();
    for blossom in &dual.blossoms {
        let value = integer(&blossom.value)?;
        if value < IBig::ZERO {
            return Err(fault("a blossom has a negative value").into());
        } else if !blossom.cells.iter().all(|&cell| board.contains(cell)) {
            return Err(fault("a blossom has a cell off the board").into());
        }
        let set = set_of(board, blossom.cells.iter().copied());
        bound += &value * (set.count_ones() / 2);
        blossoms.push((set, value));
    }
    let (digit, mut sum) = (cells.ilog2() as usize + 1, IBig::ZERO);
    for (u, v) in (0..cells).flat_map(|v| (0..v).map(move |u| (u, v))) {
        let pair: Set = 1 << u | 1 << v;
        let (is_chosen, exact) = (sets.contains(&pair), &weights[u][v]);
        let weight = match dual.rounding {
            Some(bits) => (exact >> bits as usize) + u8::from(!is_chosen),
            // One digit for each cell goes below the weight, and is greater for an earlier partner.
            None => {
                (exact << (digit * cells)) + (UBig::from(cells - v) << (digit * (cells - 1 - u)))
            }
        };
        let twice = IBig::from(weight << 1);
        let mut cover = &potentials[u] + &potentials[v];
        for (_, value) in blossoms.iter().filter(|(set, _)| set & pair == pair) {
            cover += value;
        }
        if cover < twice {
            return Err(fault("it gives some pair less than its weight").into());
        } else if is_chosen {
            sum += twice;
        }
    }
    if sum != bound {
        return Err(fault("its bound is not the weight of the pairing").into());
    }
    Ok(sets)
}
