//! Chess against shakmaty, cozy-chess and gigachess. Where a peer has several ways to
//! do a task, each of them runs.

use std::hint::black_box;

use chess_rules::prelude::*;
use rules_benches::chess::{PERFT, positions};
use shakmaty::Position as _;

use crate::race::{Contender, Versus, contender};

pub(crate) fn shakmaty(fen: &str) -> shakmaty::Chess {
    let setup = shakmaty::fen::Fen::from_ascii(fen.as_bytes()).unwrap();
    setup.into_position(shakmaty::CastlingMode::Standard).unwrap()
}

pub(crate) fn cozy(fen: &str) -> cozy_chess::Board {
    cozy_chess::Board::from_fen(fen, false).unwrap()
}

pub(crate) fn giga(fen: &str) -> gigachess::Board {
    gigachess::fen::parse_fen(fen).unwrap()
}

fn cozy_perft(board: &cozy_chess::Board, depth: u32) -> u64 {
    let mut leaves = 0;
    board.generate_moves(|moves| {
        if depth == 1 {
            leaves += moves.len() as u64;
            return false;
        }
        for mv in moves {
            let mut next = board.clone();
            next.play_unchecked(mv);
            leaves += cozy_perft(&next, depth - 1);
        }
        false
    });
    leaves
}

/// cozy-chess's perft(6) from the start, the yardstick for games that have no peer.
pub(crate) fn yardstick() -> Contender<'static> {
    counting("cozy-chess perft(6)", 119_060_324, || cozy_perft(&black_box(Default::default()), 6))
}

/// A contender that must arrive at `expected`.
pub(crate) fn counting<'a>(
    name: &'static str,
    expected: u64,
    mut run: impl FnMut() -> u64 + 'a,
) -> Contender<'a> {
    contender(name, move || {
        assert_eq!(run(), expected, "{name} did other work");
        expected
    })
}

fn perft(versus: &Versus<'_>) {
    let part = |(_, fen, depth): (_, &str, u32)| {
        let ours = fen.parse::<Position>().unwrap();
        let shakmaty = shakmaty(fen);
        let cozy = cozy(fen);
        let giga = giga(fen);
        let leaves = ours.perft(depth);
        vec![
            counting("ours", leaves, move || black_box(&ours).perft(depth)),
            counting("shakmaty", leaves, move || shakmaty::perft(black_box(&shakmaty), depth)),
            counting("cozy-chess", leaves, move || cozy_perft(black_box(&cozy), depth)),
            counting("gigachess", leaves, move || black_box(&giga).perft(depth)),
            counting("gigachess (visitor)", leaves, move || black_box(&giga).perft_visitor(depth)),
        ]
    };
    versus.race_parts("perft", "leaves", PERFT.into_iter().map(part).collect());
}

/// Each of these makes every leaf move, and shows the position after it to `black_box`.
mod make_all {
    use super::*;

    macro_rules! leaves {
        ($next:expr, $depth:expr, $descend:ident) => {
            if $depth == 1 {
                black_box(&*$next);
                1
            } else {
                $descend($next, $depth - 1)
            }
        };
    }

    pub(super) fn ours(position: &Position, depth: u32) -> u64 {
        let mut moves = MoveList::default();
        let mut total = 0;
        position.generate(&mut moves);
        for &mv in &moves {
            let next = position.play_unchecked(mv);
            total += leaves!(&next, depth, ours);
        }
        total
    }

    pub(super) fn shakmaty(position: &shakmaty::Chess, depth: u32) -> u64 {
        let mut total = 0;
        for &mv in &position.legal_moves() {
            let mut next = position.clone();
            next.play_unchecked(mv);
            total += leaves!(&next, depth, shakmaty);
        }
        total
    }

    pub(super) fn cozy(board: &cozy_chess::Board, depth: u32) -> u64 {
        let mut total = 0;
        board.generate_moves(|moves| {
            for mv in moves {
                let mut next = board.clone();
                next.play_unchecked(mv);
                total += leaves!(&next, depth, cozy);
            }
            false
        });
        total
    }

    /// `make_move_perft` is gigachess's cheapest move: it keeps no key.
    pub(super) fn giga_copy(board: &gigachess::Board, depth: u32) -> u64 {
        let mut moves = gigachess::movegen::MoveList::new();
        let mut total = 0;
        board.generate_moves_into(&mut moves);
        for &mv in moves.as_slice() {
            let mut next = *board;
            next.make_move_perft(mv);
            total += leaves!(&next, depth, giga_copy);
        }
        total
    }

    pub(super) fn giga_unmake(board: &mut gigachess::Board, depth: u32) -> u64 {
        let mut moves = gigachess::movegen::MoveList::new();
        let mut total = 0;
        board.generate_moves_into(&mut moves);
        for &mv in moves.as_slice() {
            let undo = board.make_move_perft(mv);
            total += leaves!(board, depth, giga_unmake);
            board.unmake_move_perft(mv, undo);
        }
        total
    }
}

