//! What a page relies on in the pictures.

use rules_core::entry::Choice;
use rules_core::svg::{Canvas, Paint, Picture, Svg};
use rules_core::testing::{Sample, Sampler};
use rules_core::{Notation, View};

use crate::{entry, every_start, registry};

/// The lines, each of which is one element, that have this text.
fn elements<'a>(svg: &'a str, text: &str) -> Vec<&'a str> {
    svg.lines().filter(|line| line.contains(text)).collect()
}

fn attribute<'a>(element: &'a str, name: &str) -> &'a str {
    let (_, rest) = element.split_once(&format!(" {name}=\"")).unwrap();
    rest.split_once('"').unwrap().0
}

#[test]
fn each_cell_is_one_element_where_the_layout_says() {
    let registry = registry();
    for game in every_start(&registry) {
        let entry = registry.entry(game.name(), &game.position()).unwrap();
        for view in [View::default(), View::default().flip()] {
            let svg = entry.svg(&view).unwrap();
            let layout = entry.layout(view.flipped);
            let cells = elements(&svg, "data-cell=");
            assert_eq!(cells.len(), layout.cells.len());
            for (element, (cell, area)) in cells.into_iter().zip(layout.cells) {
                assert_eq!(attribute(element, "data-cell"), cell);
                let measures =
                    [("x", area.x), ("y", area.y), ("width", area.width), ("height", area.height)];
                for (name, expected) in measures {
                    let drawn: f32 = attribute(element, name).parse().unwrap();
                    assert!((drawn - expected).abs() < 0.01, "{element}");
                }
            }
            assert_eq!(elements(&svg, "data-on=").len(), entry.scene().pieces.len());
            assert_eq!(svg.matches("<g ").count(), svg.matches("</g>").count());
            assert_eq!(attribute(&svg, "class"), format!("board {}", game.name()));
            assert_eq!(attribute(&svg, "data-position"), game.position());
        }
    }
}

/// Follows the last open choice a few times, and counts the pieces drawn on the way.
fn check_drafts<P: Sample + Notation>() {
    let registry = registry();
    for position in Sampler::<P>::new().positions(1).take(20) {
        let mut entry = registry.entry(P::NAME, &position.to_string()).unwrap();
        for _ in 0..4 {
            let scene = entry.scene();
            let svg = entry.svg(&View::default()).unwrap();
            assert_eq!(elements(&svg, "data-on=").len(), scene.pieces.len(), "{position}");
            let Some(choice) = scene.choices.last() else { break };
            entry.choose(&choice.text).unwrap();
        }
    }
}

#[test]
fn every_piece_of_a_draft_is_drawn() {
    check_drafts::<chess_rules::variant::Position>();
    check_drafts::<backgammon_rules::Position>();
    check_drafts::<checkers_rules::Position>();
    check_drafts::<halma_rules::Position>();
    check_drafts::<ludo_rules::Position>();
    check_drafts::<tictactoe_rules::Position>();
}

#[test]
fn draft_shows_the_pieces_in_mid_move_with_the_route_and_the_next_targets() {
    let mut entry = entry("checkers", "W:W20:B8,16");
    let selected = entry.svg(&View::default().with_selected("20".into())).unwrap();
    assert_eq!(elements(&selected, r#"class="target""#).len(), 2);

    entry.choose("20-11").unwrap();
    let svg = entry.svg(&View::default().with_arrows([("11".into(), "4".into())])).unwrap();
    let pieces = elements(&svg, "data-on=").into_iter().map(|group| attribute(group, "data-on"));
    assert!(pieces.eq(["8", "11"]));
    for class in ["route", "target", "arrow", "chosen"] {
        assert_eq!(elements(&svg, &format!(r#"class="{class}""#)).len(), 1, "{class}");
    }
}

#[test]
fn draft_is_shown_up_to_its_first_false_choice() {
    let position: tictactoe_rules::Position = "X../.../...".parse().unwrap();
    let draft = ["a3", "b2"].map(|cell| Choice::Place(cell.parse().unwrap()));
    assert_eq!(position.svg(&View::default().with_draft(draft)), position.svg(&View::default()));
}

#[test]
fn screen_readers_hear_the_turn_the_pieces_and_the_dice() {
    let mut backgammon = entry("backgammon", "XGID=-----B------------------a-:0:0:1:21:0:0:0:0:10");
    backgammon.choose("X5-X3").unwrap();
    let svg = backgammon.svg(&View::default()).unwrap();
    assert!(svg.contains("<title>Backgammon: X to move</title>"));
    let description = "<desc>X: checker on X5, checker on X3, 13 × checker on Xoff. \
        O: checker on X24, 14 × checker on Ooff. To play: 1. Cube: 1.</desc>";
    assert_eq!(elements(&svg, "<desc>"), [description]);
    assert_eq!(elements(&svg, r#"class="used"#).len(), 1);

    let won = entry("tictactoe", "XXX/OO./...").svg(&View::default()).unwrap();
    assert!(won.contains("<title>Tic-tac-toe: X wins (three in a row)</title>"));
}

#[test]
fn text_in_a_picture_stays_text() {
    let markup = "\"><script>&";
    let view = View::default();
    let mut picture = Picture::new(&tictactoe_rules::Position::default(), &view, markup);
    picture.canvas().group(markup, 1.0, |canvas| {
        canvas.text(markup, (0.0, 0.0), 9.0, Paint::fill(markup).with_class(markup));
    });
    let svg = picture.finish();
    assert!(!svg.contains("<script"));
    assert_eq!(svg.matches("&quot;&gt;&lt;script&gt;&amp;").count(), 5);
}

#[test]
fn arrow_is_as_wide_as_asked_in_any_direction() {
    let mut canvas = Canvas::new((100.0, 100.0), "");
    canvas.arrow((10.0, 10.0), (40.0, 50.0), 10.0, Paint::fill("red"));
    canvas.arrow((10.0, 10.0), (10.0, 10.0), 10.0, Paint::fill("red"));
    let svg = canvas.finish();
    let [arrow] = elements(&svg, "<polygon")[..] else { panic!("{svg}") };
    assert_eq!(attribute(arrow, "points"), "6,13 22.8,35.4 15.6,40.8 40,50 38,24 30.8,29.4 14,7");
}
