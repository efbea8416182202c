## Books

book-unreadable = 読み込めません：{ $cause }
book-unknown-format = 定跡ファイルの拡張子は .db（やねうら王）、.bin（Apery）、.sbk（ShogiGUI）のいずれかです
book-not-a-book = { $program } 形式の定跡ファイルではないか、壊れています
book-version = やねうら王定跡のバージョン { $version } には対応していません（対応は 1.00 のみ）
book-bad-line = { $number }行目：「{ $text }」は「指し手 予想応手 評価値 深さ 出現回数」の形式ではありません
book-too-large = ShogiGUI形式の定跡は { $most } MB まで読み込めます
book-forced = 絶対手
book-good = 好手
book-illegal = （非合法手）
book-no-moves = この局面の定跡手はありません。
cli-book = 局面の定跡手を表示する
cli-book-file = 定跡ファイル（やねうら王 .db、Apery .bin、ShogiGUI .sbk）
cli-seat-book = この対局者が使う定跡ファイル

## Review

verdict-inaccuracy = 緩手
verdict-dubious = 疑問手
verdict-mistake = 悪手
verdict-blunder = 大悪手
review-missed-mate = 詰み逃し
review-allowed-mate = 頓死
review-both = { $first }・{ $second }
review-no-scores = { $engine } が評価値を出力しないため、解析できません。別のエンジンを選んでください。
review-was-done = この棋譜は解析済みです。より深く解析するには、時間かノード数を増やしてください。
review-no-moves = 解析した指し手はありません。
review-needs-folder = 棋譜が複数あるため、1つのファイル { $path } には保存できません。保存先にフォルダを指定してください。
review-other-format = { $path } の形式では解析結果を残せないため、{ $saved } に保存しました
review-incomplete = 解析または保存できなかった棋譜があります。
review-progress = { $done } / { $total }局面　残り { $left }
review-figures = 正確度 { $accuracy }  一致率 { $agreement }%
review-turning-points = 勝負どころ：{ $plies }手目
review-better = 最善手：{ $line }
cli-review = 棋譜を解析して悪手を探す
cli-review-out = 解析結果付きの棋譜の保存先
cli-review-engines = 同時に解析する棋譜の数（省略時はコア数に合わせる）

## Mates

mate-searching = 詰み探索中
mate-in = { $count }手詰
mate-none = 不詰です。
mate-unknown = 時間内に詰みの有無を判定できませんでした。
mate-no-problem = { $path } は1問の詰将棋ではありません。対局中の局面は --position で指定してください
mate-unsupported = { $engine } は詰み探索に対応していません。内蔵エンジンなら探索できます。
mate-bad-answer = { $engine } の応答「{ $text }」は詰み手順になっていません
mate-second-solution = { $ply }手目に余詰：{ $line }
mate-minor-dual = { $ply }手目に非限定・最終手余詰：{ $line }
mate-no-second-solution = 余詰はありません。
mate-seconds-unfinished = 制限時間内に調べきれなかった王手があります。
cli-mate = 詰みを探索する
cli-mate-file = 詰将棋の棋譜ファイル（開始局面を解く）
cli-mate-engine = 内蔵の詰み探索の代わりに使うエンジン
cli-mate-time = 探索時間の上限
cli-second-solutions = 余詰も調べる（時間は詰み探索とは別に数える）
cli-mate-maybe-shorter = より短い詰みがあるかもしれません。
