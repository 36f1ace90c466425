//! Which line is the header, and what each of its cells names.

use super::request::{Field, Request};
use super::table::{HEADER_LINES, Line, Refusal, Table, narrowed};
use crate::arguments::did_you_mean;
use crate::words::quote;

/// No form has more fields, and each cell of a header is compared with each field.
const MOST_COLUMNS: usize = 1000;
const LONGEST_NAME: usize = 500;
const MOST_LISTED: usize = 30;

/// Each has its index in the request's list.
#[derive(Clone, Copy, PartialEq)]
pub enum Target {
    Skipped,
    Key(usize),
    Field(usize),
    Readable(usize),
}

pub struct Heading {
    pub place: usize,
    pub text: String,
    pub target: Target,
    /// The readable value that its cell is equal to while it is unchanged.
    pub source: Option<usize>,
}

pub struct Names<'a> {
    request: &'a Request,
    /// Every name and label, folded.
    known: Vec<(String, Target)>,
    settled: Vec<String>,
}

impl Target {
    pub fn of(self, request: &Request) -> Option<&Field> {
        match self {
            Self::Skipped => None,
            Self::Key(index) => request.key.as_ref()?.get(index),
            Self::Field(index) => request.fields.get(index),
            Self::Readable(index) => request.readable.get(index),
        }
    }
}

