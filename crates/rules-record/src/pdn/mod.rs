//! The syntax of PDN's positions and moves, which every game of draughts shares.
//!
//! It is for writing such a game. What a square's name means is left to the caller.

mod piece;

use alloc::string::String;

pub use piece::{Piece, Role, write_fen};
use rules_core::support::excerpt;

/// Why a text does not have the form of PDN's FEN.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum FenError {
    /// The text is not a turn followed by lists of pieces.
    #[error(
        "a position must give the side to move and each side's squares, such as `W:W31-50:B1-20`"
    )]
    Shape,
    /// The turn is this text, which may be FEN's `?` for unknown.
    #[error("the side to move must be given as `B` or `W`, not `{0}`")]
    Turn(String),
    /// This list does not say whose it is.
    #[error("the list of pieces `{0}` must start with `B` or `W`")]
    ListSide(String),
}

/// One square of a FEN, or a range of them.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct FenItem<'a> {
    /// Whether the pieces are White's.
    pub is_white: bool,
    /// What they are.
    pub role: Role,
    /// The name of the first square.
    pub first: &'a str,
    /// The name of the last square, which is the first again unless it is a range.
    pub last: &'a str,
    /// The whole item, for a message.
    pub text: &'a str,
}

/// A FEN such as `W:W31-50:BK1`, cut into its parts.
///
/// ```
/// use rules_record::pdn::{Fen, Role};
///
/// let (fen, words) = Fen::split_words("W:W31-50:BK1 frisian");
/// assert_eq!(words.trim(), "frisian");
///
/// let fen = Fen::new(fen)?;
/// assert!(fen.is_white_to_move());
/// let items = fen.items().collect::<Result<Vec<_>, _>>()?;
/// assert_eq!((items[0].first, items[0].last), ("31", "50"));
/// assert_eq!((items[1].role, items[1].is_white), (Role::King, false));
/// # Ok::<(), rules_record::pdn::FenError>(())
/// ```
#[derive(Clone, Copy, Debug)]
pub struct Fen<'a> {
    is_white_to_move: bool,
    lists: &'a str,
}

impl<'a> Fen<'a> {
    /// Splits position text into the FEN and the words after it. FEN may have spaces, but no part of
    /// it starts with three lower-case letters.
    pub fn split_words(text: &str) -> (&str, &str) {
        let starts_word = |window: &[u8]| {
            window[0].is_ascii_whitespace() && window[1..].iter().all(u8::is_ascii_lowercase)
        };
        text.split_at(text.as_bytes().windows(4).position(starts_word).unwrap_or(text.len()))
    }

    /// Reads the turn, and leaves the lists for [`items`](Self::items).
    ///
    /// # Errors
    ///
    /// If the text does not start with a side and a colon.
    pub fn new(text: &'a str) -> Result<Self, FenError> {
        let text = text.trim();
        let text = text.strip_suffix('.').unwrap_or(text);
        let (turn, lists) = text.split_once(':').ok_or(FenError::Shape)?;
        match is_white(turn.trim()) {
            Some(is_white_to_move) => Ok(Self { is_white_to_move, lists }),
            None => Err(FenError::Turn(excerpt(turn))),
        }
    }

    /// Whether it is White's turn.
    pub const fn is_white_to_move(&self) -> bool {
        self.is_white_to_move
    }

    /// Whether the FEN is only a turn, as in `W::`, which among the moves keeps the pieces.
    pub fn is_turn_only(&self) -> bool {
        self.lists == ":"
    }

    /// The squares and ranges in the order of the text, with an error for each faulty list.
    pub fn items(&self) -> impl Iterator<Item = Result<FenItem<'a>, FenError>> + use<'a> {
        self.lists.split(':').flat_map(|list| {
            let (is_white, items, fault) = match read_side(list.trim()) {
                Ok((is_white, items)) => (is_white, items, None),
                Err(fault) => (false, "", Some(Err(fault))),
            };
            items.split_terminator(',').map(move |item| Ok(read_item(is_white, item))).chain(fault)
        })
    }
}

fn is_white(letter: &str) -> Option<bool> {
    match letter {
        "W" | "w" => Some(true),
        "B" | "b" => Some(false),
        _ => None,
    }
}

fn read_side(list: &str) -> Result<(bool, &str), FenError> {
    if list.is_empty() {
        return Err(FenError::Shape);
    }
    let (letter, items) = list.split_at_checked(1).unwrap_or_default();
    match is_white(letter) {
        Some(is_white) => Ok((is_white, items)),
        None => Err(FenError::ListSide(excerpt(list))),
    }
}

fn read_item(is_white: bool, item: &str) -> FenItem<'_> {
    let text = item.trim();
    let crowned = text.strip_prefix(['K', 'k']);
    let squares = crowned.unwrap_or(item);
    let (first, last) = squares.split_once('-').unwrap_or((squares, squares));
    let role = if crowned.is_some() { Role::King } else { Role::Man };
    FenItem { is_white, role, first, last, text }
}

/// Goes through the squares of a move such as `28x19x10`, and tells whether it has a move's form.
///
/// `square` takes one square off the start of a text and returns the rest. The signs between the
/// squares say nothing, since real files mix them up.
///
/// ```
/// use rules_record::pdn::read_path;
///
/// let mut squares = Vec::new();
/// let is_move = read_path(b"c3:e5 x g3!", |text| {
///     let (name, rest) = text.split_at_checked(2).ok_or("too short")?;
///     squares.push(name);
///     Ok::<_, &str>(rest)
/// });
/// assert_eq!(is_move, Ok(true));
/// assert_eq!(squares, [b"c3", b"e5", b"g3"]);
/// ```
///
/// # Errors
///
/// The first error of `square`.
#[inline]
pub fn read_path<'a, E>(
    text: &'a [u8],
    mut square: impl FnMut(&'a [u8]) -> Result<&'a [u8], E>,
) -> Result<bool, E> {
    let mut rest = text.trim_ascii();
    let mut is_first = true;
    loop {
        let is_lettered = rest.first().is_some_and(u8::is_ascii_alphabetic);
        let after = square(rest)?;
        rest = match after.trim_ascii_start() {
            [b'-' | b'x' | b'X' | b':', next @ ..]
            // An en dash and a multiplication sign, as typeset games have.
            | [0xe2, 0x80, 0x93, next @ ..]
            | [0xc3, 0x97, next @ ..] => next.trim_ascii_start(),
            [b'a'..=b'h' | b'A'..=b'H', ..] if is_lettered => after,
            marks => return Ok(!is_first && marks.iter().all(|mark| b"!?*()".contains(mark))),
        };
        is_first = false;
    }
}
