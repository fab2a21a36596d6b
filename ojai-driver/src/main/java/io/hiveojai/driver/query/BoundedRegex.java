package io.hiveojai.driver.query;

import io.hiveojai.document.text.Excerpt;
import java.util.regex.Pattern;
import org.ojai.store.exceptions.StoreException;

/**
 * A regular expression that fails when it backtracks too much. It serves one query.
 *
 * <p>Java's matcher has no time limit, so this counts the characters that it reads. Each text adds
 * to an allowance in proportion to its length, which an ordinary pattern never uses up. All texts
 * share that allowance, so that a pattern cannot take a second for each of a million documents.
 */
final class BoundedRegex {
  /** About a second of matching. */
  private static final long READS_AT_FIRST = 100_000_000;

  private static final long READS_EARNED_PER_CHARACTER = 1000;

  private static final long LONGEST_QUADRATIC_TEXT = 4096;

  /** Caps the allowance, and so the time for one text, in proportion to its length. */
  private static final long READS_SAVED_PER_CHARACTER = 30;

  /** A leading {@code .*} changes no answer of a search, but makes a failing one quadratic. */
  private static final Pattern LEADING_WILDCARD =
      Pattern.compile("\\A(\\(\\?[imsu]+\\))?\\.\\*\\??(?![?*+{]|\\\\Q)");

  private final Pattern pattern;
  private final String spelled;
  private long allowance = READS_AT_FIRST;

  /** {@code spelled} is the pattern as the application gave it. */
  BoundedRegex(Pattern pattern, String spelled) {
    this.pattern = pattern;
    this.spelled = spelled;
  }

  static BoundedRegex of(String regex) {
    // A syntax error should quote the application's own pattern.
    Pattern given = Pattern.compile(regex);
    String shorter = LEADING_WILDCARD.matcher(regex).replaceFirst("$1");
    return new BoundedRegex(shorter.equals(regex) ? given : Pattern.compile(shorter), regex);
  }

  boolean isFoundIn(String text) {
    long length = text.length() + 1L;
    // A long list of alternatives reads each character once for each of them.
    // A search that fails after a wildcard, as in (.*)foo, reads the text once from each place.
    long earned =
        length
            * (READS_EARNED_PER_CHARACTER
                + spelled.length()
                + 3 * Math.min(length, LONGEST_QUADRATIC_TEXT));
    allowance = Math.min(allowance + earned, READS_AT_FIRST + length * READS_SAVED_PER_CHARACTER);
    try {
      return pattern.matcher(new CountedText(text)).find();
    } catch (StackOverflowError e) {
      throw refusal(
          text,
          "it overflows the stack. Repeat a character class such as [ab]*, not a group such as"
              + " (a|b)*");
    }
  }

  private StoreException refusal(String text, String reason) {
    return new StoreException(
        String.format(
            "Cannot match the pattern %s against a text of %s characters: %s.",
            Excerpt.quoted(spelled), text.length(), reason));
  }

  private final class CountedText implements CharSequence {
    private final String text;

    CountedText(String text) {
      this.text = text;
    }

    @Override
    public char charAt(int index) {
      if (--allowance < 0) {
        throw refusal(
            text,
            "it backtracks too much. Anchor it, or avoid repetitions that can match the same text");
      }
      return text.charAt(index);
    }

    @Override
    public int length() {
      return text.length();
    }

    @Override
    public CharSequence subSequence(int start, int end) {
      return text.subSequence(start, end);
    }

    @Override
    public String toString() {
      return text;
    }
  }
}
