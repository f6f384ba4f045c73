//! Writing several games into one file.

#[cfg(feature = "backgammon")]
use backgammon_rules::mat;
use rules_core::{AnyGame, ExportError};

use super::FileFormat;
use crate::Games;

/// A game in the format of a file, ready for a [`Writer`], which has an example.
#[derive(Debug)]
pub struct Converted(pub(super) Form);

#[derive(Debug)]
pub(super) enum Form {
    Text(String),
    /// Its text depends on the games before it, since those of a match share one header.
    #[cfg(feature = "backgammon")]
    Match(Box<mat::Record>),
}

impl Converted {
    pub(super) const fn text(text: String) -> Self {
        Self(Form::Text(text))
    }
}

/// Gives the text that each game adds to one file.
///
/// ```
/// use rules_games::{FileFormat, Games, ReadOptions, Writer};
///
/// let games = Games::all();
/// let mut writer = Writer::default();
/// let mut saves = String::new();
/// for found in games.read("1. e4 *\n\n1. d4 *".as_bytes(), &ReadOptions::default())? {
///     let (_report, converted) = found.convert(FileFormat::Saves);
///     saves += &writer.write(converted?)?;
/// }
///
/// let second = games.read(saves.as_bytes(), &ReadOptions::default())?.nth(1).unwrap().open()?;
/// let pgn = Writer::default().write(games.convert(&*second.game, FileFormat::Pgn)?)?;
/// assert!(pgn.contains("1. d4 *"));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Debug, Default)]
#[non_exhaustive]
pub struct Writer {
    #[cfg(feature = "backgammon")]
    matches: Option<mat::Writer<Vec<u8>>>,
}

impl Writer {
    /// The text of the next game.
    ///
    /// # Errors
    ///
    /// If the format cannot hold it.
    pub fn write(&mut self, game: Converted) -> Result<String, ExportError> {
        match game.0 {
            Form::Text(text) => Ok(text),
            #[cfg(feature = "backgammon")]
            Form::Match(record) => {
                let writer = self.matches.get_or_insert_with(|| mat::Writer::new(Vec::new()));
                writer.write(&record).map_err(ExportError::new)?;
                String::from_utf8(std::mem::take(writer.get_mut())).map_err(ExportError::new)
            }
        }
    }
}

impl Games {
    /// `game` in `format`, for a [`Writer`], which has an example.
    ///
    /// # Errors
    ///
    /// If the format cannot hold it.
    pub fn convert(
        &self,
        game: &dyn AnyGame,
        format: FileFormat,
    ) -> Result<Converted, ExportError> {
        if !self.holds(format, game.name()) {
            return Err(ExportError::new(format!(
                "{format} cannot hold a game of {}",
                game.name()
            )));
        }
        #[cfg(feature = "backgammon")]
        if let (FileFormat::MatchText, Some(game)) = (format, game.downcast_ref()) {
            return Ok(Converted(Form::Match(Box::new(mat::Record::from(game)))));
        }
        let text = match format {
            FileFormat::Saves => {
                serde_json::to_string(&game.save()).map_err(ExportError::new)? + "\n"
            }
            FileFormat::Epd | FileFormat::Positions if game.plies() > 0 => {
                return Err(ExportError::new(format!("{format} holds positions, not games")));
            }
            FileFormat::Epd | FileFormat::Positions => game.position() + "\n",
            _ => self.export(game)?.text,
        };
        Ok(Converted::text(text))
    }
}
