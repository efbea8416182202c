//! What other threads ask of an engine through its handle.

use std::time::Instant;

use komadai_core::tr;
use komadai_core::usi::{Phase, Typed};

use super::failure::FailureCause;
use super::handle::HandleRequest;
use super::{Engine, EngineState};

impl Engine {
    pub(super) fn obey(&mut self, request: HandleRequest) -> Option<Typed> {
        let now = Instant::now();
        let starting = match self.handle.state() {
            EngineState::Starting { since, .. } => Some(since),
            _ => None,
        };
        match (request, starting) {
            (HandleRequest::Type(_) | HandleRequest::Option { .. }, _) if self.is_gone() => {
                self.note(&tr!("console-not-running"));
            }
            (HandleRequest::Type(line), _) => {
                let is_busy = self.session.phase() != Phase::Idle;
                match self.session.type_line(&line, now) {
                    Typed::Done => {}
                    Typed::Refused => self.note(&tr!("console-refused", line = line)),
                    typed => {
                        if is_busy {
                            self.note(&tr!("console-queued", line = line));
                        }
                        return Some(typed);
                    }
                }
            }
            (HandleRequest::Option { name, value }, _) => {
                self.session.set_option(&name, value.as_deref(), now);
                return Some(Typed::Option);
            }
            (HandleRequest::WaitLonger, _) => {
                self.session.wait_longer(now);
                self.set_overdue(false);
            }
            (HandleRequest::GiveUp, Some(since)) => self.kill(FailureCause::TimedOut(now - since)),
            (HandleRequest::GiveUp, None) => self.session.stop(now),
        }
        None
    }
}
