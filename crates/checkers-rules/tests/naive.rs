//! A slow generator on an 8 × 8 grid, written from the rules, played against the fast one.

use checkers_rules::prelude::*;
use checkers_rules::{MoveBuilder, Setup};
use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use rules_core::testing::{check_notation, random_positions};

type Grid = [[Option<Piece>; 8]; 8];
type At = (i32, i32);

fn number((row, column): At) -> i32 {
    row * 4 + column / 2 + 1
}

fn cell(grid: &mut Grid, (row, column): At) -> Option<&mut Option<Piece>> {
    grid.get_mut(usize::try_from(row).ok()?)?.get_mut(usize::try_from(column).ok()?)
}

fn grid_of(position: &Position) -> Grid {
    let mut grid = Grid::default();
    for (square, piece) in position.to_setup().pieces {
        grid[usize::from(square.row())][usize::from(square.column())] = Some(piece);
    }
    grid
}

fn directions(piece: Piece) -> Vec<At> {
    let forward = if piece.side == Side::Black { 1 } else { -1 };
    let all = [(1, 1), (1, -1), (-1, 1), (-1, -1)].into_iter();
    all.filter(|&(down, _)| piece.role == Role::King || down == forward).collect()
}

fn set_down(mut grid: Grid, at: At, piece: Piece) -> Grid {
    let king_row = if piece.side == Side::Black { 7 } else { 0 };
    let role = if at.0 == king_row { Role::King } else { piece.role };
    *cell(&mut grid, at).unwrap() = Some(Piece { role, ..piece });
    grid
}

/// The piece is in the hand, above `at`.
fn jump_on(grid: Grid, at: At, piece: Piece, text: &str, out: &mut Vec<(String, Grid)>) {
    let before = out.len();
    for (down, right) in directions(piece) {
        let (mut next, to) = (grid, (at.0 + 2 * down, at.1 + 2 * right));
        let victim = cell(&mut next, (at.0 + down, at.1 + right)).and_then(Option::take);
        if victim.is_some_and(|victim| victim.side != piece.side)
            && cell(&mut next, to) == Some(&mut None)
        {
            jump_on(next, to, piece, &format!("{text}x{}", number(to)), out);
        }
    }
    if out.len() == before && text.contains('x') {
        out.push((text.into(), set_down(grid, at, piece)));
    }
}

fn naive_moves(position: &Position) -> Vec<(String, Grid)> {
    let (mut jumps, mut steps) = (Vec::new(), Vec::new());
    for at in (0..64).map(|at| (at / 8, at % 8)) {
        let mut grid = grid_of(position);
        let lifted = cell(&mut grid, at).and_then(Option::take);
        let Some(piece) = lifted.filter(|piece| piece.side == position.side_to_move()) else {
            continue;
        };
        jump_on(grid, at, piece, &number(at).to_string(), &mut jumps);
        for to in directions(piece).into_iter().map(|(down, right)| (at.0 + down, at.1 + right)) {
            if cell(&mut grid, to) == Some(&mut None) {
                steps.push((format!("{}-{}", number(at), number(to)), set_down(grid, to, piece)));
            }
        }
    }
    if jumps.is_empty() || position.rules().is_capture_optional() {
        jumps.extend(steps);
    }
    jumps.sort();
    jumps
}

/// Half of the boards have the mover on one set of rows and its prey on the rows between.
fn positions() -> impl Strategy<Value = Position> {
    (any::<[bool; 4]>(), any::<[u8; 32]>(), 20..230_u8).prop_map(|(flags, bytes, density)| {
        let [white, giveaway, optional, striped] = flags;
        let rules = Rules::ENGLISH.with_giveaway(giveaway).with_optional_capture(optional);
        let mut setup = Setup::new(rules);
        setup.turn = if white { Side::White } else { Side::Black };
        for (square, byte) in Square::all().zip(bytes) {
            let is_own = if striped { (square.row() + density) % 2 == 0 } else { byte & 1 == 0 };
            let side = if is_own { setup.turn } else { setup.turn.opponent() };
            let is_king = byte & 2 == 0 || square.row() == if side == Side::Black { 7 } else { 0 };
            if byte < if striped && is_own { density / 4 } else { density } {
                let role = if is_king { Role::King } else { Role::Man };
                setup.pieces.push((square, Piece::new(side, role)));
            }
        }
        Position::from_setup(&setup).unwrap()
    })
}

fn slow_perft(position: &Position, depth: u32) -> u64 {
    let below = |mv| slow_perft(&position.play_unchecked(mv), depth - 1);
    if depth == 0 { 1 } else { position.legal_moves().into_iter().map(below).sum() }
}

fn entered_moves(builder: &mut MoveBuilder, out: &mut Vec<Move>) {
    assert!(builder.steps().is_empty() || builder.is_complete() == builder.sources().is_empty());
    out.extend(builder.finish());
    for from in builder.sources() {
        for to in builder.targets(from) {
            builder.step(from, to).unwrap();
            entered_moves(builder, out);
            builder.undo();
        }
    }
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 2000,
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    #[test]
    fn generator_agrees_with_the_naive_one(position in positions()) {
        let played = |mv: Move| (mv.to_string(), grid_of(&position.play(mv).unwrap()));
        let mut moves: Vec<_> = position.legal_moves().into_iter().map(played).collect();
        moves.sort();
        prop_assert_eq!(moves, naive_moves(&position));
        prop_assert_eq!(position.perft(3), slow_perft(&position, 3));
    }

    #[test]
    fn check_accepts_only_listed_moves(position in positions(), other in positions()) {
        let moves = position.legal_moves();
        let pairs = Square::all().flat_map(|from| Square::all().map(move |to| vec![from, to]));
        let cut_short = moves.iter().map(|mv| mv.path().take(mv.capture_count()).collect());
        let made_up = pairs.chain(cut_short).filter_map(|path| Move::from_path(&path).ok());
        for mv in made_up.chain(other.legal_moves()) {
            prop_assert_eq!(position.check(mv).is_ok(), moves.contains(&mv), "{}", mv);
            prop_assert_eq!(mv.to_string().parse(), Ok(mv));
        }
    }

    #[test]
    fn turning_the_board_round_changes_nothing(position in positions()) {
        let turned = position.rotate();
        prop_assert_eq!(turned.rotate(), position);
        prop_assert_eq!(turned.count_moves(), position.count_moves());
        for mv in position.legal_moves() {
            let image = Move::from_path(&mv.path().map(Square::rotate).collect::<Vec<_>>());
            prop_assert_eq!(turned.play(image.unwrap()), Ok(position.play_unchecked(mv).rotate()));
        }
    }

    #[test]
    fn builder_reaches_exactly_the_legal_moves(position in positions()) {
        let mut entered = Vec::new();
        entered_moves(&mut MoveBuilder::new(&position), &mut entered);
        prop_assert_eq!(entered.len(), position.count_moves());
        prop_assert!(position.legal_moves().iter().all(|mv| entered.contains(mv)));
    }

    #[test]
    fn composed_positions_conform(position in positions()) {
        prop_assert_eq!(check_notation([position]), Ok(()));
    }

    #[test]
    fn no_text_causes_a_panic(text in "[BWK:,. x0-9a-h?é-]{0,24}") {
        let _ = (format!("B:W{text}").parse::<Position>(), text.parse::<Position>());
        let _ = Position::default().parse_move(&text);
    }
}

#[test]
fn every_variant_conforms() {
    for name in Position::VARIANTS {
        check_notation(random_positions(&Position::variant(name).unwrap(), 1).take(5000)).unwrap();
    }
}
