//! Dice that survive a restart, and that players can check afterwards.

use alloc::format;
use alloc::string::String;
use alloc::vec::Vec;
use core::fmt::{self, Write};
use core::ops::Range;
use core::str::FromStr;

use hmac::{Hmac, KeyInit, Mac};
use sha2::{Digest, Sha256};

use crate::{AnyGame, Dice, Event};

/// The secret that decides every roll of one game.
///
/// A roll depends only on the key, the players' [seeds](crate::Action::Seed) and the roll's number. So a
/// restart needs no generator state. No number is used twice, so a takeback tells nobody a roll to come. Give the players the [`commitment`](Self::commitment)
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

/// What a key shows of a game's dice. [`DiceKey::audit`] has an example.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct DiceAudit {
    /// The number of the first roll that the key and the seeds did not throw.
    pub first_false_roll: Option<u64>,
    /// The numbers of the rolls that went with a takeback.
    pub taken_back: Vec<Range<u64>>,
    /// The numbers of the other rolls that the game lacks. The host undid them, and a host who does that
    /// until a roll suits it chooses the dice.
    pub undone: Vec<Range<u64>>,
}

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
    /// [stream](Dice::stream) of the key. A table throws them until a player has given a seed.
    pub fn dice(&self, roll: u64) -> Dice {
        Dice::from_seed(self.0).stream(roll)
    }

    /// The dice for a roll of `game`, with the seeds that had been given by then.
    pub(super) fn seeded_dice(&self, game: &dyn AnyGame, roll: u64) -> Dice {
        let mut seeds = String::new();
        for (player, seat) in game.seats().iter().enumerate() {
            if let Some(seed) = seat.seed.filter(|seed| seed.first_roll <= roll) {
                seeds += &format!("{player} {}\n", seed.value);
            }
        }
        if seeds.is_empty() { self.dice(roll) } else { Self::derive(&self.0, &seeds).dice(roll) }
    }

    /// The dice for a start that is chosen at random. No roll uses them.
    pub fn dice_for_start(&self) -> Dice {
        self.dice(u64::MAX)
    }

    /// Checks the rolls of a game, and lists those that were thrown but are not in it.
    ///
    /// ```
    /// use rules_core::{DiceKey, Game};
    ///
    /// let key = DiceKey::derive(&[7; 32], "table 12");
    /// let mut game = Game::new(ludo_rules::Position::default());
    /// game.roll(&mut key.dice(0))?;
    /// game.undo();
    /// game.roll(&mut key.dice(1))?;
    ///
    /// let audit = key.audit(&game);
    /// assert_eq!(audit.first_false_roll, None);
    /// assert_eq!(audit.undone[0], 0..1);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn audit(&self, game: &dyn AnyGame) -> DiceAudit {
        // A takeback leaves its mark where the rolls that it took were.
        let mut takeback_places = Vec::new();
        let mut place = 0;
        for event in game.events() {
            match event {
                Event::Roll(_) => place += 1,
                Event::Takeback(_) => takeback_places.push(place),
                _ => {}
            }
        }
        let mut audit = DiceAudit {
            first_false_roll: self.first_false_roll(game),
            taken_back: Vec::new(),
            undone: Vec::new(),
        };
        let mut skipped = 0;
        for (place, number) in game.save().roll_numbers.jumps {
            let is_agreed = takeback_places.binary_search(&place).is_ok();
            let list = if is_agreed { &mut audit.taken_back } else { &mut audit.undone };
            list.push(place + skipped..number);
            skipped = number - place;
        }
        audit
    }

    /// The number of the first roll of the game that this key and the players' seeds did not throw, or
    /// `None` if they threw them all. It is one part of an [`audit`](Self::audit).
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
            let mut dice = self.seeded_dice(&*game, number);
            let thrown = game.roll(&mut dice).ok();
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
