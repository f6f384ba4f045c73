//! Time controls as tags, and clock times as events.

use alloc::format;
use alloc::string::{String, ToString};
use alloc::vec::Vec;
use core::time::Duration;

use crate::{Record, Tags};
use rules_core::support::read_seconds;
use rules_core::{Game, GameError, GameState, Stage, Stages, TimeControl};

pub(super) const STANDARD_TAG: &str = "TimeControl";

/// Holds the text of a time control that the standard tag cannot state exactly.
pub(super) const EXACT_TAG: &str = "ExactTimeControl";

/// Files round clock times down, so a player whose clock shows zero still has this much.
const LEAST_TIME: Duration = Duration::from_micros(1);

pub(super) fn write_time_control(control: TimeControl, tags: &mut Tags) {
    let standard = standard_text(control);
    let is_exact = standard.as_deref().and_then(read_standard) == Some(control);
    if let Some(text) = standard {
        tags.push(STANDARD_TAG, text);
    }
    if !is_exact {
        tags.push(EXACT_TAG, control.to_string());
    }
}

/// Section 9.6.1 of the PGN standard, which has whole seconds, and neither delays nor limits per
/// move.
fn standard_text(control: TimeControl) -> Option<String> {
    let stages = match control {
        TimeControl::SuddenDeath { base } => [Stage::new(base)].to_vec(),
        TimeControl::Increment { base, increment } => {
            return Some(format!("{}+{}", whole_seconds(base), whole_seconds(increment)));
        }
        TimeControl::Stages(stages) if stages.iter().all(|stage| stage.delay.is_zero()) => {
            stages.to_vec()
        }
        _ => return None,
    };
    Some(stages.iter().map(stage_text).collect::<Vec<_>>().join(":"))
}

fn stage_text(stage: &Stage) -> String {
    let mut text = whole_seconds(stage.time).to_string();
    if stage.turns > 0 {
        text = format!("{}/{text}", stage.turns);
    }
    if !stage.increment.is_zero() {
        text += &format!("+{}", whole_seconds(stage.increment));
    }
    text
}

/// Rounded up, so that some time never becomes none.
fn whole_seconds(time: Duration) -> u64 {
    time.as_secs().saturating_add(u64::from(time.subsec_nanos() > 0))
}

fn read_standard(text: &str) -> Option<TimeControl> {
    let stages: Vec<Stage> = text.split(':').map(read_stage).collect::<Option<_>>()?;
    match stages[..] {
        [Stage { turns: 0, time: base, increment, .. }] if text.contains('+') => {
            Some(TimeControl::Increment { base, increment })
        }
        [Stage { turns: 0, time: base, .. }] => Some(TimeControl::SuddenDeath { base }),
        _ => Stages::new(&stages).map(TimeControl::Stages),
    }
}

fn read_stage(text: &str) -> Option<Stage> {
    let (turns, rest) = text.split_once('/').unwrap_or(("0", text));
    let (time, increment) = rest.split_once('+').unwrap_or((rest, "0"));
    let stage = Stage::new(read_seconds(time.trim())?).with_turns(turns.trim().parse().ok()?);
    Some(stage.with_increment(read_seconds(increment.trim())?))
}

pub(super) fn time_control<P: GameState>(record: &Record<P>) -> Option<TimeControl> {
    let first_clocks = record.main_line().filter_map(|node| record[node].clock()).take(2);
    read_time_control(&record.tags, first_clocks.max())
}

fn read_time_control(tags: &Tags, first_clock: Option<Duration>) -> Option<TimeControl> {
    let exact = tags.get(EXACT_TAG).and_then(|text| text.parse().ok());
    let stated = exact.or_else(|| read_standard(tags.get(STANDARD_TAG)?));
    let mut control = match stated {
        Some(control) => control,
        None => TimeControl::SuddenDeath { base: first_clock? },
    };
    // Sites have games such as `0+1`, whose flag would fall before the first move.
    if let TimeControl::SuddenDeath { base } | TimeControl::Increment { base, .. } = &mut control {
        *base = LEAST_TIME.max(*base);
    }
    let starts_with_time = match control {
        TimeControl::Stages(stages) => !stages[0].time.is_zero(),
        _ => true,
    };
    if starts_with_time { Some(control) } else { None }
}

/// Plays a move so that the mover's clock shows `shown` after it. No flag falls.
pub(super) fn play<P: GameState>(
    game: &mut Game<P>,
    mv: P::Move,
    shown: Option<Duration>,
) -> Result<(), GameError<P::Illegal>> {
    let mover = game.turn().player();
    let (Some(shown), Some(&clock), Some(until_flag)) =
        (shown, game.clock(), game.time_until_flag())
    else {
        return game.play(mv);
    };
    if clock.control().limit_per_turn().is_some() {
        return game.play(mv);
    }
    let most = clock.remaining_after_turn(mover);
    if shown > most {
        game.add_time(mover, shown - most)?;
    } else if shown < most {
        let delay = until_flag.saturating_sub(clock.remaining(mover));
        let spent = (most - shown).saturating_add(delay);
        game.elapse(spent.min(until_flag.saturating_sub(LEAST_TIME)));
    }
    game.play(mv)?;
    let is_too_high = |left: Duration| left > shown.saturating_add(LEAST_TIME);
    if !game.is_over() && game.clock().is_some_and(|clock| is_too_high(clock.remaining(mover))) {
        game.set_time(mover, shown.max(LEAST_TIME))?;
    }
    Ok(())
}
