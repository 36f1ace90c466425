//! JSON-RPC over stateless Streamable HTTP, in every supported revision.

mod elicitation;
mod era;
mod exchange;
mod fault;
mod framing;
mod headers;
mod message;
mod resources;

pub use exchange::{Exchange, Reply};
