//! What a menu, a button, a key or a finished task asks for.
//!
//! Each feature has its own enum of actions. An [`Action`] holds any of them, so that the shell can keep one in a
//! dialog or a queue without knowing the features. Only a type that is listed in a `routes!` converts to an
//! `Action`, so an action that nobody carries out does not compile.

use std::any::Any;
use std::fmt::Debug;
use std::hash::Hash;
use std::path::PathBuf;
use std::time::SystemTime;

pub struct Action {
    /// The tab that it is for, if not the active one. The action lapses if that tab has been closed.
    pub tab: Option<TabId>,
    route: Box<dyn Any>,
}

/// Defines an enum with a variant for each type of action, and converts each type to an [`Action`] through it.
macro_rules! routes {
    ($(#[$meta:meta])* $visibility:vis enum $name:ident { $($variant:ident($action:ty),)* }) => {
        $(#[$meta])*
        $visibility enum $name { $($variant(Box<$action>)),* }

        $(impl From<$action> for Action {
            fn from(action: $action) -> Self {
                Self::new($name::$variant(Box::new(action)))
            }
        })*
    };
}
pub(crate) use routes;

impl Action {
    pub(crate) fn new(route: impl Any) -> Self {
        Self { tab: None, route: Box::new(route) }
    }

    /// Gives the action back if it is routed through another enum than `R`.
    pub(crate) fn into_route<R: Any>(self) -> Result<R, Self> {
        self.route.downcast().map(|route| *route).map_err(|route| Self { tab: self.tab, route })
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct TabId(pub u64);

impl TabId {
    /// `action`, for this tab whether or not it is the active one by then.
    pub fn address(self, action: impl Into<Action>) -> Action {
        Action { tab: Some(self), ..action.into() }
    }
}

pub enum TabAction {
    Select(TabId),

    /// Goes back to a tab to carry out what it has asked for.
    Return(TabId, Action),
    /// Selects the tab that shows this file or folder, as it was when `modified`, if there is one.
    SelectShowing {
        path: PathBuf,
        modified: Option<SystemTime>,
        otherwise: Action,
    },
    Close(TabId),
    /// Closes a tab without asking.
    Discard(TabId),
}

/// Opens a file as what its name says that it is.
pub struct OpenFile(pub PathBuf);

/// The actions that a frame has asked for, in order.
#[derive(Default)]
pub struct Actions(pub Vec<Action>);

impl Actions {
    pub fn push(&mut self, action: impl Into<Action>) {
        self.0.push(action.into());
    }

    pub fn on_click(&mut self, response: egui::Response, action: impl Into<Action>) {
        if response.clicked() {
            self.push(action);
        }
    }
}
