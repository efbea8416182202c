## Adjudication

outcome-early-repetition = 同一局面が{ $count }回現れたため、千日手とします。
outcome-adjudicated = { $side }の評価値が{ $count }手続けて{ $cp }以上の劣勢のため、投了と判定しました。
outcome-stalled = { $side }の着手が遅れましたが、その間にKomadai自身が停止していたため無効局とします。
outcome-silent = 持ち時間のない探索で{ $side }の応答が途絶えたため、無効局とします。
outcome-waited = { $side }から応答がありませんでした。時間切れを負けとしない設定のため、引き分けとします。
