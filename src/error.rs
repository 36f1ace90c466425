use std::panic::{AssertUnwindSafe, catch_unwind};

/// A fault of the host or of this crate. A client's bad input is never one: it gets a reply.
#[derive(Debug, thiserror::Error)]
pub enum Error {
    #[error("the core was handed JSON that it does not expect: {0}")]
    Input(#[from] serde_json::Error),
    #[error("the catalog has no tool at index {0}")]
    NoSuchTool(usize),
    #[error("{expected} answers were needed, but {given} were given")]
    AnswerCount { expected: usize, given: usize },
    #[error("{0}")]
    Pattern(#[from] regex::Error),
    #[error("the secret values cannot be searched for: {0}")]
    Search(#[from] aho_corasick::BuildError),
    #[error("a tool's schema does not compile: {0}")]
    Schema(String),
    #[error("the built-in tool {0} is declared wrongly: {1}")]
    BuiltIn(String, String),
    #[error("the CSV cannot be written: {0}")]
    Csv(#[from] csv::Error),
    #[error("the core panicked")]
    Panic,
}

/// Turns a panic into an error. One that reached Ruby would be `fatal`, which ends the worker.
pub fn contain_panic<T>(entry: impl FnOnce() -> Result<T, Error>) -> Result<T, Error> {
    catch_unwind(AssertUnwindSafe(entry)).unwrap_or(Err(Error::Panic))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_panic_becomes_an_error() {
        assert!(matches!(contain_panic::<()>(|| panic!("boom")), Err(Error::Panic)));
        assert!(matches!(contain_panic(|| Ok(7)), Ok(7)));
    }
}
