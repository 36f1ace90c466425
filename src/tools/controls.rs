//! The arguments that the gem adds to say which records an action is for.

use super::survey::{ActionKind, Parent, Resource};
use crate::arguments::{Kind, Param, Scalar, Shape};
use crate::json::Json;

pub fn for_action(resource: &Resource, kind: ActionKind) -> Vec<Param> {
    let mut controls = match kind {
        ActionKind::Member => vec![Param::new("id", Shape::of(Kind::Id), true, String::new())],
        ActionKind::Batch => {
            let ids = Shape::List { item: Box::new(Shape::of(Kind::Id)), may_be_empty: false };
            let filters = "The index's filters, if the action needs them";
            vec![
                Param::new("ids", ids, true, String::new()),
                scope(&resource.tabs),
                Param::new("q", Shape::Filters, false, filters.to_owned()),
            ]
        }
        ActionKind::Collection | ActionKind::Page => Vec::new(),
    };
    controls.extend(resource.parent.as_ref().map(|parent| parent_id(parent, kind)));
    controls
}

pub fn scope(tabs: &[String]) -> Param {
    let choices = tabs.iter().map(|tab| Json::from(tab.as_str())).collect();
    let hint = if tabs.is_empty() { "Leave this out" } else { "The records' tab, if not the default" };
    Param::new("scope", Shape::Scalar(Scalar { choices, ..Scalar::default() }), false, hint.to_owned())
}

fn parent_id(parent: &Parent, kind: ActionKind) -> Param {
    let hint = format!("The {}'s id", parent.label);
    Param::new("parent_id", Shape::of(Kind::Id), !parent.optional && !kind.names_records(), hint)
}
