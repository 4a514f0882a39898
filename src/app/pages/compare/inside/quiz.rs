//! Quiz me: the score, and what is said of each guess.

use super::recording::Recording;
use crate::app::model::Tone;
use crate::explain::steps::Stop;

#[derive(Default)]
pub(super) struct Quiz {
    answered: u32,
    right_at_once: u32,
    /// The step of the choice that was last guessed at, and why that guess was wrong, if it was.
    latest: Option<(usize, Option<String>)>,
}

impl Quiz {
    /// Takes a guess at the next node, and says whether it is right.
    pub(super) fn guess(&mut self, recording: &Recording, node: usize) -> bool {
        let Some(choice) = recording.story.next_choice() else {
            return false;
        };
        let why_not = recording.story.why_not(node);
        let is_right = why_not.is_none();
        if self.latest.as_ref().is_none_or(|(step, _)| *step != choice) {
            self.answered += 1;
            self.right_at_once += u32::from(is_right);
        }
        self.latest = Some((choice, why_not));
        is_right
    }

    pub(super) fn score(&self) -> String {
        format!(
            "{} of {} right at the first try",
            self.right_at_once, self.answered
        )
    }

    /// The question, or the answer to the latest guess.
    pub(super) fn prompt(&self, recording: &Recording) -> (Tone, String) {
        let Stop { step, .. } = recording.stop;
        let next = recording.story.next_choice();
        let question = match next {
            Some(_) => "Which node will be taken next? Click it, in the tree or in the frontier.",
            None => "That was the last choice.",
        };
        match &self.latest {
            Some((choice, Some(why))) if Some(*choice) == next => {
                (Tone::Bad, format!("{why} Try again."))
            }
            Some((choice, None)) if Some(*choice) == step => {
                (Tone::Good, format!("Right. {question}"))
            }
            _ => (Tone::Warning, question.to_owned()),
        }
    }
}
