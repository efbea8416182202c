//! Offering, installing and choosing networks.

use super::actions::{Available, NetworkAction};
use super::banner::{Failure, Status};
use super::dialog::NetworksDialog;
use crate::config::{ConfigError, NetworkList};
use crate::gui::engines::EngineNews;
use crate::gui::shell::Shell;
use crate::networks::{self, Catalogue, InstallError, Order, Source};
use crate::service::Installation;
use crate::tr;

#[derive(Default)]
pub struct Networks {
    /// Nothing is looked for until the user analyses, reviews or opens the dialog.
    available: Option<Available>,
    /// The user has analysed or reviewed since the window opened.
    has_studied: bool,
    work: Work,
}

#[derive(Default)]
enum Work {
    #[default]
    Idle,
    Installing(Installation),
    Failed(Failure),
}

/// A user who has installed a network knows of them, whichever is in use.
fn wants_offer(shell: &Shell) -> bool {
    shell.engines.networks.as_ref().is_ok_and(|list| list.installed.is_empty() && !list.offer_declined)
}

fn look_for_networks(shell: &mut Shell) {
    let (home, engines) = (shell.home.clone(), shell.engines.clone());
    shell.in_background(
        move || (home.load(), networks::of_engines(&engines)),
        |shell, (catalogue, of_engines)| {
            let catalogue = catalogue.inspect_err(|error| shell.toasts.error(error));
            let catalogue = catalogue.unwrap_or(Catalogue(Vec::new()));
            shell.push(NetworkAction::Found(Available { catalogue, of_engines }));
        },
    );
}

/// Changes the list in memory, and then in the file as the file is by then.
fn change(shell: &mut Shell, edit: impl Fn(&mut NetworkList) -> Result<(), ConfigError> + Send + 'static) {
    if let Ok(list) = &mut shell.engines.networks
        && let Err(error) = edit(list)
    {
        return shell.toasts.error(error);
    }
    let home = shell.home.clone();
    shell.try_on_disk(move || home.update_networks(edit), |_, _| {});
    reload(shell);
}

fn reload(shell: &mut Shell) {
    let home = shell.home.clone();
    shell.on_disk(
        move || home.load(),
        |shell, list| {
            shell.engines.networks = list;
            shell.push(EngineNews::Changed);
            if shell.dialogs.find::<NetworksDialog>().is_some() {
                look_for_networks(shell);
            }
        },
    );
}

impl Networks {
    pub fn carry_out(&mut self, action: NetworkAction, shell: &mut Shell) {
        match action {
            NetworkAction::OpenDialog => {
                shell.dialogs.take::<NetworksDialog>();
                shell.dialogs.open(NetworksDialog::default());
                reload(shell);
            }
            NetworkAction::Install(order) => match &self.work {
                Work::Installing(other) => {
                    shell.toasts.tell(tr!("networks-busy", title = other.order.title()))
                }
                _ => self.work = Work::Installing(shell.service.install_network(order)),
            },
            NetworkAction::Cancel => {
                if let Work::Installing(installation) = &self.work {
                    installation.cancel();
                }
            }
            NetworkAction::Use(name) => change(shell, move |list| list.put_in_use(&name)),
            NetworkAction::Remove(name) => change(shell, move |list| list.remove(&name)),
            NetworkAction::Decline => {
                change(shell, |list| {
                    list.offer_declined = true;
                    Ok(())
                });
                shell.toasts.tell(tr!("networks-declined"));
            }
            NetworkAction::ForgetFailure => {
                if matches!(self.work, Work::Failed(_)) {
                    self.work = Work::Idle;
                }
            }
            NetworkAction::Found(available) => self.available = Some(available),
        }
    }

    /// Takes in the end of an installation.
    pub fn tick(&mut self, shell: &mut Shell) {
        let Work::Installing(installation) = &mut self.work else { return };
        let Some(result) = installation.result.take() else { return };
        let order = installation.order.clone();
        self.work = match result {
            Ok(installed) => {
                shell.toasts.tell(installed.news());
                // So that the offer does not come back while the list is being read.
                if let Ok(list) = &mut shell.engines.networks {
                    list.put(installed.network);
                }
                reload(shell);
                Work::Idle
            }
            Err(InstallError::Cancelled) => Work::Idle,
            Err(error) => Work::Failed(self.failure(order, &error, shell)),
        };
    }

    fn failure(&self, order: Order, error: &InstallError, shell: &Shell) -> Failure {
        let next = match (&order.source, error, &self.available, &shell.engines.networks) {
            (Source::Published(failed), InstallError::Network(_), Some(available), Ok(list)) => {
                available.catalogue.after(&failed.name, list).cloned()
            }
            _ => None,
        };
        let may_pass =
            matches!(order.source, Source::Published(_)) || matches!(error, InstallError::Local(_));
        let message = tr!("networks-failed", title = order.title(), cause = error);
        Failure { message, retry: may_pass.then_some(order), next }
    }

    /// `is_studying` tells whether an analysis or a review is running.
    pub fn follow(&mut self, is_studying: bool, shell: &mut Shell) {
        if is_studying && !std::mem::replace(&mut self.has_studied, true) && wants_offer(shell) {
            look_for_networks(shell);
        }
        if let Some(dialog) = shell.dialogs.find::<NetworksDialog>() {
            dialog.available.clone_from(&self.available);
            dialog.status = self.work_status();
            // The dialog has the whole catalogue in view.
            if let Some(Status::Failed(failure)) = &mut dialog.status {
                failure.next = None;
            }
        }
    }

    fn work_status(&self) -> Option<Status> {
        match &self.work {
            Work::Idle => None,
            Work::Installing(work) => {
                Some(Status::Installing { title: work.order.title(), stage: work.stage() })
            }
            Work::Failed(failure) => Some(Status::Failed(failure.clone())),
        }
    }

    /// What the banner shows, if anything. The dialog has all that the banner would.
    pub fn banner(&self, shell: &mut Shell) -> Option<Status> {
        if shell.dialogs.find::<NetworksDialog>().is_some() {
            return None;
        }
        self.work_status().or_else(|| {
            let available = self.available.as_ref().filter(|_| self.has_studied && wants_offer(shell))?;
            Some(Status::Offer(available.catalogue.0.first()?.clone(), available.of_engines.first().cloned()))
        })
    }
}
