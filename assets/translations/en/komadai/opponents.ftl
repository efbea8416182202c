## Playing the built-in engine's levels

level-with-rank = { $name } · ~{ $rank }
level-won-and-lost = won { $wins }, lost { $losses }
level-and-drawn = { $games }, drawn { $draws }
level-and-helped = { $games }, and won { $wins } with help
level-record = Your record: { $games }
level-record-receiving = Your record receiving a handicap ({ $handicap }): { $games }
level-record-giving = Your record giving a handicap ({ $handicap }): { $games }
level-helped-win = A win with a take-back, a hint or an engine's lines on show is counted apart.
level-suggested = Suggested: { $level }
level-play-next = Play { $level }
seat-opening = Opening
opening-of = Opening of { $side }
cli-seat-opening = The built-in engine's opening for this side, such as yagura, fourth-file or 四間飛車
cli-opening-not-for = { $engine } cannot be asked for an opening: only builtin and its numbered levels can
cli-opening-unsuited = { $side } cannot play { $opening } from this start ({ $start }): choose from { $known }
