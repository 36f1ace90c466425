use indexmap::{IndexMap, IndexSet};
use serde::Serialize;

use super::column::Column;
use super::delimited;
use super::header::{Heading, Names, Target};
use super::records::{self, Records};
use super::request::{Found, Request};
use super::table::{HEADER_LINES, Line, Refusal, Table};
use crate::Error;
use crate::json::{Json, Object};
use crate::reading;
use crate::words::quote;

const TOTALS: [&str; 8] = ["total", "totals", "grand total", "subtotal", "sum", "summe", "gesamt", "totaal"];

/// A file that is read in two steps: what it needs of the database, and then its rows.
pub struct Sheet {
    request: Request,
    content: Result<Content, Refusal>,
}

struct Content {
    /// The lines below the header.
    table: Table,
    headings: Vec<Heading>,
    notes: Vec<String>,
}

#[derive(Default, Serialize)]
struct Wanted<'a> {
    ids: IndexSet<String>,
    /// The readable values to compare with.
    names: IndexSet<&'a str>,
    labels: IndexMap<&'a str, IndexSet<String>>,
}

#[derive(Serialize)]
struct Row {
    line: usize,
    id: Option<String>,
    /// As JSON text.
    arguments: String,
    problem: Option<String>,
    /// Whether it is known to change nothing, so that it needs no item.
    unchanged: bool,
    /// Whether an empty cell stands where the record has a value.
    #[serde(skip)]
    keeps_value: bool,
}

#[derive(Serialize)]
struct Rows {
    rows: Vec<Row>,
    notes: Vec<String>,
}

impl Sheet {
    /// `bytes` are the file's, unless the `request` has its `workbook`.
    pub fn open(bytes: &[u8], request: &str) -> Result<Self, Error> {
        let mut request: Request = serde_json::from_str(request)?;
        let tables = request.workbook.take().map(|workbook| workbook.tables());
        let content = Content::read(bytes, tables, &request);
        Ok(Self { request, content })
    }

    /// Gives `{"ids", "names", "labels"}`, or else `{"code", "details"}`.
    pub fn wanted(&self) -> Result<String, Error> {
        let found = Found::default();
        self.answer(&found, |content, columns| {
            let mut wanted = Wanted::default();
            wanted.ids.extend(content.table.lines.iter().filter_map(|line| id_of(line, columns).ok()?));
            let sources = content.headings.iter().filter_map(|heading| self.request.readable.get(heading.source?));
            wanted.names.extend(sources.map(|source| source.name.as_str()));
            for column in columns.iter().filter(|column| column.field.searched) {
                let cells = content.table.lines.iter().filter_map(|line| line.cell(column.heading.place));
                wanted.labels.insert(&column.field.name, cells.flat_map(|cell| column.labels(cell)).collect());
            }
            serde_json::to_string(&wanted)
        })
    }

    /// Gives `{"rows", "notes"}`, or else `{"code", "details"}`. `found` has the `exports` and `options`.
    pub fn rows(&self, found: &str) -> Result<String, Error> {
        let found: Found = serde_json::from_str(found)?;
        let records = Records::read(&found.exports, self.request.key.as_deref().unwrap_or_default())?;
        self.answer(&found, |content, columns| {
            let rows: Vec<Row> =
                content.table.lines.iter().map(|line| self.row(content, columns, line, &records)).collect();
            let mut notes = content.notes.clone();
            notes.extend(rows.iter().find(|row| row.keeps_value).map(|row| {
                format!(
                    "An empty cell keeps the record's value, as on line {}. To clear one, give update null.",
                    row.line
                )
            }));
            for column in columns {
                let mut cells = content.table.lines.iter().filter_map(|line| line.cell(column.heading.place));
                if cells.any(|cell| column.presumes_day_first(cell)) {
                    notes.push(format!("Column {} was read as day.month.year.", quote(&column.heading.text)));
                }
            }
            serde_json::to_string(&Rows { rows, notes })
        })
    }

