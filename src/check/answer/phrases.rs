//! What the readers of moves in words have in common: a line cut into atoms, and a move whose meaning may be open.

/// A smallest part of a line.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Atom {
    /// Letters, in lower case. `incEq` is two words.
    Word(String),
    Number(String),
    /// What surely ends a move: a comma, a semicolon, a bar or an arrow such as `->`.
    Break,
    Mark(char),
}

/// An atom, and the bytes of the line that it was.
pub(crate) type Placed = (Atom, std::ops::Range<usize>);

/// Cuts a line into atoms. Spaces, underscores, quotes and slashes only part them. A prime is kept.
pub(crate) fn atoms(line: &str) -> Vec<Placed> {
    let mut atoms = Vec::new();
    let mut start = 0;
    let mut is_quoted = false;
    while let Some(first) = line[start..].chars().next() {
        let rest = &line[start..];
        let run = |is_part: &mut dyn FnMut(char) -> bool| {
            rest.find(|letter| !is_part(letter)).unwrap_or(rest.len())
        };
        let shaft = run(&mut |letter| matches!(letter, '-' | '='));
        let (atom, length) = match first {
            _ if first.is_alphabetic() => {
                let mut previous = 'A';
                let length = run(&mut |letter| {
                    letter.is_alphabetic()
                        && !(std::mem::replace(&mut previous, letter).is_lowercase()
                            && letter.is_uppercase())
                });
                (Some(Atom::Word(rest[..length].to_lowercase())), length)
            }
            '0'..='9' => {
                let length = run(&mut |letter| letter.is_ascii_digit());
                (Some(Atom::Number(rest[..length].to_owned())), length)
            }
            _ if rest[shaft..].starts_with('>') => (Some(Atom::Break), shaft + 1),
            ',' | ';' | '|' | '⇒' | '⟶' | '➔' | '➜' | '»' => {
                (Some(Atom::Break), first.len_utf8())
            }
            '\'' => {
                let is_prime = !is_quoted
                    && line[..start].ends_with(|letter: char| {
                        letter.is_alphanumeric() || "+-".contains(letter)
                    });
                is_quoted ^= !is_prime;
                (is_prime.then_some(Atom::Mark('\'')), 1)
            }
            '−' | '–' | '—' => (Some(Atom::Mark('-')), first.len_utf8()),
            _ if first.is_whitespace() || "_\"`/°•‘’“”\u{200b}\u{feff}\u{fe0f}".contains(first) => {
                (None, first.len_utf8())
            }
            _ => (Some(Atom::Mark(first)), first.len_utf8()),
        };
        atoms.extend(atom.map(|atom| (atom, start..start + length)));
        start += length;
    }
    atoms
}

/// Whether a text has any of some `words`, which are in lower case and parted by spaces.
pub(crate) fn has_word(text: &str, words: &str) -> bool {
    atoms(text).iter().any(
        |(atom, _)| matches!(atom, Atom::Word(word) if words.split(' ').any(|known| known == word)),
    )
}

/// Words that stand around moves and change nothing.
pub(crate) fn is_filler(word: &str) -> bool {
    const FILLERS: &str = "the then and move moves moved step action rotate rotated rotation turn slide go goes to towards \
        along around on of in direction start initial root state goal end done solved solution finish final deque none null";
    FILLERS.split_whitespace().any(|filler| filler == word)
}

/// One move as somebody wrote it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Phrase<Move> {
    pub(crate) words: String,
    /// What it means under each of its kind's *conventions*, which are the ways to settle its open words, such as
    /// "clockwise". `None` where the words rule that convention out.
    pub(crate) meanings: Vec<Option<Move>>,
    /// The squares that it is said to leave and to reach, in the writer's own coordinates.
    pub(crate) squares: [Option<[u32; 2]>; 2],
}

impl<Move: Copy + PartialEq> Phrase<Move> {
    pub(crate) fn new(words: String, meanings: Vec<Option<Move>>) -> Self {
        Self {
            words,
            meanings,
            squares: [None; 2],
        }
    }

    /// Its meaning, if the words alone settle that.
    pub(crate) fn plain(&self) -> Option<Move> {
        let mut meanings = self.meanings.iter().flatten().copied();
        meanings
            .next()
            .filter(|&first| meanings.all(|other| other == first))
    }

    pub(crate) fn map<Other>(self, convert: impl Fn(Move) -> Other) -> Phrase<Other> {
        Phrase {
            words: self.words,
            squares: self.squares,
            meanings: self
                .meanings
                .into_iter()
                .map(|meaning| meaning.map(&convert))
                .collect(),
        }
    }
}

/// The moves of a line, or the byte at which it stops being moves.
pub(crate) type Phrases<Move> = Result<Vec<Phrase<Move>>, usize>;
