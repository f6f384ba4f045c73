//! The formats of files, and telling which one a file has.

use std::fmt;

use super::{ReadOptions, positions, saves};
use crate::{Error, Games};

/// The extensions that follow a compressed file's own.
const COMPRESSED: [&str; 3] = [".gz", ".zst", ".zstd"];

/// A format of files. It prints as its name.
///
/// ```
/// use rules_games::{FileFormat, Games};
///
/// let games = Games::all();
/// let format = games.format_of("Hastings.PGN").unwrap();
/// assert_eq!((format, format.extensions()), (FileFormat::Pgn, vec!["pgn"]));
/// assert!(games.formats().contains(&format));
/// assert!(games.holds(format, "chess") && !games.holds(format, "ludo"));
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum FileFormat {
    /// Saved games of any kind, as JSON.
    Saves,
    /// The position text of any game, one on each line.
    Positions,
    /// Games of chess.
    Pgn,
    /// Positions of chess.
    Epd,
    /// Games of checkers and draughts.
    Pdn,
    /// Games of backgammon.
    MatchText,
    /// The format that [`Hosted`](rules_core::Hosted) gives a game of your own.
    #[non_exhaustive]
    Own {
        /// The game's name.
        game: &'static str,
        /// The extension of its files.
        extension: &'static str,
    },
}

impl FileFormat {
    /// The extensions of such files, in lower case and without the dot.
    pub fn extensions(self) -> Vec<&'static str> {
        match self {
            Self::Saves => vec!["json", "jsonl"],
            Self::Positions => vec![],
            Self::Pgn => vec!["pgn"],
            Self::Epd => vec!["epd", "fen"],
            Self::Pdn => vec!["pdn"],
            Self::MatchText => vec!["mat", "txt"],
            Self::Own { extension, .. } => vec![extension],
        }
    }
}

impl fmt::Display for FileFormat {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Saves => f.write_str("saved JSON"),
            Self::Positions => f.write_str("position text"),
            Self::Pgn => f.write_str("PGN"),
            Self::Epd => f.write_str("EPD"),
            Self::Pdn => f.write_str("PDN"),
            Self::MatchText => f.write_str("backgammon match text"),
            Self::Own { game, .. } => write!(f, "the format of {game}"),
        }
    }
}

/// Refuses the files that backgammon programs keep for themselves, with what to do instead.
pub(super) fn refuse_foreign(head: &[u8], file_name: &str) -> Result<(), Error> {
    let name = file_name.to_ascii_lowercase();
    let name = COMPRESSED.iter().find_map(|end| name.strip_suffix(end)).unwrap_or(&name);
    let is_sgf = head.trim_ascii_start().starts_with(b"(;")
        && head.windows("GM[6]".len()).any(|bytes| bytes == b"GM[6]");
    let (format, program) =
        if name.ends_with(".xg") || name.ends_with(".xgp") || head.starts_with(b"RGMH") {
            (".xg", "eXtreme Gammon")
        } else if name.ends_with(".sgf") || is_sgf {
            (".sgf", "GNU Backgammon")
        } else {
            return Ok(());
        };
    Err(Error::UnknownFormat(format!(
        "{format} files are not read: open it in {program}, and export it as match text (.mat)"
    )))
}

/// Formats. [`FileFormat`] has an example.
impl Games {
    /// The formats that these games are read from.
    pub fn formats(&self) -> Vec<FileFormat> {
        let mut formats = vec![FileFormat::Saves];
        for &(_, format) in &self.formats {
            if !formats.contains(&format) {
                formats.push(format);
            }
        }
        formats.push(FileFormat::Positions);
        formats
    }

    /// The format that the extension of a file's name stands for.
    pub fn format_of(&self, file_name: &str) -> Option<FileFormat> {
        let (_, extension) = file_name.rsplit_once('.')?;
        let extension = extension.to_ascii_lowercase();
        self.formats().into_iter().find(|format| format.extensions().contains(&&*extension))
    }

    /// Whether files of `format` are for the game of this name.
    pub fn holds(&self, format: FileFormat, game: &str) -> bool {
        matches!(format, FileFormat::Saves | FileFormat::Positions)
            || self.formats.iter().any(|&(name, own)| name == game && own == format)
    }

    pub(super) fn detect(&self, sample: &str, options: &ReadOptions) -> Result<FileFormat, Error> {
        let name = options.file_name.to_ascii_lowercase();
        let name = COMPRESSED.iter().find_map(|end| name.strip_suffix(end)).unwrap_or(&name);
        let by_content = || self.by_content(sample);
        // A `.txt` file may hold anything.
        let format = if name.ends_with(".txt") {
            by_content().or_else(|| self.format_of(name))
        } else {
            self.format_of(name).or_else(by_content)
        };
        format.ok_or_else(|| Error::UnknownFormat(self.why_unknown(sample, options)))
    }

    /// The strictest tests come first.
    fn by_content(&self, sample: &str) -> Option<FileFormat> {
        let fits = [
            (FileFormat::Saves, &saves::fits as &dyn Fn(&str) -> bool),
            #[cfg(feature = "chess")]
            (FileFormat::Epd, &super::epd::fits),
            (FileFormat::Positions, &|sample| positions::fits(self, sample)),
            #[cfg(feature = "backgammon")]
            (FileFormat::MatchText, &super::match_text::fits),
            #[cfg(any(feature = "checkers", feature = "draughts"))]
            (FileFormat::Pdn, &super::pdn::fits),
            #[cfg(feature = "chess")]
            (FileFormat::Pgn, &super::pgn::fits),
        ];
        let known = self.formats();
        let found = fits.iter().find(|(format, fits)| known.contains(format) && fits(sample));
        let own = || known.iter().copied().find(|&format| super::own::fits(self, format, sample));
        found.map(|&(format, _)| format).or_else(own)
    }

    /// One line is most likely a position with a mistake in it.
    fn why_unknown(&self, sample: &str, options: &ReadOptions) -> String {
        let mut known = Vec::new();
        for format in self.formats() {
            match &format.extensions()[..] {
                [] => known.push(format.to_string()),
                extensions => known.push(format!("{format} (.{})", extensions.join(", ."))),
            }
        }
        let why = format!("the format is not recognized; it must be one of {}", known.join(", "));
        let is_one_line = !sample.trim().contains(['\n', '\r']);
        match positions::parse(self, sample.trim(), options.likely_game.as_deref()) {
            Err(refusal) if is_one_line && options.likely_game.is_some() => refusal,
            _ => why,
        }
    }
}
