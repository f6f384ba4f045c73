//! Positions for tests, rich in what is special to each variant.

use alloc::format;
use alloc::string::{String, ToString};
use alloc::vec::Vec;

use rules_core::testing::{Reference, Sample, arbitrary_position, one_in, pick};
use rules_core::{GameState, Random};

use super::ending::CHECKS_TO_WIN;
use super::pocket::POCKET_ROLES;
use super::{Move, Position, Setup, Variant};
use crate::sample::reference::could_arise;
use crate::sample::{any_square, suite};
use crate::{Bitboard, ChessPosition, FenStyle, File, Piece, Rank, Role, Side, Square, attacks};

impl Sample for Position {
    const PLIES: u32 = 80;

    fn sample_start(random: &mut dyn Random) -> Self {
        let variant = pick(random, Variant::ALL);
        if matches!(variant, Variant::Horde | Variant::RacingKings) {
            return Self::new(variant);
        }
        let setup = Setup::new(variant, crate::Position::sample_start(random).to_setup());
        Self::from_setup(&setup).expect("the starts of chess and Chess960 suit these variants")
    }

    /// A composed position of standard chess, changed to suit the variant.
    fn compose(&self, random: &mut dyn Random) -> Option<Self> {
        let mut setup = Setup::new(self.rules(), self.base.compose(random)?.to_setup());
        match setup.variant {
            Variant::Standard => {}
            Variant::Antichess => vary_kings(&mut setup.base, random),
            Variant::Atomic => bring_kings_together(&mut setup.base, random),
            Variant::Crazyhouse => fill_pockets(&mut setup, random),
            Variant::Horde => raise_horde(&mut setup.base, random),
            Variant::KingOfTheHill => {
                let file = pick(random, &[File::C, File::D, File::E, File::F]);
                let square = Square::at(file, pick(random, &[Rank::Third, Rank::Sixth]));
                move_king(&mut setup.base, pick(random, &Side::ALL), square);
            }
            Variant::RacingKings => start_race(&mut setup.base, random),
            Variant::ThreeCheck => {
                setup.checks_given = [(); 2].map(|()| pick(random, &[0, 1, 2, 2]))
            }
        }
        setup.base = setup.base.repaired();
        Self::from_setup(&setup).ok()
    }

    /// Drops are held back, or they would crowd out the other moves.
    fn appeal(&self, mv: Move) -> u16 {
        if self.is_en_passant(mv) || self.castling_wing(mv).is_some() {
            100
        } else if self.play_unchecked(mv).en_passant().is_some() {
            40
        } else if mv.dropped().is_some() {
            1
        } else {
            4
        }
    }
}

arbitrary_position!(Position);

impl Reference for Position {
    /// The cases of standard chess, as far as the variant allows them.
    fn suite(&self) -> Vec<(Self, Vec<Move>)> {
        let cases = suite::cases(!self.base.to_setup().has_orthodox_rights());
        let adapt = |(standard, moves): (crate::Position, Vec<crate::Move>)| {
            let fen = standard.plain_text();
            let start = Self::from_fen(self.rules(), &fen).ok()?;
            let mut position = start;
            let legal = moves.into_iter().map(Into::into).map_while(|mv| {
                position = position.play(mv).ok()?;
                Some(mv)
            });
            (start.as_standard().is_some() || start.is_fair_test())
                .then(|| (start, legal.collect()))
        };
        cases.into_iter().filter_map(adapt).collect()
    }

    fn is_fair_test(&self) -> bool {
        let setup = self.to_setup();
        let build = |base| Self::from_setup(&Setup { base, ..setup }).ok();
        let is_open = self.as_standard().is_some() || self.has_moves();
        is_open && could_arise(self, setup.base, build)
    }

    /// FEN without the variant's name, and with the en passant square after every double step.
    /// Three-check has the checks that remain before the counters, which is what engines read.
    fn plain_text(&self) -> String {
        let style = FenStyle::default().with_every_en_passant();
        if self.rules() != Variant::ThreeCheck {
            return self.fen(style);
        }
        let [white, black] = Side::ALL.map(|side| CHECKS_TO_WIN - self.checks_given(side));
        let fen = self.base.fen(style);
        let fields: Vec<&str> = fen.split(' ').collect();
        format!("{} {white}+{black} {}", fields[..4].join(" "), fields[4..].join(" "))
    }

    fn plain_move_text(&self, mv: Move) -> String {
        self.uci(mv).to_string()
    }
}

fn king_of(setup: &crate::Setup, side: Side) -> Square {
    Square::lowest(setup.men.kings() & setup.men_of(side))
}

fn move_king(setup: &mut crate::Setup, side: Side, to: Square) {
    setup.set(king_of(setup, side), None);
    setup.set(to, Some(Piece::new(side, Role::King)));
}

fn vary_kings(setup: &mut crate::Setup, random: &mut dyn Random) {
    for side in Side::ALL {
        if one_in(random, 3) {
            setup.set(king_of(setup, side), None);
        } else if one_in(random, 2) {
            setup.set(any_square(random), Some(Piece::new(side, Role::King)));
        }
    }
}

/// Sometimes puts one king next to the other, or to a square that the other would castle over.
fn bring_kings_together(setup: &mut crate::Setup, random: &mut dyn Random) {
    let side = pick(random, &Side::ALL);
    let near = match random.below(4) {
        0 => king_of(setup, side.opponent()),
        1 => Square::at(pick(random, &File::ALL), side.opponent().back_rank()),
        _ => return,
    };
    let free = attacks::king(near) & !Bitboard(setup.men.occupied());
    if let Some(square) = free.into_iter().nth(random.below(free.len().max(1) as u32) as usize) {
        move_king(setup, side, square);
    }
}

fn fill_pockets(setup: &mut Setup, random: &mut dyn Random) {
    for pocket in &mut setup.pockets {
        for _ in 0..random.below(4) {
            pocket.add(pick(random, &POCKET_ROLES));
        }
    }
    let men = setup.base.men;
    let pieces = Bitboard(men.occupied() & !men.pawns() & !men.kings());
    let unmoved = setup.base.castling_rooks;
    setup.promoted = (pieces & !unmoved).into_iter().filter(|_| one_in(random, 3)).collect();
}

fn raise_horde(setup: &mut crate::Setup, random: &mut dyn Random) {
    setup.set(king_of(setup, Side::White), None);
    for _ in 0..pick(random, &[0, 3, 8, 30]) {
        let rank = pick(random, &[Rank::First, Rank::First, Rank::Second, Rank::Third]);
        let square = Square::at(pick(random, &File::ALL), rank);
        setup.set(square, Some(Piece::new(Side::White, Role::Pawn)));
    }
}

fn start_race(setup: &mut crate::Setup, random: &mut dyn Random) {
    for pawn in Bitboard(setup.men.pawns()) {
        setup.set(pawn, None);
    }
    for side in Side::ALL {
        let rank = pick(random, &[Rank::Third, Rank::Fifth, Rank::Seventh, Rank::Seventh]);
        move_king(setup, side, Square::at(pick(random, &File::ALL), rank));
    }
}
