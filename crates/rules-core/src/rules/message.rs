//! Refusals and endings in a form that a client can translate.

use alloc::collections::BTreeMap;
use alloc::string::{String, ToString};
use alloc::vec::Vec;
use core::fmt;

/// A refusal or an ending as a stable code with named arguments, and in English.
///
/// The [codes](crate::guide::codes) and the names of their arguments stay the same in every release.
/// Arguments may be added, and the English may improve.
///
/// ```
/// use rules_core::{AnyGame, Coded, Game};
///
/// let mut game: Box<dyn AnyGame> = Box::new(Game::new(tictactoe_rules::Position::default()));
/// game.play("b2")?;
/// let refusal = game.play("b2").unwrap_err().message();
///
/// let german = match refusal.code.as_str() {
///     "occupied" => format!("{} ist besetzt", refusal.args["cell"]),
///     _ => refusal.text,
/// };
/// assert_eq!(german, "b2 ist besetzt");
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[non_exhaustive]
pub struct Message {
    /// Which refusal or ending it is, in lower case with hyphens, such as `out-of-turn`.
    pub code: String,
    /// The cells, players and numbers that it is about, by name.
    pub args: BTreeMap<String, String>,
    /// The same in English.
    pub text: String,
}

impl Message {
    /// Every code of this family of crates as JSON, with its arguments and an English text to
    /// translate. The [manual](crate::guide::codes) describes the form.
    ///
    /// ```
    /// let catalog: serde_json::Value = serde_json::from_str(rules_core::Message::CATALOG)?;
    /// assert_eq!(catalog["tictactoe"]["occupied"]["text"], "{cell} is taken: {side} stands there");
    /// # Ok::<(), serde_json::Error>(())
    /// ```
    pub const CATALOG: &str = include_str!("../../guide/codes.json");

    /// A message without arguments.
    pub fn new(code: &str, text: impl fmt::Display) -> Self {
        Self { code: code.to_string(), args: BTreeMap::new(), text: text.to_string() }
    }

    /// This message with one more argument.
    #[must_use]
    pub fn with(mut self, name: &str, value: impl fmt::Display) -> Self {
        self.args.insert(name.to_string(), value.to_string());
        self
    }

    /// This message with an argument that is a list, such as of squares, separated by commas.
    ///
    /// ```
    /// use rules_core::Message;
    ///
    /// let message = Message::new("ambiguous", "two knights can go there")
    ///     .with("to", "d2")
    ///     .with_list("from", ["b1", "f3"]);
    /// assert_eq!(message.args["from"], "b1,f3");
    /// ```
    #[must_use]
    pub fn with_list(self, name: &str, items: impl IntoIterator<Item: fmt::Display>) -> Self {
        let items: Vec<String> = items.into_iter().map(|item| item.to_string()).collect();
        self.with(name, items.join(","))
    }
}

impl fmt::Display for Message {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.text)
    }
}

/// A refusal or an ending that has a stable code. [`Message`] has an example.
pub trait Coded {
    /// The code, its arguments, and the English text.
    fn message(&self) -> Message;
}
