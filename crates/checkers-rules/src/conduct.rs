//! What the referee remembers, kept as notes in the game's log so that saves and the journal hold it.

use alloc::format;

use rules_core::{Event, Game, Note, Player};

use crate::{Position, Square};

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Conduct {
    /// The piece on this square must be played.
    Touch(Square),
    /// The touched piece must land on this square first.
    Toward(Square),
    /// No piece has to be played any more.
    Release,
    Warning(Player),
}

impl Conduct {
    pub(crate) fn note(self) -> Note {
        let text = match self {
            Self::Touch(square) => format!("touch {square}"),
            Self::Toward(square) => format!("toward {square}"),
            Self::Release => "release".into(),
            Self::Warning(player) => format!("warning {}", player.index()),
        };
        text.parse().expect("each of these texts is short enough for a note")
    }

    /// `None` for a note that the host wrote for some other purpose.
    fn read(note: Note) -> Option<Self> {
        let text = note.as_str();
        match text.split_once(' ').unwrap_or((text, "")) {
            ("touch", square) => square.parse().ok().map(Self::Touch),
            ("toward", square) => square.parse().ok().map(Self::Toward),
            ("release", "") => Some(Self::Release),
            ("warning", player) => Some(Self::Warning(Player::new(player.parse().ok()?))),
            _ => None,
        }
    }
}

/// What touch-move binds the player to.
#[derive(Clone, Copy, Default)]
pub(crate) struct Touch {
    pub(crate) piece: Option<Square>,
    pub(crate) toward: Option<Square>,
}

pub(crate) fn pending_touch(game: &Game<Position>) -> Touch {
    let mut touch = Touch::default();
    for (_, event) in game.events().rev() {
        if event.played().is_some() || matches!(event, Event::Takeback(_)) {
            break;
        }
        let Event::Note(note) = event else { continue };
        match Conduct::read(note) {
            Some(Conduct::Touch(square)) => touch.piece = Some(square),
            Some(Conduct::Toward(square)) => touch.toward = Some(square),
            Some(Conduct::Release) => break,
            Some(Conduct::Warning(_)) | None => {}
        }
    }
    touch
}

pub(crate) fn is_warned(game: &Game<Position>, player: Player) -> bool {
    let warning = Event::Note(Conduct::Warning(player).note());
    game.events().any(|(_, event)| event == warning)
}
