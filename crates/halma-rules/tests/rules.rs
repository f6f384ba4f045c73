//! One test for each rule.

use crate::common::{carried, cell};
use halma_rules::prelude::*;
use halma_rules::{IllegalMove, Setup};

fn ten_with(option: HouseRule) -> Rules {
    Rules::new(Variant::Star2x10).with(option).unwrap()
}

fn refusal(position: &Position, text: &str) -> String {
    position.parse_move(text).unwrap_err().to_string()
}

fn after(position: &Position, text: &str) -> Position {
    position.play(position.parse_move(text).unwrap()).unwrap()
}

const COUNTS: [(Variant, &[u64]); 10] = [
    (Variant::Star2, &[22, 484, 15_752, 512_656, 19_539_640]),
    (Variant::Star2x10, &[14, 196, 4_760, 115_600, 3_188_520, 87_946_884]),
    (Variant::Star3, &[14, 196, 2_744, 66_640, 1_618_400]),
    (Variant::Star4, &[14, 199, 2_786, 39_601, 958_384]),
    (Variant::Star5, &[14, 199, 2_828]),
    (Variant::Star6, &[14, 199, 2_828, 40_189, 571_130, 8_236_954]),
    (Variant::Square16, &[40, 1_600, 85_440]),
    (Variant::Square16x4, &[32, 1_024, 32_768]),
    (Variant::Square10, &[32, 1_024, 46_016]),
    (Variant::Square8, &[24, 576, 20_050]),
];

fn check_counts(deepest: u32) {
    for (variant, counts) in COUNTS {
        for (depth, &count) in (1..=deepest).zip(counts) {
            assert_eq!(Position::new(variant.into()).perft(depth), count, "{variant} {depth}");
        }
    }
}

#[test]
fn perft_from_every_start() {
    check_counts(4);
}

#[test]
fn deep_perft_from_every_start() {
    check_counts(6);
}

#[test]
fn neighbours_are_drawn_one_apart() {
    for board in [Board::Star, Board::Square8] {
        let (width, height) = board.extent();
        for cell in board.cells() {
            let (x, y) = board.point(cell).unwrap();
            assert!((0.0..=width).contains(&x) && (0.0..=height).contains(&y));
            assert_eq!(board.cell_at(board.coordinates(cell).unwrap()), Some(cell));
            for other in board.cells().filter(|&other| other != cell) {
                let (u, v) = board.point(other).unwrap();
                let near = (x - u).hypot(y - v) < 1.5;
                assert_eq!(board.neighbors(cell).any(|n| n == other), near);
                assert_eq!(board.distance(cell, other) == Some(1), near);
            }
        }
    }
    assert_eq!(Board::Star.cell_at((i8::MIN, i8::MAX)), None);
}

#[test]
fn target_is_the_opposite_camp() {
    for rules in Variant::ALL.iter().copied().map(Rules::new) {
        let board = rules.board();
        let half = if board == Board::Star { 3 } else { 2 };
        for seat in rules.seats() {
            let turn = |cell| (0..half).fold(cell, |cell, _| board.rotate(cell).unwrap());
            let mut opposite: Vec<Cell> = rules.camp(seat).map(turn).collect();
            opposite.sort();
            assert!(rules.target(seat).eq(opposite));
        }
    }
}

#[test]
fn step_and_hop_never_mix() {
    let start = Position::new(Variant::Star2x10.into());
    for text in ["c1:e5-f5", "c1-f5"] {
        assert!(refusal(&start, text).starts_with("a step and a hop cannot be combined"), "{text}");
    }
    assert!(refusal(&carried(Variant::Star2x10, "a1>e6"), "d1-e5:e7").starts_with("a step and"));
    assert!(refusal(&start, "d1-e5-f5").starts_with("a turn has only one step"));
    assert!(refusal(&start, "d1-i5").starts_with("neither one step nor a chain"));
}

#[test]
fn chain_may_turn_and_stop_anywhere_but_where_it_began() {
    let position = carried(Variant::Star2x10, "a1>e6 n1>f5");
    assert_eq!(position.move_text("c1-g5".parse().unwrap()), "c1:e5:g5");
    for text in ["c1:e5:g5", "c1-g5", "C1:G5", "c1:e5:e7:e5:g5", "c1:e5:c1:e5:g5"] {
        assert_eq!(position.parse_move(text), "c1-g5".parse());
    }
    assert_eq!(refusal(&position, "c1:e5:c1"), "a move cannot end on c1, where it began");
    assert!(refusal(&position, "c1:g5:e5").starts_with("c1 to g5 is neither a step nor a hop"));
}

