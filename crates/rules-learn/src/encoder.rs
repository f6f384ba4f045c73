//! How a game's choices and positions become numbers.

use alloc::string::String;
use alloc::vec;
use alloc::vec::Vec;
use core::fmt::Debug;

use rules_core::{Game, GameState};

use crate::Permutation;

/// Numbers the choices of a game and writes its positions as tensors, both from the mover's view.
///
/// A move is one action or several, such as one for each die. [`Env`](crate::Env) makes these calls
/// for you. Make them yourself to turn recorded games into training data:
///
/// ```
/// use backgammon_rules::prelude::*;
/// use rules_learn::{Encoder, Learnable};
///
/// let position: Position = "XGID=-b----E-C---eE---c-e----B-:0:0:1:42:0:0:0:0:10".parse()?;
/// let mv = position.parse_move("8/4 6/4")?;
/// let encoder = position.encoder();
/// let mut draft = encoder.draft(&position);
/// let mut samples = Vec::new();
/// for action in encoder.actions_for(&position, mv).unwrap() {
///     let mut observation = vec![0.0; encoder.input_count()];
///     encoder.observe(&draft, 1, &mut observation);
///     samples.push((observation, action));
///     encoder.advance(&mut draft, action);
/// }
/// assert_eq!(samples.len(), 2);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
///
/// An encoder is made for one variant. With a position of another, or an action that is not open,
/// its methods may panic or give meaningless results.
pub trait Encoder<P: GameState>: Clone + Debug + Send + Sync {
    /// A position and the actions taken so far towards its move.
    type Draft: Clone + Debug + Send + Sync;

    /// The version of the action numbers and of the observation's layout. Store it with a model:
    /// within a version they never change.
    const VERSION: u32;

    /// How many action numbers there are. They run from 0.
    fn action_count(&self) -> usize;

    /// The planes, rows and columns of an observation, which is stored in that order.
    ///
    /// ```
    /// use rules_learn::{Encoder, Learnable};
    ///
    /// let encoder = checkers_rules::Position::default().encoder();
    /// assert_eq!(encoder.shape(), [6, 8, 8]);
    /// assert_eq!(encoder.input_count(), 384);
    /// ```
    fn shape(&self) -> [usize; 3];

    /// How many numbers an observation has.
    #[inline]
    fn input_count(&self) -> usize {
        self.shape().iter().product()
    }

    /// Whether this encoder was made for the variant of `position`. A checkpoint is refused if not.
    ///
    /// ```
    /// use draughts_rules::prelude::*;
    /// use rules_learn::{Encoder, Learnable};
    ///
    /// let encoder = Position::default().encoder();
    /// assert!(encoder.suits(&Position::default()));
    /// assert!(!encoder.suits(&Position::new(Variant::Russian)));
    /// ```
    fn suits(&self, _position: &P) -> bool {
        true
    }

    /// A draft with no action taken.
    fn draft(&self, position: &P) -> Self::Draft;

    /// Replaces `draft` with a new one. Override it if a draft has memory to reuse.
    #[inline]
    fn redraft(&self, position: &P, draft: &mut Self::Draft) {
        *draft = self.draft(position);
    }

    /// Calls `visit` once with each open action. Each can end in a legal move, and every legal move
    /// can be reached. A player must be about to choose: no roll is due and the move is not complete.
    ///
    /// ```
    /// use rules_learn::{Encoder, Learnable};
    ///
    /// let start = checkers_rules::Position::default();
    /// let encoder = start.encoder();
    /// let mut mask = vec![false; encoder.action_count()];
    /// encoder.each_action(&encoder.draft(&start), |action| mask[usize::from(action)] = true);
    /// assert_eq!(mask.iter().filter(|&&is_legal| is_legal).count(), 7);
    /// ```
    fn each_action(&self, draft: &Self::Draft, visit: impl FnMut(u16));

