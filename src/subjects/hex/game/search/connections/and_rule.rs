//! The AND rule: two full connections that meet in a group or in an empty cell.

use certigame_encodings::bits::Bits;
use certigame_encodings::hex::game::Vertex;

use super::{Connection, Connections, Link, Reason};

/// The largest carriers between two empty cells: of a full connection, and of a semi-connection.
const CELL_TO_CELL: [usize; 2] = [8, 3];
/// Links are kept in classes by the room that they need, so that most are never looked at.
pub(super) const LEAST_ROOM: [u16; 5] = [0, 1, 2, 4, 10];

impl<const W: usize> Connections<W> {
    /// The AND rule, with every connection that has been combined before.
    #[inline(always)]
    pub(super) fn combine(&mut self, id: u32, carrier_size: usize) {
        let Connection {
            carrier,
            ends: [x, y],
            is_superseded: false,
            ..
        } = self.all[id as usize]
        else {
            return;
        };
        let mut chosen = std::mem::take(&mut self.chosen);
        for (start, middle) in [(x, y), (y, x)] {
            if middle >= self.size {
                continue;
            }
            let start_cell = self.cell[usize::from(start)];
            let key = self.cell[usize::from(middle)];
            let count = self.choose(carrier, carrier_size, start, middle, &mut chosen);
            for link in &chosen[..count] {
                let (end, union) = (link.end, carrier | link.carrier | key);
                if (end == start) | carrier.has(end) | link.carrier.meets(start_cell) {
                    continue;
                }
                let key = (!key.is_empty()).then_some(middle);
                let (overlap, reason) = (carrier & link.carrier, Reason::And([id, link.id], key));
                match (self.excused(union, overlap, [start, end], key, reason), key) {
                    (Some(semi), Some(_)) => self.add_semi(semi),
                    (Some(full), None) => self.add_full(full),
                    (None, _) => {}
                }
            }
        }
        self.chosen = chosen;
        for (from, end) in [(x, y), (y, x)] {
            let end_cell = self.cell[usize::from(end)];
            let hard = (carrier - self.captured[usize::from(end)]) | end_cell;
            let room = if end_cell.is_empty() {
                0
            } else {
                carrier_size as u16 + 1
            };
            let link = Link {
                hard,
                carrier,
                id,
                end,
                room,
            };
            self.links[usize::from(from)]
                [LEAST_ROOM.iter().filter(|&&least| least <= room).count() - 1]
                .push(link);
        }
    }

    /// Sifts the links from `middle`, with no branch, for those that may give something new after a
    /// connection from `start`. Returns how many it put in `chosen`.
    #[inline(always)]
    fn choose(
        &self,
        carrier: Bits<W>,
        carrier_size: usize,
        start: Vertex,
        middle: Vertex,
        chosen: &mut Vec<Link<W>>,
    ) -> usize {
        let (start_cell, key) = (
            self.cell[usize::from(start)],
            self.cell[usize::from(middle)],
        );
        let limit = [CELL_TO_CELL[1] - 1, CELL_TO_CELL[0]][usize::from(key.is_empty())];
        let room = match start_cell.is_empty() {
            true => u16::MAX,
            false => (limit + 1).saturating_sub(carrier_size) as u16,
        };
        let excusable = self.captured[usize::from(start)] | self.captured[usize::from(middle)];
        let barred = (carrier - excusable) | start_cell;
        let links = &self.links[usize::from(middle)];
        let most = links.iter().map(Vec::len).sum::<usize>();
        if chosen.len() <= most {
            chosen.resize(2 * most + 1, Link::default());
        }
        let mut count = 0;
        for (links, least) in links.iter().zip(LEAST_ROOM) {
            if room < least {
                break;
            }
            for link in links {
                chosen[count] = *link;
                count += usize::from(!link.hard.meets(barred) & (link.room <= room));
            }
        }
        let places = &self.places[usize::from(start) * (usize::from(self.size) + 2)..];
        let mut kept = 0;
        for index in 0..count {
            let link = chosen[index];
            let between = &self.between[places[usize::from(link.end)] as usize];
            let union = carrier | link.carrier | key;
            let is_known = between.full.starts_within(union)
                | (!key.is_empty() && between.semis.starts_within(union));
            chosen[kept] = link;
            kept += usize::from(!is_known);
        }
        kept
    }
}
