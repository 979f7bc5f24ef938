//! The vector instruction sets, chosen at run time.

use std::{fmt, str::FromStr};

use fearless_simd::{Level, Simd};

/// A vector instruction set that this CPU has. The default is the widest.
///
/// It parses from, and prints as, `avx512`, `avx2`, `sse4.2`, `neon` or `baseline`.
#[derive(Clone, Copy, Debug)]
pub struct InstructionSet {
    name: &'static str,
    pub(crate) level: Level,
}

impl InstructionSet {
    /// Every instruction set that this CPU has, widest first.
    pub fn available() -> Vec<InstructionSet> {
        detect().collect()
    }

    /// The name that `--simd` takes.
    pub fn name(self) -> &'static str {
        self.name
    }
}

fn detect() -> impl Iterator<Item = InstructionSet> {
    #[cfg(any(target_arch = "x86", target_arch = "x86_64", target_arch = "aarch64"))]
    let best = Level::new();
    let levels = [
        #[cfg(any(target_arch = "x86", target_arch = "x86_64"))]
        ("avx512", best.as_avx512().map(Simd::level)),
        #[cfg(any(target_arch = "x86", target_arch = "x86_64"))]
        ("avx2", best.as_avx2().map(Simd::level)),
        #[cfg(any(target_arch = "x86", target_arch = "x86_64"))]
        ("sse4.2", best.as_sse4_2().map(Simd::level)),
        #[cfg(target_arch = "aarch64")]
        ("neon", best.as_neon().map(Simd::level)),
        ("baseline", Some(Level::baseline())),
    ];
    levels.into_iter().filter_map(|(name, level)| Some(InstructionSet { name, level: level? }))
}

impl Default for InstructionSet {
    fn default() -> InstructionSet {
        detect().next().expect("every CPU has the baseline")
    }
}

impl PartialEq for InstructionSet {
    fn eq(&self, other: &InstructionSet) -> bool {
        self.name == other.name
    }
}

impl Eq for InstructionSet {}

impl fmt::Display for InstructionSet {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name)
    }
}

impl FromStr for InstructionSet {
    type Err = crate::error::Error;

    fn from_str(name: &str) -> Result<InstructionSet, crate::error::Error> {
        detect().find(|set| set.name == name).ok_or_else(|| {
            let names: Vec<_> = detect().map(InstructionSet::name).collect();
            crate::error::Error::usage(format!("this CPU has no instruction set {name:?}; it has {}", names.join(", ")))
        })
    }
}
