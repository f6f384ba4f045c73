//! The conformance kit finds each kind of fault, in a game that is given them one at a time.

use std::fmt;

use rules_core::Symmetry;
use rules_core::entry::{Effect, EntryError, Grid, Layout, Token};
use rules_core::prelude::*;
use rules_core::testing::{Check, check_entry, check_symmetries};

const CELLS: u8 = 7;
const RUNNER: Token = Token::new(Player::FIRST, "runner");

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
enum Fault {
    None,
    MissesAMove,
    GivesAnIllegalMove,
    LeadsNowhere,
    TakesWhatIsNotOffered,
    SlidesTooFar,
    OverlapsCells,
    LeavesOutACell,
    ForgetsToMirrorMoves,
    /// Not a fault for the kit, but its drafts never repeat.
    CountsItsSteps,
}

/// A runner in the middle of a row goes one or two cells to either side. A move is where it stops.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
struct Row {
    at: u8,
    fault: Fault,
}

impl Row {
    fn new(fault: Fault) -> Self {
        Self { at: CELLS / 2, fault }
    }
}

impl GameState for Row {
    type Move = u8;
    type Moves = Vec<u8>;
    type Illegal = fmt::Error;
    type Ending = &'static str;

    fn player_count(&self) -> u8 {
        1
    }

    fn turn(&self) -> Turn {
        Turn::Move(Player::FIRST)
    }

    fn generate(&self, out: &mut Vec<u8>) {
        *out = (0..CELLS).filter(|&to| self.check(to).is_ok()).collect();
    }

    fn check(&self, to: u8) -> Result<(), fmt::Error> {
        if matches!(self.at.abs_diff(to), 1 | 2) { Ok(()) } else { Err(fmt::Error) }
    }

    fn play_unchecked(&self, to: u8) -> Self {
        Self { at: to, ..*self }
    }

    fn outcome(&self) -> Option<Outcome<&'static str>> {
        None
    }
}

impl Diagram for Row {
    type Cell = u8;

    fn move_cells(&self, to: u8) -> Vec<u8> {
        vec![self.at, to]
    }

    fn diagram(&self, _: &View<u8>) -> String {
        format!("{}\n", self.at)
    }
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
struct Run {
    row: Row,
    at: u8,
    steps: u32,
    is_complete: bool,
}

impl Draft<Row> for Run {
    fn position(&self) -> &Row {
        &self.row
    }

    fn each_choice(&self, mut visit: impl FnMut(Choice<u8>)) {
        let fault = self.row.fault;
        let reach = match fault {
            Fault::MissesAMove => 1,
            Fault::GivesAnIllegalMove | Fault::LeadsNowhere => 3,
            _ => 2,
        };
        let distance = self.row.at.abs_diff(self.at);
        if self.is_complete || (fault == Fault::LeadsNowhere && distance == 3) {
            return;
        }
        for to in (0..CELLS).filter(|to| to.abs_diff(self.at) == 1) {
            if self.row.at.abs_diff(to) <= reach {
                visit(Choice::step(self.at, to));
            }
        }
        if distance > 0 {
            visit(Choice::STOP);
        }
    }

    fn choose(&mut self, choice: Choice<u8>) -> Result<Option<u8>, EntryError<fmt::Error>> {
        let is_lax = self.row.fault == Fault::TakesWhatIsNotOffered && !self.is_complete;
        if !self.choices().contains(&choice) && !is_lax {
            return Err(EntryError::NotOpen);
        }
        if let Choice::Step { to, .. } = choice {
            self.at = to;
            self.steps += u32::from(self.row.fault == Fault::CountsItsSteps);
            return Ok(None);
        }
        self.is_complete = true;
        Ok(Some(self.at))
    }

    fn pieces(&self) -> impl Iterator<Item = (u8, Token)> {
        [(self.at, RUNNER)].into_iter()
    }
}

impl Entry for Row {
    type Draft = Run;

