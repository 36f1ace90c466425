//! Ransack's predicates: the ending of a filter's name.

use serde::Serialize;

use super::vocabulary::Family;

#[derive(Debug, Clone, Copy, PartialEq, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum Test {
    Eq,
    Lt,
    Lteq,
    Gt,
    Gteq,
    In,
    Cont,
    Start,
    End,
    Matches,
    True,
    False,
    Null,
    Blank,
}

#[derive(Debug, Clone, Copy)]
pub struct Predicate {
    pub test: Test,
    pub negated: bool,
    /// From `_any` or `_all`: whether every value must pass.
    pub every_value: Option<bool>,
}

/// Each name, its test, and whether that is negated.
const NAMES: [(&str, Test, bool); 26] = [
    ("eq", Test::Eq, false),
    ("not_eq", Test::Eq, true),
    ("lt", Test::Lt, false),
    ("lteq", Test::Lteq, false),
    ("gt", Test::Gt, false),
    ("gteq", Test::Gteq, false),
    ("in", Test::In, false),
    ("not_in", Test::In, true),
    ("cont", Test::Cont, false),
    ("not_cont", Test::Cont, true),
    ("i_cont", Test::Cont, false),
    ("not_i_cont", Test::Cont, true),
    ("start", Test::Start, false),
    ("not_start", Test::Start, true),
    ("end", Test::End, false),
    ("not_end", Test::End, true),
    ("matches", Test::Matches, false),
    ("does_not_match", Test::Matches, true),
    ("true", Test::True, false),
    ("not_true", Test::True, true),
    ("false", Test::False, false),
    ("not_false", Test::False, true),
    ("null", Test::Null, false),
    ("not_null", Test::Null, true),
    ("blank", Test::Blank, false),
    ("present", Test::Blank, true),
];

/// Every way to read a filter's name as attributes and a predicate, the longest predicate first.
pub fn readings(name: &str) -> Vec<(&str, Predicate)> {
    let compounds = [("", None), ("_any", Some(false)), ("_all", Some(true))];
    let stems = compounds.into_iter().filter_map(|(ending, every)| Some((name.strip_suffix(ending)?, every)));
    let mut readings: Vec<_> = stems
        .flat_map(|(stem, every_value)| {
            NAMES.into_iter().filter_map(move |(ending, test, negated)| {
                let attributes = stem.strip_suffix(ending)?.strip_suffix('_')?;
                (every_value.is_none() || !(test.takes_flag() || test == Test::In))
                    .then_some((attributes, Predicate { test, negated, every_value }))
            })
        })
        .collect();
    readings.sort_by_key(|(attributes, _)| attributes.len());
    readings
}

/// The predicates that suit a family, to tell a caller who chose another.
pub fn suiting(family: Family) -> impl Iterator<Item = &'static str> + Clone {
    NAMES.into_iter().filter(move |(_, test, _)| test.suits(family)).map(|(name, ..)| name)
}

impl Test {
    /// Whether its value is `true` or `false`, and not something to compare with.
    pub fn takes_flag(self) -> bool {
        matches!(self, Self::True | Self::False | Self::Null | Self::Blank)
    }

    /// Whether its value is a part of a text.
    pub fn takes_pattern(self) -> bool {
        matches!(self, Self::Cont | Self::Start | Self::End | Self::Matches)
    }

    pub fn suits(self, family: Family) -> bool {
        match self {
            Self::Null => true,
            Self::Eq | Self::In | Self::Blank => family != Family::Opaque,
            Self::Lt | Self::Lteq | Self::Gt | Self::Gteq => {
                !matches!(family, Family::Opaque | Family::Boolean | Family::Enum)
            }
            Self::Cont | Self::Start | Self::End | Self::Matches => {
                matches!(family, Family::Text | Family::OrderedEnum | Family::Address | Family::MacAddress)
            }
            Self::True | Self::False => family == Family::Boolean,
        }
    }
}
