//! Finishing order, for games that go on after a player finishes or leaves.

use alloc::string::String;
use alloc::vec::Vec;

const MAX_SEATS: u8 = 8;

/// Who is still playing, and the places of those who are not.
///
/// A seat that finishes takes the best free place, and one that leaves takes the worst. The last
/// player is never given one. Seats are indices from 0 to 7, and text shows them as digits from 1.
///
/// ```
/// use rules_core::support::Places;
///
/// let mut places = Places::new(0b111);
/// places.leave(0);
/// places.finish(2);
/// assert!(places.is_decided());
/// assert_eq!([0, 1, 2].map(|seat| places.rank(seat)), [3, 2, 1]);
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Places {
    /// Each seat's place or 0, in four bits.
    places: u32,
    /// The seats that have no place yet, one bit each.
    playing: u8,
    /// How many have finished.
    finishers: u8,
}

/// Why lists of seats are not a set of [`Places`].
///
/// ```
/// use rules_core::support::{InvalidPlaces, Places};
///
/// assert_eq!(Places::from_lists(0b111, [1], [1]), Err(InvalidPlaces::ListedTwice(1)));
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum InvalidPlaces {
    /// The seat with this index is not in use.
    #[error("seat {number} is not used in this game", number = u16::from(*.0) + 1)]
    UnusedSeat(u8),
    /// The seat with this index is listed more than once.
    #[error("seat {number} is listed twice among those who finished or left", number = u16::from(*.0) + 1)]
    ListedTwice(u8),
    /// Every seat is listed.
    #[error("every seat has finished or left, but the last player is never listed")]
    NobodyLeft,
}

impl Places {
    /// The start of a game. `seats` has one bit for each seat in use.
    ///
    /// ```
    /// use rules_core::support::Places;
    ///
    /// assert!(Places::new(0b101).is_playing(2));
    /// ```
    #[inline]
    pub const fn new(seats: u8) -> Self {
        Self { places: 0, playing: seats, finishers: 0 }
    }

    /// The places of a game in which these seats have finished and left, each in the order given.
    ///
    /// ```
    /// use rules_core::support::Places;
    ///
    /// let places = Places::from_lists(0b1111, [3], [0])?;
    /// assert_eq!((places.place(3), places.place(0)), (Some(1), Some(4)));
    /// # Ok::<(), rules_core::support::InvalidPlaces>(())
    /// ```
    ///
    /// # Errors
    ///
    /// If a seat is unused or listed twice, or if no seat is still playing.
    pub fn from_lists(
        seats: u8,
        finished: impl IntoIterator<Item = u8>,
        left: impl IntoIterator<Item = u8>,
    ) -> Result<Self, InvalidPlaces> {
        let mut places = Self::new(seats);
        for seat in finished {
            places.check_listed(seat)?;
            places.finish(seat);
        }
        for seat in left {
            places.check_listed(seat)?;
            places.leave(seat);
        }
        Ok(places)
    }

    /// The seats that have no place yet, one bit each.
    ///
    /// ```
    /// use rules_core::support::Places;
    ///
    /// let mut places = Places::new(0b111);
    /// places.finish(1);
    /// assert_eq!(places.playing(), 0b101);
    /// ```
    #[inline(always)]
    pub const fn playing(self) -> u8 {
        self.playing
    }

    /// Whether the seat is in use and has no place yet.
    ///
    /// ```
    /// use rules_core::support::Places;
    ///
    /// assert!(!Places::new(0b101).is_playing(1));
    /// ```
    #[inline(always)]
    pub const fn is_playing(self, seat: u8) -> bool {
        seat < MAX_SEATS && self.playing & (1 << seat) != 0
    }

    /// Whether at most one seat is still playing.
    ///
    /// ```
    /// use rules_core::support::Places;
    ///
    /// let mut places = Places::new(0b11);
    /// assert!(!places.is_decided());
    /// places.finish(0);
    /// assert!(places.is_decided());
    /// ```
    #[inline(always)]
    pub const fn is_decided(self) -> bool {
        let without_lowest = self.playing & self.playing.wrapping_sub(1);
        without_lowest == 0
    }

    /// The place, from 1, of a seat that has finished or left.
    ///
    /// ```
    /// use rules_core::support::Places;
    ///
    /// let mut places = Places::new(0b111);
    /// places.finish(1);
    /// assert_eq!((places.place(0), places.place(1)), (None, Some(1)));
    /// ```
    #[inline]
    pub const fn place(self, seat: u8) -> Option<u8> {
        if seat >= MAX_SEATS {
            return None;
        }
        let place = (self.places >> (4 * seat)) & 0xf;
        if place == 0 { None } else { Some(place as u8) }
    }

    /// A seat's rank if the game ends now. Those without a place share the best free one.
    ///
    /// ```
    /// use rules_core::support::Places;
    ///
    /// let mut places = Places::new(0b111);
    /// places.finish(1);
    /// assert_eq!([0, 1, 2].map(|seat| places.rank(seat)), [2, 1, 2]);
    /// ```
    #[inline]
    pub const fn rank(self, seat: u8) -> u8 {
        match self.place(seat) {
            Some(place) => place,
            None => self.finishers + 1,
        }
    }

