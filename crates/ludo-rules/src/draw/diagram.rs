//! The board as text.

use alloc::format;
use alloc::string::{String, ToString};
use alloc::vec::Vec;

use rules_core::{Diagram, GameState, Ink, View};

use crate::{Cell, Move, Position, Seat, Spot, Square, SquareKind, Step};

const INKS: [Ink; 4] = [Ink::Red, Ink::Green, Ink::Yellow, Ink::Blue];

impl Position {
    fn draw_square(&self, view: &View<Cell>, square: Square) -> String {
        let here = self.pieces().filter(|piece| piece.cell == square.cell);
        let seats: Vec<Seat> = here.map(|piece| piece.seat).collect();
        let (ink, text) = match seats[..] {
            [] => {
                let sign = match square.kind {
                    SquareKind::Entry => "e ",
                    _ if square.safe => "* ",
                    SquareKind::Yard => "o ",
                    SquareKind::Ring => ". ",
                    SquareKind::Flight => "f ",
                    SquareKind::HomeColumn => "- ",
                    SquareKind::Home => "# ",
                };
                (square.color.map_or(Ink::Faint, |seat| INKS[seat.index()]), sign.into())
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
        let note = match (place, self.die()) {
            (Some(place), _) if self.left().any(|gone| gone == seat) => {
                format!("  left, place {place}")
            }
            (Some(place), _) => format!("  place {place}"),
            _ if seat != self.seat_to_move() || self.is_over() => String::new(),
            (_, Some(pips)) => format!("  to play a {pips}"),
            (_, None) => "  to roll".into(),
        };
        let spots = self.spots(seat).map(|spot| format!("{:>2}", spot.to_string())).join(" ");
        format!("{}: {spots}{note}\n", view.paint(INKS[seat.index()], seat))
    }
}

impl Diagram for Position {
    type Cell = Cell;

    fn move_cells(&self, mv: Move) -> Vec<Cell> {
        let (board, seat) = (self.board(), self.seat_to_move());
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
            let draw = |x| match squares.iter().find(|square| Some(square.cell) == Cell::new(x, y))
            {
                Some(&square) => self.draw_square(view, square),
                None => "    ".into(),
            };
            text +=
                &format!("{:>2} {}\n", y + 1, (0..size).map(draw).collect::<String>().trim_end());
        }
        self.rules().seats().fold(text, |text, seat| text + &self.describe(view, seat))
    }
}
