//! The `wassa` program.

fn main() -> std::process::ExitCode {
    wassa::cli::run()
}
