//! From what the host saw to a tool result: secrets out, then cut to size.

mod budget;
mod export;
mod integers;
mod record;
mod redaction;
mod report;
mod rows;
mod script;
mod secrets;
mod storage;
mod table;

pub use redaction::FILTERED;
pub use report::{Finished, Links, Report};
pub use secrets::Secrets;
