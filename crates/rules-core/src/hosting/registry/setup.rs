//! A start position behind a trait object, so that the code that sets it up is compiled once for all
//! games.

use alloc::string::{String, ToString};
use alloc::vec::Vec;
use core::ops::RangeInclusive;

use super::{Hosted, OptionValue};
use crate::Random;
use crate::rules::notation::read_position;
use crate::rules::player::MAX_PLAYERS;

pub(super) struct Names {
    pub(super) game: &'static str,
    pub(super) variants: &'static [&'static str],
    pub(super) drawn_variants: &'static [(&'static str, RangeInclusive<u32>)],
}

/// A call that changes the position returns whether the game allows that. If not, nothing changes.
pub(super) trait Setup {
    fn names(&self) -> Names;
    fn text(&self) -> String;
    fn player_count(&self) -> u8;
    fn allows_players(&self, count: u8) -> bool;
    fn options(&self) -> Vec<(&'static str, OptionValue)>;

    fn read(&mut self, text: &str) -> Result<(), String>;
    fn set_variant(&mut self, name: &str) -> bool;
    fn draw_variant(&mut self, name: &str, random: &mut dyn Random) -> bool;
    fn set_players(&mut self, count: u8) -> bool;
    fn set_option(&mut self, name: &str, value: OptionValue) -> bool;
}

pub(super) fn player_counts(setup: &dyn Setup) -> Vec<u8> {
    (1..=MAX_PLAYERS as u8).filter(|&count| setup.allows_players(count)).collect()
}

pub(super) struct Typed<P>(pub(super) P);

impl<P> Typed<P> {
    fn set(&mut self, position: Option<P>) -> bool {
        let Some(position) = position else { return false };
        self.0 = position;
        true
    }
}

impl<P: Hosted> Setup for Typed<P> {
    fn names(&self) -> Names {
        Names { game: P::NAME, variants: P::VARIANTS, drawn_variants: P::DRAWN_VARIANTS }
    }

    fn text(&self) -> String {
        self.0.to_string()
    }

    fn player_count(&self) -> u8 {
        self.0.player_count()
    }

    fn allows_players(&self, count: u8) -> bool {
        self.0.clone().with_players(count).is_some()
    }

    fn options(&self) -> Vec<(&'static str, OptionValue)> {
        self.0.options()
    }

    fn read(&mut self, text: &str) -> Result<(), String> {
        self.0 = read_position(text)?;
        Ok(())
    }

    fn set_variant(&mut self, name: &str) -> bool {
        self.set(P::variant(name))
    }

    fn draw_variant(&mut self, name: &str, random: &mut dyn Random) -> bool {
        self.set(P::draw_variant(name, random))
    }

    fn set_players(&mut self, count: u8) -> bool {
        self.set(self.0.clone().with_players(count))
    }

    fn set_option(&mut self, name: &str, value: OptionValue) -> bool {
        self.set(self.0.clone().with_option(name, value))
    }
}
