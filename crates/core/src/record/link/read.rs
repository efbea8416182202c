//! The game that a link holds. Its parameters tell the form, whatever the host.

use data_encoding::BASE64URL_NOPAD;
use encoding_rs::UTF_8;

use super::address::{Address, decode};
use super::write::lishogi_ply;
use crate::record::builder::Games;
use crate::record::usen::{self, Branching};
use crate::record::{Cause, Format, Headers, NodeId, ReadError, Reading, Record, Viewpoint, usi};
use crate::shogi::{Color, Move, Position};

/// No SFEN is longer, with a site's path before it.
const LONGEST_POSITION: usize = 1000;

/// None if `text` is no link.
pub fn read(text: &str) -> Option<Result<Reading, ReadError>> {
    let address = Address::parse(text)?;
    let mut games = Games::default();
    let found = match with_usen(&address, &mut games) {
        Some(found) => found,
        None => match usi_start(&address) {
            Some(start) => with_usi(&address, &start, &mut games),
            // A record may follow its source's address.
            None if text.trim().contains(char::is_whitespace) => return None,
            None => Err(ReadError::NotARecord),
        },
    };
    Some(found.and_then(|(format, node)| {
        let mut reading = Reading::of(games, format, UTF_8)?;
        read_names(&address, &mut reading.games[0].headers);
        reading.viewpoint = Some(Viewpoint { node, near: near(&address) });
        Ok(reading)
    }))
}

/// The address to download, if `text` is a link that may lead to a record's file.
pub fn file_address(text: &str) -> Option<String> {
    let address = Address::parse(text)?;
    let is_viewer = !address.is_web || address.is_on("kento-shogi.com");
    if let Some(inner) = address.raw("url").or(address.raw("kifu")).filter(|_| is_viewer) {
        let inner = if inner.contains("://") { inner.to_owned() } else { decode(inner) };
        return Address::parse(&inner).filter(|inner| inner.is_web).map(|inner| escaped(inner.whole));
    }
    // A game's id has eight characters, and four more for its player. The site's own pages are words.
    let id = address.path.split('/').next().unwrap_or("");
    let is_id = [8, 12].contains(&id.len())
        && id.bytes().all(|byte| byte.is_ascii_alphanumeric())
        && !id.bytes().all(|byte| byte.is_ascii_lowercase());
    if address.is_on("lishogi.org") && is_id {
        return Some(format!("https://lishogi.org/game/export/{}", &id[..8]));
    }
    address.is_web.then(|| escaped(address.whole))
}

/// A browser shows, and may copy, an address with its spaces and Japanese as they are.
fn escaped(address: &str) -> String {
    const UNSAFE: percent_encoding::AsciiSet =
        percent_encoding::CONTROLS.add(b' ').add(b'"').add(b'<').add(b'>');
    percent_encoding::utf8_percent_encode(address, &UNSAFE).to_string()
}

fn read_names(address: &Address, headers: &mut Headers) {
    let first = |keys: &[&str]| {
        let value = keys.iter().find_map(|key| address.value(key))?;
        Some(value.replace(char::is_control, " ").trim().to_owned()).filter(|value| !value.is_empty())
    };
    for color in Color::ALL {
        if let Some(name) = first(&color.pick(["bname", "bn", "sente_name"], ["wname", "wn", "gote_name"])) {
            headers.set_player(color, name);
        }
    }
    if let Some(event) = first(&["game_name"]) {
        headers.set(Headers::EVENT, event);
    }
}

fn near(address: &Address) -> Color {
    let is_flipped = |pair| matches!(pair, ("flip", "true") | ("color", "gote") | ("viewpoint", "white"));
    if address.pairs().any(is_flipped) { Color::White } else { Color::Black }
}

/// The node at `ply` of the way to `leaf`, or the leaf if that is nearer.
fn node_at(record: &Record, leaf: NodeId, ply: usize) -> NodeId {
    record.path_to(leaf).get(ply).copied().unwrap_or(leaf)
}

