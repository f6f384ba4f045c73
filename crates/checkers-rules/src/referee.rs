//! The traditional rules of conduct: touch-move, adjusting pieces, and calling time.

use core::borrow::BorrowMut;
use core::time::Duration;

use rules_core::{Action, Game, GameError, Player, TimeControl};

use crate::conduct::{Conduct, is_warned, pending_touch};
use crate::{IllegalMove, Move, Position, Side, Square};

/// The first allowance of five-plus-one for a player whose only move is a jump.
const LONE_JUMP_LIMIT: Duration = Duration::from_secs(60);

/// What happens to a move that breaks touch-move.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Penalty {
    /// The player loses the game, as in the traditional laws.
    Forfeit,
    /// The move is refused, and the player moves again.
    Refuse,
}

/// A breach of the rules of conduct.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum Foul {
    /// Another piece is played than the one touched, on this square.
    #[error("the piece on {0} was touched, and must be played")]
    OtherPiece(Square),
    /// The piece is played another way than it was pushed.
    #[error("the piece on {from} was moved toward {to}, and must go there")]
    #[non_exhaustive]
    OtherWay {
        /// Where the piece stands.
        from: Square,
        /// Where it must land first.
        to: Square,
    },
    /// Pieces are straightened during play without notice.
    #[error("pieces were adjusted without notice")]
    Adjusting,
}

/// What became of a request that was not refused.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
#[must_use = "the player may have forfeited"]
pub enum Ruling {
    /// It was in order.
    Allowed,
    /// The player is warned, and play goes on.
    Warned(Foul),
    /// The player has lost the game.
    Forfeited(Foul),
}

/// Why a [`Referee`] refused a request. Nothing has changed.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum RefereeError {
    /// The game itself refuses it.
    #[error(transparent)]
    Game(#[from] GameError<IllegalMove>),
    /// It breaks touch-move.
    #[error(transparent)]
    Foul(Foul),
}

/// A [`Game`] played under touch-move.
///
/// Touches and warnings are [notes](rules_core::Note) in the game's log, so a new referee of a loaded
/// game knows them. It owns its game, or borrows one such as that of a hosted `Table`.
///
/// ```
/// use checkers_rules::prelude::*;
/// use checkers_rules::{Penalty, Referee, Ruling};
///
/// let mut referee = Referee::new(Game::default(), Penalty::Forfeit);
/// let black = Side::Black.player();
/// referee.touch(black, "11".parse()?)?;
/// let ruling = referee.act(black, Action::Move("9-13".parse()?))?;
/// assert!(matches!(ruling, Ruling::Forfeited(_)));
/// assert_eq!(referee.game().outcome().unwrap().winner(), Some(Side::White.player()));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Referee<G = Game<Position>> {
    game: G,
    penalty: Penalty,
}

impl<G: BorrowMut<Game<Position>>> Referee<G> {
    /// Referees `game` from where it stands.
    pub const fn new(game: G, penalty: Penalty) -> Self {
        Self { game, penalty }
    }

    /// The game.
    pub fn game(&self) -> &Game<Position> {
        self.game.borrow()
    }

    /// Host: the game, for the journal and the calls that the referee does not repeat. A move played
    /// through it is not held to touch-move.
    ///
    /// ```
    /// use checkers_rules::prelude::*;
    /// use checkers_rules::{Penalty, Referee};
    ///
    /// let mut referee = Referee::new(Game::default(), Penalty::Refuse);
    /// referee.game_mut().start_journal();
    /// referee.touch(Side::Black.player(), "11".parse()?)?;
    /// assert_eq!(referee.game_mut().take_changes()[0].text, "note touch 11");
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn game_mut(&mut self) -> &mut Game<Position> {
        self.game.borrow_mut()
    }

    /// The square of the piece that must be played.
    pub fn touched(&self) -> Option<Square> {
        if self.game().is_over() { None } else { pending_touch(self.game()).piece }
    }

