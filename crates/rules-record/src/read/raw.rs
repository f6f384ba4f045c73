//! One game of a file, before its moves are read.

use alloc::borrow::Cow;
use alloc::string::String;
use alloc::vec::Vec;
use core::cell::Cell;

use super::lexer::tag::{Form, TagSpan};
use super::lexer::{Lexer, Token};
use super::outline::Outline;
use super::visitor::Builder;
use super::{Checked, ReadError, Text, Visitor, pass};
use crate::write::Copyist;
use crate::{Dialect, Format, Record, Tags};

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
    pub(super) dialect: Dialect,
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

    /// Every comment, in the order of the file. It needs no position, so it serves a game whose
    /// start or moves are refused, such as a lesson's diagram without kings.
    ///
    /// ```
    /// let file = "[FEN \"8/8/8/3R4/8/8/8/8 w - - 0 1\"] {The rook} 1. Rd8 {goes straight} *";
    /// let mut reader = chess_rules::pgn::Reader::new(file.as_bytes());
    /// let game = reader.raw_game().unwrap()?;
    /// assert_eq!(game.comments()[1].decode(), "goes straight");
    /// # Ok::<(), chess_rules::pgn::ReadError>(())
    /// ```
    pub fn comments(&self) -> Vec<Text<'_>> {
        let reach = Cell::new(0);
        let mut lexer = Lexer::new(&self.bytes, self.dialect, &reach);
        let mut comments = Vec::new();
        loop {
            match lexer.next() {
                Token::End => return comments,
                Token::Comment { inside, .. } => comments.push(Text::comment(&self.bytes[inside])),
                _ => {}
            }
        }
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
        pass::run(self, format, visitor, None)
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

    /// The tree of all that can be read, and the first fault if there is one.
    ///
    /// A refused move in a variation ends only that variation. Any other fault ends the reading. If
    /// the start is refused, the record has only the tags.
    ///
    /// ```
    /// use chess_rules::pgn::{self, Pgn, Reader};
    ///
    /// let mut reader = Reader::new("1. e4 (1. d4 Ke7 2. c4) e5 1-0".as_bytes());
    /// let (record, fault) = reader.raw_game().unwrap()?.read_partly(&Pgn::default());
    /// assert_eq!(fault.unwrap().token(), "Ke7");
    /// assert!(pgn::write(&record).contains("1. e4 (1. d4) 1... e5 1-0"));
    /// # Ok::<(), pgn::ReadError>(())
    /// ```
    pub fn read_partly<F: Format>(
        &self,
        format: &F,
    ) -> (Record<F::Position>, Option<ReadError<F::Error>>) {
        let mut builder = Builder::new();
        let mut fault = None;
        match pass::run(self, format, &mut builder, Some(&mut fault)) {
            Ok(summary) => {
                builder.record.score = summary.score;
                builder.record.warnings = summary.warnings;
            }
            Err(error) => fault = fault.or(Some(error)),
        }
        (builder.record, fault)
    }

    /// Checks the game as `format` reads it, and gives it as `export` writes it. It builds no tree,
    /// so it takes no more memory than the text.
    ///
    /// ```
    /// use chess_rules::Language;
    /// use chess_rules::pgn::{Pgn, Reader};
    ///
    /// let german = Pgn::default().with_language(Language::German);
    /// let mut reader = Reader::with_format("1.Sf3! *".as_bytes(), german);
    /// let text = reader.raw_game().unwrap()?.rewrite(&german, &Pgn::default())?;
    /// assert!(text.ends_with("1. Nf3 $1 *\n\n"));
    /// # Ok::<(), chess_rules::pgn::ReadError>(())
    /// ```
    ///
    /// # Errors
    ///
    /// The game's first fault.
    pub fn rewrite<F: Format>(
        &self,
        format: &F,
        export: &impl Format<Position = F::Position>,
    ) -> Result<String, ReadError<F::Error>> {
        let mut copyist = Copyist::new(export);
        let summary = self.visit(format, &mut copyist)?;
        Ok(copyist.finish(summary.score))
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
