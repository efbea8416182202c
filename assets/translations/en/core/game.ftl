## Anomalies

anomaly-duplicate-bestmove = an answer that no search asked for
anomaly-early-bestmove = an answer while pondering
anomaly-illegal-move = an illegal move
anomaly-stale-info = a line that is not of the position being searched
anomaly-overlong-line = a line too long to read in full
anomaly-error-message = an error message

## Options

misfit-unknown = the engine has no option named { $option }
misfit-check = { $option } is true or false, not "{ $value }"
misfit-spin = { $option } is a whole number from { $min } to { $max }, not "{ $value }"
misfit-combo = "{ $value }" is not among the choices for { $option }: { $choices }
misfit-button = { $option } is a button, and takes no value
misfit-text = the value of { $option } cannot hold a line break

## How a game ends

outcome-win = { $cause } { $side } wins.
outcome-resign = { $side } resigns.
outcome-mate = { $side } is mated.
outcome-try = { $side }'s king has reached the other king's home square.
outcome-repetition = The same position has occurred four times. The game is drawn.
outcome-perpetual-check = { $side } repeated the position by perpetual check.
outcome-max-plies = The limit of { $plies } moves is reached. The game is drawn.
outcome-declaration = { $side } declares with an entered king.
outcome-impasse = { $side } declares with 24 to 30 points. The game is drawn.
outcome-false-declaration = { $side } declared without meeting the conditions.
outcome-timeout = { $side } has run out of time.
outcome-illegal-move = { $side } played { $text }, which is illegal: { $foul }.
outcome-not-a-move = { $side } answered "{ $text }", which is not a move.
outcome-interrupted = The game was interrupted.

## An engine's failures

failure-last-output = Its last output:

## Adjudication

outcome-early-repetition = The same position has occurred { $count } times. The game is drawn.
outcome-adjudicated = { $side } is judged lost, being behind by { $cp } or more for { $count } moves.
outcome-score-draw = The game is judged drawn, both engines' scores being within { $cp } of even for { $count } moves.
outcome-stalled = { $side }'s move was late, but Komadai itself stalled meanwhile. The game does not count.
outcome-silent = { $side } stopped answering in a search with no clock. The game does not count.
outcome-waited = { $side } gave no answer, and timeouts are allowed. The game is drawn.

## Config files

did-you-mean = Did you mean "{ $nearest }"?
one-of = It must be one of: { $known }.
