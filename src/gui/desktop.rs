//! What the window libraries leave undone on Linux and the BSDs.

use crate::tr;

/// Asks the desktop's portal for light or dark, now and at each change; the window system tells neither.
/// The answers go to `window`, once it has come.
pub fn follow_theme(window: crossbeam_channel::Receiver<egui::Context>) {
    // With no thread or no portal, the window is light.
    let _ = std::thread::Builder::new().name("desktop".into()).spawn(move || {
        let (Ok(changes), Ok(first), Ok(ctx)) =
            (dark_light::subscribe(), dark_light::detect(), window.recv())
        else {
            return;
        };
        for mode in [first].into_iter().chain(changes.iter()) {
            let theme = egui::Theme::from_dark_mode(mode == dark_light::Mode::Dark);
            ctx.options_mut(|options| options.fallback_theme = theme);
            ctx.request_repaint();
        }
    });
}

/// The window libraries load these as they go, and panic or say little when one is missing.
pub fn check() -> Result<(), String> {
    let is_set = |name| std::env::var_os(name).is_some_and(|value| !value.is_empty());
    let libraries: &[&str] = if is_set("WAYLAND_DISPLAY") || is_set("WAYLAND_SOCKET") {
        &["libwayland-client.so.0", "libwayland-egl.so.1", "libxkbcommon.so.0", "libEGL.so.1"]
    } else if is_set("DISPLAY") {
        &[
            "libX11.so.6",
            "libX11-xcb.so.1",
            "libXcursor.so.1",
            "libXi.so.6",
            "libxkbcommon-x11.so.0",
            "libGL.so.1",
        ]
    } else {
        return Err(tr!("launch-no-display"));
    };
    for &name in libraries {
        #[allow(unsafe_code)]
        // SAFETY: the window is about to load these same system libraries, and nothing is called in them here.
        let library = unsafe { libloading::Library::new(name) };
        std::mem::forget(library.map_err(|_| tr!("launch-no-library", name = name))?);
    }
    Ok(())
}
