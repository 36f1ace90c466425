//! A file as a caller spells it: as text, as Base64, or as an upload. A message never repeats its content.

use crate::json::{Json, Object};

pub const KEYS: [&str; 5] = ["filename", "text", "base64", "upload", "content_type"];
/// Tells the host which params are files. No caller can send it, since a NUL is refused.
pub const MARK: &str = "\0file";
const SPELLINGS: &str = r#"must be a file: {"filename": …, "text": …}, {"filename": …, "base64": …} or {"upload": …}, from request_upload."#;
const LONGEST_NAME: usize = 255;

/// The file with one source, and a name and a type that are safe, or else what is wrong with it.
pub fn read_file(given: &Json) -> Result<Json, String> {
    let is_sound =
        |(key, value): (&String, &Json)| KEYS.contains(&key.as_str()) && matches!(value, Json::Text(_) | Json::Null);
    if !given.as_object().is_some_and(|members| members.iter().all(is_sound)) {
        return Err(SPELLINGS.into());
    }
    // Models send what they do not use as empty.
    let [name, text, content, upload, kind] = KEYS.map(|key| given.get(key).and_then(Json::as_str));
    let is_empty = text.or(content).is_some();
    let [name, content, upload, kind] =
        [name, content, upload, kind].map(|part| part.filter(|part| !part.trim().is_empty()));
    let (source, value) = match (name, text.filter(|text| !text.is_empty()), content, upload) {
        (_, None, None, Some(upload)) => ("upload", upload.trim().to_owned()),
        (Some(_), Some(text), None, None) => ("text", text.to_owned()),
        (Some(_), None, Some(content), None) => ("base64", base64(content).ok_or("has a base64 that is not Base64.")?),
        (Some(_), None, None, None) if is_empty => ("text", String::new()),
        (None, ..) if given.get("filename").and_then(Json::as_str).is_some() => return Err(bad_name()),
        _ => return Err(SPELLINGS.into()),
    };
    let mut file = Object::default();
    if let Some(name) = name {
        file.insert("filename".into(), read_name(name)?.into());
    }
    if let Some(kind) = kind.map(str::trim) {
        if !kind.contains('/') || !kind.is_ascii() || kind.contains(char::is_control) {
            return Err("needs a content_type such as image/png.".into());
        }
        file.insert("content_type".into(), kind.into());
    }
    file.insert(source.into(), Json::Text(value));
    Ok(Json::Object(file))
}

/// Without its folders, as Rack does for a browser, since an app may put the name into a path.
fn read_name(path: &str) -> Result<&str, String> {
    let name = path.rsplit(['/', '\\']).next().unwrap_or_default();
    let unsafe_name =
        matches!(name.trim(), "" | "." | "..") || name.len() > LONGEST_NAME || name.contains(char::is_control);
    if unsafe_name { Err(bad_name()) } else { Ok(name) }
}

fn bad_name() -> String {
    format!("needs a filename of one line and {LONGEST_NAME} bytes at most.")
}

/// In the standard alphabet, from either one, with or without line breaks, padding or a data URL's head.
fn base64(given: &str) -> Option<String> {
    let body = given.trim().strip_prefix("data:").and_then(|url| url.split_once(";base64,")).map_or(given, |url| url.1);
    let text = body.split_whitespace().collect::<String>().replace('-', "+").replace('_', "/");
    let digits = text.trim_end_matches('=');
    let sound =
        digits.len() % 4 != 1 && digits.bytes().all(|byte| byte.is_ascii_alphanumeric() || b"+/".contains(&byte));
    sound.then(|| digits.to_owned())
}
