//! The values that JSON and Python can write out: texts, numbers, lists and dictionaries.
//!
//! Python is never run. Only assignments of such values are read, and other lines are passed over.

use std::fmt;

use serde::de::{self, Deserialize, Deserializer, MapAccess, SeqAccess, Visitor};

use crate::format::Error;
use crate::format::text::{self, excerpt, is_space, line_of};
use crate::map::MapFault;

/// The largest map has far fewer commas, even with several fields for each road.
const MAX_COMMAS: usize = 1_500_000;
const MAX_DEPTH: usize = 32;
/// What a search calls its frontier, which can look like a list of roads: `[(0, 'S')]`.
const WORKING_LISTS: [&str; 9] = [
    "queue",
    "frontier",
    "fringe",
    "stack",
    "heap",
    "pq",
    "open_list",
    "open_set",
    "priority_queue",
];

#[derive(Clone, Debug, PartialEq)]
pub(super) enum Literal {
    Text(String),
    /// A number as it is written.
    Number(String),
    Bool(bool),
    Null,
    /// A list, a tuple or a set.
    List(Vec<Literal>),
    /// The pairs in the order of the file.
    Dictionary(Vec<(Literal, Literal)>),
    /// A value in a call such as `UndirectedGraph(…)`, with the name that is called.
    Wrapped(String, Box<Literal>),
}

impl Literal {
    /// The value as the name of a place.
    pub(super) fn name(&self) -> Option<&str> {
        match self {
            Self::Text(name) | Self::Number(name) => Some(name),
            _ => None,
        }
    }

    pub(super) fn number(&self) -> Option<&str> {
        match self {
            Self::Number(number) => Some(number),
            _ => None,
        }
    }

    /// In a dictionary, the value of the first of `keys` that it has.
    pub(super) fn field(&self, keys: &[&str]) -> Option<&Self> {
        let Self::Dictionary(pairs) = self else {
            return None;
        };
        let is_key =
            |own: &Self, key: &str| own.name().is_some_and(|own| own.eq_ignore_ascii_case(key));
        keys.iter()
            .find_map(|key| Some(&pairs.iter().find(|(own, _)| is_key(own, key))?.1))
    }
}

/// Each place in the text where a value begins, with the name that it is assigned to.
/// A value that stands alone has an empty name.
fn beginnings(text: &str) -> impl Iterator<Item = (&str, usize)> {
    let mut offset = 0;
    text.split_inclusive('\n').filter_map(move |line| {
        let start = offset;
        offset += line.len();
        if line.trim_start_matches(is_space).starts_with(['{', '[']) {
            return Some(("", start));
        }
        let (target, value) = line
            .split_once('=')
            .filter(|(_, value)| !value.starts_with('='))?;
        let name = target.split(':').next()?.trim_matches(is_space);
        let is_name = !name.is_empty()
            && name
                .chars()
                .all(|letter| letter.is_alphanumeric() || "_.".contains(letter));
        is_name.then_some((name, start + line.len() - value.len()))
    })
}

/// Whether a value opens as a graph does: as a dictionary whose first key is written out, or as a
/// list of lists. A call such as `Graph(` may stand before it.
fn opens_with_data(text: &str, at: usize) -> bool {
    let mut parser = Parser { text, at };
    parser.skip_blanks();
    let called = parser.word();
    if !called.is_empty() && !((called == "dict" || called.ends_with("Graph")) && parser.eat('(')) {
        return false;
    }
    let (is_dictionary, is_list) = if parser.eat('{') {
        (true, false)
    } else {
        (false, parser.eat('['))
    };
    parser.skip_blanks();
    let rest = parser.rest();
    let is_written_out = |first: char| "\"'“‘(".contains(first) || first.is_ascii_digit();
    if is_list {
        let inner = rest.strip_prefix(['(', '[', '{']).unwrap_or_default();
        inner.trim_start().starts_with(is_written_out)
    } else if is_dictionary {
        rest.starts_with(is_written_out)
    } else {
        called == "dict" || !called.is_empty() && rest.starts_with("dict(")
    }
}

pub(super) fn recognises(text: &str) -> bool {
    beginnings(&text[..text.floor_char_boundary(1 << 20)])
        .take(2000)
        .any(|(_, at)| opens_with_data(text, at))
}

/// Whether a variable's name says that it holds estimates.
pub(super) fn names_estimates(name: &str) -> bool {
    let name = name.to_lowercase();
    let stem = name
        .split('_')
        .next()
        .unwrap_or_default()
        .trim_end_matches(char::is_numeric);
    ["h", "sld", "straight"].contains(&stem) || name.contains("heur") || name.contains("estimate")
}

