//! Boards drawn as SVG, and the small canvas that the games draw them on.
//!
//! Colours are attributes, so any style sheet overrides them. The manual lists the
//! [classes](crate::guide::entry#classes-for-css-and-scripts) of the games' pictures.

mod canvas;
mod paint;
mod parts;
mod picture;
mod sheet;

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
