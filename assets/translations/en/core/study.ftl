## Review

verdict-inaccuracy = Inaccuracy
verdict-dubious = Dubious
verdict-mistake = Mistake
verdict-blunder = Blunder
review-missed-mate = Missed mate
review-allowed-mate = Allows mate
review-both = { $first }, { $second }
review-by = Reviewed by { $engines }
review-by-several = Reviewed in parts by { $engines }
review-hand-made = { $engine } (hand-made evaluation)
review-only-move = Only move

## Reasons. A line is one move or several, in the user's notation.

reason-piece-on = the { $piece } on { $square }
reason-two-pieces = { $first } and { $second }
reason-king-and = the king and the { $piece }
reason-mates-at-once = { $line } is mate
reason-mates-in = { $line } mates in { $plies }
reason-mates = { $line } leads to mate by checks
reason-missed-mate-at-once = { $line } would have been mate.
reason-missed-mate-in = { $line } would have mated in { $plies }.
reason-missed-mate = { $line } would have led to mate by checks.
reason-allowed-mate = After this move, { $mate }.
reason-ignored-threat = It does not stop the threat of mate: { $mate }.
reason-missed-threat = { $line } would have threatened mate.
reason-allowed-threat = It allows { $line }, which threatens mate.
reason-hanging-piece = { $line } takes the { $piece } for nothing.
reason-bad-exchange = It loses a { $piece } for a { $other } after { $line }.
reason-lost-piece = It loses the { $piece } to { $line }.
reason-lost-in-line = It loses material: the line { $line } takes a { $piece }.
reason-trapped-piece = After { $line }, { $piece } has no safe square to go to.
reason-allowed-fork = It allows { $line }, forking { $pieces }.
reason-missed-capture = { $line } would have won the { $piece }.
reason-missed-in-line = The line { $line } would have won material by taking a { $piece }.
reason-missed-trap = { $line } would have trapped { $piece }.
reason-missed-fork = { $line } would have forked { $pieces }.
reason-only-move = Even the next best move, { $line }, would have been a mistake.
reason-only-defence = It was the only good answer to the threat of mate.
