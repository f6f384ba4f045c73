//! Keeps many tables of every game busy with random moves, each before one spectator, and
//! measures the server. It starts a server of its own, so build that first: see the README.

#[path = "../tests/http/client.rs"]
mod client;

use std::path::PathBuf;
use std::process::Command;
use std::time::{Duration, Instant};

use clap::Parser;
use client::{Client, Server, View};
use rules_core::{Dice, Random};
use tokio::task::JoinHandle;
use tokio::time::{sleep, timeout};

const GAMES: [&str; 7] =
    ["chess", "backgammon", "checkers", "draughts", "halma", "ludo", "tictactoe"];

/// Measures rules-server under load.
#[derive(Parser)]
struct Flags {
    /// How many tables are live at any time
    #[arg(long, default_value_t = 1000)]
    tables: usize,
    /// How long to play, in seconds
    #[arg(long, default_value_t = 20)]
    seconds: u64,
    /// The mean pause before each move, in milliseconds. With 0 the tables play flat out
    #[arg(long, default_value_t = 1000)]
    pause_ms: u16,
    /// Where the database goes. It should be a real disk
    #[arg(long, default_value = ".")]
    folder: PathBuf,
}

/// A table, with the task that follows it to its end.
struct Watched {
    table: View,
    spectator: JoinHandle<View>,
}

async fn open(client: &Client, game: &str) -> Watched {
    let table = client.open(game, &["increment 600 2"]).await;
    let events = client.follow(&table, None).await;
    Watched { table, spectator: tokio::spawn(events.last_view()) }
}

/// Plays until `end`, at a new table whenever a game is over. Gives the time that each move took.
async fn play(
    client: Client,
    mut watched: Watched,
    mut dice: Dice,
    pause_ms: u16,
    end: Instant,
) -> Vec<Duration> {
    let mut latencies = Vec::new();
    let mut view = watched.table.clone();
    while Instant::now() < end {
        let Some((player, request)) = view.random_move(&mut dice) else {
            let seen = watched.spectator.await.expect("the spectator failed");
            assert_eq!(seen.snapshot, view.snapshot, "the spectator missed the end");
            watched = open(&client, &view.snapshot.game).await;
            view = watched.table.clone();
            continue;
        };
        if pause_ms > 0 {
            let pause = Duration::from_millis(dice.below(2 * u32::from(pause_ms)).into());
            let time_left = end.saturating_duration_since(Instant::now());
            if timeout(time_left, sleep(pause)).await.is_err() {
                break;
            }
        }
        let sent = Instant::now();
        let answer = client.ask(&watched.table, player, &request).await.expect("no answer");
        latencies.push(sent.elapsed());
        view = answer.json();
    }
    latencies
}

/// The server's resident memory, where `ps` can tell it.
fn memory(server: &Server) -> String {
    let output =
        Command::new("ps").args(["-o", "rss=", "-p"]).arg(server.process_id().to_string()).output();
    let text = output.ok().and_then(|output| String::from_utf8(output.stdout).ok());
    let kibibytes = text.and_then(|text| text.trim().parse::<u64>().ok());
    kibibytes.map_or("unknown".into(), |size| format!("{} MiB", size / 1024))
}

#[tokio::main]
async fn main() -> Result<(), Box<dyn std::error::Error>> {
    let flags = Flags::parse();
    let name = format!("../rules-server{}", std::env::consts::EXE_SUFFIX);
    let program = std::env::current_exe()?.with_file_name(name);
    let folder = tempfile::tempdir_in(&flags.folder)?;
    let server = Server::start(&program, folder.path(), &[]);
    println!("memory at the start: {}", memory(&server));

    let mut tables = Vec::new();
    for game in GAMES.iter().cycle().take(flags.tables) {
        tables.push(open(&server.client, game).await);
    }
    println!("memory with {} tables and spectators: {}", tables.len(), memory(&server));

    let started = Instant::now();
    let end = started + Duration::from_secs(flags.seconds);
    let mut players = Vec::new();
    for (seed, table) in (0..).zip(tables) {
        let player = play(server.client.clone(), table, Dice::new(seed), flags.pause_ms, end);
        players.push(tokio::spawn(player));
    }
    let mut latencies = Vec::new();
    for player in players {
        latencies.extend(player.await?);
    }
    let rate = latencies.len() as f64 / started.elapsed().as_secs_f64();
    println!("memory after playing: {}", memory(&server));
    println!("{} moves, {rate:.0} per second", latencies.len());

    latencies.sort_unstable();
    let last = latencies.len().checked_sub(1).ok_or("no move was made")?;
    for percent in [50, 90, 99, 100] {
        println!("{percent:3}% of moves answered within {:.1?}", latencies[last * percent / 100]);
    }
    Ok(())
}
