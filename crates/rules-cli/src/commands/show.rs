//! `rules show`.

use std::io::{self, Write};

use anstream::{AutoStream, ColorChoice};
use rules_core::View;

use super::shared::{describe, play_texts};
use crate::args::Show;
use crate::failure::{Context, Result, tell};
use crate::games::CliGame;

/// A plain view, in colour if standard output is a terminal and `NO_COLOR` is not set.
pub(super) fn terminal_view<C>() -> View<C> {
    let mut view = View::default();
    view.color = AutoStream::choice(&io::stdout()) != ColorChoice::Never;
    view
}

pub(super) fn run<P: CliGame>(start: P, options: &Show) -> Result<()> {
    let mut view = terminal_view();
    view.flipped = options.flip;
    for text in &options.highlight {
        view.chosen.push(text.parse::<P::Cell>().at(format_args!("cannot highlight `{text}`"))?);
    }
    let position =
        play_texts(start, &options.moves, |before, mv| view.last_move = before.move_cells(mv))?;
    warn_of_missing_cells(&position, &view.chosen, &options.highlight);
    if options.svg {
        return Ok(io::stdout().write_all(position.svg(&view).as_bytes())?);
    }
    let turn = position.turn();
    let verb = if turn.is_roll() { "roll" } else { "move" };
    let state = position.outcome().map_or_else(
        || format!("{} to {verb}", position.player_name(turn.player())),
        |outcome| describe(&position, &outcome),
    );
    Ok(writeln!(anstream::stdout(), "{}\n{state}\n{position}", position.diagram(&view))?)
}

/// A cell can be read without being on this board. Only a drawing tells, since a game may know one
/// cell by several names.
fn warn_of_missing_cells<P: CliGame>(position: &P, cells: &[P::Cell], texts: &[String]) {
    let plain = position.svg(&View::default());
    for (&cell, text) in cells.iter().zip(texts) {
        if position.svg(&View::default().with_chosen([cell])) == plain {
            tell(format_args!("warning: this board has no cell `{text}` to highlight"));
        }
    }
}
