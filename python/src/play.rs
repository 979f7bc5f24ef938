//! Games, and reviews of the moves in replies.

use std::borrow::Cow;

use pyo3::{
    exceptions::PyValueError,
    prelude::*,
    types::{PyList, PyString},
};
use sudolane::{
    AnyGrid, Grain, Style,
    play::{self, Move, Options, Review, Verdict},
    rate::Technique,
};

use crate::{error::exception, notation::KnownNotation, options::Keywords, puzzles::Batch, workers::watched};

/// The fields of the Python half's `Move`.
#[derive(IntoPyObject)]
pub struct Played {
    row: Option<u8>,
    column: Option<u8>,
    digit: Option<u8>,
    verdict: &'static str,
    technique: Option<&'static str>,
    is_backtrack: bool,
}

impl From<Move> for Played {
    fn from(played: Move) -> Played {
        let known = |number: u8| (number > 0).then_some(number);
        Played {
            row: known(played.row),
            column: known(played.column),
            digit: known(played.digit),
            verdict: played.verdict.name(),
            technique: played.technique.map(Technique::name),
            is_backtrack: played.is_backtrack,
        }
    }
}

fn options_in(keywords: &Keywords, notation: KnownNotation) -> PyResult<Options> {
    let mut options: Options = keywords.parse()?;
    options.symbols = notation.symbols.unwrap_or_default();
    Ok(options)
}

#[pyclass(module = "sudolane._native")]
pub struct Game(play::Game);

#[pymethods]
impl Game {
    #[new]
    fn new(py: Python<'_>, digits: &[u8], notation: KnownNotation, options: Keywords) -> PyResult<Game> {
        let puzzle = AnyGrid::from_digits(notation.shape(), digits).map_err(value_error)?;
        let options = options_in(&options, notation)?;
        watched(py, 1, |workers, _| play::Game::new(&puzzle, &options, workers)).map(Game)
    }

    #[staticmethod]
    fn from_json(json: &str) -> PyResult<Game> {
        serde_json::from_str(json).map(Game).map_err(value_error)
    }

    fn to_json(&self) -> PyResult<String> {
        serde_json::to_string(&self.0).map_err(value_error)
    }

    fn copy(&self) -> Game {
        Game(self.0.clone())
    }

    fn play(&mut self, reply: &Bound<'_, PyString>) -> PyResult<Played> {
        let text = reply.to_string_lossy();
        watched(reply.py(), 1, |workers, _| self.0.play(&*text, workers)).map(Played::from)
    }

    fn place(&mut self, py: Python<'_>, row: usize, column: usize, digit: usize) -> PyResult<Played> {
        watched(py, 1, |workers, _| self.0.place(row, column, digit, workers)).map(Played::from)
    }

    fn take_back(&mut self, row: usize, column: usize, digit: usize) -> Played {
        self.0.take_back(row, column, digit).into()
    }

    fn undo(&mut self) -> Option<Played> {
        self.0.undo().map(Played::from)
    }

    fn hint(&self) -> Option<Played> {
        self.0.hint().map(Played::from)
    }

    fn board(&self) -> &[u8] {
        self.0.board().digits()
    }

    /// The digits of each cell, as bytes.
    fn candidates(&self) -> Vec<Vec<u8>> {
        self.0.candidates()
    }

    fn render(&self, style: &str, blank: Option<&str>) -> PyResult<String> {
        Ok(self.0.render(style.parse::<Style>().map_err(value_error)?, blank))
    }

    fn is_done(&self) -> bool {
        self.0.is_done()
    }
}

fn value_error(cause: impl ToString) -> PyErr {
    PyValueError::new_err(cause.to_string())
}

/// The lists of the Python half's `Reviewed`. Each has `None` for a puzzle with no solution.
#[derive(IntoPyObject, Default)]
pub struct Reviewed<'py> {
    verdicts: Vec<Option<Bound<'py, PyList>>>,
    techniques: Vec<Option<Bound<'py, PyList>>>,
    first_error: Vec<Option<usize>>,
    placed: Vec<Option<usize>>,
    done: Vec<Option<bool>>,
}

#[pyfunction]
pub fn review<'py>(
    py: Python<'py>,
    puzzles: Batch<'_>,
    replies: Vec<Bound<'_, PyString>>,
    keywords: Keywords,
) -> PyResult<Reviewed<'py>> {
    if replies.len() != puzzles.len() {
        return Err(value_error(format!("there are {} replies for {} puzzles", replies.len(), puzzles.len())));
    }
    let texts: Vec<Cow<'_, str>> = replies.iter().map(|reply| reply.to_string_lossy()).collect();
    let texts: Vec<&str> = texts.iter().map(AsRef::as_ref).collect();
    let options = options_in(&keywords, puzzles.notation)?;
    let chunks = puzzles.chunks(keywords.threads(), Grain { least: 32, most: 512 });
    let mut parts = vec![Vec::new(); texts.len().div_ceil(chunks.rows)];
    chunks.for_each(parts.iter_mut().zip(texts.chunks(chunks.rows)), |puzzles, (reviews, texts), workers| {
        *reviews = play::review(puzzles, texts, &options, workers).map_err(exception)?;
        Ok(())
    })?;

    // Each word is made once, since there may be millions of moves.
    let verdicts: Vec<_> = Verdict::ALL.iter().map(|verdict| PyString::intern(py, verdict.name())).collect();
    let techniques: Vec<_> = Technique::ALL.iter().map(|technique| PyString::intern(py, technique.name())).collect();
    let verdicts_of = |review: &Review| PyList::new(py, review.moves.iter().map(|it| &verdicts[it.verdict as usize]));
    let technique_of = |played: &Move| played.technique.map(|technique| &techniques[technique as usize]);
    let techniques_of = |review: &Review| PyList::new(py, review.moves.iter().map(technique_of));
    let mut reviewed = Reviewed::default();
    for review in parts.iter().flatten().map(Option::as_ref) {
        reviewed.verdicts.push(review.map(verdicts_of).transpose()?);
        reviewed.techniques.push(review.map(techniques_of).transpose()?);
        reviewed.first_error.push(review.and_then(Review::first_error));
        reviewed.placed.push(review.map(|review| review.placed));
        reviewed.done.push(review.map(|review| review.is_done));
    }
    Ok(reviewed)
}
