//! The games that need next to nothing of their own in the command.

use rules_search::Heuristic;

use super::cli_game::CliGame;
use crate::formats::FileFormat;

impl CliGame for checkers_rules::Position {
    type Evaluation = Heuristic;
    const FORMATS: &'static [FileFormat] = &[super::pdn::FORMAT];
}

impl CliGame for draughts_rules::Position {
    type Evaluation = Heuristic;
    const FORMATS: &'static [FileFormat] = &[super::pdn::FORMAT];
}

impl CliGame for halma_rules::Position {
    type Evaluation = Heuristic;
}

impl CliGame for ludo_rules::Position {
    type Evaluation = Heuristic;
}

impl CliGame for tictactoe_rules::Position {
    type Evaluation = Heuristic;
}