    fn answer(
        &self,
        found: &Found,
        write: impl FnOnce(&Content, &[Column]) -> serde_json::Result<String>,
    ) -> Result<String, Error> {
        let content = match &self.content {
            Ok(content) => content,
            Err(refusal) => return Ok(serde_json::to_string(refusal)?),
        };
        let columns = content.headings.iter().filter_map(|heading| {
            Some(Column::new(heading, heading.target.of(&self.request)?, &self.request, &content.table, found))
        });
        Ok(write(content, &columns.collect::<Vec<_>>())?)
    }

    fn row(&self, content: &Content, columns: &[Column], line: &Line, records: &Records) -> Row {
        let (mut attributes, mut problems, mut keeps_value) = (Object::default(), Vec::new(), false);
        let id = id_of(line, columns).map_err(|problem| problems.push(problem)).unwrap_or_default();
        let record = id.as_ref().and_then(|id| records.get(id));
        for column in columns.iter().filter(|column| !matches!(column.heading.target, Target::Key(_))) {
            let source = column.heading.source.and_then(|index| self.request.readable.get(index));
            let mut stored = source.zip(record).into_iter().flat_map(|(source, record)| record.values(&source.name));
            let Some(cell) = line.cell(column.heading.place) else {
                keeps_value |= stored.any(|text| !text.trim().is_empty());
                continue;
            };
            let (name, header) = (&column.field.name, quote(&column.heading.text));
            if stored.any(|old| column.is_unchanged(cell, old)) && !self.is_shared(name) {
                continue;
            }
            match column.read(cell) {
                _ if column.field.drawn => problems.push(format!(
                    "Column {header} cannot be written, and is not what an export gives now. To skip it, give columns: {{{header}: null}}."
                )),
                Ok(value) => attributes.extend([(name.clone(), value)]),
                Err(problem) => problems.push(format!("Column {header} {problem}")),
            }
        }
        let idle = record.is_some() && attributes.is_empty() && self.request.shared.is_empty();
        let mut arguments = Object::from_iter([("attributes".to_owned(), Json::Object(attributes))]);
        arguments.extend(id.clone().map(|id| ("id".to_owned(), Json::Text(id))));
        let problem = self.misshapen(content, columns, line).or((!problems.is_empty()).then(|| problems.join(" ")));
        let (arguments, unchanged) = (Json::Object(arguments).to_string(), idle && problem.is_none());
        Row { line: line.number, id, arguments, problem, unchanged, keeps_value }
    }

    /// Then a cell that is left out would give way to the shared value.
    fn is_shared(&self, name: &str) -> bool {
        reading::find(name, &self.request.shared, |name| name).is_some()
    }

    /// Why a line is no record, or its cells may be under the wrong headers.
    fn misshapen(&self, content: &Content, columns: &[Column], line: &Line) -> Option<String> {
        let headed = |place| content.headings.binary_search_by_key(&place, |heading| heading.place).is_ok();
        let stray = line.cells.iter().find(|cell| !headed(cell.place));
        if let Some(cell) = stray.filter(|_| !self.request.columns.contains_key("")) {
            return Some(format!(
                "Cell {} has no header. Put quotes round a value that holds the separator, or give columns: {{\"\": null}} to skip such cells.",
                cell.place + 1
            ));
        }
        if line.undivided && content.headings.len() > 1 {
            return Some(format!("This line has one cell, and the header has {}.", content.headings.len()));
        }
        let (first, rest) = line.cells.split_first()?;
        let numeric = |place| columns.iter().all(|column| column.heading.place != place || column.is_numeric());
        let total = TOTALS.contains(&first.content().trim_end_matches(':').to_lowercase().as_str())
            && !rest.is_empty()
            && rest.iter().all(|cell| numeric(cell.place));
        total.then(|| "This line looks like a total, and not a record. Remove it, or apply with skip_problems.".into())
    }
}

