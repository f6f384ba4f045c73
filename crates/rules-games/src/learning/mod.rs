//! Action numbers, learning environments and training data for any game.

mod batch;
#[cfg(feature = "chess")]
mod chess;
mod env;

use rules_core::{AnyGame, Dice, Hosted};
use rules_learn::{Encoder, Env, Learnable, Samples};
use serde::Serialize;
use serde::de::DeserializeOwned;

pub use self::batch::AnyBatch;
#[cfg(feature = "chess")]
pub(crate) use self::chess::ChessByRules;
pub use self::env::AnyEnv;
use crate::{AnyPosition, Error, Parts};

/// The calls of [`AnyPosition`] that need an encoder.
pub(crate) trait Learner {
    fn shape(&self) -> [usize; 3];
    fn action_count(&self) -> usize;
    fn actions(&self) -> Vec<Vec<u16>>;
    fn env(&self, dice: Dice, max_plies: u64) -> Result<Box<dyn AnyEnv>, Error>;
    fn resume_env(&self, checkpoint: &str) -> serde_json::Result<Box<dyn AnyEnv>>;
    fn resume_batch(&self, checkpoint: &str) -> serde_json::Result<Box<dyn AnyBatch>>;
    fn add_samples(&self, game: &dyn AnyGame, samples: &mut Samples) -> Result<(), Error>;
}

/// A position with its encoder.
pub(crate) struct Encoded<P, E>(pub(crate) P, pub(crate) E);

impl<P, E> Learner for Encoded<P, E>
where
    P: Hosted + Serialize + DeserializeOwned,
    E: Encoder<P> + 'static,
{
    fn shape(&self) -> [usize; 3] {
        self.1.shape()
    }

    fn action_count(&self) -> usize {
        self.1.action_count()
    }

    fn actions(&self) -> Vec<Vec<u16>> {
        let Self(position, encoder) = self;
        if position.turn().is_roll() {
            return vec![Vec::new(); position.count_moves()];
        }
        encoder.legal_move_actions(position).into_iter().map(|(_, actions)| actions).collect()
    }

    fn env(&self, dice: Dice, max_plies: u64) -> Result<Box<dyn AnyEnv>, Error> {
        Ok(Box::new(Env::with_encoder(self.1.clone(), self.0.clone(), dice, max_plies)?))
    }

    fn resume_env(&self, checkpoint: &str) -> serde_json::Result<Box<dyn AnyEnv>> {
        let mut json = serde_json::Deserializer::from_str(checkpoint);
        Ok(Box::new(Env::<P, E>::deserialize_with_encoder(self.1.clone(), &mut json)?))
    }

    fn resume_batch(&self, checkpoint: &str) -> serde_json::Result<Box<dyn AnyBatch>> {
        let mut json = serde_json::Deserializer::from_str(checkpoint);
        Ok(batch::erase(rules_learn::Batch::<P, E>::deserialize_with_encoder(
            self.1.clone(),
            &mut json,
        )?))
    }

    fn add_samples(&self, game: &dyn AnyGame, samples: &mut Samples) -> Result<(), Error> {
        Ok(samples.add(&self.1, game.downcast_ref::<P>().ok_or(Error::OtherGame)?)?)
    }
}

impl<P: Hosted + Learnable + Serialize + DeserializeOwned> Parts<P> {
    /// These parts and the game's encoder, for action numbers and learning environments.
    ///
    /// ```
    /// # type MyGame = tictactoe_rules::Position;
    /// let parts = rules_games::Parts::<MyGame>::new().with_encoder();
    /// ```
    #[must_use]
    pub fn with_encoder(mut self) -> Self {
        self.learner = Some(|position| Box::new(Encoded(position.clone(), position.encoder())));
        self
    }
}

/// Learning. Each of these calls fails if the game has no encoder.
#[allow(clippy::missing_errors_doc, reason = "the block has them")]
impl AnyPosition {
    /// The planes, rows and columns of an observation.
    ///
    /// ```
    /// # use rules_games::{Games, rules_core::{Dice, Start}};
    /// let start = Games::all().position(&Start::new("chess"), &mut Dice::new(1))?;
    /// assert_eq!((start.observation_shape()?, start.action_count()?), ([20, 8, 8], 4_674));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn observation_shape(&self) -> Result<[usize; 3], Error> {
        Ok(self.0.learner()?.shape())
    }

    /// How many action numbers there are. [`observation_shape`](Self::observation_shape) has an example.
    pub fn action_count(&self) -> Result<usize, Error> {
        Ok(self.0.learner()?.action_count())
    }

    /// The action numbers that make each of the [`legal_moves`](Self::legal_moves), in their order.
    /// A roll takes none.
    ///
    /// ```
    /// # use rules_games::{Games, rules_core::{Dice, Start}};
    /// let start = Games::all().position(&Start::new("tictactoe"), &mut Dice::new(1))?;
    /// assert_eq!(start.actions()?.concat().len(), 9);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn actions(&self) -> Result<Vec<Vec<u16>>, Error> {
        Ok(self.0.learner()?.actions())
    }

    /// A learning environment that starts here, as [`Env::new`] makes it. [`AnyEnv`] has an example.
    pub fn env(&self, dice: Dice, max_plies: u64) -> Result<Box<dyn AnyEnv>, Error> {
        self.0.learner()?.env(dice, max_plies)
    }

    /// Resumes the [`checkpoint`](AnyEnv::checkpoint) of an environment of this variant. [`AnyEnv`] has an
    /// example.
    pub fn resume_env(&self, checkpoint: &str) -> Result<Box<dyn AnyEnv>, Error> {
        self.0.learner()?.resume_env(checkpoint).map_err(bad_checkpoint)
    }

    /// Resumes the [`checkpoint`](AnyBatch::checkpoint) of a batch of this variant. [`AnyBatch`] has an
    /// example.
    pub fn resume_batch(&self, checkpoint: &str) -> Result<Box<dyn AnyBatch>, Error> {
        self.0.learner()?.resume_batch(checkpoint).map_err(bad_checkpoint)
    }

    /// Adds the actions of a game of this variant to some training data.
    ///
    /// ```
    /// # use rules_games::{Games, rules_core::{Dice, Settings, Start}, rules_learn::Samples};
    /// let start = Games::all().position(&Start::new("chess"), &mut Dice::new(1))?;
    /// let mut game = start.start_game(Settings::default());
    /// game.play("e4")?;
    ///
    /// let mut samples = Samples::default();
    /// start.add_samples(&*game, &mut samples)?;
    /// assert_eq!(samples.actions, [2426]);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn add_samples(&self, game: &dyn AnyGame, samples: &mut Samples) -> Result<(), Error> {
        self.0.learner()?.add_samples(game, samples)
    }
}

fn bad_checkpoint(why: serde_json::Error) -> Error {
    Error::Checkpoint(why.to_string())
}

mod sealed {
    pub trait Sealed {}
}
