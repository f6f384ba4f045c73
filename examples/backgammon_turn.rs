//! A backgammon turn entered one checker at a time, as a board on a screen would do it.

use backgammon_rules::prelude::*;

fn show_choices(turn: &MoveEntry<Position>) {
    let draft = turn.draft();
    let dice_left: Vec<u8> = draft.dice().filter(|die| !die.used).map(|die| die.pips).collect();
    println!("dice left: {dice_left:?}");
    for from in draft.sources() {
        let targets: Vec<String> = draft.targets(from).iter().map(ToString::to_string).collect();
        println!("  {from} can go to {}", targets.join(" or "));
    }
}

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let mut game = Game::new(Position::default());
    game.record_roll(game.position().parse_move("61")?)?;

    let mut turn = MoveEntry::new(game.position());
    show_choices(&turn);
    if let Err(why) = turn.choose(Position::parse_choice("X13-X12")?) {
        println!("13/12 is refused: {why}");
    }
    turn.choose(Position::parse_choice("X24-X18")?)?;
    println!("24/18, and on second thoughts back again");
    turn.undo();

    turn.choose(Position::parse_choice("X13-X7")?)?;
    show_choices(&turn);
    if let Err(why) = turn.choose(Choice::STOP) {
        println!("the turn is not over: {why}");
    }
    let play = turn.choose(Position::parse_choice("X8-X7")?)?.ok_or("a die is left")?;

    let before = *game.position();
    game.play(play)?;
    println!("played {}", before.move_text(play));
    println!("{}", game.position().diagram(&View::default().with_last_move(&before, play)));
    Ok(())
}
