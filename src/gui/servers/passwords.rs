//! Passwords: in memory until the window is closed, and in the system's keyring if the user asks.

use std::collections::HashMap;

use keyring::{Entry, Error};

use crate::csa::Password;
use crate::gui::stored::ServerForm;
use crate::tr;

/// A name on a server. A password is never offered to another.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Login(String);

pub type Passwords = HashMap<Login, Password>;

/// The keyring may ask the user to unlock it, so these are not for the window's thread.
impl Login {
    pub fn of(form: &ServerForm) -> Self {
        Self(format!("{}@{}", form.name.trim(), form.server))
    }

    fn in_keyring<T>(&self, work: impl FnOnce(Entry) -> Result<T, Error>) -> Result<Option<T>, String> {
        match Entry::new("Komadai", &self.0).and_then(work) {
            Ok(result) => Ok(Some(result)),
            Err(Error::NoEntry) => Ok(None),
            Err(Error::NoDefaultStore) => Err(tr!("server-no-keyring")),
            Err(error) => Err(tr!("server-keyring-failed", cause = error)),
        }
    }

    pub fn recall(&self) -> Result<Password, String> {
        let stored = self.in_keyring(|entry| entry.get_password())?;
        stored.map(Password::new).ok_or_else(|| tr!("server-not-in-keyring", login = self.0))
    }

    pub fn remember(&self, password: &Password) -> Result<(), String> {
        self.in_keyring(|entry| entry.set_password(password.text())).map(drop)
    }

    pub fn forget(&self) -> Result<(), String> {
        self.in_keyring(|entry| entry.delete_credential()).map(drop)
    }
}
