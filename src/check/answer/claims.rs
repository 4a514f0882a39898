//! What a program's output says of its own search.

use serde::Serialize;

use super::grammar::foreign_words;
use super::lexer::Lexed;
use super::words::Token::{self, *};
use crate::puzzle::Algorithm;

/// These names are public, as `claimed` in JSON. Of several claims of one kind, the last counts.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize)]
pub(crate) struct Claims {
    pub(crate) length: Option<u64>,
    pub(crate) expanded: Option<u64>,
    pub(crate) max_queue: Option<u64>,
    /// Whether it says that there is no solution.
    pub(crate) unsolvable: bool,
    #[serde(skip)]
    pub(crate) algorithm: Option<Algorithm>,
}

const DENIALS: &str = "no solution,no path,no route,unsolvable,not solvable,cannot be solved";

pub(super) fn denies_a_solution(line: &Lexed) -> bool {
    let denies = |lower: String| {
        DENIALS.split(',').any(|words| lower.contains(words))
            && !lower.contains("false")
            && !lower.ends_with(" no")
    };
    line.tokens.contains(&No) && denies(line.text.trim_end().to_lowercase())
}

impl Claims {
    /// Takes in the claims among some tokens of a line. A number goes by the words before it, or else by those after it.
    pub(super) fn take_in(&mut self, line: &Lexed, range: std::ops::Range<usize>) {
        let is_number = |token: &Token| matches!(token, Number(_) | Fraction);
        let (tokens, mut from) = (&line.tokens[..range.end], range.start);
        while let Some(at) = (from..range.end).find(|&at| is_number(&tokens[at])) {
            let mut items = tokens[from..at].rsplit(|&token| token == Separator);
            let before = items.find(|words| !words.is_empty()).unwrap_or_default();
            let mut number = if let Number(number) = tokens[at] {
                Some(number)
            } else {
                None
            };
            from = at + 1;
            // The thousands of `1,204`.
            while let [Separator, Number(group), ..] = tokens[from..]
                && line.spans[from + 1].len() == 3
                && line.text[line.spans[from - 1].end..line.spans[from + 1].start] == *","
            {
                (number, from) = (
                    number.map(|number| number.saturating_mul(1000).saturating_add(group)),
                    from + 2,
                );
            }
            let after = tokens[from..]
                .split(|token| is_number(token) || token.is_punctuation())
                .next()
                .unwrap_or_default();
            let is_settled = before.contains(&Trial)
                || after.contains(&Trial)
                || self.note(before, number)
                || before.ends_with(&[Colon]);
            if !is_settled
                && foreign_words(before) <= 1
                && !before.contains(&Aside)
                && self.note(after, number)
            {
                from += after.len();
            }
        }
        self.unsolvable |=
            from == range.start && (1..20).contains(&range.len()) && denies_a_solution(line);
    }

    /// Notes a number, and says whether the words are those of a claim.
    fn note(&mut self, words: &[Token], number: Option<u64>) -> bool {
        let has = |token| words.contains(&token);
        let is_length = has(Moves) && foreign_words(words) <= 1
            || has(Length) && (has(Path) || foreign_words(words) == 0);
        let claim = match () {
            () if has(Queue) => &mut self.max_queue,
            () if has(Expanded) => &mut self.expanded,
            () if is_length && !has(Aside) => &mut self.length,
            () => return false,
        };
        *claim = number.or(*claim);
        true
    }
}

/// The algorithm that the start of a text names.
pub(super) fn algorithm_in(text: &str) -> Option<Algorithm> {
    let words = text.split(|letter: char| !letter.is_alphanumeric() && letter != '*');
    words
        .take(500)
        .find_map(|word| word.parse().ok().filter(|&named| named != Algorithm::Fast))
}
