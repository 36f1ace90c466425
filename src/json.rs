//! A JSON tree that keeps numbers as they were written.
//!
//! `serde_json::Value` would round a long id or an amount of money, and would quietly keep only the
//! last of two equal keys.

use std::fmt;

use indexmap::IndexMap;
use serde::de::{self, MapAccess, Visitor};
use serde::{Deserialize, Deserializer, Serialize, Serializer, ser};
use serde_json::Value;
use serde_json::value::RawValue;

use crate::words::quote;

/// How deeply a client may nest.
pub const MAX_DEPTH: usize = 32;
/// The host's own JSON is bounded only to protect the stack.
const MAX_HOST_DEPTH: usize = 128;

pub type Object = IndexMap<String, Json>;

#[derive(Debug, Clone, Default, PartialEq)]
pub enum Json {
    #[default]
    Null,
    Bool(bool),
    Number(String),
    Text(String),
    List(Vec<Json>),
    Object(Object),
}

#[derive(Debug, thiserror::Error)]
pub enum ParseError {
    #[error("it is not valid JSON")]
    Malformed(#[from] serde_json::Error),
    #[error("it is nested more than {0} levels deep")]
    TooDeep(usize),
    #[error("it has the key {} twice in one object", quote(.0))]
    DuplicateKey(String),
}

#[derive(Clone, Copy, PartialEq)]
enum Author {
    Client,
    Host,
}

impl Json {
    pub fn parse(text: &str) -> Result<Self, ParseError> {
        Self::read(text, MAX_DEPTH, Author::Client)
    }

    /// Reads what the app produced, where the last of two equal keys wins, as it does in a browser.
    pub fn parse_from_host(text: &str) -> Result<Self, ParseError> {
        Self::read(text, MAX_HOST_DEPTH, Author::Host)
    }

    fn read(text: &str, max_depth: usize, author: Author) -> Result<Self, ParseError> {
        if nests_deeper_than(text, max_depth) {
            return Err(ParseError::TooDeep(max_depth));
        }
        Self::build(serde_json::from_str(text)?, author)
    }

    fn build(raw: &RawValue, author: Author) -> Result<Self, ParseError> {
        let text = raw.get();
        Ok(match text.as_bytes().first() {
            Some(b'n') => Self::Null,
            Some(b't') => Self::Bool(true),
            Some(b'f') => Self::Bool(false),
            Some(b'"') => Self::Text(serde_json::from_str(text)?),
            Some(b'[') => {
                let items: Vec<&RawValue> = serde_json::from_str(text)?;
                Self::List(items.into_iter().map(|item| Self::build(item, author)).collect::<Result<_, _>>()?)
            }
            Some(b'{') => {
                let mut object = Object::new();
                for (key, value) in serde_json::from_str::<Members>(text)?.0 {
                    if author == Author::Client && object.contains_key(&key) {
                        return Err(ParseError::DuplicateKey(key));
                    }
                    object.insert(key, Self::build(value, author)?);
                }
                Self::Object(object)
            }
            _ => Self::Number(text.to_owned()),
        })
    }

    pub fn object<const N: usize>(members: [(&str, Json); N]) -> Self {
        Self::Object(members.into_iter().map(|(key, value)| (key.to_owned(), value)).collect())
    }

    /// A member that is present and not `null`.
    pub fn get(&self, key: &str) -> Option<&Json> {
        self.as_object()?.get(key).filter(|value| **value != Self::Null)
    }

    pub fn get_mut(&mut self, key: &str) -> Option<&mut Json> {
        match self {
            Self::Object(object) => object.get_mut(key),
            _ => None,
        }
    }

    pub fn as_object(&self) -> Option<&Object> {
        match self {
            Self::Object(object) => Some(object),
            _ => None,
        }
    }

    pub fn as_str(&self) -> Option<&str> {
        match self {
            Self::Text(text) => Some(text),
            _ => None,
        }
    }

    /// A string, number or boolean as a browser would send it.
    pub fn scalar_text(&self) -> Option<&str> {
        match self {
            Self::Text(text) | Self::Number(text) => Some(text),
            Self::Bool(true) => Some("true"),
            Self::Bool(false) => Some("false"),
            _ => None,
        }
    }

    /// The view that `jsonschema` needs. A number that no float can hold becomes `null`.
    pub fn to_value(&self) -> Value {
        match self {
            Self::Null => Value::Null,
            Self::Bool(flag) => Value::Bool(*flag),
            Self::Number(text) => text.parse().map_or(Value::Null, Value::Number),
            Self::Text(text) => Value::String(text.clone()),
            Self::List(items) => items.iter().map(Self::to_value).collect(),
            Self::Object(object) => object.iter().map(|(key, value)| (key.clone(), value.to_value())).collect(),
        }
    }
}

impl From<&str> for Json {
    fn from(text: &str) -> Self {
        Self::Text(text.to_owned())
    }
}

impl From<usize> for Json {
    fn from(number: usize) -> Self {
        Self::Number(number.to_string())
    }
}

impl fmt::Display for Json {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.write_str(&serde_json::to_string(self).map_err(|_| fmt::Error)?)
    }
}

impl Serialize for Json {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        match self {
            Self::Null => serializer.serialize_unit(),
            Self::Bool(flag) => serializer.serialize_bool(*flag),
            Self::Number(text) => {
                serde_json::from_str::<&RawValue>(text).map_err(ser::Error::custom)?.serialize(serializer)
            }
            Self::Text(text) => serializer.serialize_str(text),
            Self::List(items) => items.serialize(serializer),
            Self::Object(object) => object.serialize(serializer),
        }
    }
}

impl<'de> Deserialize<'de> for Json {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        Self::parse_from_host(<&RawValue>::deserialize(deserializer)?.get()).map_err(de::Error::custom)
    }
}

/// An object's members in order, repeated keys included.
struct Members<'a>(Vec<(String, &'a RawValue)>);

impl<'de> Deserialize<'de> for Members<'de> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_map(Members(Vec::new()))
    }
}

impl<'de> Visitor<'de> for Members<'de> {
    type Value = Self;

    fn expecting(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.write_str("an object")
    }

    fn visit_map<A: MapAccess<'de>>(mut self, mut map: A) -> Result<Self, A::Error> {
        while let Some(member) = map.next_entry()? {
            self.0.push(member);
        }
        Ok(self)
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
