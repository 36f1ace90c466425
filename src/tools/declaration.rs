//! Reading one action's `mcp:` or `mcp_action` options.

use serde::{Deserialize, Serialize};

use super::form_page::{self, FormPage};
use super::name;
use super::options::{Options, arity, as_hash};
use super::param_options::read_params;
use super::safeguards::{Confirm, Safeguards};
use super::survey::{Action, ActionKind, Resource};
use crate::json::{Json, Object};
use crate::words::{self, quote};

const KEYS: [&str; 20] = [
    "description",
    "params",
    "form",
    "authorize",
    "permission",
    "tool_name",
    "title",
    "http_verb",
    "format",
    "text",
    "redirect",
    "lookup",
    "read_only",
    "destructive",
    "idempotent",
    "open_world",
    "dry_run",
    "confirm",
    "undo",
    "kind",
];

/// Rails and ActiveAdmin read these to route a request.
const RESERVED_PARAMS: [&str; 5] = ["controller", "action", "format", "batch_action", "collection_selection"];

#[derive(Debug)]
pub struct Declaration {
    pub about: About,
    pub params: Object,
    pub dispatch: Dispatch,
}

/// What `tools/list` says of a tool, besides its name and arguments.
#[derive(Debug, Default, Deserialize)]
#[serde(default)]
pub struct About {
    pub title: String,
    pub description: String,
    pub read_only: bool,
    pub destructive: bool,
    pub idempotent: bool,
    pub open_world: bool,
    /// Whether the view can draw its results.
    pub view: bool,
}

/// How the host is to run the action.
#[derive(Debug, Serialize)]
pub struct Dispatch {
    pub kind: ActionKind,
    pub verb: String,
    /// `None` leaves the choice to the host.
    pub format: Option<String>,
    /// The permission that the adapter is asked for, in place of the action's name.
    pub authorize: Option<String>,
    pub text: bool,
    /// Whether a param is a file.
    pub files: bool,
    /// Whether a redirect that leaves the admin is given whole.
    pub redirect: bool,
    pub lookup: bool,
    pub read_only: bool,
    pub dry_run: bool,
    pub confirm: Option<Confirm>,
    /// The tool that reverses it, for each of its records.
    pub undo: Option<String>,
    /// Where the form that gives its inputs is drawn.
    pub form: Option<FormPage>,
}

impl Dispatch {
    pub fn writes_to_records(&self) -> bool {
        self.kind.names_records() && self.lookup && !self.read_only
    }

    pub fn safeguards(&self) -> Safeguards {
        Safeguards { writes: !self.read_only, dry_run: self.dry_run }
    }
}

pub fn tool_name(resource: &Resource, action: &Action, given: &Json) -> String {
    given
        .get("tool_name")
        .and_then(Json::as_str)
        .map_or_else(|| name::derive(&resource.name, &action.name), str::to_owned)
}

/// `verbs` are the action's own, the preferred first.
pub fn read(resource: &Resource, action: &Action, verbs: &[&str], given: &Json) -> Result<Declaration, Vec<String>> {
    let mut options = Options::new(given, &KEYS);
    if options.get("description").is_none() {
        options.complain("It has no description:. Say what the action does, for the model.");
    }
    if !action.routed {
        options.complain("It has no route. Check that the admin is in the routes and that batch actions are enabled.");
    }
    if options.one_of("kind", &ActionKind::ALL).is_some_and(|kind| kind != action.kind) {
        options.complain(format!("kind: must be :{}.", action.kind));
    }
    options.read("tool_name", "1 to 64 of a-z, 0-9, _ and -", |name| {
        name.as_str().filter(|name| name::is_valid_tool(name))
    });

    let mut dispatch = read_dispatch(action.kind, verbs, &mut options);
    dispatch.form = form_page::read(resource, action, &dispatch.verb, &mut options);
    check_permission(&dispatch, &mut options);
    if dispatch.undo.is_some() && !dispatch.writes_to_records() {
        options.complain("undo: applies only to a member or batch action that writes to the records it is given.");
    }
    let params = options.read("params", "a Hash", as_hash).cloned().unwrap_or_default();
    for name in params.keys().filter(|name| is_reserved(name, resource, action)) {
        options.complain(format!("A param cannot be named {}: the request needs that name.", quote(name)));
    }
    dispatch.files = read_params(&params).is_ok_and(|params| params.iter().any(|param| param.shape.holds_file()));
    if dispatch.files && (dispatch.kind == ActionKind::Batch || dispatch.verb == "get") {
        options.complain("type: :file needs a verb such as POST, and no batch action: a browser could not send it.");
    }
    let about = About {
        title: options.text("title").map_or_else(|| derive_title(resource, action, given), str::to_owned),
        description: options.text("description").unwrap_or_default().to_owned(),
        read_only: dispatch.read_only,
        destructive: options.flag("destructive").unwrap_or(!dispatch.read_only),
        idempotent: options.flag("idempotent").unwrap_or(dispatch.read_only),
        open_world: options.flag("open_world").unwrap_or(true),
        view: false,
    };
    options.finish(Declaration { about, params, dispatch })
}

