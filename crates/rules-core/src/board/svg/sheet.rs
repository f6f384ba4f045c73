//! The part of a picture that knows cells only by their names, and so is compiled once for all games.

use alloc::format;
use alloc::string::{String, ToString};
use alloc::vec::Vec;
use core::fmt::Display;

use super::{Canvas, Paint, PlacedPiece};
use crate::board::diagram::Mark;
use crate::entry::{Area, Token};

const ROUTE: Paint<'static> =
    Paint::fill("#16b8a6").with_stroke("#08453e", 1.0).with_opacity(0.85).with_class("route");
const TARGET: Paint<'static> =
    Paint::fill("#16b8a6").with_stroke("#fff", 1.5).with_opacity(0.9).with_class("target");
const ARROW: Paint<'static> =
    Paint::fill("#f07c1a").with_stroke("#5c2c04", 1.0).with_opacity(0.85).with_class("arrow");

#[derive(Clone, Debug)]
struct Cell {
    name: String,
    area: Area,
    mark: Option<Mark>,
    is_target: bool,
}

/// Its callbacks are given each cell's number, in the order in which the cells were added.
#[derive(Clone, Debug)]
pub(super) struct Sheet {
    pub(super) canvas: Canvas,
    cells: Vec<Cell>,
    pieces: Vec<(String, Token)>,
}

impl Sheet {
    pub(super) const fn new(canvas: Canvas, pieces: Vec<(String, Token)>) -> Self {
        Self { canvas, cells: Vec::new(), pieces }
    }

    pub(super) fn add_cell(
        &mut self,
        name: &dyn Display,
        area: Area,
        mark: Option<Mark>,
        is_target: bool,
    ) {
        self.cells.push(Cell { name: name.to_string(), area, mark, is_target });
    }

    pub(super) fn draw_highlights(&mut self, draw: &mut dyn FnMut(&mut Canvas, Area, Paint<'_>)) {
        for cell in &self.cells {
            if let Some(mark) = cell.mark {
                draw(&mut self.canvas, cell.area, Paint::highlight(mark));
            }
        }
    }

    pub(super) fn draw_pieces(&mut self, draw: &mut dyn FnMut(&mut Canvas, PlacedPiece<usize>)) {
        for (cell, Cell { name, area, .. }) in self.cells.iter().enumerate() {
            let here = self.pieces.iter().filter(|piece| piece.0 == *name);
            let count = u8::try_from(here.clone().count()).unwrap_or(u8::MAX);
            for (index, &(_, token)) in (0..count).zip(here) {
                let class = format!("piece player-{} {}", token.player.index(), token.kind);
                self.canvas.group_with(&[("class", &class), ("data-on", name)], |canvas| {
                    draw(canvas, PlacedPiece { token, cell, area: *area, index, count });
                });
            }
        }
    }

    pub(super) fn draw_step(&mut self, from: &dyn Display, to: &dyn Display) {
        self.join(from, to, 0.1, ROUTE);
    }

    pub(super) fn draw_arrow(&mut self, from: &dyn Display, to: &dyn Display) {
        self.join(from, to, 0.18, ARROW);
    }

    pub(super) fn draw_targets(&mut self) {
        for cell in self.cells.iter().filter(|cell| cell.is_target) {
            self.canvas.circle(cell.area.center(), 0.15 * breadth(cell.area), TARGET);
        }
    }

    pub(super) fn finish(mut self) -> String {
        for cell in &self.cells {
            self.canvas.click_area(cell.area, &cell.name);
        }
        self.canvas.finish()
    }

    /// `width` is a share of the breadth of a cell.
    fn join(&mut self, from: &dyn Display, to: &dyn Display, width: f32, paint: Paint<'_>) {
        if let (Some(from), Some(to)) = (self.area(from), self.area(to)) {
            self.canvas.arrow(from.center(), to.center(), width * breadth(to), paint);
        }
    }

    fn area(&self, name: &dyn Display) -> Option<Area> {
        let name = name.to_string();
        self.cells.iter().find(|cell| cell.name == name).map(|cell| cell.area)
    }
}

fn breadth(area: Area) -> f32 {
    area.width.min(area.height)
}
