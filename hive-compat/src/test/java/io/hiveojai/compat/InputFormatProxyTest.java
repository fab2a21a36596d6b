package io.hiveojai.compat;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.lang.ref.WeakReference;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.spi.ToolProvider;
import org.apache.hadoop.hive.ql.exec.vector.VectorizedInputFormatInterface;
import org.apache.hadoop.hive.ql.io.CombineHiveInputFormat.AvoidSplitCombination;
import org.apache.hadoop.mapred.InputFormat;
import org.apache.hadoop.mapred.JobConf;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Each test has a loader in the place of Hive's, and adds JARs in loaders below it. */
class InputFormatProxyTest {
  private static final String FORMAT = "added.Format";

  /** A format that plans as many splits as the number of its release. */
  private static final String SOURCE =
      """
      package added;

      import org.apache.hadoop.mapred.*;

      public class Format extends TextInputFormat {
        @Override
        public InputSplit[] getSplits(JobConf job, int hint) {
          return new InputSplit[Release.number()];
        }
      }

      class Release {
        static int number() {
          return %d;
        }
      }
      """;

  @TempDir static Path jars;

  private final ClassLoader hive = new ClassLoader(getClass().getClassLoader()) {};
  private InputFormat<?, ?> proxy;

  @BeforeAll
  static void buildTwoReleases() throws IOException {
    for (int release = 1; release <= 2; release++) {
      Path folder = Files.createDirectory(jars.resolve("release-" + release));
      Path source = Files.writeString(folder.resolve("Format.java"), SOURCE.formatted(release));
      String classPath = System.getProperty("java.class.path");
      run("javac", "-proc:none", "-cp", classPath, "-d", "" + folder, "" + source);
      run("jar", "-cf", "" + jarOf(release), "-C", "" + folder, "added");
    }
  }

  @BeforeEach
  void defineProxy() throws ReflectiveOperationException {
    AddedJarVectorization.defineProxy(hive, FORMAT);
    proxy = (InputFormat<?, ?>) Class.forName(FORMAT, true, hive).getConstructor().newInstance();
  }

  @Test
  void eachSessionGetsTheFormatOfItsOwnRelease() throws IOException {
    try (URLClassLoader earlier = session(jarOf(1));
        URLClassLoader later = session(jarOf(2))) {
      assertThat(releaseIn(earlier)).isEqualTo(1);
      AddedJarVectorization.defineProxy(hive, FORMAT);
      assertThat(releaseIn(later)).isEqualTo(2);
      assertThat(releaseIn(earlier)).isEqualTo(1);
    }
  }

  @Test
  void aJarThatIsReplacedInPlaceIsReadAnew() throws IOException {
    Path installed = jars.resolve("installed.jar");
    for (int release = 1; release <= 2; release++) {
      Files.copy(jarOf(release), installed, StandardCopyOption.REPLACE_EXISTING);
      try (URLClassLoader session = session(installed)) {
        assertThat(releaseIn(session)).isEqualTo(release);
      }
    }
  }

  @Test
  void aLocalJobThatListsTheJarAgainUsesItsSessionsClasses() throws IOException {
    try (URLClassLoader session = session(jarOf(1));
        URLClassLoader job = new URLClassLoader(session.getURLs(), session)) {
      assertThat(releaseIn(job)).isEqualTo(1);
    }
  }

  @Test
  void aFormatThatDoesNotAvoidCombinationIsCombined() throws IOException {
    try (URLClassLoader session = session(jarOf(1))) {
      assertThat(((AvoidSplitCombination) proxy).shouldSkipCombine(null, jobOf(session))).isFalse();
    }
  }

  @Test
  void aSessionWithoutTheJarIsToldToAddIt() throws IOException {
    try (URLClassLoader other = session(jarOf(1))) {
      releaseIn(other);

      String advice =
          "Cannot use added.Format in a session without hive-ojai's JAR. Run ADD JAR first.";
      assertThatThrownBy(() -> releaseIn(hive)).hasMessage(advice);
      assertThatThrownBy(((VectorizedInputFormatInterface) proxy)::getSupportedFeatures)
          .hasMessage(advice);
    }
  }

  @Test
  void aClosedSessionsLoaderIsCollected() throws IOException {
    URLClassLoader session = session(jarOf(1));
    releaseIn(session);
    session.close();
    WeakReference<ClassLoader> closed = new WeakReference<>(session);
    session = null;

    for (int i = 0; i < 10 && closed.get() != null; i++) {
      System.gc();
    }

    assertThat(closed.get()).isNull();
    assertThat(proxy.getClass().getClassLoader()).isSameAs(hive);
  }

  @Test
  void aJvmThatForbidsTheProxyGoesOnWithoutIt() throws Exception {
    Process jvm =
        new ProcessBuilder(
                System.getProperty("java.home") + "/bin/java",
                "-cp",
                System.getProperty("java.class.path"),
                WithoutOpenPackages.class.getName())
            .redirectErrorStream(true)
            .start();

    assertThat(new String(jvm.getInputStream().readAllBytes(), StandardCharsets.UTF_8))
        .isEqualToIgnoringNewLines("Hive's loader has no " + FORMAT);
    assertThat(jvm.waitFor()).isZero();
  }

  static final class WithoutOpenPackages {
    public static void main(String[] args) {
      AddedJarVectorization.defineProxy(ClassLoader.getSystemClassLoader(), FORMAT);
      try {
        Class.forName(FORMAT);
      } catch (ClassNotFoundException e) {
        System.out.println("Hive's loader has no " + e.getMessage());
      }
    }
  }

  private URLClassLoader session(Path jar) throws IOException {
    return new URLClassLoader(new URL[] {jar.toUri().toURL()}, hive);
  }

  private int releaseIn(ClassLoader session) throws IOException {
    return proxy.getSplits(jobOf(session), 1).length;
  }

  private static JobConf jobOf(ClassLoader session) {
    JobConf job = new JobConf(false);
    job.setClassLoader(session);
    return job;
  }

  private static Path jarOf(int release) {
    return jars.resolve(release + ".jar");
  }

  private static void run(String tool, String... arguments) {
    assertThat(ToolProvider.findFirst(tool).orElseThrow().run(System.out, System.err, arguments))
        .as(tool)
        .isZero();
  }
}
