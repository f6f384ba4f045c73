//! The command line.

use std::path::PathBuf;

use clap::builder::PossibleValuesParser;
use clap::{Args, CommandFactory, FromArgMatches, Parser, Subcommand, ValueEnum, value_parser};
use rules_core::input::Encoding;
use rules_core::perft::MAX_DEPTH;
use rules_core::{DiceKey, VariantInfo};
use rules_games::Games;

/// Plays, draws, counts and checks classic board games.
#[derive(Parser)]
#[command(name = "rules", version)]
#[command(after_help = "\
Examples:
  rules show chess
  rules play ludo --players 2
  rules apply chess e4 e5 Nf3
  rules perft chess 6
  rules replay games.pgn

Exit status: 0 success, 1 bad input or a failed check, 2 bad usage.")]
struct Cli {
    #[command(subcommand)]
    command: Command,
}

#[derive(Subcommand)]
pub(crate) enum Command {
    /// Draws the board
    #[command(after_help = "\
Examples:
  rules show halma --variant star6
  rules show chess e4 e5 --highlight g1,f3 --svg > board.svg")]
    Show(Show),
    /// Plays a game in the terminal, between any mix of people and bots
    #[command(after_help = "\
Examples:
  rules play chess
  rules play checkers --seats bot,human
  rules play ludo --players 3 --seats human,human,bot
  rules play backgammon --resume game.json")]
    Play(Play),
    /// Lists the legal moves
    #[command(after_help = "\
Examples:
  rules moves checkers
  rules moves chess --batch < positions.txt")]
    Moves(Moves),
    /// Plays moves and prints the position after them
    #[command(after_help = "\
Examples:
  rules apply chess e4 e5 Nf3
  rules apply backgammon 31 '8/5 6/5'")]
    Apply(Apply),
    /// Counts the move sequences of a given length; rolls and passes count as moves
    #[command(after_help = "\
Examples:
  rules perft chess 6
  rules perft chess 8 --hash 256 --threads 4
  rules perft chess --engine ./my-engine
  rules perft chess 5 --engine ./my-engine
  rules perft checkers 9 --divide
  rules perft chess --suite counts.epd --max-nodes 1000000")]
    Perft(Perft),
    /// Plays random games and reports who wins and how long they last
    #[command(after_help = "\
Examples:
  rules simulate ludo --variant maedn --games 100000 --seed 1
  rules simulate backgammon")]
    Simulate(Simulate),
    /// Checks every game of a PGN, PDN, EPD, backgammon match or saved JSON file
    #[command(after_help = "\
Examples:
  rules replay games.pgn
  rules replay partien.pgn --language de --output games.pgn
  rules replay big.pgn.zst --where White=Ann --json
  rules replay old.pgn --encoding windows-1251 --strict")]
    Replay(Replay),
    /// Checks the rolls of a hosted game against the key that the host has revealed
    #[command(after_help = "Example:\n  rules dice game.json --key KEY --commitment HASH")]
    Dice(Audit),
    /// Lists the games with their variants and options
    #[command(after_help = "Example:\n  rules games --json")]
    Games {
        /// Print one JSON line for each game
        #[arg(long)]
        json: bool,
    },
    /// Prints a completion script for a shell
    #[command(after_help = "Example:\n  rules completions bash > ~/.bash_completion")]
    Completions {
        /// The shell that will read the script
        shell: clap_complete::Shell,
    },
}

#[derive(Args)]
pub(crate) struct Audit {
    /// The game's save, or - for standard input
    pub(crate) save: PathBuf,
    /// The key of the dice. For a match, give one for each game, oldest first
    #[arg(long, value_name = "KEY", required = true)]
    pub(crate) key: Vec<DiceKey>,
    /// What the host promised before the game, one for each key
    #[arg(long, value_name = "HASH")]
    pub(crate) commitment: Vec<String>,
}

#[derive(Args)]
pub(crate) struct Start {
    /// Which game
    pub(crate) game: String,
    /// Start from this position text
    #[arg(long, value_name = "TEXT", conflicts_with_all = ["players", "option"])]
    #[arg(allow_hyphen_values = true)]
    pub(crate) position: Option<String>,
    /// Start a variant of the game, or read --position as that variant
    #[arg(long, value_name = "NAME")]
    pub(crate) variant: Option<String>,
    /// The number of players (ludo and halma)
    #[arg(long, value_name = "N")]
    pub(crate) players: Option<u8>,
    /// Change a rule option: NAME, NAME=off or NAME=NUMBER; `rules games` lists them
    #[arg(long, value_name = "OPTION", value_delimiter = ',')]
    pub(crate) option: Vec<String>,
}

const START_OPTIONS: [&str; 4] = ["position", "variant", "players", "option"];

