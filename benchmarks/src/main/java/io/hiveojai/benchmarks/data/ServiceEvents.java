package io.hiveojai.benchmarks.data;

import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** A log of eight kinds of event, in the order of time and with random ids. */
public final class ServiceEvents {
  /** Hive's columns for every path. A member that may be text or something else is a string. */
  public static final List<String> COLUMNS =
      List.of(
          "id string",
          "ts timestamp",
          "kind string",
          "severity string",
          "service struct<name:string,version:string,environment:string,region:string,host:string>",
          "trace struct<id:string,sampled:boolean>",
          "duration_ms double",
          "actor struct<id:bigint,plan:string,tenant:string>",
          "flags map<string,boolean>",
          "tags array<string>",
          """
          payload struct<
            method:string, path:string, status:string, bytes_sent:bigint, referrer:string,
            client:struct<session:string, ip:string, country:string, agent:string>,
            params:map<string,string>, cdn:struct<hit:boolean, edge:string, age_seconds:int>,
            db:struct<engine:string, relation:string, replica:boolean>,
            sql_text:string, row_count:int, lock_wait_ms:double,
            terms:string, hits:int, page:int, top_score:double, result_ids:array<bigint>,
            filters:map<string,string>,
            thread_id:bigint, body:string, reply:struct<parent_id:string, depth:int>,
            mentions:array<string>, edited:boolean,
            attachment:struct<mime_type:string, bytes:bigint, width:int, height:int, alt:string>,
            provider:string, success:boolean, reason:string,
            second_factor:struct<channel:string, tries:int>, risk:double,
            order_no:string, amount:double, currency:string, coupon:string,
            items:array<struct<sku:string, qty:int, price:double>>,
            card:struct<brand:string, last4:string>, shipping:struct<city:string, express:boolean>,
            queue:string, attempt:int, counters:map<string,bigint>,
            resources:struct<cpu_seconds:double, memory_mb:int>,
            failure:struct<type:string, detail:string, retryable:boolean,
              frames:array<struct<file:string, line:int, in_app:boolean>>>,
            cause:string>
          """
              .replaceAll("(?<!payload)\\s", ""));

  private static final long START = Instant.parse("2025-03-01T00:00:00Z").toEpochMilli();
  private static final int MILLIS_BETWEEN_EVENTS = 20;
  private static final int EVENTS_PER_RELEASE = 500_000;

  private record Kind(
      String name, int percent, String service, Function<Payloads, Members> payload) {}

  private static final List<Kind> KINDS =
      List.of(
          new Kind("http.request", 46, "api-gateway", Payloads::request),
          new Kind("db.query", 18, "data-access", Payloads::query),
          new Kind("comment.created", 10, "community", Payloads::comment),
          new Kind("search.performed", 8, "search", Payloads::search),
          new Kind("job.progress", 6, "worker", Payloads::job),
          new Kind("auth.login", 5, "identity", Payloads::login),
          new Kind("order.placed", 4, "checkout", Payloads::purchase),
          new Kind("app.error", 3, "api-gateway", Payloads::error));

  private ServiceEvents() {}

  public static Map<String, @Nullable Object> event(long number) {
    Dice dice = new Dice("event", number);
    Kind kind = kind(dice);
    Session session = new Session(dice, number);
    Members trace = new Members().with("id", dice.hex(16)).with("sampled", dice.percent(90));
    return new Members()
        .with("id", dice.uuid())
        .with("ts", Instant.ofEpochMilli(START + number * MILLIS_BETWEEN_EVENTS + dice.below(200)))
        .with("kind", kind.name)
        .with("severity", kind.name.equals("app.error") ? "error" : severity(dice))
        .with("service", service(dice, kind, number))
        .optional("trace", dice.percent(25) ? trace : null)
        .with("duration_ms", duration(dice))
        .with("actor", session.actor())
        .optional("flags", dice.percent(10) ? flags(dice) : null)
        .optional("tags", dice.percent(20) ? dice.list(0, 3, () -> Language.name(dice, 40)) : null)
        .with("payload", kind.payload.apply(new Payloads(dice, session)))
        .toMap();
  }

  private static Kind kind(Dice dice) {
    int index = 0;
    for (int lot = dice.below(100); lot >= KINDS.get(index).percent; index++) {
      lot -= KINDS.get(index).percent;
    }
    return KINDS.get(index);
  }

  private static String severity(Dice dice) {
    return dice.percent(85) ? "info" : dice.mostly("debug", "warning");
  }

  private static Members service(Dice dice, Kind kind, long number) {
    long release = number / EVENTS_PER_RELEASE;
    Dice host = new Dice(kind.service, release * 100 + dice.below(1 + kind.percent / 6));
    return new Members()
        .with("name", kind.service)
        .with("version", "2." + (kind.service.length() + release) + ".0")
        .with("environment", "production")
        .with("region", host.mostly("us-east-1", "ap-northeast-1", "eu-central-1"))
        .with("host", kind.service + "-" + host.hex(10));
  }

  /** Some emitters count whole milliseconds, some count fractions, and some report none. */
  private static @Nullable Number duration(Dice dice) {
    if (dice.percent(8)) {
      return null;
    }
    return dice.percent(50) ? (Number) dice.wholeAround(40) : dice.fractionAround(40);
  }

  private static Members flags(Dice dice) {
    Members flags = new Members();
    dice.list(1, 3, () -> "exp_" + Language.name(dice, 500))
        .forEach(name -> flags.with(name, dice.percent(50)));
    return flags;
  }
}
