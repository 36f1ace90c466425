//! An XLSX workbook's cells, which the host has unpacked, as the text that they stand for.

use std::sync::LazyLock;

use regex::{Captures, Regex};
use serde::Deserialize;

use super::dates::day_after_epoch;
use super::table::{Cell, Kind, Line, Table};
use crate::arguments::Decimal;

const ERROR: &str = "holds a spreadsheet error, such as #N/A or #DIV/0!.";
const UNCALCULATED: &str = "holds a formula without its result. Open the file in a spreadsheet, and save it again.";
const ROUNDED: &str = "holds a number of over 15 digits, which the spreadsheet has rounded. Type it in a Text cell.";
const DAMAGED: &str = "holds a number or a date that cannot be read.";
const DAY: f64 = 86_400.0;
/// From 30 December 1899 to 1 January 1904.
const DAYS_TO_1904: u32 = 1462;
/// 31 December 9999.
const LAST_DAY: f64 = 2_958_465.0;

/// Quoted and escaped text, padding, colours and locales, which say nothing of the value.
static DECORATION: LazyLock<Option<Regex>> =
    LazyLock::new(|| Regex::new(r#""[^"]*"|[\\_*].|\[[^hms\]][^\]]*\]|\[magenta\]|general|am/pm|a/p"#).ok());
static ESCAPE: LazyLock<Option<Regex>> = LazyLock::new(|| Regex::new("_x([0-9A-Fa-f]{4})_").ok());

#[derive(Deserialize)]
pub struct Workbook {
    #[serde(rename = "from1904")]
    from_1904: bool,
    /// The number format of each style.
    formats: Vec<String>,
    sheets: Vec<Worksheet>,
}

#[derive(Deserialize)]
struct Worksheet {
    name: String,
    rows: Vec<(usize, Vec<Stored>)>,
}

/// A cell's place, type, value and style. The type "f" is a formula that has no value.
#[derive(Deserialize)]
struct Stored(usize, String, String, usize);

#[derive(Clone, Copy, Default)]
enum Format {
    #[default]
    Plain,
    Percent,
    /// Filled with zeros to this width, as a postcode is.
    Padded(usize),
    Date,
    Time,
}

impl Workbook {
    pub fn tables(self) -> Vec<Table> {
        let formats: Vec<Format> = self.formats.iter().map(|code| Format::of(code)).collect();
        let cell = |Stored(place, kind, value, style)| {
            let (text, kind) = match kind.as_str() {
                "n" => number(&value, formats.get(style).copied().unwrap_or_default(), self.from_1904)
                    .unwrap_or_else(|why| (value, Kind::Unreadable(why))),
                "b" => ((value == "1" || value == "true").to_string(), Kind::Typed),
                "e" => (value, Kind::Unreadable(ERROR)),
                "f" => ("=".into(), Kind::Unreadable(UNCALCULATED)),
                _ => (decoded(value), Kind::Typed),
            };
            (!text.trim().is_empty()).then(|| Cell::new(place, &text, kind))
        };
        let line = |(number, stored): (usize, Vec<Stored>)| {
            let mut cells: Vec<Cell> = stored.into_iter().filter_map(cell).collect();
            cells.sort_by_key(|cell| cell.place);
            (!cells.is_empty()).then_some(Line { number, cells, ..Line::default() })
        };
        let table = |Worksheet { name, rows }| Table {
            name: Some(name),
            separator: None,
            lines: rows.into_iter().filter_map(line).collect(),
        };
        self.sheets.into_iter().map(table).collect()
    }
}

impl Format {
    fn of(code: &str) -> Self {
        let code = code.to_lowercase();
        let bare = DECORATION.as_ref().map(|decoration| decoration.replace_all(&code, "")).unwrap_or_default();
        match bare.split(';').next().unwrap_or_default() {
            code if code.contains(['d', 'y']) || code.contains("mmm") => Self::Date,
            code if code.contains(['h', 's']) => Self::Time,
            code if code.contains('%') => Self::Percent,
            code if (2..=30).contains(&code.len()) && code.bytes().all(|byte| byte == b'0') => Self::Padded(code.len()),
            _ => Self::Plain,
        }
    }
}

fn number(stored: &str, format: Format, from_1904: bool) -> Result<(String, Kind), &'static str> {
    let value = stored.trim().parse::<f64>().ok().filter(|value| value.is_finite()).ok_or(DAMAGED)?;
    let whole = stored.bytes().all(|byte| byte.is_ascii_digit());
    Ok(match format {
        Format::Date => (moment(value, from_1904).ok_or(DAMAGED)?, Kind::Typed),
        Format::Time if (0.0..LAST_DAY).contains(&value) => (clock((value * DAY).round() as u64), Kind::Typed),
        Format::Time => return Err(DAMAGED),
        Format::Percent => (format!("{}%", shown(value * 100.0)?), Kind::Typed),
        Format::Padded(width) if whole => (format!("{stored:0>width$}"), Kind::Number),
        _ if whole => (stored.to_owned(), Kind::Number),
        _ => (shown(value)?, Kind::Number),
    })
}

/// A spreadsheet shows 15 digits. The rest is the float's noise, as in 0.30000000000000004.
fn shown(value: f64) -> Result<String, &'static str> {
    if value.abs() >= 1e15 {
        return Err(ROUNDED);
    }
    let text = Decimal::parse(&format!("{value:.14e}")).map_err(|_| DAMAGED)?.text();
    Ok(if text.contains('.') { text.trim_end_matches('0').trim_end_matches('.').to_owned() } else { text })
}

fn moment(serial: f64, from_1904: bool) -> Option<String> {
    let seconds = (0.0..=LAST_DAY).contains(&serial).then(|| (serial * DAY).round() as u64)?;
    let (days, time) = (u32::try_from(seconds / 86_400).ok()?, seconds % 86_400);
    // Spreadsheets count a 29 February 1900.
    let date = match days {
        _ if from_1904 => day_after_epoch(days + DAYS_TO_1904),
        0 => return Some(clock(time)),
        1..60 => day_after_epoch(days + 1),
        60 => return None,
        _ => day_after_epoch(days),
    };
    Some(if time == 0 { date } else { format!("{date}T{}", clock(time)) })
}

fn clock(seconds: u64) -> String {
    let minutes = format!("{:02}:{:02}", seconds / 3600, seconds / 60 % 60);
    if seconds.is_multiple_of(60) { minutes } else { format!("{minutes}:{:02}", seconds % 60) }
}

/// XML cannot hold a control character, so a carriage return is stored as `_x000D_`.
fn decoded(text: String) -> String {
    let Some(escape) = ESCAPE.as_ref().filter(|escape| escape.is_match(&text)) else { return text };
    let character = |found: &Captures| {
        let (whole, [code]) = found.extract();
        u32::from_str_radix(code, 16).ok().and_then(char::from_u32).map_or_else(|| whole.to_owned(), String::from)
    };
    escape.replace_all(&text, character).into_owned()
}
