//! Why a choice is not open.

use arrayvec::ArrayVec;
use rules_core::entry::EntryError;

use super::MoveDraft;
use crate::generate::lookup;
use crate::{IllegalMove, Point, Roll, Step};

impl MoveDraft {
    #[cold]
    pub(super) fn refusal(&self, roll: Roll, from: Point, to: Point) -> IllegalMove {
        let back = self.board.back_point();
        let pips = from.0.saturating_sub(to.0);
        let fits_a_die = self.open.dice_left().any(|die| die == pips);
        let bears_off = to == Point::OFF && self.open.dice_left().any(|die| die >= pips);
        if back == Point::BAR && from != Point::BAR {
            IllegalMove::EnterFirst
        } else if from == Point::OFF || self.board.checkers(from) == 0 {
            IllegalMove::NoChecker(from)
        } else if !bears_off && !fits_a_die {
            self.refusal_of_several_dice(roll, from, to)
        } else if self.board.opposing(to) > 1 {
            IllegalMove::Blocked(to)
        } else if bears_off && back.0 > 6 {
            IllegalMove::NotAllHome(back)
        } else if back > from && !fits_a_die {
            IllegalMove::HigherChecker(back)
        } else if lookup::playable(&self.position.board, roll) == 1 {
            IllegalMove::HigherDie(roll.high())
        } else {
            IllegalMove::BothDice
        }
    }

    /// Why the turn may not end with the steps made so far.
    #[cold]
    pub(super) fn refusal_to_stop(&self) -> EntryError<IllegalMove> {
        let played = self.play.len();
        let rule = match self.position.expect_roll() {
            Err(rule) => rule,
            Ok(_) if self.open.is_empty() => return EntryError::NotOpen,
            Ok(roll) if played == 0 => IllegalMove::MustPlay(roll),
            Ok(roll) if roll.is_double() => {
                let playable = lookup::playable(&self.position.board, roll);
                IllegalMove::MoreDice { played, playable }
            }
            Ok(_) => IllegalMove::BothDice,
        };
        rule.into()
    }

    /// The refusal of a distance that no one die covers.
    fn refusal_of_several_dice(&self, roll: Roll, from: Point, to: Point) -> IllegalMove {
        let Some(step) = Step::new(from, to) else { return IllegalMove::WrongDice(roll) };
        let falling: ArrayVec<u8, 4> = self.open.dice_left().collect();
        let rising: ArrayVec<u8, 4> = falling.iter().rev().copied().collect();
        if !covers(&falling, step) {
            return IllegalMove::WrongDice(roll);
        }
        if self.board.opposing(to) > 1 {
            return IllegalMove::Blocked(to);
        }
        match [falling, rising].map(|dice| self.walk(roll, &dice, step)) {
            [Ok(()), _] | [_, Ok(())] => IllegalMove::SeveralDice(step),
            [Err(IllegalMove::Blocked(_)), Err(IllegalMove::Blocked(_))] => {
                IllegalMove::NoRoute(step)
            }
            [Err(IllegalMove::Blocked(_)), Err(refusal)] | [Err(refusal), _] => refusal,
        }
    }

    /// Tries to take a checker the whole way, with `dice` in their order.
    fn walk(&self, roll: Roll, dice: &[u8], whole: Step) -> Result<(), IllegalMove> {
        let mut draft = self.clone();
        let mut at = whole.from;
        for &die in dice {
            if at == whole.to {
                break;
            }
            let next = Point(at.0.saturating_sub(die));
            if draft.advance(at, next).is_none() {
                return Err(draft.refusal(roll, at, next));
            }
            at = next;
        }
        Ok(())
    }
}

/// Whether the first few of `dice` take a checker just as far as `step` does.
fn covers(dice: &[u8], step: Step) -> bool {
    let mut at = step.from.0;
    dice.iter().any(|&die| {
        at = at.saturating_sub(die);
        at == step.to.0
    })
}
