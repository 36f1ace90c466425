//! The core through its public entry points, as the host calls them.
#![allow(clippy::unwrap_used, clippy::indexing_slicing)]

mod catalog;
mod exports;
mod forms;
mod oauth;
mod plans;
mod properties;
mod protocol;
mod reading;
mod results;
mod safeguards;
mod scripts;
mod sheets;
mod support;
