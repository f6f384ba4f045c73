//! GNU Backgammon's Position ID and Match ID.
//!
//! Both are bit streams, least significant bit first, in Base64 without padding.

use alloc::string::{String, ToString};
use core::fmt;
use core::str::FromStr;

use base64::Engine;
use base64::alphabet::STANDARD;
use base64::engine::general_purpose::{GeneralPurpose, NO_PAD};
use rules_core::GameState;

use super::position::{bad, read_words, split_id};
use crate::rules::MAX_SCORE;
use crate::{
    Board, Cube, InvalidPosition, Offer, ParsePositionError, Phase, Point, Position, Redoubles,
    Roll, Rules, Setup, Side, Variant, Win,
};

/// GNU Backgammon ignores the spare bits of the last character.
const BASE64: GeneralPurpose =
    GeneralPurpose::new(&STANDARD, NO_PAD.with_decode_allow_trailing_bits(true));

const POSITION_BYTES: usize = 10;
const MATCH_BYTES: usize = 9;

/// The widths of a Match ID's fields, in the order in which they are written and read.
const WIDTHS: [u32; 14] = [4, 2, 1, 1, 3, 1, 1, 2, 3, 3, 15, 15, 15, 1];

const CENTRED: u32 = 3;
const NO_GAME: u32 = 0;
const PLAYING: u32 = 1;
const BORNE_OFF: u32 = 2;
const RESIGNED: u32 = 3;
const DROPPED: u32 = 4;

fn encode(bits: u128, bytes: usize) -> String {
    BASE64.encode(&bits.to_le_bytes()[..bytes])
}

fn decode(text: &str, bytes: usize) -> Option<u128> {
    let mut buffer = [0; 16];
    let length = BASE64.decode_slice(text, &mut buffer).ok()?;
    if length == bytes { Some(u128::from_le_bytes(buffer)) } else { None }
}

/// The checkers of a Position ID, in the layout of [`Board::from_points`].
fn read_points(text: &str) -> Result<[i8; 26], ParsePositionError> {
    let bits = decode(text, POSITION_BYTES);
    let mut bits = bits.ok_or_else(|| bad("Position ID", text, "14 characters of Base64"))?;
    let mut points = [0; 26];
    // Each place is a run of ones, one for each checker, and then a zero.
    let opponents_places = (0..25).rev().map(|at| (at, -1));
    let movers_places = (1..26).map(|at| (at, 1));
    for (at, sign) in opponents_places.chain(movers_places) {
        let count = bits.trailing_ones();
        bits >>= count + 1;
        if count > 0 && points[at] != 0 {
            return Err(InvalidPosition::SharedPoint(Point(at as u8)).into());
        }
        points[at] += sign * count as i8;
    }
    if bits != 0 {
        return Err(bad("Position ID", text, "all zero bits after the checkers of both sides"));
    }
    Ok(points)
}

impl Board {
    /// GNU Backgammon's Position ID, with the mover on roll.
    ///
    /// ```
    /// use backgammon_rules::{Board, Variant};
    ///
    /// assert_eq!(Board::default().position_id(), "4HPwATDgc/ABMA");
    /// let board = Board::from_position_id("4HPwATDgc/ABMA", Variant::Backgammon)?;
    /// assert_eq!(board, Board::default());
    /// # Ok::<(), backgammon_rules::ParsePositionError>(())
    /// ```
    pub fn position_id(&self) -> String {
        let mut bits = 0_u128;
        for board in [*self, self.flip()] {
            for count in (1..26).rev().map(|point| board.checkers(Point(point))) {
                let run_of_ones = (1 << count) - 1;
                bits = (bits << (count + 1)) | run_of_ones;
            }
        }
        encode(bits, POSITION_BYTES)
    }

