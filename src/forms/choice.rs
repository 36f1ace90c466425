//! Finding the option of a select, a radio group or a set of checkboxes that a value means.

use super::form::{Choice, Field};
use crate::arguments::{Decimal, did_you_mean};
use crate::reading::{self, Family};
use crate::words::clip;

const MOST_LISTED: usize = 30;

/// The option's value. `None` leaves the text to be read by its type.
pub fn choose(field: &Field, text: &str) -> Result<Option<String>, String> {
    if field.options.iter().any(|option| option.value == text) {
        return Ok(Some(text.to_owned()));
    }
    // Past the end of an incomplete list, another record may have the same label.
    if !field.complete && field.attribute.family != Family::Enum {
        return Ok(None);
    }
    let wanted = fold(text);
    let typed = reading::read_value(&field.attribute, text).ok();
    let by_value = matching(field, |option| {
        fold(&option.value) == wanted
            || typed.is_some() && reading::read_value(&field.attribute, &option.value).ok() == typed
    });
    // A number is an id, even if some other record is labelled with it.
    let is_id = field.attribute.family == Family::Integer && Decimal::parse(text).is_ok();
    let found =
        if by_value.is_empty() && !is_id { matching(field, |option| fold(&option.label) == wanted) } else { by_value };
    match found.as_slice() {
        [one] => Ok(Some(one.value.clone())),
        [] if !field.binding => Ok(None),
        [] if field.options.is_empty() => Err(field.curable("is not one of the form's choices: it has none.")),
        [] => {
            let labels = field.options.iter().map(|option| option.label.as_str());
            let all: Vec<&Choice> = field.options.iter().collect();
            let near = did_you_mean(text, labels);
            Err(field.curable(&format!("is not one of the form's choices: {}.{near}", listed(&all))))
        }
        several => Err(format!("could mean several choices: {}. Give the value.", listed(several))),
    }
}

fn matching(field: &Field, test: impl Fn(&Choice) -> bool) -> Vec<&Choice> {
    let mut found: Vec<&Choice> = field.options.iter().filter(|option| test(option)).collect();
    found.dedup_by_key(|option| &option.value);
    found
}

fn listed(options: &[&Choice]) -> String {
    let word = |option: &&Choice| {
        let plain = fold(&option.label) == fold(&option.value);
        if plain { clip(&option.value) } else { format!("{} ({})", clip(&option.value), clip(&option.label)) }
    };
    let words: Vec<String> = options.iter().take(MOST_LISTED).map(word).collect();
    let rest = options.len() - words.len();
    if rest == 0 { words.join(", ") } else { format!("{}, and {rest} more", words.join(", ")) }
}

/// Only the case and the spaces may differ: "A+" is not "A-".
fn fold(text: &str) -> String {
    text.split_whitespace().collect::<Vec<_>>().join("_").to_lowercase()
}