fn play(versus: &Versus<'_>) {
    let part = |(_, fen, depth): (_, &str, u32)| {
        let ours = fen.parse::<Position>().unwrap();
        let shakmaty = shakmaty(fen);
        let cozy = cozy(fen);
        let mut giga = giga(fen);
        let depth = depth - 1;
        let leaves = ours.perft(depth);
        vec![
            counting("ours", leaves, move || make_all::ours(&ours, depth)),
            counting("shakmaty", leaves, move || make_all::shakmaty(&shakmaty, depth)),
            counting("cozy-chess", leaves, move || make_all::cozy(&cozy, depth)),
            counting("gigachess (copy, no key)", leaves, move || make_all::giga_copy(&giga, depth)),
            counting("gigachess (unmake, no key)", leaves, move || {
                make_all::giga_unmake(&mut giga, depth)
            }),
        ]
    };
    versus.race_parts("play", "leaves", PERFT.into_iter().map(part).collect());
}

/// A contender that does `work` once for each item.
fn each<'a, T>(name: &'static str, items: &'a [T], mut work: impl FnMut(&T) + 'a) -> Contender<'a> {
    contender(name, move || {
        items.iter().for_each(&mut work);
        items.len() as u64
    })
}

fn keep<T>(value: &T) {
    black_box(value);
}

fn by_position(versus: &Versus<'_>) {
    let played = positions();
    let fens: Vec<String> = played.iter().map(|(position, _)| position.to_string()).collect();
    let sans: Vec<String> = played.iter().map(|(position, mv)| position.move_text(*mv)).collect();
    let cases = || fens.iter().zip(&sans).map(|(fen, san)| (fen.as_str(), san.as_str()));
    let ours: Vec<_> = cases().map(|(fen, san)| (fen.parse::<Position>().unwrap(), san)).collect();
    let shakmatys: Vec<_> = cases().map(|(fen, san)| (shakmaty(fen), san)).collect();
    let cozys: Vec<_> = cases().map(|(fen, san)| (cozy(fen), san)).collect();
    let gigas: Vec<_> = cases().map(|(fen, san)| (giga(fen), san)).collect();

    let mut cozy_list = Vec::with_capacity(256);
    let lists = vec![
        each("ours", &ours, |(position, _)| {
            let mut moves = MoveList::default();
            position.generate(&mut moves);
            keep(&moves);
        }),
        each("shakmaty", &shakmatys, |(position, _)| keep(&position.legal_moves())),
        each("cozy-chess", &cozys, |(board, _)| {
            cozy_list.clear();
            board.generate_moves(|moves| {
                cozy_list.extend(moves);
                false
            });
            keep(&cozy_list);
        }),
        each("gigachess", &gigas, |(board, _)| keep(&board.legal_moves())),
        each("gigachess (in place)", &gigas, |(board, _)| {
            let mut moves = gigachess::movegen::MoveList::new();
            board.generate_moves_into(&mut moves);
            keep(&moves);
        }),
    ];
    versus.race("list", "positions", lists);

    let captures = vec![
        each("ours", &ours, |(position, _)| {
            let mut moves = MoveList::default();
            position.generate_captures(&mut moves);
            keep(&moves);
        }),
        each("shakmaty", &shakmatys, |(position, _)| keep(&position.capture_moves())),
    ];
    versus.race("captures", "positions", captures);

    let readers = vec![
        each("ours", &fens, |fen| keep(&fen.parse::<Position>().unwrap())),
        each("shakmaty", &fens, |fen| keep(&shakmaty(fen))),
        each("cozy-chess", &fens, |fen| keep(&cozy(fen))),
        each("gigachess", &fens, |fen| keep(&giga(fen))),
    ];
    versus.race("fen", "positions", readers);

    let players = vec![
        each("ours", &ours, |(position, san)| {
            keep(&position.play_unchecked(position.parse_move(san).unwrap()));
        }),
        each("shakmaty", &shakmatys, |(position, san)| {
            let san = shakmaty::san::SanPlus::from_ascii(san.as_bytes()).unwrap().san;
            let mut next = position.clone();
            next.play_unchecked(san.to_move(position).unwrap());
            keep(&next);
        }),
        each("cozy-chess", &cozys, |(board, san)| {
            let mut next = board.clone();
            next.play_unchecked(cozy_chess::util::parse_san_move(board, san).unwrap());
            keep(&next);
        }),
        each("gigachess", &gigas, |(board, san)| {
            let mut next = *board;
            next.make_move_unchecked(gigachess::san::san_to_move(board, san).unwrap());
            keep(&next);
        }),
    ];
    versus.race("san", "moves", players);
}

pub(crate) fn run(versus: &Versus<'_>) {
    perft(versus);
    play(versus);
    by_position(versus);
    crate::chess_engine::run(versus);
    #[cfg(not(target_family = "wasm"))]
    crate::playout::run(versus);
    crate::pgn::run(versus);
    crate::chess_variants::run(versus);
}