    const NAMED_CHOICES: &'static [&'static str] = &["stop"];

    fn draft(&self) -> Run {
        Run { row: self.clone(), at: self.at, steps: 0, is_complete: false }
    }

    fn layout(&self, flipped: bool) -> Layout<u8> {
        let grid = Grid::new(CELLS, 1, 10.0, 0.0).flipped(flipped);
        let cells = (0..CELLS).filter(|&cell| self.fault != Fault::LeavesOutACell || cell != 1);
        let column = |cell: u8| if self.fault == Fault::OverlapsCells { cell / 2 } else { cell };
        Layout::new(grid.size(), cells.map(|cell| (cell, grid.area(column(cell), 0))))
    }

    fn effects(&self, to: u8) -> Vec<Effect<u8>> {
        let to = to + u8::from(self.fault == Fault::SlidesTooFar);
        vec![Effect::Slide { from: self.at, to, token: RUNNER }]
    }
}

impl Symmetric for Row {
    fn image(&self, symmetry: Symmetry) -> Option<Self> {
        let at = self.cell_image(self.at, symmetry);
        (symmetry.degrees() == 0).then_some(Self { at, ..*self })
    }

    fn move_image(&self, to: u8, symmetry: Symmetry) -> u8 {
        if self.fault == Fault::ForgetsToMirrorMoves { to } else { self.cell_image(to, symmetry) }
    }

    fn cell_image(&self, cell: u8, symmetry: Symmetry) -> u8 {
        if symmetry.mirrors() { CELLS - 1 - cell } else { cell }
    }

    fn player_image(&self, player: Player, _: Symmetry) -> Player {
        player
    }
}

#[test]
fn valid_game_passes() {
    assert_eq!(check_entry([Row::new(Fault::None)]), Ok(()));
    assert_eq!(check_symmetries([Row::new(Fault::None)]), Ok(()));
}

#[test]
fn each_fault_of_entry_is_found() {
    let faults = [
        (Fault::MissesAMove, Check::Choices, "no choices lead to"),
        (
            Fault::GivesAnIllegalMove,
            Check::Choices,
            "after [3-2 2-1 1-0], stop gives the illegal 0",
        ),
        (Fault::LeadsNowhere, Check::Choices, "after [3-2 2-1 1-0], no move can be completed"),
        (Fault::TakesWhatIsNotOffered, Check::Choices, "is accepted but not offered"),
        (Fault::SlidesTooFar, Check::Effects, "do not give the next position's pieces"),
        (Fault::OverlapsCells, Check::Layout, "1 overlaps 0"),
        (Fault::LeavesOutACell, Check::Layout, "off the layout"),
    ];
    for (fault, check, words) in faults {
        let violation = check_entry([Row::new(fault)]).unwrap_err();
        assert_eq!(violation.check, check, "{violation}");
        assert!(violation.detail.contains(words), "{violation}");
    }
}

#[test]
fn symmetry_that_leaves_the_moves_behind_is_found() {
    let detail = |at| {
        let row = Row { at, fault: Fault::ForgetsToMirrorMoves };
        check_symmetries([row]).unwrap_err().detail
    };
    assert_eq!(detail(2), "mirror does not map the legal moves to those of the image");
    assert_eq!(detail(3), "mirror does not commute with playing a move");
}

#[test]
fn search_for_a_drag_gives_up_where_the_drafts_never_end() {
    let valid = MoveEntry::new(&Row::new(Fault::None));
    assert_eq!(valid.drags(), [Choice::step(3, 1), Choice::step(3, 5)]);

    let mut endless = MoveEntry::new(&Row::new(Fault::CountsItsSteps));
    assert_eq!(endless.drags(), []);
    assert!(matches!(endless.choose(Choice::step(3, 5)), Err(EntryError::Ambiguous { .. })));
    assert_eq!(endless.choose(Choice::step(3, 4)), Ok(None));
}
