//! `order`, `group_by` and `metrics`.

use serde::Serialize;

use super::vocabulary::{self, Family, Vocabulary};
use crate::words::quote;

const PERIODS: [&str; 4] = ["day", "week", "month", "year"];
const FUNCTIONS: [&str; 5] = ["count", "sum", "avg", "min", "max"];
const DIRECTIONS: [(&str, bool); 4] = [("asc", false), ("ascending", false), ("desc", true), ("descending", true)];

#[derive(Debug, Serialize)]
pub struct Sort {
    key: String,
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

/// An attribute or a header's key, as in `title_desc`, `title desc`, `-title`, or `title` for ascending.
pub fn sort(vocabulary: &Vocabulary, given: &str) -> Result<Sort, String> {
    directed(given, |name| {
        let attribute = vocabulary.comparable(name, vocabulary.sorts.values().map(String::as_str));
        let header =
            || vocabulary::find(name, vocabulary.sorts.keys(), |key| key).and_then(|key| vocabulary.sorts.get(key));
        attribute.map(|attribute| &attribute.name).or_else(|problem| header().ok_or(problem)).cloned()
    })
}

/// One of an aggregate's `groups`, or a metric, which joins the `metrics` if they lack it.
pub fn rank<'a>(
    vocabulary: &'a Vocabulary,
    groups: &[Column],
    metrics: &mut Vec<Column<'a>>,
    given: &str,
) -> Result<Sort, String> {
    let sort = directed(given, |name| {
        let grouped = group(vocabulary, name).ok().filter(|column| groups.contains(column));
        grouped.map_or_else(|| metric(vocabulary, name), Ok).map(|column| column.key).map_err(|problem| {
            let keys = groups.iter().chain(&*metrics).map(|column| column.key.as_str());
            let function = name.split_once(':').is_some_and(|(function, _)| keyword(function, "", &FUNCTIONS).is_ok());
            if function { problem } else { vocabulary::unknown(name, "a group or a metric", keys) }
        })
    })?;
    if !groups.iter().chain(&*metrics).any(|column| column.key == sort.key) {
        metrics.push(metric(vocabulary, &sort.key)?);
    }
    Ok(sort)
}

fn directed(given: &str, key: impl Fn(&str) -> Result<String, String>) -> Result<Sort, String> {
    let given = given.trim();
    let split = given.rsplit_once(['_', ' ', ':']).and_then(|(name, direction)| {
        DIRECTIONS.iter().find(|(word, _)| direction.eq_ignore_ascii_case(word)).map(|(_, down)| (name, *down))
    });
    let (name, descending) = match (given.strip_prefix('-'), split) {
        (Some(name), _) => (name, true),
        (None, Some((name, _))) if key(name).is_err() && key(given).is_ok() => (given, false),
        (None, split) => split.unwrap_or((given, false)),
    };
    Ok(Sort { key: key(name)?, descending })
}

/// `status`, `created_at:month` or `customer.tier`.
pub fn group<'a>(vocabulary: &'a Vocabulary, given: &str) -> Result<Column<'a>, String> {
    let (name, period) = given.split_once(':').map_or((given, None), |(name, period)| (name, Some(period)));
    let name = vocabulary.unaliased(name);
    let others = vocabulary.groups.iter().filter(|attribute| attribute.family != Family::Opaque);
    let other = vocabulary::find(name, others.clone(), |attribute| &attribute.name);
    let own = vocabulary.comparable(name, others.map(|attribute| attribute.name.as_str()));
    // `owner.tier` is not the column `owner_tier`.
    let attribute = match (other, own) {
        (Some(other), own) if name.contains('.') || own.is_err() => other,
        (_, Ok(own)) if name.contains('.') => {
            return Err(vocabulary::unknown(name, "an attribute", [own.name.as_str()].into_iter()));
        }
        (_, own) => own?,
    };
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
        (_, Some(name)) => vocabulary.comparable(name, std::iter::empty())?,
    };
    let suits = match attribute.family {
        Family::Integer | Family::Number => true,
        Family::Text | Family::Date | Family::Datetime | Family::Time | Family::OrderedEnum | Family::Address => {
            matches!(function, "min" | "max")
        }
        Family::Boolean | Family::Uuid | Family::Enum | Family::MacAddress | Family::Opaque => false,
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
