//! `rules perft --suite`.

use std::io::{self, Write};
use std::path::Path;

use rules_core::support::counted;
use rules_games::{AnyPosition, SuiteLine};

use super::counting::Counting;
use super::versus::full_text;
use crate::failure::{Context, Failure, Result, tell};
use crate::files;

/// Checks each count up to `max_nodes`. Then `find_fault` is given each position with the greatest
/// depth that was checked, and may report one more fault.
pub(super) fn check(
    game: &AnyPosition,
    path: &Path,
    max_nodes: Option<u64>,
    counting: &Counting,
    mut find_fault: impl FnMut(&AnyPosition, u32) -> Result<Option<String>>,
) -> Result<()> {
    let name = files::name(path);
    let mut input = files::open(path)?;
    let mut right = 0;
    let mut skipped = 0;
    let mut faults = 0_u64;
    for SuiteLine { line, case, .. } in game.read_suite(&mut input) {
        let line = format!("line {line}");
        let place = format!("{name}, {line}");
        let case = match case.at(&place) {
            Ok(case) => case,
            Err(failure) => {
                tell(failure);
                faults += 1;
                continue;
            }
        };
        let id = case.id.clone().or_else(|| case.position.downcast_ref().map(full_text));
        let id = id.unwrap_or_else(|| case.position.to_string());
        let mut deepest = 0;
        for &(depth, expected) in &case.counts {
            if max_nodes.is_some_and(|most| expected > most) {
                skipped += 1;
                continue;
            }
            deepest = deepest.max(depth);
            let fault = match counting.count(&case.position, depth, &line) {
                Ok(count) if count == expected => {
                    right += 1;
                    continue;
                }
                Ok(count) => format!("depth {depth} gives {count}, not {expected}"),
                Err(error) => format!("at depth {depth}, {error}"),
            };
            faults += 1;
            tell(format_args!("{place} ({id}): {fault}"));
        }
        if let Some(report) = find_fault(&case.position, deepest).at(&place)? {
            faults += 1;
            format!("{place} ({id}): {report}").lines().for_each(tell);
        }
    }
    // A closed pipe must not hide a failed check.
    let printed = writeln!(io::stdout(), "{right} right, {faults} wrong, {skipped} skipped");
    if faults > 0 {
        return Err(Failure::Input(format!("{name} has {}", counted(faults, "fault"))));
    }
    if right + skipped == 0 {
        return Err(Failure::Input(format!("{name} holds no counts")));
    }
    Ok(printed?)
}