    /// The board of a Position ID, which does not itself say how many checkers there are in all.
    ///
    /// ```
    /// use backgammon_rules::Variant;
    /// use backgammon_rules::prelude::*;
    ///
    /// let board = Board::from_position_id("4HPwATDgc/ABMA", Variant::Backgammon)?;
    /// assert_eq!(board, Board::default());
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    ///
    /// If the text is not such an ID, or its checkers make no board of the variant.
    pub fn from_position_id(text: &str, variant: Variant) -> Result<Self, ParsePositionError> {
        Ok(Self::from_points(read_points(text.trim())?, variant)?)
    }
}

/// A resignation, as a [`GnuId`] or a match file records it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Resignation {
    side: Side,
    win: Win,
    is_accepted: bool,
}

impl Resignation {
    /// An offer by `side` to concede this win, not yet answered.
    pub const fn new(side: Side, win: Win) -> Self {
        Self { side, win, is_accepted: false }
    }

    /// This offer, accepted.
    #[must_use]
    pub const fn accepted(mut self) -> Self {
        self.is_accepted = true;
        self
    }

    /// Who resigns.
    pub const fn side(self) -> Side {
        self.side
    }

    /// What is conceded.
    pub const fn win(self) -> Win {
        self.win
    }

    /// Whether the opponent has accepted, which ends the game.
    pub const fn is_accepted(self) -> bool {
        self.is_accepted
    }
}

/// What GNU Backgammon's `PositionID:MatchID` describes: a position, and perhaps a resignation.
///
/// The text has no room for the variant, the cube limit, beavers, automatic doubles, the opening
/// re-roll or a declined double. When reading, the words of [position text](Position) may follow
/// it to supply them. The IDs may have their labels, as in `Position ID: ... Match ID: ...`. A Position ID alone is a money game with X about to roll.
///
/// ```
/// use backgammon_rules::{GnuId, Position, Resignation, Side, Win};
///
/// let position: Position = "XGID=-b----E-C---eE---c-e----B-:0:0:1:31:0:0:0:0:10".parse()?;
/// assert_eq!(position.gnu_id().to_string(), "4HPwATDgc/ABMA:cIkFAAAAAAAE");
///
/// let id: GnuId = "4HPwATDgc/ABMA:cEEAAAAAAAAA".parse()?;
/// assert_eq!(id.resignation(), Some(Resignation::new(Side::X, Win::Gammon)));
/// # Ok::<(), backgammon_rules::ParsePositionError>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct GnuId {
    position: Position,
    resignation: Option<Resignation>,
}

impl Position {
    /// This position as GNU Backgammon identifies it.
    ///
    /// ```
    /// use backgammon_rules::prelude::*;
    ///
    /// let position: Position = "XGID=-b----E-C---eE---c-e----B-:0:0:1:31:0:0:0:0:10".parse()?;
    /// let id = position.gnu_id();
    /// assert_eq!(id.position_id(), "4HPwATDgc/ABMA");
    /// assert_eq!(id.to_string().parse::<Position>()?.roll(), position.roll());
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub const fn gnu_id(&self) -> GnuId {
        GnuId { position: *self, resignation: None }
    }
}

impl GnuId {
    /// This ID with a resignation, unless its game is over or has not begun.
    ///
    /// ```
    /// use backgammon_rules::prelude::*;
    /// use backgammon_rules::{GnuId, Resignation, Win};
    ///
    /// let position: Position = "XGID=-b----E-C---eE---c-e----B-:0:0:1:00:0:0:0:0:10".parse()?;
    /// let offer = Resignation::new(Side::X, Win::Gammon);
    /// let text = position.gnu_id().with_resignation(offer).to_string();
    /// assert_eq!(text.parse::<GnuId>()?.resignation(), Some(offer));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    #[must_use]
    pub fn with_resignation(mut self, resignation: Resignation) -> Self {
        let is_running = self.position.has_moves() && self.position.phase != Phase::Opening;
        self.resignation = if is_running { Some(resignation) } else { None };
        self
    }

    /// The position. Its score is the one before the game, even if the game is over.
    pub const fn position(&self) -> Position {
        self.position
    }

    /// The resignation that has been offered or accepted.
    pub const fn resignation(&self) -> Option<Resignation> {
        self.resignation
    }

