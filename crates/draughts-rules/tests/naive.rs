//! A slow generator on rows and columns, written from the rules, played against the fast one.
//!
//! It follows every route to its end, and only then applies the priorities and merges the routes.

use std::cmp::Reverse;
use std::collections::{BTreeMap, BTreeSet};

use crate::common::seeded;
use draughts_rules::Variant::{Czech, Frisian, Frysk, Italian, Pool, Russian, Spanish, Turkish};
use draughts_rules::prelude::*;
use proptest::prelude::*;

type At = (i32, i32);
type Pieces = BTreeMap<At, Piece>;

const DIAGONALS: [At; 4] = [(1, 1), (1, -1), (-1, 1), (-1, -1)];
const STRAIGHTS: [At; 4] = [(1, 0), (-1, 0), (0, 1), (0, -1)];

#[derive(Clone)]
struct Route {
    squares: Vec<At>,
    victims: Vec<(At, Role)>,
    first_role: Role,
    role: Role,
}

struct Naive {
    variant: Variant,
    side: Side,
    pieces: Pieces,
    /// A Frisian king that has made three steps in a row.
    barred: Option<At>,
}

fn place(variant: Variant, square: Square) -> At {
    let (row, column) = variant.row_and_column(square).unwrap();
    (row.into(), column.into())
}

fn pieces_of(position: &Position) -> Pieces {
    let placed = |(square, piece)| (place(position.rules(), square), piece);
    position.to_setup().pieces.into_iter().map(placed).collect()
}

impl Naive {
    fn new(position: &Position) -> Self {
        let variant = position.rules();
        let side = position.side_to_move();
        let run = position.to_setup().king_runs[side as usize].filter(|&(_, steps)| steps == 3);
        let barred = run.map(|(king, _)| place(variant, king));
        Self { variant, side, pieces: pieces_of(position), barred }
    }

    fn line(&self, (row, column): At, (down, right): At) -> Vec<At> {
        let size = i32::from(self.variant.board_size());
        let squares = (1..).map(|far| (row + far * down, column + far * right));
        squares.take_while(|at| (0..size).contains(&at.0) && (0..size).contains(&at.1)).collect()
    }

    fn is_backward(&self, (down, _): At) -> bool {
        if self.side == Side::White { down > 0 } else { down < 0 }
    }

    fn is_far_row(&self, (row, _): At) -> bool {
        row == if self.side == Side::White { 0 } else { i32::from(self.variant.board_size()) - 1 }
    }

    fn reach(&self, role: Role) -> usize {
        if role == Role::King && self.variant != Italian { 99 } else { 1 }
    }

    fn capture_directions(&self, role: Role) -> Vec<At> {
        let mut directions = match self.variant {
            Turkish => STRAIGHTS.to_vec(),
            Frisian | Frysk => [DIAGONALS, STRAIGHTS.map(|(r, c)| (2 * r, 2 * c))].concat(),
            _ => DIAGONALS.to_vec(),
        };
        if role == Role::Man && matches!(self.variant, Czech | Italian | Spanish | Turkish) {
            directions.retain(|&direction| !self.is_backward(direction));
        }
        directions
    }

    /// For each piece that can be jumped next, the routes to each square behind it.
    fn jumps(&self, route: &Route) -> Vec<Vec<Route>> {
        let is_taken = |at: At| route.victims.iter().any(|victim| victim.0 == at);
        let is_free = |at: At| {
            let is_lifted = at == route.squares[0] || (self.variant == Turkish && is_taken(at));
            is_lifted || !self.pieces.contains_key(&at)
        };
        let here = *route.squares.last().unwrap();
        let came_from = route.squares.iter().rev().nth(1).unwrap_or(&here);
        let way_back = ((came_from.0 - here.0).signum(), (came_from.1 - here.1).signum());
        let mut jumps = Vec::new();
        for direction in self.capture_directions(route.role) {
            let reach = self.reach(route.role);
            let mut ahead = self.line(here, direction).into_iter().take(reach);
            let Some(victim) = ahead.find(|&at| !is_free(at)) else { continue };
            let Piece { side, role } = self.pieces[&victim];
            let is_immune =
                self.variant == Italian && route.role == Role::Man && role == Role::King;
            let turns_back = self.variant == Turkish && direction == way_back;
            if side == self.side || is_taken(victim) || is_immune || turns_back {
                continue;
            }
            let behind = self.line(victim, direction).into_iter().take(reach);
            let longer = behind.take_while(|&at| is_free(at)).map(|landing| {
                let mut longer = route.clone();
                longer.squares.push(landing);
                longer.victims.push((victim, role));
                if self.variant == Russian && self.is_far_row(landing) {
                    longer.role = Role::King;
                }
                longer
            });
            jumps.push(longer.collect::<Vec<_>>());
        }
        jumps.retain(|landings| !landings.is_empty());
        jumps
    }

