//! Builds the tree in one pass. `serde_json` has checked the grammar, and decodes any escapes.

use serde_json::value::RawValue;

use super::{Json, Object, ParseError};

#[derive(Clone, Copy, PartialEq)]
pub enum Author {
    Client,
    Host,
}

struct Reader<'a> {
    rest: &'a str,
    author: Author,
}

pub fn read(text: &str, max_depth: usize, author: Author) -> Result<Json, ParseError> {
    if nests_deeper_than(text, max_depth) {
        return Err(ParseError::TooDeep(max_depth));
    }
    Reader { rest: serde_json::from_str::<&RawValue>(text)?.get(), author }.value()
}

impl<'a> Reader<'a> {
    fn value(&mut self) -> Result<Json, ParseError> {
        Ok(match self.peek() {
            Some(b'[') => Json::List(self.items()?),
            Some(b'{') => Json::Object(self.members()?),
            Some(b'"') => Json::Text(self.text()?),
            _ => match self.take(self.span(|byte| byte.is_ascii_alphanumeric() || b"+-.".contains(&byte))) {
                "null" => Json::Null,
                "true" => Json::Bool(true),
                "false" => Json::Bool(false),
                number => Json::Number(number.to_owned()),
            },
        })
    }

    fn items(&mut self) -> Result<Vec<Json>, ParseError> {
        let mut items = Vec::new();
        self.take(1);
        while self.continues() {
            items.push(self.value()?);
        }
        Ok(items)
    }

    fn members(&mut self) -> Result<Object, ParseError> {
        let mut members = Vec::new();
        self.take(1);
        while self.continues() {
            members.push((self.text()?, self.value()?));
        }
        let mut object = Object::with_capacity(members.len());
        for (key, value) in members {
            if self.author == Author::Client && object.contains_key(&key) {
                return Err(ParseError::DuplicateKey(key));
            }
            object.insert(key, value);
        }
        Ok(object)
    }

    fn text(&mut self) -> Result<String, ParseError> {
        let (mut escaped, mut plain) = (false, true);
        let inner = self.rest.bytes().skip(1).take_while(|&byte| {
            let within = escaped || byte != b'"';
            escaped = !escaped && byte == b'\\';
            plain &= !escaped;
            within
        });
        let length = inner.count();
        let quoted = self.take(length + 2);
        Ok(if plain { quoted.get(1..=length).unwrap_or_default().to_owned() } else { serde_json::from_str(quoted)? })
    }

    /// False once it has passed the end of the list or object.
    fn continues(&mut self) -> bool {
        let ended = matches!(self.peek(), Some(b']' | b'}') | None);
        self.take(usize::from(ended));
        !ended
    }

    /// In valid JSON, the separators say nothing.
    fn peek(&mut self) -> Option<u8> {
        self.take(self.span(|byte| byte.is_ascii_whitespace() || byte == b',' || byte == b':'));
        self.rest.bytes().next()
    }

    fn span(&self, belongs: impl Fn(u8) -> bool) -> usize {
        self.rest.bytes().take_while(|&byte| belongs(byte)).count()
    }

    fn take(&mut self, bytes: usize) -> &'a str {
        let (taken, rest) = self.rest.split_at_checked(bytes).unwrap_or((self.rest, ""));
        self.rest = rest;
        taken
    }
}

fn nests_deeper_than(text: &str, limit: usize) -> bool {
    let (mut depth, mut in_string, mut escaped) = (0_usize, false, false);
    text.bytes().any(|byte| {
        match byte {
            _ if escaped => escaped = false,
            b'\\' if in_string => escaped = true,
            b'"' => in_string = !in_string,
            b'[' | b'{' if !in_string => depth += 1,
            b']' | b'}' if !in_string => depth = depth.saturating_sub(1),
            _ => {}
        }
        depth > limit
    })
}
