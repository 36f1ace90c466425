//! CSV and TSV.

use std::sync::LazyLock;

use csv::{ReaderBuilder, StringRecord};
use regex::Regex;

use super::table::{Cell, HEADER_LINES, Kind, Line, Refusal, Table};

const SEPARATORS: [u8; 4] = *b",;\t|";
/// The header is within so many bytes.
const START: usize = 100_000;
/// These bound the memory that a file takes, whatever its shape.
const MOST_CELLS: usize = 1_000_000;
const MOST_SEPARATORS: usize = 5_000_000;
const NOT_TEXT: &str = "file is neither UTF-8 text nor an XLSX workbook. In the spreadsheet, use Save As and choose \
                        \"CSV UTF-8\" or \"Excel Workbook (.xlsx)\", without a password.";

static QUOTINGS: LazyLock<Result<Vec<Quoting>, regex::Error>> =
    LazyLock::new(|| SEPARATORS.into_iter().map(Quoting::new).collect());

/// Up to `most` lines, under the separator that gives the start of the file its best `score`.
pub fn read<S: Ord>(bytes: &[u8], most: usize, score: impl Fn(&Table) -> S) -> Result<Table, Refusal> {
    let text = str::from_utf8(bytes).ok().filter(|text| !text.contains('\0'));
    let text = text.ok_or_else(|| Refusal::invalid([NOT_TEXT.to_owned()]))?.trim_start_matches('\u{feff}');
    let start = (0..=START).rev().find_map(|end| text.get(..end.min(text.len()))).unwrap_or_default();
    let rate = |quoting: &&Quoting| split(start, quoting, HEADER_LINES).ok().map(|table| score(&table));
    // The last of equals wins.
    let best = QUOTINGS.as_ref().map_err(unreadable)?.iter().rev().max_by_key(rate);
    best.map_or_else(|| Ok(Table::default()), |quoting| split(text, quoting, most))
}

fn split(text: &str, quoting: &Quoting, most: usize) -> Result<Table, Refusal> {
    let separator = quoting.separator;
    let too_many = || Refusal::too_large(&format!("A file holds {MOST_CELLS} cells at most, and this has more."));
    if text.bytes().filter(|byte| *byte == separator).count() > MOST_SEPARATORS {
        return Err(too_many());
    }
    // A quote opens a cell only as its first character, and people type a space after a comma.
    let padded = text.contains(&format!("{} \"", char::from(separator)));
    let text = if padded { quoting.opening.replace_all(text, "$1$2") } else { text.into() };
    let mut reader =
        ReaderBuilder::new().delimiter(separator).has_headers(false).flexible(true).from_reader(text.as_bytes());
    let mut table = Table { separator: Some(separator), ..Table::default() };
    let (mut record, mut counter, mut start, mut count) = (StringRecord::new(), LineCounter::default(), 0, 0);
    while table.lines.len() < most && reader.read_record(&mut record).map_err(unreadable)? {
        let end = usize::try_from(reader.position().byte()).map_err(unreadable)?;
        let source = text.get(start..end).unwrap_or_default().trim_start_matches(['\r', '\n']);
        let number = counter.line_at(&text, end - source.len());
        start = end;
        let filled = record.iter().enumerate().filter(|(_, text)| !text.trim().is_empty()).take(MOST_CELLS + 1);
        let cells: Vec<Cell> = filled.map(|(place, text)| Cell::new(place, text, Kind::Typed)).collect();
        count += cells.len();
        if count > MOST_CELLS {
            return Err(too_many());
        }
        if !cells.is_empty() {
            let misquoted = source.contains('"') && !quoting.record.is_match(source);
            table.lines.push(Line { number, cells, undivided: record.len() == 1, misquoted });
        }
    }
    Ok(table)
}

fn unreadable(error: impl std::error::Error) -> Refusal {
    Refusal::invalid([format!("file cannot be read as CSV: {error}.")])
}

/// The `csv` crate never fails on a quote: one that is left open takes in the lines below it.
struct Quoting {
    separator: u8,
    opening: Regex,
    record: Regex,
}

impl Quoting {
    fn new(byte: u8) -> Result<Self, regex::Error> {
        let separator = format!(r"\x{byte:02x}");
        let quoted = r#""(?:[^"]|"")*""#;
        let cell = format!(r#"(?:{quoted} *|[^"{separator}][^{separator}]*|)"#);
        Ok(Self {
            separator: byte,
            opening: Regex::new(&format!(r"(\A|[\r\n{separator}]) *({quoted})"))?,
            record: Regex::new(&format!(r"\A{cell}(?:{separator}{cell})*[\r\n]*\z"))?,
        })
    }
}

/// Lines as an editor numbers them, whichever way they end.
#[derive(Default)]
struct LineCounter {
    offset: usize,
    ends: usize,
}

impl LineCounter {
    fn line_at(&mut self, text: &str, offset: usize) -> usize {
        let passed = text.get(self.offset..offset).unwrap_or_default();
        self.ends += passed.matches(['\r', '\n']).count() - passed.matches("\r\n").count();
        self.offset = offset;
        self.ends + 1
    }
}
