//! Where settings and data live, and how they are read and written without loss.

use std::path::PathBuf;
use std::{fs, io};

use komadai_core::files::{FileError, FileLock, read_text};
use serde::Serialize;
use serde::de::DeserializeOwned;

use super::versioned::{from_ron, write_ron};
use super::{ConfigError, OlderFile, Unreadable};

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Home {
    pub settings: PathBuf,
    pub data: PathBuf,
}

/// A kind of settings that has a file of its own.
pub trait Stored: Serialize + DeserializeOwned + Default {
    const FILE: &'static str;
    /// A file with a higher version is neither read nor overwritten.
    const VERSION: u32;

    /// Reads a file whose version is below [`Self::VERSION`]. It stays as it is until the next change is saved.
    ///
    /// A field that is added with `#[serde(default)]` needs neither this nor a new version. For any other change,
    /// raise the version, keep the old shape as a type of its own, and convert from that here.
    fn migrate(older: OlderFile<'_>) -> Result<Self, Unreadable> {
        older.read()
    }

    /// Brings every number of a file that was edited by hand into its range.
    fn hold_in_range(&mut self) {}

    /// Fills in the fields that are not stored in its file.
    fn complete(&mut self, _home: &Home) {}
}

impl Home {
    /// `KOMADAI_HOME` where it is set, and otherwise the system's folders.
    pub fn find() -> Result<Self, ConfigError> {
        if let Some(folder) = std::env::var_os("KOMADAI_HOME").filter(|folder| !folder.is_empty()) {
            return Ok(Self::at(folder));
        }
        let folders = directories::ProjectDirs::from("", "", "Komadai").ok_or(ConfigError::NoHome)?;
        Ok(Self { settings: folders.config_dir().to_owned(), data: folders.data_dir().to_owned() })
    }

    /// Settings and data in one folder.
    pub fn at(folder: impl Into<PathBuf>) -> Self {
        let folder = folder.into();
        Self { settings: folder.clone(), data: folder }
    }

    /// The folder in which every game is saved.
    pub fn games(&self) -> PathBuf {
        self.data.join("games")
    }

    /// The user's library of games.
    pub fn library(&self) -> PathBuf {
        self.data.join("library.db")
    }

    /// The folder in which a file is kept when one that lacks some of it takes its name.
    pub fn replaced(&self) -> PathBuf {
        self.data.join("replaced")
    }

    /// The stored value, or the default if there is no file.
    pub fn load<T: Stored>(&self) -> Result<T, ConfigError> {
        let mut value: T = self.read()?;
        value.complete(self);
        Ok(value)
    }

    fn read<T: Stored>(&self) -> Result<T, ConfigError> {
        let path = self.settings.join(T::FILE);
        if !path.try_exists().map_err(FileError::reading(&path))? {
            return Ok(T::default());
        }
        let mut value: T =
            from_ron(&read_text(&path)?, T::VERSION, T::migrate).map_err(|unreadable| match unreadable {
                Unreadable::Damaged(cause) => ConfigError::Damaged { path, cause },
                Unreadable::Newer(version) => ConfigError::Newer { path, version },
            })?;
        value.hold_in_range();
        Ok(value)
    }

    /// Changes the stored value and returns it. The file is read afresh under a lock, so that what another
    /// window has saved is kept; if it cannot be read, or `change` fails, it is left as it is.
    pub fn update<T: Stored>(
        &self,
        change: impl FnOnce(&mut T) -> Result<(), ConfigError>,
    ) -> Result<T, ConfigError> {
        let path = self.settings.join(T::FILE);
        let _lock = self.lock().map_err(FileError::writing(&path))?;
        let mut value = self.load()?;
        change(&mut value)?;
        write_ron(&path, &value, T::VERSION)?;
        Ok(value)
    }

    /// The files themselves are replaced on each write, so the lock is on one that stays.
    fn lock(&self) -> io::Result<FileLock> {
        fs::create_dir_all(&self.settings)?;
        FileLock::wait(&self.settings.join(".lock"))
    }
}

#[cfg(test)]
mod tests {
    use serde::Deserialize;

    use super::*;

    #[derive(Debug, Default, PartialEq, Serialize, Deserialize)]
    struct Notes(Vec<u32>);

    impl Stored for Notes {
        const FILE: &'static str = "notes.ron";
        const VERSION: u32 = 2;
    }

    fn add(home: &Home, note: u32) -> Result<Notes, ConfigError> {
        home.update(|notes: &mut Notes| {
            notes.0.push(note);
            Ok(())
        })
    }

