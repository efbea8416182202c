//! Unpacks 7z and zip archives. Nothing is written outside the folder that is given, and no link is made.

use std::fs::{self, File};
use std::io::{self, BufReader, Read, Write};
use std::path::{Path, PathBuf};

use komadai_core::files::{self, FileError};
use komadai_core::{text, tr};
use sevenz_rust2::{ArchiveReader, EntryDecision, Password};
use zip::ZipArchive;
use zip::result::ZipError;

use crate::progress::{Progress, Watcher};

/// What a decoder may ask for. 7-Zip's highest level takes a quarter of it.
const MOST_MEMORY_KB: usize = 1 << 20;

/// Names that Windows takes for devices, whatever their extension.
const DEVICES: [&str; 6] = ["con", "prn", "aux", "nul", "com", "lpt"];

/// What to take from an archive.
pub struct Unpacking<'a> {
    /// It is asked of each file's path within the archive.
    pub wants: &'a dyn Fn(&Path) -> bool,
    /// Of all that is decompressed, which in a 7z includes the files that are not wanted.
    pub most_bytes: u64,
    pub most_files: usize,
}

/// Its text is the end of a sentence that has named the archive.
#[derive(Debug, thiserror::Error)]
pub enum ArchiveError {
    #[error("{}", tr!("archive-not-one"))]
    NotAnArchive,
    #[error("{}", tr!("archive-damaged", cause = .0))]
    Damaged(String),
    #[error("{}", tr!("archive-unsupported"))]
    Unsupported,
    #[error("{}", tr!("archive-leaves-folder", name = text::one_line(.0)))]
    LeavesFolder(String),
    #[error("{}", tr!("archive-too-large"))]
    TooLarge,
    #[error(transparent)]
    File(#[from] FileError),
    #[error("{}", tr!("fetch-cancelled"))]
    Cancelled,
}

enum Format {
    SevenZ,
    Zip,
}

impl From<sevenz_rust2::Error> for ArchiveError {
    fn from(error: sevenz_rust2::Error) -> Self {
        use sevenz_rust2::Error;
        match error {
            Error::PasswordRequired | Error::UnsupportedCompressionMethod(_) | Error::Unsupported(_) => {
                Self::Unsupported
            }
            Error::MaxMemLimited { .. } => Self::TooLarge,
            Error::Io(cause, _) => Self::Damaged(files::explain(&cause)),
            other => Self::Damaged(other.to_string()),
        }
    }
}

impl From<ZipError> for ArchiveError {
    fn from(error: ZipError) -> Self {
        match error {
            ZipError::UnsupportedArchive(_) | ZipError::CompressionMethodNotSupported(_) => Self::Unsupported,
            other => Self::Damaged(other.to_string()),
        }
    }
}

fn format_of(path: &Path) -> Option<Format> {
    let mut start = [0; 6];
    File::open(Some(path).filter(|path| path.is_file())?).ok()?.read_exact(&mut start).ok()?;
    match start {
        [b'7', b'z', 0xbc, 0xaf, 0x27, 0x1c] => Some(Format::SevenZ),
        [b'P', b'K', 3, 4, ..] | [b'P', b'K', 5, 6, ..] => Some(Format::Zip),
        _ => None,
    }
}

/// Whether the file at `path` begins as a 7z or a zip does, whatever its name.
pub fn is_archive(path: &Path) -> bool {
    format_of(path).is_some()
}

/// The path below the folder for the entry `name`, as every system can store it.
fn inside(name: &str) -> Result<PathBuf, ArchiveError> {
    let parts = || name.split(['/', '\\']);
    let has_drive = matches!(name.as_bytes(), [letter, b':', ..] if letter.is_ascii_alphabetic());
    // Windows drops the spaces at the end of a name.
    if has_drive || name.starts_with(['/', '\\']) || parts().any(|part| part.trim_end() == "..") {
        return Err(ArchiveError::LeavesFolder(name.to_owned()));
    }
    let storable = |part: &str| {
        let stem = part.split('.').next().unwrap_or_default().to_ascii_lowercase();
        let stem = stem.trim_end().trim_end_matches(|letter: char| letter.is_ascii_digit());
        format!("{}{}", if DEVICES.contains(&stem) { "_" } else { "" }, files::safe_name(part))
    };
    let parts = parts().map(|part| part.trim_end_matches(['.', ' ']));
    Ok(parts.filter(|part| !part.is_empty()).map(storable).collect())
}

impl Unpacking<'_> {
    /// Writes the wanted files of `archive` into `folder`, which should be new, and returns their paths. If any
    /// path in the archive leads out of the folder, none is written. After another failure some may have been.
    pub fn unpack(
        &self,
        archive: &Path,
        folder: &Path,
        watcher: Watcher,
    ) -> Result<Vec<PathBuf>, ArchiveError> {
        let file = BufReader::new(File::open(archive).map_err(FileError::reading(archive))?);
        let progress = Progress::default();
        let mut output = Output { folder, most_bytes: self.most_bytes, progress, watcher, files: Vec::new() };
        match format_of(archive).ok_or(ArchiveError::NotAnArchive)? {
            Format::SevenZ => self.unpack_7z(file, &mut output)?,
            Format::Zip => self.unpack_zip(file, &mut output)?,
        }
        Ok(output.files)
    }

