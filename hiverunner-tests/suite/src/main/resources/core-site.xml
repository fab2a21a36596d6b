<?xml version="1.0" encoding="UTF-8"?>
<configuration>
  <!-- Here and not in hive-site.xml: Hadoop caches a file system for whichever configuration asks first. -->
  <property><name>fs.file.impl</name><value>io.hiveojai.sql.embedded.QuickLocalFileSystem</value></property>
  <property><name>fs.AbstractFileSystem.file.impl</name><value>io.hiveojai.sql.embedded.QuickLocalFs</value></property>
  <property><name>hadoop.tmp.dir</name><value>${harness.home}/hadoop</value></property>
</configuration>
