//! Learns a program's word for each move, from what differs in its output on the puzzles of one move.

use std::collections::HashMap;

use itertools::Itertools;

use crate::puzzle::Move;

/// The parts of a line, each with where it begins.
type Pieces<'a> = Vec<(usize, &'a str)>;

/// A line as runs of letters, runs of digits and single other characters, each with the byte that it begins at.
fn pieces(line: &str) -> Vec<(usize, &str)> {
    let class = |letter: char| letter.is_alphanumeric().then(|| letter.is_ascii_digit());
    let mut pieces: Vec<(usize, &str)> = Vec::new();
    for (at, letter) in line
        .char_indices()
        .filter(|(_, letter)| !letter.is_whitespace())
    {
        let end = at + letter.len_utf8();
        match pieces.last_mut() {
            Some((start, last))
                if *start + last.len() == at
                    && class(letter).is_some()
                    && last.chars().next().and_then(class) == class(letter) =>
            {
                *last = &line[*start..end]
            }
            _ => pieces.push((at, &line[at..end])),
        }
    }
    pieces
}

fn bare(line: &str) -> Vec<&str> {
    pieces(line).into_iter().map(|(_, piece)| piece).collect()
}

fn owned(pieces: &[&str]) -> Vec<String> {
    pieces.iter().map(|&piece| piece.to_owned()).collect()
}

/// How a program prints a path.
#[derive(Clone, Debug)]
pub(super) struct Dialect {
    /// Each move, with its word as it is printed and in pieces.
    pub(super) words: Vec<(Move, String, Vec<String>)>,
    /// What stands before the first move on its line, without any numbers.
    label: Vec<String>,
    /// The words that stand before and after a move on its line.
    around: Vec<String>,
    /// The number that stands before the first move, if the moves are numbered.
    first_number: Option<u64>,
}

fn is_number(piece: &str) -> bool {
    piece.starts_with(|first: char| first.is_ascii_digit())
}

fn is_word(piece: &str) -> bool {
    piece.starts_with(char::is_alphanumeric)
}

impl Dialect {
    /// Stands for a program whose words could not be learned, and are read as they are in any answer.
    pub(super) fn plain() -> Self {
        Self {
            words: Vec::new(),
            label: Vec::new(),
            around: Vec::new(),
            first_number: None,
        }
    }

    /// Every way to read outputs that each hold one known move: a line that differs between all of them, in
    /// something that could be a word. Deeper puzzles then show which is the path, and which a counter.
    pub(super) fn candidates(outputs: &[(Move, &str)]) -> Vec<Self> {
        let lines = outputs
            .iter()
            .map(|(_, text)| {
                text.lines()
                    .filter(|line| !line.trim().is_empty() && line.len() < 2000)
                    .collect_vec()
            })
            .collect_vec();
        let fewest = lines.iter().map(Vec::len).min().unwrap_or(0).min(200);
        // A program may print a line for each state before or after its path.
        let from_end = (0..fewest).map(|back| {
            lines
                .iter()
                .map(|all| all[all.len() - 1 - back])
                .collect_vec()
        });
        let from_start =
            (0..fewest).map(|number| lines.iter().map(|all| all[number]).collect_vec());
        let moves = outputs.iter().map(|&(step, _)| step).collect_vec();
        from_end
            .chain(from_start)
            .unique()
            .flat_map(|same_line| Self::from_line(&moves, &same_line))
            .collect()
    }

    fn from_line(moves: &[Move], lines: &[&str]) -> Vec<Self> {
        let split = lines.iter().map(|line| pieces(line)).collect_vec();
        let shortest = split.iter().map(Vec::len).min().unwrap_or(0);
        let start = (0..shortest)
            .take_while(|&at| split.iter().map(|pieces| pieces[at].1).all_equal())
            .count();
        let end = (1..=shortest - start)
            .take_while(|&back| {
                split
                    .iter()
                    .map(|pieces| pieces[pieces.len() - back].1)
                    .all_equal()
            })
            .count();
        // A line may have counters beside its path, so each of its fields is tried as well as the whole.
        let whole = split
            .iter()
            .map(|pieces| start..pieces.len() - end)
            .collect_vec();
        let fields = |pieces: &Vec<(usize, &str)>| {
            let is_bound = |at: usize| {
                ["[", "]", "(", ")", ",", ";", "|", ":", "=", "'", "\""].contains(&pieces[at].1)
            };
            let bounds = (0..pieces.len())
                .filter(|&at| is_bound(at))
                .map(|at| at + 1);
            [0].into_iter()
                .chain(bounds)
                .chain([pieces.len() + 1])
                .tuple_windows()
                .map(|(from, to)| from..to - 1)
                .collect_vec()
        };
        let fields = split.iter().map(fields).collect_vec();
        let each_field = (0..fields.iter().map(Vec::len).min().unwrap_or(0).min(40))
            .map(|field| fields.iter().map(|own| own[field].clone()).collect_vec());
        let dialect = |spans: Vec<std::ops::Range<usize>>| {
            let word = |((&step, line), (pieces, span)): (
                (&Move, &&str),
                (&Pieces, &std::ops::Range<usize>),
            )| {
                let own = pieces.get(span.clone()).filter(|own| own.len() <= 24)?;
                let (&(from, _), &(to, last)) = own.first().zip(own.last())?;
                Some((
                    step,
                    line[from..to + last.len()].to_owned(),
                    own.iter()
                        .map(|(_, piece)| (*piece).to_owned())
                        .collect_vec(),
                ))
            };
            let words: Vec<_> = moves
                .iter()
                .zip(lines)
                .zip(split.iter().zip(&spans))
                .map(word)
                .collect::<Option<_>>()?;
            let all = bare(lines[0]);
            let before = &all[..spans[0].start];
            words
                .iter()
                .map(|(.., pieces)| pieces)
                .all_unique()
                .then(|| Self {
                    words,
                    label: owned(
                        &before
                            .iter()
                            .copied()
                            .filter(|piece| is_word(piece) && !is_number(piece))
                            .collect_vec(),
                    ),
                    around: owned(
                        &before
                            .iter()
                            .chain(&all[spans[0].end..])
                            .copied()
                            .filter(|piece| is_word(piece))
                            .collect_vec(),
                    ),
                    first_number: before
                        .iter()
                        .rev()
                        .find(|piece| is_word(piece))
                        .and_then(|piece| piece.parse().ok())
                        .filter(|&number| number <= 1),
                })
        };
        std::iter::once(whole)
            .chain(each_field)
            .unique()
            .filter_map(dialect)
            .collect()
    }