impl<'a> Names<'a> {
    pub fn new(request: &'a Request) -> Self {
        let names = |fields: &'a [Field], target: fn(usize) -> Target| {
            fields.iter().enumerate().flat_map(move |(index, field)| {
                field.labels.iter().chain([&field.name]).map(move |name| (fold(name), target(index)))
            })
        };
        let known = names(request.key.as_deref().unwrap_or_default(), Target::Key)
            .chain(names(&request.fields, Target::Field))
            .chain(names(&request.readable, Target::Readable))
            .filter(|(name, _)| !name.is_empty());
        Self { request, known: known.collect(), settled: request.columns.keys().map(|header| fold(header)).collect() }
    }

    /// How many cells of the likeliest header name something, how many it has, and its index.
    pub fn best_line(&self, table: &Table) -> (usize, usize, usize) {
        let rated = table.lines.iter().take(HEADER_LINES).enumerate().map(|(index, line)| {
            let names = line.cells.iter().take(MOST_COLUMNS).map(|cell| fold(cell.content()));
            let known = |name: &String| self.settled.contains(name) || self.known.iter().any(|(one, _)| one == name);
            (names.filter(|name| !name.is_empty()).filter(known).count(), line.cells.len(), index)
        });
        let rated: Vec<_> = rated.collect();
        // The last of equals wins. Width counts only where nothing is named, since a row may be wider than its header.
        let best =
            rated.into_iter().rev().max_by_key(|(named, width, _)| (*named, if *named == 0 { *width } else { 0 }));
        best.unwrap_or_default()
    }

    pub fn headings(&self, header: &Line, rows: &[Line]) -> Result<Vec<Heading>, Refusal> {
        if header.cells.len() > MOST_COLUMNS {
            return Err(Refusal::too_large(&format!(
                "A file holds {MOST_COLUMNS} columns at most, and this has more."
            )));
        }
        let (mut headings, mut problems) = (Vec::<Heading>::new(), Vec::new());
        for cell in &header.cells {
            match self.heading(cell.place, cell.content()) {
                Ok(heading) => headings.push(heading),
                Err(_) if self.request.only_ids => {}
                Err(problem) => problems.push(format!("Column {} {problem}", quote(cell.content()))),
            }
        }
        if self.request.only_ids {
            headings.retain(|heading| matches!(heading.target, Target::Key(_)));
        }
        if !problems.is_empty() {
            problems.push(self.advice(header));
        }
        self.settle_repeats(&mut headings, &mut problems);
        problems.extend(self.unused_settings(header));
        if problems.is_empty() {
            problems.extend(self.unusable(&headings, rows));
        }
        if problems.is_empty() { Ok(headings) } else { Err(Refusal::invalid(problems)) }
    }

    fn heading(&self, place: usize, text: &str) -> Result<Heading, String> {
        let folded = fold(text);
        let columns = &self.request.columns;
        let alike = || columns.get_index(self.settled.iter().position(|name| !name.is_empty() && *name == folded)?);
        let name = match columns.get(text).or_else(|| Some(alike()?.1)) {
            Some(None) => return Ok(Heading { place, text: text.into(), target: Target::Skipped, source: None }),
            Some(Some(name)) => name,
            None => text,
        };
        let given = |problem| if name == text { problem } else { format!("is given {}, which {problem}", quote(name)) };
        let target = self.target(name).map_err(given)?;
        Ok(Heading { place, text: text.into(), target, source: self.source(name, target) })
    }

    /// An attribute's exact name means it, though another has that label.
    fn target(&self, name: &str) -> Result<Target, String> {
        let folded = fold(name);
        let mut found: Vec<Target> = self.known.iter().filter(|(one, _)| *one == folded).map(|known| known.1).collect();
        found.dedup();
        let field = |target: &Target| target.of(self.request).filter(|field| !field.drawn);
        let key = found.iter().find(|target| matches!(target, Target::Key(_)));
        let exact = || found.iter().find(|target| field(target).is_some_and(|field| field.name == name));
        let fields: Vec<&Target> = found.iter().filter(|target| matches!(target, Target::Field(_))).collect();
        match (key.or_else(exact), fields.as_slice()) {
            (Some(target), _) | (None, &[target]) => Ok(*target),
            (None, []) => {
                let drawn = found.iter().find(|target| target.of(self.request).is_some_and(|one| one.name == name));
                let near = || did_you_mean(name, self.request.fields.iter().map(|field| field.name.as_str()));
                drawn.or(found.first()).copied().ok_or_else(|| format!("matches no field of the form.{}", near()))
            }
            (None, several) => {
                let names: Vec<&str> = several.iter().filter_map(|one| Some(field(one)?.name.as_str())).collect();
                Err(format!("could mean {}.", names.join(" or ")))
            }
        }
    }

    fn source(&self, name: &str, target: Target) -> Option<usize> {
        let named = |name: &str| self.request.readable.iter().position(|one| one.name == name);
        // Under a label, a choice's cell may be a label that looks like its stored value.
        let own = target.of(self.request).filter(|field| field.options.is_empty() && !field.searched);
        named(name).or_else(|| named(&own?.name))
    }

    /// An export may have both `Team` and `Team id`, and then the first is only read.
    fn settle_repeats(&self, headings: &mut [Heading], problems: &mut Vec<String>) {
        let targets: Vec<Target> = headings.iter().map(|heading| heading.target).collect();
        for heading in headings.iter_mut().filter(|one| targets.iter().filter(|t| **t == one.target).count() > 1) {
            let drawn = heading.source.filter(|index| self.request.readable.get(*index).is_some_and(|one| one.drawn));
            let by_label = heading.target.of(self.request).is_some_and(|one| fold(&one.name) != fold(&heading.text));
            heading.target = drawn.filter(|_| by_label).map_or(heading.target, Target::Readable);
        }
        for (index, heading) in headings.iter().enumerate() {
            let earlier = headings.iter().take(index).find(|other| other.target == heading.target);
            if let Some((earlier, field)) = earlier.zip(heading.target.of(self.request)) {
                let (one, other) = (quote(&earlier.text), quote(&heading.text));
                problems.push(format!("Columns {one} and {other} are both for {}. Remove or skip one.", field.name));
            }
        }
    }

    fn unused_settings(&self, header: &Line) -> impl Iterator<Item = String> {
        let names: Vec<String> = header.cells.iter().map(|cell| fold(cell.content())).collect();
        let settings = self.request.columns.iter().zip(&self.settled);
        let unused = settings.filter(
            move |((text, field), name)| {
                if text.trim().is_empty() { field.is_some() } else { !names.contains(name) }
            },
        );
        unused.map(|((text, _), _)| {
            let near = did_you_mean(text, header.cells.iter().map(|cell| cell.content()));
            format!("columns names {}, which is not in the header on line {}.{near}", quote(text), header.number)
        })
    }

    fn unusable(&self, headings: &[Heading], rows: &[Line]) -> Vec<String> {
        let has = |target| headings.iter().any(|heading| heading.target == target);
        if let Some(key) = &self.request.key {
            let lacking = key.iter().enumerate().filter(|(index, _)| !has(Target::Key(*index)));
            let word = |(_, part): (usize, &Field)| {
                format!(
                    "file needs a column {} to find each record. columns can say which it is, and an export with fields has it.",
                    quote(&part.name)
                )
            };
            return lacking.map(word).collect();
        }
        let filled = |heading: &&Heading| rows.iter().any(|row| row.cell(heading.place).is_some());
        let word = |heading: &Heading| {
            let name = quote(&heading.text);
            format!("Column {name} cannot be written in a new record. To skip it, give columns: {{{name}: null}}.")
        };
        headings.iter().filter(|one| matches!(one.target, Target::Readable(_))).filter(filled).map(word).collect()
    }

    fn advice(&self, header: &Line) -> String {
        let names: Vec<&str> = self.request.fields.iter().take(MOST_LISTED).map(|field| field.name.as_str()).collect();
        let more = if names.len() < self.request.fields.len() { ", and more in describe_form" } else { "" };
        format!(
            "Line {} was taken as the header. columns gives a header its field, or null to skip it. The fields are: {}{more}.",
            header.number,
            names.join(", ")
        )
    }
}

/// "First name *", "first_name" and "FirstName" are one. A sign such as % is part of a name.
fn fold(name: &str) -> String {
    let kept = |c: &char| !" _-*:.?'\"()".contains(*c);
    if name.len() > LONGEST_NAME { String::new() } else { narrowed(name).to_lowercase().chars().filter(kept).collect() }
}
