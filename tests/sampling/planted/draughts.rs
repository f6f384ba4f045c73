//! A toy generator for English checkers and international draughts, with a switch for each classic
//! fault. It lists every route of a capture.

use rules_core::testing::{Fault, check_moves, check_play};

super::bugs! {
    CaptureIsOptional,
    CaptureMayStopEarly,
    OnlyFirstBranch,
    OriginStaysOccupied,
    MenStepBackward,
    WrongCaptureDirections,
    WrongMajorityRule,
    MenCannotTakeKings,
    CrownedInPassing,
    JumpsOwnPieces,
    ListsStepsTwice,
    NoCrownAfterCapture,
    CapturedKingLeavesCrown,
    LoopLosesThePiece,
    OnlyLastVictimIsRemoved,
    VictimsLiftedAtOnce,
    KingLandsRightBehind,
    KingJumpsTwoInARow,
    KingsCountDouble,
    MajorityOfEachPiece,
}

/// The faults that need flying kings or the majority rule.
const ONLY_INTERNATIONAL: [Bug; 5] = [
    Bug::VictimsLiftedAtOnce,
    Bug::KingLandsRightBehind,
    Bug::KingJumpsTwoInARow,
    Bug::KingsCountDouble,
    Bug::MajorityOfEachPiece,
];

const DIAGONALS: [(i32, i32); 4] = [(1, 1), (1, -1), (-1, 1), (-1, -1)];

#[derive(Clone)]
struct Route {
    path: Vec<usize>,
    victims: Vec<usize>,
}

/// Sets of squares are bits, by the squares' numbers.
struct Toy {
    bug: Option<Bug>,
    is_english: bool,
    is_white: bool,
    own: u64,
    enemy: u64,
    kings: u64,
}

fn holds(set: u64, square: usize) -> bool {
    (set >> square) & 1 == 1
}

impl Route {
    fn text(&self) -> String {
        let names: Vec<String> = self.path.iter().map(usize::to_string).collect();
        names.join(if self.victims.is_empty() { "-" } else { "x" })
    }

    fn end(&self) -> usize {
        self.path[self.path.len() - 1]
    }
}

impl Toy {
    fn new(bug: Option<Bug>, is_english: bool, fen: &str) -> Self {
        let (turn, armies) = fen.split_at(1);
        let mut toy = Self { bug, is_english, is_white: turn == "W", own: 0, enemy: 0, kings: 0 };
        for army in armies.split(':').skip(1) {
            for name in army[1..].split(',').filter(|name| !name.is_empty()) {
                let bit = 1 << name.trim_start_matches('K').parse::<u32>().unwrap();
                *(if army.starts_with(turn) { &mut toy.own } else { &mut toy.enemy }) |= bit;
                toy.kings |= if name.starts_with('K') { bit } else { 0 };
            }
        }
        toy
    }

    fn has(&self, bug: Bug) -> bool {
        self.bug == Some(bug)
    }

    fn next(&self, square: usize, (rows, columns): (i32, i32)) -> Option<usize> {
        let half = if self.is_english { 4 } else { 5 };
        let index = square as i32 - 1;
        let row = index / half + rows;
        let column = 2 * (index % half) + 1 - index / half % 2 + columns;
        let is_inside = (0..2 * half).contains(&row) && (0..2 * half).contains(&column);
        is_inside.then_some((row * half + column / 2 + 1) as usize)
    }

    fn forward(&self) -> i32 {
        if self.is_white { -1 } else { 1 }
    }

    fn is_king_row(&self, square: usize) -> bool {
        [1, -1].iter().all(|&aside| self.next(square, (self.forward(), aside)).is_none())
    }

    /// The free squares from `square` on, at most one unless the piece flies.
    fn ray(&self, square: usize, way: (i32, i32), occupied: u64, flies: bool) -> Vec<usize> {
        let squares = std::iter::successors(self.next(square, way), |&at| self.next(at, way));
        squares.take_while(|&at| !holds(occupied, at)).take(if flies { 9 } else { 1 }).collect()
    }

    fn extend(&self, route: &Route, was_king: bool, found: &mut Vec<Route>) {
        let at = route.end();
        let is_king = was_king || (self.has(Bug::CrownedInPassing) && self.is_king_row(at));
        let flies = is_king && !self.is_english;
        let taken: u64 = route.victims.iter().map(|victim| 1 << victim).sum();
        let mut occupied = self.own | self.enemy;
        if !self.has(Bug::OriginStaysOccupied) {
            occupied &= !(1 << route.path[0]);
        }
        if self.has(Bug::VictimsLiftedAtOnce) {
            occupied &= !taken;
        }
        let prey = match self.bug {
            Some(Bug::JumpsOwnPieces) => occupied,
            Some(Bug::MenCannotTakeKings) if !is_king => self.enemy & !self.kings,
            _ => self.enemy,
        } & !taken;
        let any_way = is_king || self.is_english == self.has(Bug::WrongCaptureDirections);
        let mut goes_on = false;
        for way in DIAGONALS.into_iter().filter(|way| any_way || way.0 == self.forward()) {
            let run_up = if flies { self.ray(at, way, occupied, true).pop() } else { None };
            let victim = self.next(run_up.unwrap_or(at), way).filter(|&at| holds(prey, at));
            let Some(victim) = victim else { continue };
            let second = self.next(victim, way).filter(|&at| flies && holds(prey, at));
            let last = second.filter(|_| self.has(Bug::KingJumpsTwoInARow)).unwrap_or(victim);
            let lands_far = flies && !self.has(Bug::KingLandsRightBehind);
            for landing in self.ray(last, way, occupied, lands_far) {
                if goes_on && !route.victims.is_empty() && self.has(Bug::OnlyFirstBranch) {
                    return;
                }
                goes_on = true;
                let mut longer = route.clone();
                longer.path.push(landing);
                longer.victims.push(victim);
                self.extend(&longer, is_king, found);
            }
        }
        if !route.victims.is_empty() && (!goes_on || self.has(Bug::CaptureMayStopEarly)) {
            found.push(route.clone());
        }
    }

