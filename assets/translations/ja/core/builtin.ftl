## The built-in engine

builtin-random = ランダム
builtin-minimax = 3手読み（駒得のみ）
builtin-level = レベル{ $level }
builtin-full = 最強
builtin-unknown-style = 内蔵エンジンに「{ $text }」というレベルはありません。1〜{ $top }、full、random、minimax から選んでください
