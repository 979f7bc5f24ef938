//! Shell completions and manual pages, made from the flags.

use std::{fs, path::PathBuf};

use super::{Cli, Verdict};
use crate::{
    error::{Error, Result},
    files::Output,
};

/// Print a completion script for a shell
#[derive(clap::Args)]
#[command(after_help = "Example:\n  sudolane completions bash > ~/.local/share/bash-completion/completions/sudolane")]
pub(super) struct Completions {
    /// The shell
    shell: clap_complete::Shell,
}

impl Completions {
    pub fn run(self) -> Result<Verdict> {
        let mut script = Vec::new();
        clap_complete::generate(self.shell, &mut Cli::with_help(), "sudolane", &mut script);
        print(&script)
    }
}

/// Print a manual page, or write them all into a folder
#[derive(clap::Args)]
#[command(after_help = "Examples:\n  sudolane man solve | man -l -\n  sudolane man -o ~/.local/share/man/man1")]
pub(super) struct Man {
    /// The command whose page to print [default: the main page]
    command: Option<String>,

    /// Write every page into this folder
    #[arg(short, long, value_name = "DIR", conflicts_with = "command")]
    output: Option<PathBuf>,
}

impl Man {
    pub fn run(self) -> Result<Verdict> {
        let mut root = Cli::with_help().disable_help_subcommand(true);
        if let Some(folder) = self.output {
            let written = fs::create_dir_all(&folder).and_then(|()| clap_mangen::generate_to(root, &folder));
            return written.map(|()| Verdict::Clean).map_err(|error| Error::io(folder.display(), error));
        }
        root.build();
        let command = match &self.command {
            Some(name) => {
                root.find_subcommand(name).ok_or_else(|| Error::usage(format!("there is no command {name:?}")))?
            }
            None => &root,
        };
        let mut page = Vec::new();
        clap_mangen::Man::new(command.clone()).render(&mut page).map_err(|error| Error::io("the manual", error))?;
        print(&page)
    }
}

fn print(text: &[u8]) -> Result<Verdict> {
    Output::stdout().open()?.write(text).map(|()| Verdict::Clean)
}
