## The record

comment = コメント

## Files

saved = { $path } に保存しました

## Engines at work

anomalies = ⚠ 異常 { $count }件

## The server

dashboard-at = ダッシュボード：{ $url }

## The report

doctor-progress = 診断中：{ $done } / { $all }

## The command line

cli-illegal-answer = { $engine } の応答「{ $text }」は合法手ではありません

## Books

book-illegal = （非合法手）
book-no-moves = この局面の定跡手はありません。

## Review

review-no-scores = { $engine } が評価値を出力しないため、解析できません。別のエンジンを選んでください。
review-was-done = この棋譜は解析済みです。より深く解析するには、時間かノード数を増やしてください。
review-needs-folder = 棋譜が複数あるため、1つのファイル { $path } には保存できません。保存先にフォルダーを指定してください。
review-progress = { $done } / { $total }局面　残り { $left }
review-better = 最善手：{ $line }

## Mates

mate-searching = 詰み探索中
mate-in = { $count }手詰
mate-none = 不詰です。
mate-unknown = 時間内に詰みの有無を判定できませんでした。
mate-unsupported = { $engine } は詰み探索に対応していません。内蔵エンジンなら探索できます。
mate-bad-answer = { $engine } の応答「{ $text }」は詰み手順になっていません
mate-second-solution = { $ply }手目に余詰：{ $line }
mate-minor-dual = { $ply }手目に非限定・最終手余詰：{ $line }
mate-no-second-solution = 余詰はありません。
mate-seconds-unfinished = 制限時間内に調べきれなかった王手があります。
