//! Opening a file or a pasted text: a save, a position, or games in one of the games' own formats.

use rules_core::support::excerpt;
use rules_core::{AnyGame, Imported, Player};
use rules_games::{ReadOptions, Reader};
use serde::Serialize;

use crate::limits::{MAX_GAMES, check_size};
use crate::{GAMES, Result};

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
            Ok(found) => Listing { text: summary(&found), is_faulty: false },
            Err(error) => Listing { text: error.to_string(), is_faulty: true },
        };
        let listings: Vec<_> = self.games()?.take(MAX_GAMES + 1).map(listing).collect();
        if listings.len() > MAX_GAMES {
            return Err(format!("the file has more than the limit of {MAX_GAMES} games").into());
        }
        Ok(listings)
    }

    pub(crate) fn game(self, index: usize) -> Result<Found> {
        Ok(self.games()?.nth(index).ok_or("the file has no such game")?.open()?)
    }

    fn games(self) -> Result<Reader<'a>> {
        check_size("the file", self.bytes)?;
        let mut options = ReadOptions::default();
        options.file_name = self.name.into();
        options.likely_game = Some(self.likely_game.into());
        Ok(GAMES.read(self.bytes, &options)?)
    }
}

fn summary(found: &Found) -> String {
    let game = &*found.game;
    let name = |player: Player| match found.names.get(player.index()) {
        Some(name) if !name.is_empty() => excerpt(name),
        _ => game.player_name(player),
    };
    let names: Vec<String> = Player::all(game.player_count()).map(name).collect();
    let result = match game.outcome().map(|outcome| outcome.winner()) {
        Some(Some(winner)) => format!("{} wins", name(winner)),
        Some(None) => "no winner".into(),
        None => "unfinished".into(),
    };
    let plies = if game.plies() == 1 { "1 ply".into() } else { format!("{} plies", game.plies()) };
    format!("{}: {result}, {plies}", names.join(" – "))
}
