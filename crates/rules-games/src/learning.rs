//! Action numbers and learning environments for any game.

use std::fmt::Debug;

use rules_core::{Dice, Hosted, Outcome, Random};
use rules_learn::{Encoder, Env, Learnable};

use crate::typed::Typed;
use crate::{AnyPosition, Error, Parts};

type OpenEnv<P> = fn(&P, Dice, u64) -> Result<Box<dyn AnyEnv>, Error>;

/// The calls that need a game to be [`Learnable`].
pub(crate) struct Learning<P> {
    actions: fn(&P) -> Vec<Vec<u16>>,
    env: OpenEnv<P>,
}

pub(crate) trait Learner {
    fn actions(&self) -> Result<Vec<Vec<u16>>, Error>;
    fn env(&self, dice: Dice, max_plies: u64) -> Result<Box<dyn AnyEnv>, Error>;
}

impl<P: Hosted> Typed<P> {
    fn learning(&self) -> Result<&Learning<P>, Error> {
        self.parts.learning.as_ref().ok_or(Error::MissingPart { game: P::NAME, part: "encoder" })
    }
}

impl<P: Hosted> Learner for Typed<P> {
    fn actions(&self) -> Result<Vec<Vec<u16>>, Error> {
        Ok((self.learning()?.actions)(&self.position))
    }

    fn env(&self, dice: Dice, max_plies: u64) -> Result<Box<dyn AnyEnv>, Error> {
        (self.learning()?.env)(&self.position, dice, max_plies)
    }
}

impl<P: Hosted + Learnable> Parts<P> {
    /// These parts and the game's encoder, for action numbers and learning environments.
    ///
    /// ```
    /// # type MyGame = tictactoe_rules::Position;
    /// let parts = rules_games::Parts::<MyGame>::new().with_encoder();
    /// ```
    #[must_use]
    pub fn with_encoder(mut self) -> Self {
        self.learning = Some(Learning {
            actions: |position| {
                if position.turn().is_roll() {
                    return vec![Vec::new(); position.count_moves()];
                }
                let moves = position.encoder().legal_move_actions(position);
                moves.into_iter().map(|(_, actions)| actions).collect()
            },
            env: |start, dice, max_plies| {
                Ok(Box::new(Env::new(start.clone(), dice, max_plies).map_err(refusal)?))
            },
        });
        self
    }
}

fn refusal(error: rules_learn::Error) -> Error {
    Error::Learning(error.to_string())
}

/// Learning.
impl AnyPosition {
    /// The action numbers that make each of the [`legal_moves`](Self::legal_moves), in their order.
    /// A roll takes none.
    ///
    /// ```
    /// # use rules_games::{Games, rules_core::{Dice, Start}};
    /// let start = Games::all().position(&Start::new("tictactoe"), &mut Dice::new(1))?;
    /// assert_eq!(start.actions()?.concat().len(), 9);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    ///
    /// If the game has no encoder.
    pub fn actions(&self) -> Result<Vec<Vec<u16>>, Error> {
        self.0.learner().actions()
    }

    /// A learning environment that starts here. [`AnyEnv`] has an example.
    ///
    /// # Errors
    ///
    /// If the game has no encoder, or as [`Env::new`].
    pub fn env(&self, dice: Dice, max_plies: u64) -> Result<Box<dyn AnyEnv>, Error> {
        self.0.learner().env(dice, max_plies)
    }
}

/// An [`Env`] of any game. Each method does what `Env`'s method of that name does.
///
/// ```
/// use rules_games::Games;
/// use rules_games::rules_core::{Dice, Start};
///
/// let mut dice = Dice::new(1);
/// let mut env = Games::all().position(&Start::new("ludo"), &mut dice)?.env(dice.stream(1), 5_000)?;
/// let mut observation = vec![0.0; env.input_count()];
/// let mut mask = vec![false; env.action_count()];
/// while let Some(action) = env.random_action(&mut dice) {
///     env.observe(&mut observation)?;
///     env.mask(&mut mask)?;
///     assert!(mask[usize::from(action)]);
///     env.step(action)?;
/// }
/// assert!(env.outcome().is_some() && env.plies() > 100);
/// env.reset();
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[allow(clippy::missing_errors_doc, reason = "`Env` has them")]
pub trait AnyEnv: Debug + Send + sealed::Sealed {
    /// How many numbers an observation has.
    fn input_count(&self) -> usize;
    /// How many action numbers there are.
    fn action_count(&self) -> usize;
    /// Writes what the player to act sees.
    fn observe(&self, out: &mut [f32]) -> Result<(), Error>;
    /// Writes which actions are legal.
    fn mask(&self, out: &mut [bool]) -> Result<(), Error>;
    /// A legal action chosen at random, or `None` once the game is over.
    fn random_action(&self, random: &mut dyn Random) -> Option<u16>;
    /// Takes an action.
    fn step(&mut self, action: u16) -> Result<(), Error>;
    /// The result, if the game has one.
    fn outcome(&self) -> Option<Outcome<()>>;
    /// How many moves and rolls have been played.
    fn plies(&self) -> u64;
    /// Starts a new game.
    fn reset(&mut self);
}

mod sealed {
    pub trait Sealed {}
    impl<P: rules_learn::Learnable> Sealed for rules_learn::Env<P> {}
}

impl<P: Learnable> AnyEnv for Env<P> {
    fn input_count(&self) -> usize {
        self.encoder().input_count()
    }

    fn action_count(&self) -> usize {
        self.encoder().action_count()
    }

    fn observe(&self, out: &mut [f32]) -> Result<(), Error> {
        self.observe(out).map_err(refusal)
    }

    fn mask(&self, out: &mut [bool]) -> Result<(), Error> {
        self.mask(out).map_err(refusal)
    }

    fn random_action(&self, random: &mut dyn Random) -> Option<u16> {
        self.random_action(random)
    }

    fn step(&mut self, action: u16) -> Result<(), Error> {
        self.step(action).map(drop).map_err(refusal)
    }

    fn outcome(&self) -> Option<Outcome<()>> {
        Some(self.outcome()?.map_reason(drop))
    }

    fn plies(&self) -> u64 {
        self.plies()
    }

    fn reset(&mut self) {
        self.reset();
    }
}
