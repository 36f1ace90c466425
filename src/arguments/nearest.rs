use indexmap::IndexSet;

use crate::Error;
use crate::words::quote;

const MOST: usize = 3;
const SIMILAR_ENOUGH: f64 = 0.5;
/// No real name is longer, and the distance costs the product of the two lengths.
const LONGEST_NAME: usize = 128;

/// The sentence that offers the nearest names, with a leading space, or nothing.
pub fn did_you_mean<'a>(wrong: &str, names: impl IntoIterator<Item = &'a str>) -> String {
    let nearest: Vec<String> = nearest(wrong, names).into_iter().map(quote).collect();
    if nearest.is_empty() { String::new() } else { format!(" Did you mean {}?", nearest.join(" or ")) }
}

/// [`did_you_mean`] for the host, whose `names` are a JSON list.
pub fn nearest_names(wrong: &str, names: &str) -> Result<String, Error> {
    let names: Vec<String> = serde_json::from_str(names)?;
    Ok(did_you_mean(wrong, names.iter().map(String::as_str)))
}

fn nearest<'a>(wrong: &str, names: impl IntoIterator<Item = &'a str>) -> Vec<&'a str> {
    if wrong.len() > LONGEST_NAME {
        return Vec::new();
    }
    let wrong = wrong.trim().to_lowercase();
    let mut scored: Vec<(f64, &str)> = IndexSet::<&str>::from_iter(names)
        .into_iter()
        .filter(|name| name.len() <= LONGEST_NAME)
        .map(|name| (similarity(&wrong, &name.to_lowercase()), name))
        .filter(|(score, _)| *score >= SIMILAR_ENOUGH)
        .collect();
    scored.sort_by(|a, b| b.0.total_cmp(&a.0));
    scored.into_iter().take(MOST).map(|(_, name)| name).collect()
}

fn similarity(wrong: &str, name: &str) -> f64 {
    let score = strsim::normalized_damerau_levenshtein(wrong, name);
    let one_holds_the_other = wrong.len().min(name.len()) > 2 && (name.contains(wrong) || wrong.contains(name));
    match (one_holds_the_other, score > SIMILAR_ENOUGH) {
        (true, _) => score.max(SIMILAR_ENOUGH),
        (false, true) => score,
        // Half of the letters is chance: "role" is no slip for "note".
        (false, false) => 0.0,
    }
}
