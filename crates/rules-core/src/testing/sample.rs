//! Positions and games from every variant and phase of a game.

use alloc::vec::Vec;

use super::Line;
use crate::{Dice, Game, GameState, Random};

/// A whole game is cut short after this many plies.
const MAX_GAME: u32 = 3000;

/// After this many refused compositions in a row, the start itself is used.
const MAX_TRIES: u32 = 100;

/// What a [`Sampler`] needs to know of a game to reach all of it.
///
/// Uniformly random play misses whole phases, so a game can also compose positions and favour the
/// moves that matter. Only [`sample_start`](Self::sample_start) is required.
///
/// ```
/// use rules_core::testing::{Sample, Sampler};
///
/// fn finished_share<P: Sample>() -> f64 {
///     let positions = Sampler::<P>::new().positions(1).take(1000);
///     positions.filter(|position| position.outcome().is_some()).count() as f64 / 1000.0
/// }
/// assert!(finished_share::<tictactoe_rules::Position>() > 0.1);
/// ```
pub trait Sample: GameState {
    /// The most plies that are played from a start to reach a sampled position.
    const PLIES: u32 = 100;

    /// The start of a game, under a random variant, options and number of players.
    fn sample_start(random: &mut dyn Random) -> Self;

    /// A valid position under the rules of this start, from any phase and rich in rare rules. No
    /// game need lead to it. On `None` the sampler tries again.
    fn compose(&self, _random: &mut dyn Random) -> Option<Self> {
        None
    }

    /// How likely the sampler is to play this legal move, relative to the others. 0 counts as 1.
    fn appeal(&self, _mv: Self::Move) -> u16 {
        1
    }
}

type Compose<P> = fn(&P, &mut dyn Random) -> Option<P>;

#[derive(Clone, Debug)]
enum Starts<P> {
    Any(fn(&mut dyn Random) -> P),
    Only(P),
}

/// A source of positions and games for tests.
///
/// A seed gives the same samples on every platform. A later release may give others, as samplers
/// improve.
///
/// ```
/// use chess_rules::prelude::*;
/// use rules_core::testing::Sampler;
///
/// // Orthodox chess only, without the castling of Chess960.
/// let sampler = Sampler::new().with_start(Position::default());
/// assert!(sampler.positions(1).take(200).any(|position| position.en_passant().is_some()));
/// assert!(sampler.games(1).take(3).all(|game| game.is_over()));
/// ```
#[derive(Clone, Debug)]
pub struct Sampler<P: GameState> {
    starts: Starts<P>,
    compose: Option<Compose<P>>,
    appeal: fn(&P, P::Move) -> u16,
    plies: u32,
}

impl<P: Sample> Sampler<P> {
    /// A sampler of all the game's variants. Three positions in four are composed, or a few plies
    /// on from one that is, and the rest are played from a start.
    pub fn new() -> Self {
        Self {
            starts: Starts::Any(P::sample_start),
            compose: Some(P::compose),
            appeal: P::appeal,
            plies: P::PLIES,
        }
    }
}

impl<P: Sample> Default for Sampler<P> {
    fn default() -> Self {
        Self::new()
    }
}

impl<P: GameState> Sampler<P> {
    /// A sampler for a game without [`Sample`]: uniformly random play from `start`, with positions
    /// up to `plies` deep.
    ///
    /// ```
    /// use rules_core::testing::Sampler;
    ///
    /// let start = tictactoe_rules::Position::default();
    /// assert!(Sampler::uniform(start, 3).lines(1).take(50).all(|line| line.moves().len() <= 3));
    /// ```
    pub fn uniform(start: P, plies: u32) -> Self {
        Self { starts: Starts::Only(start), compose: None, appeal: |_, _| 1, plies }
    }

    /// This sampler for one start only. Composed positions keep to its variant and options.
    #[must_use]
    pub fn with_start(mut self, start: P) -> Self {
        self.starts = Starts::Only(start);
        self
    }

    /// This sampler without composed positions, for code that accepts only what a game can reach.
    ///
    /// ```
    /// use chess_rules::Position;
    /// use rules_core::testing::Sampler;
    ///
    /// let sampler = Sampler::new().with_start(Position::default()).reachable_only();
    /// assert!(sampler.lines(1).take(20).all(|line| *line.start() == Position::default()));
    /// ```
    #[must_use]
    pub fn reachable_only(mut self) -> Self {
        self.compose = None;
        self
    }

    /// An endless stream of independent positions, finished ones included.
    pub fn positions(&self, seed: u64) -> impl Iterator<Item = P> + use<P> {
        self.lines(seed).map(|line| line.position().clone())
    }

    /// The same [positions](Self::positions), each with the play that led to it.
    pub fn lines(&self, seed: u64) -> impl Iterator<Item = Line<P>> + use<P> {
        let sampler = self.clone();
        let mut dice = Dice::new(seed);
        core::iter::repeat_with(move || sampler.line(&mut dice))
    }

