//! Saved games: JSON files with one game or several.

use std::any::Any;
use std::io::Read;
use std::path::Path;

use rules_core::{AnyGame, Game, Notation};

use crate::failure::{Context, Failure, Result};
use crate::files::{self, Replacement};
use crate::formats::saves::{Entry, Saves};
use crate::formats::{FileFormat, Replay, Report, json_line};
use crate::games::{CliGame, Exporter, Kind, Task, registry};

pub(super) const FORMAT: FileFormat = FileFormat {
    name: "saved JSON",
    game: None,
    extensions: &["json", "jsonl"],
    recognize: |sample| {
        let first = sample.trim_start().trim_start_matches('[').trim_start();
        first.strip_prefix('{').is_some_and(|rest| rest.trim_start().starts_with('"'))
    },
    has_tags: false,
    replay,
};

fn replay(input: &mut dyn Read, replay: &mut Replay<'_>) -> Result<()> {
    let registry = registry();
    let mut exporter = None;
    for Entry { line, saved } in Saves::new(input) {
        let game = saved.and_then(|saved| registry.load(&saved).map_err(|why| why.to_string()));
        replay.report(match game {
            Ok(game) => report(&*game, replay.options.output, &mut exporter)?,
            Err(why) => Report::fault(line, why),
        })?;
    }
    Ok(())
}

fn report(
    game: &dyn AnyGame,
    output: Option<FileFormat>,
    exporter: &mut Option<Box<dyn Any>>,
) -> Result<Report> {
    let copy = match output {
        None => None,
        Some(FileFormat { game: None, .. }) => Some(json_line(&game.save())),
        Some(format) => {
            let is_own =
                |kind: &Kind| kind.facts().formats.iter().any(|own| own.name == format.name);
            let kind = Kind::named(game.name()).filter(is_own);
            let why = || format!("{} cannot hold a game of {}", format.name, game.name());
            kind.ok_or_else(|| Failure::Usage(why()))?.run(Export { game, exporter })
        }
    };
    let outcome = game.outcome();
    let winner = outcome.as_ref().and_then(|outcome| outcome.winner()).map(|winner| winner.index());
    let points = outcome.as_ref().map(|outcome| outcome.points());
    Ok(Report {
        plies: game.plies() as u64,
        position: Some(game.position()),
        ranks: outcome.map(|outcome| outcome.ranks().to_vec()),
        extra: vec![("winner", winner.into()), ("points", points.into())],
        copy,
        ..Report::default()
    })
}

/// Writes a game in its own format.
struct Export<'a> {
    game: &'a dyn AnyGame,
    /// Kept from game to game, so that the games of a match share one header.
    exporter: &'a mut Option<Box<dyn Any>>,
}

impl Task for Export<'_> {
    type Output = Option<std::result::Result<String, String>>;

    fn run<P: CliGame>(self) -> Self::Output {
        // A PDN file holds two kinds of game.
        self.exporter.take_if(|exporter| !exporter.is::<Exporter<P>>());
        let exporter = self.exporter.get_or_insert_with(|| Box::new(P::exporter()));
        Some(exporter.downcast_mut::<Exporter<P>>()?(self.game.downcast_ref()?))
    }
}

pub(super) fn load<P: Notation>(path: &Path) -> Result<Game<P>> {
    let name = files::name(path);
    let mut saves = Saves::new(files::open(path)?);
    let first = saves.next().ok_or("the file holds no saved game").at(&name)?;
    let saved = first.saved.at(format_args!("{name}, line {}", first.line))?;
    if let Some(Entry { line, saved }) = saves.next() {
        let why = saved.err().unwrap_or("only a file of one game can be resumed".into());
        return Err(why).at(format_args!("{name}, line {line}"));
    }
    Game::load(&saved).at(name)
}

/// Writes the game's own format if the extension asks for it, and JSON unless it asks for another.
pub(super) fn save<P: CliGame>(game: &Game<P>, path: &Path) -> Result<()> {
    let extension = files::extension(path);
    let mut formats = Kind::ALL.into_iter().flat_map(|game| game.facts().formats);
    let asked =
        formats.find(|format| extension != "txt" && format.extensions.contains(&&*extension));
    let text = match asked {
        Some(format) if P::FORMATS.first().is_some_and(|own| own.name == format.name) => {
            P::exporter()(game)
        }
        Some(format) => Err(format!("{} cannot hold a game of {}", format.name, P::NAME)),
        None if files::COMPRESSED.contains(&&*extension) => Err("saves are not compressed".into()),
        None if extension == "jsonl" => json_line(&game.save()),
        None => Ok(serde_json::to_string_pretty(game).at(path.display())? + "\n"),
    };
    let text = text.at(path.display())?;
    let mut file = Replacement::new(path)?;
    file.write(&text)?;
    file.finish()
}
