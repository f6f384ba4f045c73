//! Move entry for the games of a registry.

use alloc::boxed::Box;

use super::{Hosted, OpenError, Registry};
use crate::Coded;
use crate::entry::{AnyEntry, DrawSvg, Entry, TextEntry};
use crate::rules::notation::read_position;
#[cfg(feature = "svg")]
use crate::svg::Svg;

/// Starts a move in the position with this text.
#[doc(hidden)]
pub type OpenEntry = fn(&str) -> Result<Box<dyn AnyEntry>, OpenError>;

fn open<P>(position: &str, draw: Option<DrawSvg<P>>) -> Result<Box<dyn AnyEntry>, OpenError>
where
    P: Hosted + Entry<Cell: Send + Sync, Illegal: Coded>,
{
    let position = read_position(position).map_err(OpenError::Position)?;
    Ok(Box::new(TextEntry::new(&position, draw)))
}

#[doc(hidden)]
pub fn open_entry<P>(position: &str) -> Result<Box<dyn AnyEntry>, OpenError>
where
    P: Hosted + Entry<Cell: Send + Sync, Illegal: Coded>,
{
    open::<P>(position, None)
}

#[cfg(feature = "svg")]
#[doc(hidden)]
pub fn open_entry_with_svg<P>(position: &str) -> Result<Box<dyn AnyEntry>, OpenError>
where
    P: Hosted + Entry<Cell: Send + Sync, Illegal: Coded> + Svg,
{
    open::<P>(position, Some(P::svg))
}

/// Sets [`Hosted::ENTRY`]. It is a macro, so that it goes by the game crate's own `svg` feature.
#[doc(hidden)]
#[macro_export]
macro_rules! __hosted_entry {
    () => {
        const ENTRY: Option<$crate::support::OpenEntry> = {
            #[cfg(not(feature = "svg"))]
            let open = $crate::support::open_entry::<Self>;
            #[cfg(feature = "svg")]
            let open = $crate::support::open_entry_with_svg::<Self>;
            Some(open)
        };
    };
}

/// Move entry. [`AnyEntry`] has an example.
impl Registry {
    /// As [`with`](Self::with), for a game of your own that has an [`entry`](Self::entry).
    ///
    /// # Panics
    ///
    /// As `with`.
    #[must_use]
    pub fn with_entry<P>(mut self) -> Self
    where
        P: Hosted + Entry<Cell: Send + Sync, Illegal: Coded>,
    {
        self.add::<P>().entry.get_or_insert(open_entry::<P>);
        self
    }

    /// As [`with_entry`](Self::with_entry), for a game of your own that has a
    /// [picture](AnyEntry::svg) too. It does not compile for a game that has none.
    ///
    /// # Panics
    ///
    /// As `with`.
    #[cfg(feature = "svg")]
    #[must_use]
    pub fn with_svg<P>(mut self) -> Self
    where
        P: Hosted + Entry<Cell: Send + Sync, Illegal: Coded> + Svg,
    {
        self.add::<P>().entry = Some(open_entry_with_svg::<P>);
        self
    }

    /// Starts a move in a position of the game of this name.
    ///
    /// A position knows nothing of resignations or clocks, so whether the move may be played is for
    /// the game to say.
    ///
    /// ```
    /// use rules_core::Registry;
    ///
    /// let registry = Registry::new().with::<tictactoe_rules::Position>();
    /// assert_eq!(registry.entry("tictactoe", "X../.O./...")?.scene().choices.len(), 7);
    /// assert!(registry.entry("tictactoe", "XXX/XXX/XXX").is_err());
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    ///
    /// If there is no such game, it has no move entry, or the position is refused.
    pub fn entry(&self, game: &str, position: &str) -> Result<Box<dyn AnyEntry>, OpenError> {
        let kind = self.expect_kind(game)?;
        let open = kind.entry.ok_or(OpenError::NoEntry(kind.info.name))?;
        open(position)
    }
}
