//! The board of a variant as text and as a picture, with its pockets and its checks.

mod diagram;
#[cfg(feature = "svg")]
mod svg;

use alloc::format;
use alloc::string::String;
use alloc::vec::Vec;

use rules_core::entry::{Area, Layout};

use super::pocket::POCKET_ROLES;
use super::{Cell, Position, Variant};
use crate::draw::GRID;
use crate::{Piece, Side};

/// The side of a pocket's cell. Ten of them are as tall as the eight ranks.
const POCKET_CELL: f32 = 40.0;

/// The frame to the right of the pockets.
const POCKET_MARGIN: f32 = 12.0;

/// The pockets stand in a column to the right of the board, each beside its owner's half, with the
/// pawns at the outer end.
pub(super) fn layout(variant: Variant, flipped: bool) -> Layout<Cell> {
    let board = crate::draw::layout(flipped);
    let mut cells: Vec<_> =
        board.cells.into_iter().map(|(square, area)| (square.into(), area)).collect();
    let (width, height) = board.size;
    let near = if flipped { Side::Black } else { Side::White };
    if variant != Variant::Crazyhouse {
        return Layout::new((width, height), cells).with_near(near.player());
    }
    let top = GRID.area(0, 0).y;
    for side in Side::ALL {
        let is_at_top = (side == Side::White) == flipped;
        for (nth, role) in (0_u8..).zip(POCKET_ROLES) {
            let row = if is_at_top { nth } else { 9 - nth };
            let corner = (width, top + f32::from(row) * POCKET_CELL);
            let area = Area::new(corner, (POCKET_CELL, POCKET_CELL));
            cells.push((Cell::Pocket(Piece::new(side, role)), area));
        }
    }
    Layout::new((width + POCKET_CELL + POCKET_MARGIN, height), cells).with_near(near.player())
}

fn checks_caption(position: &Position) -> String {
    let [white, black] = position.extras.checks;
    format!("Checks given: White {white}, Black {black}")
}
