<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>io.hiveojai</groupId>
    <artifactId>hive-ojai-parent</artifactId>
    <version>0.1.0-SNAPSHOT</version>
    <relativePath>../../pom.xml</relativePath>
  </parent>

  <artifactId>hive-ojai-benchmark-peers</artifactId>
  <packaging>pom</packaging>
  <description>A class path for each profile. No module of the build, so only a benchmark fetches them</description>

  <profiles>
    <profile>
      <id>paimon</id>
      <dependencies>
        <dependency>
          <groupId>org.apache.paimon</groupId>
          <artifactId>paimon-hive-connector-3.1</artifactId>
          <version>1.2.0</version>
          <exclusions>
            <exclusion>
              <groupId>*</groupId>
              <artifactId>*</artifactId>
            </exclusion>
          </exclusions>
        </dependency>
      </dependencies>
    </profile>
    <profile>
      <id>hbase</id>
      <dependencies>
        <dependency>
          <groupId>org.apache.hive</groupId>
          <artifactId>hive-hbase-handler</artifactId>
          <version>3.1.3</version>
          <exclusions>
            <exclusion>
              <groupId>*</groupId>
              <artifactId>*</artifactId>
            </exclusion>
          </exclusions>
        </dependency>
        <dependency>
          <groupId>org.apache.hbase</groupId>
          <artifactId>hbase-shaded-mapreduce</artifactId>
          <version>${hbase.version}</version>
        </dependency>
      </dependencies>
    </profile>
    <profile>
      <id>duckdb</id>
      <dependencies>
        <dependency>
          <groupId>org.duckdb</groupId>
          <artifactId>duckdb_jdbc</artifactId>
          <version>2.0.0.1</version>
        </dependency>
      </dependencies>
    </profile>
  </profiles>
</project>
