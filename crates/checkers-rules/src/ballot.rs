//! The three-move ballots: openings chosen at random, as the American Checker Federation numbers them.

use core::fmt;

use rules_core::{Game, GameState, Random};

use crate::{Move, Position, Square};

/// The start and end squares of each ballot's three plies.
#[rustfmt::skip]
static OPENINGS: [[u8; 6]; 174] = [
    [9, 13, 21, 17, 5, 9], [9, 13, 21, 17, 6, 9], [9, 13, 21, 17, 10, 14],
    [9, 13, 22, 17, 13, 22], [9, 13, 22, 18, 6, 9], [9, 13, 22, 18, 10, 14],
    [9, 13, 22, 18, 10, 15], [9, 13, 22, 18, 11, 15], [9, 13, 22, 18, 11, 16],
    [9, 13, 22, 18, 12, 16], [9, 13, 23, 18, 5, 9], [9, 13, 23, 18, 6, 9],
    [9, 13, 23, 18, 10, 14], [9, 13, 23, 18, 10, 15], [9, 13, 23, 18, 11, 15],
    [9, 13, 23, 18, 11, 16], [9, 13, 23, 18, 12, 16], [9, 13, 23, 19, 5, 9],
    [9, 13, 23, 19, 6, 9], [9, 13, 23, 19, 10, 14], [9, 13, 23, 19, 10, 15],
    [9, 13, 23, 19, 11, 16], [9, 13, 24, 19, 5, 9], [9, 13, 24, 19, 6, 9],
    [9, 13, 24, 19, 10, 14], [9, 13, 24, 19, 10, 15], [9, 13, 24, 19, 11, 15],
    [9, 13, 24, 19, 11, 16], [9, 13, 24, 20, 5, 9], [9, 13, 24, 20, 6, 9],
    [9, 13, 24, 20, 10, 14], [9, 13, 24, 20, 10, 15], [9, 13, 24, 20, 11, 15],
    [9, 13, 24, 20, 11, 16], [9, 13, 24, 20, 12, 16], [9, 14, 22, 17, 5, 9],
    [9, 14, 22, 17, 6, 9], [9, 14, 22, 17, 11, 15], [9, 14, 22, 17, 11, 16],
    [9, 14, 22, 18, 5, 9], [9, 14, 22, 18, 10, 15], [9, 14, 22, 18, 11, 15],
    [9, 14, 22, 18, 11, 16], [9, 14, 22, 18, 12, 16], [9, 14, 22, 18, 14, 17],
    [9, 14, 23, 18, 14, 23], [9, 14, 23, 19, 5, 9], [9, 14, 23, 19, 10, 15],
    [9, 14, 23, 19, 11, 16], [9, 14, 23, 19, 14, 18], [9, 14, 24, 19, 5, 9],
    [9, 14, 24, 19, 10, 15], [9, 14, 24, 19, 11, 15], [9, 14, 24, 19, 11, 16],
    [9, 14, 24, 20, 5, 9], [9, 14, 24, 20, 10, 15], [9, 14, 24, 20, 11, 15],
    [9, 14, 24, 20, 11, 16], [10, 14, 22, 17, 7, 10], [10, 14, 22, 17, 9, 13],
    [10, 14, 22, 17, 11, 15], [10, 14, 22, 17, 11, 16], [10, 14, 22, 17, 14, 18],
    [10, 14, 22, 18, 6, 10], [10, 14, 22, 18, 7, 10], [10, 14, 22, 18, 11, 15],
    [10, 14, 22, 18, 11, 16], [10, 14, 22, 18, 12, 16], [10, 14, 23, 18, 14, 23],
    [10, 14, 23, 19, 6, 10], [10, 14, 23, 19, 7, 10], [10, 14, 23, 19, 11, 15],
    [10, 14, 23, 19, 11, 16], [10, 14, 23, 19, 14, 18], [10, 14, 24, 19, 6, 10],
    [10, 14, 24, 19, 7, 10], [10, 14, 24, 19, 11, 15], [10, 14, 24, 19, 11, 16],
    [10, 14, 24, 19, 14, 18], [10, 14, 24, 20, 6, 10], [10, 14, 24, 20, 7, 10],
    [10, 14, 24, 20, 11, 15], [10, 14, 24, 20, 11, 16], [10, 14, 24, 20, 14, 18],
    [10, 15, 21, 17, 6, 10], [10, 15, 21, 17, 7, 10], [10, 15, 21, 17, 9, 13],
    [10, 15, 21, 17, 9, 14], [10, 15, 21, 17, 11, 16], [10, 15, 21, 17, 15, 18],
    [10, 15, 22, 17, 6, 10], [10, 15, 22, 17, 7, 10], [10, 15, 22, 17, 9, 13],
    [10, 15, 22, 17, 9, 14], [10, 15, 22, 17, 11, 16], [10, 15, 22, 17, 15, 19],
    [10, 15, 22, 18, 15, 22], [10, 15, 23, 18, 6, 10], [10, 15, 23, 18, 7, 10],
    [10, 15, 23, 18, 9, 14], [10, 15, 23, 18, 11, 16], [10, 15, 23, 18, 12, 16],
    [10, 15, 23, 19, 6, 10], [10, 15, 23, 19, 7, 10], [10, 15, 23, 19, 11, 16],
    [10, 15, 24, 19, 15, 24], [10, 15, 24, 20, 6, 10], [10, 15, 24, 20, 7, 10],
    [10, 15, 24, 20, 11, 16], [10, 15, 24, 20, 15, 19], [11, 15, 21, 17, 8, 11],
    [11, 15, 21, 17, 9, 13], [11, 15, 21, 17, 9, 14], [11, 15, 21, 17, 10, 14],
    [11, 15, 21, 17, 15, 19], [11, 15, 22, 17, 8, 11], [11, 15, 22, 17, 9, 13],
    [11, 15, 22, 17, 15, 18], [11, 15, 22, 17, 15, 19], [11, 15, 22, 18, 15, 22],
    [11, 15, 23, 18, 8, 11], [11, 15, 23, 18, 9, 14], [11, 15, 23, 18, 10, 14],
    [11, 15, 23, 18, 12, 16], [11, 15, 23, 18, 15, 19], [11, 15, 23, 19, 8, 11],
    [11, 15, 23, 19, 9, 13], [11, 15, 23, 19, 9, 14], [11, 15, 24, 19, 15, 24],
    [11, 15, 24, 20, 8, 11], [11, 15, 24, 20, 12, 16], [11, 15, 24, 20, 15, 18],
    [11, 16, 21, 17, 7, 11], [11, 16, 21, 17, 8, 11], [11, 16, 21, 17, 9, 13],
    [11, 16, 21, 17, 9, 14], [11, 16, 21, 17, 10, 14], [11, 16, 21, 17, 16, 20],
    [11, 16, 22, 17, 7, 11], [11, 16, 22, 17, 8, 11], [11, 16, 22, 17, 9, 13],
    [11, 16, 22, 17, 16, 20], [11, 16, 22, 18, 7, 11], [11, 16, 22, 18, 8, 11],
    [11, 16, 22, 18, 10, 15], [11, 16, 22, 18, 16, 19], [11, 16, 22, 18, 16, 20],
    [11, 16, 23, 18, 7, 11], [11, 16, 23, 18, 8, 11], [11, 16, 23, 18, 9, 14],
    [11, 16, 23, 18, 10, 14], [11, 16, 23, 18, 16, 20], [11, 16, 23, 19, 16, 23],
    [11, 16, 24, 19, 7, 11], [11, 16, 24, 19, 8, 11], [11, 16, 24, 19, 10, 15],
    [11, 16, 24, 19, 16, 20], [11, 16, 24, 20, 7, 11], [11, 16, 24, 20, 16, 19],
    [12, 16, 21, 17, 9, 13], [12, 16, 21, 17, 9, 14], [12, 16, 21, 17, 16, 19],
    [12, 16, 21, 17, 16, 20], [12, 16, 22, 17, 16, 19], [12, 16, 22, 17, 16, 20],
    [12, 16, 22, 18, 16, 19], [12, 16, 22, 18, 16, 20], [12, 16, 23, 18, 9, 14],
    [12, 16, 23, 18, 16, 19], [12, 16, 23, 18, 16, 20], [12, 16, 23, 19, 16, 23],
    [12, 16, 24, 19, 16, 20], [12, 16, 24, 20, 8, 12], [12, 16, 24, 20, 10, 15],
];

