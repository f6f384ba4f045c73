//! Opening books in the Polyglot format: looking up moves, and writing a book from games.
//!
//! ```
//! use chess_rules::book::{Book, BookBuilder};
//! use chess_rules::prelude::*;
//!
//! let start = Position::default();
//! let mut builder = BookBuilder::new();
//! builder.add(&start, start.parse_move("e4")?, 3)?;
//! builder.add(&start, start.parse_move("d4")?, 1)?;
//! let bytes = builder.to_bytes();
//!
//! // The bytes could as well come from `std::fs::read`, `include_bytes!` or a memory map.
//! let book = Book::new(&bytes);
//! let moves: Vec<_> = book.moves(&start).map(|it| (start.move_text(it.mv), it.weight)).collect();
//! assert_eq!(moves, [("e4".to_string(), 3), ("d4".to_string(), 1)]);
//! assert!(book.choose(&start, &mut Dice::new(1)).is_some());
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

use alloc::collections::BTreeMap;
use alloc::vec::Vec;
use core::cmp::Reverse;
use core::fmt;

use rules_core::{Game, GameState, Random};

use crate::moves::CAPACITY;
use crate::{IllegalMove, Move, Position, Role, Square};

/// A key of 8 bytes, a move and a weight of 2 each, and 4 for a program's own use, all big-endian.
type Entry = [u8; 16];

/// By their number in a book's move, less one.
const PROMOTIONS: [Role; 4] = [Role::Knight, Role::Bishop, Role::Rook, Role::Queen];

fn field<const N: usize>(entry: &Entry, start: usize) -> [u8; N] {
    core::array::from_fn(|at| entry[start + at])
}

fn key_of(entry: &Entry) -> u64 {
    u64::from_be_bytes(field(entry, 0))
}

/// Castling is the king onto its rook, as in a [`Move`].
fn read_move(bits: u16) -> Option<Move> {
    let mv = Move::new(Square::wrapping(usize::from(bits >> 6)), Square::wrapping(bits.into()));
    match usize::from(bits >> 12).checked_sub(1) {
        Some(promotion) => Some(mv.with_promotion(*PROMOTIONS.get(promotion)?)),
        None => Some(mv),
    }
}

fn write_move(mv: Move) -> u16 {
    let promotion = mv.promotion().map_or(0, Role::index);
    (mv.to().index() | (mv.from().index() << 6) | (promotion << 12)) as u16
}

/// A move that a book has for a position.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct BookMove {
    /// The move, which is legal there.
    pub mv: Move,
    /// How often to play it, relative to the others. With 0 it is known but never chosen.
    pub weight: u16,
    /// What a program has noted there. It is usually 0.
    pub learn: u32,
}

/// Why bytes are not a valid book. [`Book::check`] has an example.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum BookError {
    /// The entry that starts at this byte has a lower key than the one before.
    #[error("this is not a Polyglot book, or is damaged: the entry at byte {0} is out of order")]
    Unsorted(usize),
    /// The entry that starts at this byte is not whole.
    #[error("this is not a Polyglot book, or is cut short: the entry at byte {0} is not whole")]
    CutShort(usize),
}

/// A Polyglot book, read in place. A look-up is a binary search, and allocates nothing.
///
/// Any bytes are safe to use, and give only legal moves. To learn whether they are a book at all,
/// [`check`](Self::check) them. The [module page](self) has an example.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Book<'a> {
    entries: &'a [Entry],
    rest: &'a [u8],
}

impl<'a> Book<'a> {
    /// The book in `bytes`, none of which is read yet.
    pub const fn new(bytes: &'a [u8]) -> Self {
        let (entries, rest) = bytes.as_chunks();
        Self { entries, rest }
    }

    /// Reads the whole book, to see that it is sorted and ends with a whole entry. One stray byte at the
    /// end is allowed, since real books have it.
    ///
    /// ```
    /// use chess_rules::book::{Book, BookError};
    ///
    /// assert_eq!(Book::new(b"1. e4 e5 2. Nf3 Nc6").check(), Err(BookError::CutShort(16)));
    /// ```
    ///
    /// # Errors
    ///
    /// The first place where it is not so.
    pub fn check(&self) -> Result<(), BookError> {
        let size = size_of::<Entry>();
        let mut pairs = self.entries.windows(2);
        if let Some(before) = pairs.position(|pair| key_of(&pair[0]) > key_of(&pair[1])) {
            return Err(BookError::Unsorted((before + 1) * size));
        }
        if self.rest.len() > 1 || (self.entries.is_empty() && !self.rest.is_empty()) {
            return Err(BookError::CutShort(size_of_val(self.entries)));
        }
        Ok(())
    }

