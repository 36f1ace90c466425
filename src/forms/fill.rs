use indexmap::IndexMap;
use serde::{Deserialize, Serialize};

use super::comparison::{Cuts, same, same_number, same_text, unsendable};
use super::form::{Field, Fieldset, Lacking, NestedFields, Stored};
use super::list;
use super::value::{self, unwrapped};
use crate::Error;
use crate::arguments::{Violations, child_path, did_you_mean};
use crate::json::{Json, Object};
use crate::reading::{self, Family};

/// In one write, at all depths together.
const MOST_CHILDREN: usize = 1000;
const MOST_LISTED: usize = 30;
const CUT: &str =
    "is a value that a read had cut, and would lose the rest. show gives it whole, up to the result limit.";

#[derive(Deserialize)]
struct Request {
    form: Fieldset,
    /// What `show` gives of the record.
    #[serde(default)]
    shown: Object,
    #[serde(default)]
    cuts: Cuts,
    #[serde(default)]
    lacking: Lacking,
}

/// What is to be entered on one fieldset.
#[derive(Default, Serialize)]
struct FilledFieldset<'a> {
    /// The fieldset's place among its group's rows. A child without one starts from a template.
    row: Option<usize>,
    template: usize,
    /// Where it is in the caller's attributes.
    path: String,
    values: IndexMap<&'a str, Json>,
    /// The fields that were given their stored value.
    kept: Vec<&'a str>,
    /// The fields that were given just what the form draws in place of that.
    resent: Vec<&'a str>,
    children: IndexMap<&'a str, Vec<FilledFieldset<'a>>>,
}

#[derive(Serialize)]
struct Filling<'a> {
    problems: Vec<String>,
    /// Whether a value was entered that `shown` may prove unchanged.
    wants_shown: bool,
    entry: FilledFieldset<'a>,
}

struct Filler {
    cuts: Cuts,
    problems: Violations,
    wants_shown: bool,
    children: usize,
}

/// `request` holds the `form`, and `attributes` is the caller's JSON object.
pub fn fill(request: &str, attributes: &str) -> Result<String, Error> {
    let Request { form, shown, cuts, lacking } = serde_json::from_str(request)?;
    let given: Object = serde_json::from_str(attributes)?;
    let (unchanged, given): (Object, Object) = given.into_iter().partition(|(name, value)| {
        reading::find(name, shown.keys(), |key| key).and_then(|key| shown.get(key)).is_some_and(|old| same(old, value))
    });
    let mut filler = Filler::new(cuts);
    let mut entry = filler.fieldset(&form, &lacking, &given, "");
    let names = form.names();
    entry.kept.extend(unchanged.keys().filter_map(|name| reading::find(name, &names, |name| name)));
    Ok(serde_json::to_string(&Filling {
        problems: filler.problems.sentences(),
        wants_shown: filler.wants_shown,
        entry,
    })?)
}

impl Filler {
    fn new(cuts: Cuts) -> Self {
        Self { cuts, problems: Violations::default(), wants_shown: false, children: 0 }
    }

