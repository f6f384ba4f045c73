//! Where things stand in a drawing of the board, and the captions beside them.

use alloc::format;
use alloc::string::{String, ToString};

use rules_core::GameState;
use rules_core::support::counted;

use crate::{Cell, Phase, Point, Position, Side};

/// How many checkers of a stack are drawn. A taller one shows its size in place of the last.
pub(super) const STACK: u8 = 5;

/// One row of twelve points, with the bar in its middle and a tray at its end.
pub(super) struct Half {
    /// The side whose home board is in this row.
    pub(super) home: Side,
}

impl Half {
    /// The top and the bottom half. X is at the bottom unless the view is flipped.
    pub(super) fn both(flipped: bool) -> [Self; 2] {
        let bottom = if flipped { Side::O } else { Side::X };
        [Self { home: bottom.opponent() }, Self { home: bottom }]
    }

    /// The points from left to right.
    pub(super) fn points(&self) -> [Cell; 12] {
        core::array::from_fn(|column| Cell::new(self.home, Point(12 - column as u8)))
    }

    /// The bar of the side that enters in this half.
    pub(super) fn bar(&self) -> Cell {
        Cell::new(self.home.opponent(), Point::BAR)
    }

    pub(super) fn tray(&self) -> Cell {
        Cell::new(self.home, Point::OFF)
    }
}

impl Position {
    /// Whose checkers are in `cell`, and how many.
    pub(super) fn stack(&self, cell: Cell) -> Option<(Side, u8)> {
        Side::ALL.into_iter().find_map(|side| {
            let count = self.board_of(side).checkers(cell.point(side)?);
            if count > 0 { Some((side, count)) } else { None }
        })
    }

    /// A point's number for the side on roll, which is how that side writes its play.
    pub(super) fn label(&self, cell: Cell) -> String {
        cell.point(self.on_roll).map(|point| point.to_string()).unwrap_or_default()
    }

    /// A side's pip count and score.
    pub(super) fn standing(&self, side: Side) -> String {
        format!("{}, {}", self.pips_text(side), self.score_text(side))
    }

    pub(super) fn pips_text(&self, side: Side) -> String {
        format!("{side}: {}", counted(self.pip_count(side), "pip"))
    }

    /// The score counts this game once it has ended.
    pub(super) fn score_text(&self, side: Side) -> String {
        let won = self.outcome().filter(|outcome| outcome.winner() == Some(side.player()));
        let score = self.score(side) + won.map_or(0, |outcome| outcome.points());
        match self.rules.match_length() {
            Some(length) => format!("score {score} of {length}"),
            None => format!("score {score}"),
        }
    }

    /// What the position is waiting for, or how it ended.
    pub(super) fn status(&self) -> String {
        let side = self.side_to_move();
        match (self.phase, self.outcome()) {
            (_, Some(outcome)) => {
                let winner = outcome.winner().and_then(Side::from_player).unwrap_or(side);
                format!("{winner} wins {} ({})", outcome.points(), outcome.reason())
            }
            (Phase::Opening, _) => "opening roll".into(),
            (Phase::MayReroll(roll), _) => format!("{side} to play {roll} or reroll"),
            (Phase::Playing(roll), _) => format!("{side} to play {roll}"),
            (Phase::MayDouble, _) => format!("{side} to roll or double"),
            (Phase::Offered(offer), _) => {
                format!("{side} to answer a {offer} to {}", 2 * self.cube().value())
            }
            _ => format!("{side} to roll"),
        }
    }
}
