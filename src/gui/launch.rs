//! The window's command line, and opening the window.

use std::path::PathBuf;
use std::process::ExitCode;

use clap::Parser;

use super::app::{App, Opening};
use super::look::sprite;
use super::stored::{GameForm, Layout, Player, Settings};
use super::{crash, sound};
use crate::arguments::LimitArgs;
use crate::config::{EngineChoice, EngineList, Home};
use crate::service::ServiceOptions;
use crate::shogi::ByColor;
use crate::{i18n, tr};

/// In the order in which they are tried. A Windows with no graphics driver has only OpenGL 1.1, but draws Direct3D 12
/// on the processor. Linux and macOS do that for OpenGL.
const RENDERERS: &[eframe::Renderer] = &[
    eframe::Renderer::Glow,
    #[cfg(windows)]
    eframe::Renderer::Wgpu,
];

/// Play, watch and analyse USI shogi engines.
///
/// An ENGINE is `builtin`, `builtin:1` to `builtin:12`, `builtin:random`, `builtin:minimax`, a registered NAME
/// or NAME:PROFILE, or the path of an executable.
#[derive(Parser)]
#[command(name = "komadai", version)]
pub struct Arguments {
    /// Records to open
    #[arg(value_name = "FILE")]
    files: Vec<PathBuf>,
    /// Show each record after the move with this number
    #[arg(long, value_name = "N", requires = "files")]
    ply: Option<u64>,
    /// Start analysing with this engine; repeat it for several
    #[arg(long, value_name = "ENGINE", alias = "analyze")]
    analyse: Vec<EngineChoice>,
    /// Start a game, with this player as Sente
    #[arg(long, value_name = "ENGINE|human", value_parser = player, requires = "white")]
    black: Option<Player>,
    /// The player who has Gote
    #[arg(long, value_name = "ENGINE|human", value_parser = player, requires = "black")]
    white: Option<Player>,
    #[command(flatten)]
    limits: LimitArgs,
    /// Save the game here when it ends
    #[arg(long, value_name = "FILE", requires = "black")]
    out: Option<PathBuf>,
}

fn player(text: &str) -> Result<Player, <EngineChoice as std::str::FromStr>::Err> {
    if text.eq_ignore_ascii_case("human") { Ok(Player::Human) } else { text.parse().map(Player::Engine) }
}

impl Arguments {
    fn opening(self) -> Opening {
        let limits = ByColor::from_fn(|_| self.limits.limits());
        let form =
            |(black, white)| GameForm { players: ByColor { black, white }, limits, ..GameForm::default() };
        Opening {
            files: self.files,
            ply: self.ply,
            analysts: self.analyse,
            game: self.black.zip(self.white).map(form),
            out: self.out,
        }
    }
}

/// The window's `main`.
pub fn run() -> ExitCode {
    i18n::set_language(i18n::Language::of_system());
    let arguments = Arguments::try_parse_from(wild::args_os()).unwrap_or_else(|error| {
        if cfg!(windows) {
            tell(error.to_string());
        }
        error.exit()
    });
    let Err(message) = open(arguments.opening()) else { return ExitCode::SUCCESS };
    eprintln!("komadai: {message}");
    if cfg!(windows) || crash::has_happened() {
        tell(message);
    }
    ExitCode::FAILURE
}

/// On Windows the program has no console, and neither has one that was started from the desktop.
fn tell(message: String) {
    rfd::MessageDialog::new().set_title("Komadai").set_description(message).show();
}

/// Puts the window where it was, if its title bar would be on a screen that is still there.
fn return_to_place(context: &eframe::CreationContext, layout: &Layout) {
    let Some((window, [x, y])) = context.winit_window().zip(layout.corner) else { return };
    let Ok(mut corner) = window.outer_position() else { return };
    let is_on_a_screen = window.available_monitors().any(|screen| {
        let inside = |at: i32, start: i32, size: u32| {
            (-16..i64::from(size) - 120).contains(&(i64::from(at) - i64::from(start)))
        };
        inside(x, screen.position().x, screen.size().width)
            && inside(y, screen.position().y, screen.size().height)
    });
    if is_on_a_screen {
        corner.x = x;
        corner.y = y;
    } else if let Some(screen) = window.primary_monitor().or_else(|| window.available_monitors().next()) {
        corner = screen.position();
    }
    window.set_outer_position(corner);
    window.set_maximized(layout.maximized);
}

fn open(opening: Opening) -> Result<(), String> {
    let home = Home::find().map_err(|error| error.to_string())?;
    // `App::new` reads these again, and reports a file that cannot be read.
    let settings: Settings = home.load().unwrap_or_default();
    i18n::set_language(settings.language());
    if opening.game.is_some() || !opening.analysts.is_empty() {
        let engines: EngineList = home.load().unwrap_or_default();
        let analysts = opening.analysts.iter().try_for_each(|choice| engines.resolve(choice).map(drop));
        let seats = opening.game.iter().try_for_each(|form| form.seats(&engines).map(drop));
        analysts.and(seats).map_err(|error| error.to_string())?;
    }
    let no_window = |cause: String| tr!("launch-no-window", cause = cause.replace('\n', " "));
    #[cfg(all(unix, not(target_os = "macos")))]
    let (opened, window) =
        super::desktop::check().map(|()| crossbeam_channel::bounded(1)).map_err(no_window)?;

    let mut viewport = egui::ViewportBuilder::default()
        .with_app_id("komadai")
        .with_inner_size(settings.layout.window)
        .with_min_inner_size(Layout::SMALLEST)
        .with_maximized(settings.layout.maximized);
    // A window manager chooses the place of a window that asks for none. The exact one needs the screens' scales.
    if let Some([x, y]) = settings.layout.corner {
        viewport = viewport.with_position([x as f32, y as f32]);
    }
    if let Some(icon) = sprite::rasterise(sprite::PROGRAM_ICON, [128, 128]) {
        viewport = viewport.with_icon(egui::IconData {
            width: icon.width(),
            height: icon.height(),
            rgba: icon.into_raw(),
        });
    }
    #[cfg(target_os = "macos")]
    super::finder::listen();
    let mut create = Some(|context: &eframe::CreationContext| {
        crash::watch_over(&context.egui_ctx);
        return_to_place(context, &settings.layout);
        let app = App::new(&context.egui_ctx, ServiceOptions::new(home.clone()), opening)?;
        #[cfg(all(unix, not(target_os = "macos")))]
        let _ = opened.send(context.egui_ctx.clone());
        Ok(Box::new(app.in_window(context).with_speaker(sound::speaker())) as Box<dyn eframe::App>)
    });
    crash::guard(&home, || {
        let mut causes = Vec::new();
        for &renderer in RENDERERS {
            let viewport = viewport.clone();
            let options =
                eframe::NativeOptions { viewport, renderer, dithering: false, ..Default::default() };
            // Not sooner: with a second thread, Xlib takes twice as long to read its locale's files.
            #[cfg(all(unix, not(target_os = "macos")))]
            let options = {
                let window = window.clone();
                let hook = move |viewport| {
                    super::desktop::follow_theme(window);
                    viewport
                };
                eframe::NativeOptions { window_builder: Some(Box::new(hook)), ..options }
            };
            let creator =
                |context: &eframe::CreationContext| create.take().expect("it is called once")(context);
            let Err(error) = eframe::run_native("Komadai", options, Box::new(creator)) else { return Ok(()) };
            causes.push(error.to_string());
            // The renderer had started, so another would not help.
            if create.is_none() {
                break;
            }
        }
        Err(no_window(causes.join("; ")))
    })
}
