<?xml version="1.0" encoding="UTF-8"?>
<configuration>
  <!-- Whatever is not listed keeps Hive's default, so that plans are the ones a user gets. -->
  <property><name>hive.execution.engine</name><value>${harness.engine}</value></property>

  <!-- A metastore in memory. -->
  <property><name>javax.jdo.option.ConnectionURL</name><value>jdbc:derby:memory:metastore;create=true</value></property>
  <property><name>datanucleus.schema.autoCreateAll</name><value>true</value></property>
  <property><name>hive.metastore.schema.verification</name><value>false</value></property>

  <!-- Every file stays under target/. -->
  <property><name>hive.metastore.warehouse.dir</name><value>file://${harness.home}/warehouse</value></property>
  <property><name>hive.exec.scratchdir</name><value>${harness.home}/scratch</value></property>
  <property><name>hive.exec.local.scratchdir</name><value>${harness.home}/local-scratch</value></property>
  <property><name>hive.query.results.cache.directory</name><value>${harness.home}/results-cache</value></property>
  <property><name>hive.user.install.directory</name><value>${harness.home}/install</value></property>
  <property><name>hive.jar.directory</name><value>${harness.home}/install</value></property>
  <property><name>mapreduce.jobtracker.staging.root.dir</name><value>${harness.home}/mr-staging</value></property>
  <property><name>mapreduce.jobtracker.system.dir</name><value>${harness.home}/mr-system</value></property>

  <!-- No ports, impersonation or background services. -->
  <property><name>hive.server2.webui.port</name><value>0</value></property>
  <property><name>hive.server2.enable.doAs</name><value>false</value></property>
  <property><name>hive.server2.logging.operation.enabled</name><value>false</value></property>
  <property><name>hive.server2.materializedviews.registry.impl</name><value>DUMMY</value></property>
  <property><name>hive.notification.event.poll.interval</name><value>0s</value></property>
  <property><name>hive.scheduled.queries.executor.enabled</name><value>false</value></property>

  <!-- MapReduce in this JVM: there is no hadoop command to fork, and no web server with task logs. -->
  <property><name>mapreduce.framework.name</name><value>local</value></property>
  <property><name>hive.exec.submit.local.task.via.child</name><value>false</value></property>
  <property><name>hive.exec.show.job.failure.debug.info</name><value>false</value></property>

  <!-- Tez in this JVM. -->
  <property><name>tez.local.mode</name><value>true</value></property>
  <property><name>tez.local.mode.without.network</name><value>true</value></property>
  <property><name>tez.ignore.lib.uris</name><value>true</value></property>
  <property><name>tez.runtime.optimize.local.fetch</name><value>true</value></property>
  <property><name>tez.dag.recovery.enabled</name><value>false</value></property>
  <property><name>tez.am.disable.client-version-check</name><value>true</value></property>
  <property><name>hive.rpc.query.plan</name><value>true</value></property>
  <property><name>hive.tez.container.size</name><value>512</value></property>

  <!-- Hive 3 defaults to true, which does not run on Tez 0.10. Hive 4 defaults to false. -->
  <property><name>hive.mapjoin.hybridgrace.hashtable</name><value>false</value></property>

  <!-- A retry would hide a failure. A test that wants one sets this to 2. -->
  <property><name>tez.am.task.max.failed.attempts</name><value>1</value></property>

  <!-- Speed: small buffers and short waits. -->
  <property><name>mapreduce.task.io.sort.mb</name><value>4</value></property>
  <property><name>tez.runtime.io.sort.mb</name><value>4</value></property>
  <property><name>tez.runtime.unordered.output.buffer.size-mb</name><value>4</value></property>
  <property><name>hive.exec.counters.pull.interval</name><value>10</value></property>
  <property><name>tez.task.get-task.sleep.interval-ms.max</name><value>1</value></property>
  <property><name>tez.task.am.heartbeat.interval-ms.max</name><value>5</value></property>
  <property><name>tez.dag.status.pollinterval-ms</name><value>10</value></property>
  <property><name>tez.am.sleep.time.before.exit.millis</name><value>0</value></property>
</configuration>
