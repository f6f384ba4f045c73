//! Chess positions and games.

use chess_rules::pgn::{self, Record, Score};
use chess_rules::prelude::*;

/// The six positions that chess programmers usually count, with a depth of a few million leaves.
pub const PERFT: [(&str, &str, u32); 6] = [
    ("start", "rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq - 0 1", 5),
    ("kiwipete", "r3k2r/p1ppqpb1/bn2pnp1/3PN3/1p2P3/2N2Q1p/PPPBBPPP/R3K2R w KQkq - 0 1", 4),
    ("ending", "8/2p5/3p4/KP5r/1R3p1k/8/4P1P1/8 w - - 0 1", 6),
    ("promotions", "r3k2r/Pppp1ppp/1b3nbN/nP6/BBP1P3/q4N2/Pp1P2PP/R2Q1RK1 w kq - 0 1", 5),
    ("discovery", "rnbq1k1r/pp1Pbppp/2p5/8/2B5/8/PPP1NnPP/RNBQK2R w KQ - 1 8", 4),
    ("middlegame", "r4rk1/1pp1qppp/p1np1n2/2b1p1B1/2B1P1b1/P1NP1N2/1PP1QPPP/R4RK1 w - - 0 10", 4),
];

/// How much a casual player likes a move: it takes, castles, centralises and avoids hanging pieces.
fn appeal(position: &Position, mv: Move) -> i32 {
    let worth = |role: Option<Role>| role.map_or(0, |role| [10, 30, 30, 50, 90, 0][role.index()]);
    let central = |square: Square| {
        let (file, rank) = (square.file().index() as i32, square.rank().index() as i32);
        file.min(7 - file) + rank.min(7 - rank)
    };
    let mover = position.piece_at(mv.from()).map(|piece| piece.role);
    let hangs = !position.attackers(mv.to(), position.side_to_move().opponent()).is_empty();
    let place = match position.castling_wing(mv) {
        Some(_) => 12,
        None if mover == Some(Role::King) && position.occupied().len() > 14 => -8,
        None => central(mv.to()) - central(mv.from()),
    };
    worth(position.captured(mv)) + worth(mv.promotion()) - i32::from(hangs) * worth(mover) + place
}

/// Seeded games of 40 to 140 plies between two casual players.
pub fn games(count: usize) -> Vec<Game<Position>> {
    let mut dice = Dice::new(1);
    let play = |_| {
        let mut game = Game::<Position>::default();
        let plies = 40 + dice.below(100) as usize;
        while game.plies() < plies {
            let moves = game.legal_moves().into_iter();
            let best = moves.max_by_key(|&mv| appeal(game.position(), mv) + dice.below(10) as i32);
            if best.is_none_or(|mv| game.play(mv).is_err()) {
                break;
            }
        }
        game
    };
    (0..count).map(play).collect()
}

/// About 18,000 positions from [`games`], shuffled, each with the move that was played in it.
pub fn positions() -> Vec<(Position, Move)> {
    let games = games(200);
    let mut all: Vec<_> =
        games.iter().flat_map(Game::moves).map(|(&before, mv)| (before, mv)).collect();
    let mut dice = Dice::new(2);
    for last in (1..all.len()).rev() {
        all.swap(last, dice.below(last as u32 + 1) as usize);
    }
    all
}

/// Has White in 2% of the games of a [`pgn_file`].
pub const RARE_PLAYER: &str = "third_player";

/// A PGN file of 500 [`games`] with a server's usual tags, and `comment` after each move.
#[allow(clippy::missing_panics_doc)]
pub fn pgn_file(comment: Option<&str>) -> String {
    let write = |(number, game): (usize, &Game<Position>)| {
        let mut record = Record::from(game);
        record.set_score(Score::Draw);
        let site = format!("https://example.org/{number:08}");
        let tags = [
            ("Event", "Rated blitz game"),
            ("Site", &site),
            ("White", if number % 50 == 7 { RARE_PLAYER } else { "first_player" }),
            ("Black", "second_player"),
            ("WhiteElo", "1843"),
            ("BlackElo", "1791"),
            ("ECO", "A00"),
            ("TimeControl", "180+2"),
            ("Termination", "Normal"),
        ];
        assert!(tags.into_iter().all(|(name, value)| record.tags.set(name, value).is_ok()));
        for node in record.main_line().collect::<Vec<_>>() {
            record[node].comments.extend(comment.map(String::from));
        }
        pgn::write(&record)
    };
    games(500).iter().enumerate().map(write).collect()
}
