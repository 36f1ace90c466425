//! What can be decided of a plan from data: its items, their summary, and the reverse of a change to children.

mod items;
mod reversal;
mod summary;

pub use items::plan_items;
pub use reversal::reverse_children;
pub use summary::summarize;