#[test]
fn only_the_movers_pieces_move_and_only_to_empty_cells() {
    let start = Position::default();
    assert!(refusal(&start, "m5-l5").contains("belongs to seat 2"));
    assert!(refusal(&start, "i5-i6").contains("no piece on i5"));
    assert!(refusal(&start, "a1-b1").starts_with("b1 is occupied"));
    assert_eq!(refusal(&start, "a1-a2"), "the star board has no cell a2");
    assert_eq!(start.check(Move::PASS), Err(IllegalMove::MustMove));
}

#[test]
fn long_hop_needs_a_clear_line_and_lifts_the_piece() {
    let rules = ten_with(HouseRule::LongHops);
    assert!(carried(rules, "a1>i1 q1>i4").parse_move("i1:i7").is_ok());
    assert!(carried(rules, "a1>i1 q1>i4 p1>i6").parse_move("i1:i7").is_err());
    assert!(carried(Variant::Star2x10, "a1>i1 q1>i4").parse_move("i1:i7").is_err());
    assert!(carried(rules, "a1>i5 q1>i4").parse_move("i5:i3:i7").is_err());
}

#[test]
fn no_parking_lets_a_chain_pass_through_a_corner() {
    let position = carried(ten_with(HouseRule::NoParking), "a1>e5 q1>e4 p1>f3");
    assert!(refusal(&position, "e5:e3").ends_with("(no-parking)"));
    assert!(position.parse_move("e5:e3:g3").is_ok());
}

#[test]
fn piece_stays_in_its_target() {
    let changes = "n1>i5 n4>i6 a1>n1";
    assert!(carried(Variant::Star2x10, changes).parse_move("n1-m5").is_ok());
    let position = carried(ten_with(HouseRule::StayInTarget), changes);
    assert!(refusal(&position, "n1-m5").ends_with("(stay-in-target)"));
}

/// `seat` is one step from filling its target, but for an inner cell, where `rival` has a piece.
fn spoiled(rules: Rules, seat: Seat, rival: Seat) -> (Position, Move) {
    let board = rules.board();
    let target: Vec<Cell> = rules.target(seat).collect();
    let outside = |cell| board.neighbors(cell).find(|next| !target.contains(next));
    let (last, door) = target.iter().find_map(|&cell| Some((cell, outside(cell)?))).unwrap();
    let deep = *target.iter().find(|&&cell| outside(cell).is_none()).unwrap();

    let mut setup = Setup::new(rules);
    setup.turn = seat;
    setup.pieces = vec![(deep, rival), (door, seat)];
    let arrived = target.iter().filter(|cell| ![last, deep].contains(cell));
    setup.pieces.extend(arrived.map(|&cell| (cell, seat)));
    // The other pieces keep out of the targets.
    let mut free: Vec<Cell> =
        board.cells().filter(|at| !target.contains(at) && *at != door).collect();
    free.sort_by_key(|&at| rules.seats().any(|other| rules.target(other).any(|cell| cell == at)));
    let mut free = free.into_iter();
    for other in rules.seats() {
        let placed = setup.pieces.iter().filter(|piece| piece.1 == other).count();
        let missing = usize::from(rules.variant().pieces_each()) - placed;
        setup.pieces.extend(free.by_ref().take(missing).map(|cell| (cell, other)));
    }
    (Position::from_setup(&setup).unwrap(), Move::new(door, last))
}

#[test]
fn piece_that_stays_in_a_target_keeps_nobody_from_finishing() {
    for rules in Variant::ALL.iter().copied().map(Rules::new) {
        for seat in rules.seats() {
            for rival in rules.seats().filter(|&rival| rival != seat) {
                let (position, mv) = spoiled(rules, seat, rival);
                assert!(position.play(mv).unwrap().finished().eq([seat]), "{position}");
            }
        }
    }
}

