//! Syzygy tablebases for chess.

mod error;
mod header;
mod material;

/// Gives `pyrrhic.rs` to the platforms for which `Cargo.toml` has the prober, and a stand-in to others.
macro_rules! prober_on {
    ($platforms:meta) => {
        #[cfg($platforms)]
        mod pyrrhic;
        #[cfg(not($platforms))]
        mod pyrrhic {
            use super::{Arc, Distances, Position, String, Wdl};

            pub(super) const IS_SUPPORTED: bool = false;

            pub(super) fn release(_: &Arc<String>) {}

            pub(super) fn wdl(_: &Arc<String>, _: &Position) -> Option<Wdl> {
                None
            }

            pub(super) fn distances(_: &Arc<String>, _: &Position) -> Option<Distances> {
                None
            }
        }
    };
}

prober_on!(any(
    all(target_arch = "x86_64", any(unix, windows)),
    all(target_arch = "aarch64", any(target_vendor = "apple", windows))
));

use std::collections::BTreeSet;
use std::ffi::OsStr;
use std::path::{self, Path};
use std::string::String;
use std::sync::Arc;
use std::vec::Vec;
use std::{env, format, fs};

use chess_rules::{Move, Position};
use rules_core::GameState;

pub use error::{OpenSyzygyError, ProbeError};
use material::{Kind, MOST_MEN, Material};

/// The plies of the 50-move rule.
const CLOCK_LIMIT: u32 = 100;

/// The DTZ of a position, and of each of its moves.
struct Distances {
    own: i32,
    moves: Vec<(Move, i32)>,
}

impl Distances {
    /// The DTZ of the best move, or 0 if there is none.
    fn best(&self) -> i32 {
        self.moves.iter().map(|&(_, dtz)| dtz).max_by_key(|&dtz| (dtz.signum(), -dtz)).unwrap_or(0)
    }

    /// Tables round only toward 0, so the longer of the two distances is the truer.
    fn dtz(&self) -> i32 {
        let best = self.best();
        best.signum() * best.abs().max(self.own.abs())
    }
}

/// The Syzygy tables in some folders: perfect play for chess with up to seven men.
///
/// Share it among threads as you like. Their probes take turns. The
/// [guide](crate::guide::endgames#syzygy) says what
/// it cannot guard against.
///
/// ```no_run
/// use chess_rules::prelude::*;
/// use rules_search::{Syzygy, Wdl};
///
/// let tables = Syzygy::open("syzygy")?;
/// let position: Position = "7k/8/6K1/8/8/8/8/R7 w - - 0 1".parse()?;
/// let probe = tables.probe(&position)?;
/// assert_eq!((probe.wdl, probe.dtz), (Wdl::Win, 1));
/// assert_eq!(position.move_text(probe.best_moves[0]), "Ra8#");
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Debug)]
pub struct Syzygy {
    /// As the prober takes them. The allocation also tells it who is asking.
    folders: Arc<String>,
    tables: BTreeSet<(Material, Kind)>,
}

/// Win, draw or loss for the side to move, under the 50-move rule.
///
/// ```
/// use rules_search::Wdl;
///
/// assert!(Wdl::CursedWin > Wdl::Draw);
/// assert_eq!(Wdl::Loss as i8, -2);
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Wdl {
    /// The opponent can force mate.
    Loss = -2,
    /// A loss that the 50-move rule turns into a draw.
    BlessedLoss = -1,
    /// Neither side can force mate.
    Draw = 0,
    /// A win that the 50-move rule turns into a draw.
    CursedWin = 1,
    /// The side to move can force mate.
    Win = 2,
}

impl Wdl {
    /// The DTZ of a capture or a pawn move that leaves the opponent with this result.
    const fn dtz_before(self) -> i32 {
        match self {
            Self::Loss => 1,
            Self::BlessedLoss => 101,
            Self::Draw => 0,
            Self::CursedWin => -101,
            Self::Win => -1,
        }
    }

    /// This result of a fresh count, once `clock` plies of the count are gone.
    const fn at_clock(self, clock: u32, dtz: i32) -> Self {
        let is_late =
            clock > 0 && dtz != 0 && dtz.unsigned_abs().saturating_add(clock) > CLOCK_LIMIT;
        match self {
            Self::Win if is_late => Self::CursedWin,
            Self::Loss if is_late => Self::BlessedLoss,
            other => other,
        }
    }
}

