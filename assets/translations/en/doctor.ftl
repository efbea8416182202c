## The doctor's checks

check-handshake = Handshake
check-options = Options
check-isready = Loading
check-byoyomi = Byoyomi
check-increment = Increment
check-clocks = Each side's clock
check-movetime = Fixed time
check-stop = Stopping
check-stop-in-idle = Stop when idle
check-nodes = Node limit
check-depth = Depth limit
check-searchmoves = Chosen moves
check-multipv = Several lines
check-ponder = Pondering
check-go-mate = Mate search
check-mate-score = Mate scores
check-mated = When mated
check-declaration = Declaration
check-drops = Drops
check-no-king = Missing king
check-legal-moves = Legal moves
check-legal-lines = Legal lines
check-double-bestmove = Double bestmove
check-stale-info = Stale info
check-output = Output
check-quit = Quitting
check-end-of-input = End of input

## The report

doctor-fail = fail
doctor-warn = warn
doctor-pass = pass
doctor-skip = skip
doctor-summary = Failed: { $failed }. Warnings: { $warned }. Passed: { $passed }. Skipped: { $skipped }.
doctor-progress = Checking: { $done } of { $all }
doctor-and = { $first } { $second }
doctor-remedy = { $finding } Storing its dialect works around this. { $remedy }
doctor-worked-around = { $finding } The stored dialect works around this. { $remedy }
doctor-council = { $name } is a council. Check each of its members instead
quirk-no-byoyomi = Byoyomi is sent as a fixed time.
quirk-no-increment = An increment is sent as byoyomi.
quirk-no-movetime = A fixed time is sent as byoyomi, and ended with "stop".
quirk-no-nodes = Komadai watches the nodes itself, and sends "stop".
quirk-no-depth = Komadai watches the depth itself, and sends "stop".
quirk-no-searchmoves = "searchmoves" is not sent, and you are told when a move that you left out is chosen.
quirk-no-ponder = It is not asked to ponder.
quirk-swapped-clocks = The two clocks are sent the other way round.
quirk-one-clock = The clock of the side to move is sent as both.
quirk-at-drops = Drops are written and read with "@".

## Findings

doctor-not-started = The engine does not start, so this was not tried.
doctor-no-search = The engine answers no search, so this could not be tried.
doctor-no-word = It did not send "{ $word }" within { $seconds } seconds.
doctor-crashed = It crashed or exited ({ $status }).
doctor-no-answer = It gave no answer, even after "stop".
doctor-handshake-pass = It named itself and sent "usiok" in { $ms } ms.
doctor-no-name = It sends no "id name".
doctor-slow-usiok = It is slow to send "usiok": { $ms } ms.
doctor-encoding = It writes { $encoding }, which other programs may show garbled; UTF-8 is safe.
doctor-stray-lines = It writes { $count ->
    [one] a line that is
    *[other] { $count } lines that are
    } not USI before "usiok".
