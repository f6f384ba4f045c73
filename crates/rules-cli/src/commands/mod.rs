//! The subcommands.

mod moves;
mod perft;
mod play;
pub(crate) mod replay;
mod saved;
mod shared;
mod show;
mod simulate;

use std::io::{self, Write};

use rules_core::Dice;

use self::shared::play_texts;
use crate::args::{GameCommand, Start};
use crate::failure::{Context, Failure, Result};
use crate::games::{CliGame, Task};

pub(crate) fn run(command: &GameCommand) -> Result<()> {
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
        return text.parse::<P>().at("invalid position");
    }
    let lot = || Dice::new(seed.unwrap_or_else(rand::random)).stream(u64::MAX);
    let position = match &start.variant {
        Some(name) => {
            P::variant(name).or_else(|| P::draw_variant(name, &mut lot())).ok_or_else(|| {
                let known = start.game.facts().variants;
                Failure::Usage(format!("{} has no variant `{name}`; it has {known}", P::NAME))
            })?
        }
        None => P::default(),
    };
    let Some(count) = start.players else { return Ok(position) };
    position.with_players(count).map_err(|why| Failure::Usage(format!("--players {count}: {why}")))
}
