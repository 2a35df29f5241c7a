mod allocator;

fn main() -> std::process::ExitCode {
    lexcat_cli::main::<lexcat_cli::Vectorize>()
}