/// What the tables say of a position. [`Syzygy`] has an example.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Probe {
    /// The result for the side to move, with the position's own count toward the 50-move rule.
    pub wdl: Wdl,
    /// The distance to zeroing: the plies until a capture, a pawn move or mate, with best play. It is
    /// negative for the losing side, 0 in a draw or a finished game, and beyond 100 if even a fresh count
    /// runs out first. Some tables round it, so it may be one too few.
    pub dtz: i32,
    /// The moves that win soonest by that distance, or draw, or lose latest. A finished game has none.
    pub best_moves: Vec<Move>,
}

impl Syzygy {
    /// Finds the tables in a folder, or in several that are joined as in `PATH` and UCI's `SyzygyPath`.
    /// [`Syzygy`] has an example.
    ///
    /// # Errors
    ///
    /// If a folder cannot be read or has no table, or a table is cut short or is not what its name says.
    /// Also on a platform that the prober does not support, such as Linux on ARM.
    pub fn open(folders: impl AsRef<OsStr>) -> Result<Self, OpenSyzygyError> {
        if !pyrrhic::IS_SUPPORTED {
            return Err(OpenSyzygyError::Unsupported);
        }
        let mut tables = BTreeSet::new();
        let mut names = Vec::new();
        for folder in env::split_paths(&folders).filter(|it| !it.as_os_str().is_empty()) {
            tables.extend(tables_in(&folder)?);
            names.push(name_for_prober(&folder).ok_or(OpenSyzygyError::Path(folder))?);
        }
        if names.is_empty() {
            return Err(OpenSyzygyError::NoTables(folders.as_ref().into()));
        }
        Ok(Self { folders: Arc::new(names.join(":")), tables })
    }

    /// The result, the distance to zeroing and the best moves. It needs both kinds of table.
    ///
    /// ```no_run
    /// use rules_search::{ProbeError, Syzygy};
    ///
    /// let tables = Syzygy::open("syzygy")?;
    /// let may_castle = "4k3/8/8/8/8/8/8/R3K3 w Q - 0 1".parse()?;
    /// assert_eq!(tables.probe(&may_castle), Err(ProbeError::Castling));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    ///
    /// If a side may castle, or a table is missing.
    pub fn probe(&self, position: &Position) -> Result<Probe, ProbeError> {
        let wdl = self.wdl_ignoring_clock(position)?;
        let distances = self.distances(position, wdl)?;
        let dtz = distances.dtz();
        let best = distances.best();
        let mut best_moves: Vec<Move> =
            distances.moves.iter().filter(|(_, dtz)| *dtz == best).map(|&(mv, _)| mv).collect();
        let mates = |&mv: &Move| {
            let after = position.play_unchecked(mv);
            after.is_check() && !after.has_moves()
        };
        if best_moves.iter().any(mates) {
            best_moves.retain(mates);
        }
        Ok(Probe { wdl: wdl.at_clock(position.halfmove_clock(), dtz), dtz, best_moves })
    }

    /// The result if the count toward the 50-move rule were 0, as it is after a capture or a pawn move.
    /// This is the quick probe for a search, and needs only the WDL tables.
    ///
    /// ```no_run
    /// use rules_search::{Syzygy, Wdl};
    ///
    /// let tables = Syzygy::open("syzygy")?;
    /// let late = "8/8/8/3k4/8/8/8/R3K3 w - - 95 80".parse()?;
    /// assert_eq!(tables.wdl_ignoring_clock(&late)?, Wdl::Win);
    /// assert_eq!(tables.probe(&late)?.wdl, Wdl::CursedWin);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    ///
    /// As [`probe`](Self::probe).
    pub fn wdl_ignoring_clock(&self, position: &Position) -> Result<Wdl, ProbeError> {
        if !position.castling_rooks().is_empty() {
            return Err(ProbeError::Castling);
        }
        if position.occupied().len() > MOST_MEN {
            return Err(ProbeError::TooManyMen(position.occupied().len()));
        }
        self.require(position, Kind::Wdl)?;
        pyrrhic::wdl(&self.folders, position).ok_or_else(|| self.failure(position))
    }

    /// The distances of a position whose result is `wdl`.
    ///
    /// When the prober plays a pawn's double step, it overlooks the reply en passant. So captures and
    /// pawn moves are played here, and so are the winner's moves where the loser is to move.
    fn distances(&self, position: &Position, wdl: Wdl) -> Result<Distances, ProbeError> {
        // The prober would forget the WDL table too, on finding the DTZ table missing.
        self.require(position, Kind::Dtz)?;
        let mut distances =
            pyrrhic::distances(&self.folders, position).ok_or_else(|| self.failure(position))?;
        for (mv, dtz) in &mut distances.moves {
            let after = position.play(*mv).map_err(|_| ProbeError::Failed)?;
            if position.resets_clock(*mv) {
                *dtz = self.wdl_ignoring_clock(&after)?.dtz_before();
            } else if wdl < Wdl::Draw && can_step_into_en_passant(&after) {
                *dtz = -1 - self.distances(&after, Wdl::Win)?.dtz();
            }
        }
        Ok(distances)
    }

