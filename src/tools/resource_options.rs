//! Reading a registration's own `mcp` calls.

use serde::Serialize;

use super::confirmations::Confirmations;
use super::exposure::Mistake;
use super::options::Options;
use super::survey::Resource;
use crate::json::Json;

const RESOURCE_KEYS: [&str; 10] =
    ["description", "only", "hide", "reveal", "writable", "read_only", "destroy", "dry_run", "confirm", "downloads"];
const PAGE_KEYS: [&str; 3] = ["description", "read_only", "params"];

#[derive(Debug, Default, Serialize)]
pub struct Settings {
    pub hidden: bool,
    pub read_only: bool,
    pub description: Option<String>,
    pub only: Option<Vec<String>>,
    pub hide: Vec<String>,
    pub reveal: Vec<String>,
    pub writable: Vec<String>,
    /// The formats in which `export` may fetch what the app itself draws.
    pub downloads: Vec<String>,
    pub destroy: bool,
    /// The children that its form may delete, where the record itself may not be.
    pub destroy_children: Vec<String>,
    #[serde(skip)]
    destroy_closed: bool,
    pub dry_run: bool,
    #[serde(skip)]
    dry_run_closed: bool,
    pub confirm: Confirmations,
}

/// Several calls add up, and none can undo what another closed.
pub fn read(resource: &Resource, writing_tools: &[&str], mistakes: &mut Vec<Mistake>) -> Settings {
    let mut settings = Settings { confirm: Confirmations::new(writing_tools), ..Settings::default() };
    for written in &resource.settings {
        let report = |problem: String| mistakes.push(Mistake::new(&resource.name, &written.location, problem));
        if let Json::Bool(exposed) = written.options {
            settings.hidden |= !exposed;
            continue;
        }
        let mut options = Options::new(&written.options, if resource.page { &PAGE_KEYS } else { &RESOURCE_KEYS });
        settings.add(&mut options);
        settings.confirm.add(resource, &mut options);
        // A mistyped `hide:` would expose what it meant to hide, so the whole resource closes.
        if let Err(problems) = options.finish(()) {
            settings.hidden = true;
            problems.into_iter().for_each(report);
        }
    }
    settings
}

impl Settings {
    fn add(&mut self, options: &mut Options) {
        self.read_only |= options.flag("read_only").unwrap_or(false);
        self.description = options.text("description").map(str::to_owned).or(self.description.take());
        if let Some(only) = options.names("only") {
            self.only.get_or_insert_default().extend(only);
        }
        self.hide.extend(options.names("hide").unwrap_or_default());
        self.reveal.extend(options.names("reveal").unwrap_or_default());
        self.writable.extend(options.names("writable").unwrap_or_default());
        self.downloads.extend(options.names("downloads").unwrap_or_default());
        if matches!(options.get("destroy"), Some(Json::List(_))) {
            self.destroy_children.extend(options.names("destroy").unwrap_or_default());
        } else if let Some(destroy) = options.flag("destroy") {
            self.destroy_closed |= !destroy;
            self.destroy = !self.destroy_closed;
        }
        if self.destroy_closed {
            self.destroy_children.clear();
        }
        if let Some(dry_run) = options.flag("dry_run") {
            self.dry_run_closed |= !dry_run;
            self.dry_run = !self.dry_run_closed;
        }
    }
}
