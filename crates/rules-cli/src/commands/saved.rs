//! The files that `rules play` saves and resumes.

use std::path::Path;

use rules_core::AnyGame;
use rules_games::{FileFormat, Games, ReadOptions, Writer};

use crate::failure::{Context, Result};
use crate::files;
use crate::replacement::Replacement;

/// The one game of the file, which must be of the game with this name.
pub(super) fn load(games: &Games, path: &Path, game: &str) -> Result<Box<dyn AnyGame>> {
    let name = files::name(path);
    let mut options = ReadOptions::default();
    options.file_name.clone_from(&name);
    options.likely_game = Some(game.into());
    let mut reader = games.read(files::open(path)?, &options).at(&name)?;
    let first = reader.next().ok_or("the file holds no game").at(&name)?.open().at(&name)?;
    if reader.next().is_some() {
        return Err("only a file of one game can be resumed").at(name);
    }
    if first.game.name() != game {
        return Err(format!("this is a game of {}, not of {game}", first.game.name())).at(name);
    }
    for warning in &first.warnings {
        crate::failure::tell(format_args!("{name}: warning: {warning}"));
    }
    Ok(first.game)
}

/// Writes the format that the extension asks for, and JSON if it asks for none.
pub(super) fn save(games: &Games, game: &dyn AnyGame, path: &Path) -> Result<()> {
    let name = files::name(path);
    let extension = path.extension().unwrap_or_default().to_string_lossy().to_ascii_lowercase();
    let format = games.format_of(&name).filter(|_| extension != "txt");
    let text = match (&*extension, format) {
        ("gz" | "zst" | "zstd", _) => return Err("saves are not compressed").at(name),
        ("json", _) | (_, None) => serde_json::to_string_pretty(&game.save()).at(&name)? + "\n",
        (_, Some(FileFormat::Epd)) => return Err("EPD holds positions, not games").at(name),
        (_, Some(format)) => {
            let converted = games.convert(game, format).at(&name)?;
            for warning in converted.warnings() {
                crate::failure::tell(format_args!("{name}: warning: {warning}"));
            }
            Writer::default().write(converted).at(&name)?
        }
    };
    let mut file = Replacement::new(path)?;
    file.write(&text)?;
    file.finish()
}