    #[test]
    fn two_writers_keep_each_others_changes() {
        let folder = tempfile::tempdir().unwrap();
        let home = &Home::at(folder.path().join("new"));
        std::thread::scope(|scope| {
            for first in [0, 10] {
                scope.spawn(move || {
                    for note in first..first + 10 {
                        add(home, note).unwrap();
                    }
                });
            }
        });
        let Notes(mut notes) = home.load().unwrap();
        notes.sort_unstable();
        assert_eq!(notes, Vec::from_iter(0..20));
    }

    #[test]
    fn a_damaged_or_newer_file_is_reported_and_kept() {
        let folder = tempfile::tempdir().unwrap();
        let home = Home::at(folder.path());
        let path = folder.path().join(Notes::FILE);
        for (text, complaint) in [
            ("(version: 2,\n data: ([1, oops]))", "(2:"),
            ("", "notes.ron"),
            ("(version: 3, data: ([1]))", "newer"),
            ("(version: 3, data: Other(shape: true))", "newer"),
        ] {
            fs::write(&path, text).unwrap();
            let error = add(&home, 1).unwrap_err().to_string();
            assert!(error.contains(complaint), "{error}");
            assert_eq!(fs::read_to_string(&path).unwrap(), text);
        }
    }

    #[test]
    fn a_file_saved_by_notepad_is_read() {
        let folder = tempfile::tempdir().unwrap();
        fs::write(folder.path().join(Notes::FILE), "\u{feff}(version: 1,\r\ndata: ([7]))\r\n").unwrap();
        assert_eq!(Home::at(folder.path()).load(), Ok(Notes(vec![7])));
    }

    /// Version 1 had a flag and seconds, version 2 an enum and seconds, and version 3 has milliseconds.
    #[derive(Debug, Default, PartialEq, Serialize, Deserialize)]
    struct Alarm {
        sound: Sound,
        warning: u64,
    }

    #[derive(Debug, Default, PartialEq, Serialize, Deserialize)]
    enum Sound {
        #[default]
        Off,
        Beep,
        Voice(String),
    }

    #[derive(Deserialize)]
    struct AlarmV1 {
        beeps: bool,
        warning: u64,
    }

    #[derive(Deserialize)]
    struct AlarmV2 {
        sound: Sound,
        warning: u64,
    }

    impl From<AlarmV1> for AlarmV2 {
        fn from(old: AlarmV1) -> Self {
            Self { sound: if old.beeps { Sound::Beep } else { Sound::Off }, warning: old.warning }
        }
    }

    impl Stored for Alarm {
        const FILE: &'static str = "alarm.ron";
        const VERSION: u32 = 3;

        fn migrate(older: OlderFile<'_>) -> Result<Self, Unreadable> {
            let old: AlarmV2 =
                if older.version < 2 { older.read::<AlarmV1>()?.into() } else { older.read()? };
            Ok(Self { sound: old.sound, warning: old.warning * 1000 })
        }
    }

    #[test]
    fn an_older_file_is_migrated_once_and_rewritten_only_by_a_change() {
        let folder = tempfile::tempdir().unwrap();
        let home = Home::at(folder.path());
        let path = folder.path().join(Alarm::FILE);
        for (text, sound) in [
            ("(version: 1, data: (beeps: true, warning: 10))", Sound::Beep),
            // This one would also parse as version 3, with the wrong meaning.
            (r#"(version: 2, data: (sound: Voice("ja"), warning: 10))"#, Sound::Voice("ja".to_owned())),
        ] {
            fs::write(&path, text).unwrap();
            let migrated = Ok(Alarm { sound, warning: 10_000 });

            assert_eq!(home.load(), migrated);
            assert_eq!(fs::read_to_string(&path).unwrap(), text);

            home.update(|_: &mut Alarm| Ok(())).unwrap();
            assert!(fs::read_to_string(&path).unwrap().contains("version: 3"));
            assert_eq!(home.load(), migrated);
        }
    }

    #[test]
    fn a_damaged_older_file_is_reported_in_its_own_terms_and_kept() {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join(Alarm::FILE);
        let text = "(version: 1, data: (warning: 10))";
        fs::write(&path, text).unwrap();

        let error = Home::at(folder.path()).update(|_: &mut Alarm| Ok(())).unwrap_err().to_string();

        assert!(error.contains("alarm.ron") && error.contains("beeps"), "{error}");
        assert_eq!(fs::read_to_string(&path).unwrap(), text);
    }
}
