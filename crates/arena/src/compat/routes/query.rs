//! A route's query, and why a route gives no answer.

use std::collections::HashMap;
use std::ops::Range;

use percent_encoding::percent_decode_str;

use crate::Error;

const MOST_ROWS: usize = 500;

#[derive(Default)]
pub struct Query(HashMap<String, String>);

pub enum RouteError {
    NotFound(String),
    /// The parameter of this name is wrong.
    BadRequest(String),
    Failed(Error),
}

impl From<Error> for RouteError {
    fn from(error: Error) -> Self {
        Self::Failed(error)
    }
}

pub fn percent_decoded(text: &str) -> String {
    percent_decode_str(text).decode_utf8_lossy().into_owned()
}

impl Query {
    pub fn parse(text: &str) -> Self {
        let text = text.replace('+', " ");
        let pairs = text.split('&').filter_map(|pair| pair.split_once('='));
        Self(pairs.map(|(name, value)| (percent_decoded(name), percent_decoded(value))).collect())
    }

    pub fn text(&self, name: &str) -> &str {
        self.0.get(name).map_or("", |value| value)
    }

    fn number(&self, name: &str, usual: usize) -> Result<usize, RouteError> {
        self.0
            .get(name)
            .map_or(Ok(usual), |text| text.parse().map_err(|_| RouteError::BadRequest(name.to_owned())))
    }

    /// The rows that `offset` and `limit` ask for.
    pub fn page(&self) -> Result<Range<usize>, RouteError> {
        let offset = self.number("offset", 0)?;
        Ok(offset..offset.saturating_add(self.number("limit", 50)?.min(MOST_ROWS)))
    }
}
