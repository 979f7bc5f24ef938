//! Examples as the messages of a chat, from a template.

use std::{
    fmt,
    fs::File,
    io::Read,
    path::Path,
    sync::{Arc, OnceLock},
};

use minijinja::{
    AutoEscape, Environment, ErrorKind, UndefinedBehavior, Value as Variable,
    syntax::SyntaxConfig,
    value::{Kwargs, Object},
};
use serde_json::json;

use super::sink::{COMPLETION, PROMPT, PUZZLE, SOLUTION};
use crate::{
    Grids, Shape, Status, Style,
    commands::copies::Copies,
    error::{Error, Result},
    grid::Notation,
    pipeline::Out,
    table::{Batch, Field, Kind, Place, Value},
    text::{decode, thousands},
    trace::{Logic, Options, Trace, trace},
    workers::Workers,
};

const MAX_TEMPLATE_BYTES: u64 = 1 << 20;

/// Messages are written once they are this long between them.
const FRAME_BYTES: usize = 1 << 18;

/// A [Jinja](https://docs.rs/minijinja) template for the messages of [`Layout::Chat`](super::Layout::Chat).
///
/// Its output is the user's message, and it may set `system` and `completion`. It sees `puzzle`, `solution`, `size`,
/// `box_rows`, `box_columns`, `digits`, `trace`, `events`, and the input's columns, alone or in `row`. The filter `render`
/// writes a grid in a [`Style`].
///
/// ```
/// use sudolane::commands::{Export, Layout, Template};
///
/// let export = Export::new(Layout::Chat).template(Template::new("Solve {{ puzzle | render('list') }}")?);
/// assert!(Template::new("Solve {{ puzzle").is_err());
/// # Ok::<(), sudolane::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq, serde::Serialize)]
#[must_use]
pub struct Template {
    name: String,
    source: String,
    logic: Logic,
}

/// The rules and the grid, and a request for the answer between `<answer>` tags.
impl Default for Template {
    fn default() -> Template {
        Template { name: "template".to_owned(), source: include_str!("chat.jinja").to_owned(), logic: Logic::default() }
    }
}

impl Template {
    /// # Errors
    /// If its syntax is wrong.
    pub fn new(source: impl Into<String>) -> Result<Template, Error> {
        Template { source: source.into(), ..Template::default() }.checked()
    }

    /// # Errors
    /// If the file cannot be read or is larger than 1 MiB, or if its syntax is wrong.
    pub fn read(path: impl AsRef<Path>) -> Result<Template, Error> {
        let path = path.as_ref();
        Template { name: path.display().to_string(), source: read_text(path)?, ..Template::default() }.checked()
    }

    /// What is inferred between the guesses of `trace` and `events`.
    pub fn logic(self, logic: Logic) -> Template {
        Template { logic, ..self }
    }

    fn checked(self) -> Result<Template> {
        environment(Notation::CLASSIC).template_from_str(&self.source).map_err(|error| self.blame(&error))?;
        Ok(self)
    }

