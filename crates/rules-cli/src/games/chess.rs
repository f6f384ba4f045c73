//! Chess for the command.

use std::io::Read;

use chess_rules::pgn::Pgn;
use chess_rules::prelude::*;
use serde_json::Value;

use super::chess_facts::{self, Wanted};
use super::cli_game::CliGame;
use crate::failure::{Failure, Result};
use crate::formats::{FileFormat, Replay, records};

/// In hundredths of a pawn, by role.
const WORTH: [i64; 6] = [100, 310, 325, 500, 900, 0];

/// From 0 in a corner to 6 on the four middle squares.
fn centrality(square: Square) -> i64 {
    let (file, rank) = (square.file().index() as i64, square.rank().index() as i64);
    file.min(7 - file) + rank.min(7 - rank)
}

fn material(position: &Position, side: Side) -> i64 {
    let worth =
        |role| WORTH[Role::index(role)] * position.by_piece(Piece::new(side, role)).len() as i64;
    Role::ALL.into_iter().map(worth).sum()
}

fn placement(position: &Position, side: Side, is_ending: bool) -> i64 {
    let bonus = |square: Square| {
        let rank = if side == Side::White { square } else { square.mirror() }.rank().index() as i64;
        match position.piece_at(square).map(|piece| piece.role) {
            Some(Role::Pawn) if is_ending => 4 * rank * rank,
            Some(Role::Pawn) => 5 * centrality(square),
            Some(Role::Knight | Role::Bishop) => 7 * centrality(square),
            Some(Role::King) if is_ending => 10 * centrality(square),
            Some(Role::King) => -12 * centrality(square) - 15 * rank,
            _ => centrality(square),
        }
    };
    position.by_side(side).into_iter().map(bonus).sum()
}

/// The most that the side to move wins by one capture, counting a recapture. Without it the search
/// would take any piece on its last ply.
fn best_capture(position: &Position) -> i64 {
    let rival = position.side_to_move().opponent();
    let gain = |&mv: &Move| {
        let worth = |role: Option<Role>| role.map_or(0, |role| WORTH[role.index()]);
        let is_defended = !position.attackers(mv.to(), rival).is_empty();
        let at_stake = position.piece_at(mv.from()).map(|piece| piece.role).filter(|_| is_defended);
        worth(position.captured(mv)) - worth(at_stake)
    };
    position.captures().iter().map(gain).fold(0, i64::max)
}

/// PDN looks much the same, but its moves start with digits and its FEN has colons.
fn is_pgn(sample: &str) -> bool {
    if super::pdn::is_pdn(sample) || (super::epd::FORMAT.recognize)(sample) {
        return false;
    }
    let has_tags =
        sample.lines().any(|line| line.trim_start().starts_with('[') && line.contains("\"]"));
    let Some(word) = records::first_move(sample) else { return has_tags };
    let is_opening = Position::default().parse_move(word.trim_end_matches([')', '*'])).is_ok();
    let is_numeric = word.starts_with(|first: char| first.is_ascii_digit());
    is_opening || (has_tags && !is_numeric) || records::starts_with_move::<Pgn>(sample)
}

fn replay_pgn(input: &mut dyn Read, replay: &mut Replay<'_>) -> Result<()> {
    let language = replay.options.language.unwrap_or("en");
    let language =
        language.parse().map_err(|why| Failure::Usage(format!("--language {language}: {why}")))?;
    records::replay(Pgn::default().with_language(language), input, replay)
}

const PGN: FileFormat = FileFormat {
    name: "PGN",
    game: Some(Position::NAME),
    extensions: &["pgn"],
    recognize: is_pgn,
    has_tags: true,
    replay: replay_pgn,
};

impl CliGame for Position {
    const FORMATS: &'static [FileFormat] = &[PGN, super::epd::FORMAT];

    fn evaluate(&self, player: Player) -> i64 {
        let (us, them) = (self.side_to_move(), self.side_to_move().opponent());
        let (ours, theirs) = (material(self, us), material(self, them));
        let is_ending = ours.min(theirs) < 1500;
        let mut score = ours - theirs + best_capture(self);
        score += placement(self, us, is_ending) - placement(self, them, is_ending);
        if is_ending {
            // Mating takes the king's help.
            let (own, other) = (self.king(us), self.king(them));
            let apart = own.file().index().abs_diff(other.file().index())
                + own.rank().index().abs_diff(other.rank().index());
            score -= (ours - theirs).signum() * 12 * apart as i64;
        }
        if us.player() == player { score } else { -score }
    }

    fn annotate(&self, wanted: &Wanted, line: &mut Value) {
        chess_facts::annotate(self, wanted, line);
    }
}
