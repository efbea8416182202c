// Asks the server, and sees to it that every answer on the page is about the same run.

/** A connection that hangs is given up, so that another can be tried. */
const PATIENCE_MS = 60_000;

export class Unreachable extends Error {}

// The page says so already, in its notice.
addEventListener("unhandledrejection", (event) => {
  if (event.reason instanceof Unreachable) event.preventDefault();
});

/** A run's command waits for each page that it knows to show the result. */
const page = Math.random().toString(36).slice(2);

/** @type {string | undefined} */
let run;

/** When the server last answered. */
export let heardAt = 0;

/**
 * @template T
 * @param {string} route
 * @returns {Promise<T>}
 */
export async function ask(route) {
  const address = new URL(`api/${route}`, location.href);
  address.searchParams.set("page", page);
  let response, answer;
  try {
    response = await fetch(address, { signal: AbortSignal.timeout(PATIENCE_MS) });
    answer = await response.json();
  } catch (cause) {
    throw new Unreachable(route, { cause });
  }
  heardAt = performance.now();
  if (!response.ok) throw new Error(answer.error);
  run ??= answer.run_id;
  if (answer.run_id === run) return answer;
  location.reload();
  return new Promise(() => {});
}