    /// The book's legal moves for `position`, in the book's order. An illegal one, which a damaged book
    /// or a clash of keys can bring, is left out.
    pub fn moves(&self, position: &Position) -> impl Iterator<Item = BookMove> + Clone + use<'a> {
        let position = *position;
        let key = position.polyglot_key();
        let first = self.entries.partition_point(|entry| key_of(entry) < key);
        let entries = self.entries[first..].iter().take_while(move |entry| key_of(entry) == key);
        entries.filter_map(move |entry| {
            let written = read_move(u16::from_be_bytes(field(entry, 8)))?;
            // Some books write orthodox castling as `e1g1`.
            let mv = position.find_move(written.from(), written.to(), written.promotion()).ok()?;
            let weight = u16::from_be_bytes(field(entry, 10));
            Some(BookMove { mv, weight, learn: u32::from_be_bytes(field(entry, 12)) })
        })
    }

    /// One of the [moves](Self::moves), chosen at random by their weights. The same dice give the same move in every
    /// release. It is `None` if no move has a weight.
    pub fn choose<R: Random + ?Sized>(&self, position: &Position, random: &mut R) -> Option<Move> {
        // Only a damaged book has more entries for a position, and their weights might not add up.
        let moves = self.moves(position).take(CAPACITY);
        let total = moves.clone().map(|entry| u32::from(entry.weight)).sum();
        if total == 0 {
            return None;
        }
        let mut ticket = random.below(total);
        for entry in moves {
            match ticket.checked_sub(entry.weight.into()) {
                Some(rest) => ticket = rest,
                None => return Some(entry.mv),
            }
        }
        None
    }
}

impl fmt::Debug for Book<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Book({} entries)", self.entries.len())
    }
}

/// Collects moves, and writes them as a book. The [module page](self) has an example.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct BookBuilder {
    /// By key and move.
    weights: BTreeMap<(u64, u16), u64>,
}

impl BookBuilder {
    /// An empty book.
    pub const fn new() -> Self {
        Self { weights: BTreeMap::new() }
    }

    /// Adds `weight` to a move.
    ///
    /// # Errors
    ///
    /// If the move is illegal.
    pub fn add(&mut self, position: &Position, mv: Move, weight: u32) -> Result<(), IllegalMove> {
        position.check(mv)?;
        self.add_legal(position, mv, weight);
        Ok(())
    }

    /// Adds the first `plies` moves of a game, with a weight of 2 for the winner's and 0 for the loser's.
    /// In a drawn or unfinished game each gets 1.
    ///
    /// ```
    /// use chess_rules::book::{Book, BookBuilder};
    /// use chess_rules::pgn::Reader;
    /// use chess_rules::prelude::*;
    ///
    /// let mut builder = BookBuilder::new();
    /// for record in Reader::new(&b"1. e4 e5 1-0  1. e4 c5 1/2-1/2  1. f3 e5 0-1"[..]) {
    ///     builder.add_game(&record?.to_game()?, 20);
    /// }
    /// let bytes = builder.to_bytes();
    /// let weights: Vec<_> = Book::new(&bytes).moves(&Position::default()).map(|it| it.weight).collect();
    /// assert_eq!(weights, [3, 0]);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn add_game(&mut self, game: &Game<Position>, plies: usize) {
        let winner = game.outcome().and_then(|outcome| outcome.winner());
        for (position, mv) in game.moves().take(plies) {
            let weight = match winner {
                Some(winner) if winner == position.turn().player() => 2,
                Some(_) => 0,
                None => 1,
            };
            self.add_legal(position, mv, weight);
        }
    }

    fn add_legal(&mut self, position: &Position, mv: Move, weight: u32) {
        let total = self.weights.entry((position.polyglot_key(), write_move(mv))).or_default();
        *total = total.saturating_add(weight.into());
    }

    /// The book, with each position's heaviest move first. Where a weight is above 65,535, all of that
    /// position are scaled down to fit, and none that is above 0 falls to it.
    pub fn to_bytes(&self) -> Vec<u8> {
        let mut moves: Vec<_> =
            self.weights.iter().map(|(&(key, mv), &weight)| (key, Reverse(weight), mv)).collect();
        moves.sort_unstable();
        let mut bytes = Vec::with_capacity(moves.len() * size_of::<Entry>());
        for of_one_position in moves.chunk_by(|a, b| a.0 == b.0) {
            let (_, Reverse(heaviest), _) = of_one_position[0];
            let divisor = heaviest.div_ceil(u16::MAX.into()).max(1);
            for &(key, Reverse(weight), mv) in of_one_position {
                bytes.extend(key.to_be_bytes());
                bytes.extend(mv.to_be_bytes());
                bytes.extend((weight.div_ceil(divisor) as u16).to_be_bytes());
                bytes.extend([0; 4]);
            }
        }
        bytes
    }
}
