//! Names of tools and params, within what Anthropic and OpenAI accept.

use deunicode::deunicode;

use crate::words;

const MAX_LENGTH: usize = 64;

/// `<resource>_<action>`. A name that would be too long ends in a hash of the whole, to stay distinct.
pub fn derive(resource: &str, action: &str) -> String {
    let action: Vec<String> = action.split('-').map(snake_case).collect();
    let mut name = format!("{}_{}", snake_case(resource), action.join("-"));
    if name.len() > MAX_LENGTH {
        let suffix = format!("_{:08x}", fnv1a(&name));
        name.truncate(MAX_LENGTH - suffix.len());
        name.push_str(&suffix);
    }
    name
}

pub fn snake_case(name: &str) -> String {
    words::split(&deunicode(name)).join("_")
}

pub fn is_valid_tool(name: &str) -> bool {
    fits(name, |byte| matches!(byte, b'a'..=b'z' | b'0'..=b'9' | b'_' | b'-'))
}

pub fn is_valid_param(name: &str) -> bool {
    fits(name, |byte| byte.is_ascii_alphanumeric() || matches!(byte, b'_' | b'.' | b'-'))
}

fn fits(name: &str, allowed: impl Fn(u8) -> bool) -> bool {
    (1..=MAX_LENGTH).contains(&name.len()) && name.bytes().all(allowed)
}

/// Clients remember tool names, and the standard library's hasher may change between releases.
fn fnv1a(text: &str) -> u32 {
    text.bytes().fold(0x811c_9dc5, |hash, byte| (hash ^ u32::from(byte)).wrapping_mul(0x0100_0193))
}
