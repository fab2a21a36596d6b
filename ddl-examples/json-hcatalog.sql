-- JSON staged through HCatalog's own SerDe. A column whose name starts with an underscore needs
-- backticks. On a cluster, ADD JAR hive-hcatalog-core first.

DROP TABLE IF EXISTS events;
DROP TABLE IF EXISTS events_stage;

CREATE TABLE events_stage (`_id` STRING, kind STRING, took INT, tags ARRAY<STRING>)
ROW FORMAT SERDE 'org.apache.hive.hcatalog.data.JsonSerDe'
STORED AS TEXTFILE;

LOAD DATA LOCAL INPATH '${script_dir}/data/events/events.json' INTO TABLE events_stage;

CREATE TABLE events (id STRING, kind STRING, took INT, tags ARRAY<STRING>)
STORED BY 'io.hiveojai.DocumentStorageHandler'
TBLPROPERTIES ('ojai.table.name' = '/examples/events', 'ojai.column.id' = 'id');

INSERT INTO events SELECT `_id`, kind, took, tags FROM events_stage;

SELECT * FROM events ORDER BY id;