    pub(super) fn write(&self, batch: &Batch, copies: &Copies<'_>, sink: usize, out: &mut Out<'_>) -> Result<()> {
        let (notation, environment) = (batch.schema.notation, environment(batch.schema.notation));
        let template = environment.template_from_str(&self.source).map_err(|error| self.blame(&error))?;
        if batch.is_first && sink == 0 && template.undeclared_variables(false).is_empty() {
            let detail = || "every prompt is the same; show the puzzle with {{ puzzle }}".to_owned();
            out.notice(Place { file: &self.name, line: 1 }, "warning", detail);
        }
        let (mut messages, mut bytes, cancelled) = (Vec::new(), 0, Arc::new(out.stop_signal()));
        for (index, &row) in copies.rows.iter().enumerate() {
            let solution = &copies.labels[index];
            let example = Example {
                notation,
                puzzle: Grids { shape: notation.shape, cells: copies.puzzles[index].to_vec() },
                solution: notation.to_text(solution),
                row: columns_of(batch, row),
                logic: self.logic,
                cancelled: cancelled.clone(),
                trace: OnceLock::new(),
            };
            let rendered = template.render_captured(Variable::from_object(example));
            let rendered = rendered.map_err(|error| self.blame(&error).at(batch.place(row)))?;
            let set = |name: &str| rendered.state().exports().contains(&name).then(|| rendered.state().lookup(name));
            let message =
                |role: &str, content: &str| format!(r#"{{"role":"{role}","content":{}}}"#, json!(content.trim()));
            let system = set("system").flatten().map(|text| message("system", &text.to_string()) + ",");
            let completion = set("completion").flatten().map_or_else(
                || format!("<answer>\n{}\n</answer>", Style::default().to_text(notation, solution, None)),
                |text| text.to_string(),
            );
            let prompt = format!("[{}{}]", system.unwrap_or_default(), message("user", rendered.output()));
            bytes += prompt.len() + completion.len();
            messages.push([prompt, format!("[{}]", message("assistant", &completion))]);
            if bytes >= FRAME_BYTES || index + 1 == copies.rows.len() {
                let first = index + 1 - messages.len();
                let frame = (out.frame_for(sink, batch, &copies.rows[first..=index]))
                    .fill(PROMPT, |at| Value::Json((&messages[at][0]).into()))
                    .fill(COMPLETION, |at| Value::Json((&messages[at][1]).into()))
                    .fill(PUZZLE, |at| Value::Grid(&copies.puzzles[first + at]))
                    .fill(SOLUTION, |at| Value::Grid(&copies.labels[first + at]));
                out.write_to(sink, frame)?;
                (messages, bytes) = Default::default();
            }
        }
        Ok(())
    }

    fn blame(&self, error: &minijinja::Error) -> Error {
        let line = error.line().unwrap_or(1);
        let cause = match (error.kind(), error.detail()) {
            (ErrorKind::UndefinedError, _) => {
                let text = self.source.lines().nth(line.saturating_sub(1)).unwrap_or_default().trim();
                format!("something in {text:?} is undefined; the variables are {VARIABLES}")
            }
            (kind, Some(detail)) => format!("{kind}: {detail}"),
            (kind, None) => kind.to_string(),
        };
        Error::usage(cause).at(format_args!("{}:{line}", self.name))
    }
}

fn read_text(path: &Path) -> Result<String> {
    let mut bytes = Vec::new();
    let read = File::open(path).and_then(|file| file.take(MAX_TEMPLATE_BYTES + 1).read_to_end(&mut bytes));
    if read.map_err(|error| Error::io(path.display(), error))? as u64 > MAX_TEMPLATE_BYTES {
        return Err(Error::input(path.display(), "a template may be 1 MiB at most"));
    }
    let marked = encoding_rs::Encoding::for_bom(&bytes).map(|(encoding, _)| encoding.decode(&bytes).0);
    Ok(marked.unwrap_or_else(|| decode(&bytes)).replace("\r\n", "\n"))
}

/// Blocks leave no white space behind, as in Hugging Face's chat templates.
fn environment(notation: Notation) -> Environment<'static> {
    let mut environment = Environment::new();
    let syntax = SyntaxConfig::builder().trim_blocks(true).lstrip_blocks(true).build();
    environment.set_syntax(syntax.expect("the delimiters are the usual ones"));
    environment.set_undefined_behavior(UndefinedBehavior::SemiStrict);
    environment.set_auto_escape_callback(|_| AutoEscape::None);
    environment.add_filter("render", move |grid: &str, style: Option<&str>, named: Kwargs| {
        let (style, blank) = (style.or(named.get("style")?), named.get::<Option<&str>>("blank")?);
        named.assert_all_used()?;
        let style = style.map_or(Ok(Style::default()), str::parse).map_err(invalid)?;
        let cells = &mut [0; Shape::MAX_CELLS][..notation.shape.cells()];
        notation.read(grid.as_bytes(), cells).map_err(|error| invalid(format!("render needs a grid: {error}")))?;
        Ok(style.to_text(notation, cells, blank))
    });
    environment
}

fn invalid(cause: impl ToString) -> minijinja::Error {
    minijinja::Error::new(ErrorKind::InvalidOperation, cause.to_string())
}

fn columns_of(batch: &Batch, row: usize) -> Variable {
    let variable = |field: Field<'_>| match field.kind {
        Kind::Missing => Variable::UNDEFINED,
        Kind::Json => serde_json::from_slice(field.raw).unwrap_or_default(),
        _ => decode(field.raw).into(),
    };
    let names = batch.schema.names.iter().map(|name| decode(name)).enumerate();
    Variable::from_pairs(names.map(|(column, name)| (name, variable(batch.fields.get(row, column)))))
}

const VARIABLES: &str =
    "puzzle, solution, size, box_rows, box_columns, digits, trace, events, row and the input's columns";

/// What a template sees. The search is made only if it is asked for.
struct Example {
    notation: Notation,
    puzzle: Grids,
    solution: String,
    row: Variable,
    logic: Logic,
    cancelled: Arc<dyn Fn() -> bool + Send + Sync>,
    trace: OnceLock<Result<Trace>>,
}

impl Example {
    /// A trace that is cut would teach a model to stop short, so it is an error.
    fn traced(&self, show: impl Fn(&Trace) -> Variable) -> Variable {
        let options = Options::default().logic(self.logic);
        let search = || Ok(trace(&mut Workers::default().lanes(), &self.puzzle, &options, &*self.cancelled)?.remove(0));
        match self.trace.get_or_init(search) {
            Ok(trace) if trace.status() != Status::Undecided => show(trace),
            Ok(_) => invalid(format!("the trace has over {} events", thousands(Options::MAX_STEPS))).into(),
            Err(error) => invalid(error).into(),
        }
    }
}

impl Object for Example {
    fn get_value(self: &Arc<Self>, name: &Variable) -> Option<Variable> {
        let Notation { shape, symbols, .. } = self.notation;
        Some(match name.as_str()? {
            "puzzle" => self.notation.to_text(&self.puzzle[0]).into(),
            "solution" => self.solution.as_str().into(),
            "size" => shape.side().into(),
            "box_rows" => shape.box_rows().into(),
            "box_columns" => shape.box_columns().into(),
            "digits" => (1..=shape.side() as u8).map(|digit| char::from(symbols.symbol(digit))).collect(),
            "trace" => self.traced(|trace| trace.to_text(symbols).into()),
            "events" => self.traced(|trace| serde_json::from_str(&trace.to_json()).unwrap_or_default()),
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
