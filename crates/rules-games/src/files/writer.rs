//! Writing several games into one file.

#[cfg(feature = "backgammon")]
use backgammon_rules::mat;
use rules_core::{AnyGame, ExportError};

use super::FileFormat;
use crate::Games;

/// A game in the format of a file, ready for a [`Writer`], which has an example.
#[derive(Debug)]
pub struct Converted {
    pub(super) form: Form,
    pub(super) warnings: Vec<String>,
}

#[derive(Debug)]
pub(super) enum Form {
    Text(String),
    /// Its text depends on the games before it, since those of a match share one header.
    #[cfg(feature = "backgammon")]
    Match(Vec<mat::Record>),
}

impl Converted {
    pub(super) const fn text(text: String) -> Self {
        Self { form: Form::Text(text), warnings: Vec::new() }
    }

    /// What the format cannot say of the game, or other programs will read differently.
    ///
    /// ```
    /// use rules_games::rules_core::{Dice, Settings, Start};
    /// use rules_games::{FileFormat, Games};
    ///
    /// let games = Games::all();
    /// let settings = Settings::default().with_time_control("delay 600 12".parse()?);
    /// let game = games.open(&Start::new("backgammon"), settings, &mut Dice::new(1))?;
    /// let converted = games.convert(&*game, FileFormat::MatchText)?;
    /// assert_eq!(converted.warnings(), ["match text has no clocks"]);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn warnings(&self) -> &[String] {
        &self.warnings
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
        match game.form {
            Form::Text(text) => Ok(text),
            #[cfg(feature = "backgammon")]
            Form::Match(records) => {
                let writer = self.matches.get_or_insert_with(|| mat::Writer::new(Vec::new()));
                for record in &records {
                    writer.write(record).map_err(ExportError::new)?;
                }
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
            let warnings = rules_core::Hosted::export_warnings(game);
            return Ok(Converted { form: Form::Match(mat::Record::of_match(game)), warnings });
        }
        let text = match format {
            FileFormat::Saves => {
                serde_json::to_string(&game.save()).map_err(ExportError::new)? + "\n"
            }
            FileFormat::Epd | FileFormat::Positions if game.plies() > 0 => {
                return Err(ExportError::new(format!("{format} holds positions, not games")));
            }
            FileFormat::Epd | FileFormat::Positions => game.position() + "\n",
            _ => {
                let file = self.export(game)?;
                return Ok(Converted { form: Form::Text(file.text), warnings: file.warnings });
            }
        };
        Ok(Converted::text(text))
    }
}
