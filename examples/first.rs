//! A first program: play a few moves, see one refused, and draw the board.

use chess_rules::prelude::*;

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let mut game = Game::new(Position::default());
    for text in ["e4", "e5", "Qh5", "f6", "Nc6", "Bc4", "Nf6", "Qxf7"] {
        match game.position().parse_move(text) {
            Ok(mv) => game.play(mv)?,
            Err(why) => println!("{text} is refused: {why}"),
        }
    }
    println!("{}", game.history().join(" "));
    println!("{}", game.position().diagram(&View::default()));
    println!("{}", game.outcome().ok_or("the game should be over")?);
    Ok(())
}
