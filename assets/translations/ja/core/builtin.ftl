## The built-in engine

builtin-random = ランダム
builtin-minimax = 3手読み（駒得のみ）
builtin-level = レベル{ $level }
builtin-full = 最強
builtin-unknown-style = 内蔵エンジンに「{ $text }」というレベルはありません。1〜{ $top }、full、random、minimax から選んでください
builtin-needs-network = レベル{ $level }には評価関数が必要です。評価関数を追加するか、レベル{ $top }以下を選んでください
rank-kyu = { $number }級
rank-dan = { $number ->
    [2] 二段
    [3] 三段
    [4] 四段
    [5] 五段
    [6] 六段
    [7] 七段
    [8] 八段
   *[9] 九段
}
rank-first-dan = 初段
rank-professional = プロ