    /// Gives up once `budget` is spent.
    fn finish(&self, route: Route, budget: &mut u32, out: &mut Vec<Route>) -> Option<()> {
        *budget = budget.checked_sub(1)?;
        let jumps = self.jumps(&route);
        if jumps.is_empty() && !route.victims.is_empty() {
            out.push(route);
        }
        for mut landings in jumps {
            let goes_on = |route: &Route| !self.jumps(route).is_empty();
            if landings.iter().any(goes_on) {
                landings.retain(goes_on);
            }
            for longer in landings {
                self.finish(longer, budget, out)?;
            }
        }
        Some(())
    }

    fn rank(&self, route: &Route) -> impl Ord + use<> {
        let roles: Vec<Role> = route.victims.iter().map(|victim| victim.1).collect();
        let count = roles.len();
        let kings = roles.iter().filter(|&&role| role == Role::King).count();
        let by_king = usize::from(route.first_role == Role::King);
        let (figures, fewer_kings, order) = match self.variant {
            Russian | Pool => ([0, 0, 0], 0, Vec::new()),
            Czech => ([by_king, 0, 0], 0, Vec::new()),
            Spanish => ([count, kings, 0], 0, Vec::new()),
            Italian => ([count, by_king, kings], 0, roles),
            Frisian | Frysk => ([count + kings, 0, 0], kings, vec![route.first_role]),
            _ => ([count, 0, 0], 0, Vec::new()),
        };
        (figures, Reverse(fewer_kings), order)
    }

    fn steps(&self, start: &Route) -> Vec<Route> {
        let from = start.squares[0];
        let mut steps = Vec::new();
        for direction in if self.variant == Turkish { STRAIGHTS } else { DIAGONALS } {
            if (start.role == Role::Man && self.is_backward(direction)) || self.barred == Some(from)
            {
                continue;
            }
            let line = self.line(from, direction).into_iter().take(self.reach(start.role));
            for to in line.take_while(|at| !self.pieces.contains_key(at)) {
                steps.push(Route { squares: vec![from, to], ..start.clone() });
            }
        }
        steps
    }

    fn routes(&self) -> Option<Vec<Route>> {
        let has_king = self.pieces.values().any(|piece| piece.role == Role::King);
        if self.variant == Variant::Breakthrough && has_king {
            return Some(Vec::new());
        }
        let mut captures = Vec::new();
        let mut steps = Vec::new();
        let mut budget = 3000;
        for (&at, &Piece { side, role }) in &self.pieces {
            if side == self.side {
                let start = Route { squares: vec![at], victims: vec![], first_role: role, role };
                steps.extend(self.steps(&start));
                self.finish(start, &mut budget, &mut captures)?;
            }
        }
        let Some(best) = captures.iter().map(|route| self.rank(route)).max() else {
            return Some(steps);
        };
        captures.retain(|route| self.rank(route) == best);
        Some(captures)
    }

    /// The ends of a route, and the pieces after it.
    fn result(&self, route: &Route) -> (At, At, Pieces) {
        let from = route.squares[0];
        let to = *route.squares.last().unwrap();
        let mut pieces = self.pieces.clone();
        pieces.retain(|&at, _| at != from && route.victims.iter().all(|victim| victim.0 != at));
        let role = if self.is_far_row(to) { Role::King } else { route.role };
        pieces.insert(to, Piece::new(self.side, role));
        (from, to, pieces)
    }

    fn text(&self, route: &Route) -> String {
        let name = |&(row, column): &At| {
            self.variant.square_at(row as u8, column as u8).unwrap().to_string()
        };
        route.squares.iter().map(name).collect::<Vec<_>>().join("x")
    }
}

fn agree(position: &Position) -> Result<(), TestCaseError> {
    let naive = Naive::new(position);
    let Some(routes) = naive.routes() else { return Err(TestCaseError::reject("too many routes")) };
    let result = |mv: Move| {
        let ends = [mv.from(), mv.to()].map(|square| place(position.rules(), square));
        (ends[0], ends[1], pieces_of(&position.play(mv).unwrap()))
    };
    let expected: BTreeSet<_> = routes.iter().map(|route| naive.result(route)).collect();
    let found: BTreeSet<_> = position.legal_moves().into_iter().map(result).collect();
    prop_assert_eq!(&found, &expected);
    prop_assert_eq!(position.count_moves(), expected.len());

    let texts: BTreeSet<_> = routes.iter().map(|route| naive.text(route)).collect();
    for route in routes.iter().take(40) {
        let read = position.parse_move(&naive.text(route)).map(result);
        prop_assert_eq!(read, Ok(naive.result(route)));
    }
    for mv in position.legal_moves() {
        let cells: Vec<_> = position.move_cells(mv).iter().map(Square::to_string).collect();
        prop_assert!(texts.contains(&cells.join("x")), "{:?} is no legal route", cells);
    }
    Ok(())
}

proptest! {
    #![proptest_config(seeded(6000))]

    #[test]
    fn generator_and_routes_agree_with_the_naive_ones(position: Position) {
        agree(&position)?;
    }
}
