use serde_json::{Value, json};

use crate::Error;

/// Whether each of a list of texts matches an input's `pattern`, or null if that does not compile. JSON Schema's
/// patterns are JavaScript's too, and the validator bounds its backtracking.
pub fn match_pattern(pattern: &str, texts: &str) -> Result<String, Error> {
    let texts: Value = serde_json::from_str(texts)?;
    let validator = jsonschema::draft202012::new(&json!({ "items": { "pattern": format!("^(?:{pattern})$") } }));
    Ok(json!(validator.ok().map(|validator| validator.is_valid(&texts))).to_string())
}
