//! What an OAuth client says of itself, and where its user may be sent.

mod client;
mod redirect;

pub use client::read_client;
pub use redirect::match_redirect;
