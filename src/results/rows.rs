//! Fitting a read into the result limit: fewer rows, and word of how to get the rest.

use serde::Deserialize;

use super::budget::{self, mark_truncated, size};
use super::record::{Allowance, Layout};
use super::redaction::Redaction;
use super::table::Table;
use crate::json::Json;

const MORE_ROWS: &str = "There are more. Call again with offset: next_offset.";
const CUT_IN_LIST: &str = "The fields under truncated are cut. show gives one record's values whole; \
                           query the other resource for a whole association.";
const CUT_IN_RECORD: &str = "The fields under truncated are cut. Ask for fewer with fields; \
                             query the other resource for a whole association.";

#[derive(Debug, Deserialize)]
pub struct Rows {
    /// The result's member that holds a list of rows, or one record.
    field: String,
    /// Where each row is sent as a list, the names of its values.
    names: Option<Vec<String>>,
    /// Further members whose keys are a record's attributes.
    #[serde(default)]
    alike: Vec<String>,
    #[serde(default)]
    layout: Layout,
    allowance: Option<Allowance>,
    #[serde(default)]
    offset: usize,
    /// The offset that follows each row, where the host skips some.
    #[serde(default)]
    next_offsets: Vec<usize>,
    /// Whether rows follow those that the host sent.
    #[serde(default)]
    more: bool,
    /// Whether the result's `count` is of more than these rows, and so stays as it is.
    #[serde(default)]
    keeps_count: bool,
    /// Whether the rows are given as `columns` and `rows`.
    #[serde(default)]
    table: bool,
    /// The table's first columns, which it has even without rows.
    #[serde(default)]
    columns: Vec<String>,
}

/// A row, and the marks of what was cut from it.
type Marked = (Json, Vec<Json>);

impl Rows {
    pub fn holds_rows(&self, key: &str) -> bool {
        self.field == key
    }

    /// Whether the layout says what is secret in this member.
    pub fn lays_out(&self, key: &str) -> bool {
        self.holds_rows(key) || self.alike.iter().any(|name| name == key)
    }

    /// How many rows a finished result has kept. A single record is one.
    pub fn count_in(&self, result: &Json) -> usize {
        match result.get(if self.table { "rows" } else { &self.field }) {
            Some(Json::List(rows)) => rows.len(),
            record => usize::from(record.is_some()),
        }
    }

    pub fn finish(&self, result: &mut Json, redaction: &Redaction, cuttable: &[String], limit: usize) {
        for name in &self.alike {
            result.get_mut(name).into_iter().for_each(|member| self.layout.redact(member, redaction));
        }
        let Some(given) = result.get_mut(&self.field).map(std::mem::take) else {
            return budget::fit(result, cuttable, limit);
        };
        match given {
            Json::List(rows) => self.finish_list(result, rows, redaction, limit),
            record => self.finish_record(result, self.prepare(record, redaction), cuttable, limit),
        }
    }

    fn prepare(&self, row: Json, redaction: &Redaction) -> Marked {
        let mut row = match (row, &self.names) {
            (Json::List(values), Some(names)) => Json::Object(names.iter().cloned().zip(values).collect()),
            (record, _) => record,
        };
        // Before any cut, which could leave half of a secret that no longer matches.
        self.layout.redact(&mut row, redaction);
        let cut = self.allowance.map(|allowance| self.layout.clip(&mut row, allowance)).unwrap_or_default();
        let marks = indexmap::IndexSet::<String>::from_iter(cut);
        let marks = marks.iter().map(|field| self.layout.mark(&row, field)).collect();
        (row, marks)
    }

    fn finish_list(&self, result: &mut Json, rows: Vec<Json>, redaction: &Redaction, limit: usize) {
        let given = rows.len();
        let mut fullest = result.clone();
        self.place(&mut fullest, vec![(Json::Null, vec![Json::Null])], true);
        // The counts may come to have more digits than they have in this trial.
        let mut room = limit.saturating_sub(size(&fullest) + 8);

        let rows: Vec<Marked> = rows.into_iter().map(|row| self.prepare(row, redaction)).collect();
        let table = self.table.then(|| Table::new(&self.columns, self.layout.display(), rows.iter().map(|row| &row.0)));
        room = room.saturating_sub(table.as_ref().map_or(0, Table::overhead));

        let mut kept: Vec<Marked> = Vec::new();
        for mut row in rows {
            // The first row is cut to fit, so that paging always moves on.
            if kept.is_empty() {
                self.squeeze(&mut row, room);
            }
            if let Some(table) = &table {
                row.0 = table.row(row.0);
            }
            let bytes = cost(&row);
            if bytes > room && !kept.is_empty() {
                break;
            }
            room = room.saturating_sub(bytes);
            kept.push(row);
        }
        let more = self.more || kept.len() < given;
        self.place(result, kept, more);
        if let Some(table) = table {
            table.replace(result, &self.field);
        }
    }

    fn finish_record(&self, result: &mut Json, mut record: Marked, cuttable: &[String], limit: usize) {
        let mut fullest = result.clone();
        add_note(&mut fullest, CUT_IN_RECORD);
        mark_truncated(&mut fullest, Json::Null);
        let noted = size(&fullest) - size(result);
        if size(result) + cost(&record) + if record.1.is_empty() { 0 } else { noted } > limit {
            // The page's text and the comments give way first, but keep up to half.
            let room = limit.saturating_sub(noted);
            budget::fit(result, cuttable, room.saturating_sub(cost(&record)).max(room / 2));
            self.squeeze(&mut record, room.saturating_sub(size(result)));
        }
        let (record, marks) = record;
        set(result, &self.field, record);
        marks.into_iter().for_each(|mark| mark_truncated(result, mark));
        if result.get("truncated").is_some() {
            add_note(result, CUT_IN_RECORD);
        }
    }

    fn squeeze(&self, row: &mut Marked, room: usize) {
        while cost(row) > room {
            let excess = cost(row) - room;
            let Some(field) = self.layout.squeeze(&mut row.0, excess) else { return };
            let mark = self.layout.mark(&row.0, &field);
            if !row.1.contains(&mark) {
                row.1.push(mark);
            }
        }
    }

    fn place(&self, result: &mut Json, kept: Vec<Marked>, more: bool) {
        let count = kept.len();
        let (rows, marks): (Vec<Json>, Vec<Vec<Json>>) = kept.into_iter().unzip();
        set(result, &self.field, Json::List(rows));
        if !self.keeps_count && result.get("count").is_some() {
            set(result, "count", count.into());
        }
        if more {
            let given = count.checked_sub(1).and_then(|last| self.next_offsets.get(last));
            set(result, "next_offset", given.copied().unwrap_or(self.offset.saturating_add(count)).into());
            add_note(result, MORE_ROWS);
        }
        if marks.iter().any(|marks| !marks.is_empty()) {
            set(result, "truncated", Json::List(marks.concat()));
            add_note(result, CUT_IN_LIST);
        }
    }
}

fn cost((row, marks): &Marked) -> usize {
    [row].into_iter().chain(marks).map(|part| size(part) + 1).sum()
}

fn set(result: &mut Json, key: &str, value: Json) {
    if let Json::Object(members) = result {
        members.insert(key.to_owned(), value);
    }
}

fn add_note(result: &mut Json, sentence: &str) {
    let earlier = result.get("note").and_then(Json::as_str);
    let note = earlier.map_or_else(|| sentence.to_owned(), |earlier| format!("{earlier} {sentence}"));
    set(result, "note", Json::Text(note));
}
