//! A file's cells, whichever format it had.

use serde::Serialize;

use crate::formulas::{unescaped, unescaped_inside};

/// A header is looked for among so many lines that have something on them.
pub const HEADER_LINES: usize = 30;

#[derive(Default)]
pub struct Table {
    /// A workbook's sheet has one.
    pub name: Option<String>,
    pub separator: Option<u8>,
    /// Those that are not empty.
    pub lines: Vec<Line>,
}

#[derive(Default)]
pub struct Line {
    pub number: usize,
    /// Those that are not blank, in the order of their places.
    pub cells: Vec<Cell>,
    /// Whether it is a line of text without a separator.
    pub undivided: bool,
    /// Whether a quote in it is not closed where its cell ends.
    pub misquoted: bool,
}

pub struct Cell {
    pub place: usize,
    pub text: String,
    pub kind: Kind,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Kind {
    Typed,
    /// A workbook's number, whose point is a decimal point.
    Number,
    /// Why it has no value.
    Unreadable(&'static str),
}

/// Why no row of a file can be used.
#[derive(Debug, Serialize)]
pub struct Refusal {
    code: &'static str,
    details: Vec<String>,
}

impl Refusal {
    const MOST_DETAILS: usize = 25;

    pub fn invalid(details: impl IntoIterator<Item = String>) -> Self {
        Self { code: "invalid_arguments", details: details.into_iter().take(Self::MOST_DETAILS).collect() }
    }

    pub fn too_large(why: &str) -> Self {
        Self { code: "too_large", details: vec![format!("{why} Split it.")] }
    }
}

impl Line {
    pub fn cell(&self, place: usize) -> Option<&Cell> {
        self.cells.get(self.cells.binary_search_by_key(&place, |cell| cell.place).ok()?)
    }
}

impl Cell {
    pub fn new(place: usize, text: &str, kind: Kind) -> Self {
        Self { place, text: unescaped_inside(text).into_owned(), kind }
    }

    /// What it says, without the spaces round it.
    pub fn content(&self) -> &str {
        unescaped(self.text.trim())
    }
}

/// Full-width letters and digits as ASCII, and any space as a plain one.
pub fn narrowed(text: &str) -> String {
    let narrow = |c: char| match c {
        '\u{ff01}'..='\u{ff5e}' => char::from_u32(u32::from(c) - 0xfee0).unwrap_or(c),
        '\u{2212}' => '-',
        '\u{2019}' => '\'',
        _ if c.is_whitespace() => ' ',
        _ => c,
    };
    text.chars().map(narrow).collect()
}
