use indexmap::IndexMap;
use serde::{Deserialize, Serialize};

use super::built_in::{self, BuiltIn, Declared};
use super::declaration::{self, Dispatch};
use super::exposure::{self, Exposure, Mistake, Origin};
use super::resource_options::{self, Settings};
use super::survey::Resource;
use super::tool::{Live, Tool};
use crate::Error;
use crate::arguments::did_you_mean;
use crate::json::Object;

/// Every tool of one ActiveAdmin load. The host refers to a tool by its position, built-in tools first.
#[derive(Debug)]
pub struct Catalog {
    built_ins: Vec<BuiltIn>,
    entries: Vec<Entry>,
    resources: Vec<Settings>,
    mistakes: Vec<Mistake>,
}

#[derive(Deserialize)]
struct Survey {
    resources: Vec<Resource>,
    #[serde(default)]
    built_ins: Vec<Declared>,
}

#[derive(Debug)]
struct Entry {
    tool: Tool,
    resource: usize,
    origin: Origin,
    location: String,
}

struct Candidate<'a> {
    resource: usize,
    survey: &'a Resource,
    settings: &'a Settings,
    exposure: Exposure<'a>,
}

#[derive(Serialize)]
struct Manifest<'a> {
    tools: Vec<ManifestEntry<'a>>,
    resources: &'a [Settings],
    mistakes: &'a [Mistake],
}

#[derive(Serialize)]
struct ManifestEntry<'a> {
    name: &'a str,
    description: &'a str,
    resource: usize,
    live: bool,
    #[serde(flatten)]
    origin: Origin,
    #[serde(flatten)]
    dispatch: &'a Dispatch,
}

#[derive(Deserialize)]
struct Listing {
    tools: Vec<usize>,
    live: IndexMap<usize, Live>,
}

#[derive(Deserialize)]
struct Circumstances {
    live: Option<Live>,
    most_ids: Option<usize>,
}

impl Catalog {
    /// `survey` holds the admin's `resources` and the gem's `built_ins`.
    pub fn build(survey: &str) -> Result<Self, Error> {
        let Survey { resources: mut survey, built_ins } = serde_json::from_str(survey)?;
        let built_ins: Vec<BuiltIn> = built_ins.into_iter().map(BuiltIn::new).collect::<Result<_, _>>()?;
        let writing: Vec<&str> = built_ins.iter().filter(|tool| tool.writes).map(|tool| tool.name.as_str()).collect();
        let mut mistakes = Vec::new();
        let resources: Vec<Settings> =
            survey.iter().map(|resource| resource_options::read(resource, &writing, &mut mistakes)).collect();
        for (page, settings) in survey.iter_mut().zip(&resources) {
            built_in::expose_page(page, settings);
        }

        let mut entries = Vec::new();
        for (name, rivals) in candidates_by_name(&survey, &resources, &mut mistakes) {
            let reserved = built_ins.iter().any(|tool| tool.name == name);
            let clashes: Vec<_> = rivals.iter().map(|rival| name_clash(reserved, rival, &rivals)).collect();
            for (Candidate { resource, survey, settings, exposure }, clash) in rivals.into_iter().zip(clashes) {
                match (Tool::new(name.clone(), survey, settings, &exposure), clash) {
                    (Ok(tool), None) if settings.read_only && !tool.declaration.dispatch.read_only => {}
                    (Ok(tool), None) => {
                        let location = exposure.written.location.clone();
                        entries.push(Entry { tool, resource, origin: exposure.origin, location });
                    }
                    (tool, clash) => {
                        let problems = tool.err().into_iter().flatten().chain(clash);
                        mistakes
                            .extend(problems.map(|problem| Mistake::new(&name, &exposure.written.location, problem)));
                    }
                }
            }
        }
        let wrong: Vec<Option<Mistake>> = entries.iter().map(|entry| undo_mistake(entry, &entries)).collect();
        let entries = entries.into_iter().zip(&wrong).filter(|(_, wrong)| wrong.is_none()).map(|(entry, _)| entry);
        let entries = entries.collect();
        mistakes.extend(wrong.into_iter().flatten());
        Ok(Self { built_ins, entries, resources, mistakes })
    }

