//! The choices that enter a move, found by iterative deepening.
//!
//! A double can have thousands of plays, but each play has only one set of steps. So only the orders
//! of those steps are tried.

use alloc::vec::Vec;

use rules_core::entry::{Choice, Draft};

use super::MoveDraft;
use crate::generate::lookup;
use crate::{Cell, Move, Play, Position};

/// Of the shortest lists that enter `mv`, the first in the order of the draft's choices.
pub(super) fn shortest(position: &Position, mv: Move) -> Option<Vec<Choice<Cell>>> {
    let double = match (position.roll(), mv) {
        (Some(roll), Move::Play(play)) if roll.is_double() => {
            Some(lookup::find(&position.board, roll, play)?)
        }
        _ => None,
    };
    let most = match mv {
        Move::Play(_) => double.map_or(2, Play::len),
        _ => 1,
    };
    let draft = MoveDraft::new(position);
    (1..=most).find_map(|length| Search { mv, double }.finish(&draft, length))
}

struct Search {
    mv: Move,
    /// The steps of the move, if it plays a double.
    double: Option<Play>,
}

impl Search {
    /// At most `length` choices that complete the move.
    fn finish(&self, draft: &MoveDraft, length: u8) -> Option<Vec<Choice<Cell>>> {
        let mut useful = draft.choices().into_iter().filter(|&it| self.can_use(draft, it));
        useful.find_map(|choice| {
            let mut next = draft.clone();
            let mut choices = match next.choose(choice).ok()? {
                Some(entered) if entered == self.mv => Vec::new(),
                None if length > 1 => self.finish(&next, length - 1)?,
                _ => return None,
            };
            choices.insert(0, choice);
            Some(choices)
        })
    }

    fn can_use(&self, draft: &MoveDraft, choice: Choice<Cell>) -> bool {
        let (Some(double), Choice::Step { from, .. }) = (self.double, choice) else { return true };
        let point = from.point(draft.position.on_roll);
        let leaving = |play: Play| play.steps().filter(|step| Some(step.from) == point).count();
        leaving(draft.play) < leaving(double)
    }
}
