//! The hardware that a report was made on.

use std::{env::consts, fs, process::Command, thread};

use serde::{Deserialize, Serialize};

use crate::solver::InstructionSet;

/// The hardware that a report was made on.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Machine {
    /// The processor's model name, or its architecture where the system gives none.
    pub cpu: String,
    /// How many threads could run at once.
    pub cores: usize,
    /// The widest instruction set.
    pub simd: String,
    /// The operating system.
    pub os: String,
}

impl Machine {
    pub(super) fn detect() -> Machine {
        let model = cpu_model().map(|model| model.trim().to_owned()).filter(|model| !model.is_empty());
        Machine {
            cpu: model.unwrap_or_else(|| consts::ARCH.to_owned()),
            cores: thread::available_parallelism().map_or(1, usize::from),
            simd: InstructionSet::default().to_string(),
            os: consts::OS.to_owned(),
        }
    }
}

fn cpu_model() -> Option<String> {
    match consts::OS {
        "windows" => std::env::var("PROCESSOR_IDENTIFIER").ok(),
        "macos" => {
            let output = Command::new("sysctl").args(["-n", "machdep.cpu.brand_string"]).output().ok()?;
            String::from_utf8(output.stdout).ok()
        }
        _ => {
            let info = fs::read_to_string("/proc/cpuinfo").ok()?;
            let (_, model) = info.lines().find(|line| line.starts_with("model name"))?.split_once(':')?;
            Some(model.to_owned())
        }
    }
}
