## The config

artifact-form = Repo/コミット、Repo/ブランチ、Repo/タグ のいずれかの形で書いてください
artifact-needed = artifact と一緒に指定してください
artifact-no-repo = リポジトリ { $repo } は登録されていません。{ $path } に repos.{ $repo }（path と build_config）を追加してください
artifact-no-commit = { $path } に { $commit } というコミット、ブランチ、タグがありません。先に fetch してください
artifact-moved = { $artifact } が { $was } から { $is } に移動しています（対局したエンジンは artifact: { $pinned }、name: { $name } で指定できます）
artifact-unused-option = このオプションはリポジトリのビルド設定で使われていません
artifact-no-blank = { $name } に入る値がありません。波かっこそのものは2つ重ねて書いてください
artifact-outside = リポジトリの外を指しているため、指定したコミットをビルドできません
artifact-a-list = 空でないリストにしてください
artifact-a-mode = "755" のように8進数を引用符で囲んで書いてください

## The build

artifact-building = { $name } をビルド中
artifact-no-product = コマンドを実行しても artifacts のファイル（{ $path } など）ができませんでした
artifact-failed = { $name } をビルドできませんでした：{ $cause }
    ログ（{ $path }）の末尾：
