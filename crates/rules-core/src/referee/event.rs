//! What can happen in a game, and the ways it can end.

use alloc::string::String;
use alloc::vec::Vec;
use core::convert::Infallible;
use core::fmt;
use core::time::Duration;

use super::Note;
use crate::{Coded, Message, Notation, Outcome, Player};

/// What a player may ask for. It holds no time and decides no roll, so it is safe to take from a
/// client: a roll sent as a move is refused.
///
/// In JSON an action is `{"move": "e4"}`, `"resign"`, `"offer-draw"` and so on.
///
/// ```
/// use rules_core::Action;
///
/// let action: Action<String> = serde_json::from_str(r#"{"move": "e4"}"#)?;
/// assert_eq!(action, Action::Move("e4".to_string()));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(
    feature = "serde",
    derive(serde::Serialize, serde::Deserialize),
    serde(rename_all = "kebab-case")
)]
#[non_exhaustive]
pub enum Action<M> {
    /// Plays a move.
    Move(M),
    /// Offers a draw. The offer stands until a player who has not agreed moves or declines. If
    /// another player's offer stands, this agrees to it. An offer that was declined can be made
    /// again once another player has moved.
    OfferDraw,
    /// Agrees to the draw on offer. It takes every player still in the game.
    AcceptDraw,
    /// Turns down the draw on offer.
    DeclineDraw,
    /// Claims a draw in the present position, on one's own turn.
    ClaimDraw,
    /// Plays a move and claims a draw in the position after it.
    ClaimDrawWith(M),
    /// Gives up. In a game of three or more the player takes the worst free place and play goes on.
    Resign,
    /// Offers to resign at a [level](crate::GameState::resignation_points). The offer stands until
    /// it is answered or a move is played. Until another player has moved, it can only be raised.
    OfferResignation(u8),
    /// Takes the resignation on offer.
    AcceptResignation,
    /// Turns down the resignation on offer.
    DeclineResignation,
    /// Calls time on the player whose turn it is, under a [time limit per
    /// move](crate::TimeControl::PerMove).
    CallTime,
    /// Asks to take back one's last move and all that followed it, if the
    /// [settings](crate::Settings::with_takebacks) allow. The offer stands until it is answered or a
    /// move is played. It is refused if a player has finished or left since that move. The player
    /// keeps the roll that the move was made with, and every later roll is a new one. Time that the
    /// host has added is kept.
    OfferTakeback,
    /// Agrees to the takeback on offer. It takes every player still in the game.
    AcceptTakeback,
    /// Turns down the takeback on offer.
    DeclineTakeback,
    /// Ends the game without a result before every player has moved, if the
    /// [settings](crate::Settings::with_aborts) allow.
    Abort,
    /// Leaves a move with a [table](crate::guide::hosting#premoves), in place of any earlier one. When
    /// the player is next to move, it is played at no cost in time if it is legal, and dropped if not.
    Premove(M),
    /// Withdraws one's premove.
    CancelPremove,
    /// Asks a table to make each move that is one's only legal move, or to stop that.
    AutoMove(bool),
    /// Adds a number of one's own to the [dice](crate::guide::hosting#dice), so that the host cannot
    /// have chosen the rolls to come. It is granted once, before one's first move other than a pass.
    ///
    /// ```
    /// use ludo_rules::prelude::*;
    ///
    /// let mut game = Game::new(Position::default());
    /// game.act(Player::SECOND, Action::Seed(8_675_309))?;
    /// let seed = game.snapshot().players[1].seed.unwrap();
    /// assert_eq!((seed.value, seed.first_roll), (8_675_309, 0));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    Seed(u64),
}

impl<M> Action<M> {
    /// Whether the action is no part of the play, and so stays out of the log.
    pub(super) const fn is_aside(&self) -> bool {
        matches!(self, Self::AutoMove(_) | Self::Seed(_))
    }

    /// The move that the action plays.
    pub const fn played(&self) -> Option<&M> {
        match self {
            Self::Move(mv) | Self::ClaimDrawWith(mv) => Some(mv),
            _ => None,
        }
    }