    fn keep_largest(&self, routes: &mut Vec<Route>) {
        let worth = |route: &Route| {
            let kings = route.victims.iter().filter(|&&victim| holds(self.kings, victim)).count();
            route.victims.len() + if self.has(Bug::KingsCountDouble) { kings } else { 0 }
        };
        let is_off = self.has(Bug::WrongMajorityRule) || self.has(Bug::CaptureMayStopEarly);
        if self.is_english == self.has(Bug::WrongMajorityRule) && (self.is_english || !is_off) {
            let most = routes.iter().map(worth).max();
            routes.retain(|route| Some(worth(route)) == most);
        }
    }

    fn routes(&self) -> Vec<Route> {
        let pieces = (1..=50).filter(|&square| holds(self.own, square));
        let mut routes = Vec::new();
        for from in pieces.clone() {
            let mut own = Vec::new();
            self.extend(
                &Route { path: vec![from], victims: vec![] },
                holds(self.kings, from),
                &mut own,
            );
            self.keep_largest(&mut own);
            routes.append(&mut own);
        }
        if !self.has(Bug::MajorityOfEachPiece) {
            self.keep_largest(&mut routes);
        }
        if !routes.is_empty() && !self.has(Bug::CaptureIsOptional) {
            return routes;
        }
        for from in pieces {
            let is_king = holds(self.kings, from);
            let any_way = is_king || self.has(Bug::MenStepBackward);
            for way in DIAGONALS.into_iter().filter(|way| any_way || way.0 == self.forward()) {
                for to in self.ray(from, way, self.own | self.enemy, is_king && !self.is_english) {
                    let times = 1 + usize::from(is_king && self.has(Bug::ListsStepsTwice));
                    routes.extend(vec![Route { path: vec![from, to], victims: vec![] }; times]);
                }
            }
        }
        routes
    }

    fn play(&mut self, route: &Route) {
        let from = 1 << route.path[0];
        let to = 1 << route.end();
        let may_crown = route.victims.is_empty() || !self.has(Bug::NoCrownAfterCapture);
        let is_king = self.kings & from != 0 || (may_crown && self.is_king_row(route.end()));
        let removed = if self.has(Bug::OnlyLastVictimIsRemoved) { 1 } else { usize::MAX };
        let taken: u64 = route.victims.iter().rev().take(removed).map(|victim| 1 << victim).sum();
        let moved = if self.has(Bug::LoopLosesThePiece) {
            self.own ^ (from | to)
        } else {
            (self.own & !from) | to
        };
        let uncrowned = if self.has(Bug::CapturedKingLeavesCrown) { from } else { from | taken };
        self.kings = (self.kings & !uncrowned) | if is_king { to } else { 0 };
        self.own = self.enemy & !taken;
        self.enemy = moved;
        self.is_white ^= true;
    }
}

fn moves(bug: Option<Bug>, is_english: bool, fen: &str, line: &[String]) -> Vec<String> {
    let mut toy = Toy::new(bug, is_english, fen);
    for text in line {
        toy.play(&toy.routes().into_iter().find(|route| route.text() == *text).unwrap());
    }
    toy.routes().iter().map(Route::text).collect()
}

fn check(bug: Option<Bug>, is_english: bool) -> Result<(), Box<Fault>> {
    let generate = |fen: &str, line: &[String]| moves(bug, is_english, fen, line);
    if is_english {
        return check_play(&checkers_rules::Position::default(), generate);
    }
    check_play(&draughts_rules::Position::default(), generate)
}

#[test]
fn a_right_generator_passes() {
    assert_eq!(check(None, true), Ok(()));
    assert_eq!(check(None, false), Ok(()));
}

#[test]
fn every_planted_fault_is_found_and_reproduced() {
    for is_english in [true, false] {
        for &bug in BUGS.iter().filter(|bug| !is_english || !ONLY_INTERNATIONAL.contains(bug)) {
            let Err(fault) = check(Some(bug), is_english) else {
                panic!("{bug:?} is not found; English: {is_english}")
            };
            let answer = |bug| moves(bug, is_english, &fault.position, &fault.moves);
            assert_ne!(answer(Some(bug)), answer(None), "{bug:?}: {fault}");
        }
    }
}

#[test]
fn a_capture_may_be_named_by_its_ends_or_by_its_victims() {
    let routes = |is_english, fen: &str| Toy::new(None, is_english, fen).routes().into_iter();
    let ends = |route: Route| Route { path: vec![route.path[0], route.end()], ..route }.text();
    let hub = |route: Route| {
        let path = [&[route.path[0], route.end()], &route.victims[..]].concat();
        Route { path, ..route }.text()
    };
    let english = checkers_rules::Position::default();
    let international = draughts_rules::Position::default();
    assert_eq!(check_moves(&english, |fen| routes(true, fen).map(ends)), Ok(()));
    assert_eq!(check_moves(&international, |fen| routes(false, fen).map(ends)), Ok(()));
    assert_eq!(check_moves(&international, |fen| routes(false, fen).map(hub)), Ok(()));
}
