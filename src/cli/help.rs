//! What `-h` shows. It fits on a screen, and `--help` has the rest.

use clap::{
    Arg, Command, ValueEnum,
    builder::{PossibleValuesParser, TypedValueParser},
};

use crate::formats::Format;

/// The flags that most people need, of those under a heading. Only `bench` has so many of its own that they have one.
const EVERYDAY_FLAGS: &[&str] = &[
    "column", "output", "format", "threads", "quiet", "solver", "library", "external", "shuffle", "budget", "compare",
];

/// Those of a command's own flags that only refine another.
const FINE_POINTS: &[&str] = &["no_group", "pool", "patience", "tokens", "in_order", "logic", "select", "symbols"];

const SHORT_EXAMPLES: usize = 2;

pub(super) fn arrange(command: Command) -> Command {
    let Some(whole) = command.get_after_help().map(ToString::to_string) else { return command };
    if command.get_arguments().all(|flag| flag.get_help_heading().is_none()) {
        return command;
    }
    let name = command.get_name().to_owned();
    let examples = whole.lines().filter(|line| line.starts_with("  sudolane ")).take(SHORT_EXAMPLES);
    let examples: String = examples.map(|line| format!("{line}\n")).collect();
    command
        .mut_args(|flag| offer_formats(shorten(flag), &name))
        .after_help(format!("Examples:\n{examples}\nsudolane {name} --help has every flag."))
        .after_long_help(whole)
}

fn shorten(flag: Arg) -> Arg {
    let id = flag.get_id().as_str();
    let is_shown = EVERYDAY_FLAGS.contains(&id) || flag.get_help_heading().is_none() && !FINE_POINTS.contains(&id);
    if is_shown { flag.help_heading(None) } else { flag.hide_short_help(true) }
}

/// The formats that are not offered still get a command's own message, which says what to use.
fn offer_formats(flag: Arg, command: &str) -> Arg {
    if flag.get_id() != "format" || command == "bench" {
        return flag;
    }
    let offer = |format: &Format| Some(format.to_possible_value()?.hide(!can_write(command, *format)));
    let names = PossibleValuesParser::new(Format::value_variants().iter().filter_map(offer));
    flag.hide_possible_values(false).value_parser(names.try_map(|name| Format::from_str(&name, false)))
}

fn can_write(command: &str, format: Format) -> bool {
    match format {
        Format::Npy => !["rate", "explain", "trace", "check", "score"].contains(&command),
        Format::Grid | Format::Pretty => !["rate", "check", "score"].contains(&command),
        _ => true,
    }
}

#[test]
fn listed_flags_exist() {
    let cli = super::Cli::with_help();
    let flags: Vec<&Arg> = cli.get_subcommands().flat_map(Command::get_arguments).collect();
    for id in EVERYDAY_FLAGS.iter().chain(FINE_POINTS) {
        assert!(flags.iter().any(|flag| flag.get_id() == id), "{id}");
    }
}
