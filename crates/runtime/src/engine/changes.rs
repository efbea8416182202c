//! Tells whoever draws the engines that there is something new.

use std::sync::atomic::{AtomicBool, Ordering::SeqCst};

use tokio::sync::Notify;

/// For one listener. A game reports several changes a move, so all but the first since it looked cost only a read.
#[derive(Default)]
pub struct Changes {
    is_reported: AtomicBool,
    listener: Notify,
}

impl Changes {
    pub fn report(&self) {
        if !self.is_reported.load(SeqCst) {
            self.is_reported.store(true, SeqCst);
            self.listener.notify_one();
        }
    }

    /// Waits until there has been a change since the last call.
    pub async fn next(&self) {
        self.listener.notified().await;
        self.is_reported.store(false, SeqCst);
    }
}
