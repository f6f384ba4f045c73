//! An environment stored by serde, with its dice.

use alloc::format;
use alloc::string::String;
use alloc::vec::Vec;

use rules_core::{Dice, GameState};
use serde::de::Error as _;
use serde::{Deserialize, Deserializer, Serialize, Serializer};

use super::{Env, can_repeat};
use crate::{Encoder, Learnable};

/// What an [`Env`] cannot work out again.
#[derive(Serialize, Deserialize)]
#[serde(rename = "Env")]
pub(crate) struct Checkpoint<P> {
    encoder_version: u32,
    start: P,
    max_plies: u64,
    counts_points: bool,
    dice: Dice,
    position: P,
    plies: u64,
    /// The keys of the positions before this one that could still repeat.
    earlier_keys: Vec<u64>,
    /// The actions of the move that is being made.
    actions: Vec<u16>,
}

impl<P: GameState> Checkpoint<P> {
    /// `encoder_for` gives the encoder for the start.
    pub(crate) fn resume<E: Encoder<P>>(
        self,
        encoder_for: impl Fn(&P) -> E,
    ) -> Result<Env<P, E>, String> {
        if self.encoder_version != E::VERSION {
            let version = self.encoder_version;
            return Err(format!(
                "the checkpoint has encoder version {version}, not {}",
                E::VERSION
            ));
        }
        let encoder = encoder_for(&self.start);
        let players = self.start.player_count();
        let fits = |position: &P| encoder.suits(position) && position.player_count() == players;
        if !fits(&self.start) || !fits(&self.position) {
            return Err("the checkpoint has a position of another variant".into());
        }

        let mut env = Env::unstarted(encoder, self.start, self.dice, self.max_plies);
        env.scales_by_points = self.counts_points;
        env.position = self.position;
        env.plies = self.plies;
        env.keys.extend(self.earlier_keys);
        env.judge();
        env.begin_move();
        for action in self.actions {
            if env.step(action).is_err() || env.begun.is_empty() {
                return Err(format!(
                    "the checkpoint's action {action} does not begin a legal move"
                ));
            }
        }
        Ok(env)
    }
}

/// A checkpoint, from which the game goes on with the same rolls, also in the middle of a move. It
/// holds the dice, so it is for the trainer and not for the players.
///
/// ```
/// use ludo_rules::prelude::*;
/// use rules_learn::Env;
///
/// let mut env = Env::new(Position::default(), Dice::new(1), 5_000)?;
/// let mut resumed: Env<Position> = serde_json::from_str(&serde_json::to_string(&env)?)?;
///
/// let action = env.legal_actions()[0];
/// assert_eq!(resumed.step(action)?, env.step(action)?);
/// assert_eq!(resumed.position(), env.position());
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
impl<P: GameState + Serialize, E: Encoder<P>> Serialize for Env<P, E> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let mut earlier_keys = self.keys.clone();
        if can_repeat(&self.position) {
            earlier_keys.pop();
        }
        let checkpoint = Checkpoint {
            encoder_version: E::VERSION,
            start: &self.start,
            max_plies: self.max_plies,
            counts_points: self.scales_by_points,
            dice: self.dice.clone(),
            position: &self.position,
            plies: self.plies,
            earlier_keys,
            actions: self.begun.clone(),
        };
        checkpoint.serialize(serializer)
    }
}

impl<'de, P: Learnable + Deserialize<'de>> Deserialize<'de> for Env<P> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        Checkpoint::deserialize(deserializer)?.resume(P::encoder).map_err(D::Error::custom)
    }
}

impl<'de, P: GameState + Deserialize<'de>, E: Encoder<P>> Env<P, E> {
    /// Resumes a checkpoint that was made with an encoder of your own.
    ///
    /// ```
    /// use rules_learn::{Env, Learnable};
    /// use tictactoe_rules::prelude::*;
    ///
    /// let encoder = Position::default().encoder();
    /// let mut env = Env::with_encoder(encoder, Position::default(), Dice::new(1), 9)?;
    /// env.step(4)?;
    /// let resumed = Env::deserialize_with_encoder(encoder, serde_json::to_value(&env)?)?;
    /// assert_eq!(resumed.position(), env.position());
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    ///
    /// If the checkpoint is not valid, or is of another [`Encoder::VERSION`].
    pub fn deserialize_with_encoder<D: Deserializer<'de>>(
        encoder: E,
        deserializer: D,
    ) -> Result<Self, D::Error> {
        Checkpoint::deserialize(deserializer)?.resume(|_| encoder.clone()).map_err(D::Error::custom)
    }
}
