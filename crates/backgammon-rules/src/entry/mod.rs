//! A turn entered one die at a time.

mod choices;
mod draft;
mod open;
mod refusal;

use alloc::vec::Vec;

pub use draft::MoveDraft;
use rules_core::GameState;
use rules_core::entry::{Choice, Draft, Effect, Entry, Layout, Token};

use crate::generate::lookup;
use crate::{Cell, Move, MoveList, Point, Position, Roll, Side, Step, draw};

#[inline]
const fn token(side: Side) -> Token {
    Token::new(side.player(), "checker")
}

impl Entry for Position {
    type Draft = MoveDraft;

    const NAMED_CHOICES: &'static [&'static str] =
        &["pass", "reroll", "no-double", "double", "take", "drop", "beaver", "raccoon"];

    #[inline]
    fn draft(&self) -> MoveDraft {
        MoveDraft::new(self)
    }

    fn layout(&self, flipped: bool) -> Layout<Cell> {
        draw::layout(flipped)
    }

    fn effects(&self, mv: Move) -> Vec<Effect<Cell>> {
        let slide = |side, from, to| Effect::Slide {
            from: Cell::new(side, from),
            to: Cell::new(side, to),
            token: token(side),
        };
        let mut effects = Vec::new();
        for step in self.steps(mv) {
            effects.push(slide(self.on_roll, step.from, step.to));
            if let Some(blot) = step.victim().and_then(Point::opposite) {
                effects.push(slide(self.on_roll.opponent(), blot, Point::BAR));
            }
        }
        effects
    }

    fn choices_for(&self, mv: Move) -> Option<Vec<Choice<Cell>>> {
        choices::shortest(self, mv)
    }
}

/// Entering a move.
impl Position {
    /// The legal plays that can begin with a checker from `point`, in the mover's numbering.
    ///
    /// ```
    /// use backgammon_rules::prelude::*;
    ///
    /// let position: Position = "XGID=-b----E-C---eE---c-e----B-:0:0:1:65:0:0:0:0:10".parse()?;
    /// let from_the_back = position.moves_from("24".parse()?);
    /// assert!(from_the_back.contains(&position.parse_move("24/13")?));
    /// assert!(!from_the_back.contains(&position.parse_move("13/2")?));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn moves_from(&self, point: Point) -> MoveList {
        let mut moves = MoveList::default();
        let draft = MoveDraft::new(self);
        let first_steps: Vec<Step> = draft.open.steps().filter(|step| step.from == point).collect();
        if first_steps.is_empty() {
            return moves;
        }
        if draft.position().roll().is_some_and(Roll::is_double) {
            // A double's play has one set of steps. With two dice, equal plays can start apart.
            let leaves = |mv: &Move| match mv {
                Move::Play(play) => play.steps().any(|step| step.from == point),
                _ => false,
            };
            moves.0.extend(self.legal_moves().into_iter().filter(leaves));
            return moves;
        }
        let mut plays = Vec::new();
        for first in first_steps {
            let mut begun = draft.clone();
            begun.advance(first.from, first.to);
            plays.push(begun.play.into_move());
            plays.extend(begun.open.steps().map(|second| begun.play.with(second).into_move()));
        }
        moves.0.extend(self.legal_moves().into_iter().filter(|mv| plays.contains(mv)));
        moves
    }

    /// The steps of a legal play, one for each die and in an order that can be played. Any other
    /// move has none.
    ///
    /// ```
    /// use backgammon_rules::prelude::*;
    ///
    /// let position: Position = "XGID=-b----E-C---eE---c-e----B-:0:0:1:65:0:0:0:0:10".parse()?;
    /// let steps = position.steps("24/13".parse()?);
    /// assert_eq!(format!("{} {}", steps[0], steps[1]), "24/18 18/13");
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn steps(&self, mv: Move) -> Vec<Step> {
        let (Some(roll), Move::Play(play)) = (self.roll(), mv) else { return Vec::new() };
        lookup::find(&self.board, roll, play).into_iter().flat_map(|play| play.steps()).collect()
    }
}
