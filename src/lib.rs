//! Everything about an MCP call that can be decided from data alone.
//!
//! The crate has no I/O, clock or Ruby in it. Its entry points take and give JSON text:
//! [`Exchange`] frames one HTTP request, [`Catalog`] holds the tools, [`plan`] reads a question about
//! records, [`fill`] checks attributes against a form, [`Secrets`] holds the rule for what must
//! never be shown, and [`read_client`] and [`match_redirect`] judge an OAuth client. [`plan_items`],
//! [`summarize`] and [`reverse_children`] serve plans of many calls, and [`Sheet`] reads a spreadsheet into one.

mod arguments;
mod error;
mod forms;
mod formulas;
mod json;
mod oauth;
mod plans;
mod protocol;
mod reading;
mod results;
mod sheets;
mod tools;
mod view;
mod words;

pub use arguments::nearest_names;
pub use error::{Error, contain_panic};
pub use forms::{fill, match_pattern};
pub use oauth::{match_redirect, read_client};
pub use plans::{plan_items, reverse_children, summarize};
pub use protocol::{Exchange, Reply};
pub use reading::plan;
pub use results::Secrets;
pub use sheets::Sheet;
pub use tools::Catalog;