#[test]
fn without_anti_spoiling_a_target_must_hold_all_of_the_players_pieces() {
    for &variant in Variant::ALL {
        let rules = Rules::new(variant).without(HouseRule::AntiSpoiling);
        let (position, mv) = spoiled(rules, Seat::FIRST, Seat::new(2).unwrap());
        assert_eq!(position.play(mv).unwrap().finished().count(), 0, "{position}");
    }
}

#[test]
fn target_that_is_full_of_rivals_finishes_nobody() {
    for &variant in Variant::ALL {
        let start = Position::new(variant.into());
        for mv in start.legal_moves() {
            assert_eq!(start.play(mv).unwrap().finished().count(), 0);
        }
    }
}

#[test]
fn rivals_move_can_finish_a_player_under_anti_spoiling() {
    let rules = Rules::new(Variant::Star4);
    let mut setup = carried(rules, "n1>i5 a1>n1 n4>m9").to_setup();
    setup.turn = Seat::new(3).unwrap();
    let filled = after(&Position::from_setup(&setup).unwrap(), "m9-n4");
    assert!(filled.finished().eq([Seat::FIRST]));

    let mut setup = filled.to_setup();
    setup.turn = Seat::new(3).unwrap();
    let emptied = after(&Position::from_setup(&setup).unwrap(), "n4-m9");
    assert_eq!(emptied.place(Player::FIRST), Some(1));
    assert_eq!(emptied.to_string().parse(), Ok(emptied));
}

#[test]
fn player_without_a_move_passes() {
    let rows = "4/4./444/4444/.33.3....5555/333......552/33......5.5/3........5/........./\
                2........./22........./522.1......./2222.......3./1111/411/11/1";
    let position: Position = format!("star {rows} 2 - stay-in-target").parse().unwrap();
    assert_eq!(position.legal_moves()[..], [Move::PASS]);
    assert!(position.is_pass(Move::PASS) && !position.is_pass("a1-b1".parse().unwrap()));
    assert_eq!(after(&position, "pass").seat_to_move().number(), 3);
}

#[test]
fn players_who_are_all_stuck_share_the_place() {
    // Seats 1 and 4 each hold nine cells of their target and the tip of the other's, walled in.
    let rules = Rules::from_options(Variant::Star6, [HouseRule::StayInTarget]).unwrap();
    let mut setup = Setup::new(rules);
    setup.pieces =
        rules.seats().flat_map(|seat| rules.target(seat).map(move |cell| (cell, seat))).collect();
    for (at, _) in &mut setup.pieces {
        if [cell("a1"), cell("q1")].contains(at) {
            *at = Cell::new(16 - at.row(), 0).unwrap();
        }
    }
    setup.finished = [5, 2, 3, 6].map(|number| Seat::new(number).unwrap()).into();
    let position = Position::from_setup(&setup).unwrap();
    let outcome = position.outcome().unwrap();
    assert_eq!((outcome.ranks(), *outcome.reason()), (&[5, 2, 3, 5, 1, 4][..], Ending::Blocked));
    assert!(position.legal_moves().is_empty());
    assert_eq!(position.check(Move::PASS), Err(IllegalMove::GameOver));
}

#[test]
fn leaver_loses_its_pieces_and_takes_the_worst_free_place() {
    let mut game = Game::new(Position::new(Variant::Star4.into()));
    game.forfeit(Player::new(3)).unwrap();
    game.act(Player::FIRST, Action::Resign).unwrap();
    let position = *game.position();
    assert!(position.to_string().ends_with(" 2 - anti-spoiling left=41"));
    assert_eq!(position.to_string().parse(), Ok(position));
    assert_eq!(position.pieces().count(), 20);
    assert_eq!(position.after_leaving(Player::FIRST), None);
    game.forfeit(Player::SECOND).unwrap();
    assert_eq!(game.outcome().unwrap().ranks(), [3, 2, 1, 4]);
}

#[test]
fn any_seat_may_start() {
    let rules = Rules::new(Variant::Star3);
    let third = Seat::new(3).unwrap();
    assert_eq!(Position::starting_with(rules, third).unwrap().seat_to_move(), third);
    assert!(Position::starting_with(Rules::default(), third).is_err());
    let first = |seed| Position::by_lot(rules, &mut Dice::new(seed)).seat_to_move();
    assert!(rules.seats().all(|seat| (0..20).any(|seed| first(seed) == seat)));
}
