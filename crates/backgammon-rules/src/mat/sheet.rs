//! One game as it is written, before it is played through.

use alloc::vec::Vec;

use rules_core::{GameState, Reason};

use super::columns::Spacing;
use super::directive::{Directive, End};
use super::item::Kind;
use super::row::Row;
use super::{Fault, MAX_ENTRIES, Record};
use crate::notation::scan::{is_dash, number};
use crate::notation::{Letters, bad};
use crate::{Cube, Phase, Position, Setup, Side};

#[derive(Debug)]
pub(super) struct Sheet {
    /// All of the record but its entries and result.
    pub(super) record: Record,
    /// The points of X and of O on the score line.
    pub(super) score: [u32; 2],
    pub(super) score_line: u64,
    /// Whether the result alone can show that the Jacoby rule is in force.
    pub(super) may_be_jacoby: bool,
    /// Whether the board was set up, so that the first roll need not be an opening roll.
    pub(super) is_set_up: bool,
    /// How the game stops, if a tag says that.
    pub(super) end: Option<End>,
    pub(super) rows: Vec<Row>,
    pub(super) spacing: Spacing,
    pub(super) has_result: bool,
    pub(super) ends_file: bool,
    /// What stopped the reading after `rows`, with its line.
    pub(super) fault: Option<(u64, Fault)>,
    item_count: usize,
}

impl Sheet {
    pub(super) fn new(record: Record, score_line: u64, may_be_jacoby: bool) -> Self {
        Self {
            score: Side::ALL.map(|side| record.start.score(side)),
            record,
            score_line,
            may_be_jacoby,
            is_set_up: false,
            end: None,
            rows: Vec::new(),
            spacing: Spacing::default(),
            has_result: false,
            ends_file: false,
            fault: None,
            item_count: 0,
        }
    }

    pub(super) fn push(&mut self, row: Row) -> Result<(), Fault> {
        self.item_count += row.items.len();
        // A result and a resignation are items but not entries, so there is room to spare.
        if self.item_count > 2 * MAX_ENTRIES {
            return Err(Fault::TooLong);
        }
        self.has_result |= row.items.iter().any(|item| matches!(item.kind, Kind::Wins(_)));
        self.rows.push(row);
        Ok(())
    }

    /// Acts on a comment that is a directive, and says whether it is one.
    pub(super) fn directive(&mut self, comment: &str) -> Result<bool, Fault> {
        let (start, is_set_up) = match Directive::read(comment) {
            None => return Ok(false),
            Some(Directive::End(end)) => {
                self.end = Some(end);
                return Ok(true);
            }
            Some(Directive::Name(side, name)) => {
                self.record.names[side as usize] = name;
                return Ok(true);
            }
            Some(Directive::Start(text)) => (text.parse()?, false),
            Some(Directive::SetUp(text)) => (Position::from_setup(&self.set_up(&text)?)?, true),
        };
        if !self.rows.is_empty() {
            return Err(Fault::LateSetUp);
        }
        self.is_set_up = is_set_up;
        // Position text states all the rules.
        self.may_be_jacoby &= is_set_up;
        self.record.start = start;
        self.record.position = start;
        self.record.outcome = start.outcome().map(|outcome| outcome.map_reason(Reason::Rules));
        Ok(true)
    }

    /// A `Set Pos` line as GNU Backgammon reads it: capitals are the left player's checkers, and
    /// the cube is an exponent, negative if the left player owns it.
    fn set_up(&self, text: &str) -> Result<Setup, Fault> {
        let (board, cube) = text.split_once('/').unwrap_or((text, "0"));
        let Letters(points) = board.parse()?;
        let points = core::array::from_fn(|at| -points[25 - at]);
        let cube = cube.trim();
        let (log, owner) = cube.strip_prefix(is_dash).map_or((cube, Side::X), |log| (log, Side::O));
        let value = number(log).and_then(|log| 1_u32.checked_shl(log));
        let owner = if value == Some(1) { None } else { Some(owner) };
        let cube = value
            .and_then(|value| Cube::new(value, owner))
            .ok_or_else(|| bad("cube", cube, "an exponent of two from -15 to 15"))?;
        Ok(Setup { points, cube, phase: Phase::MayDouble, ..self.record.start.to_setup() })
    }
}
