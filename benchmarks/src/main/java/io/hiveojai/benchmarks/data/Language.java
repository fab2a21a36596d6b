package io.hiveojai.benchmarks.data;

import static java.util.stream.Collectors.joining;

import java.util.List;
import java.util.stream.IntStream;

/** Free text of invented words, which are as unevenly frequent as the words of a real language. */
enum Language {
  ENGLISH(" ", "a an ar be co de e en er for in ing is ly ma o on or pro re s st te th tion to un"),
  GERMAN(" ", "an äu be ch de ei en er für ge ie in keit lich ö sch ße st te ü un ung ver zu"),
  RUSSIAN(" ", "а в во го да е ен и ка ко ли ло на не ни но о ов по пр ра ро ст то ть ый я"),
  JAPANESE(
      "",
      "の に は を た が で て と し れ さ い る か な っ す ま ん ー ス ト ラ ン リ ク タ 日 人 本 大 年 出 中 子 見 国 言 上"
          + " 分 生 手 自 行 者 間 事 思 時 気 会 家 女 前 方 入 小 地 合 後 目 長 場 代 私 下 立 部 学 物 月 田 何 来 彼 話"
          + " 体 動 社 知 理 山 内 同 心 発 高 実 作 当 新 世 今 書 度 明 、 。 😀");

  private static final int WORDS = 20_000;

  private final String space;

  @SuppressWarnings("ImmutableEnumChecker") // The list cannot be changed.
  private final List<String> words;

  Language(String space, String syllables) {
    this.space = space;
    String[] parts = syllables.split(" ", -1);
    words = IntStream.range(0, WORDS).mapToObj(rank -> invent(rank, parts)).toList();
  }

  /** Common words are short. */
  private static String invent(int rank, String[] syllables) {
    Dice dice = new Dice("word", rank);
    return IntStream.range(0, (rank < 10 ? 1 : 2) + dice.below(rank < 300 ? 2 : 3))
        .mapToObj(i -> syllables[dice.below(syllables.length)])
        .collect(joining());
  }

  /** One of so many names, such as those of products, routes or queues. */
  static String name(Dice dice, int names) {
    return ENGLISH.words.get(300 + dice.skewed(names));
  }

  String text(Dice dice, int medianWords) {
    StringBuilder text = new StringBuilder(words.get(dice.skewed(WORDS)));
    for (long left = Math.min(dice.wholeAround(medianWords), 4L * medianWords); left > 1; left--) {
      text.append(space).append(words.get(dice.skewed(WORDS)));
    }
    return text.toString();
  }
}
