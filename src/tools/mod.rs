//! From the admin's `mcp:` declarations to named tools with schemas.

mod built_in;
mod catalog;
mod confirmations;
mod controls;
mod declaration;
mod exposure;
mod form;
mod form_page;
mod intent;
mod name;
mod options;
mod param_options;
mod resource_options;
mod safeguards;
mod schema;
mod signature;
mod survey;
mod tool;

pub use catalog::Catalog;
