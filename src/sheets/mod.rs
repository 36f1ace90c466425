//! From a spreadsheet as people save it to the rows of a plan.
//!
//! The host says what the form takes and what this user can read. What could mean two things is never guessed: the rest
//! of its column settles it, or it is a problem on its line.

mod choices;
mod column;
mod dates;
mod delimited;
mod header;
mod numbers;
mod records;
mod request;
mod sheet;
mod table;
mod workbook;

pub use sheet::Sheet;
