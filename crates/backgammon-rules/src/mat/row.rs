//! Cutting a line of a game into its entries, and measuring where each stands.

use alloc::string::String;
use alloc::vec::Vec;

use rules_core::support::excerpt;

use super::Fault;
use super::item::{Kind, opaque_length, read_kind, starts_entry};
use super::line::split_row_number;

pub(super) const TAB: usize = 8;

/// The column after a row's number, in the usual layout.
pub(super) const USUAL_MARGIN: usize = 4;

/// One entry as it is written.
#[derive(Debug)]
pub(super) struct Item {
    pub(super) kind: Kind,
    /// Its start, for messages.
    pub(super) text: String,
    pub(super) column: usize,
    /// The width of the white space before it.
    pub(super) gap: usize,
}

/// The entries that stand side by side.
#[derive(Debug)]
pub(super) struct Row {
    pub(super) line: u64,
    /// The column after its number, if it has one.
    pub(super) margin: Option<usize>,
    /// Whether a tab comes before its first entry.
    pub(super) is_tabbed: bool,
    pub(super) items: Vec<Item>,
}

/// The column after `text`, which starts at `column`.
fn column_after(column: usize, text: &str) -> usize {
    text.chars().fold(column, |column, letter| match letter {
        '\t' => column / TAB * TAB + TAB,
        _ => column + 1,
    })
}

/// What follows the number of a row that is joined to the one before, as Backgammon Galaxy joins
/// its last. A repeat count such as `( 2)` is no such number.
fn after_joined_number<'a>(before: &str, text: &'a str) -> Option<&'a str> {
    let (digits, rest) = split_row_number(text)?;
    let has_parenthesis = text[digits.len()..].starts_with(')');
    if has_parenthesis && !before.ends_with('(') { Some(rest) } else { None }
}

/// The entry at the start of `text`.
fn first_entry(text: &str) -> &str {
    let mut end = opaque_length(text);
    loop {
        let Some(word_length) = text[end..].find(char::is_whitespace) else { return text };
        let (entry, rest) = text.split_at(end + word_length);
        let rest = rest.trim_start();
        if rest.is_empty() || starts_entry(rest) || after_joined_number(entry, rest).is_some() {
            return entry;
        }
        end = text.len() - rest.len();
    }
}

/// The rows on a line of a game: one, unless a line break is missing.
pub(super) fn rows(text: &str, line: u64) -> Result<Vec<Row>, Fault> {
    let mut rest = split_row_number(text).map_or(text, |(_, rest)| rest);
    let number = &text[..text.len() - rest.len()];
    let mut column = column_after(0, number);
    let margin = if number.is_empty() { None } else { Some(column) };
    let mut row = Row { line, margin, is_tabbed: number.contains('\t'), items: Vec::new() };
    let mut rows = Vec::new();
    while !rest.trim_start().is_empty() {
        let (space, entries) = rest.split_at(rest.len() - rest.trim_start().len());
        if let Some(after_number) = after_joined_number("", entries) {
            rows.push(row);
            column = margin.unwrap_or(USUAL_MARGIN);
            row = Row { line, margin: Some(column), is_tabbed: false, items: Vec::new() };
            rest = after_number;
            continue;
        }
        let entry = first_entry(entries);
        let kind = read_kind(entry)?;
        if row.items.len() >= 2 && kind.is_turn() {
            return Err(Fault::TooManyColumns);
        }
        row.is_tabbed |= row.items.is_empty() && space.contains('\t');
        let start = column_after(column, space);
        row.items.push(Item { kind, text: excerpt(entry), column: start, gap: start - column });
        column = column_after(start, entry);
        rest = &entries[entry.len()..];
    }
    rows.push(row);
    rows.retain(|row| !row.items.is_empty());
    Ok(rows)
}
