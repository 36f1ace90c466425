//! One field's value in the spelling that the host sends. A message never repeats the value.

use super::choice::choose;
use super::form::{Bounds, Control, Field};
use crate::arguments::{Decimal, read_file};
use crate::json::Json;
use crate::reading::{self, Family};

pub fn read(field: &Field, given: &Json) -> Result<Json, String> {
    let is_text = field.control == Control::Text && matches!(field.attribute.family, Family::Text | Family::Opaque);
    let blank = given.as_str().is_some_and(|text| text.trim().is_empty());
    if *given == Json::Null || blank && (!is_text || field.binding) {
        return match field.control {
            _ if field.clearable => Ok(Json::Null),
            Control::Checkbox => Err("must be true or false.".into()),
            _ => Err(field.curable("cannot be cleared in this form.")),
        };
    }
    single(field, given)
}

/// An object or a list that was sent as JSON text.
pub fn unwrapped(given: &Json) -> Json {
    match given.as_str().map(Json::parse) {
        Some(Ok(parsed @ (Json::List(_) | Json::Object(_)))) => parsed,
        _ => given.clone(),
    }
}

pub fn single(field: &Field, given: &Json) -> Result<Json, String> {
    match (field.control, given.scalar_text()) {
        (Control::File, _) => read_file(&unwrapped(given)),
        (Control::Document, _) => match unwrapped(given) {
            document @ (Json::Object(_) | Json::List(_)) => Ok(document),
            _ => Err("must be a JSON object or list.".into()),
        },
        (Control::Checkbox, text) => {
            let position = field.options.iter().position(|option| Some(option.value.as_str()) == text);
            let ticked = position.map(|position| position == 0).or_else(|| reading::read_flag(text?));
            ticked.map(Json::Bool).ok_or_else(|| "must be true or false.".into())
        }
        (Control::Text, Some(text)) => choose(field, text)?.map_or_else(|| typed(field, text), Ok).map(Json::Text),
        (Control::Text, None) if field.attribute.family == Family::Opaque && !field.binding => {
            Ok(Json::Text(given.to_string()))
        }
        (Control::Text, None) => Err("must be a single value.".into()),
    }
}

fn typed(field: &Field, text: &str) -> Result<String, String> {
    let value = match field.attribute.family {
        Family::Text | Family::Opaque => text.to_owned(),
        _ => reading::read_value(&field.attribute, text)
            .map_err(|problem| format!("{problem} {}", field.hint).trim_end().to_owned())?,
    };
    if let Some(most) = field.bounds.characters.filter(|most| value.chars().count() > *most) {
        return Err(field.curable(&format!("may have {most} characters at most.")));
    }
    field.bounds.exceeded_by(&value).map_or(Ok(value), Err)
}

impl Bounds {
    fn exceeded_by(&self, value: &str) -> Option<String> {
        if let Some(limit) = self.bytes.and_then(|bytes| 2_i128.checked_pow(bytes.saturating_mul(8).saturating_sub(1)))
            && !value.parse().is_ok_and(|number: i128| (-limit..limit).contains(&number))
        {
            return Some(format!("must be between -{limit} and {}.", limit - 1));
        }
        let (whole, decimals) = Decimal::parse(value).ok()?.digits();
        let too_long = self.whole_digits.filter(|most| whole > *most).map(|most| (most, "before"));
        let too_fine = self.decimals.filter(|most| decimals > *most).map(|most| (most, "after"));
        too_long.or(too_fine).map(|(most, side)| format!("may have {most} digits {side} the point at most."))
    }
}
