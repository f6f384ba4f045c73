//! PGN, saves, packed positions and the registry.

use chess_rules::pgn::WarningKind;
use chess_rules::variant::pgn::{self, Reader, Record};
use chess_rules::variant::prelude::*;
use rules_core::testing::Sampler;
use rules_core::{Dice, Registry, Settings, Start};

use super::at;

fn read(text: &str) -> Result<Record, String> {
    Reader::new(text.as_bytes()).next().unwrap().map_err(|error| error.to_string())
}

fn start_of(tags: &str) -> Result<Position, String> {
    read(&format!("{tags}\n\n*")).map(|record| *record[record.root()].position())
}

#[test]
fn the_variant_tag_is_read_in_many_spellings() {
    for (variant, names) in [
        (Variant::Standard, "Standard|From Position"),
        (Variant::Antichess, "Antichess|anti|Anti-Chess"),
        (Variant::Atomic, "Atomic|atom|Atomic Chess|atomic960"),
        (Variant::Crazyhouse, "Crazyhouse|Crazy House|house|ZH"),
        (Variant::Horde, "Horde|horde chess"),
        (Variant::KingOfTheHill, "King of the Hill|kingOfTheHill|KOTH"),
        (Variant::RacingKings, "Racing Kings|racing|race"),
        (Variant::ThreeCheck, "Three-check|threeCheck|3-check"),
    ] {
        for name in names.split('|') {
            assert_eq!(start_of(&format!("[Variant \"{name}\"]")), Ok(Position::new(variant)));
        }
    }
    for name in ["Suicide", "Giveaway", "Bughouse"] {
        assert!(start_of(&format!("[Variant \"{name}\"]")).unwrap_err().contains("not supported"));
    }
}

#[test]
fn stale_castling_rights_are_dropped_with_a_warning() {
    let text = "[Variant \"Atomic\"]\n[FEN \"4k3/8/8/8/8/8/8/R3K3 w KQkq - 0 1\"]\n\n*";
    let record = read(text).unwrap();
    assert_eq!(*record[record.root()].position(), at("4k3/8/8/8/8/8/8/R3K3 w Q - 0 1 atomic"));
    assert_eq!(record.warnings()[0].kind(), WarningKind::StaleRights);
}

#[test]
fn games_survive_pgn_and_saves() {
    for line in Sampler::<Position>::new().lines(1).take(300) {
        let game = line.to_game();
        let text = pgn::write(&Record::from(&game));
        let variant = game.position().rules();
        let names_variant = text.contains(&format!("[Variant \"{}\"]", variant.title()));
        assert_eq!(names_variant, variant != Variant::Standard, "{text}");
        let record = read(&text).unwrap();
        assert_eq!(record[record.end()].position(), game.position(), "{text}");
        assert_eq!(Game::<Position>::load(&game.save()).unwrap(), game);
    }
}

#[test]
fn a_save_of_standard_chess_is_the_same_in_both_types() {
    for standard in Sampler::<chess_rules::Position>::new().games(1).take(10) {
        let game = Game::<Position>::load(&standard.save()).unwrap();
        assert_eq!(game.save(), standard.save());
        assert_eq!(pgn::write(&(&game).into()), chess_rules::pgn::write(&(&standard).into()));
    }
    let atomic = Game::new(Position::new(Variant::Atomic));
    assert!(Game::<chess_rules::Position>::load(&atomic.save()).is_err());
}

#[test]
fn a_registry_has_them_as_variants_of_chess() {
    let registry = Registry::new().with_entry::<Position>();
    let info = registry.games().next().unwrap();
    let names = Variant::ALL.iter().map(|variant| variant.name()).chain(["chess960"]);
    assert!(info.variants.iter().map(|variant| variant.name).eq(names));

    let start = Start::new("chess").with_variant("crazyhouse");
    let mut game = registry.open(&start, Settings::default(), &mut Dice::new(1)).unwrap();
    for text in ["e4", "d5", "exd5", "Qxd5", "@e4"] {
        game.play(text).unwrap();
    }
    let loaded = registry.load(&game.save()).unwrap();
    let file = registry.export(&*loaded).unwrap().text;
    assert!(
        file.ends_with("[Variant \"Crazyhouse\"]\n\n1. e4 d5 2. exd5 Qxd5 3. P@e4 *\n\n"),
        "{file}"
    );
}

#[test]
fn a_packed_position_loses_nothing() {
    let full_pockets =
        format!("4k3/8/8/8/8/8/8/4K3/{}{} b - - crazyhouse", "P".repeat(17), "n".repeat(40));
    for position in Sampler::<Position>::new().positions(1).take(2000).chain([at(&full_pockets)]) {
        assert_eq!(Position::unpack(&position.pack()), Ok(position));
    }
    let mut bytes = Position::new(Variant::Atomic).pack();
    assert_eq!(bytes[24..], [0, 0, 7]);
    bytes[26] = 10;
    assert!(Position::unpack(&bytes).unwrap_err().to_string().contains("variant 10"));
}