    fn fieldset<'a>(
        &mut self,
        fieldset: &'a Fieldset,
        lacking: &Lacking,
        given: &Object,
        prefix: &str,
    ) -> FilledFieldset<'a> {
        let mut entry = FilledFieldset { path: prefix.to_owned(), ..FilledFieldset::default() };
        let mut named = Vec::new();
        let names = fieldset.names();
        for (spelling, value) in given.iter().filter(|(_, value)| fieldset.saved || **value != Json::Null) {
            if self.problems.is_full() {
                break;
            }
            let path = child_path(prefix, spelling);
            let Some(&name) = reading::find(spelling, &names, |name| name) else {
                self.problems.add(&path, fieldset.unknown(spelling, lacking));
                continue;
            };
            if named.contains(&name) {
                self.problems.add(&path, "is given twice.");
            } else if let Some(field) = fieldset.fields.iter().find(|field| field.attribute.name == name) {
                self.enter(field, value, &path, &mut entry);
            } else if let Some(group) = fieldset.groups.iter().find(|group| group.param == name) {
                let children = self.group(group, &unwrapped(value), &path);
                entry.children.extend((!children.is_empty()).then_some((name, children)));
            }
            named.push(name);
        }
        entry
    }

    fn enter<'a>(&mut self, field: &'a Field, given: &Json, path: &str, entry: &mut FilledFieldset<'a>) {
        let name = field.attribute.name.as_str();
        let value = if field.multiple { list::read(field, given) } else { value::read(field, given) };
        let unchanged = |old: &Stored| {
            same(&old.value, given)
                || old.spellings.iter().any(|text| same_text(text, given))
                || value.as_ref().is_ok_and(|value| field.holds(&old.value, value))
        };
        if field.drawn.as_ref().is_some_and(|drawn| same_text(drawn, given)) {
            return entry.resent.push(name);
        }
        let keeps_child = name == "_destroy" && value == Ok(Json::Bool(false));
        if keeps_child || self.is_known(field.stored.as_ref(), unchanged) {
            return entry.kept.push(name);
        }
        let cut = field.stored.as_ref().is_some_and(|stored| self.cuts.explain(&stored.value, given));
        let problem = field.locked.as_deref().or_else(|| unsendable(given)).or(cut.then_some(CUT));
        match problem.map_or(value, |problem| Err(problem.to_owned())) {
            Ok(value) => entry.values.extend([(name, value)]),
            Err(problem) => self.problems.add(path, problem),
        }
    }

    /// A value that the caller may not know counts as new, or the reply would confirm a guess.
    fn is_known(&mut self, stored: Option<&Stored>, unchanged: impl Fn(&Stored) -> bool) -> bool {
        let Some(stored) = stored.filter(|stored| unchanged(stored)) else { return false };
        self.wants_shown |= !stored.known;
        stored.known
    }

    fn group<'a>(&mut self, group: &'a NestedFields, given: &Json, path: &str) -> Vec<FilledFieldset<'a>> {
        if self.is_known(group.stored.as_ref(), |old| same(&old.value, given)) {
            return Vec::new();
        }
        let children = group.locked.clone().map_or_else(|| group.children_in(given), Err).and_then(|children| {
            self.children += children.len();
            let too_many = || format!("takes this write past {MOST_CHILDREN} children. Split it.");
            (self.children <= MOST_CHILDREN).then_some(children).ok_or_else(too_many)
        });
        let children = children.map_err(|problem| self.problems.add(path, problem)).unwrap_or_default();

        let mut taken = Vec::new();
        let mut entries = Vec::new();
        for (index, child) in children.into_iter().enumerate() {
            let path = if group.many { format!("{path}[{index}]") } else { path.to_owned() };
            match self.child(group, child, &mut taken, &path) {
                Ok(entry) => entries.extend(entry),
                Err(problem) => self.problems.add(&path, problem),
            }
        }
        entries
    }

    fn child<'a>(
        &mut self,
        group: &'a NestedFields,
        given: &Json,
        taken: &mut Vec<usize>,
        path: &str,
    ) -> Result<Option<FilledFieldset<'a>>, String> {
        let mut given = given.as_object().ok_or("must be an object of attributes.")?.clone();
        let has_own_id = group.rows.iter().any(|row| row.id.is_none() && row.names().contains(&"id"));
        let id = (!has_own_id)
            .then(|| given.shift_remove("id"))
            .flatten()
            .filter(|id| *id != Json::Null && id.as_str() != Some(""));
        let template = self.template_for(group, &given);
        let (row, fieldset) = group.fieldset_for(id.as_ref(), template, taken)?;
        taken.extend(row);
        let entry = FilledFieldset { row, template, ..self.fieldset(fieldset, &group.lacking, &given, path) };
        if fieldset.saved && entry.values.is_empty() && entry.resent.is_empty() && entry.children.is_empty() {
            return Ok(None);
        }
        if entry.values.get("_destroy") == Some(&Json::Bool(true)) && entry.values.len() + entry.children.len() > 1 {
            return Err("cannot be both changed and destroyed.".into());
        }
        fieldset.locked.clone().map_or(Ok(Some(entry)), Err)
    }

    /// The first of several that takes these attributes.
    fn template_for(&self, group: &NestedFields, given: &Object) -> usize {
        let takes = |template: &Fieldset| {
            let mut trial = Self::new(self.cuts);
            trial.fieldset(template, &group.lacking, given, "");
            trial.problems.sentences().is_empty()
        };
        if group.templates.len() < 2 { 0 } else { group.templates.iter().position(takes).unwrap_or(0) }
    }
}

