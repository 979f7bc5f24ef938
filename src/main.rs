//! The `sudolane` command.

fn main() -> std::process::ExitCode {
    sudolane::cli::run(std::env::args_os()).into()
}
