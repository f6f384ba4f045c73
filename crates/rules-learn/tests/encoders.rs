//! What every encoder must do, in every variant.

use std::collections::{BTreeSet, HashMap, HashSet};
use std::hash::{DefaultHasher, Hash, Hasher};

use rules_core::prelude::*;
use rules_learn::{Encoder, Env, Learnable};

fn variants<P: Notation>() -> Vec<P> {
    P::VARIANTS.iter().map(|name| P::variant(name).unwrap()).collect()
}

fn observation<P: Learnable>(env: &Env<P>) -> Vec<f32> {
    let mut observation = vec![f32::NAN; env.encoder().input_count()];
    env.observe(&mut observation).unwrap();
    observation
}

fn mask<P: Learnable>(env: &Env<P>) -> Vec<bool> {
    let mut mask = vec![true; env.encoder().action_count()];
    env.mask(&mut mask).unwrap();
    mask
}

/// The inputs that are not zero, with their indices.
fn marked<P: Learnable>(env: &Env<P>) -> Vec<(usize, f32)> {
    observation(env).into_iter().enumerate().filter(|&(_, input)| input != 0.0).collect()
}

/// Calls `visit` before each of `steps` random actions, and tells it whether a move begins there.
fn walk<P: Learnable>(start: P, steps: u32, mut visit: impl FnMut(&Env<P>, bool)) {
    let mut env = Env::new(start, Dice::new(1), 2_000).unwrap();
    let mut policy = Dice::new(2);
    let mut previous_plies = None;
    for _ in 0..steps {
        visit(&env, previous_plies != Some(env.plies()));
        previous_plies = Some(env.plies());
        // Unlike `random_action`, this also doubles and drops.
        let legal = env.legal_actions();
        let index = if legal.len() > 1 { policy.below(legal.len() as u32) } else { 0 };
        env.step(legal[index as usize]).unwrap();
        if env.is_over() {
            env.reset();
            previous_plies = None;
        }
    }
}

fn reach<P: GameState, E: Encoder<P>>(encoder: &E, draft: &E::Draft, moves: &mut HashSet<P::Move>) {
    let mut actions = BTreeSet::new();
    encoder.each_action(draft, |action| assert!(actions.insert(action), "{action} in {draft:?}"));
    assert!(!actions.is_empty(), "a dead end at {draft:?}");
    for action in actions {
        assert!(usize::from(action) < encoder.action_count());
        let mut next = draft.clone();
        match encoder.advance(&mut next, action) {
            Some(mv) => drop(moves.insert(mv)),
            None => reach(encoder, &next, moves),
        }
    }
}

fn assert_actions_are_the_legal_moves<P: Learnable>(encoder: &P::Encoder, position: &P) {
    let legal = position.legal_moves();
    let mut reached = HashSet::new();
    reach(encoder, &encoder.draft(position), &mut reached);
    assert_eq!(reached, legal.iter().copied().collect(), "{position:?}");

    let index = position.key() as usize % legal.len();
    let mv = legal[index];
    let listed = encoder.legal_move_actions(position);
    assert_eq!(listed[index], (mv, encoder.actions_for(position, mv).unwrap()));
    let mut draft = encoder.draft(position);
    let mut made = None;
    for action in encoder.actions_for(position, mv).unwrap() {
        assert!(made.is_none() && !encoder.action_text(&draft, action).is_empty());
        made = encoder.advance(&mut draft, action);
    }
    assert_eq!(made, Some(mv), "{position:?}");
}

fn assert_consistent<P: Learnable>(starts: Vec<P>, steps: u32) {
    for start in starts {
        let mut positions = HashMap::new();
        let mut masks = HashMap::new();
        walk(start, steps, |env, begins_move| {
            let mut hasher = DefaultHasher::new();
            marked(env)
                .iter()
                .for_each(|(index, input)| (index, input.to_bits()).hash(&mut hasher));
            let seen = hasher.finish();
            let actions: BTreeSet<u16> = env.legal_actions().iter().copied().collect();
            assert_eq!(masks.entry(seen).or_insert(actions.clone()), &actions, "{env:?}");
            if begins_move {
                let position = env.position();
                assert_actions_are_the_legal_moves(env.encoder(), position);
                let earlier = positions.entry((seen, env.player())).or_insert(position.clone());
                assert!(position.repeats(earlier), "{position:?} looks like {earlier:?}");
            }
        });
    }
}

#[test]
fn chess_masks_reach_the_legal_moves_and_observations_tell_positions_apart() {
    let fens = [
        "r3k2r/1P4P1/8/3pP3/8/8/1p4p1/R3K2R w KQkq d6 0 1",
        "r3k2r/1P4P1/8/8/8/8/1p4p1/R3K2R b KQkq - 0 1",
        "1r3kr1/8/8/8/8/8/8/1R3KR1 w GBgb - 0 1",
    ];
    assert_consistent::<chess_rules::Position>(fens.map(|fen| fen.parse().unwrap()).into(), 200);
    assert_consistent(variants::<chess_rules::Position>(), 2_000);
    assert_consistent(variants::<chess_rules::variant::Position>(), 1_000);
}

