//! The moves of a piece, and how the pieces travel in a move, in the game's own terms.

use arrayvec::ArrayVec;
use rules_core::GameState;

use crate::board::Board;
use crate::generate::Selection;
use crate::{IllegalMove, Move, MoveList, Piece, Position, Role, Square};

/// One piece's part in a move, for animating it. Castling has two.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct Step {
    /// The piece that moves, before any promotion.
    pub piece: Piece,
    /// Where it stands.
    pub from: Square,
    /// Where it ends.
    pub to: Square,
    /// The piece taken and its square, which in en passant is not `to`.
    pub victim: Option<(Square, Piece)>,
    /// What a pawn becomes on `to`.
    pub promotion: Option<Role>,
}

/// The [`Step`]s of one move, used as a slice. It never allocates.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Steps(ArrayVec<Step, 2>);

rules_core::support::inline_list!(Steps, [Step; 2], IntoSteps);

/// Entering a move.
impl Position {
    /// The legal moves of the piece on `square`.
    ///
    /// ```
    /// use chess_rules::prelude::*;
    ///
    /// let start = Position::default();
    /// let mut targets: Vec<Square> = start.moves_from(Square::G1).iter().map(|mv| mv.to()).collect();
    /// targets.sort();
    /// assert_eq!(targets, [Square::F3, Square::H3]);
    /// ```
    #[inline]
    pub fn moves_from(&self, square: Square) -> MoveList {
        self.select(Selection { from: square.bit(), ..Selection::ALL })
    }

    /// The legal move that a player means by dragging a piece from square to square. To castle, the
    /// king may be dropped on its rook or, from two or more files away, on its destination.
    ///
    /// ```
    /// use chess_rules::IllegalMove;
    /// use chess_rules::prelude::*;
    ///
    /// let position: Position = "7k/P7/8/8/8/8/8/K7 w - - 0 1".parse()?;
    /// let dropped = position.find_move(Square::A7, Square::A8, None);
    /// assert!(matches!(dropped, Err(IllegalMove::MustPromote { .. })));
    ///
    /// let mv = position.find_move(Square::A7, Square::A8, Some(Role::Queen))?;
    /// assert_eq!(position.san(mv).to_string(), "a8=Q+");
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    ///
    /// The rule that the move breaks. [`IllegalMove::MustPromote`] is the cue to ask for a piece.
    pub fn find_move(
        &self,
        from: Square,
        to: Square,
        promotion: Option<Role>,
    ) -> Result<Move, IllegalMove> {
        let plain = Move::new(from, to);
        let mv = promotion.map_or(plain, |role| plain.with_promotion(role));
        match self.check(mv) {
            Err(IllegalMove::CastlingTarget { rook }) => Ok(Move::new(from, rook)),
            ruling => ruling.map(|()| mv),
        }
    }

    /// How the pieces travel in a legal move: one step or, in castling, the king's and the rook's.
    ///
    /// ```
    /// use chess_rules::prelude::*;
    ///
    /// let position: Position = "4k3/8/8/8/8/8/8/4K2R w K - 0 1".parse()?;
    /// let steps = position.steps(position.parse_move("O-O")?);
    /// assert_eq!((steps[0].from, steps[0].to), (Square::E1, Square::G1));
    /// assert_eq!((steps[1].from, steps[1].to), (Square::H1, Square::F1));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn steps(&self, mv: Move) -> Steps {
        let from = mv.from();
        let to = mv.to();
        let side = self.board.side;
        let promotion = mv.promotion();
        let step = |from, to, victim| {
            Some(Step { piece: self.piece_at(from)?, from, to, victim, promotion })
        };
        let steps = if let Some(wing) = self.castling_wing(mv) {
            let (king_to, rook_to) = wing.targets(side);
            [step(from, king_to, None), step(to, rook_to, None)]
        } else {
            let square = if self.is_en_passant(mv) { Board::passer(to) } else { to };
            let victim = self.piece_at(square).map(|piece| (square, piece));
            [step(from, to, victim), None]
        };
        Steps(steps.into_iter().flatten().collect())
    }
}