    /// An endless stream of whole games, each from a start to its end, or to 3,000 plies.
    pub fn games(&self, seed: u64) -> impl Iterator<Item = Game<P>> + use<P> {
        let sampler = self.clone();
        let mut dice = Dice::new(seed);
        core::iter::repeat_with(move || sampler.whole_line(&mut dice).to_game())
    }

    /// The line that a fuzzer's bytes stand for. The first four choose where it starts, and each
    /// further byte a move, so fewer bytes give a shorter line. A choice among more than 256 moves
    /// takes two bytes.
    ///
    /// ```
    /// use rules_core::testing::Sampler;
    ///
    /// let sampler = Sampler::<tictactoe_rules::Position>::new();
    /// assert_eq!(sampler.line_from_bytes(&[0, 0, 0, 0, 4, 0]).moves().len(), 2);
    /// ```
    pub fn line_from_bytes(&self, bytes: &[u8]) -> Line<P> {
        let mut bytes = bytes.iter().copied();
        let seed = bytes.by_ref().take(4).fold(0, |seed, byte| (seed << 8) | u64::from(byte));
        let (origin, _) = self.origin(&mut Dice::new(seed));
        let mut line = Line::new(origin);
        let mut moves = P::Moves::default();
        while line.position().outcome().is_none()
            && let Some(byte) = bytes.next()
        {
            line.position().generate(&mut moves);
            let mut choice = usize::from(byte);
            if moves.len() > 256 {
                choice += 256 * usize::from(bytes.next().unwrap_or(0));
            }
            let Some(index) = choice.checked_rem(moves.len()) else { break };
            line.push(moves[index]);
        }
        line
    }

    pub(super) fn line(&self, dice: &mut Dice) -> Line<P> {
        let (origin, plies) = self.origin(dice);
        self.walk(origin, plies, dice)
    }

    /// A line that goes one move past a sampled position, unless that is finished.
    #[cfg(feature = "proptest")]
    pub(super) fn line_to_move(&self, dice: &mut Dice) -> Line<P> {
        let (origin, plies) = self.origin(dice);
        self.walk(origin, plies.saturating_add(1), dice)
    }

    pub(super) fn whole_line(&self, dice: &mut Dice) -> Line<P> {
        self.walk(self.start(dice), MAX_GAME, dice)
    }

    fn start(&self, dice: &mut Dice) -> P {
        match &self.starts {
            Starts::Any(draw) => draw(dice),
            Starts::Only(start) => start.clone(),
        }
    }

    /// Where a line begins, and how many plies to play from there.
    fn origin(&self, dice: &mut Dice) -> (P, u32) {
        let start = self.start(dice);
        if let Some(compose) = self.compose
            && dice.below(4) > 0
            && let Some(composed) = (0..MAX_TRIES).find_map(|_| compose(&start, dice))
        {
            // Most stay as they are, since playing on soon wears off what is rare in them.
            return (composed, dice.below(8).saturating_sub(4));
        }
        (start, dice.below(self.plies.saturating_add(1)))
    }

    fn walk(&self, origin: P, plies: u32, dice: &mut Dice) -> Line<P> {
        let mut line = Line::new(origin);
        let mut running_totals = Vec::new();
        for _ in 0..plies {
            let position = line.position();
            if position.outcome().is_some() {
                break;
            }
            // A new list, so that a `generate` that does not clear is left for the kit to name.
            let moves = position.legal_moves();
            running_totals.clear();
            let mut total = 0_u32;
            for &mv in moves.iter() {
                let appeal = u32::from((self.appeal)(position, mv).max(1));
                total = total.saturating_add(position.weight(mv).saturating_mul(appeal));
                running_totals.push(total);
            }
            let ticket = dice.below(total);
            let index = running_totals.partition_point(|&total| total <= ticket);
            let Some(&mv) = moves.get(index) else { break };
            line.push(mv);
        }
        line
    }
}

/// One of `items`, each as likely as the next: for writing a [`Sample`].
///
/// ```
/// use rules_core::Dice;
/// use rules_core::testing::pick;
///
/// assert!([2, 4, 8].contains(&pick(&mut Dice::new(1), &[2, 4, 8])));
/// ```
///
/// # Panics
///
/// If there are no items.
pub fn pick<T: Clone>(random: &mut dyn Random, items: &[T]) -> T {
    items[random.below(items.len() as u32) as usize].clone()
}

/// True one time in `times`: for writing a [`Sample`].
///
/// ```
/// use rules_core::Dice;
/// use rules_core::testing::one_in;
///
/// let mut dice = Dice::new(1);
/// let hits = (0..1_000).filter(|_| one_in(&mut dice, 10)).count();
/// assert!((50..150).contains(&hits));
/// ```
pub fn one_in(random: &mut dyn Random, times: u32) -> bool {
    random.below(times) == 0
}
