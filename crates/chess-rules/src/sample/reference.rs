//! Chess as the reference for another move generator.

use alloc::string::{String, ToString};
use alloc::vec::Vec;

use rules_core::testing::Reference;

use super::suite;
use crate::{Bitboard, ChessPosition, FenStyle, Move, Piece, Position, Role, Setup, Side, Square};

/// Some generators give no moves once a draw can be claimed, so no test comes near that.
const MAX_CLOCK: u32 = 50;

impl Reference for Position {
    /// With the castling of Chess960 only if this start has it.
    fn suite(&self) -> Vec<(Self, Vec<Move>)> {
        suite::cases(!self.to_setup().has_orthodox_rights())
    }

    /// Engines may rely on what holds in every game, such as that there is no triple check.
    fn is_fair_test(&self) -> bool {
        could_arise(self, self.to_setup(), |setup| Self::from_setup(&setup).ok())
    }

    /// FEN with the en passant square after every double step, as its standard says.
    fn plain_text(&self) -> String {
        self.fen(FenStyle::default().with_every_en_passant())
    }

    fn plain_move_text(&self, mv: Move) -> String {
        self.uci(mv).to_string()
    }
}

/// Whether the material, the checks and the en passant square could come from a game. `build`
/// validates another `setup` under the same rules.
pub(crate) fn could_arise<P: ChessPosition + Reference>(
    position: &P,
    setup: Setup,
    build: impl Fn(Setup) -> Option<P>,
) -> bool {
    let mover = position.side_to_move().opponent();
    let could_have_moved = |from: Square, to: Square| {
        let mut before = Setup { side_to_move: mover, en_passant: None, ..setup };
        before.set(from, setup.piece_at(to));
        before.set(to, None);
        build(before).is_some_and(|before| before.check(Move::new(from, to).into()).is_ok())
    };
    let text = position.plain_text();
    let passed = text.split(' ').nth(3).and_then(|field| field.parse::<Square>().ok());
    let checkers = position.checkers();
    let has_last_move = if let Some(passed) = passed {
        let forward = if mover == Side::White { 1 } else { -1 };
        let ends = passed.offset(0, -forward).zip(passed.offset(0, forward));
        ends.is_some_and(|(from, to)| could_have_moved(from, to))
    } else {
        let empty: Bitboard = !position.occupied();
        let has_origin = |to| empty.into_iter().any(|from| could_have_moved(from, to));
        checkers.len() < 2 || checkers.into_iter().any(has_origin)
    };
    has_last_move
        && position.halfmove_clock() <= MAX_CLOCK
        && Side::ALL.into_iter().all(|side| has_possible_army(position, side))
}

/// Each piece beyond those of the start has cost a pawn. A horde, which has no king, is exempt.
fn has_possible_army(position: &impl ChessPosition, side: Side) -> bool {
    let count = |role| position.by_piece(Piece::new(side, role)).len();
    let at_start = [(Role::Pawn, 0), (Role::Knight, 2), (Role::Bishop, 2), (Role::Rook, 2)];
    let beyond = at_start.into_iter().chain([(Role::Queen, 1)]);
    let pawns: usize = beyond.map(|(role, usual)| count(role).saturating_sub(usual)).sum();
    pawns <= 8 || count(Role::King) == 0
}
