//! One game as an environment.

#[cfg(feature = "serde")]
pub(crate) mod checkpoint;
mod searching;

use alloc::string::String;
use alloc::vec::Vec;

use rules_core::{Dice, GameState, Outcome, Player, Random};

use crate::error::check_len;
use crate::{Encoder, Error, Learnable};

/// How many positions there is room for from the start, in a game with a rule on repetition.
const REPETITION_CAPACITY: usize = 1_024;
/// How many actions of one move there is room for from the start.
const MOVE_CAPACITY: usize = 64;
/// After this many rolls in a row a game is cut off, so that none can hang a step.
const MAX_ROLLS: u32 = 10_000;

/// One game that is played by action numbers.
///
/// It rolls the dice, counts repetitions and takes every draw that could be claimed, so it is always
/// either over or waiting for a player's action. The same player may act several times in a row.
///
/// It is not `Clone`, since a copy would know the rolls to come. [`fork`](Self::fork) copies it for a
/// rollout. With the feature `serde`, serializing it makes a checkpoint that resumes exactly.
///
/// ```
/// use rules_learn::Env;
/// use tictactoe_rules::prelude::*;
///
/// let mut env = Env::new(Position::default(), Dice::new(1), 100)?;
/// assert_eq!(env.action_text(4).as_deref(), Some("b2"));
/// for action in [0, 3, 1, 4] {
///     env.step(action)?;
/// }
/// assert_eq!(env.legal_actions(), [2, 5, 6, 7, 8]);
/// assert!(env.step(2)?.terminated);
/// assert_eq!(env.reward(Player::FIRST), 1.0);
///
/// env.reset();
/// assert_eq!(env.plies(), 0);
/// # Ok::<(), rules_learn::Error>(())
/// ```
pub struct Env<P: GameState, E: Encoder<P> = <P as Learnable>::Encoder> {
    encoder: E,
    start: P,
    dice: Dice,
    max_plies: u64,
    scales_by_points: bool,
    position: P,
    draft: E::Draft,
    /// The actions that `draft` has taken.
    begun: Vec<u16>,
    /// Empty exactly when the game is over.
    legal: Vec<u16>,
    outcome: Option<Outcome<P::Ending>>,
    plies: u64,
    /// The keys of the positions that could still repeat.
    keys: Vec<u64>,
    occurrences: u32,
    rolls: P::Moves,
}

/// The state of an [`Env`] after an action.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Step {
    /// Who acts next, and whose view the observation takes.
    pub player: Player,
    /// The rules have ended the game, and the rewards are due.
    pub terminated: bool,
    /// The game was cut off at the limit of plies. It has no result, so estimate its value.
    pub truncated: bool,
}

impl<P: Learnable> Env<P> {
    /// An environment with the game's standard encoder, whose games all begin at `start`. A game is
    /// cut off once it has `max_plies` moves and rolls.
    ///
    /// ```
    /// use ludo_rules::prelude::*;
    /// use rules_learn::{Env, Error};
    ///
    /// // The first roll is thrown at once, so the first player can act.
    /// let env = Env::new(Position::default(), Dice::new(1), 5_000)?;
    /// assert_eq!(env.plies(), 1);
    /// assert!(!env.legal_actions().is_empty());
    ///
    /// let no_room = Env::new(Position::default(), Dice::new(1), 0);
    /// assert_eq!(no_room.unwrap_err(), Error::FinishedStart);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    ///
    /// If the game is over or cut off before anyone can act.
    pub fn new(start: P, dice: Dice, max_plies: u64) -> Result<Self, Error> {
        Self::with_encoder(start.encoder(), start, dice, max_plies)
    }
}

impl<P: GameState, E: Encoder<P>> Env<P, E> {
    /// As [`new`](Env::new), with an encoder of your own.
    ///
    /// # Errors
    ///
    /// If the game is over or cut off before anyone can act.
    pub fn with_encoder(encoder: E, start: P, dice: Dice, max_plies: u64) -> Result<Self, Error> {
        let mut env = Self::unstarted(encoder, start, dice, max_plies);
        env.reset();
        if env.is_over() { Err(Error::FinishedStart) } else { Ok(env) }
    }

    fn unstarted(encoder: E, start: P, dice: Dice, max_plies: u64) -> Self {
        Self {
            begun: Vec::with_capacity(MOVE_CAPACITY),
            draft: encoder.draft(&start),
            legal: Vec::with_capacity(encoder.action_count()),
            keys: Vec::with_capacity(if can_repeat(&start) { REPETITION_CAPACITY } else { 0 }),
            position: start.clone(),
            encoder,
            start,
            dice,
            max_plies,
            scales_by_points: true,
            outcome: None,
            plies: 0,
            occurrences: 1,
            rolls: P::Moves::default(),
        }
    }