    /// The 14 characters that give the checkers.
    pub fn position_id(&self) -> String {
        self.position.board.position_id()
    }

    /// The 12 characters that give the cube, the dice, the turn and the score.
    pub fn match_id(&self) -> String {
        let Self { position, resignation } = self;
        let number = |side| u32::from(side == Side::X);
        let cube = position.cube();
        let length = position.rules.match_length();
        let decider = resignation.map_or(position.side_to_move(), |offer| offer.side.opponent());
        let score =
            |side| (position.score(side) + self.gain(side)).min(length.unwrap_or(MAX_SCORE));
        let fields = [
            cube.log.into(),
            cube.owner.map_or(CENTRED, number),
            number(position.on_roll),
            position.crawford_game.into(),
            self.game_state(),
            number(decider),
            matches!(position.phase, Phase::Offered(_)).into(),
            resignation.map_or(0, |offer| offer.win.level().into()),
            position.roll().map_or(0, |roll| roll.high().into()),
            position.roll().map_or(0, |roll| roll.low().into()),
            length.unwrap_or(0),
            score(Side::O),
            score(Side::X),
            (!position.rules.jacoby()).into(),
        ];
        let mut bits = 0;
        for (value, width) in fields.into_iter().zip(WIDTHS).rev() {
            bits = (bits << width) | u128::from(value);
        }
        encode(bits, MATCH_BYTES)
    }

    fn game_state(&self) -> u32 {
        if self.resignation.is_some_and(Resignation::is_accepted) {
            return RESIGNED;
        }
        match self.position.phase {
            Phase::Opening => NO_GAME,
            Phase::BorneOff => BORNE_OFF,
            Phase::Dropped(_) => DROPPED,
            _ => PLAYING,
        }
    }

    /// What `side` has won in this game. A Match ID's score includes it.
    fn gain(&self, side: Side) -> u32 {
        match (self.resignation, self.position.outcome()) {
            (Some(offer), _) if offer.is_accepted && offer.side != side => {
                self.position.conceded(offer.win)
            }
            (_, Some(outcome)) if outcome.winner() == Some(side.player()) => outcome.points(),
            _ => 0,
        }
    }
}

impl fmt::Display for GnuId {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}:{}", self.position_id(), self.match_id())
    }
}

/// All of a setup but its checkers, and any resignation.
fn read_match_id(text: &str) -> Result<(Setup, Option<Resignation>), ParsePositionError> {
    let bits = decode(text, MATCH_BYTES).filter(|bits| bits >> WIDTHS.iter().sum::<u32>() == 0);
    let mut bits =
        bits.ok_or_else(|| bad("Match ID", text, "12 characters of Base64 that end in A to H"))?;
    let [
        log,
        owner,
        on_roll,
        crawford,
        state,
        decider,
        pending,
        resigned,
        first,
        second,
        length,
        o,
        x,
        no_jacoby,
    ] = WIDTHS.map(|width| {
        let value = bits as u32 & ((1 << width) - 1);
        bits >>= width;
        value
    });
    let side = |number| if number == 1 { Side::X } else { Side::O };
    let on_roll = side(on_roll);
    let decider = side(decider);
    let owner = if owner < 2 { Some(side(owner)) } else { None };
    let mut cube = Cube { log: log as u8, owner };
    let mut rules = Rules::default().with_match_length(length).with_jacoby(no_jacoby == 0);
    let roll = Roll::new(first as u8, second as u8);
    if roll.is_none() && (first, second) != (0, 0) {
        let found = alloc::format!("{first}{second}");
        return Err(bad("Match ID's roll", &found, "two dice from 1 to 6, or none"));
    }
    // Only a beaver puts the cube with the doubler's opponent while an offer is open.
    let offer = match cube.owner {
        Some(owner) if owner != on_roll && decider == on_roll => Offer::Beaver,
        Some(owner) if owner != on_roll => Offer::Raccoon,
        _ => Offer::Double,
    };
    let phase = match state {
        NO_GAME => Phase::Opening,
        PLAYING | RESIGNED if pending == 0 => roll.map_or(Phase::MayDouble, Phase::Playing),
        PLAYING | RESIGNED if roll.is_none() => Phase::Offered(offer),
        PLAYING | RESIGNED => return Err(InvalidPosition::Offer(offer).into()),
        BORNE_OFF => Phase::BorneOff,
        DROPPED => Phase::Dropped(offer),
        _ => return Err(bad("Match ID's game state", &state.to_string(), "0 to 4")),
    };
    if matches!(phase, Phase::Offered(_) | Phase::Dropped(_)) && offer != Offer::Double {
        let log = cube.log.checked_sub(offer.earlier()).ok_or(InvalidPosition::Offer(offer))?;
        let owner = if log > 0 { Some(on_roll) } else { None };
        cube = Cube { log, owner };
        rules = rules.with_redoubles(Redoubles::Raccoons);
    }
    let resignation = Win::from_level(resigned as u8).map(|win| Resignation {
        side: decider.opponent(),
        win,
        is_accepted: state == RESIGNED,
    });
    if state == RESIGNED && resignation.is_none() {
        return Err(ParsePositionError::Resigned);
    }
    let setup = Setup {
        rules,
        points: [0; 26],
        on_roll,
        phase,
        cube,
        score: [x, o],
        crawford_game: crawford == 1,
    };
    Ok((setup, resignation))
}

