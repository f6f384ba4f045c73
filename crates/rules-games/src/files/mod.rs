//! Opening whatever a person brings: a file of any format, or a pasted position.

#[cfg(feature = "compression")]
mod compressed;
#[cfg(feature = "chess")]
mod epd;
mod format;
mod found;
#[cfg(feature = "backgammon")]
mod match_text;
mod own;
mod part;
#[cfg(any(feature = "checkers", feature = "draughts"))]
mod pdn;
#[cfg(feature = "chess")]
mod pgn;
mod positions;
#[cfg(any(feature = "checkers", feature = "chess", feature = "draughts"))]
mod records;
mod report;
mod saves;
mod writer;

use std::fmt;
use std::io::{self, Cursor, Read};
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

use rules_core::input::{Encoding, TextReader};

pub use self::format::FileFormat;
pub use self::found::Found;
use self::found::Unread;
pub use self::report::{Remark, Report};
pub use self::writer::{Converted, Writer};
use crate::{Error, Games};

/// How much of the input is looked at to tell its format.
const SAMPLE: u64 = 1 << 14;

/// What is known of a file besides its bytes.
///
/// ```
/// use rules_games::{Games, ReadOptions};
///
/// let mut options = ReadOptions::default();
/// options.file_name = "partien.pgn".into();
/// options.language = Some("de".into());
///
/// let games = Games::all();
/// let first = games.read("1. Sf3 *".as_bytes(), &options)?.next().unwrap();
/// assert_eq!(first.open()?.game.history(), ["Nf3"]);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct ReadOptions {
    /// The file's name, for its extension.
    pub file_name: String,
    /// The file's encoding, in place of a guess.
    pub encoding: Option<Encoding>,
    /// The game that a position's text is tried as first.
    pub likely_game: Option<String>,
    /// PGN: the language of the piece letters, such as `de`.
    pub language: Option<String>,
    /// PGN and PDN: the variant of games that name none.
    pub variant: Option<String>,
    /// PGN: whether a game that has neither an `ECO` nor an `Opening` tag is given both, for its copy.
    #[cfg(feature = "openings")]
    pub adds_opening_tags: bool,
    /// PGN and PDN: only games with all these tags and values are given.
    pub tags: Vec<(String, String)>,
}

impl ReadOptions {
    fn decoded<'a>(&self, input: Input<'a>) -> Input<'a> {
        match self.encoding {
            Some(encoding) => Box::new(TextReader::with_encoding(input, encoding)),
            None => input,
        }
    }

    fn check(&self, format: FileFormat) -> Result<(), Error> {
        let has_tags = matches!(format, FileFormat::Pgn | FileFormat::Pdn);
        #[cfg(feature = "openings")]
        if self.adds_opening_tags && format != FileFormat::Pgn {
            let reason = "only PGN has these tags".into();
            return Err(Error::ReadOption { option: "adds_opening_tags", reason });
        }
        let (option, formats) = if self.language.is_some() && format != FileFormat::Pgn {
            ("language", "PGN")
        } else if self.variant.is_some() && !has_tags {
            ("variant", "PGN and PDN")
        } else if !self.tags.is_empty() && !has_tags {
            ("tags", "PGN and PDN")
        } else {
            return Ok(());
        };
        let reason = format!("it is for {formats}, but the file is {format}");
        Err(Error::ReadOption { option, reason })
    }
}

/// The games of a file. `None` stands for one that the options pass over.
type Source<'a> = Box<dyn Iterator<Item = Option<Box<dyn Unread + 'a>>> + Send + 'a>;

type Input<'a> = Box<dyn Read + Send + 'a>;

/// The games of a file, in order. [`Games::read`] has an example.
pub struct Reader<'a> {
    games: &'a Games,
    format: FileFormat,
    source: Source<'a>,
    seen: u64,
    passed_over: u64,
    has_failed: Arc<AtomicBool>,
}

/// An input that remembers an error, which the readers report only as the fault of a game.
struct Watched<'a> {
    input: Input<'a>,
    has_failed: Arc<AtomicBool>,
}

impl Read for Watched<'_> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let read = self.input.read(buffer);
        if read.as_ref().is_err_and(|error| error.kind() != io::ErrorKind::Interrupted) {
            self.has_failed.store(true, Ordering::Relaxed);
        }
        read
    }
}

impl Reader<'_> {
    /// The file's format.
    pub const fn format(&self) -> FileFormat {
        self.format
    }

    /// How many games so far lacked the [`tags`](ReadOptions::tags) that were asked for.
    pub const fn passed_over(&self) -> u64 {
        self.passed_over
    }

    /// Whether the input broke off, as a compressed file that is cut short does. The games after that
    /// point are missing.
    pub fn is_cut_short(&self) -> bool {
        self.has_failed.load(Ordering::Relaxed)
    }
}

