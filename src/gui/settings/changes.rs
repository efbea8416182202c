//! Changing the settings, and putting them into effect.

use super::preferences::Preferences;
use super::{look_files, zoom};
use crate::gui::look::{Appearance, Theme};
use crate::gui::shell::{Action, Command, Shell};
use crate::gui::sound::Sound;
use crate::gui::stored::{OwnLooks, Setting};
use crate::{files, i18n, tr};

pub enum SettingsAction {
    OpenDialog,
    /// Scales the whole window to this many per cent.
    Zoom(u16),
    ZoomIn,
    ZoomOut,
    CopyTheme,
}

impl SettingsAction {
    pub(crate) fn of(command: Command) -> Option<Action> {
        let action = match command {
            Command::Preferences => Self::OpenDialog,
            Command::ZoomIn => Self::ZoomIn,
            Command::ZoomOut => Self::ZoomOut,
            Command::ZoomReset => Self::Zoom(100),
            _ => return None,
        };
        Some(action.into())
    }

    pub(crate) fn carry_out(self, shell: &mut Shell) {
        match self {
            Self::OpenDialog => {
                read_own_looks(shell);
                shell.dialogs.open(Preferences::default());
            }
            Self::Zoom(percent) => zoom::set(shell, percent),
            Self::ZoomIn => zoom::step(shell, true),
            Self::ZoomOut => zoom::step(shell, false),
            Self::CopyTheme => copy_theme(shell),
        }
    }
}

/// Changes a setting, and lets the user see or hear the change.
pub fn set(shell: &mut Shell, setting: Setting) {
    shell.set(setting.clone());
    match setting {
        Setting::Language(_) | Setting::Appearance(_) => wear_settings(shell),
        Setting::Pieces(_) => {
            wear_settings(shell);
            read_own_looks(shell);
        }
        Setting::Volume(_) if !shell.settings.sounds.moves => shell.sound(Sound::Count),
        Setting::Volume(_) | Setting::MoveSound(_) => shell.sound(Sound::Move),
        Setting::ByoyomiSound(_) | Setting::ClockVolume(_) | Setting::LowPitch(_) => {
            shell.sound(Sound::Count)
        }
        _ => {}
    }
}

pub fn wear_first_settings(shell: &mut Shell) {
    // The first frame would otherwise be in another theme.
    if matches!(shell.settings.appearance, Appearance::Own(_)) {
        look_files::read_themes(&mut shell.own_looks);
    }
    shell.ctx.set_zoom_factor(shell.settings.layout.zoom);
    shell.ctx.options_mut(|options| {
        options.zoom_with_keyboard = false;
        options.fallback_theme = egui::Theme::Light;
    });
    Theme::wear(&shell.ctx, None);
    wear_settings(shell);
    read_own_looks(shell);
}

fn wear_settings(shell: &Shell) {
    i18n::set_language(shell.settings.language());
    // While the user's file is wrong, the theme stays as it last was.
    if let Ok(theme) = shell.own_looks.theme(&shell.settings.appearance) {
        Theme::wear(&shell.ctx, theme);
    }
    shell.own_looks.pieces(&shell.settings.pieces).wear(&shell.ctx);
}

/// Also whenever the user comes back to the window, so that a theme can be edited beside it.
pub fn read_own_looks(shell: &mut Shell) {
    let mut looks = shell.own_looks.clone();
    let ctx = shell.ctx.clone();
    let pieces = shell.settings.pieces.clone();
    let read = move || {
        look_files::read_themes(&mut looks);
        look_files::read_pieces(&mut looks, &ctx, &pieces);
        looks
    };
    shell.on_disk(read, |shell, looks| {
        let faults = |looks: &OwnLooks| {
            looks.theme(&shell.settings.appearance).err().into_iter().chain(looks.pieces_fault().cloned())
        };
        for fault in faults(&shell.own_looks) {
            shell.toasts.withdraw(&fault);
        }
        // The settings page shows them itself.
        if shell.dialogs.top::<Preferences>().is_none() {
            for fault in faults(&looks) {
                shell.toasts.error(fault);
            }
        }
        shell.own_looks = looks;
        wear_settings(shell);
    });
}

/// Gives the user a theme of their own to edit: a copy of the one in use, which then takes its place.
fn copy_theme(shell: &mut Shell) {
    let plain = Appearance::plain(Theme::of(&shell.ctx).dark);
    let source = shell.settings.appearance.source().or(plain.source()).unwrap_or_default();
    let folder = shell.own_looks.themes_folder();
    let write = move || {
        let path = |name: &str| folder.join(format!("{name}.ron"));
        let name = files::free_name(|number| format!("my-theme-{number}"), |name| path(name).exists());
        files::write_atomically(&path(&name), source.as_bytes()).map(|()| (path(&name), name))
    };
    shell.try_on_disk(write, |shell, (path, name)| {
        shell.toasts.tell(tr!("theme-copied", path = path.display()));
        read_own_looks(shell);
        // Behind that in the disk's queue, so that the theme is known when it is chosen.
        shell.push_after_disk(Setting::Appearance(Appearance::Own(name)));
    });
}
