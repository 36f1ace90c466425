//! From a question about records to a plan that the host turns into SQL.
//!
//! The host says what this user may name. Nothing else can get into a plan, or into a suggestion.

mod condition;
mod measure;
mod plan;
mod predicate;
mod value;
mod vocabulary;

pub use plan::plan;
pub use value::{flag as read_flag, read as read_value};
pub use vocabulary::{Attribute, Family, find};
