package io.hiveojai.benchmarks.data;

import java.time.Instant;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Posts of about 4.6 KB with Japanese text, shaped like a social network's. Each holds its author's
 * profile, and most hold another whole post. Their ids are in random order.
 */
public final class LargeRecords {
  private static final long START = Instant.parse("2025-03-01T00:00:00Z").getEpochSecond();

  private final Dice dice;

  private LargeRecords(Dice dice) {
    this.dice = dice;
  }

  public static Map<String, @Nullable Object> record(long number) {
    Dice dice = new Dice("post", number);
    Members post = new LargeRecords(dice).post();
    if (dice.percent(73)) {
      post.with("repost_of", new LargeRecords(new Dice("original", dice.skewed(1_000_000))).post());
    }
    return post.toMap();
  }

  private Members post() {
    boolean reply = dice.percent(10);
    return new Members()
        .with("id", dice.hex(16))
        .with("metadata", new Members().with("result_type", "recent").with("language_code", "ja"))
        .with("created_at", Instant.ofEpochSecond(START + dice.below(86_400)))
        .with("text", Language.JAPANESE.text(dice, 36))
        .with("source", "<a href=\"" + link(dice, 20) + "\" rel=\"nofollow\">Mobile client</a>")
        .with("truncated", false)
        .with("in_reply_to_post_id", reply ? dice.hex(16) : null)
        .with("in_reply_to_author_id", reply ? dice.below(Integer.MAX_VALUE) : null)
        .with("in_reply_to_handle", reply ? Language.name(dice, 15_000) : null)
        .with("author", author(new Dice("author", dice.skewed(3_000_000))))
        .with("coordinates", dice.percent(2) ? dice.list(2, 2, () -> dice.around(40)) : null)
        .with("place", null)
        .with("contributors", null)
        .with("repost_count", dice.skewed(3000))
        .with("like_count", dice.skewed(300))
        .with(
            "entities",
            new Members()
                .with("hashtags", dice.list(0, 2, this::hashtag))
                .with("symbols", List.of())
                .with("links", dice.list(0, 1, () -> linkEntity(dice)))
                .with("mentions", dice.list(0, 3, this::mention))
                .optional("media", dice.percent(12) ? dice.list(1, 2, this::photo) : null))
        .with("liked", false)
        .with("reposted", false)
        .optional("possibly_sensitive", dice.percent(15) ? dice.percent(5) : null)
        .with("lang", dice.percent(96) ? "ja" : "zh");
  }

  private static Members author(Dice dice) {
    int id = dice.below(Integer.MAX_VALUE);
    Members author =
        new Members()
            .with("id", id)
            .with("id_text", Integer.toString(id))
            .with("name", Language.JAPANESE.text(dice, 2))
            .with("handle", Language.name(dice, 15_000) + dice.below(1000))
            .with("location", dice.percent(60) ? Language.JAPANESE.text(dice, 2) : "")
            .with("description", Language.JAPANESE.text(dice, 30))
            .with("url", dice.percent(30) ? link(dice, 15_000) : null)
            .with("entities", new Members().with("links", dice.list(0, 1, () -> linkEntity(dice))))
            .with("created_at", Instant.ofEpochSecond(START - dice.below(300_000_000)))
            .with("utc_offset", dice.percent(30) ? 32_400 : null)
            .with("time_zone", dice.percent(67) ? null : dice.mostly("Tokyo", "Osaka", "Hawaii"))
            .with("lang", dice.percent(95) ? "ja" : "en");
    for (String count : List.of("followers", "friends", "listed", "likes", "posts")) {
      author.with(count + "_count", dice.skewed(50_000));
    }
    for (String flag : List.of("protected", "verified", "geo_enabled", "translator", "following")) {
      author.with("is_" + flag, dice.percent(10));
    }
    for (String part : List.of("background", "link", "sidebar_border", "sidebar_fill", "text")) {
      author.with("profile_" + part + "_color", dice.percent(75) ? "C0DEED" : dice.hex(6));
    }
    for (String image : List.of("background", "avatar", "banner")) {
      String path =
          "://images.example.com/profile_" + image + "/" + id + "/" + dice.hex(8) + ".jpeg";
      author.with("profile_" + image + "_url", "http" + path);
      author.with("profile_" + image + "_url_https", "https" + path);
    }
    return author;
  }

  private Map<String, @Nullable Object> hashtag() {
    return span(dice).with("text", Language.JAPANESE.text(dice, 2)).toMap();
  }

  private Map<String, @Nullable Object> mention() {
    return span(dice)
        .with("id", dice.below(Integer.MAX_VALUE))
        .with("handle", Language.name(dice, 15_000))
        .with("name", Language.JAPANESE.text(dice, 2))
        .toMap();
  }

  private Map<String, @Nullable Object> photo() {
    Members sizes = new Members();
    for (String size : List.of("thumb", "small", "medium", "large")) {
      sizes.with(
          size,
          new Members()
              .with("w", dice.wholeAround(500))
              .with("h", dice.wholeAround(400))
              .with("resize", dice.mostly("fit", "crop")));
    }
    return span(dice).with("type", "photo").with("url", link(dice, 5)).with("sizes", sizes).toMap();
  }

  private static Map<String, @Nullable Object> linkEntity(Dice dice) {
    return span(dice)
        .with("url", "https://s.example/" + dice.hex(10))
        .with("expanded_url", link(dice, 5000))
        .toMap();
  }

  private static Members span(Dice dice) {
    int start = dice.below(120);
    return new Members().with("indices", List.of(start, start + 3 + dice.below(20)));
  }

  private static String link(Dice dice, int sites) {
    return "https://" + Language.name(dice, sites) + ".example.com/" + Language.name(dice, sites);
  }
}
