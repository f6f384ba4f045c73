//! Why a game refuses a request.

use crate::Player;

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
    /// The player's earlier offer still stands.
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
    /// Time was called too early, twice, on oneself, or without a limit a move.
    #[error("time is called once a turn, on another player, after the limit a move has passed")]
    CannotCallTime,
    /// An adjudication ranks this many players, which is not how many the game has.
    #[error("the result ranks {0} players, which is not how many the game has")]
    RankCount(usize),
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
        }
    }
}
