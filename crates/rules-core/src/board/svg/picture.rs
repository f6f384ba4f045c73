//! What the pictures of all games have in common.

use alloc::format;
use alloc::string::{String, ToString};
use alloc::vec::Vec;
use core::fmt::Display;

use super::sheet::Sheet;
use super::{Canvas, Paint};
use crate::board::diagram::Mark;
use crate::entry::{Area, Choice, Cube, Die, Draft, Entry, Token, named_pieces, search};
use crate::{Notation, Player, View};

/// A piece that [`Picture::draw_pieces`] asks a game to draw.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct PlacedPiece<C> {
    /// The piece.
    pub token: Token,
    /// Its cell.
    pub cell: C,
    /// Where that cell is.
    pub area: Area,
    /// Which of the cell's pieces it is, from 0.
    pub index: u8,
    /// How many pieces the cell has.
    pub count: u8,
}

/// For a game's own [`Svg`](super::Svg): a picture in which the game draws only its empty board and
/// the shape of a piece.
///
/// It adds the title, the [classes](super) for a page, the highlights, the draft and the arrows.
///
/// ```
/// use rules_core::svg::{Paint, Picture};
/// use tictactoe_rules::prelude::*;
///
/// let position: Position = "X../.../...".parse()?;
/// let view = View::default().with_draft([Choice::Place("b2".parse()?)]);
///
/// let mut picture = Picture::new(&position, &view, "Dots");
/// picture.draw_cells(|canvas, _, area| canvas.fill(area, 0.0, Paint::stroke("black", 1.0)));
/// picture.draw_highlights(|canvas, area, paint| canvas.fill(area, 0.0, paint));
/// picture.draw_pieces(|canvas, piece| {
///     let color = ["red", "blue"][piece.token.player.index()];
///     canvas.circle(piece.area.center(), 30.0, Paint::fill(color));
/// });
///
/// let svg = picture.finish();
/// assert!(svg.contains("<title>Dots: O to move</title>"));
/// assert!(svg.contains(r#"<g class="piece player-1 nought" data-on="b2">"#));
/// assert_eq!(svg.matches("data-cell=").count(), 9);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
pub struct Picture<'a, P: Entry> {
    sheet: Sheet,
    view: &'a View<P::Cell>,
    cells: Vec<(P::Cell, Area)>,
    draft: P::Draft,
    /// The choices of the view that `draft` took.
    made: &'a [Choice<P::Cell>],
}

impl<'a, P: Entry + Notation> Picture<'a, P> {
    /// An empty picture of `position`. The title begins with `name`, which is the game's.
    pub fn new(position: &P, view: &'a View<P::Cell>, name: &str) -> Self {
        let mut draft = position.draft();
        let taken = view.draft.iter().take_while(|&&choice| draft.choose(choice).is_ok()).count();
        let layout = position.layout(view.flipped);
        let pieces = named_pieces(&draft);
        let players = player_names(position.player_count(), &|player| position.player_name(player));
        let mut canvas = board_canvas(layout.size, P::NAME, position, name, &status(position));
        canvas.describe(&describe(&players, &pieces, draft.dice().collect(), draft.cube()));

        let mut sheet = Sheet::new(canvas, pieces);
        let in_hand = draft.moving().or(view.selected);
        let targets = in_hand.map(|from| targets(&draft, from)).unwrap_or_default();
        for &(cell, area) in &layout.cells {
            let mark = if in_hand == Some(cell) { Some(Mark::Chosen) } else { view.mark(cell) };
            sheet.add_cell(&cell, area, mark, targets.contains(&cell));
        }
        Self { sheet, view, cells: layout.cells, draft, made: &view.draft[..taken] }
    }

    /// The canvas, for whatever is neither a cell nor a piece.
    pub const fn canvas(&mut self) -> &mut Canvas {
        &mut self.sheet.canvas
    }

    /// The position with the view's choices made.
    pub const fn draft(&self) -> &P::Draft {
        &self.draft
    }

