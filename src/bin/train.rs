fn main() -> std::process::ExitCode {
    lexcat::main::<lexcat::Train>()
}