impl Field {
    /// Whether entering `value` would leave `old` as it is.
    fn holds(&self, old: &Json, value: &Json) -> bool {
        match (old, value) {
            (Json::List(old), Json::List(new)) if self.attribute.name.ends_with("_ids") => {
                old.len() == new.len() && old.iter().all(|a| new.iter().any(|b| same(a, b)))
            }
            (Json::Text(old), Json::Text(new)) if self.attribute.family == Family::Number => same_number(old, new),
            _ => same(old, value),
        }
    }
}

impl Fieldset {
    fn names(&self) -> Vec<&str> {
        let fields = self.fields.iter().map(|field| field.attribute.name.as_str());
        fields.chain(self.groups.iter().map(|group| group.param.as_str())).collect()
    }

    fn unknown(&self, wrong: &str, lacking: &Lacking) -> String {
        let fields =
            self.fields.iter().filter(|field| field.locked.is_none()).map(|field| field.attribute.name.as_str());
        let groups = self.groups.iter().filter(|group| group.locked.is_none()).map(|group| group.param.as_str());
        let open: Vec<&str> = fields.chain(groups).collect();
        let mut hint = did_you_mean(wrong, open.iter().copied());
        if hint.is_empty() && (1..=MOST_LISTED).contains(&open.len()) {
            hint = format!(" It takes: {}.", open.join(", "));
        }
        let lacking = reading::find(wrong, lacking.keys(), |name| name).and_then(|name| lacking.get(name));
        format!("is not a field of this form.{hint}{}", lacking.map(|cure| format!(" {cure}")).unwrap_or_default())
    }
}

impl NestedFields {
    fn children_in<'a>(&self, given: &'a Json) -> Result<Vec<&'a Json>, String> {
        let indexed = |members: &Object| !members.is_empty() && members.keys().all(|key| key.parse::<u64>().is_ok());
        let children: Vec<&Json> = match given {
            Json::Null => Vec::new(),
            Json::List(items) if self.many || items.len() <= 1 => items.iter().collect(),
            Json::Object(members) if self.many && indexed(members) => members.values().collect(),
            Json::Object(_) => vec![given],
            _ if self.many => return Err("must be a list of objects.".into()),
            _ => return Err("must be an object of attributes.".into()),
        };
        if children.is_empty() && self.rows.iter().any(|row| row.saved) {
            let how = "To remove a child, give its id and \"_destroy\": true; to keep it, leave this out.";
            return Err(format!("cannot be emptied, since it lists only what to add or change. {how}"));
        }
        Ok(children)
    }

    fn fieldset_for(
        &self,
        id: Option<&Json>,
        template: usize,
        taken: &[usize],
    ) -> Result<(Option<usize>, &Fieldset), String> {
        let mut rows = self.rows.iter().enumerate().map(|(index, row)| (Some(index), row));
        let is_taken = |index: &Option<usize>| index.is_some_and(|index| taken.contains(&index));
        let Some(id) = id else {
            let free = rows.find(|(index, row)| !(self.many && row.id.is_some() || is_taken(index)));
            let added = self.templates.get(template).map(|template| (None, template));
            return added.or(free).ok_or_else(|| "has no id, and this form cannot add another child.".into());
        };
        let wanted = id.scalar_text().map(str::trim);
        match rows.find(|(_, row)| row.id.as_deref().zip(wanted).is_some_and(|(a, b)| a.eq_ignore_ascii_case(b))) {
            Some((index, _)) if is_taken(&index) => Err("names a child that is given twice.".into()),
            Some(found) => Ok(found),
            None => Err("has an id that is not one of this record's children. Leave id out to add one.".into()),
        }
    }
}
