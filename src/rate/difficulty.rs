//! What the steps of a puzzle add up to.

use super::{
    Rating, Technique,
    finding::{Effect, Finding},
};

/// The hardest step of a puzzle, and the ratings of its opening.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub(crate) struct Hardest {
    pub(super) rating: Rating,
    pub(super) technique: Option<Technique>,
    /// What `rating` was when the first digit had been placed.
    pearl: Option<Rating>,
    /// What it was after the first step.
    diamond: Option<Rating>,
}

impl Hardest {
    pub(super) fn add(&mut self, step: &Finding) {
        if step.rating > self.rating {
            (self.rating, self.technique) = (step.rating, Some(step.technique));
        }
        self.diamond.get_or_insert(self.rating);
        if matches!(step.effect, Effect::Place(_)) {
            self.pearl.get_or_insert(self.rating);
        }
    }

    /// The result if the scale has no further step.
    pub(super) fn unsolved(self) -> Hardest {
        Hardest { rating: Rating::UNSOLVED, technique: None, ..self }
    }

    pub(crate) fn rating(self) -> Rating {
        self.rating
    }

    pub(crate) fn technique(self) -> Option<Technique> {
        self.technique
    }

    pub(crate) fn pearl(self) -> Rating {
        self.pearl.unwrap_or(self.rating)
    }

    pub(crate) fn diamond(self) -> Rating {
        self.diamond.unwrap_or(self.rating)
    }
}

/// How hard a puzzle is: for a person, and for a plain search.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Difficulty {
    pub(super) hardest: Hardest,
    pub(super) effort: u64,
}

impl Difficulty {
    /// The rating of the hardest step: ER.
    pub fn rating(self) -> Rating {
        self.hardest.rating
    }

    /// The technique of the first step with that rating. A full grid has none, and nor has a puzzle that the steps do
    /// not finish.
    pub fn technique(self) -> Option<Technique> {
        self.hardest.technique
    }

    /// The rating of the hardest step up to the first that places a digit: the *pearl* rating, EP.
    pub fn pearl(self) -> Rating {
        self.hardest.pearl()
    }

    /// The rating of the first step: the *diamond* rating, ED.
    pub fn diamond(self) -> Rating {
        self.hardest.diamond()
    }

    /// The guesses that a plain search makes to solve the puzzle and prove it unique, as a rounded mean over eight
    /// symmetries. It is the same in every release.
    pub fn effort(self) -> u64 {
        self.effort
    }
}
