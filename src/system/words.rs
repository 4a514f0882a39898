//! Numbers, lists and names as they are written for people.

use plural::Pluralize;
use std::fmt::Display;
use thousands::Separable;

use itertools::Itertools;

/// The items as "a, b or c".
pub(crate) fn one_of(items: impl IntoIterator<Item: Display>) -> String {
    listed(items, "or")
}

fn listed(items: impl IntoIterator<Item: Display>, conjunction: &str) -> String {
    let mut items = items.into_iter().collect_vec();
    match items.pop() {
        Some(last) if !items.is_empty() => {
            format!("{} {conjunction} {last}", items.iter().join(", "))
        }
        only => only.iter().join(""),
    }
}

/// A message for the window: the backticks that quote things in a terminal become quotation marks.
pub(crate) fn plain(text: &str) -> String {
    if text.matches('`').count() % 2 == 1 {
        return text.to_owned();
    }
    let quoted = |(number, part): (usize, &str)| {
        if number % 2 == 1 {
            format!("“{part}”")
        } else {
            part.to_owned()
        }
    };
    text.split('`').enumerate().map(quoted).collect()
}

/// Text that cannot steer a terminal. Control characters other than tabs and line ends are spelled
/// out, as JSON spells them.
pub(crate) fn for_terminal(text: &str) -> String {
    spelled_out(text, |letter, rest| {
        matches!(letter, '\t' | '\n') || rest.starts_with("\r\n")
    })
}

/// A name with all its control characters spelled out, so that it cannot pass for several lines.
pub(crate) fn one_line(name: &str) -> String {
    spelled_out(name, |_, _| false)
}

/// The text with control characters written as escapes, except those that `is_kept` accepts.
/// `is_kept` is given the character, and the text from there on.
fn spelled_out(text: &str, is_kept: fn(char, &str) -> bool) -> String {
    let mut safe = String::with_capacity(text.len());
    for (at, letter) in text.char_indices() {
        if letter.is_control() && !is_kept(letter, &text[at..]) {
            safe += &format!("\\u{:04x}", u32::from(letter));
        } else {
            safe.push(letter);
        }
    }
    safe
}

/// The text with a capital as its first letter.
pub(crate) fn capitalised(text: impl ToString) -> String {
    let mut text = text.to_string();
    if let Some(first) = text.get_mut(..1) {
        first.make_ascii_uppercase();
    }
    text
}

/// A whole number with commas between the thousands.
pub(crate) fn with_commas(number: impl Into<u128>) -> String {
    number.into().separate_with_commas()
}

/// A number with its noun: "1 move", "1,200 moves".
pub(crate) fn counted(count: usize, noun: &str) -> String {
    match count {
        1 => format!("1 {noun}"),
        _ => format!("{} {}", count.separate_with_commas(), noun.plural()),
    }
}

/// A number with three decimals at most, unless a fraction would then pass for a whole number.
/// A tiny or a huge number has three digits.
pub(crate) fn short_number(number: f64) -> String {
    if number.is_infinite() {
        return "∞".to_owned();
    }
    if number != 0.0 && !(0.01..1e15).contains(&number.abs()) {
        let rounded: f64 = format!("{number:.2e}").parse().unwrap_or(number);
        let is_plain = (1e-6..1.0).contains(&rounded.abs());
        return if is_plain {
            rounded.to_string()
        } else {
            format!("{rounded:e}")
        };
    }
    let decimals = (3..9)
        .find(|&decimals| (number - number.round()).abs() >= 0.1_f64.powi(decimals))
        .unwrap_or(9) as usize;
    let text = format!("{number:.decimals$}");
    text.trim_end_matches('0').trim_end_matches('.').to_owned()
}

/// A quantity to two digits, in the largest of `units` that it fills. Each unit is a size and a
/// name, the smallest first.
fn rough(quantity: f64, units: &[(f64, &str)]) -> String {
    let (size, name) = units
        .iter()
        .rfind(|(size, _)| quantity >= *size)
        .unwrap_or(&units[0]);
    let number = quantity / size;
    let step = 10_f64.powf(number.max(0.01).log10().floor() - 1.0);
    let rounded = short_number((number / step).round() * step).separate_with_commas();
    format!("{rounded} {name}").trim_end().to_owned()
}

pub(crate) fn rough_count(count: f64) -> String {
    rough(
        count,
        &[
            (1.0, ""),
            (1e6, "million"),
            (1e9, "billion"),
            (1e12, "trillion"),
            (1e15, "quadrillion"),
        ],
    )
}

/// "3 to 20" in the words of `rough`, or just one of them if both ends read the same.
pub(crate) fn rough_range(low: f64, high: f64, rough: fn(f64) -> String) -> String {
    [rough(low), rough(high)].iter().dedup().join(" to ")
}

pub(crate) fn rough_time(seconds: f64) -> String {
    let year = 365.25 * 86_400.0;
    rough(
        seconds,
        &[
            (1.0, "s"),
            (60.0, "min"),
            (3600.0, "h"),
            (86_400.0, "days"),
            (year, "years"),
            (1e6 * year, "million years"),
        ],
    )
}

pub(crate) fn rough_bytes(bytes: f64) -> String {
    let units = [(2, "MiB"), (3, "GiB"), (4, "TiB"), (5, "PiB")]
        .map(|(power, name)| (1024_f64.powi(power), name));
    rough(bytes, &units)
}

/// The items as "a, b and c".
pub(crate) fn all_of(items: impl IntoIterator<Item: Display>) -> String {
    listed(items, "and")
}

/// A text with a space in place of each line break, tab or other control character.
pub(crate) fn on_one_line(text: &str) -> String {
    text.replace(char::is_control, " ")
}
