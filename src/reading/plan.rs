use std::mem::take;

use indexmap::IndexMap;
use serde::{Deserialize, Serialize};

use super::condition::{self, Condition, Filter};
use super::measure::{self, Column, Sort};
use super::vocabulary::{self, Vocabulary};
use crate::Error;
use crate::json::{Json, Object};
use crate::words::{clip, quote};

const MOST_FILTERS: usize = 25;
const MOST_FIELDS: usize = 200;
/// For `order`, `include`, `group_by` and `metrics`.
const MOST_ITEMS: usize = 20;
const MOST_PROBLEMS: usize = 25;

#[derive(Deserialize)]
struct Question {
    arguments: Arguments,
    vocabulary: Vocabulary,
    /// Whether it is an aggregate, whose `order` names its own columns.
    #[serde(default)]
    summary: bool,
}

#[derive(Default, Deserialize)]
#[serde(default)]
struct Arguments {
    q: Object,
    order: Option<String>,
    fields: Vec<String>,
    include: Vec<String>,
    group_by: Vec<String>,
    metrics: Vec<String>,
}

#[derive(Default, Serialize)]
struct Plan<'a> {
    /// A plan with any must not be run.
    problems: Vec<String>,
    conditions: Vec<Condition<'a>>,
    custom_filters: IndexMap<&'a String, &'a Json>,
    order: Vec<Sort>,
    fields: Vec<&'a String>,
    labels: Vec<&'a String>,
    include: Vec<&'a String>,
    groups: Vec<Column<'a>>,
    metrics: Vec<Column<'a>>,
}

/// `question` holds a read's checked `arguments`, and the `vocabulary` that they may use.
pub fn plan(question: &str) -> Result<String, Error> {
    let Question { arguments, vocabulary, summary } = serde_json::from_str(question)?;
    let mut plan = Plan::default();
    plan.read_filters(&vocabulary, &arguments.q);

    plan.include = plan.read_each("include", &arguments.include, MOST_ITEMS, |given| association(&vocabulary, given));
    plan.groups =
        plan.read_each("group_by", &arguments.group_by, MOST_ITEMS, |given| measure::group(&vocabulary, given));
    let metrics = if summary && arguments.metrics.is_empty() { vec!["count".to_owned()] } else { arguments.metrics };
    plan.metrics = plan.read_each("metrics", &metrics, MOST_ITEMS, |given| measure::metric(&vocabulary, given));
    plan.read_order(&vocabulary, arguments.order.as_deref(), summary);
    plan.read_fields(&vocabulary, &arguments.fields);

    if plan.groups.iter().any(|group| plan.metrics.iter().any(|metric| metric.key == group.key)) {
        plan.problems.push("group_by and metrics would give two values the same key.".to_owned());
    }
    if plan.problems.len() > MOST_PROBLEMS {
        plan.problems.truncate(MOST_PROBLEMS);
        plan.problems.push("There are more problems than these.".to_owned());
    }
    Ok(serde_json::to_string(&plan)?)
}

impl<'a> Plan<'a> {
    fn read_filters(&mut self, vocabulary: &'a Vocabulary, filters: &'a Object) {
        if filters.len() > MOST_FILTERS {
            return self.problems.push(format!("q may hold {MOST_FILTERS} filters at most."));
        }
        for (name, value) in filters {
            let problem = match condition::read(vocabulary, name, value) {
                Ok(Filter::Plain(condition)) => {
                    self.conditions.push(condition);
                    None
                }
                Ok(Filter::Custom(name)) => self.custom_filters.insert(name, value).map(|_| "is given twice.".into()),
                Err(problem) => Some(problem),
            };
            self.problems.extend(problem.map(|problem| format!("q.{} {problem}", clip(name))));
        }
    }

    fn read_order(&mut self, vocabulary: &'a Vocabulary, order: Option<&str>, summary: bool) {
        let terms: Vec<&str> = order.iter().flat_map(|order| order.split(',')).collect();
        let (groups, mut metrics) = (take(&mut self.groups), take(&mut self.metrics));
        self.order = self.read_each("order", &terms, MOST_ITEMS, |given| {
            if summary {
                measure::rank(vocabulary, &groups, &mut metrics, given)
            } else {
                measure::sort(vocabulary, given)
            }
        });
        (self.groups, self.metrics) = (groups, metrics);
    }

    fn read_fields(&mut self, vocabulary: &'a Vocabulary, fields: &[String]) {
        let known: Vec<&String> = vocabulary.fields.iter().chain(self.include.iter().copied()).collect();
        for field in self.read_each("fields", fields, MOST_FIELDS, |given| field(vocabulary, &known, given)) {
            match field {
                Field::Member(name) => self.fields.push(name),
                Field::Label(label) => self.labels.push(label),
            }
        }
    }

    fn read_each<T>(
        &mut self,
        argument: &str,
        given: &[impl AsRef<str>],
        most: usize,
        mut read: impl FnMut(&str) -> Result<T, String>,
    ) -> Vec<T> {
        if given.len() > most {
            self.problems.push(format!("{argument} may name {most} at most."));
            return Vec::new();
        }
        let mut complain = |problem| self.problems.push(format!("{argument}: {problem}"));
        given.iter().filter_map(|item| read(item.as_ref().trim()).map_err(&mut complain).ok()).collect()
    }
}

enum Field<'a> {
    Member(&'a String),
    Label(&'a String),
}

/// A label may be written `display.Total`. A column's own name asks for its value, which a label's text is not.
fn field<'a>(vocabulary: &'a Vocabulary, known: &[&'a String], given: &str) -> Result<Field<'a>, String> {
    let label = |name: &str| vocabulary::find(name, &vocabulary.labels, |label| label).map(Field::Label);
    let as_written = known.iter().all(|name| *name != given) && vocabulary.labels.iter().any(|label| label == given);
    let found = match given.trim_start_matches('_').strip_prefix("display.") {
        Some(name) => label(name),
        None if as_written => label(given),
        None => vocabulary::find(given, known, |name| name).copied().map(Field::Member),
    };
    found.map(Ok).or_else(|| vocabulary.only_drawn(given).map(Err)).or_else(|| label(given).map(Ok)).unwrap_or_else(
        || {
            let names = known.iter().copied().chain(&vocabulary.labels).map(String::as_str);
            Err(vocabulary::unknown(given, "a field", names))
        },
    )
}

fn association<'a>(vocabulary: &'a Vocabulary, given: &str) -> Result<&'a String, String> {
    vocabulary::find(given, &vocabulary.associations, |name| name).ok_or_else(|| {
        match vocabulary.unusable_associations.get(&vocabulary::fold(given)) {
            Some(reason) => format!("{} cannot be included: {reason}.", quote(given)),
            None => vocabulary::unknown(given, "an association", vocabulary.associations.iter().map(String::as_str)),
        }
    })
}
