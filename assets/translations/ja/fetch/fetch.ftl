fetch-cancelled = キャンセルされました

## Downloads

download-bad-address = http または https のアドレスではありません
download-unreachable = サーバーに接続できません（{ $cause }）。インターネット接続を確認してください
download-insecure = 安全な接続を確認できません（{ $cause }）。パソコンの日付やプロキシを確認してください
download-bad-redirect = 転送が終わらないか、安全でないアドレスに転送されました
download-gone = ファイルがサーバーにありません（HTTP { $status }）
download-refused = サーバーに拒否されました（HTTP { $status }）
download-cut = 途中で接続が切れました
download-too-large = ファイルが上限（{ $most } MB）を超えています
download-too-slow = サーバーから応答がありません

## Archives

archive-not-one = 7z でも zip でもありません
archive-damaged = 圧縮ファイルが壊れています（{ $cause }）
archive-unsupported = パスワードが必要か、対応していない圧縮方式です。別のソフトで展開してください
archive-leaves-folder = 圧縮ファイルに、展開先の外を指すパスがあります（{ $name }）
archive-too-large = 圧縮ファイルの中身が大きすぎます