fn with_usen(address: &Address, games: &mut Games) -> Option<Result<(Format, NodeId), ReadError>> {
    let usen_of = |key| address.raw(key).map(decode).filter(|usen| usen::owns(usen));
    let (text, branching, branch, ply) = match usen_of("usen") {
        Some(text) => (text, Branching::FromPrevious, address.number("branch"), address.number("ply")),
        None => {
            let place = address.raw("move").unwrap_or("");
            let (branch, ply) = place.split_once('.').unwrap_or(("0", place));
            (usen_of("u")?, Branching::FromMain, branch.parse().ok(), ply.parse().ok())
        }
    };
    let mut ends = usen::read_game(&text, 1, branching, Vec::new(), games);
    // ShogiHome writes its own kind of branching into a link to Shogi Playground.
    if branching == Branching::FromMain && !games.damage.is_empty() {
        let mut other = Games::default();
        let other_ends = usen::read_game(&text, 1, Branching::FromPrevious, Vec::new(), &mut other);
        if other.damage.is_empty() {
            *games = other;
            ends = other_ends;
        }
    }
    Some(ends.map(|ends| {
        let node = games.records.first().zip(ends.get(branch.unwrap_or(0))).map(|(record, &leaf)| {
            node_at(record, leaf, ply.unwrap_or(0).saturating_sub(record.moves_before as usize))
        });
        (Format::Usen, node.unwrap_or(NodeId::ROOT))
    }))
}

/// The moves of a parameter, parted by spaces. A `+` after a move is its promotion.
fn moves(address: &Address, key: &str) -> Option<String> {
    let moves = decode(address.raw(key)?).replace(['.', '_', ','], " ");
    moves.split(' ').next()?.parse::<Move>().is_ok().then_some(moves)
}

/// The SFEN that ends `part` of an address.
fn position_ending(part: &str) -> Option<String> {
    if part.len() > LONGEST_POSITION {
        return None;
    }
    let part = format!("/{}", decode(part).replace('_', " "));
    let mut tails = part.match_indices('/').map(|(at, _)| &part[at + 1..]);
    tails.find(|sfen| Position::from_sfen(sfen).is_ok()).map(str::to_owned)
}

/// The link's position as USI has it, perhaps with moves. A damaged one is given too, to be named.
fn usi_start(address: &Address) -> Option<String> {
    let encoded = address.raw("xbody").map(decode);
    let decoded = encoded.and_then(|text| BASE64URL_NOPAD.decode(text.trim_end_matches('=').as_bytes()).ok());
    let named = decoded
        .map(|bytes| String::from_utf8_lossy(&bytes).into_owned())
        .or_else(|| ["initpos", "sfen"].iter().find_map(|key| address.value(key)));
    if let Some(named) = named {
        let named = named.replace('_', " ").replace(char::is_control, " ");
        return Some(if usi::owns(&named) { named } else { format!("sfen {named}") });
    }
    let mut parts =
        [address.path, address.fragment].into_iter().chain(address.pairs().map(|(_, value)| value));
    if let Some(sfen) = parts.find_map(position_ending) {
        return Some(format!("sfen {sfen}"));
    }
    moves(address, "moves").or_else(|| moves(address, "branch"))?;
    // What follows `analysis/` is a variant, or a position that could not be read.
    let after = address.path.split_once("analysis/").map_or("", |(_, after)| after);
    Some(match after.trim_start_matches("standard").trim_matches('/') {
        "" => "startpos".to_owned(),
        other => format!("sfen {}", decode(other).replace('_', " ").replace(char::is_control, " ")),
    })
}

fn with_usi(address: &Address, start: &str, games: &mut Games) -> Result<(Format, NodeId), ReadError> {
    let main = moves(address, "moves").unwrap_or_default().replace(char::is_control, " ");
    let format = usi::read(&format!("{start} moves {main}"), games)?;
    let Some(record) = games.records.first_mut() else { return Ok((format, NodeId::ROOT)) };
    let mut leaf = record.end_of_main_line();
    if let Some(branch) = moves(address, "branch") {
        let plies = address.number("branchFrom").unwrap_or(0);
        let shared: Vec<_> = main.split_whitespace().take(plies).collect();
        let mut variation = Games::default();
        if shared.len() == plies {
            let branch = branch.replace(char::is_control, " ");
            usi::read(&format!("{start} moves {} {branch}", shared.join(" ")), &mut variation)?;
        } else {
            variation.skip(1, Cause::NoBranchPoint((plies as u64).saturating_add(1)))?;
        }
        games.damage.append(&mut variation.damage);
        if let Some(line) = variation.records.first() {
            let steps = line.line_from(NodeId::ROOT).skip(1).map(|node| line[node].step().clone());
            leaf = steps.fold(NodeId::ROOT, |node, step| record.add(node, step));
        }
    }
    let before = if address.path.starts_with("analysis") {
        lishogi_ply(record.number(1), record.start().turn()) as usize
    } else {
        0
    };
    let ply = address.fragment.parse().ok().or_else(|| address.number("turn"));
    Ok((format, node_at(record, leaf, ply.unwrap_or(0).saturating_sub(before))))
}