    /// The tools, each resource's settings and the mistakes, for the host.
    pub fn manifest(&self) -> Result<String, Error> {
        let tools = self.entries.iter().map(|Entry { tool, resource, origin, .. }| ManifestEntry {
            name: &tool.name,
            description: &tool.declaration.about.description,
            resource: *resource,
            live: tool.is_live,
            origin: *origin,
            dispatch: &tool.declaration.dispatch,
        });
        Ok(serde_json::to_string(&Manifest {
            tools: tools.collect(),
            resources: &self.resources,
            mistakes: &self.mistakes,
        })?)
    }

    /// `{"tools": […]}` for the tools that `listing` picks.
    pub fn list(&self, listing: &str) -> Result<String, Error> {
        let Listing { tools, live } = serde_json::from_str(listing)?;
        let mut definitions = Vec::with_capacity(tools.len());
        for index in tools {
            match self.built_ins.get(index) {
                Some(built_in) => definitions.push(built_in.definition(live.get(&index))),
                None => definitions.extend(self.tool(index)?.definition(live.get(&index))),
            }
        }
        Ok(format!("{{\"tools\":[{}]}}", definitions.join(",")))
    }

    /// Gives `{"controls", "params", "refusal", "intent"}`, the first two as a browser would send them.
    pub fn check(&self, index: usize, arguments: &str, circumstances: &str) -> Result<String, Error> {
        let Circumstances { live, most_ids } = serde_json::from_str(circumstances)?;
        let arguments: Object = serde_json::from_str(arguments)?;
        let checked = match self.built_ins.get(index) {
            Some(built_in) => built_in.signature.check(arguments, None),
            None => self.tool(index)?.check(arguments, &live.unwrap_or_default(), most_ids),
        };
        Ok(serde_json::to_string(&checked?)?)
    }

    fn tool(&self, index: usize) -> Result<&Tool, Error> {
        let entry = index.checked_sub(self.built_ins.len()).and_then(|index| self.entries.get(index));
        entry.map(|entry| &entry.tool).ok_or(Error::NoSuchTool(index))
    }
}

fn candidates_by_name<'a>(
    survey: &'a [Resource],
    resources: &'a [Settings],
    mistakes: &mut Vec<Mistake>,
) -> IndexMap<String, Vec<Candidate<'a>>> {
    let mut by_name: IndexMap<String, Vec<Candidate>> = IndexMap::new();
    for (resource, (survey, settings)) in
        survey.iter().zip(resources).enumerate().filter(|(_, (_, settings))| !settings.hidden)
    {
        for exposure in exposure::of(survey, mistakes) {
            let name = declaration::tool_name(survey, exposure.action, &exposure.written.options);
            by_name.entry(name).or_default().push(Candidate { resource, survey, settings, exposure });
        }
    }
    by_name
}

fn undo_mistake(entry: &Entry, all: &[Entry]) -> Option<Mistake> {
    let undo = entry.tool.declaration.dispatch.undo.as_ref()?;
    let fits = |other: &&Entry| other.resource == entry.resource && other.tool.declaration.dispatch.writes_to_records();
    let names: Vec<&str> = all.iter().filter(fits).map(|other| other.tool.name.as_str()).collect();
    let problem = format!(
        "undo: must name the tool of a member or batch action of this resource that writes.{}",
        did_you_mean(undo, names.iter().copied())
    );
    (!names.contains(&undo.as_str())).then(|| Mistake::new(&entry.tool.name, &entry.location, problem))
}

fn name_clash(reserved: bool, candidate: &Candidate, rivals: &[Candidate]) -> Option<String> {
    let is_page = |rival: &Candidate| rival.exposure.action.is_page_itself();
    if reserved || (!is_page(candidate) && rivals.iter().any(is_page)) {
        return Some("Its name is that of a built-in tool. Choose another with tool_name:.".to_owned());
    }
    let rivals = rivals.iter().filter(|rival| is_page(rival) == is_page(candidate));
    let places: Vec<&str> = rivals.map(|rival| rival.exposure.written.location.as_str()).collect();
    (places.len() > 1)
        .then(|| format!("Its name is used more than once ({}). Choose another with tool_name:.", places.join(", ")))
}
