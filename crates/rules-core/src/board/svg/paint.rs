//! How a shape is filled, outlined and named.

use alloc::format;
use alloc::string::String;

use super::canvas::{Escaped, Length};
use crate::board::diagram::Mark;

/// The fill and outline of a shape. Colours are written as in CSS.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Paint<'a> {
    fill: &'a str,
    stroke: Option<(&'a str, f32)>,
    opacity: f32,
    class: Option<&'a str>,
}

impl<'a> Paint<'a> {
    /// A fill without an outline.
    pub const fn fill(color: &'a str) -> Self {
        Self { fill: color, stroke: None, opacity: 1.0, class: None }
    }

    /// An outline without a fill.
    pub const fn stroke(color: &'a str, width: f32) -> Self {
        Self::fill("none").with_stroke(color, width)
    }

    /// The see-through fill that every game lays on a highlighted cell.
    pub(crate) const fn highlight(mark: Mark) -> Self {
        match mark {
            Mark::LastMove => Self::fill("#ffd400").with_opacity(0.55).with_class("last-move"),
            Mark::Chosen => Self::fill("#16b8a6").with_opacity(0.6).with_class("chosen"),
        }
    }

    /// This paint with an outline.
    #[must_use]
    pub const fn with_stroke(mut self, color: &'a str, width: f32) -> Self {
        self.stroke = Some((color, width));
        self
    }

    /// This paint at an opacity from 0 to 1.
    #[must_use]
    pub const fn with_opacity(mut self, opacity: f32) -> Self {
        self.opacity = opacity;
        self
    }

    /// This paint with a class name, by which a style sheet can change it.
    ///
    /// ```
    /// use rules_core::svg::{Canvas, Paint};
    ///
    /// let mut canvas = Canvas::new((40.0, 40.0), "A hole");
    /// canvas.circle((20.0, 20.0), 9.0, Paint::fill("tan").with_class("light"));
    /// assert!(canvas.finish().contains(r#"fill="tan" class="light""#));
    /// ```
    #[must_use]
    pub const fn with_class(mut self, class: &'a str) -> Self {
        self.class = Some(class);
        self
    }

    pub(super) fn attributes(self) -> String {
        let mut text = format!(r#"fill="{}""#, Escaped(self.fill));
        if let Some((color, width)) = self.stroke {
            text += &format!(r#" stroke="{}" stroke-width="{}""#, Escaped(color), Length(width));
        }
        if self.opacity < 1.0 {
            text += &format!(r#" opacity="{}""#, Length(self.opacity));
        }
        if let Some(class) = self.class {
            text += &format!(r#" class="{}""#, Escaped(class));
        }
        text
    }
}
