//! Opening a file or a pasted text: a save, a position, or games in one of the games' own formats.

use rules_core::{AnyGame, Dice, Imported, Player, Settings, Start};
use rules_games::{FileFormat, ReadOptions, Reader};
use serde::Serialize;

use crate::limits::{MAX_GAMES, check_size};
use crate::sitting::name_in;
use crate::{GAMES, Result, status};

pub(crate) type Found = Imported<Box<dyn AnyGame>>;

/// A file, or a pasted text.
#[derive(Clone, Copy, Debug)]
pub struct File<'a> {
    /// Its name, which is empty for a pasted text.
    pub name: &'a str,
    /// Its contents.
    pub bytes: &'a [u8],
    /// The game that it is taken for if it fits several, or none.
    pub likely_game: &'a str,
    /// That game's variant, for a file that names none. If it is empty, the moves decide.
    pub variant: &'a str,
}

/// A game as a file.
#[derive(Debug, Serialize)]
pub struct Download {
    /// The file's contents.
    pub text: String,
    /// What its format cannot say of the game.
    pub warnings: Vec<String>,
}

/// One game of a file, in the list that a person picks from.
#[derive(Debug, Serialize)]
pub(crate) struct Listing {
    text: String,
    is_faulty: bool,
}

impl<'a> File<'a> {
    pub(crate) fn list(self) -> Result<Vec<Listing>> {
        let listing = |found: rules_games::Found<'_>| match found.open() {
            Ok(found) => Listing { text: summary(&*found.game), is_faulty: false },
            Err(error) => Listing { text: error.to_string(), is_faulty: true },
        };
        let listings: Vec<_> = self.games()?.take(MAX_GAMES + 1).map(listing).collect();
        if listings.len() > MAX_GAMES {
            return Err(format!("the file has more than the limit of {MAX_GAMES} games").into());
        }
        Ok(listings)
    }

    /// The game with this index, and its whole match as a file if more of that follows.
    pub(crate) fn game(self, index: usize) -> Result<(Found, Option<String>)> {
        let mut games = self.games()?;
        let is_position = games.format() == FileFormat::Positions;
        let found = games.nth(index).ok_or("the file has no such game")?;
        if is_position && !self.variant.is_empty() {
            return Ok((self.position_in_variant(index)?, None));
        }
        let mut found = found.open()?;
        let mut last: Option<Box<dyn AnyGame>> = None;
        if found.game.match_score().is_some() {
            for later in games.map_while(|later| later.open().ok()) {
                if !follows(&*later.game, last.as_deref().unwrap_or(&*found.game)) {
                    break;
                }
                last = Some(later.game);
            }
        }
        let match_file = match last.map(|last| GAMES.export(&*last)) {
            Some(Ok(file)) => Some(file.text),
            Some(Err(why)) => {
                found.warnings.push(format!("the later games must be opened one by one: {why}"));
                None
            }
            None => None,
        };
        Ok((found, match_file))
    }

    fn position_in_variant(self, index: usize) -> Result<Found> {
        let text = String::from_utf8_lossy(self.bytes);
        let mut lines =
            text.trim_start_matches('\u{feff}').lines().filter(|it| !it.trim().is_empty());
        let line = lines.nth(index).ok_or("the file has no such position")?;
        let start =
            Start::new(self.likely_game).with_variant(self.variant).with_position(line.trim());
        let game = GAMES.open(&start, Settings::default(), &mut Dice::new(0))?;
        Ok(Imported::new(game, Vec::new(), &[""; 0]))
    }

    fn games(self) -> Result<Reader<'a>> {
        check_size("the file", self.bytes)?;
        let mut options = ReadOptions::default();
        options.file_name = self.name.into();
        options.likely_game = Some(self.likely_game.into());
        let games = GAMES.read(self.bytes, &options)?;
        // The other formats always name their variant.
        if self.variant.is_empty() || !matches!(games.format(), FileFormat::Pgn | FileFormat::Pdn) {
            return Ok(games);
        }
        options.variant = Some(self.variant.into());
        Ok(GAMES.read(self.bytes, &options)?)
    }
}

fn follows(game: &dyn AnyGame, previous: &dyn AnyGame) -> bool {
    let earlier = game.earlier_games();
    earlier.len() == previous.earlier_games().len() + 1
        && earlier.last().is_some_and(|last| last.history() == previous.history())
}

/// The game as a save if `extension` is `json`, and otherwise in the game's own format.
pub(crate) fn download(game: &dyn AnyGame, extension: &str) -> Result<Download> {
    if extension == "json" {
        let text = serde_json::to_string_pretty(&game.save())? + "\n";
        return Ok(Download { text, warnings: Vec::new() });
    }
    let mut game = game.clone_boxed();
    let is_named = game.tags().iter().any(|(tag, _)| tag == "ECO" || tag == "Opening");
    if let Some(opening) = GAMES.opening(&*game).filter(|_| !is_named) {
        game.set_tag("ECO", opening.eco)?;
        game.set_tag("Opening", opening.name)?;
    }
    let file = GAMES.export(&*game)?;
    Ok(Download { text: file.text, warnings: file.warnings })
}

fn summary(game: &dyn AnyGame) -> String {
    let names: Vec<String> = Player::all(game.player_count()).map(|it| name_in(game, it)).collect();
    let result = status::result(game).unwrap_or_else(|| "Unfinished".into());
    let plies = if game.plies() == 1 { "1 ply".into() } else { format!("{} plies", game.plies()) };
    format!("{}. {result}, {plies}", names.join(" – "))
}
