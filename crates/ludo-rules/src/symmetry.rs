//! The quarter turns of the board that take the seats in use to one another.

use rules_core::support::Places;
use rules_core::{Player, Symmetric, Symmetry};

use crate::{Cell, Move, Position, Seat};

/// By how many seats a symmetry turns the board. A mirror would reverse the track.
fn quarters(symmetry: Symmetry) -> Option<u8> {
    if symmetry.mirrors() || !symmetry.degrees().is_multiple_of(90) {
        return None;
    }
    Some((symmetry.degrees() / 90) as u8)
}

/// Four players have every quarter turn, two have the half turn, and three have none. A move is
/// counted from the mover's own entry, so it is its own image.
impl Symmetric for Position {
    fn image(&self, symmetry: Symmetry) -> Option<Self> {
        let quarters = quarters(symmetry)?;
        if self.rules.seats().any(|seat| self.rules.player(seat.after(quarters)).is_none()) {
            return None;
        }
        let turned = |seat: u8| Seat(seat).after(quarters).0;
        let finished = self.places.finished().map(turned);
        let left = self.places.left().map(turned);
        let places = Places::from_lists(self.rules.seat_bits(), finished, left).ok()?;
        // The pieces are kept from the mover's point of view, so they stay as they are.
        Some(Self { turn: self.turn.after(quarters), places, ..*self })
    }

    fn move_image(&self, mv: Move, _symmetry: Symmetry) -> Move {
        mv
    }

    fn cell_image(&self, cell: Cell, symmetry: Symmetry) -> Cell {
        let image = symmetry.on_square(self.board().grid_size(), (cell.x, cell.y));
        image.map_or(cell, |(x, y)| Cell { x, y })
    }

    fn player_image(&self, player: Player, symmetry: Symmetry) -> Player {
        let (Some(seat), Some(quarters)) = (self.rules.seat(player), quarters(symmetry)) else {
            return player;
        };
        self.rules.player(seat.after(quarters)).unwrap_or(player)
    }
}
