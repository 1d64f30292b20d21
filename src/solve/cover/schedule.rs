//! Shares the effort between the two bounds during row generation.
//!
//! New rows restart a component's proof, and good covers take many rounds of new rows. So proving
//! and searching come in separate phases, which double in length.

use super::CoverSolver;
use crate::support::context::Context;
use crate::support::effort::Effort;

/// The effort between two checks of the bounds.
const TURN: u64 = 1 << 13;
/// About the effort of a round of new rows.
const ROUND: u64 = 1 << 7;

pub(super) struct PhaseSchedule<'a> {
    pub effort: Effort<'a>,
    phase: Phase,
    phase_length: u64,
    spent_in_phase: u64,
}

enum Phase {
    /// `has_progress` says that new rows would now undo some work.
    Proving { has_progress: bool },
    /// `fruitless` is the effort since the last smaller cover.
    Searching { fruitless: u64 },
}

impl<'a> PhaseSchedule<'a> {
    pub fn new(context: &'a Context) -> Self {
        Self {
            effort: Effort::new(context),
            phase: Phase::Searching { fruitless: TURN },
            phase_length: TURN / 2,
            spent_in_phase: 0,
        }
    }

    /// Whether a smaller cover should be tested at once, at the risk of new rows.
    pub fn welcomes_rows(&self) -> bool {
        !matches!(self.phase, Phase::Proving { has_progress: true })
    }

    pub fn note_round(&mut self) {
        match &mut self.phase {
            Phase::Proving { has_progress } => *has_progress = false,
            Phase::Searching { fruitless } => {
                *fruitless = 0;
                self.spent_in_phase += ROUND;
            }
        }
    }

    /// Covers are sought by the `finder`, if there is one.
    pub fn take_turn(&mut self, solver: &mut CoverSolver, finder: Option<&mut CoverSolver>) {
        let is_due = self.spent_in_phase >= self.phase_length;
        self.spent_in_phase += match &mut self.phase {
            Phase::Proving { .. } if is_due => {
                return self.begin(Phase::Searching { fruitless: 0 });
            }
            Phase::Proving { has_progress } => {
                *has_progress = true;
                solver.advance(TURN, &mut self.effort)
            }
            Phase::Searching { fruitless } if is_due || *fruitless >= self.phase_length / 4 => {
                self.phase_length = self.phase_length.saturating_mul(2);
                return self.begin(Phase::Proving {
                    has_progress: false,
                });
            }
            Phase::Searching { fruitless } => {
                let spent = finder.unwrap_or(solver).search(ROUND, &mut self.effort);
                *fruitless += spent;
                spent
            }
        };
    }

    fn begin(&mut self, phase: Phase) {
        self.phase = phase;
        self.spent_in_phase = 0;
    }
}
