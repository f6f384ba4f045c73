//! The subcommands, and what they share.

mod moves;
mod perft;
mod play;
pub(crate) mod records;
pub(crate) mod replay;
pub(crate) mod saved;
mod show;
mod simulate;

use std::fmt::Display;
use std::io::{self, Write};

use rules_core::{Dice, Notation, Outcome, Player};

use crate::args::{GameCommand, Start};
use crate::failure::{Context, Failure, Result};
use crate::games::CliGame;

pub(crate) fn run<P: CliGame>(command: &GameCommand) -> Result<()> {
    let seed = match command {
        GameCommand::Play(options) => options.seed,
        GameCommand::Simulate(options) => Some(options.seed),
        _ => None,
    };
    let start = start_position::<P>(command.start(), seed)?;
    match command {
        GameCommand::Show(options) => show::run(start, options),
        GameCommand::Play(options) => play::run(start, options),
        GameCommand::Moves(options) if options.batch => moves::batch::<P>(),
        GameCommand::Moves(_) => moves::list(&start),
        GameCommand::Apply(options) => {
            let end = play_texts(start, &options.moves, |_, _| {})?;
            Ok(writeln!(io::stdout(), "{end}")?)
        }
        GameCommand::Perft(options) => perft::run(&start, options),
        GameCommand::Simulate(options) => simulate::run(&start, options),
    }
}

fn start_position<P: CliGame>(start: &Start, seed: Option<u64>) -> Result<P> {
    if let Some(text) = &start.position {
        return text.parse::<P>().at("the position is refused");
    }
    let lot = || Dice::new(seed.unwrap_or_else(rand::random)).stream(u64::MAX);
    let position = match &start.variant {
        Some(name) => {
            P::variant(name).or_else(|| P::draw_variant(name, &mut lot())).ok_or_else(|| {
                let known = start.game.variants();
                Failure::Usage(format!("{} has no variant `{name}`; it has {known}", P::NAME))
            })?
        }
        None => P::default(),
    };
    let Some(count) = start.players else { return Ok(position) };
    position.with_players(count).map_err(|why| Failure::Usage(format!("--players {count}: {why}")))
}

/// Plays moves given as text, showing each to `watch` with the position before it.
fn play_texts<P: Notation>(
    mut position: P,
    texts: &[String],
    mut watch: impl FnMut(&P, P::Move),
) -> Result<P> {
    for (index, text) in texts.iter().enumerate() {
        let mv = position.parse_move(text).at(format_args!("move {} (`{text}`)", index + 1))?;
        watch(&position, mv);
        position = position.play_unchecked(mv);
    }
    Ok(position)
}

/// A result in words, with the players' names.
fn describe<P: Notation>(position: &P, outcome: &Outcome<impl Display>) -> String {
    let reason = outcome.reason();
    match outcome.winner().map(|winner| position.player_name(winner)) {
        _ if outcome.is_draw() => format!("Draw ({reason})"),
        Some(name) if outcome.points() > 1 => {
            format!("{name} wins {} points ({reason})", outcome.points())
        }
        Some(name) if position.player_count() == 2 => format!("{name} wins ({reason})"),
        _ => {
            let mut places: Vec<_> =
                outcome.ranks().iter().zip(Player::all(position.player_count())).collect();
            places.sort();
            let place = |&(rank, player)| format!("{rank}. {}", position.player_name(player));
            format!("{} ({reason})", places.iter().map(place).collect::<Vec<_>>().join(", "))
        }
    }
}

fn thread_pool(threads: Option<u16>) -> Result<rayon::ThreadPool> {
    let builder = rayon::ThreadPoolBuilder::new().num_threads(threads.map_or(0, usize::from));
    builder.stack_size(16 << 20).build().at("cannot start the threads")
}
