//! A position of any game.

use std::fmt;
use std::hash::{Hash, Hasher};
use std::sync::Arc;

use rules_core::{AnyGame, Dice, Outcome, Player, Random, Settings, Turn, View};

use crate::typed::Erased;
use crate::{AnyMove, AnyMoves, Error};

/// A position of any game, with moves and cells as text. It prints as its position text, and is cheap
/// to clone.
///
/// ```
/// use rules_games::Games;
/// use rules_games::rules_core::{Dice, Player, Start};
///
/// let start = Games::all().position(&Start::new("chess"), &mut Dice::new(1))?;
/// assert_eq!((start.game(), start.player_count()), ("chess", 2));
///
/// let end = start.play("f3")?.play("e5")?.play("g4")?.play("Qh4")?;
/// assert_eq!(end.player_name(end.turn().player()), "White");
/// assert_eq!(end.outcome().unwrap().winner(), Some(Player::SECOND));
/// assert!(end.legal_moves().is_empty() && !end.must_pass());
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone)]
pub struct AnyPosition(pub(crate) Arc<dyn Erased>);

impl AnyPosition {
    /// The name of the game.
    pub fn game(&self) -> &'static str {
        self.0.game()
    }

    /// How many players the game began with.
    pub fn player_count(&self) -> u8 {
        self.0.player_count()
    }

    /// What people call this player.
    pub fn player_name(&self, player: Player) -> String {
        self.0.player_name(player)
    }

    /// Who acts next.
    pub fn turn(&self) -> Turn {
        self.0.turn()
    }

    /// The result, if the position ends the game.
    pub fn outcome(&self) -> Option<Outcome<String>> {
        self.0.outcome()
    }

    /// The moves or rolls that can be played.
    ///
    /// ```
    /// # use rules_games::{Games, rules_core::{Dice, Start}};
    /// let start = Games::all().position(&Start::new("ludo"), &mut Dice::new(1))?;
    /// let rolls = start.legal_moves();
    /// assert_eq!((rolls.len(), rolls.position()), (6, start.clone()));
    ///
    /// let six = rolls.get(5).unwrap();
    /// assert_eq!((six.to_string(), six.index(), six.weight()), ("6".into(), 5, Some(1)));
    /// assert_eq!(six.after(), six.before().play("6")?);
    /// assert_eq!(six.after().key(), start.play_move(&six)?.key());
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn legal_moves(&self) -> AnyMoves {
        Arc::clone(&self.0).legal_moves()
    }

    /// A hash of the position, which is the same in every release. [`legal_moves`](Self::legal_moves) has an
    /// example.
    pub fn key(&self) -> u64 {
        self.0.key()
    }

    /// Whether the only legal move is a pass.
    pub fn must_pass(&self) -> bool {
        self.0.must_pass()
    }

    /// The position after a move or a roll.
    ///
    /// # Errors
    ///
    /// If the text is not a legal move.
    pub fn play(&self, mv: &str) -> Result<Self, Error> {
        self.0.play(mv)
    }

    /// The position after a listed move. A move of another position is played as its text.
    /// [`legal_moves`](Self::legal_moves) has an example.
    ///
    /// # Errors
    ///
    /// If it is not legal here.
    pub fn play_move(&self, mv: &AnyMove) -> Result<Self, Error> {
        if mv.is_of(self) { Ok(mv.after()) } else { self.play(&mv.to_string()) }
    }

    /// A legal move or a fair roll, chosen at random.
    ///
    /// ```
    /// # use rules_games::{Games, rules_core::{Dice, Start}};
    /// let mut dice = Dice::new(1);
    /// let start = Games::all().position(&Start::new("halma"), &mut dice)?;
    /// assert!(start.play(&start.random_move(&mut dice).unwrap()).is_ok());
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn random_move(&self, random: &mut dyn Random) -> Option<String> {
        self.0.random_move(random)
    }

    /// Plays a random game of at most `max_plies`, and gives its result and its plies.
    ///
    /// ```
    /// # use rules_games::{Games, rules_core::{Dice, Start}};
    /// let mut dice = Dice::new(1);
    /// let start = Games::all().position(&Start::new("tictactoe"), &mut dice)?;
    /// let (outcome, plies) = start.playout(&mut dice, 100);
    /// assert!(outcome.is_some() && plies <= 9);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn playout(&self, dice: &mut Dice, max_plies: u64) -> (Option<Outcome<()>>, u64) {
        self.0.playout(dice, max_plies)
    }

    /// The cells that a move touches, for [`View::last_move`]. [`diagram`](Self::diagram) has an
    /// example.
    ///
    /// # Errors
    ///
    /// If the text is not a legal move.
    pub fn move_cells(&self, mv: &str) -> Result<Vec<String>, Error> {
        self.0.move_cells(mv)
    }

    /// The board as text. A move in progress is drawn by the registry's
    /// [`entry`](rules_core::Registry::entry), so the view's `draft` is not used.
    ///
    /// ```
    /// # use rules_games::{Games, rules_core::{Dice, Start, View}};
    /// let start = Games::all().position(&Start::new("chess"), &mut Dice::new(1))?;
    /// let mut view = View::default();
    /// view.last_move = start.move_cells("e4")?;
    /// assert_eq!(view.last_move, ["e2", "e4"]);
    ///
    /// let after = start.play("e4")?;
    /// assert_ne!(after.diagram(&view)?, after.diagram(&View::default())?);
    /// assert!(after.svg(&view)?.starts_with("<svg"));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    ///
    /// If the view names a cell that the game does not have.
    pub fn diagram(&self, view: &View<String>) -> Result<String, Error> {
        self.0.diagram(view)
    }

    /// The board as an SVG document. [`diagram`](Self::diagram) has an example.
    ///
    /// # Errors
    ///
    /// As `diagram`, or if the game has no picture.
    pub fn svg(&self, view: &View<String>) -> Result<String, Error> {
        self.0.svg(view)
    }

    /// A game that starts here.
    ///
    /// ```
    /// # use rules_games::{Games, rules_core::{Dice, Settings, Start}};
    /// let start = Games::all().position(&Start::new("checkers"), &mut Dice::new(1))?;
    /// let game = start.play("11-15")?.start_game(Settings::default());
    /// assert_eq!((game.plies(), game.turn().player().index()), (0, 1));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn start_game(&self, settings: Settings) -> Box<dyn AnyGame> {
        self.0.start_game(settings)
    }

    /// The typed position, if it is a `P`. For chess that is `chess_rules::variant::Position`.
    ///
    /// ```
    /// # use rules_games::{Games, rules_core::{Dice, Start}};
    /// let start = Games::all().position(&Start::new("backgammon"), &mut Dice::new(1))?;
    /// assert_eq!(start.downcast_ref(), Some(&backgammon_rules::Position::default()));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn downcast_ref<P: 'static>(&self) -> Option<&P> {
        self.0.as_any().downcast_ref()
    }
}

impl PartialEq for AnyPosition {
    fn eq(&self, other: &Self) -> bool {
        self.0.is_same(other)
    }
}

impl Eq for AnyPosition {}

impl Hash for AnyPosition {
    fn hash<H: Hasher>(&self, state: &mut H) {
        state.write_u64(self.key());
    }
}

impl fmt::Display for AnyPosition {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}

impl fmt::Debug for AnyPosition {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}: {self}", self.game())
    }
}
