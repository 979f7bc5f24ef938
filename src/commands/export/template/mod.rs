//! The template that makes the messages of a chat.

mod nesting;

use std::{collections::HashSet, fmt, fs::File, io::Read, path::Path, sync::Arc};

use minijinja::{
    AutoEscape, Environment, ErrorKind, UndefinedBehavior, Value as Variable,
    syntax::SyntaxConfig,
    value::{Kwargs, Object},
};
use nesting::{MAX_TERMS, MAX_TERMS_IN_CHAIN};

use crate::{
    commands::{copies::Copies, other_grids::OtherGrids},
    error::{Error, Result},
    grid::{Grids, Notation, Shape, Style},
    pipeline::Out,
    solver::Status,
    symmetry::Symmetry,
    table::{Batch, Field, Kind, Place, Value},
    text::{decode, thousands},
    trace::{Logic, Options, Trace, trace},
    workers::Workers,
};

const MAX_TEMPLATE_BYTES: u64 = 1 << 20;

/// The work that one example may take. A unit pays for an instruction, or for 64 bytes of text.
const FUEL: u64 = 500_000;

/// So that a template can loop over a trace of any length.
const FUEL_PER_EVENT: u64 = 64;

/// A [Jinja](https://docs.rs/minijinja) template for the messages of the layouts `chat` and `verl`.
///
/// Its output is the user's message, and it may set `system` and `completion`. It sees `puzzle`, `solution`, `size`,
/// `box_rows`, `box_columns`, `digits`, `trace`, `events`, and the input's columns, alone or in `row`. The filter `render`
/// writes a grid in a [`Style`].
///
/// ```
/// use sudolane::commands::Template;
///
/// assert!(Template::new("Solve {{ puzzle | render('list') }}").is_ok());
/// assert!(Template::new("Solve {{ puzzle").is_err());
/// ```
#[derive(Clone, Debug, serde::Serialize)]
#[must_use]
pub struct Template {
    name: String,
    source: String,
    logic: Logic,
    #[serde(skip)]
    compiled: Environment<'static>,
    #[serde(skip)]
    variables: HashSet<String>,
}

impl PartialEq for Template {
    fn eq(&self, other: &Template) -> bool {
        (&self.name, &self.source, self.logic) == (&other.name, &other.source, other.logic)
    }
}

/// The rules and the grid, and a request for the answer between `<answer>` tags.
impl Default for Template {
    fn default() -> Template {
        Template::new(include_str!("../chat.jinja")).expect("it is sound")
    }
}

impl Template {
    /// # Errors
    /// If its syntax is wrong, or it has more than 2,000 terms, or more than 500 in an expression.
    pub fn new(source: impl Into<String>) -> Result<Template, Error> {
        Template::compile("template".to_owned(), source.into())
    }

    /// # Errors
    /// If the file cannot be read or is larger than 1 MiB, and as for [`Template::new`].
    pub fn read(path: impl AsRef<Path>) -> Result<Template, Error> {
        let path = path.as_ref();
        Template::compile(path.display().to_string(), read_text(path)?)
    }

    /// What is inferred between the guesses of `trace` and `events`.
    pub fn logic(self, logic: Logic) -> Template {
        Template { logic, ..self }
    }

    fn compile(name: String, source: String) -> Result<Template> {
        if let Some(line) = nesting::line_with_too_many_terms(&source) {
            let limits =
                format!("{MAX_TERMS_IN_CHAIN} terms, or the template more than {}", thousands(MAX_TERMS as u64));
            let cause = format!("an expression or a chain of elif has more than {limits}; simplify it");
            return Err(Error::usage(cause).at(format_args!("{name}:{line}")));
        }
        let filtered = nesting::with_stores_filtered(&source);
        let mut template =
            Template { name, source, logic: Logic::default(), compiled: environment(), variables: HashSet::new() };
        let added = template.compiled.add_template_owned(template.name.clone(), filtered);
        added.map_err(|error| template.blame(&error))?;
        template.variables =
            template.compiled.get_template(&template.name).expect("it was added").undeclared_variables(false);
        Ok(template)
    }

