//! The canvas, and how text and numbers are written on it.

use alloc::format;
use alloc::string::String;
use core::fmt::{self, Display, Write};

use super::Paint;
use crate::entry::Area;

/// Writes any text as the text of an element or attribute, never as markup.
pub(super) struct Escaped<'a>(pub(super) &'a str);

impl Display for Escaped<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.chars().try_for_each(|letter| match letter {
            '&' => f.write_str("&amp;"),
            '<' => f.write_str("&lt;"),
            '>' => f.write_str("&gt;"),
            '"' => f.write_str("&quot;"),
            '\0'..='\x1f' | '\u{fffe}' | '\u{ffff}' => f.write_char(' '),
            _ => f.write_char(letter),
        })
    }
}

/// A length, to two decimals at most.
pub(super) struct Length(pub(super) f32);

impl Display for Length {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(format!("{:.2}", self.0).trim_end_matches('0').trim_end_matches('.'))
    }
}

fn attribute_text(attributes: &[(&str, &str)]) -> String {
    attributes.iter().map(|(name, value)| format!(r#" {name}="{}""#, Escaped(value))).collect()
}

/// An SVG document being drawn. Points are `(x, y)`, with y growing downwards.
///
/// ```
/// use rules_core::svg::{Canvas, Paint};
///
/// let mut canvas = Canvas::new((40.0, 40.0), "Ann <3 draughts");
/// canvas.circle((20.0, 20.0), 15.0, Paint::fill("red").with_stroke("black", 2.0));
/// assert!(canvas.finish().contains("<title>Ann &lt;3 draughts</title>"));
/// ```
#[derive(Clone, Debug)]
pub struct Canvas(String);

impl Canvas {
    /// An empty picture of this width and height. Screen readers speak its `title`.
    pub fn new(size: (f32, f32), title: &str) -> Self {
        Self::with_attributes(size, title, &[])
    }

    pub(super) fn with_attributes(size: (f32, f32), title: &str, more: &[(&str, &str)]) -> Self {
        let more = attribute_text(more);
        let width = Length(size.0);
        let height = Length(size.1);
        let title = Escaped(title);
        Self(format!(
            "<svg xmlns=\"http://www.w3.org/2000/svg\" viewBox=\"0 0 {width} {height}\" \
             width=\"{width}\" height=\"{height}\" role=\"img\" stroke-linejoin=\"round\" \
             stroke-linecap=\"round\" font-family=\"sans-serif\" text-anchor=\"middle\"{more}>\n\
             <title>{title}</title>\n"
        ))
    }

    pub(super) fn describe(&mut self, description: &str) {
        self.0 += &format!("<desc>{}</desc>\n", Escaped(description));
    }

    /// An unpainted rectangle that takes the clicks on a cell.
    pub(super) fn click_area(&mut self, area: Area, cell: &str) {
        let [x, y, w, h] = [area.x, area.y, area.width, area.height].map(Length);
        let place = format!(r#"x="{x}" y="{y}" width="{w}" height="{h}""#);
        let hooks = format!(r#"data-cell="{}" pointer-events="all""#, Escaped(cell));
        self.shape(format_args!("rect {hooks} {place}"), Paint::fill("none").with_class("cell"));
    }

    /// Puts what `draw` draws in a group with this class name, at an opacity from 0 to 1.
    ///
    /// ```
    /// use rules_core::svg::{Canvas, Paint};
    ///
    /// let mut canvas = Canvas::new((40.0, 40.0), "A ghost");
    /// canvas.group("ghost", 0.5, |canvas| canvas.circle((20.0, 20.0), 9.0, Paint::fill("red")));
    /// assert!(canvas.finish().contains(r#"<g class="ghost" opacity="0.5">"#));
    /// ```
    pub fn group(&mut self, class: &str, opacity: f32, draw: impl FnOnce(&mut Self)) {
        let opacity = format!("{}", Length(opacity));
        self.group_with(&[("class", class), ("opacity", &opacity)], draw);
    }

    pub(super) fn group_with(&mut self, attributes: &[(&str, &str)], draw: impl FnOnce(&mut Self)) {
        self.0 += &format!("<g{}>\n", attribute_text(attributes));
        draw(self);
        self.0 += "</g>\n";
    }

    fn shape(&mut self, opening: fmt::Arguments<'_>, paint: Paint<'_>) {
        self.0 += &format!("<{opening} {}/>\n", paint.attributes());
    }

    /// A rectangle from its top left `corner`, with corners rounded by `radius`.
    pub fn rect(&mut self, corner: (f32, f32), size: (f32, f32), radius: f32, paint: Paint<'_>) {
        let [x, y, w, h, r] = [corner.0, corner.1, size.0, size.1, radius].map(Length);
        self.shape(
            format_args!(r#"rect x="{x}" y="{y}" width="{w}" height="{h}" rx="{r}""#),
            paint,
        );
    }

    /// A circle.
    pub fn circle(&mut self, center: (f32, f32), radius: f32, paint: Paint<'_>) {
        let [x, y, r] = [center.0, center.1, radius].map(Length);
        self.shape(format_args!(r#"circle cx="{x}" cy="{y}" r="{r}""#), paint);
    }

    /// A closed shape through `points`.
    pub fn polygon(&mut self, points: &[(f32, f32)], paint: Paint<'_>) {
        self.through("polygon", points, paint);
    }

    /// An open line through `points`.
    pub fn line(&mut self, points: &[(f32, f32)], paint: Paint<'_>) {
        self.through("polyline", points, paint);
    }

    fn through(&mut self, element: &str, points: &[(f32, f32)], paint: Paint<'_>) {
        let list: String =
            points.iter().map(|&(x, y)| format!("{},{} ", Length(x), Length(y))).collect();
        self.shape(format_args!(r#"{element} points="{}""#, list.trim_end()), paint);
    }

    /// SVG path `data`, enlarged by `scale` and with its origin moved to `origin`.
    pub fn path(&mut self, data: &str, origin: (f32, f32), scale: f32, paint: Paint<'_>) {
        let data = Escaped(data);
        let [x, y, scale] = [origin.0, origin.1, scale].map(Length);
        let opening = format!(r#"path d="{data}" transform="translate({x} {y}) scale({scale})""#);
        self.shape(format_args!("{opening}"), paint);
    }

    /// A label, centred on a point, in the viewer's sans-serif font.
    pub fn text(&mut self, text: &str, center: (f32, f32), size: f32, paint: Paint<'_>) {
        // Not every renderer knows `dominant-baseline`, so the baseline is placed by hand.
        let [x, y, size] = [center.0, center.1 + size * 0.35, size].map(Length);
        let paint = paint.attributes();
        let text = Escaped(text);
        self.0 +=
            &format!("<text x=\"{x}\" y=\"{y}\" font-size=\"{size}\" {paint}>{text}</text>\n");
    }

    /// A die showing 1 to 6 `pips`, and blank for any other number.
    pub fn die(
        &mut self,
        pips: u8,
        center: (f32, f32),
        size: f32,
        face: Paint<'_>,
        pip: Paint<'_>,
    ) {
        // One bit for each place of a 3 × 3 grid, in reading order.
        const FACES: [u16; 7] = [0, 0o020, 0o104, 0o124, 0o505, 0o525, 0o555];
        let (x, y) = center;
        self.rect((x - size / 2.0, y - size / 2.0), (size, size), size * 0.18, face);
        let places = FACES.get(usize::from(pips)).copied().unwrap_or(0);
        for place in (0..9_u8).filter(|place| (places >> place) & 1 == 1) {
            let [across, down] = [place % 3, place / 3].map(|n| (f32::from(n) - 1.0) * size * 0.26);
            self.circle((x + across, y + down), size * 0.09, pip);
        }
    }

    /// The finished document.
    pub fn finish(self) -> String {
        self.0 + "</svg>\n"
    }
}
