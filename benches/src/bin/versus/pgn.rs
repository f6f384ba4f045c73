//! Reading PGN and checking its moves, against pgn-reader with shakmaty.

use std::ops::ControlFlow;

use pgn_reader::{SanPlus, Visitor};
use rules_benches::chess::pgn_file;
use shakmaty::{Chess, Position};

use crate::race::{Versus, contender};

/// Plays each move, and ignores tags and comments.
struct Checker;

impl Visitor for Checker {
    type Tags = ();
    type Movetext = (Chess, u64);
    type Output = u64;

    fn begin_tags(&mut self) -> ControlFlow<u64> {
        ControlFlow::Continue(())
    }

    fn begin_movetext(&mut self, (): ()) -> ControlFlow<u64, Self::Movetext> {
        ControlFlow::Continue((Chess::default(), 0))
    }

    fn san(&mut self, (position, plies): &mut Self::Movetext, text: SanPlus) -> ControlFlow<u64> {
        position.play_unchecked(text.san.to_move(position).unwrap());
        *plies += 1;
        ControlFlow::Continue(())
    }

    fn end_game(&mut self, (_, plies): Self::Movetext) -> u64 {
        plies
    }
}

fn ours(file: &str) -> u64 {
    let mut reader = chess_rules::pgn::Reader::new(file.as_bytes());
    std::iter::from_fn(|| reader.check_game()).map(|game| game.unwrap().plies).sum()
}

fn peer(file: &str) -> u64 {
    let mut reader = pgn_reader::Reader::new(file.as_bytes());
    std::iter::from_fn(|| reader.read_game(&mut Checker).unwrap()).sum()
}

pub(crate) fn run(versus: &Versus<'_>) {
    let files = [pgn_file(None), pgn_file(Some("[%eval 0.17] [%clk 0:02:41]"))];
    let part = |file| {
        assert_eq!(ours(file), peer(file));
        let bytes = move |plies: u64| std::hint::black_box(plies).min(1) * file.len() as u64;
        vec![
            contender("ours", move || bytes(ours(file))),
            contender("pgn-reader", move || bytes(peer(file))),
        ]
    };
    versus.race_parts("pgn", "bytes", vec![part(&files[0]), part(&files[1])]);
    versus.race("pgn-plain", "bytes", part(&files[0]));
    versus.race("pgn-comments", "bytes", part(&files[1]));
}
