//! Saved games: JSON files with one game or several, one after the other.

use std::io::Read;
use std::path::Path;

use rules_core::input::TextReader;
use rules_core::support::excerpt;
use rules_core::{Game, Notation, SavedGame};

use crate::failure::{Context, Result};
use crate::files::{self, Replacement};
use crate::formats::{FileFormat, Replay, Report};
use crate::games::{CliGame, Exporter, Kind, Task};

/// A million events take about a third of this.
const MAX_BYTES: u64 = 64 << 20;

pub(super) const FORMAT: FileFormat = FileFormat {
    name: "saved JSON",
    game: None,
    extensions: &["json", "jsonl"],
    recognize: |sample| {
        sample.trim_start().strip_prefix('{').is_some_and(|rest| rest.trim_start().starts_with('"'))
    },
    replay,
};

fn read_whole(input: &mut dyn Read, path: &Path) -> Result<Vec<u8>> {
    let mut bytes = Vec::new();
    TextReader::new(input).take(MAX_BYTES + 1).read_to_end(&mut bytes).at(files::name(path))?;
    if bytes.len() as u64 > MAX_BYTES {
        let limit = format!("a file of saved games may be at most {} MB", MAX_BYTES >> 20);
        return Err(limit).at(files::name(path));
    }
    Ok(bytes)
}

fn newlines(bytes: &[u8]) -> u64 {
    bytes.iter().filter(|&&byte| byte == b'\n').count() as u64
}

fn replay(input: &mut dyn Read, replay: &mut Replay<'_>) -> Result<()> {
    let bytes = read_whole(input, replay.options.file)?;
    let mut rest = &bytes[..];
    let mut line = 1;
    loop {
        let blank = rest.len() - rest.trim_ascii_start().len();
        line += newlines(&rest[..blank]);
        rest = &rest[blank..];
        let mut saves = serde_json::Deserializer::from_slice(rest).into_iter::<SavedGame>();
        let used = match saves.next() {
            None => return Ok(()),
            Some(Ok(saved)) => {
                match Kind::named(saved.name()) {
                    Some(game) => game.run(ReplaySave { saved: &saved, line, replay })?,
                    None => fault(
                        line,
                        format!("there is no game `{}`", excerpt(saved.name())),
                        replay,
                    )?,
                }
                saves.byte_offset()
            }
            Some(Err(error)) => {
                let message = error.to_string();
                let message =
                    message.rsplit_once(" at line ").map_or(&*message, |(cause, _)| cause);
                fault(line + (error.line() as u64).saturating_sub(1), message.into(), replay)?;
                // Only a save's own brace opens a line: it has no objects inside.
                rest.windows(2).position(|pair| pair == b"\n{").unwrap_or(rest.len())
            }
        };
        line += newlines(&rest[..used]);
        rest = &rest[used..];
    }
}

fn fault(line: u64, message: String, replay: &mut Replay<'_>) -> Result<()> {
    replay.report(Report { error: Some((line, message)), ..Report::default() })
}

/// Replays the save that starts on `line`, once its game is known.
struct ReplaySave<'a, 'b> {
    saved: &'a SavedGame,
    line: u64,
    replay: &'a mut Replay<'b>,
}

impl Task for ReplaySave<'_, '_> {
    type Output = Result<()>;

    fn run<P: CliGame>(self) -> Result<()> {
        replay_one::<P>(self.saved, self.line, self.replay)
    }
}

fn replay_one<P: CliGame>(saved: &SavedGame, line: u64, replay: &mut Replay<'_>) -> Result<()> {
    let game = match Game::<P>::load(saved) {
        Ok(game) => game,
        Err(error) => return fault(line, error.to_string(), replay),
    };
    let kept = replay.exporter.take().and_then(|kept| kept.downcast::<Exporter<P>>().ok());
    let mut exporter = kept.unwrap_or_else(|| Box::new(P::exporter()));
    replay.write(|| exporter(&game), || Ok(game.clone()))?;
    replay.exporter = Some(exporter);
    let outcome = game.outcome();
    let winner = outcome.and_then(|outcome| outcome.winner()).map(|winner| winner.index());
    replay.report(Report {
        plies: game.plies() as u64,
        position: Some(game.position()),
        error: None,
        extra: vec![("winner", winner.into()), ("points", outcome.map(|o| o.points()).into())],
    })
}

pub(super) fn load<P: Notation>(path: &Path) -> Result<Game<P>> {
    let bytes = read_whole(&mut files::open(path)?, path)?;
    let saved: SavedGame = serde_json::from_slice(&bytes).at(files::name(path))?;
    Game::load(&saved).at(files::name(path))
}

/// Writes the game's own format if the extension asks for it, and JSON otherwise.
pub(super) fn save<P: CliGame>(game: &Game<P>, path: &Path) -> Result<()> {
    let extension = files::extension(path);
    let text = match P::FORMAT {
        Some(own) if extension != "txt" && own.extensions.contains(&extension.as_str()) => {
            P::exporter()(game).at(path.display())?
        }
        _ => serde_json::to_string_pretty(game).at(path.display())? + "\n",
    };
    let mut file = Replacement::new(path)?;
    file.write(&text)?;
    file.finish()
}
