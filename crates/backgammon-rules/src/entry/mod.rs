//! A turn entered one die at a time.

mod choices;
mod draft;
mod open;
mod refusal;

use alloc::string::String;
use alloc::vec::Vec;

pub use draft::MoveDraft;
use rules_core::entry::{Choice, Effect, Entry, Layout, Token};

use crate::generate::lookup;
use crate::{Cell, Move, Point, Position, Side, Step, draw};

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

    fn move_label(&self, mv: Move) -> Option<String> {
        (mv == Move::NoDouble).then(|| "roll".into())
    }

    fn choices_for(&self, mv: Move) -> Option<Vec<Choice<Cell>>> {
        choices::shortest(self, mv)
    }
}

/// Entering a move.
impl Position {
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
