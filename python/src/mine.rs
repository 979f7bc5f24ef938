//! Mining, in one call or a family at a time.

use numpy::{PyArrayMethods, PyReadonlyArray2};
use pyo3::{exceptions::PyValueError, prelude::*};
use sudolane::{
    Grids, Shape,
    mine::{self, Known, Mined, Options},
};

use crate::{
    error::exception,
    notation::grid_rows,
    options::Keywords,
    workers::{every_core, watched},
};

/// The puzzles, their solutions and the names of their families.
type Columns<'py> = (Bound<'py, PyAny>, Bound<'py, PyAny>, Vec<String>);

#[pyclass(frozen, module = "sudolane._native")]
pub struct Miner {
    options: Options,
    known: Known,
    threads: usize,
}

#[pymethods]
impl Miner {
    #[new]
    fn new(
        py: Python<'_>,
        options: Keywords,
        starts: PyReadonlyArray2<'_, u8>,
        avoided: PyReadonlyArray2<'_, u8>,
    ) -> PyResult<Miner> {
        let threads = options.threads().unwrap_or_else(every_core);
        let options: Options = options.parse()?;
        options.validate().map_err(exception)?;
        let (starts, avoided) = (classic(&starts)?, classic(&avoided)?);
        let known = watched(py, threads, |workers, _| {
            let mut known = Known::default();
            known.start_from(&starts, workers)?;
            known.avoid(&avoided, workers)?;
            Ok(known)
        })?;
        Ok(Miner { options, known, threads })
    }

    fn mine<'py>(&self, py: Python<'py>) -> PyResult<Columns<'py>> {
        let mut mined = Vec::new();
        watched(py, self.threads, |workers, _| mine::mine(&self.options, &self.known, &mut mined, workers))?;
        columns(py, &mined)
    }

    fn merger(&self) -> PyResult<Merger> {
        mine::Merger::new(&self.options, &self.known).map(Merger).map_err(exception)
    }

    /// What one family finds, as JSON for a `Merger`.
    fn harvest(&self, py: Python<'_>, family: u64) -> PyResult<String> {
        let harvest = watched(py, 1, |workers, _| mine::family(&self.options, &self.known, family, workers))?;
        Ok(serde_json::to_string(&harvest).expect("it holds only numbers and text"))
    }
}

#[pyclass(module = "sudolane._native")]
pub struct Merger(mine::Merger);

#[pymethods]
impl Merger {
    #[getter]
    fn is_done(&self) -> bool {
        self.0.is_done()
    }

    /// Takes the next family's harvest, and gives those of its puzzles that belong in the run.
    fn add<'py>(&mut self, py: Python<'py>, harvest: &str) -> PyResult<Columns<'py>> {
        let damaged = |error| PyValueError::new_err(format!("a family's harvest is damaged: {error}"));
        let harvest = serde_json::from_str(harvest).map_err(damaged)?;
        columns(py, &self.0.add(harvest).map_err(exception)?)
    }
}

fn classic(rows: &PyReadonlyArray2<'_, u8>) -> PyResult<Grids> {
    Grids::from_cells(Shape::CLASSIC, rows.to_vec()?).ok_or_else(|| PyValueError::new_err("these are no 9x9 grids"))
}

fn columns<'py>(py: Python<'py>, mined: &[Mined]) -> PyResult<Columns<'py>> {
    let puzzles = mined.iter().flat_map(|each| *each.puzzle.digits()).collect();
    let solutions = mined.iter().flat_map(|each| *each.solution.digits()).collect();
    let families = mined.iter().map(|each| each.family.to_string()).collect();
    Ok((grid_rows(py, Shape::CLASSIC, puzzles)?, grid_rows(py, Shape::CLASSIC, solutions)?, families))
}
