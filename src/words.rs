//! Splitting names into words, and putting a caller's text into a message.

const QUOTED_CHARS: usize = 80;

/// The lower-case words of a name in any of snake case, camel case, a label or `a[b]`.
pub fn split(name: &str) -> Vec<String> {
    let mut words = Vec::new();
    for part in name.split(|c: char| !c.is_alphanumeric()).filter(|part| !part.is_empty()) {
        let mut word = String::new();
        let mut previous: Option<char> = None;
        let mut chars = part.chars().peekable();
        while let Some(current) = chars.next() {
            let ends_acronym = chars.peek().is_some_and(|next| next.is_lowercase());
            if current.is_uppercase() && previous.is_some_and(|before| !before.is_uppercase() || ends_acronym) {
                words.push(std::mem::take(&mut word));
            }
            word.extend(current.to_lowercase());
            previous = Some(current);
        }
        words.push(word);
    }
    words
}

/// Quotes a name, cut short so that a huge request cannot make a huge reply.
pub fn quote(name: &str) -> String {
    format!("\"{}\"", clip(name))
}

pub fn clip(name: &str) -> String {
    let mut clipped: String = name.chars().take(QUOTED_CHARS).collect();
    if clipped.len() < name.len() {
        clipped.push('…');
    }
    clipped
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn splits_every_naming_style() {
        assert_eq!(split("Blog::APIKey"), ["blog", "api", "key"]);
        assert_eq!(split("user[resetToken]"), ["user", "reset", "token"]);
        assert_eq!(split("S3Bucket list!"), ["s3", "bucket", "list"]);
    }
}
