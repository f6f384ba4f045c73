//! What an environment refuses.

/// Why a call was refused. It has then changed nothing.
///
/// ```
/// use rules_learn::Env;
/// use tictactoe_rules::prelude::*;
///
/// let mut env = Env::new(Position::default(), Dice::new(1), 9)?;
/// assert_eq!(env.step(9).unwrap_err().to_string(), "action 9 is not legal here");
/// # Ok::<(), rules_learn::Error>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// The action is not in the mask.
    #[error("action {0} is not legal here")]
    IllegalAction(u16),
    /// The action for one table of a batch is not in that table's mask.
    #[error("action {action} is not legal at table {table}")]
    #[non_exhaustive]
    IllegalActionAt {
        /// The first table with such an action, from 0.
        table: usize,
        /// Its action.
        action: u16,
    },
    /// The game has ended or been cut off.
    #[error("the game is over, so the environment must be reset")]
    GameOver,
    /// The starting position leaves nothing to choose.
    #[error("the game is over before anyone can act")]
    FinishedStart,
    /// A slice is too short or too long.
    #[error("the slice of {name} has length {found}, but must have length {expected}")]
    #[non_exhaustive]
    Length {
        /// What the slice is for.
        name: &'static str,
        /// The length that it must have.
        expected: usize,
        /// The length that it has.
        found: usize,
    },
    /// There is no table with this number.
    #[error("there is no table {0}")]
    NoTable(usize),
    /// A start or a game is of another variant than the encoder.
    #[error("the position is of another variant than the encoder")]
    OtherVariant,
    /// A number of a search's [`Plan`](crate::Plan) is out of range.
    #[error("{0}")]
    Plan(&'static str),
    /// The network's answer for a leaf cannot be used.
    #[error(
        "leaf {leaf} has a negative prior or a number that is not finite; priors are not logits"
    )]
    #[non_exhaustive]
    Judgement {
        /// Its row.
        leaf: usize,
    },
    /// A search was asked for its result too early.
    #[error("the search still has leaves to be judged")]
    Unfinished,
}

#[inline]
pub(crate) fn check_len<T>(name: &'static str, slice: &[T], expected: usize) -> Result<(), Error> {
    if slice.len() != expected {
        return Err(Error::Length { name, expected, found: slice.len() });
    }
    Ok(())
}
