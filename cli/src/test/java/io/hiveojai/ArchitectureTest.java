package io.hiveojai;

import static com.tngtech.archunit.base.DescribedPredicate.not;
import static com.tngtech.archunit.core.domain.JavaClass.Predicates.resideInAPackage;
import static com.tngtech.archunit.core.domain.JavaClass.Predicates.resideInAnyPackage;
import static com.tngtech.archunit.core.domain.JavaClass.Predicates.simpleName;
import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noClasses;
import static com.tngtech.archunit.library.dependencies.SlicesRuleDefinition.slices;
import static org.assertj.core.api.Assertions.assertThat;

import com.tngtech.archunit.ArchConfiguration;
import com.tngtech.archunit.base.DescribedPredicate;
import com.tngtech.archunit.core.domain.JavaClass;
import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/**
 * The directions that docs/architecture.md describes. It is in this module because that is built
 * after all the others.
 */
class ArchitectureTest {
  /** Each module of the product, with the others whose classes it may use. */
  private static final Map<String, String> MODULES =
      Map.ofEntries(
          Map.entry("documents", ""),
          Map.entry("hive-compat", ""),
          Map.entry("type-mapping", "documents"),
          Map.entry("serde-json", "documents hive-compat type-mapping"),
          Map.entry("stores/api", "documents"),
          Map.entry("stores/sort", "documents stores/api"),
          Map.entry("stores/files", "documents stores/api stores/sort"),
          Map.entry("stores/hbase", "documents stores/api stores/sort"),
          Map.entry("stores/mongodb", "documents stores/api stores/sort"),
          Map.entry("ojai-driver", "documents stores/api"),
          Map.entry("storage-handler", "documents hive-compat type-mapping stores/api"),
          Map.entry("cli", "documents type-mapping serde-json stores/api"));

  private static JavaClasses product;

  @BeforeAll
  static void importClasses() {
    ArchConfiguration.get().setResolveMissingDependenciesFromClassPath(false);
    List<Path> folders = MODULES.keySet().stream().map(ArchitectureTest::classesOf).toList();
    assertThat(folders).allSatisfy(folder -> assertThat(folder).isNotEmptyDirectory());
    product = new ClassFileImporter().importPaths(folders);
  }

  @Test
  void aModuleUsesOnlyThoseBelowIt() {
    MODULES.forEach(
        (module, allowed) ->
            noClasses()
                .that(inModules(module))
                .should()
                .dependOnClassesThat(
                    resideInAPackage("io.hiveojai..").and(not(inModules(module + " " + allowed))))
                .check(product));
  }

  @Test
  void noPackageIsInACycle() {
    slices().matching("(**)").should().beFreeOfCycles().check(product);
  }

  /** The packages are listed from the bottom up. Those joined by + do not use one another. */
  @ParameterizedTest
  @CsvSource({
    "hive,          table recovery+pushdown ddl plan write+statistics compaction read+commit",
    "store.files,   fs objects+page section format layout scan+shred columns+parquet index+paimon"
        + " table read repair+write commit maintenance",
    "store.hbase,   layout connection read+write commit",
    "store.mongodb, id+connection bson+catalog staging read+commit",
    "mapping,       table convert+write read patch+vector",
    "driver,        tree+fluent mutation+query write foreign"
  })
  void aPackageUsesOnlyThoseBeforeIt(String parent, String order) {
    String prefix = "io.hiveojai." + parent + ".";
    DescribedPredicate<JavaClass> forbidden = resideInAPackage(prefix + "*");
    for (String layer : order.split(" ", -1)) {
      String[] packages = Stream.of(layer.split("\\+")).map(p -> prefix + p).toArray(String[]::new);
      for (String own : packages) {
        noClasses()
            .that(resideInAPackage(own))
            .should()
            .dependOnClassesThat(forbidden.and(not(resideInAPackage(own))))
            .check(product);
      }
      forbidden = forbidden.and(not(resideInAnyPackage(packages)));
    }
    assertThat(product.that(forbidden)).as("classes in a package that is not listed").isEmpty();
  }

  @ParameterizedTest
  @CsvSource({
    "org.apache.hadoop..,       hive-compat type-mapping serde-json storage-handler cli ojai-driver"
        + " stores/api stores/files stores/hbase stores/mongodb",
    "org.apache.hadoop.hive..,  hive-compat type-mapping serde-json storage-handler cli",
    "org.apache.hadoop.hive.ql.parse.ASTNode, hive-compat",
    "org.apache.hadoop.hive.ql.plan.MapWork,  hive-compat",
    "org.apache.paimon..,       stores/files stores/sort",
    "org.apache.hadoop.hbase.., stores/hbase",
    "com.mongodb..,             stores/mongodb"
  })
  void aLibraryIsUsedOnlyInItsModules(String library, String modules) {
    noClasses()
        .that(not(inModules(modules)))
        .should()
        .dependOnClassesThat(
            library.endsWith("..")
                ? resideInAPackage(library)
                : DescribedPredicate.<JavaClass>describe(library, c -> c.getName().equals(library)))
        .check(product);
  }

  /** These parts of Paimon are not its public API, and change between its releases. */
  @Test
  void paimonsInternalsStayInTwoPackagesOfTheFileStore() {
    noClasses()
        .that(inModules("stores/files"))
        .and()
        .resideOutsideOfPackages("..files.paimon", "..files.parquet")
        .should()
        .dependOnClassesThat(
            resideInAPackage("org.apache.paimon..")
                .and(
                    not(
                        resideInAnyPackage("..paimon.fs..", "..paimon.types", "..paimon.options")
                            .or(simpleName("TableSchema"))
                            .or(simpleName("CatalogContext")))))
        .check(product);
  }

  @Test
  void noTwoClassesHaveTheSameName() {
    assertThat(product.stream().filter(JavaClass::isTopLevelClass).map(JavaClass::getSimpleName))
        .filteredOn(name -> !name.equals("package-info"))
        .doesNotHaveDuplicates();
  }

  private static Path classesOf(String module) {
    return Path.of("..", module, "target/classes").toAbsolutePath().normalize();
  }

  /** The classes of the modules, whose names are separated by blanks. */
  private static DescribedPredicate<JavaClass> inModules(String modules) {
    Set<Path> folders =
        Stream.of(modules.trim().split(" "))
            .map(ArchitectureTest::classesOf)
            .collect(Collectors.toSet());
    return DescribedPredicate.describe(
        "are in " + modules.trim(),
        type ->
            type.getBaseComponentType().getSource().stream()
                .anyMatch(s -> folders.stream().anyMatch(Path.of(s.getUri())::startsWith)));
  }
}
