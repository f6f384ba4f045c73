//! Each sampler gives every variant, phase and rare rule at least a stated share of its positions.

use std::collections::HashSet;
use std::fmt::Debug;

use rules_core::testing::{Sample, Sampler};
use rules_core::{GameState, Notation, Player};

const SAMPLES: usize = 4000;

/// A kind of position, the least percentage of the samples that it must have, and its test.
type Share<'a, P> = (&'a str, f64, &'a dyn Fn(&P) -> bool);

fn check_shares<P: Sample>(shares: &[Share<'_, P>]) -> Vec<P> {
    check_shares_of(&Sampler::new(), shares)
}

fn check_shares_of<P: Sample>(sampler: &Sampler<P>, shares: &[Share<'_, P>]) -> Vec<P> {
    let positions: Vec<P> = sampler.positions(1).take(SAMPLES).collect();
    let mut too_rare = Vec::new();
    for &(kind, least, is_of_kind) in shares {
        let count = positions.iter().filter(|position| is_of_kind(position)).count();
        let percent = 100.0 * count as f64 / SAMPLES as f64;
        println!("{percent:5.1}% {kind}");
        if percent < least {
            too_rare.push((kind, percent));
        }
    }
    assert_eq!(too_rare, []);
    positions
}

/// Each variant has at least half of an even share.
fn check_variant_shares<P, V: PartialEq + Debug>(
    positions: &[P],
    variants: &[V],
    variant_of: fn(&P) -> V,
) {
    for variant in variants {
        let count = positions.iter().filter(|position| variant_of(position) == *variant).count();
        assert!(2 * count * variants.len() >= positions.len(), "{variant:?} has {count}");
    }
}

fn has_move<P: GameState>(position: &P, is_wanted: impl Fn(P::Move) -> bool) -> bool {
    position.legal_moves().into_iter().any(is_wanted)
}

fn ends_by<P: GameState>(position: &P, ending: P::Ending) -> bool {
    position.outcome().is_some_and(|outcome| *outcome.reason() == ending)
}

fn has_places<P: GameState>(position: &P) -> bool {
    Player::all(position.player_count()).any(|player| position.place(player).is_some())
}

fn can_finish<P: GameState>(position: &P) -> bool {
    let mover = position.turn().player();
    has_move(position, |mv| position.play_unchecked(mv).place(mover).is_some())
}

fn must_pass<P: GameState>(position: &P) -> bool {
    has_move(position, |mv| position.is_pass(mv))
}

fn has_orthodox_castling(position: &chess_rules::Position) -> bool {
    let fen = position.to_string();
    fen.split(' ').nth(2).unwrap().chars().all(|right| "KQkq-".contains(right))
}

#[test]
fn chess() {
    use chess_rules::prelude::*;

    check_shares::<Position>(&[
        ("more than 24 pieces", 15.0, &|p| p.occupied().len() > 24),
        ("11 to 24 pieces", 30.0, &|p| (11..=24).contains(&p.occupied().len())),
        ("10 pieces or fewer", 15.0, &|p| p.occupied().len() <= 10),
        ("more than 10 pieces", 62.0, &|p| p.occupied().len() > 10),
        ("Black to move", 40.0, &|p| p.side_to_move() == Side::Black),
        ("Chess960 rights", 8.0, &|p| !has_orthodox_castling(p)),
        ("can castle", 3.0, &|p| has_move(p, |mv| p.castling_wing(mv).is_some())),
        ("can take en passant", 6.0, &|p| p.en_passant().is_some()),
        ("can promote", 6.0, &|p| has_move(p, |mv| mv.promotion().is_some())),
        ("check", 10.0, &|p| p.is_check()),
        ("double check", 1.0, &|p| p.checkers().len() > 1),
        ("a pin", 4.0, &|p| !p.pinned(p.side_to_move()).is_empty()),
        ("checkmate", 1.0, &|p| ends_by(p, Ending::Checkmate)),
        ("stalemate", 0.2, &|p| ends_by(p, Ending::Stalemate)),
        ("insufficient material", 0.5, &|p| ends_by(p, Ending::InsufficientMaterial)),
        ("the 50-move rule", 2.0, &|p| p.claimable_draw(1).is_some()),
        ("the 75-move rule", 0.5, &|p| ends_by(p, Ending::SeventyFiveMoves)),
    ]);
}

#[test]
fn chess_variants() {
    use chess_rules::variant::prelude::*;

    let kings = |p: &Position| p.by_role(Role::King).len();
    let has_pawn_on_first_rank = |p: &Position| {
        p.by_role(Role::Pawn).into_iter().any(|pawn| pawn.rank() == chess_rules::Rank::First)
    };
    let positions = check_shares::<Position>(&[
        ("Black to move", 40.0, &|p| p.side_to_move() == Side::Black),
        ("can castle", 2.5, &|p| has_move(p, |mv| p.castling_wing(mv).is_some())),
        ("can take en passant", 5.0, &|p| p.en_passant().is_some()),
        ("check", 10.0, &|p| p.is_check()),
        ("can drop", 4.0, &|p| has_move(p, |mv| mv.dropped().is_some())),
        ("a promoted piece", 4.0, &|p| !p.promoted().is_empty()),
        ("can promote to king", 0.3, &|p| has_move(p, |mv| mv.promotion() == Some(Role::King))),
        ("more than two kings", 1.5, &|p| kings(p) > 2),
        ("a pawn on the first rank", 5.0, &has_pawn_on_first_rank),
        ("two checks given", 2.5, &|p| p.checks_given(p.side_to_move()) == 2),
        ("checkmate", 1.0, &|p| ends_by(p, Ending::Checkmate)),
        ("stalemate", 0.4, &|p| ends_by(p, Ending::Stalemate)),
        ("all pieces lost", 0.5, &|p| ends_by(p, Ending::AllPiecesLost)),
        ("an exploded king", 0.4, &|p| ends_by(p, Ending::KingExploded)),
        ("a captured horde", 0.05, &|p| ends_by(p, Ending::HordeCaptured)),
        ("a king on the hill", 0.3, &|p| ends_by(p, Ending::KingOnTheHill)),
        ("a finished race", 0.1, &|p| ends_by(p, Ending::RaceFinished)),
        ("a third check", 0.2, &|p| ends_by(p, Ending::ThirdCheck)),
    ]);
    check_variant_shares(&positions, Variant::ALL, Position::rules);
}

#[test]
fn backgammon() {
    use backgammon_rules::prelude::*;
    use backgammon_rules::{Offer, Phase};

    let back_point = |p: &Position| p.board().back_point();
    let last_home_point = Point::new(6).unwrap();
    let positions = check_shares::<Position>(&[
        ("every checker home", 12.0, &|p| p.has_moves() && back_point(p) <= last_home_point),
        ("contact", 40.0, &|p| p.board().has_contact()),
        ("a race", 10.0, &|p| p.has_moves() && !p.board().has_contact()),
        ("on the bar", 15.0, &|p| back_point(p) == Point::BAR),
        ("four or more on the bar", 1.0, &|p| p.board().checkers(Point::BAR) >= 4),
        ("no play", 1.0, &must_pass),
        ("a double to play", 10.0, &|p| p.roll().is_some_and(Roll::is_double)),
        ("may double", 5.0, &|p| p.phase() == Phase::MayDouble),
        ("a double offered", 1.0, &|p| p.phase() == Phase::Offered(Offer::Double)),
        ("a beaver offered", 0.2, &|p| p.phase() == Phase::Offered(Offer::Beaver)),
        ("a raccoon offered", 0.05, &|p| p.phase() == Phase::Offered(Offer::Raccoon)),
        ("the opening", 0.5, &|p| matches!(p.phase(), Phase::Opening | Phase::MayReroll(_))),
        ("an owned cube", 15.0, &|p| p.cube().owner().is_some()),
        ("no cube", 10.0, &|p| !p.rules().has_cube()),
        ("a match", 30.0, &|p| p.rules().match_length().is_some()),
        ("the Crawford game", 1.5, &|p| p.is_crawford_game()),
        ("a single game", 1.0, &|p| ends_by(p, Ending::Single)),
        ("a gammon", 0.2, &|p| ends_by(p, Ending::Gammon)),
        ("a backgammon", 0.5, &|p| ends_by(p, Ending::Backgammon)),
        ("a dropped double", 1.0, &|p| ends_by(p, Ending::Drop)),
    ]);
    let variants: HashSet<_> = positions.iter().map(|p| p.rules().variant()).collect();
    assert_eq!(variants.len(), 5);
}

#[test]
fn checkers() {
    use checkers_rules::prelude::*;

    let pieces = |p: &Position| p.to_setup().pieces.len();
    check_shares::<Position>(&[
        ("more than 16 pieces", 15.0, &|p| pieces(p) > 16),
        ("6 pieces or fewer", 10.0, &|p| pieces(p) <= 6),
        ("giveaway", 25.0, &|p| p.rules().is_giveaway()),
        ("optional capture", 25.0, &|p| p.rules().is_capture_optional()),
        ("can capture", 25.0, &|p| p.can_capture()),
        ("a jump of three or more", 3.0, &|p| has_move(p, |mv| mv.capture_count() >= 3)),
        ("a circular jump", 0.3, &|p| has_move(p, |mv| mv.from() == mv.to())),
        ("can crown", 10.0, &|p| has_move(p, |mv| p.crowns(mv))),
        ("no pieces", 2.0, &|p| ends_by(p, Ending::NoPieces)),
        ("blocked", 0.3, &|p| ends_by(p, Ending::Blocked)),
        ("the 40-move rule", 1.0, &|p| p.claimable_draw(1).is_some()),
    ]);
}

#[test]
fn draughts() {
    use draughts_rules::prelude::*;

    let pieces = |p: &Position| p.by_side(Side::White).len() + p.by_side(Side::Black).len();
    let is_king = |p: &Position, square| p.piece_at(square).is_some_and(|it| it.role == Role::King);
    let has_tired_king =
        |p: &Position| p.king_run(p.side_to_move()).is_some_and(|(_, steps)| steps == 3);
    let draws_by =
        |p: &Position, ending| p.automatic_draw(1).or(p.claimable_draw(1)) == Some(ending);
    let positions = check_shares::<Position>(&[
        ("more than 20 pieces", 8.0, &|p| pieces(p) > 20),
        ("6 pieces or fewer", 25.0, &|p| pieces(p) <= 6),
        ("can capture", 30.0, &|p| p.can_capture()),
        ("a king can capture", 14.0, &|p| {
            has_move(p, |mv| mv.is_capture() && is_king(p, mv.from()))
        }),
        ("a capture of four or more", 5.0, &|p| has_move(p, |mv| mv.victims().len() >= 4)),
        ("a circular capture", 0.5, &|p| has_move(p, |mv| mv.from() == mv.to())),
        ("can crown", 5.0, &|p| has_move(p, |mv| p.crowns(mv))),
        ("a Frisian king that must rest", 0.3, &has_tired_king),
        ("no pieces", 6.0, &|p| ends_by(p, Ending::NoPieces)),
        ("blocked", 0.4, &|p| ends_by(p, Ending::Blocked)),
        ("the first king", 1.5, &|p| ends_by(p, Ending::FirstKing)),
        ("too many quiet moves", 1.5, &|p| draws_by(p, Ending::QuietMoves)),
        ("a lone king", 0.5, &|p| draws_by(p, Ending::LoneKing)),
        ("unchanged material", 0.1, &|p| draws_by(p, Ending::UnchangedMaterial)),
        ("one piece each", 0.1, &|p| draws_by(p, Ending::OnePieceEach)),
    ]);
    check_variant_shares(&positions, Variant::ALL, Position::rules);

    // Few variants have this rule, so it is too rare among them all.
    let russian = Sampler::new().with_start(Position::new(Variant::Russian));
    check_shares_of(
        &russian,
        &[("the long diagonal", 0.05, &|p| draws_by(p, Ending::LongDiagonal))],
    );
}

#[test]
fn halma() {
    use halma_rules::prelude::*;

    let positions = check_shares::<Position>(&[
        ("far from the target", 20.0, &|p| p.distance(p.seat_to_move()) > 60),
        ("near the target", 15.0, &|p| p.distance(p.seat_to_move()) < 10),
        ("can finish", 8.0, &can_finish),
        ("plays on after a finisher", 3.0, &|p| p.has_moves() && p.finished().count() > 0),
        ("plays on after a leaver", 1.5, &|p| p.has_moves() && p.left().count() > 0),
        ("won by finishing", 3.0, &|p| !p.has_moves() && p.finished().count() > 0),
        ("more than 100 moves", 8.0, &|p| p.count_moves() > 100),
    ]);
    let variants: HashSet<_> = positions.iter().map(|p| p.rules().variant()).collect();
    let options: HashSet<_> = positions.iter().flat_map(|p| p.rules().options()).collect();
    assert_eq!((variants.len(), options.len()), (Position::VARIANTS.len(), HouseRule::ALL.len()));
}

#[test]
fn ludo() {
    use ludo_rules::prelude::*;

    let can_capture = |p: &Position| {
        has_move(p, |mv| p.steps(mv).iter().any(|step| matches!(step, Step::Capture { .. })))
    };
    let positions = check_shares::<Position>(&[
        ("a roll is due", 15.0, &|p| p.turn().is_roll()),
        ("a choice of pieces", 20.0, &|p| !p.turn().is_roll() && p.count_moves() > 1),
        ("no move", 4.0, &must_pass),
        ("can capture", 2.0, &can_capture),
        ("a third six", 0.5, &|p| p.sixes() == 3),
        ("can finish", 0.3, &can_finish),
        ("plays on with places taken", 5.0, &|p| p.has_moves() && has_places(p)),
        ("finished", 2.0, &|p| !p.has_moves()),
    ]);
    let tables: HashSet<_> = positions.iter().map(|p| (p.board(), p.player_count())).collect();
    let options: HashSet<_> = positions.iter().flat_map(|p| p.rules().options()).collect();
    assert_eq!((tables.len(), options.len()), (9, HouseRule::ALL.len()));
}

#[test]
fn tictactoe() {
    check_shares::<tictactoe_rules::Position>(&[
        ("unfinished", 50.0, &|p| p.has_moves()),
        ("won", 10.0, &|p| p.winning_line().is_some()),
        ("drawn", 0.5, &|p| p.outcome().is_some_and(|outcome| outcome.is_draw())),
    ]);
}

#[test]
fn one_start_keeps_the_samples_to_its_rules() {
    let sampler = Sampler::new().with_start(chess_rules::Position::default());
    assert!(sampler.positions(1).take(1000).all(|position| has_orthodox_castling(&position)));

    fn keeps_rules<P: Sample + Notation, R: PartialEq>(rules_of: fn(&P) -> R) {
        for start in P::VARIANTS.iter().filter_map(|name| P::variant(name)) {
            let rules = rules_of(&start);
            let mut positions = Sampler::new().with_start(start).positions(1).take(30);
            assert!(positions.all(|position| rules_of(&position) == rules));
        }
    }
    keeps_rules(backgammon_rules::Position::rules);
    keeps_rules(checkers_rules::Position::rules);
    keeps_rules(chess_rules::variant::Position::rules);
    keeps_rules(draughts_rules::Position::rules);
    keeps_rules(halma_rules::Position::rules);
    keeps_rules(ludo_rules::Position::rules);
}