/// Each value that the text writes out, with the name that it is assigned to.
pub(super) fn variables(text: &str) -> Result<Vec<(String, Literal)>, Error> {
    if text.bytes().filter(|&byte| byte == b',').count() > MAX_COMMAS {
        return Err(Error::new(MapFault::TooLarge));
    }
    if let Ok(json) = serde_json::from_str(text) {
        return Ok(vec![(String::new(), json)]);
    }
    let mut found = Vec::new();
    let mut parser = Parser { text, at: 0 };
    let mut has_outer_data = false;
    for (name, at) in beginnings(text) {
        if at < parser.at || WORKING_LISTS.contains(&name.to_lowercase().as_str()) {
            continue;
        }
        let line_start = text[..at].rfind('\n').map_or(0, |end| end + 1);
        let is_indented = text[line_start..].starts_with([' ', '\t']);
        // An indented assignment below the graph is code, so it is no error if it cannot be read.
        let is_code = is_indented && has_outer_data && !names_estimates(name);
        has_outer_data |= !is_indented && opens_with_data(text, at);
        parser.at = at;
        match parser.statement() {
            Ok(value) => found.push((name.to_owned(), value)),
            Err(wanted) if !is_code && opens_with_data(text, at) => {
                let rest = parser.rest().lines().next().unwrap_or_default();
                let seen = if rest.is_empty() {
                    "the end".to_owned()
                } else {
                    excerpt(rest)
                };
                let cause =
                    format!("expected {wanted}, but found {seen}. Nothing in the file is run");
                return Err(Error::at(line_of(text, parser.at), cause));
            }
            Err(_) => {}
        }
    }
    Ok(found)
}

/// The first line that changes the variable `name` after it has been written out.
pub(super) fn line_that_changes(text: &str, name: &str) -> Option<usize> {
    let changes = |line: &str| {
        let deleted = line.strip_prefix("del ").map(str::trim_start);
        let Some(rest) = deleted.unwrap_or(line).strip_prefix(name) else {
            return false;
        };
        let is_part = rest.starts_with(['[', '.']);
        let operator = rest
            .split_once('=')
            .filter(|(_, value)| !value.starts_with('='));
        let assigns = operator.is_some_and(|(target, _)| {
            let bare = target.trim_end_matches(['+', '-', '*', '/', '|', '&', '%']);
            let is_augmented = bare.len() < target.len() && bare.trim().is_empty();
            is_augmented || is_part && bare.trim_end().ends_with(']')
        });
        let calls = [
            ".append(",
            ".update(",
            ".add",
            ".connect",
            ".extend(",
            ".pop(",
            ".remove(",
            ".clear(",
            ".setdefault(",
            ".insert(",
        ];
        let is_called = calls.iter().any(|call| rest.contains(call));
        !name.is_empty() && (assigns || is_part && (deleted.is_some() || is_called))
    };
    text::lines(text)
        .find(|(_, line)| changes(line))
        .map(|(number, _)| number)
}

/// Reads Python's literals. An error says what was expected at `at`.
struct Parser<'a> {
    text: &'a str,
    at: usize,
}

type Parsed<T> = Result<T, &'static str>;

