//! Reads a theme from RON. What a user's file leaves out comes from the light theme, or from the dark one.

use std::ops::RangeInclusive;

use egui::Color32;
use serde::Deserialize;

use super::theme::{BoardChanges, Theme, WindowChanges};
use crate::text::suggestion;
use crate::tr;

/// Outside these the controls no longer fit their panels.
const GAPS: RangeInclusive<f32> = 6.0..=10.0;
const RADII: RangeInclusive<f32> = 2.0..=14.0;

#[derive(Deserialize)]
#[serde(try_from = "String")]
pub(super) struct HexColor(pub Color32);

impl TryFrom<String> for HexColor {
    type Error = String;

    fn try_from(text: String) -> Result<Self, String> {
        Color32::from_hex(text.trim()).map(Self).map_err(|_| tr!("theme-bad-color", text = text))
    }
}

#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields, rename = "Theme")]
struct File {
    dark: bool,
    gap: Option<f32>,
    radius: Option<f32>,
    window: WindowChanges,
    board: BoardChanges,
    series: Vec<HexColor>,
}

/// An error names the field, and the line if the field is there to be seen.
pub fn read(text: &str) -> Result<Theme, String> {
    read_over(text, |dark| Theme::clone(&Theme::plain(dark)))
}

pub(super) fn read_over(text: &str, base: impl FnOnce(bool) -> Theme) -> Result<Theme, String> {
    let file = parse(text)?;
    let base = base(file.dark);
    let within = |field: &str, value: Option<f32>, range: RangeInclusive<f32>| match value {
        Some(value) if !range.contains(&value) => {
            Err(tr!("theme-out-of-range", field = field, low = range.start(), high = range.end()))
        }
        _ => Ok(value),
    };
    let series: Vec<_> = file.series.into_iter().map(|HexColor(color)| color).collect();
    Ok(Theme {
        dark: file.dark,
        gap: within("gap", file.gap, GAPS)?.unwrap_or(base.gap),
        radius: within("radius", file.radius, RADII)?.map_or(base.radius, |radius| radius as u8),
        window: base.window.with(file.window),
        board: base.board.with(file.board),
        series: if series.is_empty() { base.series } else { series },
    })
}

/// The usual slips, in the user's language.
fn in_words(error: ron::Error) -> String {
    use ron::Error::*;
    match error {
        NoSuchStructField { expected, found, .. } => {
            tr!("theme-no-such-field", name = found, advice = suggestion(&found, expected))
        }
        ExpectedString | ExpectedStringEnd => tr!("theme-needs-quotes"),
        ExpectedComma => tr!("theme-needs-comma"),
        ExpectedStructLike | ExpectedNamedStructLike(_) | ExpectedDifferentStructName { .. } => {
            tr!("theme-needs-opening")
        }
        ExpectedStructLikeEnd | Eof => tr!("theme-needs-closing"),
        other => other.to_string(),
    }
}

fn parse(text: &str) -> Result<File, String> {
    let on_line = |error: ron::error::SpannedError| {
        tr!("theme-fault-on-line", line = error.span.end.line, cause = in_words(error.code))
    };
    let options = ron::Options::default().with_default_extension(ron::extensions::Extensions::IMPLICIT_SOME);
    let mut reader = ron::Deserializer::from_str_with_options(text, &options).map_err(on_line)?;
    match serde_path_to_error::deserialize(&mut reader) {
        Ok(file) => reader.end().map(|()| file).map_err(|error| on_line(reader.span_error(error))),
        Err(error) => {
            // A mistake between two fields has a last segment with no name.
            let field = error.path().to_string().trim_end_matches(['?', '.']).to_owned();
            let cause = on_line(reader.span_error(error.into_inner()));
            Err(if field.is_empty() {
                cause
            } else {
                tr!("theme-fault-in-field", field = field, cause = cause)
            })
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn what_is_left_out_comes_from_the_plain_theme_of_the_same_kind() {
        let theme = read("// Mine\r\n(dark: true, board: (wood: \"#0A0\"))\r\n").unwrap();

        let mut expected = Theme::clone(&Theme::plain(true));
        expected.board.wood = Color32::from_rgb(0, 0xaa, 0);
        assert_eq!(theme, expected);
    }

    #[test]
    fn a_mistake_is_named_with_its_field() {
        for (text, words) in [
            ("(board: (\nwood: \"brown\"))", ["board.wood", "line 2", "“brown”"]),
            ("(window: (text: 5))", ["window.text", "line 1", "quotes"]),
            ("(board: (\n\nwod: \"#fff\"))", ["board", "line 3", "wood"]),
            ("(series: [\"#fff\", \"#ggg\"])", ["series[1]", "line 1", "#ggg"]),
            ("(radius: 0)", ["radius", "2", "14"]),
            ("(gap: NaN)", ["gap", "6", "10"]),
            ("(dark: true\ngap: 8)", ["line", "2", "comma"]),
        ] {
            let error = read(text).unwrap_err();
            assert!(words.iter().all(|word| error.contains(word)), "{error}");
        }
    }
}
