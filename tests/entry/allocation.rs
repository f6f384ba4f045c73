//! Drafts do not allocate.

use std::hint::black_box;

use rules_core::entry::{Choice, Draft, Entry};
use rules_core::testing::{Sample, Sampler};
use rules_core::{Dice, Notation, Random};

/// Enters a random move, and at each draft asks all that can be asked and tries what is refused.
/// Returns how many choices were made.
fn enter<P: Entry>(position: &P, cells: &[P::Cell], dice: &mut Dice) -> u32 {
    let mut draft = position.draft();
    let mut made = 0;
    loop {
        let mut count = 0;
        let mut picked = None;
        draft.each_choice(|choice| {
            count += 1;
            if dice.below(count) == 0 {
                picked = Some(choice);
            }
        });
        black_box((draft.pieces().count(), draft.dice().count(), draft.cube(), draft.moving()));
        let cell = cells[dice.below(cells.len() as u32) as usize];
        let from = if let Some(Choice::Step { from, .. }) = picked { from } else { cell };
        for stray in [Choice::step(from, cell), Choice::Place(cell), Choice::PASS, Choice::STOP] {
            black_box(draft.clone().choose(stray).is_ok());
        }
        let Some(choice) = picked else { return made };
        draft.choose(choice).unwrap();
        made += 1;
    }
}

fn check<P: Entry + Notation + Sample>() {
    let cells = |position: &P| position.layout(false).cells.iter().map(|at| at.0).collect();
    let positions = Sampler::<P>::new().positions(1).take(500);
    let boards: Vec<(Vec<P::Cell>, P)> = positions.map(|at| (cells(&at), at)).collect();
    let mut dice = Dice::new(1);
    let mut made = 0;
    let allocated = allocation_counter::measure(|| {
        made = boards.iter().map(|(cells, position)| enter(position, cells, &mut dice)).sum();
    });
    assert_eq!(allocated.count_total, 0, "{}", P::NAME);
    assert!(made > 200, "{}: {made}", P::NAME);
}

#[test]
fn drafts_do_not_allocate() {
    check::<chess_rules::Position>();
    check::<chess_rules::variant::Position>();
    check::<backgammon_rules::Position>();
    check::<checkers_rules::Position>();
    check::<halma_rules::Position>();
    check::<ludo_rules::Position>();
    check::<tictactoe_rules::Position>();
}

#[test]
fn the_counter_sees_a_list_of_choices() {
    let draft = chess_rules::Position::default().draft();
    assert!(allocation_counter::measure(|| drop(black_box(draft.choices()))).count_total > 0);
}
