//! The records that a file is for, as an export would give them now.

use std::rc::Rc;

use csv::StringRecord;
use indexmap::IndexMap;

use super::request::Field;
use crate::Error;
use crate::formulas::{unescaped, unescaped_inside};
use crate::json::Json;

pub struct Records(IndexMap<String, Record>);

pub struct Record {
    headers: Rc<StringRecord>,
    cells: StringRecord,
}

impl Records {
    pub fn read(exports: &[String], key: &[Field]) -> Result<Self, Error> {
        let mut records = IndexMap::new();
        for export in exports {
            let mut reader = csv::Reader::from_reader(export.as_bytes());
            let headers = Rc::new(reader.headers()?.iter().map(unescaped_inside).collect());
            for cells in reader.into_records() {
                let record =
                    Record { headers: Rc::clone(&headers), cells: cells?.iter().map(unescaped_inside).collect() };
                let parts: Option<Vec<&str>> = key.iter().map(|part| record.values(&part.name).next()).collect();
                records.extend(parts.and_then(id).map(|id| (id, record)));
            }
        }
        Ok(Self(records))
    }

    pub fn get(&self, id: &str) -> Option<&Record> {
        self.0.get(id)
    }
}

impl Record {
    /// An attribute and a column of the app's own may have one header.
    pub fn values<'a>(&'a self, header: &'a str) -> impl Iterator<Item = &'a str> {
        let cells = self.headers.iter().zip(&self.cells).filter(move |(name, _)| unescaped(name) == header);
        cells.map(|(_, cell)| unescaped(cell))
    }
}

/// From the parts of a primary key, as the host takes it.
pub fn id(parts: Vec<&str>) -> Option<String> {
    match parts.as_slice() {
        [] => None,
        [only] => Some((*only).to_owned()),
        _ => Some(format!("key:{}", Json::List(parts.into_iter().map(Json::from).collect()))),
    }
}
