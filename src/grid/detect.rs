//! Finding the size and the symbols of grids from their text.

use std::cmp::Reverse;

use super::{
    Blank, Notation, ParseError, Shape, Symbols, cell_value,
    text::{runs, without_rules},
};

/// What the user has said about some grids. The rest is found from their text.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Stated {
    pub(crate) shape: Option<Shape>,
    pub(crate) symbols: Option<Symbols>,
    pub(crate) blank: Option<Blank>,
}

/// The notation that some texts seem to have.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Guess {
    pub(crate) notation: Notation,
    /// Whether there are clues, and half the grids have no digit twice in a row, as text that is cut up wrongly would.
    pub(crate) is_plausible: bool,
    /// Other symbols that fit as well, and mean something else.
    pub(super) rival: Option<Symbols>,
}

impl Guess {
    /// # Errors
    /// If the symbols are ambiguous.
    pub(crate) fn certain(self) -> Result<Notation, ParseError> {
        self.rival.map_or(Ok(self.notation), |rival| Err(ParseError::Ambiguous(self.notation.symbols, rival)))
    }
}

impl Stated {
    /// The notation to use when the text says nothing.
    pub(crate) fn or_classic(self) -> Notation {
        Notation {
            symbols: self.symbols.unwrap_or_default(),
            blank: self.blank,
            ..Notation::new(self.shape.unwrap_or_default())
        }
    }

    /// Whether the grids are so large that a 0 in them may be a digit, or may not.
    pub(crate) fn leaves_symbols_open(self) -> bool {
        self.symbols.is_none() && self.shape.is_some_and(|shape| shape.side() > 9)
    }

    /// The shape of the grid that this text is, if it is one in any symbols.
    fn shape_of(self, text: &[u8]) -> Option<Shape> {
        let reads = |shape: Shape| {
            let cells = &mut [0; Shape::MAX_CELLS][..shape.cells()];
            self.notations(shape).any(|notation| notation.read(text, cells).is_ok())
        };
        // A plain line needs no counting, and 9x9 no second thought.
        let likeliest = self.shape.or_else(|| with_cells(text.len())).unwrap_or_default();
        if reads(likeliest) {
            return Some(likeliest);
        }
        let counts = self.shape.is_none().then(|| self.cell_counts(text))?;
        counts.into_iter().filter_map(with_cells).find(|&shape| reads(shape))
    }

    /// The notation of most of these texts, with 9x9 winning a tie. `None` if none of them is a grid.
    pub(crate) fn guess(self, texts: &[&[u8]]) -> Option<Guess> {
        let shapes: Vec<Shape> = texts.iter().filter_map(|text| self.shape_of(text)).collect();
        let votes = |shape: &Shape| (shapes.iter().filter(|other| *other == shape).count(), *shape == Shape::CLASSIC);
        let shape = Shape::all().filter(|shape| shapes.contains(shape)).max_by_key(votes)?;
        let mut decodings: Vec<Decoding> =
            self.notations(shape).map(|notation| Decoding::of(texts, notation)).collect();
        decodings.sort_by_key(|decoding| Reverse(decoding.fit));
        let (best, others) = decodings.split_first()?;
        let rival = others.first().filter(|next| next.fit == best.fit && next.cells != best.cells);
        let is_plausible = 2 * best.fit.0 >= best.fit.1 && best.cells.iter().any(|&digit| digit != 0);
        Some(Guess { notation: best.notation, is_plausible, rival: rival.map(|rival| rival.notation.symbols) })
    }

    /// # Errors
    /// If one of these texts is a grid that is too large, and no size is stated.
    pub(crate) fn refuse_oversize(self, texts: &[&[u8]]) -> Result<(), ParseError> {
        let side = texts.iter().filter(|_| self.shape.is_none()).find_map(|text| self.oversize(text));
        side.map_or(Ok(()), |side| Err(ParseError::OtherSize(side)))
    }

    /// The [guess](Stated::guess), unless its symbols are ambiguous or the only grids are too large.
    pub(super) fn detect(self, texts: &[&[u8]]) -> Result<Option<Notation>, ParseError> {
        match self.guess(texts) {
            Some(guess) => guess.certain().map(Some),
            None => self.refuse_oversize(texts).map(|()| None),
        }
    }

