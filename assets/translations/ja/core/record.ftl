## Notation

notation-japanese = 日本式
notation-western = 欧米式
notation-usi = USI形式
notation-not-a-move = 「{ $text }」を指し手として読めません（例：７六歩、P-7f、7g7f）
notation-out-of-turn = { $side }の手番です
notation-no-previous = 「同」が指す直前の手がありません
notation-none-reaches = { $square }に動ける{ $role }がありません
notation-none-fits = その方向から{ $square }に動ける{ $role }がありません
notation-ambiguous = { $square }に動ける{ $role }が複数あります。左・右・上・寄・引か移動元で指定してください
notation-other-piece = { $square }の駒は{ $named }ではなく{ $found }です

## Endings

ending-resign = 投了
ending-mate = 詰み
ending-timeout = 切れ負け
ending-foul-loss = 反則負け
ending-foul-win = 反則勝ち
ending-entering-king = 入玉勝ち
ending-try = トライ
ending-repetition = 千日手
ending-impasse = 持将棋
ending-draw = 引き分け
ending-max-moves = 最大手数
ending-interrupt = 中断
ending-no-mate = 不詰
ending-default-win = 不戦勝
ending-default-loss = 不戦敗

## Reading

format-unknown = 「{ $text }」という棋譜形式はありません。{ $known } から選んでください
read-empty = 内容が空です
read-not-a-record = KIF・KI2・CSA・JKF・PSN・USI・USEN・SFEN・BOD 形式の棋譜や局面が見つかりません
read-too-large = 棋譜の上限（{ $most } MB）を超えています
read-too-many-moves = 指し手の数が1ファイルの上限（{ $most }手）を超えています
read-too-many-headers = 棋譜情報の項目数が上限（{ $most }）を超えています
damage-at-line = { $line }行目：{ $cause }
damage-unreadable = 「{ $text }」を読み取れません
damage-move = { $text }はこの局面では指せません（{ $why }）
damage-number = { $expected }手目のはずですが、{ $found }手目と書かれています
damage-after-ending = 終局の後に{ $text }があります
damage-no-branch-point = { $number }手目の変化がありますが、分岐元の手が見つかりません
damage-moves-missing = 「まで{ $stated }手」とありますが、指し手は{ $read }手です
damage-cut-short = ファイルがここで途切れています
damage-bytes = この行に文字として読めないデータがあります
damage-row = 「{ $text }」を盤面の次の段（9マス）として読み取れません
damage-rows = 盤面が9段ではなく{ $rows }段です
damage-hand = 「{ $text }」を駒の並びとして読み取れません
damage-handicap = 手合割「{ $text }」の初期配置が分からず、盤面図もありません
damage-json = JKF形式のJSONとして読み取れません（{ $why }）

## Saving and editing

loss-moves = 指し手
loss-illegal-move = 反則手
loss-variations = 変化
loss-ending = 終局の理由
loss-numbering = 途中図からの手数
loss-headers = 棋譜情報（{ $keys }）
loss-comments = コメント
loss-bookmarks = しおり
loss-evaluations = 評価値
loss-marks = 矢印と丸印
loss-times = 消費時間
loss-fractions = 消費時間の1秒未満の端数
loss-characters = Shift_JISにない文字（{ $text }）
site-piyo = ぴよ将棋
merge-not-reached = マージする棋譜に現在の局面が現れません
merge-other-start = 開始局面が異なる棋譜はマージできません

## inspect and convert

files-none-in-folder = フォルダーに棋譜ファイルがありません
start-position = 開始局面
