//! Reading PGN, against pgn-reader with shakmaty.
//!
//! Each task gives a number that both sides must agree on.

use std::hint::black_box;
use std::ops::ControlFlow::{self, Break, Continue};

use chess_rules::pgn::{self, Pgn, Text};
use memchr::memmem::Finder;
use pgn_reader::{RawComment, RawTag, SanPlus, Visitor};
use rules_benches::chess::{RARE_PLAYER, pgn_file};
use shakmaty::{Chess, Position};

use crate::race::{Contender, Versus, contender};

/// What the peer's visitor does besides playing the moves.
trait Extra {
    /// Whether the game is still wanted after this tag.
    fn wants(&self, _name: &[u8], _value: RawTag<'_>) -> bool {
        true
    }

    /// What a comment adds to the game's number.
    fn worth(&self, _comment: &[u8]) -> u64 {
        0
    }
}

/// Plays each move, and counts the plies.
struct Checker<E>(E);

impl<E: Extra> Visitor for Checker<E> {
    type Tags = ();
    type Movetext = (Chess, u64);
    type Output = u64;

    fn begin_tags(&mut self) -> ControlFlow<u64> {
        Continue(())
    }

    /// Breaking here is the peer's fastest way to skip a game.
    fn tag(&mut self, (): &mut (), name: &[u8], value: RawTag<'_>) -> ControlFlow<u64> {
        if self.0.wants(name, value) { Continue(()) } else { Break(0) }
    }

    fn begin_movetext(&mut self, (): ()) -> ControlFlow<u64, Self::Movetext> {
        Continue((Chess::default(), 0))
    }

    fn san(&mut self, (position, sum): &mut Self::Movetext, text: SanPlus) -> ControlFlow<u64> {
        position.play_unchecked(text.san.to_move(position).unwrap());
        *sum += 1;
        Continue(())
    }

    fn comment(&mut self, (_, sum): &mut Self::Movetext, text: RawComment<'_>) -> ControlFlow<u64> {
        *sum += self.0.worth(text.as_bytes());
        Continue(())
    }

    fn end_game(&mut self, (_, sum): Self::Movetext) -> u64 {
        sum
    }
}

impl Extra for () {}

struct OnePlayer;

impl Extra for OnePlayer {
    fn wants(&self, name: &[u8], value: RawTag<'_>) -> bool {
        name != b"White" || value.as_bytes() == RARE_PLAYER.as_bytes()
    }
}

/// The peer has no reader of clocks. This one is built once, and knows only `h:mm:ss`.
struct PeerClocks(Finder<'static>);

impl Extra for PeerClocks {
    fn worth(&self, comment: &[u8]) -> u64 {
        let Some(start) = self.0.find(comment) else { return 0 };
        // A space or a line break comes first.
        let time = &comment[start + self.0.needle().len()..];
        let [_, hour, b':', m10, m1, b':', s10, s1, ..] = *time else { return 0 };
        let digit = |byte: u8| u64::from(byte - b'0');
        3600 * digit(hour) + 600 * digit(m10) + 60 * digit(m1) + 10 * digit(s10) + digit(s1)
    }
}

fn peer(file: &str, extra: impl Extra) -> u64 {
    let mut reader = pgn_reader::Reader::new(file.as_bytes());
    let mut checker = Checker(extra);
    std::iter::from_fn(|| reader.read_game(&mut checker).unwrap()).sum()
}

fn our_plies(file: &str) -> u64 {
    let mut reader = pgn::Reader::new(file.as_bytes());
    std::iter::from_fn(|| reader.check_game()).map(|game| game.unwrap().plies).sum()
}

fn our_plies_of_one_player(file: &str) -> u64 {
    let mut reader = pgn::Reader::new(file.as_bytes());
    let mut plies = 0;
    while let Some(game) = reader.raw_game() {
        let game = game.unwrap();
        if game.tag("White").is_some_and(|name| name.as_bytes() == RARE_PLAYER.as_bytes()) {
            plies += game.visit(&Pgn::default(), &mut ()).unwrap().plies;
        }
    }
    plies
}

/// The sum of the seconds on the clocks.
struct OurClocks(u64);

impl pgn::Visitor<chess_rules::Position> for OurClocks {
    #[inline(always)]
    fn comment(&mut self, text: Text<'_>) {
        self.0 += text.clock().map_or(0, |left| left.as_secs());
    }
}

fn our_plies_and_clocks(file: &str) -> u64 {
    let mut reader = pgn::Reader::new(file.as_bytes());
    let mut clocks = OurClocks(0);
    let games = std::iter::from_fn(|| reader.visit_game(&mut clocks));
    let plies: u64 = games.map(|game| game.unwrap().plies).sum();
    plies + clocks.0
}

fn contenders(file: &str, ours: fn(&str) -> u64, peer: fn(&str) -> u64) -> Vec<Contender<'_>> {
    assert_eq!(ours(file), peer(file));
    let bytes = move |number: u64| black_box(number).min(1) * file.len() as u64;
    vec![
        contender("ours", move || bytes(ours(file))),
        contender("pgn-reader", move || bytes(peer(file))),
    ]
}

pub(crate) fn run(versus: &Versus<'_>) {
    let plain = &pgn_file(None);
    let commented = &pgn_file(Some("[%eval 0.17] [%clk 0:02:41]"));

    let check = |file| contenders(file, our_plies, |file| peer(file, ()));
    versus.race_parts("pgn", "bytes", vec![check(plain), check(commented)]);
    versus.race("pgn-plain", "bytes", check(plain));
    versus.race("pgn-comments", "bytes", check(commented));

    let choose = |file| contenders(file, our_plies_of_one_player, |file| peer(file, OnePlayer));
    versus.race_parts("pgn-tags", "bytes", vec![choose(plain), choose(commented)]);
    versus.race("pgn-tags-plain", "bytes", choose(plain));
    versus.race("pgn-tags-comments", "bytes", choose(commented));

    let peer_clocks = |file: &str| peer(file, PeerClocks(Finder::new("[%clk")));
    versus.race("pgn-clocks", "bytes", contenders(commented, our_plies_and_clocks, peer_clocks));
}
