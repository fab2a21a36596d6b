package io.hiveojai.compat;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.net.URL;
import java.net.URLClassLoader;
import org.apache.hadoop.mapred.JobConf;
import org.junit.jupiter.api.Test;

class SessionLoaderRedirectTest {
  private final JobConf job = new JobConf(false);

  @Test
  void anInstanceOfTheJobsOwnClassIsKept() {
    Format format = new Format();

    assertThat(format.forJob(job)).isSameAs(format);
  }

  @Test
  void anotherSessionsInstanceIsReplaced() throws IOException {
    URL tests = Format.class.getProtectionDomain().getCodeSource().getLocation();
    try (URLClassLoader session =
        new URLClassLoader(new URL[] {tests}) {
          @Override
          public Class<?> loadClass(String name) throws ClassNotFoundException {
            return name.equals(Format.class.getName()) ? findClass(name) : super.loadClass(name);
          }
        }) {
      job.setClassLoader(session);

      Class<?> redirected = new Format().forJob(job).getClass();

      assertThat(redirected.getName()).isEqualTo(Format.class.getName());
      assertThat(redirected.getClassLoader()).isSameAs(session);
    }
  }

  static final class Format extends SessionLoaderRedirect {
    Object forJob(JobConf job) {
      return ofSession(job);
    }
  }
}