/// As the host spells it. A new record has none.
fn id_of(line: &Line, columns: &[Column]) -> Result<Option<String>, String> {
    let mut parts = Vec::new();
    for column in columns {
        let Target::Key(index) = column.heading.target else { continue };
        let header = quote(&column.heading.text);
        let empty = || format!("Column {header} is empty, so there is no record to update. New records need create.");
        let part = column.id(line.cell(column.heading.place).ok_or_else(empty)?);
        parts.push((index, part.map_err(|problem| format!("Column {header} {problem}"))?));
    }
    parts.sort_by_key(|(index, _)| *index);
    Ok(records::id(parts.into_iter().map(|(_, part)| part).collect()))
}

impl Content {
    fn read(bytes: &[u8], sheets: Option<Vec<Table>>, request: &Request) -> Result<Self, Refusal> {
        let names = Names::new(request);
        let most = request.most.unwrap_or(usize::MAX);
        let mut notes = Vec::new();
        let mut table = match sheets {
            Some(sheets) => chosen(sheets, &names, &mut notes)?,
            None => delimited::read(bytes, most.saturating_add(HEADER_LINES + 1), |table| {
                let (named, width, _) = names.best_line(table);
                (named, width)
            })?,
        };
        let (_, _, above) = names.best_line(&table);
        let mut lines = std::mem::take(&mut table.lines);
        if let Some(line) = lines.iter().skip(above).find(|line| line.misquoted) {
            return Err(Refusal::invalid([format!(
                "Line {} has a quote that does not close at the end of its cell. Inside quotes, write a quote twice.",
                line.number
            )]));
        }
        let mut lines = lines.drain(above..);
        let header = lines.next().ok_or_else(|| Refusal::invalid(["file is empty.".to_owned()]))?;
        if lines.len() > most {
            return Err(Refusal::too_large(&format!(
                "A plan holds {most} items at most, and this file has more rows."
            )));
        }
        // Files that were joined, or printed a page at a time, repeat it.
        table.lines.extend(lines.filter(|line| !repeats(line, &header)));
        let headings = names.headings(&header, &table.lines)?;
        if table.lines.is_empty() {
            return Err(Refusal::invalid([format!("file has no rows below its header, on line {}.", header.number)]));
        }
        notes.extend(
            (above > 0).then(|| format!("The header is on line {}; what is above it was left out.", header.number)),
        );
        Ok(Self { table, headings, notes })
    }
}

fn repeats(line: &Line, header: &Line) -> bool {
    let same = line.cells.iter().zip(&header.cells).all(|(one, other)| one.content() == other.content());
    same && line.cells.len() == header.cells.len() && line.cells.len() > 1
}

/// The one sheet whose header is for this form.
fn chosen(mut sheets: Vec<Table>, names: &Names, notes: &mut Vec<String>) -> Result<Table, Refusal> {
    sheets.retain(|sheet| !sheet.lines.is_empty());
    let rate = |sheet: &Table| {
        let (named, width, above) = names.best_line(sheet);
        (if sheet.lines.len() > above + 1 { named } else { 0 }, width)
    };
    let mut rated: Vec<_> = sheets.into_iter().map(|sheet| (rate(&sheet), sheet)).collect();
    rated.sort_by_key(|(rate, _)| std::cmp::Reverse(*rate));
    let best = rated.first().map_or(0, |((named, _), _)| *named);
    let name = |sheet: &Table| quote(sheet.name.as_deref().unwrap_or_default());
    let rivals = rated.iter().filter(|((named, _), _)| named * 2 > best).take(10).map(|(_, sheet)| name(sheet));
    let rivals: Vec<String> = rivals.collect();
    if rivals.len() > 1 {
        let all = rivals.join(" and ");
        return Err(Refusal::invalid([format!(
            "The sheets {all} could each be meant. Hide all but one, or save it alone."
        )]));
    }
    notes.extend(
        rated.first().filter(|_| rated.len() > 1).map(|(_, one)| format!("Only the sheet {} was read.", name(one))),
    );
    Ok(rated.into_iter().next().map(|(_, sheet)| sheet).unwrap_or_default())
}
