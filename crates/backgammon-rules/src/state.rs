//! Backgammon as a [`GameState`]: the cube, the roll and the play, and the ways a game ends.

use core::fmt;

use rules_core::support::{Cpu, Format2, mix};
use rules_core::{GameState, Outcome, Player, Playout, Random, Turn};

use crate::generate::{self, lookup};
use crate::{
    Board, IllegalMove, Move, MoveList, Offer, OpeningRoll, Phase, Play, Position, Redoubles, Roll,
    Side, Win, illegal,
};

/// How the rules end a game.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(
    feature = "serde",
    derive(serde::Serialize, serde::Deserialize),
    serde(rename_all = "kebab-case")
)]
#[non_exhaustive]
pub enum Ending {
    /// The winner bore off every checker for the value of the cube. That includes a gammon that
    /// the Jacoby rule does not count.
    Single,
    /// A [gammon](Win::Gammon), for twice the cube.
    Gammon,
    /// A [backgammon](Win::Backgammon), for three times the cube.
    Backgammon,
    /// The loser dropped a double.
    Drop,
}

impl fmt::Display for Ending {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::Single => "single game",
            Self::Gammon => "gammon",
            Self::Backgammon => "backgammon",
            Self::Drop => "double dropped",
        })
    }
}

/// The increment of SplitMix64.
const GOLDEN_GAMMA: u64 = 0x9e37_79b9_7f4a_7c15;

/// Each of [`Roll::ALL`] as often as its weight.
const THROWS: [Roll; 36] = {
    let mut throws = [Roll::ALL[0]; 36];
    let mut roll = 0;
    let mut at = 0;
    while roll < 21 {
        throws[at] = Roll::ALL[roll];
        at += Roll::ALL[roll].weight() as usize;
        throws[at - 1] = Roll::ALL[roll];
        roll += 1;
    }
    throws
};

impl Position {
    /// Whether the cube is in play and can be turned once more.
    #[inline]
    fn check_turnable(&self, value: u32) -> Result<(), IllegalMove> {
        if !self.rules.has_cube() {
            Err(IllegalMove::NoCube)
        } else if self.crawford_game {
            Err(IllegalMove::CrawfordGame)
        } else if value >= self.rules.cube_limit() {
            Err(IllegalMove::CubeLimit(self.rules.cube_limit()))
        } else {
            Ok(())
        }
    }

    /// Whether the side on roll has the right to double at the start of its turn.
    #[inline]
    pub(crate) fn check_double(&self) -> Result<(), IllegalMove> {
        if self.cube.owner == Some(self.on_roll.opponent()) {
            return Err(IllegalMove::CubeOwned(self.on_roll.opponent()));
        }
        self.check_turnable(self.cube.value())?;
        let score_after_a_win = self.score(self.on_roll) + self.cube.value();
        if self.rules.match_length().is_some_and(|length| score_after_a_win >= length) {
            return Err(IllegalMove::DeadCube(self.on_roll));
        }
        Ok(())
    }

    /// If the side on roll cannot double only because the cube is dead: the position in which it can.
    /// Saves of formats 1 and 2 have that choice, and so have the files of some sites.
    pub(crate) fn with_dead_cube_offered(&self) -> Option<Self> {
        let is_dead = self.phase == Phase::Rolling
            && matches!(self.check_double(), Err(IllegalMove::DeadCube(_)));
        if is_dead { Some(Self { phase: Phase::MayDouble, ..*self }) } else { None }
    }

    pub(crate) fn allows(&self, offer: Offer) -> bool {
        let needed = match offer {
            Offer::Double => Redoubles::None,
            Offer::Beaver => Redoubles::Beavers,
            Offer::Raccoon => Redoubles::Raccoons,
        };
        self.rules.redoubles() >= needed
    }

    fn check_redouble(&self, pending: Offer, redouble: Offer) -> Result<(), IllegalMove> {
        if !self.allows(redouble) {
            Err(IllegalMove::NotAllowed(redouble))
        } else if redouble.earlier() != pending.earlier() + 1 {
            Err(IllegalMove::WrongRedouble(pending))
        } else {
            self.check_turnable(2 * self.cube().value())
        }
    }

