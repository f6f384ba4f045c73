//! A toy enumerator of plays, with a switch for each classic fault.

use std::collections::BTreeSet;

use backgammon_rules::testing::check_plays;

super::bugs! {
    EitherDieWillDo,
    LowerDieIsForced,
    FirstDieIsForced,
    OneDieIsEnough,
    DiceInGivenOrder,
    HigherDieFirst,
    DoublesPlayTwice,
    DoublesAreAllOrNothing,
    NoPlayUnlessBothDice,
    BarMayWait,
    OneEntryFreesTheRest,
    EntersOnBlockedPoint,
    EntryDoesNotHit,
    HitCheckerVanishes,
    LandsOnTwo,
    FiveToAPoint,
    BearsOffFromSevenPoint,
    BearsOffWithStraggler,
    HomeIsJudgedBeforeTheTurn,
    HighDieBearsOffAnyChecker,
    OnlyExactBearOff,
    MustBearOff,
}

type Points = [i8; 26];

const BAR: usize = 25;

struct Toy {
    bug: Option<Bug>,
    start: Points,
}

fn back_point(points: &Points) -> usize {
    points.iter().rposition(|&count| count > 0).unwrap_or(0)
}

impl Toy {
    fn has(&self, bug: Bug) -> bool {
        self.bug == Some(bug)
    }

    fn may_bear_off(&self, points: &Points, from: usize, die: usize) -> bool {
        let back = back_point(points);
        let is_home = match self.bug {
            Some(Bug::BearsOffFromSevenPoint) => back <= 7,
            Some(Bug::BearsOffWithStraggler) => back < BAR,
            Some(Bug::HomeIsJudgedBeforeTheTurn) => back_point(&self.start) <= 6,
            _ => back <= 6,
        };
        let may_waste = from == back || self.has(Bug::HighDieBearsOffAnyChecker);
        is_home && (from == die || (may_waste && !self.has(Bug::OnlyExactBearOff)))
    }

    fn step(&self, points: &Points, from: usize, die: usize) -> Option<Points> {
        let has_entered = points[BAR] < self.start[BAR];
        let may_wait =
            self.has(Bug::BarMayWait) || (has_entered && self.has(Bug::OneEntryFreesTheRest));
        if points[from] <= 0 || (points[BAR] > 0 && from != BAR && !may_wait) {
            return None;
        }
        let mut next = *points;
        next[from] -= 1;
        if from <= die {
            return self.may_bear_off(points, from, die).then_some(next);
        }
        if self.has(Bug::MustBearOff) && points[die] > 0 && back_point(points) <= 6 {
            return None;
        }
        let to = from - die;
        let is_open = match self.bug {
            Some(Bug::EntersOnBlockedPoint) if from == BAR => true,
            Some(Bug::LandsOnTwo) => points[to] >= -2,
            Some(Bug::FiveToAPoint) => (-1..5).contains(&points[to]),
            _ => points[to] >= -1,
        };
        if points[to] < 0 && !(from == BAR && self.has(Bug::EntryDoesNotHit)) {
            next[0] += if self.has(Bug::HitCheckerVanishes) { 0 } else { points[to] };
            next[to] = 0;
        }
        next[to] += 1;
        is_open.then_some(next)
    }

    /// How many of `dice` can be played in this order, and the boards after that many.
    fn longest(&self, dice: &[usize]) -> (usize, Vec<Points>) {
        let mut boards = vec![self.start];
        for (played, &die) in dice.iter().enumerate() {
            let mut next = Vec::new();
            for board in &boards {
                next.extend((1..=BAR).filter_map(|from| self.step(board, from, die)));
            }
            if next.is_empty() {
                return (played, boards);
            }
            next.sort_unstable();
            next.dedup();
            boards = next;
        }
        (dice.len(), boards)
    }

    /// With repeats, and empty if nothing can be played.
    fn plays(&self, first: usize, second: usize) -> Vec<Points> {
        if first == second {
            let times = if self.has(Bug::DoublesPlayTwice) { 2 } else { 4 };
            let (played, boards) = self.longest(&[first; 4][..times]);
            let least = if self.has(Bug::DoublesAreAllOrNothing) { 4 } else { 1 };
            return if played >= least { boards } else { Vec::new() };
        }
        let high = first.max(second);
        let low = first.min(second);
        let orders = match self.bug {
            Some(Bug::DiceInGivenOrder) => [[first, second]; 2],
            Some(Bug::HigherDieFirst) => [[high, low]; 2],
            Some(Bug::FirstDieIsForced) => [[first, second], [second, first]],
            Some(Bug::LowerDieIsForced) => [[low, high], [high, low]],
            _ => [[high, low], [low, high]],
        };
        let [(one_way, preferred), (other_way, others)] = orders.map(|dice| self.longest(&dice));
        match (one_way, other_way) {
            (0, 0) => Vec::new(),
            (2, 2) => [preferred, others].concat(),
            (1, 1) if self.has(Bug::EitherDieWillDo) => [preferred, others].concat(),
            (1, 2) | (2, 1) if self.has(Bug::OneDieIsEnough) => [preferred, others].concat(),
            (0..=1, 0..=1) if self.has(Bug::NoPlayUnlessBothDice) => Vec::new(),
            _ if one_way >= other_way => preferred,
            _ => others,
        }
    }
}

fn plays(bug: Option<Bug>, start: Points, [first, second]: [u8; 2]) -> Vec<Points> {
    Toy { bug, start }.plays(first.into(), second.into())
}

#[test]
fn a_right_enumerator_passes() {
    assert_eq!(check_plays(|points, dice| plays(None, points, dice)), Ok(()));
}

#[test]
fn every_planted_fault_is_found_and_reproduced() {
    for &bug in BUGS {
        let checked = check_plays(|points, dice| plays(Some(bug), points, dice));
        let Err(fault) = checked else { panic!("{bug:?} is not found") };
        let answer = |bug| BTreeSet::from_iter(plays(bug, fault.points, fault.dice));
        assert_ne!(answer(Some(bug)), answer(None), "{bug:?}: {fault}");
    }
}

#[test]
fn the_report_names_the_points_that_change() {
    let fault = check_plays(|points, dice| plays(Some(Bug::EitherDieWillDo), points, dice));
    let report = fault.unwrap_err().to_string();
    assert!(report.ends_with("dice: [6, 5]\nextra: [24] 1 to 0; [19] 0 to 1;"), "{report}");
}

#[test]
fn a_panic_is_reported_with_its_board() {
    let fault = check_plays(|points, dice| {
        assert!(points[BAR] == 0, "no bar");
        plays(None, points, dice)
    });
    let fault = fault.unwrap_err();
    assert!(fault.points[BAR] > 0 && fault.to_string().ends_with("\npanic: no bar"), "{fault}");
}
