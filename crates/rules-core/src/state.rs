//! The trait that every game's position implements.

use core::error::Error;
use core::fmt::{Debug, Display};
use core::hash::Hash;
use core::ops::DerefMut;

use crate::{Outcome, Player, Playout, Random, Turn};

/// A position: a small value that holds all that decides the legal moves, rule options included.
///
/// It has no history, clock or random generator, and playing returns a new position. A move is a
/// whole turn, such as a full multi-jump. Rolls and forced passes are moves too, and players need
/// not alternate.
///
/// Six methods are required; the [crate page](crate) implements them for a small game. Of the
/// provided ones, the first group is overridden for speed and the second answers the questions that
/// [`Game`](crate::Game) asks.
pub trait GameState: Clone + Eq + Hash + Debug + Send + Sync + 'static {
    /// One move or roll.
    type Move: Copy + Eq + Hash + Debug + Send + Sync + 'static;
    /// A list of moves. `Vec<Self::Move>` will do.
    type Moves: Default
        + Clone
        + DerefMut<Target = [Self::Move]>
        + IntoIterator<Item = Self::Move>
        + Send
        + Sync
        + 'static;
    /// The rule that a refused move breaks.
    type Illegal: Error + Send + Sync + 'static;
    /// The ways in which the rules end a game.
    type Ending: Copy + Eq + Debug + Display + Send + Sync + 'static;

    /// How many players the game began with, from 1 to 8.
    fn player_count(&self) -> u8;

    /// Who acts next, and whether by choice or by chance.
    fn turn(&self) -> Turn;

    /// Clears `out` and fills it with the legal moves, in the same order on every machine.
    fn generate(&self, out: &mut Self::Moves);

    /// Tests any move value, and never panics.
    ///
    /// # Errors
    ///
    /// The rule that the move breaks, if it is not among the legal moves.
    fn check(&self, mv: Self::Move) -> Result<(), Self::Illegal>;

    /// The position after a move that is known to be legal.
    ///
    /// Any other move may give a meaningless position or a panic, but never undefined behaviour.
    #[must_use]
    fn play_unchecked(&self, mv: Self::Move) -> Self;

    /// The result, if the game is over.
    ///
    /// A position with no moves has an outcome. The reverse fails only for draws by rule, such as
    /// insufficient material in chess, where the pieces can still move.
    fn outcome(&self) -> Option<Outcome<Self::Ending>>;

    /// The legal moves in a new list. [`generate`](Self::generate) reuses one.
    #[inline]
    fn legal_moves(&self) -> Self::Moves {
        let mut moves = Self::Moves::default();
        self.generate(&mut moves);
        moves
    }

    /// How many legal moves there are.
    #[inline]
    fn count_moves(&self) -> usize {
        self.legal_moves().len()
    }

    /// Whether there is any legal move.
    #[inline]
    fn has_moves(&self) -> bool {
        self.count_moves() > 0
    }

    /// The position after a move.
    ///
    /// # Errors
    ///
    /// The rule that the move breaks.
    #[inline]
    fn play(&self, mv: Self::Move) -> Result<Self, Self::Illegal> {
        self.check(mv)?;
        Ok(self.play_unchecked(mv))
    }

    /// At a [`Turn::Roll`], in how many equally likely ways this roll can fall. Otherwise 1.
    ///
    /// The weights of one position add up to at most `u32::MAX`.
    #[inline]
    fn weight(&self, _roll: Self::Move) -> u32 {
        1
    }

    /// A hash for transposition tables. Positions that [repeat](Self::repeats) have the same key.
    ///
    /// The games of this family ignore move counters in it and keep it the same on every platform
    /// and in every release. The provided method feeds `Hash` to a fixed hasher, and is as stable
    /// as that `Hash` is.
    fn key(&self) -> u64 {
        crate::key::of(self)
    }

    /// Counts the sequences of exactly `depth` moves. Rolls and passes count as moves, and draws by
    /// rule are played through, as in published counts. It recurses `depth` deep.
    fn perft(&self, depth: u32) -> u64 {
        crate::perft::count(self, depth)
    }

    /// A random legal move, with rolls drawn by their weights, or `None` if there is no move.
    ///
    /// `scratch` is working space, left with unspecified contents. An override must choose as this
    /// method does, so that seeds replay: a lone move takes nothing from `random`, and otherwise one
    /// call of [`Random::below`] with the total weight picks from the list in its order.
    #[inline]
    fn random_move<R: Random + ?Sized>(
        &self,
        random: &mut R,
        scratch: &mut Self::Moves,
    ) -> Option<Self::Move> {
        self.generate(scratch);
        crate::playout::choose(self, scratch, random)
    }

    /// Plays [random moves](Self::random_move) until there is an outcome or `max_plies` have been
    /// played. It keeps no history, so repetition ends nothing. An override must play the same game.
    ///
    /// Every legal move is equally likely, a double or a drop in backgammon too. With the cube,
    /// nearly every playout ends in an early drop, so use the `cubeless` variant there.
    #[inline]
    fn playout<R: Random + ?Sized>(&self, random: &mut R, max_plies: u64) -> Playout<Self> {
        crate::playout::run(self, random, max_plies)
    }

    /// Whether the move is a pass: the only legal move of a player who cannot move anything. A UI
    /// may play it without asking.
    ///
    /// ```
    /// use rules_core::GameState;
    ///
    /// fn forced_pass<P: GameState>(position: &P) -> Option<P::Move> {
    ///     position.legal_moves().into_iter().find(|&mv| position.is_pass(mv))
    /// }
    /// assert_eq!(forced_pass(&tictactoe_rules::Position::default()), None);
    /// ```
    #[inline]
    fn is_pass(&self, _mv: Self::Move) -> bool {
        false
    }

    /// Whether the roll that is due decides who starts, as in backgammon. It is nobody's turn yet, so
    /// no clock runs.
    #[inline]
    fn is_opening_roll(&self) -> bool {
        false
    }

    /// Whether the two count as one position for repetition. A game with move counters overrides
    /// this and [`key`](Self::key) to ignore them.
    #[inline]
    fn repeats(&self, earlier: &Self) -> bool {
        self == earlier
    }

    /// The draw that a player may claim here, given how often this position has now occurred.
    #[inline]
    fn claimable_draw(&self, _occurrences: u32) -> Option<Self::Ending> {
        None
    }

    /// The draw that ends the game without a claim, given how often this position has now occurred.
    #[inline]
    fn automatic_draw(&self, _occurrences: u32) -> Option<Self::Ending> {
        None
    }

    /// Whether the players may agree to a draw.
    #[inline]
    fn allows_agreed_draw(&self) -> bool {
        true
    }

    /// Whether `player` has the means to win. If not, it is a draw when the one opponent resigns,
    /// forfeits or runs out of time.
    #[inline]
    fn can_win(&self, _player: Player) -> bool {
        true
    }

    /// Whether it is proved that no series of legal moves lets `player` win. It may look further than
    /// [`can_win`](Self::can_win), at a bounded cost.
    ///
    /// A `Game` asks it only under [a setting](crate::Settings::with_dead_positions). Saves are
    /// replayed through it, so its answers must be the same in every release.
    ///
    /// ```
    /// use chess_rules::prelude::*;
    ///
    /// let locked: Position = "4k3/8/8/p2p2p1/P2P2P1/8/8/4K3 w - - 0 1".parse()?;
    /// assert!(locked.can_win(Player::FIRST) && locked.is_proved_unable_to_win(Player::FIRST));
    /// # Ok::<(), chess_rules::ParsePositionError>(())
    /// ```
    #[inline]
    fn is_proved_unable_to_win(&self, player: Player) -> bool {
        !self.can_win(player)
    }

    /// The points that `player` loses by resigning outright, forfeiting or running out of time.
    #[inline]
    fn forfeit_points(&self, _player: Player) -> u32 {
        1
    }

    /// The points that `player` gives up by offering to resign at `level`, or `None` if the game has
    /// no such offer. In backgammon the levels are 1 (single), 2 (gammon) and 3 (backgammon).
    #[inline]
    fn resignation_points(&self, _player: Player, _level: u8) -> Option<u32> {
        None
    }

    /// The rank of a player who has finished or left while the others play on.
    #[inline]
    fn place(&self, _player: Player) -> Option<u8> {
        None
    }

    /// The position once `player` has left and taken the worst free [place](Self::place).
    ///
    /// `None` if that player is already out, or if the rules cannot go on without a player.
    #[inline]
    fn after_leaving(&self, _player: Player) -> Option<Self> {
        None
    }
}
