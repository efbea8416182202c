## The built-in engine

builtin-random = Random
builtin-minimax = Minimax
builtin-level = Level { $level }
builtin-full = Full strength
builtin-unknown-style = the built-in engine has no level "{ $text }": choose 1 to { $top }, full, random or minimax
