//! What differs between the games that are recorded this way.

use alloc::string::String;
use alloc::vec::Vec;
use core::error::Error;

use super::{Record, Tags, WarningKind};
use rules_core::Notation;

/// Which of the two grammars a file has.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Dialect {
    /// Portable Game Notation: `;` starts a comment, and so does `%` at the start of a line. The
    /// seven standard tags are always written, and the result ends the moves.
    Pgn,
    /// Portable Draughts Notation 3.0: `%` starts a comment anywhere, moves start with digits, and a
    /// setup may stand among them. Games are written with `*` between them and the result in a tag.
    Pdn,
}

/// How a file sees the two sides.
///
/// ```
/// use chess_rules::pgn::{Format, Pgn};
///
/// assert_eq!(Pgn::default().sides(), rules_record::Sides::Usual);
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Sides {
    /// As the rules do.
    #[default]
    Usual,
    /// The second player starts, and a result gives that player's points first.
    SecondStarts,
    /// The board is turned round and the colours are exchanged, so the tag `White` is Black's.
    Exchanged,
}

impl Sides {
    /// The name that a tag of such a file has in a usual one, and the other way round.
    ///
    /// ```
    /// assert_eq!(rules_record::Sides::Exchanged.tag_name("WhiteElo"), "BlackElo");
    /// ```
    #[inline(always)]
    pub fn tag_name(self, name: &str) -> &str {
        const PAIRS: [[&str; 2]; 4] = [
            ["White", "Black"],
            ["WhiteElo", "BlackElo"],
            ["WhiteRating", "BlackRating"],
            ["WhiteTitle", "BlackTitle"],
        ];
        if self != Self::Exchanged {
            return name;
        }
        match PAIRS.iter().find(|pair| pair.contains(&name)) {
            Some(&[white, black]) if name == white => black,
            Some(&[white, _]) => white,
            None => name,
        }
    }
}

/// A game's part in reading and writing [`Record`]s.
pub trait Format {
    /// The game's position. Its default is where a game without tags starts.
    type Position: Notation + Default;
    /// Why a start, a move or a setup is refused.
    type Error: Error + Send + Sync + 'static;

    /// The grammar of the files.
    const DIALECT: Dialect;
    /// The tags that decide the start position.
    const START_TAGS: &'static [&'static str];

    /// The start position that these tags give.
    ///
    /// # Errors
    ///
    /// If they name an unknown variant or a position that is refused.
    fn read_start(&self, tags: &Tags) -> Result<Self::Position, Self::Error>;

    /// The start that the tags most likely mean, when [`read_start`](Self::read_start) refuses
    /// them, and what had to be repaired. With `None` the refusal stands.
    ///
    /// ```
    /// use chess_rules::pgn::{Format, Pgn, Tags, WarningKind};
    ///
    /// let mut tags = Tags::default();
    /// tags.set("FEN", "4k3/8/8/8/8/8/8/4K3 w KQkq - 0 1")?;
    /// let (start, warning) = Pgn::default().repair_start(&tags).unwrap();
    /// assert_eq!(start.to_string(), "4k3/8/8/8/8/8/8/4K3 w - - 0 1");
    /// assert_eq!(warning, WarningKind::StaleRights);
    /// # Ok::<(), rules_record::InvalidTagName>(())
    /// ```
    fn repair_start(&self, _tags: &Tags) -> Option<(Self::Position, WarningKind)> {
        None
    }

    /// Adds to `tags` those that give `start`. It holds none of the [`START_TAGS`](Self::START_TAGS).
    fn write_start(&self, start: &Self::Position, tags: &mut Tags);

    /// Reads a legal move from a word of the file, which is in UTF-8.
    ///
    /// # Errors
    ///
    /// If the word is not a legal move.
    fn read_move(
        &self,
        position: &Self::Position,
        word: &[u8],
    ) -> Result<<Self::Position as rules_core::GameState>::Move, Self::Error>;

    /// The legal moves that a word may mean, when [`read_move`](Self::read_move) refuses it: in PDN,
    /// the captures that pass over its squares. The reader takes the one that the next moves fit.
    ///
    /// ```
    /// use draughts_rules::pdn::{Format, Pdn};
    ///
    /// let position = "W:WK47:B14,19,29,31,42".parse()?;
    /// assert_eq!(Pdn::default().readings(&position, b"47x36").len(), 2);
    /// # Ok::<(), draughts_rules::ParsePositionError>(())
    /// ```
    fn readings(
        &self,
        _position: &Self::Position,
        _word: &[u8],
    ) -> Vec<<Self::Position as rules_core::GameState>::Move> {
        Vec::new()
    }

    /// The format for one game of PDN, if its tags show that it sees the sides otherwise than usual.
    ///
    /// ```
    /// use draughts_rules::pdn::{Format, Pdn, Reader, Sides};
    ///
    /// let mut reader = Reader::new("[GameType \"23,W,8,8,A0,0\"] 1. c3-d4 *".as_bytes());
    /// let game = reader.raw_game().unwrap()?;
    /// assert_eq!(Pdn::default().for_game(&game).unwrap().sides(), Sides::SecondStarts);
    /// # Ok::<(), draughts_rules::pdn::ReadError>(())
    /// ```
    #[cfg(feature = "std")]
    fn for_game(&self, _game: &crate::RawGame<'_>) -> Option<Self>
    where
        Self: Sized,
    {
        None
    }

    /// How the files see the two sides. [`Sides`] has an example.
    fn sides(&self) -> Sides {
        Sides::Usual
    }

    /// A legal move as a word of the file.
    fn write_move(
        &self,
        position: &Self::Position,
        mv: <Self::Position as rules_core::GameState>::Move,
    ) -> String {
        position.move_text(mv)
    }

    /// The position after a null move, which only hands over the turn.
    ///
    /// # Errors
    ///
    /// If the game does not allow one here.
    fn play_null(&self, position: &Self::Position) -> Result<Self::Position, Self::Error>;

    /// The position that a setup among the moves puts in place of `position`.
    ///
    /// # Errors
    ///
    /// If `fen` is refused.
    fn read_setup(
        &self,
        _position: &Self::Position,
        fen: &str,
    ) -> Result<Self::Position, Self::Error> {
        let mut tags = Tags::default();
        tags.push("FEN", fen.into());
        self.read_start(&tags)
    }

    /// The text of a setup among the moves.
    fn write_setup(&self, position: &Self::Position) -> String {
        alloc::format!("{position}")
    }

    /// Whether a win from `start` is written `2-0` and a draw `1-1`, as in international draughts.
    fn counts_two_points(&self, _start: &Self::Position) -> bool {
        false
    }

    /// The number of the first move from `start`.
    fn first_move_number(&self, start: &Self::Position) -> u32 {
        start.first_move_number()
    }

    /// The game as text in export format, ending in an empty line so that games can be joined.
    ///
    /// No tag or comment can turn into anything else: a tag's line breaks become spaces, and a
    /// comment that holds a brace is written on a `%` line.
    fn write(&self, record: &Record<Self::Position>) -> String {
        super::write::write(self, record)
    }
}
