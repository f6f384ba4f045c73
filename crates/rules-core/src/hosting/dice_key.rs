//! Dice that survive a restart, and that players can check afterwards.

use alloc::string::String;
use core::fmt::{self, Write};
use core::str::FromStr;

use hmac::{Hmac, KeyInit, Mac};
use sha2::{Digest, Sha256};

use crate::{AnyGame, Dice, Event};

/// The secret that decides every roll of one game.
///
/// A roll depends only on the key and the roll's number. So a restart needs no generator state.
/// No number is used twice, so a takeback tells nobody a roll to come. Give the players the [`commitment`](Self::commitment)
/// before the game and [`reveal`](Self::reveal) the key after it. `Debug` shows nothing of it.
///
/// ```
/// use rules_core::{DiceKey, Random};
///
/// // A server takes its secret from the operating system, and keeps it.
/// let secret = [7; 32];
/// let key = DiceKey::derive(&secret, "table 12");
/// let promised = key.commitment();
/// let fifth_roll = key.dice(4).die();
///
/// let revealed: DiceKey = key.reveal().parse()?;
/// assert_eq!(revealed.commitment(), promised);
/// assert_eq!(revealed.dice(4).die(), fifth_roll);
/// # Ok::<(), rules_core::ParseDiceKeyError>(())
/// ```
#[derive(Clone, PartialEq, Eq)]
pub struct DiceKey([u8; 32]);

/// A text that is not a [`DiceKey`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("a dice key is 64 hexadecimal digits")]
#[non_exhaustive]
pub struct ParseDiceKeyError;

fn hex(bytes: &[u8]) -> String {
    let mut text = String::new();
    for byte in bytes {
        write!(text, "{byte:02x}").expect("a string takes any text");
    }
    text
}

impl DiceKey {
    /// The key of one game: HMAC-SHA256 of its name under the server's secret. It tells nothing
    /// about the secret or any other game's key. Never use a name twice.
    #[expect(clippy::missing_panics_doc, reason = "HMAC takes a key of any length")]
    pub fn derive(secret: &[u8; 32], name: &str) -> Self {
        let mut mac = Hmac::<Sha256>::new_from_slice(secret).expect("any length is allowed");
        mac.update(name.as_bytes());
        Self(mac.finalize().into_bytes().into())
    }

    /// The key as 64 hexadecimal digits. Whoever has them knows every roll.
    pub fn reveal(&self) -> String {
        hex(&self.0)
    }

    /// The SHA-256 hash of the [revealed](Self::reveal) digits, in hexadecimal. It binds the host to
    /// the key without giving it away.
    pub fn commitment(&self) -> String {
        hex(&Sha256::digest(self.reveal()))
    }

    /// The dice for the roll with this [number](crate::Game::rolls), counting from 0: that
    /// [stream](Dice::stream) of the key.
    pub fn dice(&self, roll: u64) -> Dice {
        Dice::from_seed(self.0).stream(roll)
    }

    /// The dice for a start that is drawn by lot. No roll uses them.
    pub fn dice_for_start(&self) -> Dice {
        self.dice(u64::MAX)
    }

    /// The number of the first roll of the game that this key did not throw, or `None` if it threw
    /// them all.
    ///
    /// ```
    /// use rules_core::{DiceKey, Game};
    ///
    /// let key = DiceKey::derive(&[7; 32], "table 12");
    /// let mut game = Game::new(ludo_rules::Position::default());
    /// let fair = game.roll(&mut key.dice(0))?;
    /// assert_eq!(key.first_false_roll(&game), None);
    ///
    /// let mut rigged = Game::new(ludo_rules::Position::default());
    /// let other = rigged.legal_moves().into_iter().find(|&roll| roll != fair).unwrap();
    /// rigged.record_roll(other)?;
    /// assert_eq!(key.first_false_roll(&rigged), Some(0));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn first_false_roll(&self, game: &dyn AnyGame) -> Option<u64> {
        let numbers = game.save().roll_numbers;
        let is_roll = |event: &&Event<String>| matches!(event, Event::Roll(_));
        let mut place = game.events().iter().filter(is_roll).count() as u64;
        let mut game = game.clone_boxed();
        let mut first = None;
        while let Some(event) = game.undo_event() {
            let Event::Roll(recorded) = event else { continue };
            place -= 1;
            let number = numbers.at(place);
            let thrown = game.roll(&mut self.dice(number)).ok();
            if thrown.is_some() {
                game.undo_event();
            }
            if thrown != Some(recorded) {
                first = Some(number);
            }
        }
        first
    }
}

impl FromStr for DiceKey {
    type Err = ParseDiceKeyError;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        if text.len() != 64 || !text.bytes().all(|digit| digit.is_ascii_hexdigit()) {
            return Err(ParseDiceKeyError);
        }
        let mut key = [0; 32];
        for (index, byte) in key.iter_mut().enumerate() {
            let digits = &text[2 * index..2 * index + 2];
            *byte = u8::from_str_radix(digits, 16).map_err(|_| ParseDiceKeyError)?;
        }
        Ok(Self(key))
    }
}

impl fmt::Debug for DiceKey {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("DiceKey").finish_non_exhaustive()
    }
}
