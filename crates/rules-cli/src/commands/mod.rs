//! The subcommands.

pub(crate) mod games;
mod moves;
mod perft;
mod play;
pub(crate) mod replay;
mod saved;
mod shared;
mod show;
mod simulate;

use std::io::{self, Write};

use rules_core::{Dice, Notation, OpenError};

use self::shared::play_texts;
use crate::args::{GameCommand, Start};
use crate::failure::{Context, Failure, Result};
use crate::games::{CliGame, Task};

pub(crate) fn run(command: &GameCommand) -> Result<()> {
    if let GameCommand::Perft(options) = command
        && let Some(engine) = &options.engine
    {
        if options.start.game.facts().name != chess_rules::Position::NAME {
            return Err(Failure::Usage("--engine is only for chess".into()));
        }
        return perft::run_with_engine(&start_position(&options.start, None)?, engine, options);
    }
    command.start().game.run(command)
}

impl Task for &GameCommand {
    type Output = Result<()>;

    fn run<P: CliGame>(self) -> Result<()> {
        run_game::<P>(self)
    }
}

fn run_game<P: CliGame>(command: &GameCommand) -> Result<()> {
    let seed = match command {
        GameCommand::Play(options) => options.seed,
        GameCommand::Simulate(options) => Some(options.seed),
        _ => None,
    };
    let start = start_position::<P>(command.start(), seed)?;
    match command {
        GameCommand::Show(options) => show::run(start, options),
        GameCommand::Play(options) => play::run(start, options),
        GameCommand::Moves(options) if options.batch => moves::batch::<P>(options),
        GameCommand::Moves(_) => moves::list(&start),
        GameCommand::Apply(options) => {
            let end = play_texts(start, &options.moves, |_, _| {})?;
            Ok(writeln!(io::stdout(), "{end}")?)
        }
        GameCommand::Perft(options) => perft::run(&start, options),
        GameCommand::Simulate(options) => simulate::run(&start, options),
    }
}

fn start_position<P: CliGame>(args: &Start, seed: Option<u64>) -> Result<P> {
    let mut start = rules_core::Start::new(P::NAME);
    start.variant.clone_from(&args.variant);
    start.players = args.players;
    start.options.clone_from(&args.option);
    start.position.clone_from(&args.position);
    let mut lot = Dice::new(seed.unwrap_or_else(rand::random)).stream(u64::MAX);
    match start.resolve(&mut lot) {
        Ok(position) => Ok(position),
        Err(OpenError::Position(cause)) => Err(cause).at("invalid position"),
        Err(refusal) => Err(Failure::Usage(refusal.to_string())),
    }
}
