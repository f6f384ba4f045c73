//! Entering a move one jump at a time.

use alloc::sync::Arc;
use alloc::vec::Vec;
use core::fmt;
use core::hash::{Hash, Hasher};

use rules_core::GameState;
use rules_core::entry::{Choice, Draft, Effect, Entry, EntryError, Layout, Token};

use crate::board::Found;
use crate::geometry::Bit;
use crate::route::Walk;
use crate::rules::Lines;
use crate::set::Set;
use crate::tangle::States;
use crate::{IllegalMove, Move, MoveList, Piece, Position, Role, Square, Step, draw};

/// The [`Draft`] of draughts. A choice is a step or one jump, and the pieces are a `man` or a `king`.
///
/// Except in Turkish draughts, a victim stays in the way until the move is complete. Until then it is
/// a `jumped-man` or a `jumped-king`.
///
/// ```
/// use draughts_rules::prelude::*;
///
/// let position: Position = "W:W28:B14,23".parse()?;
/// let mut draft = position.draft();
/// assert_eq!(draft.choose(Position::parse_choice("28-19")?)?, None);
/// assert!(draft.pieces().any(|(_, token)| token.kind == "jumped-man"));
/// assert_eq!(draft.choose(Position::parse_choice("19-10")?)?, Some(position.parse_move("28x10")?));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone)]
pub struct MoveDraft {
    position: Position,
    progress: Progress,
    /// It follows from the position, so drafts are compared without it.
    untangled: Option<Arc<Untangled>>,
}

/// What the drafts of a [tangle](crate::tangle) share, since it costs too much to find at each jump.
struct Untangled {
    captures: MoveList,
    /// For each piece that has a legal capture, the states that lead to one.
    ways: Vec<States>,
}

impl Untangled {
    #[cold]
    fn new(position: &Position) -> Self {
        let captures = position.legal_moves();
        let ways = by_piece(&captures).map(|(from, captures)| {
            position.tangled_pieces().leading_to(from, captures.iter().map(|mv| mv.found()))
        });
        Self { ways: ways.collect(), captures }
    }
}

/// Each piece's square, with its part of the legal `captures`.
fn by_piece(captures: &[Move]) -> impl Iterator<Item = (Bit, &[Move])> {
    let parts = captures.chunk_by(|a, b| a.found().from == b.found().from);
    parts.map(|part| (part[0].found().from, part))
}

impl PartialEq for MoveDraft {
    fn eq(&self, other: &Self) -> bool {
        (self.position, self.progress) == (other.position, other.progress)
    }
}

impl Eq for MoveDraft {}

impl Hash for MoveDraft {
    fn hash<H: Hasher>(&self, state: &mut H) {
        (self.position, self.progress).hash(state);
    }
}

impl fmt::Debug for MoveDraft {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("MoveDraft")
            .field("position", &self.position)
            .field("progress", &self.progress)
            .finish_non_exhaustive()
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
enum Progress {
    NotBegun,
    Capturing(Walk),
    Complete(Move),
}

impl MoveDraft {
    /// The legal moves, which may be written to `list`.
    fn moves<'a>(&'a self, list: &'a mut MoveList) -> &'a [Move] {
        if let Some(untangled) = &self.untangled {
            return &untangled.captures;
        }
        self.position.generate(list);
        list
    }

    fn can_finish(&self, walk: Walk, captures: &[Move]) -> bool {
        match &self.untangled {
            Some(untangled) => untangled.ways.iter().any(|way| way.contains(&walk)),
            None => self.position.can_finish(walk, captures),
        }
    }

    fn each_jump(&self, walk: Walk, captures: &[Move], visit: &mut impl FnMut(Bit, Bit)) {
        for next in self.position.jumps(walk) {
            if self.can_finish(next, captures) {
                visit(walk.at(), next.at());
            }
        }
    }

    fn after(&self, from: Square, to: Square) -> Result<Progress, IllegalMove> {
        let position = &self.position;
        let from = position.bit_of(from)?;
        let to = position.bit_of(to)?;
        let walk = match self.progress {
            Progress::Capturing(walk) if walk.at() == from => walk,
            Progress::Capturing(walk) => {
                return Err(IllegalMove::OtherPiece(position.variant.name_of(walk.at())));
            }
            _ => {
                position.check_source(from)?;
                position.walk_from(from)
            }
        };
        let complete = |found| Progress::Complete(Move::from_found(position.variant, found));
        if !position.can_capture() {
            position.check_step(from, to)?;
            return Ok(complete(Found { from, to, victims: 0 }));
        }
        let mut list = MoveList::default();
        let captures = self.moves(&mut list);
        let mut next = position.jump(walk, to, captures)?;
        if !self.can_finish(next, captures) {
            // What is wrong shows at the end of any capture that starts this way.
            while let Some(further) = position.jumps(next).next() {
                next = further;
            }
            return Err(position.wrong_end(&next, captures));
        }
        Ok(if position.is_over(&next) { complete(next.found()) } else { Progress::Capturing(next) })
    }

