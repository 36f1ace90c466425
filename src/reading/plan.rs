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
    custom_filters: IndexMap<String, &'a Json>,
    order: Vec<Sort<'a>>,
    fields: Vec<&'a String>,
    include: Vec<&'a String>,
    groups: Vec<Column<'a>>,
    metrics: Vec<Column<'a>>,
}

/// `question` holds a read's checked `arguments`, and the `vocabulary` that they may use.
pub fn plan(question: &str) -> Result<String, Error> {
    let Question { arguments, vocabulary } = serde_json::from_str(question)?;
    let mut plan = Plan::default();
    plan.read_filters(&vocabulary, &arguments.q);

    let order: Vec<&str> = arguments.order.iter().flat_map(|order| order.split(',')).collect();
    plan.order = plan.read_each("order", &order, MOST_ITEMS, |given| measure::sort(&vocabulary, given));
    plan.include = plan.read_each("include", &arguments.include, MOST_ITEMS, |given| association(&vocabulary, given));
    plan.groups =
        plan.read_each("group_by", &arguments.group_by, MOST_ITEMS, |given| measure::group(&vocabulary, given));
    plan.metrics =
        plan.read_each("metrics", &arguments.metrics, MOST_ITEMS, |given| measure::metric(&vocabulary, given));
    let known: Vec<&String> = vocabulary.fields.iter().chain(plan.include.iter().copied()).collect();
    plan.fields = plan.read_each("fields", &arguments.fields, MOST_FIELDS, |given| field(&known, given));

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

    fn read_each<T>(
        &mut self,
        argument: &str,
        given: &[impl AsRef<str>],
        most: usize,
        read: impl Fn(&str) -> Result<T, String>,
    ) -> Vec<T> {
        if given.len() > most {
            self.problems.push(format!("{argument} may name {most} at most."));
            return Vec::new();
        }
        let mut complain = |problem| self.problems.push(format!("{argument}: {problem}"));
        given.iter().filter_map(|item| read(item.as_ref().trim()).map_err(&mut complain).ok()).collect()
    }
}

fn field<'a>(known: &[&'a String], given: &str) -> Result<&'a String, String> {
    let found = vocabulary::find(given, known, |name| name).copied();
    found.ok_or_else(|| vocabulary::unknown(given, "a field", known.iter().map(|name| name.as_str())))
}

fn association<'a>(vocabulary: &'a Vocabulary, given: &str) -> Result<&'a String, String> {
    vocabulary::find(given, &vocabulary.associations, |name| name).ok_or_else(|| {
        match vocabulary.unusable_associations.get(&vocabulary::fold(given)) {
            Some(reason) => format!("{} cannot be included: {reason}.", quote(given)),
            None => vocabulary::unknown(given, "an association", vocabulary.associations.iter().map(String::as_str)),
        }
    })
}
