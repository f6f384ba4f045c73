//! One game of a file, before its moves are read.

use alloc::borrow::Cow;

use super::lexer::tag::{Form, TagSpan};
use super::outline::Outline;
use super::visitor::Builder;
use super::{Checked, ReadError, Text, Visitor, pass};
use crate::{Format, Record, Tags};

/// One game of a file, with its tags found but its moves unread.
///
/// Choosing games by their tags is many times faster than checking them all. A game that is made
/// [owned](Self::into_owned) can be checked on another thread, with the same results, numbers and
/// lines as the reader would give.
///
/// ```
/// use chess_rules::pgn::{Pgn, Reader};
///
/// let file = "[White \"Ann\"]\n1. e4 *\n\n[White \"Bob\"]\n1. d4 d5 *\n";
/// let mut reader = Reader::new(file.as_bytes());
/// let mut chosen = Vec::new();
/// while let Some(game) = reader.raw_game() {
///     let game = game?;
///     if game.tag("White").is_some_and(|name| name.decode() == "Bob") {
///         chosen.push(game.into_owned());
///     }
/// }
///
/// let game = chosen.remove(0);
/// assert_eq!((game.number(), game.line(), game.offset()), (2, 4, 23));
/// assert_eq!(game.bytes(), &file.as_bytes()[23..]);
/// assert_eq!(game.tags().map(|(name, _)| name).collect::<Vec<_>>(), ["White"]);
/// assert_eq!(game.read(&Pgn::default())?.main_line().count(), 2);
///
/// let worker = std::thread::spawn(move || game.visit(&Pgn::default(), &mut ()));
/// assert_eq!(worker.join().unwrap()?.plies, 2);
/// # Ok::<(), chess_rules::pgn::ReadError>(())
/// ```
#[derive(Clone, Debug)]
pub struct RawGame<'a> {
    pub(super) bytes: Cow<'a, [u8]>,
    pub(super) outline: Cow<'a, Outline>,
    pub(super) number: u64,
    pub(super) offset: u64,
    pub(super) line: u64,
    /// Where the first word with a guessed encoding is, and the guess.
    pub(super) guess: Option<(usize, &'static str)>,
}

impl RawGame<'_> {
    /// Which game of the input it is, from 1.
    pub const fn number(&self) -> u64 {
        self.number
    }

    /// The line on which it starts, from 1.
    pub const fn line(&self) -> u64 {
        self.line
    }

    /// The byte of the input at which it starts. A new reader that starts there reads this game
    /// first. Input in UTF-16 is counted as the UTF-8 that it becomes, and cannot be sought in.
    pub const fn offset(&self) -> u64 {
        self.offset
    }

    /// Its text in UTF-8, up to the start of the next game.
    pub fn bytes(&self) -> &[u8] {
        &self.bytes
    }

    /// The value of the last tag with this name, whatever its case.
    #[inline]
    pub fn tag(&self, name: &str) -> Option<Text<'_>> {
        let is_named = |tag: &&TagSpan| tag.is_named(&self.bytes, name.as_bytes());
        let tag = readable_tags(&self.outline).rfind(is_named)?;
        Some(Text::value(&self.bytes[tag.value.clone()]))
    }

    /// Each tag's name and value, in the order of the file. Malformed tags are left out, and are a
    /// fault when the game is read.
    pub fn tags(&self) -> impl Iterator<Item = (&str, Text<'_>)> {
        readable_tags(&self.outline).map(|tag| name_and_value(&self.bytes, tag))
    }

    /// A copy that does not borrow from the reader.
    pub fn into_owned(self) -> RawGame<'static> {
        RawGame {
            bytes: Cow::Owned(self.bytes.into_owned()),
            outline: Cow::Owned(self.outline.into_owned()),
            ..self
        }
    }

    /// Checks the game while showing its parts to `visitor`, which may be `&mut ()`.
    ///
    /// # Errors
    ///
    /// The game's first fault.
    pub fn visit<F: Format>(
        &self,
        format: &F,
        visitor: &mut impl Visitor<F::Position>,
    ) -> Checked<F> {
        pass::run(self, format, visitor)
    }

    /// Checks the game and builds its tree.
    ///
    /// # Errors
    ///
    /// The game's first fault.
    pub fn read<F: Format>(&self, format: &F) -> Result<Record<F::Position>, ReadError<F::Error>> {
        let mut builder = Builder::new();
        let summary = self.visit(format, &mut builder)?;
        let mut record = builder.record;
        record.score = summary.score;
        record.warnings = summary.warnings;
        Ok(record)
    }
}

#[inline]
fn readable_tags(outline: &Outline) -> impl DoubleEndedIterator<Item = &TagSpan> {
    outline.tags.iter().filter(|tag| tag.form != Form::Malformed)
}

#[inline]
pub(super) fn name_and_value<'a>(game: &'a [u8], tag: &TagSpan) -> (&'a str, Text<'a>) {
    let name = str::from_utf8(&game[tag.name.clone()]).unwrap_or_default();
    (name, Text::value(&game[tag.value.clone()]))
}

pub(super) fn decode_tags(game: &[u8], outline: &Outline) -> Tags {
    let mut tags = Tags::default();
    for tag in readable_tags(outline) {
        let (name, value) = name_and_value(game, tag);
        tags.push(name, value.decode().into());
    }
    tags
}