    /// The cell and the token of the piece that stood on `bit` before the move.
    fn shown_in_capture(&self, walk: &Walk, bit: Bit, piece: Piece) -> Option<(Bit, Token)> {
        let position = &self.position;
        if bit == walk.from {
            let role = if walk.is_king { Role::King } else { Role::Man };
            return Some((walk.at(), position.token(Piece { role, ..piece })));
        }
        if !walk.state.victims.contains(bit) {
            return Some((bit, position.token(piece)));
        }
        if !position.obstacles(walk).contains(bit) {
            return None;
        }
        let kind = if piece.role == Role::King { "jumped-king" } else { "jumped-man" };
        Some((bit, Token::new(position.variant.player(piece.side), kind)))
    }
}

impl Draft<Position> for MoveDraft {
    #[inline]
    fn position(&self) -> &Position {
        &self.position
    }

    fn each_choice(&self, mut visit: impl FnMut(Choice<Square>)) {
        let position = &self.position;
        let name = |bit| position.variant.name_of(bit);
        let mut visit = |from, to| visit(Choice::step(name(from), name(to)));
        let mut list = MoveList::default();
        let moves = self.moves(&mut list);
        match self.progress {
            Progress::Complete(_) => {}
            Progress::Capturing(walk) => self.each_jump(walk, moves, &mut visit),
            Progress::NotBegun if position.can_capture() => {
                for (from, captures) in by_piece(moves) {
                    self.each_jump(position.walk_from(from), captures, &mut visit);
                }
            }
            Progress::NotBegun => {
                for step in moves {
                    visit(step.found().from, step.found().to);
                }
            }
        }
    }

    fn choose(&mut self, choice: Choice<Square>) -> Result<Option<Move>, EntryError<IllegalMove>> {
        self.progress = match (self.progress, choice) {
            (Progress::Complete(_), _) => return Err(EntryError::Complete),
            (_, Choice::Step { from, to }) => self.after(from, to)?,
            (Progress::Capturing(walk), Choice::STOP) => {
                let mut list = MoveList::default();
                return Err(self.position.wrong_end(&walk, self.moves(&mut list)).into());
            }
            _ => return Err(EntryError::NotOpen),
        };
        match self.progress {
            Progress::Complete(mv) => Ok(Some(mv)),
            _ => Ok(None),
        }
    }

    fn pieces(&self) -> impl Iterator<Item = (Square, Token)> {
        let shown = match self.progress {
            Progress::Complete(mv) => self.position.play_unchecked(mv),
            _ => self.position,
        };
        shown.board.occupied().members().filter_map(move |bit| {
            let piece = shown.piece_on(bit)?;
            let (bit, token) = match &self.progress {
                Progress::Capturing(walk) => self.shown_in_capture(walk, bit, piece)?,
                _ => (bit, shown.token(piece)),
            };
            Some((shown.variant.name_of(bit), token))
        })
    }

    fn moving(&self) -> Option<Square> {
        match self.progress {
            Progress::Capturing(walk) => Some(self.position.variant.name_of(walk.at())),
            _ => None,
        }
    }
}

impl Entry for Position {
    type Draft = MoveDraft;

    #[inline]
    fn draft(&self) -> MoveDraft {
        let untangled = self.is_tangle().then(|| Arc::new(Untangled::new(self)));
        MoveDraft { position: *self, progress: Progress::NotBegun, untangled }
    }

    fn layout(&self, flipped: bool) -> Layout<Square> {
        draw::layout(self.variant, flipped)
    }

    fn effects(&self, mv: Move) -> Vec<Effect<Square>> {
        let mut effects = Vec::new();
        let (Ok(()), Some(piece)) = (self.check(mv), self.piece_at(mv.from())) else {
            return effects;
        };
        let table = self.variant.table();
        let king = self.token(Piece { role: Role::King, ..piece });
        let far_row = table.geometry.crowning_rows[self.side as usize];
        let is_far = |square| table.geometry.bit(square).is_some_and(|bit| far_row.contains(bit));
        let mut token = self.token(piece);
        let mut removals = Vec::new();
        let steps = self.steps(mv);
        for (nth, &Step { from, to, victim }) in steps.iter().enumerate() {
            effects.push(Effect::Slide { from, to, token });
            if let Some(cell) = victim
                && let Some(taken) = self.piece_at(cell)
            {
                removals.push(Effect::Remove { cell, token: self.token(taken) });
            }
            let is_last = nth + 1 == steps.len();
            if is_last || table.lines == Lines::Turkish {
                effects.append(&mut removals);
            }
            if token != king && is_far(to) && (is_last || table.crowns_in_passing) {
                effects.push(Effect::Change { cell: to, token, into: king });
                token = king;
            }
        }
        effects
    }

    fn choices_for(&self, mv: Move) -> Option<Vec<Choice<Square>>> {
        self.check(mv).ok()?;
        Some(self.steps(mv).iter().map(|step| Choice::step(step.from, step.to)).collect())
    }
}

impl Position {
    const fn token(&self, piece: Piece) -> Token {
        let kind = match piece.role {
            Role::Man => "man",
            Role::King => "king",
        };
        Token::new(self.variant.player(piece.side), kind)
    }
}
