//! `sheet`: records as a score sheet to print.

use std::path::PathBuf;

use serde_json::json;

use super::{print, remark};
use crate::config::Home;
use crate::print::{SheetForm, sheet};
use crate::record::{NodeId, Viewpoint};
use crate::shogi::Color;
use crate::shogi::notation::Notation;
use crate::{files, tr};

#[derive(clap::Args)]
pub struct Args {
    #[arg(required = true, value_name = "FILE", help = tr!("cli-records"))]
    files: Vec<PathBuf>,
    #[arg(short, long, value_name = "FILE", help = tr!("cli-convert-out"))]
    out: Option<PathBuf>,
    #[arg(long, value_name = "N", default_value_t = SheetForm::default().diagram_every, help = tr!("cli-sheet-diagrams"))]
    diagram_every: u32,
    #[arg(long, help = tr!("cli-sheet-no-comments"))]
    no_comments: bool,
}

impl Args {
    pub fn run(&self, json: bool) -> anyhow::Result<()> {
        let mut records = Vec::new();
        for file in files::find(&self.files, self.out.as_deref()) {
            let path = file.path.display();
            let reading = file.open().map_err(|error| anyhow::anyhow!("{path}: {error}"))?;
            if let Some(damage) = reading.damage.first() {
                anyhow::bail!("{path}: {damage}");
            }
            records.extend(reading.games);
        }
        let start = Viewpoint { node: NodeId::ROOT, near: Color::Black };
        let games: Vec<_> = records.iter().map(|record| (record, start)).collect();
        let form = SheetForm { comments: !self.no_comments, diagram_every: self.diagram_every };
        let html = sheet(&games, form, Notation::usual());

        if let Some(path) = &self.out {
            let write = |path: &_| files::write_atomically(path, html.as_bytes());
            let saved =
                files::write_typed(path, &Home::find()?.replaced(), write).map_err(anyhow::Error::msg)?;
            if let Some(notice) = saved.notice() {
                remark(notice);
            }
        }
        let written = self.out.as_ref().map(|path| path.to_string_lossy());
        match (json, self.out.is_none().then_some(html)) {
            (true, text) => print(json!({ "games": games.len(), "written": written, "text": text })),
            (false, Some(text)) => print(text.trim_end()),
            (false, None) => Ok(()),
        }
    }
}
