//! The parts of an address, as people paste one.

use percent_encoding::percent_decode_str;

pub struct Address<'a> {
    /// All but the fragment.
    pub whole: &'a str,
    pub is_web: bool,
    pub host: &'a str,
    /// With no `/` at its start.
    pub path: &'a str,
    query: &'a str,
    pub fragment: &'a str,
}

pub fn decode(text: &str) -> String {
    percent_decode_str(text).decode_utf8_lossy().into_owned()
}

impl<'a> Address<'a> {
    /// None unless `text` is one line that begins with a known scheme.
    pub fn parse(text: &'a str) -> Option<Self> {
        let text = text
            .trim_matches(|letter: char| letter.is_whitespace() || "\u{feff}<>\"'`“”「」".contains(letter));
        let (scheme, _) = text[..text.floor_char_boundary(16)].split_once("://")?;
        let is_web = ["http", "https"].iter().any(|known| scheme.eq_ignore_ascii_case(known));
        if !is_web && scheme != "piyoshogi" || text.contains(['\n', '\r']) {
            return None;
        }
        let (whole, fragment) = text.split_once('#').unwrap_or((text, ""));
        let rest = &whole[scheme.len() + 3..];
        let (rest, query) = rest.split_once('?').unwrap_or((rest, ""));
        let (host, path) = rest.split_once('/').unwrap_or((rest, ""));
        Some(Self { whole, is_web, host, path, query, fragment })
    }

    pub fn is_on(&self, site: &str) -> bool {
        self.host.trim_start_matches("www.").eq_ignore_ascii_case(site)
    }

    /// The keys and values of its query, not yet decoded.
    pub fn pairs(&self) -> impl Iterator<Item = (&'a str, &'a str)> {
        self.query.split('&').filter_map(|pair| pair.trim_start_matches("amp;").split_once('='))
    }

    pub fn raw(&self, key: &str) -> Option<&'a str> {
        self.pairs().find(|&(known, value)| known == key && !value.is_empty()).map(|(_, value)| value)
    }

    /// A `+` is a space, unless the value has its spaces in another way: then it is a promotion's.
    pub fn value(&self, key: &str) -> Option<String> {
        let raw = self.raw(key)?;
        let has_spaces = raw.contains("%20") || raw.contains([' ', '_']);
        Some(if has_spaces { decode(raw) } else { decode(&raw.replace('+', " ")) })
    }

    pub fn number(&self, key: &str) -> Option<usize> {
        self.raw(key)?.parse().ok()
    }
}
