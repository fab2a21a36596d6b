package io.hiveojai.mapping.convert;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.hiveojai.mapping.table.DefinitionException;
import io.hiveojai.mapping.table.Dialect;
import io.hiveojai.mapping.table.TableProperties;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Random;
import org.junit.jupiter.api.Test;

class MemberIndexTest {
  @Test
  void keysThatDifferInAnyOneByteOrInLengthAreToldApart() throws DefinitionException {
    List<Member> members = new ArrayList<>();
    for (int length = 0; length <= 26; length++) {
      for (int odd = -1; odd < length; odd++) {
        StringBuilder key = new StringBuilder("a".repeat(length));
        if (odd >= 0) {
          key.setCharAt(odd, '\0');
        }
        members.add(new Member(key.toString(), key.toString(), new ToBoolean()));
      }
    }
    TableProperties table = new TableProperties(Map.of("columns", "v", "columns.types", "int"));
    MemberIndex index = new MemberIndex(members, Dialect.ofJson(table));
    Random random = new Random(Long.getLong("test.seed", 0) + 1);

    for (int i = 0; i < 100_000; i++) {
      Member member = members.get(random.nextInt(members.size()));
      byte[] text = ("x" + member.step + "a".repeat(random.nextInt(10))).getBytes(UTF_8);
      index.rewind();

      assertThat(index.take(text, 1, member.ownName.length())).isSameAs(member.converter);
    }
  }
}
