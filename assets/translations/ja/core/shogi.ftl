## Words for any dialog

name = 名前

## The board

promote = 成る

## The record

bookmark = しおり

## Games

ponder = 相手の手番でも考える（先読み）

## Engines at work

lines = 候補手 { $count }

## Sides and pieces

side-black = 先手
side-white = 後手
side-shitate = 下手
side-uwate = 上手
role-pawn = 歩
role-lance = 香
role-knight = 桂
role-silver = 銀
role-gold = 金
role-bishop = 角
role-rook = 飛車
role-king = 玉
role-tokin = と金
role-promoted-lance = 成香
role-promoted-knight = 成桂
role-promoted-silver = 成銀
role-horse = 馬
role-dragon = 龍

## Handicaps

handicap-even = 平手
handicap-lance = 香落ち
handicap-right-lance = 右香落ち
handicap-bishop = 角落ち
handicap-rook = 飛車落ち
handicap-rook-and-lance = 飛香落ち
handicap-two = 二枚落ち
handicap-three = 三枚落ち
handicap-four = 四枚落ち
handicap-five = 五枚落ち
handicap-left-five = 左五枚落ち
handicap-six = 六枚落ち
handicap-left-seven = 左七枚落ち
handicap-right-seven = 右七枚落ち
handicap-eight = 八枚落ち
handicap-ten = 十枚落ち

## Illegal moves

move-not-usi = 「{ $text }」はUSI形式の指し手（7g7f、8h2b+、P*5e など）ではありません
foul-no-piece = { $square }に手番側の駒がありません
foul-not-in-hand = 持ち駒に{ $role }がありません
foul-occupied = { $square }にはすでに駒があります
foul-out-of-reach = その{ $role }は{ $square }へ動けません
foul-cannot-promote = この手では成れません
foul-dead-piece = { $role }が行き所のない駒になります
foul-two-pawns = { $file }筋が二歩になります
foul-pawn-drop-mate = 打ち歩詰めです
foul-king-in-check = 自玉を取られる形になります
foul-takes-king = 玉を取ることはできません

## Impossible positions

problem-no-king = 盤上に玉がありません
problem-two-kings = { $side }の玉が2枚以上あります
problem-too-many = { $role }が{ $count }枚あります（{ $most }枚まで）
problem-two-pawns = { $side }の{ $file }筋が二歩です
problem-dead-piece = { $square }の{ $role }は行き所のない駒です
problem-king-can-be-taken = 手番でない{ $side }の玉に王手がかかっています
position-impossible = あり得ない局面です：{ $problem }
position-not-a-move = { $number }手目の「{ $text }」はUSI形式の指し手（7g7f、8h2b+、P*5e など）ではありません
position-illegal-move = { $number }手目の { $text } は反則です：{ $foul }

## SFEN

sfen-ranks = 局面は「startpos」か、「/」で区切った9段のSFENで指定します（{ $count }段あります）
sfen-rank-width = SFENの{ $rank }段目が{ $count }マスです（9マス必要です）
sfen-not-a-piece = SFENの{ $rank }段目の「{ $text }」は駒ではありません
sfen-side = SFENの手番は「b」か「w」です（「{ $text }」とあります）
sfen-hand = 「{ $text }」は持ち駒の表記（「RG2Pb」や「-」）ではありません
sfen-trailing = SFENの後ろに「{ $text }」があります。指し手の前には「moves」が必要です
