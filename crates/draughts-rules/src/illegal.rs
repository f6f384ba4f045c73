//! Why a move is refused.

use alloc::format;
use alloc::string::String;

use rules_core::GameState;

use crate::board::Found;
use crate::geometry::Bit;
use crate::route::Walk;
use crate::rules::{Lines, Priority, is_backward};
use crate::set::Set;
use crate::{Move, Piece, Position, Side, Square, Variant};

/// The rule that a refused move breaks.
///
/// ```
/// use draughts_rules::prelude::*;
///
/// let position: Position = "W:W28,45:B14,23,40".parse()?;
/// let refusal = position.parse_move("45x34").unwrap_err();
/// assert_eq!(refusal.to_string(), "a capture of two is compulsory: 28x10");
/// # Ok::<(), draughts_rules::ParsePositionError>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum IllegalMove {
    /// The game is over.
    #[error("the game is over")]
    GameOver,
    /// The move is one of this other variant.
    #[error("that is a move of {0} draughts, which is not being played")]
    OtherVariant(Variant),
    /// The variant is not played on this square.
    #[error("there is no square {0} on this board")]
    NoSuchSquare(Square),
    /// Nothing stands on this square.
    #[error("there is no piece on {0}")]
    NoPiece(Square),
    /// The piece is the opponent's.
    #[error("the piece on {square} is {side}'s, but it is {}'s turn", .side.opponent())]
    #[non_exhaustive]
    NotYours {
        /// Where it stands.
        square: Square,
        /// Whose it is.
        side: Side,
    },
    /// The piece that is now on this square has begun a capture, and no other may move.
    #[error("the piece on {0} must finish its capture")]
    OtherPiece(Square),
    /// A piece stands where the move would land.
    #[error("{square} is occupied by {piece}")]
    #[non_exhaustive]
    Occupied {
        /// The square.
        square: Square,
        /// What stands there.
        piece: Piece,
    },
    /// No line joins the two squares, or a capture has nothing to jump between them.
    #[error("no step or jump leads from {from} to {to}")]
    #[non_exhaustive]
    NoRoute {
        /// Where the piece is.
        from: Square,
        /// Where it should go.
        to: Square,
    },
    /// A man would go backward where it may not.
    #[error("a man cannot go backward from {from} to {to}")]
    #[non_exhaustive]
    Backward {
        /// Where the man is.
        from: Square,
        /// Where it should go.
        to: Square,
    },
    /// A man, or a king that does not fly, would cross an empty square.
    #[error("the piece on {from} cannot cross empty squares to reach {to}")]
    #[non_exhaustive]
    TooFar {
        /// Where the piece is.
        from: Square,
        /// Where it should go.
        to: Square,
    },
    /// An own piece, or a second one of the opponent's, stands in the way on this square.
    #[error("the piece on {0} is in the way")]
    Blocked(Square),
    /// The piece on this square would be jumped again.
    #[error("the piece on {0} has been jumped, and stays in the way until the move ends")]
    JumpedTwice(Square),
    /// In Italian draughts, a man would take the king on this square.
    #[error("a man cannot take the king on {0}")]
    ManTakesKing(Square),
    /// In Turkish draughts, a king would turn straight back on this square.
    #[error("a king cannot turn straight back on {0} between two jumps")]
    TurnsBack(Square),
    /// In the Frisian games, the king on this square would make a fourth step in a row.
    #[error("the king on {0} has made three steps in a row, and its side still has a man")]
    KingLimit(Square),
    /// A capture stops, or lands, where it should not.
    #[error("the capture cannot end on {at}, since it can go on: {capture}")]
    #[non_exhaustive]
    Unfinished {
        /// Where it ends.
        at: Square,
        /// A legal capture.
        capture: Move,
    },
    /// The move takes nothing where it must, or another capture goes before it.
    #[error("{} is compulsory: {capture}", .rule.demand(*.capture))]
    #[non_exhaustive]
    CaptureCompulsory {
        /// A legal capture.
        capture: Move,
        /// What the refused move lacks.
        rule: CaptureRule,
    },
}

/// What a capture must be, in [`IllegalMove::CaptureCompulsory`].
///
/// ```
/// use draughts_rules::prelude::*;
/// use draughts_rules::{CaptureRule, IllegalMove, ParseMoveError};
///
/// let position: Position = "W:W10:B13,K14 spanish".parse()?;
/// let Err(ParseMoveError::Illegal(refusal)) = position.parse_move("10x17") else { panic!() };
/// assert!(matches!(refusal, IllegalMove::CaptureCompulsory { rule: CaptureRule::MostKings, .. }));
/// # Ok::<(), draughts_rules::ParsePositionError>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum CaptureRule {
    /// There must be one.
    Any,
    /// It takes the most pieces.
    MostPieces,
    /// It takes the most value, where a king is worth a little less than two men.
    MostValue,
    /// Among equals, a king makes it.
    WithKing,
    /// Among equals, it takes the most kings.
    MostKings,
    /// Among equals, it meets the kings earliest.
    KingsFirst,
    /// A king makes it, if one can.
    ByKing,
}

