//! Whose column an entry is in, and when the layout no longer shows that.
//!
//! Two entries on a row are the left player's and the right player's, whatever the spacing. An entry
//! that stands alone is placed only by the white space before it, and pasting destroys white space.
//! That moves entries to the left and never to the right. So one that stands far to the right is
//! the right player's, but one on the left is the left player's only if the game's spacing has
//! survived. Otherwise it gets no side here, and the replay works that out or refuses the game.

use alloc::vec::Vec;

use super::row::{Item, Row, TAB, USUAL_MARGIN};
use crate::Side;

/// How far apart the columns are taken to be in a game with no row that shows it.
const USUAL_WIDTH: usize = 28;

/// A narrower gap before an entry may be that of a left entry that overflows its column.
const PADDING: usize = 3;

/// The white space of a game's lines, from the score line on.
#[derive(Debug, Default)]
pub(super) struct Spacing {
    least_indent: Option<usize>,
    /// The longest run of spaces between words.
    widest_gap: usize,
}

impl Spacing {
    pub(super) fn measure(&mut self, line: &str) {
        let indent = line.len() - line.trim_start().len();
        self.least_indent = Some(self.least_indent.map_or(indent, |least| least.min(indent)));
        let gaps = line.trim().split(|letter| letter != ' ').map(str::len);
        self.widest_gap = gaps.fold(self.widest_gap, usize::max);
    }
}

/// An entry with its line, and with its side if the layout shows that.
#[derive(Clone, Copy, Debug)]
pub(super) struct Placed<'a> {
    pub(super) item: &'a Item,
    pub(super) line: u64,
    pub(super) side: Option<Side>,
    /// Whether it is the first entry after a row's number.
    pub(super) opens_row: bool,
}

/// The two entries of each row on which both players have a turn.
fn full_rows(rows: &[Row]) -> impl Iterator<Item = (&Item, &Item)> {
    rows.iter().filter_map(|row| match &row.items[..] {
        [left, right, ..] if right.kind.is_turn() => Some((left, right)),
        _ => None,
    })
}

/// The columns at which the left and the right player's entries start.
fn column_starts(rows: &[Row]) -> (usize, usize) {
    let margin = rows.iter().filter_map(|row| row.margin).max().unwrap_or(USUAL_MARGIN);
    let left = full_rows(rows).map(|(left, _)| left.column).fold(margin + 1, usize::max);
    let padded = full_rows(rows).filter(|(_, right)| right.gap >= PADDING);
    let right = padded.map(|(_, right)| right.column).min().unwrap_or(left + USUAL_WIDTH);
    (left, right)
}

/// Whether runs of spaces were cut down to one space, or to at most a tab's width.
///
/// Real columns leave a wider gap somewhere. One full row is too little to go by, unless some entry
/// follows a gap of the very width that was cut to.
fn is_squeezed(rows: &[Row], spacing: &Spacing) -> bool {
    let mut items = rows.iter().flat_map(|row| &row.items);
    match spacing.widest_gap {
        0 | 1 => true,
        widest @ 2..=TAB => full_rows(rows).count() > 1 || items.any(|item| item.gap == widest),
        _ => false,
    }
}

/// Every entry of a game, in order.
pub(super) fn place<'a>(rows: &'a [Row], spacing: &Spacing) -> Vec<Placed<'a>> {
    let (left, right) = column_starts(rows);
    let is_squeezed = is_squeezed(rows, spacing);
    // Where a line starts that has lost its indentation, of which one space may be left.
    let edge = spacing.least_indent.unwrap_or(0).max(1);
    let first_side = |row: &Row, item: &Item| {
        // Tabs that stand for spaces can carry a left entry past the middle.
        let divide = if row.is_tabbed { right - PADDING } else { left.midpoint(right) };
        if item.column >= divide.max(left + TAB) {
            return Some(Side::X);
        }
        let has_indent = row.margin.is_some() || item.column > edge;
        let has_spacing = has_indent && !is_squeezed && !row.is_tabbed;
        if has_spacing || row.items.len() > 1 { Some(Side::O) } else { None }
    };
    let mut placed = Vec::new();
    for row in rows {
        for (nth, item) in row.items.iter().enumerate() {
            let side = match nth {
                0 => first_side(row, item),
                1 => Some(Side::X),
                _ => None,
            };
            let opens_row = nth == 0 && row.margin.is_some();
            placed.push(Placed { item, line: row.line, side, opens_row });
        }
    }
    placed
}