#[test]
fn backgammon_masks_reach_the_legal_moves_and_observations_tell_positions_apart() {
    use backgammon_rules::{Position, Redoubles, Rules};

    let mut starts = variants();
    starts.push(Position::new(Rules::default().with_match_length(5)));
    starts.push(Position::new(Rules::default().with_redoubles(Redoubles::Raccoons)));
    assert_consistent(starts, 600);
}

#[test]
fn draughts_masks_reach_the_legal_moves_and_observations_tell_positions_apart() {
    assert_consistent(variants::<checkers_rules::Position>(), 2_000);
    assert_consistent(variants::<draughts_rules::Position>(), 1_000);
}

#[test]
fn race_masks_reach_the_legal_moves_and_observations_tell_positions_apart() {
    use ludo_rules::{HouseRule, Position};

    assert_consistent(variants::<halma_rules::Position>(), 60);
    let mut starts: Vec<Position> = variants();
    let rules = Position::default().rules();
    starts
        .extend(HouseRule::ALL.iter().filter_map(|&rule| rules.with(rule).ok()).map(Position::new));
    starts.extend([2, 3].map(|players| Position::new(rules.with_players(players).unwrap())));
    assert_consistent(starts, 1_000);
}

#[test]
fn tictactoe_masks_reach_the_legal_moves_and_observations_tell_positions_apart() {
    assert_consistent(variants::<tictactoe_rules::Position>(), 5_000);
}

/// Plays a game and its image side by side, and returns how many symmetries there are.
fn assert_symmetries_commute_with_play<P: Learnable>(start: P) -> usize {
    let symmetries = start.encoder().symmetries();
    assert_eq!(symmetries[0].symmetry(), rules_core::Symmetry::IDENTITY);
    for symmetry in &symmetries {
        let mut env = Env::new(start.clone(), Dice::new(1), 40).unwrap();
        let mut image = env.fork(&mut Dice::new(2));
        let mut policy = Dice::new(3);
        while let Some(action) = env.random_action(&mut policy) {
            let step = env.step(action).unwrap();
            assert_eq!(image.step(symmetry.actions()[action as usize]), Ok(step));
            let mut inputs = observation(&env);
            symmetry.permute_inputs(&observation(&env), &mut inputs).unwrap();
            assert_eq!(inputs, observation(&image));
            let mut actions = mask(&env);
            symmetry.permute_actions(&mask(&env), &mut actions).unwrap();
            assert_eq!(actions, mask(&image));
        }
    }
    symmetries.len()
}

#[test]
fn symmetries_commute_with_play() {
    assert_eq!(assert_symmetries_commute_with_play(tictactoe_rules::Position::default()), 8);
    for start in variants::<halma_rules::Position>() {
        let expected = if start.player_count() == 2 { 2 } else { 1 };
        assert_eq!(assert_symmetries_commute_with_play(start), expected, "{start}");
    }
}

#[test]
fn every_halma_seat_sees_its_camp_in_the_same_place() {
    for start in variants::<halma_rules::Position>() {
        let encoder = start.encoder();
        let [_, rows, columns] = encoder.shape();
        let own_plane = |seat| {
            let position = halma_rules::Position::starting_with(start.rules(), seat).unwrap();
            observation(&Env::new(position, Dice::new(1), 9).unwrap())[..rows * columns].to_vec()
        };
        let first = own_plane(halma_rules::Seat::FIRST);
        assert!(start.rules().seats().all(|seat| own_plane(seat) == first), "{start}");
    }
}

fn texts<P: Learnable>(env: &Env<P>, actions: &[u16]) -> Vec<String> {
    actions.iter().map(|&action| env.action_text(action).unwrap_or_default()).collect()
}

fn env<P: Learnable + Notation>(text: &str) -> Env<P> {
    Env::new(text.parse().unwrap(), Dice::new(1), 100).unwrap()
}

#[test]
fn chess_has_the_documented_numbers_and_planes() {
    let env = env::<chess_rules::Position>("r3k3/8/8/8/3pP3/8/1p6/7K b q e3 0 1");
    assert_eq!(
        texts(&env, &[4672, 4673, 14 * 73 + 6, 14 * 73 + 16]),
        ["O-O-O", "", "b1=N", "b1=Q+"]
    );
    let squares = [(0, 35), (0, 49), (3, 0), (5, 4), (6, 36), (11, 63), (13, 0), (16, 44)];
    let ones = (0..64).map(|square| (19, square));
    let expected =
        squares.into_iter().chain(ones).map(|(plane, square)| (64 * plane + square, 1.0));
    assert_eq!(marked(&env), expected.collect::<Vec<_>>());
}

