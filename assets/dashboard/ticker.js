// A worker that keeps time. A hidden tab's own timers may ring only once a minute, and miss the end of a run.

setInterval(() => postMessage(null), 250);
