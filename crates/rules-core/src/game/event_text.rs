//! Events and settings as the lines that a save holds.
//!
//! They are text, so that one stored form serves every serde format and a new kind of event
//! disturbs no old save.

use alloc::format;
use alloc::string::{String, ToString};
use alloc::vec::Vec;
use core::time::Duration;

use super::{Action, Event, Settings};
use crate::{Outcome, Player, TimeControl};

const PLAIN_ACTIONS: [(&str, Action<&str>); 8] = [
    ("offer-draw", Action::OfferDraw),
    ("accept-draw", Action::AcceptDraw),
    ("decline-draw", Action::DeclineDraw),
    ("claim-draw", Action::ClaimDraw),
    ("resign", Action::Resign),
    ("accept-resignation", Action::AcceptResignation),
    ("decline-resignation", Action::DeclineResignation),
    ("call-time", Action::CallTime),
];

const AUTOMATIC_CLAIMS: &str = "automatic-claims";

fn write_seconds(time: Duration) -> String {
    let exact = format!("{}.{:09}", time.as_secs(), time.subsec_nanos());
    exact.trim_end_matches('0').trim_end_matches('.').to_string()
}

fn read_seconds(text: &str) -> Option<Duration> {
    let (whole, fraction) = text.split_once('.').unwrap_or((text, "0"));
    if fraction.len() > 9 || !fraction.bytes().all(|byte| byte.is_ascii_digit()) {
        return None;
    }
    let nanos = fraction.parse::<u32>().ok()? * 10_u32.pow(9 - fraction.len() as u32);
    Some(Duration::new(whole.parse().ok()?, nanos))
}

fn first_word(text: &str) -> (&str, &str) {
    text.split_once(' ').unwrap_or((text, ""))
}

fn write_action(action: Action<String>) -> String {
    match action {
        Action::Move(mv) => format!("move {mv}"),
        Action::ClaimDrawWith(mv) => format!("claim-draw-with {mv}"),
        Action::OfferResignation(level) => format!("offer-resignation {level}"),
        plain => {
            let plain = plain.map(|_| "");
            PLAIN_ACTIONS
                .iter()
                .filter(|(_, known)| *known == plain)
                .map(|(name, _)| *name)
                .collect()
        }
    }
}

fn read_action(text: &str) -> Option<Action<&str>> {
    match first_word(text) {
        ("move", mv) => Some(Action::Move(mv)),
        ("claim-draw-with", mv) => Some(Action::ClaimDrawWith(mv)),
        ("offer-resignation", level) => level.parse().ok().map(Action::OfferResignation),
        _ => PLAIN_ACTIONS.iter().find(|(name, _)| *name == text).map(|&(_, action)| action),
    }
}

pub(super) fn write_event(event: Event<String>) -> String {
    match event {
        Event::Act(player, action) => format!("{} {}", player.index(), write_action(action)),
        Event::Roll(roll) => format!("roll {roll}"),
        Event::Elapse(time) => format!("elapse {}", write_seconds(time)),
        Event::CallTime => "call-time".to_string(),
        Event::Forfeit(player) => format!("forfeit {}", player.index()),
        Event::Adjudicate(verdict) => {
            let ranks: Vec<String> = verdict.ranks().iter().map(u8::to_string).collect();
            format!("adjudicate {} {}", ranks.join(","), verdict.points())
        }
    }
}

pub(super) fn read_event(text: &str) -> Option<Event<&str>> {
    Some(match first_word(text) {
        ("roll", roll) => Event::Roll(roll),
        ("elapse", time) => Event::Elapse(read_seconds(time)?),
        ("call-time", "") => Event::CallTime,
        ("forfeit", player) => Event::Forfeit(Player::new(player.parse().ok()?)),
        ("adjudicate", verdict) => {
            let (ranks, points) = first_word(verdict);
            let ranks: Option<Vec<u8>> = ranks.split(',').map(|rank| rank.parse().ok()).collect();
            Event::Adjudicate(
                Outcome::from_ranks(&ranks?, ()).ok()?.with_points(points.parse().ok()?),
            )
        }
        (player, action) => Event::Act(Player::new(player.parse().ok()?), read_action(action)?),
    })
}

pub(super) fn write_settings(settings: Settings) -> Vec<String> {
    let pair =
        |name, first, second| format!("{name} {} {}", write_seconds(first), write_seconds(second));
    let control = settings.time_control.map(|control| match control {
        TimeControl::SuddenDeath { base } => format!("sudden-death {}", write_seconds(base)),
        TimeControl::Increment { base, increment } => pair("increment", base, increment),
        TimeControl::Delay { base, delay } => pair("delay", base, delay),
        TimeControl::PerMove { limit, grace } => pair("per-move", limit, grace),
    });
    let claims = settings.automatic_claims.then(|| AUTOMATIC_CLAIMS.to_string());
    control.into_iter().chain(claims).collect()
}

/// Adds one line to `settings`. `None` if it is no setting, or a second time control.
pub(super) fn read_setting(settings: Settings, text: &str) -> Option<Settings> {
    if text == AUTOMATIC_CLAIMS {
        return Some(settings.with_automatic_claims());
    }
    let (name, times) = first_word(text);
    let times: Option<Vec<Duration>> = times.split(' ').map(read_seconds).collect();
    let control = match (name, &times?[..]) {
        ("sudden-death", &[base]) => TimeControl::SuddenDeath { base },
        ("increment", &[base, increment]) => TimeControl::Increment { base, increment },
        ("delay", &[base, delay]) => TimeControl::Delay { base, delay },
        ("per-move", &[limit, grace]) => TimeControl::PerMove { limit, grace },
        _ => return None,
    };
    settings.time_control.is_none().then(|| settings.with_time_control(control))
}