impl<'a> Iterator for Reader<'a> {
    type Item = Found<'a>;

    fn next(&mut self) -> Option<Found<'a>> {
        loop {
            let unread = self.source.next()?;
            self.seen += 1;
            match unread {
                Some(unread) => {
                    return Some(Found { games: self.games, number: self.seen, unread });
                }
                None => self.passed_over += 1,
            }
        }
    }
}

impl fmt::Debug for Reader<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Reader").field("format", &self.format).finish_non_exhaustive()
    }
}

/// Files.
impl Games {
    /// Finds the games of a file or a pasted text, whatever its format and encoding.
    ///
    /// ```
    /// use rules_games::{FileFormat, Games, ReadOptions};
    ///
    /// let mut options = ReadOptions::default();
    /// options.tags.push(("White".into(), "Bob".into()));
    ///
    /// let games = Games::all();
    /// let file = "[White \"Ann\"]\n1. e4 *\n\n[White \"Bob\"]\n1. d4 *";
    /// let mut reader = games.read(file.as_bytes(), &options)?;
    /// assert_eq!(reader.next().unwrap().open()?.game.history(), ["d4"]);
    /// assert_eq!((reader.format(), reader.passed_over()), (FileFormat::Pgn, 1));
    /// assert!(reader.next().is_none() && !reader.is_cut_short());
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    ///
    /// If the start of the input cannot be read, is empty or is in no known format, or if an option
    /// does not fit. What goes wrong later is the fault of a game.
    pub fn read<'a>(
        &'a self,
        input: impl Read + Send + 'a,
        options: &ReadOptions,
    ) -> Result<Reader<'a>, Error> {
        self.read_boxed(Box::new(input), options)
    }

    fn read_boxed<'a>(
        &'a self,
        input: Input<'a>,
        options: &ReadOptions,
    ) -> Result<Reader<'a>, Error> {
        #[cfg(feature = "compression")]
        let input = compressed::decompressed(input)?;
        let mut input = options.decoded(input);
        let mut head = Vec::new();
        input.by_ref().take(SAMPLE).read_to_end(&mut head)?;
        if !matches!(self.format_of(&options.file_name), Some(FileFormat::Own { .. })) {
            format::refuse_foreign(&head, &options.file_name)?;
        }
        let format = self.detect(&sample(&head)?, options)?;
        self.reader(format, Box::new(Cursor::new(head).chain(input)), options)
    }

    fn reader<'a>(
        &'a self,
        format: FileFormat,
        input: Input<'a>,
        options: &ReadOptions,
    ) -> Result<Reader<'a>, Error> {
        options.check(format)?;
        let has_failed = Arc::default();
        let input = Watched { input, has_failed: Arc::clone(&has_failed) };
        let source = self.source(format, Box::new(input), options)?;
        Ok(Reader { games: self, format, source, seen: 0, passed_over: 0, has_failed })
    }

    fn source<'a>(
        &'a self,
        format: FileFormat,
        input: Input<'a>,
        options: &ReadOptions,
    ) -> Result<Source<'a>, Error> {
        match format {
            FileFormat::Saves => Ok(saves::read(self, input)),
            FileFormat::Positions => Ok(positions::read(self, input, options)),
            FileFormat::Own { game, .. } => own::read(self, game, input),
            #[cfg(feature = "chess")]
            FileFormat::Pgn => pgn::read(input, options),
            #[cfg(feature = "chess")]
            FileFormat::Epd => Ok(epd::read(input)),
            #[cfg(any(feature = "checkers", feature = "draughts"))]
            FileFormat::Pdn => pdn::read(input, options),
            #[cfg(feature = "backgammon")]
            FileFormat::MatchText => Ok(match_text::read(input)),
            #[allow(unreachable_patterns, reason = "for a build without some game")]
            _ => Err(Error::UnknownFormat(format!("this build cannot read {format}"))),
        }
    }
}

/// The start of a file as text. It may end in the middle of a character.
fn sample(head: &[u8]) -> Result<String, Error> {
    let is_whole = (head.len() as u64) < SAMPLE;
    let mut bytes = Vec::new();
    if let Err(error) = TextReader::new(head).read_to_end(&mut bytes)
        && bytes.is_empty()
    {
        return Err(error.into());
    }
    if is_whole && bytes.trim_ascii().is_empty() {
        return Err(Error::Empty);
    }
    Ok(String::from_utf8_lossy(&bytes).into_owned())
}
