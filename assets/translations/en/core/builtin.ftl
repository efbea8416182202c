## The built-in engine

builtin-random = Random
builtin-minimax = Minimax
builtin-level = Level { $level }
builtin-full = Full strength
builtin-unknown-style = the built-in engine has no level "{ $text }": choose 1 to { $top }, full, random or minimax
builtin-needs-network = level { $level } plays with a network, and none is in use: add one, or choose a level up to { $top }
rank-kyu = { $number } kyu
rank-dan = { $number } dan
rank-first-dan = 1 dan
rank-professional = pro
