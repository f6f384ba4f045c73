//! What the page can ask for. `page/types.d.ts` has the same as JSON.

use rules_core::{Action, Player, Settings, Start};
use serde::Deserialize;

use crate::{Answer, Seat};

/// Something that a person or a worker did.
#[derive(Debug, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Command {
    /// Starts a game.
    New(Box<NewGame>),
    /// Goes on to the next game of a match: the file's, or else a new one.
    NextGame,
    /// Starts another game from the earlier position on the screen.
    PlayOn,
    /// Stops the clocks until the next move.
    Pause,
    /// Opens what [`App::stored`](crate::App::stored) gave.
    Restore(String),
    /// Picks a piece up, puts it down, or places a new one on this cell.
    Click(String),
    /// Starts to drag the piece on this cell.
    Lift(String),
    /// Ends a drag on this cell.
    Drop(String),
    /// Makes a named choice, such as `queen` or `double`.
    Choose(String),
    /// Plays a move in the game's notation, or as the move list writes it.
    Type(String),
    /// Puts the piece in hand back, or else takes back one step of the move.
    Cancel,
    /// Takes back one step of the move, or else a person's last move and all that followed.
    Undo,
    /// Asks for a good move.
    Hint,
    /// Shows the board from the other side.
    Flip,
    /// Shows the position after this many plies.
    Show(usize),
    /// Resigns, or makes or answers an offer.
    Act(Player, Action<String>),
    /// Hands a side to a person or a bot.
    Seat(Player, Seat),
    /// Lets a flag fall.
    Tick,
    /// A job, and the answer that [`think`](crate::think) gave. It is dropped if the job is no
    /// longer wanted.
    Answer(String, Answer),
}

/// The form for a new game.
#[derive(Debug, Deserialize)]
pub struct NewGame {
    /// The game, its variant and its options.
    pub start: Start,
    /// The clocks.
    pub settings: Settings,
    /// Who plays each side.
    pub seats: Vec<Seat>,
    /// Whether bots move without a pause.
    pub hurried: bool,
}
