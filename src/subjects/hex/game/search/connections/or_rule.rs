//! The OR rule: semi-connections with no common cell make a full one.

use certigame_encodings::bits::Bits;
use certigame_encodings::hex::game::Vertex;

use super::super::vectorised;
use super::{Connection, Connections, MOST_FULL, MOST_SEMIS, Reason};

/// Beyond this many, a semi-connection is kept only if it shrinks the intersection of all.
const ENOUGH_SEMIS: usize = 20;
/// The combinations of at most four semi-connections that are tried for each new one.
const OR_TRIALS: u32 = 40;

/// One attempt at the OR rule, for a new semi-connection.
struct Union<const W: usize> {
    place: usize,
    ends: [Vertex; 2],
    excusable: Bits<W>,
    chosen: [u32; 4],
    trials: u32,
}

impl<const W: usize> Connections<W> {
    #[inline(always)]
    pub(super) fn add_semi(&mut self, connection: Connection<W>) {
        let Connection { carrier, ends, .. } = connection;
        let (place, id) = (self.open_place(ends), self.all.len() as u32);
        let between = &mut self.between[place];
        if between.full.has_within(carrier) | between.semis.has_within(carrier) {
            return;
        }
        between.semis.remove_supersets(carrier, drop);
        let (count, common) = (between.semis.len(), between.semis.common);
        if count >= MOST_SEMIS || (count >= ENOUGH_SEMIS && common.within(carrier)) {
            return;
        }
        self.all.push(connection);
        let excusable = self.captured[usize::from(ends[0])] | self.captured[usize::from(ends[1])];
        if (common & carrier).within(excusable) && between.full.len() < MOST_FULL {
            // Only these can be part of a union that is new.
            let (mut useful, mut count) = ([(Bits::NONE, 0); MOST_SEMIS], 0);
            let mut left = carrier - excusable;
            for semi in between.semis.iter() {
                let is_useful = !between.full.has_within(carrier | semi.0);
                useful[count] = semi;
                count += usize::from(is_useful);
                left &= if is_useful { semi.0 } else { Bits::ALL };
            }
            if left.is_empty() {
                let mut union = Union {
                    place,
                    ends,
                    excusable,
                    chosen: [id; 4],
                    trials: OR_TRIALS,
                };
                self.unite(&mut union, &useful[..count], 1, carrier, carrier);
                if self.between[place].full.is_empty() {
                    self.unite_all(&union, carrier);
                }
            }
        }
        self.between[place].semis.push(carrier, id);
    }

    /// Adds some of these semi-connections to the `depth` that are chosen.
    fn unite(
        &mut self,
        union: &mut Union<W>,
        semis: &[(Bits<W>, u32)],
        depth: usize,
        common: Bits<W>,
        carrier: Bits<W>,
    ) {
        vectorised(
            #[inline(always)]
            || {
                for (index, &(semi, id)) in semis.iter().enumerate() {
                    if union.trials == 0 {
                        return;
                    } else if common.within(semi)
                        | self.between[union.place].full.has_within(carrier | semi)
                    {
                        continue;
                    }
                    union.chosen[depth] = id;
                    union.trials -= 1;
                    let (common, carrier, later) =
                        (common & semi, carrier | semi, &semis[index + 1..]);
                    let left = common - union.excusable;
                    if left.is_empty()
                        && self.add_union(union.ends, &union.chosen[..=depth], common, carrier)
                    {
                        continue;
                    }
                    if depth < 3
                        && later
                            .iter()
                            .fold(left, |left, semi| left & semi.0)
                            .is_empty()
                    {
                        self.unite(union, later, depth + 1, common, carrier);
                    }
                }
            },
        );
    }

    /// The OR rule on every semi-connection that shrinks the intersection.
    fn unite_all(&mut self, union: &Union<W>, mut carrier: Bits<W>) {
        let (mut common, mut chosen) = (carrier, vec![union.chosen[0]]);
        for (semi, id) in self.between[union.place].semis.iter() {
            if !common.within(semi) {
                (common, carrier) = (common & semi, carrier | semi);
                chosen.push(id);
            }
        }
        self.add_union(union.ends, &chosen, common, carrier);
    }

    #[inline(always)]
    fn add_union(
        &mut self,
        ends: [Vertex; 2],
        semis: &[u32],
        common: Bits<W>,
        carrier: Bits<W>,
    ) -> bool {
        let reason = Reason::Or(self.unions.len() as u32, semis.len() as u32);
        let Some(full) = self.excused(carrier, common, ends, None, reason) else {
            return false;
        };
        self.unions.extend(semis);
        self.add_full(full);
        true
    }
}