    fn require(&self, position: &Position, kind: Kind) -> Result<(), ProbeError> {
        let material = Material::of(position);
        if material.men() == 2 || self.tables.contains(&(material, kind)) {
            return Ok(());
        }
        Err(ProbeError::Missing(format!("{material}.{}", kind.extension())))
    }

    /// Why the prober failed. It looks one move ahead, and then follows captures and promotions.
    fn failure(&self, position: &Position) -> ProbeError {
        let mut afters = position.legal_moves().into_iter().map(|mv| position.play_unchecked(mv));
        let missing =
            self.require_all(position).and(afters.try_for_each(|it| self.require_all(&it)));
        missing.err().unwrap_or(ProbeError::Failed)
    }

    fn require_all(&self, position: &Position) -> Result<(), ProbeError> {
        self.require(position, Kind::Wdl)?;
        let mut moves = Default::default();
        position.generate_captures_and_promotions(&mut moves);
        moves.iter().try_for_each(|&mv| self.require_all(&position.play_unchecked(mv)))
    }
}

impl Drop for Syzygy {
    fn drop(&mut self) {
        pyrrhic::release(&self.folders);
    }
}

fn can_step_into_en_passant(position: &Position) -> bool {
    position.legal_moves().iter().any(|&mv| position.play_unchecked(mv).en_passant().is_some())
}

/// Checks each table of a folder. Other files are left alone.
fn tables_in(folder: &Path) -> Result<Vec<(Material, Kind)>, OpenSyzygyError> {
    let unreadable = |error| OpenSyzygyError::Io { path: folder.into(), error };
    let mut tables = Vec::new();
    for entry in fs::read_dir(folder).map_err(unreadable)? {
        let path = entry.map_err(unreadable)?.path();
        let Some((material, kind)) = table_named(&path) else { continue };
        if !path.is_file() {
            return Err(OpenSyzygyError::Damaged(path));
        }
        header::check(&path, material, kind)?;
        tables.push((material, kind));
    }
    if tables.is_empty() { Err(OpenSyzygyError::NoTables(folder.into())) } else { Ok(tables) }
}

fn table_named(path: &Path) -> Option<(Material, Kind)> {
    let (name, extension) = path.file_name()?.to_str()?.split_once('.')?;
    let kind = [Kind::Wdl, Kind::Dtz].into_iter().find(|kind| kind.extension() == extension)?;
    Some((Material::named(name)?, kind))
}

/// The prober splits its folders at colons, even on Windows, so there a path goes without its drive.
fn name_for_prober(folder: &Path) -> Option<String> {
    let whole = path::absolute(folder).ok()?;
    let name = whole.to_str()?;
    let Some((_, rest)) = name.split_once(':') else { return Some(name.into()) };
    let is_same = cfg!(windows) && path::absolute(rest).is_ok_and(|it| it == whole);
    if is_same && !rest.contains(':') { Some(rest.into()) } else { None }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_result_stands_while_its_distance_fits_in_the_count() {
        assert_eq!(Wdl::Win.at_clock(80, 20), Wdl::Win);
        assert_eq!(Wdl::Win.at_clock(80, 21), Wdl::CursedWin);
        assert_eq!(Wdl::Loss.at_clock(80, -20), Wdl::Loss);
        assert_eq!(Wdl::Loss.at_clock(u32::MAX, -1), Wdl::BlessedLoss);
        assert_eq!(Wdl::Loss.at_clock(120, 0), Wdl::Loss, "mate goes before the rule");
    }

    #[test]
    fn the_winner_hurries_and_the_loser_delays() {
        let mv = "a1a2".parse().unwrap();
        let best_of = |all: &[i32]| {
            Distances { own: 0, moves: all.iter().map(|&dtz| (mv, dtz)).collect() }.best()
        };
        assert_eq!(best_of(&[-3, 0, 101, 7, 9]), 7);
        assert_eq!(best_of(&[-3, 0, -101]), 0);
        assert_eq!(best_of(&[-3, -101, -1]), -101);
    }
}
