//! Turns as programs print them, read by their parts: a ring and a direction, in either order.
//!
//! A convention says for each ring whether "clockwise" and its like are increments, and which ring each number is.

use std::ops::Range;

use super::phrases::{Atom, Phrase, Phrases, Placed, atoms, is_filler};
use super::vocabulary::{Part, parts_of};
use crate::globe::{Ring, Turn};

/// The ways to number the rings, as places in [`Ring::ALL`].
const NUMBERINGS: [[usize; 3]; 6] = [
    [0, 1, 2],
    [1, 0, 2],
    [2, 0, 1],
    [2, 1, 0],
    [0, 2, 1],
    [1, 2, 0],
];
const CONVENTIONS: usize = 8 * NUMBERINGS.len();

fn ring_at(degrees: &str) -> Option<usize> {
    match degrees {
        "0" | "180" | "0180" | "1800" => Some(0),
        "90" | "270" | "90270" | "27090" => Some(1),
        _ => None,
    }
}

/// Whether a line holds any word for a ring or a direction, or is a ring's number with a sign or a step.
pub(crate) fn is_mentioned(line: &str) -> bool {
    if line.len() > 40 && !line.contains(char::is_alphabetic) {
        return false;
    }
    let atoms = atoms(line);
    let is_part = |(atom, _): &Placed| matches!(atom, Atom::Word(word) if word.len() > 1 && parts_of(word).is_some());
    atoms.iter().any(is_part) || is_turn_in_figures(&atoms)
}

/// Whether the atoms look like `0-180: -`, `(90, 1)` or `(0,180)D`.
fn is_turn_in_figures(atoms: &[Placed]) -> bool {
    let is_number = |place: usize| matches!(atoms.get(place), Some((Atom::Number(_), _)));
    let (mut rings, mut steps, mut has_sign) = (0, 0, false);
    for (place, (atom, _)) in atoms.iter().enumerate() {
        match atom {
            // Some write the two directions as 0 and 1.
            Atom::Number(number)
                if number == "0" && rings > 0 && steps == 0 && !is_number(place + 1) =>
            {
                steps += 1
            }
            Atom::Number(number) if ring_at(number).is_some() => rings += 1,
            Atom::Number(number) if number == "1" || number == "30" => steps += 1,
            Atom::Word(word) if word == "i" || word == "d" => steps += 1,
            Atom::Number(_) | Atom::Word(_) => return false,
            Atom::Mark('-') => {
                has_sign |= !is_number(place.wrapping_sub(1)) || !is_number(place + 1)
            }
            _ => {}
        }
    }
    // A ring may be named by both of its halves.
    (1..=2).contains(&rings) && (steps == 1 || has_sign)
}

/// The turn that is being read.
#[derive(Default)]
struct Pending {
    span: Option<Range<usize>>,
    ring: Option<Part>,
    is_longitude: bool,
    has_degrees: bool,
    sign: Option<bool>,
    open_sign: Option<bool>,
    is_against: bool,
}

impl Pending {
    fn has_direction(&self) -> bool {
        self.sign.or(self.open_sign).is_some()
    }

    fn is_whole(&self) -> bool {
        self.has_direction()
            && self.ring.is_some_and(|ring| ring != Part::SomeRing(false))
            && !self.is_against
    }

    /// Takes in a part, and says whether it could.
    fn take(&mut self, part: Part) -> bool {
        match (part, self.ring) {
            (Part::Against, _) => return !std::mem::replace(&mut self.is_against, true),
            (Part::Sign(sign), _) => return *self.sign.get_or_insert(sign) == sign,
            (Part::OpenSign(sign), _) => {
                return self
                    .open_sign
                    .replace(sign != std::mem::take(&mut self.is_against))
                    .is_none();
            }
            (Part::SomeRing(is_longitude), ring) => {
                self.is_longitude |= is_longitude;
                self.ring = ring
                    .filter(|&ring| ring != Part::SomeRing(false))
                    .or(Some(part));
            }
            (_, None | Some(Part::SomeRing(_))) => self.ring = Some(part),
            (_, Some(ring)) => return ring == part,
        }
        !(self.is_longitude && self.ring == Some(Part::Ring(2)))
    }

