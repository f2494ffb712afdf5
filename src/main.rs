//! The `gridbatch` command.

fn main() -> std::process::ExitCode {
    gridbatch::run_command()
}
