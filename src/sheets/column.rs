//! One column's cells, in the spelling that `create` and `update` take.
//!
//! What is not understood here goes on as it was typed, and the form says what is wrong with it.

use indexmap::IndexSet;

use super::choices::{Choices, divided, listed};
use super::header::Heading;
use super::request::{Field, Found, Request};
use super::table::{Cell, Kind, Table, narrowed};
use super::{dates, numbers};
use crate::arguments::Decimal;
use crate::formulas::unescaped;
use crate::json::Json;
use crate::reading::{self, Family};
use crate::words::{clip, quote};

const YES: [&str; 13] = ["y", "on", "x", "✓", "✔", "ja", "wahr", "oui", "vrai", "sí", "si", "verdadero", "sim"];
const NO: [&str; 9] = ["n", "off", "nein", "nee", "falsch", "non", "faux", "falso", "não"];
const MOST_LISTED: usize = 5;

pub struct Column<'a> {
    pub heading: &'a Heading,
    pub field: &'a Field,
    request: &'a Request,
    choices: Choices<'a>,
    /// Whether some cell makes sense only in the first of its two readings, and some only in the second.
    evidence: [bool; 2],
    currencies: IndexSet<char>,
    separator: Option<u8>,
}

impl<'a> Column<'a> {
    pub fn new(heading: &'a Heading, field: &'a Field, request: &'a Request, table: &Table, found: &'a Found) -> Self {
        let choices = Choices::new(field.options.iter().chain(found.options.get(&field.name).into_iter().flatten()));
        let (evidence, currencies, separator) = ([false; 2], IndexSet::new(), table.separator);
        let mut column = Self { heading, field, request, choices, evidence, currencies, separator };
        let cells = table.lines.iter().filter_map(|line| line.cell(heading.place));
        for text in cells.filter(|cell| cell.kind == Kind::Typed && !field.multiple).map(Cell::content) {
            match column.readings(text) {
                [None, None] => continue,
                [Some(_), None] => column.evidence[0] = true,
                [None, Some(_)] => column.evidence[1] = true,
                [Some(_), Some(_)] => {}
            }
            column.currencies.extend(numbers::currency(text));
        }
        column
    }

    pub fn is_numeric(&self) -> bool {
        matches!(self.field.family, Family::Integer | Family::Number)
    }

    /// Whether only its points say that the day comes first.
    pub fn presumes_day_first(&self, cell: &Cell) -> bool {
        let undecided = !self.is_numeric() && self.evidence == [false; 2] && has_points(cell.content());
        undecided && matches!(self.readings(cell.content()), [Some(one), Some(other)] if one != other)
    }

    /// The texts in a cell that may be labels.
    pub fn labels(&self, cell: &Cell) -> Vec<String> {
        let text = cell.content();
        let mut labels = match self.field.multiple {
            true => listed(text).unwrap_or_else(|| [divided(text), vec![text.to_owned()]].concat()),
            false => vec![text.to_owned()],
        };
        labels.retain(|label| !(self.holds_values() && self.is_id(label)));
        labels
    }

    /// Whether the cell is `old`, or another spelling of it.
    pub fn is_unchanged(&self, cell: &Cell, old: &str) -> bool {
        let text = unescaped(&cell.text);
        let same_value = |new: String| match (Decimal::parse(old), Decimal::parse(&new)) {
            (Ok(old), Ok(new)) if self.is_numeric() => old.equals(&new),
            _ => old == new,
        };
        plain_line_ends(old) == plain_line_ends(text)
            || match self.field.family {
                // A spreadsheet saves 12.0 as 12, and true as TRUE.
                Family::Text if self.field.drawn => same_to_a_spreadsheet(old, text),
                Family::Text => false,
                Family::Opaque => matches!((Json::parse(old), Json::parse(text)), (Ok(old), Ok(new)) if old == new),
                _ => self.typed(cell.content(), cell.kind).is_ok_and(same_value),
            }
    }

