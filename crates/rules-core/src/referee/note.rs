//! A host's own words in a game's log.

use core::fmt;
use core::str::FromStr;

/// As long as a note can be without making every event larger.
const CAPACITY: usize = 22;

/// A few words that the host puts in a game's log, for rules of conduct that the referee does not
/// know, such as touch-move. Saves and the journal keep it, and it changes nothing else.
///
/// It has 1 to 22 printable ASCII characters, with no space at either end.
///
/// ```
/// use rules_core::{Event, Game, Note};
///
/// let mut game = Game::new(tictactoe_rules::Position::default());
/// let warning: Note = "warn 0".parse()?;
/// game.note(warning)?;
/// assert!(game.events().any(|(_, event)| event == Event::Note(warning)));
/// assert_eq!(warning.as_str(), "warn 0");
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Note {
    bytes: [u8; CAPACITY],
    len: u8,
}

/// A text that cannot be a [`Note`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("a note has 1 to {CAPACITY} printable ASCII characters, with no space at either end")]
#[non_exhaustive]
pub struct ParseNoteError;

impl Note {
    /// The note's text.
    pub fn as_str(&self) -> &str {
        str::from_utf8(&self.bytes[..usize::from(self.len)]).unwrap_or_default()
    }
}

impl FromStr for Note {
    type Err = ParseNoteError;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let fits = (1..=CAPACITY).contains(&text.len());
        if !fits || text.trim() != text || !text.bytes().all(|byte| matches!(byte, b' '..=b'~')) {
            return Err(ParseNoteError);
        }
        let mut bytes = [0; CAPACITY];
        bytes[..text.len()].copy_from_slice(text.as_bytes());
        Ok(Self { bytes, len: text.len() as u8 })
    }
}

impl fmt::Display for Note {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.as_str())
    }
}

impl fmt::Debug for Note {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Debug::fmt(self.as_str(), f)
    }
}

#[cfg(feature = "serde")]
crate::serde_as_text!(Note);
