//! Who played a game, and its tags. They stand beside the log, so no undo or takeback touches them.

use alloc::format;
use alloc::string::{String, ToString};
use alloc::vec::Vec;

use super::Game;
use crate::support::excerpt;
use crate::{Coded, GameState, Message, Player};

/// PGN's readers take 1,000, and a file adds some of its own.
const MAX_TAGS: usize = 980;

/// With its brackets and quotes, such a tag has the 8,192 characters that PGN's readers take.
const MAX_CHARACTERS: usize = 8_187;

/// Why a name or a tag is refused.
///
/// ```
/// use rules_core::{Game, TagError};
///
/// let mut game = Game::new(tictactoe_rules::Position::default());
/// assert_eq!(game.set_tag("two words", "x"), Err(TagError::Name("two words".into())));
/// ```
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum TagError {
    /// The game has no such player.
    #[error("there is no {0} in this game")]
    NoSuchPlayer(Player),
    /// This cannot be a tag's name.
    #[error("`{0}` is not the name of a tag, which is made of letters, digits and `_+#=:-`")]
    Name(String),
    /// The text would not fit into a file.
    #[error("a name or a tag may have at most {MAX_CHARACTERS} characters")]
    TooLong,
    /// The game has as many tags as it may.
    #[error("a game may have at most {MAX_TAGS} tags")]
    TooMany,
}

impl Coded for TagError {
    fn message(&self) -> Message {
        Message::new("invalid-tag", self).with("reason", self)
    }
}

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(super) struct Tags {
    /// One for each player.
    pub(super) names: Vec<String>,
    pub(super) others: Vec<(String, String)>,
}

/// The text on one line, as journals and files need it.
fn one_line(tag: &str, text: &str) -> Result<String, TagError> {
    let is_break = |letter: char| letter.is_control() || matches!(letter, '\u{2028}' | '\u{2029}');
    let line = text.replace(is_break, " ").trim().to_string();
    if tag.len() + line.chars().count() > MAX_CHARACTERS {
        return Err(TagError::TooLong);
    }
    Ok(line)
}

impl Tags {
    pub(super) fn new(player_count: u8) -> Self {
        Self { names: alloc::vec![String::new(); player_count.into()], others: Vec::new() }
    }

    /// Returns the change for the journal.
    pub(super) fn set_name(&mut self, player: Player, name: &str) -> Result<String, TagError> {
        let slot = self.names.get_mut(player.index()).ok_or(TagError::NoSuchPlayer(player))?;
        // In a file, the name is the value of a tag such as this.
        *slot = one_line("White", name)?;
        Ok(format!("name {} {slot}", player.index()))
    }

    /// Returns the change for the journal.
    pub(super) fn set(&mut self, name: &str, value: &str) -> Result<String, TagError> {
        let fits = |byte: u8| byte.is_ascii_alphanumeric() || b"_+#=:-".contains(&byte);
        if name.is_empty() || !name.bytes().all(fits) {
            return Err(TagError::Name(excerpt(name)));
        }
        let value = one_line(name, value)?;
        let change = format!("tag {name} {value}");
        match self.others.iter().position(|(known, _)| known.eq_ignore_ascii_case(name)) {
            Some(index) if value.is_empty() => drop(self.others.remove(index)),
            Some(index) => self.others[index].1 = value,
            None if value.is_empty() => {}
            None if self.others.len() == MAX_TAGS => return Err(TagError::TooMany),
            None => self.others.push((name.into(), value)),
        }
        Ok(change)
    }
}

impl<P: GameState> Game<P> {
    /// Who plays, in the order of the players. A name that is not known is empty.
    /// [`set_name`](Self::set_name) has an example.
    pub fn names(&self) -> &[String] {
        &self.tags.names
    }

    /// Host: says who has a seat, at any time. Line breaks and control characters become spaces.
    ///
    /// ```
    /// use chess_rules::prelude::*;
    ///
    /// let mut game = Game::new(Position::default());
    /// game.set_name(Player::SECOND, "Menchik, Vera")?;
    /// assert_eq!(Game::<Position>::load(&game.save())?.names(), ["", "Menchik, Vera"]);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    ///
    /// If there is no such player, or the name is too long.
    pub fn set_name(&mut self, player: Player, name: &str) -> Result<(), TagError> {
        let change = self.tags.set_name(player, name)?;
        self.publish_aside(&change);
        Ok(())
    }

    /// Each tag's name and value, in the order in which they were first set.
    /// [`set_tag`](Self::set_tag) has an example.
    pub fn tags(&self) -> &[(String, String)] {
        &self.tags.others
    }

    /// Host: sets a tag such as `Event`, `Site` or `Date`, at any time. An empty value removes it.
    ///
    /// Names match in any letter case. In the value, line breaks and control characters become
    /// spaces. No tag changes the game: a file gets its start, rules and result from the game itself.
    ///
    /// ```
    /// use chess_rules::prelude::*;
    ///
    /// let mut game = Game::new(Position::default());
    /// game.set_tag("Event", "Hastings")?;
    /// assert_eq!(game.tags(), [("Event".to_string(), "Hastings".to_string())]);
    /// # Ok::<(), rules_core::TagError>(())
    /// ```
    ///
    /// # Errors
    ///
    /// If no file could hold the tag.
    pub fn set_tag(&mut self, name: &str, value: &str) -> Result<(), TagError> {
        let change = self.tags.set(name, value)?;
        self.publish_aside(&change);
        Ok(())
    }

    /// Makes a change of the journal, if it is a name or a tag.
    pub(super) fn change_tag(&mut self, change: &str) -> Option<Result<(), TagError>> {
        let (kind, rest) = change.split_once(' ')?;
        let (key, text) = rest.split_once(' ').unwrap_or((rest, ""));
        match kind {
            "name" => Some(self.set_name(Player::new(key.parse().ok()?), text)),
            "tag" => Some(self.set_tag(key, text)),
            _ => None,
        }
    }
}
