//! Keeps a process to some processors. It inherits them, so it never runs elsewhere and neither do its children.

use komadai_core::tr;

/// Calls `spawn`, and tells whether what that starts is kept to `cpus`. With none it may use all.
#[cfg(any(windows, target_os = "linux"))]
pub(super) fn on_processors<T>(cpus: &[usize], spawn: impl FnOnce() -> T) -> (T, Result<(), String>) {
    use std::sync::{PoisonError, RwLock};

    // A child has its parent thread's processors on Linux, and its parent process's on Windows.
    #[cfg(windows)]
    use affinity::{get_process_affinity as get, set_process_affinity as set};
    #[cfg(not(windows))]
    use affinity::{get_thread_affinity as get, set_thread_affinity as set};

    /// Keeps other engines from starting meanwhile, and inheriting them too.
    static STARTING: RwLock<()> = RwLock::new(());
    const MOST: usize = if cfg!(windows) { usize::BITS as usize } else { 1024 };

    if cpus.is_empty() {
        let _shared = STARTING.read().unwrap_or_else(PoisonError::into_inner);
        return (spawn(), Ok(()));
    }
    let _alone = STARTING.write().unwrap_or_else(PoisonError::into_inner);
    let possible: Vec<_> = cpus.iter().copied().filter(|&cpu| cpu < MOST).collect();
    let Ok(before) = get().and_then(|before| set(&possible).map(|()| before)) else {
        let wanted: Vec<_> = cpus.iter().map(usize::to_string).collect();
        return (spawn(), Err(tr!("pinning-no-processors", wanted = wanted.join(", "))));
    };
    let spawned = spawn();
    // They were ours a moment ago.
    let _ = set(&before);
    (spawned, Ok(()))
}

#[cfg(not(any(windows, target_os = "linux")))]
pub(super) fn on_processors<T>(cpus: &[usize], spawn: impl FnOnce() -> T) -> (T, Result<(), String>) {
    (spawn(), if cpus.is_empty() { Ok(()) } else { Err(tr!("pinning-unsupported")) })
}