    /// Up to 9x9, 0 is a digit only if the user says so.
    pub(super) fn notations(self, shape: Shape) -> impl Iterator<Item = Notation> {
        let is_possible = move |&symbols: &Symbols| {
            self.symbols.map_or(symbols != Symbols::Hex || shape.side() > 9, |stated| stated == symbols)
        };
        Symbols::ALL.into_iter().filter(is_possible).map(move |symbols| Notation {
            shape,
            symbols,
            ..self.or_classic()
        })
    }

    /// The numbers of cells that a text may have: its items or its characters, with or without what may be rules.
    fn cell_counts(self, text: &[u8]) -> [usize; 4] {
        let text = crate::text::decode(text);
        let text = self.or_classic().with_usual_blanks(text.strip_prefix("=\"").unwrap_or(&text));
        let count = |text: &str| runs(text).fold([0, 0], |[items, length], run| [items + 1, length + run.len()]);
        let ([a, b], [c, d]) = (count(&text), count(&without_rules(&text)));
        [a, b, c, d]
    }

    /// The side of the grid that this text is, if that is above 16. Unlike prose, a puzzle has blanks or numerals.
    fn oversize(self, text: &[u8]) -> Option<usize> {
        let drawn = without_rules(&crate::text::decode(text));
        let is_cell = |byte: u8| byte.is_ascii_alphanumeric() || cell_value(byte).is_some();
        // A mark that stands alone may be anybody's blank.
        let is_grid = runs(&drawn).all(|run| run.len() == 1 || run.bytes().all(is_cell));
        let marks = runs(&drawn)
            .flat_map(str::bytes)
            .filter(|&byte| !byte.is_ascii_alphabetic() || cell_value(byte).is_some())
            .count();
        let has_classic = runs(&drawn).any(|run| run.len() == Shape::CLASSIC.cells());
        let is_large_square = |&cells: &usize| cells > Shape::MAX_CELLS && cells.isqrt().pow(2) == cells;
        let cells = self.cell_counts(text).into_iter().find(is_large_square)?;
        (is_grid && !has_classic && cells != 729 && marks > cells / 5).then(|| cells.isqrt())
    }
}

fn with_cells(cells: usize) -> Option<Shape> {
    Shape::with_side(cells.isqrt()).filter(|shape| shape.cells() == cells)
}

/// What some texts come to in one notation.
struct Decoding {
    notation: Notation,
    /// The numbers of grids that have one mark for their blanks and no digit twice in a row, and of all grids.
    fit: (usize, usize),
    cells: Vec<u8>,
}

impl Decoding {
    fn of(texts: &[&[u8]], notation: Notation) -> Decoding {
        let (mut decoding, side) = (Decoding { notation, fit: (0, 0), cells: Vec::new() }, notation.shape.side());
        let cells = &mut [0; Shape::MAX_CELLS][..notation.shape.cells()];
        for text in texts {
            if notation.read(text, cells).is_ok() {
                // Rows alone, since the boxes may lie either way.
                let repeats = |row: &[u8]| (1..side).any(|last| row[last] != 0 && row[..last].contains(&row[last]));
                decoding.fit.0 += usize::from(!cells.chunks(side).any(repeats) && !mixes_blanks(text, cells, notation));
                decoding.fit.1 += 1;
                decoding.cells.extend_from_slice(cells);
            }
        }
        decoding
    }
}

/// Whether some of a grid's blanks are written as 0, and some are not.
fn mixes_blanks(text: &[u8], cells: &[u8], notation: Notation) -> bool {
    let text = without_rules(&crate::text::decode(text));
    let zeros = if runs(&text).count() == cells.len() {
        runs(&text).filter(|run| run.parse() == Ok(0.0)).count()
    } else {
        text.matches('0').count()
    };
    notation.symbols != Symbols::Hex && (1..cells.len() - super::clue_count(cells)).contains(&zeros)
}

/// Another shape of the same size in which hardly any of these grids clash, if a third or more do in their own. Sparse
/// puzzles often fit the wrong boxes by chance.
pub(crate) fn better_shape<'a>(shape: Shape, grids: impl Iterator<Item = &'a [u8]> + Clone) -> Option<Shape> {
    let clashes = |shape: Shape| grids.clone().filter(|cells| shape.clash(cells).is_some()).count();
    let others = Shape::all().filter(|other| other.side() == shape.side() && *other != shape);
    let (fewest, other) = others.map(|other| (clashes(other), other)).min()?;
    (3 * clashes(shape) >= grids.clone().count() && 4 * fewest < clashes(shape)).then_some(other)
}