    fn take_number(&mut self, number: &str) -> bool {
        let own = number
            .parse::<usize>()
            .ok()
            .filter(|own| (1..=3).contains(own));
        self.has_degrees = true;
        match (self.ring, ring_at(number), own) {
            (Some(Part::Ring(2)), ..) => number == "90",
            (_, Some(ring), _) => self.take(Part::Ring(ring)),
            (Some(Part::SomeRing(is_longitude)), _, Some(own)) => {
                self.take(Part::OpenRing(own - 1, is_longitude))
            }
            _ => false,
        }
    }

    fn meaning(&self, convention: usize) -> Option<Turn> {
        let ring = match self.ring? {
            Part::Ring(ring) => ring,
            Part::OpenRing(number, _) => NUMBERINGS[convention / 8][number],
            _ => NUMBERINGS[convention / 8][0],
        };
        let by_convention = self
            .open_sign
            .map(|sign| sign != (convention >> ring & 1 == 1));
        let forward = self.sign.or(by_convention)?;
        let fits =
            by_convention.is_none_or(|other| other == forward) && !(self.is_longitude && ring == 2);
        fits.then(|| Turn::new(Ring::ALL[ring], forward))
    }
}

struct Reader<'a> {
    line: &'a str,
    pending: Pending,
    phrases: Vec<Phrase<Turn>>,
}

impl Reader<'_> {
    fn close(&mut self) -> Result<(), usize> {
        let pending = std::mem::take(&mut self.pending);
        let Some(span) = pending.span.clone() else {
            return Ok(());
        };
        let meanings: Vec<_> = (0..CONVENTIONS)
            .map(|convention| pending.meaning(convention))
            .collect();
        if !pending.is_whole() || meanings.iter().all(Option::is_none) {
            return Err(span.start);
        }
        let is_unclosed =
            self.line[span.clone()].contains('(') && self.line[span.end..].starts_with(')');
        self.phrases.push(Phrase::new(
            self.line[span.start..span.end + usize::from(is_unclosed)].to_owned(),
            meanings,
        ));
        Ok(())
    }

    /// Adds an atom to the turn, after closing that if it is whole and the atom does not `belong` to it.
    fn add(
        &mut self,
        at: &Range<usize>,
        belongs: bool,
        take: impl FnOnce(&mut Pending) -> bool,
    ) -> Result<(), usize> {
        if self.pending.is_whole() && !belongs {
            self.close()?;
        }
        let start = self
            .pending
            .span
            .as_ref()
            .map_or(at.start, |span| span.start);
        self.pending.span = Some(start..at.end);
        take(&mut self.pending).then_some(()).ok_or(start)
    }
}

