//! One member of `q`. Ransack drops or miscasts what it does not understand; this refuses it.

use serde::Serialize;

use super::predicate::{self, Predicate, Test};
use super::value;
use super::vocabulary::{self, Attribute, Family, Vocabulary, fold};
use crate::arguments::did_you_mean;
use crate::json::Json;

const LONGEST_NAME: usize = 200;
const MOST_VALUES: usize = 1000;
/// Each of these is a clause of its own, and SQLite nests at most 1,000.
const MOST_COMPOUND_VALUES: usize = 100;
const LONGEST_VALUE: usize = 2000;
const RANSACK_SYNTAX: [&str; 8] = ["s", "sorts", "g", "groupings", "c", "conditions", "m", "combinator"];

#[derive(Debug, Serialize)]
pub struct Condition<'a> {
    /// As Ransack spells it.
    pub name: String,
    /// The value of a test that takes true or false.
    flag: Option<bool>,
    test: Test,
    negated: bool,
    every_value: bool,
    every_attribute: bool,
    /// Each attribute, with the values as that attribute reads them.
    operands: Vec<(&'a str, Vec<String>)>,
}

pub enum Filter<'a> {
    Plain(Condition<'a>),
    /// Only for Ransack, under this name.
    Custom(&'a String),
}

pub fn read<'a>(vocabulary: &'a Vocabulary, given_name: &str, given: &Json) -> Result<Filter<'a>, String> {
    if given_name.len() > LONGEST_NAME {
        return Err(format!("is longer than {LONGEST_NAME} characters."));
    }
    let name = fold(given_name);
    if RANSACK_SYNTAX.contains(&name.as_str()) {
        return Err("is not supported: q is flat. Sort with order, and write either-or as a_or_b_eq.".to_owned());
    }
    let scope = |name: &str| vocabulary::find(name, &vocabulary.scopes, |scope| scope);
    if let Some(scope) = scope(&name) {
        return Ok(Filter::Custom(scope));
    }
    let understood = predicate::readings(&name).into_iter().find_map(|(stem, predicate)| {
        Some((attributes(vocabulary, vocabulary.unaliased(stem))?, predicate, name.strip_prefix(stem)?))
    });
    let input = vocabulary::find(&name, &vocabulary.inputs, |input| input);
    match understood {
        Some(((attributes, every), predicate, ending))
            if input.is_none() || attributes.iter().all(|attribute| predicate.test.suits(attribute.family)) =>
        {
            build(&attributes, every, (predicate, ending), given).map(Filter::Plain)
        }
        // A scope needs no predicate, and a caller may well give it one.
        _ => (input.or_else(|| name.strip_suffix("_eq").and_then(scope)).map(Filter::Custom))
            .ok_or_else(|| unknown(vocabulary, &name)),
    }
}

/// The attributes of `a`, `a_or_b` or `a_and_b`, and whether all of them must pass.
fn attributes<'a>(vocabulary: &'a Vocabulary, stem: &str) -> Option<(Vec<&'a Attribute>, bool)> {
    let find = |name: &str| vocabulary::find(name, vocabulary.filterable(), |attribute| &attribute.name);
    let joined_by = |word: &str| stem.split(word).map(find).collect::<Option<Vec<_>>>();
    find(stem)
        .map(|one| (vec![one], true))
        .or_else(|| joined_by("_or_").map(|several| (several, false)))
        .or_else(|| joined_by("_and_").map(|several| (several, true)))
}

