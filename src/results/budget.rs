//! Cutting a result to size. What happened is always told; only the output around it is cut.

use crate::json::Json;

/// Cuts the largest of the `cuttable` paths first, and names each under `truncated`.
pub fn fit(result: &mut Json, cuttable: &[String], limit: usize) {
    if size(result) <= limit {
        return;
    }
    let mut fields: Vec<(usize, &str)> = cuttable
        .iter()
        .filter_map(|path| Some((size(field(result, path).filter(|value| can_shrink(value))?), path.as_str())))
        .collect();
    fields.sort_unstable();
    while let Some((field_size, path)) = fields.pop().filter(|_| size(result) > limit) {
        mark_truncated(result, Json::object([("field", path.into())]));
        let excess = size(result).saturating_sub(limit);
        if let Some(value) = field(result, path) {
            shrink(value, field_size.saturating_sub(excess));
        }
    }
}

fn can_shrink(value: &Json) -> bool {
    matches!(value, Json::Text(_) | Json::List(_) | Json::Object(_))
}

pub fn field<'a>(result: &'a mut Json, path: &str) -> Option<&'a mut Json> {
    path.split('.').try_fold(result, Json::get_mut)
}

pub fn mark_truncated(result: &mut Json, mark: Json) {
    if let Json::Object(members) = result
        && let Json::List(cut) = members.entry("truncated".to_owned()).or_insert(Json::List(Vec::new()))
        && !cut.contains(&mark)
    {
        cut.push(mark);
    }
}

/// The bytes of its JSON text.
pub fn size(value: &Json) -> usize {
    match value {
        Json::Null | Json::Bool(true) => 4,
        Json::Bool(false) => 5,
        Json::Number(text) => text.len(),
        Json::Text(text) => quoted_size(text),
        Json::List(items) => 1 + items.len().max(1) + items.iter().map(size).sum::<usize>(),
        Json::Object(members) => {
            let within = members.iter().map(|(key, member)| quoted_size(key) + 1 + size(member));
            1 + members.len().max(1) + within.sum::<usize>()
        }
    }
}

fn quoted_size(text: &str) -> usize {
    2 + text.bytes().map(|byte| if byte.is_ascii() { escaped_size(byte.into()) } else { 1 }).sum::<usize>()
}

/// Keeps the start of a value. A list loses whole items, so that no row is left looking complete.
pub fn shrink(value: &mut Json, budget: usize) {
    // The brackets or quotes.
    let mut room = budget.saturating_sub(2);
    let mut spend = |cost: usize| room.checked_sub(cost).map(|left| room = left).is_some();
    match value {
        Json::Text(text) => *text = text.chars().take_while(|char| spend(escaped_size(*char))).collect(),
        Json::List(items) => items.truncate(items.iter().take_while(|item| spend(size(item) + 1)).count()),
        Json::Object(members) => {
            let key_cost = |key: &str| quoted_size(key) + 2;
            let whole = members.iter().take_while(|(key, member)| spend(key_cost(key) + size(member))).count();
            members.truncate(whole + 1);
            if let Some((key, member)) = members.get_index_mut(whole) {
                let left = room.saturating_sub(key_cost(key));
                shrink(member, left);
                if size(member) > left {
                    members.pop();
                }
            }
        }
        _ => {}
    }
}

fn escaped_size(char: char) -> usize {
    match char {
        '"' | '\\' | '\n' | '\r' | '\t' | '\u{8}' | '\u{c}' => 2,
        '\0'..'\u{20}' => 6,
        _ => char.len_utf8(),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn size_is_that_of_the_text() {
        let ascii = Json::Text((0..=127_u8).map(char::from).collect());
        let nested = Json::parse(r#"[[],{},{"é\n":[null,true,false,-1.50e3],"":"😀"}]"#).unwrap();

        for value in [ascii, nested] {
            assert_eq!(size(&value), value.to_string().len());
        }
    }
}
