## The server

dashboard-not-loopback = ダッシュボードは外部に公開できません。127.0.0.1、::1、localhost のいずれかを指定してください
dashboard-no-port = ダッシュボードを { $address } で開けません：{ $cause }
dashboard-not-found = この連続対局に { $what } はありません。
dashboard-bad-request = リクエストの { $what } を読み取れません。
dashboard-foreign-host = ダッシュボードは localhost かループバックアドレスでのみ応答します。
dashboard-read-only = ダッシュボードは閲覧専用です。

## The page

dashboard-tab-overview = 概要
dashboard-tab-openings = 開始局面とペア
dashboard-games = { $count }局
dashboard-stopped = 停止
dashboard-no-contact = 連続対局から応答がありません。強制終了されたか、一時停止しているか、接続できません。表示しているのは最後に受信した途中経過で、最終結果ではありません。
dashboard-closed = コマンドは終了しました。棋譜を再生するには「komadai-cli dashboard serve」を使ってください。
dashboard-unreachable = ダッシュボードから応答がありません。「komadai-cli dashboard serve」で結果フォルダーの内容を表示できます。
dashboard-by-opening = 開始局面別の成績（偏りの大きい順）
dashboard-by-pair = ペア別の成績
dashboard-column-opening = 開始局面
dashboard-column-games = 対局数
dashboard-column-sente = 先手の勝率
dashboard-same-side = 同じ手番が2勝
dashboard-swept = 同じエンジンが2勝
dashboard-with-draw = 引き分けあり
dashboard-sente-wins = 先手の勝ち
dashboard-gote-wins = 後手の勝ち
dashboard-previous = 前へ
dashboard-next = 次へ
dashboard-start = 開始局面
dashboard-tab-games = 対局一覧
dashboard-its-forfeits = 反則・時間切れで負けた対局
dashboard-passes = 合格の境界
dashboard-fails = 不合格の境界
dashboard-initial = 初期値
dashboard-scores = 評価値
dashboard-move = { $number }手目
dashboard-download = { $format }を保存
dashboard-copy-link = リンクをコピー
dashboard-link-copied = コピーしました
filter-its-wins = 勝った対局
filter-its-losses = 負けた対局
