//! What a plan's items have in common, for the person who is to approve them.

use indexmap::IndexMap;
use serde::{Deserialize, Serialize};

use crate::Error;
use crate::json::Json;

#[derive(Deserialize)]
struct Item {
    item: usize,
    tool: String,
    resource: String,
    changes: IndexMap<String, (Json, Json)>,
}

/// The items of one tool and resource.
#[derive(Deserialize, Serialize)]
struct Group {
    tool: String,
    resource: String,
    count: usize,
    fields: IndexMap<String, Field>,
}

#[derive(Deserialize, Serialize)]
struct Field {
    count: usize,
    /// The first item that has it, and that one's old and new value.
    item: usize,
    first: (Json, Json),
    /// Whether every item has that old value, and that new one.
    alike: (bool, bool),
}

/// Adds `items` to a `summary`, so that a plan can be read a part at a time.
pub fn summarize(summary: &str, items: &str) -> Result<String, Error> {
    let mut groups: Vec<Group> = serde_json::from_str(summary)?;
    for item in serde_json::from_str::<Vec<Item>>(items)? {
        match groups.iter_mut().find(|group| group.tool == item.tool && group.resource == item.resource) {
            Some(group) => group.add(item),
            None => groups.push(Group::starting_with(item)),
        }
    }
    Ok(serde_json::to_string(&groups)?)
}

impl Group {
    fn starting_with(item: Item) -> Self {
        let mut group =
            Self { tool: item.tool.clone(), resource: item.resource.clone(), count: 0, fields: IndexMap::new() };
        group.add(item);
        group
    }

    fn add(&mut self, Item { item, changes, .. }: Item) {
        self.count += 1;
        for (name, change) in changes {
            let start = || Field { count: 0, item, first: change.clone(), alike: (true, true) };
            let field = self.fields.entry(name).or_insert_with(start);
            field.count += 1;
            field.alike = (field.alike.0 && field.first.0 == change.0, field.alike.1 && field.first.1 == change.1);
        }
    }
}
