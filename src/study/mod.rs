//! Questions that take more than one search. The results are data, which the window and the command line both show.

pub(crate) mod analysis;
pub(crate) mod audit;
pub(crate) mod chart;
pub(crate) mod compare;
pub(crate) mod export;
pub(crate) mod inside;
pub(crate) mod notation;
pub(crate) mod race;
pub(crate) mod record;
#[cfg(test)]
mod tests;
pub(crate) mod verify;

/// With commas between the thousands.
pub(crate) fn grouped(number: impl Into<u128>) -> String {
    let digits = number.into().to_string();
    let groups: Vec<_> = digits.as_bytes().rchunks(3).rev().map(String::from_utf8_lossy).collect();
    groups.join(",")
}

/// With three decimals at most, unless a fraction would then pass for a whole number.
pub(crate) fn short(number: f64) -> String {
    if number.is_infinite() {
        return "∞".to_owned();
    }
    let decimals = (3..9)
        .find(|&decimals| (number - number.round()).abs() >= 0.1_f64.powi(decimals))
        .unwrap_or(9) as usize;
    format!("{number:.decimals$}").trim_end_matches('0').trim_end_matches('.').to_owned()
}