    fn expect_playing(&self, player: Player) -> Result<Side, GameError<IllegalMove>> {
        let side = Side::from_player(player).ok_or(GameError::NoSuchPlayer(player))?;
        if self.game().is_over() { Err(GameError::Over) } else { Ok(side) }
    }

    /// `player` touches the piece on `square`. The first one touched that can move must be played.
    ///
    /// ```
    /// use checkers_rules::prelude::*;
    /// use checkers_rules::{Penalty, Referee};
    ///
    /// let mut referee = Referee::new(Game::new(Position::default()), Penalty::Refuse);
    /// referee.touch(Player::FIRST, "1".parse()?)?; // It cannot move, so this binds nobody.
    /// referee.touch(Player::FIRST, "11".parse()?)?;
    /// assert_eq!(referee.touched(), Some("11".parse()?));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    ///
    /// If the game is over, or it is not that player's turn.
    pub fn touch(&mut self, player: Player, square: Square) -> Result<(), RefereeError> {
        let position = self.game().position();
        if self.expect_playing(player)? != position.side_to_move() {
            return Err(GameError::OutOfTurn(self.game().turn().player()).into());
        }
        if self.touched().is_none() && !position.moves_from(square).is_empty() {
            self.game_mut().note(Conduct::Touch(square).note())?;
        }
        Ok(())
    }

    /// `player` touches the piece on `from` and moves it over the corner that leads to the landing
    /// square `to`. If that piece must be played and can go there, it must go there.
    ///
    /// ```
    /// use checkers_rules::prelude::*;
    /// use checkers_rules::{Penalty, Referee};
    ///
    /// let mut referee = Referee::new(Game::new(Position::default()), Penalty::Refuse);
    /// referee.push(Player::FIRST, "11".parse()?, "15".parse()?)?;
    /// assert!(referee.act(Player::FIRST, Action::Move("11-16".parse()?)).is_err());
    /// assert!(referee.act(Player::FIRST, Action::Move("11-15".parse()?)).is_ok());
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    ///
    /// If the game is over, or it is not that player's turn.
    pub fn push(&mut self, player: Player, from: Square, to: Square) -> Result<(), RefereeError> {
        self.touch(player, from)?;
        let moves = self.game().position().moves_from(from);
        let can_go = moves.iter().any(|mv| mv.path().nth(1) == Some(to));
        let touch = pending_touch(self.game());
        if can_go && touch.piece == Some(from) && touch.toward.is_none() {
            self.game_mut().note(Conduct::Toward(to).note())?;
        }
        Ok(())
    }

    /// Host: `player` straightened pieces without saying so. Once play has begun, the first time
    /// earns a warning and the second loses the game, whatever the [`Penalty`].
    ///
    /// ```
    /// use checkers_rules::prelude::*;
    /// use checkers_rules::{Foul, Penalty, Referee, Ruling};
    ///
    /// let mut game = Game::new(Position::default());
    /// game.play("11-15".parse()?)?;
    /// let mut referee = Referee::new(game, Penalty::Refuse);
    ///
    /// let first = referee.adjusted_without_notice(Player::FIRST)?;
    /// let second = referee.adjusted_without_notice(Player::FIRST)?;
    /// assert_eq!(first, Ruling::Warned(Foul::Adjusting));
    /// assert_eq!(second, Ruling::Forfeited(Foul::Adjusting));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    ///
    /// If the game is over or has no such player.
    pub fn adjusted_without_notice(&mut self, player: Player) -> Result<Ruling, RefereeError> {
        self.expect_playing(player)?;
        if self.game().plies() == 0 {
            return Ok(Ruling::Allowed);
        }
        if !is_warned(self.game(), player) {
            self.game_mut().note(Conduct::Warning(player).note())?;
            return Ok(Ruling::Warned(Foul::Adjusting));
        }
        self.game_mut().forfeit(player)?;
        Ok(Ruling::Forfeited(Foul::Adjusting))
    }

    fn foul(&self, mv: Move) -> Option<Foul> {
        let touch = pending_touch(self.game());
        let from = touch.piece?;
        if mv.from() != from {
            return Some(Foul::OtherPiece(from));
        }
        let to = touch.toward.filter(|&to| mv.path().nth(1) != Some(to))?;
        Some(Foul::OtherWay { from, to })
    }