    /// As typed, since "007" may be a slug. Some programs write every number with a point.
    pub fn id<'c>(&self, cell: &'c Cell) -> Result<&'c str, String> {
        let text = cell.content();
        let whole = text.strip_suffix(".0").filter(|digits| self.field.family == Family::Integer && self.is_id(digits));
        if let Kind::Unreadable(why) = cell.kind { Err(why.into()) } else { Ok(whole.unwrap_or(text)) }
    }

    pub fn read(&self, cell: &Cell) -> Result<Json, String> {
        let text = cell.content();
        match cell.kind {
            Kind::Unreadable(why) => Err(why.into()),
            kind if !self.field.multiple => self.single(text, kind).map(Json::Text),
            // To add and to remove.
            _ if matches!(Json::parse(text), Ok(Json::Object(_))) => Ok(text.into()),
            kind => {
                let items = listed(text).map_or_else(|| self.items(text), Ok)?;
                items
                    .iter()
                    .map(|item| self.single(item, kind).map(Json::Text))
                    .collect::<Result<_, _>>()
                    .map(Json::List)
            }
        }
    }

    fn items(&self, text: &str) -> Result<Vec<String>, String> {
        let items = divided(text);
        match (items.len() > 1 && self.choices.has(text), items.iter().all(|item| self.choices.has(item))) {
            (true, true) => {
                Err(format!("has {}, which is one choice or several. Write a JSON list.", self.named(text)))
            }
            (true, false) => Ok(vec![text.to_owned()]),
            (false, _) => Ok(items),
        }
    }

    fn single(&self, text: &str, kind: Kind) -> Result<String, String> {
        let is_value = self.choices.has_value(text);
        let mut labelled = self.choices.labelled(text);
        labelled.retain(|option| option.value != text);
        if self.holds_values() && (is_value || self.is_id(text)) {
            labelled.clear();
        }
        match (labelled.as_slice(), is_value) {
            ([], true) => Ok(text.to_owned()),
            ([], false) if self.field.searched && !self.is_id(text) && self.field.family != Family::Text => {
                Err(format!("has {}, which is the label of none of its choices.", self.named(text)))
            }
            ([], false) => self.typed(text, kind),
            // Each record's form may have choices of its own, and it reads a label itself, unless that is a number.
            ([one], false) if self.request.key.is_some() && !self.field.searched && !self.is_id(&one.label) => {
                Ok(one.label.clone())
            }
            ([one], false) => Ok(one.value.clone()),
            (several, _) => {
                let values = is_value.then_some(text).into_iter().chain(several.iter().map(|one| one.value.as_str()));
                let values: Vec<String> = values.take(MOST_LISTED).map(clip).collect();
                let which = if self.field.secret { "several choices".into() } else { values.join(" or ") };
                let (named, name) = (self.named(text), quote(&self.field.name));
                Err(format!("has {named}, which could mean {which}. Give the value, under the header {name}."))
            }
        }
    }

    /// Whether its header is the field's own name, as `team_id` is and `Team` is not.
    fn holds_values(&self) -> bool {
        self.heading.text.replace(' ', "_").eq_ignore_ascii_case(&self.field.name)
    }

    fn is_id(&self, text: &str) -> bool {
        match self.field.family {
            Family::Integer => Decimal::parse(text).is_ok(),
            Family::Uuid => text.len() == 36 && text.chars().all(|c| c == '-' || c.is_ascii_hexdigit()),
            _ => false,
        }
    }

    fn typed(&self, text: &str, kind: Kind) -> Result<String, String> {
        let value = match self.field.family {
            Family::Boolean => flag(text).map(|flag| flag.to_string()),
            Family::Time => dates::time(text),
            Family::Integer | Family::Number if kind == Kind::Typed => self.number(text)?,
            Family::Date | Family::Datetime => self.date(text)?,
            _ => None,
        };
        Ok(value.unwrap_or_else(|| plain_line_ends(text)))
    }

    fn number(&self, text: &str) -> Result<Option<String>, String> {
        if text.ends_with('%') {
            return Err(format!("has {}, a percentage. Write the number as the form takes it.", self.named(text)));
        }
        let whole = self.field.family == Family::Integer;
        // A whole number may be one of cents.
        if numbers::currency(text).is_some() && (whole || self.currencies.len() > 1) {
            return Err(format!(
                "has {}. Write the number as the form takes it, without a currency.",
                self.named(text)
            ));
        }
        // Where a comma is the decimal mark, spreadsheets do not separate cells with it.
        let usual = !whole && self.separator == Some(b',') && !text.contains(',');
        let number =
            self.settled(text, usual, "Write it without a mark between thousands, and with a decimal point.")?;
        let integer = || Decimal::parse(number.as_ref().filter(|_| whole)?).ok()?.integer_text();
        Ok(integer().or(number))
    }

    fn date(&self, text: &str) -> Result<Option<String>, String> {
        let Some(moment) = self.settled(text, has_points(text), "Write it as YYYY-MM-DD.")? else {
            let what = match Decimal::parse(text) {
                Ok(_) => "a number and not a date",
                _ if dates::lacks_century(text, &self.request.months) => "a date without its century",
                _ => return Ok(None),
            };
            return Err(format!("has {}, {what}. Write it as YYYY-MM-DD.", self.named(text)));
        };
        let day = moment.strip_suffix("T00:00:00").filter(|_| self.field.family == Family::Date);
        Ok(Some(day.unwrap_or(&moment).to_owned()))
    }

    fn readings(&self, text: &str) -> [Option<String>; 2] {
        match self.field.family {
            Family::Integer | Family::Number => numbers::readings(text),
            Family::Date | Family::Datetime => dates::readings(text, &self.request.months),
            _ => [None, None],
        }
    }

    /// Where the column says nothing, the first reading holds only if it is the `usual` one.
    fn settled(&self, text: &str, usual: bool, cure: &str) -> Result<Option<String>, String> {
        match (self.readings(text), self.evidence) {
            ([Some(one), Some(other)], evidence) if one != other => match evidence {
                [true, false] => Ok(Some(one)),
                [false, true] => Ok(Some(other)),
                [false, false] if usual => Ok(Some(one)),
                _ => {
                    let both = if self.field.secret { "two things".into() } else { format!("{one} or {other}") };
                    let named = self.named(text);
                    Err(format!(
                        "has {named}, which is ambiguous: it could mean {both}, and its column does not say. {cure}"
                    ))
                }
            },
            ([one, other], _) => Ok(one.or(other)),
        }
    }

    fn named(&self, text: &str) -> String {
        if self.field.secret { "a value".into() } else { quote(text) }
    }
}

/// Those who write a date with points put the day first.
fn has_points(text: &str) -> bool {
    text.split([' ', 'T']).next().is_some_and(|date| date.contains('.'))
}

fn same_to_a_spreadsheet(old: &str, new: &str) -> bool {
    matches!((Decimal::parse(old), Decimal::parse(new)), (Ok(old), Ok(new)) if old.equals(&new))
        || old.parse::<bool>().is_ok() && flag(old) == flag(new)
}

fn flag(text: &str) -> Option<bool> {
    let word = narrowed(text).to_lowercase();
    let among = |words: &[&str]| words.contains(&word.as_str());
    reading::read_flag(&word).or(among(&YES).then_some(true)).or(among(&NO).then_some(false))
}

/// Saving a file on another system changes the line ends inside its cells too.
fn plain_line_ends(text: &str) -> String {
    text.replace("\r\n", "\n").replace('\r', "\n")
}
