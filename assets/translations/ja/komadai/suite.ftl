## The command

cli-suite = 多数の局面を複数のエンジンに解かせて、正解数を比べる
cli-suite-files = 局面・タブ・正解手を1行ずつ書いたファイル、棋譜やそのフォルダー、ShogiHome の問題集
cli-suite-engine = 解かせるエンジン（複数指定可）
cli-suite-copies = 局面を分担するエンジンの起動数

## Reading

suite-empty = { $path } に局面がありません。1行ごとに、startpos か SFEN、タブ、正解手の順で書いてください
suite-line = { $path } の{ $number }行目: { $cause }
suite-bad-move = { $text } はこの局面の正解手にできません: { $cause }
suite-too-large = 扱えるのは{ $positions }局面、局面までの手順は合計{ $moves }手までです
suite-after-moves = { $name } { $count }手目

## Results

suite-right = 正解: { $answer }
suite-mate = 詰み
suite-no-mate = 不詰
suite-resigns = 投了
suite-declares = 入玉宣言
suite-unsolved = 不正解
suite-fault = 異常
suite-illegal = 応答 { $text } は合法手ではありません。
suite-late = 時間内に応答しませんでした。
suite-seconds = { $seconds }秒
suite-searched = { $count }局面を探索
suite-solved = { $total }問中{ $solved }問正解
suite-solved-in = { $total }問中{ $solved }問正解（平均{ $seconds }秒）
suite-failed = 異常{ $count }件
suite-disagreements = 評価の差が大きい順

## The page

command-new-suite = 局面テスト
suite-title = 局面テスト
suite-settings = 次の実行の設定
suite-positions = 局面
suite-add-files = ファイルを追加…
suite-add-folder = フォルダーを追加…
suite-remove = { $name } を外す
suite-help = テキストファイルには、1行ごとに局面、タブ、正解手を書きます。次の一手や詰将棋の棋譜、対局の棋譜、ShogiHome の問題集も読めます。ここにドロップしても追加できます。
suite-count = { $count }局面
suite-limit = 1局面あたり
suite-copies = 同時起動数
suite-between = 局面の切り替え
suite-new-game = 局面ごとに置換表を消去する
suite-keep-hash = 置換表を消去せずに続ける
suite-restart = 局面ごとにエンジンを起動し直す
suite-start = 開始
suite-again = 再実行
suite-stop = 中止
suite-save = 結果を保存…
suite-progress = { $total }回中{ $done }回の探索が完了
suite-no-results = 局面ごとの結果がここに並びます。
suite-none-listed = 該当する局面はありません。
suite-listing = 表示する局面
suite-all = すべて
suite-missed = 不正解と異常
suite-scores = 評価値の比較（先手から見た値）
suite-across = 横軸のエンジン
suite-up = 縦軸のエンジン
suite-stopped = 途中で停止しました。
suite-again-title = もう一度実行しますか？
suite-discard = 結果を捨てて実行
suite-close-title = 局面テストを閉じますか？
suite-close-text = 結果はまだ保存されていません。
