//! The subcommands.

mod audit;
mod facts;
mod games;
mod moves;
mod perft;
mod play;
mod replay;
mod saved;
mod shared;
mod show;
mod simulate;

use std::io::{self, Write};

use rules_core::OpenError;
use rules_games::{AnyPosition, Games};

use self::shared::{dice, play_texts};
use crate::args::{self, Command, Start};
use crate::failure::{Context, Failure, Result};

pub(crate) fn run(games: &Games, command: Command) -> Result<()> {
    let start = |start: &Start, seed| start_position(games, start, seed);
    match command {
        Command::Show(options) => show::run(start(&options.start, None)?, &options),
        Command::Play(options) => play::run(games, &start(&options.start, options.seed)?, &options),
        Command::Moves(options) if options.batch => moves::batch(games, &options),
        Command::Moves(options) => moves::list(&start(&options.start, None)?),
        Command::Apply(options) => {
            let end = play_texts(start(&options.start, None)?, &options.moves, |_, _| {})?;
            Ok(writeln!(io::stdout(), "{end}")?)
        }
        Command::Perft(options) => perft::run(&start(&options.start, None)?, &options),
        Command::Simulate(options) => {
            simulate::run(&start(&options.start, Some(options.seed))?, &options)
        }
        Command::Replay(options) => replay::run(games, &options),
        Command::Dice(options) => audit::run(games, &options),
        Command::Games { json } => games::run(games, json),
        Command::Completions { shell } => {
            let mut script = Vec::new();
            clap_complete::generate(shell, &mut args::definition(games), "rules", &mut script);
            Ok(io::stdout().write_all(&script)?)
        }
    }
}

fn start_position(games: &Games, args: &Start, seed: Option<u64>) -> Result<AnyPosition> {
    let mut start = rules_core::Start::new(&args.game);
    start.variant.clone_from(&args.variant);
    start.players = args.players;
    start.options.clone_from(&args.option);
    start.position.clone_from(&args.position);
    match games.position(&start, &mut dice(seed)?.stream(u64::MAX)) {
        Ok(position) => Ok(position),
        Err(OpenError::Position(cause)) => Err(cause).at("invalid position"),
        Err(refusal) => Err(Failure::Usage(refusal.to_string())),
    }
}