/// A chosen name is the better source: `volunteer_unflag` must not be titled "flag".
fn derive_title(resource: &Resource, action: &Action, given: &Json) -> String {
    let chosen = given.get("tool_name").and_then(Json::as_str);
    let own_prefix = format!("{}_", name::snake_case(&resource.name));
    let verb = chosen.map_or(action.name.as_str(), |name| name.strip_prefix(&own_prefix).unwrap_or(name));
    format!("{}: {}", resource.label, words::split(verb).join(" "))
}

fn read_dispatch(kind: ActionKind, verbs: &[&str], options: &mut Options) -> Dispatch {
    let choices: Vec<(&str, &str)> = verbs.iter().map(|verb| (*verb, *verb)).collect();
    let verb = options.one_of("http_verb", &choices).or(verbs.first().copied());
    let lookup = options.flag("lookup").unwrap_or(true);
    if !lookup && kind != ActionKind::Member {
        options.complain("lookup: applies only to member actions.");
    }
    let is_format =
        |name: &&str| !name.is_empty() && name.bytes().all(|byte| byte.is_ascii_alphanumeric() || byte == b'_');
    let format = options.read("format", "a format's name, such as :json", |format| format.as_str().filter(is_format));
    Dispatch {
        kind,
        verb: verb.unwrap_or("get").to_owned(),
        format: format.map(str::to_lowercase),
        authorize: read_authorize(options),
        files: false,
        text: options.flag("text").unwrap_or(false),
        redirect: options.flag("redirect").unwrap_or(false),
        lookup,
        read_only: options.flag("read_only").unwrap_or(false),
        dry_run: options.flag("dry_run").unwrap_or(false),
        confirm: options.read("confirm", Confirm::EXPECTED, Confirm::read).flatten(),
        undo: options.text("undo").map(str::to_owned),
        form: None,
    }
}

fn read_authorize(options: &mut Options) -> Option<String> {
    const EXPECTED: &str = "a permission's name, such as :update";
    if options.mentions("authorize") && options.get("authorize").is_none() {
        options.complain(format!("authorize: must be {EXPECTED}."));
    }
    options.read("authorize", EXPECTED, |name| name.as_str().filter(|name| !name.trim().is_empty())).map(str::to_owned)
}

fn check_permission(dispatch: &Dispatch, options: &mut Options) {
    // `permission: nil` is usually a lookup that failed, and must not read as "allow everyone".
    if !options.mentions("permission") {
        return;
    }
    let has_subject = dispatch.kind.names_records() && dispatch.lookup;
    match options.get("permission").and_then(arity) {
        None => options.complain("permission: must be a callable."),
        Some(0) => {}
        Some(1) if has_subject => {}
        Some(_) if has_subject => options.complain("permission: may take one argument at most."),
        Some(_) => options.complain("permission: cannot take an argument here, because no record is looked up."),
    }
}

fn is_reserved(name: &str, resource: &Resource, action: &Action) -> bool {
    let kind = action.kind;
    // A batch action's inputs travel apart from the request's other params.
    // A page's own params may fill its path.
    let names_segment =
        kind != ActionKind::Batch && !action.is_page_itself() && action.segments.iter().any(|segment| segment == name);
    let names_parent = resource.parent.as_ref().is_some_and(|parent| {
        // Without a record to read the parent from, `parent_id` is the only way to name it.
        (name == parent.param && kind != ActionKind::Batch) || (name == "parent_id" && !kind.names_records())
    });
    RESERVED_PARAMS.contains(&name)
        || names_segment
        || names_parent
        || matches!((kind, name), (ActionKind::Member, "id") | (ActionKind::Batch, "ids"))
}