const MAIL_PLAY: [u16; 12] = [6, 9, 16, 21, 34, 60, 61, 62, 105, 141, 153, 174];
const BARRED: [u16; 18] =
    [3, 13, 26, 35, 44, 45, 48, 52, 77, 88, 94, 109, 114, 137, 145, 156, 168, 171];

/// One of the 174 numbered openings of three plies.
///
/// ```
/// use checkers_rules::prelude::*;
/// use checkers_rules::{Ballot, Deck};
///
/// let ballot = Deck::Official.draw(&mut Dice::new(7));
/// assert_eq!(ballot.position().side_to_move(), Side::White);
/// assert_eq!(Ballot::new(1).unwrap().to_string(), "9-13 21-17 5-9");
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Ballot(u16);

/// Where a ballot is played.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum BallotStatus {
    /// One of the 144 in every deck.
    CrossBoard,
    /// One of the 12 that came into the official deck from play by mail.
    MailPlay,
    /// One of the 18 that are not played.
    Barred,
}

/// A set of ballots to draw from.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Deck {
    /// The 156 that are not barred.
    #[default]
    Official,
    /// The older deck of 144.
    CrossBoard,
    /// All 174.
    All,
}

impl Deck {
    /// The deck's ballots, in numerical order.
    ///
    /// ```
    /// use checkers_rules::Deck;
    /// use checkers_rules::prelude::*;
    ///
    /// assert_eq!(Deck::Official.ballots().count(), 156);
    /// assert_eq!(Deck::CrossBoard.ballots().count(), 144);
    /// ```
    pub fn ballots(self) -> impl Iterator<Item = Ballot> + Clone {
        (1..=OPENINGS.len() as u16).map(Ballot).filter(move |ballot| match self {
            Self::Official => ballot.status() != BallotStatus::Barred,
            Self::CrossBoard => ballot.status() == BallotStatus::CrossBoard,
            Self::All => true,
        })
    }

