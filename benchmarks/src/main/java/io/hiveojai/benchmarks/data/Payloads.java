package io.hiveojai.benchmarks.data;

import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The payload of each kind of event. Some members occur in several kinds, with different types. */
final class Payloads {
  private final Dice dice;
  private final Session session;

  Payloads(Dice dice, Session session) {
    this.dice = dice;
    this.session = session;
  }

  Members request() {
    String path = "/api/v2/" + Language.name(dice, 60);
    return new Members()
        .with("method", dice.mostly("GET", "POST", "PUT", "DELETE"))
        .with("path", dice.percent(40) ? path + "/" + dice.skewed(1_000_000) : path)
        .with("status", dice.percent(80) ? 200 : dice.mostly(304, 404, 302, 401, 500, 429))
        .with("bytes_sent", dice.wholeAround(2000))
        .with(
            "referrer", dice.percent(25) ? "https://example.com/" + Language.name(dice, 200) : null)
        .with("client", session.client())
        .optional("params", dice.percent(15) ? keysThatAreData("", 300) : null)
        .optional("cdn", dice.percent(30) ? cdn() : null);
  }

  private Members cdn() {
    boolean hit = dice.percent(70);
    return new Members()
        .with("hit", hit)
        .with("edge", dice.mostly("IAD", "NRT", "FRA", "SFO", "LHR"))
        .with("age_seconds", hit ? dice.wholeAround(60) : null);
  }

  Members query() {
    int number = dice.skewed(400);
    Dice statement = new Dice("statement", number);
    String table = Language.name(statement, 80);
    String key = Language.name(statement, 200);
    return new Members()
        .with(
            "db",
            new Members()
                .with("engine", statement.mostly("postgresql", "mysql"))
                .with("relation", table)
                .with("replica", dice.percent(60)))
        .with(
            "sql_text",
            "SELECT * FROM " + table + " WHERE " + key + "_id = $1 AND deleted_at IS NULL")
        .with("row_count", dice.skewed(200))
        .with("status", dice.percent(98) ? "ok" : "timeout")
        .with("lock_wait_ms", dice.percent(10) ? dice.fractionAround(3) : null);
  }

  Members search() {
    return new Members()
        .with("terms", session.language().text(dice, 2))
        .with("hits", dice.skewed(5000))
        .with("page", dice.mostly(1, 2, 3, 4))
        .with("top_score", dice.percent(90) ? dice.fractionAround(8) : null)
        .with("result_ids", dice.list(0, 5, () -> dice.skewed(200_000)))
        .optional("filters", dice.percent(30) ? keysThatAreData("attr_", 100) : null)
        .with("client", session.client());
  }

  Members comment() {
    Members reply = new Members().with("parent_id", dice.hex(10)).with("depth", 1 + dice.skewed(6));
    return new Members()
        .with("thread_id", dice.skewed(2_000_000))
        .with("body", session.language().text(dice, 10))
        .with("reply", dice.percent(40) ? reply : null)
        .with("mentions", dice.list(0, 2, () -> Language.name(dice, 15_000)))
        .with("edited", dice.percent(5))
        .optional("attachment", dice.percent(15) ? attachment() : null);
  }

  private Members attachment() {
    return new Members()
        .with("mime_type", dice.mostly("image/jpeg", "image/png", "video/mp4"))
        .with("bytes", dice.wholeAround(300_000))
        .with("width", dice.mostly(1080, 1920, 720, 640))
        .with("height", dice.mostly(1080, 1350, 720, 480))
        .with("alt", dice.percent(20) ? session.language().text(dice, 4) : "");
  }

  Members login() {
    boolean success = dice.percent(90);
    Members factor =
        new Members()
            .with("channel", dice.mostly("totp", "sms"))
            .with("tries", dice.mostly(1, 2, 3));
    return new Members()
        .with("provider", dice.mostly("password", "google", "saml", "github"))
        .with("success", success)
        .with("reason", success ? null : dice.mostly("bad_password", "locked", "expired"))
        .optional("second_factor", dice.percent(30) ? factor : null)
        .with("risk", dice.fractionAround(0.1))
        .with("client", session.client());
  }

  Members purchase() {
    return new Members()
        .with("order_no", "ORD-" + dice.hex(8))
        .with("amount", dice.percent(30) ? dice.wholeAround(3000) : dice.fractionAround(40))
        .with("currency", dice.mostly("USD", "JPY", "EUR", "GBP"))
        .with("coupon", dice.percent(15) ? Language.name(dice, 50) : null)
        .with("items", dice.list(1, 5, this::item))
        .with(
            "card",
            new Members()
                .with("brand", dice.mostly("visa", "mastercard", "amex", "jcb"))
                .with("last4", Integer.toString(10_000 + dice.below(10_000)).substring(1)))
        .with(
            "shipping",
            new Members()
                .with("city", session.language().text(dice, 1))
                .with("express", dice.percent(20)))
        .with("status", dice.mostly("paid", "pending", "declined"));
  }

  private Map<String, @Nullable Object> item() {
    int product = dice.skewed(50_000);
    return new Members()
        .with("sku", "SKU-" + (100_000 + product))
        .with("qty", dice.mostly(1, 2, 3, 4))
        .with("price", new Dice("product", product).fractionAround(15))
        .toMap();
  }

  Members job() {
    Members counters = new Members();
    dice.list(1, 5, () -> Language.name(dice, 2000))
        .forEach(name -> counters.with(name + "_total", dice.skewed(10_000)));
    return new Members()
        .with("queue", Language.name(dice, 25))
        .with("attempt", dice.percent(90) ? 1 : 2 + dice.skewed(8))
        .with("status", dice.mostly("done", "started", "retrying"))
        .with("counters", counters)
        .with(
            "resources",
            new Members()
                .with("cpu_seconds", dice.fractionAround(2))
                .with("memory_mb", dice.wholeAround(200)));
  }

  Members error() {
    Dice fault = new Dice("fault", dice.skewed(300));
    String type = Language.name(fault, 40) + "Error";
    Members cause = new Members().with("errno", fault.skewed(120)).with("syscall", "connect");
    return new Members()
        .with(
            "failure",
            new Members()
                .with("type", type)
                .with("detail", Language.ENGLISH.text(fault, 6))
                .with("retryable", fault.percent(40))
                .with("frames", fault.list(2, 6, () -> frame(fault))))
        .with(
            "cause", fault.percent(5) ? null : fault.<Object>mostly("upstream closed", cause, 110))
        .with("status", fault.mostly(500, 503, 502));
  }

  private static Map<String, @Nullable Object> frame(Dice fault) {
    return new Members()
        .with("file", "src/" + Language.name(fault, 30) + "/" + Language.name(fault, 500) + ".js")
        .with("line", 1 + fault.below(600))
        .with("in_app", fault.percent(70))
        .toMap();
  }

  private Members keysThatAreData(String prefix, int keys) {
    Members map = new Members();
    dice.list(1, 3, () -> prefix + Language.name(dice, keys))
        .forEach(key -> map.with(key, Language.name(dice, 1000)));
    return map;
  }
}
