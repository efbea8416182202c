//! A player's time control: a preset, or its figures one by one.

use std::time::Duration;

use egui::{DragValue, Ui};

use crate::game::Limits;
use crate::gui::look::controls;
use crate::tournament::limits_text;
use crate::tr;

#[derive(Clone, Copy, PartialEq)]
enum Kind {
    None,
    Byoyomi,
    Fischer,
    Movetime,
    Nodes,
    Depth,
}

/// What the main time is typed in.
#[derive(Clone, Copy, PartialEq)]
enum Unit {
    Minutes,
    Seconds,
}

impl Kind {
    const ALL: [Self; 6] =
        [Self::None, Self::Byoyomi, Self::Fischer, Self::Movetime, Self::Nodes, Self::Depth];

    fn of(limits: &Limits) -> Self {
        match limits {
            Limits { increment: Some(_), .. } => Self::Fischer,
            _ if limits.has_clock() => Self::Byoyomi,
            Limits { movetime: Some(_), .. } => Self::Movetime,
            Limits { nodes: Some(_), .. } => Self::Nodes,
            Limits { depth: Some(_), .. } => Self::Depth,
            _ => Self::None,
        }
    }

    fn label(&self) -> String {
        tr!([
            "clock-kind-none",
            "clock-kind-byoyomi",
            "clock-kind-fischer",
            "clock-kind-movetime",
            "clock-kind-nodes",
            "clock-kind-depth"
        ][*self as usize])
    }

    fn usual(self, unit: Unit) -> Limits {
        match self {
            Self::None => Limits::default(),
            Self::Byoyomi if unit == Unit::Seconds => byoyomi(0, 1),
            Self::Fischer if unit == Unit::Seconds => with_a_hundredth(10),
            Self::Byoyomi => byoyomi(10, 30),
            Self::Fischer => fischer(5, 10),
            Self::Movetime => Limits { movetime: seconds(1), ..Limits::default() },
            Self::Nodes => Limits { nodes: Some(100_000), ..Limits::default() },
            Self::Depth => Limits { depth: Some(8), ..Limits::default() },
        }
    }
}

fn seconds(seconds: u64) -> Option<Duration> {
    Some(Duration::from_secs(seconds))
}

fn byoyomi(minutes: u64, each: u64) -> Limits {
    Limits {
        time: seconds(minutes * 60).filter(|_| minutes > 0),
        byoyomi: seconds(each).filter(|_| each > 0),
        ..Limits::default()
    }
}

fn fischer(minutes: u64, added: u64) -> Limits {
    Limits { time: seconds(minutes * 60), increment: seconds(added), ..Limits::default() }
}

/// Tests add a hundredth of the main time for each move.
fn with_a_hundredth(main: u64) -> Limits {
    Limits { time: seconds(main), increment: Some(Duration::from_millis(main * 10)), ..Limits::default() }
}

fn presets() -> impl Iterator<Item = Limits> {
    let byoyomis = [(0, 1), (0, 10), (0, 30), (3, 0), (10, 0), (10, 30), (15, 60), (30, 60)];
    let fischers = [(1, 2), (5, 5), (5, 10), (15, 10)];
    let clocks = byoyomis
        .map(|(main, each)| byoyomi(main, each))
        .into_iter()
        .chain(fischers.map(|(main, added)| fischer(main, added)));
    [Limits::default()].into_iter().chain(clocks)
}

fn describe(limits: &Limits) -> String {
    let in_seconds = |time: Option<Duration>| time.unwrap_or_default().as_secs_f32();
    let minutes = in_seconds(limits.time) / 60.0;
    let each = in_seconds(limits.byoyomi);
    match Kind::of(limits) {
        _ if !presets().any(|preset| preset == *limits) => tr!("editor-custom"),
        Kind::Fischer => tr!("preset-fischer", minutes = minutes, seconds = in_seconds(limits.increment)),
        Kind::Byoyomi if each == 0.0 => tr!("preset-sudden-death", minutes = minutes),
        Kind::Byoyomi if minutes == 0.0 => tr!("seconds-a-move", seconds = each),
        Kind::Byoyomi => tr!("preset-byoyomi", minutes = minutes, seconds = each),
        kind => kind.label(),
    }
}

