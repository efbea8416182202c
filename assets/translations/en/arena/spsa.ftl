## The config

spsa-one-engine = an SPSA run has exactly one engine
spsa-not-a-tournament = it has no place in an SPSA run, whose games are set by the spsa block
spsa-needs-pairs = SPSA needs flip_policy: pair_both
spsa-out-of-range = it must satisfy { $rule }
spsa-parameter-count = list 1 to { $most } parameters, or select some of the engine's own
spsa-twice = { $name } is listed more than once
spsa-not-selected = it is not among those in select
spsa-select-or-parameters = give either select or parameters, not both
spsa-also-set = { $option } is tuned, and is also set in the engine's options; remove it there
spsa-no-tunables = The engine gave no list of tunables in answer to { $command }. List the parameters in the space file.
spsa-no-tunable = The engine's list of tunables has no { $id }.
spsa-narrow = An update has only { $games } games, so no more are played at once. Raise pairs_per_update to use more cores.
spsa-differs = its SPSA settings or parameters are different

## The run

spsa-progress = { $done } of { $total } updates
spsa-update = Update { $count }
spsa-settled = Finished early: the values have settled
spsa-check-passed = The regression check after update { $update } passed ({ $tally }).
spsa-check-failed = The regression check after update { $update } failed ({ $tally }), and the values went back to the last that passed.