    fn blame(&self, error: &minijinja::Error) -> Error {
        let line = error.line().unwrap_or(1);
        let cause = match (error.kind(), error.detail()) {
            (ErrorKind::UndefinedError, _) => {
                let text = self.source.lines().nth(line.saturating_sub(1)).unwrap_or_default().trim();
                format!("something in {text:?} is undefined; the variables are {VARIABLES}")
            }
            (ErrorKind::OutOfFuel, _) => {
                "the template takes too many steps, or makes too much text, for one example".into()
            }
            (kind, Some(detail)) => format!("{kind}: {detail}"),
            (kind, None) => kind.to_string(),
        };
        Error::usage(cause).at(format_args!("{}:{line}", self.name))
    }
}

/// The messages of one example.
pub(super) struct Texts {
    pub system: Option<String>,
    pub user: String,
    pub completion: String,
}

/// A template, for grids in one notation.
pub(super) struct Renderer<'a> {
    template: &'a Template,
    environment: Environment<'static>,
    notation: Notation,
    other_grids: OtherGrids,
}

impl<'a> Renderer<'a> {
    pub fn new(template: &'a Template, notation: Notation) -> Renderer<'a> {
        let mut environment = template.compiled.clone();
        add_render_filter(&mut environment, notation);
        Renderer { template, environment, notation, other_grids: OtherGrids::new(notation) }
    }

    /// A row's columns. In a copy, the grids in those that the template can see are rearranged.
    fn columns_of(&mut self, batch: &Batch, row: usize, disguise: Option<&Symmetry>) -> Result<Variable> {
        let mut columns = Vec::new();
        for (column, name) in batch.schema.names.iter().map(|name| decode(name)).enumerate() {
            let is_seen = self.template.variables.contains(&*name) || self.template.variables.contains("row");
            let rearranged = match disguise.filter(|_| is_seen && batch.schema.holds_grids(column)) {
                Some(symmetry) => self.other_grids.in_copy(batch, row, column, symmetry)?,
                None => Value::Null,
            };
            let variable = match (rearranged, batch.fields.get(row, column)) {
                (Value::Json(json), _) => serde_json::from_str(&json).unwrap_or_default(),
                (Value::Text(text), _) => text.into(),
                (_, Field { kind: Kind::Missing, .. }) => Variable::UNDEFINED,
                (_, Field { kind: Kind::Json, raw }) => serde_json::from_slice(raw).unwrap_or_default(),
                (_, field) => decode(field.raw).into(),
            };
            columns.push((name, variable));
        }
        Ok(Variable::from_pairs(columns))
    }

    pub fn warn_if_constant(&self, out: &mut Out<'_>) {
        if self.template.variables.is_empty() {
            let detail = || "every prompt is the same; show the puzzle with {{ puzzle }}".to_owned();
            out.notice(Place { file: &self.template.name, line: 1 }, "warning", detail);
        }
    }

    pub fn render(&mut self, batch: &Batch, copies: &Copies, index: usize, workers: &Workers<'_>) -> Result<Texts> {
        let (puzzle, solution) = (&copies.puzzles[index], &copies.labels[index]);
        let notation = self.notation;
        let trace = self.trace(puzzle, workers)?;
        let events = trace.as_ref().map_or(0, |trace| trace.events().len() as u64);
        self.environment.set_fuel(Some(FUEL + FUEL_PER_EVENT * events));
        let example = Example {
            notation,
            puzzle: notation.to_text(puzzle),
            solution: notation.to_text(solution),
            row: self.columns_of(batch, copies.rows[index], copies.disguise(index))?,
            trace,
        };
        let compiled = self.environment.get_template(&self.template.name).expect("it was added");
        let rendered = compiled.render_captured(Variable::from_object(example));
        let rendered = rendered.map_err(|error| self.template.blame(&error))?;
        let state = rendered.state();
        let set = |name: &str| Some(state.lookup(name).filter(|_| state.exports().contains(&name))?.to_string());
        let usual = || format!("<answer>\n{}\n</answer>", Style::default().to_text(notation, solution, None));
        Ok(Texts {
            system: set("system"),
            user: rendered.output().to_owned(),
            completion: set("completion").unwrap_or_else(usual),
        })
    }

    /// The search, if the template asks for it.
    fn trace(&self, puzzle: &[u8], workers: &Workers<'_>) -> Result<Option<Trace>> {
        if !self.template.variables.contains("trace") && !self.template.variables.contains("events") {
            return Ok(None);
        }
        let puzzles = Grids { shape: self.notation.shape, cells: puzzle.to_vec() };
        let options = Options { logic: self.template.logic, ..Options::default() };
        Ok(trace(&puzzles, &options, workers)?.pop())
    }
}

fn read_text(path: &Path) -> Result<String> {
    let mut bytes = Vec::new();
    let read = File::open(path).and_then(|file| file.take(MAX_TEMPLATE_BYTES + 1).read_to_end(&mut bytes));
    if read.map_err(|error| Error::io(path.display(), error))? as u64 > MAX_TEMPLATE_BYTES {
        return Err(Error::input(path.display(), "a template may be 1 MiB at most"));
    }
    match encoding_rs::UTF_8.decode(&bytes) {
        (text, _, false) => Ok(text.replace("\r\n", "\n")),
        _ => Err(Error::input(path.display(), "the template is not UTF-8; save it as that")),
    }
}

/// Blocks leave no white space behind, as in Hugging Face's chat templates.
fn syntax() -> SyntaxConfig {
    SyntaxConfig::builder().trim_blocks(true).lstrip_blocks(true).build().expect("the delimiters are the usual ones")
}

fn environment() -> Environment<'static> {
    let mut environment = Environment::new();
    environment.set_syntax(syntax());
    environment.set_undefined_behavior(UndefinedBehavior::SemiStrict);
    environment.set_auto_escape_callback(|_| AutoEscape::None);
    environment.add_filter(nesting::STORED, nesting::stored);
    environment
}

