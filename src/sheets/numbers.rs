//! Numbers with either decimal mark.

use super::table::narrowed;
use crate::arguments::Decimal;

const CURRENCIES: [char; 7] = ['$', '€', '£', '¥', '₹', '₩', '₽'];
const LONGEST: usize = 200;

/// What it is if the decimal mark is a point, and if it is a comma.
pub fn readings(text: &str) -> [Option<String>; 2] {
    if text.len() > LONGEST {
        return [None, None];
    }
    let text = narrowed(text).replacen(CURRENCIES, "", 1);
    let text = text.trim();
    let bracketed = text.strip_prefix('(').and_then(|rest| rest.strip_suffix(')'));
    let negative = bracketed.or_else(|| text.strip_prefix('-')).or_else(|| text.strip_suffix('-'));
    let sign = if negative.is_some() { "-" } else { "" };
    let unsigned = negative.or_else(|| text.strip_prefix('+')).unwrap_or(text).trim();
    [('.', ','), (',', '.')].map(|(point, thousands)| {
        let (whole, fraction) = unsigned.split_once(point).map_or((unsigned, None), |(a, b)| (a, Some(b)));
        let fraction = fraction.map(|digits| format!(".{digits}")).unwrap_or_default();
        let plain = format!("{sign}{}{fraction}", ungrouped(whole, thousands)?);
        Decimal::parse(&plain).ok().filter(|_| !unsigned.starts_with(['+', '-'])).map(|number| number.text())
    })
}

pub fn currency(text: &str) -> Option<char> {
    text.chars().find(|c| CURRENCIES.contains(c))
}

/// Groups have three digits, or in India two before the last.
fn ungrouped(whole: &str, thousands: char) -> Option<String> {
    let Some(mark) = whole.chars().find(|c| !c.is_ascii_digit()).filter(|c| !matches!(c, 'e' | 'E')) else {
        return Some(whole.to_owned());
    };
    let groups: Vec<&str> = whole.split(mark).collect();
    let [first, middle @ .., last] = groups.as_slice() else { return None };
    let all_of = |size| middle.iter().all(|group| group.len() == size);
    let sound = [thousands, ' ', '\''].contains(&mark)
        && groups.iter().all(|group| group.bytes().all(|byte| byte.is_ascii_digit()))
        && (1..=3).contains(&first.len())
        && !first.starts_with('0')
        && last.len() == 3
        && (all_of(3) || mark == ',' && first.len() < 3 && all_of(2));
    sound.then(|| groups.concat())
}
