//! One puzzle, played a move at a time.

use serde::{Deserialize, Serialize};

use super::{Move, Options, Verdict, board::Board};
use crate::{
    error::{Error, Result},
    grid::{AnyGrid, Grids, Notation, Shape, Style, set_bits},
    reply::{
        moves::{Action, Moves, Placement},
        spoken::Spoken,
        trail::Trail,
    },
    solver::{Limits, Outcomes, Status},
    workers::Workers,
};

/// A puzzle in play. Only a right move changes the board, unless [wrong ones are kept](Options::keep_wrong).
///
/// The puzzle is solved once. Only if it has several solutions may a move need the solver again, which is why moves
/// take [`Workers`], and fail if those are stopped.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(into = "Record", try_from = "Record")]
pub struct Game {
    options: Options,
    puzzle: AnyGrid,
    board: Board,
    /// One that agrees with every right move on the board.
    solution: AnyGrid,
    is_unique: bool,
    /// A backtrack may name a move that was not kept, so all are here.
    trail: Trail<Verdict>,
    wrong_on_board: usize,
}

impl Game {
    /// # Errors
    /// [`Usage`](crate::ErrorKind::Usage) if the puzzle has no solution.
    pub fn new<'w>(puzzle: &AnyGrid, options: &Options, workers: impl Into<Workers<'w>>) -> Result<Game, Error> {
        let outcomes = solve(*puzzle, Limits::default(), &workers.into())?;
        Game::solved(puzzle.digits(), &outcomes, 0, options).ok_or_else(|| {
            let clash = notation(puzzle.shape(), options).describe_clash(puzzle.digits());
            Error::usage(format_args!(
                "the puzzle has no solution{}",
                clash.map_or(String::new(), |why| format!(": {why}"))
            ))
        })
    }

    /// The game of a puzzle that has this row of the outcomes, if it has a solution.
    pub(super) fn solved(puzzle: &[u8], outcomes: &Outcomes, row: usize, options: &Options) -> Option<Game> {
        let shape = outcomes.solutions().shape();
        Some(Game {
            options: *options,
            solution: AnyGrid::copy_of(shape, outcomes.solution(row)?),
            puzzle: AnyGrid::copy_of(shape, puzzle),
            board: Board::new(shape, puzzle),
            is_unique: outcomes.statuses()[row] == Status::Unique,
            trail: Trail::new(shape),
            wrong_on_board: 0,
        })
    }

    /// Plays the last move of a reply. Its thoughts are left out, and if it has answer tags, so is all but the last.
    ///
    /// # Errors
    /// Only if the workers are stopped.
    pub fn play<'w>(&mut self, reply: impl AsRef<[u8]>, workers: impl Into<Workers<'w>>) -> Result<Move, Error> {
        let mut spoken = Spoken::default();
        spoken.read(reply.as_ref());
        let text = spoken.tagged().next_back().unwrap_or(spoken.text());
        let last = Moves::new(text, self.notation()).actions().last();
        self.act(last.unwrap_or(Action::Unreadable), &workers.into())
    }

    /// Plays a digit in a row and a column. All three count from 1.
    ///
    /// # Errors
    /// Only if the workers are stopped.
    pub fn place<'w>(
        &mut self,
        row: usize,
        column: usize,
        digit: usize,
        workers: impl Into<Workers<'w>>,
    ) -> Result<Move, Error> {
        let placement = Placement::new(self.puzzle.shape().side(), row, column, digit);
        self.act(placement.map_or(Action::Unreadable, Action::Place), &workers.into())
    }

    /// Takes back a move and all since, as a backtrack in a reply does. It is unreadable if there was no such move.
    pub fn take_back(&mut self, row: usize, column: usize, digit: usize) -> Move {
        let placement = Placement::new(self.puzzle.shape().side(), row, column, digit);
        placement.map_or(Move::UNREADABLE, |placement| self.backtrack(placement))
    }

    /// Takes back the last move that is on the board, and returns it.
    pub fn undo(&mut self) -> Option<Move> {
        let position = self.trail.steps().iter().rposition(|&(_, verdict)| self.keeps(verdict))?;
        let (placement, verdict) = self.trail.steps()[position];
        self.rewind(position);
        Some(self.describe(placement, verdict))
    }

    /// A right move, which is not played: the first single, or else one in the first blank with the fewest candidates.
    /// There is none once the game is done, or while a wrong move is on the board.
    pub fn hint(&self) -> Option<Move> {
        let cells = self.solution.digits().iter().zip(0..=u8::MAX).map(|(&digit, cell)| Placement { cell, digit });
        let blanks = cells.filter(|placement| self.wrong_on_board == 0 && self.board.is_blank(placement.cell));
        let difficulty = |&placement: &Placement| match self.board.single(placement) {
            Some(_) => 0,
            None => self.board.candidates(placement.cell).count_ones(),
        };
        Some(self.describe(blanks.min_by_key(difficulty)?, Verdict::Right))
    }

    /// The grid that the game began with.
    pub fn puzzle(&self) -> &AnyGrid {
        &self.puzzle
    }

    /// The puzzle, and the moves that were kept.
    pub fn board(&self) -> &AnyGrid {
        self.board.grid()
    }

    /// For each cell in reading order, the digits that its row, column and box lack. A filled cell has none.
    pub fn candidates(&self) -> Vec<Vec<u8>> {
        let of = |cell: u8| if self.board.is_blank(cell) { self.board.candidates(cell) } else { 0 };
        let digits = |cell: usize| set_bits(of(cell as u8)).map(|bit| bit as u8 + 1).collect();
        (0..self.puzzle.shape().cells()).map(digits).collect()
    }

    /// The board as text, perhaps with another text for a blank.
    pub fn render(&self, style: Style, blank: Option<&str>) -> String {
        style.to_text(self.notation(), self.board().digits(), blank)
    }

    /// Whether the board is solved.
    pub fn is_done(&self) -> bool {
        !self.board().digits().contains(&0)
    }

    pub(super) fn notation(&self) -> Notation {
        notation(self.puzzle.shape(), &self.options)
    }

    pub(super) fn right_on_board(&self) -> usize {
        self.board().clue_count() - self.puzzle.clue_count() - self.wrong_on_board
    }

    pub(super) fn act(&mut self, action: Action, workers: &Workers<'_>) -> Result<Move> {
        match action {
            Action::Place(placement) => {
                let verdict = self.judge(placement, workers)?;
                let played = self.describe(placement, verdict);
                self.trail.push(placement, verdict);
                if self.keeps(verdict) {
                    self.board.toggle(placement);
                    self.wrong_on_board += usize::from(verdict == Verdict::Wrong);
                }
                Ok(played)
            }
            Action::TakeBack(placement) => Ok(self.backtrack(placement)),
            Action::Unreadable => Ok(Move::UNREADABLE),
        }
    }

    fn backtrack(&mut self, placement: Placement) -> Move {
        let Some(position) = self.trail.position(placement) else { return Move::UNREADABLE };
        self.rewind(position);
        Move { technique: None, is_backtrack: true, ..self.describe(placement, Verdict::Right) }
    }

    fn judge(&mut self, placement: Placement, workers: &Workers<'_>) -> Result<Verdict> {
        Ok(if !self.board.is_blank(placement.cell) {
            Verdict::Filled
        } else if !self.board.allows(placement) {
            Verdict::Clash
        } else if self.wrong_on_board == 0 && self.find_solution_with(placement, workers)? {
            Verdict::Right
        } else {
            Verdict::Wrong
        })
    }

    /// Makes `solution` one that agrees with this placement too, if there is any.
    fn find_solution_with(&mut self, Placement { cell, digit }: Placement, workers: &Workers<'_>) -> Result<bool> {
        let cell = usize::from(cell);
        if self.solution.digits()[cell] != digit && !self.is_unique {
            workers.check()?;
            let mut grid = *self.board();
            grid.digits_mut()[cell] = digit;
            if let Some(solution) = solve(grid, Limits::default().first(true), workers)?.solution(0) {
                self.solution.digits_mut().copy_from_slice(solution);
            }
        }
        Ok(self.solution.digits()[cell] == digit)
    }

    fn keeps(&self, verdict: Verdict) -> bool {
        verdict == Verdict::Right || verdict == Verdict::Wrong && self.options.keep_wrong
    }

    fn rewind(&mut self, position: usize) {
        for &(placement, verdict) in &self.trail.steps()[position..] {
            if self.keeps(verdict) {
                self.board.toggle(placement);
                self.wrong_on_board -= usize::from(verdict == Verdict::Wrong);
            }
        }
        self.trail.truncate(position);
    }

    /// The placement must not be on the board yet.
    fn describe(&self, placement @ Placement { cell, digit }: Placement, verdict: Verdict) -> Move {
        let side = self.puzzle.shape().side() as u8;
        let technique = if verdict == Verdict::Right { self.board.single(placement) } else { None };
        Move { row: cell / side + 1, column: cell % side + 1, digit, verdict, technique, is_backtrack: false }
    }
}

