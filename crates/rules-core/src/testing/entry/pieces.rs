//! The checks of the layout, and of what moves do to the pieces.

use alloc::string::ToString;
use alloc::vec::Vec;

use crate::entry::search::same_items;
use crate::entry::{Area, Draft, Effect, Entry, Layout, Token};
use crate::testing::violation::ensure;
use crate::testing::{Check, Violation};

/// How far two edges may cross through rounding.
const SLACK: f32 = 0.01;

fn overlap(one: Area, other: Area) -> bool {
    let across = (one.x + one.width).min(other.x + other.width) - one.x.max(other.x);
    let down = (one.y + one.height).min(other.y + other.height) - one.y.max(other.y);
    across > SLACK && down > SLACK
}

fn fits(area: Area, (width, height): (f32, f32)) -> bool {
    let fits_across = area.x >= 0.0 && area.width > 0.0 && area.x + area.width <= width + SLACK;
    let fits_down = area.y >= 0.0 && area.height > 0.0 && area.y + area.height <= height + SLACK;
    fits_across && fits_down
}

pub(super) fn check_layouts<P: Entry>(
    position: &P,
    layouts: &[Layout<P::Cell>; 2],
) -> Result<(), Violation> {
    for layout in layouts {
        for (index, &(cell, area)) in layout.cells.iter().enumerate() {
            let detail = format_args!("{cell} is empty or outside the picture");
            ensure(fits(area, layout.size), Check::Layout, position, detail)?;
            let reads_back = cell.to_string().parse::<P::Cell>().is_ok_and(|back| back == cell);
            let detail = format_args!("the name of {cell} does not read back");
            ensure(reads_back, Check::Layout, position, detail)?;
            for &(other, other_area) in &layout.cells[..index] {
                let are_apart = cell != other && !overlap(area, other_area);
                ensure(
                    are_apart,
                    Check::Layout,
                    position,
                    format_args!("{cell} overlaps {other}"),
                )?;
            }
        }
    }
    let [upright, flipped] = layouts.each_ref().map(|layout| layout.cells.iter().map(|at| at.0));
    let detail = format_args!("the flipped layout has other cells");
    ensure(same_items(upright, flipped), Check::Layout, position, detail)
}

pub(super) fn check_effects<P: Entry>(
    position: &P,
    layout: &Layout<P::Cell>,
) -> Result<(), Violation> {
    let check_cell = |cell: P::Cell| {
        let detail = format_args!("a piece is on {cell}, which is off the layout");
        ensure(layout.area(cell).is_some(), Check::Layout, position, detail)
    };
    let before: Vec<(P::Cell, Token)> = position.draft().pieces().collect();
    before.iter().try_for_each(|&(cell, _)| check_cell(cell))?;

    for mv in position.legal_moves() {
        let mut pieces = before.clone();
        for effect in position.effects(mv) {
            let (leaving, arriving) = match effect {
                Effect::Slide { from, to, token } => (Some((from, token)), Some((to, token))),
                Effect::Remove { cell, token } => (Some((cell, token)), None),
                Effect::Place { cell, token } => (None, Some((cell, token))),
                Effect::Change { cell, token, into } => (Some((cell, token)), Some((cell, into))),
            };
            if let Some(leaving) = leaving {
                let Some(index) = pieces.iter().position(|&piece| piece == leaving) else {
                    let detail = format_args!("{effect:?} of {mv:?} finds no such piece");
                    return ensure(false, Check::Effects, position, detail);
                };
                pieces.remove(index);
            }
            if let Some(arriving) = arriving {
                check_cell(arriving.0)?;
                pieces.push(arriving);
            }
        }
        let next = position.play_unchecked(mv).draft();
        let detail = format_args!("the effects of {mv:?} do not give the next position's pieces");
        ensure(same_items(pieces, next.pieces()), Check::Effects, position, detail)?;
    }
    Ok(())
}