impl<'a> Parser<'a> {
    fn rest(&self) -> &'a str {
        &self.text[self.at..]
    }

    fn take_while(&mut self, is_wanted: impl Fn(char) -> bool) -> &'a str {
        let rest = self.rest();
        let taken = &rest[..rest.find(|letter| !is_wanted(letter)).unwrap_or(rest.len())];
        self.at += taken.len();
        taken
    }

    fn skip_blanks(&mut self) {
        self.take_while(is_space);
        while self.rest().starts_with('#') || self.rest().starts_with("//") {
            self.take_while(|letter| letter != '\n');
            self.take_while(is_space);
        }
    }

    fn eat(&mut self, sign: char) -> bool {
        self.skip_blanks();
        let is_there = self.rest().starts_with(sign);
        self.at += if is_there { sign.len_utf8() } else { 0 };
        is_there
    }

    fn word(&mut self) -> &'a str {
        self.take_while(|letter| letter.is_alphanumeric() || "_.+-".contains(letter))
    }

    /// A value that nothing follows on its line.
    fn statement(&mut self) -> Parsed<Literal> {
        let value = self.value(0)?;
        self.take_while(|letter| letter != '\n' && is_space(letter) || letter == ';');
        let is_over = self.rest().is_empty() || self.rest().starts_with(['\n', '#', '/']);
        is_over.then_some(value).ok_or("the end of the line")
    }

    fn value(&mut self, depth: usize) -> Parsed<Literal> {
        if depth > MAX_DEPTH {
            return Err("fewer brackets inside each other");
        } else if self.eat('[') {
            return self.items(']', depth);
        } else if self.eat('(') {
            return self.items(')', depth);
        } else if self.eat('{') {
            return self.items('}', depth);
        }
        for (open, close) in [('"', '"'), ('\'', '\''), ('“', '”'), ('‘', '’')] {
            if self.eat(open) {
                return self.quoted(close).map(Literal::Text);
            }
        }
        let before = self.at;
        let word = self.word();
        let is_call = self.rest().starts_with('(') && self.eat('(');
        match word {
            _ if is_call => self.call(word, depth),
            "True" | "true" => Ok(Literal::Bool(true)),
            "False" | "false" => Ok(Literal::Bool(false)),
            "None" | "null" => Ok(Literal::Null),
            "math.inf" | "np.inf" | "numpy.inf" => Ok(Literal::Number("inf".to_owned())),
            _ if word.replace('_', "").parse::<f64>().is_ok() => {
                Ok(Literal::Number(word.replace('_', "")))
            }
            _ => {
                self.at = before;
                Err("a name in quotation marks, a number, a list or a dictionary")
            }
        }
    }

    /// What a call stands for, if it only wraps a value: `float('inf')`, `set([…])` or `dict(A=1)`.
    fn call(&mut self, name: &str, depth: usize) -> Parsed<Literal> {
        let arguments = match self.items(')', depth)? {
            Literal::List(arguments) => arguments,
            pairs => return Ok(pairs),
        };
        match (name, <[Literal; 1]>::try_from(arguments)) {
            ("dict" | "set" | "list", Err(none)) if none.is_empty() => Ok(Literal::List(none)),
            (
                "float" | "np.float64" | "np.int64",
                Ok([Literal::Text(number) | Literal::Number(number)]),
            ) => Ok(Literal::Number(number)),
            ("dict" | "set" | "frozenset" | "list" | "tuple", Ok([value])) => Ok(value),
            (_, Ok([value])) if name.ends_with("Graph") => {
                Ok(Literal::Wrapped(name.to_owned(), Box::new(value)))
            }
            _ => Err("a value that is written out, and no call"),
        }
    }

    /// The items up to the bracket `close`: a dictionary if they are pairs, and otherwise a list.
    fn items(&mut self, close: char, depth: usize) -> Parsed<Literal> {
        let (mut items, mut pairs) = (Vec::new(), Vec::new());
        while !self.eat(close) {
            let before = self.at;
            let keyword = self.word();
            if close == ')' && !keyword.is_empty() && self.eat('=') {
                pairs.push((Literal::Text(keyword.to_owned()), self.value(depth + 1)?));
            } else {
                self.at = before;
                let item = self.value(depth + 1)?;
                if close == '}' && self.eat(':') {
                    pairs.push((item, self.value(depth + 1)?));
                } else {
                    items.push(item);
                }
            }
            if !self.eat(',') && !self.rest().starts_with(close) {
                return Err("a comma or a closing bracket");
            }
        }
        match (items.is_empty(), pairs.is_empty()) {
            (_, true) => Ok(Literal::List(items)),
            (true, false) => Ok(Literal::Dictionary(pairs)),
            (false, false) => Err("a value for each key of the dictionary"),
        }
    }

    fn quoted(&mut self, close: char) -> Parsed<String> {
        let mut text = String::new();
        loop {
            text += self.take_while(|letter| letter != close && letter != '\\' && letter != '\n');
            let mut letters = self.rest().chars();
            match (letters.next(), letters.next()) {
                (Some('\\'), Some('u')) => {
                    let code = self
                        .rest()
                        .get(2..6)
                        .and_then(|digits| u32::from_str_radix(digits, 16).ok());
                    text.push(
                        code.and_then(char::from_u32)
                            .ok_or("four digits after \\u")?,
                    );
                    self.at += 6;
                }
                (Some('\\'), Some(escaped)) => {
                    text.push(escaped);
                    self.at += 1 + escaped.len_utf8();
                }
                (Some(letter), _) if letter == close => {
                    self.at += close.len_utf8();
                    return Ok(text);
                }
                _ => return Err("a closing quotation mark"),
            }
        }
    }
}

/// `serde_json::Value` would sort a dictionary's keys, and their order is that of the roads.
impl<'de> Deserialize<'de> for Literal {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_any(LiteralVisitor)
    }
}

struct LiteralVisitor;

impl<'de> Visitor<'de> for LiteralVisitor {
    type Value = Literal;

    fn expecting(&self, out: &mut fmt::Formatter) -> fmt::Result {
        out.write_str("any JSON value")
    }

    fn visit_bool<E: de::Error>(self, value: bool) -> Result<Literal, E> {
        Ok(Literal::Bool(value))
    }

    fn visit_i64<E: de::Error>(self, number: i64) -> Result<Literal, E> {
        Ok(Literal::Number(number.to_string()))
    }

    fn visit_u64<E: de::Error>(self, number: u64) -> Result<Literal, E> {
        Ok(Literal::Number(number.to_string()))
    }

    fn visit_f64<E: de::Error>(self, number: f64) -> Result<Literal, E> {
        Ok(Literal::Number(format!("{number:?}")))
    }

    fn visit_str<E: de::Error>(self, text: &str) -> Result<Literal, E> {
        Ok(Literal::Text(text.to_owned()))
    }

    fn visit_unit<E: de::Error>(self) -> Result<Literal, E> {
        Ok(Literal::Null)
    }

    fn visit_seq<A: SeqAccess<'de>>(self, mut items: A) -> Result<Literal, A::Error> {
        std::iter::from_fn(|| items.next_element().transpose())
            .collect::<Result<_, _>>()
            .map(Literal::List)
    }

    fn visit_map<A: MapAccess<'de>>(self, mut pairs: A) -> Result<Literal, A::Error> {
        std::iter::from_fn(|| pairs.next_entry().transpose())
            .collect::<Result<_, _>>()
            .map(Literal::Dictionary)
    }
}