    /// Gives the seat the best free place. Nothing changes if it is not playing or is the last.
    ///
    /// ```
    /// use rules_core::support::Places;
    ///
    /// let mut places = Places::new(0b11);
    /// places.finish(1);
    /// places.finish(0);
    /// assert_eq!((places.place(1), places.place(0)), (Some(1), None));
    /// ```
    #[inline(always)]
    pub const fn finish(&mut self, seat: u8) {
        if self.can_take_place(seat) {
            self.finishers += 1;
            self.award(seat, self.finishers);
        }
    }

    /// Gives the seat the worst free place. Nothing changes if it is not playing or is the last.
    ///
    /// ```
    /// use rules_core::support::Places;
    ///
    /// let mut places = Places::new(0b111);
    /// places.leave(0);
    /// assert_eq!(places.place(0), Some(3));
    /// ```
    #[inline]
    pub const fn leave(&mut self, seat: u8) {
        if self.can_take_place(seat) {
            self.award(seat, self.finishers + self.playing.count_ones() as u8);
        }
    }

    /// The seats that have finished, the winner first.
    ///
    /// ```
    /// use rules_core::support::Places;
    ///
    /// assert!(Places::from_lists(0b111, [2, 0], [])?.finished().eq([2, 0]));
    /// # Ok::<(), rules_core::support::InvalidPlaces>(())
    /// ```
    pub fn finished(self) -> impl Iterator<Item = u8> + Clone {
        (1..=self.finishers).filter_map(move |place| self.seat_in_place(place))
    }

    /// The seats that have left, in the order in which they left.
    ///
    /// ```
    /// use rules_core::support::Places;
    ///
    /// assert!(Places::from_lists(0b111, [], [2, 0])?.left().eq([2, 0]));
    /// # Ok::<(), rules_core::support::InvalidPlaces>(())
    /// ```
    pub fn left(self) -> impl Iterator<Item = u8> + Clone {
        let worst_first = (self.finishers + 1..=MAX_SEATS).rev();
        worst_first.filter_map(move |place| self.seat_in_place(place))
    }

    /// The end of position text: the finishers' digits or `-`, the options, and `left=` if a seat has
    /// left. [`split_left`](super::split_left) and [`read_seats`](Self::read_seats) read it again.
    ///
    /// ```
    /// use rules_core::support::Places;
    ///
    /// assert_eq!(Places::new(0b1111).text([]), "-");
    /// assert_eq!(Places::from_lists(0b1111, [2, 0], [1])?.text(["bounce"]), "31 bounce left=2");
    /// # Ok::<(), rules_core::support::InvalidPlaces>(())
    /// ```
    pub fn text<'a>(self, options: impl IntoIterator<Item = &'a str>) -> String {
        let mut text = if self.finishers == 0 { "-".into() } else { digits(self.finished()) };
        for option in options {
            text.extend([" ", option]);
        }
        if self.left().next().is_some() {
            text.extend([" left=", &digits(self.left())]);
        }
        text
    }

    /// Reads seats written as digits, for a table with `seat_count` seats. It gives `None` for an
    /// empty text, for more digits than seats, and for anything that is not a seat.
    ///
    /// ```
    /// use rules_core::support::Places;
    ///
    /// assert_eq!(Places::read_seats("41", 4), Some(vec![3, 0]));
    /// assert_eq!(Places::read_seats("51", 4), None);
    /// ```
    pub fn read_seats(text: &str, seat_count: u8) -> Option<Vec<u8>> {
        let seat_count = seat_count.min(MAX_SEATS);
        if text.is_empty() || text.len() > usize::from(seat_count) {
            return None;
        }
        let seat = |digit: u8| digit.checked_sub(b'1').filter(|&seat| seat < seat_count);
        text.bytes().map(seat).collect()
    }

    #[inline(always)]
    const fn can_take_place(self, seat: u8) -> bool {
        self.is_playing(seat) && !self.is_decided()
    }

    #[inline(always)]
    const fn award(&mut self, seat: u8, place: u8) {
        self.places |= (place as u32) << (4 * seat);
        self.playing &= !(1 << seat);
    }

    fn check_listed(self, seat: u8) -> Result<(), InvalidPlaces> {
        if self.place(seat).is_some() {
            Err(InvalidPlaces::ListedTwice(seat))
        } else if !self.is_playing(seat) {
            Err(InvalidPlaces::UnusedSeat(seat))
        } else if self.is_decided() {
            Err(InvalidPlaces::NobodyLeft)
        } else {
            Ok(())
        }
    }

    fn seat_in_place(self, place: u8) -> Option<u8> {
        (0..MAX_SEATS).find(|&seat| self.place(seat) == Some(place))
    }
}

fn digits(seats: impl Iterator<Item = u8>) -> String {
    seats.map(|seat| char::from(b'1' + seat)).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn eight_seats_take_eight_different_ranks() {
        let places = Places::from_lists(u8::MAX, [6, 0, 3], [7, 1, 2, 5]).unwrap();
        assert!((0..8).map(|seat| places.rank(seat)).eq([2, 7, 6, 3, 4, 5, 1, 8]));
        assert_eq!(places.text([]), "714 left=8236");
    }

    #[test]
    fn seat_that_is_not_in_use_never_takes_a_place() {
        let start = Places::new(0b1101);
        for seat in [1, 8, u8::MAX] {
            let mut places = start;
            places.finish(seat);
            places.leave(seat);
            assert_eq!(places, start);
            assert_eq!(
                Places::from_lists(0b1101, [seat], []),
                Err(InvalidPlaces::UnusedSeat(seat))
            );
        }
    }
}
