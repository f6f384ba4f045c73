//! The board as text.

use alloc::format;
use alloc::string::{String, ToString};
use alloc::vec::Vec;

use rules_core::{Diagram, GameState, Ink, View};

use crate::{Cell, Move, Position, Seat, Spot, Square, SquareKind, Step};

const INKS: [Ink; 4] = [Ink::Red, Ink::Green, Ink::Yellow, Ink::Blue];

fn empty_sign(square: Square) -> &'static str {
    match square.kind {
        SquareKind::Entry => "e ",
        SquareKind::Yard => "o ",
        SquareKind::Ring if square.safe => "* ",
        SquareKind::Ring => ". ",
        SquareKind::Flight => "f ",
        SquareKind::HomeColumn => "- ",
        SquareKind::Home => "# ",
    }
}

impl Position {
    fn draw_square(&self, view: &View<Cell>, square: Square) -> String {
        let here = self.pieces().filter(|piece| piece.cell == square.cell);
        let seats: Vec<Seat> = here.map(|piece| piece.seat).collect();
        let (ink, text) = match seats[..] {
            [] => {
                let ink = square.color.map_or(Ink::Faint, |seat| INKS[seat.index()]);
                (ink, empty_sign(square).into())
            }
            [first, .., last] if first != last => (Ink::Bold, format!("{}+", first.number())),
            [seat, ..] => {
                let stack = [' ', ':', '!', '%'][seats.len() - 1];
                (INKS[seat.index()], format!("{}{stack}", seat.number()))
            }
        };
        view.cell(square.cell, ink, text)
    }

    fn describe(&self, view: &View<Cell>, seat: Seat) -> String {
        let place = self.rules().player(seat).and_then(|player| self.place(player));
        let note = if let Some(place) = place {
            let has_left = self.left().any(|gone| gone == seat);
            if has_left { format!("  left, place {place}") } else { format!("  place {place}") }
        } else if seat != self.seat_to_move() || self.is_over() {
            String::new()
        } else if let Some(pips) = self.die() {
            format!("  to play a {pips}")
        } else {
            "  to roll".into()
        };
        let spots = self.spots(seat).map(|spot| format!("{:>2}", spot.to_string())).join(" ");
        format!(
            "{:<6} {}: {spots}{note}\n",
            seat.color_name(),
            view.paint(INKS[seat.index()], seat)
        )
    }
}

impl Diagram for Position {
    type Cell = Cell;

    fn move_cells(&self, mv: Move) -> Vec<Cell> {
        let board = self.board();
        let seat = self.seat_to_move();
        // The piece that enters is the last in the yard, so the others keep their slots.
        let piece =
            self.pieces().filter(|piece| piece.seat == seat && Some(piece.spot) == mv.from());
        let steps = self.steps(mv);
        let landings = steps.iter().filter_map(|step| match *step {
            Step::Enter => board.cell(seat, Spot::ENTRY),
            Step::Walk { to, .. }
            | Step::Bounce { to, .. }
            | Step::Jump { to, .. }
            | Step::Fly { to, .. } => board.cell(seat, to),
            _ => None,
        });
        piece.last().map(|piece| piece.cell).into_iter().chain(landings).collect()
    }

    /// The grid, and below it each seat's pieces as moves name them.
    ///
    /// A piece shows its seat, followed by `:`, `!` or `%` for a stack of two, three or four, and by
    /// `+` where seats share a safe square. Empty squares are `o` in a yard, `e` an entry, `f` a
    /// flight square, `*` safe, `-` a home column, `#` home, and otherwise `.`.
    fn diagram(&self, view: &View<Cell>) -> String {
        let size = self.board().grid_size();
        let squares: Vec<Square> = self.rules().squares().collect();
        let letters: String = (0..size).map(|x| format!("   {}", char::from(b'a' + x))).collect();
        let mut text = format!(" {letters}\n");
        for y in 0..size {
            let mut row = String::new();
            for x in 0..size {
                let cell = Cell::new(x, y);
                match squares.iter().find(|square| Some(square.cell) == cell) {
                    Some(&square) => row += &self.draw_square(view, square),
                    None => row += "    ",
                }
            }
            text += &format!("{:>2} {}\n", y + 1, row.trim_end());
        }
        for seat in self.rules().seats() {
            text += &self.describe(view, seat);
        }
        text
    }
}
