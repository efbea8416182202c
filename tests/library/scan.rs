//! The explorer and the statistics agree with a plain scan of the games, through adds, edits and deletes.

use std::collections::BTreeMap;

use komadai::library::naming::Names;
use komadai::library::{Arrival, Filter, GameId, Library, Outcome, Pieces, Players, Results};
use komadai::record::{NodeId, Record};
use komadai::shogi::{Color, Move, Position};

use crate::{empty, ids, random_game};

const NAMES: [&str; 4] = ["Ann", "ann 2級", "Bo", "Cy"];

/// Each game, and whether it is deleted.
type Model = BTreeMap<GameId, (Record, bool)>;

fn new_game(rng: &mut fastrand::Rng, serial: &mut u32) -> Record {
    let (plies, choices) = if rng.bool() { (rng.usize(..14), 3) } else { (rng.usize(..40), 99) };
    let mut record = random_game(rng, plies, choices);
    let black = rng.usize(..4);
    record.headers.set_player(Color::Black, NAMES[black]);
    record.headers.set_player(Color::White, NAMES[(black + 2) % 4]);
    *serial += 1;
    record.headers.set("開始日時", format!("{}/01/01", 2000 + *serial));
    record
}

fn positions(record: &Record) -> Vec<(Position, Option<Move>)> {
    let next = |node: NodeId| record[record[node].next()?].step().mv();
    record.line_from(NodeId::ROOT).map(|node| (record.position_at(node), next(node))).collect()
}

fn anns_side(record: &Record) -> Option<Color> {
    Color::ALL
        .into_iter()
        .find(|&color| record.headers.player(color).unwrap().to_lowercase().starts_with("ann"))
}

fn check(library: &mut Library, model: &Model, rng: &mut fastrand::Rng) {
    let present =
        || model.iter().filter(|(_, (_, is_deleted))| !is_deleted).map(|(id, (record, _))| (id.0, record));
    let anns = Filter { player: Players::new(["ANN"]), ..Filter::default() };
    let Some((record, _)) = rng.choice(model.values()) else { return };
    let (position, _) = rng.choice(positions(record).into_iter().take(6).collect::<Vec<_>>()).unwrap();

    for filter in [&Filter::default(), &anns] {
        let mut results = Results::default();
        let mut moves = BTreeMap::<Move, Results>::new();
        let mut games = Vec::new();
        for (id, record) in
            present().filter(|(_, record)| filter.player.is_empty() || anns_side(record).is_some())
        {
            let Some((_, next)) = positions(record).into_iter().find(|(reached, _)| *reached == position)
            else {
                continue;
            };
            games.push(id);
            results.count(Outcome::of(record));
            if let Some(mv) = next {
                moves.entry(mv).or_default().count(Outcome::of(record));
            }
        }
        let explored = library.explore(&position, filter).unwrap();
        assert_eq!(explored.results, results);
        assert_eq!(
            BTreeMap::from_iter(explored.moves.iter().map(|explored| (explored.mv, explored.results))),
            moves
        );
        assert_eq!(ids(library, &Filter { position: Some(position), ..filter.clone() }), games);
        let mut latest: Vec<_> = games.iter().map(|&id| (model[&GameId(id)].0.headers.began(), id)).collect();
        latest.sort_by(|a, b| b.cmp(a));
        assert!(
            explored
                .latest
                .iter()
                .map(|(chosen, _)| chosen.game.id.0)
                .eq(latest.iter().take(20).map(|game| game.1))
        );
    }

    let pieces = Pieces::new(position.pieces().filter(|_| rng.u8(..3) == 0).collect());
    let has_pieces = |record| positions(record).iter().any(|(position, _)| pieces.are_in(position));
    let expected: Vec<_> = present().filter(|(_, record)| has_pieces(record)).map(|(id, _)| id).collect();
    assert_eq!(ids(library, &Filter { pieces: Some(pieces.clone()), ..Filter::default() }), expected);

    let mut by_tag = BTreeMap::<String, [usize; 4]>::new();
    for (record, side) in present().filter_map(|(_, record)| Some((record, anns_side(record)?))) {
        let outcome = Outcome::of(record);
        for tag in Names::of(record).tags().seen_by(side).chain([""]) {
            let counts = [
                true,
                outcome == Outcome::Won(side),
                outcome == Outcome::Drawn,
                outcome == Outcome::Won(!side),
            ];
            for (sum, count) in by_tag.entry(tag.to_owned()).or_default().iter_mut().zip(counts) {
                *sum += usize::from(count);
            }
        }
    }
    let statistics = library.statistics(&anns).unwrap();
    let figures = statistics
        .by_tag
        .into_iter()
        .chain([(String::new(), statistics.all)])
        .filter(|(_, figure)| !figure.games.is_empty());
    let figures =
        figures.map(|(tag, figure)| (tag, [figure.games.len(), figure.wins, figure.draws, figure.losses]));
    assert_eq!(BTreeMap::from_iter(figures), by_tag);
}

#[test]
fn searches_agree_with_a_plain_scan() {
    for seed in 0..3 {
        let rng = &mut fastrand::Rng::with_seed(seed);
        let (_folder, mut writer) = empty();
        let mut reader = Library::open(writer.path()).unwrap();
        let mut model = Model::new();
        let serial = &mut 0;
        for _ in 0..40 {
            let id = rng.choice(model.keys().copied());
            match (rng.u8(..8), id) {
                (0 | 1, Some(id)) => {
                    let edited = new_game(rng, serial);
                    writer.save(id, &model[&id].0, &edited).unwrap();
                    model.get_mut(&id).unwrap().0 = edited;
                }
                (2 | 3, Some(id)) => {
                    let is_deleted = &mut model.get_mut(&id).unwrap().1;
                    *is_deleted = !*is_deleted;
                    writer.set_deleted(&[id], *is_deleted).unwrap();
                }
                (4, _) => {
                    writer.purge(&Vec::from_iter(model.keys().copied())).unwrap();
                    model.retain(|_, (_, is_deleted)| !*is_deleted);
                }
                _ => {
                    let records = Vec::from_iter((0..rng.usize(1..24)).map(|_| new_game(rng, serial)));
                    for (arrival, record) in writer.add(&records).unwrap().into_iter().zip(records) {
                        assert!(matches!(arrival, Arrival::Added(_)));
                        model.insert(arrival.id(), (record, false));
                    }
                }
            }
            check(if rng.bool() { &mut reader } else { &mut writer }, &model, rng);
        }
    }
}

#[test]
fn a_game_leaves_my_earlier_ones_at_its_first_new_position() {
    let (_folder, mut library) = empty();
    let games = [
        ("私", "他", "▲7六歩△3四歩▲2六歩"),
        ("他", "私", "▲7六歩△8四歩"),
        ("私", "他", "▲7六歩△3四歩▲6六歩△8四歩"),
    ];
    for (day, (black, white, moves)) in (1..).zip(games) {
        crate::add(&mut library, &format!("開始日時：2027/01/0{day}\n先手：{black}\n後手：{white}\n{moves}"));
    }
    let departures =
        library.departures(&Filter { player: Players::new(["私"]), ..Filter::default() }, 9).unwrap();
    let found: Vec<_> =
        departures.iter().map(|left| (left.chosen.game.id.0, left.ply, left.mv.to_string())).collect();
    assert_eq!(found, [(3, 3, "6g6f".to_owned()), (2, 1, "7g7f".to_owned()), (1, 1, "7g7f".to_owned())]);
}
