//! `library list`, `explore` and `stats`.

use anyhow::Result;
use serde_json::{Value, json};

use super::filters::{Filters, me};
use crate::cli::{print, tenths};
use crate::library::naming::label;
use crate::library::statistics::{Figure, Place, Statistics};
use crate::library::{Library, Order, Outcome, Results, Summary};
use crate::shogi::notation::{Marks, Notation};
use crate::shogi::{Color, Position};
use crate::text::one_line;
use crate::tr;

/// So many games are listed for a person, unless a limit is given. A script gets all.
const SCREENFUL: usize = 40;

fn game_json(game: &Summary) -> Value {
    let name = |color: Color| Some(&game.players[color].name).filter(|name| !name.is_empty());
    json!({
        "id": game.id,
        "black": name(Color::Black),
        "white": name(Color::White),
        "date": game.began.map(|began| began.to_string()),
        "winner": game.outcome.winner(),
        "drawn": game.outcome == Outcome::Drawn,
        "plies": game.plies,
        "tags": game.tags.json(),
        "event": Some(&game.event).filter(|event| !event.is_empty()),
        "accuracy": { "black": game.accuracy.black.map(|value| tenths(value.into())), "white": game.accuracy.white.map(|value| tenths(value.into())) },
    })
}

fn game_row(game: &Summary) -> String {
    let [black, white] = Color::ALL.map(|color| {
        let tags = game.tags.of_side(color);
        let names: Vec<_> = [tags.opening(), tags.castle()].into_iter().flatten().map(label).collect();
        let names = if names.is_empty() { String::new() } else { format!(" ({})", names.join(", ")) };
        format!("{}{}{names}", Marks::Triangles.of(color), game.players[color].name)
    });
    let result = match game.outcome {
        Outcome::Won(winner) => winner.pick("1-0", "0-1"),
        Outcome::Drawn => "=",
        Outcome::Unknown => "*",
    };
    let day = game.began.map(|began| began.to_string()).unwrap_or_default();
    one_line(&format!("{:>6}  {day:10}  {result:^3} {:>4}  {black}  {white}", game.id.0, game.plies))
}

