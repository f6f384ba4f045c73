//! Times and time controls as text.

use alloc::format;
use alloc::string::String;
use alloc::vec::Vec;
use core::fmt;
use core::str::FromStr;
use core::time::Duration;

use super::{Stage, Stages, TimeControl};
use crate::support::excerpt;

/// A time in seconds, with as many decimals as it takes to be exact.
pub(crate) struct Seconds(pub(crate) Duration);

impl fmt::Display for Seconds {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let exact = format!("{}.{:09}", self.0.as_secs(), self.0.subsec_nanos());
        f.write_str(exact.trim_end_matches('0').trim_end_matches('.'))
    }
}

/// Reads seconds with up to nine decimals, exactly.
pub fn read_seconds(text: &str) -> Option<Duration> {
    let (whole, fraction) = text.split_once('.').unwrap_or((text, "0"));
    if fraction.len() > 9 || !fraction.bytes().all(|byte| byte.is_ascii_digit()) {
        return None;
    }
    let nanos = fraction.parse::<u32>().ok()? * 10_u32.pow(9 - fraction.len() as u32);
    Some(Duration::new(whole.parse().ok()?, nanos))
}

/// A text that is not a [`TimeControl`].
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error(
    "`{0}` is not a time control such as `sudden-death 300`, `increment 180 2`, `delay 600 12`, \
     `per-move 300 60`, `per-turn 86400` or `stages 40/5400+30 1800+30`"
)]
pub struct ParseTimeControlError(String);

fn write_stage(stage: &Stage, f: &mut fmt::Formatter<'_>) -> fmt::Result {
    if stage.turns > 0 {
        write!(f, "{}/", stage.turns)?;
    }
    write!(f, "{}", Seconds(stage.time))?;
    if !stage.increment.is_zero() {
        write!(f, "+{}", Seconds(stage.increment))?;
    }
    if !stage.delay.is_zero() {
        write!(f, "d{}", Seconds(stage.delay))?;
    }
    Ok(())
}

/// Reads `[TURNS/]TIME[+INCREMENT][dDELAY]`.
fn read_stage(text: &str) -> Option<Stage> {
    let (turns, text) = text.split_once('/').unwrap_or(("0", text));
    let (text, delay) = text.split_once('d').unwrap_or((text, "0"));
    let (time, increment) = text.split_once('+').unwrap_or((text, "0"));
    Some(Stage {
        time: read_seconds(time)?,
        turns: turns.parse().ok()?,
        increment: read_seconds(increment)?,
        delay: read_seconds(delay)?,
    })
}

fn read_control(text: &str) -> Option<TimeControl> {
    let mut words = text.split_whitespace();
    let name = words.next()?;
    if name == "stages" {
        let stages: Vec<Stage> = words.map(read_stage).collect::<Option<_>>()?;
        return Stages::new(&stages).map(TimeControl::Stages);
    }
    let times: Vec<Duration> = words.map(read_seconds).collect::<Option<_>>()?;
    match (name, &times[..]) {
        ("sudden-death", &[base]) => Some(TimeControl::SuddenDeath { base }),
        ("increment", &[base, increment]) => Some(TimeControl::Increment { base, increment }),
        ("delay", &[base, delay]) => Some(TimeControl::Delay { base, delay }),
        ("per-move", &[limit, grace]) => Some(TimeControl::PerMove { limit, grace }),
        ("per-turn", &[limit]) => Some(TimeControl::PerTurn { limit }),
        _ => None,
    }
}

impl fmt::Display for TimeControl {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match *self {
            Self::SuddenDeath { base } => write!(f, "sudden-death {}", Seconds(base)),
            Self::Increment { base, increment } => {
                write!(f, "increment {} {}", Seconds(base), Seconds(increment))
            }
            Self::Delay { base, delay } => write!(f, "delay {} {}", Seconds(base), Seconds(delay)),
            Self::PerMove { limit, grace } => {
                write!(f, "per-move {} {}", Seconds(limit), Seconds(grace))
            }
            Self::PerTurn { limit } => write!(f, "per-turn {}", Seconds(limit)),
            Self::Stages(stages) => {
                f.write_str("stages")?;
                for stage in stages.iter() {
                    f.write_str(" ")?;
                    write_stage(stage, f)?;
                }
                Ok(())
            }
        }
    }
}

impl FromStr for TimeControl {
    type Err = ParseTimeControlError;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        read_control(text).ok_or_else(|| ParseTimeControlError(excerpt(text)))
    }
}

#[cfg(feature = "serde")]
crate::serde_as_text!(TimeControl);
