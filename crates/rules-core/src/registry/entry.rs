//! Move entry for the games of a registry.

use alloc::boxed::Box;

use super::{Hosted, OpenError, Registry};
use crate::Coded;
use crate::entry::{AnyEntry, DrawSvg, Entry, TextEntry};
use crate::notation::read_position;
#[cfg(feature = "svg")]
use crate::svg::Svg;

/// Starts a move in the position with this text.
pub(super) type OpenEntry = fn(&str) -> Result<Box<dyn AnyEntry>, OpenError>;

fn open<P>(position: &str, draw: Option<DrawSvg<P>>) -> Result<Box<dyn AnyEntry>, OpenError>
where
    P: Hosted + Entry<Cell: Send + Sync, Illegal: Coded>,
{
    let position = read_position(position).map_err(OpenError::Position)?;
    Ok(Box::new(TextEntry::new(&position, draw)))
}

/// Move entry. [`AnyEntry`] has an example.
impl Registry {
    /// As [`with`](Self::with), and the game has an [`entry`](Self::entry) too.
    #[must_use]
    pub fn with_entry<P>(self) -> Self
    where
        P: Hosted + Entry<Cell: Send + Sync, Illegal: Coded>,
    {
        self.with_opener::<P>(|position| open::<P>(position, None))
    }

    /// As [`with_entry`](Self::with_entry), and the entry can draw the game's [picture](AnyEntry::svg).
    #[cfg(feature = "svg")]
    #[must_use]
    pub fn with_svg<P>(self) -> Self
    where
        P: Hosted + Entry<Cell: Send + Sync, Illegal: Coded> + Svg,
    {
        self.with_opener::<P>(|position| open::<P>(position, Some(P::svg)))
    }

    fn with_opener<P: Hosted>(self, opener: OpenEntry) -> Self {
        let mut registry = self.with::<P>();
        if let Some(added) = registry.kinds.last_mut() {
            added.entry = Some(opener);
        }
        registry
    }

    /// Starts a move in a position of the game of this name.
    ///
    /// A position knows nothing of resignations or clocks, so whether the move may be played is for
    /// the game to say.
    ///
    /// ```
    /// use rules_core::Registry;
    ///
    /// let registry = Registry::new().with_entry::<tictactoe_rules::Position>();
    /// assert_eq!(registry.entry("tictactoe", "X../.O./...")?.scene().choices.len(), 7);
    /// assert!(registry.entry("tictactoe", "XXX/XXX/XXX").is_err());
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    ///
    /// If there is no such game, it was added without move entry, or the position is refused.
    pub fn entry(&self, game: &str, position: &str) -> Result<Box<dyn AnyEntry>, OpenError> {
        let kind = self.expect_kind(game)?;
        let open = kind.entry.ok_or(OpenError::NoEntry(kind.info.name))?;
        open(position)
    }
}
