//! How likely the side on roll is to win, and each side to win a gammon.
//!
//! A race is judged by effective pip counts. With contact, a network of eight units weighs twelve
//! features of each side. Its weights are a fit to GNU Backgammon's evaluations of 11,853 positions.

use backgammon_rules::{Board, Point};

#[derive(Clone, Copy)]
pub(super) struct Chances {
    pub(super) win: f32,
    /// The share of our wins that are gammons.
    pub(super) our_gammons: f32,
    /// The same for the opponent.
    pub(super) their_gammons: f32,
}

/// A side's checkers on each of its points. 0 is off and 25 is the bar.
type Checkers = [u8; 26];

const BAR: usize = 25;
const FEATURES: usize = 12;

struct Unit {
    ours: [f32; FEATURES],
    theirs: [f32; FEATURES],
    bias: f32,
    /// Its part in the log-odds of each field of [`Chances`].
    outputs: [f32; 3],
}

const OUTPUT_BIASES: [f32; 3] = [-0.87, -1.39, -1.52];
const UNITS: [Unit; 8] = [
    Unit {
        ours: [0.74, -0.35, 0.26, -0.08, -0.16, -0.12, -0.03, 0.06, 0.03, 0.16, -0.29, -0.17],
        theirs: [-0.64, -0.32, 0.04, 0.13, -0.20, -0.17, 0.10, 0.02, -0.01, -0.08, 2.55, 0.35],
        bias: 0.56,
        outputs: [0.78, -3.48, 0.40],
    },
    Unit {
        ours: [-0.80, -0.61, -0.31, -0.54, 0.05, -0.09, 0.02, 0.03, 0.01, -0.09, -0.16, 0.76],
        theirs: [1.17, 0.65, -0.58, 0.47, 0.21, 0.24, -0.14, -0.06, 0.01, -0.25, -0.41, 0.14],
        bias: -0.06,
        outputs: [-1.87, -1.82, 1.12],
    },
    Unit {
        ours: [0.78, 0.40, -0.14, 0.41, 0.05, 0.00, -0.04, -0.07, 0.05, -0.34, -1.60, 1.33],
        theirs: [-1.04, 0.66, 0.05, -0.07, 0.63, 0.53, -0.17, -0.11, 0.03, 0.16, 0.06, -0.32],
        bias: -2.87,
        outputs: [1.30, -0.34, 0.48],
    },
    Unit {
        ours: [0.02, 0.01, -0.41, 0.00, -0.14, -0.71, 0.10, 0.03, -0.04, -0.17, 0.65, 0.66],
        theirs: [0.35, -0.14, -0.03, -0.13, 0.03, 0.03, 0.03, 0.05, 0.00, 0.03, -0.51, -0.26],
        bias: 0.99,
        outputs: [2.27, 0.65, -1.64],
    },
    Unit {
        ours: [0.23, -0.24, 0.28, -0.06, 0.15, -0.11, 0.02, 0.02, 0.01, 0.18, 0.12, 0.62],
        theirs: [0.08, 0.57, -0.12, 0.19, -0.29, -0.40, 0.16, 0.05, -0.02, -0.29, 1.14, -0.18],
        bias: -0.16,
        outputs: [-1.57, -0.59, -0.21],
    },
    Unit {
        ours: [0.10, 1.18, -0.06, 0.00, 0.23, 0.43, -0.12, -0.01, 0.11, -0.18, 0.17, 0.43],
        theirs: [0.08, -0.38, -0.73, 0.01, -0.15, 0.17, -0.03, -0.06, 0.34, -0.26, 0.14, 1.16],
        bias: -0.24,
        outputs: [2.13, 0.91, -1.94],
    },
    Unit {
        ours: [-2.18, -0.72, -0.12, 0.01, -0.06, 0.05, -0.01, 0.04, -0.17, -0.17, 0.78, -0.44],
        theirs: [-1.15, 0.06, 0.09, -0.25, -0.03, 0.12, -0.13, -0.09, -0.16, 0.01, -0.68, -0.04],
        bias: 3.65,
        outputs: [0.06, -1.52, -2.83],
    },
    Unit {
        ours: [-0.30, 0.66, -0.33, -0.04, 0.14, 0.16, -0.01, -0.05, -0.06, -0.12, 1.42, -0.66],
        theirs: [-0.10, -0.09, -0.24, -0.25, 0.28, 0.12, -0.04, -0.03, -0.06, 0.04, 1.24, -0.94],
        bias: 1.65,
        outputs: [-0.27, -2.60, -1.03],
    },
];

impl Chances {
    pub(super) fn of(board: &Board) -> Self {
        let ours = checkers(board);
        let theirs = checkers(&board.flip());
        let [win, our_gammons, their_gammons] = if board.has_contact() {
            with_contact(&ours, &theirs)
        } else {
            in_race(&ours, &theirs)
        };
        Self {
            win,
            our_gammons: if theirs[0] == 0 { our_gammons } else { 0.0 },
            their_gammons: if ours[0] == 0 { their_gammons } else { 0.0 },
        }
    }
}

fn checkers(board: &Board) -> Checkers {
    let mut checkers = [0; 26];
    for point in Point::all() {
        checkers[usize::from(point.number())] = board.checkers(point);
    }
    checkers
}

fn logistic(log_odds: f32) -> f32 {
    1.0 / (1.0 + libm::expf(-log_odds))
}