fn add_render_filter(environment: &mut Environment<'_>, notation: Notation) {
    environment.add_filter("render", move |grid: &str, style: Option<&str>, named: Kwargs| {
        let (style, blank) = (style.or(named.get("style")?), named.get::<Option<&str>>("blank")?);
        named.assert_all_used()?;
        let style = style.map_or(Ok(Style::default()), str::parse).map_err(invalid)?;
        let cells = &mut [0; Shape::MAX_CELLS][..notation.shape.cells()];
        notation.read(grid.as_bytes(), cells).map_err(|error| invalid(format!("render needs a grid: {error}")))?;
        Ok(style.to_text(notation, cells, blank))
    });
}

fn invalid(cause: impl ToString) -> minijinja::Error {
    minijinja::Error::new(ErrorKind::InvalidOperation, cause.to_string())
}

const VARIABLES: &str =
    "puzzle, solution, size, box_rows, box_columns, digits, trace, events, row and the input's columns";

/// What a template sees.
struct Example {
    notation: Notation,
    puzzle: String,
    solution: String,
    row: Variable,
    trace: Option<Trace>,
}

impl Example {
    /// A trace that is cut would teach a model to stop short, so it is an error.
    fn traced(&self, show: impl Fn(&Trace) -> Variable) -> Option<Variable> {
        let trace = self.trace.as_ref()?;
        let too_long =
            || invalid(format!("the trace has over {} events", thousands(Options::default().max_steps))).into();
        Some(if trace.status() == Status::Undecided { too_long() } else { show(trace) })
    }
}

impl Object for Example {
    fn get_value(self: &Arc<Self>, name: &Variable) -> Option<Variable> {
        let Notation { shape, symbols, .. } = self.notation;
        Some(match name.as_str()? {
            "puzzle" => self.puzzle.as_str().into(),
            "solution" => self.solution.as_str().into(),
            "size" => shape.side().into(),
            "box_rows" => shape.box_rows().into(),
            "box_columns" => shape.box_columns().into(),
            "digits" => (1..=shape.side() as u8).map(|digit| char::from(symbols.symbol(digit))).collect(),
            "trace" => self.traced(|trace| trace.to_text(symbols).into())?,
            "events" => self.traced(|trace| serde_json::from_str(&trace.to_json()).unwrap_or_default())?,
            "row" => self.row.clone(),
            _ => self.row.get_item(name).ok().filter(|column| !column.is_undefined())?,
        })
    }
}

impl fmt::Debug for Example {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Example").field("puzzle", &self.puzzle).field("row", &self.row).finish_non_exhaustive()
    }
}
