//! English and Japanese text, from the Fluent files in `assets/translations`.
//!
//! Each crate embeds the folder of its own name as its `MESSAGES`, so that a changed message rebuilds no crate below.
//!
//! ```
//! use komadai_core::{MESSAGES, tr};
//!
//! # fn main() {
//! assert_eq!(tr!("foul-two-pawns", file = 7), "there is already a pawn on file 7");
//! # }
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
#[expect(clippy::crate_in_macro_def, reason = "the catalogue is the caller's")]
macro_rules! tr {
    ($key:expr $(, $name:ident = $value:expr)* $(,)?) => {
        crate::MESSAGES.message(
            $crate::i18n::language(),
            $key,
            &[$((stringify!($name), &$value as &dyn std::fmt::Display)),*],
        )
    };
}

/// The [`Catalogue`] of the named files in `folder`, of which `root` leads to the top, above those of other crates.
#[macro_export]
macro_rules! catalogue {
    ($root:literal, $folder:literal, [$($file:literal),* $(,)?], $below:expr $(,)?) => {
        $crate::i18n::Catalogue::new(
            [
                &[$(include_str!(concat!($root, "/assets/translations/en/", $folder, "/", $file, ".ftl"))),*],
                &[$(include_str!(concat!($root, "/assets/translations/ja/", $folder, "/", $file, ".ftl"))),*],
            ],
            $below,
        )
    };
}

/// The messages of one crate.
pub struct Catalogue {
    /// The text of the Fluent files of each language.
    sources: [&'static [&'static str]; 2],
    below: &'static [&'static Catalogue],
    bundles: [OnceLock<FluentBundle<FluentResource>>; 2],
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

    /// The variable `LANGUAGE` counts on Windows and macOS too.
    pub fn of_system() -> Self {
        match std::env::var("LANGUAGE").ok().filter(|name| !name.is_empty()).or_else(sys_locale::get_locale) {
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
}

impl Catalogue {
    pub const fn new(sources: [&'static [&'static str]; 2], below: &'static [&'static Self]) -> Self {
        Self { sources, below, bundles: [OnceLock::new(), OnceLock::new()] }
    }

    fn bundle(&self, language: Language) -> &FluentBundle<FluentResource> {
        self.bundles[language as usize].get_or_init(|| {
            let tag = ["en", "ja"][language as usize];
            let mut bundle = FluentBundle::new_concurrent(tag.parse().into_iter().collect());
            // The isolation marks are for right-to-left text, and terminals print them.
            bundle.set_use_isolating(false);
            for &source in self.sources[language as usize] {
                let resource = FluentResource::try_new(source.to_owned()).unwrap_or_else(|(read, _)| read);
                bundle.add_resource_overriding(resource);
            }
            bundle
        })
    }

    fn bundle_with(&self, language: Language, key: &str) -> Option<&FluentBundle<FluentResource>> {
        let own = Some(self.bundle(language)).filter(|bundle| bundle.has_message(key));
        own.or_else(|| self.below.iter().find_map(|other| other.bundle_with(language, key)))
    }

    /// The text of its Fluent files, and of those of the catalogues below.
    pub fn sources(&self, language: Language) -> Vec<&'static str> {
        let below = self.below.iter().flat_map(|other| other.sources(language));
        self.sources[language as usize].iter().copied().chain(below).collect()
    }

    pub fn has_message(&self, language: Language, key: &str) -> bool {
        self.bundle_with(language, key).is_some()
    }

    /// The message `key`, or the key itself if there is none. A number named `count` selects plurals.
    /// In a debug build, and so in every test, a missing argument panics.
    pub fn message(&self, language: Language, key: &str, arguments: &[(&str, &dyn Display)]) -> String {
        let found = self
            .bundle_with(language, key)
            .and_then(|bundle| Some((bundle, bundle.get_message(key)?.value()?)));
        let Some((bundle, pattern)) = found else {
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
        crate::MESSAGES.message(super::Language::English, "foul-two-pawns", &[]);
    }
}
