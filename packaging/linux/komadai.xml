<?xml version="1.0" encoding="UTF-8"?>
<mime-info xmlns="http://www.freedesktop.org/standards/shared-mime-info">
  <mime-type type="application/x-shogi-kif">
    <comment>KIF shogi record</comment>
    <comment xml:lang="ja">KIF形式の棋譜</comment>
    <sub-class-of type="text/plain"/>
    <icon name="komadai"/>
    <glob pattern="*.kif"/>
    <glob pattern="*.kifu"/>
  </mime-type>
  <mime-type type="application/x-shogi-ki2">
    <comment>KI2 shogi record</comment>
    <comment xml:lang="ja">KI2形式の棋譜</comment>
    <sub-class-of type="text/plain"/>
    <icon name="komadai"/>
    <glob pattern="*.ki2"/>
    <glob pattern="*.ki2u"/>
  </mime-type>
  <mime-type type="application/x-shogi-csa">
    <comment>CSA shogi record</comment>
    <comment xml:lang="ja">CSA形式の棋譜</comment>
    <sub-class-of type="text/plain"/>
    <icon name="komadai"/>
    <glob pattern="*.csa"/>
  </mime-type>
  <mime-type type="application/x-shogi-jkf">
    <comment>JKF shogi record</comment>
    <comment xml:lang="ja">JKF形式の棋譜</comment>
    <sub-class-of type="application/json"/>
    <icon name="komadai"/>
    <glob pattern="*.jkf"/>
  </mime-type>
  <mime-type type="application/x-shogi-psn">
    <comment>PSN shogi record</comment>
    <comment xml:lang="ja">PSN形式の棋譜</comment>
    <sub-class-of type="text/plain"/>
    <icon name="komadai"/>
    <glob pattern="*.psn"/>
  </mime-type>
  <mime-type type="application/x-shogi-usi">
    <comment>USI shogi record</comment>
    <comment xml:lang="ja">USI形式の棋譜</comment>
    <sub-class-of type="text/plain"/>
    <icon name="komadai"/>
    <glob pattern="*.usi"/>
  </mime-type>
  <mime-type type="application/x-shogi-usen">
    <comment>USEN shogi record</comment>
    <comment xml:lang="ja">USEN形式の棋譜</comment>
    <sub-class-of type="text/plain"/>
    <icon name="komadai"/>
    <glob pattern="*.usen"/>
  </mime-type>
  <mime-type type="application/x-shogi-sfen">
    <comment>SFEN shogi position</comment>
    <comment xml:lang="ja">SFEN形式の局面</comment>
    <sub-class-of type="text/plain"/>
    <icon name="komadai"/>
    <glob pattern="*.sfen"/>
  </mime-type>
  <mime-type type="application/x-shogi-bod">
    <comment>BOD shogi position</comment>
    <comment xml:lang="ja">BOD形式の局面</comment>
    <sub-class-of type="text/plain"/>
    <icon name="komadai"/>
    <glob pattern="*.bod"/>
  </mime-type>
</mime-info>
