<?xml version="1.0" encoding="UTF-8"?>
<configuration>
  <!-- Else closing a file waits for 400 ms. -->
  <property><name>dfs.client.block.write.locateFollowingBlock.initial.delay.ms</name><value>10</value></property>
  <property><name>dfs.client.block.write.locateFollowingBlock.retries</name><value>12</value></property>
</configuration>
