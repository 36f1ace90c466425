//! From a caller's attributes to the entries of one rendered form.
//!
//! The host reads the form and says what each field takes. A filling with any problem must not be sent.

mod choice;
mod comparison;
mod fill;
mod form;
mod list;
mod pattern;
mod value;

pub use fill::fill;
pub use pattern::match_pattern;
