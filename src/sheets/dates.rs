//! Dates and times as people spell them.

use std::sync::LazyLock;

use regex::Regex;

use super::table::narrowed;

const MONTHS: [&str; 12] = [
    "january",
    "february",
    "march",
    "april",
    "may",
    "june",
    "july",
    "august",
    "september",
    "october",
    "november",
    "december",
];
const WEEKDAYS: [&str; 7] = ["monday", "tuesday", "wednesday", "thursday", "friday", "saturday", "sunday"];
const FILLERS: [&str; 11] = ["st", "nd", "rd", "th", "of", "at", "de", "er", "年", "月", "日"];
const LONGEST: usize = 100;

static CLOCK: LazyLock<Option<Regex>> = LazyLock::new(|| {
    let time = r"([0-9]{1,2})(?::([0-9]{2})(?::([0-9]{2})(?:[.,]([0-9]+))?)?)?";
    Regex::new(&format!(r"(?:^|[ t]){time} ?(?:([ap])\.?m\.?)? ?(z|utc|gmt|[+-][0-9]{{2}}(?::?[0-9]{{2}})?)?$")).ok()
});
static PART: LazyLock<Option<Regex>> = LazyLock::new(|| Regex::new(r"[0-9]+|[^0-9 ,./-]+").ok());

/// What it is if the day comes before the month, and if it comes after. Each is in ISO 8601.
pub fn readings(text: &str, months: &[String]) -> [Option<String>; 2] {
    let Some((date, time)) = divided(text) else { return [None, None] };
    let time = time.map(|time| format!("T{time}")).unwrap_or_default();
    days(&date, months).unwrap_or_default().map(|day| day.map(|day| day + &time))
}

/// A time of day without a date.
pub fn time(text: &str) -> Option<String> {
    divided(text).filter(|(date, _)| date.is_empty())?.1
}

/// Whether it would be a date, if its year had a century.
pub fn lacks_century(text: &str, months: &[String]) -> bool {
    let completed = |(date, _): (String, _)| {
        let (start, year) = date.rsplit_once([' ', '/', '.', '-']).filter(|(_, year)| year.len() == 2)?;
        days(&format!("{start} 20{year}"), months)
    };
    divided(text).and_then(completed).is_some_and(|days| days.iter().any(Option::is_some))
}

/// The date so many days after 30 December 1899.
pub fn day_after_epoch(days: u32) -> String {
    let (mut year, mut month, mut day) = (1899 + days / 146_097 * 400, 12, 30 + days % 146_097);
    while day > length(year, month) {
        day -= length(year, month);
        (year, month) = if month == 12 { (year + 1, 1) } else { (year, month + 1) };
    }
    format!("{year:04}-{month:02}-{day:02}")
}

fn divided(text: &str) -> Option<(String, Option<String>)> {
    let text = (text.len() <= LONGEST).then(|| narrowed(text).to_lowercase())?;
    let found = CLOCK.as_ref()?.captures(&text).filter(|found| found.get(2).or(found.get(5)).is_some());
    let Some(found) = found else { return Some((text, None)) };
    let part = |index| found.get(index).map(|part| part.as_str());
    let hour = match (part(1)?.parse::<u32>().ok()?, part(5)) {
        (hour, None) => hour,
        (hour @ 1..=12, Some(half)) => hour % 12 + if half == "p" { 12 } else { 0 },
        _ => return None,
    };
    let fraction = part(4).filter(|digits| digits.contains(|c| c != '0')).map(|digits| format!(".{digits}"));
    let zone = part(6).map_or("", |zone| if zone.starts_with(['+', '-']) { zone } else { "Z" });
    let (minute, second) = (part(2).unwrap_or("00"), part(3).unwrap_or("00"));
    let time = format!("{hour:02}:{minute}:{second}{}{zone}", fraction.unwrap_or_default());
    Some((text.get(..found.get(0)?.start())?.trim().to_owned(), Some(time)))
}

fn days(text: &str, months: &[String]) -> Option<[Option<String>; 2]> {
    let (mut numbers, mut named) = (Vec::new(), Vec::new());
    for part in PART.as_ref()?.find_iter(text).map(|part| part.as_str()) {
        if part.starts_with(|c: char| c.is_ascii_digit()) {
            numbers.push(part);
        } else if let Some(month) = month_named(part, months) {
            named.push(month.to_string());
        } else if !FILLERS.contains(&part) && !WEEKDAYS.iter().any(|name| abbreviates(part, name)) {
            return None;
        }
    }
    let only = |date: Option<String>| Some([date.clone(), date]);
    match (numbers.as_slice(), named.as_slice()) {
        ([year, day] | [day, year], [month]) if year.len() == 4 => only(date(year, month, day)),
        ([year, month, day], []) if year.len() == 4 => only(date(year, month, day)),
        ([one, other, year], []) if year.len() == 4 => Some([date(year, other, one), date(year, one, other)]),
        ([digits], []) if digits.len() == 8 && (digits.starts_with("19") || digits.starts_with("20")) => {
            only(date(digits.get(..4)?, digits.get(4..6)?, digits.get(6..)?))
        }
        _ => None,
    }
}

fn month_named(word: &str, own: &[String]) -> Option<usize> {
    let found = own.iter().position(|name| name.to_lowercase().trim_end_matches('.') == word);
    found.or_else(|| MONTHS.iter().position(|name| abbreviates(word, name))).map(|index| index % 12 + 1)
}

fn abbreviates(word: &str, name: &str) -> bool {
    word.len() >= 3 && name.starts_with(word)
}

fn date(year: &str, month: &str, day: &str) -> Option<String> {
    let short = month.len() <= 2 && day.len() <= 2;
    let (year, month, day): (u32, u32, u32) = (year.parse().ok()?, month.parse().ok()?, day.parse().ok()?);
    let real = short && (1..=12).contains(&month) && (1..=length(year, month)).contains(&day);
    real.then(|| format!("{year:04}-{month:02}-{day:02}"))
}

fn length(year: u32, month: u32) -> u32 {
    match month {
        2 if year.is_multiple_of(4) && (!year.is_multiple_of(100) || year.is_multiple_of(400)) => 29,
        2 => 28,
        4 | 6 | 9 | 11 => 30,
        _ => 31,
    }
}