    /// The same action with its move converted.
    pub fn map<N>(self, convert: impl FnOnce(M) -> N) -> Action<N> {
        let Ok(action) = self.try_map(|mv| Ok::<N, Infallible>(convert(mv)));
        action
    }

    /// The same action with its move converted in a way that can fail, such as from text.
    ///
    /// ```
    /// use chess_rules::prelude::*;
    ///
    /// let position = Position::default();
    /// let action = Action::Move("e4").try_map(|text| position.parse_move(text))?;
    /// assert_eq!(action, Action::Move(Move::new(Square::E2, Square::E4)));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    ///
    /// Whatever `convert` returns.
    pub fn try_map<N, E>(self, convert: impl FnOnce(M) -> Result<N, E>) -> Result<Action<N>, E> {
        Ok(match self {
            Self::Move(mv) => Action::Move(convert(mv)?),
            Self::OfferDraw => Action::OfferDraw,
            Self::AcceptDraw => Action::AcceptDraw,
            Self::DeclineDraw => Action::DeclineDraw,
            Self::ClaimDraw => Action::ClaimDraw,
            Self::ClaimDrawWith(mv) => Action::ClaimDrawWith(convert(mv)?),
            Self::Resign => Action::Resign,
            Self::OfferResignation(level) => Action::OfferResignation(level),
            Self::AcceptResignation => Action::AcceptResignation,
            Self::DeclineResignation => Action::DeclineResignation,
            Self::CallTime => Action::CallTime,
            Self::OfferTakeback => Action::OfferTakeback,
            Self::AcceptTakeback => Action::AcceptTakeback,
            Self::DeclineTakeback => Action::DeclineTakeback,
            Self::Abort => Action::Abort,
            Self::Premove(mv) => Action::Premove(convert(mv)?),
            Self::CancelPremove => Action::CancelPremove,
            Self::AutoMove(is_on) => Action::AutoMove(is_on),
            Self::Seed(seed) => Action::Seed(seed),
        })
    }
}

/// One entry in a game's log. All but [`Act`](Self::Act) come from the host.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(
    feature = "serde",
    derive(serde::Serialize, serde::Deserialize),
    serde(rename_all = "kebab-case")
)]
#[non_exhaustive]
pub enum Event<M> {
    /// A player's request was granted.
    Act(Player, Action<M>),
    /// The dice fell.
    Roll(M),
    /// Time passed.
    Elapse(Duration),
    /// The referee called time.
    CallTime,
    /// A player was put out of the game.
    Forfeit(Player),
    /// The host decided the result.
    Adjudicate(Outcome<()>),
    /// A player was put out for having gone away.
    Abandon(Player),
    /// The host ended the game without a result.
    Abort,
    /// A player was given more time.
    AddTime(Player, Duration),
    /// A player's clock was set.
    SetTime(Player, Duration),
    /// This player was granted a takeback. The events that it took back are no longer in the log.
    Takeback(Player),
    /// The host wrote something down.
    Note(Note),
    /// The host has proved that nobody can force a win.
    ProvedDraw,
}

impl<M> Event<M> {
    /// The move or roll that the event plays.
    pub const fn played(&self) -> Option<&M> {
        match self {
            Self::Act(_, action) => action.played(),
            Self::Roll(roll) => Some(roll),
            _ => None,
        }
    }

    /// The player who makes a move by this event.
    pub(super) fn mover(&self) -> Option<Player> {
        match self {
            Self::Act(player, action) => action.played().map(|_| *player),
            _ => None,
        }
    }

    /// The event with its move as text. `before` is the position in which it happened.
    pub(crate) fn written<P: Notation<Move = M>>(self, before: &P) -> Event<String> {
        let Ok(event) = self.try_map(|mv| Ok::<_, Infallible>(before.move_text(mv)));
        event
    }

