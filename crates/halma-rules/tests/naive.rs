//! The crate against a naive game, written from the rules with nothing but coordinates.

use crate::common;
use std::collections::{BTreeMap, BTreeSet};

use crate::common::{all_rules, positions, scattered};
use halma_rules::Setup;
use halma_rules::prelude::*;
use proptest::prelude::*;
use rules_core::testing::check_notation;

/// `(x, row)`. On the star x counts half holes from the middle, so a row's holes are 2 apart.
type Point = (i32, i32);

const STAR_ROWS: [i32; 17] = [1, 2, 3, 4, 13, 12, 11, 10, 9, 10, 11, 12, 13, 4, 3, 2, 1];

struct Naive {
    setup: Setup,
    cells: BTreeMap<Point, Cell>,
    pieces: BTreeMap<Cell, Seat>,
}

impl Naive {
    fn new(position: &Position) -> Self {
        let setup = position.to_setup();
        let board = position.board();
        let cells = board.cells().map(|cell| (point(board, cell), cell)).collect();
        Self { cells, pieces: setup.pieces.iter().copied().collect(), setup }
    }

    fn directions(&self) -> &'static [Point] {
        match self.setup.rules.board() {
            Board::Star => &[(2, 0), (-2, 0), (1, 1), (-1, 1), (1, -1), (-1, -1)],
            _ => &[(1, 0), (-1, 0), (0, 1), (0, -1), (1, 1), (-1, 1), (1, -1), (-1, -1)],
        }
    }

    fn along(&self, from: Cell, (dx, dy): Point, count: i32) -> Option<Cell> {
        let (x, y) = point(self.setup.rules.board(), from);
        self.cells.get(&(x + dx * count, y + dy * count)).copied()
    }

    fn steps(&self, from: Cell) -> Vec<Cell> {
        let near = self.directions().iter().filter_map(|&way| self.along(from, way, 1));
        near.filter(|cell| !self.pieces.contains_key(cell)).collect()
    }

    /// Each hop from `from` as the cell passed over and the landing.
    fn hops(&self, lifted: Cell, from: Cell) -> Vec<(Cell, Cell)> {
        let longest = if self.setup.rules.has(HouseRule::LongHops) { 8 } else { 1 };
        let full = |cell: &Cell| *cell != lifted && self.pieces.contains_key(cell);
        let mut hops = Vec::new();
        for &way in self.directions() {
            for k in 1..=longest {
                let fits = |n| self.along(from, way, n).is_some_and(|cell| full(&cell) == (n == k));
                if (1..=2 * k).all(fits) {
                    hops.extend(self.along(from, way, k).zip(self.along(from, way, 2 * k)));
                }
            }
        }
        hops
    }

    /// The fewest hops to each cell that the piece can reach.
    fn chains(&self, from: Cell) -> BTreeMap<Cell, usize> {
        let mut reached = BTreeMap::from([(from, 0)]);
        let mut front = vec![from];
        for length in 1.. {
            let landings = front.iter().flat_map(|&at| self.hops(from, at)).map(|(_, to)| to);
            front = landings.filter(|to| !reached.contains_key(to)).collect();
            front.sort();
            front.dedup();
            if front.is_empty() {
                break;
            }
            reached.extend(front.iter().map(|&to| (to, length)));
        }
        reached.remove(&from);
        reached
    }

    fn piece_moves(&self, seat: Seat) -> BTreeSet<Move> {
        let rules = self.setup.rules;
        let (camp, target): (Vec<_>, Vec<_>) =
            (rules.camp(seat).collect(), rules.target(seat).collect());
        let in_corner = |cell| {
            let (x, row) = point(Board::Star, cell);
            (row - 8).abs() > 4 || x.abs() + (row - 8).abs() > 8
        };
        let mut moves = BTreeSet::new();
        for (&from, _) in self.pieces.iter().filter(|&(_, &owner)| owner == seat) {
            for to in self.steps(from).into_iter().chain(self.chains(from).into_keys()) {
                let leaves = rules.has(HouseRule::StayInTarget)
                    && target.contains(&from)
                    && !target.contains(&to);
                let parks = rules.has(HouseRule::NoParking)
                    && in_corner(to)
                    && !camp.contains(&to)
                    && !target.contains(&to);
                if !parks && !leaves {
                    moves.insert(Move::new(from, to));
                }
            }
        }
        moves
    }

    /// The seats without a place, clockwise from the mover.
    fn playing(&self) -> Vec<Seat> {
        let mut seats: Vec<Seat> = self.setup.rules.seats().collect();
        seats.rotate_left(self.setup.turn.player().index());
        seats.retain(|seat| !self.setup.finished.contains(seat) && !self.setup.left.contains(seat));
        seats
    }

    fn moves(&self) -> BTreeSet<Move> {
        let playing = self.playing();
        let moves = self.piece_moves(self.setup.turn);
        if playing.len() == 1 {
            BTreeSet::new()
        } else if moves.is_empty() && playing.iter().any(|&s| !self.piece_moves(s).is_empty()) {
            BTreeSet::from([Move::PASS])
        } else {
            moves
        }
    }

    fn play(mut self, mv: Move) -> Setup {
        let rules = self.setup.rules;
        let mover = self.setup.turn;
        let mut order = self.playing();
        if let Some((from, to)) = mv.ends() {
            self.pieces.remove(&from);
            self.pieces.insert(to, mover);
        }
        for &seat in &order {
            let owners: Vec<_> = rules.target(seat).map(|c| self.pieces.get(&c).copied()).collect();
            let done = if rules.has(HouseRule::AntiSpoiling) {
                !owners.contains(&None) && owners.contains(&Some(seat))
            } else {
                owners.iter().all(|&owner| owner == Some(seat))
            };
            if done && self.playing().len() > 1 {
                self.setup.finished.push(seat);
            }
        }
        order.rotate_left(1);
        self.setup.turn = *order.iter().find(|seat| !self.setup.finished.contains(seat)).unwrap();
        self.setup.pieces = self.pieces.into_iter().collect();
        self.setup
    }
}

