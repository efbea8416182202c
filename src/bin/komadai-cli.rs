//! Everything in Komadai that needs no window.

use std::process::ExitCode;

use komadai::i18n::{Language, set_language};

fn main() -> ExitCode {
    if let Some(code) = komadai::service::run_if_hosted() {
        return code;
    }
    set_language(Language::of_system());
    komadai::cli::run()
}