pub(crate) fn phrases(line: &str) -> Phrases<Turn> {
    let mut atoms = atoms(line);
    // The two halves of a ring, as in "0-180" or "(90, 270)", are one number.
    let mut place = 0;
    while let Some(rest) = atoms.get(place..).filter(|rest| !rest.is_empty()) {
        let gap = usize::from(match rest.get(1) {
            Some((Atom::Word(word), _)) => word == "and" || word == "to",
            other => matches!(other, Some((Atom::Mark('-' | '&') | Atom::Break, _))),
        });
        if let [(Atom::Number(near), from), .., (Atom::Number(far), to)] =
            &rest[..rest.len().min(2 + gap)]
            && matches!(
                (near.as_str(), far.as_str()),
                ("0", "180") | ("180", "0") | ("90", "270") | ("270", "90")
            )
        {
            let joined = (Atom::Number(format!("{near}{far}")), from.start..to.end);
            atoms[place] = joined;
            (1..2 + gap).for_each(|after| atoms[place + after].0 = Atom::Mark(' '));
        }
        place += 1;
    }
    atoms.retain(|(atom, _)| *atom != Atom::Mark(' '));
    let is_size = |(atom, _): &&Placed| *atom == Atom::Number("30".to_owned());
    let sizes: Vec<usize> = atoms
        .iter()
        .filter(is_size)
        .map(|(_, at)| at.start)
        .collect();
    let atoms = with_initials_spelled(without_size_of_turn(atoms), line);

    let mut reader = Reader {
        line,
        pending: Pending::default(),
        phrases: Vec::new(),
    };
    for (place, (atom, at)) in atoms.iter().enumerate() {
        let neighbour = |other: usize| atoms.get(other).map(|(atom, _)| atom);
        let is_aside = neighbour(place.wrapping_sub(1)) == Some(&Atom::Mark('('))
            && neighbour(place + 1) == Some(&Atom::Mark(')'));
        let pending = &reader.pending;
        match atom {
            // Inside a pair such as `('inc', 90)`, a comma parts the two halves of one turn.
            Atom::Break if !pending.is_whole() && is_in_pair(&atoms[..place]) => {}
            Atom::Break | Atom::Mark('→') => reader.close()?,
            Atom::Word(word) if is_filler(word) || word == "wise" => {}
            Atom::Word(word) => {
                for part in parts_of(word).ok_or(at.start)? {
                    // "Increment 0-180 longitude" ends in a word for its ring, unless the next turn's number follows that.
                    let names_ring = matches!(part, Part::SomeRing(_))
                        && !matches!(neighbour(place + 1), Some(Atom::Number(_)));
                    let is_last_word =
                        names_ring && matches!(reader.pending.ring, Some(Part::Ring(_)));
                    // "Negative decrement" may be an increment.
                    let is_doubled = |pending: &Pending| {
                        matches!(part, Part::Sign(_)) && pending.sign.is_some() && !is_aside
                    };
                    reader.add(at, is_aside || is_last_word, |pending| {
                        !is_doubled(pending) && pending.take(part)
                    })?;
                }
            }
            // In `('equator', 1)` the number stands where another turn has `-1`.
            Atom::Number(number)
                if number == "1"
                    && matches!(pending.ring, Some(Part::Ring(_) | Part::OpenRing(..)))
                    && !pending.has_direction()
                    && neighbour(place.wrapping_sub(1)) == Some(&Atom::Break)
                    && neighbour(place + 1) == Some(&Atom::Mark(')')) =>
            {
                reader.add(at, true, |pending| pending.take(Part::Sign(true)))?
            }
            Atom::Number(number) => {
                let completes = matches!(pending.ring, Some(Part::SomeRing(_)))
                    || pending.ring == Some(Part::Ring(2))
                        && !pending.has_degrees
                        && is_last_before(pending, &atoms[..place]);
                reader.add(at, completes, |pending| pending.take_number(number))?;
            }
            Atom::Mark('+') => {
                reader.add(at, is_aside, |pending| pending.take(Part::Sign(true)))?
            }
            Atom::Mark('-') => {
                if dash(pending, is_aside, &atoms[..place], &atoms[place..]).ok_or(at.start)? {
                    reader.add(at, is_aside, |pending| pending.take(Part::Sign(false)))?;
                }
            }
            Atom::Mark('(' | ')' | '[' | ']' | '{' | '}' | ':' | '.' | '=') => {}
            Atom::Mark(_) => return Err(at.start),
        }
    }
    reader.close()?;
    // More sizes than turns would stand for repeats.
    sizes
        .get(reader.phrases.len())
        .map_or(Ok(reader.phrases), |&at| Err(at))
}

