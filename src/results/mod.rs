//! From what the host saw to a tool result: secrets out, then cut to size.

mod budget;
mod redaction;
mod report;
mod secrets;

pub use report::Report;
pub use secrets::Secrets;
