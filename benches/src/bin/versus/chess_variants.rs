//! The variants of chess against shakmaty: perft that counts its last ply, from the start and from a
//! later position.

use std::hint::black_box;

use chess_rules::FenStyle;
use chess_rules::variant::prelude::*;
use shakmaty::variant::{
    Antichess, Atomic, Crazyhouse, Horde, KingOfTheHill, RacingKings, ThreeCheck,
};

use crate::chess::counting;
use crate::race::Versus;

/// shakmaty runs as its own type for the variant, which is faster than its enum of them all.
fn race<Peer>(versus: &Versus<'_>, start_depth: u32, later: &str, later_depth: u32)
where
    Peer: shakmaty::Position + shakmaty::FromSetup + Clone + std::fmt::Debug,
{
    let later: Position = later.parse().unwrap();
    let part = |(ours, depth): (Position, u32)| {
        let fen = shakmaty::fen::Fen::from_ascii(ours.fen(FenStyle::default()).as_bytes()).unwrap();
        let peer: Peer = fen.into_position(shakmaty::CastlingMode::Standard).unwrap();
        let leaves = ours.perft(depth);
        vec![
            counting("ours", leaves, move || black_box(&ours).perft(depth)),
            counting("shakmaty", leaves, move || shakmaty::perft(black_box(&peer), depth)),
        ]
    };
    let parts = [(Position::new(later.rules()), start_depth), (later, later_depth)];
    versus.race_parts(later.rules().name(), "leaves", parts.map(part).into());
}

pub(crate) fn run(versus: &Versus<'_>) {
    let later = "rn2kbnr/p1p2ppp/1p2p3/8/8/2N1P3/P1PP1P1P/R1B1K1NR w - - 0 8 antichess";
    race::<Antichess>(versus, 5, later, 5);
    let later = "rn2kb1r/1pp1p2p/p2q1pp1/3P4/2P3b1/4PN2/PP3PPP/R2QKB1R b KQkq - 0 1 atomic";
    race::<Atomic>(versus, 5, later, 4);
    let later = "r1bqk2r/pppp1ppp/2n1p3/4P3/1b1Pn3/2NB1N2/PPP2PPP/R1BQK2R/ b KQkq - 0 1 crazyhouse";
    race::<Crazyhouse>(versus, 5, later, 4);
    let later =
        "r2qkb1r/1p1n1pp1/2P1p2p/PP1P1PPP/1PPP2PP/PP1PPP1P/P1PP1PPP/PP1P1P1P w kq - 0 20 horde";
    race::<Horde>(versus, 6, later, 5);
    let later = "rnb2b1r/ppp2ppp/3k4/8/1PKp1pn1/3Pq3/PBP1P2P/RN1Q1B1R w - - 4 12 king-of-the-hill";
    race::<KingOfTheHill>(versus, 5, later, 4);
    let later = "8/8/8/1r6/1k4K1/5BR1/2bnN3/qrb2BRQ w - - 0 8 racing-kings";
    race::<RacingKings>(versus, 4, later, 4);
    let later =
        "r3k2r/p1ppqpb1/bn2pnp1/3PN3/1p2P3/2N2Q1p/PPPBBPPP/R3K2R w KQkq - 0 1 +2+2 three-check";
    race::<ThreeCheck>(versus, 5, later, 4);
}