    /// Where the entry `name` goes, if it is wanted.
    fn place(&self, name: &str, is_file: bool) -> Result<Option<PathBuf>, ArchiveError> {
        Ok(Some(inside(name)?).filter(|path| is_file && path.file_name().is_some() && (self.wants)(path)))
    }

    /// The sum of `sizes`, if they are within the limits.
    fn total(&self, sizes: &[u64]) -> Result<u64, ArchiveError> {
        let total = sizes.iter().fold(0, |total: u64, &size| total.saturating_add(size));
        if total > self.most_bytes || sizes.len() > self.most_files {
            Err(ArchiveError::TooLarge)
        } else {
            Ok(total)
        }
    }

    fn unpack_7z(&self, file: BufReader<File>, output: &mut Output) -> Result<(), ArchiveError> {
        let mut reader = ArchiveReader::new_with_memory_limit(file, Password::empty(), MOST_MEMORY_KB)?;
        // More would each hold a whole block in memory.
        reader.set_thread_count(1);
        let mut sizes = Vec::new();
        let mut left = 0;
        for entry in &reader.archive().files {
            left += usize::from(self.place(entry.name(), !entry.is_directory())?.is_some());
            sizes.push(entry.size());
        }
        output.progress.total = Some(self.total(&sizes)?);
        if left == 0 {
            return Ok(());
        }
        let mut result = Ok(());
        reader.for_each_entries_with_decision(|entry, bytes| {
            result = self.place(entry.name(), !entry.is_directory()).and_then(|place| {
                left -= usize::from(place.is_some());
                output.take(place.as_deref(), bytes)
            });
            Ok(if result.is_ok() && left > 0 { EntryDecision::Continue } else { EntryDecision::Stop })
        })?;
        result
    }

    fn unpack_zip(&self, file: BufReader<File>, output: &mut Output) -> Result<(), ArchiveError> {
        let mut zip = ZipArchive::new(file)?;
        let mut wanted = Vec::new();
        let mut sizes = Vec::new();
        for index in 0..zip.len() {
            let entry = zip.by_index_raw(index)?;
            // Windows in Japanese writes Shift_JIS, and does not say so.
            if let Some(place) = self.place(&text::decode(entry.name_raw()).0, entry.is_file())? {
                wanted.push((index, place));
                sizes.push(entry.size());
            }
        }
        output.progress.total = Some(self.total(&sizes)?);
        for (index, place) in wanted {
            output.take(Some(&place), &mut zip.by_index(index)?)?;
        }
        Ok(())
    }
}

struct Output<'a> {
    folder: &'a Path,
    most_bytes: u64,
    progress: Progress,
    watcher: Watcher<'a>,
    files: Vec<PathBuf>,
}

impl Output<'_> {
    /// Reads an entry to its end, into a new file if it has a `place`.
    fn take(&mut self, place: Option<&Path>, bytes: &mut dyn Read) -> Result<(), ArchiveError> {
        let mut target = match place.map(|place| self.folder.join(place)) {
            Some(path) => Some(create(&path).map_err(FileError::writing(&path))?),
            None => None,
        };
        let mut chunk = vec![0; 64 << 10];
        loop {
            let count =
                bytes.read(&mut chunk).map_err(|error| ArchiveError::Damaged(files::explain(&error)))?;
            if count == 0 {
                break;
            }
            // The sizes that an archive states may be false.
            self.progress.done += count as u64;
            if self.progress.done > self.most_bytes {
                return Err(ArchiveError::TooLarge);
            }
            if let Some((path, file)) = &mut target {
                file.write_all(&chunk[..count]).map_err(FileError::writing(path))?;
            }
            if (self.watcher)(self.progress).is_break() {
                return Err(ArchiveError::Cancelled);
            }
        }
        self.files.extend(target.map(|(path, _)| path));
        Ok(())
    }
}

/// A new file at `path`, or with a number if two entries come to one name.
fn create(path: &Path) -> io::Result<(PathBuf, File)> {
    fs::create_dir_all(path.with_file_name(""))?;
    let extension = path.extension().unwrap_or_default().to_string_lossy();
    let stem = path.with_extension("");
    files::create_free(|copy| files::numbered(&stem, copy, &extension), |path| File::create_new(path))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn no_name_leads_out_of_the_folder_or_to_a_device() {
        for name in ["../a", "a/../../b", r"a\..\..\b", "/etc/a", r"\\host\a", r"C:\a", "c:a", ".. /a"] {
            assert!(matches!(inside(name), Err(ArchiveError::LeavesFolder(_))), "{name}");
        }
        for (name, path) in [
            (r"評価\eval\nn.bin", "評価/eval/nn.bin"),
            ("./a//b..c", "a/b..c"),
            ("NUL/com1.bin", "_NUL/_com1.bin"),
            ("a/b:stream.", "a/b_stream"),
        ] {
            assert_eq!(inside(name).unwrap(), Path::new(path));
        }
    }
}
