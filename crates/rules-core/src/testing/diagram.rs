//! The checks of boards drawn as text.

use alloc::string::{String, ToString};

use super::{Check, Violation, ensure};
use crate::{Diagram, Dice, View};

/// Checks the diagram of each of `positions`: it is whole lines of plain text from both sides,
/// colour changes nothing else, and the cells of a random move can be named and highlighted.
///
/// ```
/// use rules_core::testing::{Sampler, check_diagram};
///
/// let sampler = Sampler::<tictactoe_rules::Position>::new();
/// assert_eq!(check_diagram(sampler.positions(1).take(100)), Ok(()));
/// ```
///
/// # Errors
///
/// The first promise that is broken.
pub fn check_diagram<P: Diagram>(positions: impl IntoIterator<Item = P>) -> Result<(), Violation> {
    let mut dice = Dice::new(0);
    let mut scratch = P::Moves::default();
    for position in positions {
        check_view(&position, View::default())?;
        check_view(&position, View::default().flip())?;
        if let Some(mv) = position.random_move(&mut dice, &mut scratch) {
            check_move(&position, mv)?;
        }
    }
    Ok(())
}

fn check_view<P: Diagram>(position: &P, view: View<P::Cell>) -> Result<(), Violation> {
    let plain = position.diagram(&view);
    let is_plain = !plain.contains(|letter: char| letter.is_control() && letter != '\n');
    let detail = format_args!("{plain:?} is not whole lines of plain text");
    ensure(is_plain && plain.ends_with('\n'), Check::Diagram, position, detail)?;

    let colored = without_escapes(&position.diagram(&view.with_color()));
    let is_same = colored.lines().map(str::trim_end).eq(plain.lines().map(str::trim_end));
    let detail = format_args!("colour turns {plain:?} into {colored:?}");
    ensure(is_same, Check::Diagram, position, detail)
}

fn check_move<P: Diagram>(position: &P, mv: P::Move) -> Result<(), Violation> {
    let unmarked = position.diagram(&View::default());
    for cell in position.move_cells(mv) {
        let back = cell.to_string().parse::<P::Cell>();
        let detail = format_args!("the cell `{cell}` of {mv:?} reads as {back:?}");
        ensure(back.as_ref().ok() == Some(&cell), Check::Diagram, position, detail)?;

        let marked = position.diagram(&View::default().with_chosen([cell]));
        let detail = format_args!("highlighting the cell `{cell}` of {mv:?} shows nothing");
        ensure(marked != unmarked, Check::Diagram, position, detail)?;
    }
    check_view(&position.play_unchecked(mv), View::default().with_last_move(position, mv))
}

/// The text without its ANSI colour escapes, each of which ends in `m`.
fn without_escapes(text: &str) -> String {
    let mut parts = text.split('\x1b');
    let mut plain = String::from(parts.next().unwrap_or(""));
    for part in parts {
        plain += part.split_once('m').map_or(part, |(_, rest)| rest);
    }
    plain
}
