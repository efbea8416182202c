## Anomalies

anomaly-duplicate-bestmove = 要求していない bestmove
anomaly-early-bestmove = 先読み中の bestmove
anomaly-illegal-move = 非合法手
anomaly-stale-info = 思考中の局面と合わない読み筋
anomaly-overlong-line = 長すぎて読み切れない行
anomaly-error-message = エラーメッセージ

## Options

misfit-unknown = このエンジンに { $option } というオプションはありません
misfit-check = { $option } は true か false です（「{ $value }」は使えません）
misfit-spin = { $option } は { $min } から { $max } までの整数です（「{ $value }」は使えません）
misfit-combo = 「{ $value }」は { $option } の選択肢（{ $choices }）にありません
misfit-button = { $option } はボタンなので、値は設定できません
misfit-text = { $option } の値に改行は使えません

## How a game ends

outcome-win = { $cause }{ $side }の勝ちです。
outcome-resign = { $side }が投了しました。
outcome-mate = { $side }玉が詰みました。
outcome-try = { $side }がトライしました。
outcome-repetition = 同一局面が4回現れ、千日手になりました。
outcome-perpetual-check = { $side }の連続王手による千日手です。
outcome-max-plies = 最大手数（{ $plies }手）に達したため、引き分けです。
outcome-declaration = { $side }が入玉宣言をしました。
outcome-impasse = { $side }が24点以上30点以下で宣言し、持将棋になりました。
outcome-false-declaration = { $side }が条件を満たさずに入玉宣言をしました。
outcome-timeout = { $side }の時間切れです。
outcome-illegal-move = { $side }の { $text } は反則です（{ $foul }）。
outcome-not-a-move = { $side }の応答「{ $text }」は指し手ではありません。
outcome-interrupted = 対局を中断しました。

## An engine's failures

failure-last-output = エンジンの最後の出力：

## Adjudication

outcome-early-repetition = 同一局面が{ $count }回現れたため、千日手とします。
outcome-adjudicated = 評価値で{ $cp }点以上の劣勢が{ $count }手続いたため、{ $side }の投了とします。
outcome-score-draw = 双方の評価値が{ $count }手続けて±{ $cp }点以内だったため、引き分けとします。
outcome-stalled = { $side }の着手が遅れましたが、その間Komadaiの処理も止まっていたため、無効局とします。
outcome-silent = 持ち時間のない探索で{ $side }の応答が途絶えたため、無効局とします。
outcome-waited = { $side }から応答がありませんでした。時間切れを負けとしない設定のため、引き分けとします。

## Config files

did-you-mean = 「{ $nearest }」の誤りではありませんか？
one-of = 使えるのは { $known } です。