    /// A new environment like this one, with another stream of its dice.
    pub(crate) fn for_table(&self, table: u64) -> Self {
        let dice = self.dice.stream(table);
        let mut env =
            Self::unstarted(self.encoder.clone(), self.start.clone(), dice, self.max_plies);
        env.scales_by_points = self.scales_by_points;
        env.reset();
        env
    }

    /// A copy of the game so far, for a rollout or a search. A roll that has been thrown stays, and
    /// later ones come from new dice, which are seeded from `random`.
    ///
    /// ```
    /// use ludo_rules::prelude::*;
    /// use rules_learn::Env;
    ///
    /// let env = Env::new(Position::default(), Dice::new(1), 5_000)?;
    /// let mut random = Dice::new(2);
    /// let mut rollout = env.fork(&mut random);
    /// assert_eq!(rollout.position(), env.position());
    /// while let Some(action) = rollout.random_action(&mut random) {
    ///     rollout.step(action)?;
    /// }
    /// assert!(rollout.outcome().is_some() && !env.is_over());
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    #[must_use]
    pub fn fork<R: Random + ?Sized>(&self, random: &mut R) -> Self {
        Self {
            encoder: self.encoder.clone(),
            start: self.start.clone(),
            dice: Dice::from_random(random),
            position: self.position.clone(),
            draft: self.draft.clone(),
            begun: self.begun.clone(),
            legal: self.legal.clone(),
            keys: self.keys.clone(),
            rolls: P::Moves::default(),
            ..*self
        }
    }

    /// This environment with rewards that go by rank alone, from -1 to 1, so that gammons and the
    /// cube do not count.
    ///
    /// ```
    /// use backgammon_rules::prelude::*;
    /// use rules_learn::Env;
    ///
    /// // X owns a cube of 2 and doubles, and O drops.
    /// let position: Position = "XGID=-b----E-C---eE---c-e----B-:1:1:1:00:0:0:0:0:10".parse()?;
    /// let mut env = Env::new(position, Dice::new(1), 2_000)?;
    /// let double = 152;
    /// let drop = 154;
    /// env.step(double)?;
    /// env.step(drop)?;
    /// assert_eq!(env.reward(Player::FIRST), 2.0);
    /// assert_eq!(env.without_points().reward(Player::FIRST), 1.0);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    #[must_use]
    pub fn without_points(mut self) -> Self {
        self.scales_by_points = false;
        self
    }

    /// This environment with its rewards multiplied by the game's points, which is the default. It
    /// undoes [`without_points`](Self::without_points).
    #[must_use]
    pub fn with_points(mut self) -> Self {
        self.scales_by_points = true;
        self
    }

    /// Begins a new game. The dice go on from where they were.
    ///
    /// ```
    /// use rules_learn::Env;
    /// use tictactoe_rules::prelude::*;
    ///
    /// let mut env = Env::new(Position::default(), Dice::new(1), 9)?;
    /// env.step(4)?;
    /// env.reset();
    /// assert_eq!(*env.position(), Position::default());
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn reset(&mut self) {
        self.position = self.start.clone();
        self.plies = 0;
        self.keys.clear();
        self.roll_until_choice();
    }

    /// Begins a new game from one of `starts`, chosen at random, or from its own if there are none.
    pub(crate) fn reset_to_one_of(&mut self, starts: &[P]) {
        if !starts.is_empty() {
            self.start = starts[self.dice.below(starts.len() as u32) as usize].clone();
        }
        self.reset();
    }

    /// Takes an action for the [player](Self::player) whose turn it is.
    ///
    /// ```
    /// use rules_learn::Env;
    /// use tictactoe_rules::prelude::*;
    ///
    /// let mut env = Env::new(Position::default(), Dice::new(1), 2)?;
    /// assert_eq!(env.step(4)?.player, Player::SECOND);
    /// assert!(env.step(4).is_err());
    ///
    /// let at_the_limit = env.step(0)?;
    /// assert!(at_the_limit.truncated);
    /// assert!(!at_the_limit.terminated);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    ///
    /// If the action is not legal, or the game is over. Nothing has changed then.
    pub fn step(&mut self, action: u16) -> Result<Step, Error> {
        if self.is_over() {
            return Err(Error::GameOver);
        }
        if !self.legal.contains(&action) {
            return Err(Error::IllegalAction(action));
        }
        Ok(self.step_legal(action))
    }

