//! From what a client sent to what a controller receives: coerce, validate, then encode.

mod coerce;
mod decimal;
mod encode;
mod file;
mod nearest;
mod param;
mod violations;

pub use coerce::{coerce, coerce_fields};
pub use decimal::Decimal;
pub use encode::encode_fields;
pub use file::{KEYS as FILE_KEYS, read_file};
pub use nearest::{did_you_mean, nearest_names};
pub use param::{Kind, Param, Scalar, Shape};
pub use violations::{Violations, child_path};
