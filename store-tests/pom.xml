<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>io.hiveojai</groupId>
    <artifactId>hive-ojai-parent</artifactId>
    <version>0.1.0-SNAPSHOT</version>
  </parent>

  <artifactId>hive-ojai-store-tests</artifactId>
  <packaging>pom</packaging>
  <description>The contract of every store, and its faults, on each add-on's JAR and a real server</description>

  <modules>
    <module>hbase</module>
    <module>mongodb</module>
  </modules>

  <dependencies>
    <dependency>
      <groupId>io.hiveojai</groupId>
      <artifactId>hive-ojai-store-files</artifactId>
      <version>${project.version}</version>
      <scope>test</scope>
    </dependency>
    <dependency>
      <groupId>io.hiveojai</groupId>
      <artifactId>hive-ojai-store-api</artifactId>
      <version>${project.version}</version>
      <type>test-jar</type>
      <scope>test</scope>
    </dependency>
    <dependency>
      <groupId>io.hiveojai</groupId>
      <artifactId>hive-ojai-documents</artifactId>
      <version>${project.version}</version>
      <type>test-jar</type>
      <scope>test</scope>
    </dependency>
  </dependencies>

  <build>
    <pluginManagement>
      <plugins>
        <plugin>
          <artifactId>maven-jar-plugin</artifactId>
          <configuration>
            <skipIfEmpty>true</skipIfEmpty>
          </configuration>
        </plugin>
        <plugin>
          <artifactId>maven-failsafe-plugin</artifactId>
          <configuration>
            <additionalClasspathElements>
              <element>${maven.multiModuleProjectDirectory}/stores/${add-on}/target/hive-ojai-${add-on}.jar</element>
            </additionalClasspathElements>
            <argLine>-Xmx3g -XX:+UseSerialGC -XX:TieredStopAtLevel=1 -XX:ReservedCodeCacheSize=240m --add-opens=java.base/java.lang=ALL-UNNAMED --add-opens=java.base/java.lang.reflect=ALL-UNNAMED --add-opens=java.base/java.nio=ALL-UNNAMED --add-opens=java.base/sun.nio.ch=ALL-UNNAMED --add-opens=java.security.jgss/sun.security.krb5=ALL-UNNAMED</argLine>
            <enableAssertions>false</enableAssertions>
            <redirectTestOutputToFile>true</redirectTestOutputToFile>
            <systemPropertyVariables>
              <junit.jupiter.execution.timeout.default>5 m</junit.jupiter.execution.timeout.default>
            </systemPropertyVariables>
          </configuration>
          <executions>
            <execution>
              <id>all</id>
              <goals>
                <goal>integration-test</goal>
                <goal>verify</goal>
              </goals>
              <configuration>
                <excludedGroups>kerberos,${slow.tests}</excludedGroups>
              </configuration>
            </execution>
          </executions>
        </plugin>
      </plugins>
    </pluginManagement>
  </build>
</project>