/// Leaves out what only says how far every turn goes, such as "by 30 degrees". Any other amount stays, and is refused.
fn without_size_of_turn(atoms: Vec<Placed>) -> Vec<Placed> {
    let is_word = |place: usize, words: &[&str]| matches!(atoms.get(place), Some((Atom::Word(word), _)) if words.contains(&word.as_str()));
    let is_number = |place: usize, numbers: &[&str]| matches!(atoms.get(place), Some((Atom::Number(number), _)) if numbers.contains(&number.as_str()));
    let is_sign = |place: usize| matches!(atoms.get(place), Some((Atom::Mark('+' | '-'), at)) if atoms.get(place + 1).is_some_and(|(_, next)| next.start == at.end));
    let is_idle = |place: usize| {
        let before = place.wrapping_sub(1);
        is_number(place, &["30"])
            || is_word(place, &["once"])
            || is_word(place, &["by"]) && (is_number(place + 1, &["30", "1"]) || is_sign(place + 1))
            || is_number(place, &["1"])
                && is_sign(before)
                && (is_word(place.wrapping_sub(2), &["by"])
                    || matches!(atoms.get(place + 1), Some((Atom::Mark(')'), _))))
            || is_number(place, &["1"]) && is_word(before, &["by"])
            || is_word(place, &["degrees", "degree", "deg"])
                && is_number(before, &["30", "0180", "90270"])
    };
    (0..atoms.len())
        .filter(|&place| !is_idle(place))
        .map(|place| match &atoms[place] {
            // The dash of "by -30" is no hyphen, whatever else the line says.
            (Atom::Mark('-'), at) if is_word(place.wrapping_sub(1), &["by"]) => {
                (Atom::Word("minus".to_owned()), at.clone())
            }
            other => other.clone(),
        })
        .collect()
}

/// Spells out the `I` of `I_Eq` and the `D` of `lon90D`. Such a letter that is not joined to a ring may be a label, and stays.
fn with_initials_spelled(mut atoms: Vec<Placed>, line: &str) -> Vec<Placed> {
    let is_ring = |atom: &Atom| match atom {
        Atom::Number(number) => ring_at(number).is_some(),
        Atom::Word(word) => parts_of(word)
            .is_some_and(|parts| matches!(parts[..], [Part::Ring(_) | Part::SomeRing(true)])),
        _ => false,
    };
    for second in 1..atoms.len() {
        let is_joined = matches!(
            line.get(atoms[second - 1].1.end..atoms[second].1.start),
            Some("" | "_")
        );
        for (letter, ring) in [(second - 1, second), (second, second - 1)] {
            let spelled = match &atoms[letter].0 {
                Atom::Word(word) if word == "i" => "inc",
                Atom::Word(word) if word == "d" => "dec",
                _ => continue,
            };
            if is_joined && is_ring(&atoms[ring].0) {
                atoms[letter].0 = Atom::Word(spelled.to_owned());
            }
        }
    }
    atoms
}

fn is_in_pair(before: &[Placed]) -> bool {
    let mut latest = before.iter().rev().take(4).map(|(atom, _)| atom);
    latest.find(|atom| matches!(atom, Atom::Break | Atom::Mark('(' | ')')))
        == Some(&Atom::Mark('('))
}

/// Whether the atom before is the word for the pending turn's ring, as in "increment latitude 90".
fn is_last_before(pending: &Pending, before: &[Placed]) -> bool {
    matches!(before.last(), Some((Atom::Word(word), _)) if parts_of(word).and_then(|parts| parts.last().copied()) == pending.ring)
}

/// Whether the dash that `rest` begins with is a minus sign and not a hyphen. `None` if it might be a second minus.
fn dash(pending: &Pending, is_aside: bool, before: &[Placed], rest: &[Placed]) -> Option<bool> {
    let (here, next) = (&rest[0].1, rest.get(1));
    let is_direction = |atom: &Atom| matches!(atom, Atom::Word(word) if parts_of(word).is_some_and(|parts| matches!(parts[0], Part::Sign(_) | Part::OpenSign(_) | Part::Against)));
    let leads_on = next.is_some_and(|(atom, at)| {
        at.start == here.end && matches!(atom, Atom::Word(_) | Atom::Number(_))
    });
    if matches!(before.last(), Some((Atom::Mark('+' | '-'), at)) if at.end == here.start)
        && pending.is_whole()
        && !leads_on
    {
        return None;
    }
    let has_words = || {
        before
            .iter()
            .chain(rest)
            .take(400)
            .any(|(atom, _)| is_direction(atom))
    };
    Some(match pending.ring {
        _ if is_aside => true,
        Some(Part::Ring(_) | Part::OpenRing(..)) if !pending.has_direction() => !has_words(),
        _ => {
            (pending.span.is_none() || pending.is_whole())
                && leads_on
                && !has_words()
                && before.last().is_none_or(|(_, at)| at.end < here.start)
        }
    })
}
