//! `hex solve --moves`: every move, settled in parallel, kept in parts, and shared among shards.
//!
//! The moves of one column form a run, from the middle row outwards. Invariant: a move's search
//! starts from the finished strategies of the earlier moves of its run, and from nothing else. So its
//! result is the same whatever the threads, the shards, or the moment at which a run was resumed.

use std::path::{Path, PathBuf};
use std::sync::{Mutex, PoisonError};

use anyhow::{Result, ensure};
use certigame_encodings::hex::Cell;
use certigame_encodings::hex::game::{SOLVE, WinnerAnswer, WinnerInstance};
use serde::{Deserialize, Serialize};

use super::search::{Joined, Strategy, Task};
use crate::question::CertificateBuilder;
use crate::support::context::Context;
use crate::support::output;
use crate::support::shard::Shard;

pub(super) struct Moves<'a> {
    instance: &'a WinnerInstance,
    task: Task,
    /// Whether a half turn preserves the position, so that half of the moves settle the others.
    is_symmetric: bool,
    parts: Option<&'a Path>,
}

/// A finished move on the disk. It only ever becomes evidence, so it is not trusted.
#[derive(Serialize, Deserialize)]
struct Part {
    instance: WinnerInstance,
    strategy: Strategy,
}

/// The moves of one column, and the strategies of the first of them.
struct Run {
    moves: Vec<Cell>,
    solved: Vec<Strategy>,
}

impl<'a> Moves<'a> {
    pub fn new(instance: &'a WinnerInstance, parts: Option<&'a Path>) -> Result<Self> {
        let task = Task::new(&instance.position()?, instance.to_move);
        let has_image = |cells: &Vec<Cell>| {
            cells
                .iter()
                .all(|&c| cells.contains(&task.board.half_turn(c)))
        };
        let is_symmetric = task.stones.iter().all(has_image);
        let moves = Self {
            instance,
            task,
            is_symmetric,
            parts,
        };
        if let Some(folder) = parts {
            output::create_folder(folder)?;
            // One stray part would spoil the folder for its own search, so refuse before writing any.
            moves
                .task
                .board
                .cells()
                .try_for_each(|cell| moves.load(cell).map(drop))?;
        }
        Ok(moves)
    }

    /// The strategy after each of the shard's moves that was settled, and how many moves it has.
    pub fn solve(&self, shard: Shard, context: &Context) -> Result<(Vec<(Cell, Strategy)>, usize)> {
        let runs = self
            .runs()
            .into_iter()
            .enumerate()
            .filter(|(index, _)| shard.owns(*index));
        let runs = Vec::from_iter(runs.map(|(_, run)| run));
        let count = runs.iter().map(|run| run.moves.len()).sum();
        let ended = Mutex::new(Vec::new());
        rayon::scope_fifo(|scope| {
            runs.into_iter()
                .for_each(|run| self.advance(run, scope, &ended, context))
        });
        let mut solved = Vec::new();
        for run in ended.into_inner().unwrap_or_else(PoisonError::into_inner) {
            let run: Run = run?;
            solved.extend(run.moves.into_iter().zip(run.solved));
        }
        solved.sort_by_key(|&(cell, _)| cell);
        Ok((solved, count))
    }

    /// Queues the run's next move behind the other work of this thread, so that easy moves come early.
    fn advance<'s>(
        &'s self,
        mut run: Run,
        scope: &rayon::ScopeFifo<'s>,
        ended: &'s Mutex<Vec<Result<Run>>>,
        context: &'s Context,
    ) {
        scope.spawn_fifo(move |scope| {
            let next = run.moves.get(run.solved.len());
            let end = match next.map_or(Ok(None), |&cell| {
                self.solve_move(cell, &run.solved, context)
            }) {
                Ok(Some(strategy)) => {
                    run.solved.push(strategy);
                    return self.advance(run, scope, ended, context);
                }
                other => other.map(|_| run),
            };
            ended
                .lock()
                .unwrap_or_else(PoisonError::into_inner)
                .push(end);
        });
    }

    fn runs(&self) -> Vec<Run> {
        let board = self.task.board;
        let off_centre = |at: u16, side: u16| (2 * at + 1).abs_diff(side);
        let mut columns = Vec::from_iter(0..board.columns());
        columns.sort_by_key(|&column| off_centre(column, board.columns()));
        let run = |column| {
            let cells = self.task.empty.iter().copied();
            let mut moves =
                Vec::from_iter(cells.filter(|&c| c.column == column && self.solved_as(c) == c));
            moves.sort_by_key(|cell| off_centre(cell.row, board.rows()));
            Run {
                moves,
                solved: Vec::new(),
            }
        };
        columns.into_iter().map(run).collect()
    }

    /// The move whose strategy settles this one.
    fn solved_as(&self, cell: Cell) -> Cell {
        match self.is_symmetric {
            true => cell.min(self.task.board.half_turn(cell)),
            false => cell,
        }
    }

    fn solve_move(
        &self,
        cell: Cell,
        known: &[Strategy],
        context: &Context,
    ) -> Result<Option<Strategy>> {
        if let Some(strategy) = self.load(cell)? {
            return Ok(Some(strategy));
        }
        context.progress(format_args!("the move {cell}"));
        let Some(strategy) = self.task.after(cell).solve(known, context)? else {
            return Ok(None);
        };
        let part = Part {
            instance: self.instance.clone(),
            strategy,
        };
        if let Some(path) = self.path(cell) {
            output::write(&path, |out| Ok(serde_json::to_writer(out, &part)?))?;
        }
        Ok(Some(part.strategy))
    }

    fn path(&self, cell: Cell) -> Option<PathBuf> {
        Some(self.parts?.join(format!("move-{cell}.json")))
    }

    /// None if the part is missing or damaged, and can be written anew.
    fn load(&self, cell: Cell) -> Result<Option<Strategy>> {
        let Some(path) = self.path(cell) else {
            return Ok(None);
        };
        let part = std::fs::read(&path)
            .ok()
            .and_then(|bytes| serde_json::from_slice(&bytes).ok());
        let Some(Part { instance, strategy }) = part else {
            return output::ensure_writable(&path).map(|()| None);
        };
        ensure!(
            instance == *self.instance,
            "{}: this part belongs to another position; give each a folder of its own",
            path.display()
        );
        Ok(Joined::new(self.task.board)
            .add(&strategy, false)
            .is_ok()
            .then_some(strategy))
    }

    /// The certificate for these moves, and for their images if they settle those too.
    pub fn certificate(&self, solved: &[(Cell, Strategy)]) -> Result<CertificateBuilder> {
        let (mover, mut joined) = (self.task.mover, Joined::new(self.task.board));
        let mut lists = [Vec::new(), Vec::new()];
        for (list, winner) in lists.iter_mut().zip([mover, mover.opponent()]) {
            for &cell in &self.task.empty {
                let found = solved
                    .iter()
                    .find(|(other, _)| [cell, self.solved_as(cell)].contains(other));
                if let Some((other, strategy)) = found.filter(|found| found.1.winner == winner) {
                    joined.add(strategy, *other != cell)?;
                    list.push(cell);
                }
            }
        }
        let [winning, losing] = lists;
        let answer = WinnerAnswer::of_moves(mover, self.task.empty.len(), winning, losing);
        super::certificate(SOLVE, self.instance, &answer, &joined.finish(Vec::new()))
    }
}