fn build<'a>(
    attributes: &[&'a Attribute],
    every_attribute: bool,
    (predicate, ending): (Predicate, &str),
    given: &Json,
) -> Result<Condition<'a>, String> {
    let Predicate { test, mut negated, every_value } = predicate;
    if let Some(unsuited) = attributes.iter().find(|attribute| !test.suits(attribute.family)) {
        let suited = vocabulary::choices(predicate::suiting(unsuited.family));
        return Err(format!("has a predicate that does not suit {}.{suited}", unsuited.name));
    }
    let flag = test.takes_flag().then(|| given.scalar_text().and_then(value::flag).ok_or("must be true or false."));
    let flag = flag.transpose()?;
    negated ^= flag == Some(false);
    let operands = attributes.iter().map(|attribute| {
        let texts = if test.takes_flag() { Vec::new() } else { texts(given, predicate, attribute.family)? };
        let read =
            |text: &String| if test.takes_pattern() { Ok(text.trim().into()) } else { value::read(attribute, text) };
        let values = texts.iter().map(read).collect::<Result<_, _>>()?;
        Ok((attribute.name.as_str(), values))
    });
    let operands = operands.collect::<Result<_, String>>()?;
    let stems: Vec<&str> = attributes.iter().map(|attribute| attribute.name.as_str()).collect();
    let name = stems.join(if every_attribute { "_and_" } else { "_or_" }) + ending;
    Ok(Condition { name, flag, test, negated, every_value: every_value.unwrap_or(true), every_attribute, operands })
}

fn texts(given: &Json, predicate: Predicate, family: Family) -> Result<Vec<String>, String> {
    let most = match (predicate.test, predicate.every_value) {
        (Test::In, _) => MOST_VALUES,
        (_, Some(_)) => MOST_COMPOUND_VALUES,
        _ => 1,
    };
    let items = match given {
        Json::List(items) => items.clone(),
        Json::Text(text) if most > 1 => match Json::parse(text) {
            Ok(Json::List(items)) => items,
            _ if family != Family::Text => text.split(',').map(Json::from).collect(),
            _ if text.contains(',') => return Err("must be a list, since a comma may be part of a value.".to_owned()),
            _ => vec![given.clone()],
        },
        single => vec![single.clone()],
    };
    match items.len() {
        0 => Err("is an empty list.".to_owned()),
        2.. if most == 1 => Err("takes one value. For several, end the name in _in, _any or _all.".to_owned()),
        count if count > most => Err(format!("has {count} values, and may have {most} at most.")),
        _ => items.iter().map(usable_text).collect(),
    }
}

fn usable_text(item: &Json) -> Result<String, String> {
    match item.scalar_text() {
        Some(text) if text.len() > LONGEST_VALUE => Err(format!("has a value longer than {LONGEST_VALUE} bytes.")),
        Some(text) if !text.trim().is_empty() && !text.contains('\0') => Ok(text.to_owned()),
        _ => Err("holds a value that is blank, or is not a string, a number or a boolean.".to_owned()),
    }
}

fn unknown(vocabulary: &Vocabulary, name: &str) -> String {
    // A known attribute with a wrong predicate, or none.
    let leads = |attribute: &&Attribute| format!("{name}_").starts_with(&format!("{}_", attribute.name));
    let stem = predicate::readings(name).first().map(|(stem, _)| *stem);
    if let Some(attribute) = vocabulary.filterable().filter(leads).max_by_key(|attribute| attribute.name.len())
        && stem.is_none()
    {
        let endings = vocabulary::choices(predicate::suiting(attribute.family));
        return format!("must end in a predicate, as in {}_eq.{endings}", attribute.name);
    }
    let mut stems = predicate::readings(name).into_iter().map(|(stem, _)| stem).chain([name]);
    if let Some(refusal) = stems.find_map(|stem| vocabulary.only_drawn(stem)) {
        return format!("is not a filter that can be used here: {refusal}");
    }
    let ending = stem.and_then(|stem| name.strip_prefix(stem)).unwrap_or("_eq");
    let stems = vocabulary.filterable().map(|attribute| attribute.name.as_str());
    let names = stems.chain(vocabulary.scopes.iter().map(String::as_str));
    // The stems are compared, since a shared ending would make every name look near.
    let nearest = did_you_mean(stem.unwrap_or(name), names.clone());
    let hint = vocabulary.filterable().fold(nearest, |hint, attribute| {
        hint.replace(&format!("\"{}\"", attribute.name), &format!("\"{}{ending}\"", attribute.name))
    });
    let hint = if hint.is_empty() { vocabulary::choices(names) } else { hint };
    format!("is not a filter that can be used here.{hint}")
}
