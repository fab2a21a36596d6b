-- An external table is another view of documents that exist. This file uses the names of the HPE
-- Data Fabric (MapR-DB) connector, which mean the same as those in the other examples.

DROP TABLE IF EXISTS reading_texts;
DROP TABLE IF EXISTS readings;

CREATE TABLE readings (id STRING, celsius DOUBLE, sensor STRUCT<room: STRING, level: INT>)
STORED BY 'org.apache.hadoop.hive.maprdb.json.MapRDBJsonStorageHandler'
TBLPROPERTIES ("maprdb.table.name" = "/examples/readings", "maprdb.column.id" = "id");

INSERT INTO readings
SELECT 'r-1', 21.0, named_struct('room', 'lab', 'level', 2)
UNION ALL SELECT 'r-2', 19.5, named_struct('room', 'hall', 'level', 0);

-- Its own id column, other types, and a field that no document has. 21.0 is an INT and 19.5 is
-- not: that would fail the query, were it not for ojai.on.error.
CREATE EXTERNAL TABLE reading_texts (reading_id STRING, celsius INT, sensor STRING, note STRING)
STORED BY 'org.apache.hadoop.hive.maprdb.json.MapRDBJsonStorageHandler'
TBLPROPERTIES ("maprdb.table.name" = "/examples/readings", "maprdb.column.id" = "reading_id",
               "ojai.on.error" = "null");

SELECT * FROM reading_texts;