fn notation(shape: Shape, options: &Options) -> Notation {
    Notation { symbols: options.symbols, ..Notation::new(shape) }
}

fn solve(grid: AnyGrid, limits: Limits, workers: &Workers<'_>) -> Result<Outcomes> {
    let mut outcomes = Outcomes::default();
    workers.lanes().solve_all(&Grids::from(grid), limits, &mut outcomes, || workers.has_stopped())?;
    Ok(outcomes)
}

/// A game as it is stored. It is played again when it is read, so no stored game can break the rules.
#[derive(Serialize, Deserialize)]
struct Record {
    box_rows: usize,
    box_columns: usize,
    puzzle: Vec<u8>,
    options: Options,
    /// Rows, columns and digits.
    moves: Vec<[usize; 3]>,
}

impl From<Game> for Record {
    fn from(game: Game) -> Record {
        let (shape, side) = (game.puzzle.shape(), game.puzzle.shape().side());
        let numbers = |&(Placement { cell, digit }, _): &(Placement, Verdict)| {
            [usize::from(cell) / side + 1, usize::from(cell) % side + 1, digit.into()]
        };
        Record {
            box_rows: shape.box_rows(),
            box_columns: shape.box_columns(),
            puzzle: game.puzzle.digits().to_vec(),
            options: game.options,
            moves: game.trail.steps().iter().map(numbers).collect(),
        }
    }
}

impl TryFrom<Record> for Game {
    type Error = Error;

    fn try_from(record: Record) -> Result<Game> {
        let shape =
            Shape::new(record.box_rows, record.box_columns).ok_or_else(|| Error::usage("no grid has such boxes"))?;
        let puzzle = AnyGrid::from_digits(shape, &record.puzzle).map_err(Error::usage)?;
        let mut game = Game::new(&puzzle, &record.options, Workers::default())?;
        for [row, column, digit] in record.moves {
            game.place(row, column, digit, Workers::default())?;
        }
        Ok(game)
    }
}