fn point(board: Board, cell: Cell) -> Point {
    let row = i32::from(cell.row());
    let column = i32::from(cell.column());
    match board {
        Board::Star => (2 * column + 1 - STAR_ROWS[row as usize], row),
        _ => (column, row),
    }
}

fn agrees_with_naive(position: &Position) {
    let mut moves = position.legal_moves();
    moves.sort();
    assert!(moves.iter().eq(&Naive::new(position).moves()), "{position}");
    assert_eq!(position.count_moves(), moves.len());
    assert_eq!(position.outcome().is_some(), moves.is_empty());
    for &mv in moves.iter().step_by(5) {
        let after = position.play(mv).unwrap();
        assert_eq!(after.to_setup(), Naive::new(position).play(mv), "{position} {mv}");
    }
}

proptest! {
    #![proptest_config(common::config())]

    #[test]
    fn generator_agrees_with_the_naive_one(position in positions()) {
        agrees_with_naive(&position);
    }

    #[test]
    fn every_route_is_legal_hop_by_hop_and_shortest(position in positions()) {
        let naive = Naive::new(&position);
        for mv in position.legal_moves() {
            let Some((from, to)) = mv.ends() else { continue };
            let steps = position.steps(mv);
            let mut at = from;
            for step in &steps {
                prop_assert_eq!(step.from, at);
                match step.over {
                    Some(over) => prop_assert!(naive.hops(from, at).contains(&(over, step.to))),
                    None => prop_assert!(naive.steps(at).contains(&step.to)),
                }
                at = step.to;
            }
            prop_assert_eq!(at, to);
            prop_assert_eq!(steps.len(), *naive.chains(from).get(&to).unwrap_or(&1));
        }
    }
}

#[test]
fn every_board_and_option_agrees_with_the_naive_generator() {
    for rules in all_rules() {
        (0..5).for_each(|seed| agrees_with_naive(&scattered(rules, seed)));
    }
}

/// Plays the move that gains most ground, and breaks ties by heading for an unfilled cell.
fn greedy_move(position: &Position, dice: &mut Dice) -> Move {
    let seat = position.seat_to_move();
    let board = position.board();
    let target: Vec<Cell> = position.rules().target(seat).collect();
    let mut cost = |mv: Move| {
        let after = position.play_unchecked(mv);
        let holes: Vec<_> = target.iter().filter(|&&c| after.seat_at(c) != Some(seat)).collect();
        let to_hole = |from| holes.iter().filter_map(|&&to| board.distance(from, to)).min();
        let stragglers = after.pieces_of(seat).filter(|cell| !target.contains(cell));
        let detour: u32 = stragglers.filter_map(to_hole).map(u32::from).sum();
        (2 * after.distance(seat) + 3 * detour) * 4 + dice.below(9)
    };
    position.legal_moves().iter().copied().map(|mv| (cost(mv), mv)).min().unwrap().1
}

#[test]
fn greedy_players_finish_and_every_place_is_awarded() {
    let usual = Variant::ALL.iter().copied().map(Rules::new);
    for rules in usual.flat_map(|rules| [rules, rules.without(HouseRule::AntiSpoiling)]) {
        let mut dice = Dice::new(3);
        let mut game = Game::new(Position::by_lot(rules, &mut dice));
        while !game.is_over() {
            assert!(game.plies() < 3000, "{}", game.position());
            let before = *game.position();
            let mv = greedy_move(game.position(), &mut dice);
            game.play(mv).unwrap();
            assert_eq!(game.position().to_setup(), Naive::new(&before).play(mv));
        }
        let mut ranks = game.outcome().unwrap().ranks().to_vec();
        ranks.sort();
        assert!(ranks.into_iter().eq(1..=rules.variant().player_count()));
        let has_arrived = |seat| game.position().distance(seat) == 0;
        assert!(rules.has(HouseRule::AntiSpoiling) || game.position().finished().all(has_arrived));
        assert!(game.position().distance(game.position().seat_to_move()) > 0);
        check_notation([*game.position()]).unwrap();
    }
}

#[test]
fn list_holds_a_board_built_for_hopping() {
    // Seat 2 forms a ladder, and each piece of seat 1 can hop onto it.
    let mut setup = Setup::new(Variant::Square16.into());
    let ladder = (0..19).map(|n| Cell::new(1 + n / 7 * 2, 1 + n % 7 * 2).unwrap());
    let climbers = (0..19).map(|n| Cell::new(n / 7 * 2, 1 + n % 7 * 2).unwrap());
    setup.pieces.extend(ladder.map(|cell| (cell, Seat::new(2).unwrap())));
    setup.pieces.extend(climbers.map(|cell| (cell, Seat::FIRST)));
    for rules in [setup.rules, setup.rules.with(HouseRule::LongHops).unwrap()] {
        setup.rules = rules;
        let position = Position::from_setup(&setup).unwrap();
        assert_eq!(position.legal_moves().len(), Naive::new(&position).moves().len());
    }
    let boards = (0..).zip(all_rules().repeat(4)).map(|(seed, rules)| scattered(rules, seed));
    let most = boards.map(|position| position.legal_moves().len());
    assert!(most.max() > Some(192), "some list has to grow");
}
