//! `order`, `group_by` and `metrics`.

use serde::Serialize;

use super::vocabulary::{self, Family, Vocabulary};
use crate::words::quote;

const PERIODS: [&str; 4] = ["day", "week", "month", "year"];
const FUNCTIONS: [&str; 5] = ["count", "sum", "avg", "min", "max"];
const DIRECTIONS: [(&str, bool); 4] = [("asc", false), ("ascending", false), ("desc", true), ("descending", true)];

#[derive(Debug, Serialize)]
pub struct Sort<'a> {
    attribute: &'a str,
    descending: bool,
}

/// A column of an aggregate's result.
#[derive(Debug, PartialEq, Serialize)]
pub struct Column<'a> {
    pub key: String,
    attribute: Option<&'a str>,
    /// A group's period, or a metric's function.
    operation: Option<&'static str>,
}

/// `title_desc`, `title desc`, `-title`, or `title` for ascending.
pub fn sort<'a>(vocabulary: &'a Vocabulary, given: &str) -> Result<Sort<'a>, String> {
    let given = given.trim();
    let directed = given.rsplit_once(['_', ' ', ':']).and_then(|(name, direction)| {
        DIRECTIONS.iter().find(|(word, _)| direction.eq_ignore_ascii_case(word)).map(|(_, down)| (name, *down))
    });
    let (name, descending) = match (given.strip_prefix('-'), directed) {
        (Some(name), _) => (name, true),
        (None, Some((name, _))) if vocabulary.comparable(name).is_err() && vocabulary.comparable(given).is_ok() => {
            (given, false)
        }
        (None, directed) => directed.unwrap_or((given, false)),
    };
    Ok(Sort { attribute: &vocabulary.comparable(name)?.name, descending })
}

/// `status`, or `created_at:month`.
pub fn group<'a>(vocabulary: &'a Vocabulary, given: &str) -> Result<Column<'a>, String> {
    let (name, period) = given.split_once(':').map_or((given, None), |(name, period)| (name, Some(period)));
    let attribute = vocabulary.comparable(name)?;
    let period = period.map(|period| keyword(period, "a period", &PERIODS)).transpose()?;
    if period.is_some() && !matches!(attribute.family, Family::Date | Family::Datetime) {
        return Err(format!("{} is not a date or a time, so it has no periods.", quote(&attribute.name)));
    }
    let key = period.map_or_else(|| attribute.name.clone(), |period| format!("{}:{period}", attribute.name));
    Ok(Column { key, attribute: Some(&attribute.name), operation: period })
}

/// `count`, or `sum:price`.
pub fn metric<'a>(vocabulary: &'a Vocabulary, given: &str) -> Result<Column<'a>, String> {
    let (function, name) = given.split_once(':').map_or((given, None), |(function, name)| (function, Some(name)));
    let function = keyword(function, "a metric", &FUNCTIONS)?;
    let attribute = match (function, name) {
        ("count", None) => return Ok(Column { key: function.to_owned(), attribute: None, operation: Some(function) }),
        ("count", Some(_)) => return Err("count takes no attribute. Filter with _not_null instead.".to_owned()),
        (_, None) => return Err(format!("{function} needs an attribute, as in \"{function}:price\".")),
        (_, Some(name)) => vocabulary.comparable(name)?,
    };
    let suits = match attribute.family {
        Family::Integer | Family::Number => true,
        Family::Text | Family::Date | Family::Datetime | Family::Time => matches!(function, "min" | "max"),
        Family::Boolean | Family::Uuid | Family::Enum | Family::Opaque => false,
    };
    if !suits {
        return Err(format!("{function} cannot be taken of {}, which is not a number.", quote(&attribute.name)));
    }
    let key = format!("{function}:{}", attribute.name);
    Ok(Column { key, attribute: Some(&attribute.name), operation: Some(function) })
}

fn keyword(given: &str, what: &str, keywords: &[&'static str]) -> Result<&'static str, String> {
    let found = vocabulary::find(given, keywords, |keyword| keyword).copied();
    found.ok_or_else(|| format!("{} is not {what}.{}", quote(given), vocabulary::choices(keywords.iter().copied())))
}
