## Extending a run

run-other-length = more games ({ $number } in all), and a run can only be made longer
run-not-extended = This run ended before its last game, so more games are not added to it.

## By engine

effort-title = Speed and time
column-nps = Nodes/s
column-depth = Depth
column-per-move = Per move
column-longest = Longest
column-time-used = Time used
column-time-losses = Time losses
column-crashes = Crashes
pairs-title = Pairs of games by points scored (pentanomial)
pairs-line = Pairs with 0, ½, 1, 1½ and 2 points (pentanomial): { $counts }

## Settings

span-seconds = { $number } s
span-minutes = { $number } min
limits-fischer = { $main } + { $added }
limits-main-byoyomi = { $main } + byoyomi { $byoyomi }
limits-byoyomi = Byoyomi { $byoyomi }
limits-sudden-death = { $main }, sudden death
limits-fixed = { $time } fixed for each move
limits-nodes = { $number } nodes
limits-depth = Depth { $number }
run-settings = Settings
settings-kind = Kind
settings-round-robin = Round robin
settings-self-play = Self-play
settings-gauntlet = Gauntlet
settings-by-pairs = pentanomial
settings-by-games = trinomial
settings-length = Length
settings-length-pairing = Games for each pairing: { $number }
settings-length-test = Games at most: { $number }
settings-length-tuning = Updates: { $number }
settings-clock = Clock
settings-odds = Each engine has its own
settings-openings = Openings
settings-even = The even start
settings-builtin = Built-in
settings-both-sides = { $openings }, played from both sides
settings-max-plies = Move limit
settings-resign = Adjudication
settings-resign-at = A loss at −{ $score } for { $number } moves running
settings-other-rules = Other rules
settings-parallel = Games at once
settings-seed = Seed
settings-created = Begun

## Rating lists

column-margin = 95%
column-runs = Runs
column-since = First run
ratings-anchor = anchor
ratings-counted = Games: { $games } · Runs: { $runs }
ratings-no-games = There are no games to rate.
ratings-no-run = There is no run in { $path }.
ratings-by-name = Take engines of one name for one player
ratings-too-many = A rating list holds at most { $most } engines. Choose fewer runs.
ratings-no-anchor = No engine in the list is called “{ $name }”. { $suggestion }
ratings-which-anchor = Several engines are called “{ $name }”. Give one of: { $known }
ratings-unlinked = No game links these groups, so ratings compare only within a group. Each group after the first averages 0.
ratings-namesakes = Engines with one name but other programs, files, options or clocks are rated apart, and marked with @.
