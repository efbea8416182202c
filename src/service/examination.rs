//! The doctor at work on one engine.

use std::sync::Arc;

use tokio::sync::oneshot;

use super::Service;
use crate::config::Launch;
use crate::doctor::{Doctor, DoctorReport};

/// Dropping it cancels the examination.
pub struct Examination {
    doctor: Arc<Doctor>,
    _wanted: oneshot::Sender<()>,
}

impl Examination {
    /// What has been found so far.
    pub fn report(&self) -> DoctorReport {
        self.doctor.report()
    }
}

impl Service {
    pub fn examine(&self, launch: Launch) -> Examination {
        let context = self.link.context.clone();
        let (wanted, cancelled) = oneshot::channel();
        let doctor = Arc::new(Doctor::new(launch, context.clone()));
        let examination = Examination { doctor: doctor.clone(), _wanted: wanted };
        self.spawn(async move {
            tokio::select! {
                () = doctor.examine() => {}
                _ = cancelled => {}
                () = context.closing() => {}
            }
        });
        examination
    }
}
