## Playing the built-in engine's levels

level-with-rank = { $name }：{ $rank }程度
level-won-and-lost = { $wins }勝{ $losses }敗
level-and-drawn = { $games }{ $draws }分
level-and-helped = { $games }（ほかに補助ありで{ $wins }勝）
level-record = 対戦成績：{ $games }
level-record-receiving = 対戦成績（{ $handicap }・下手）：{ $games }
level-record-giving = 対戦成績（{ $handicap }・上手）：{ $games }
level-helped-win = 待った・ヒント・読み筋の表示を使った勝ちは、別に数えます。
level-suggested = おすすめ：{ $level }
level-play-next = { $level }と対局
seat-opening = 戦法
opening-of = { $side }の戦法
cli-seat-opening = この対局者（内蔵エンジン）の戦法。矢倉、四間飛車、fourth-file など
cli-opening-not-for = { $engine } には戦法を指定できません。指定できるのは builtin と、その数字のレベルだけです
cli-opening-unsuited = この手合（{ $start }）では、{ $side }は{ $opening }を指せません。{ $known } から選んでください
