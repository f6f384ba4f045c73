//! Why a game refuses a request.

use core::fmt;

use crate::support::counted;
use crate::{Coded, Message, Player};

/// Why a [`Game`](crate::Game) refused a request. The game is as it was before.
///
/// `I` is the game's own error for illegal moves.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum GameError<I> {
    /// The move breaks a rule of play.
    #[error(transparent)]
    Illegal(I),
    /// The game has ended.
    #[error("the game is over")]
    Over,
    /// The game has fewer players than that.
    #[error("there is no {0} in this game")]
    NoSuchPlayer(Player),
    /// The player has finished or left.
    #[error("{0} is no longer in the game")]
    NotPlaying(Player),
    /// It is the turn of this other player.
    #[error("it is the turn of {0}")]
    OutOfTurn(Player),
    /// A move came while the dice are to be rolled.
    #[error("the dice are to be rolled, and only the host rolls them")]
    RollDue,
    /// A roll came while a player is to move.
    #[error("a move is due, not a roll")]
    MoveDue,
    /// The rules know no draw by agreement.
    #[error("this game cannot be drawn by agreement")]
    NoAgreedDraws,
    /// This player's offer still stands.
    #[error("{0} has already made that offer")]
    AlreadyOffered(Player),
    /// An answer came, but no other player's offer stands.
    #[error("there is no offer to answer")]
    NoOffer,
    /// No rule allows a draw to be claimed.
    #[error("there is no draw to claim")]
    NoClaim,
    /// The rules know no resignation at this level.
    #[error("a resignation of level {0} cannot be offered here")]
    ResignationLevel(u8),
    /// Time was called too early, twice, on oneself, or without a time limit per move.
    #[error(
        "time can be called once per turn, on another player, after the time limit per move has passed"
    )]
    CannotCallTime,
    /// An adjudication ranks this many players, which is not how many the game has.
    #[error("the result ranks {}, which is not how many the game has", counted(*.0, "player"))]
    RankCount(usize),
    /// The player made that offer, or a higher resignation, and no other player has moved since.
    #[error("{0} cannot repeat or lower that offer until another player has moved")]
    RepeatedOffer(Player),
    /// The rules or the settings allow no agreed draw until every player has moved.
    #[error("a draw cannot be offered until every player has moved")]
    EarlyDraw,
    /// The settings allow this player no takebacks, or no more.
    #[error("{0} has no takebacks left")]
    NoTakebacks(Player),
    /// The player has made no move.
    #[error("{0} has no move to take back")]
    NothingToTakeBack(Player),
    /// This player has finished or left since the move that would be taken back.
    #[error("a takeback would bring back {0}, who is no longer in the game")]
    WouldBringBack(Player),
    /// The settings allow no aborts, or every player has moved.
    #[error(
        "a player can abort only where the settings allow it, and until every player has moved"
    )]
    CannotAbort,
    /// The game has no time control.
    #[error("this game has no clocks")]
    NoClock,
    /// The game has changed since the request was made. This is the number of its last change.
    #[error("the game has changed since the request was made, and is now at change {0}")]
    Stale(u64),
    /// The host has paused the game.
    #[error("the game is paused")]
    Paused,
    /// The player has given a seed, or has made a move.
    #[error("a player gives one seed, before that player's first move")]
    LateSeed,
    /// A premove came to a game that is not at a table.
    #[error("only a table keeps premoves")]
    NoTable,
    /// The text of a premove has more than this many bytes.
    #[error("a premove has at most {0} bytes")]
    PremoveTooLong(usize),
}

impl<I> GameError<I> {
    pub(crate) fn map<J>(self, convert: impl FnOnce(I) -> J) -> GameError<J> {
        match self {
            Self::Illegal(illegal) => GameError::Illegal(convert(illegal)),
            Self::Over => GameError::Over,
            Self::NoSuchPlayer(player) => GameError::NoSuchPlayer(player),
            Self::NotPlaying(player) => GameError::NotPlaying(player),
            Self::OutOfTurn(player) => GameError::OutOfTurn(player),
            Self::RollDue => GameError::RollDue,
            Self::MoveDue => GameError::MoveDue,
            Self::NoAgreedDraws => GameError::NoAgreedDraws,
            Self::AlreadyOffered(player) => GameError::AlreadyOffered(player),
            Self::NoOffer => GameError::NoOffer,
            Self::NoClaim => GameError::NoClaim,
            Self::ResignationLevel(level) => GameError::ResignationLevel(level),
            Self::CannotCallTime => GameError::CannotCallTime,
            Self::RankCount(count) => GameError::RankCount(count),
            Self::RepeatedOffer(player) => GameError::RepeatedOffer(player),
            Self::EarlyDraw => GameError::EarlyDraw,
            Self::NoTakebacks(player) => GameError::NoTakebacks(player),
            Self::NothingToTakeBack(player) => GameError::NothingToTakeBack(player),
            Self::WouldBringBack(player) => GameError::WouldBringBack(player),
            Self::CannotAbort => GameError::CannotAbort,
            Self::NoClock => GameError::NoClock,
            Self::Stale(change) => GameError::Stale(change),
            Self::Paused => GameError::Paused,
            Self::LateSeed => GameError::LateSeed,
            Self::NoTable => GameError::NoTable,
            Self::PremoveTooLong(limit) => GameError::PremoveTooLong(limit),
        }
    }
}

impl<I: Coded + fmt::Display> Coded for GameError<I> {
    fn message(&self) -> Message {
        let plain = |code| Message::new(code, self);
        let about = |code, player: &Player| plain(code).with("player", player.index());
        match self {
            Self::Illegal(illegal) => illegal.message(),
            Self::Over => plain("game-over"),
            Self::NoSuchPlayer(player) => about("no-such-player", player),
            Self::NotPlaying(player) => about("not-playing", player),
            Self::OutOfTurn(player) => about("out-of-turn", player),
            Self::RollDue => plain("roll-due"),
            Self::MoveDue => plain("move-due"),
            Self::NoAgreedDraws => plain("no-agreed-draws"),
            Self::AlreadyOffered(player) => about("already-offered", player),
            Self::NoOffer => plain("no-offer"),
            Self::NoClaim => plain("no-claim"),
            Self::ResignationLevel(level) => plain("resignation-level").with("level", level),
            Self::CannotCallTime => plain("cannot-call-time"),
            Self::RankCount(count) => plain("rank-count").with("count", count),
            Self::RepeatedOffer(player) => about("repeated-offer", player),
            Self::EarlyDraw => plain("early-draw"),
            Self::NoTakebacks(player) => about("no-takebacks", player),
            Self::NothingToTakeBack(player) => about("nothing-to-take-back", player),
            Self::WouldBringBack(player) => about("would-bring-back", player),
            Self::CannotAbort => plain("cannot-abort"),
            Self::NoClock => plain("no-clock"),
            Self::Stale(change) => plain("stale").with("change", change),
            Self::Paused => plain("paused"),
            Self::LateSeed => plain("late-seed"),
            Self::NoTable => plain("no-table"),
            Self::PremoveTooLong(limit) => plain("premove-too-long").with("limit", limit),
        }
    }
}
