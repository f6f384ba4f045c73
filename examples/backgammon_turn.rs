//! A backgammon turn entered one checker at a time, as a board on a screen would do it.

use backgammon_rules::prelude::*;

fn show_choices(turn: &MoveBuilder) {
    println!("dice left: {:?}", turn.dice_left());
    for from in turn.sources() {
        let targets: Vec<String> = turn.targets(from).iter().map(Point::to_string).collect();
        println!("  {from} can go to {}", targets.join(" or "));
    }
}

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let mut game = Game::new(Position::default());
    game.record_roll(game.position().parse_move("61")?)?;

    let mut turn = MoveBuilder::new(game.position());
    show_choices(&turn);
    if let Err(why) = turn.step("13".parse()?, "12".parse()?) {
        println!("13/12 is refused: {why}");
    }
    turn.step("24".parse()?, "18".parse()?)?;
    println!("24/18, and on second thoughts back again");
    turn.undo();

    turn.step("13".parse()?, "7".parse()?)?;
    show_choices(&turn);
    if let Err(why) = turn.finish() {
        println!("the turn is not over: {why}");
    }
    turn.step("8".parse()?, "7".parse()?)?;

    let before = *game.position();
    let play = turn.finish()?;
    game.play(play)?;
    println!("played {}", before.move_text(play));
    println!("{}", game.position().diagram(&View::default().with_last_move(&before, play)));
    Ok(())
}
