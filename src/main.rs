//! The `sleuthsim` command.

fn main() -> std::process::ExitCode {
    sleuthsim::Catalog::standard().main()
}