    /// The moves on a line, and whether it has any word that a line of the path does not.
    fn moves_in(&self, line: &str, so_far: usize) -> (Vec<Move>, bool) {
        let pieces = bare(line);
        let mut rest = &pieces[..];
        let mut label = self.label.iter().peekable();
        // Words that are digits are read only after the label, which may have numbers of its own.
        if self
            .label
            .iter()
            .all(|word| pieces.contains(&word.as_str()))
        {
            while let (Some(wanted), [first, others @ ..]) = (label.peek(), rest)
                && self.words.iter().all(|(.., word)| !word.contains(wanted))
            {
                if *wanted == first {
                    label.next();
                }
                rest = others;
            }
        }
        let (mut moves, mut is_foreign, mut is_numbered) = (Vec::new(), false, false);
        while let [first, others @ ..] = rest {
            let ordinal = self
                .first_number
                .map(|number| (number + (so_far + moves.len()) as u64).to_string())
                .filter(|_| !is_numbered);
            let found = self
                .words
                .iter()
                .filter(|(.., word)| {
                    rest.len() >= word.len()
                        && word.iter().zip(rest).all(|(own, piece)| own == piece)
                })
                .max_by_key(|(.., word)| word.len());
            match found {
                _ if ordinal.as_deref() == Some(first) && !others.is_empty() => {
                    (is_numbered, rest) = (true, others)
                }
                Some((step, _, word)) => {
                    moves.push(*step);
                    (is_numbered, rest) = (false, &rest[word.len()..]);
                }
                None => {
                    let run_together = self.run_together(first);
                    is_foreign |= run_together.is_none()
                        && is_word(first)
                        && !is_number(first)
                        && !self.around.iter().any(|known| known == first);
                    moves.extend(run_together.unwrap_or_default());
                    rest = others;
                }
            }
        }
        (moves, is_foreign)
    }

    /// The moves of a piece such as `abca`, in which words follow each other with nothing between.
    fn run_together(&self, mut piece: &str) -> Option<Vec<Move>> {
        let mut moves = Vec::new();
        while !piece.is_empty() {
            let (step, word, _) = self
                .words
                .iter()
                .filter(|(_, word, _)| piece.starts_with(word.as_str()))
                .max_by_key(|(_, word, _)| word.len())?;
            moves.push(*step);
            piece = &piece[word.len()..];
        }
        Some(moves)
    }

    /// The last path in an output: a line with the label, or a run of lines that hold moves and nothing foreign.
    pub(super) fn read(&self, text: &str) -> Vec<Move> {
        let in_digits = self.words.iter().all(|(.., word)| {
            word.iter()
                .all(|piece| !piece.starts_with(char::is_alphabetic))
        });
        let mut paths: Vec<(bool, Vec<Move>)> = Vec::new();
        let mut goes_on = false;
        for line in text.lines() {
            let pieces = bare(line);
            let has_label = self
                .label
                .iter()
                .all(|word| pieces.contains(&word.as_str()));
            let so_far = paths
                .last()
                .filter(|_| goes_on)
                .map_or(0, |(_, moves)| moves.len());
            let (moves, is_foreign) = self.moves_in(line, so_far);
            if moves.is_empty()
                || is_foreign && (in_digits || !has_label || self.label.is_empty())
                || !has_label && !goes_on
            {
                // A state that is drawn between two moves does not end the path.
                goes_on &= !in_digits && moves.is_empty();
                continue;
            }
            match paths.last_mut() {
                Some((is_list, path))
                    if goes_on
                        && (!has_label
                            || self.label.is_empty() && *path != moves
                            || moves.len() == 1 && !*is_list) =>
                {
                    path.extend(moves)
                }
                _ => paths.push((moves.len() > 1, moves)),
            }
            goes_on = true;
        }
        paths.pop().map(|(_, moves)| moves).unwrap_or_default()
    }

    pub(super) fn table(&self) -> std::collections::BTreeMap<String, String> {
        self.words
            .iter()
            .map(|(step, word, _)| (step.to_string(), word.clone()))
            .collect()
    }

    pub(super) fn by_move(&self) -> HashMap<Move, &str> {
        self.words
            .iter()
            .map(|(step, word, _)| (*step, word.as_str()))
            .collect()
    }
}
