//! The list after one place's colon: its names, and their costs if it has any.

use hashbrown::HashSet;
use itertools::Itertools;

use crate::format::Error;
use crate::format::graphs::builder::looks_like_number;
use crate::format::graphs::fields::words;
use crate::format::text::{excerpt, is_space};

/// The places that head a line.
pub(super) type Heads<'a> = HashSet<&'a str>;

/// No name has more words.
const MAX_WORDS: usize = 60;

fn is_gap(letter: char) -> bool {
    is_space(letter) || ",;:=()[]{}\"".contains(letter)
}

/// A word or a number, with the spaces and signs before it.
#[derive(Clone, Copy)]
struct Token<'a> {
    gap: &'a str,
    text: &'a str,
}

impl Token<'_> {
    fn is_number(self) -> bool {
        looks_like_number(self.text)
    }

    fn follows_only_spaces(self) -> bool {
        self.gap.chars().all(is_space)
    }
}

fn lex(mut rest: &str) -> impl Iterator<Item = Token<'_>> + Clone {
    std::iter::from_fn(move || {
        let (gap, word) = rest.split_at(rest.find(|letter| !is_gap(letter) && letter != '\'')?);
        let text;
        (text, rest) = word.split_at(word.find(is_gap).unwrap_or(word.len()));
        let text = text.trim_end_matches('\'');
        Some(Token { gap, text })
    })
}

/// The words and numbers of a list.
pub(super) fn tokens(list: &str) -> impl Iterator<Item = &str> + Clone {
    lex(list).map(|token| token.text)
}

/// What stands between the commas of a list, without quotation marks.
pub(super) fn items(list: &str) -> impl Iterator<Item = &str> + Clone {
    let is_wrapping = |letter| is_space(letter) || "[]{}\"'".contains(letter);
    let items = list.split([',', ';']);
    items
        .map(move |item| item.trim_matches(is_wrapping))
        .filter(|item| !item.is_empty())
}

/// The list with a comma for each arrow or bar, and for each "and" that follows a cost or a place.
/// A word for no neighbours gives an empty list.
pub(super) fn tidied(list: &str, heads: &Heads) -> String {
    if let Ok(only) = tokens(list).exactly_one()
        && ["none", "null", "nil", "-", "–", "∅"].contains(&only.to_lowercase().as_str())
        && !heads.contains(only)
    {
        return String::new();
    }
    let list = list.replace("->", ", ").replace(['→', '|'], ", ");
    let join = |mut joined: String, (before, after): (&str, &str)| {
        let last = items(before).last().unwrap_or_default();
        let ends_item = heads.contains(last) || tokens(last).last().is_none_or(looks_like_number);
        joined.extend([if ends_item { ", " } else { " and " }, after]);
        joined
    };
    let parts = list.split(" and ").collect_vec();
    let first = parts[0].to_owned();
    parts.into_iter().tuple_windows().fold(first, join)
}

/// Whether a list plainly holds pairs, as `2,4 3,9`, `2 4, 3 9` and `2(4)` do, even if its names
/// are numbers.
pub(super) fn is_paired(list: &str) -> bool {
    let is_pair = |part: &str| tokens(part).count() == 2;
    let is_two_numbers = |part: &str| is_pair(part) && tokens(part).all(looks_like_number);
    list.contains(['(', ':', '='])
        || words(list).count() > 1 && words(list).all(is_pair)
        || items(list).count() > 1 && items(list).all(is_two_numbers)
}

/// The names of a list without costs. Spaces divide them only if there is no comma.
pub(super) fn names<'a>(list: &'a str, heads: &Heads) -> Vec<&'a str> {
    // Beside "Room 1", "Room 2" is one place too.
    let is_numbered = |item: &str| {
        matches!(tokens(item).collect_tuple(), Some((word, number))
            if !looks_like_number(word) && !heads.contains(word)
                && looks_like_number(number) && !heads.contains(number))
    };
    if list.contains([',', ';']) || items(list).all(|own| heads.contains(own) || is_numbered(own)) {
        items(list).collect()
    } else {
        words(list).flat_map(items).collect()
    }
}

/// Each name of a list, of one word or several, with the cost that follows it. `Gate 1 4` is
/// such a pair only if the map `has_numbered_names`.
pub(super) fn pairs(
    list: &str,
    heads: &Heads,
    has_numbered_names: bool,
) -> Result<Vec<[String; 2]>, Error> {
    let tokens = lex(list).collect_vec();
    let (mut rest, mut pairs) = (&tokens[..], Vec::new());
    while !rest.is_empty() {
        let (name, after_name) = name_at(rest, heads, has_numbered_names);
        let begins_with_a_cost =
            rest[0].is_number() && name.contains(' ') && !heads.contains(&*name);
        let cost = match after_name {
            _ if begins_with_a_cost => return Err(lacks_its_cost(rest[0].text)),
            // In `B(1,5)` the comma is a part of the cost.
            [whole, part, after @ ..]
                if whole.is_number() && whole.gap.contains('(') && part.gap == "," =>
            {
                rest = after;
                format!("{},{}", whole.text, part.text)
            }
            [cost, after @ ..] if cost.is_number() => {
                rest = after;
                cost.text.to_owned()
            }
            _ => return Err(lacks_its_cost(&name)),
        };
        // In `B - 4` the dash only introduces the cost.
        pairs.push([name.trim_end_matches(" -").to_owned(), cost]);
    }
    Ok(pairs)
}

fn lacks_its_cost(name: &str) -> Error {
    let name = excerpt(name);
    Error::new(format!(
        "expected a place and then its cost, but found only {name}"
    ))
}

/// The name that `tokens` begin with, and the tokens after it. A number belongs to the name if that
/// gives a known place, or if the cost still follows, as in `Gate 1(4)`.
fn name_at<'a, 'b>(
    tokens: &'a [Token<'b>],
    heads: &Heads,
    has_numbered_names: bool,
) -> (String, &'a [Token<'b>]) {
    let mut name = tokens[0].text.to_owned();
    let mut rest = &tokens[1..];
    for _ in 1..MAX_WORDS {
        let [next, after @ ..] = rest else { break };
        let longer = format!("{name} {}", next.text);
        let is_cost = |cost: &Token| {
            let is_bracketed = cost.gap.trim().starts_with(['(', ':', '=']);
            let is_apart =
                has_numbered_names && cost.follows_only_spaces() && !heads.contains(&*name);
            cost.is_number() && (is_bracketed || is_apart && !tokens[0].is_number())
        };
        let belongs =
            !next.is_number() || heads.contains(&*longer) || after.first().is_some_and(is_cost);
        if !belongs || !next.follows_only_spaces() {
            break;
        }
        (name, rest) = (longer, after);
    }
    (name, rest)
}
