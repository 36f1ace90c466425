//! A filter's or a field's value in the one spelling that the host casts without loss.

use std::net::IpAddr;
use std::sync::LazyLock;

use jsonschema::Validator;
use regex::Regex;
use serde_json::{Value, json};

use super::vocabulary::{self, Attribute, Family};
use crate::arguments::{Decimal, did_you_mean};

type Lazy<T> = LazyLock<Option<T>>;

const CLOCK: &str = r"(?:[01][0-9]|2[0-3]):[0-5][0-9]";
const SECONDS: &str = r":[0-5][0-9](?:\.[0-9]{1,6})?";

static CALENDAR: Lazy<Validator> = LazyLock::new(|| format_validator("date"));
static UUID: Lazy<Validator> = LazyLock::new(|| format_validator("uuid"));
static TIME: Lazy<Regex> = LazyLock::new(|| Regex::new(&format!("^{CLOCK}(?:{SECONDS})?$")).ok());
static MOMENT: Lazy<Regex> = LazyLock::new(|| {
    let offset = "Z|UTC|[+-](?:0[0-9]|1[0-4])(?::?[0-5][0-9])?";
    Regex::new(&format!("^([0-9-]{{10}})[T ]({CLOCK})({SECONDS})? ?({offset})?$")).ok()
});

/// The value, or what it must be instead. A message never repeats the value.
pub fn read(attribute: &Attribute, given: &str) -> Result<String, String> {
    let text = given.trim();
    let (value, expected) = match attribute.family {
        Family::Text | Family::Opaque => return Ok(text.to_owned()),
        Family::Enum | Family::OrderedEnum => {
            let name = attribute.spellings.get(text).map_or(text, String::as_str);
            return enum_name(&attribute.values, name);
        }
        Family::Address => (address(text), "an IP address, or a network such as 10.0.0.0/8"),
        Family::MacAddress => (mac_address(text), "a MAC address"),
        Family::Integer => (integer(text), "a whole number, without separators"),
        Family::Number => (Decimal::parse(text).ok().map(|number| number.text()), "a number, such as 12.5"),
        Family::Boolean => (flag(text).map(|flag| flag.to_string()), "true or false"),
        Family::Date => (date(text), "a real date, written YYYY-MM-DD"),
        Family::Datetime => (
            date(text).or_else(|| moment(&text.to_uppercase())),
            "a real date, written YYYY-MM-DD, or a time such as 2026-03-04T09:30:00+01:00",
        ),
        Family::Time => (TIME.as_ref().filter(|time| time.is_match(text)).map(|_| text.to_owned()), "a time, as HH:MM"),
        Family::Uuid => (conforms(&UUID, text).then(|| text.to_lowercase()), "a UUID"),
    };
    value.ok_or_else(|| format!("must be {expected}."))
}

pub fn flag(text: &str) -> Option<bool> {
    match text.trim().to_lowercase().as_str() {
        "true" | "t" | "1" | "yes" => Some(true),
        "false" | "f" | "0" | "no" => Some(false),
        _ => None,
    }
}

fn enum_name(names: &[String], text: &str) -> Result<String, String> {
    // Only the case and the spaces may differ: "A+" is not "A-".
    let loosely = |name: &str| name.to_lowercase().replace(' ', "_");
    let mut alike = names.iter().filter(|name| loosely(name) == loosely(text));
    let found = names.iter().find(|name| *name == text).or_else(|| alike.next().filter(|_| alike.next().is_none()));
    let names = || names.iter().map(String::as_str);
    found.cloned().ok_or_else(|| {
        format!("is not one of its values.{}{}", vocabulary::choices(names()), did_you_mean(text, names()))
    })
}

fn integer(text: &str) -> Option<String> {
    Decimal::parse(text).ok()?.integer_text()
}

fn address(text: &str) -> Option<String> {
    let (host, prefix) = text.split_once('/').map_or((text, None), |(host, prefix)| (host, Some(prefix)));
    let host: IpAddr = host.parse().ok()?;
    let bits = if host.is_ipv4() { 32 } else { 128 };
    let prefix = prefix.map_or(Some(bits), |prefix| prefix.parse::<u8>().ok()).filter(|prefix| *prefix <= bits)?;
    Some(format!("{host}/{prefix}"))
}

fn mac_address(text: &str) -> Option<String> {
    let digits = text.replace([':', '-', '.'], "");
    (digits.len() == 12 && digits.bytes().all(|byte| byte.is_ascii_hexdigit())).then_some(digits)
}

/// Databases have no year 0.
fn date(text: &str) -> Option<String> {
    (conforms(&CALENDAR, text) && !text.starts_with("0000")).then(|| text.to_owned())
}

fn moment(text: &str) -> Option<String> {
    let parts = MOMENT.as_ref()?.captures(text)?;
    let part = |index, absent| parts.get(index).map_or(absent, |part| part.as_str());
    Some(format!("{}T{}{}{}", date(part(1, ""))?, part(2, ""), part(3, ":00"), part(4, "").replace("UTC", "Z")))
}

fn format_validator(format: &str) -> Option<Validator> {
    jsonschema::draft202012::options().should_validate_formats(true).build(&json!({ "format": format })).ok()
}

fn conforms(validator: &Lazy<Validator>, text: &str) -> bool {
    validator.as_ref().is_some_and(|validator| validator.is_valid(&Value::from(text)))
}
