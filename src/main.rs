fn main() -> std::process::ExitCode {
    ledge::run(std::env::args_os())
}
