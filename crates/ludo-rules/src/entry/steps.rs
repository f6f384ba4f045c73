//! The move of a piece, and what happens in a move, in the game's own terms.

use arrayvec::ArrayVec;
use rules_core::GameState;

use crate::board::{HOME, TAKE_OFF, TOUCH_DOWN};
use crate::packed::Selection;
use crate::{Cell, Move, MoveList, Position, Seat, Spot};

/// One thing that happens in a move. [`Board::cell`](crate::Board::cell) says where a spot is drawn.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Step {
    /// The piece comes out of the yard onto [`Spot::ENTRY`].
    Enter,
    /// The piece walks forwards over every spot on the way.
    Walk {
        /// Where it starts.
        from: Spot,
        /// Where it stops.
        to: Spot,
    },
    /// The piece has overshot home, and walks back.
    Bounce {
        /// Where it turns round.
        from: Spot,
        /// Where it stops.
        to: Spot,
    },
    /// The piece jumps to the next square of its colour.
    Jump {
        /// Where it takes off.
        from: Spot,
        /// Where it lands.
        to: Spot,
    },
    /// The piece flies across the board.
    Fly {
        /// Where it takes off.
        from: Spot,
        /// Where it lands.
        to: Spot,
    },
    /// One rival piece goes back to its yard.
    Capture {
        /// Whose piece it is.
        seat: Seat,
        /// Where it stood, as its owner counts.
        spot: Spot,
    },
    /// The piece has come home.
    Home,
    /// That was the player's last piece.
    Finish {
        /// The place won, from 1.
        place: u8,
    },
    /// The same player rolls again.
    RollAgain,
}

/// The [`Step`]s of one move in order, used as a slice. It never allocates.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Steps(
    /// Three legs, twelve captures and another roll at most.
    ArrayVec<Step, 16>,
);

rules_core::support::inline_list!(Steps, [Step; 16], IntoSteps);

impl Position {
    /// The legal move, if there is one, of the mover's piece that is drawn on `cell`.
    ///
    /// ```
    /// use ludo_rules::prelude::*;
    ///
    /// let position: Position = "cross y,y,y,27/-/y,y,y,y/- 1 3 0 -".parse()?;
    /// let clicked = Board::Cross.cell(Seat::FIRST, "27".parse()?).unwrap();
    /// assert_eq!(position.moves_from(clicked)[..], ["27-30".parse()?]);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn moves_from(&self, cell: Cell) -> MoveList {
        let piece = self.pieces().find(|piece| piece.cell == cell && piece.seat == self.turn);
        let mut moves = self.legal_moves();
        moves.0.retain(|mv| piece.is_some_and(|piece| mv.from() == Some(piece.spot)));
        moves
    }

    /// What happens in a legal move, in order. A roll or an illegal move has no steps.
    ///
    /// ```
    /// use ludo_rules::prelude::*;
    ///
    /// let position: Position = "aeroplane y,y,y,11/-/y,y,y,4/- 1 3 0 - bounce".parse()?;
    /// assert_eq!(position.steps(position.parse_move("11")?)[..], [
    ///     Step::Walk { from: "11".parse()?, to: "14".parse()? },
    ///     Step::Jump { from: "14".parse()?, to: "18".parse()? },
    ///     Step::Fly { from: "18".parse()?, to: "30".parse()? },
    ///     Step::Capture { seat: Seat::ALL[2], spot: "4".parse()? },
    /// ]);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn steps(&self, mv: Move) -> Steps {
        let mut steps = Steps::default();
        if mv.pips().is_some() {
            return steps;
        }
        let Ok(next) = self.play(mv) else { return steps };
        if let Some((from, to)) = mv.ends() {
            self.travel(from, to, &mut steps);
            if self.board().is_home(to) && !self.board().is_home(from) {
                steps.0.push(Step::Home);
            }
        }
        if let Some(place) = next.place(self.turn().player()) {
            steps.0.push(Step::Finish { place });
        } else if next.turn == self.turn {
            steps.0.push(Step::RollAgain);
        }
        steps
    }

    fn travel(&self, from: Spot, end: Spot, steps: &mut Steps) {
        let mut at = self.counted(from).min(HOME);
        steps.0.push(if from == Spot::YARD { Step::Enter } else { Step::Walk { from, to: at } });
        self.push_captures(self.pieces.hit_on(self.rules, at), steps);
        while at != end {
            let from = at;
            if from == HOME {
                at = end;
                steps.0.push(Step::Bounce { from, to: at });
            } else if from == TAKE_OFF {
                at = TOUCH_DOWN;
                steps.0.push(Step::Fly { from, to: at });
                self.push_captures(self.under_flight(), steps);
            } else {
                at = Spot(from.0 + 4);
                steps.0.push(Step::Jump { from, to: at });
            }
            self.push_captures(self.pieces.hit_on(self.rules, at), steps);
        }
    }

    fn push_captures(&self, victims: Selection, steps: &mut Steps) {
        for (rival, spot) in self.pieces.chosen(victims) {
            steps.0.push(Step::Capture { seat: self.turn.after(rival), spot });
        }
    }
}
