//! The games, the bots and the file readers of the web page. It is compiled to wasm, and tested
//! natively.
//!
//! The page sends each [`Command`] to an [`App`], and then draws the app's [`screen`](App::screen).
//! A worker passes the screen's job to [`think`].

mod app;
mod board;
mod bot;
mod catalog;
mod command;
mod files;
mod limits;
mod line;
mod motion;
mod offers;
mod screen;
mod sitting;
mod status;
mod stored;
mod undo;
pub mod wasm;

use std::sync::LazyLock;

use rules_games::Games;

pub use app::App;
pub use bot::{Answer, Seat, think};
pub use catalog::Preview;
pub use command::{Command, NewGame};
pub use files::{Download, File};
pub use motion::Motion;
pub use screen::Screen;

static GAMES: LazyLock<Games> = LazyLock::new(Games::all);

/// Why something cannot be done, as a sentence for the person at the page.
#[derive(Debug)]
pub struct Refusal(pub String);

/// Unlike a `Box<dyn Error>`, this keeps no error's `Debug` code in the wasm.
impl<E: std::fmt::Display> From<E> for Refusal {
    fn from(error: E) -> Self {
        Self(error.to_string())
    }
}

/// A value, or why there is none.
pub type Result<T> = std::result::Result<T, Refusal>;