#[test]
fn chess_variants_number_drops_and_promotions_to_king() {
    use chess_rules::variant::Position;

    let crazyhouse = env::<Position>("4k3/8/8/8/8/8/8/4K3[nn] b - - 0 1 crazyhouse");
    assert_eq!(texts(&crazyhouse, &[4674 + 64 + 1]), ["N@b8"]);
    assert_eq!(observation(&crazyhouse)[22 * 64..23 * 64], [0.25; 64]);
    let antichess = env::<Position>("2n5/1P6/8/8/8/8/8/k7 w - - 0 1 antichess");
    assert_eq!(texts(&antichess, &[4994 + 3 + 2]), ["bxc8=K"]);
}

#[test]
fn backgammon_has_the_documented_numbers_and_inputs() {
    let mut env =
        env::<backgammon_rules::Position>("XGID=-b----E-C---eE---c-e----B-:0:0:1:42:0:0:0:0:10");
    assert_eq!(texts(&env, &[6 * 7 + 3, 6 * 5 + 1, 150]), ["X8-X4", "X6-X4", ""]);
    assert_eq!(observation(&env)[196..202], [0.0, 1.0, 0.0, 1.0, 0.0, 0.0]);
    let mover = env.player();
    assert_eq!(env.step(6 * 7 + 3).unwrap().player, mover);
    let inputs = observation(&env);
    assert_eq!(inputs[12..24], [1.0, 0.0, 0.0, 0.0, 0.0, 0.0, 0.0, 0.0, 1.0, 1.0, 1.0, 1.0]);
    assert_eq!(inputs[196..202], [0.0, 1.0, 0.0, 0.0, 0.0, 0.0]);
}

/// The sizes, and an FNV-1a hash of the masks and observations of seeded random play in every variant.
fn fingerprint<P: Learnable + Notation>() -> (usize, [usize; 3], u64) {
    fingerprint_of(variants::<P>())
}

fn fingerprint_of<P: Learnable + Notation>(starts: Vec<P>) -> (usize, [usize; 3], u64) {
    let mut hash = 0xcbf2_9ce4_8422_2325_u64;
    let mut add = |word: u64| hash = (hash ^ word).wrapping_mul(0x100_0000_01b3);
    for start in starts {
        walk(start, 300, |env, _| {
            env.legal_actions().iter().for_each(|&action| add(action.into()));
            for (index, input) in marked(env) {
                add(index as u64);
                add(input.to_bits().into());
            }
        });
    }
    assert_eq!(P::Encoder::VERSION, 1);
    let encoder = variants::<P>()[0].encoder();
    (encoder.action_count(), encoder.shape(), hash)
}

#[test]
fn version_1_never_changes() {
    let found = [
        fingerprint::<backgammon_rules::Position>(),
        fingerprint::<checkers_rules::Position>(),
        fingerprint::<chess_rules::Position>(),
        fingerprint::<chess_rules::variant::Position>(),
        fingerprint_of(variants::<draughts_rules::Position>()[..12].to_vec()),
        fingerprint::<draughts_rules::Position>(),
        fingerprint::<halma_rules::Position>(),
        fingerprint::<ludo_rules::Position>(),
        fingerprint::<tictactoe_rules::Position>(),
    ];
    let stored = [
        (158, [1, 1, 213], 0xf0b26062d8367699),
        (128, [6, 8, 8], 0xcf9df3964c85932a),
        (4_674, [20, 8, 8], 0x759bc195c62eab51),
        (5_018, [34, 8, 8], 0x5124d5f72edbbf38),
        (1_800, [11, 10, 10], 0x651787989ed9b657),
        (1_800, [11, 10, 10], 0xf2d08b7049663b42),
        (122, [4, 17, 17], 0x1453be832ced1082),
        (58, [1, 1, 243], 0xde539291e5ba04dd),
        (9, [2, 3, 3], 0xd6ace1eb4c774390),
    ];
    assert_eq!(found, stored);
}

#[test]
fn each_of_thousands_of_plays_of_a_double_has_its_actions() {
    let text = "XGID=-o-A-AAAAA-AA-A-A-A-AA-AA-:0:0:1:11:0:0:0:0:10";
    let position: backgammon_rules::Position = text.parse().unwrap();
    let encoder = position.encoder();
    let listed = encoder.legal_move_actions(&position);
    assert!(listed.len() > 2_000);
    for (mv, actions) in listed {
        let mut draft = encoder.draft(&position);
        let made = actions.iter().map(|&action| encoder.advance(&mut draft, action));
        assert!(made.eq([None, None, None, Some(mv)]), "{mv:?}");
    }
}