    fn ties_double(&self) -> bool {
        self.cube.log < self.rules.automatic_doubles()
            && self.check_turnable(self.cube.value()).is_ok()
    }

    /// The start of the opponent's turn, on a board that is already seen from that side.
    #[inline]
    pub(crate) fn next_turn(&self, board: Board) -> Self {
        let mut next = Self { board, on_roll: self.on_roll.opponent(), ..*self };
        next.phase = if board.is_over() {
            Phase::BorneOff
        } else if next.check_double().is_ok() {
            Phase::MayDouble
        } else {
            Phase::Rolling
        };
        next
    }

    fn opened(&self, dice: OpeningRoll) -> Self {
        let mut next = *self;
        let Some(starter) = dice.starter() else {
            next.cube.log += 1;
            return next;
        };
        next.board = self.board_of(starter);
        next.on_roll = starter;
        let phase = if self.rules.opening_reroll() { Phase::MayReroll } else { Phase::Playing };
        next.phase = phase(dice.roll());
        next
    }

    /// The legal answers to an offer.
    fn answers(&self) -> impl Iterator<Item = Move> {
        let answers = [Move::Take, Move::Drop, Move::Beaver, Move::Raccoon];
        answers.into_iter().filter(|&answer| self.check(answer).is_ok())
    }
}

#[inline]
fn throw<R: Random + ?Sized>(random: &mut R) -> Roll {
    THROWS[random.below(36) as usize % 36]
}

impl GameState for Position {
    type Move = Move;
    type Moves = MoveList;
    type Illegal = IllegalMove;
    type Ending = Ending;

    const FORMAT_2: Format2<Self> =
        Format2 { withdrawn_choice: Self::with_dead_cube_offered, ..Format2::UNCHANGED };

    #[inline]
    fn player_count(&self) -> u8 {
        2
    }

    #[inline]
    fn turn(&self) -> Turn {
        match self.phase {
            Phase::Opening | Phase::Rolling => Turn::Roll(self.on_roll.player()),
            _ => Turn::Move(self.side_to_move().player()),
        }
    }

    fn generate(&self, out: &mut MoveList) {
        let out = &mut out.0;
        out.clear();
        match self.phase {
            Phase::Opening => {
                let ties = self.ties_double();
                let throws = OpeningRoll::all().filter(|dice| ties || dice.starter().is_some());
                out.extend(throws.map(Move::OpeningRoll));
            }
            Phase::MayDouble => out.extend([Move::NoDouble, Move::Double]),
            Phase::Offered(_) => out.extend(self.answers()),
            Phase::Rolling => out.extend(Roll::ALL.map(Move::Roll)),
            Phase::Playing(roll) | Phase::MayReroll(roll) => {
                out.refill(Move::Pass, |slots| generate::moves(&self.board, roll, slots));
                if matches!(self.phase, Phase::MayReroll(_)) {
                    out.extend([Move::Reroll]);
                }
            }
            Phase::Dropped(_) | Phase::BorneOff => {}
        }
    }