    /// Draws a ballot, each as likely as any other. A seed gives the same one in every release.
    ///
    /// ```
    /// use checkers_rules::prelude::*;
    /// use checkers_rules::{BallotStatus, Deck};
    ///
    /// let ballot = Deck::Official.draw(&mut Dice::new(7));
    /// assert_ne!(ballot.status(), BallotStatus::Barred);
    /// assert_eq!(ballot.position().side_to_move(), Side::White);
    /// ```
    #[expect(clippy::missing_panics_doc, reason = "the number drawn is below the count")]
    pub fn draw<R: Random + ?Sized>(self, random: &mut R) -> Ballot {
        let nth = random.below(self.ballots().count() as u32);
        self.ballots().nth(nth as usize).expect("the deck has that many ballots")
    }
}

impl Ballot {
    /// The ballot with this number, from 1 to 174.
    pub fn new(number: u16) -> Option<Self> {
        if (1..=OPENINGS.len()).contains(&number.into()) { Some(Self(number)) } else { None }
    }

    /// Its number.
    pub const fn number(self) -> u16 {
        self.0
    }

    /// Where it is played.
    pub fn status(self) -> BallotStatus {
        if BARRED.contains(&self.0) {
            BallotStatus::Barred
        } else if MAIL_PLAY.contains(&self.0) {
            BallotStatus::MailPlay
        } else {
            BallotStatus::CrossBoard
        }
    }

    /// Black's first move, White's reply and Black's second move.
    #[expect(clippy::missing_panics_doc, reason = "a test plays the whole table")]
    pub fn moves(self) -> [Move; 3] {
        let squares =
            OPENINGS[usize::from(self.0) - 1].map(|at| Square::new(at).expect("a square"));
        [0, 2, 4].map(|at| Move::from_path(&squares[at..at + 2]).expect("a step or a hop"))
    }

    /// The position after the three plies, with White to move.
    pub fn position(self) -> Position {
        self.moves().into_iter().fold(Position::default(), |at, mv| at.play_unchecked(mv))
    }

    /// A game without clocks in which the three plies have been played.
    ///
    /// ```
    /// use checkers_rules::Ballot;
    /// use checkers_rules::prelude::*;
    ///
    /// let game = Ballot::new(1).unwrap().game();
    /// assert_eq!(game.history(), ["9-13", "21-17", "5-9"]);
    /// ```
    pub fn game(self) -> Game<Position> {
        let mut game = Game::default();
        for mv in self.moves() {
            let played = game.play(mv);
            debug_assert!(played.is_ok());
        }
        game
    }
}

impl fmt::Display for Ballot {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let [first, second, third] = self.moves();
        write!(f, "{first} {second} {third}")
    }
}