#[derive(Args)]
pub(crate) struct Show {
    #[command(flatten)]
    pub(crate) start: Start,
    /// Moves to play first; the last one is highlighted
    #[arg(value_name = "MOVE")]
    pub(crate) moves: Vec<String>,
    /// Write an SVG picture instead of text
    #[arg(long)]
    pub(crate) svg: bool,
    /// Cells to highlight
    #[arg(long, value_name = "CELLS", value_delimiter = ',')]
    pub(crate) highlight: Vec<String>,
    /// Look from the other side of the board
    #[arg(long)]
    pub(crate) flip: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, ValueEnum)]
pub(crate) enum Seat {
    /// A person at this terminal
    Human,
    /// A simple search
    Bot,
    /// Any legal move
    Random,
}

#[derive(Args)]
pub(crate) struct Play {
    #[command(flatten)]
    pub(crate) start: Start,
    /// Who plays, in seat order; seats left out go to bots
    #[arg(long, value_name = "WHO", value_delimiter = ',', default_value = "human")]
    pub(crate) seats: Vec<Seat>,
    /// How hard the bots think
    #[arg(long, value_name = "1-5", default_value_t = 3, value_parser = value_parser!(u8).range(1..=5))]
    pub(crate) level: u8,
    /// Seed for the dice and the bots [default: from the system]
    #[arg(long, value_name = "S")]
    pub(crate) seed: Option<u64>,
    /// Resume the game in a file: a save, or one game in any format that `replay` reads
    #[arg(long, value_name = "FILE", conflicts_with_all = START_OPTIONS)]
    pub(crate) resume: Option<PathBuf>,
    /// Stop after this many moves and rolls when no person is left playing
    #[arg(long, value_name = "N", default_value_t = 10_000)]
    pub(crate) max_plies: usize,
}

#[derive(Args)]
pub(crate) struct Moves {
    #[command(flatten)]
    pub(crate) start: Start,
    /// Read one position per line from standard input and write one JSON line for each
    #[arg(long, conflicts_with_all = START_OPTIONS)]
    pub(crate) batch: bool,
    /// Chess: add the moves that this Polyglot opening book has
    #[arg(long, value_name = "FILE", requires = "batch")]
    pub(crate) book: Option<PathBuf>,
    /// Chess: add whether each side can still mate
    #[arg(long, requires = "batch")]
    pub(crate) can_mate: bool,
    /// Chess: add the result and the distance to zeroing from the Syzygy tables in this folder
    #[arg(long, value_name = "FOLDER", requires = "batch")]
    pub(crate) syzygy: Option<PathBuf>,
    /// Add who can force a win and in how many plies, if the position is small enough
    #[arg(long, requires = "batch")]
    pub(crate) solve: bool,
    /// The memory that --solve may use, in MiB. Checkers with five pieces needs 1024
    #[arg(long, value_name = "MIB", requires = "solve")]
    pub(crate) solve_memory: Option<u32>,
    /// Add to each move the action numbers that make it in a learning environment
    #[arg(long, requires = "batch")]
    pub(crate) actions: bool,
}

#[derive(Args)]
pub(crate) struct Apply {
    #[command(flatten)]
    pub(crate) start: Start,
    /// The moves, one per argument
    #[arg(value_name = "MOVE")]
    pub(crate) moves: Vec<String>,
}

#[derive(Args)]
pub(crate) struct Perft {
    #[command(flatten)]
    pub(crate) start: Start,
    /// How many plies
    #[arg(required_unless_present_any = ["suite", "engine"])]
    #[arg(value_parser = value_parser!(u32).range(..=i64::from(MAX_DEPTH)))]
    pub(crate) depth: Option<u32>,
    /// Also print the count under each first move
    #[arg(long)]
    pub(crate) divide: bool,
    /// How many threads to use
    #[arg(long, value_name = "N", default_value_t = 1, value_parser = value_parser!(u16).range(1..=1024))]
    pub(crate) threads: u16,
    /// Use a hash table of this many megabytes; the count stays exact
    #[arg(long, value_name = "MB")]
    pub(crate) hash: Option<u32>,
    /// Chess: compare with a UCI engine's `go perft`, and find the first position where it
    /// differs. Without a depth or a suite, on built-in and sampled positions
    #[arg(long, value_name = "COMMAND", conflicts_with = "divide")]
    pub(crate) engine: Option<String>,
    /// How long to test an engine on built-in and sampled positions [default: 10]
    #[arg(long, value_name = "N", requires = "engine", conflicts_with_all = ["depth", "suite"])]
    #[arg(value_parser = value_parser!(u64).range(1..=1_000_000))]
    pub(crate) seconds: Option<u64>,
    /// The time limit for each of the engine's answers [default: 10 s plus 100 times its slowest
    /// count so far]
    #[arg(long, value_name = "SECONDS", requires = "engine")]
    #[arg(value_parser = value_parser!(u64).range(1..=1_000_000))]
    pub(crate) engine_timeout: Option<u64>,
    /// Check a file with lines of `POSITION ;D1 20 ;D2 400` or `POSITION,20,400`, or with blocks
    /// of `id`, `epd` and `perft` lines
    #[arg(long, value_name = "FILE", conflicts_with_all = START_OPTIONS)]
    #[arg(conflicts_with_all = ["depth", "divide"])]
    pub(crate) suite: Option<PathBuf>,
    /// Skip a suite's counts above N
    #[arg(long, value_name = "N", requires = "suite", conflicts_with = "depth")]
    pub(crate) max_nodes: Option<u64>,
}

