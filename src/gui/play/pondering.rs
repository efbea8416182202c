//! The replies that an engine expects while it ponders freely.

use std::sync::Arc;

use crate::engine::EngineHandle;
use crate::gui::record::RecordView;
use crate::usi::{Extension, Thinking};

const SHOWN_REPLIES: usize = 3;

/// What `engine` has in mind: the replies that it expects, if they are to be shown, or else its last search.
pub fn thoughts(view: RecordView, engine: &EngineHandle) -> Option<Arc<Thinking>> {
    let Some(mut expected) = engine.expected().filter(|_| view.settings.expected_replies) else {
        return engine.thinking();
    };
    Arc::make_mut(&mut expected).lines.truncate(SHOWN_REPLIES);
    Some(expected)
}

/// How many rows its card keeps for lines, so that it is as tall while the engine searches as while it ponders.
pub fn rows(view: RecordView, engine: &EngineHandle) -> usize {
    let ponders = || engine.options_sent().get("USI_Ponder").is_some_and(|value| value == "true");
    if view.settings.expected_replies && engine.extensions().has(Extension::FreePonder) && ponders() {
        SHOWN_REPLIES
    } else {
        1
    }
}
