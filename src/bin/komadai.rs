//! The window.

#![windows_subsystem = "windows"]

fn main() -> std::process::ExitCode {
    komadai::service::run_if_hosted().unwrap_or_else(komadai::gui::run)
}
