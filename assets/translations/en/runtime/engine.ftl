## Engines at work

engine = Engine

## How a game ends

outcome-endless = { $side } has no clock, and did not move within max_wait_ms ({ $ms }). The game does not count.

## Settings

builtin-name = Komadai ({ $style })
config-no-home = there is no home folder to keep settings in; set KOMADAI_HOME to a folder
config-no-thread = a background thread cannot be started: { $cause }
config-damaged = { $path } cannot be read ({ $cause }). It is left as it is: mend it, or move it away to start afresh
config-newer = { $path } was written by a newer Komadai (format { $version }). It is left as it is: update Komadai to use it
config-newer-profile = it was written by a newer Komadai (format { $version })
config-not-a-list = { $path } is not ShogiHome's usi_engine.json: { $cause }
config-not-a-profile = this is not an option profile: { $cause }
config-no-such-engine = there is no engine or program named "{ $name }"; the engines are: { $known }
config-no-such-network = no network called "{ $name }" is installed. The choices are: { $known }
config-no-such-profile = { $engine } has no profile "{ $name }"; it has: { $known }
config-bad-name = "{ $name }" cannot be a name: a name is not empty, "builtin" or "human", and has no colon or slash
config-name-taken = the name "{ $name }" is taken
config-default-profile = the default profile cannot be renamed or deleted
difference-added = The option { $option } is new.
difference-removed = The option { $option } is gone.
difference-changed = The option { $option } has a new type, range or default.
difference-misfit = In the profile { $profile }: { $misfit }.
known-options = Unless you set them: { $values }
known-review-options = In a review: { $values }
known-gpu = It uses the GPU, so a review runs one copy.
import-already-there = { $name } is already in the list.
import-unreadable = { $name } is skipped: { $cause }
import-no-program = { $name } is skipped: it is not a program, but a WebAssembly engine or has no path.
import-missing = { $name }: there is no file { $path }. Set its path before you use it.
import-early-ponder = { $name }: early pondering is not taken over, since YaneuraOu 9 loses on time with it.
import-book = { $name }: the book that ShogiHome plays from for it is not taken over.
import-no-options = it holds no engine options

## Warnings

warning-memory = The engines' hash tables add up to { $hash } MB, and this computer has { $memory } MB of memory. Lower USI_Hash, unless the engines run on another computer.
warning-overrides = { $engine } reads { $file }, and what is set there beats the options set here.
warning-misfit-sent = { $engine }: { $misfit }. It is sent all the same.
warning-misfit-kept = { $engine }: { $misfit }. The saved value is kept, but not sent.
warning-no-king = { $side } has no king. Some engines crash on such a position.
warning-no-multipv = { $engine } has no MultiPV option, so it gives one line.
warning-ignored-searchmoves = { $engine } chose a move that it was told to leave out: it ignores searchmoves.
warning-no-early-ponder = { $engine } is not known to read clocks after ponderhit, so it does not ponder early. If it ponders, it does so in the usual way.
warning-not-pinned = { $engine } could not be kept to its processors, and may use any: { $cause }
pinning-unsupported = this system cannot tie a program to processors
pinning-no-processors = none of { $wanted } is available
failure-cut-off = The connection to the machine of { $engine } was lost.

## An engine's failures

failure-not-started = { $engine } could not be started: { $cause }.
failure-exited = { $engine } stopped { $step } ({ $status }).
failure-advice = { $what } { $advice }
failure-unresponsive = { $engine } did not answer "stop" within { $seconds } seconds, and was ended.
failure-ignores-nodes = { $engine } ignores both a node limit and "stop", and would never move. Give it a clock, a time per move or a depth.
step-handshake = while starting, before "usiok"
step-loading = while loading, after "isready"
step-between-games = between games, after "gameover"
step-idle = while idle
step-searching = while searching
status-exit-code = exit code { $code }
status-closed-output = it closed its output
overdue-usiok = Timeout: { $engine } has not answered "usi" with "usiok" after { $seconds } seconds.
overdue-readyok = Timeout: { $engine } has not answered "isready" with "readyok" after { $seconds } seconds.
overdue-search = Timeout: { $engine } has said nothing for { $seconds } seconds of its search.
advice-wait = It may only be slow: to wait longer, raise its start-up wait (--wait-ms on the command line).
advice-wait-setting = It may only be slow: to wait longer, raise { $setting }.
advice-processor = It was built for another kind of processor: try another of its editions, such as AVX2 or SSE42.
advice-gatekeeper = macOS stops a downloaded program that Apple has not checked. If you trust it, allow it in System Settings → Privacy & Security.
advice-memory = It was killed, which is what the system does when memory runs out: try a smaller USI_Hash.
advice-library = A DLL that it needs is missing: see its instructions.
advice-handshake = Check that it is a USI engine, and check its arguments.
advice-loading = Check its options for files and memory, such as EvalDir, EvalFile and USI_Hash.
start-no-file = there is no file { $path }
start-is-folder = { $path } is a folder; choose the program in it
start-no-folder = its working folder { $path } does not exist
start-not-executable = { $path } may not be run; if it is a program, allow that with chmod +x
start-no-interpreter = the interpreter that { $path } asks for is missing; if it is a script, check its first line and that its line ends are not CRLF
start-refused = the system cannot run { $path }: { $cause }

## The console

console-restart = Restarting.
console-not-running = The engine is not running.
console-queued = "{ $line }" is sent when the engine is idle.
console-refused = "{ $line }" is not sent: "go" must be the first word, in lower case.

## Commands that a game refuses

refused-illegal = { $text } is illegal: { $foul }
refused-starting = The engines are not ready yet.
refused-paused = The game is paused.
refused-not-your-turn = It is not your turn.
refused-no-human = Engines resign by themselves; the game can be aborted.
refused-no-moves = There is no move to take back.

## Councils

council-size = it needs 1 to { $most } members
council-weight = a weight is a number from 1 to { $most }
council-nested = { $name } is a council, and cannot be a member of one
council-no-options = it has no options or profiles of its own; they are its members'
config-bad-council = the council { $name }: { $cause }
config-in-council = { $engine } is a member of the council { $council }; take it out of that first
warning-member-left = { $cause } The council { $council } goes on without it.
failure-no-members = Every member of the council { $engine } has failed.
refused-on-server = A game on a server cannot be paused or taken back.