    /// A player's request, as in [`Game::act`]. An illegal move is refused and is no foul.
    ///
    /// # Errors
    ///
    /// If the game refuses it, or it breaks touch-move under [`Penalty::Refuse`].
    pub fn act(&mut self, player: Player, action: Action<Move>) -> Result<Ruling, RefereeError> {
        if matches!(action, Action::CallTime)
            && self.expect_playing(player)?.player() != self.game().turn().player()
        {
            self.shorten_allowance()?;
        }
        if action == Action::AcceptTakeback {
            self.keeping_warnings(|game| game.act(player, action))?;
            return Ok(Ruling::Allowed);
        }
        let Some(foul) = action.played().and_then(|&mv| self.foul(mv)) else {
            self.game_mut().act(player, action)?;
            return Ok(Ruling::Allowed);
        };
        // Tried on a copy, so that a move that is never played stays out of the journal.
        self.game().clone().act(player, action)?;
        if self.penalty == Penalty::Refuse {
            return Err(RefereeError::Foul(foul));
        }
        self.game_mut().forfeit(player)?;
        Ok(Ruling::Forfeited(foul))
    }

    /// A warning is for the whole game, so it is written again if going back removes it.
    fn keeping_warnings<T>(&mut self, go_back: impl FnOnce(&mut Game<Position>) -> T) -> T {
        let players = [Player::FIRST, Player::SECOND];
        let warned = players.map(|player| is_warned(self.game(), player));
        let answer = go_back(self.game_mut());
        for player in players {
            if warned[player.index()] && !is_warned(self.game(), player) {
                self.note_after_going_back(Conduct::Warning(player));
            }
        }
        answer
    }

    fn note_after_going_back(&mut self, conduct: Conduct) {
        self.game_mut().note(conduct.note()).expect("a game is running where a move was played");
    }

    /// Where the short allowance has passed, sets the clock to zero so that a call stands.
    fn shorten_allowance(&mut self) -> Result<(), GameError<IllegalMove>> {
        if let Some(&clock) = self.game().clock()
            && clock.control() == TimeControl::FIVE_PLUS_ONE
            && self.game().is_clock_running()
            && !clock.is_called()
            && clock.this_turn() >= LONE_JUMP_LIMIT
            && matches!(self.game().legal_moves()[..], [only] if only.is_capture())
        {
            let mover = self.game().turn().player();
            self.game_mut().set_time(mover, Duration::ZERO)?;
        }
        Ok(())
    }

    /// Host: calls time. Under [`TimeControl::FIVE_PLUS_ONE`], a player whose only move is a jump
    /// can be called after one minute.
    ///
    /// ```
    /// use std::time::Duration;
    /// use checkers_rules::prelude::*;
    /// use checkers_rules::{Penalty, Referee};
    ///
    /// let settings = Settings::default().with_time_control(TimeControl::FIVE_PLUS_ONE);
    /// let game = Game::with_settings(Position::default(), settings);
    /// let mut referee = Referee::new(game, Penalty::Forfeit);
    ///
    /// referee.game_mut().elapse(Duration::from_secs(300));
    /// referee.call_time()?;
    /// referee.game_mut().elapse(Duration::from_secs(61));
    /// assert_eq!(referee.game().outcome(), Some(Outcome::win(Player::SECOND, Reason::Time)));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    ///
    /// As [`Game::call_time`].
    pub fn call_time(&mut self) -> Result<(), RefereeError> {
        self.shorten_allowance()?;
        Ok(self.game_mut().call_time()?)
    }

    /// Host: takes back the last move, as [`Game::undo`] does, and releases the piece touched.
    pub fn undo(&mut self) -> Option<Move> {
        let mv = self.keeping_warnings(Game::undo)?;
        if self.touched().is_some() {
            self.note_after_going_back(Conduct::Release);
        }
        Some(mv)
    }
}
