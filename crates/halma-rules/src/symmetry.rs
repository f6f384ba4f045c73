//! The turns and mirrors of the board that keep the camps and the order of play.

use rules_core::support::Places;
use rules_core::{Player, Symmetric, Symmetry};

use crate::{Board, Cell, Move, Position, Seat, geometry};

impl Board {
    /// Where a cell lands, if the board has both the cell and the symmetry.
    fn image(self, cell: Cell, symmetry: Symmetry) -> Option<Cell> {
        let corner_angle = 360 / u16::from(self.corners());
        if !symmetry.degrees().is_multiple_of(corner_angle) {
            return None;
        }
        let (x, y) = self.coordinates(cell)?;
        let mirrored_x = if self.is_star() { -x - y } else { self.rows() as i8 - 1 - x };
        let mut axes = if symmetry.mirrors() { (mirrored_x, y) } else { (x, y) };
        for _ in 0..symmetry.degrees() / corner_angle {
            axes = geometry::turned(self, axes);
        }
        self.cell_at(axes)
    }
}

impl Position {
    /// The seat whose camp that of `seat` lands on. Each camp is symmetric about its corner, so any
    /// one of its cells tells.
    fn seat_image(&self, seat: Seat, symmetry: Symmetry) -> Option<Seat> {
        let camp = |seat: Seat| self.rules.layout().armies[seat.index()].camp;
        let cell = self.geometry().cell(camp(seat).pop()?);
        let landing = self.geometry().slot(self.board().image(cell, symmetry)?)?;
        self.rules.seats().find(|&other| camp(other).contains(landing))
    }

    /// How many seats further on every seat lands, if the order of play is kept.
    fn seat_shift(&self, symmetry: Symmetry) -> Option<u8> {
        let count = self.rules.variant().player_count();
        let shift = self.seat_image(Seat::FIRST, symmetry)?.0;
        let keeps_order =
            |seat: Seat| self.seat_image(seat, symmetry) == Some(Seat((seat.0 + shift) % count));
        if self.rules.seats().all(keeps_order) { Some(shift) } else { None }
    }
}

/// A turn counts if it takes every camp to another. A mirror reverses the order of play, so it counts
/// only with two players.
impl Symmetric for Position {
    fn image(&self, symmetry: Symmetry) -> Option<Self> {
        let shift = self.seat_shift(symmetry)?;
        let shifted = |seat: u8| (seat + shift) % self.rules.variant().player_count();
        let mut image = Self::empty(self.rules);
        for (cell, seat) in self.pieces() {
            let slot = self.geometry().slot(self.board().image(cell, symmetry)?)?;
            image.toggle(Seat(shifted(seat.0)), slot);
        }
        image.turn = Seat(shifted(self.turn.0));
        let finished = self.places.finished().map(shifted);
        let left = self.places.left().map(shifted);
        image.places = Places::from_lists(self.rules.seat_bits(), finished, left).ok()?;
        Some(image)
    }

    fn move_image(&self, mv: Move, symmetry: Symmetry) -> Move {
        let Some((from, to)) = mv.ends() else { return mv };
        Move::new(self.cell_image(from, symmetry), self.cell_image(to, symmetry))
    }

    fn cell_image(&self, cell: Cell, symmetry: Symmetry) -> Cell {
        self.board().image(cell, symmetry).unwrap_or(cell)
    }

    fn player_image(&self, player: Player, symmetry: Symmetry) -> Player {
        let image = self.rules.seat(player).and_then(|seat| self.seat_image(seat, symmetry));
        image.map_or(player, Seat::player)
    }
}