impl CaptureRule {
    fn demand(self, capture: Move) -> String {
        const NUMBERS: [&str; 9] =
            ["no piece", "one", "two", "three", "four", "five", "six", "seven", "eight"];
        let count = capture.victims().len();
        match (self, NUMBERS.get(count)) {
            (Self::Any, _) => "a capture".into(),
            (Self::MostPieces, Some(word)) => format!("a capture of {word}"),
            (Self::MostPieces, None) => format!("a capture of {count}"),
            (Self::MostValue, _) => "the capture of the greatest value".into(),
            (Self::WithKing, _) => "of equal captures, one with a king".into(),
            (Self::MostKings, _) => "of equal captures, the one of the most kings".into(),
            (Self::KingsFirst, _) => "of equal captures, the one that meets kings first".into(),
            (Self::ByKing, _) => "a capture with a king".into(),
        }
    }
}

impl Position {
    pub(crate) fn check_move(&self, mv: Move) -> Result<(), IllegalMove> {
        if mv.variant() != self.variant {
            return Err(IllegalMove::OtherVariant(mv.variant()));
        }
        let Found { from, to, victims } = mv.found();
        self.check_source(from)?;
        if !self.can_capture() {
            if mv.is_capture() {
                return Err(self.no_route(from, to));
            }
            return self.check_step(from, to);
        }
        let captures = self.legal_moves();
        if captures.contains(&mv) {
            return Ok(());
        }
        Err(self.wrong_capture(from, to, Some(victims), &captures))
    }

    pub(crate) fn bit_of(&self, square: Square) -> Result<Bit, IllegalMove> {
        self.variant.geometry().bit(square).ok_or(IllegalMove::NoSuchSquare(square))
    }

    pub(crate) fn check_source(&self, from: Bit) -> Result<(), IllegalMove> {
        let square = self.variant.name_of(from);
        if !self.has_moves() {
            return Err(IllegalMove::GameOver);
        }
        match self.piece_on(from) {
            None => Err(IllegalMove::NoPiece(square)),
            Some(Piece { side, .. }) if side != self.side => {
                Err(IllegalMove::NotYours { square, side })
            }
            Some(_) => Ok(()),
        }
    }

    /// For a piece of the side to move, which has no capture.
    pub(crate) fn check_step(&self, from: Bit, to: Bit) -> Result<(), IllegalMove> {
        let table = self.variant.table();
        let is_king = self.board.kings.contains(from);
        let reach = if is_king && table.kings_fly { usize::MAX } else { 1 };
        let leads_there = |&direction: &i8| {
            let ray = table.geometry.ray(from, direction).take(reach);
            let mut open = ray.take_while(|&bit| !self.board.occupied().contains(bit));
            (is_king || !is_backward(direction, self.side)) && open.any(|bit| bit == to)
        };
        if !table.lines.steps().iter().any(leads_there) {
            return Err(self.wrong_leg(&self.walk_from(from), to));
        }
        if self.board.runs[0].barred::<u128>().contains(from) {
            return Err(IllegalMove::KingLimit(self.variant.name_of(from)));
        }
        Ok(())
    }

    /// The walk after a jump to `to`, whether or not it can end in one of the legal `captures`.
    pub(crate) fn jump(&self, walk: Walk, to: Bit, captures: &[Move]) -> Result<Walk, IllegalMove> {
        if let Some(next) = self.jumps(walk).find(|next| next.at() == to) {
            return Ok(next);
        }
        let is_step = walk.state.victims == 0 && self.check_step(walk.from, to).is_ok();
        match captures.first() {
            Some(&capture) if is_step => Err(self.missed_capture(capture)),
            _ => Err(self.wrong_leg(&walk, to)),
        }
    }

    fn no_route(&self, from: Bit, to: Bit) -> IllegalMove {
        IllegalMove::NoRoute { from: self.variant.name_of(from), to: self.variant.name_of(to) }
    }