/// Whether a player with these limits could make a move at all.
pub fn allows_a_move(limits: &Limits) -> bool {
    let times = [limits.time, limits.byoyomi, limits.increment];
    times.iter().all(Option::is_none) || times.into_iter().flatten().any(|time| !time.is_zero())
}

/// A human can only be given a clock; an engine can be given any limit.
pub fn edit(ui: &mut Ui, limits: &mut Limits, for_engine: bool) {
    let kinds = &Kind::ALL[..if for_engine { Kind::ALL.len() } else { 3 }];
    if !kinds.contains(&Kind::of(limits)) {
        *limits = Limits::default();
    }
    controls::choice(ui, &tr!("clock-preset"), ui.available_width(), limits, presets(), describe);
    figures(ui, limits, kinds, Unit::Minutes);
}

/// For games between engines, whose clocks count in seconds.
pub fn edit_for_tests(ui: &mut Ui, limits: &mut Limits) {
    let byoyomis = [(0, 1), (0, 10), (10, 30)].map(|(main, each)| byoyomi(main, each));
    let fischers = [(1, 2), (5, 10), (15, 5)].map(|(main, added)| fischer(main, added));
    let presets = [10, 30, 60].map(with_a_hundredth).into_iter().chain(fischers).chain(byoyomis);
    let text = |limits: &Limits| match limits_text(limits) {
        text if text.is_empty() => Kind::None.label(),
        text => text,
    };
    controls::choice(ui, &tr!("clock-preset"), ui.available_width(), limits, presets, text);
    figures(ui, limits, &Kind::ALL[1..], Unit::Seconds);
}

/// How long an engine searches one position.
pub fn search_limit(ui: &mut Ui, limits: &mut Limits) {
    figures(ui, limits, &Kind::ALL[3..], Unit::Seconds);
}

fn figures(ui: &mut Ui, limits: &mut Limits, kinds: &[Kind], unit: Unit) {
    ui.horizontal(|ui| {
        ui.spacing_mut().item_spacing.x = 4.0;
        ui.spacing_mut().button_padding.x = 7.0;
        let mut kind = Kind::of(limits);
        // The list of presets above says "No clock" already.
        let is_none = kind == Kind::None;
        let label =
            |kind: &Kind| if is_none && *kind == Kind::None { tr!("clock-kind-other") } else { kind.label() };
        if controls::choice(ui, &tr!("clock-kind"), 140.0, &mut kind, kinds.iter().copied(), label) {
            *limits = kind.usual(unit);
        }
        if matches!(kind, Kind::Byoyomi | Kind::Fischer) {
            let (seconds, unit, label) = match unit {
                Unit::Minutes => (60.0, tr!("unit-minutes"), tr!("clock-main")),
                Unit::Seconds => (1.0, tr!("unit-seconds"), tr!("clock-main-seconds")),
            };
            time(ui, &mut limits.time, seconds, 0.0, unit, label);
            ui.label("+");
        }
        match kind {
            Kind::None => {}
            Kind::Byoyomi => time(ui, &mut limits.byoyomi, 1.0, 0.0, tr!("unit-seconds"), kind.label()),
            Kind::Fischer => time(ui, &mut limits.increment, 1.0, 0.0, tr!("unit-seconds"), kind.label()),
            Kind::Movetime => time(ui, &mut limits.movetime, 1.0, 0.01, tr!("unit-seconds"), kind.label()),
            Kind::Nodes => {
                ui.add(DragValue::new(limits.nodes.get_or_insert(1)).range(1..=u64::pow(10, 12)).speed(1000))
                    .accessible_name(kind.label());
            }
            Kind::Depth => {
                _ = ui
                    .add(DragValue::new(limits.depth.get_or_insert(1)).range(1..=200).speed(0.1))
                    .accessible_name(kind.label())
            }
        }
    });
}

fn time(
    ui: &mut Ui,
    time: &mut Option<Duration>,
    unit_seconds: f64,
    least: f64,
    unit: String,
    label: String,
) {
    let mut value = time.unwrap_or_default().as_secs_f64() / unit_seconds;
    let drag = DragValue::new(&mut value)
        .range(least..=360_000.0 / unit_seconds)
        .speed(1.0)
        .max_decimals(3)
        .update_while_editing(false)
        .suffix(format!(" {unit}"));
    if ui.add(drag).accessible_name(label).changed() {
        *time = Some(Duration::from_millis((value * unit_seconds * 1000.0).round() as u64));
    }
}