doctor-options-pass = Its options ({ $count }) are well formed.
doctor-unreadable-options = Options that cannot be read, and are left out: { $count }.
doctor-spaced-options = Options with a space in their name, which some programs drop: { $count }.
doctor-default-outside = Options whose default is outside their range: { $count }.
doctor-isready-pass = It took its options and sent "readyok" in { $ms } ms.
doctor-refuses-usi-options = It complains of USI_Hash or USI_Ponder, which every engine is sent. Komadai also sets its Hash and Ponder, if it has them.
doctor-in-time = It moved in { $ms } ms of { $allowed } ms.
doctor-overrun = It had { $allowed } ms, and was still thinking after { $ms } ms.
doctor-byoyomi-ignored = It moves at once, without thinking, when it is given byoyomi.
doctor-swapped = It has btime and wtime swapped, and so can lose on time: it thought for { $little } ms with a second left, and for { $much } ms with a minute.
doctor-one-clock = As { $side } it reads the opponent's clock, and so can lose on time: it thought for { $little } ms with a second left, and for { $much } ms with a minute.
doctor-clocks-pass = Each side keeps to its own clock. With a second left it moved in { $ms } ms.
doctor-stop-pass = It answered "stop" in { $ms } ms.
doctor-slow-stop = It is slow to answer "stop": { $ms } ms.
doctor-deaf = It did not answer "stop" within { $seconds } seconds.
doctor-hasty = It answers "go infinite" without waiting for "stop".
doctor-idle-stop = It answers "stop" with a second bestmove when it is not searching. A "stop" that crosses its answer then passes for the next move.
doctor-idle-stop-pass = It ignores "stop" when it is not searching.
doctor-limit-pass = It kept to "{ $words }".
doctor-limit-ignored = It ignores "{ $words }", and keeps searching.
doctor-limit-and-stop-ignored = It ignores "{ $words }", keeps searching, and does not answer "stop".
doctor-limit-unreached = It was stopped before it said that it had reached "{ $words }".
doctor-searchmoves-pass = It chose among the moves in "searchmoves".
doctor-searchmoves-ignored = It ignores "searchmoves".
doctor-no-multipv = It has no MultiPV option.
doctor-one-line = It gave no second line with MultiPV at 2.
doctor-multipv-pass = It gave two lines with MultiPV at 2.
doctor-ponder-pass = It waits while it ponders, and answers "ponderhit" and "stop".
doctor-ponder-early = It sends bestmove while pondering, before "ponderhit". Komadai drops that answer and asks again.
doctor-ponderhit-ignored = It does not move in time after "ponderhit".
doctor-mate-pass = It found a mate in one.
doctor-mate-unsupported = It says that it has no mate search.
doctor-mate-unknown = It gave up on a mate in one.
doctor-mate-wrong = Its answer to a mate in one is wrong.
doctor-mate-bestmove = It answers "go mate" with bestmove, not with checkmate.
doctor-mate-score-pass = It gives a mate as "score mate".
doctor-mate-sign = It gives its own mate with the sign of a loss.
doctor-mate-as-cp = It gives a mate as "score cp { $cp }", so it is shown as a large score and not as a mate.
doctor-mate-unscored = It gave no score for a mate in one.
doctor-mated-pass = It resigns when it is mated.
doctor-mated-wrong = It does not resign when it is mated.
doctor-declaration-pass = It declares a win when it can.
doctor-no-declaration = It does not declare a win when it can. In a game Komadai declares for it.
doctor-at-drops = It writes drops with "@" where USI has "*", which is an illegal move.
doctor-drops-pass = It writes drops as USI does.
doctor-drops-resigned = It resigned where it had to drop a piece.
doctor-drops-wrong = It gave no legal drop where only a drop meets the check.
doctor-no-king-pass = It copes with a mating problem that has one king.
doctor-needs-kings = { $finding } It needs both kings; Komadai warns before it sends a position without one.
doctor-moves-pass = Every bestmove was legal.
doctor-illegal-move = It answered "{ $text }", which is an illegal move.
doctor-lines-pass = Every line was legal.
doctor-illegal-line = One of its lines has the illegal move { $text }.
doctor-no-lines = It sent no lines to judge.
doctor-double-pass = Each search had one bestmove.
doctor-double = It sends a second bestmove for one search.
doctor-late-double = It repeats its last bestmove after the next "go", as a second answer.
doctor-stale-pass = Every info line was of the position being searched.
doctor-stale = It sends stale info, of the previous position.
doctor-info-after-answer = It sends stale info, after its bestmove.
doctor-output-pass = It reports its lines, and does not flood.
doctor-no-info = It sends no info with a score or a line, so there is nothing to show while it thinks.
doctor-flood = It floods: { $lines } info lines in a search of { $ms } ms. Komadai shows the latest.
doctor-chatter = It wrote { $lines } lines to stderr in one search, and would hang under a program that does not read them.
doctor-quit-pass = It exits on "quit".
doctor-quit-status = It exits on "quit", but not cleanly ({ $status }).
doctor-immortal = It does not exit on "quit". Komadai ends it.
doctor-end-of-input-pass = It exits when its input is closed.
doctor-outlives-input = It goes on running when its input is closed, and so would outlive a program that crashes. Komadai ends it.
doctor-unannounced = It does not announce this extension.
doctor-query-refused = It refused "{ $command }": { $text }
doctor-list-pass = It lists its commands ({ $count }).
doctor-id-pass = It repeats the id, and ignores a "stop" with another.
doctor-id-missing = It leaves the id out of info or bestmove.
doctor-id-foreign-stop = It obeys a "stop" with another id.
doctor-ignoremoves-pass = It leaves out the moves named, and resigns when none is left.
doctor-ignoremoves-wrong = It did not choose the one move left, or did not resign when none was.
doctor-book-pass = It answers "go book" with a book move or "pass".
doctor-book-wrong = It must answer "go book" with a legal book move, and with "pass" where it has none.
doctor-declarewin-pass = It answers "win" when it can declare, and "pass" when it cannot.
doctor-declarewin-wrong = It must answer "go declarewin" with "win" when it can declare, and with "pass" when it cannot.
doctor-freeponder-pass = It pondered freely (lines: { $count }), until the next "position".
doctor-freeponder-endless = It goes on pondering after the next "position".
doctor-legalmoves-pass = Its legal moves agree with the rules.
doctor-legalmoves-differ = Its legal moves differ from the rules. Missing: { $missing }. Illegal: { $illegal }.
doctor-commands-pass = It has { $all } analysis commands. The { $tried } that were tried answered in their types.
doctor-command-wrong = { $label }: { $cause }
doctor-command-standard = "{ $word }" is a command of USI, and cannot be an analysis command.

## The command line

cli-doctor = Try an engine on each part of USI, and learn its dialect
cli-doctor-save = Store the dialect with the engine, and register the engine if need be
cli-doctor-saved = The dialect is stored with { $name }.
cli-doctor-offer = Run this again with --save to store the engine's dialect, and have its quirks worked around.
cli-doctor-failed = { $count ->
    [one] one check
    *[other] { $count } checks
    } failed
