//! A small board for each game in play.

use std::collections::BTreeMap;
use std::time::{Duration, Instant};

use egui::{Align, FontId, Rect, Role, Sense, Ui, vec2};

use crate::gui::board::{Geometry, Scene};
use crate::gui::look::{Theme, controls, figures, fonts};
use crate::gui::shell::panes::section;
use crate::shogi::notation::Marks;
use crate::shogi::{Bound, Color};
use crate::tournament::{LiveGame, Snapshot};
use crate::tr;

const NAME: f32 = 22.0;

pub fn boards(ui: &mut Ui, snapshot: &Snapshot, games: &[LiveGame], lettered: bool) {
    // Between two games a table shows the last, so that the page neither jumps nor flickers.
    let id = ui.make_persistent_id("tables");
    let games = ui.data_mut(|data| {
        let shown = data.get_temp_mut_or_default::<BTreeMap<usize, LiveGame>>(id);
        shown.extend(games.iter().map(|game| (game.table, game.clone())));
        shown.retain(|_, _| snapshot.status.is_active());
        shown.clone()
    });
    let Some(tables) = games.last_key_value().map(|(table, _)| table + 1) else { return };
    section(ui, None, |ui| {
        let gap = Theme::of(ui).gap * 2.0;
        let across = (((ui.available_width() + gap) / (250.0 + gap)) as usize).clamp(1, tables.max(2));
        let width = ((ui.available_width() + gap) / across as f32 - gap).min(360.0).floor();
        let size = vec2(width, (width / Geometry::SIZE.x * Geometry::SIZE.y).round() + NAME * 2.0);
        let (area, _) = ui.allocate_exact_size(
            vec2(ui.available_width(), (size.y + gap) * tables.div_ceil(across) as f32 - gap),
            Sense::hover(),
        );
        let spare = area.width() + gap - (size.x + gap) * across.min(tables) as f32;
        for game in games.values() {
            let place =
                vec2((game.table % across) as f32, (game.table / across) as f32) * (size + vec2(gap, gap));
            let rect = Rect::from_min_size(area.min + place + vec2((spare / 2.0).floor(), 0.0), size);
            if ui.is_rect_visible(rect) {
                board(ui, rect, snapshot, game, lettered);
            }
        }
    });
}

fn board(ui: &Ui, rect: Rect, snapshot: &Snapshot, game: &LiveGame, lettered: bool) {
    let theme = Theme::of(ui);
    let geometry = Geometry::fit(rect.shrink2(vec2(0.0, NAME)), Color::Black, ui.pixels_per_point());
    Scene::new(&game.position, game.last_move, lettered).draw(
        &mut ui.painter().clone(),
        &geometry,
        &theme.board,
    );
    for color in Color::ALL {
        let mut row = color.pick(rect.with_min_y(rect.bottom() - NAME), rect.with_max_y(rect.top() + NAME));
        let reading = game.clocks.reading(color, Instant::now());
        let clock = reading.main.filter(|main| !main.is_zero()).map(figures::countdown);
        let score = game.scores[color].map(|score| figures::score(score, Bound::Exact));
        let text = [score, clock].into_iter().flatten().collect::<Vec<_>>().join("   ");
        row.max.x = controls::text_in(
            ui,
            row,
            Align::Max,
            &text,
            FontId::proportional(12.0),
            theme.window.faint_text,
        )
        .left()
            - 6.0;
        let name = format!("{} {}", Marks::Pieces.of(color), snapshot.engines[game.players[color]]);
        controls::text_in(ui, row, Align::Min, &name, fonts::bold(12.5), theme.window.text);
    }
    let text = if game.started {
        tr!("tournament-live", number = game.number, plies = game.plies)
    } else {
        tr!("game-starting")
    };
    let response = ui.interact(rect, ui.make_persistent_id(game.table), Sense::hover());
    controls::name(&response, Role::Image, || text.clone());
    response.on_hover_text(text);
    if game.clocks.running().is_some() {
        ui.request_repaint_after(Duration::from_secs(1));
    }
}
