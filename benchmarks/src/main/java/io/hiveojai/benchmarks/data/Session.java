package io.hiveojai.benchmarks.data;

import org.jspecify.annotations.Nullable;

/** One visit by one user. Its few events lie close together in the log, and share its values. */
final class Session {
  private static final int EVENTS_PER_SESSION = 8;
  private static final int OPEN_SESSIONS = 500;
  private static final int USERS = 5_000_000;

  private final long number;
  private final int user;
  private final Language language;

  Session(Dice dice, long event) {
    number = event / EVENTS_PER_SESSION + dice.below(OPEN_SESSIONS);
    user = new Dice("visitor", number).skewed(USERS);
    language =
        new Dice("language", user)
            .mostly(Language.ENGLISH, Language.JAPANESE, Language.GERMAN, Language.RUSSIAN);
  }

  Language language() {
    return language;
  }

  /** Null for a user who has not signed in. */
  @Nullable Members actor() {
    Dice dice = new Dice("user", user);
    if (dice.percent(20)) {
      return null;
    }
    return new Members()
        .with("id", 10_000_000 + dice.below(90_000_000))
        .with("plan", dice.mostly("free", "team", "business", "enterprise"))
        .optional("tenant", dice.percent(30) ? Language.name(dice, 3000) : null);
  }

  Members client() {
    Dice dice = new Dice("device", user);
    return new Members()
        .with("session", new Dice("session", number).hex(12))
        .with("ip", dice.below(224) + "." + dice.below(256) + "." + dice.below(256) + ".0")
        .with(
            "country",
            dice.percent(3) ? null : dice.mostly("US", "JP", "DE", "GB", "BR", "IN", "FR"))
        .with("agent", agent(dice));
  }

  private static String agent(Dice dice) {
    return "Mozilla/5.0 ("
        + dice.mostly("Windows NT 10.0; Win64; x64", "Linux; Android 10; K", "X11; Linux x86_64")
        + ") AppleWebKit/537.36 (KHTML, like Gecko) Chrome/"
        + dice.mostly(131, 130, 129, 128, 126, 120, 109)
        + ".0.0.0 Safari/537.36";
  }
}