    fn check(&self, mv: Move) -> Result<(), IllegalMove> {
        match (self.phase, mv) {
            (Phase::Dropped(_) | Phase::BorneOff, _) => Err(IllegalMove::GameOver),
            (Phase::Opening, Move::OpeningRoll(dice)) => {
                let counts = dice.starter().is_some() || self.ties_double();
                if counts { Ok(()) } else { Err(IllegalMove::OpeningTie) }
            }
            (Phase::MayDouble, Move::Double | Move::NoDouble)
            | (Phase::Offered(_), Move::Take | Move::Drop)
            | (Phase::Rolling, Move::Roll(_))
            | (Phase::MayReroll(_), Move::Reroll) => Ok(()),
            (Phase::Offered(offer), Move::Beaver) => self.check_redouble(offer, Offer::Beaver),
            (Phase::Offered(offer), Move::Raccoon) => self.check_redouble(offer, Offer::Raccoon),
            (Phase::Opening | Phase::Offered(_), _) => Err(self.due()),
            (Phase::Rolling, Move::Double | Move::NoDouble) => {
                self.check_double()?;
                Err(self.due())
            }
            (_, Move::Play(play)) => {
                let roll = self.expect_roll()?;
                match lookup::find(&self.board, roll, play) {
                    Some(_) => Ok(()),
                    None => Err(illegal::explain(&self.board, roll, play)),
                }
            }
            (_, Move::Pass) => {
                let roll = self.expect_roll()?;
                match lookup::find(&self.board, roll, Play::EMPTY) {
                    Some(_) => Ok(()),
                    None => Err(IllegalMove::MustPlay(roll)),
                }
            }
            (_, Move::OpeningRoll(_)) => Err(IllegalMove::AlreadyOpened),
            (_, Move::Take | Move::Drop | Move::Beaver | Move::Raccoon) => {
                Err(IllegalMove::NoOffer)
            }
            (_, Move::Reroll) => Err(IllegalMove::NoReroll),
            (_, Move::Roll(_) | Move::Double | Move::NoDouble) => Err(self.due()),
        }
    }

    #[inline]
    fn play_unchecked(&self, mv: Move) -> Self {
        let pending = || self.offer().unwrap_or(Offer::Double);
        let phase = match mv {
            Move::Play(play) => return self.next_turn(self.board.flip().plus(&play.change())),
            Move::Pass => return self.next_turn(self.board.flip()),
            Move::OpeningRoll(dice) => return self.opened(dice),
            Move::Take => {
                let cube = self.cube.taken(self.on_roll, pending().earlier() + 1);
                return Self { cube, phase: Phase::Rolling, ..*self };
            }
            Move::Roll(roll) => Phase::Playing(roll),
            Move::NoDouble | Move::Reroll => Phase::Rolling,
            Move::Double => Phase::Offered(Offer::Double),
            Move::Beaver => Phase::Offered(Offer::Beaver),
            Move::Raccoon => Phase::Offered(Offer::Raccoon),
            Move::Drop => Phase::Dropped(pending()),
        };
        Self { phase, ..*self }
    }

    #[inline]
    fn outcome(&self) -> Option<Outcome<Ending>> {
        let (loser, win, ending) = match self.phase {
            Phase::Dropped(_) => (self.side_to_move(), Win::Single, Ending::Drop),
            Phase::BorneOff => {
                let lost = |side| Some((side, self.counted(self.board_of(side).loss()?)));
                match Side::ALL.into_iter().find_map(lost)? {
                    (loser, Win::Single) => (loser, Win::Single, Ending::Single),
                    (loser, Win::Gammon) => (loser, Win::Gammon, Ending::Gammon),
                    (loser, Win::Backgammon) => (loser, Win::Backgammon, Ending::Backgammon),
                }
            }
            _ => return None,
        };
        Some(Outcome::win(loser.opponent().player(), ending).with_points(self.points(win)))
    }

    fn count_moves(&self) -> usize {
        match self.phase {
            Phase::Opening if self.ties_double() => 36,
            Phase::Opening => 30,
            Phase::MayDouble => 2,
            Phase::Offered(_) => self.answers().count(),
            Phase::Rolling => Roll::ALL.len(),
            Phase::Playing(roll) => generate::count(&self.board, roll),
            Phase::MayReroll(roll) => generate::count(&self.board, roll) + 1,
            Phase::Dropped(_) | Phase::BorneOff => 0,
        }
    }

    #[inline]
    fn has_moves(&self) -> bool {
        !matches!(self.phase, Phase::Dropped(_) | Phase::BorneOff)
    }

    #[inline]
    fn is_pass(&self, mv: Move) -> bool {
        matches!(mv, Move::Pass)
    }

    #[inline]
    fn weight(&self, roll: Move) -> u32 {
        match (self.phase, roll) {
            (Phase::Rolling, Move::Roll(roll)) => roll.weight(),
            _ => 1,
        }
    }