    /// Calls `draw` for each cell of the layout.
    pub fn draw_cells(&mut self, mut draw: impl FnMut(&mut Canvas, P::Cell, Area)) {
        for &(cell, area) in &self.cells {
            draw(&mut self.sheet.canvas, cell, area);
        }
    }

    /// Calls `draw` for each highlighted cell, with the paint to use.
    pub fn draw_highlights(&mut self, mut draw: impl FnMut(&mut Canvas, Area, Paint<'_>)) {
        self.sheet.draw_highlights(&mut draw);
    }

    /// Calls `draw` for each piece of the draft, within a group of its own.
    pub fn draw_pieces(&mut self, mut draw: impl FnMut(&mut Canvas, PlacedPiece<P::Cell>)) {
        self.sheet.draw_pieces(&mut |canvas, PlacedPiece { token, cell, area, index, count }| {
            draw(canvas, PlacedPiece { token, cell: self.cells[cell].0, area, index, count });
        });
    }

    /// The finished document, with the draft's route, the targets, the arrows and the cells on top.
    pub fn finish(mut self) -> String {
        for choice in self.made {
            if let Choice::Step { from, to } = choice {
                self.sheet.draw_step(from, to);
            }
        }
        self.sheet.draw_targets();
        for (from, to) in &self.view.arrows {
            self.sheet.draw_arrow(from, to);
        }
        self.sheet.finish()
    }
}

/// Where a step or a drag can take the piece in hand.
fn targets<P: Entry>(draft: &impl Draft<P>, in_hand: P::Cell) -> Vec<P::Cell> {
    let mut targets = search::drag_ends(draft, in_hand);
    for choice in draft.choices() {
        if let Choice::Step { from, to } = choice
            && from == in_hand
        {
            targets.push(to);
        }
    }
    targets
}

fn player_names(count: u8, name: &dyn Fn(Player) -> String) -> Vec<String> {
    Player::all(count).map(name).collect()
}

fn board_canvas(
    size: (f32, f32),
    game: &str,
    position: &dyn Display,
    name: &str,
    status: &str,
) -> Canvas {
    let class = format!("board {game}");
    let text = position.to_string();
    let attributes = [("class", class.as_str()), ("data-position", text.as_str())];
    Canvas::with_attributes(size, &format!("{name}: {status}"), &attributes)
}

/// Who is to act, or how the game ended.
fn status<P: Notation>(position: &P) -> String {
    if let Some(outcome) = position.outcome() {
        return match outcome.winner() {
            Some(winner) => format!("{} wins ({})", position.player_name(winner), outcome.reason()),
            None => format!("game over ({})", outcome.reason()),
        };
    }
    if position.is_opening_roll() {
        return "opening roll".into();
    }
    let turn = position.turn();
    let verb = if turn.is_roll() { "roll" } else { "move" };
    format!("{} to {verb}", position.player_name(turn.player()))
}

/// The pieces, the dice and the cube in words, for a screen reader.
fn describe(
    names: &[String],
    pieces: &[(String, Token)],
    dice: Vec<Die>,
    cube: Option<Cube>,
) -> String {
    let mut sentences = Vec::new();
    for (index, name) in names.iter().enumerate() {
        let own: Vec<_> =
            pieces.iter().filter(|(_, token)| token.player.index() == index).collect();
        let stacks = own.chunk_by(|one, next| one == next).map(|stack| {
            let (cell, token) = stack[0];
            match stack.len() {
                1 => format!("{} on {cell}", token.kind),
                count => format!("{count} × {} on {cell}", token.kind),
            }
        });
        let stacks: Vec<String> = stacks.collect();
        let list = if stacks.is_empty() { "no pieces".into() } else { stacks.join(", ") };
        sentences.push(format!("{name}: {list}."));
    }
    let dice = dice.iter().filter(|die| !die.used);
    let dice: Vec<String> = dice.map(|die| die.pips.to_string()).collect();
    if !dice.is_empty() {
        sentences.push(format!("To play: {}.", dice.join(", ")));
    }
    if let Some(cube) = cube {
        sentences.push(format!("Cube: {}.", cube.value));
        sentences.extend(cube.offered.map(|value| format!("On offer: {value}.")));
    }
    sentences.join(" ")
}
