//! The page's files, with the window's colours, fonts and words.

use std::collections::BTreeMap;
use std::fmt::Display;

use komadai_core::i18n::{Language, language};
use serde_json::{Value, json};

use super::server::Reply;

macro_rules! asset {
    ($path:literal) => {
        &include_bytes!(concat!("../../../../assets/", $path))[..]
    };
}

#[rustfmt::skip]
const WORDS: &[&str] = &[
    "close", "column-points", "column-rating", "column-score", "column-tally", "command-back",
    "command-first", "command-forward", "command-last", "dashboard-by-opening", "dashboard-by-pair",
    "dashboard-closed", "dashboard-column-games", "dashboard-column-opening", "dashboard-column-sente",
    "dashboard-copy-link", "dashboard-download", "dashboard-fails", "dashboard-games", "dashboard-gote-wins",
    "dashboard-initial", "dashboard-its-forfeits", "dashboard-link-copied", "dashboard-move",
    "dashboard-next", "dashboard-no-contact", "dashboard-passes", "dashboard-previous", "dashboard-same-side",
    "dashboard-scores", "dashboard-sente-wins", "dashboard-start", "dashboard-stopped", "dashboard-swept",
    "dashboard-tab-games", "dashboard-tab-openings", "dashboard-tab-overview", "dashboard-unreachable",
    "dashboard-with-draw", "filter-all-engines", "filter-all-results", "filter-engine", "filter-its-losses",
    "filter-its-wins", "filter-result", "filter-trouble", "game-starting", "result-draw", "run-settings",
    "score-mate", "spsa-update", "tournament-crosstable", "tournament-live", "tournament-no-games",
    "tournament-standings",
];

const BLANKS: [&str; 13] = [
    "black", "white", "count", "done", "total", "low", "high", "number", "plies", "sign", "time", "unit",
    "format",
];

/// The page's messages, with `{name}` for each argument.
pub fn words(run_id: &str) -> Value {
    let marks = BLANKS.map(|name| format!("{{{name}}}"));
    let blanks: Vec<_> = BLANKS.into_iter().zip(marks.iter().map(|mark| mark as &dyn Display)).collect();
    let words: BTreeMap<_, _> =
        WORDS.iter().map(|key| (key, crate::MESSAGES.message(language(), key, &blanks))).collect();
    json!({ "language": if language() == Language::Japanese { "ja" } else { "en" }, "words": words, "run_id": run_id })
}

/// A theme's colours as CSS variables.
fn colors(theme: &str) -> String {
    let theme: Value = ron::from_str(theme).expect("the themes that ship are sound");
    let named = ["window", "board"].into_iter().flat_map(|part| {
        let colors = theme[part].as_object().into_iter().flatten();
        colors.map(move |(name, color)| (format!("{part}-{}", name.replace('_', "-")), color))
    });
    let series = theme["series"].as_array().into_iter().flatten().enumerate();
    let all = named.chain(series.map(|(index, color)| (format!("series-{index}"), color)));
    let lines = all.filter_map(|(name, color)| Some(format!("--{name}: {};\n", color.as_str()?)));
    format!(":root {{\n{}}}\n", lines.collect::<String>())
}

pub fn file(path: &str) -> Option<Reply> {
    let script = "text/javascript";
    let font = "font/ttf";
    let (kind, content) = match path {
        "/" | "/index.html" => ("text/html; charset=utf-8", asset!("dashboard/index.html")),
        "/style.css" => ("text/css", asset!("dashboard/style.css")),
        "/icon.svg" => ("image/svg+xml", asset!("../icons/komadai.svg")),
        "/main.js" => (script, asset!("dashboard/main.js")),
        "/address.js" => (script, asset!("dashboard/address.js")),
        "/board.js" => (script, asset!("dashboard/board.js")),
        "/elements.js" => (script, asset!("dashboard/elements.js")),
        "/figures.js" => (script, asset!("dashboard/figures.js")),
        "/games.js" => (script, asset!("dashboard/games.js")),
        "/names.js" => (script, asset!("dashboard/names.js")),
        "/openings.js" => (script, asset!("dashboard/openings.js")),
        "/plot.js" => (script, asset!("dashboard/plot.js")),
        "/replay.js" => (script, asset!("dashboard/replay.js")),
        "/server.js" => (script, asset!("dashboard/server.js")),
        "/ticker.js" => (script, asset!("dashboard/ticker.js")),
        "/regular.ttf" => (font, asset!("fonts/Inter-Regular.ttf")),
        "/bold.ttf" => (font, asset!("fonts/Inter-SemiBold.ttf")),
        "/pieces.ttf" => (font, asset!("fonts/YujiSyuku-Pieces.ttf")),
        "/colors.css" => {
            let [light, dark] =
                [include_str!("../../../../themes/light.ron"), include_str!("../../../../themes/dark.ron")]
                    .map(colors);
            let sheet = format!("{light}@media (prefers-color-scheme: dark) {{\n{dark}}}\n");
            return Some(Reply::Whole("200 OK", "text/css", sheet.into()));
        }
        _ => return None,
    };
    Some(Reply::Whole("200 OK", kind, content.into()))
}
