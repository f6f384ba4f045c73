//! Boards drawn as SVG, and the small canvas that the games draw them on.
//!
//! Colours are attributes, so any style sheet overrides them. The games' pictures have these hooks:
//!
//! | selector | is |
//! |---|---|
//! | `svg.board`, with the game's name as a second class | the whole picture |
//! | `.cell`, with `data-cell="e4"` | an unpainted rectangle over each cell, which takes the clicks |
//! | `.piece`, with `data-on="e4"`, `.player-0` and its kind, such as `.king` | a group for each piece |
//! | `.body`, `.detail`, `.crown`, `.shadow` | the parts of a piece |
//! | `.frame`, `.field`, `.light`, `.dark`, `.tint`, `.tray`, `.line` | the empty board |
//! | `.label`, `.number` | text on the frame, and text on cells, checkers and the cube |
//! | `.last-move`, `.chosen`, `.check` | highlights |
//! | `.route`, `.target`, `.arrow` | a draft's steps, where a piece can go next, and the view's arrows |
//! | `.die`, `.pip`, `.used`, `.cube` | dice, the group of a used die, and the cube |

mod canvas;
mod paint;
mod parts;
mod picture;

use alloc::string::String;

pub use canvas::Canvas;
pub use paint::Paint;
pub use picture::{Picture, PlacedPiece};

use crate::{Diagram, View};

/// A game that can draw its board as a picture.
pub trait Svg: Diagram {
    /// A complete SVG document, which can also be pasted into HTML.
    ///
    /// Pieces are shapes and need no font. There are no ids, scripts or style sheets, so several
    /// boards can share a page.
    ///
    /// ```
    /// use chess_rules::prelude::*;
    ///
    /// let svg = Position::default().svg(&View::default().with_arrows([(Square::E2, Square::E4)]));
    /// assert!(svg.starts_with("<svg"));
    /// assert_eq!(svg.matches("data-cell=").count(), 64);
    /// ```
    fn svg(&self, view: &View<Self::Cell>) -> String;
}
