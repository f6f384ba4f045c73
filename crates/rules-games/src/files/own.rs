//! The format that `Hosted` gives a user's own game.

use std::io::{self, Read};

use rules_core::Player;

use super::found::Reading;
use super::{FileFormat, Input, Remark, Report, Source};
use crate::{Error, Games};

const MAX_BYTES: u64 = 64 << 20;

/// Whether the first game is valid, or has a valid move.
pub(super) fn fits(games: &Games, format: FileFormat, sample: &str) -> bool {
    let FileFormat::Own { game, .. } = format else { return false };
    match games.import(game, sample.as_bytes()).ok().and_then(|mut found| found.next()) {
        Some(Ok(_)) => true,
        Some(Err(error)) => error.plies().is_some_and(|plies| plies > 0),
        None => false,
    }
}

pub(super) fn read<'a>(games: &Games, game: &str, input: Input<'_>) -> Result<Source<'a>, Error> {
    let mut file = Vec::new();
    input.take(MAX_BYTES + 1).read_to_end(&mut file)?;
    if file.len() as u64 > MAX_BYTES {
        let why = format!("a file of {game} may be at most {} MiB", MAX_BYTES >> 20);
        return Err(io::Error::other(why).into());
    }
    let mut readings = Vec::new();
    for imported in games.import(game, &file).into_iter().flatten() {
        readings.push(match imported {
            Ok(mut imported) => {
                let players = Player::all(imported.game.player_count());
                let mut named = players.zip(&imported.names).filter(|(_, name)| !name.is_empty());
                if let Err(why) =
                    named.try_for_each(|(who, name)| imported.game.set_name(who, name))
                {
                    imported.warnings.push(why.to_string());
                }
                let mut reading = Reading::of(imported.game);
                reading.report.names = imported.names;
                reading.report.warnings =
                    imported.warnings.iter().map(|warning| Remark::new(0, warning)).collect();
                reading
            }
            Err(error) => Reading::faulty(Report {
                plies: error.plies().unwrap_or(0),
                ..Report::fault(0, error)
            }),
        });
    }
    Ok(Box::new(readings.into_iter().map(Reading::found)))
}
