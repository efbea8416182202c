## Menus

menu-share = 共有
command-share-diagram = 局面図…
command-share-animation = GIFアニメ…
command-share-sheet = 棋譜用紙…
synonyms-share-diagram = 画像 図面 盤面 保存 PNG SVG
synonyms-share-sheet = 印刷 プリント PDF HTML
share-link = { $site } のリンクをコピー
menu-copy-from-here = この局面以降をコピー
command-paste-merge = 貼り付けてマージ
command-paste-merge-here = この局面に貼り付けてマージ
command-file-names = ファイル名の付け方…

## Pasting and names

merge-paste-help = 棋譜をコピーしてから、ここで { $keys } を押してください。
address-opening = 棋譜をダウンロードしています
address-failed = { $address } を開けません：{ $error }
address-web-page = Webページです。棋譜ファイルそのもののURLを貼り付けてください
file-names-help = 新しい棋譜を保存するときの名前です。好きな文字と次の項目が使えます：{ $fields }。空欄ならタブの名前になります。

## Links and pictures

share-link-copied = { $site } のリンクをコピーしました。
share-link-partial = { $site } のリンクをコピーしました。すべての指し手は入らないため、表示中の手順だけを含みます。
share-preview = プレビュー
share-look = デザイン
share-look-board = 盤面と同じ
share-look-book = 書籍風（白黒）
share-heading = 見出し
share-heading-hint = 第1図
share-width = 幅
share-pixels = { $width }ピクセル
share-pace = 速さ
share-from = 開始手数
share-to = 終了手数
share-names = 対局者名
share-last-move = 手数と最終手
share-copy = 画像をコピー
share-save = { $kind }で保存…
share-save-animation = GIFアニメを保存
share-to-move = { $mark }手番
share-making-gif = GIFアニメを作成しています
share-was-closed = ダイアログが閉じられていたため、保存しませんでした。
diagram-after = { $number }手目 { $mv }まで
diagram-headed = { $heading }（{ $about }）
diagram-numbered = 第{ $number }図（{ $about }）

## The score sheet

sheet-title = 棋譜用紙
sheet-diagrams = 図面
sheet-diagrams-few = しおりと最終局面のみ
sheet-diagrams-every = しおり・最終局面と{ $count }手ごと
sheet-comments = コメントと変化
sheet-help = 保存したファイルをブラウザで開き、A4用紙やPDFに印刷してください。
sheet-number = 手数
sheet-move = 指し手
sheet-time = 時間
sheet-result = 結果
sheet-length = { $count }手
sheet-variation = 変化：{ $line }
cli-sheet = 棋譜用紙を作る（A4印刷用のHTML）
cli-sheet-diagrams = しおりと最終局面のほかに、N手ごとに図面を入れる（0なら入れない）
cli-sheet-no-comments = コメントと変化を入れない