pub(super) fn list(library: &mut Library, filters: &Filters, limit: Option<usize>, json: bool) -> Result<()> {
    let mut games = library.select(&filters.filter(library)?)?;
    let total = games.len();
    Order::default().sort(&mut games);
    games.truncate(limit.unwrap_or(if json { total } else { SCREENFUL }));
    if json {
        let games: Vec<_> = games.iter().map(|chosen| game_json(&chosen.game).to_string()).collect();
        return print(format_args!(r#"{{"total":{total},"games":[{}]}}"#, games.join(",")));
    }
    let count = tr!("cli-library-listed", shown = games.len(), count = total);
    print(Vec::from_iter(games.iter().map(|chosen| game_row(&chosen.game)).chain([count])).join("\n"))
}

pub(super) fn explore(library: &mut Library, filters: &Filters, json: bool) -> Result<()> {
    let mut filter = filters.filter(library)?;
    let position = filter.position.take().unwrap_or_else(Position::start);
    let explored = library.explore(&position, &filter)?;
    if json {
        let mut object = json!(explored.results);
        object["moves"] = json!(explored.moves);
        return print(object);
    }
    let row = |Results { games, black_wins, white_wins, draws }| {
        tr!("cli-library-results", count = games, black = black_wins, white = white_wins, draws = draws)
    };
    let moves = explored.moves.iter().map(|explored| {
        format!(
            "{}\t{}",
            Notation::usual().line(&position, &[explored.mv], None, Marks::Triangles),
            row(explored.results)
        )
    });
    print(Vec::from_iter([row(explored.results)].into_iter().chain(moves)).join("\n"))
}

/// `figure`, as further fields of `head`.
fn figure_json(mut head: Value, figure: &Figure) -> Value {
    let Figure { games, wins, draws, losses, accuracy, .. } = figure;
    for (key, count) in [("games", games.len()), ("wins", *wins), ("draws", *draws), ("losses", *losses)] {
        head[key] = count.into();
    }
    head["accuracy"] = accuracy.value().map(tenths).into();
    head
}

fn stats_json(statistics: &Statistics) -> Value {
    let by_tag = |figures: &[(String, Figure)]| -> Value {
        figures.iter().map(|(tag, figure)| figure_json(json!({ "tag": tag }), figure)).collect()
    };
    let place = |place: &Place| json!({ "id": place.game, "ply": place.ply });
    let of_moves = |mut head: Value, figure: &Figure| {
        head["moves"] = figure.accuracy.count.into();
        head["mistakes"] = figure.mistakes.into();
        figure_json(head, figure)
    };
    let Statistics { by_side, by_month, by_phase, by_seconds, .. } = statistics;
    let mut all = figure_json(json!({}), &statistics.all);
    all["by_tag"] = by_tag(&statistics.by_tag);
    all["by_opponent_tag"] = by_tag(&statistics.by_opponents_tag);
    all["by_side"] =
        by_side.iter().map(|(side, figure)| figure_json(json!({ "side": side }), figure)).collect();
    all["by_month"] = by_month
        .iter()
        .map(|((year, month), figure)| figure_json(json!({ "month": format!("{year}-{month:02}") }), figure))
        .collect();
    all["by_phase"] =
        by_phase.iter().map(|(phase, figure)| of_moves(json!({ "phase": phase }), figure)).collect();
    all["by_seconds"] =
        by_seconds.iter().map(|(least, figure)| of_moves(json!({ "from": least }), figure)).collect();
    all["leads"] = statistics.leads.games.len().into();
    all["leads_thrown"] = statistics.leads_thrown.iter().map(place).collect();
    all["missed_mates"] = statistics.missed_mates.iter().map(place).collect();
    all["recurring"] = Value::from_iter(statistics.recurring.iter().map(|recurring| {
        let mistakes: Value = recurring
            .mistakes
            .iter()
            .map(|(at, mv)| json!({ "id": at.game, "ply": at.ply, "move": mv }))
            .collect();
        json!({ "sfen": recurring.position.sfen(), "mistakes": mistakes })
    }));
    all
}

fn figure_row(name: &str, figure: &Figure) -> String {
    let Figure { games, wins, draws, losses, .. } = figure;
    let score = figure.score().map_or_else(|| "-".to_owned(), |score| format!("{score:.0}%"));
    let few = if figure.is_small() { "*" } else { " " };
    let accuracy =
        figure.accuracy.value().map_or_else(|| "-".to_owned(), |accuracy| format!("{accuracy:.1}"));
    format!(
        "{:>6}{few} {:>14} {score:>5} {accuracy:>8}  {}",
        games.len(),
        format!("{wins}-{draws}-{losses}"),
        one_line(name)
    )
}

pub(super) fn stats(library: &mut Library, filters: &Filters, json: bool) -> Result<()> {
    let mut filter = filters.filter(library)?;
    if !filter.has_one_side() {
        filter.player = me(library)?;
    }
    let statistics = library.statistics(&filter)?;
    if json {
        return print(stats_json(&statistics));
    }
    let mut rows = vec![tr!("cli-library-columns"), figure_row(&tr!("library-all-games"), &statistics.all)];
    rows.extend(statistics.by_side.iter().map(|(side, figure)| figure_row(&side.name(), figure)));
    let sections = [
        (tr!("library-by-opening"), &statistics.by_tag),
        (tr!("library-by-opponent"), &statistics.by_opponents_tag),
    ];
    for (title, figures) in sections.into_iter().filter(|(_, figures)| !figures.is_empty()) {
        rows.push(format!("\n{title}"));
        rows.extend(figures.iter().map(|(tag, figure)| figure_row(label(tag), figure)));
    }
    if !statistics.by_phase.is_empty() {
        rows.push(format!("\n{}", tr!("library-by-phase")));
        rows.extend(statistics.by_phase.iter().map(|(phase, figure)| figure_row(&phase.name(), figure)));
        let (thrown, leads) = (statistics.leads_thrown.len(), statistics.leads.games.len());
        rows.push(format!("\n{}", tr!("library-leads-thrown", thrown = thrown, count = leads)));
        rows.push(tr!("library-mates-missed", count = statistics.missed_mates.len()));
    }
    rows.push(format!("\n{}", tr!("library-star")));
    print(rows.join("\n"))
}
