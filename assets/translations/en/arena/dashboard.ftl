## The server

dashboard-not-loopback = the dashboard listens on this machine alone; write 127.0.0.1, ::1 or localhost
dashboard-no-port = The dashboard cannot listen on { $address }: { $cause }
dashboard-not-found = This run has no { $what }.
dashboard-bad-request = The request's { $what } cannot be read.
dashboard-foreign-host = The dashboard answers only at localhost or a loopback address.
dashboard-read-only = The dashboard is read-only.

## The page

dashboard-tab-overview = Overview
dashboard-tab-openings = Openings and pairs
dashboard-games = Games: { $count }
dashboard-stopped = Stopped
dashboard-no-contact = The run does not answer: it has been killed or suspended, or cannot be reached. These are the last figures that were seen, and not its result.
dashboard-closed = The command has ended. To replay the games, use “komadai-cli dashboard serve”.
dashboard-unreachable = The dashboard does not answer. “komadai-cli dashboard serve” shows a run from its folder.
dashboard-by-opening = Results by opening, the most lopsided first
dashboard-by-pair = Results by pair
dashboard-column-opening = Opening
dashboard-column-games = Games
dashboard-column-sente = Sente's score
dashboard-same-side = Same side won both
dashboard-swept = Same engine won both
dashboard-with-draw = With a draw
dashboard-sente-wins = Sente wins
dashboard-gote-wins = Gote wins
dashboard-previous = Previous
dashboard-next = Next
dashboard-start = Start position
dashboard-tab-games = Games
dashboard-its-forfeits = Its forfeits
dashboard-passes = The test passes
dashboard-fails = The test fails
dashboard-initial = Initial value
dashboard-scores = Scores
dashboard-move = Move { $number }
dashboard-download = Download { $format }
dashboard-copy-link = Copy link
dashboard-link-copied = Link copied
filter-its-wins = Its wins
filter-its-losses = Its losses
