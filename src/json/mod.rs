//! A JSON tree that keeps numbers as they were written.
//!
//! `serde_json::Value` would round a long id or an amount of money, and would quietly keep only the
//! last of two equal keys.

mod reader;

use std::fmt;

use indexmap::IndexMap;
use serde::{Deserialize, Deserializer, Serialize, Serializer, de, ser};
use serde_json::Value;
use serde_json::value::RawValue;

use self::reader::Author;
use crate::words::quote;

/// How deeply a client may nest.
pub const MAX_DEPTH: usize = 32;
/// The host's own JSON is bounded only to protect the stack.
const MAX_HOST_DEPTH: usize = 128;

pub type Object = IndexMap<String, Json, ahash::RandomState>;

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

impl Json {
    pub fn parse(text: &str) -> Result<Self, ParseError> {
        reader::read(serde_json::from_str(text)?, MAX_DEPTH, Author::Client)
    }

    /// Reads what the app produced, where the last of two equal keys wins, as it does in a browser.
    pub fn parse_from_host(text: &str) -> Result<Self, ParseError> {
        reader::read(serde_json::from_str(text)?, MAX_HOST_DEPTH, Author::Host)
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
        reader::read(<&RawValue>::deserialize(deserializer)?, MAX_HOST_DEPTH, Author::Host).map_err(de::Error::custom)
    }
}
