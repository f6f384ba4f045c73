//! What a search needs to be told about a game.

use rules_core::{GameState, Player};

/// The value of winning a game that is worth one point. A draw is 0, and a loss is `-POINT`.
///
/// A gammon or a doubled game is worth a multiple, and a middle place among several players is worth
/// its [reward](rules_core::Outcome::reward) times this. [`AlphaBeta`](crate::AlphaBeta) takes 1 off
/// a win for each ply that it is away, so a mate in two moves is `POINT - 3`.
pub const POINT: i64 = 1_000_000;

/// Estimates the value of unfinished positions. A closure that takes a position and a player can
/// be an evaluator.
///
/// ```
/// use rules_search::{AlphaBeta, Budget, History};
/// use tictactoe_rules::prelude::*;
///
/// let knows_nothing = |_: &Position, _: Player| 0;
/// let mut search = AlphaBeta::new(knows_nothing, Budget::UNLIMITED);
/// let solved = search.analyze(&Position::default(), &History::new()).unwrap();
/// assert_eq!((solved.value, solved.line.len()), (0, 9));
/// ```
pub trait Evaluator<P: GameState> {
    /// What the position is worth to `player`, who need not be the one to move.
    ///
    /// Any unit will do, such as hundredths of a pawn, if it stays well below a [`POINT`]. Where
    /// players finish one by one, keep it between the values of the best and the worst free place,
    /// or the search would rather not finish.
    fn evaluate(&self, position: &P, player: Player) -> i64;

    /// A legal move that needs no search, such as one from an opening book. When
    /// [`AlphaBeta`](crate::AlphaBeta) is asked about this very position, it looks at no other.
    ///
    /// ```
    /// use backgammon_rules::prelude::*;
    /// use rules_search::{Evaluator, Heuristic};
    ///
    /// let level: Position = "XGID=-b----E-C---eE---c-e----B-:0:0:1:00:0:0:0:0:10".parse()?;
    /// assert_eq!(Heuristic.known_move(&level), Some(Move::NoDouble));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    fn known_move(&self, _position: &P) -> Option<P::Move> {
        None
    }

    /// How early to try a legal move: the higher, the sooner. A good order lets a search go deeper.
    ///
    /// Moves above 0 come even before those that refuted a neighbouring position (killer moves).
    ///
    /// ```
    /// use chess_rules::prelude::*;
    /// use rules_search::{Evaluator, Heuristic};
    ///
    /// let position: Position = "4k3/8/8/3q4/4P3/8/8/4K3 w - - 0 1".parse()?;
    /// let capture = Heuristic.priority(&position, position.parse_move("exd5")?);
    /// let push = Heuristic.priority(&position, position.parse_move("e5")?);
    /// assert!(capture > push);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    fn priority(&self, _position: &P, _mv: P::Move) -> i32 {
        0
    }

    /// Whether the search should go on past its depth, such as in the middle of an exchange. This is
    /// the quiescence search.
    ///
    /// Unless the answer is [`Tension::Quiet`], it must replace the contents of `moves` with the
    /// legal moves to try.
    fn tension(&self, _position: &P, _moves: &mut P::Moves) -> Tension {
        Tension::Quiet
    }
}

impl<P: GameState, F: Fn(&P, Player) -> i64> Evaluator<P> for F {
    #[inline]
    fn evaluate(&self, position: &P, player: Player) -> i64 {
        self(position, player)
    }
}

/// Whether a position can be evaluated as it stands.
///
/// ```
/// use chess_rules::prelude::*;
/// use rules_search::{Evaluator, Heuristic, Tension};
///
/// let check: Position = "4k3/8/8/8/8/8/8/K3R3 b - - 0 1".parse()?;
/// assert_eq!(Heuristic.tension(&check, &mut MoveList::default()), Tension::Forced);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Tension {
    /// The evaluation holds.
    Quiet,
    /// The mover may play one of the moves, or keep the evaluation ("stand pat").
    Optional,
    /// The mover must play one of the moves, as in check or when a capture is compulsory.
    Forced,
}

/// The reward of a player who has finished or left while the others play on.
pub(crate) fn place_reward<P: GameState>(position: &P, player: Player) -> Option<f32> {
    let rivals = f32::from(position.player_count().max(2) - 1);
    let ahead = f32::from(position.place(player)?) - 1.0;
    Some((rivals - 2.0 * ahead) / rivals)
}

/// A reward from -1 to 1 as a value.
pub(crate) fn value_of(reward: f32) -> i64 {
    (reward * POINT as f32) as i64
}
