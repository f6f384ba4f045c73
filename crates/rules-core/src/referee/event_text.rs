//! Events as the lines that saves and journals hold.
//!
//! They are text, so that one stored form serves every serde format and a new kind of event
//! disturbs no old save. The writers match every variant by name, so that a new one does not
//! compile until it has a line.

use alloc::format;
use alloc::string::{String, ToString};
use alloc::vec::Vec;

use super::{Action, Event};
use crate::referee::clock::{Seconds, read_seconds};
use crate::{Outcome, Player};

fn first_word(text: &str) -> (&str, &str) {
    text.split_once(' ').unwrap_or((text, ""))
}

fn write_action(action: Action<String>) -> String {
    let name = match action {
        Action::Move(mv) => return format!("move {mv}"),
        Action::ClaimDrawWith(mv) => return format!("claim-draw-with {mv}"),
        Action::OfferResignation(level) => return format!("offer-resignation {level}"),
        Action::OfferDraw => "offer-draw",
        Action::AcceptDraw => "accept-draw",
        Action::DeclineDraw => "decline-draw",
        Action::ClaimDraw => "claim-draw",
        Action::Resign => "resign",
        Action::AcceptResignation => "accept-resignation",
        Action::DeclineResignation => "decline-resignation",
        Action::CallTime => "call-time",
        Action::OfferTakeback => "offer-takeback",
        Action::AcceptTakeback => "accept-takeback",
        Action::DeclineTakeback => "decline-takeback",
        Action::Abort => "abort",
        Action::Premove(_) | Action::CancelPremove | Action::AutoMove(_) | Action::Seed(_) => {
            unreachable!("no ruling grants these as events")
        }
    };
    name.to_string()
}

fn read_action(text: &str) -> Option<Action<&str>> {
    Some(match first_word(text) {
        ("move", mv) => Action::Move(mv),
        ("claim-draw-with", mv) => Action::ClaimDrawWith(mv),
        ("offer-resignation", level) => Action::OfferResignation(level.parse().ok()?),
        ("offer-draw", "") => Action::OfferDraw,
        ("accept-draw", "") => Action::AcceptDraw,
        ("decline-draw", "") => Action::DeclineDraw,
        ("claim-draw", "") => Action::ClaimDraw,
        ("resign", "") => Action::Resign,
        ("accept-resignation", "") => Action::AcceptResignation,
        ("decline-resignation", "") => Action::DeclineResignation,
        ("call-time", "") => Action::CallTime,
        ("offer-takeback", "") => Action::OfferTakeback,
        ("accept-takeback", "") => Action::AcceptTakeback,
        ("decline-takeback", "") => Action::DeclineTakeback,
        ("abort", "") => Action::Abort,
        _ => return None,
    })
}

pub(super) fn write_event(event: Event<String>) -> String {
    match event {
        Event::Act(player, action) => format!("{} {}", player.index(), write_action(action)),
        Event::Roll(roll) => format!("roll {roll}"),
        Event::Elapse(time) => format!("elapse {}", Seconds(time)),
        Event::CallTime => "call-time".to_string(),
        Event::Forfeit(player) => format!("forfeit {}", player.index()),
        Event::Adjudicate(verdict) => {
            let ranks: Vec<String> = verdict.ranks().iter().map(u8::to_string).collect();
            format!("adjudicate {} {}", ranks.join(","), verdict.points())
        }
        Event::Abandon(player) => format!("abandon {}", player.index()),
        Event::Abort => "abort".to_string(),
        Event::ProvedDraw => "proved-draw".to_string(),
        Event::AddTime(player, time) => format!("add-time {} {}", player.index(), Seconds(time)),
        Event::SetTime(player, time) => format!("set-time {} {}", player.index(), Seconds(time)),
        Event::Takeback(player) => format!("takeback {}", player.index()),
        Event::Note(note) => format!("note {note}"),
    }
}

fn read_player(text: &str) -> Option<Player> {
    text.parse().ok().map(Player::new)
}

fn read_verdict(text: &str) -> Option<Outcome<()>> {
    let (ranks, points) = first_word(text);
    let ranks: Vec<u8> = ranks.split(',').map(|rank| rank.parse().ok()).collect::<Option<_>>()?;
    let verdict = Outcome::from_ranks(&ranks, ()).ok()?;
    Some(verdict.with_points(points.parse().ok()?))
}

pub(super) fn read_event(text: &str) -> Option<Event<&str>> {
    Some(match first_word(text) {
        ("roll", roll) => Event::Roll(roll),
        ("elapse", time) => Event::Elapse(read_seconds(time)?),
        ("call-time", "") => Event::CallTime,
        ("forfeit", player) => Event::Forfeit(read_player(player)?),
        ("adjudicate", verdict) => Event::Adjudicate(read_verdict(verdict)?),
        ("abandon", player) => Event::Abandon(read_player(player)?),
        ("abort", "") => Event::Abort,
        ("proved-draw", "") => Event::ProvedDraw,
        ("add-time", rest) => {
            let (player, time) = first_word(rest);
            Event::AddTime(read_player(player)?, read_seconds(time)?)
        }
        ("set-time", rest) => {
            let (player, time) = first_word(rest);
            Event::SetTime(read_player(player)?, read_seconds(time)?)
        }
        ("takeback", player) => Event::Takeback(read_player(player)?),
        ("note", note) => Event::Note(note.parse().ok()?),
        (player, action) => Event::Act(read_player(player)?, read_action(action)?),
    })
}
