<?xml version="1.0" encoding="UTF-8"?>
<!-- S3A's settings for S3Server. With this one provider, it never asks for instance metadata. -->
<configuration>
  <property>
    <name>fs.s3a.endpoint</name>
    <value>${test.s3.endpoint}</value>
  </property>
  <property>
    <name>fs.s3a.endpoint.region</name>
    <value>us-east-1</value>
  </property>
  <property>
    <name>fs.s3a.path.style.access</name>
    <value>true</value>
  </property>
  <property>
    <name>fs.s3a.aws.credentials.provider</name>
    <value>org.apache.hadoop.fs.s3a.SimpleAWSCredentialsProvider</value>
  </property>
  <property>
    <name>fs.s3a.bucket.tables.access.key</name>
    <value>test-user</value>
  </property>
  <property>
    <name>fs.s3a.bucket.tables.secret.key</name>
    <value>test-password</value>
  </property>
</configuration>
