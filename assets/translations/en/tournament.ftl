## Adjudication

outcome-early-repetition = The same position has occurred { $count } times. The game is drawn.
outcome-adjudicated = { $side } is judged lost, being behind by { $cp } or more for { $count } moves.
outcome-stalled = { $side }'s move was late, but Komadai itself stalled meanwhile. The game does not count.
outcome-silent = { $side } stopped answering in a search with no clock. The game does not count.
outcome-waited = { $side } gave no answer, and timeouts are allowed. The game is drawn.
