<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>io.hiveojai</groupId>
    <artifactId>hive-ojai-parent</artifactId>
    <version>0.1.0-SNAPSHOT</version>
    <relativePath>../../pom.xml</relativePath>
  </parent>

  <artifactId>hive-ojai-cloud-servers</artifactId>
  <description>Object stores on loopback for tests and benchmarks: MinIO behind a proxy, and fakes of Azure and GCS</description>
</project>
