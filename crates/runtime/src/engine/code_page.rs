//! The encoding in which a C program on Windows takes the names of files.

use encoding_rs::Encoding;

/// Shift_JIS on a Japanese Windows.
#[cfg(windows)]
pub fn code_page() -> Option<&'static Encoding> {
    let pages = winreg::HKLM.open_subkey(r"SYSTEM\CurrentControlSet\Control\Nls\CodePage").ok()?;
    codepage::to_encoding(pages.get_value::<String, _>("ACP").ok()?.parse().ok()?)
}

#[cfg(not(windows))]
pub fn code_page() -> Option<&'static Encoding> {
    None
}