    pub(super) fn try_map<N, E>(
        self,
        convert: impl FnOnce(M) -> Result<N, E>,
    ) -> Result<Event<N>, E> {
        Ok(match self {
            Self::Act(player, action) => Event::Act(player, action.try_map(convert)?),
            Self::Roll(roll) => Event::Roll(convert(roll)?),
            Self::Elapse(time) => Event::Elapse(time),
            Self::CallTime => Event::CallTime,
            Self::Forfeit(player) => Event::Forfeit(player),
            Self::Adjudicate(verdict) => Event::Adjudicate(verdict),
            Self::Abandon(player) => Event::Abandon(player),
            Self::Abort => Event::Abort,
            Self::AddTime(player, time) => Event::AddTime(player, time),
            Self::SetTime(player, time) => Event::SetTime(player, time),
            Self::Takeback(player) => Event::Takeback(player),
            Self::Note(note) => Event::Note(note),
            Self::ProvedDraw => Event::ProvedDraw,
        })
    }
}

/// A resignation that waits for the opponent's answer.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[non_exhaustive]
pub struct ResignationOffer {
    /// Who offers to resign.
    pub player: Player,
    /// The [level](crate::GameState::resignation_points) offered.
    pub level: u8,
    /// What the opponent would win.
    pub points: u32,
}

/// A takeback that waits for the other players' answers.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[non_exhaustive]
pub struct TakebackOffer {
    /// Whose last move would be taken back.
    pub player: Player,
    /// The players who have yet to agree.
    pub waiting_for: Vec<Player>,
}

/// Why a [`Game`](crate::Game) ended: by the rules of play, or by something around them.
///
/// Resignation, time, forfeit and abandonment give a draw if the opponent [could not have
/// won](crate::GameState::is_proved_unable_to_win).
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(
    feature = "serde",
    derive(serde::Serialize, serde::Deserialize),
    serde(rename_all = "kebab-case")
)]
#[non_exhaustive]
pub enum Reason<E> {
    /// One of the game's own endings, claimed draws included.
    Rules(E),
    /// A player resigned.
    Resignation,
    /// A player ran out of time.
    Time,
    /// The players agreed to a draw.
    Agreement,
    /// The host put a player out.
    Forfeit,
    /// The host decided the result.
    Adjudication,
    /// A player went away.
    Abandonment,
    /// A draw: it is proved that nobody can win.
    DeadPosition,
    /// A draw: it is proved that nobody can force a win, though a mistake could still lose.
    ProvedDraw,
}

impl<E> Reason<E> {
    pub(crate) fn map<F>(self, convert: impl FnOnce(E) -> F) -> Reason<F> {
        match self {
            Self::Rules(ending) => Reason::Rules(convert(ending)),
            Self::Resignation => Reason::Resignation,
            Self::Time => Reason::Time,
            Self::Agreement => Reason::Agreement,
            Self::Forfeit => Reason::Forfeit,
            Self::Adjudication => Reason::Adjudication,
            Self::Abandonment => Reason::Abandonment,
            Self::DeadPosition => Reason::DeadPosition,
            Self::ProvedDraw => Reason::ProvedDraw,
        }
    }

    pub(crate) fn message_with(&self, of_ending: impl FnOnce(&E) -> Message) -> Message {
        match self {
            Self::Rules(ending) => of_ending(ending),
            other => Message::new(&other.name().replace(' ', "-"), other.name()),
        }
    }

    fn name(&self) -> &'static str {
        match self {
            Self::Rules(_) => "rules",
            Self::Resignation => "resignation",
            Self::Time => "time",
            Self::Agreement => "agreement",
            Self::Forfeit => "forfeit",
            Self::Adjudication => "adjudication",
            Self::Abandonment => "abandonment",
            Self::DeadPosition => "dead position",
            Self::ProvedDraw => "proved draw",
        }
    }
}

impl<E: fmt::Display> fmt::Display for Reason<E> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Rules(ending) => ending.fmt(f),
            other => f.write_str(other.name()),
        }
    }
}

impl<E: Coded> Coded for Reason<E> {
    fn message(&self) -> Message {
        self.message_with(E::message)
    }
}
