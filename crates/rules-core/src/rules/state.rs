//! The trait that every game's position implements.

use core::error::Error;
use core::fmt::{Debug, Display};
use core::hash::Hash;
use core::ops::DerefMut;

use crate::support::Format2;
use crate::{Outcome, Player, Playout, Random, Turn};

/// A position: a small value that holds all that decides the legal moves, rule options included.
///
/// It has no history, clock or random generator, and playing returns a new position. A move is a
/// whole turn, such as a full multi-jump. Rolls and forced passes are moves too, and players need
/// not alternate.
///
/// Six methods are required; the [crate page](crate) implements them for a small game. The provided
/// methods up to [`playout`](Self::playout) are overridden mostly for speed. The rest answer the
/// questions that [`Game`](crate::Game) asks.
///
/// ```
/// use rules_core::GameState;
///
/// /// A move that wins at once, in any game.
/// fn winning_move<P: GameState>(position: &P) -> Option<P::Move> {
///     let mover = position.turn().player();
///     position.legal_moves().into_iter().find(|&mv| {
///         let outcome = position.play_unchecked(mv).outcome();
///         outcome.is_some_and(|outcome| outcome.winner() == Some(mover))
///     })
/// }
///
/// let position: tictactoe_rules::Position = "XX./OO./...".parse()?;
/// assert_eq!(winning_move(&position), Some("c3".parse()?));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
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

    /// For the games of this family: the rulings that were corrected after save format 2.
    #[doc(hidden)]
    const FORMAT_2: Format2<Self> = Format2::UNCHANGED;

    /// How many players the game began with, from 1 to 8.
    ///
    /// ```
    /// use ludo_rules::prelude::*;
    ///
    /// let position = Position::new(Rules::default().with_players(3)?);
    /// assert_eq!(position.player_count(), 3);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    fn player_count(&self) -> u8;

    /// Who acts next, and whether by choice or by chance.
    ///
    /// ```
    /// use ludo_rules::prelude::*;
    ///
    /// let start = Position::default();
    /// assert_eq!(start.turn(), Turn::Roll(Player::FIRST));
    ///
    /// let rolled = start.play(start.parse_move("6")?)?;
    /// assert_eq!(rolled.turn(), Turn::Move(Player::FIRST));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    fn turn(&self) -> Turn;

    /// Clears `out` and fills it with the legal moves, in the same order on every machine.
    ///
    /// ```
    /// use chess_rules::prelude::*;
    ///
    /// // One list serves many positions.
    /// let start = Position::default();
    /// let mut replies = MoveList::default();
    /// for mv in start.legal_moves() {
    ///     start.play_unchecked(mv).generate(&mut replies);
    ///     assert_eq!(replies.len(), 20);
    /// }
    /// ```
    fn generate(&self, out: &mut Self::Moves);

    /// Tests whether a move is legal here, without playing it. It takes any move, and never panics.
    ///
    /// ```
    /// use chess_rules::prelude::*;
    ///
    /// let start = Position::default();
    /// assert!(start.check(Move::new(Square::E2, Square::E4)).is_ok());
    ///
    /// let refusal = start.check(Move::new(Square::A1, Square::A3)).unwrap_err();
    /// assert_eq!(refusal.to_string(), "the rook on a1 cannot reach a3: a2 is occupied");
    /// ```
    ///
    /// # Errors
    ///
    /// The rule that the move breaks, if it is not among the legal moves.
    fn check(&self, mv: Self::Move) -> Result<(), Self::Illegal>;

    /// The position after a move that is known to be legal.
    ///
    /// Any other move may give a meaningless position or a panic, but never undefined behaviour.
    ///
    /// ```
    /// use chess_rules::prelude::*;
    ///
    /// // The moves come from the position itself, so they need no second check.
    /// let start = Position::default();
    /// let children: Vec<Position> =
    ///     start.legal_moves().into_iter().map(|mv| start.play_unchecked(mv)).collect();
    /// assert!(children.iter().all(|child| child.turn() == Turn::Move(Player::SECOND)));
    /// ```
    #[must_use]
    fn play_unchecked(&self, mv: Self::Move) -> Self;

    /// The result, if the game is over.
    ///
    /// A position with no moves has an outcome. One with an outcome has no moves, except after a
    /// draw by rule such as insufficient material in chess, where the pieces can still move. A
    /// position has no history, so only a [`Game`](crate::Game) sees a draw by repetition.
    ///
    /// ```
    /// use chess_rules::prelude::*;
    ///
    /// assert_eq!(Position::default().outcome(), None);
    ///
    /// let mate: Position = "R5k1/5ppp/8/8/8/8/8/4K3 b - - 0 1".parse()?;
    /// assert_eq!(mate.outcome(), Some(Outcome::win(Player::FIRST, Ending::Checkmate)));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    fn outcome(&self) -> Option<Outcome<Self::Ending>>;

    /// The legal moves in a new list. [`generate`](Self::generate) reuses one.
    ///
    /// ```
    /// use chess_rules::prelude::*;
    ///
    /// let start = Position::default();
    /// let moves = start.legal_moves();
    /// assert_eq!(moves.len(), 20);
    /// assert!(moves.contains(&Move::new(Square::G1, Square::F3)));
    /// ```
    #[inline]
    fn legal_moves(&self) -> Self::Moves {
        let mut moves = Self::Moves::default();
        self.generate(&mut moves);
        moves
    }

    /// How many legal moves there are. Most games count them faster than they list them.
    ///
    /// ```
    /// use checkers_rules::prelude::*;
    ///
    /// assert_eq!(Position::default().count_moves(), 7);
    /// ```
    #[inline]
    fn count_moves(&self) -> usize {
        self.legal_moves().len()
    }

    /// Whether there is any legal move.
    ///
    /// ```
    /// use chess_rules::prelude::*;
    ///
    /// let stalemate: Position = "7k/5Q2/8/8/8/8/8/K7 b - - 0 1".parse()?;
    /// assert!(!stalemate.has_moves());
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    #[inline]
    fn has_moves(&self) -> bool {
        self.count_moves() > 0
    }

    /// The position after a move, which is checked first. This position stays as it is.
    ///
    /// ```
    /// use tictactoe_rules::prelude::*;
    ///
    /// let centre = "b2".parse()?;
    /// let next = Position::default().play(centre)?;
    /// assert_eq!(next.to_string(), ".../.X./...");
    /// assert!(next.play(centre).is_err());
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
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
    ///
    /// ```
    /// use backgammon_rules::prelude::*;
    ///
    /// let position: Position = "XGID=-b----E-C---eE---c-e----B-:0:0:1:00:0:0:0:0:10".parse()?;
    /// let rolling = position.play(Move::NoDouble)?;
    /// assert_eq!(rolling.weight(rolling.parse_move("66")?), 1);
    /// assert_eq!(rolling.weight(rolling.parse_move("65")?), 2);
    ///
    /// let total: u32 = rolling.legal_moves().iter().map(|&roll| rolling.weight(roll)).sum();
    /// assert_eq!(total, 36);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    #[inline]
    fn weight(&self, _roll: Self::Move) -> u32 {
        1
    }

    /// A hash for transposition tables. Positions that [repeat](Self::repeats) have the same key.
    ///
    /// The games of this family ignore move counters in it and keep it the same on every platform
    /// and in every release. The provided method feeds `Hash` to a fixed hasher, and is as stable
    /// as that `Hash` is.
    ///
    /// ```
    /// use chess_rules::prelude::*;
    ///
    /// let early: Position = "4k3/8/8/8/8/8/8/R3K3 w - - 0 1".parse()?;
    /// let late: Position = "4k3/8/8/8/8/8/8/R3K3 w - - 12 40".parse()?;
    /// assert_eq!(early.key(), late.key());
    /// assert_ne!(early.key(), Position::default().key());
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    fn key(&self) -> u64 {
        crate::rules::key::of(self)
    }

    /// Counts the sequences of exactly `depth` moves. Rolls and passes count as moves, and draws by
    /// rule are played through, as in published counts. It recurses `depth` deep.
    ///
    /// ```
    /// use chess_rules::prelude::*;
    ///
    /// assert_eq!(Position::default().perft(3), 8_902);
    /// ```
    fn perft(&self, depth: u32) -> u64 {
        crate::perft::count(self, depth)
    }

    /// The legal move that random play always makes here, where choosing at random would end games
    /// without playing them. In backgammon that is not to double, and to take a double.
    ///
    /// ```
    /// use backgammon_rules::prelude::*;
    ///
    /// let position: Position = "XGID=-b----E-C---eE---c-e----B-:0:0:1:00:0:0:0:0:10".parse()?;
    /// assert_eq!(position.playout_move(), Some(Move::NoDouble));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    #[inline]
    fn playout_move(&self) -> Option<Self::Move> {
        None
    }

    /// A random legal move, with rolls chosen by their weights, or `None` if there is no move.
    ///
    /// `scratch` is working space, left with unspecified contents. An override must choose as this
    /// method does, so that seeds replay: a lone move or a [`playout_move`](Self::playout_move) takes
    /// nothing from `random`, and otherwise one call of [`Random::below`] with the total weight picks
    /// from the list in its order.
    ///
    /// ```
    /// use chess_rules::prelude::*;
    ///
    /// let start = Position::default();
    /// let mut scratch = MoveList::default();
    /// let mv = start.random_move(&mut Dice::new(1), &mut scratch).unwrap();
    /// assert!(start.legal_moves().contains(&mv));
    /// ```
    #[inline]
    fn random_move<R: Random + ?Sized>(
        &self,
        random: &mut R,
        scratch: &mut Self::Moves,
    ) -> Option<Self::Move> {
        self.generate(scratch);
        crate::rules::playout::choose(self, scratch, random)
    }

    /// Plays [random moves](Self::random_move) until there is an outcome or `max_plies` have been
    /// played. It keeps no history, so repetition ends nothing. An override must play the same game.
    ///
    /// ```
    /// use tictactoe_rules::prelude::*;
    ///
    /// let mut dice = Dice::new(1);
    /// let whole = Position::default().playout(&mut dice, 100);
    /// assert!(whole.outcome.is_some());
    ///
    /// let cut_short = Position::default().playout(&mut dice, 3);
    /// assert_eq!(cut_short.plies, 3);
    /// assert_eq!(cut_short.outcome, None);
    /// ```
    #[inline]
    fn playout<R: Random + ?Sized>(&self, random: &mut R, max_plies: u64) -> Playout<Self> {
        crate::rules::playout::run(self, random, max_plies)
    }

    /// Whether the move is a pass: the only legal move of a player who cannot move anything. A UI
    /// may play it without asking.
    ///
    /// ```
    /// use ludo_rules::prelude::*;
    ///
    /// // Only a 6 brings a piece out of the yard.
    /// let start = Position::default();
    /// let rolled = start.play(start.parse_move("5")?)?;
    /// assert!(rolled.is_pass(rolled.legal_moves()[0]));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    #[inline]
    fn is_pass(&self, _mv: Self::Move) -> bool {
        false
    }

    /// Whether the roll that is due decides who starts, as in backgammon. It is nobody's turn yet, so
    /// no clock runs.
    ///
    /// ```
    /// use backgammon_rules::prelude::*;
    ///
    /// let start = Position::default();
    /// assert!(start.is_opening_roll());
    /// assert!(!start.play(start.parse_move("31")?)?.is_opening_roll());
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    #[inline]
    fn is_opening_roll(&self) -> bool {
        false
    }

    /// Whether the two count as one position for repetition. A game with move counters overrides
    /// this and [`key`](Self::key) to ignore them.
    ///
    /// ```
    /// use chess_rules::prelude::*;
    ///
    /// let start = Position::default();
    /// let mut position = start;
    /// for text in ["Nf3", "Nf6", "Ng1", "Ng8"] {
    ///     position = position.play(position.parse_move(text)?)?;
    /// }
    /// assert!(position.repeats(&start));
    /// assert_ne!(position, start, "the move counters differ");
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    #[inline]
    fn repeats(&self, earlier: &Self) -> bool {
        self == earlier
    }

    /// The draw that a player may claim here, given how often this position has now occurred.
    ///
    /// ```
    /// use chess_rules::prelude::*;
    ///
    /// let position = Position::default();
    /// assert_eq!(position.claimable_draw(2), None);
    /// assert_eq!(position.claimable_draw(3), Some(Ending::ThreefoldRepetition));
    /// ```
    #[inline]
    fn claimable_draw(&self, _occurrences: u32) -> Option<Self::Ending> {
        None
    }

    /// The draw that ends the game without a claim, given how often this position has now occurred.
    ///
    /// ```
    /// use chess_rules::prelude::*;
    ///
    /// let position = Position::default();
    /// assert_eq!(position.automatic_draw(4), None);
    /// assert_eq!(position.automatic_draw(5), Some(Ending::FivefoldRepetition));
    /// ```
    #[inline]
    fn automatic_draw(&self, _occurrences: u32) -> Option<Self::Ending> {
        None
    }

    /// Whether the players may agree to a draw.
    ///
    /// ```
    /// use rules_core::GameState;
    ///
    /// assert!(chess_rules::Position::default().allows_agreed_draw());
    /// assert!(!backgammon_rules::Position::default().allows_agreed_draw());
    /// ```
    #[inline]
    fn allows_agreed_draw(&self) -> bool {
        true
    }

    /// Whether a game that starts here can be drawn by agreement only once every player has moved, as
    /// in article 5.2.3 of the FIDE Laws.
    ///
    /// ```
    /// use chess_rules::prelude::*;
    ///
    /// assert!(Position::default().forbids_early_draws());
    ///
    /// let adjourned: Position = "4k3/4r3/8/8/8/8/8/R2K4 w - - 0 41".parse()?;
    /// assert!(!adjourned.forbids_early_draws());
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    #[inline]
    fn forbids_early_draws(&self) -> bool {
        false
    }

    /// Whether `player` has the means to win. If not, it is a draw when the one opponent resigns,
    /// forfeits or runs out of time.
    ///
    /// ```
    /// use chess_rules::prelude::*;
    ///
    /// let rook_against_king: Position = "4k3/8/8/8/8/8/8/R3K3 w - - 0 1".parse()?;
    /// assert!(rook_against_king.can_win(Player::FIRST));
    /// assert!(!rook_against_king.can_win(Player::SECOND));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    #[inline]
    fn can_win(&self, _player: Player) -> bool {
        true
    }

    /// Whether it is proved that no series of legal moves lets `player` win. It may look further than
    /// [`can_win`](Self::can_win), at a bounded cost.
    ///
    /// A [`Game`](crate::Game) asks it after every move, and is drawn once nobody can win. Saves are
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
    ///
    /// ```
    /// use backgammon_rules::prelude::*;
    ///
    /// // With checkers still in the opponent's home, a backgammon could be lost.
    /// assert_eq!(Position::default().forfeit_points(Player::FIRST), 3);
    /// ```
    #[inline]
    fn forfeit_points(&self, _player: Player) -> u32 {
        1
    }

    /// The points that `player` gives up by offering to resign at `level`, or `None` if the game has
    /// no such offer. In backgammon the levels are 1 (single), 2 (gammon) and 3 (backgammon).
    ///
    /// ```
    /// use backgammon_rules::prelude::*;
    ///
    /// let position = Position::default();
    /// assert_eq!(position.resignation_points(Player::FIRST, 2), Some(2));
    /// assert_eq!(position.resignation_points(Player::FIRST, 4), None);
    /// ```
    #[inline]
    fn resignation_points(&self, _player: Player, _level: u8) -> Option<u32> {
        None
    }

    /// The rank of a player who has finished or left while the others play on.
    ///
    /// ```
    /// use ludo_rules::prelude::*;
    ///
    /// let position = Position::default().after_leaving(Player::SECOND).unwrap();
    /// assert_eq!(position.place(Player::SECOND), Some(4));
    /// assert_eq!(position.place(Player::FIRST), None);
    /// ```
    #[inline]
    fn place(&self, _player: Player) -> Option<u8> {
        None
    }

    /// The position once `player` has left and taken the worst free [place](Self::place).
    ///
    /// `None` if that player is already out, or if the rules cannot go on without a player.
    ///
    /// ```
    /// use ludo_rules::prelude::*;
    ///
    /// let three_left = Position::default().after_leaving(Player::FIRST).unwrap();
    /// assert_eq!(three_left.turn(), Turn::Roll(Player::SECOND));
    /// assert_eq!(three_left.after_leaving(Player::FIRST), None);
    /// ```
    #[inline]
    fn after_leaving(&self, _player: Player) -> Option<Self> {
        None
    }
}