/// The IDs in the usual form, if they are as GNU Backgammon prints them above its board.
fn without_labels(text: &str) -> Option<String> {
    let after_label = |label| {
        let (_, rest) = text.split_once(label)?;
        Some(rest.trim_start().trim_start_matches(':').trim())
    };
    let position = after_label("Position ID")?;
    let Some(match_id) = after_label("Match ID") else { return Some(position.into()) };
    Some(alloc::format!("{}:{match_id}", split_id(position).0))
}

impl FromStr for GnuId {
    type Err = ParsePositionError;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let unlabelled = without_labels(text);
        let (id, words) = split_id(unlabelled.as_deref().unwrap_or(text));
        let (position_id, match_id) = id.split_once(':').unzip();
        let mut points = read_points(position_id.unwrap_or(id))?;
        let (mut setup, resignation) = match match_id {
            Some(match_id) => read_match_id(match_id)?,
            None => (Setup { phase: Phase::MayDouble, ..Setup::default() }, None),
        };
        if setup.on_roll == Side::O {
            points.reverse();
            points = points.map(|count| -count);
        }
        setup.points = points;
        read_words(&mut setup, words)?;

        let id_of = |setup| {
            let id = Position::from_setup(&setup)?.gnu_id();
            Ok::<_, InvalidPosition>(resignation.map_or(id, |offer| id.with_resignation(offer)))
        };
        let game = id_of(Setup { score: [0; 2], crawford_game: false, ..setup })?;
        if let Some(winner) = Side::ALL.into_iter().find(|&side| game.gain(side) > 0) {
            take_back_result(&mut setup, winner, game.gain(winner));
        }
        Ok(id_of(setup)?)
    }
}

/// Turns the score and Crawford bit of a finished game's ID into those that it was played at.
fn take_back_result(setup: &mut Setup, winner: Side, gain: u32) {
    let length = setup.rules.match_length().unwrap_or(MAX_SCORE);
    let match_point = length - 1;
    let reached = setup.score[winner as usize];
    let before = reached.saturating_sub(gain);
    // A score that this game cannot explain is left to be refused as it is written.
    if before >= length {
        return;
    }
    setup.score[winner as usize] = before;
    if !setup.crawford_game || setup.score.contains(&match_point) {
        return;
    }
    if reached == match_point {
        // GNU Backgammon sets the bit for the next game as soon as this one is scored.
        setup.crawford_game = false;
    } else if before + gain >= length && reached <= length {
        // The score is capped at the length, so subtracting the win has missed the Crawford score.
        setup.score[winner as usize] = match_point;
    }
}
