//! Lemmas for the few connections of an H-search that the proof uses.

use certigame_encodings::bits::Bits;
use certigame_encodings::hex::game::Vertex;
use rustc_hash::FxHashMap;

use super::connections::{Connection, Reason};
use super::lemmas::{LemmaId, Lemmas};
use super::rules::Terminal;
use super::survey::Survey;

pub(super) struct Justifier<'a, const W: usize> {
    found: &'a Survey<W>,
    built: FxHashMap<u32, LemmaId>,
}

impl<'a, const W: usize> Justifier<'a, W> {
    pub fn new(found: &'a Survey<W>) -> Self {
        Self {
            found,
            built: FxHashMap::default(),
        }
    }

    /// The lemma of a connection between the edges.
    pub fn edge_to_edge(&mut self, lemmas: &mut Lemmas<W>, id: u32) -> LemmaId {
        let ends = lemmas.grid.edges().map(|edge| (edge, Bits::NONE));
        self.lemma(lemmas, id, ends)
    }

    fn lemma(&mut self, lemmas: &mut Lemmas<W>, id: u32, ends: [Terminal<W>; 2]) -> LemmaId {
        let (found, mut premises) = (self.found, Vec::new());
        let connection = &found.all[id as usize];
        let Reason::And(parts, key) = connection.reason else {
            self.collect(lemmas, id, &mut premises);
            return lemmas.link(found.side, ends, &premises, found.own);
        };
        parts
            .into_iter()
            .for_each(|part| self.collect(lemmas, part, &mut premises));
        let linked = lemmas.link(
            found.side,
            ends,
            &premises,
            found.own | key.into_iter().collect(),
        );
        self.release(lemmas, linked, connection, key)
    }

    /// Adds lemmas that, with the stones, link the ends of a full connection.
    fn collect(&mut self, lemmas: &mut Lemmas<W>, id: u32, premises: &mut Vec<LemmaId>) {
        if let Some(&built) = self.built.get(&id) {
            return premises.push(built);
        }
        let (found, connection) = (self.found, &self.found.all[id as usize]);
        let [x, y] = connection.ends;
        let mut ends = [x.min(y), x.max(y)].map(|end| {
            let group = found.groups.iter().find(|group| group.name == end);
            (end, group.map_or(Bits::NONE, |group| group.stones))
        });
        let built = match connection.reason {
            Reason::Adjacent => return,
            Reason::And(parts, _) if connection.captures == [false; 3] => {
                return parts
                    .into_iter()
                    .for_each(|part| self.collect(lemmas, part, premises));
            }
            Reason::And(..) => self.lemma(lemmas, id, ends),
            Reason::Or(start, count) => {
                let mut cases = Vec::new();
                for &semi in &found.unions[start as usize..][..count as usize] {
                    let lemma = self.lemma(lemmas, semi, ends);
                    // The first case chooses the stones at which all of them end.
                    let [to, from] = lemmas[lemma].ends;
                    ends = [(from, Bits::NONE), (to, Bits::NONE)];
                    if let Reason::And(_, Some(key)) = found.all[semi as usize].reason {
                        cases.push((key, lemma));
                    }
                }
                let branched = lemmas.branch(&cases, &[], found.own);
                self.release(lemmas, branched, connection, None)
            }
        };
        self.built.insert(id, built);
        premises.push(built);
    }

    fn release(
        &self,
        lemmas: &mut Lemmas<W>,
        mut id: LemmaId,
        connection: &Connection<W>,
        key: Option<Vertex>,
    ) -> LemmaId {
        let owners = connection.ends.into_iter().chain(key);
        for (owner, _) in owners.zip(connection.captures).filter(|&(_, used)| used) {
            let mut pair = self.found.captured[usize::from(owner)];
            if let (Some(first), Some(second)) = (pair.pop(), pair.pop()) {
                id = lemmas.release(id, [first, second], self.found.own | Bits::one(owner));
            }
        }
        id
    }
}
