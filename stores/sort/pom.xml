<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>io.hiveojai</groupId>
    <artifactId>hive-ojai-parent</artifactId>
    <version>0.1.0-SNAPSHOT</version>
    <relativePath>../../pom.xml</relativePath>
  </parent>

  <artifactId>hive-ojai-store-sort</artifactId>
  <description>Sorts documents by id in bounded memory, for every store</description>

  <dependencies>
    <dependency>
      <groupId>io.hiveojai</groupId>
      <artifactId>hive-ojai-documents</artifactId>
      <version>${project.version}</version>
    </dependency>
    <dependency>
      <groupId>io.hiveojai</groupId>
      <artifactId>hive-ojai-store-api</artifactId>
      <version>${project.version}</version>
    </dependency>
    <dependency>
      <groupId>io.airlift</groupId>
      <artifactId>aircompressor</artifactId>
      <version>${aircompressor.version}</version>
    </dependency>
    <dependency>
      <groupId>org.apache.paimon</groupId>
      <artifactId>paimon-bundle</artifactId>
      <version>${paimon.version}</version>
      <exclusions>
        <exclusion>
          <groupId>*</groupId>
          <artifactId>*</artifactId>
        </exclusion>
      </exclusions>
    </dependency>
  </dependencies>
</project>