    #[inline]
    pub(crate) fn step_legal(&mut self, action: u16) -> Step {
        match self.encoder.advance(&mut self.draft, action) {
            Some(mv) => {
                self.play(mv);
                self.roll_until_choice();
            }
            None => {
                self.begun.push(action);
                self.list_actions();
            }
        }
        let terminated = self.outcome.is_some();
        Step { player: self.player(), terminated, truncated: self.is_over() && !terminated }
    }

    #[inline]
    fn play(&mut self, mv: P::Move) {
        self.position = self.position.play_unchecked(mv);
        self.plies = self.plies.saturating_add(1);
    }

    fn roll_until_choice(&mut self) {
        self.roll_while_due();
        self.begin_move();
    }

    fn roll_while_due(&mut self) {
        self.judge();
        for _ in 0..MAX_ROLLS {
            if self.outcome.is_some() || !self.position.turn().is_roll() {
                break;
            }
            let Some(roll) = self.position.random_move(&mut self.dice, &mut self.rolls) else {
                break;
            };
            self.play(roll);
            self.judge();
        }
    }

    fn begin_move(&mut self) {
        self.begun.clear();
        self.encoder.redraft(&self.position, &mut self.draft);
        let is_cut = self.plies >= self.max_plies || self.position.turn().is_roll();
        if self.outcome.is_some() || is_cut {
            self.legal.clear();
        } else {
            self.list_actions();
        }
    }

    /// Counts the new position and finds its outcome.
    #[inline]
    fn judge(&mut self) {
        let position = &self.position;
        self.occurrences = 1;
        if can_repeat(position) {
            if self.encoder.ends_repetitions(position) {
                self.keys.clear();
            }
            let key = position.key();
            self.occurrences += self.keys.iter().filter(|&&earlier| earlier == key).count() as u32;
            self.keys.push(key);
        }
        self.outcome = position.outcome().or_else(|| {
            let all_first = &[1; 8][..position.player_count().into()];
            Outcome::from_ranks(all_first, draw(position, self.occurrences)?).ok()
        });
    }

    #[inline]
    pub(crate) fn list_actions(&mut self) {
        self.legal.clear();
        self.encoder.each_action(&self.draft, |action| self.legal.push(action));
    }

