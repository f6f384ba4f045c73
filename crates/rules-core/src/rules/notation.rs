//! Positions and moves as text.

use alloc::format;
use alloc::string::{String, ToString};
use alloc::vec::Vec;
use core::error::Error;
use core::fmt::Display;
use core::str::FromStr;

use crate::{GameState, Message, Player};

/// A game whose positions and moves can be written and read.
///
/// `Display` and `FromStr` give the position text, which loses nothing: the game's standard form,
/// followed by words for whatever that form cannot hold.
///
/// ```
/// use rules_core::Notation;
///
/// /// Plays one move in a position of any game, all by text.
/// fn apply<P: Notation>(position: &str, mv: &str) -> Result<String, Box<dyn std::error::Error>> {
///     let position: P = position.parse()?;
///     Ok(position.play(position.parse_move(mv)?)?.to_string())
/// }
///
/// assert_eq!(apply::<tictactoe_rules::Position>(".../.../...", "b2")?, ".../.X./...");
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub trait Notation: GameState + Display + FromStr<Err: Error + Send + Sync + 'static> {
    /// The game's name in lower case, as stored in saves.
    const NAME: &'static str;

    /// The names that [`variant`](Self::variant) knows, the default first.
    const VARIANTS: &'static [&'static str] = &[];

    /// Why a text is not a legal move.
    type ParseMoveError: Error + Send + Sync + 'static;

    /// Reads a move as players write it. The move returned is legal here.
    ///
    /// ```
    /// use chess_rules::prelude::*;
    ///
    /// let start = Position::default();
    /// assert_eq!(start.parse_move("Nf3")?, Move::new(Square::G1, Square::F3));
    /// assert_eq!(start.parse_move("g1f3")?, Move::new(Square::G1, Square::F3));
    /// assert!(start.parse_move("Nf4").is_err());
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    ///
    /// If the text is not a move, fits several, or names one that breaks a rule.
    fn parse_move(&self, text: &str) -> Result<Self::Move, Self::ParseMoveError>;

    /// A legal move of this position as players write it, on one line. Any other move gives some
    /// text, not a panic.
    ///
    /// ```
    /// use chess_rules::prelude::*;
    ///
    /// let position: Position = "4k3/8/8/8/8/8/8/R3K3 w - - 0 1".parse()?;
    /// assert_eq!(position.move_text(Move::new(Square::A1, Square::A8)), "Ra8+");
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    fn move_text(&self, mv: Self::Move) -> String;

    /// Each legal move with its [text](Self::move_text), in the order of
    /// [`generate`](GameState::generate). A game whose texts depend on the other moves overrides
    /// this, to search for them only once.
    ///
    /// ```
    /// use chess_rules::prelude::*;
    ///
    /// let moves = Position::default().legal_move_texts();
    /// assert!(moves.contains(&(Move::new(Square::G1, Square::F3), "Nf3".to_string())));
    /// ```
    fn legal_move_texts(&self) -> Vec<(Self::Move, String)> {
        self.legal_moves().into_iter().map(|mv| (mv, self.move_text(mv))).collect()
    }

    /// The start position of one of the [`VARIANTS`](Self::VARIANTS).
    ///
    /// ```
    /// use ludo_rules::prelude::*;
    ///
    /// assert_eq!(Position::variant(Position::VARIANTS[0]), Some(Position::default()));
    /// assert!(Position::variant("classic").is_some());
    /// assert_eq!(Position::variant("snakes"), None);
    /// ```
    fn variant(_name: &str) -> Option<Self> {
        None
    }

    /// What people call this player, such as `White`.
    ///
    /// ```
    /// use rules_core::{Notation, Player};
    ///
    /// assert_eq!(chess_rules::Position::default().player_name(Player::FIRST), "White");
    /// assert_eq!(checkers_rules::Position::default().player_name(Player::FIRST), "Black");
    /// ```
    fn player_name(&self, player: Player) -> String {
        format!("{player}")
    }

    /// The number that a list of moves gives to the next one, in a game that starts here.
    ///
    /// ```
    /// use chess_rules::prelude::*;
    ///
    /// let position: Position = "4k3/8/8/8/8/8/8/R3K3 b - - 0 41".parse()?;
    /// assert_eq!(position.first_move_number(), 41);
    /// # Ok::<(), chess_rules::ParsePositionError>(())
    /// ```
    fn first_move_number(&self) -> u32 {
        1
    }

    /// A refused move with its stable code. A game whose error is [`Coded`](crate::Coded) overrides
    /// this to return the error's message. The provided method always gives the code
    /// `illegal-move`.
    ///
    /// ```
    /// use chess_rules::prelude::*;
    ///
    /// let error = Position::default().parse_move("a1a3").unwrap_err();
    /// let message = Position::refusal_message(&error);
    /// assert_eq!(message.code, "blocked");
    /// assert_eq!(message.args["blocker"], "a2");
    /// ```
    fn refusal_message(error: &Self::ParseMoveError) -> Message {
        Message::new("illegal-move", error).with("reason", error)
    }

    /// An ending with its stable code. The provided method always gives the code `rules`.
    ///
    /// ```
    /// use chess_rules::prelude::*;
    ///
    /// assert_eq!(Position::ending_message(Ending::FiftyMoves).code, "fifty-moves");
    /// ```
    fn ending_message(ending: Self::Ending) -> Message {
        Message::new("rules", ending).with("reason", ending)
    }

    /// How the match that `game` belongs to stands, if such games keep a score.
    /// [`Game::match_score`](crate::Game::match_score) adds the results, and has an example.
    fn match_score(_game: &crate::Game<Self>) -> Option<crate::MatchScore> {
        None
    }
}

/// Reads a position, or says why not.
pub(crate) fn read_position<P: Notation>(text: &str) -> Result<P, String> {
    crate::support::without_fen_tag(text).parse().map_err(|error: P::Err| error.to_string())
}
