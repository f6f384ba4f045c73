//! The rules that a move can break.

use crate::{Piece, Role, Side, Square, Wing};

/// The rule that a move breaks, with the squares that a board might highlight.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
#[allow(missing_docs, reason = "each variant's message shows what its fields are")]
pub enum IllegalMove {
    /// The side to move is mated or stalemated.
    #[error("the game is over")]
    GameOver,
    /// The move starts on an empty square.
    #[error("there is no piece on {from}")]
    #[non_exhaustive]
    NoPiece { from: Square },
    /// The piece is the opponent's.
    #[error("it is {}'s turn, but {from} holds a {piece}", piece.side.opponent())]
    #[non_exhaustive]
    WrongSide { piece: Piece, from: Square },
    /// A piece cannot take one of its own side.
    #[error("the {role} cannot move to {to}: its own {occupant} stands there")]
    #[non_exhaustive]
    OwnPiece { role: Role, to: Square, occupant: Role },
    /// The piece does not move that way.
    #[error("a {role} cannot move from {from} to {to}")]
    #[non_exhaustive]
    Unreachable { role: Role, from: Square, to: Square },
    /// A piece stands in the way.
    #[error("the {role} on {from} cannot reach {to}: {blocker} is occupied")]
    #[non_exhaustive]
    Blocked { role: Role, from: Square, to: Square, blocker: Square },
    /// A pawn moves diagonally only to capture.
    #[error("the pawn on {from} has nothing to capture on {to}")]
    #[non_exhaustive]
    NothingToCapture { from: Square, to: Square },
    /// A pawn can be taken en passant only at once.
    #[error("the pawn on {victim} can be taken en passant only right after its double step")]
    #[non_exhaustive]
    EnPassantLapsed { victim: Square },
    /// A pawn on the last rank must become another piece.
    #[error("a pawn that reaches {to} must promote to a queen, rook, bishop or knight")]
    #[non_exhaustive]
    MustPromote { to: Square },
    /// The move names a promotion but is none.
    #[error("only a pawn that reaches the last rank can promote")]
    CannotPromote,
    /// The move would uncover an attack on the mover's king.
    #[error("the {role} on {from} is pinned by the {attacker} on {by}")]
    #[non_exhaustive]
    Pinned { role: Role, from: Square, attacker: Role, by: Square },
    /// The king would stand attacked.
    #[error("the king would be in check on {to} from the {attacker} on {by}")]
    #[non_exhaustive]
    IntoCheck { to: Square, attacker: Role, by: Square },
    /// The move does not answer a check.
    #[error("the king is in check from the {attacker} on {by}")]
    #[non_exhaustive]
    InCheck { attacker: Role, by: Square },
    /// The king or that rook has moved.
    #[error("{side} has no right to castle {wing}")]
    #[non_exhaustive]
    NoCastlingRight { side: Side, wing: Wing },
    /// A square that the king or rook needs is not empty.
    #[error("castling is blocked: {blocker} is occupied")]
    #[non_exhaustive]
    CastlingBlocked { blocker: Square },
    /// A king in check may not castle.
    #[error("the king cannot castle out of check from the {attacker} on {by}")]
    #[non_exhaustive]
    CastlingOutOfCheck { attacker: Role, by: Square },
    /// The king may not cross or land on an attacked square.
    #[error("the king cannot castle through check: the {attacker} on {by} attacks {square}")]
    #[non_exhaustive]
    CastlingThroughCheck { square: Square, attacker: Role, by: Square },
    /// Castling was given by the king's destination, not as a [`Move`](crate::Move) holds it.
    #[error("as a `Move`, castling goes from the king to its rook on {rook}")]
    #[non_exhaustive]
    CastlingTarget { rook: Square },
}
