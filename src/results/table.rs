//! A list of records as `columns` and `rows`, which names each key once.

use indexmap::IndexSet;

use super::budget::size;
use crate::json::Json;

/// A member of a record, or one label under its `display`.
type Column = (String, Option<String>);

pub struct Table {
    columns: IndexSet<Column>,
}

impl Table {
    pub fn new<'a>(first: &[String], display: Option<&String>, records: impl Iterator<Item = &'a Json>) -> Self {
        let mut columns: IndexSet<Column> = first.iter().map(|name| (name.clone(), None)).collect();
        for (name, value) in records.filter_map(members).flatten() {
            match members(value).filter(|_| display == Some(name)) {
                Some(texts) => columns.extend(texts.map(|(label, _)| (name.clone(), Some(label.clone())))),
                None => columns.extend([(name.clone(), None)]),
            }
        }
        Self { columns }
    }

    pub fn row(&self, mut record: Json) -> Json {
        let cells = self.columns.iter().map(|(name, label)| {
            let member = record.get_mut(name);
            let cell = match label {
                Some(label) => member.and_then(|texts| texts.get_mut(label)),
                None => member,
            };
            cell.map(std::mem::take).unwrap_or_default()
        });
        Json::List(cells.collect())
    }

    /// The bytes that the columns add to a result.
    pub fn overhead(&self) -> usize {
        size(&Json::object([("columns", self.names())]))
    }

    /// Puts `columns` and `rows` where the result has its list.
    pub fn replace(&self, result: &mut Json, field: &str) {
        if let Json::Object(members) = result
            && let Some((place, _, rows)) = members.shift_remove_full(field)
        {
            members.shift_insert(place, "rows".to_owned(), rows);
            members.shift_insert(place, "columns".to_owned(), self.names());
        }
    }

    fn names(&self) -> Json {
        let name =
            |(name, label): &Column| label.as_ref().map_or_else(|| name.clone(), |label| format!("{name}.{label}"));
        Json::List(self.columns.iter().map(name).map(Json::Text).collect())
    }
}

fn members(value: &Json) -> Option<impl Iterator<Item = (&String, &Json)>> {
    match value {
        Json::Object(members) => Some(members.iter()),
        _ => None,
    }
}
