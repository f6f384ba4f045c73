//! Entering a move, and showing what happens in it.

mod draft;
mod steps;

use alloc::format;
use alloc::string::{String, ToString};
use alloc::vec::Vec;

pub use draft::MoveDraft;
use rules_core::Diagram;
use rules_core::entry::{Effect, Entry, Layout, Token};
pub use steps::{IntoSteps, Step, Steps};

use crate::{Cell, Move, Position, Seat, Spot, draw};

impl Position {
    const fn token(&self, seat: Seat) -> Token {
        Token::new(self.rules.occupant(seat), "pawn")
    }
}

/// The slides of one move, as they are collected.
struct Slides<'a> {
    position: &'a Position,
    /// How many pieces each seat has in its yard. They fill its slots from the first.
    waiting: [usize; 4],
    effects: Vec<Effect<Cell>>,
}

impl Slides<'_> {
    fn slide(&mut self, seat: Seat, from: Spot, to: Spot) {
        let board = self.position.board();
        let slots = board.yard(seat);
        let waiting = &mut self.waiting[seat.index()];
        let ends = if from == Spot::YARD {
            *waiting -= 1;
            (Some(slots[*waiting]), board.cell(seat, to))
        } else if to == Spot::YARD {
            *waiting += 1;
            (board.cell(seat, from), Some(slots[*waiting - 1]))
        } else {
            (board.cell(seat, from), board.cell(seat, to))
        };
        if let (Some(from), Some(to)) = ends {
            self.effects.push(Effect::Slide { from, to, token: self.position.token(seat) });
        }
    }

    fn add(&mut self, step: Step) {
        let mover = self.position.turn;
        match step {
            Step::Enter => self.slide(mover, Spot::YARD, Spot::ENTRY),
            Step::Walk { from, to } => {
                for spot in from.0..to.0 {
                    self.slide(mover, Spot(spot), Spot(spot + 1));
                }
            }
            Step::Bounce { from, to } => {
                for spot in (to.0..from.0).rev() {
                    self.slide(mover, Spot(spot + 1), Spot(spot));
                }
            }
            Step::Jump { from, to } | Step::Fly { from, to } => self.slide(mover, from, to),
            Step::Capture { seat, spot } => self.slide(seat, spot, Spot::YARD),
            Step::Home | Step::Finish { .. } | Step::RollAgain => {}
        }
    }
}

impl Entry for Position {
    type Draft = MoveDraft;

    const NAMED_CHOICES: &'static [&'static str] = &["pass"];

    #[inline]
    fn draft(&self) -> MoveDraft {
        MoveDraft::new(self)
    }

    fn layout(&self, _flipped: bool) -> Layout<Cell> {
        draw::layout(self.rules)
    }

    /// A walk has one slide for each square, so that the piece is seen to follow the track.
    fn effects(&self, mv: Move) -> Vec<Effect<Cell>> {
        let in_yard = |seat| self.spots(seat).iter().filter(|&&spot| spot == Spot::YARD).count();
        let waiting = Seat::ALL.map(in_yard);
        let mut slides = Slides { position: self, waiting, effects: Vec::new() };
        for step in self.steps(mv) {
            slides.add(step);
        }
        slides.effects
    }

    /// The cells as the picture's edges name them: `yard-b7`, `e8-home`, `b7-e7 takes Blue`.
    fn move_label(&self, mv: Move) -> Option<String> {
        let cells = self.move_cells(mv);
        let mut from = cells.first()?.to_string();
        let mut to = cells.last()?.to_string();
        let mut victims = Vec::new();
        for step in self.steps(mv) {
            match step {
                Step::Enter => from = "yard".into(),
                Step::Home => to = "home".into(),
                Step::Capture { seat, .. } => victims.push(seat.color_name()),
                _ => {}
            }
        }
        victims.dedup();
        if victims.is_empty() {
            return Some(format!("{from}-{to}"));
        }
        Some(format!("{from}-{to} takes {}", victims.join(" and ")))
    }
}
