package io.hiveojai.mapping.table;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.List;
import java.util.Map;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class IndexPathsTest {
  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          ' '                        | ''
          EMAIL , home.ZIPCODE       | email,home.zipCode
          customer                   | customerId
          customerid                 | customerId
          zone                       | ship.zone
          Ship.Zone,ship.Mode        | ship.zone,ship.Mode
          labels.Color,home.Other.x  | labels.Color,home.Other.x
          name,name_2                | name,name_2
          userAgent,uid              | userAgent,uid
          Unit Price                 | `unit price`
          `a b`,labels."c;d",e\\ f   | `a b`,labels.`c;d`,`e f`
          body.kind                  | body.kind
          `a,b`,"c.d".e,f\\,g,`x[]`  | `a,b`,`c.d`.e,`f,g`,`x[]`
          """)
  void aListMeansTheFieldsThatTheTableShows(String typed, String fields)
      throws DefinitionException {
    List<List<String>> paths = read(typed);

    assertThat(IndexPaths.spell(paths)).isEqualTo(fields);
    assertThat(read(fields)).isEqualTo(paths);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          email,                            | "" is not a path
          a..b                              | "a..b" is not a path
          `a,b                              | is not a path
          _id                               | names the id
          ID                                | names the id
          x,X                               | "X" is named twice
          customer,customerId               | "customerId" is named twice
          x[0]                              | "x[0]" leads into an array
          x[].y                             | "x[].y" leads into an array
          tags                              | "tags" leads into an array
          tags.x                            | "tags.x" leads into an array
          first                             | "tags[0]" leads into an array
          home                              | "home" is a struct or a map
          labels                            | "labels" is a struct or a map
          rest.x                            | the column that holds the rest
          emial                             | Did you mean email?
          zoen                              | Did you mean zone?
          cutsomerId                        | Did you mean customerId?
          home.zpicode                      | Did you mean home.zipCode?
          hoem.zipcode                      | Did you mean home.zipcode?
          ship.zoen                         | Did you mean ship.zone?
          body.knid                         | Did you mean body.kind?
          email home.zipcode                | Separate paths with commas
          home.zipcode email                | Separate paths with commas
          labels.color email                | Separate paths with commas
          other.x email                     | Separate paths with commas
          email;name                        | Separate paths with commas
          email.x                           | below email, which the column email reads as one value
          body.size                         | first give this field a column with 'ojai.path.<column>'
          home.zipcode.x                    | leads below home.zipCode
          labels.color.x                    | leads below labels.color
          custmer                           | Did you mean customer?
          a,b,c,d,e,f,g,h,i,j,k,l,m,n,o,p,q | it has 17 paths, and the limit is 16
          """)
  void aPathThatNoIndexCouldServeIsRefused(String typed, String reason) {
    assertThatThrownBy(() -> read(typed))
        .isInstanceOf(IllegalArgumentException.class)
        .hasMessageContaining(reason);
  }

  private static List<List<String>> read(String typed) throws DefinitionException {
    TableProperties properties =
        new TableProperties(
            Map.ofEntries(
                Map.entry(
                    "columns",
                    "id,email,customer,zone,home,labels,tags,first,old_name,name,rest,price,body,kind"),
                Map.entry(
                    "columns.types",
                    "string:string:string:string:struct<zipcode:int>:map<string,string>"
                        + ":array<string>:string:string:string:string:int:string:string"),
                Map.entry("mapping.price", "unit price"),
                Map.entry("ojai.path.kind", "body.kind"),
                Map.entry("mapping.customer", "customerId"),
                Map.entry("mapping.zipcode", "zipCode"),
                Map.entry("mapping.old_name", "name"),
                Map.entry("mapping.name", "name_2"),
                Map.entry("ojai.path.zone", "ship.zone"),
                Map.entry("ojai.path.first", "tags[0]"),
                Map.entry("ojai.column.rest", "rest")));
    TableMapping table =
        new TableMapping(properties, Dialect.ofDocuments(properties), Map.of("id", "_id"));
    List<List<String>> paths = IndexPaths.resolve(IndexPaths.parse(typed), table);
    IndexPaths.refuseSlips(typed, table, List.of());
    return paths;
  }
}