fn count(checkers: &[u8]) -> f32 {
    checkers.iter().sum::<u8>().into()
}

fn pips(side: &Checkers) -> f32 {
    (0..=25u8).zip(side).map(|(point, &here)| f32::from(point) * f32::from(here)).sum()
}

fn in_race(ours: &Checkers, theirs: &Checkers) -> [f32; 3] {
    [
        race(effective_pips(ours), effective_pips(theirs)),
        race(effective_pips(ours), pips_to_save_gammon(theirs)),
        1.0 - race(pips_to_save_gammon(ours), effective_pips(theirs)),
    ]
}

/// The chance that the side on roll covers its pips first. Being on roll is worth half a roll.
fn race(ours: f32, theirs: f32) -> f32 {
    logistic(1.6 * (theirs - ours + 4.0) / libm::sqrtf((ours + theirs - 12.0).max(1.0)))
}

/// The pips with those that will be wasted, and at least Walter Trice's 7 for each roll and 1 more.
fn effective_pips(side: &Checkers) -> f32 {
    let left = count(&side[1..]);
    let waste = 3.0 + 0.5 * left.min(8.0) + 1.7 * f32::from(side[1]) + 0.7 * f32::from(side[2]);
    (pips(side) + waste).max(7.0 * libm::ceilf(left / 2.0) + 1.0)
}

/// Bringing each checker home with a pip to spare, and a roll to bear one off.
fn pips_to_save_gammon(side: &Checkers) -> f32 {
    let outside = (2..=20u8).zip(&side[7..]).map(|(pips, &here)| f32::from(pips) * f32::from(here));
    outside.sum::<f32>() + 8.0
}

fn with_contact(ours: &Checkers, theirs: &Checkers) -> [f32; 3] {
    let our_features = features(ours, theirs);
    let their_features = features(theirs, ours);
    let dot = |weights: &[f32], features: &[f32]| -> f32 {
        weights.iter().zip(features).map(|(weight, feature)| weight * feature).sum()
    };
    let mut log_odds = OUTPUT_BIASES;
    for unit in &UNITS {
        let input = dot(&unit.ours, &our_features) + dot(&unit.theirs, &their_features) + unit.bias;
        for (sum, weight) in log_odds.iter_mut().zip(unit.outputs) {
            *sum += weight * libm::tanhf(input);
        }
    }
    log_odds.map(logistic)
}

/// Each is scaled to about 1.
fn features(side: &Checkers, enemy: &Checkers) -> [f32; FEATURES] {
    let is_made = |point: &usize| side[*point] >= 2;
    let lead = (pips(enemy) - pips(side)).max(0.0) / (pips(enemy) + pips(side));
    let home_points = (1..=6).filter(is_made).count();
    let blocks = |from: usize| (from - 6..from).filter(|&point| enemy[BAR - point] >= 2).count();
    let worst_blockade = (13..=BAR).filter(|&from| side[from] > 0).map(blocks).max().unwrap_or(0);
    let best_anchor = (18..BAR).find(is_made).map_or(0, |point| BAR - point);
    let last_point = side.iter().rposition(|&here| here > 0).unwrap_or(0);
    let (hit_chance, pips_at_risk) = shots(side, enemy);
    [
        pips(side) / 100.0,
        lead * 4.0,
        f32::from(side[BAR].min(3)) / 2.0,
        home_points as f32 / 3.0,
        count(&side[19..]).min(6.0) / 3.0,
        worst_blockade as f32 / 3.0,
        best_anchor as f32 / 5.0,
        hit_chance * 2.0,
        pips_at_risk / 5.0,
        count(&side[1..=2]) / 4.0,
        f32::from(side[0]) / 5.0,
        last_point as f32 / 25.0,
    ]
}

/// The chance that the enemy's next roll can hit a blot, and the pips that it costs on average.
fn shots(side: &Checkers, enemy: &Checkers) -> (f32, f32) {
    let rolls = (1..=6).flat_map(|one| (1..=6).map(move |other| (one, other)));
    let mut hits = 0;
    let mut lost = 0;
    for (one, other) in rolls {
        let shooters = (0..BAR).filter(|&from| enemy[BAR - from] > 0);
        let tries = shooters.flat_map(|from| [(from, one, other), (from, other, one)]);
        let blots = tries
            .filter_map(|(from, first, second)| blot_hit(side, enemy[BAR], from, [first, second]));
        if let Some(point) = blots.min() {
            hits += 1;
            lost += BAR - point;
        }
    }
    (hits as f32 / 36.0, lost as f32 / 36.0)
}

/// The first blot that an enemy checker meets from our point `from`, where 0 is the enemy's bar.
fn blot_hit(side: &Checkers, on_bar: u8, from: usize, dice: [usize; 2]) -> Option<usize> {
    let is_open = |point: &usize| *point < BAR && side[*point] < 2;
    let waits_for_entry = from > 0 && on_bar > 0;
    if waits_for_entry && (on_bar > 1 || !is_open(&dice[1])) {
        return None;
    }
    let steps = if waits_for_entry || on_bar > 1 {
        1
    } else if dice[0] == dice[1] {
        4
    } else {
        2
    };
    let landings = (0..steps).map(|step| from + dice[0] + step * dice[1]);
    landings.take_while(is_open).find(|&point| side[point] == 1)
}
