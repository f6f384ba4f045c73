//! Every game is played through the one generic board.

use std::collections::BTreeSet;
use std::sync::LazyLock;

use rules_core::entry::{OpenChoice, Token};
use rules_core::{Dice, Random, Settings, Start};
use serde_json::{Value, json};

use crate::board::Board;
use crate::{every_start, registry};

static CATALOG: LazyLock<Value> =
    LazyLock::new(|| serde_json::from_str(rules_core::Message::CATALOG).unwrap());

/// Someone who clicks at random, with the odd slip and second thought.
struct Visitor {
    dice: Dice,
    /// The named choices made, `drag` for a drag, and the codes of refusals.
    seen: BTreeSet<String>,
}

fn sorted(pieces: &[(String, Token)]) -> Vec<(&str, usize, &str)> {
    let mut keys: Vec<_> =
        pieces.iter().map(|(cell, token)| (&**cell, token.player.index(), token.kind)).collect();
    keys.sort_unstable();
    keys
}

impl Visitor {
    fn new() -> Self {
        Self { dice: Dice::new(1), seen: BTreeSet::new() }
    }

    fn pick<T: Clone>(&mut self, items: &[T]) -> T {
        items[self.dice.below(items.len() as u32) as usize].clone()
    }

    fn play(&mut self, board: &mut Board<'_>, plies: usize) {
        while !board.game.is_over() && board.game.plies() < plies {
            if board.scene.made.is_empty() {
                assert_eq!(sorted(&board.sprites), sorted(&board.scene.pieces));
            }
            let choice = self.pick(&board.scene.choices);
            if self.dice.below(4) == 0 {
                self.slip(board, &choice);
            } else if choice.text != "drop" {
                self.make(board, choice);
            }
        }
    }

    fn make(&mut self, board: &mut Board<'_>, choice: OpenChoice) {
        let before = board.scene.clone();
        let plies = board.game.plies();
        for cell in choice.from.iter().chain(&choice.to) {
            board.click(board.layout.area(cell.clone()).unwrap().center()).unwrap();
        }
        if choice.to.is_none() {
            board.press(&choice.text).unwrap();
            self.seen.insert(choice.text);
        } else if choice.drag {
            self.seen.insert("drag".into());
        }
        if board.game.plies() == plies {
            assert_ne!(board.scene, before, "the clicks did nothing");
            let has_gone_on = board.scene.made.len() > before.made.len();
            if has_gone_on && self.dice.below(8) == 0 {
                assert!(board.undo());
                assert_eq!(board.scene, before);
            }
        }
    }

    /// Takes a piece to any cell. That is refused exactly if it was not offered.
    fn slip(&mut self, board: &mut Board<'_>, choice: &OpenChoice) {
        let (cell, _) = self.pick(&board.layout.cells);
        let text = choice.from.as_ref().map_or(cell.clone(), |from| format!("{from}-{cell}"));
        let is_offered = board.scene.choices.iter().any(|open| open.text == text);
        let answer = board.press(&text);
        assert_eq!(answer.is_ok(), is_offered, "{text} in {}", board.game.position());
        if let Err(refusal) = answer {
            let args = json!(refusal.args.keys().collect::<Vec<_>>());
            let is_listed = |section| CATALOG[section][&refusal.code]["args"] == args;
            assert!(is_listed(board.game.name()) || is_listed("common"), "{refusal:?}");
            self.seen.insert(refusal.code);
        }
    }
}

#[test]
fn every_variant_is_played_by_clicks() {
    let registry = registry();
    for (index, game) in every_start(&registry).into_iter().enumerate() {
        let mut board = Board::new(&registry, game, index % 2 == 1);
        Visitor::new().play(&mut board, 30);
        assert!(board.game.is_over() || board.game.plies() >= 30);
    }
}

#[test]
fn whole_games_are_played_by_clicks() {
    // Random play never fills a target in halma, so it starts one step from the end.
    let halma_ending = "square8 ......../......../.22222../.22222../.......1/......11/.....111/...1.111 1 - stay-in-target";
    let games = [
        (Start::new("chess"), &["unreachable", "own-piece"][..]),
        (Start::new("chess").with_position("8/PPP4k/8/8/8/8/K4ppp/8 w - - 0 1"), &["must-promote"]),
        (Start::new("backgammon"), &["drag", "double", "take", "pass", "wrong-dice"]),
        (Start::new("checkers"), &["no-route"]),
        (Start::new("halma").with_position(halma_ending), &["stop", "unreachable"]),
        (Start::new("ludo").with_players(2), &["pass", "off-track", "wrong-end"]),
        (Start::new("tictactoe"), &[]),
    ];
    let registry = registry();
    for (start, expected) in games {
        let mut visitor = Visitor::new();
        let mut has_ended = false;
        for _ in 0..3 {
            let game = registry.open(&start, Settings::default(), &mut Dice::new(1)).unwrap();
            let mut board = Board::new(&registry, game, false);
            visitor.play(&mut board, 800);
            assert_eq!(sorted(&board.sprites), sorted(&board.scene.pieces));
            has_ended |= board.game.is_over();
        }
        assert!(has_ended, "{start:?}");
        for &word in expected {
            assert!(visitor.seen.contains(word), "{}: no {word} in {:?}", start.game, visitor.seen);
        }
    }
}

#[test]
fn misplaced_click_is_answered_with_the_rule() {
    let registry = registry();
    let start = Start::new("chess").with_position("7k/K1P4r/8/8/8/8/P7/8 w - - 0 1");
    let game = registry.open(&start, Settings::default(), &mut Dice::new(1)).unwrap();
    let mut board = Board::new(&registry, game, true);
    let [a2, a5] = ["a2", "a5"].map(|cell| board.layout.area(cell.into()).unwrap().center());
    assert_eq!(board.click(a2), Ok(()));
    assert_eq!(board.click(a5).unwrap_err().text, "a pawn cannot move from a2 to a5");
    assert_eq!(board.press("c7-c8").unwrap_err().code, "pinned");
}
