//! The files that macOS asks the program to open. It sends them as Apple events, which winit does not pass on.

use std::path::PathBuf;
use std::sync::{Mutex, OnceLock};

use objc2::rc::Retained;
use objc2::runtime::NSObject;
use objc2::{AnyThread, define_class, msg_send, sel};
use objc2_foundation::{
    NSAppleEventDescriptor, NSAppleEventManager, NSNotification, NSNotificationCenter, ns_string,
};

use crate::engine::lock;

const CORE_EVENTS: u32 = u32::from_be_bytes(*b"aevt");
const OPEN_DOCUMENTS: u32 = u32::from_be_bytes(*b"odoc");
const DIRECT_OBJECT: u32 = u32::from_be_bytes(*b"----");

static OPENED: Mutex<Vec<PathBuf>> = Mutex::new(Vec::new());
static WINDOW: OnceLock<egui::Context> = OnceLock::new();

define_class!(
    // SAFETY: NSObject asks nothing of a subclass, and each method has the signature with which Foundation calls it.
    #[unsafe(super(NSObject))]
    #[name = "KomadaiFinder"]
    struct Finder;

    impl Finder {
        /// AppKit has just set its own handler, and the files of a double click come before the launch ends.
        #[unsafe(method(willFinishLaunching:))]
        fn will_finish_launching(&self, _: &NSNotification) {
            let events = NSAppleEventManager::sharedAppleEventManager();
            // SAFETY: an event's class and id are 32-bit codes, and `self` is never freed.
            unsafe {
                msg_send![&events, setEventHandler: self, andSelector: sel!(open:withReply:),
                    forEventClass: CORE_EVENTS, andEventID: OPEN_DOCUMENTS]
            }
        }

        #[unsafe(method(open:withReply:))]
        fn open(&self, event: &NSAppleEventDescriptor, _: Option<&NSAppleEventDescriptor>) {
            lock(&OPENED).extend(files_of(event));
            if let Some(window) = WINDOW.get() {
                window.request_repaint();
            }
        }
    }
);

fn files_of(event: &NSAppleEventDescriptor) -> Vec<PathBuf> {
    // SAFETY: a keyword is a 32-bit code, and the answer is a descriptor or nil.
    let list: Option<Retained<NSAppleEventDescriptor>> =
        unsafe { msg_send![event, paramDescriptorForKeyword: DIRECT_OBJECT] };
    let Some(list) = list else { return Vec::new() };
    let path = |number| Some(list.descriptorAtIndex(number)?.fileURLValue()?.path()?.to_string().into());
    (1..=list.numberOfItems()).filter_map(path).collect()
}

/// Must be called before the event loop starts.
pub fn listen() {
    let name = ns_string!("NSApplicationWillFinishLaunchingNotification");
    // SAFETY: the observer has this selector, and is never freed.
    unsafe {
        let finder: Retained<Finder> = msg_send![Finder::alloc(), init];
        let centre = NSNotificationCenter::defaultCenter();
        centre.addObserver_selector_name_object(&finder, sel!(willFinishLaunching:), Some(name), None);
        std::mem::forget(finder);
    }
}

/// Those that have come since the last call. The next will wake `window`.
pub fn take_opened(window: &egui::Context) -> Vec<PathBuf> {
    WINDOW.get_or_init(|| window.clone());
    std::mem::take(&mut lock(&OPENED))
}
