//! Each rare case comes up within the first few hundred samples.

use rules_core::GameState;
use rules_core::testing::{Sample, Sampler};

const SAMPLES: usize = 500;

type Case<'a, P> = (&'a str, &'a dyn Fn(&P) -> bool);

fn all_come_up<P: Sample + Default>(cases: &[Case<'_, P>]) {
    let mut absent = Vec::new();
    for seed in 0..4 {
        let sampler = Sampler::new().with_start(P::default());
        let positions: Vec<P> = sampler.positions(seed).take(SAMPLES).collect();
        for &(name, is_case) in cases {
            if !positions.iter().any(is_case) {
                absent.push((name, seed));
            }
        }
    }
    assert_eq!(absent, []);
}

fn has_move<P: GameState>(position: &P, is_wanted: impl Fn(P::Move) -> bool) -> bool {
    position.legal_moves().into_iter().any(is_wanted)
}

#[test]
fn chess() {
    use chess_rules::prelude::*;
    use chess_rules::{Wing, attacks};
    use rules_core::testing::Reference;

    // The pawns beside one that has just made a double step, whether or not they may take it.
    let takers = |p: &Position| {
        let side = p.side_to_move();
        let passed = p.plain_text().split(' ').nth(3).unwrap().parse().ok();
        let beside = passed.map_or(Bitboard::EMPTY, |at| attacks::pawn(side.opponent(), at));
        beside & p.by_piece(Piece::new(side, Role::Pawn))
    };
    let pinned = |p: &Position| p.pinned(p.side_to_move());
    let is_refused = |p: &Position| !takers(p).is_empty() && p.en_passant().is_none();
    let has_way = |p: &Position, wing| {
        let king = p.king(p.side_to_move());
        let rook = p.castling_rook(p.side_to_move(), wing);
        rook.is_some_and(|rook| (attacks::between(king, rook) & p.occupied()).is_empty())
    };
    let castles = |p: &Position, wing| has_move(p, |mv| p.castling_wing(mv) == Some(wing));
    let is_attacked = |p: &Position, square: Square| {
        let side = p.side_to_move();
        !p.attackers(square.relative(side), side.opponent()).is_empty()
    };
    all_come_up::<Position>(&[
        ("en passant that bares the rank", &|p| {
            is_refused(p) && !p.is_check() && (takers(p) & pinned(p)).is_empty()
        }),
        ("en passant by a pinned pawn", &|p| is_refused(p) && !(takers(p) & pinned(p)).is_empty()),
        ("en passant along a pin", &|p| {
            has_move(p, |mv| p.is_en_passant(mv) && pinned(p).contains(mv.from()))
        }),
        ("en passant out of check", &|p| p.is_check() && p.en_passant().is_some()),
        ("no castling out of check", &|p| p.is_check() && has_way(p, Wing::Kingside)),
        ("no castling past an attack", &|p| {
            !p.is_check() && has_way(p, Wing::Kingside) && !castles(p, Wing::Kingside)
        }),
        ("castling past an attack on b1", &|p| {
            castles(p, Wing::Queenside) && is_attacked(p, Square::B1)
        }),
        ("a promotion out of check", &|p| {
            p.is_check() && has_move(p, |mv| mv.promotion().is_some())
        }),
        ("a move along a pin", &|p| has_move(p, |mv| pinned(p).contains(mv.from()))),
        ("a double check", &|p| p.checkers().len() == 2),
    ]);
}

#[test]
fn backgammon() {
    use backgammon_rules::prelude::*;

    let plays_only = |p: &Position, pips: fn(Roll) -> u8| {
        p.roll().is_some_and(|roll| {
            let after = p.board().successors(roll)[0].flip();
            after.checkers(Point::OFF) == p.board().checkers(Point::OFF)
                && p.board().pip_count() - after.pip_count() == u32::from(pips(roll))
        })
    };
    let is_double = |p: &Position| p.roll().is_some_and(Roll::is_double);
    all_come_up::<Position>(&[
        ("only the higher die", &|p| !is_double(p) && plays_only(p, Roll::high)),
        ("only the lower die", &|p| !is_double(p) && plays_only(p, Roll::low)),
        ("part of a double", &|p| is_double(p) && plays_only(p, |roll| 2 * roll.high())),
        ("no entry", &|p| p.board().back_point() == Point::BAR && plays_only(p, |_| 0)),
        ("bearing off against contact", &|p| {
            p.board().back_point().number() <= 6 && p.board().has_contact()
        }),
    ]);
}

#[test]
fn checkers() {
    use checkers_rules::prelude::*;

    all_come_up::<Position>(&[
        ("a circular jump", &|p| has_move(p, |mv| mv.from() == mv.to())),
        ("a long jump that crowns", &|p| has_move(p, |mv| p.crowns(mv) && mv.capture_count() > 1)),
        ("two jumps with the same ends", &|p| {
            let is_rival = |a: Move, b: Move| a != b && (a.from(), a.to()) == (b.from(), b.to());
            has_move(p, |a| a.from() != a.to() && has_move(p, |b| is_rival(a, b)))
        }),
    ]);
}

#[test]
fn draughts() {
    use draughts_rules::prelude::*;

    let passes_king_row = |p: &Position, mv: Move| {
        let row = if p.side_to_move() == Side::White { 1..=5 } else { 46..=50 };
        let is_man = p.piece_at(mv.from()).is_some_and(|piece| piece.role == Role::Man);
        is_man && p.steps(mv).iter().any(|step| row.contains(&step.from.number().unwrap()))
    };
    all_come_up::<Position>(&[
        ("a circular capture", &|p| has_move(p, |mv| mv.from() == mv.to())),
        ("a capture that crowns", &|p| has_move(p, |mv| mv.is_capture() && p.crowns(mv))),
        ("a man that passes the king row", &|p| has_move(p, |mv| passes_king_row(p, mv))),
        ("two captures with the same ends", &|p| {
            p.legal_moves().windows(2).any(|w| (w[0].from(), w[0].to()) == (w[1].from(), w[1].to()))
        }),
    ]);
}
