//! What the pictures of all games have in common.

use alloc::format;
use alloc::string::{String, ToString};
use alloc::vec::Vec;
use core::fmt::Display;

use super::{Canvas, Paint};
use crate::entry::{Area, Choice, Cube, Die, Draft, Entry, Layout, Token, search};
use crate::{Mark, Notation, Player, View};

const ROUTE: Paint<'static> =
    Paint::fill("#16b8a6").with_stroke("#08453e", 1.0).with_opacity(0.85).with_class("route");
const TARGET: Paint<'static> =
    Paint::fill("#16b8a6").with_stroke("#fff", 1.5).with_opacity(0.9).with_class("target");
const ARROW: Paint<'static> =
    Paint::fill("#f07c1a").with_stroke("#5c2c04", 1.0).with_opacity(0.85).with_class("arrow");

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
    canvas: Canvas,
    view: &'a View<P::Cell>,
    layout: Layout<P::Cell>,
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
        let mut canvas = board_canvas(layout.size, P::NAME, position, name, &status(position));
        canvas.describe(&description(&draft));
        Self { canvas, view, layout, draft, made: &view.draft[..taken] }
    }

    /// The canvas, for whatever is neither a cell nor a piece.
    pub const fn canvas(&mut self) -> &mut Canvas {
        &mut self.canvas
    }

    /// The position with the view's choices made.
    pub const fn draft(&self) -> &P::Draft {
        &self.draft
    }

    /// Calls `draw` for each cell of the layout.
    pub fn draw_cells(&mut self, mut draw: impl FnMut(&mut Canvas, P::Cell, Area)) {
        for &(cell, area) in &self.layout.cells {
            draw(&mut self.canvas, cell, area);
        }
    }

    /// Calls `draw` for each highlighted cell, with the paint to use.
    pub fn draw_highlights(&mut self, mut draw: impl FnMut(&mut Canvas, Area, Paint<'_>)) {
        let in_hand = self.in_hand();
        for &(cell, area) in &self.layout.cells {
            let mark =
                if in_hand == Some(cell) { Some(Mark::Chosen) } else { self.view.mark(cell) };
            if let Some(mark) = mark {
                draw(&mut self.canvas, area, Paint::highlight(mark));
            }
        }
    }

    /// Calls `draw` for each piece of the draft, within a group of its own.
    pub fn draw_pieces(&mut self, mut draw: impl FnMut(&mut Canvas, PlacedPiece<P::Cell>)) {
        let pieces: Vec<(P::Cell, Token)> = self.draft.pieces().collect();
        for &(cell, area) in &self.layout.cells {
            let here = pieces.iter().filter(|piece| piece.0 == cell);
            let count = u8::try_from(here.clone().count()).unwrap_or(u8::MAX);
            for (index, &(_, token)) in (0..count).zip(here) {
                piece_group(&mut self.canvas, token, &cell, &mut |canvas| {
                    draw(canvas, PlacedPiece { token, cell, area, index, count });
                });
            }
        }
    }

    /// The finished document, with the draft's route, the targets, the arrows and the cells on top.
    pub fn finish(mut self) -> String {
        for &choice in self.made {
            if let Choice::Step { from, to } = choice {
                self.draw_arrow(from, to, 0.1, ROUTE);
            }
        }
        let targets = self.targets();
        for &(cell, area) in &self.layout.cells {
            if targets.contains(&cell) {
                self.canvas.circle(area.center(), 0.15 * breadth(area), TARGET);
            }
        }
        for &(from, to) in &self.view.arrows {
            self.draw_arrow(from, to, 0.18, ARROW);
        }
        for &(cell, area) in &self.layout.cells {
            self.canvas.click_area(area, &cell.to_string());
        }
        self.canvas.finish()
    }

    fn in_hand(&self) -> Option<P::Cell> {
        self.draft.moving().or(self.view.selected)
    }

    /// Where a step or a drag can take the piece in hand.
    fn targets(&self) -> Vec<P::Cell> {
        let Some(in_hand) = self.in_hand() else { return Vec::new() };
        let mut targets = search::drag_ends(&self.draft, in_hand);
        self.draft.each_choice(|choice| {
            if let Choice::Step { from, to } = choice
                && from == in_hand
            {
                targets.push(to);
            }
        });
        targets
    }

    /// `width` is a share of the breadth of a cell.
    fn draw_arrow(&mut self, from: P::Cell, to: P::Cell, width: f32, paint: Paint<'_>) {
        if let (Some(from), Some(to)) = (self.layout.area(from), self.layout.area(to)) {
            self.canvas.arrow(from.center(), to.center(), width * breadth(to), paint);
        }
    }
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

fn piece_group(
    canvas: &mut Canvas,
    token: Token,
    cell: &dyn Display,
    draw: &mut dyn FnMut(&mut Canvas),
) {
    let class = format!("piece player-{} {}", token.player.index(), token.kind);
    canvas.group_with(&[("class", &class), ("data-on", &cell.to_string())], draw);
}

fn breadth(area: Area) -> f32 {
    area.width.min(area.height)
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
fn description<P: Entry + Notation>(draft: &impl Draft<P>) -> String {
    let position = draft.position();
    let players = Player::all(position.player_count());
    let names: Vec<String> = players.map(|player| position.player_name(player)).collect();
    let pieces: Vec<_> = draft.pieces().map(|(cell, token)| (cell.to_string(), token)).collect();
    let dice: Vec<Die> = draft.dice().collect();
    describe(&names, &pieces, &dice, draft.cube())
}

fn describe(
    names: &[String],
    pieces: &[(String, Token)],
    dice: &[Die],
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