    /// Why no step or jump takes a walk to `target`.
    #[cold]
    fn wrong_leg(&self, walk: &Walk, target: Bit) -> IllegalMove {
        let table = self.variant.table();
        let name = |bit| self.variant.name_of(bit);
        let from = name(walk.at());
        let to = name(target);
        let obstacles = self.obstacles(walk);
        let ray = |direction| table.geometry.ray(walk.at(), direction);
        let leads_there = |&direction: &i8| ray(direction).any(|bit| bit == target);
        let Some(direction) = table.lines.jumps().iter().copied().find(leads_there) else {
            return IllegalMove::NoRoute { from, to };
        };
        if let Some(piece) = self.piece_on(target).filter(|_| obstacles.contains(target)) {
            return IllegalMove::Occupied { square: to, piece };
        }
        let between = ray(direction).take_while(|&bit| bit != target);
        let mut pieces = between.filter(|&bit| obstacles.contains(bit));
        let first = pieces.next();
        let may_go_backward = walk.is_king || (table.men_capture_backward && first.is_some());
        if is_backward(direction, self.side) && !may_go_backward {
            return IllegalMove::Backward { from, to };
        }
        if table.lines == Lines::Turkish && direction == -walk.state.direction {
            return IllegalMove::TurnsBack(from);
        }
        let Some(first) = first else {
            let is_step = walk.state.victims == 0 && table.lines.steps().contains(&direction);
            return if is_step {
                IllegalMove::TooFar { from, to }
            } else {
                IllegalMove::NoRoute { from, to }
            };
        };
        if self.board.us.contains(first) {
            IllegalMove::Blocked(name(first))
        } else if walk.state.victims.contains(first) {
            IllegalMove::JumpedTwice(name(first))
        } else if let Some(second) = pieces.next() {
            IllegalMove::Blocked(name(second))
        } else if self.board.kings.contains(first) && !walk.is_king && !table.men_capture_kings {
            IllegalMove::ManTakesKing(name(first))
        } else {
            IllegalMove::TooFar { from, to }
        }
    }

    /// Whether a legal capture shows that only kings may capture here.
    fn is_for_kings(&self, capture: Move) -> bool {
        self.variant.table().kings_capture_first && self.board.kings.contains(capture.found().from)
    }

    fn missed_capture(&self, capture: Move) -> IllegalMove {
        let rule = match (self.variant.table().priority, capture.victims().len()) {
            _ if self.is_for_kings(capture) => CaptureRule::ByKing,
            (Priority::Any, _) | (_, 1) => CaptureRule::Any,
            (Priority::Frisian, _) => CaptureRule::MostValue,
            _ => CaptureRule::MostPieces,
        };
        IllegalMove::CaptureCompulsory { capture, rule }
    }

    /// Why the piece on `from` may make no capture that ends on `to`, with these `victims` if they are
    /// given. There are legal `captures`.
    #[cold]
    pub(crate) fn wrong_capture(
        &self,
        from: Bit,
        to: Bit,
        victims: Option<u128>,
        captures: &[Move],
    ) -> IllegalMove {
        match self.first_walk(from, to, victims) {
            Some(walk) => self.wrong_end(&walk, captures),
            None => self.missed_capture(captures[0]),
        }
    }

    /// Why a walk that makes none of the legal `captures` may not end where it is.
    #[cold]
    pub(crate) fn wrong_end(&self, walk: &Walk, captures: &[Move]) -> IllegalMove {
        let Found { from, to, victims } = walk.found();
        let takes_more = |mv: &&Move| {
            let other = mv.found();
            other.from == from && other.victims != victims && victims & !other.victims == 0
        };
        if let Some(&capture) = captures.iter().find(takes_more) {
            return IllegalMove::Unfinished { at: self.variant.name_of(to), capture };
        }
        let capture = captures[0];
        let best = capture.found();
        let kings = |victims: u128| (victims & self.board.kings).len();
        let has_fewer_pieces = victims.len() < best.victims.len();
        let is_by_lesser = !self.board.kings.contains(from) && self.board.kings.contains(best.from);
        let has_equal_value =
            victims.len() == best.victims.len() && kings(victims) == kings(best.victims);
        let rule = match self.variant.table().priority {
            Priority::Any if is_by_lesser && self.is_for_kings(capture) => CaptureRule::ByKing,
            Priority::Any => CaptureRule::Any,
            Priority::Frisian if has_equal_value => CaptureRule::WithKing,
            Priority::Frisian => CaptureRule::MostValue,
            Priority::MostPieces => CaptureRule::MostPieces,
            Priority::Spanish | Priority::Italian if has_fewer_pieces => CaptureRule::MostPieces,
            Priority::Italian if is_by_lesser => CaptureRule::WithKing,
            Priority::Italian if has_equal_value => CaptureRule::KingsFirst,
            Priority::Spanish | Priority::Italian => CaptureRule::MostKings,
        };
        IllegalMove::CaptureCompulsory { capture, rule }
    }
}
