//! A host for every game, over HTTP. The README lists its routes.
//!
//! `routes` and `events` speak HTTP, `site` finds and opens tables, `live` runs one table, and
//! `store` is the database. Nothing is answered before it is stored, so the server needs no orderly
//! shutdown: stop it in any way.

mod events;
mod limits;
mod live;
mod refusal;
mod routes;
mod site;
mod store;

use std::error::Error;
use std::net::SocketAddr;
use std::path::PathBuf;
use std::process::ExitCode;

use axum::serve::ListenerExt;
use clap::Parser;
use rules_games::Games;
use tokio::net::TcpListener;

use crate::limits::Limits;
use crate::site::Site;
use crate::store::Store;

type Failure = Box<dyn Error + Send + Sync>;

/// Hosts chess, backgammon, checkers, draughts, halma, ludo and tic-tac-toe over HTTP.
#[derive(Parser)]
struct Flags {
    /// Where to listen. Port 0 takes any free port
    #[arg(long, default_value = "127.0.0.1:8080")]
    address: SocketAddr,
    /// The database, which is made if it does not exist
    #[arg(long, value_name = "FILE", default_value = "rules-server.db")]
    database: PathBuf,
    #[command(flatten)]
    limits: Limits,
}

async fn serve(flags: Flags) -> Result<(), Failure> {
    let listener = TcpListener::bind(flags.address)
        .await
        .map_err(|error| format!("cannot listen on {}: {error}", flags.address))?;
    let store = Store::open(&flags.database)
        .map_err(|error| format!("cannot use {}: {error}", flags.database.display()))?;
    let site = Site::start(Games::all(), store, flags.limits)?;
    println!("listening on http://{}", listener.local_addr()?);
    // Events are small, and must not wait for more to fill a packet.
    let listener = listener.tap_io(|connection| {
        connection.set_nodelay(true).ok();
    });
    Ok(axum::serve(listener, routes::router(site)).await?)
}

#[tokio::main]
async fn main() -> ExitCode {
    if let Err(error) = serve(Flags::parse()).await {
        eprintln!("rules-server: {error}");
        return ExitCode::FAILURE;
    }
    ExitCode::SUCCESS
}
