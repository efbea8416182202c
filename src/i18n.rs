//! English and Japanese text, from the Fluent files in `assets/translations`.
//!
//! ```
//! assert_eq!(komadai::tr!("foul-two-pawns", file = 7), "there is already a pawn on file 7");
//! ```

use std::cell::Cell;
use std::fmt::Display;
use std::sync::OnceLock;
use std::sync::atomic::{AtomicBool, Ordering};

use fluent_bundle::concurrent::FluentBundle;
use fluent_bundle::{FluentArgs, FluentResource};
use serde::{Deserialize, Serialize};

/// The message `key` in the current language. Arguments are anything that implements `Display`.
#[macro_export]
macro_rules! tr {
    ($key:expr $(, $name:ident = $value:expr)* $(,)?) => {
        $crate::i18n::language().message($key, &[$((stringify!($name), &$value as &dyn std::fmt::Display)),*])
    };
}

macro_rules! catalogues {
    ($folder:literal) => {
        [
            include_str!(concat!("../assets/translations/", $folder, "/shogi.ftl")),
            include_str!(concat!("../assets/translations/", $folder, "/stats.ftl")),
            include_str!(concat!("../assets/translations/", $folder, "/record.ftl")),
            include_str!(concat!("../assets/translations/", $folder, "/files.ftl")),
            include_str!(concat!("../assets/translations/", $folder, "/engine.ftl")),
            include_str!(concat!("../assets/translations/", $folder, "/extensions.ftl")),
            include_str!(concat!("../assets/translations/", $folder, "/doctor.ftl")),
            include_str!(concat!("../assets/translations/", $folder, "/remote.ftl")),
            include_str!(concat!("../assets/translations/", $folder, "/search.ftl")),
            include_str!(concat!("../assets/translations/", $folder, "/study.ftl")),
            include_str!(concat!("../assets/translations/", $folder, "/tournament.ftl")),
            include_str!(concat!("../assets/translations/", $folder, "/spsa.ftl")),
            include_str!(concat!("../assets/translations/", $folder, "/artifact.ftl")),
            include_str!(concat!("../assets/translations/", $folder, "/dashboard.ftl")),
            include_str!(concat!("../assets/translations/", $folder, "/window.ftl")),
        ]
        .to_vec()
    };
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub enum Language {
    English,
    Japanese,
}

static JAPANESE: AtomicBool = AtomicBool::new(false);

thread_local!(static OF_THREAD: Cell<Option<Language>> = const { Cell::new(None) });

/// The language of all messages: English until [`set_language`] is called.
pub fn language() -> Language {
    let usual = if JAPANESE.load(Ordering::Relaxed) { Language::Japanese } else { Language::English };
    OF_THREAD.get().unwrap_or(usual)
}

pub fn set_language(language: Language) {
    JAPANESE.store(language == Language::Japanese, Ordering::Relaxed);
}

impl Language {
    pub const ALL: [Self; 2] = [Self::English, Self::Japanese];

    pub fn of_system() -> Self {
        match sys_locale::get_locale() {
            Some(locale) if locale.starts_with("ja") => Self::Japanese,
            _ => Self::English,
        }
    }

    /// For a thread that speaks to somebody else than the program's user, such as a browser.
    pub fn adopt_on_this_thread(self) {
        OF_THREAD.set(Some(self));
    }

    /// Runs `job` with its messages in this language.
    pub fn speaking<T>(self, job: impl FnOnce() -> T) -> T {
        let before = OF_THREAD.replace(Some(self));
        let result = job();
        OF_THREAD.set(before);
        result
    }

    /// The text of this language's Fluent files.
    pub fn catalogues(self) -> Vec<&'static str> {
        match self {
            Self::English => catalogues!("en"),
            Self::Japanese => catalogues!("ja"),
        }
    }

    fn bundle(self) -> &'static FluentBundle<FluentResource> {
        static BUNDLES: [OnceLock<FluentBundle<FluentResource>>; 2] = [OnceLock::new(), OnceLock::new()];
        BUNDLES[self as usize].get_or_init(|| {
            let tag = ["en", "ja"][self as usize];
            let mut bundle = FluentBundle::new_concurrent(tag.parse().into_iter().collect());
            // The isolation marks are for right-to-left text, and terminals print them.
            bundle.set_use_isolating(false);
            for source in self.catalogues() {
                let resource = FluentResource::try_new(source.to_owned()).unwrap_or_else(|(read, _)| read);
                bundle.add_resource_overriding(resource);
            }
            bundle
        })
    }

    pub fn has_message(self, key: &str) -> bool {
        self.bundle().has_message(key)
    }

    /// The message `key`, or the key itself if there is none. A number named `count` selects plurals.
    /// In a debug build, and so in every test, a missing argument panics.
    pub fn message(self, key: &str, arguments: &[(&str, &dyn Display)]) -> String {
        let bundle = self.bundle();
        let Some(pattern) = bundle.get_message(key).and_then(|message| message.value()) else {
            return key.to_owned();
        };
        let mut values = FluentArgs::new();
        for &(name, value) in arguments {
            let text = value.to_string();
            match text.parse::<u32>() {
                Ok(count) if name == "count" => values.set(name, count),
                _ => values.set(name, text),
            }
        }
        let mut errors = Vec::new();
        let text = bundle.format_pattern(pattern, Some(&values), &mut errors).into_owned();
        debug_assert!(errors.is_empty(), "{key}: {errors:?}");
        text
    }
}

#[cfg(all(test, debug_assertions))]
mod tests {
    #[test]
    #[should_panic(expected = "foul-two-pawns")]
    fn a_message_that_lacks_an_argument_fails_the_test_that_shows_it() {
        super::Language::English.message("foul-two-pawns", &[]);
    }
}
