//! The points of both sides on the board, for an agreed impasse and for a declaration.

use egui::{Grid, RichText, Ui};

use crate::gui::look::controls;
use crate::gui::shell::{Actions, Dialog, Flow, Placement, View, close, title};
use crate::shogi::notation::Marks;
use crate::shogi::{Color, Declaration, History, ImpasseCount, ImpasseRule};
use crate::tr;

pub struct ImpasseDialog;

type Cell = fn(ImpasseCount) -> String;

fn declaration(count: ImpasseCount, rule: ImpasseRule) -> String {
    match count.declaration(rule) {
        Declaration::Wins => tr!("impasse-wins"),
        Declaration::Draws => tr!("impasse-draws"),
        Declaration::Loses => tr!("impasse-not-met"),
    }
}

fn yes_or_no(holds: bool) -> String {
    if holds { tr!("impasse-yes") } else { tr!("impasse-no") }
}

impl Dialog for ImpasseDialog {
    fn ui(&mut self, ui: &mut Ui, view: View, _: &mut Actions) -> Flow {
        let Some(document) = view.board else { return Flow::Close };
        title(ui, tr!("impasse-title"), 440.0);
        let record = document.record();
        let game = History::new(*record.start()).ok();
        let counts = Color::ALL.map(|color| {
            let given = game.as_ref().map_or(0, |game| game.handicap_points(color));
            document.position().impasse_count(color, given)
        });
        let rows: [(String, Cell); 7] = [
            (tr!("impasse-total"), |count| count.total.to_string()),
            (tr!("impasse-king"), |count| yes_or_no(count.has_king_entered)),
            (tr!("impasse-pieces"), |count| count.entered_pieces.to_string()),
            (tr!("impasse-declared"), |count| count.declared.to_string()),
            (tr!("impasse-check"), |count| yes_or_no(count.is_in_check)),
            (tr!("impasse-27"), |count| declaration(count, ImpasseRule::Points27)),
            (tr!("impasse-24"), |count| declaration(count, ImpasseRule::Points24)),
        ];
        Grid::new("impasse").striped(true).min_col_width(104.0).spacing([16.0, 4.0]).show(ui, |ui| {
            ui.label("");
            for color in Color::ALL {
                ui.label(controls::strong(format!(
                    "{} {}",
                    Marks::Pieces.of(color),
                    record.side(color).name()
                )));
            }
            ui.end_row();
            for (label, value) in rows {
                ui.label(RichText::new(&label).weak());
                for count in counts {
                    let name = format!("{label}, {}: {}", record.side(count.color).name(), value(count));
                    ui.label(value(count)).accessible_name(name);
                }
                ui.end_row();
            }
        });
        ui.label(controls::faint(tr!("impasse-help")));
        close(ui)
    }

    fn placement(&self) -> Placement {
        Placement::Aside
    }
}
