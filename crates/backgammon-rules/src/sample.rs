//! Positions for tests: contact, the bar, races, bearing off, the cube and match scores.

use rules_core::Random;
use rules_core::testing::{Sample, arbitrary_position, one_in, pick};

use crate::{
    Board, Cube, Move, Offer, Phase, Point, Position, Redoubles, Roll, Rules, Setup, Side, Variant,
};

/// In the order of an XGID: the mover's checkers are positive, and its bar is the last.
type Points = [i8; 26];

const BAR: u32 = 25;

/// What strewn checkers seldom show. One composed position in four is searched for one of them.
const RARE: [fn(&Board, Roll) -> bool; 4] = [
    |board, roll| !roll.is_double() && plays_only(board, roll, roll.high()),
    |board, roll| !roll.is_double() && plays_only(board, roll, roll.low()),
    |board, roll| roll.is_double() && (1..4).any(|n| plays_only(board, roll, n * roll.high())),
    |board, _| board.back_point().number() <= 6 && board.has_contact(),
];

/// How many boards that search looks at.
const TRIES: usize = 100;

impl Sample for Position {
    const PLIES: u32 = 200;

    fn sample_start(random: &mut dyn Random) -> Self {
        use Variant::{Backgammon, Hypergammon, Hypergammon1, Hypergammon2, Nackgammon};

        let others = [Nackgammon, Nackgammon, Hypergammon, Hypergammon1, Hypergammon2];
        let variant = if one_in(random, 3) { pick(random, &others) } else { Backgammon };
        let redoubles = [Redoubles::None, Redoubles::Beavers, Redoubles::Raccoons];
        let rules = Rules::new(variant)
            .with_match_length(pick(random, &[0, 0, 0, 0, 1, 3, 7, 11]))
            .with_cube(!one_in(random, 6))
            .with_cube_limit(pick(random, &[1024, 1024, 1024, 0, 4, 64]))
            .with_crawford(!one_in(random, 6))
            .with_jacoby(one_in(random, 2))
            .with_redoubles(pick(random, &redoubles))
            .with_automatic_doubles(pick(random, &[0, 0, 1, 2]))
            .with_opening_reroll(one_in(random, 6));
        Self::new(rules)
    }

    fn compose(&self, random: &mut dyn Random) -> Option<Self> {
        let rules = self.rules();
        let mut setup = self.to_setup();
        if let Some(length) = rules.match_length() {
            setup.score = [random.below(length), random.below(length)];
            let at_match_point = setup.score.iter().filter(|&&score| score == length - 1).count();
            setup.crawford_game = rules.crawford() && at_match_point == 1 && one_in(random, 2);
        }
        if one_in(random, 40) {
            // The opening of a game at this score.
            return Self::from_setup(&setup).ok();
        }
        let rare = if one_in(random, 4) { rare_turn(rules.variant(), random) } else { None };
        let points = match rare {
            Some((points, _)) => points,
            None => strewn_checkers(rules.variant().checkers().into(), random),
        };
        setup.on_roll = pick(random, &Side::ALL);
        setup.points = match setup.on_roll {
            Side::X => points,
            Side::O => core::array::from_fn(|at| -points[25 - at]),
        };
        turn_cube_and_dice(&mut setup, random)?;
        if let Some((_, roll)) = rare {
            setup.phase = Phase::Playing(roll);
        }
        Self::from_setup(&setup).ok()
    }

    /// A player who doubles and drops at random ends nearly every game within a few turns.
    fn appeal(&self, mv: Move) -> u16 {
        match mv {
            Move::NoDouble => 24,
            Move::Take | Move::Beaver | Move::Raccoon => 5,
            _ => 1,
        }
    }
}

arbitrary_position!(Position);

fn rare_turn(variant: Variant, random: &mut dyn Random) -> Option<(Points, Roll)> {
    let is_wanted = pick(random, &RARE);
    (0..TRIES).find_map(|_| {
        let points = strewn_checkers(variant.checkers().into(), random);
        let roll = pick(random, &Roll::ALL);
        is_wanted(&Board::from_points(points, variant).ok()?, roll).then_some((points, roll))
    })
}

/// Whether the roll moves only so many pips, without bearing off.
fn plays_only(board: &Board, roll: Roll, pips: u8) -> bool {
    let after = board.successors(roll)[0].flip();
    after.checkers(Point::OFF) == board.checkers(Point::OFF)
        && board.pip_count() - after.pip_count() == u32::from(pips)
}

fn turn_cube_and_dice(setup: &mut Setup, random: &mut dyn Random) -> Option<()> {
    let has_cube = setup.rules.has_cube() && !setup.crawford_game;
    if has_cube && one_in(random, 3) {
        let value = pick(random, &[2, 2, 4, setup.rules.cube_limit()]);
        setup.cube = Cube::new(value, Some(pick(random, &Side::ALL)))?;
    }
    let may_offer = has_cube && setup.cube.value() < setup.rules.cube_limit();
    setup.phase = match random.below(8) {
        0 => Phase::MayDouble,
        1 if may_offer && setup.cube.owner().is_none() => {
            Phase::Offered(pick(random, &[Offer::Double, Offer::Beaver, Offer::Raccoon]))
        }
        _ => Phase::Playing(pick(random, &Roll::ALL)),
    };
    Some(())
}

/// Crowded home boards, stragglers, blots, primes and checkers on the bar.
fn strewn_checkers(checkers: u32, random: &mut dyn Random) -> Points {
    let mut points = [0; 26];
    let stragglers = pick(random, &[0, 0, 1, 2]).min(checkers);
    let reach = pick(random, &[1, 2, 4, 6, 6, 6, 8, 13, 24, 24, BAR]);
    let any_number = 1 + random.below(checkers);
    let own = pick(random, &[1, 3, any_number, checkers, checkers]).min(checkers);
    let on_bar = if one_in(random, 16) { 2 + random.below(5) } else { 0 };
    for index in 0..own {
        let point = if index < on_bar {
            BAR
        } else if index < stragglers {
            let places = [1 + random.below(12), 1 + random.below(BAR), BAR];
            pick(random, &places)
        } else {
            1 + random.below(reach)
        };
        points[point as usize] += 1;
    }

    let is_race = one_in(random, 4);
    let mut left = if one_in(random, 2) { checkers } else { 1 + random.below(checkers) };
    // A point of the mover's is skipped, so the tries are limited.
    for _ in 0..2 * checkers {
        let places = [random.below(8), random.below(25), 17 + random.below(8)];
        let point = if is_race { places[2] } else { pick(random, &places) } as usize;
        let count = pick(random, &[1, 2]).min(left);
        if points[point] <= 0 {
            points[point] -= count as i8;
            left -= count;
        }
    }
    points
}
