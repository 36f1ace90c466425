//! Builds the tree in one pass. `serde_json` has checked the grammar, and decodes any escapes.

use ahash::RandomState;
use serde_json::value::RawValue;

use super::{Json, Object, ParseError};

#[derive(Clone, Copy, PartialEq)]
pub enum Author {
    Client,
    Host,
}

struct Reader<'a> {
    rest: &'a str,
    max_depth: usize,
    author: Author,
}

pub fn read(valid: &RawValue, max_depth: usize, author: Author) -> Result<Json, ParseError> {
    Reader { rest: valid.get(), max_depth, author }.value(0)
}

impl<'a> Reader<'a> {
    fn value(&mut self, depth: usize) -> Result<Json, ParseError> {
        Ok(match self.peek() {
            Some(b'[' | b'{') if depth == self.max_depth => return Err(ParseError::TooDeep(self.max_depth)),
            Some(b'[') => Json::List(self.items(depth + 1)?),
            Some(b'{') => Json::Object(self.members(depth + 1)?),
            Some(b'"') => Json::Text(self.text()?),
            _ => match self.take(self.span(|byte| byte.is_ascii_alphanumeric() || b"+-.".contains(&byte))) {
                "null" => Json::Null,
                "true" => Json::Bool(true),
                "false" => Json::Bool(false),
                number => Json::Number(number.to_owned()),
            },
        })
    }

    fn items(&mut self, depth: usize) -> Result<Vec<Json>, ParseError> {
        let mut items = Vec::new();
        self.take(1);
        while self.continues() {
            items.push(self.value(depth)?);
        }
        Ok(items)
    }

    fn members(&mut self, depth: usize) -> Result<Object, ParseError> {
        let mut members = Vec::new();
        self.take(1);
        while self.continues() {
            members.push((self.text()?, self.value(depth)?));
        }
        let mut object = Object::with_capacity_and_hasher(members.len(), RandomState::new());
        for (key, value) in members {
            if self.author == Author::Client && object.contains_key(&key) {
                return Err(ParseError::DuplicateKey(key));
            }
            object.insert(key, value);
        }
        Ok(object)
    }

    fn text(&mut self) -> Result<String, ParseError> {
        let inner = self.rest.as_bytes().get(1..).unwrap_or_default();
        let (mut length, mut plain) = (0, true);
        while let Some(found) = inner.get(length..).and_then(|rest| memchr::memchr2(b'"', b'\\', rest)) {
            length += found;
            if inner.get(length) == Some(&b'"') {
                break;
            }
            // An escape, whose next byte ends nothing.
            length += 2;
            plain = false;
        }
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