    /// The legal actions, in the same order on every machine. There are none once the game is over.
    ///
    /// ```
    /// use chess_rules::prelude::*;
    /// use rules_learn::Env;
    ///
    /// let env = Env::new(Position::default(), Dice::new(1), 500)?;
    /// assert_eq!(env.legal_actions().len(), 20);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn legal_actions(&self) -> &[u16] {
        &self.legal
    }

    /// A legal action chosen at random, or `None` once the game is over. All are equally likely,
    /// except that in backgammon it declines to double, and takes.
    ///
    /// ```
    /// use rules_learn::Env;
    /// use tictactoe_rules::prelude::*;
    ///
    /// let mut env = Env::new(Position::default(), Dice::new(1), 9)?;
    /// let mut policy = Dice::new(2);
    /// while let Some(action) = env.random_action(&mut policy) {
    ///     env.step(action)?;
    /// }
    /// assert!(env.outcome().is_some());
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn random_action<R: Random + ?Sized>(&self, random: &mut R) -> Option<u16> {
        let actions = self.encoder.random_candidates(&self.legal);
        match *actions {
            [] => None,
            [only] => Some(only),
            _ => Some(actions[random.below(actions.len() as u32) as usize]),
        }
    }

    /// Writes for each action number whether it is legal.
    ///
    /// ```
    /// use rules_learn::Env;
    /// use tictactoe_rules::prelude::*;
    ///
    /// let mut env = Env::new("XO./.../...".parse::<Position>()?, Dice::new(1), 9)?;
    /// env.step(2)?;
    /// let mut mask = [false; 9];
    /// env.mask(&mut mask)?;
    /// assert_eq!(mask, [false, false, false, true, true, true, true, true, true]);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    ///
    /// If `out` does not have [`action_count`](Encoder::action_count) items.
    #[inline]
    pub fn mask(&self, out: &mut [bool]) -> Result<(), Error> {
        check_len("masks", out, self.encoder.action_count())?;
        self.write_mask(out);
        Ok(())
    }

    #[inline]
    pub(crate) fn write_mask(&self, out: &mut [bool]) {
        out.fill(false);
        for &action in &self.legal {
            out[usize::from(action)] = true;
        }
    }

    /// Writes the observation, from the view of the [player](Self::player) whose turn it is.
    ///
    /// ```
    /// use rules_learn::Env;
    /// use tictactoe_rules::prelude::*;
    ///
    /// let mut env = Env::new(Position::default(), Dice::new(1), 9)?;
    /// env.step(4)?;
    /// let mut observation = [0.0; 2 * 9];
    /// env.observe(&mut observation)?;
    ///
    /// // O is to move, so the mark of X is in the second plane.
    /// assert_eq!(observation.iter().position(|&input| input == 1.0), Some(9 + 4));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    ///
    /// If `out` does not have [`input_count`](Encoder::input_count) items.
    #[inline]
    pub fn observe(&self, out: &mut [f32]) -> Result<(), Error> {
        check_len("observations", out, self.encoder.input_count())?;
        self.write_observation(out);
        Ok(())
    }

    #[inline]
    pub(crate) fn write_observation(&self, out: &mut [f32]) {
        out.fill(0.0);
        self.encoder.observe(&self.draft, self.occurrences, out);
    }

    /// A legal action in the game's notation, or `None` for any other number.
    ///
    /// ```
    /// use chess_rules::prelude::*;
    /// use rules_learn::Env;
    ///
    /// let env = Env::new(Position::default(), Dice::new(1), 500)?;
    /// assert_eq!(env.action_text(2426).as_deref(), Some("e4"));
    /// assert_eq!(env.action_text(0), None);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn action_text(&self, action: u16) -> Option<String> {
        if !self.legal.contains(&action) {
            return None;
        }
        Some(self.encoder.action_text(&self.draft, action))
    }

    /// A player's [reward](Outcome::reward) times the game's [points](Outcome::points) if the rules
    /// have ended the game, and otherwise 0.
    ///
    /// ```
    /// use rules_learn::Env;
    /// use tictactoe_rules::prelude::*;
    ///
    /// let mut env = Env::new("XX./OO./...".parse::<Position>()?, Dice::new(1), 9)?;
    /// assert_eq!(env.reward(Player::FIRST), 0.0);
    /// env.step(2)?;
    /// assert_eq!(env.reward(Player::FIRST), 1.0);
    /// assert_eq!(env.reward(Player::SECOND), -1.0);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    #[inline]
    pub fn reward(&self, player: Player) -> f32 {
        let Some(outcome) = &self.outcome else { return 0.0 };
        let stake = if self.scales_by_points { outcome.points().max(1) } else { 1 };
        outcome.reward(player) * stake as f32
    }

    /// Whose turn it is.
    ///
    /// ```
    /// use checkers_rules::prelude::*;
    /// use rules_learn::Env;
    ///
    /// // White jumps twice, and so acts twice.
    /// let mut env = Env::new("W:W20,32:B8,16".parse::<Position>()?, Dice::new(1), 500)?;
    /// let white = env.player();
    /// env.step(env.legal_actions()[0])?;
    /// assert_eq!(env.player(), white);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    #[inline]
    pub fn player(&self) -> Player {
        self.position.turn().player()
    }

    /// Whether the game has ended or been cut off.
    pub fn is_over(&self) -> bool {
        self.legal.is_empty()
    }

    /// The result, if the rules have ended the game.
    pub fn outcome(&self) -> Option<Outcome<P::Ending>> {
        self.outcome
    }

    /// The position before the move that is being made.
    pub fn position(&self) -> &P {
        &self.position
    }

    /// How many moves and rolls this game has had.
    pub fn plies(&self) -> u64 {
        self.plies
    }

    /// The encoder, which knows the sizes of masks and observations.
    pub fn encoder(&self) -> &E {
        &self.encoder
    }
}

impl<P: GameState, E: Encoder<P>> core::fmt::Debug for Env<P, E> {
    fn fmt(&self, f: &mut core::fmt::Formatter<'_>) -> core::fmt::Result {
        f.debug_struct("Env")
            .field("draft", &self.draft)
            .field("plies", &self.plies)
            .field("outcome", &self.outcome)
            .finish_non_exhaustive()
    }
}

#[inline]
fn draw<P: GameState>(position: &P, occurrences: u32) -> Option<P::Ending> {
    position.automatic_draw(occurrences).or_else(|| position.claimable_draw(occurrences))
}

/// Whether repeating the position often enough would be a draw.
#[inline]
pub(crate) fn can_repeat<P: GameState>(position: &P) -> bool {
    draw(position, u32::MAX).is_some()
}
