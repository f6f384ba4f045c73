//! `rules show`.

use std::io::{self, Write};

use anstream::{AutoStream, ColorChoice};
use rules_core::View;
use rules_games::AnyPosition;

use super::shared::{describe, play_texts};
use crate::args::Show;
use crate::failure::{Context, Result, tell};

/// A plain view, in colour if standard output is a terminal and `NO_COLOR` is not set.
pub(super) fn terminal_view() -> View<String> {
    let mut view = View::default();
    view.color = AutoStream::choice(&io::stdout()) != ColorChoice::Never;
    view
}

pub(super) fn run(start: AnyPosition, options: &Show) -> Result<()> {
    let mut view = terminal_view();
    view.flipped = options.flip;
    view.chosen.clone_from(&options.highlight);
    let position = play_texts(start, &options.moves, |before, mv| {
        view.last_move = before.move_cells(mv).unwrap_or_default();
    })?;
    let diagram = position.diagram(&view).at("cannot highlight")?;
    warn_of_missing_cells(&position, &options.highlight);
    if options.svg {
        return Ok(io::stdout().write_all(position.svg(&view).at("--svg")?.as_bytes())?);
    }
    let turn = position.turn();
    let verb = if turn.is_roll() { "roll" } else { "move" };
    let state = position.outcome().map_or_else(
        || format!("{} to {verb}", position.player_name(turn.player())),
        |outcome| describe(&position, &outcome),
    );
    Ok(writeln!(anstream::stdout(), "{diagram}\n{state}\n{position}")?)
}

/// A cell can be read without being on this board. Only a drawing tells, since a game may know one
/// cell by several names.
fn warn_of_missing_cells(position: &AnyPosition, cells: &[String]) {
    let Ok(plain) = position.svg(&View::default()) else { return };
    for cell in cells {
        let mut view = View::default();
        view.chosen.push(cell.clone());
        if position.svg(&view).is_ok_and(|picture| picture == plain) {
            tell(format_args!("warning: this board has no cell `{cell}` to highlight"));
        }
    }
}
