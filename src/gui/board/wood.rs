//! The board and the stands as blocks of wood: shadow, side, grain and bevel, all from a few plain shapes.

use egui::{Color32, Pos2, Rect, Vec2, pos2, vec2};

use super::{Canvas, Geometry};
use crate::gui::look::BoardColors;
use crate::shogi::Color;

/// How much of a block's near side shows, in cell widths.
const THICKNESS: f32 = 0.13;
/// The points along a line of the grain.
const BENDS: usize = 7;

pub(super) fn draw(canvas: &mut impl Canvas, geometry: &Geometry, colors: &BoardColors) {
    let unit = geometry.cell.x;
    let mut random = fastrand::Rng::with_seed(81);
    block(canvas, geometry.wood(), colors.wood, unit, colors, &mut random);
    for stand in Color::ALL.map(|color| geometry.stand(color)).into_iter().chain(geometry.piece_box) {
        block(canvas, stand, colors.stand, unit * 0.7, colors, &mut random);
        tray(canvas, stand, unit, colors);
    }
}

/// The theme's grain sets how strongly the wood is modelled, so a theme without grain has flat colours.
fn relief(colors: &BoardColors) -> f32 {
    (f32::from(colors.grain.a()) / 32.0).min(1.3)
}

fn light(colors: &BoardColors, strength: f32) -> Color32 {
    Color32::WHITE.gamma_multiply(strength * relief(colors))
}

fn shade(colors: &BoardColors, strength: f32) -> Color32 {
    colors.line.gamma_multiply(strength * relief(colors))
}

fn block(
    canvas: &mut impl Canvas,
    top: Rect,
    color: Color32,
    unit: f32,
    colors: &BoardColors,
    random: &mut fastrand::Rng,
) {
    let radius = unit * 0.05;
    let whole = top.with_max_y(top.bottom() + (unit * THICKNESS).round());
    for step in 1..=5 {
        let spread = unit * 0.022 * step as f32;
        let shadow = whole.expand(spread).translate(vec2(0.0, spread * 0.6));
        canvas.fill(shadow, radius + spread, Color32::BLACK.gamma_multiply(0.04 * relief(colors)));
    }
    canvas.fill(whole.with_min_y(top.center().y), radius, colors.edge);
    let side = whole.with_min_y(top.bottom()).shrink2(vec2(radius / 3.0, 0.0));
    canvas.fade(side, Vec2::DOWN, [shade(colors, 0.05), shade(colors, 0.4)]);
    canvas.fill(top, radius, color);
    if relief(colors) == 0.0 {
        return;
    }
    let face = top.shrink(radius / 3.0);
    figure(canvas, face, unit, colors, random);
    grain(canvas, face, side.bottom(), unit, colors, random);
    // The light comes from the far side.
    let (far, near) = face.split_top_bottom_at_fraction(0.45);
    canvas.fade(far, Vec2::DOWN, [light(colors, 0.13), light(colors, 0.0)]);
    canvas.fade(near, Vec2::DOWN, [shade(colors, 0.0), shade(colors, 0.07)]);
    let bevel = (unit * 0.025).max(1.0);
    canvas.fill(face.with_max_y(face.top() + bevel), 0.0, light(colors, 0.4));
    canvas.fill(face.with_min_y(face.bottom() - bevel), 0.0, light(colors, 0.3));
    canvas.fill(face.with_max_x(face.left() + bevel), 0.0, light(colors, 0.2));
    canvas.fill(face.with_min_x(face.right() - bevel), 0.0, shade(colors, 0.14));
}

/// Broad bands of warmer and paler wood.
fn figure(canvas: &mut impl Canvas, face: Rect, unit: f32, colors: &BoardColors, random: &mut fastrand::Rng) {
    let mut left = face.left();
    let mut tone = colors.grain.gamma_multiply(0.9);
    while left < face.right() {
        let right = (left + unit * (0.5 + 1.1 * random.f32())).min(face.right());
        let next = colors.grain.gamma_multiply(random.f32().powi(2));
        canvas.fade(Rect::from_x_y_ranges(left..=right, face.y_range()), Vec2::RIGHT, [tone, next]);
        left = right;
        tone = next;
    }
}

/// The rings of quarter-sawn wood (柾目): nearly straight, swaying together, and going on down the side.
fn grain(
    canvas: &mut impl Canvas,
    face: Rect,
    foot: f32,
    unit: f32,
    colors: &BoardColors,
    random: &mut fastrand::Rng,
) {
    let mut x = face.left() + unit * 0.1;
    while x < face.right() - unit * 0.1 {
        let across = (x - face.left()) / unit;
        let sway = |bend: usize| {
            let along = face.height() * bend as f32 / (BENDS - 1) as f32;
            let aside = (along / unit * 0.45 + across * 0.5).sin() * (across * 0.37 + 1.0).cos();
            pos2(x + aside * unit * 0.07, face.top() + along)
        };
        let mut points: Vec<Pos2> = (0..BENDS).map(sway).collect();
        points.push(pos2(sway(BENDS - 1).x, foot - 1.0));
        let width = unit * (0.012 + 0.03 * random.f32().powi(3));
        canvas.line(&points, width, colors.grain.gamma_multiply(0.45 + 0.9 * random.f32()));
        // Good years and lean years come in runs.
        let spacing = 0.085 + 0.035 * (across * 1.9).sin() + 0.06 * random.f32();
        x += (unit * spacing).max(3.5);
    }
}

/// The low rim that keeps the pieces on a stand.
fn tray(canvas: &mut impl Canvas, stand: Rect, unit: f32, colors: &BoardColors) {
    let floor = stand.shrink((unit * 0.075).round().max(1.0));
    let line = (unit * 0.02).round().max(1.0);
    canvas.fill(floor, 0.0, shade(colors, 0.1));
    canvas.fade(
        floor.with_max_y(floor.top() + unit * 0.12),
        Vec2::DOWN,
        [0.35, 0.0].map(|it| shade(colors, it)),
    );
    canvas.fade(
        floor.with_max_x(floor.left() + unit * 0.07),
        Vec2::RIGHT,
        [0.25, 0.0].map(|it| shade(colors, it)),
    );
    canvas.fill(floor.with_min_y(floor.bottom() - line), 0.0, light(colors, 0.3));
    canvas.fill(floor.with_min_x(floor.right() - line), 0.0, light(colors, 0.2));
}
