//! Integers that a JavaScript client would round.

use crate::json::Json;

/// A double holds every integer up to this one.
const LARGEST_EXACT: u64 = 1 << 53;

/// Gives each such integer as a string, which every argument takes back.
pub fn quote_unsafe(value: &mut Json) {
    match value {
        Json::Number(text) if is_unsafe(text) => *value = Json::Text(std::mem::take(text)),
        Json::List(items) => items.iter_mut().for_each(quote_unsafe),
        Json::Object(members) => members.values_mut().for_each(quote_unsafe),
        _ => {}
    }
}

fn is_unsafe(number: &str) -> bool {
    let digits = number.strip_prefix('-').unwrap_or(number);
    digits.bytes().all(|byte| byte.is_ascii_digit()) && !digits.parse().is_ok_and(|size: u64| size <= LARGEST_EXACT)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn quotes_only_integers_beyond_a_double() {
        let given = r#"[9007199254740992,{"a":[9007199254740993,-9007199254740993]},123456789012345678901,9007199254740993.5,1e30,-7]"#;
        let mut value = Json::parse(given).unwrap();
        quote_unsafe(&mut value);

        assert_eq!(
            value.to_string(),
            r#"[9007199254740992,{"a":["9007199254740993","-9007199254740993"]},"123456789012345678901",9007199254740993.5,1e30,-7]"#
        );
    }
}
