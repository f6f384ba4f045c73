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
mod games;
mod limits;
mod line;
mod motion;
mod offers;
mod screen;
mod sitting;
mod stored;
mod undo;
pub mod wasm;

pub use app::App;
pub use bot::{Seat, think};
pub use command::{Command, NewGame};
pub use files::File;
pub use motion::Motion;
pub use screen::Screen;

/// Every error is a sentence for the person at the page.
pub type Result<T> = std::result::Result<T, Box<dyn std::error::Error>>;
