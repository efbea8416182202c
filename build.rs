//! Gives the programs for Windows their icon and version information.

const ICON: &str = "icons/komadai.ico";

fn main() -> std::io::Result<()> {
    println!("cargo::rerun-if-changed={ICON}");
    if std::env::var_os("CARGO_CFG_WINDOWS").is_none() {
        return Ok(());
    }
    winresource::WindowsResource::new()
        .set_icon(ICON)
        .set("ProductName", "Komadai")
        // The task manager and "Open with" show this as the program's name.
        .set("FileDescription", "Komadai")
        .set("LegalCopyright", "Copyright (c) 2027 The Komadai authors")
        .compile()
}
