//! What H-search shows of one side in one position, with a memo that idle threads fill ahead.
//!
//! Invariant: a survey depends on its position and side alone. So neither the memo nor the number of
//! threads changes a result.

use std::collections::VecDeque;
use std::hash::BuildHasher;
use std::sync::{Arc, Mutex, MutexGuard, OnceLock, PoisonError};

use certigame_encodings::bits::Bits;
use rustc_hash::FxBuildHasher;

use super::connections::{Connection, Connections};
use super::grid::{Grid, Stones};
use super::groups::Group;
use super::resistance::Wire;

const SLOTS: usize = 2048;
const MOST_FORESEEN: usize = 32;

pub(super) struct Survey<const W: usize> {
    pub side: usize,
    pub own: Bits<W>,
    pub groups: Vec<Group<W>>,
    /// For each vertex, the pair that a stone there captures.
    pub captured: Vec<Bits<W>>,
    /// Between the edges: a full connection, or else semi-connections from the smallest on, each of
    /// which lacks a cell that those before it share.
    pub goals: Vec<u32>,
    /// The connections that the goals need.
    pub all: Vec<Connection<W>>,
    pub unions: Vec<u32>,
    pub wires: Vec<Wire<W>>,
}

struct Entry<const W: usize> {
    key: (Stones<W>, usize),
    survey: OnceLock<Arc<Survey<W>>>,
}

impl<const W: usize> Entry<W> {
    fn survey(&self, grid: &Grid<W>, scratch: &mut Connections<W>) -> &Arc<Survey<W>> {
        let (stones, side) = &self.key;
        self.survey
            .get_or_init(|| Arc::new(scratch.survey(grid, stones, *side)))
    }
}

/// The surveys that may soon be wanted, and the scratch space of each thread that could start on them.
#[derive(Default)]
struct Foreseen<const W: usize> {
    entries: VecDeque<Arc<Entry<W>>>,
    spare: Vec<Connections<W>>,
}

pub(super) struct Surveys<const W: usize> {
    grid: Arc<Grid<W>>,
    slots: Vec<Option<Arc<Entry<W>>>>,
    scratch: Connections<W>,
    foreseen: Arc<Mutex<Foreseen<W>>>,
}

impl<const W: usize> Surveys<W> {
    pub fn new(grid: Grid<W>) -> Self {
        let mut foreseen = Foreseen::default();
        let others = rayon::current_num_threads() - 1;
        foreseen.spare.resize_with(others, Connections::default);
        Self {
            grid: Arc::new(grid),
            slots: vec![None; SLOTS / W],
            scratch: Connections::default(),
            foreseen: Arc::new(Mutex::new(foreseen)),
        }
    }

    pub fn get(&mut self, stones: Stones<W>, side: usize) -> Arc<Survey<W>> {
        let entry = self.entry(stones, side);
        entry.survey(&self.grid, &mut self.scratch).clone()
    }

    /// Offers the survey to idle threads, which take the latest offer first.
    pub fn foresee(&mut self, stones: Stones<W>, side: usize) {
        let entry = self.entry(stones, side);
        let mut foreseen = lock(&self.foreseen);
        foreseen.entries.truncate(MOST_FORESEEN);
        foreseen.entries.push_front(entry);
        let Some(mut scratch) = foreseen.spare.pop() else {
            return;
        };
        drop(foreseen);
        let (grid, shared) = (self.grid.clone(), self.foreseen.clone());
        rayon::spawn(move || {
            loop {
                let mut foreseen = lock(&shared);
                let Some(entry) = foreseen.entries.pop_front() else {
                    return foreseen.spare.push(scratch);
                };
                drop(foreseen);
                entry.survey(&grid, &mut scratch);
            }
        });
    }

    fn entry(&mut self, stones: Stones<W>, side: usize) -> Arc<Entry<W>> {
        let key = (stones, side);
        let place = FxBuildHasher.hash_one(key) as usize % self.slots.len();
        let slot = &mut self.slots[place];
        slot.take_if(|entry| entry.key != key);
        let survey = OnceLock::new();
        slot.get_or_insert_with(|| Arc::new(Entry { key, survey }))
            .clone()
    }
}

fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}