    /// A hash of the checkers, the turn, the cube, the score and the rules.
    fn key(&self) -> u64 {
        // A stored key goes with a position's text, which does not show whether the cube is dead.
        let (phase, detail) = match self.with_dead_cube_offered().unwrap_or(*self).phase {
            Phase::Opening => (0, 0),
            Phase::MayReroll(roll) => (1, roll.high() * 8 + roll.low()),
            Phase::MayDouble => (2, 0),
            Phase::Offered(offer) => (3, offer.earlier()),
            Phase::Rolling => (4, 0),
            Phase::Playing(roll) => (5, roll.high() * 8 + roll.low()),
            Phase::Dropped(offer) => (6, offer.earlier()),
            Phase::BorneOff => (7, 0),
        };
        let Self { on_roll, cube, score, rules, .. } = *self;
        let owner = cube.owner.map_or(2, |side| side as u8);
        let flags = [self.crawford_game, rules.has_cube(), rules.crawford(), rules.jacoby()];
        let flags =
            flags.iter().fold(u8::from(rules.opening_reroll()), |all, &on| all * 2 + u8::from(on));
        let turn = [phase, detail, on_roll as u8, cube.log, owner, flags, rules.limit_log, 0];
        let options =
            [rules.variant() as u8, rules.redoubles() as u8, rules.automatic_doubles(), 0];
        let length = u64::from(rules.match_length().unwrap_or(0));
        let facts = [
            u64::from_le_bytes(turn),
            u32::from_le_bytes(options).into(),
            u64::from(score[0]) | (u64::from(score[1]) << 16) | (length << 32),
        ];
        // A player's checkers enter as two numbers: the counts on the even and on the odd points,
        // as hexadecimal digits from point 0 up.
        let words = self.board.0.into_iter().chain(facts);
        words.fold(0, |key: u64, word| mix(key.wrapping_add(GOLDEN_GAMMA) ^ word))
    }

    #[inline]
    fn playout_move(&self) -> Option<Move> {
        match self.phase {
            Phase::MayDouble => Some(Move::NoDouble),
            Phase::Offered(_) => Some(Move::Take),
            _ => None,
        }
    }

    #[inline]
    fn random_move<R: Random + ?Sized>(
        &self,
        random: &mut R,
        moves: &mut MoveList,
    ) -> Option<Move> {
        if self.phase == Phase::Rolling {
            return Some(Move::Roll(throw(random)));
        }
        if let Some(mv) = self.playout_move() {
            return Some(mv);
        }
        self.generate(moves);
        let nth = if moves.len() > 1 { random.below(moves.len() as u32) } else { 0 };
        moves.get(nth as usize).copied()
    }

    /// Plays the game that [`random_move`](Self::random_move) would, without listing the plays.
    fn playout<R: Random + ?Sized>(&self, random: &mut R, max_plies: u64) -> Playout<Self> {
        let mut position = *self;
        let mut plies = 0;
        let mut moves = MoveList::default();
        Cpu::best().run(
            #[inline(always)]
            |_| {
                while plies < max_plies {
                    position = match position.phase {
                        Phase::Playing(roll) => position.next_turn(generate::random_board(
                            &position.board,
                            roll,
                            random,
                        )),
                        Phase::Rolling => Self { phase: Phase::Playing(throw(random)), ..position },
                        _ => match position.random_move(random, &mut moves) {
                            Some(mv) => position.play_unchecked(mv),
                            None => break,
                        },
                    };
                    plies += 1;
                }
            },
        );
        Playout::new(position, plies)
    }

    #[inline]
    fn is_opening_roll(&self) -> bool {
        self.phase == Phase::Opening
    }

    #[inline]
    fn allows_agreed_draw(&self) -> bool {
        false
    }

    /// The most that the player can still lose with the cube as it stands, so that walking away is
    /// never cheaper than playing on.
    fn forfeit_points(&self, player: Player) -> u32 {
        let worst = Side::from_player(player).map(|side| self.board_of(side).worst_loss());
        self.points(worst.unwrap_or(Win::Single))
    }

    fn resignation_points(&self, player: Player, level: u8) -> Option<u32> {
        Side::from_player(player)?;
        Some(self.conceded(Win::from_level(level)?))
    }
}