#[derive(Args)]
pub(crate) struct Simulate {
    #[command(flatten)]
    pub(crate) start: Start,
    /// How many games
    #[arg(long, value_name = "N", default_value_t = 10_000, value_parser = value_parser!(u64).range(1..))]
    pub(crate) games: u64,
    /// The same seed gives the same figures at any thread count
    #[arg(long, value_name = "S", default_value_t = 0)]
    pub(crate) seed: u64,
    /// Cut a game short after this many moves and rolls
    #[arg(long, value_name = "N", default_value_t = 10_000)]
    pub(crate) max_plies: u64,
    /// How many threads to use [default: one per core]
    #[arg(long, value_name = "N", value_parser = value_parser!(u16).range(1..=1024))]
    pub(crate) threads: Option<u16>,
    /// Play through a learning environment, filling its observation and mask at each step
    #[arg(long)]
    pub(crate) observe: bool,
    /// Write the figures as JSON
    #[arg(long)]
    pub(crate) json: bool,
}

#[derive(Args)]
pub(crate) struct Replay {
    /// The file, or `-` for standard input; its extension or else its content tells the format.
    /// It may be compressed with gzip or zstd
    pub(crate) file: PathBuf,
    /// Write one JSON line for each game
    #[arg(long)]
    pub(crate) json: bool,
    /// Write the valid games to this file, in the format of its extension
    #[arg(long, value_name = "OUT")]
    pub(crate) output: Option<PathBuf>,
    /// From PGN to PGN: add the ECO and Opening tags to each game that has neither
    #[arg(long, requires = "output")]
    pub(crate) opening_tags: bool,
    /// The language of a PGN file's piece letters, such as `de` or `fr`
    #[arg(long, value_name = "CODE")]
    pub(crate) language: Option<String>,
    /// The file's encoding, such as `windows-1251` or `koi8-r`, in place of a guess
    #[arg(long, value_name = "NAME")]
    pub(crate) encoding: Option<Encoding>,
    /// The variant of PGN and PDN games that name none
    #[arg(long, value_name = "NAME")]
    pub(crate) variant: Option<String>,
    /// Count a game with a warning as faulty
    #[arg(long)]
    pub(crate) strict: bool,
    /// Take only the PGN or PDN games with this tag; if given several times, all must match
    #[arg(long = "where", value_name = "TAG=VALUE", value_parser = tag_and_value)]
    pub(crate) wanted_tags: Vec<(String, String)>,
    /// How many threads check games [default: one per core]
    #[arg(long, value_name = "N", value_parser = value_parser!(u16).range(1..=1024))]
    pub(crate) threads: Option<u16>,
}

fn tag_and_value(text: &str) -> Result<(String, String), &'static str> {
    match text.split_once('=') {
        Some((tag, value)) if !tag.trim().is_empty() => Ok((tag.trim().into(), value.into())),
        _ => Err("write a tag's name, `=` and its value, as in `White=Ann`"),
    }
}

fn variant_names(variant: &VariantInfo) -> String {
    let name = variant.name;
    match &variant.drawn {
        Some(numbers) => format!("{name}, {name}-{} to {name}-{}", numbers.start(), numbers.end()),
        None => name.to_string(),
    }
}

/// The whole command line, with each game's variants listed wherever one can be chosen.
pub(crate) fn definition(games: &Games) -> clap::Command {
    let mut variants = String::new();
    for game in games.games() {
        let names: Vec<String> = game.variants.iter().map(variant_names).collect();
        variants += &format!("\n  {:<11} {}", game.name, names.join(", "));
    }
    let with_variants = |command: clap::Command| {
        let examples = command.get_after_help().map(ToString::to_string).unwrap_or_default();
        command.after_help(format!("Variants, the default first:{variants}\n\n{examples}"))
    };
    with_variants(Cli::command()).mut_subcommands(|command| {
        let takes_game = command.get_arguments().any(|arg| arg.get_id() == "game");
        if !takes_game {
            return command;
        }
        let names = PossibleValuesParser::new(games.games().map(|game| game.name));
        with_variants(command).mut_args(|arg| {
            if arg.get_id() == "game" { arg.value_parser(names.clone()) } else { arg }
        })
    })
}

pub(crate) fn parse(games: &Games) -> Command {
    let matches = definition(games).get_matches();
    Cli::from_arg_matches(&matches).unwrap_or_else(|error| error.exit()).command
}