    /// Those of the `open` actions among which [random play](crate::Env::random_action) chooses. As in
    /// [`GameState::random_move`], that is all of them, except that it never doubles or drops.
    ///
    /// ```
    /// use rules_learn::{Encoder, Learnable};
    ///
    /// let encoder = backgammon_rules::Position::default().encoder();
    /// let take = 153;
    /// let drop = 154;
    /// assert_eq!(encoder.random_candidates(&[take, drop]), [take]);
    /// ```
    #[inline]
    fn random_candidates<'a>(&self, open: &'a [u16]) -> &'a [u16] {
        open
    }

    /// Takes an open action, and returns the move if that completes it.
    ///
    /// ```
    /// use chess_rules::prelude::*;
    /// use rules_learn::{Encoder, Learnable};
    ///
    /// let start = Position::default();
    /// let encoder = start.encoder();
    /// let mut draft = encoder.draft(&start);
    /// assert_eq!(encoder.advance(&mut draft, 2426), Some(start.parse_move("e4")?));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    fn advance(&self, draft: &mut Self::Draft, action: u16) -> Option<P::Move>;

    /// Writes the observation into `out`, which holds [`input_count`](Self::input_count) zeros.
    ///
    /// `occurrences` is how often the game has been in this position, this time included.
    ///
    /// ```
    /// use rules_learn::{Encoder, Learnable};
    ///
    /// let start = chess_rules::Position::default();
    /// let encoder = start.encoder();
    /// let mut observation = vec![0.0; encoder.input_count()];
    /// encoder.observe(&encoder.draft(&start), 1, &mut observation);
    ///
    /// // The mover's pawns fill the second row of the first plane.
    /// assert_eq!(observation[8..16], [1.0; 8]);
    /// ```
    fn observe(&self, draft: &Self::Draft, occurrences: u32, out: &mut [f32]);

    /// An open action in the game's notation.
    fn action_text(&self, draft: &Self::Draft, action: u16) -> String;

    /// Actions that make `mv`, or `None` for a roll or an illegal move.
    ///
    /// ```
    /// use checkers_rules::prelude::*;
    /// use rules_learn::{Encoder, Learnable};
    ///
    /// let position: Position = "W:W20,32:B8,16".parse()?;
    /// let double_jump = position.parse_move("20x4")?;
    /// assert_eq!(position.encoder().actions_for(&position, double_jump).unwrap().len(), 2);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    fn actions_for(&self, position: &P, mv: P::Move) -> Option<Vec<u16>>;

    /// Every legal move in order, with its [actions](Self::actions_for). A roll has none. In
    /// draughts, one search for the captures serves them all.
    ///
    /// ```
    /// use chess_rules::prelude::*;
    /// use rules_learn::{Encoder, Learnable};
    ///
    /// let start = Position::default();
    /// let listed = start.encoder().legal_move_actions(&start);
    /// assert_eq!(listed.len(), 20);
    /// assert!(listed.contains(&(start.parse_move("e4")?, vec![2426])));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    fn legal_move_actions(&self, position: &P) -> Vec<(P::Move, Vec<u16>)> {
        let with_actions = |mv| (mv, self.actions_for(position, mv).unwrap_or_default());
        position.legal_moves().into_iter().map(with_actions).collect()
    }

    /// The actions of a whole game, without its rolls. `None` if a move has none.
    ///
    /// ```
    /// use chess_rules::prelude::*;
    /// use rules_learn::{Encoder, Learnable};
    ///
    /// let mut game = Game::new(Position::default());
    /// game.play(game.position().parse_move("e4")?)?;
    /// game.play(game.position().parse_move("e5")?)?;
    /// assert_eq!(game.start().encoder().actions_of_game(&game), Some(vec![2426, 2426]));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    fn actions_of_game(&self, game: &Game<P>) -> Option<Vec<u16>> {
        let mut actions = Vec::new();
        for (position, mv) in game.moves().filter(|(position, _)| !position.turn().is_roll()) {
            actions.extend(self.actions_for(position, mv)?);
        }
        Some(actions)
    }

    /// The symmetries that remain in the mover's view. The first is the identity.
    fn symmetries(&self) -> Vec<Permutation> {
        vec![Permutation::identity(self.action_count(), self.input_count())]
    }

    /// Whether no earlier position of a game can occur again after this one. It only saves time in
    /// counting repetitions.
    #[inline]
    fn ends_repetitions(&self, _position: &P) -> bool {
        false
    }
}

/// A game with a standard [`Encoder`]. Each game whose feature is on has one.
///
/// ```
/// use rules_learn::{Encoder, Learnable};
///
/// assert_eq!(halma_rules::Position::default().encoder().action_count(), 121 + 1);
/// ```
pub trait Learnable: GameState {
    /// The standard encoder.
    type Encoder: Encoder<Self>;

    /// The encoder for this position's variant.
    fn encoder(&self) -> Self::Encoder;
}
