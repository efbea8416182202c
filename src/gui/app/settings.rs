//! Changing the settings, and putting them into effect.

use super::{App, own_looks};
use crate::files::write_atomically;
use crate::gui::dialogs::Dialog;
use crate::gui::look::{Appearance, Theme};
use crate::gui::sound::Sound;
use crate::gui::state::{OwnLooks, Setting, Settings};
use crate::{i18n, tr};

impl App {
    pub(super) fn set(&mut self, setting: Setting) {
        self.settings.apply(setting.clone());
        match setting {
            Setting::Language(_) | Setting::Appearance(_) => self.wear_settings(),
            Setting::Pieces(_) => {
                self.wear_settings();
                self.read_own_looks();
            }
            Setting::Volume(_) if !self.settings.sounds.moves => self.sound(Sound::Count),
            Setting::Volume(_) | Setting::MoveSound(_) => self.sound(Sound::Move),
            Setting::ByoyomiSound(_) => self.sound(Sound::Count),
            _ => {}
        }
        let home = self.home.clone();
        let change = |settings: &mut Settings| {
            settings.apply(setting);
            Ok(())
        };
        self.try_on_disk(move || home.update(change), |_, _| {});
    }

    pub(super) fn wear_first_settings(&mut self) {
        // The first frame would otherwise be in another theme.
        if matches!(self.settings.appearance, Appearance::Own(_)) {
            own_looks::read_themes(&mut self.own_looks);
        }
        self.ctx.set_zoom_factor(self.settings.layout.zoom);
        self.ctx.options_mut(|options| {
            (options.zoom_with_keyboard, options.fallback_theme) = (false, egui::Theme::Light)
        });
        Theme::wear(&self.ctx, None);
        self.wear_settings();
        self.read_own_looks();
    }

    fn wear_settings(&self) {
        i18n::set_language(self.settings.language());
        // While the user's file is wrong, the theme stays as it last was.
        if let Ok(theme) = self.own_looks.theme(&self.settings.appearance) {
            Theme::wear(&self.ctx, theme);
        }
        self.own_looks.pieces(&self.settings.pieces).wear(&self.ctx);
    }

    /// Also whenever the user comes back to the window, so that a theme can be edited beside it.
    pub(super) fn read_own_looks(&mut self) {
        let mut looks = self.own_looks.clone();
        let ctx = self.ctx.clone();
        let pieces = self.settings.pieces.clone();
        let read = move || {
            own_looks::read_themes(&mut looks);
            own_looks::read_pieces(&mut looks, &ctx, &pieces);
            looks
        };
        self.on_disk(read, |app, looks| {
            let faults = |looks: &OwnLooks| {
                looks.theme(&app.settings.appearance).err().into_iter().chain(looks.pieces_fault().cloned())
            };
            for fault in faults(&app.own_looks) {
                app.toasts.withdraw(&fault);
            }
            // The settings page shows them itself.
            if !matches!(app.dialogs.0.last(), Some(Dialog::Preferences)) {
                for fault in faults(&looks) {
                    app.toasts.error(fault);
                }
            }
            app.own_looks = looks;
            app.wear_settings();
        });
    }

    /// Gives the user a theme of their own to edit: a copy of the one in use, which then takes its place.
    pub(super) fn copy_theme(&mut self) {
        let plain = Appearance::plain(Theme::of(&self.ctx).dark);
        let source = self.settings.appearance.source().or(plain.source()).unwrap_or_default();
        let folder = self.own_looks.themes_folder();
        let write = move || {
            let mut names = (1..).map(|number| format!("my-theme-{number}"));
            let path = |name: &str| folder.join(format!("{name}.ron"));
            let name = names.find(|name| !path(name).exists()).unwrap_or_default();
            write_atomically(&path(&name), source.as_bytes()).map(|()| (path(&name), name))
        };
        self.try_on_disk(write, |app, (path, name)| {
            app.toasts.tell(tr!("theme-copied", path = path.display()));
            app.read_own_looks();
            // Behind that in the disk's queue, so that the theme is known when it is chosen.
            app.on_disk(|| (), |app, ()| app.set(Setting::Appearance(Appearance::Own(name))));
        });
    }
}
